//! What an import made, and what is left to do.

use std::path::{Path, PathBuf};

use super::terminal::{self, CAUTION, STRONG, Sink, paint};
use crate::common::files::shown;
use crate::common::wording::{counted, duration, joined, one_line};
use crate::import::Imported;

/// `kept` are the files that were there already, and differ from what would have been written.
pub fn print_import(imported: &Imported, folder: &Path, kept: &[PathBuf], folder_word: &str) {
    let (settings, out) = (&imported.settings, Sink::Stdout);
    imported.warnings.iter().for_each(terminal::warn);
    let title = settings
        .interface
        .signature()
        .map(ToString::to_string)
        .or(settings.name.clone())
        .unwrap_or_default();
    out.line(format!(
        "Imported {} into {}",
        one_line(&title),
        paint(STRONG, one_line(&shown(folder)))
    ));
    let mut facts = vec![
        counted(imported.cases.len(), "example"),
        duration(settings.limits.time),
        format!("{} MB", settings.limits.memory_mb),
    ];
    if let Some(signature) = settings.interface.signature() {
        facts.push(counted(settings.constraints.len(), "rule"));
        facts.extend(
            (signature.returns.leaf() == crate::class::Type::Double)
                .then(|| format!("tolerance {:e}", settings.comparison.tolerance)),
        );
    }
    out.line(format!("  {}", facts.join(", ")));
    if !kept.is_empty() {
        out.line(one_line(&format!(
            "  Kept your {}",
            joined(kept.iter().map(|file| shown(file.strip_prefix(folder).unwrap_or(file))), ", ")
        )));
    }
    if !settings.unchecked.is_empty() {
        out.line(paint(
            CAUTION,
            format!(
                "{} unchecked, so generated inputs may break them:",
                counted(settings.unchecked.len(), "constraint")
            ),
        ));
        settings
            .unchecked
            .iter()
            .for_each(|sentence| out.line(format!("  - {}", one_line(sentence))));
        out.line(one_line(&format!(
            "To check one, add a rule such as \"1 <= a[i] <= len(a)\" to \"constraints\" in {}, and take the sentence out of \"unchecked\".",
            shown(&folder.join("cases/problem.json"))
        )));
    }
    imported.needs.iter().for_each(|need| out.line(paint(CAUTION, one_line(need))));
    out.line(one_line(&format!("Next: write the solution, then run `judge {folder_word}`")));
}
