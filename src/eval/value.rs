//! Scores in fractions of a disc.

use std::ops::{Add, Neg, Sub};

use arrayvec::ArrayVec;

use crate::rules::{MAX_DISCS, MAX_MOVES};

/// The mover's expected final margin, in steps of 1/128 disc. Whole discs are plain `i32`s.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub struct Value(pub i32);

impl Value {
    /// Steps in one disc.
    pub const PER_DISC: i32 = 128;
    /// The smallest difference between two values.
    pub const STEP: Self = Self(1);
    /// The value of a wipe-out. An estimate always falls short of it.
    pub const MAX: Self = Self::discs(MAX_DISCS);
    /// More than any position is worth.
    pub const INFINITY: Self = Self::discs(MAX_DISCS + 2);

    /// So many whole discs.
    pub const fn discs(discs: i32) -> Self {
        Self(discs * Self::PER_DISC)
    }

    /// So many steps, kept short of a wipe-out for either side.
    #[inline(always)]
    pub fn estimate(steps: i32) -> Self {
        Self(steps.clamp(1 - Self::MAX.0, Self::MAX.0 - 1))
    }

    /// The best final margin, in discs, that does not exceed this value. Margins are even.
    #[inline(always)]
    pub fn margin_below(self) -> i32 {
        self.0.div_euclid(2 * Self::PER_DISC) * 2
    }

    /// The final margin, in discs, that is nearest to this value.
    pub fn nearest_margin(self) -> i32 {
        (self + Self::discs(1)).margin_below()
    }

    /// In hundredths of a disc.
    pub fn centidiscs(self) -> i32 {
        self.0 * 100 / Self::PER_DISC
    }
}

/// What the network makes of a board.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Estimate {
    pub value: Value,
    /// How far off it expects to be: more on a wild board, and less on a quiet one.
    pub doubt: u8,
}

/// The estimates after some of a board's moves.
pub type Estimated = ArrayVec<Estimate, MAX_MOVES>;

impl Estimate {
    /// The mean doubt at any stage of the game.
    pub const USUAL_DOUBT: i32 = 64;
    /// The part of any doubt that lies too deep for a search to resolve, and the least that is left.
    const DEEP_DOUBT: i32 = 24;
    const LEAST_RISK: i32 = 16;
    /// The risk of a board of usual doubt.
    pub const USUAL_RISK: i32 = Self::USUAL_DOUBT - Self::DEEP_DOUBT;

    /// How far a search is likely to move the value, on the scale of `USUAL_RISK`.
    #[inline(always)]
    pub fn risk(self) -> i32 {
        (i32::from(self.doubt) - Self::DEEP_DOUBT).max(Self::LEAST_RISK)
    }
}

impl Neg for Value {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Add for Value {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Value {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}
