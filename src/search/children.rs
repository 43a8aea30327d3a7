//! A node's moves, in the order in which they are to be tried.

use std::ops::{Deref, DerefMut};

use arrayvec::ArrayVec;

use crate::rules::{Bitboard, Board, MAX_MOVES, Square};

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

    #[inline(always)]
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
