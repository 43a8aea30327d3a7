//! Which move to try next.
//!
//! A cutoff needs a move that is good enough, and is cheapest if that move leaves few replies. So
//! moves are ranked by their estimated value, less a charge for each reply.

use arrayvec::ArrayVec;

use super::endgame::reply_count;
use super::node::{Effort, Node};
use super::watch::Aborted;
use super::worker::Worker;
use crate::eval::Value;
use crate::rules::kernel::Kernel;
use crate::rules::{Bitboard, Board, MAX_MOVES, Square};

/// What each reply costs a move's rank.
const MIDGAME_REPLY: i32 = Value::PER_DISC / 2;
const ENDGAME_REPLY: i32 = Value::PER_DISC * 2;
/// A ranking search need not tell apart values this far outside the node's window.
const RANKING_MARGIN: Value = Value::discs(12);

/// A move and the board that it leads to.
#[derive(Clone, Copy)]
pub struct Child {
    pub board: Board,
    pub square: Square,
    rank: i32,
}

/// A node's moves. They come out best first, sorted only as far as they are asked for.
#[derive(Default)]
pub struct Children(ArrayVec<Child, MAX_MOVES>);

impl Children {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = &Child> {
        self.0.iter()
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
    /// Plays each move, and starts loading its place in the table.
    #[inline(always)]
    pub fn children(&self, node: &Node, moves: Bitboard) -> Children {
        let mut children = Children::default();
        for square in moves {
            let board = self.kernel.play(node.board, square);
            if node.effort.depth > 2 {
                self.team.table.prefetch(board);
            }
            children.0.push(Child { board, square, rank: 0 });
        }
        children
    }

    /// Decides the order of a node's moves.
    #[inline(always)]
    pub fn rank(&mut self, node: &Node, children: &mut Children) -> Result<(), Aborted> {
        if children.len() < 2 {
            return Ok(());
        }
        let reply = if node.reaches_end() { ENDGAME_REPLY } else { MIDGAME_REPLY };
        let effort = Effort::shallow(ranking_depth(node));
        let (alpha, beta) = (-node.beta - RANKING_MARGIN, -node.alpha + RANKING_MARGIN);
        for child in &mut children.0 {
            let value = -self.search(&Node::new(child.board, effort, alpha, beta))?;
            child.rank = value.0 - reply * reply_count(self.kernel.moves(child.board)) as i32;
        }
        Ok(())
    }
}

/// How far to look beyond each move in order to rank it. Larger nodes repay more care.
#[inline(always)]
fn ranking_depth(node: &Node) -> u32 {
    let depth = node.effort.depth;
    if node.reaches_end() { depth.saturating_sub(15) / 3 } else { depth.saturating_sub(5) / 5 }
}
