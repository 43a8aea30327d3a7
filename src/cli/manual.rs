//! `outflank completions` and `outflank manual`: documents made from the command line's definition.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use clap::CommandFactory;

use super::Cli;

/// Print a script that completes outflank's commands and flags in a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(outflank completions bash)")]
pub struct Completions {
    /// The shell that will read the script
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        // The generator panics if a write fails, so it does not get the pipe itself.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "outflank", &mut script);
        io::stdout().write_all(&script)?;
        Ok(ExitCode::SUCCESS)
    }
}

/// Print the manual page, or write a page for each command into a folder
#[derive(clap::Args)]
#[command(after_help = "Examples:
  outflank manual | man -l -
  outflank manual ~/.local/share/man/man1")]
pub struct Manual {
    /// Where to write outflank.1, outflank-solve.1 and so on
    folder: Option<PathBuf>,
}

impl Manual {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let command = Cli::command().disable_help_subcommand(true);
        match &self.folder {
            None => clap_mangen::Man::new(command).render(&mut io::stdout())?,
            Some(folder) => fs::create_dir_all(folder)
                .and_then(|()| clap_mangen::generate_to(command, folder))
                .with_context(|| format!("cannot write to {folder:?}"))?,
        }
        Ok(ExitCode::SUCCESS)
    }
}
