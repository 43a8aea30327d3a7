//! Several boards at once, one in each lane of a vector: the boards that a node's moves lead to.
//!
//! A routine for one board is a chain of steps that wait for each other, and a loop over the moves
//! ends in a mispredicted branch. Across a fan, the same steps have neither.

use std::ops::{Add, BitAnd, BitOr, BitXor, Shl, Shr, Sub};

use bytemuck::Pod;
use wide::u16x8;

use super::lines::{LINE_ENDS, OUT_OF_REACH, STEPS};
use crate::rules::Bitboard;

/// Rounds of growth that [`stable_discs`] makes. Later moves go on where they stop.
const GROWTH_ROUNDS: u32 = 4;

/// A kernel's vector of 64-bit lanes, each a set of squares or a number. There are 2, 4 or 8.
///
/// Only code that holds a kernel can name its fan, which is what proves that the CPU can run it.
pub trait Fan:
    Pod
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const LANES: usize = size_of::<Self>() / size_of::<u64>();

    fn splat(value: u64) -> Self;
    /// The number of squares in each lane.
    fn count(self) -> Self;
    /// All bits in the lanes that are empty, and none in the others.
    fn where_empty(self) -> Self;
    /// The rows that have all their squares.
    fn full_rows(self) -> Self;
    /// Whether any lane is above a limit. All are small numbers.
    fn any_above(self, limit: u64) -> bool;
    /// Lanes that fit in 16 bits, repeated until they fill eight.
    fn narrow(self) -> u16x8;

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self & (other ^ Self::splat(u64::MAX))
    }
}

/// Gives a fan its operators, each as one instruction.
#[cfg(target_arch = "x86_64")]
macro_rules! operators {
    ($fan:ident: $($operator:ident $method:ident($other:ident: $type:ty) = $instruction:ident($operand:expr);)*) => {$(
        impl std::ops::$operator<$type> for $fan {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $other: $type) -> Self {
                // SAFETY: only code that holds this fan's kernel can name the fan.
                unsafe { Self($instruction(self.0, $operand)) }
            }
        }
    )*};
}
#[cfg(target_arch = "x86_64")]
pub(super) use operators;

/// The squares that each mover may play. `portable.rs` explains the method.
#[inline(always)]
pub fn moves<F: Fan>(player: F, opponent: F) -> F {
    let inner = opponent & F::splat(!LINE_ENDS[0]);
    let mut moves = (inner + (inner & player << 1)) | after_runs::<F, false>(player, inner, 1);
    for (step, runs) in [(STEPS[1], opponent), (STEPS[2], inner), (STEPS[3], inner)] {
        moves = moves | after_runs::<F, false>(player, runs, step);
        moves = moves | after_runs::<F, true>(player, runs, step);
    }
    moves.without(player | opponent)
}

/// The squares after those `runs` that start next to a disc of `player`, in one direction.
#[inline(always)]
fn after_runs<F: Fan, const FORWARD: bool>(player: F, runs: F, step: u32) -> F {
    let pairs = runs & runs >> step;
    let pairs = if FORWARD { pairs << step } else { pairs };
    let mut run = runs & shift::<F, FORWARD>(player, step);
    run = run | runs & shift::<F, FORWARD>(run, step);
    for _ in 0..2 {
        run = run | pairs & shift::<F, FORWARD>(run, 2 * step);
    }
    shift::<F, FORWARD>(run, step)
}

#[inline(always)]
fn shift<F: Fan, const FORWARD: bool>(squares: F, by: u32) -> F {
    if FORWARD { squares << by } else { squares >> by }
}

/// Some of the `discs` that are stable: those near the `known` ones, or near any that need no
/// neighbour. It is the rule of [`Kernel::stable_discs`](super::Kernel::stable_discs).
#[inline(always)]
pub fn stable_discs<F: Fan>(discs: F, others: F, Bitboard(known): Bitboard) -> F {
    let filled = discs | others;
    let mut safe = [filled.full_rows(), full_columns(filled), full(filled, 2), full(filled, 3)];
    let mut stable = discs;
    for line in 0..4 {
        safe[line] = safe[line] | F::splat(LINE_ENDS[line]);
        stable = stable & (safe[line] | F::splat(known << STEPS[line] | known >> STEPS[line]));
    }
    for _ in 1..GROWTH_ROUNDS {
        let last = std::mem::replace(&mut stable, discs);
        for line in 0..4 {
            stable = stable & (safe[line] | last << STEPS[line] | last >> STEPS[line]);
        }
    }
    stable
}

#[inline(always)]
fn full_columns<F: Fan>(mut filled: F) -> F {
    for by in [8, 16, 32] {
        filled = filled & (filled << by | filled >> (64 - by));
    }
    filled
}

/// The squares whose line in one direction is full.
#[inline(always)]
fn full<F: Fan>(filled: F, line: usize) -> F {
    let (mut ahead, mut behind) = (filled, filled);
    for (doubling, [ends, starts]) in OUT_OF_REACH.iter().enumerate() {
        let by = STEPS[line] << doubling;
        ahead = ahead & (F::splat(ends[line]) | ahead >> by);
        behind = behind & (F::splat(starts[line]) | behind << by);
    }
    ahead & behind
}
