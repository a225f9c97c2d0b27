//! Leaves out the test code that editor plugins put between cut markers.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, bail};

use super::mapped::{Mapped, Origin};
use crate::common::files::shown;

const MARKERS: [(&str, &str); 2] = [("BEGIN CUT HERE", "END CUT HERE"), ("CUT begin", "CUT end")];

/// The lines of `file` that are outside the markers. `comment` starts a line comment.
pub fn uncut_lines(file: &Path, text: &str, comment: &str) -> Result<Mapped> {
    let file: Arc<Path> = file.into();
    let mut kept = Mapped::default();
    let mut open_cut = None;
    for (line, number) in text.lines().zip(1..) {
        let code_before =
            |marker| line.trim_end().strip_suffix(marker)?.trim_end().strip_suffix(comment);
        let origin = Origin { file: Arc::clone(&file), line: number };
        if let Some((end, _)) = open_cut {
            if code_before(end).is_some() {
                open_cut = None;
            }
        } else if let Some((code, end)) =
            MARKERS.iter().find_map(|&(begin, end)| Some((code_before(begin)?, end)))
        {
            open_cut = Some((end, number));
            let code = code.trim_end_matches(comment.as_bytes()[0] as char);
            if !code.trim().is_empty() {
                kept.push(&format!("{code}\n"), &origin);
            }
        } else {
            kept.push(&format!("{line}\n"), &origin);
        }
    }
    if let Some((end, line)) = open_cut {
        bail!(
            "{}:{line}: this cut never ends; add `{comment} {end}` after the test code",
            shown(&file)
        );
    }
    Ok(kept)
}
