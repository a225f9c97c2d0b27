//! `judge validate`: check every case against the rules.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::Exit;
use super::options::CasesOption;
use super::rules::RuleOptions;
use crate::generate::Generator;
use crate::problem::Problem;
use crate::report::{print_validation, terminal};

#[derive(Args)]
pub struct Validate {
    /// A problem, by its folder or its solution [default: the one here]
    problem: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleOptions,
    #[command(flatten)]
    cases: CasesOption,
}

impl Validate {
    pub fn execute(&self) -> Result<Exit> {
        let problem = Problem {
            needs_answers: false,
            ..self.rules.open(&self.cases.locate(self.problem.as_deref(), false)?)?
        };
        let settings = &problem.settings;
        let generator = settings
            .interface
            .schema()
            .and_then(|it| Generator::for_any_size(it, &settings.constraints).ok());
        generator.iter().flat_map(|it| &it.warnings).for_each(terminal::warn);
        let survey = problem.survey(|case| case.input.breaches(&problem.settings, u64::MAX))?;
        survey.warnings.iter().for_each(terminal::warn);
        let (cases, breaches): (Vec<_>, Vec<_>) = survey.cases.into_iter().unzip();
        print_validation(&problem.settings, &cases, &breaches);
        Ok(if breaches.iter().all(Vec::is_empty) { Exit::Success } else { Exit::Failure })
    }
}
