//! The kernel in plain 64-bit arithmetic: the fallback, and the explanation of the vector one.

use super::Kernel;
use super::lines::{LINE_ENDS, OUT_OF_REACH, RAYS, STEPS};
use crate::rules::{Bitboard, Board, Square};

/// The kernel that runs on any CPU.
#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl Kernel for Portable {
    #[inline(always)]
    fn enter<A, B, C, D, R>(self, a: A, b: B, c: C, d: D, body: impl FnOnce(A, B, C, D) -> R) -> R {
        /// Keeps the same function boundaries as the vector kernel.
        #[inline(never)]
        fn call<A, B, C, D, R>(a: A, b: B, c: C, d: D, body: impl FnOnce(A, B, C, D) -> R) -> R {
            body(a, b, c, d)
        }
        call(a, b, c, d, body)
    }

    /// Spreads the mover's discs through runs of opposing ones. A move is the square after a run.
    #[inline(always)]
    fn moves(self, board: Board) -> Bitboard {
        let player = board.player.0;
        let mut moves = 0;
        for line in 0..4 {
            let step = STEPS[line];
            // Leaving out the ends of lines also keeps a shift from wrapping around the board.
            let inner = board.opponent.0 & !LINE_ENDS[line];
            let (mut ahead, mut behind) = (inner & player << step, inner & player >> step);
            ahead |= inner & ahead << step;
            behind |= inner & behind >> step;
            // A run has at most six discs. The last four are crossed two at a time.
            let pairs = inner & inner << step;
            for _ in 0..2 {
                ahead |= pairs & ahead << (2 * step);
                behind |= pairs >> step & behind >> (2 * step);
            }
            moves |= ahead << step | behind >> step;
        }
        Bitboard(moves) & board.empty()
    }

    /// On each ray, finds the nearest square that is not the opponent's. If the mover holds it,
    /// everything nearer flips.
    #[inline(always)]
    fn flips(self, board: Board, square: Square) -> Bitboard {
        let (player, opponent) = (board.player.0, board.opponent.0);
        let rays = &RAYS[square.index()];
        let mut flips = 0;
        for line in 0..4 {
            let ray = rays.forward[line];
            let stops = ray & !opponent;
            let anchor = stops & stops.wrapping_neg() & player;
            flips |= anchor.saturating_sub(1) & ray;

            let ray = rays.backward[line];
            let anchor = 1 << (ray & !opponent | 1).ilog2() & ray & player;
            flips |= (anchor << 1).wrapping_neg() & ray;
        }
        Bitboard(flips)
    }

    /// Starts with the discs that need no neighbour, and grows the set until it stands still.
    #[inline(always)]
    fn stable_discs(self, discs: Bitboard, others: Bitboard) -> Bitboard {
        let full = full_lines(discs | others);
        let mut stable = 0;
        loop {
            let mut grown = discs.0;
            for line in 0..4 {
                // A shift that wraps around the board lands on a line's end, which is safe anyway.
                grown &=
                    full[line] | LINE_ENDS[line] | stable << STEPS[line] | stable >> STEPS[line];
            }
            if grown == stable {
                return Bitboard(stable);
            }
            stable = grown;
        }
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn avx2(self) -> Option<super::Avx2> {
        None
    }
}

/// A square's line is full if the next 1, then 2, then 4 squares are filled, both ways.
#[inline(always)]
fn full_lines(filled: Bitboard) -> [u64; 4] {
    let mut full = [0; 4];
    for line in 0..4 {
        let (mut ahead, mut behind) = (filled.0, filled.0);
        for (doubling, [ends, starts]) in OUT_OF_REACH.iter().enumerate() {
            let shift = STEPS[line] << doubling;
            ahead &= ends[line] | ahead >> shift;
            behind &= starts[line] | behind << shift;
        }
        full[line] = ahead & behind;
    }
    full
}
