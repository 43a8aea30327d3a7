//! The geometry of lines, shared by the kernels and computed at compile time.
//!
//! Arrays of four list the directions in one order: across, down, down-left, down-right.

use crate::rules::{Bitboard, Square};

/// How far one step in each direction shifts a bit.
pub const STEPS: [u32; 4] = [1, 8, 7, 9];

/// The squares that end a line in each direction. No move flips them along that line.
pub const LINE_ENDS: [u64; 4] =
    [0x8181_8181_8181_8181, 0xff00_0000_0000_00ff, Bitboard::EDGES.0, Bitboard::EDGES.0];

/// The eight rays that leave a square, without the square itself: one cache line.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Rays {
    /// Towards higher bits.
    pub forward: [u64; 4],
    /// Towards lower bits.
    pub backward: [u64; 4],
}

/// By square. One more entry, with no rays, answers for a set that has run out of squares.
pub static RAYS: [Rays; 65] = {
    const VECTORS: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 1), (1, 1)];
    let mut rays = [Rays { forward: [0; 4], backward: [0; 4] }; 65];
    let mut i = 0;
    while i < 64 * 4 {
        let (square, line) = (i / 4, i % 4);
        let (right, down) = VECTORS[line];
        rays[square].forward[line] = ray(square, right, down);
        rays[square].backward[line] = ray(square, -right, -down);
        i += 1;
    }
    rays
};

/// The other squares of a square's row, column and diagonals.
pub(crate) fn in_line_with(square: Square) -> Bitboard {
    let Rays { forward, backward } = &RAYS[square.index()];
    Bitboard(forward.iter().chain(backward).fold(0, |all, ray| all | ray))
}

const fn ray(from: usize, right: i32, down: i32) -> u64 {
    let (mut column, mut row) = (from as i32 % 8 + right, from as i32 / 8 + down);
    let mut squares = 0;
    while 0 <= column && column < 8 && 0 <= row && row < 8 {
        squares |= 1 << (8 * row + column);
        (column, row) = (column + right, row + down);
    }
    squares
}

/// For each direction, the squares with fewer than 1, 2 and 4 squares ahead of them (first) and
/// behind them (second). A shift by that many steps brings such a square nothing from its line.
pub const OUT_OF_REACH: [[[u64; 4]; 2]; 3] = {
    let mut masks = [[[0; 4]; 2]; 3];
    let mut i = 0;
    while i < 64 * 4 * 3 {
        let (square, line, doubling) = (i / 12, i % 4, i / 4 % 3);
        let (ahead, behind) = (RAYS[square].forward[line], RAYS[square].backward[line]);
        masks[doubling][0][line] |= ((ahead.count_ones() < 1 << doubling) as u64) << square;
        masks[doubling][1][line] |= ((behind.count_ones() < 1 << doubling) as u64) << square;
        i += 1;
    }
    masks
};
