//! The JSON report, gathered from the events of a command.

use super::{FORMAT, Object, hunt, run};
use crate::report::terminal::without_colour;
use crate::report::{Event, Purpose, run as for_people};

#[derive(Default)]
pub struct Summary {
    report: Option<Object>,
    /// How a terminal would sum it up.
    details: Option<String>,
    /// From `paste`.
    text: Option<String>,
}

impl Summary {
    pub fn note(&mut self, event: &Event) {
        match event {
            Event::WatchRunStarted => *self = Self::default(),
            Event::RunEnded { subject, tally, interrupted } => {
                self.report = Some(run::report(subject, tally, *interrupted));
                self.details = Some(for_people::totals(subject, tally, *interrupted));
            }
            Event::HuntEnded(report) => {
                self.report = Some(hunt::report(report));
                self.details = Some(report.conclusion());
            }
            Event::NotCompiled { error, purpose: Purpose::Run { subject, tally } } => {
                self.report = Some(run::compile_error(subject, tally, error))
            }
            Event::NotCompiled { error, purpose: Purpose::Hunt { seed, .. } } => {
                self.report = Some(hunt::compile_error(*seed, error))
            }
            Event::CouldNotJudge(error) | Event::BadUsage(error) => {
                self.report = Some(Object::default().with("format", FORMAT).with("error", error));
                self.details = None;
            }
            Event::Submission(text) => self.text = Some((*text).into()),
            _ => {}
        }
    }

    /// `None` if nothing has ended since it was last taken.
    pub fn take(&mut self) -> Option<Object> {
        let Self { report, text, .. } = std::mem::take(self);
        Some(report?.with_any("text", text))
    }

    pub fn take_with_details(&mut self) -> Option<Object> {
        let details = self.details.as_deref().map(without_colour);
        Some(self.take()?.with_any("details", details))
    }
}
