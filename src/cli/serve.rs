//! `outflank` with no command: the engine.

use std::fs::File;
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Context;
use clap::value_parser;

use crate::engine::{Engine, Level};
use crate::protocol::{self, Player, Protocol};
use crate::search::Limits;

#[derive(clap::Args)]
#[command(next_help_heading = "Engine options")]
pub struct Serve {
    /// The protocol to speak. Without this, the client's first line decides
    #[arg(long, ignore_case = true)]
    protocol: Option<Protocol>,
    /// 1 to 6, or easy (1), medium (4) or grandmaster (5) [default: 6]
    #[arg(short, long)]
    level: Option<Level>,
    /// Search threads [default: 1]
    #[arg(short, long)]
    threads: Option<u64>,
    /// The size of the table, in MiB [default: 64]
    #[arg(long, value_name = "MIB")]
    hash: Option<u64>,
    /// Moves to look ahead, when the client gives no limit
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Milliseconds for each move, when the client gives no limit
    #[arg(long, value_name = "MS")]
    movetime: Option<u64>,
    /// Set one of the options that `uop` lists, such as Seed=7; may be repeated
    #[arg(short, long = "option", value_name = "NAME=VALUE", value_parser = assignment)]
    options: Vec<(String, String)>,
    /// Append the traffic and the engine's own notes to this file, or to standard error for -
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
}

impl Serve {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        if let Some(path) = &self.log {
            start_log(path).with_context(|| format!("cannot open the log {path:?}"))?;
        }
        let movetime = self.movetime.map(Duration::from_millis);
        let limits = Limits { depth: self.depth, movetime, ..Limits::new() };
        let player = Player { engine: self.engine()?, limits };
        protocol::serve(self.protocol, player, BufReader::new(io::stdin()), io::stdout())?;
        Ok(ExitCode::SUCCESS)
    }

    fn engine(&self) -> anyhow::Result<Engine> {
        let mut engine = Engine::new();
        let level = self.level.map(|level| level.number().into());
        for (name, value) in [("Level", level), ("Hash", self.hash), ("Threads", self.threads)] {
            if let Some(value) = value {
                engine.set_option(name, &value.to_string())?;
            }
        }
        for (name, value) in &self.options {
            engine.set_option(name, value)?;
        }
        Ok(engine)
    }
}

fn assignment(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE")?;
    Ok((name.trim().into(), value.into()))
}

pub fn start_log(path: &Path) -> io::Result<()> {
    // NBoard reads standard error as well, so a log that cannot be written must not say so there.
    let log = tracing_subscriber::fmt().log_internal_errors(false);
    let log = log.with_max_level(tracing::Level::DEBUG).with_target(false);
    if path == Path::new("-") {
        log.with_writer(io::stderr).init();
    } else {
        log.with_writer(File::options().create(true).append(true).open(path)?).init();
    }
    Ok(())
}
