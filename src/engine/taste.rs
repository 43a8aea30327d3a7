//! Erring as people do.
//!
//! A weak player does not move at random. They see the board a little wrongly: they overrate big
//! flips and edges, and sometimes forget what a square beside a corner gives away.

use fastrand::Rng;

use crate::eval::{Value, classic};
use crate::rules::{Bitboard, Board, Square};
use crate::search::{Line, Score};

/// The love of corners is half right, and past this percentage it would make up for other faults.
const MOST_LORE: i32 = 130;

/// What draws a human eye to a move, in hundredths of a disc.
#[derive(Clone, Copy)]
pub struct Taste {
    per_flip: i32,
    edge: i32,
    corner: i32,
    /// Against a square beside an empty corner, on the turns when the danger is noticed.
    caution: i32,
    /// How often it is noticed, in percent.
    attention: u32,
    /// Each move's appeal varies by up to this much, so only a tempting move gains from it.
    whim: i32,
}

impl Taste {
    /// For a player who counts discs and knows little else.
    pub const BEGINNER: Self =
        Self { per_flip: 0, edge: 500, corner: 1500, caution: 1400, attention: 60, whim: 300 };
    /// For one who knows the good squares.
    pub const CASUAL: Self =
        Self { per_flip: 25, edge: 60, corner: 0, caution: 0, attention: 0, whim: 120 };

    /// For one who judges soundly but is led astray. At 100 percent, a flip is worth a disc.
    pub fn tempted(percent: i32) -> Self {
        let lore = percent.min(MOST_LORE);
        let (per_flip, edge, whim) = (percent, 2 * percent, 4 * percent);
        Self { per_flip, edge, corner: 6 * lore, caution: 4 * lore, attention: 60, whim }
    }

    /// Adds each move's appeal to its score, unless that is exact.
    pub fn colour(&self, board: Board, lines: &mut [Line], rng: &mut Rng) {
        let (careful, most) = (rng.u32(0..100) < self.attention, Value::MAX.centidiscs());
        for line in lines {
            if let (Score::Estimate(score), Some(square)) =
                (&mut line.score, line.moves[0].square())
            {
                *score = (*score + self.appeal(board, square, careful, rng)).clamp(-most, most);
            }
        }
    }

    fn appeal(&self, board: Board, square: Square, careful: bool, rng: &mut Rng) -> i32 {
        let among = |squares: Bitboard| i32::from(squares.contains(square));
        self.per_flip * board.flips(square).len() as i32
            + self.edge * among(Bitboard::EDGES)
            + self.corner * among(Bitboard::CORNERS)
            - self.caution * among(classic::beside_empty_corners(board)) * i32::from(careful)
            + rng.i32(-self.whim..=self.whim)
    }
}
