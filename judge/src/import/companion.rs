//! A problem as the Competitive Companion browser extension sends it.

use anyhow::{Result, anyhow};
use serde::Deserialize;
use unicode_width::UnicodeWidthChar;

use super::Imported;
use crate::common::files::Text;
use crate::common::wording::{joined, printable};
use crate::problem::{Case, Expected, Input, Limits, Settings};

/// Short enough for any file system, even with a contest's name after it.
const LONGEST_NAME_BYTES: usize = 100;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Payload {
    name: String,
    group: Option<String>,
    url: Option<String>,
    interactive: Option<bool>,
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    tests: Vec<Test>,
    input: Option<Channel>,
    output: Option<Channel>,
}

#[derive(Deserialize)]
struct Test {
    input: String,
    output: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Channel {
    r#type: String,
    file_name: Option<String>,
    pattern: Option<String>,
}

pub fn read(text: &Text) -> Result<Imported> {
    let payload: Payload = serde_json::from_str(&text.content)
        .map_err(|error| anyhow!("{} is not a problem from Competitive Companion: {error}; send it again from the extension", text.origin))?;
    let (group, url) =
        (payload.group.unwrap_or_default(), payload.url.filter(|url| !url.is_empty()));
    let mut warnings = Vec::new();
    let mut or_usual = |why: String| {
        warnings.push(format!("{why}, so the usual one is used; correct it in problem.json"))
    };
    let time = payload
        .time_limit
        .and_then(|time| Limits::checked_time(time.round()).map_err(&mut or_usual).ok());
    let memory = payload
        .memory_limit
        .and_then(|memory| Limits::checked_memory(memory.floor()).map_err(&mut or_usual).ok());
    let limits = Limits {
        time: time.unwrap_or(Limits::default().time),
        memory_mb: memory.unwrap_or(Limits::default().memory_mb),
    };

    let mut needs = Vec::new();
    if payload.interactive == Some(true) {
        needs.push(
            "This problem is interactive, so it needs an interactor: name one as \"interactor\" in problem.json. \
             The examples only show a conversation; replace them with the interactor's inputs."
                .into(),
        );
    }
    let files = [&payload.input, &payload.output]
        .into_iter()
        .flatten()
        .filter(|channel| !channel.r#type.starts_with("std"));
    let files: Vec<_> = files
        .map(|channel| {
            channel.file_name.as_deref().or(channel.pattern.as_deref()).unwrap_or("a file")
        })
        .collect();
    if !files.is_empty() {
        needs.push(format!(
            "The contest uses files ({}), but here the solution must use stdin and stdout. Open the files only when LOCAL \
             is not defined, and add \"flags\": {{\"cpp\": [\"-DLOCAL\"]}} to problem.json; or switch before you submit.",
            files.join(", ")
        ));
    }
    if payload.tests.is_empty() {
        needs.push("It came with no tests; add some with `judge add`.".into());
    }
    let case = |(index, test): (usize, Test)| Case {
        name: format!("examples/{index}"),
        input: Input::text(test.input),
        expected: Expected::printed(test.output),
        note: None,
    };
    Ok(Imported {
        folder_name: Some(slug(&payload.name))
            .filter(|name| !name.is_empty())
            .unwrap_or("problem".into()),
        contest: slug(&group),
        source: Some(format!(
            "{}\n{group}\n{}\n",
            payload.name,
            url.as_deref().unwrap_or_default()
        )),
        cases: payload.tests.into_iter().enumerate().map(case).collect(),
        settings: Settings { name: Some(payload.name), url, limits, ..Settings::default() },
        statement: None,
        warnings,
        needs,
    })
}

/// The words of `title`, in any script, joined by hyphens.
fn slug(title: &str) -> String {
    // Many scripts spell with marks that combine with a letter.
    let is_mark = |it: char| it.width() == Some(0) && printable(&it.to_string()).chars().eq([it]);
    let words = title
        .split(|character: char| !character.is_alphanumeric() && !is_mark(character))
        .filter(|word| !word.is_empty());
    let slug = joined(words, "-");
    slug[..slug.floor_char_boundary(LONGEST_NAME_BYTES)].trim_end_matches('-').into()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::common::testing::seeded;

    #[test]
    fn combining_marks_stay_in_their_words() {
        assert_eq!(slug("B. हिन्दी \u{202e}प्रश्न"), "B-हिन्दी-प्रश्न");
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn any_title_gives_one_plain_folder_name(title in r"(?s)(\.\./|-|.){0,120}") {
            let name = slug(&title);
            prop_assert!(name.len() <= LONGEST_NAME_BYTES && !name.starts_with('-'));
            prop_assert!(!name.contains(|character: char| "./\\ ".contains(character) || character.is_control()));
        }
    }
}
