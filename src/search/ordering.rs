//! Which move to try next.
//!
//! A cutoff needs a move that is good enough, and is cheapest if that move leaves few replies. So
//! moves are ranked by their estimated value, less a charge for each reply. In a proof the cost
//! matters so much that it has its own estimate, in `proof_size`.

use std::ops::{Deref, DerefMut};

use arrayvec::ArrayVec;

use super::endgame::reply_count;
use super::node::{Effort, Node};
use super::watch::Aborted;
use super::worker::Worker;
use crate::eval::Value;
use crate::rules::kernel::Kernel;
use crate::rules::{Bitboard, Board, MAX_MOVES, Square};

/// What each reply costs a move's rank.
const REPLY_CHARGE: i32 = Value::PER_DISC / 2;
/// A ranking search looks one move further for every so many moves of depth beyond the first few.
const RANKING_STEP: u32 = 7;
const RANKING_FROM: u32 = 8;
/// A ranking search need not tell apart values this far outside the node's window.
const RANKING_MARGIN: Value = Value::discs(12);

/// A move and the board that it leads to.
#[derive(Clone, Copy)]
pub struct Child {
    pub board: Board,
    pub square: Square,
    /// Higher goes first.
    pub rank: i32,
}

/// A node's moves. They come out best first, sorted only as far as they are asked for.
#[derive(Clone, Default)]
pub struct Children(ArrayVec<Child, MAX_MOVES>);

impl Deref for Children {
    type Target = [Child];

    #[inline(always)]
    fn deref(&self) -> &[Child] {
        &self.0
    }
}

impl DerefMut for Children {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Child] {
        &mut self.0
    }
}

impl Children {
    /// These moves, to come out in the order given.
    pub fn in_order(board: Board, squares: impl Iterator<Item = Square>) -> Self {
        let child =
            |(square, place): (_, i32)| Child { board: board.play(square), square, rank: -place };
        Self(squares.zip(0..).map(child).collect())
    }

    #[inline(always)]
    pub fn push(&mut self, square: Square, board: Board) {
        self.0.push(Child { board, square, rank: 0 });
    }

    pub fn remove(&mut self, squares: Bitboard) {
        self.0.retain(|child| !squares.contains(child.square));
    }

    /// Takes out the move of highest rank.
    #[inline(always)]
    pub fn next(&mut self) -> Option<Child> {
        // Packing the index under the rank makes this a loop without branches.
        let keys =
            self.0.iter().zip(0..).map(|(child, index)| child.rank * MAX_MOVES as i32 + index);
        let index = keys.max()? as usize % MAX_MOVES;
        Some(self.0.swap_remove(index))
    }
}

impl<K: Kernel> Worker<'_, K> {
    /// Decides the order of a node's moves.
    #[inline(always)]
    pub fn rank(&mut self, node: &Node, children: &mut Children) -> Result<(), Aborted> {
        if children.len() < 2 {
            return Ok(());
        }
        if node.reaches_end() && node.is_null_window() {
            self.rank_by_proof_size(node, children);
            return Ok(());
        }
        let effort = Effort::shallow(node.effort.depth.saturating_sub(RANKING_FROM) / RANKING_STEP);
        let (alpha, beta) = (-node.beta - RANKING_MARGIN, -node.alpha + RANKING_MARGIN);
        for child in &mut children.0 {
            let value = -self.search(&Node::new(child.board, effort, alpha, beta))?;
            child.rank =
                value.0 - REPLY_CHARGE * reply_count(self.kernel.moves(child.board)) as i32;
        }
        Ok(())
    }
}
