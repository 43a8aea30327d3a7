//! Sorting out the moves whose results are known without a search.
//!
//! One that cuts off makes ranking the others needless, and one that fails needs no rank. Near the
//! horizon the static value most often settles a move, and further up the table does.

use std::ops::Neg;

use super::children::Children;
use super::node::{Best, Node};
use super::prospects::Prospects;
use super::worker::Worker;
use crate::eval::Value;
use crate::rules::kernel::Kernel;
use crate::rules::{Bitboard, Square};

/// The shallowest nodes whose children are in the table, and those for which it pays to wait for
/// them all.
const TABLE_DEPTH: u32 = 3;
const LOOK_UP_DEPTH: u32 = 5;

impl<K: Kernel> Worker<'_, K> {
    /// Puts into `open` the moves that need a search, but for one that was `tried`, and returns the
    /// best of the others. It stops at one that reaches `beta`.
    #[inline(always)]
    pub fn sift(
        &mut self,
        node: &Node,
        moves: Bitboard,
        tried: Option<Square>,
        open: &mut Children,
    ) -> Best {
        let (mut best, untried) = (Best::NONE, tried.map_or(moves, |square| moves ^ square.bit()));
        let depth = node.effort.depth;
        let in_table = if node.reaches_end() {
            depth > node.solver_empties() + 1
        } else {
            depth >= TABLE_DEPTH
        };
        if node.is_proof() {
            for square in untried {
                open.push(square, self.kernel.play(node.board, square));
            }
        } else {
            let mut prospects = Prospects::default();
            self.foresee(node.board, moves, &mut prospects);
            best = self.sift_by_value(node, &prospects, untried, open);
        }
        if in_table && best.value < node.beta {
            open.iter().for_each(|child| self.team.table.prefetch(child.board));
            if depth >= LOOK_UP_DEPTH {
                best.raise(self.sift_by_table(node, open));
            }
        }
        best
    }

    #[inline(always)]
    fn sift_by_value(
        &mut self,
        node: &Node,
        prospects: &Prospects,
        untried: Bitboard,
        open: &mut Children,
    ) -> Best {
        let mut best = Best::NONE;
        let margins = self.static_margins(&node.child(prospects.first()));
        for (square, board, estimate) in prospects.iter() {
            if !untried.contains(square) {
                continue;
            }
            if let Some(value) = margins.and_then(|margins| margins.cutoff(board, estimate)) {
                best.raise(Best::of(square, -value));
                if best.value >= node.beta {
                    break;
                }
            } else {
                self.team.foresight.prefetch(board);
                self.scratch.estimates.put(board, estimate);
                open.push(square, board);
            }
        }
        best
    }

    #[inline(always)]
    fn sift_by_table(&mut self, node: &Node, open: &mut Children) -> Best {
        let (mut best, mut settled) = (Best::NONE, Bitboard::EMPTY);
        for child in open.iter() {
            let entry = self.team.table.get(child.board);
            let known = entry.and_then(|entry| entry.answer(&node.child(child.board)));
            match known.map(Value::neg) {
                Some(value) if value >= node.beta => return Best::of(child.square, value),
                Some(value) if value <= node.alpha => {
                    best.raise(Best::of(child.square, value));
                    settled = settled | child.square.bit();
                }
                _ => {}
            }
        }
        open.remove(settled);
        best
    }
}
