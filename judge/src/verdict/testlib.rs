//! What the exit code of a checker or an interactor means to testlib.

use super::helper::Ruling;
use super::text::number;

/// Wrong answer, wrong format, extra output, and output that ends too soon.
const REJECTS: [i32; 4] = [1, 2, 4, 8];
pub const GIVES_POINTS: i32 = 7;

pub const DUTY: &str = "it must exit with 0 to accept, with 1 or 2 to reject, or with 7 after printing `points N` on stderr. \
    For exits 42 and 43, put \"checker_protocol\": \"kattis\" in problem.json.";

pub fn ruling(code: i32, said: &str) -> Option<Ruling> {
    match code {
        0 => Some(Ruling::default()),
        GIVES_POINTS => points_in(said).map(|points| Ruling {
            rejection: (points == 0.0).then(|| said.into()),
            score: Some(points),
        }),
        _ => REJECTS.contains(&code).then(|| Ruling { rejection: Some(said.into()), score: None }),
    }
}

/// testlib prints `points 0.5 remark`. A checker without it may leave out the first word.
fn points_in(said: &str) -> Option<f64> {
    let labelled = said.lines().rev().find_map(|line| line.strip_prefix("points "));
    number(labelled.unwrap_or(said).split_whitespace().next()?).filter(|points| *points >= 0.0)
}
