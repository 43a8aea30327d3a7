//! What can be told about an ending by counting, without a search.

use crate::rules::kernel::Kernel;
use crate::rules::{Bitboard, Board, MAX_DISCS};

/// The most that the mover can get, if the opponent's stable discs keep that to `alpha` or less.
#[inline(always)]
pub fn stability_ceiling<K: Kernel>(kernel: K, board: Board, alpha: i32) -> Option<i32> {
    let ceiling = |lost: Bitboard| MAX_DISCS - 2 * lost.len() as i32;
    // Each empty square leaves a disc or so unstable, so often there is no point in looking.
    if ceiling(board.opponent) + 2 * board.empties() as i32 > alpha {
        return None;
    }
    let ceiling = ceiling(kernel.stable_discs(board.opponent, board.player));
    (ceiling <= alpha).then_some(ceiling)
}

/// How many stable discs make a side's margin more than `alpha`, whatever else happens.
#[inline(always)]
pub fn stable_discs_to_beat(alpha: i32) -> u32 {
    (alpha + MAX_DISCS + 2) as u32 / 2
}

/// The number of replies, with a corner counting double.
#[inline(always)]
pub fn reply_count(replies: Bitboard) -> u32 {
    replies.len() + (replies & Bitboard::CORNERS).len()
}

/// The quadrants that hold an odd number of these squares.
#[inline(always)]
pub fn odd_quadrants(Bitboard(mut squares): Bitboard) -> Bitboard {
    // Fold each quadrant onto its first square, then spread that square over the quadrant.
    for shift in [16, 8, 2, 1] {
        squares ^= squares >> shift;
    }
    Bitboard((squares & 0x0000_0011_0000_0011) * Bitboard::QUADRANTS[0].0)
}
