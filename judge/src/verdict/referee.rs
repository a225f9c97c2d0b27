//! Runs a solution on one input and decides.

use std::borrow::Cow;
use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, anyhow};

use super::helper::{self, Files, Helper, Ruling};
use super::{
    Cause, Doubt, Failure, Outcome, Unverified, Verdict, Workspace, comparison, failure_of,
    file_names,
};
use crate::class::Signature;
use crate::language::wire::{self, NoAnswer};
use crate::language::{Program, Role, Toolbox};
use crate::problem::{Answer, Expected, Input, Protocol, Settings, tokens};
use crate::process::{
    Clipped, Finished, Job, Keep, Resource, ResourceLimits, Side, Signal, Stall, Status, Stop,
    converse,
};

pub struct Referee<'a> {
    pub settings: &'a Settings,
    toolbox: &'a Toolbox,
    checkers: Vec<Helper>,
    interactor: Option<Helper>,
    /// Whether a solution's stdout was taken in place of the problem's `output_file`.
    took_stdout: AtomicBool,
}

impl<'a> Referee<'a> {
    /// Builds the problem's checker and interactor.
    pub fn new(toolbox: &'a Toolbox, settings: &'a Settings, stop: Stop) -> Result<Self> {
        let build = |role, path: &PathBuf| {
            let program = toolbox.build_helper(role, path, settings, stop)?;
            anyhow::Ok(Helper { program, protocol: settings.protocol })
        };
        let checkers = settings.checkers.iter().map(|it| build(Role::Checker, it));
        let checkers = checkers.collect::<Result<_>>()?;
        let interactor = settings.interactor.as_ref().map(|it| build(Role::Interactor, it));
        let interactor = interactor.transpose()?;
        Ok(Self { settings, toolbox, checkers, interactor, took_stdout: false.into() })
    }

    pub fn workspace(&self) -> Result<Workspace> {
        let helper =
            || anyhow::Ok((self.toolbox.launcher()?, self.toolbox.cache.scratch_folder()?));
        Ok(Workspace {
            launcher: self.toolbox.launcher()?,
            helper: self.settings.has_own_verdicts().then(helper).transpose()?,
        })
    }

    /// What the user should know about the runs so far.
    pub fn warning(&self) -> Option<String> {
        let file = self
            .settings
            .files
            .output
            .as_ref()
            .filter(|_| self.took_stdout.load(Ordering::Relaxed))?;
        Some(format!(
            "the solution did not write {file}, so its stdout was judged; \
             the contest reads only the file"
        ))
    }

    /// Like [`Self::judge_named`], for an input that is not stored.
    pub fn judge(
        &self,
        workspace: &mut Workspace,
        program: &Program,
        input: &Input,
        expected: &Expected,
        stop: Stop,
    ) -> Result<Outcome> {
        self.judge_named(workspace, program, ("", input, expected), stop)
    }

    /// Fails if the judge, the checker or the interactor does; never because of the solution.
    pub fn judge_named(
        &self,
        workspace: &mut Workspace,
        program: &Program,
        case: (&str, &Input, &Expected),
        stop: Stop,
    ) -> Result<Outcome> {
        workspace.confirming(|workspace| self.judge_once(workspace, program, case, stop))
    }

