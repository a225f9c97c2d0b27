//! Sorts a document's blocks under their headings, and pairs its samples.

use super::prose::MATH;
use super::{Block, Prose};

#[derive(Clone, Copy, PartialEq)]
pub enum Heading {
    Story,
    Constraints,
    Input,
    Output,
    Interaction,
    Examples,
    Notes,
    /// Scoring and hacks, which say nothing of the full problem's input.
    Aside,
    SampleInput,
    SampleOutput,
}

const HEADINGS: [(&str, Heading); 10] = [
    ("problem statement|statement|problem|description|story|問題文", Heading::Story),
    ("constraints|constraint|limits|制約", Heading::Constraints),
    ("input|inputs|input format|入力", Heading::Input),
    ("output|outputs|output format|出力", Heading::Output),
    (
        "interaction|interaction protocol|input and output|input/output|input / output|入出力",
        Heading::Interaction,
    ),
    ("example|examples|samples|sample", Heading::Examples),
    ("note|notes|explanation|注意", Heading::Notes),
    (
        "partial score|partial scores|partial points|scoring|subtasks|hacks|judging|sample \
         interaction|部分点",
        Heading::Aside,
    ),
    ("sample input|input example|入力例", Heading::SampleInput),
    ("sample output|output example|output for the sample input|出力例", Heading::SampleOutput),
];

impl Heading {
    pub fn of(text: &str) -> Option<Self> {
        let text = text.trim().trim_end_matches("Copy").to_lowercase();
        // USACO goes on to say where the input comes from.
        let text = regex!(r"^(.{2,3}put format) \(.*\):?$").replace(&text, "$1");
        let name = text.trim_end_matches(|it: char| {
            it.is_numeric() || it.is_whitespace() || ":#".contains(it)
        });
        let is_numbered = text.contains(char::is_numeric);
        let found = HEADINGS.iter().find(|(names, _)| names.split('|').any(|it| it == name))?.1;
        (!is_numbered || matches!(found, Self::SampleInput | Self::SampleOutput | Self::Examples))
            .then_some(found)
    }
}

#[derive(Default)]
pub struct Sections {
    pub story: Vec<Prose>,
    pub constraints: Vec<Prose>,
    /// Its paragraphs, and the blocks that show its format.
    pub input: Vec<Block>,
    pub output: Vec<Prose>,
    /// With the explanations of the samples.
    pub notes: Vec<Prose>,
    pub has_interaction: bool,
    pub sample_inputs: Vec<String>,
    pub sample_outputs: Vec<String>,
}

impl Sections {
    pub fn of(blocks: &[Block]) -> Self {
        let (mut sections, mut current, mut in_examples) = (Self::default(), Heading::Story, false);
        for block in blocks {
            let heading = match block {
                Block::Heading(text) => Heading::of(text),
                Block::Paragraph(text) => Heading::of(text.marked()),
                Block::Verbatim(_) => None,
            };
            if let Some(heading) = heading {
                current = match heading {
                    Heading::Input if in_examples => Heading::SampleInput,
                    Heading::Output if in_examples => Heading::SampleOutput,
                    _ => heading,
                };
                in_examples |= current == Heading::Examples;
                sections.has_interaction |= current == Heading::Interaction;
                if current == Heading::Input {
                    sections.forget_repeated_input(blocks);
                }
                continue;
            }
            match (current, block) {
                (Heading::SampleInput, Block::Verbatim(text)) => {
                    sections.sample_inputs.push(sample(text))
                }
                (Heading::SampleOutput, Block::Verbatim(text)) => {
                    sections.sample_outputs.push(sample(text))
                }
                (Heading::Input, Block::Paragraph(_) | Block::Verbatim(_)) => {
                    sections.input.push(block.clone())
                }
                (Heading::Story, Block::Paragraph(text)) => sections.story.push(text.clone()),
                (Heading::Constraints, Block::Paragraph(text)) => {
                    sections.constraints.push(text.clone())
                }
                (Heading::Output | Heading::Interaction, Block::Paragraph(text)) => {
                    sections.output.push(text.clone())
                }
                (Heading::Notes | Heading::Examples, Block::Paragraph(text)) => {
                    sections.notes.push(text.clone())
                }
                _ => {}
            }
            if matches!(
                (current, block),
                (Heading::SampleInput | Heading::SampleOutput, Block::Verbatim(_))
            ) {
                current = Heading::Notes;
            }
        }
        sections
    }

    /// Some archives give the Input and Output sections twice, first as part of the story.
    fn forget_repeated_input(&mut self, blocks: &[Block]) {
        let is_input = |it: &Block| {
            matches!(it, Block::Heading(text)
            if Heading::of(text) == Some(Heading::Input))
        };
        if let Some(Block::Paragraph(opening)) = blocks.iter().skip_while(|it| !is_input(it)).nth(1)
            && let Some(start) = self.story.iter().position(|it| it == opening)
        {
            self.story.truncate(start);
        }
    }
}

/// Pages pad their samples with spaces and blank lines that the real tests do not have.
fn sample(text: &str) -> String {
    let text = text.replace(MATH, "").replace('\u{A0}', " ");
    let lines: Vec<_> = text.lines().map(str::trim_end).collect();
    format!("{}\n", lines.join("\n").trim_matches('\n'))
}
