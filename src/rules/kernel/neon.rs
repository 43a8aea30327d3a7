//! The kernel for 64-bit ARM: one lane holds the board, and the other the board turned half round.
//!
//! Reversing the bits is one instruction here, and makes every backward ray a forward one. The
//! network needs nothing of its own, since the portable lanes already compile to NEON.

#![allow(unsafe_code)]

use std::arch::aarch64::*;

use bytemuck::cast;

use super::lanes::Twice;
use super::lines::{LINE_ENDS, RAYS, STEPS};
use super::{Kernel, Portable};
use crate::rules::{Bitboard, Board, Square};

/// The kernel for Apple's CPUs and ARM servers.
#[derive(Clone, Copy, Debug)]
pub struct Neon;

/// Each square's forward rays, beside those of the square opposite.
static RAY_PAIRS: [[[u64; 2]; 4]; 64] = {
    let mut pairs = [[[0; 2]; 4]; 64];
    let mut i = 0;
    while i < 64 * 4 {
        let (square, line) = (i / 4, i % 4);
        pairs[square][line] = [RAYS[square].forward[line], RAYS[63 - square].forward[line]];
        i += 1;
    }
    pairs
};

impl Kernel for Neon {
    const NAME: &str = "neon";
    type Lanes = Portable;
    type Pairs = Twice<Portable>;
    type Fan = <Portable as Kernel>::Fan;

    #[inline(always)]
    fn lanes(self) -> Portable {
        Portable
    }

    #[inline(always)]
    fn pairs(self) -> Self::Pairs {
        Twice(Portable)
    }

    #[inline(always)]
    fn enter<A, B, C, D, R>(self, a: A, b: B, c: C, d: D, body: impl FnOnce(A, B, C, D) -> R) -> R {
        Portable.enter(a, b, c, d, body)
    }

    #[inline(always)]
    fn moves(self, board: Board) -> Bitboard {
        // SAFETY: this file is compiled only for targets that have NEON.
        unsafe { moves(board) }
    }

    #[inline(always)]
    fn flips(self, board: Board, square: Square) -> Bitboard {
        // SAFETY: as above.
        unsafe { flips(board, square) }
    }

    #[inline(always)]
    fn stable_discs(self, discs: Bitboard, others: Bitboard) -> Bitboard {
        Portable.stable_discs(discs, others)
    }
}

#[inline]
#[target_feature(enable = "neon")]
fn moves(board: Board) -> Bitboard {
    let (player, opponent) = (both_ways(board.player), both_ways(board.opponent));
    let inner = |line: usize| vbicq_u64(opponent, vdupq_n_u64(LINE_ENDS[line]));
    let shift = |squares, by: u32| vshlq_u64(squares, vdupq_n_s64(by.into()));
    // Along a row, adding a run's first disc carries through the run.
    let mut moves = vaddq_u64(inner(0), vandq_u64(inner(0), shift(player, 1)));
    for (line, step) in STEPS.into_iter().enumerate().skip(1) {
        let inner = inner(line);
        let mut run = vandq_u64(inner, shift(player, step));
        run = vorrq_u64(run, vandq_u64(inner, shift(run, step)));
        let pairs = vandq_u64(inner, shift(inner, step));
        for _ in 0..2 {
            run = vorrq_u64(run, vandq_u64(pairs, shift(run, 2 * step)));
        }
        moves = vorrq_u64(moves, shift(run, step));
    }
    union(moves) & board.empty()
}

#[inline]
#[target_feature(enable = "neon")]
fn flips(board: Board, square: Square) -> Bitboard {
    let (player, opponent) = (both_ways(board.player), both_ways(board.opponent));
    let mut flips = vdupq_n_u64(0);
    for &ray in &RAY_PAIRS[square.index()] {
        // Subtracting one reaches the first square that is not the opponent's. The run up to there
        // flips if that square is the mover's.
        let stops = vbicq_u64(cast(ray), opponent);
        let reach = vandq_u64(cast(ray), veorq_u64(stops, vsubq_u64(stops, vdupq_n_u64(1))));
        flips = vorrq_u64(flips, vandq_u64(reach, vtstq_u64(reach, player)));
    }
    union(flips) & board.opponent
}

#[inline(always)]
fn both_ways(Bitboard(squares): Bitboard) -> uint64x2_t {
    cast([squares, squares.reverse_bits()])
}

/// The squares that are in either lane.
#[inline(always)]
fn union(lanes: uint64x2_t) -> Bitboard {
    let [upright, turned]: [u64; 2] = cast(lanes);
    Bitboard(upright | turned.reverse_bits())
}
