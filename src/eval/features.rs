//! What the network sees: the board from eight points of view, as lists of table rows.
//!
//! A feature looks at a fixed set of squares. Read as a number, their contents pick one row of the
//! feature's table. A view stands in a corner and looks along one of its edges, and all views share
//! the same tables.
//!
//! Every feature is symmetric, so the squares that a clockwise view reads, some anticlockwise view
//! reads in another order. Only the four clockwise views are read, and each row serves both.

use bytemuck::{Zeroable, cast, cast_ref, cast_slice, cast_slice_mut};

use self::Mirror::{A1, A8, H1, H8};
use crate::rules::kernel::Kernel;
use crate::rules::kernel::lanes::{LANES, Lanes, Vector, opaque_in_browsers};
use crate::rules::{Bitboard, Board, Square};
use crate::system::pages::prefetch;

/// Squares as seen from a1, and how to make a number of them.
struct Feature {
    mirror: Mirror,
    squares: &'static str,
    /// What a square counts for if it holds the mover's disc or the opponent's, or is open to the
    /// mover or to the opponent.
    digits: [usize; 4],
    /// How much more each square counts than the one before.
    base: usize,
}

/// The mirror that maps a feature's squares onto themselves, named after the corner where a1 lands.
#[derive(Clone, Copy)]
enum Mirror {
    A1,
    H1,
    H8,
    A8,
}

/// Whose discs are where.
const fn discs(mirror: Mirror, squares: &'static str) -> Feature {
    Feature { mirror, squares, digits: [1, 2, 0, 0], base: 3 }
}

pub const CORNERS: usize = 4;
/// Rows that one view uses.
pub const FEATURES: usize = 15;

/// The disc patterns cover every line of four or more. The last features tell what no small pattern
/// can: who may play where, and how the empty squares fall into regions.
const ALL: [Feature; FEATURES] = [
    discs(A8, "a1 a2 a3 a4 a5 a6 a7 a8"),
    discs(H1, "a1 b1 c1 d1 e1 f1 g1 h1 b2 g2"),
    discs(H1, "a2 b2 c2 d2 e2 f2 g2 h2"),
    discs(H1, "a3 b3 c3 d3 e3 f3 g3 h3"),
    discs(H1, "a4 b4 c4 d4 e4 f4 g4 h4"),
    discs(H1, "c1 d1 e1 f1 c2 d2 e2 f2"),
    discs(A1, "a1 b1 c1 a2 b2 c2 a3 b3 c3"),
    discs(A1, "a1 b2 c3 d4 e5 f6 g7 h8"),
    discs(H8, "b1 c2 d3 e4 f5 g6 h7"),
    discs(H8, "c1 d2 e3 f4 g5 h6"),
    discs(A1, "a5 b4 c3 d2 e1 a4 b3 c2 d1"),
    // The shape of the empty squares around the corner.
    Feature { mirror: A1, squares: REGION, digits: [1, 1, 0, 0], base: 2 },
    // The quadrant's numbers of discs and of moves for each side.
    Feature { mirror: A1, squares: QUADRANT, digits: [17 * 17, 17 * 17, 17, 1], base: 1 },
    // The corner and its neighbours in full.
    Feature { mirror: A1, squares: "a1 b1 a2 b2", digits: [4, 5, 1, 2], base: 6 },
    // Who may play where on the edge. Its table fills 16 bits, so with it last, no number can point
    // past the rows and the compiler checks no bounds.
    Feature { mirror: H1, squares: "a1 b1 c1 d1 e1 f1 g1 h1", digits: [0, 0, 1, 2], base: 4 },
];

/// Writes out a loop over the features, so that each one's table is a constant and sums stay in
/// registers.
macro_rules! for_each_feature {
    (|$feature:ident| $body:block) => {
        const { assert!(FEATURES == 15) };
        for_each_feature!($feature $body 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14);
    };
    ($feature:ident $body:block $($number:literal)*) => {$({
        let $feature: usize = $number;
        $body
    })*};
}
pub(super) use for_each_feature;

const REGION: &str = "a1 b1 c1 d1 a2 b2 c2 d2 a3 b3 c3 a4 b4";
const QUADRANT: &str = "a1 b1 c1 d1 a2 b2 c2 d2 a3 b3 c3 d3 a4 b4 c4 d4";

