//! What a statement says before its story: the name, the limits and the files.

use crate::common::wording::joined;
use crate::import::page::{Block, Document, Sections};
use crate::import::{Imported, naming, remarks};
use crate::problem::Limits;

pub fn read(document: &Document, sections: &Sections, imported: &mut Imported) {
    let shown = |block: &Block| match block {
        Block::Paragraph(text) => text.to_string(),
        _ => String::new(),
    };
    let text = joined(document.blocks.iter().take(12).map(shown), "\n");
    let settings = &mut imported.settings;
    settings.name = document.title.as_deref().map(naming::title);
    settings.url = document.url.clone();
    settings.comparison.ignore_case = document.ignores_case;

    let time = regex!(
        r"(?i)(?:time limit(?: per test)?|実行時間制限)\s*:?\s*([\d.]+) ?(ms|millisecond|s)"
    )
    .captures(&text);
    let time = time.and_then(|it| {
        let scale = if it[2].eq_ignore_ascii_case("s") { 1000.0 } else { 1.0 };
        Limits::checked_time(it[1].parse::<f64>().ok()? * scale).ok()
    });
    let memory = regex!(r"(?i)(?:memory limit(?: per test)?|メモリ制限)\s*:?\s*([\d.]+) ?([kmg])")
        .captures(&text);
    let memory = memory.and_then(|it| {
        let scale = 1024f64.powi("kmg".find(&it[2].to_lowercase())? as i32 - 1);
        Limits::checked_memory((it[1].parse::<f64>().ok()? * scale).floor()).ok()
    });
    let usual = Limits::default();
    settings.limits = Limits {
        time: time.unwrap_or(usual.time),
        memory_mb: memory.unwrap_or(usual.memory_mb),
        ..usual
    };
    if time.is_none() && memory.is_none() {
        imported.has_usual_limits = true;
    }

    let whole = imported.statement.as_deref().unwrap_or_default();
    let in_header = regex!(r"(?im)^(input|output)(?: file)?:?\s+([\w-]+\.\w+)$");
    let in_heading = regex!(r"(?im)^(?:## )?(input|output) format \(file ([\w-]+\.\w+)\)");
    for found in in_header.captures_iter(&text).chain(in_heading.captures_iter(whole)) {
        let key = if found[1].eq_ignore_ascii_case("input") {
            &mut settings.files.input
        } else {
            &mut settings.files.output
        };
        *key = Some(found[2].into());
    }
    let says_so = regex!(
        r"(?i)\b(is an? interactive (problem|task)|(problem|task) is interactive)|インタラクティブ"
    );
    if sections.has_interaction || sections.story.iter().any(|it| says_so.is_match(&it.to_string()))
    {
        remarks::add_interaction(imported);
    }
}
