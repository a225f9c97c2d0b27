//! The judge's side of running a program: one supervisor, one working folder, and the pipes.

use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{fs, io};

use anyhow::{Context, Result, anyhow, bail};
use rustix::event::{PollFd, PollFlags};
use tempfile::TempDir;
use walkdir::WalkDir;

use super::capture::{Capture, Stream};
use super::protocol::{self, Request, Response, Start};
use super::{
    Invocation, OUTPUT_LIMIT, Resource, ResourceLimits, SUPERVISOR_ARGUMENT, Stop, Stopped,
    Termination, system,
};

/// How long a wait lasts before its [`Stop`] is asked again.
pub(super) const PATIENCE: Duration = Duration::from_millis(20);

/// A returned value is not printed output, so it has a bound of its own.
const REPLY_LIMIT: u64 = 4 * OUTPUT_LIMIT;

const OUT_OF_RESOURCES: &str = "cannot start another process; lower --jobs or raise `ulimit -n`";
const SUPERVISOR_GONE: &str = "the judge's supervisor process was killed; run the judge again";

pub struct Job<'a> {
    pub invocation: &'a Invocation,
    pub resources: ResourceLimits,
    pub stdin: &'a [u8],
    /// What a driver reads from descriptor 4.
    pub driver_input: &'a [u8],
    pub keep: Keep,
    /// Defaults to the launcher's own folder, which is emptied after each run.
    pub folder: Option<&'a Path>,
    /// A file in that folder that holds `stdin` too.
    pub input_file: Option<&'a str>,
    /// A file in that folder to read afterwards.
    pub output_file: Option<&'a str>,
}

impl<'a> Job<'a> {
    /// With no input, and only excerpts of the output kept.
    pub fn new(invocation: &'a Invocation, resources: ResourceLimits) -> Self {
        Self {
            invocation,
            resources,
            stdin: &[],
            driver_input: &[],
            keep: Keep::Excerpts,
            folder: None,
            input_file: None,
            output_file: None,
        }
    }
}

/// Which output is needed whole. Of the rest, an excerpt is kept to show.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Keep {
    /// The program writes to the judge's own stdout and stderr, and may use its terminal.
    Nothing,
    Excerpts,
    Stdout,
    StdoutAndStderr,
}

pub struct Finished {
    pub exit: Termination,
    pub stdout: Capture,
    pub stderr: Capture,
    /// What a driver wrote to descriptor 3.
    pub reply: Vec<u8>,
    /// The job's `output_file`, if the program made it.
    pub written: Option<Vec<u8>>,
}

/// Runs programs one at a time.
pub struct Launcher {
    /// Start programs sooner, at the price of memory figures that are never below a few megabytes.
    pub hurry: bool,
    socket: UnixStream,
    supervisor: Child,
    folder: TempDir,
    buffer: Vec<u8>,
}

