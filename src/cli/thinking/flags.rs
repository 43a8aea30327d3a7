//! The flags that these commands share, and the engines that they and the input call for.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};

use super::feed::Feed;
use super::job::Job;
use super::journal::Journal;
use super::settings::{Command, Settings};
use super::work::{NO_THREADS, Work};
use crate::analysis::{SHARE_OF_HASH_MIB, hash_for, repeatable_engine};
use crate::cli::input::Games;
use crate::engine::{Engine, Level, MAX_THREADS};
use crate::record::journal::Shard;
use crate::search::Limits;
use crate::system::threads::cores;

/// The table of an engine that has every thread.
const HASH_MIB: usize = 256;
/// With this many jobs for each thread, every thread can take jobs of its own.
const JOBS_A_THREAD: usize = 4;
/// Searches no larger than this are over before threads could share them.
const SMALL_SOLVE: u32 = 18;
const SMALL_DEPTH: u32 = 10;

/// How hard to think, and which part of the work to do. Flatten it into a subcommand.
#[derive(clap::Args)]
pub struct Thinking {
    /// Look this many moves ahead
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Visit this many positions in each search
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Think this long about each position, in milliseconds
    #[arg(long, value_name = "MS")]
    movetime: Option<u64>,
    #[command(flatten)]
    machine: Machine,
    /// Keep each result in this file, and skip those that it holds. `outflank report` prints it
    #[arg(long, value_name = "FILE")]
    journal: Option<PathBuf>,
    /// Do only the I-th of N equal parts of the input
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
}

/// How much of the machine to use.
#[derive(clap::Args)]
pub struct Machine {
    /// Threads to use [default: one for each core]
    #[arg(short, long, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS.into()))]
    threads: Option<u16>,
    /// The size of each engine's table, in MiB
    #[arg(long, value_name = "MIB")]
    hash: Option<u32>,
}

impl Machine {
    fn threads(&self) -> usize {
        self.threads.map_or_else(|| cores().min(MAX_THREADS.into()), usize::from)
    }

    fn engine_with(&self, threads: usize, default_hash: usize) -> Result<Engine> {
        Ok(repeatable_engine(threads, self.hash.map_or(default_hash, |mib| mib as usize))?)
    }

    /// One engine with every thread.
    pub fn engine(&self) -> Result<Engine> {
        self.engine_with(self.threads(), HASH_MIB)
    }
}

impl Thinking {
    pub fn limits(&self) -> Limits {
        let movetime = self.movetime.map(Duration::from_millis);
        Limits { depth: self.depth, nodes: self.nodes, movetime, ..Limits::new() }
    }

    pub fn journal(&self) -> Option<&Path> {
        self.journal.as_deref()
    }

    /// Starts reading the input, and makes the engines that suit what it starts with.
    pub fn start(&self, games: Games, command: Command) -> Result<Work> {
        let Self { depth, nodes, movetime, shard, .. } = *self;
        let settings = Settings { command, depth, nodes, movetime };
        let journal = self.journal().map(|path| {
            Journal::open(path, &games.files(), settings.clone(), shard)
                .with_context(|| format!("cannot use the journal {path:?}"))
        });
        let journal = journal.transpose()?;
        let every_move = matches!(command, Command::Analyze { every_move: true, .. });
        let feed = Feed::start(games, every_move, journal.is_some()).context(NO_THREADS)?;
        let shard = shard.unwrap_or(Shard::WHOLE);
        let engines = self.engines(&feed, shard, command)?;
        Ok(Work::new(feed, settings, shard, journal, engines))
    }

    /// Either one engine with every thread, or an engine of one thread for each.
    ///
    /// Where results can be repeated, the choice rests on the whole input alone. They are then the
    /// same on any machine and in any shard.
    fn engines(&self, feed: &Feed, shard: Shard, command: Command) -> Result<Vec<Engine>> {
        let threads = self.machine.threads();
        let own = feed.ahead().filter(|job| shard.includes(job.place)).count();
        let is_fixed = self.movetime.is_none() && (self.depth.is_some() || self.nodes.is_some());
        let are_small = !feed.trickles() && feed.ahead().all(|job| self.is_small(job, command));
        let is_repeatable = are_small || (is_fixed && feed.has_many());
        // Large proofs differ too much in size to be shared out, and need a large table.
        let is_plenty = !matches!(command, Command::Solve { .. })
            && threads > 1
            && own >= JOBS_A_THREAD * threads;
        let hash = |most| hash_for(&self.limits(), most);
        if !is_repeatable && !is_plenty {
            return Ok(vec![self.machine.engine_with(threads, hash(HASH_MIB))?]);
        }
        let count = if feed.is_all_ahead() { own.clamp(1, threads) } else { threads };
        (0..count).map(|_| self.machine.engine_with(1, hash(SHARE_OF_HASH_MIB))).collect()
    }

    fn is_small(&self, job: &Job, command: Command) -> bool {
        let is_late = job.record.game.position().empties() <= SMALL_SOLVE;
        self.depth.is_some_and(|depth| depth <= SMALL_DEPTH)
            || match command {
                Command::Solve { level } => {
                    is_late || level.is_some_and(|level| level < Level::FULL.number())
                }
                Command::Analyze { .. } => is_late,
                Command::Review | Command::Drills { .. } => false,
            }
    }
}
