//! `judge validate`: check every case against the rules.

use anyhow::Result;
use clap::Args;

use super::Exit;
use super::options::CasesOption;
use crate::report::{print_validation, terminal};

#[derive(Args)]
pub struct Validate {
    #[command(flatten)]
    cases: CasesOption,
}

impl Validate {
    pub fn execute(&self) -> Result<Exit> {
        let problem = self.cases.open()?;
        let survey = problem.survey(|case| case.input.breaches(&problem.settings, u64::MAX))?;
        survey.warnings.iter().for_each(terminal::warn);
        let (cases, breaches): (Vec<_>, Vec<_>) = survey.cases.into_iter().unzip();
        print_validation(&problem.settings, &cases, &breaches);
        Ok(if breaches.iter().all(Vec::is_empty) { Exit::Success } else { Exit::Failure })
    }
}