    fn judge_once(
        &self,
        workspace: &mut Workspace,
        program: &Program,
        (name, input, expected): (&str, &Input, &Expected),
        stop: Stop,
    ) -> Result<Outcome> {
        let comparison = self.settings.comparison_for(name);
        let group = self.settings.package.group_of(name);
        let flags = group.map_or(&[][..], |it| &it.validator_arguments);
        let start = Start::of(self.settings, name);
        let mut outcome = match &self.interactor {
            Some(interactor) => self
                .interact(
                    workspace,
                    (program, &start),
                    interactor,
                    (self.files(input, None, expected), flags),
                    stop,
                )
                .map_err(|error| {
                    match self.settings.is_interactive && name.starts_with("examples/") {
                        true => anyhow!(
                            "{error:#}\nAn imported example only shows a conversation. If \
                    this one still does, edit its \"input\" to be what the interactor reads."
                        ),
                        false => error,
                    }
                })?,
            None => self.run_from(&start, workspace, program, input, stop)?,
        };
        let is_silent =
            matches!(&outcome.answer, Some(Answer::Printed(text)) if tokens(text).next().is_none());
        if let Some(answer) = outcome.answer.as_ref().filter(|_| outcome.failure.is_none()) {
            let differs = |expected| comparison::compare(expected, answer, comparison);
            match (self.checkers.first(), expected.answer()) {
                (Some(_), _) if *expected == Expected::Unknown => {
                    outcome.unverified = Some(Unverified::NoExpectedAnswer)
                }
                (Some(_), _) => {
                    let files = self.files(input, Some(answer), expected);
                    self.check(workspace, &files, flags, stop)?.apply_to(&mut outcome);
                }
                // What an interactor writes is for a checker, and need not equal the answer.
                (None, expected) if self.interactor.is_some() => {
                    let is_open = !is_silent && expected.is_none_or(|it| differs(it).is_some());
                    outcome.unverified = is_open.then_some(Unverified::NoChecker);
                }
                (None, Some(expected)) => {
                    let doubt = || {
                        self.settings
                            .lacks_checker()
                            .then(|| comparison::false_alarm(expected, answer, comparison))
                    };
                    outcome.failure =
                        differs(expected).map(|it| Failure { hint: it.hint.or_else(doubt), ..it });
                }
                (None, None) => outcome.unverified = Some(Unverified::NoExpectedAnswer),
            }
        }
        if let Some(failure) =
            outcome.failure.as_mut().filter(|_| self.settings.interface.is_stdio())
        {
            let hint = file_names::hint(&program.source, self.settings, self.toolbox.local);
            failure.hint = hint.or(failure.hint.take());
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
        self.run_from(&Start::of(self.settings, ""), workspace, program, input, stop)
    }

    fn run_from(
        &self,
        start: &Start,
        workspace: &mut Workspace,
        program: &Program,
        input: &Input,
        stop: Stop,
    ) -> Result<Outcome> {
        let arguments;
        let job = match input {
            Input::Text(text) => Job {
                stdin: text.as_bytes(),
                keep: Keep::Stdout,
                input_file: self.settings.files.input.as_deref(),
                output_file: self.settings.files.output.as_deref(),
                ..start.job(program)
            },
            Input::Arguments(values) => {
                arguments = wire::encode(values);
                Job { driver_input: &arguments, ..program.job() }
            }
        };
        let finished = workspace.launcher.run(&job, stop)?;
        let mut outcome = ending(program, &finished);
        if outcome.failure.is_some()
            || !self.settings.interface.is_stdio()
            || finished.written.is_some()
        {
            outcome.stdout = finished.stdout.clipped();
        }
        if outcome.failure.is_none() {
            match self.answer_in(finished, program.role) {
                Ok(answer) => outcome.answer = Some(answer),
                Err(failure) => outcome.failure = Some(failure),
            }
        }
        Ok(outcome)
    }

    fn answer_in(&self, finished: Finished, role: Role) -> Result<Answer, Failure> {
        let Some(signature) = self.settings.interface.signature() else {
            if let Some(file) =
                self.settings.files.output.as_ref().filter(|_| finished.written.is_none())
            {
                if role == Role::Submission {
                    return Err(Failure::fault(
                        Verdict::WrongAnswer,
                        format!("did not write {file}, which is all that the contest reads"),
                    ));
                }
                self.took_stdout.fetch_or(role == Role::Solution, Ordering::Relaxed);
            }
            let printed = finished.written.unwrap_or(finished.stdout.into_head());
            // Its answer may be saved as a case.
            if role == Role::Reference && str::from_utf8(&printed).is_err() {
                return Err(Failure::fault(
                    Verdict::WrongAnswer,
                    "printed bytes that are not UTF-8",
                ));
            }
            return Ok(Answer::Printed(printed));
        };
        returned(&finished, signature)
    }

    /// The first rejection, or else the first score.
    fn check(
        &self,
        workspace: &mut Workspace,
        files: &Files,
        flags: &[String],
        stop: Stop,
    ) -> Result<Ruling> {
        let (launcher, folder) =
            workspace.helper.as_mut().context("the workspace was made without a checker")?;
        let mut score = None;
        for checker in &self.checkers {
            let arguments = checker.arguments(&self.toolbox.cache, folder.path(), files, flags)?;
            let stdin = if checker.protocol == Protocol::Kattis { &*files[1] } else { &[] };
            let finished = launcher.run(&Job { stdin, ..checker.job(&arguments) }, stop)?;
            let ruling = checker.ruling(&finished, folder.path())?;
            if ruling.rejection.is_some() {
                return Ok(ruling);
            }
            score = score.or(ruling.score);
        }
        Ok(Ruling { rejection: None, score })
    }

    fn interact(
        &self,
        workspace: &mut Workspace,
        (program, start): (&Program, &Start),
        interactor: &Helper,
        (files, flags): (Files, &[String]),
        stop: Stop,
    ) -> Result<Outcome> {
        let (launcher, folder) =
            workspace.helper.as_mut().context("the workspace was made without an interactor")?;
        let arguments = interactor.arguments(&self.toolbox.cache, folder.path(), &files, flags)?;
        let job = interactor.job(&arguments);
        // It has to outlast the solution, so that a deadlock is the solution's timeout.
        let resources = ResourceLimits {
            wall: program.limits.wall_time() + interactor.program.limits.time,
            ..job.resources
        };
        let interactor_job = Job { resources, ..job };
        let talk = converse(
            (&mut workspace.launcher, &start.job(program)),
            (launcher, &interactor_job),
            stop,
        )?;

        let mut outcome = ending(program, &talk.solution);
        if let (Some(failure), Some(stall)) = (&mut outcome.failure, talk.stall) {
            let hint = match stall {
                Stall::Deadlock => {
                    "both sides were waiting; flush the output after every line that you print, \
                     or check whose turn it was"
                }
                Stall::InteractorBusy => {
                    "the solution was waiting for the interactor; \
                     make that faster, or raise --time-limit"
                }
            };
            failure.hint = Some(hint.into());
        }
        // Once the solution has failed, the interactor may trip over the closed pipe, but not hang.
        let excused = talk.ended_first == Side::Solution
            && outcome.failure.is_some()
            && talk.interactor.exit.exceeded.is_none();
        if !excused {
            interactor.ruling(&talk.interactor, folder.path())?.apply_to(&mut outcome);
        }
        if outcome.failure.is_none() {
            let written = std::fs::read(folder.path().join(helper::OUTPUT));
            outcome.answer = Some(Answer::Printed(written.unwrap_or_default()));
        }
        outcome.transcript = talk.transcript;
        Ok(outcome)
    }

    /// JSON for a class problem, and text otherwise.
    fn files<'b>(
        &self,
        input: &'b Input,
        output: Option<&'b Answer>,
        expected: &'b Expected,
    ) -> Files<'b> {
        let line = |json: String| Cow::from((json + "\n").into_bytes());
        let content = |answer: Option<&'b Answer>| match (answer, input) {
            (Some(Answer::Printed(text)), _) => text.into(),
            (Some(Answer::Returned(value)), _) => line(value.to_string()),
            (None, Input::Text(_)) => Cow::default(),
            (None, Input::Arguments(_)) => line("null".into()),
        };
        let input = match input {
            Input::Text(text) => text.as_bytes().into(),
            Input::Arguments(_) => line(input.to_json(self.settings.interface.signature())),
        };
        [input, content(output), content(expected.answer())]
    }
}

