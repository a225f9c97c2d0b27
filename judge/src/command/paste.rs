//! `judge paste`: judge the exact text to submit, then print it.

use std::collections::HashSet;

use anyhow::Result;
use clap::Args;

use super::Exit;
use super::options::JudgeOptions;
use super::session::{Session, open_toolbox};
use crate::process::interrupted;
use crate::report::Format;
use crate::report::terminal::{self, Sink};

#[derive(Args)]
pub struct Paste {
    /// Print the text even if it does not pass
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    options: JudgeOptions,
}

impl Paste {
    pub fn execute(&self) -> Result<Exit> {
        let location = self.options.locate()?;
        let problem = self.options.open(&location)?;
        let toolbox = open_toolbox(self.options.verbose)?;
        let source = toolbox.read_source(&location.solution, &problem.settings)?;
        let source = source.for_submission(problem.settings.signature.is_some());
        let mut session = Session {
            toolbox: &toolbox,
            options: &self.options,
            location: &location,
            filter: None,
            fail_fast: false,
            format: Format::Human,
            sink: Sink::Stderr,
            failing: HashSet::new(),
        };
        let judged = session.judge(&problem, &source, &interrupted);
        match judged {
            Ok(Exit::Success) => terminal::emit(source.text()),
            _ if interrupted() => {}
            _ if self.force => {
                terminal::warn("it did not pass, and is printed because of --force");
                terminal::emit(source.text());
            }
            Ok(_) => terminal::error(
                "nothing was printed, because it did not pass; --force prints it anyway",
            ),
            Err(_) => {}
        }
        judged
    }
}
