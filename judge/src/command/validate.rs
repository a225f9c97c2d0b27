//! `judge validate`: check every case against the rules.

use anyhow::Result;
use clap::Args;
use rayon::prelude::*;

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
        let loaded = problem.load_cases()?;
        loaded.warnings.iter().for_each(terminal::warn);
        let breaches: Vec<_> = loaded
            .cases
            .par_iter()
            .map(|case| case.input.breaches(&problem.settings, u64::MAX))
            .collect();
        print_validation(&problem.settings, &loaded.cases, &breaches);
        Ok(if breaches.iter().all(Vec::is_empty) { Exit::Success } else { Exit::Failure })
    }
}
