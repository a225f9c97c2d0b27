//! leetgo's `testcases.txt`: `input:`, a value on each line, `output:`, and the answer.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::leetcode;
use crate::class::{Call, Signature, Type};
use crate::common::files::{SizeLimit, Text, folder_of, has_extension, shown};
use crate::declaration;
use crate::problem::{Case, Expected, Interface, Settings};

pub fn file_for(solution: &Path) -> Option<PathBuf> {
    let file = folder_of(solution).join("testcases.txt");
    let text = Text::read(&file, SizeLimit::CASE).ok()?;
    text.content.trim_start().starts_with("input:").then_some(file)
}

pub fn cases(file: &Path, signature: &Signature) -> Result<Vec<Case>> {
    let text = format!("\n{}", Text::read(file, SizeLimit::CASE)?.content);
    let case = |(block, number): (&str, usize)| {
        let origin = format!("case {number} of {}", shown(file));
        let (arguments, answer) = block
            .split_once("\noutput:")
            .with_context(|| format!("{origin} has no line `output:`; add one"))?;
        let input = leetcode::input(&origin, arguments, signature)?;
        let expected = match answer.trim() {
            "" => Expected::Unknown,
            answer => leetcode::expected(&origin, answer, signature, &input)?,
        };
        Ok(Case::new(format!("testcases/{number}"), input, expected))
    };
    text.split("\ninput:").skip(1).zip(1..).map(case).collect()
}

/// Whether leetgo or an editor's plugin for LeetCode made `solution`.
pub fn is_marked(solution: &Path) -> bool {
    let has_marker =
        |text: Text| ["@lc code=", "@leet start"].iter().any(|it| text.content.contains(it));
    Text::read(solution, SizeLimit::SOURCE).is_ok_and(has_marker)
}

/// Without a `problem.json`, the solution's own class says how it is called.
pub fn settings(solution: &Path) -> Result<Settings> {
    let mut signature = declaration::signature_in(solution)?;
    if has_extension(solution, "py") {
        widen(&mut signature);
    }
    Ok(Settings::default().with_interface(Interface::class(signature)))
}

/// Python's `int` may be of either width.
fn widen(signature: &mut Signature) {
    let Signature { parameters, returns, call, .. } = signature;
    let mut declared = vec![(parameters, returns)];
    if let Call::Sequence(methods) = call {
        declared.extend(methods.iter_mut().map(|it| (&mut it.parameters, &mut it.returns)));
    }
    for (parameters, returns) in declared {
        for kind in parameters.iter_mut().map(|it| &mut it.kind).chain([returns]) {
            *kind = widened(kind);
        }
    }
}

fn widened(kind: &Type) -> Type {
    match kind {
        Type::Int => Type::Long,
        Type::Array(element) => widened(element).array(),
        other => other.clone(),
    }
}
