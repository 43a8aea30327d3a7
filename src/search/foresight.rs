//! The memory of boards' prospects, shared by all threads.
//!
//! One cache line holds the estimates of all a board's moves, so a single trip to memory saves about
//! ten evaluations. Its last word is the board's hash, mixed with all the other words: a line that
//! is another board's, or that two threads wrote at once, fails the same test.

use std::io;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bytemuck::{Pod, Zeroable, cast};

use super::hash::hash;
use crate::eval::{Estimate, Estimated, Value};
use crate::rules::Board;
use crate::system::pages::{Pages, prefetch};
use crate::system::product;

/// The moves that fit in a line. Few boards have more, and theirs are estimated again.
const PLACES: usize = 18;
const WORDS: usize = size_of::<Entry>() / size_of::<u64>();

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Entry {
    values: [i16; PLACES],
    doubts: [u8; PLACES],
    known: u16,
}

#[derive(Zeroable)]
#[repr(C, align(64))]
struct Line {
    words: [AtomicU64; WORDS],
    check: AtomicU64,
}

pub struct Foresight {
    lines: Pages<Line>,
    /// Part of every check, so that changing it empties all the lines.
    era: u64,
}

impl Foresight {
    pub fn new(bytes: usize) -> io::Result<Self> {
        Ok(Self { lines: Pages::zeroed((bytes / size_of::<Line>()).max(1))?, era: 0 })
    }

    /// Makes the system supply the memory, without changing any line.
    pub fn claim(&self) {
        for line in self.lines.one_a_page() {
            line.check.store(line.check.load(Relaxed), Relaxed);
        }
    }

    pub fn clear(&mut self) {
        self.era += 1;
    }

    #[inline(always)]
    fn line(&self, board: Board) -> &Line {
        let (_, index) = product::halves(hash(board), self.lines.len() as u64);
        &self.lines[index as usize]
    }

    #[inline(always)]
    fn check(&self, board: Board, words: [u64; WORDS]) -> u64 {
        words.into_iter().fold(hash(board) ^ self.era, |check, word| check ^ word)
    }

    #[inline(always)]
    pub fn prefetch(&self, board: Board) {
        prefetch(self.line(board));
    }

    /// Adds what is remembered to a board's `estimates`, until there are `count`.
    #[inline(always)]
    pub fn recall(&self, board: Board, count: usize, estimates: &mut Estimated) {
        let line = self.line(board);
        let words = line.words.each_ref().map(|word| word.load(Relaxed));
        if line.check.load(Relaxed) == self.check(board, words) {
            let Entry { values, doubts, known } = cast(words);
            for i in estimates.len()..count.min(known.into()).min(PLACES) {
                estimates.push(Estimate { value: Value(values[i].into()), doubt: doubts[i] });
            }
        }
    }

    #[inline(always)]
    pub fn remember(&self, board: Board, estimates: &[Estimate]) {
        let mut entry = Entry { known: estimates.len() as u16, ..Entry::zeroed() };
        for (i, estimate) in estimates.iter().take(PLACES).enumerate() {
            (entry.values[i], entry.doubts[i]) = (estimate.value.0 as i16, estimate.doubt);
        }
        let (line, words) = (self.line(board), cast(entry));
        line.check.store(self.check(board, words), Relaxed);
        for (place, word) in line.words.iter().zip(words) {
            place.store(word, Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Bitboard;

    fn estimates(seed: i32, count: i32) -> Estimated {
        (0..count)
            .map(|i| Estimate { value: Value(seed * 97 - i), doubt: (seed + i) as u8 })
            .collect()
    }

    fn recalled(foresight: &Foresight, board: Board, count: usize) -> Estimated {
        let mut estimates = Estimated::new();
        foresight.recall(board, count, &mut estimates);
        estimates
    }

    #[test]
    fn a_line_gives_back_what_fits_and_is_asked_for_until_it_is_cleared() {
        let (mut foresight, board) = (Foresight::new(0).unwrap(), Board::START);
        foresight.remember(board, &estimates(-50, 30));
        foresight.claim();
        assert_eq!(recalled(&foresight, board, 3), estimates(-50, 3));
        assert_eq!(recalled(&foresight, board, 30), estimates(-50, PLACES as i32));
        assert!(recalled(&foresight, board.pass(), 3).is_empty());
        foresight.clear();
        assert!(recalled(&foresight, board, 3).is_empty());
    }

    #[test]
    fn threads_fighting_over_one_line_never_read_a_mixture() {
        let foresight = &Foresight::new(0).unwrap();
        let board = |n: i32| Board { player: Bitboard(1 << n), opponent: Bitboard(1 << 40) };
        std::thread::scope(|scope| {
            for seed in 0..4 {
                scope.spawn(move || {
                    let mut rng = fastrand::Rng::with_seed(seed);
                    for _ in 0..50_000 {
                        let (written, read) = (rng.i32(0..3), rng.i32(0..3));
                        foresight.remember(board(written), &estimates(written, 12));
                        let found = recalled(foresight, board(read), 12);
                        assert!(found.is_empty() || found == estimates(read, 12));
                    }
                });
            }
        });
    }
}
