//! The last ply of a search that stops short of the end: too small for the table or for ordering.

use super::node::Node;
use super::worker::Worker;
use crate::eval::{Estimate, Value};
use crate::rules::kernel::{Kernel, tuned};
use crate::rules::{Bitboard, Board};

/// Corners are the likeliest moves to cut off, and their neighbours the least likely.
const SQUARES_BY_PROMISE: [Bitboard; 3] = {
    let (corners, risky) = (Bitboard::CORNERS.0, Bitboard::X_SQUARES.0 | Bitboard::C_SQUARES.0);
    [Bitboard(corners), Bitboard(!(corners | risky)), Bitboard(risky)]
};

impl<K: Kernel> Worker<'_, K> {
    /// The value of a board without looking ahead.
    #[inline(always)]
    pub fn evaluate(&mut self, board: Board) -> Value {
        self.estimate(board).value
    }

    /// The same, with the network's doubt about it.
    #[inline(always)]
    pub fn estimate(&mut self, board: Board) -> Estimate {
        self.nodes += 1;
        self.recall(board)
    }

    /// The estimate of a board that already counts as a node.
    #[inline(always)]
    pub fn recall(&mut self, board: Board) -> Estimate {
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

    /// The best value among the boards one move away, or the first that reaches `beta`.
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
        let mut best = -Value::INFINITY;
        for squares in SQUARES_BY_PROMISE {
            for square in moves & squares {
                best = best.max(-self.evaluate(self.kernel.play(board, square)));
                if best >= beta {
                    return best;
                }
            }
        }
        best
    }
}
