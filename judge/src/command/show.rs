//! `judge show`: print a case for a debugger or a pipe.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;

use super::Exit;
use super::options::CasesOption;
use crate::problem::Problem;
use crate::report::{self, Event};

#[derive(Args)]
pub struct Show {
    /// The name of a case
    case: String,
    /// A problem, by its folder or its solution [default: the one here]
    problem: Option<PathBuf>,
    /// Print its answer, and not its input
    #[arg(long)]
    expected: bool,
    #[command(flatten)]
    cases: CasesOption,
}

impl Show {
    pub fn execute(&self) -> Result<Exit> {
        let cases = self.cases.locate(self.problem.as_deref(), false)?;
        let problem = Problem { needs_answers: false, ..Problem::open_with(&cases, None)? };
        let case = problem.case_named(&self.case)?;
        let no_answer =
            || format!("{} has no expected answer; leave out --expected for its input", case.name);
        match (
            self.expected.then(|| case.expected.answer().with_context(no_answer)).transpose()?,
            &case.input,
        ) {
            (Some(answer), _) => report::send(Event::Data(&answer.to_bytes())),
            (None, input) => report::send(Event::Data(
                input.to_text(problem.settings.interface.signature()).as_bytes(),
            )),
        }
        Ok(Exit::Success)
    }
}