/// A column and a row, after so many quarter turns clockwise.
fn turn(place: (usize, usize), turns: usize) -> (usize, usize) {
    (0..turns).fold(place, |(column, row), _| (7 - row, column))
}

impl Feature {
    fn places(&self) -> impl Iterator<Item = (usize, usize)> {
        let square = |name: &str| name.parse::<Square>().expect("features hold squares");
        self.squares.split(' ').map(square).map(|square| (square.column(), square.row()))
    }

    /// One more than the largest number that it can give.
    const fn rows(&self) -> usize {
        let [own, other, own_move, other_move] = self.digits;
        let largest =
            if own + other > own_move + other_move { other } else { own_move + other_move };
        let (mut rows, mut place) = (1, 0);
        while place < self.squares.len().div_ceil("a1 ".len()) {
            rows += largest * self.base.pow(place as u32);
            place += 1;
        }
        rows
    }
}

/// Where each feature's table starts among all the rows.
const FIRST_ROW: [usize; FEATURES + 1] = {
    let mut first = [0; FEATURES + 1];
    let mut i = 0;
    while i < FEATURES {
        first[i + 1] = first[i] + ALL[i].rows();
        i += 1;
    }
    first
};

/// The rows of all the tables together.
pub const ROWS: usize = FIRST_ROW[FEATURES];

/// The corner whose anticlockwise view reads the same squares as this corner's clockwise one.
#[inline(always)]
pub fn partner(corner: usize, feature: usize) -> usize {
    (corner + ALL[feature].mirror as usize) % CORNERS
}

/// For each row, the one that the same squares pick when they are read in the mirror.
#[cfg(feature = "train")]
pub fn mirrored_rows() -> impl Iterator<Item = usize> {
    ALL.iter().zip(FIRST_ROW).flat_map(|(feature, first)| {
        let image = |(column, row)| turn((row, column), feature.mirror as usize);
        let power = |place| feature.places().position(|other| other == image(place));
        let worth = |place| feature.base.pow(power(place).expect("features are symmetric") as u32);
        let (worths, base): (Vec<_>, _) = (feature.places().map(worth).collect(), feature.base);
        (0..feature.rows()).map(move |number| {
            let digits = worths
                .iter()
                .zip(0..)
                .map(|(worth, power)| number / base.pow(power) % base * worth);
            first + if base == 1 { number } else { digits.sum() }
        })
    })
}

const VECTORS: usize = (CORNERS * FEATURES).div_ceil(LANES);
/// The numbers fill the last lanes, so that all which depend on moves are in the last vector.
const FIRST_LANE: usize = VECTORS * LANES - CORNERS * FEATURES;

/// Every feature's number, for each corner's clockwise view.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Reading([u16; VECTORS * LANES]);

/// A CPU scales an index by up to eight bytes for nothing, so where 16 bits have room, a number
/// counts words of that size and not rows.
const WORDS_PER_ROW: usize = 8;

#[inline(always)]
const fn rows_of(feature: usize) -> usize {
    FIRST_ROW[feature + 1] - FIRST_ROW[feature]
}

#[inline(always)]
const fn scale(feature: usize) -> usize {
    if rows_of(feature) * WORDS_PER_ROW <= 1 << u16::BITS { WORDS_PER_ROW } else { 1 }
}

impl Reading {
    #[inline(always)]
    fn word(&self, corner: usize, feature: usize) -> usize {
        let number = usize::from(self.0[FIRST_LANE + CORNERS * feature + corner]);
        FIRST_ROW[feature] * WORDS_PER_ROW + number * (WORDS_PER_ROW / scale(feature))
    }

    /// The place of the row that a feature picks.
    #[cfg(any(test, feature = "train"))]
    #[inline(always)]
    pub fn row(&self, corner: usize, feature: usize) -> usize {
        self.word(corner, feature) / WORDS_PER_ROW
    }

    /// Asks for the rows of the large tables, which the nearest cache seldom holds.
    #[inline(always)]
    pub fn prefetch(&self, rows: &[[Vector; 2]; ROWS]) {
        const LARGE: usize = 4000;
        for_each_feature!(|feature| {
            for corner in (0..CORNERS).filter(|_| rows_of(feature) > LARGE) {
                prefetch(&cast_slice::<_, u64>(rows)[self.word(corner, feature)]);
            }
        });
    }

