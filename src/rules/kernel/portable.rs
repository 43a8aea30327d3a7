//! The kernel for any CPU: 64-bit arithmetic, and the 128-bit vectors that SSE2, NEON and
//! WebAssembly's SIMD all have. It is the browser's kernel too.

use bytemuck::cast;
use wide::{i8x32, i16x8, i16x16, i32x8, u8x16, u16x8, u32x8, u64x2};

use super::lanes::{FRACTION_BITS, Twice};
use super::lines::{LINE_ENDS, OUT_OF_REACH, STEPS};
use super::mirror::{union, with_mirror};
use super::{Fan, Kernel, Lanes, packed};
use crate::rules::{Bitboard, Board, Square};

/// The kernel that runs on any CPU.
#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl Kernel for Portable {
    const NAME: &str = "portable";
    type Lanes = Self;
    type Pairs = Twice<Self>;
    type Fan = u64x2;

    #[inline(always)]
    fn lanes(self) -> Self {
        self
    }

    #[inline(always)]
    fn pairs(self) -> Self::Pairs {
        Twice(self)
    }

    #[inline(always)]
    fn enter<A, B, C, D, R>(self, a: A, b: B, c: C, d: D, body: impl FnOnce(A, B, C, D) -> R) -> R {
        /// Keeps the same function boundaries as the vector kernel.
        #[inline(never)]
        fn call<A, B, C, D, R>(a: A, b: B, c: C, d: D, body: impl FnOnce(A, B, C, D) -> R) -> R {
            body(a, b, c, d)
        }
        call(a, b, c, d, body)
    }

    /// Spreads the mover's discs through runs of opposing ones. A move is the square after a run.
    #[inline(always)]
    fn moves(self, board: Board) -> Bitboard {
        Bitboard(moves_along_rows(board) | moves_across_rows(board)) & board.empty()
    }

    #[inline(always)]
    fn flips(self, board: Board, square: Square) -> Bitboard {
        packed::flips(board, square)
    }

    /// Starts with the discs that need no neighbour, and grows the set until it stands still.
    #[inline(always)]
    fn stable_discs(self, discs: Bitboard, others: Bitboard) -> Bitboard {
        let full = full_lines(discs | others);
        let mut stable = 0;
        loop {
            let mut grown = discs.0;
            for line in 0..4 {
                // A shift that wraps around the board lands on a line's end, which is safe anyway.
                grown &=
                    full[line] | LINE_ENDS[line] | stable << STEPS[line] | stable >> STEPS[line];
            }
            if grown == stable {
                return Bitboard(stable);
            }
            stable = grown;
        }
    }
}

/// `wide` uses what every CPU of the target has, such as SSE2 or NEON, or else plain integers.
impl Lanes for Portable {
    type Register = i16x16;

    #[inline(always)]
    fn add(self, a: i16x16, b: i16x16) -> i16x16 {
        a + b
    }

    #[inline(always)]
    fn quarter(self, a: i16x16) -> i16x16 {
        a >> 2
    }

    #[inline(always)]
    fn add_saturating_8(self, a: i16x16, b: i16x16) -> i16x16 {
        cast(cast::<_, i8x32>(a).saturating_add(cast(b)))
    }

    #[inline(always)]
    fn max(self, a: i16x16, b: i16x16) -> i16x16 {
        a.max(b)
    }

    #[inline(always)]
    fn to_high_bytes(self, a: i16x16) -> i16x16 {
        a << 8
    }

    #[inline(always)]
    fn low_product(self, a: i16x16, b: i16x16) -> i16x16 {
        a * b
    }

    #[inline(always)]
    fn high_product(self, a: i16x16, b: i16x16) -> i16x16 {
        let ([a0, a1], [b0, b1]): ([i16x8; 2], [i16x8; 2]) = (cast(a), cast(b));
        cast([i16x8::mul_keep_high(a0, b0), i16x8::mul_keep_high(a1, b1)])
    }

    #[inline(always)]
    fn dot_pairs(self, a: i16x16, b: i16x16) -> i16x16 {
        cast(a.dot(b))
    }

    #[inline(always)]
    fn add_32(self, a: i16x16, b: i16x16) -> i16x16 {
        cast(cast::<_, i32x8>(a) + cast::<_, i32x8>(b))
    }

    #[inline(always)]
    fn max_32(self, a: i16x16, b: i16x16) -> i16x16 {
        cast(cast::<_, i32x8>(a).max(cast(b)))
    }

    #[inline(always)]
    fn whole_part_32(self, a: i16x16) -> i16x16 {
        cast(cast::<_, u32x8>(a) >> FRACTION_BITS)
    }
}

impl Fan for u64x2 {
    #[inline(always)]
    fn splat(value: u64) -> Self {
        cast([value; 2])
    }

    #[inline(always)]
    fn count(self) -> Self {
        let [a, b] = self.to_array();
        cast([u64::from(a.count_ones()), u64::from(b.count_ones())])
    }

    #[inline(always)]
    fn where_empty(self) -> Self {
        self.simd_eq(Self::splat(0))
    }

    #[inline(always)]
    fn full_rows(self) -> Self {
        cast(cast::<_, u8x16>(self).simd_eq(u8x16::splat(u8::MAX)))
    }

    #[inline(always)]
    fn any_above(self, limit: u64) -> bool {
        let [a, b] = self.to_array();
        a.max(b) > limit
    }

    #[inline(always)]
    fn narrow(self) -> u16x8 {
        let [a, b] = self.to_array();
        cast([(a | b << 16) as u32; 4])
    }
}

/// The squares after a run to the left or the right, empty or not.
#[inline(always)]
fn moves_along_rows(board: Board) -> u64 {
    // Leaving out the ends of lines also keeps a shift from wrapping around the board.
    let (player, inner) = (board.player.0, board.opponent.0 & !LINE_ENDS[0]);
    // Adding a run's first disc carries through the run.
    let right = inner + (inner & player << 1);
    let mut run = inner & player >> 1;
    run |= inner & run >> 1;
    // A run has at most six discs. The last four are crossed two at a time.
    let pairs = inner & inner >> 1;
    for _ in 0..2 {
        run |= pairs & run >> 2;
    }
    right | run >> 1
}

/// The same for the other six directions. Three lead down the board, and three down its mirror image.
#[inline(always)]
fn moves_across_rows(board: Board) -> u64 {
    let (player, opponent) = (with_mirror(board.player.0), with_mirror(board.opponent.0));
    let mut moves = u64x2::splat(0);
    for line in 1..4 {
        let step = STEPS[line];
        let inner = opponent & u64x2::splat(!LINE_ENDS[line]);
        let mut run = inner & player << step;
        run |= inner & run << step;
        let pairs = inner & inner << step;
        for _ in 0..2 {
            run |= pairs & run << (2 * step);
        }
        moves |= run << step;
    }
    union(moves)
}

/// A square's line is full if the next 1, then 2, then 4 squares are filled, both ways.
#[inline(always)]
fn full_lines(filled: Bitboard) -> [u64; 4] {
    let mut full = [0; 4];
    for line in 0..4 {
        let (mut ahead, mut behind) = (filled.0, filled.0);
        for (doubling, [ends, starts]) in OUT_OF_REACH.iter().enumerate() {
            let shift = STEPS[line] << doubling;
            ahead &= ends[line] | ahead >> shift;
            behind &= starts[line] | behind << shift;
        }
        full[line] = ahead & behind;
    }
    full
}
