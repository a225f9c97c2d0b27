//! Runs a solution on one input and decides.

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::{Doubt, Failure, Outcome, Verdict, failure_of, testlib, text, values};
use crate::class::Value;
use crate::language::wire::{self, NoAnswer};
use crate::language::{Program, Toolbox};
use crate::problem::{CompareMode, Comparison, Expected, Input, Limits, Settings};
use crate::process::{
    Finished, Job, Launcher, Resource, ResourceLimits, Side, Signal, Status, Stop, converse,
};

pub struct Referee<'a> {
    pub settings: &'a Settings,
    toolbox: &'a Toolbox,
    checker: Option<Program>,
    interactor: Option<Program>,
}

/// What one worker needs to judge one input at a time.
pub struct Workspace {
    pub launcher: Launcher,
    /// For a checker or an interactor, with a folder for its files.
    helper: Option<(Launcher, TempDir)>,
}

impl<'a> Referee<'a> {
    /// Builds the problem's checker and interactor.
    pub fn new(toolbox: &'a Toolbox, settings: &'a Settings, stop: Stop) -> Result<Self> {
        let build = |role, path: Option<_>| {
            path.map(|path| {
                toolbox.build_helper(role, path, (None, Limits::HELPER), settings, stop)
            })
            .transpose()
        };
        let checker = build("checker", settings.checker.as_deref())?;
        let interactor = build("interactor", settings.interactor.as_deref())?;
        Ok(Self { settings, toolbox, checker, interactor })
    }

    pub fn workspace(&self) -> Result<Workspace> {
        let helper =
            || anyhow::Ok((self.toolbox.launcher()?, self.toolbox.cache.scratch_folder()?));
        Ok(Workspace {
            launcher: self.toolbox.launcher()?,
            helper: self.settings.has_own_verdicts().then(helper).transpose()?,
        })
    }

    /// Fails if the judge, the checker or the interactor does; never because of the solution.
    pub fn judge(
        &self,
        workspace: &mut Workspace,
        program: &Program,
        input: &Input,
        expected: &Expected,
        stop: Stop,
    ) -> Result<Outcome> {
        let mut outcome = match &self.interactor {
            Some(interactor) => self.interact(
                workspace,
                program,
                interactor,
                self.files(input, None, expected),
                stop,
            )?,
            None => self.run(workspace, program, input, stop)?,
        };
        if let (None, Some(answer)) = (&outcome.failure, &outcome.answer) {
            outcome.failure = match (&self.checker, expected) {
                (_, Expected::Unknown) => None,
                (Some(checker), _) => {
                    self.check(workspace, checker, self.files(input, Some(answer), expected), stop)?
                }
                (None, Expected::Answer(expected)) if self.interactor.is_none() => {
                    self.compare(expected, answer)
                }
                (None, _) => None,
            };
            let is_silent =
                self.settings.signature.is_none() && *answer == Value::String(String::new());
            if let Some(failure) = outcome
                .failure
                .as_mut()
                .filter(|_| is_silent && program.source.text().contains("freopen("))
            {
                failure.hint = Some(
                    "the judge reads stdout, not files; put freopen under #ifndef ONLINE_JUDGE"
                        .into(),
                );
            }
        }
        Ok(outcome)
    }

    /// Runs `program` for its answer, and fails it only for how it ended.
    pub fn run(
        &self,
        workspace: &mut Workspace,
        program: &Program,
        input: &Input,
        stop: Stop,
    ) -> Result<Outcome> {
        let arguments;
        let job = match input {
            Input::Text(text) => Job { stdin: text.as_bytes(), keep_stdout: true, ..program.job() },
            Input::Arguments(values) => {
                arguments = wire::encode(values);
                Job { driver_input: &arguments, ..program.job() }
            }
        };
        let finished = workspace.launcher.run(&job, stop)?;
        let mut outcome = ending(program, &finished);
        match &self.settings.signature {
            None if outcome.failure.is_none() => {
                outcome.answer =
                    Some(Value::String(String::from_utf8_lossy(finished.stdout.head()).into()));
                return Ok(outcome);
            }
            Some(signature) if outcome.failure.is_none() => {
                match wire::answer(&finished.reply, &signature.returns) {
                    Ok(value) => outcome.answer = Some(value),
                    Err(NoAnswer::Invalid(why)) => {
                        outcome.failure = Some(Failure::new(Verdict::WrongAnswer, why))
                    }
                    Err(NoAnswer::Unfinished) => {
                        outcome.failure = Some(Failure::new(
                            Verdict::RuntimeError,
                            "exited before the method returned",
                        ));
                    }
                }
            }
            _ => {}
        }
        outcome.stdout = finished.stdout.text();
        Ok(outcome)
    }

    fn compare(&self, expected: &Value, actual: &Value) -> Option<Failure> {
        let comparison = self.settings.comparison;
        let mut failure = Failure::new(Verdict::WrongAnswer, "");
        match (&self.settings.signature, expected, actual) {
            (None, Value::String(expected), Value::String(actual)) => {
                text::first_wrong_token(expected, actual, comparison)?;
                failure.hint = text::lenient_settings(expected, actual, comparison)
                    .map(|lenient| settings_hint(comparison, lenient));
                Some(failure)
            }
            _ => (!values::values_match(expected, actual, comparison.tolerance)).then_some(failure),
        }
    }

