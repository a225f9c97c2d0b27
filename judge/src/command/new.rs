//! `judge new`: start a problem folder.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;

use super::Exit;
use super::rules::layout;
use super::scaffold::{StubOptions, signature};
use crate::class::Signature;
use crate::common::files::{create_new, shown};

use crate::layout::Layout;
use crate::problem::{Interface, Settings, settings_file};
use crate::process::shell_word;
use crate::report::{self, Event};

#[derive(Args)]
pub struct New {
    /// The folder to make
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// For a class problem: 'long Sums.total(int[] values)', or a file with LeetCode's template.
    /// Without it, stdin/stdout
    #[arg(short, long, value_name = "TEXT|FILE", value_parser = signature)]
    signature: Option<Signature>,
    /// What stdin looks like, such as 'n; a[1..n]'. The stub then reads it
    #[arg(long, value_name = "TEXT", value_parser = layout, conflicts_with = "signature")]
    layout: Option<Layout>,
    #[command(flatten)]
    stub: StubOptions,
}

impl New {
    pub fn execute(&self) -> Result<Exit> {
        let cases = self.folder.join("cases");
        if let Some(existing) = settings_file(&cases) {
            bail!(
                "{} already exists, and nothing was changed; edit it, or pick another folder",
                shown(&existing)
            );
        }
        let text = Interface::Stdio(self.layout.clone());
        let settings = Settings::default()
            .with_interface(self.signature.clone().map_or(text, Interface::class));
        let stub = self.stub.stub(&self.folder, &settings.interface, &[])?;
        if stub.is_none() {
            report::say("Kept the solution that is there");
        }
        for (path, content) in
            stub.into_iter().chain([(cases.join("problem.json"), settings.to_json())])
        {
            report::send(Event::File { path: &path, is_new: create_new(&path, &content)? });
        }
        let input = self.signature.as_ref().map_or("…".into(), |signature| {
            format!(
                "{{{}}}",
                crate::common::wording::joined(
                    signature.input_names().iter().map(|name| format!("\"{name}\": …")),
                    ", "
                )
            )
        });
        let folder = shell_word(&shown(&self.folder));
        report::say(format!(
            "Next: cd {folder} && judge add --input '{input}' --expected '…' && judge"
        ));
        Ok(Exit::Success)
    }
}
