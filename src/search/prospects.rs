//! The boards after all of a node's moves, with the network's estimate of each.
//!
//! The network is much quicker on several boards than on one, and each iteration asks again about
//! most boards of the last. So they are estimated together, and remembered together.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;

use super::worker::Worker;
use crate::eval::{Estimate, Estimated};
use crate::rules::kernel::Kernel;
use crate::rules::{Bitboard, Board, MAX_MOVES, Square};

const BESIDE_CORNERS: Bitboard = Bitboard(Bitboard::X_SQUARES.0 | Bitboard::C_SQUARES.0);

/// A board's moves, always in the same order: the likeliest to be good come first.
#[derive(Default)]
pub struct Prospects {
    squares: ArrayVec<Square, MAX_MOVES>,
    boards: ArrayVec<Board, MAX_MOVES>,
    /// Those of the first so many boards.
    pub estimates: Estimated,
}

impl Prospects {
    /// Plays `moves`, which must be all that the board has.
    #[inline(always)]
    pub fn play(&mut self, kernel: impl Kernel, board: Board, mut moves: Bitboard) {
        while let Some(square) = most_promising(moves).first() {
            self.squares.push(square);
            self.boards.push(kernel.play(board, square));
            moves = moves ^ square.bit();
        }
    }

    /// The board after the first move.
    #[inline(always)]
    pub fn first(&self) -> Board {
        self.boards[0]
    }

    /// The moves that have an estimate.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = (Square, Board, Estimate)> {
        let moves = self.squares.iter().zip(&self.boards).zip(&self.estimates);
        moves.map(|((&square, &board), &estimate)| (square, board, estimate))
    }
}

/// Corners are the likeliest moves to cut off, and their neighbours the least likely.
#[inline(always)]
fn most_promising(moves: Bitboard) -> Bitboard {
    let prefer = |better: Bitboard, others| select_unpredictable(better.is_empty(), others, better);
    prefer(moves & Bitboard::CORNERS, prefer(moves & !BESIDE_CORNERS, moves))
}

impl<K: Kernel> Worker<'_, K> {
    /// Plays and estimates all of a board's `moves`.
    #[inline(always)]
    pub fn foresee(&mut self, board: Board, moves: Bitboard, prospects: &mut Prospects) {
        prospects.play(self.kernel, board, moves);
        self.foresee_first(board, MAX_MOVES, prospects);
    }

    /// Estimates the first `count` of a board's prospects, which must be no fewer than before.
    #[inline(always)]
    pub fn foresee_first(&mut self, board: Board, count: usize, prospects: &mut Prospects) {
        let Prospects { boards, estimates, .. } = prospects;
        let boards = &boards[..count.min(boards.len())];
        self.nodes += (boards.len() - estimates.len()) as u64;
        self.team.foresight.recall(board, boards.len(), estimates);
        if estimates.len() < boards.len() {
            self.team.network.estimate_all(self.kernel, &boards[estimates.len()..], estimates);
            self.team.foresight.remember(board, estimates);
        }
    }
}
