//! Sorting out the moves whose results are known without a search.
//!
//! One that cuts off makes ranking the others needless, and one that fails needs no rank. Near the
//! horizon the static value most often settles a move, and further up the table does.

use std::ops::Neg;

use super::children::{Child, Children};
use super::endgame::SOLVER_EMPTIES;
use super::node::{Best, Node};
use super::worker::Worker;
use crate::eval::Value;
use crate::rules::Bitboard;
use crate::rules::kernel::Kernel;

/// The deepest nodes whose moves are sifted by their static values.
const STATIC_DEPTH: u32 = 5;
/// The shallowest nodes whose children are in the table.
const TABLE_DEPTH: u32 = 3;

impl<K: Kernel> Worker<'_, K> {
    /// Puts into `open` the moves that need a search, and returns the best of the others. It stops
    /// at one that reaches `beta`.
    #[inline(always)]
    pub fn sift(&mut self, node: &Node, moves: Bitboard, open: &mut Children) -> Best {
        match (node.reaches_end(), node.effort.depth) {
            (false, ..=STATIC_DEPTH) => self.sift_by_value(node, moves, open),
            (true, empties) if empties - 1 <= SOLVER_EMPTIES => {
                for square in moves {
                    open.push(square, self.kernel.play(node.board, square));
                }
                Best::NONE
            }
            _ => self.sift_by_table(node, moves, open),
        }
    }

    /// All the moves are played first, so that their estimates load side by side.
    #[inline(always)]
    fn sift_by_value(&mut self, node: &Node, moves: Bitboard, open: &mut Children) -> Best {
        let (mut all, mut best) = (Children::default(), Best::NONE);
        for square in moves {
            let board = self.kernel.play(node.board, square);
            self.scratch.estimates.prefetch(board);
            all.push(square, board);
        }
        for &Child { board, square, .. } in all.iter() {
            if let Some(value) = self.static_cutoff(&node.child(board)) {
                best.raise(Best::of(square, -value));
                if best.value >= node.beta {
                    break;
                }
            } else {
                if node.effort.depth >= TABLE_DEPTH {
                    self.team.table.prefetch(board);
                }
                open.push(square, board);
            }
        }
        best
    }

    /// Here too all the moves are played first.
    #[inline(always)]
    fn sift_by_table(&mut self, node: &Node, moves: Bitboard, open: &mut Children) -> Best {
        let (mut all, mut best) = (Children::default(), Best::NONE);
        for square in moves {
            let board = self.kernel.play(node.board, square);
            self.team.table.prefetch(board);
            all.push(square, board);
        }
        for child in all.iter() {
            let entry = self.team.table.get(child.board);
            let known = entry.and_then(|entry| entry.answer(&node.child(child.board)));
            match known.map(Value::neg) {
                Some(value) if value >= node.beta => return Best::of(child.square, value),
                Some(value) if value <= node.alpha => best.raise(Best::of(child.square, value)),
                _ => open.push(child.square, child.board),
            }
        }
        best
    }
}
