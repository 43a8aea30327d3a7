//! Looking ahead: from a position and some limits to scored lines of play.
//!
//! From the top down: `deepening` plans ever better iterations over the `root` moves, `tree` is the
//! alpha-beta search below them, and `endgame` takes over for the last squares.
//! `docs/architecture.md` follows one search through them.

#[cfg(feature = "train")]
mod assess;
mod blend;
mod children;
mod clock;
mod deepening;
mod endgame;
mod estimates;
mod foresight;
mod hash;
mod horizon;
mod limits;
mod line;
mod memory;
mod node;
mod ordering;
mod parallel;
pub mod plain;
mod proof_size;
mod prospects;
mod pruning;
mod report;
mod request;
mod root;
mod sifting;
mod splits;
mod table;
#[cfg(test)]
mod tests;
mod tree;
mod watch;
mod wipe_out;
mod worker;

use std::io;

pub use endgame::reply_count;
pub use limits::{Clock, Control, Goal, Limits};
#[cfg(feature = "train")]
pub use node::{Confidence, Effort};
pub use report::{Bound, Line, Report, Score};
pub use request::Request;

use self::clock::Pace;
use self::memory::Memory;
use self::watch::Watch;
use self::worker::{Scratch, Team, Worker};
use crate::eval::Network;
use crate::rules::kernel::{Cpu, Kernel, with_kernel};
use crate::system::threads::Helpers;

/// What a full-strength search keeps from one move to the next: its table and its threads.
pub struct Searcher {
    cpu: Cpu,
    memory: Memory,
    /// One for each thread that searches. The first belongs to the thread that calls [`Searcher::search`].
    scratch: Vec<Scratch>,
    helpers: Helpers,
    pace: Pace,
    /// Whether any search has run since everything was last forgotten.
    used: bool,
}

impl Searcher {
    /// A searcher with one thread and a table of so many bytes.
    pub fn new(cpu: Cpu, table_bytes: usize) -> io::Result<Self> {
        let memory = Memory::new(table_bytes)?;
        let scratch = vec![Scratch::default()];
        let (helpers, pace) = Default::default();
        Ok(Self { cpu, memory, scratch, helpers, pace, used: false })
    }

    /// Replaces the table. If the memory cannot be had, the old one stays.
    pub fn set_table(&mut self, bytes: usize) -> io::Result<()> {
        self.memory = Memory::new(bytes)?;
        Ok(())
    }

    /// Sets the number of threads, the caller's included. Those beyond the number of `cores` sleep:
    /// they could run only in the place of another, which would hold up all that wait for it.
    pub fn set_threads(&mut self, threads: usize, cores: usize) -> io::Result<()> {
        self.helpers = Helpers::new(threads - 1)?;
        self.scratch.resize_with(threads.min(cores), Scratch::default);
        self.pace = Pace::default();
        Ok(())
    }

    /// Claims the table's memory now, so that no search has to wait for it.
    pub fn prepare(&mut self) {
        self.memory.claim();
    }

    /// Forgets all that earlier searches learned about positions.
    pub fn forget(&mut self) {
        if std::mem::take(&mut self.used) {
            self.memory.table.clear();
            self.scratch.iter_mut().for_each(|scratch| scratch.endgames.clear());
        }
    }

    /// Forgets the network's estimates too, which only other weights can outdate.
    pub fn forget_weights(&mut self) {
        self.forget();
        self.memory.foresight.clear();
        self.scratch.iter_mut().for_each(|scratch| scratch.estimates.clear());
    }

    /// Searches until a limit is reached, calling `progress` after each iteration but the last.
    pub fn search(
        &mut self,
        network: &Network,
        request: &Request,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        self.used = true;
        self.memory.table.next_search();
        let report = with_kernel!(self.cpu, |kernel| self.run(kernel, network, request, progress));
        self.pace.record(report.nodes, report.time);
        report
    }

    fn run<K: Kernel>(
        &mut self,
        kernel: K,
        network: &Network,
        request: &Request,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        let watch = Watch::new(request, self.pace);
        let team = &Team::new(&self.memory, network, &watch, self.scratch.len());
        let mut workers = (self.scratch.iter_mut().enumerate())
            .map(|(id, scratch)| Worker::new(kernel, id, team, scratch));
        let leader = workers.next().expect("there is at least one thread");
        let jobs = workers.map(|helper| move || helper.help());
        let report = self.helpers.alongside(jobs, || leader.lead(request, progress));
        Report { nodes: watch.nodes(), ..report }
    }
}
