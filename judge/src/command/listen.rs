//! `judge listen`: each click in Competitive Companion becomes a problem folder.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::Args;

use super::Exit;
use super::import::write_problem;
use super::scaffold::StubOptions;
use crate::common::files::{Text, shown};
use crate::common::wording::one_line;
use crate::import::{Listener, companion};
use crate::problem::Interface;
use crate::process::{catch_interrupts, interrupted};
use crate::report::terminal::{self, Sink};

#[derive(Args)]
pub struct Listen {
    /// Where the problems' folders go
    #[arg(long, value_name = "DIR", default_value = ".")]
    into: PathBuf,
    /// One of the ports that the extension posts to, such as 27121 or 10043
    #[arg(long, value_name = "N", default_value_t = 27121)]
    port: u16,
    #[command(flatten)]
    stub: StubOptions,
}

impl Listen {
    pub fn execute(&self) -> Result<Exit> {
        // A broken template or folder should show now, not when the contest starts.
        self.stub.stub(&self.into, &Interface::default())?;
        let listener = Listener::open(self.port)?;
        std::fs::create_dir_all(&self.into).with_context(|| {
            format!("cannot make {}; name another folder with --into", shown(&self.into))
        })?;
        catch_interrupts()?;
        Sink::Stdout.line(format!(
            "Listening on 127.0.0.1:{} for problems to put in {}. Click Competitive Companion's plus; Ctrl-C ends.",
            listener.port,
            one_line(&shown(&self.into))
        ));
        loop {
            match listener.requests.recv_timeout(Duration::from_millis(50)) {
                Ok(Ok(body)) => {
                    self.take(&body).unwrap_or_else(|error| terminal::error(format!("{error:#}")))
                }
                Ok(Err(reason)) => terminal::warn(format!("refused a request: {reason}")),
                // Requests that were answered are finished first, since Companion never retries.
                Err(_) if interrupted() => return Ok(Exit::Interrupted),
                Err(_) => {}
            }
        }
    }

    fn take(&self, body: &[u8]) -> Result<()> {
        let imported = companion::read(&Text::decode("the request", body))?;
        write_problem(&imported, &imported.folder_in(&self.into), &self.stub)
    }
}
