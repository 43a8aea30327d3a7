//! One thread of a search, and what the threads share.

use std::sync::Arc;

use super::endgame::Cache;
use super::estimates::Estimates;
use super::foresight::Foresight;
use super::memory::Memory;
use super::splits::{OpenSplits, Split};
use super::table::Table;
use super::watch::{Aborted, Watch};
use crate::eval::Network;
use crate::rules::kernel::Kernel;

/// What all the threads of one search share.
pub struct Team<'a> {
    pub table: &'a Table,
    pub foresight: &'a Foresight,
    pub network: &'a Network,
    pub watch: &'a Watch<'a>,
    pub splits: OpenSplits,
}

impl<'a> Team<'a> {
    pub fn new(memory: &'a Memory, network: &'a Network, watch: &'a Watch, threads: usize) -> Self {
        let Memory { table, foresight, .. } = memory;
        Self { table, foresight, network, watch, splits: OpenSplits::new(threads) }
    }
}

/// The memory that one thread keeps to itself from search to search. The solver writes to
/// this very struct, so two threads' must not share a cache line.
#[derive(Default)]
#[repr(align(128))]
pub struct Scratch {
    pub endgames: Cache,
    pub estimates: Estimates,
}

/// One thread of a search. The other files of this folder give it its methods.
pub struct Worker<'a, K> {
    pub kernel: K,
    pub id: usize,
    pub team: &'a Team<'a>,
    pub scratch: &'a mut Scratch,
    /// The innermost split point that this thread is working for.
    pub split: Option<Arc<Split>>,
    /// Nodes not yet added to the team's count.
    pub nodes: u64,
    /// How many of those there may be before the limits are checked again.
    allowance: u64,
    /// The team's count of cancellations when this thread last found its work still wanted.
    pub cancellations_seen: Option<u64>,
}

impl<'a, K: Kernel> Worker<'a, K> {
    pub fn new(kernel: K, id: usize, team: &'a Team<'a>, scratch: &'a mut Scratch) -> Self {
        Self {
            kernel,
            id,
            team,
            scratch,
            split: None,
            nodes: 0,
            allowance: 0,
            cancellations_seen: None,
        }
    }

    /// Fails once a limit is reached, or another thread has made this one's work needless.
    #[inline(always)]
    pub fn check(&mut self) -> Result<(), Aborted> {
        if self.nodes >= self.allowance {
            self.check_limits();
        }
        self.check_still_wanted()
    }

    /// Fails once the search has ended, or a split above this thread's work has had its cutoff.
    #[inline(always)]
    pub fn check_still_wanted(&mut self) -> Result<(), Aborted> {
        let splits = &self.team.splits;
        let cancellations = Some(splits.cancellations());
        if cancellations != self.cancellations_seen {
            if splits.is_closed() || self.split.as_deref().is_some_and(Split::is_needless) {
                return Err(Aborted);
            }
            self.cancellations_seen = cancellations;
        }
        Ok(())
    }

    #[cold]
    pub fn check_limits(&mut self) {
        self.count_nodes();
        match self.team.watch.allowance(self.team.splits.threads()) {
            Ok(allowance) => self.allowance = allowance,
            Err(Aborted) => self.team.splits.close(),
        }
    }

    pub fn count_nodes(&mut self) {
        self.team.watch.count(std::mem::take(&mut self.nodes));
    }
}
