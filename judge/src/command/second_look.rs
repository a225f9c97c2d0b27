//! After a verdict, one more run of the failing case with `--debug --local`, for its faulty line
//! and its debug output.

use anyhow::Result;

use super::options::{JudgeOptions, relaxed};
use crate::language::{Role, Target, Toolbox};
use crate::problem::{Case, Location};
use crate::process::Stop;
use crate::report::terminal::{self, Sink};
use crate::report::{self, Subject};
use crate::verdict::{Outcome, Referee, Task, Verdict};

pub struct SecondLook<'a> {
    pub options: &'a JudgeOptions,
    pub location: &'a Location,
    pub subject: &'a Subject<'a>,
}

impl SecondLook<'_> {
    /// The solution has earned `verdict` on `case`, and `has_printed` this beside its answer.
    pub fn take(&self, case: &Case, verdict: Verdict, has_printed: &str, stop: Stop) {
        let is_built_here = self.options.program.command.is_none();
        // With ten times the limit, a slow run would keep the user waiting for nothing.
        let is_quick = verdict != Verdict::TimeLimit;
        if !Sink::Stdout.is_terminal() || self.subject.debug || !is_built_here || !is_quick {
            return;
        }
        // The verdict stands whatever happens here, as when a debugging header is missing.
        if let Ok(outcome) = self.run(case, stop) {
            report::print_second_look(self.subject, &case.name, &outcome, has_printed);
        }
        terminal::erase_progress();
    }

    fn run(&self, case: &Case, stop: Stop) -> Result<Outcome> {
        let (settings, toolbox) =
            (self.subject.settings, Toolbox { local: true, ..self.options.toolbox()? });
        let usual = self.subject.target(&self.location.solution, Role::Solution);
        let target = Target { debug: true, limits: relaxed(settings.limits), ..usual };
        let Ok(program) = toolbox.build(&target, stop) else { anyhow::bail!("it does not build") };
        terminal::progress("Running it again with --debug --local");
        let referee = Referee::new(&toolbox, settings, stop)?;
        referee.judge(&mut referee.workspace()?.for_batch(1), &program, Task::of(case), stop)
    }
}
