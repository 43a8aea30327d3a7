//! The hand-written evaluations of levels 3 to 5: the advice found in any book on the game.
//!
//! Weights are in eighths of a disc, so that the scores read roughly as final margins.

use super::Value;
use crate::rules::{Bitboard, Board};

const WEIGHT_UNIT: i32 = Value::PER_DISC / 8;

/// The worth of each square in the top left quarter. The other quarters mirror it.
const SQUARE_WEIGHTS: [[i32; 4]; 4] =
    [[64, -12, 8, 4], [-12, -28, -2, -2], [8, -2, 1, 0], [4, -2, 0, 0]];

const CORNER: i32 = 48;
const STABLE_DISC: i32 = 10;
const LEGAL_MOVE: i32 = 10;
const OPEN_X_SQUARE: i32 = -36;
const OPEN_C_SQUARE: i32 = -12;

/// Adds up a fixed worth for each square held.
pub fn square_weights(board: Board) -> Value {
    let fold = |line: usize| line.min(7 - line);
    difference(board, |side| {
        side.player.into_iter().map(|s| SQUARE_WEIGHTS[fold(s.row())][fold(s.column())]).sum()
    })
}

/// Counts corners, stable discs, mobility, and X- and C-squares beside empty corners.
pub fn positional(board: Board) -> Value {
    let risky = beside_empty_corners(board);
    difference(board, |side| {
        let count = |squares: Bitboard| squares.len() as i32;
        CORNER * count(side.player & Bitboard::CORNERS)
            + STABLE_DISC * count(side.stable())
            + LEGAL_MOVE * count(side.moves())
            + OPEN_X_SQUARE * count(side.player & risky & Bitboard::X_SQUARES)
            + OPEN_C_SQUARE * count(side.player & risky & Bitboard::C_SQUARES)
    })
}

/// The squares that may give away a corner.
pub fn beside_empty_corners(board: Board) -> Bitboard {
    (board.empty() & Bitboard::CORNERS).spread() & !Bitboard::CORNERS
}

/// The mover's total less the opponent's.
fn difference(board: Board, total: impl Fn(Board) -> i32) -> Value {
    Value::estimate(WEIGHT_UNIT * (total(board) - total(board.pass())))
}
