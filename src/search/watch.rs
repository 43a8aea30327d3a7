//! Deciding, while a search runs, whether it must stop.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use crossbeam_utils::CachePadded;

use super::clock::{Budget, Pace};
use super::{Report, Request};

/// Nodes between two looks at the clock: well under a millisecond's work.
const POLL_INTERVAL: u64 = 1024;
/// Threads look so many times less often, since each look takes the count from another core's cache.
const SHARED_POLL_FACTOR: u64 = 6;
/// The first nodes may each wait for a fresh page of the table. So the interval starts at this, and
/// grows by one with every `POLL_GROWTH` nodes.
const FIRST_POLL_INTERVAL: u64 = 4;
const POLL_GROWTH: u64 = 64;

/// A search was cut short, so its value means nothing.
#[derive(Debug)]
pub struct Aborted;

/// The limits of one search, shared by its threads.
pub struct Watch<'a> {
    request: &'a Request<'a>,
    /// This search's own count: its handle may serve others too.
    nodes: CachePadded<AtomicU64>,
    pub budget: Budget,
}

impl<'a> Watch<'a> {
    pub fn new(request: &'a Request<'a>, pace: Pace) -> Self {
        Self { request, nodes: CachePadded::default(), budget: Budget::new(request, pace) }
    }

    /// Adds a thread's latest nodes to the total.
    pub fn count(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
        self.request.control.add_nodes(nodes);
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// The time on the mover's clock since the search began: none while it ponders.
    pub fn charged(&self) -> Option<Duration> {
        self.request.control.charged_since(self.request.start)
    }

    /// How many nodes one of so many `threads` may visit before it asks again.
    pub fn allowance(&self, threads: usize) -> Result<u64, Aborted> {
        let Request { limits, control, .. } = self.request;
        let nodes_left = limits.nodes.unwrap_or(u64::MAX).saturating_sub(self.nodes());
        let late = self.budget.deadline.is_some_and(|deadline| self.charged() >= Some(deadline));
        if late || nodes_left == 0 || control.is_stopped() {
            return Err(Aborted);
        }
        let interval = FIRST_POLL_INTERVAL + self.nodes() / POLL_GROWTH;
        let longest = POLL_INTERVAL * if threads > 1 { SHARED_POLL_FACTOR } else { 1 };
        Ok(nodes_left.min(interval).min(longest))
    }

    /// A report of the effort so far, with no lines yet.
    pub fn report(&self) -> Report {
        Report { nodes: self.nodes(), time: self.request.start.elapsed(), ..Report::BLANK }
    }
}
