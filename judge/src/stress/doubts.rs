//! Why a hunt that found nothing may say little.

use serde::Serialize;

use super::{Findings, Matchup};
use crate::problem::Checker;

#[derive(Serialize)]
pub struct Doubt {
    pub kind: DoubtKind,
    /// With the remedy.
    pub message: String,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub enum DoubtKind {
    UncheckedAnswers,
}

pub fn doubts(findings: &Findings, matchup: Matchup) -> Vec<Doubt> {
    let message = unchecked_answers(findings, matchup);
    Vec::from_iter(message.map(|message| Doubt { kind: DoubtKind::UncheckedAnswers, message }))
}

fn unchecked_answers(findings: &Findings, matchup: Matchup) -> Option<String> {
    if findings.unverified == 0 {
        return None;
    }
    let settings = matchup.referee.settings;
    let nothing = "No answer was checked, only crashes and limits.";
    Some(match (settings.checker(), settings.interactor(), matchup.reference) {
        (Some(Checker::Function), ..) => "`check` uses `jury`, and there was none. \
            Write `brute` beside it, or add --against BRUTE."
            .into(),
        (Some(Checker::Programs(_)), ..) => format!(
            "{nothing} Add --checker-alone if the checker needs no reference, or else --against \
             BRUTE."
        ),
        (None, Some(_), _) => {
            format!(
                "{nothing} The interactor wrote its output for a \"checker\"; \
                name one in problem.json."
            )
        }
        (None, None, Some(_)) => "Several answers may be right, so it was only checked whether \
            one exists. `judge helpers` starts a checker."
            .into(),
        (None, None, None) if settings.has_many_answers => {
            format!("{nothing} `judge helpers` starts a checker.")
        }
        (None, None, None) => {
            format!(
                "{nothing} Add --against BRUTE to compare them, or write `brute` with \
                `judge helpers`."
            )
        }
    })
}