impl Launcher {
    /// `supervisor` is the judge's binary. Programs run in `folder`.
    pub fn new(supervisor: &Path, folder: TempDir) -> Result<Self> {
        let (socket, far_end) = UnixStream::pair().context(OUT_OF_RESOURCES)?;
        let supervisor = Command::new(supervisor)
            .arg(SUPERVISOR_ARGUMENT)
            .env("TMPDIR", folder.path())
            .stdin(OwnedFd::from(far_end))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            // Signals for the judge's group, SIGKILL included, must leave it to clean up.
            .process_group(0)
            .spawn()
            .context(OUT_OF_RESOURCES)?;
        Ok(Self { hurry: false, socket, supervisor, folder, buffer: vec![0; 64 * 1024] })
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn run(&mut self, job: &Job, stop: Stop) -> Result<Finished> {
        self.run_on(job, system::file_holding(job.stdin).context(OUT_OF_RESOURCES)?, stop)
    }

    /// With `stdin` in place of the job's.
    pub fn run_on(&mut self, job: &Job, stdin: OwnedFd, stop: Stop) -> Result<Finished> {
        if let Some(name) = job.input_file {
            fs::write(self.folder().join(name), job.stdin)
                .with_context(|| format!("cannot write {name} in the build cache"))?;
        }
        let mut running = self.start(job, stdin)?;
        while !running.is_over() {
            if stop() {
                bail!(Stopped);
            }
            let mut events = running.events();
            system::wait_for(&mut events, running.patience())?;
            let ready = readiness(&events);
            running.advance(&ready, |_| {})?;
        }
        let file = job.output_file.map(|name| running.launcher.folder().join(name));
        let file = file
            .filter(|it| it.metadata().is_ok_and(|it| it.is_file() && it.len() <= OUTPUT_LIMIT));
        let written = file.and_then(|it| fs::read(it).ok());
        Ok(Finished { written, ..running.finish()? })
    }

    pub(super) fn start(&mut self, job: &Job, stdin: OwnedFd) -> Result<Running<'_>> {
        let stream = |capture| -> Result<(Stream, OwnedFd)> {
            let (reader, writer) = io::pipe().context(OUT_OF_RESOURCES)?;
            Ok((Stream { pipe: Some(reader), capture }, writer.into()))
        };
        let whole_from = |level| {
            if job.keep >= level {
                Capture::first(OUTPUT_LIMIT as usize)
            } else {
                Capture::excerpt()
            }
        };
        let output = |own: BorrowedFd, level| match job.keep {
            Keep::Nothing => {
                Ok((Stream { pipe: None, capture: Capture::default() }, own.try_clone_to_owned()?))
            }
            _ => stream(whole_from(level)),
        };
        let (stdout, stdout_end) = output(io::stdout().as_fd(), Keep::Stdout)?;
        let (stderr, stderr_end) = output(io::stderr().as_fd(), Keep::StdoutAndStderr)?;
        let (reply, reply_end) = stream(Capture::first(REPLY_LIMIT as usize))?;
        let driver_input = system::file_holding(job.driver_input).context(OUT_OF_RESOURCES)?;
        let request = Request::Start(Start {
            invocation: job.invocation.clone(),
            folder: job.folder.unwrap_or(self.folder()).into(),
            resources: job.resources,
            hurry: self.hurry,
            group: (job.keep == Keep::Nothing).then(|| rustix::process::getpgrp().as_raw_pid()),
        });
        let descriptors = [
            stdin.as_fd(),
            stdout_end.as_fd(),
            stderr_end.as_fd(),
            reply_end.as_fd(),
            driver_input.as_fd(),
        ];
        protocol::send(&self.socket, &request, &descriptors).context(SUPERVISOR_GONE)?;
        let streams = [stdout, stderr, reply];
        Ok(Running {
            launcher: self,
            streams,
            exit: None,
            answered: false,
            drained: false,
            flooded: false,
            file_size: job.resources.file_size,
        })
    }

    /// Removes what a program wrote, so that the next one cannot see it. Returns the size of the
    /// largest file.
    fn tidy(&self) -> u64 {
        if fs::read_dir(self.folder()).is_ok_and(|mut entries| entries.next().is_none()) {
            return 0;
        }
        let files = WalkDir::new(self.folder()).into_iter().flatten();
        let largest = files.filter_map(|file| Some(file.metadata().ok()?.len())).max();
        // The program may have removed the folder itself. If it cannot be made again, the next
        // start says so.
        let _ = fs::remove_dir_all(self.folder());
        let _ = fs::create_dir_all(self.folder());
        largest.unwrap_or(0)
    }
}

impl Drop for Launcher {
    fn drop(&mut self) {
        // Hanging up ends the supervisor, and these fail only if it is already gone.
        let _ = self.socket.shutdown(std::net::Shutdown::Both);
        let _ = self.supervisor.wait();
    }
}

