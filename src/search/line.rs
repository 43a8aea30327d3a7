//! Reading the expected line of play back out of the table.

use super::endgame::{SOLVER_EMPTIES, Solver};
use super::node::Effort;
use super::root::RootMove;
use super::table::Entry;
use super::worker::Worker;
use super::{Line, Score, wipe_out};
use crate::eval::Value;
use crate::rules::kernel::Kernel;
use crate::rules::{Board, Move, Square};

impl<K: Kernel> Worker<'_, K> {
    /// A root move as the caller sees it.
    pub fn line(&mut self, board: Board, root: &RootMove) -> Line {
        let RootMove { mv, value, bound, effort, .. } = *root;
        let proven = effort == Effort::exact(board.empties());
        Line {
            moves: if bound.is_some() { vec![mv] } else { self.sequel(board, root) },
            score: if proven {
                Score::Exact(value.margin_below())
            } else {
                Score::Estimate(value.centidiscs())
            },
            bound,
            depth: effort.depth,
            confidence: effort.confidence.percent().filter(|_| effort.depth == board.empties()),
        }
    }

    /// The root move, then each move that is known to hold its value, as far as any is known.
    fn sequel(&mut self, mut board: Board, root: &RootMove) -> Vec<Move> {
        let RootMove { mv, mut value, mut effort, .. } = *root;
        let mut moves = Vec::new();
        let mut next = Some(mv);
        while let Some(mv) = next {
            moves.push(mv);
            board = board.after(mv.square());
            effort.depth -= u32::from(mv != Move::Pass);
            value = -value;
            next = if effort.depth == 0 || board.is_over() {
                None
            } else if board.moves().is_empty() {
                Some(Move::Pass)
            } else {
                self.move_worth(board, effort, value).map(Move::Place)
            };
        }
        moves
    }

    /// A move that achieves `value`. The last moves of a line are not in the table, but they are
    /// quickly found again.
    fn move_worth(&mut self, board: Board, effort: Effort, value: Value) -> Option<Square> {
        if value == -Value::MAX {
            return board.moves().first();
        } else if let Some(mv) = (value == Value::MAX).then(|| wipe_out::quickest(board)).flatten()
        {
            return mv.square();
        }
        let entry = self.team.table.get(board);
        // Short of the end, blending shifts the value along the line, so any settled one will do.
        let floor =
            |entry: Entry| if effort.depth < board.empties() { entry.upper() } else { value };
        let stored =
            entry.filter(|&entry| entry.effort() >= effort && entry.lower() >= floor(entry));
        if let Some(square) = stored.and_then(|entry| entry.square()) {
            return Some(square);
        }
        let mut moves = board.moves().into_iter();
        if effort.depth == board.empties() && effort.depth <= SOLVER_EMPTIES + 1 {
            let ceiling = -value.margin_below();
            let mut solver = Solver::new(self.kernel, &mut self.scratch.endgames);
            moves.find(|&square| solver.solve(board.play(square), ceiling, false) <= ceiling)
        } else if effort.depth == 1 {
            moves.min_by_key(|&square| self.evaluate(board.play(square)))
        } else {
            None
        }
    }
}
