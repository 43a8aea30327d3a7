//! Flips by table: each line through a square is packed into a byte and looked up.
//!
//! Multiplying adds shifted copies of a number, so one product gathers a line or spreads it again.

use super::lines::{RAYS, Rays};
use crate::rules::{Bitboard, Board, Square};

const COLUMN_A: u64 = 0x0101_0101_0101_0101;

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

/// Packs a row, a bit for each column.
#[inline(always)]
fn pack_row(squares: u64, row: usize) -> u8 {
    (squares >> (8 * row)) as u8
}

/// Packs a column, a bit for each row.
#[inline(always)]
fn pack_column(squares: u64, column: usize) -> u8 {
    ((squares >> column & COLUMN_A).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

/// The reverse, for a line without its two ends.
#[inline(always)]
fn unpack_column(line: u8, column: usize) -> u64 {
    ((u64::from(line) * 0x0002_0408_1020_4081) & COLUMN_A) << column
}

/// Packs a diagonal, a bit for each column.
#[inline(always)]
fn pack_diagonal(squares: u64, diagonal: u64) -> u8 {
    ((squares & diagonal).wrapping_mul(COLUMN_A) >> 56) as u8
}

/// A table with an entry for each place in a line and each set of squares in it.
macro_rules! by_place_and_line {
    (|$place:ident, $line:ident| $entry:expr) => {{
        let mut table = [[0; 256]; 8];
        let mut i = 0;
        while i < 8 * 256 {
            let ($place, $line) = (i / 256, i as u8);
            table[$place][i % 256] = $entry;
            i += 1;
        }
        table
    }};
}

/// The nearest of `squares` on each side of a place.
const fn nearest(place: usize, squares: u8) -> u8 {
    let (after, before) = (squares & 0xfe << place, squares & !(0xff << place));
    after & after.wrapping_neg() | if before == 0 { 0 } else { 1 << before.ilog2() }
}

/// The squares between a place and the nearest of `ends`, on each side that has one.
const fn between(place: usize, ends: u8) -> u8 {
    let span = nearest(place, ends) | 1 << place;
    ((1 << span.ilog2()) - (span & span.wrapping_neg())) & !span
}

/// By the opponent's discs: the squares where the mover needs a disc to flip them.
static ANCHORS: [[u8; 256]; 8] = by_place_and_line!(|place, other| nearest(place, !other));

/// By those of them that the mover holds: the discs that flip.
static FLIPS: [[u8; 256]; 8] = by_place_and_line!(|place, anchors| between(place, anchors));

/// By one side's discs in a line that is otherwise full: how many that side flips in the low byte,
/// and how many the other side does in the high byte.
static LAST_FLIPS: [[u16; 256]; 8] = by_place_and_line!(|place, own| {
    (between(place, own).count_ones() | between(place, !own).count_ones() << 8) as u16
});

/// The discs that playing an empty square flips.
#[inline(always)]
pub fn flips(board: Board, square: Square) -> Bitboard {
    let (own, other) = (board.player.0, board.opponent.0);
    let (column, row) = (square.column(), square.row());
    let across = line_flips(column, pack_row(own, row), pack_row(other, row));
    let down = line_flips(row, pack_column(own, column), pack_column(other, column));
    let mut flips = u64::from(across) << (8 * row) | unpack_column(down, column);
    for diagonal in DIAGONALS[square.index()] {
        let line = line_flips(column, pack_diagonal(own, diagonal), pack_diagonal(other, diagonal));
        flips |= (u64::from(line) * COLUMN_A) & diagonal;
    }
    Bitboard(flips)
}

#[inline(always)]
fn line_flips(place: usize, own: u8, other: u8) -> u8 {
    FLIPS[place][usize::from(ANCHORS[place][usize::from(other)] & own)]
}

/// With one square left, one side's discs describe the whole board.
#[inline(always)]
pub fn count_last_flips(Bitboard(player): Bitboard, square: Square) -> (u32, u32) {
    let (column, row) = (square.column(), square.row());
    let count = |place: usize, line: u8| u32::from(LAST_FLIPS[place][usize::from(line)]);
    let both = count(column, pack_row(player, row)) + count(row, pack_column(player, column));
    let (mut own, mut other) = (both & 0xff, both >> 8);
    // A short diagonal leaves bits that are nobody's, so each side needs its own look-up.
    for diagonal in DIAGONALS[square.index()] {
        own += count(column, pack_diagonal(player, diagonal)) & 0xff;
        other += count(column, pack_diagonal(!player, diagonal)) & 0xff;
    }
    (own, other)
}
