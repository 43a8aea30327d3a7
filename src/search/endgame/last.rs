//! The last four squares: no move generation and no lists, only the squares themselves.

use super::{NO_MARGIN, Solver, odd_quadrants};
use crate::rules::kernel::Kernel;
use crate::rules::{Bitboard, Board, MAX_DISCS, Square};

impl<K: Kernel> Solver<'_, K> {
    pub(super) fn solve_few(&mut self, board: Board, alpha: i32) -> i32 {
        self.kernel.enter(
            #[inline(always)]
            move || {
                self.nodes += 1;
                let empty = board.empty();
                if let (1, Some(square)) = (empty.len(), empty.first()) {
                    return self.solve_one(board.player, square);
                }
                let odd = odd_quadrants(empty);
                let mut best = NO_MARGIN;
                for squares in [empty & odd, empty & !odd] {
                    for square in squares {
                        let flips = self.kernel.flips(board, square);
                        if !flips.is_empty() {
                            best =
                                best.max(-self.solve_few(board.apply(square, flips), -alpha - 2));
                            if best > alpha {
                                return best;
                            }
                        }
                    }
                }
                if best == NO_MARGIN { self.solve_pass(board, alpha) } else { best }
            },
        )
    }

    #[inline(always)]
    fn solve_one(&mut self, player: Bitboard, square: Square) -> i32 {
        let without_last = 2 * player.len() as i32 - MAX_DISCS;
        match (
            self.kernel.last_flips(player, square),
            self.kernel.last_flips(!player ^ square.bit(), square),
        ) {
            (0, 0) if without_last < 0 => without_last,
            (0, 0) => without_last + 2,
            (0, lost) => without_last - 2 * lost as i32,
            (won, _) => without_last + 2 + 2 * won as i32,
        }
    }
}
