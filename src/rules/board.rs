//! The discs as the side to move sees them.

use super::{Bitboard, Square};

/// The largest margin of victory.
pub const MAX_DISCS: i32 = 64;

/// Room for the legal moves of any board. Play reaches 33; a board that is set up can have more.
pub const MAX_MOVES: usize = 64;

/// The discs of the side to move and of its opponent, without colours.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct Board {
    /// The discs of the side to move.
    pub player: Bitboard,
    /// The discs of the other side.
    pub opponent: Bitboard,
}

impl Board {
    /// The usual start, with Black to move.
    pub const START: Self =
        Self { player: Bitboard(0x0008_1000_0000), opponent: Bitboard(0x0010_0800_0000) };

    /// The empty squares.
    #[inline]
    pub fn empty(self) -> Bitboard {
        !(self.player | self.opponent)
    }

    /// How many squares are empty.
    #[inline]
    pub fn empties(self) -> u32 {
        self.empty().len()
    }

    /// How many moves lead from the usual start to a board this full.
    pub fn move_number(self) -> u32 {
        Self::START.empties().saturating_sub(self.empties())
    }

    /// The board after a move whose flips are known.
    #[inline]
    pub fn apply(self, square: Square, flips: Bitboard) -> Self {
        Self { player: self.opponent ^ flips, opponent: self.player ^ (flips | square.bit()) }
    }

    /// The same discs with the other side to move.
    #[inline]
    pub fn pass(self) -> Self {
        Self { player: self.opponent, opponent: self.player }
    }

    /// The board after a legal move, or with no square after a pass.
    pub fn after(self, square: Option<Square>) -> Self {
        square.map_or(self.pass(), |square| self.play(square))
    }

    /// The mover's margin if the game ended here: empty squares go to the winner.
    #[inline]
    pub fn final_margin(self) -> i32 {
        let lead = self.player.len() as i32 - self.opponent.len() as i32;
        lead + lead.signum() * self.empties() as i32
    }
}
