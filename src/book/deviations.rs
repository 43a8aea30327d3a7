//! The searches that find deviations. Each starts from an empty table, so its result depends on no
//! other.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::Duration;

use super::{BookError, Choice};
use crate::eval::Network;
use crate::rules::kernel::Cpu;
use crate::rules::{Board, Move};
use crate::search::{Control, Limits, Request, Searcher};
use crate::system::locks::lock;
use crate::system::time::Instant;

/// Searchers that wait for work, by the size of their table. Making one costs as much as a search
/// of depth 20.
#[derive(Default)]
pub(super) struct Searchers(Mutex<HashMap<usize, Vec<Searcher>>>);

impl Searchers {
    /// The best of some moves.
    pub fn best_of(
        &self,
        board: Board,
        moves: Vec<Move>,
        depth: u8,
        control: &Control,
    ) -> Result<Choice, BookError> {
        if control.is_stopped() {
            return Err(BookError::Stopped);
        }
        let bytes = table_bytes(depth);
        let idle = lock(&self.0).entry(bytes).or_default().pop();
        let mut searcher = idle.map_or_else(|| Searcher::new(Cpu::detect(), bytes), Ok)?;
        let limits = &Limits { thrifty: true, ..Limits::new().depth(depth.into()) };
        let (overhead, start) = (Duration::ZERO, Instant::now());
        let request = Request { board, moves, lines: 1, limits, overhead, start, control };
        let report = searcher.search(&*Network::try_built_in()?, &request, &mut |_| {});
        searcher.forget();
        lock(&self.0).entry(bytes).or_default().push(searcher);
        let value = report.best().score.centidiscs() as i16;
        let mv = report.best_move().filter(|_| !control.is_stopped());
        Ok(Choice { mv: mv.ok_or(BookError::Stopped)?, value })
    }
}

/// A table grows with the depth: 2 MiB at 12, and 64 MiB from 22.
fn table_bytes(depth: u8) -> usize {
    1 << (15 + depth.min(22) / 2)
}
