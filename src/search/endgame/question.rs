//! What the solver is asked, and on which boards.

use crate::rules::{Bitboard, MAX_DISCS};

/// The largest boards that the solver takes. Larger ones repay the shared table and the network.
pub const SOLVER_EMPTIES: u32 = 12;
/// The largest boards that need neither a list of moves nor the cache.
pub const LAST_EMPTIES: u32 = 3;

/// Below any margin.
pub const NO_MARGIN: i32 = -MAX_DISCS - 2;

/// Is the margin above `alpha`?
#[derive(Clone, Copy)]
pub struct Question {
    pub alpha: i32,
    pub expects_yes: bool,
}

impl Question {
    /// The opponent's side of it.
    #[inline(always)]
    pub fn reversed(self) -> Self {
        Self { alpha: -self.alpha - 2, expects_yes: !self.expects_yes }
    }
}

/// What is carried down from board to board.
#[derive(Clone, Copy)]
pub struct Known {
    /// The board has these too, but only once its flips are worked out. Here they come sooner.
    pub empty: Bitboard,
    /// Stable discs of both sides, as far as they have been found.
    pub stable: Bitboard,
}
