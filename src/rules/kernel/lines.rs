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

pub static RAYS: [Rays; 64] = {
    const VECTORS: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 1), (1, 1)];
    let mut rays = [Rays { forward: [0; 4], backward: [0; 4] }; 64];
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

const COLUMN_A: u64 = 0x0101_0101_0101_0101;

/// Packs a row or a diagonal into a byte, a bit for each column. Multiplying adds shifted copies,
/// which pile the bits up in the top byte.
#[inline(always)]
const fn by_column(line: u64) -> usize {
    (line.wrapping_mul(COLUMN_A) >> 56) as usize
}

/// Discs flipped by playing `place` in a packed line whose other squares are all filled.
const fn line_flips(place: usize, own: usize) -> u16 {
    let (after, before) = (own >> (place + 1), own & ((1 << place) - 1));
    let ahead = if after == 0 { 0 } else { after.trailing_zeros() };
    let behind = if before == 0 { 0 } else { place as u32 - 1 - before.ilog2() };
    (ahead + behind) as u16
}

/// By the place played and one side's discs in a line of eight: that side's flips in the low byte,
/// and the other side's in the high byte.
static LAST_FLIPS: [[u16; 256]; 8] = {
    let mut counts = [[0; 256]; 8];
    let mut i = 0;
    while i < 8 * 256 {
        let (place, own) = (i / 256, i % 256);
        counts[place][own] = line_flips(place, own) | line_flips(place, own ^ 255) << 8;
        i += 1;
    }
    counts
};

/// The two diagonals through each square.
static DIAGONALS: [[u64; 2]; 64] = {
    let mut diagonals = [[0; 2]; 64];
    let mut square = 0;
    while square < 64 {
        let Rays { forward, backward } = RAYS[square];
        diagonals[square] = [forward[2] | backward[2], forward[3] | backward[3]];
        square += 1;
    }
    diagonals
};

/// With one square left, one side's discs describe the whole board. Each line through the square
/// is packed into a byte and looked up.
#[inline(always)]
pub fn count_last_flips(Bitboard(player): Bitboard, square: Square) -> (u32, u32) {
    const COLUMN_TO_BYTE: u64 = 0x0102_0408_1020_4080;
    let (column, row) = (square.column(), square.row());
    let across = player >> (8 * row) & 0xff;
    let down = (player >> column & COLUMN_A).wrapping_mul(COLUMN_TO_BYTE) >> 56;
    let both = u32::from(LAST_FLIPS[column][across as usize] + LAST_FLIPS[row][down as usize]);
    let (mut own, mut other) = (both & 0xff, both >> 8);
    // A short diagonal leaves bits that are nobody's, so each side needs its own look-up.
    for diagonal in DIAGONALS[square.index()] {
        own += u32::from(LAST_FLIPS[column][by_column(player & diagonal)] as u8);
        other += u32::from(LAST_FLIPS[column][by_column(!player & diagonal)] as u8);
    }
    (own, other)
}
