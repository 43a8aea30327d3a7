//! The last ply of a search that stops short of the end: too small for the table or for ordering.

use super::node::Node;
use super::prospects::Prospects;
use super::worker::Worker;
use crate::eval::{Estimate, Value};
use crate::rules::kernel::{Kernel, tuned};
use crate::rules::{Board, MAX_MOVES};

/// A node that will cut off nearly always does so within its first few moves.
const FIRST_MOVES: usize = 3;
/// A node whose own value is this far short of a cutoff will most likely need all of them.
const UNLIKELY: Value = Value::discs(1);

impl<K: Kernel> Worker<'_, K> {
    /// The value of a board without looking ahead.
    #[inline(always)]
    pub fn evaluate(&mut self, board: Board) -> Value {
        self.nodes += 1;
        self.estimate(board).value
    }

    /// The estimate of a board that already counts as a node.
    #[inline(always)]
    pub fn estimate(&mut self, board: Board) -> Estimate {
        let (kernel, network) = (self.kernel, self.team.network);
        self.scratch.estimates.get(
            board,
            #[inline(always)]
            || network.estimate(kernel, board),
        )
    }

    /// The value of a node that is one move from the horizon.
    #[inline(always)]
    pub fn search_last_ply(&mut self, node: &Node) -> Value {
        let blend = self.blend(node);
        blend.value(self.look_one_move_ahead(node.board, blend.needed_for(node.beta)))
    }

    /// The best value among the boards one move away, or one that reaches `beta`.
    #[inline(always)]
    pub fn look_one_move_ahead(&mut self, board: Board, beta: Value) -> Value {
        self.nodes += 1;
        let moves = self.kernel.moves(board);
        if moves.is_empty() {
            if self.kernel.moves(board.pass()).is_empty() {
                return Value::discs(board.final_margin());
            }
            return -tuned!(
                self.kernel,
                Self::look_one_move_ahead(self, board.pass(), Value::INFINITY)
            );
        }
        let (mut prospects, mut best) = (Prospects::default(), -Value::INFINITY);
        prospects.play(self.kernel, board, moves);
        let unlikely = self.estimate(board).value + UNLIKELY < beta;
        for count in [if unlikely { MAX_MOVES } else { FIRST_MOVES }, MAX_MOVES] {
            self.foresee_first(board, count, &mut prospects);
            best = prospects.estimates.iter().fold(best, |best, next| best.max(-next.value));
            if best >= beta || count >= moves.len() as usize {
                break;
            }
        }
        best
    }
}
