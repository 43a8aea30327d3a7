//! One thread's memory of small endgames: little enough to stay near the CPU, and without locks.

use bytemuck::Zeroable;

use super::question::{LAST_EMPTIES, SOLVER_EMPTIES};
use crate::rules::Board;

/// Each number of empty squares has entries of its own, or the many small boards would crowd out
/// the large ones.
const INDEX_BITS: u32 = 11;
const ENTRIES: usize = ((SOLVER_EMPTIES - LAST_EMPTIES) as usize) << INDEX_BITS;
/// The low byte of an entry's second word: a bound, which is even, plus one if it is a lower bound.
const BOUND_BITS: u32 = 8;

/// The mover's discs, and the opponent's scrambled without loss. The bits of those that give the
/// entry its place need no storing, which leaves room for the bound. So a hit is never false.
#[derive(Clone, Copy, Zeroable)]
#[repr(align(16))]
struct Entry([u64; 2]);

/// Where a board's entry is, and what it holds besides the bound.
#[derive(Clone, Copy)]
pub struct Key {
    index: usize,
    entry: Entry,
}

impl Key {
    #[inline(always)]
    pub fn of(Board { player, opponent }: Board, empties: u32) -> Self {
        const { assert!(INDEX_BITS >= BOUND_BITS) };
        let salt = player.0.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32);
        let scrambled = (opponent.0 ^ salt).wrapping_mul(0xd6e8_feb8_6659_fd93);
        let entry = Entry([player.0, scrambled << BOUND_BITS]);
        Self {
            index: ((SOLVER_EMPTIES - empties) << INDEX_BITS) as usize
                + (scrambled >> (64 - INDEX_BITS)) as usize,
            entry,
        }
    }
}

/// Proven bounds on final margins. A new board replaces whatever had its place.
pub struct Cache {
    entries: Box<[Entry; ENTRIES]>,
    /// Whether it may hold anything. Most small searches never reach the endgame.
    pub(super) used: bool,
}

impl Default for Cache {
    fn default() -> Self {
        Self { entries: bytemuck::zeroed_box(), used: false }
    }
}

impl Cache {
    pub fn clear(&mut self) {
        if std::mem::take(&mut self.used) {
            self.entries.fill(Entry::zeroed());
        }
    }

    /// A bound that shows whether the margin is above `alpha`, if one is known.
    #[inline(always)]
    pub fn answer(&self, key: Key, alpha: i32) -> Option<i32> {
        let (Entry(found), Entry(wanted)) = (self.entries[key.index], key.entry);
        if (found[0] ^ wanted[0]) | (found[1] ^ wanted[1]) >> BOUND_BITS != 0 {
            return None;
        }
        let (bound, is_lower) = (i32::from(found[1] as i8 & !1), found[1] & 1 == 1);
        (is_lower == (bound > alpha)).then_some(bound)
    }

    /// Records the solver's answer about `alpha`.
    #[inline(always)]
    pub fn put(&mut self, key: Key, alpha: i32, bound: i32) {
        let Entry([player, opponent]) = key.entry;
        let bound = u64::from(bound as u8) | u64::from(bound > alpha);
        self.entries[key.index] = Entry([player, opponent | bound]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Bitboard, Game, MAX_DISCS};

    #[test]
    fn a_bound_answers_only_for_its_own_board_and_only_what_it_proves() {
        let (mut cache, mut rng) = (Cache::default(), fastrand::Rng::with_seed(1));
        for bound in (-MAX_DISCS..=MAX_DISCS).step_by(2) {
            let board = Game::random(&mut rng, 8).position().board();
            let key = Key::of(board, 8);
            cache.put(key, bound - 2, bound);
            assert_eq!([-2, 0].map(|by| cache.answer(key, bound + by)), [Some(bound), None]);
            cache.put(key, bound, bound);
            assert_eq!([-2, 0].map(|by| cache.answer(key, bound + by)), [None, Some(bound)]);
            for pair in (0..64 * 64).map(|i| Bitboard(1 << (i / 64) | 1 << (i % 64))) {
                let other = Board { opponent: board.opponent ^ pair, ..board };
                assert_eq!(cache.answer(Key::of(other, 8), bound), None);
            }
        }
    }
}