/// What a package gives the solution on one case, beside its input.
struct Start {
    arguments: Vec<OsString>,
    files: Option<PathBuf>,
}

impl Start {
    fn of(settings: &Settings, case: &str) -> Self {
        let arguments =
            settings.package.group_of(case).into_iter().flat_map(|it| &it.solution_arguments);
        Self {
            arguments: arguments.map(Into::into).collect(),
            files: settings.package.given_files(case),
        }
    }

    fn job<'a>(&'a self, program: &'a Program) -> Job<'a> {
        let job = Job { arguments: &self.arguments, ..program.job() };
        match &self.files {
            // They must not replace the user's own.
            Some(files) => Job { given_files: Some(files), folder: None, ..job },
            None => job,
        }
    }
}

/// The value in a driver's reply.
pub fn returned(finished: &Finished, signature: &Signature) -> Result<Answer, Failure> {
    wire::answer(&finished.reply, &signature.returns).map(Answer::Returned).map_err(|why| match why
    {
        NoAnswer::Invalid(why) => Failure::fault(Verdict::WrongAnswer, why),
        NoAnswer::Unfinished => {
            Failure::fault(Verdict::RuntimeError, "exited before the method returned")
        }
    })
}

impl Ruling {
    fn apply_to(self, outcome: &mut Outcome) {
        outcome.score = self.score.or(outcome.score);
        if let Some(reason) = self.rejection {
            outcome.failure = Some(Failure::wrong_answer(Cause::Rejection(reason)));
            outcome.doubt = None;
        }
    }
}

fn ending(program: &Program, finished: &Finished) -> Outcome {
    let doubt = match (finished.exit.exceeded, finished.exit.status) {
        (Some(Resource::Wall), _) | (None, Status::Signalled(Signal::KILL)) => Some(Doubt::Starved),
        (Some(Resource::Cpu), _) => Some(Doubt::Slow),
        _ => None,
    };
    let stderr = finished.stderr.clipped();
    Outcome {
        failure: failure_of(program, finished),
        usage: finished.exit.usage,
        stderr: Clipped { text: program.localised(&stderr.text), ..stderr },
        doubt,
        ..Outcome::default()
    }
}
