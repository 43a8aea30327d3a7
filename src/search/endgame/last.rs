//! The last three squares: no lists and no cache, and moves ordered by parity alone.
//!
//! Whoever plays in a quadrant with an odd number of empty squares tends to get its last one, so
//! those moves go first. Whether a move is legal is close to a coin toss here, and a mispredicted
//! branch costs more than a flip. So choices are made with `select`, which does not branch.

use std::hint::select_unpredictable as select;

use super::counts::odd_quadrants;
use super::question::{Known, LAST_EMPTIES, NO_MARGIN, Question};
use super::solver::Solver;
use crate::rules::kernel::Kernel;
use crate::rules::{Bitboard, Board, MAX_DISCS, Square};

/// The squares of a set that holds `N`.
#[inline(always)]
fn squares<const N: usize>(Bitboard(mut set): Bitboard) -> [Square; N] {
    let mut squares = [Square::wrapping(0); N];
    for square in &mut squares {
        *square = Square::wrapping(set.trailing_zeros());
        set &= set.wrapping_sub(1);
    }
    squares
}

impl<K: Kernel> Solver<'_, K> {
    #[inline(always)]
    pub(super) fn solve_last(&mut self, board: Board, empty: Bitboard, alpha: i32) -> i32 {
        match empty.len() {
            LAST_EMPTIES => self.solve_three(board, empty, alpha),
            2 => self.solve_two(board, squares(empty), alpha),
            1 => -self.after_second_last(board.opponent, squares::<1>(empty)[0]),
            _ => board.final_margin(),
        }
    }

    /// Three flips at once are quicker than finding the moves first.
    #[inline(always)]
    fn solve_three(&mut self, board: Board, empty: Bitboard, alpha: i32) -> i32 {
        self.nodes += 1;
        let odd = odd_quadrants(empty);
        // A bit for each legal move: in the low four bits if its quadrant is odd, or else above.
        let (mut order, mut children) = (0_u32, [Board::default(); 4]);
        let [a, b, c] = squares(empty);
        let others = [[b, c], [a, c], [a, b], [a, b]];
        for (i, square) in [a, b, c].into_iter().enumerate() {
            let flips = self.kernel.flips(board, square);
            children[i] = board.apply(square, flips);
            order |= select(flips.is_empty(), 0, select(odd.contains(square), 1, 16)) << i;
        }
        if order == 0 {
            let known = Known { empty, stable: Bitboard::EMPTY };
            return self.pass(board, known, Question { alpha, expects_yes: false });
        }
        let mut best = NO_MARGIN;
        loop {
            let i = order.trailing_zeros() as usize % 4;
            order &= order - 1;
            best = best.max(-self.solve_two(children[i], others[i], -alpha - 2));
            if (best > alpha) | (order == 0) {
                return best;
            }
        }
    }

    #[inline(always)]
    fn solve_two(&mut self, board: Board, squares: [Square; 2], alpha: i32) -> i32 {
        self.nodes += 1;
        if let Some(best) = self.play_two(board, squares, alpha) {
            return best;
        }
        self.play_two(board.pass(), squares, -alpha - 2)
            .map_or(board.final_margin(), |reply| -reply)
    }

    /// Plays the two squares in either order, unless the mover can play neither.
    #[inline(always)]
    fn play_two(&mut self, board: Board, [a, b]: [Square; 2], alpha: i32) -> Option<i32> {
        let (a_flips, b_flips) = (self.kernel.flips(board, a), self.kernel.flips(board, b));
        if (a_flips | b_flips).is_empty() {
            return None;
        }
        self.nodes += 1;
        let (now, last, flips) = select(a_flips.is_empty(), (b, a, b_flips), (a, b, a_flips));
        let margin = self.after_second_last(board.player | flips | now.bit(), last);
        if (margin > alpha) | a_flips.is_empty() | b_flips.is_empty() {
            return Some(margin);
        }
        self.nodes += 1;
        Some(margin.max(self.after_second_last(board.player | b_flips | b.bit(), a)))
    }

    /// The margin for the side that holds `discs`, when the other side is to play the last square.
    #[inline(always)]
    fn after_second_last(&self, discs: Bitboard, last: Square) -> i32 {
        let without_last = 2 * discs.len() as i32 - MAX_DISCS;
        let (won, lost) = self.kernel.last_flips(discs, last);
        // If nobody can play it, the square goes to the winner.
        let gets_last = won > 0 || without_last >= 0;
        without_last + 2 * select(lost > 0, -(lost as i32), won as i32 + i32::from(gets_last))
    }
}