    /// The row itself.
    #[inline(always)]
    pub fn row_in(&self, rows: &[[Vector; 2]; ROWS], corner: usize, feature: usize) -> [Vector; 2] {
        let words = &cast_slice::<_, u64>(rows)[self.word(corner, feature)..];
        cast::<[u64; WORDS_PER_ROW], _>(
            *words.first_chunk().expect("no number points past the rows"),
        )
    }
}

/// Reads all the features at once.
///
/// A feature's number is a sum over its squares, and so a sum over the eight lines of the board. It
/// is also a sum over four sets: each side's discs and moves. They share one table, which leaves
/// more of the CPU's cache to the network's rows.
#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(64))]
pub struct Reader {
    /// What each possible line of a set adds to every number, if the set's digit is one.
    lines: [[[Vector; VECTORS]; 256]; 8],
    digits: [[Vector; VECTORS]; 4],
}

impl Reader {
    /// Fills in a reader that is all zeros.
    pub fn fill(&mut self) {
        for (index, feature) in ALL.iter().enumerate() {
            for corner in 0..CORNERS {
                let lane = FIRST_LANE + CORNERS * index + corner;
                for (digits, digit) in self.digits.iter_mut().zip(feature.digits) {
                    cast_slice_mut(digits)[lane] = (digit * scale(index)) as u16;
                }
                for (power, place) in (0..).zip(feature.places()) {
                    self.add(lane, turn(place, corner), feature.base.pow(power) as u16);
                }
            }
        }
    }

    /// Makes one square count towards the number in one lane.
    fn add(&mut self, lane: usize, (column, row): (usize, usize), worth: u16) {
        for line in (0..256).filter(|line| line >> column & 1 == 1) {
            cast_slice_mut::<_, u16>(&mut self.lines[row][line])[lane] += worth;
        }
    }

    /// Reads a board, given the moves of the mover and of the opponent.
    #[inline(always)]
    pub fn read<K: Kernel>(&self, kernel: K, board: &Board, moves: &[Bitboard; 2]) -> Reading {
        let (lanes, pairs) = (kernel.lanes(), kernel.pairs());
        let mut numbers = [pairs.zero(); VECTORS / 2];
        for (side, discs) in [&board.player.0, &board.opponent.0].into_iter().enumerate() {
            let [discs, moves] = [discs, &moves[side].0].map(cast_ref::<_, [u8; 8]>);
            let (mut by_discs, mut by_moves) = ([pairs.zero(); VECTORS / 2], lanes.zero());
            for row in (0..opaque_in_browsers(8)).map(|row| row % 8) {
                let line = |set: &[u8; 8]| &self.lines[row][usize::from(set[row])];
                for (sum, &addend) in by_discs.iter_mut().zip(line(discs).as_chunks::<2>().0) {
                    *sum = pairs.add(*sum, pairs.load(addend));
                }
                by_moves = lanes.add(by_moves, lanes.load(line(moves)[VECTORS - 1]));
            }
            for (i, &digits) in self.digits[side].as_chunks::<2>().0.iter().enumerate() {
                numbers[i] =
                    pairs.add(numbers[i], pairs.low_product(by_discs[i], pairs.load(digits)));
            }
            let digits = lanes.load(self.digits[2 + side][VECTORS - 1]);
            let last = &mut numbers[VECTORS / 2 - 1];
            *last =
                pairs.add(*last, pairs.load([lanes.zero(), lanes.low_product(by_moves, digits)]));
        }
        Reading(cast(numbers))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Game;
    use crate::rules::kernel::Portable;

    #[test]
    fn the_reader_agrees_with_reading_square_by_square() {
        let mut reader = bytemuck::zeroed_box::<Reader>();
        reader.fill();
        let mut rng = fastrand::Rng::with_seed(1);
        for empties in (0..60).cycle().take(300) {
            let board = Game::random(&mut rng, empties).position().board();
            let sets = [board.player, board.opponent, board.moves(), board.pass().moves()];
            let reading = reader.read(Portable, &board, &[sets[2], sets[3]]);
            for (index, feature) in ALL.iter().enumerate() {
                let number = feature.squares.rsplit(' ').fold(0, |number, name| {
                    let held = (0..4).filter(|&i| sets[i].contains(name.parse().unwrap()));
                    number * feature.base + held.map(|i| feature.digits[i]).sum::<usize>()
                });
                assert!(number < feature.rows());
                assert_eq!(reading.row(0, index), FIRST_ROW[index] + number);
            }
        }
    }
}
