//! A bare search for training, which asks for millions of tiny ones and needs no lines or limits.

use std::time::Duration;

use super::clock::Pace;
use super::node::Effort;
use super::watch::Watch;
use super::worker::{Team, Worker};
use super::{Control, Limits, Request, Searcher};
use crate::eval::{Network, Value};
use crate::rules::kernel::with_kernel;
use crate::rules::{Board, Move, Square};
use crate::system::time::Instant;

impl Searcher {
    /// The best move and its value, for a board whose mover has a move.
    pub fn assess(&mut self, network: &Network, board: Board, effort: Effort) -> (Square, Value) {
        let (limits, control) = (&Limits::new(), &Control::new());
        let moves = board.moves().into_iter().map(Move::Place).collect();
        let (overhead, start) = (Duration::ZERO, Instant::now());
        let request = Request { board, moves, lines: 1, limits, overhead, start, control };
        let watch = Watch::new(&request, Pace::default());
        self.used = true;
        self.memory.table.next_search();
        let team = Team::new(&self.memory, network, &watch, 1);
        let best = with_kernel!(self.cpu, |kernel| {
            let mut worker = Worker::new(kernel, 0, &team, &mut self.scratch[0]);
            let mut moves = worker.first_iteration(board, &request.moves);
            worker.find_best(board, effort, &mut moves).expect("nothing limits this search");
            moves[0]
        });
        (best.mv.square().expect("no pass was offered"), best.value)
    }
}