/// A started program. Dropping it kills the program.
pub(super) struct Running<'a> {
    launcher: &'a mut Launcher,
    /// Stdout, stderr and the reply.
    streams: [Stream; 3],
    pub exit: Option<Termination>,
    /// Whether the supervisor has responded, even if only with an error.
    answered: bool,
    drained: bool,
    flooded: bool,
    file_size: Option<u64>,
}

impl Running<'_> {
    /// Whether the program has ended and all that it wrote has been read.
    pub fn is_over(&self) -> bool {
        self.drained
    }

    pub fn stdout_is_open(&self) -> bool {
        self.streams[0].pipe.is_some()
    }

    /// After the exit, only what is already in the pipes counts: an escaped child may hold them.
    pub fn patience(&self) -> Duration {
        if self.answered && !self.drained { Duration::ZERO } else { PATIENCE }
    }

    /// What to wait for: the open pipes, then the supervisor.
    pub fn events(&self) -> Vec<PollFd<'_>> {
        let pipes = self.streams.iter().filter_map(|stream| Some(stream.pipe.as_ref()?.as_fd()));
        let supervisor = (!self.answered).then(|| self.launcher.socket.as_fd());
        pipes
            .chain(supervisor)
            .map(|source| PollFd::from_borrowed_fd(source, PollFlags::IN))
            .collect()
    }

    /// Handles the [`Self::events`] that are `ready`.
    pub fn advance(&mut self, ready: &[bool], mut on_stdout: impl FnMut(&[u8])) -> Result<()> {
        let exhausted = self.answered && (self.flooded || !ready.contains(&true));
        let mut ready = ready.iter();
        for (index, stream) in self.streams.iter_mut().enumerate() {
            if stream.pipe.is_some() && ready.next() == Some(&true) {
                let bytes = stream.read(&mut self.launcher.buffer)?;
                if index == 0 {
                    on_stdout(bytes);
                }
            }
        }
        if ready.next() == Some(&true) {
            self.answered = true;
            let (response, _) =
                protocol::receive::<Response>(&self.launcher.socket).context(SUPERVISOR_GONE)?;
            self.exit = Some(response.map_err(|cause| {
                anyhow!("{cause}\nCheck that the build cache (JUDGE_CACHE) may hold programs, or lower --jobs.")
            })?);
        }
        let [stdout, stderr, reply] = self.streams.each_ref().map(|stream| stream.capture.total());
        if !self.flooded && (stdout + stderr > OUTPUT_LIMIT || reply > REPLY_LIMIT) {
            self.flooded = true;
            self.kill();
        }
        if exhausted || (self.answered && self.streams.iter().all(|stream| stream.pipe.is_none())) {
            self.drained = true;
            self.streams.iter_mut().for_each(|stream| stream.pipe = None);
        }
        Ok(())
    }

    pub fn kill(&self) {
        // If the supervisor is gone, waiting for its response reports that.
        let _ = protocol::send(&self.launcher.socket, &Request::Kill, &[]);
    }

    pub fn finish(mut self) -> Result<Finished> {
        let mut exit = self.exit.take().context(SUPERVISOR_GONE)?;
        // Some runtimes ignore the signal for a file that is too large.
        if self.launcher.tidy() > self.file_size.unwrap_or(u64::MAX) || self.flooded {
            exit.exceeded = Some(Resource::Output);
        }
        let [stdout, stderr, reply] =
            self.streams.each_mut().map(|stream| std::mem::take(&mut stream.capture));
        Ok(Finished { exit, stdout, stderr, reply: reply.into_head(), written: None })
    }
}

impl Drop for Running<'_> {
    fn drop(&mut self) {
        if !self.answered {
            self.kill();
            let _ = protocol::receive::<Response>(&self.launcher.socket);
        }
        if self.exit.is_some() || !self.drained {
            self.launcher.tidy();
        }
    }
}

pub(super) fn readiness(events: &[PollFd]) -> Vec<bool> {
    events.iter().map(|event| !event.revents().is_empty()).collect()
}