    fn check(
        &self,
        workspace: &mut Workspace,
        checker: &Program,
        files: [String; 3],
        stop: Stop,
    ) -> Result<Option<Failure>> {
        let (launcher, folder) =
            workspace.helper.as_mut().context("the workspace was made without a checker")?;
        let invocation = testlib::invocation(
            checker,
            &self.toolbox.cache,
            folder.path(),
            files.each_ref().map(String::as_str),
        )?;
        let finished = launcher.run(&Job { invocation: &invocation, ..checker.job() }, stop)?;
        let rejection = testlib::rejection("checker", checker, &finished)?;
        Ok(rejection.map(|reason| Failure::new(Verdict::WrongAnswer, reason)))
    }

    fn interact(
        &self,
        workspace: &mut Workspace,
        program: &Program,
        interactor: &Program,
        files: [String; 3],
        stop: Stop,
    ) -> Result<Outcome> {
        let (launcher, folder) =
            workspace.helper.as_mut().context("the workspace was made without an interactor")?;
        let invocation = testlib::invocation(
            interactor,
            &self.toolbox.cache,
            folder.path(),
            files.each_ref().map(String::as_str),
        )?;
        let job = interactor.job();
        // It has to outlast the solution, so that a deadlock is the solution's timeout.
        let resources = ResourceLimits {
            wall: program.limits.wall_time() + interactor.limits.time,
            ..job.resources
        };
        let interactor_job = Job { invocation: &invocation, resources, ..job };
        let talk =
            converse((&mut workspace.launcher, &program.job()), (launcher, &interactor_job), stop)?;

        let mut outcome = ending(program, &talk.solution);
        let timed_out_waiting = talk.solution.exit.exceeded == Some(Resource::Wall)
            && talk.ended_first == Side::Solution;
        // Once the solution has failed, the interactor may trip over the closed pipe, but not hang.
        let excused = talk.ended_first == Side::Solution
            && outcome.failure.is_some()
            && talk.interactor.exit.exceeded.is_none();
        if !excused
            && let Some(reason) = testlib::rejection("interactor", interactor, &talk.interactor)?
        {
            outcome.failure = Some(Failure::new(Verdict::WrongAnswer, reason));
            outcome.doubt = None;
        }
        match &mut outcome.failure {
            Some(failure) if timed_out_waiting => {
                failure.hint = Some(
                    "both sides were waiting; flush the output after every line that you print"
                        .into(),
                );
            }
            Some(_) => {}
            None => {
                let written =
                    std::fs::read(folder.path().join(testlib::OUTPUT_FILE)).unwrap_or_default();
                outcome.answer = Some(Value::String(String::from_utf8_lossy(&written).into()));
            }
        }
        outcome.transcript = talk.transcript;
        Ok(outcome)
    }

    /// The input, output and answer files: JSON for a class problem, and text otherwise.
    fn files(&self, input: &Input, output: Option<&Value>, expected: &Expected) -> [String; 3] {
        let signature = self.settings.signature.as_ref();
        let content = |value: Option<&Value>| match (signature, value) {
            (None, Some(Value::String(text))) => text.clone(),
            (None, _) => String::new(),
            (Some(_), Some(value)) => format!("{value}\n"),
            (Some(_), None) => "null\n".into(),
        };
        let input = match input {
            Input::Text(text) => text.clone(),
            Input::Arguments(_) => input.to_json(signature) + "\n",
        };
        [input, content(output), content(expected.answer())]
    }
}

fn ending(program: &Program, finished: &Finished) -> Outcome {
    let doubt = match (finished.exit.exceeded, finished.exit.status) {
        (Some(Resource::Wall), _) | (None, Status::Signalled(Signal::KILL)) => Some(Doubt::Starved),
        (Some(Resource::Cpu), _) => Some(Doubt::Slow),
        _ => None,
    };
    Outcome {
        failure: failure_of(program, finished),
        usage: finished.exit.usage,
        stderr: program.localised(&finished.stderr.text()),
        doubt,
        ..Outcome::default()
    }
}

fn settings_hint(strict: Comparison, lenient: Comparison) -> String {
    let mode = if lenient.numbers == CompareMode::Float { "float" } else { "auto" };
    let changes = [
        (
            lenient.numbers != strict.numbers,
            format!("\"compare\": \"{mode}\""),
            format!("--compare {mode}"),
        ),
        (
            lenient.ignore_case != strict.ignore_case,
            "\"ignore_case\": true".into(),
            "--ignore-case".into(),
        ),
    ];
    let (keys, flags): (Vec<_>, Vec<_>) =
        changes.into_iter().filter(|change| change.0).map(|(_, key, flag)| (key, flag)).unzip();
    format!(
        "this would pass with {} in problem.json, or with {}",
        keys.join(" and "),
        flags.join(" ")
    )
}
