//! The kernel for AVX-512, as Ice Lake and Zen 4 have it. Earlier CPUs slow down for it.
//!
//! A whole row of the network fits in a register, and so do the boards after eight moves. It keeps
//! AVX2's routines for one board, which gain logic on three operands when they are compiled here.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::{Pod, Zeroable, cast};
use wide::u16x8;

use super::avx2::{Avx2, splat, union};
use super::fan::operators;
use super::lanes::{FRACTION_BITS, instructions};
use super::lines::{LINE_ENDS, RAYS, STEPS};
use super::{Fan, Kernel, Lanes};
use crate::rules::{Bitboard, Board, Square};

/// The widest kernel. A value exists only on a CPU that has its instructions.
#[derive(Clone, Copy, Debug)]
pub struct Avx512(Avx2);

impl Avx512 {
    pub(super) fn detect() -> Option<Self> {
        let supported = is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512cd")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vbmi2")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vnni")
            && is_x86_feature_detected!("avx512vpopcntdq");
        Avx2::detect().filter(|_| supported).map(Self)
    }
}

impl Kernel for Avx512 {
    const NAME: &str = "avx512";
    type Lanes = Avx2;
    type Pairs = Self;
    type Fan = Eight;

    #[inline(always)]
    fn lanes(self) -> Avx2 {
        self.0
    }

    #[inline(always)]
    fn pairs(self) -> Self {
        self
    }

    #[inline(always)]
    fn enter<A, B, C, D, R>(self, a: A, b: B, c: C, d: D, body: impl FnOnce(A, B, C, D) -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,fma,lzcnt,popcnt")]
        #[target_feature(enable = "avx512bw,avx512cd,avx512dq,avx512vbmi2,avx512vl")]
        #[target_feature(enable = "avx512vnni,avx512vpopcntdq")]
        fn call<A, B, C, D, R>(a: A, b: B, c: C, d: D, body: impl FnOnce(A, B, C, D) -> R) -> R {
            body(a, b, c, d)
        }
        // SAFETY: `self` comes from `detect`, which found these features.
        unsafe { call(a, b, c, d, body) }
    }

    #[inline(always)]
    fn moves(self, board: Board) -> Bitboard {
        self.0.moves(board)
    }

    #[inline(always)]
    fn moves_of_both(self, board: Board) -> [Bitboard; 2] {
        // SAFETY: `self` proves that the CPU has AVX-512.
        unsafe { moves_of_both(board) }
    }

    #[inline(always)]
    fn flips(self, board: Board, square: Square) -> Bitboard {
        // SAFETY: `self` proves that the CPU has AVX-512.
        unsafe { flips(board, square) }
    }

    #[inline(always)]
    fn fan_out(self, board: Board, squares: &mut Bitboard) -> (Eight, Eight) {
        // SAFETY: `self` proves that the CPU has AVX-512.
        unsafe { fan_out(board, squares) }
    }

    #[inline(always)]
    fn stable_discs(self, discs: Bitboard, others: Bitboard) -> Bitboard {
        self.0.stable_discs(discs, others)
    }
}

impl Lanes for Avx512 {
    type Register = __m512i;

    instructions! {
        add(a, b) = _mm512_add_epi16;
        quarter(a) = _mm512_srai_epi16::<2>;
        add_saturating_8(a, b) = _mm512_adds_epi8;
        max(a, b) = _mm512_max_epi16;
        to_high_bytes(a) = _mm512_slli_epi16::<8>;
        low_product(a, b) = _mm512_mullo_epi16;
        high_product(a, b) = _mm512_mulhi_epi16;
        dot_pairs(a, b) = _mm512_madd_epi16;
        add_32(a, b) = _mm512_add_epi32;
        max_32(a, b) = _mm512_max_epi32;
        whole_part_32(a) = _mm512_srli_epi32::<FRACTION_BITS>;
    }
}

/// A fan of eight boards.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Eight(__m512i);

operators! { Eight:
    BitAnd bitand(other: Self) = _mm512_and_si512(other.0);
    BitOr bitor(other: Self) = _mm512_or_si512(other.0);
    BitXor bitxor(other: Self) = _mm512_xor_si512(other.0);
    Add add(other: Self) = _mm512_add_epi64(other.0);
    Sub sub(other: Self) = _mm512_sub_epi64(other.0);
    Shl shl(by: u32) = _mm512_sll_epi64(_mm_cvtsi32_si128(by as i32));
    Shr shr(by: u32) = _mm512_srl_epi64(_mm_cvtsi32_si128(by as i32));
}

impl Fan for Eight {
    #[inline(always)]
    fn splat(value: u64) -> Self {
        cast([value; 8])
    }

    #[inline(always)]
    fn count(self) -> Self {
        // SAFETY: only code that holds the kernel can name its fan.
        unsafe { Self(_mm512_popcnt_epi64(self.0)) }
    }

    #[inline(always)]
    fn where_empty(self) -> Self {
        // SAFETY: as above.
        unsafe { Self(_mm512_movm_epi64(_mm512_testn_epi64_mask(self.0, self.0))) }
    }

    #[inline(always)]
    fn full_rows(self) -> Self {
        // SAFETY: as above.
        unsafe { Self(_mm512_movm_epi8(_mm512_cmpeq_epi8_mask(self.0, _mm512_set1_epi8(-1)))) }
    }

    #[inline(always)]
    fn any_above(self, limit: u64) -> bool {
        // SAFETY: as above.
        unsafe { _mm512_cmpgt_epu64_mask(self.0, Self::splat(limit).0) != 0 }
    }

    #[inline(always)]
    fn narrow(self) -> u16x8 {
        // SAFETY: as above.
        cast(unsafe { _mm512_cvtepi64_epi16(self.0) })
    }
}

/// The mover's four directions are in the lower half of a vector, and the opponent's in the upper.
#[inline]
#[target_feature(enable = "avx512f")]
fn moves_of_both(board: Board) -> [Bitboard; 2] {
    let (player, opponent) = (splat(board.player), splat(board.opponent));
    let step: __m512i = cast([STEPS.map(u64::from); 2]);
    let inner = _mm512_andnot_si512(cast([LINE_ENDS; 2]), cast([opponent, player]));
    let (mut ahead, mut behind) = (cast([player, opponent]), cast([player, opponent]));
    let mut moves = _mm512_setzero_si512();
    (ahead, behind) = (_mm512_sllv_epi64(ahead, step), _mm512_srlv_epi64(behind, step));
    // Each round steps over one more disc of a run, which has six at most.
    for _ in 0..6 {
        ahead = _mm512_sllv_epi64(_mm512_and_si512(inner, ahead), step);
        behind = _mm512_srlv_epi64(_mm512_and_si512(inner, behind), step);
        moves = _mm512_or_si512(moves, _mm512_or_si512(ahead, behind));
    }
    let [own, other]: [__m256i; 2] = cast(moves);
    [union(own) & board.empty(), union(other) & board.empty()]
}

#[inline]
#[target_feature(enable = "avx512cd,avx512vl")]
fn flips(board: Board, square: Square) -> Bitboard {
    let rays = &RAYS[square.index()];
    let (player, opponent) = (splat(board.player), splat(board.opponent));
    let everything = _mm256_set1_epi64x(-1);

    // Each ray reaches as far as the first square that is not the opponent's. Forwards a borrow
    // finds that square, and backwards a count of leading zeros.
    let ray = cast(rays.forward);
    let stops = _mm256_andnot_si256(opponent, ray);
    let forward =
        _mm256_and_si256(ray, _mm256_xor_si256(stops, _mm256_add_epi64(stops, everything)));
    let ray = cast(rays.backward);
    let zeros = _mm256_lzcnt_epi64(_mm256_andnot_si256(opponent, ray));
    let backward = _mm256_andnot_si256(_mm256_srlv_epi64(_mm256_set1_epi64x(i64::MAX), zeros), ray);

    // The run flips if the square that it reaches is the mover's.
    let run =
        |reach| _mm256_maskz_and_epi64(_mm256_test_epi64_mask(reach, player), reach, opponent);
    union(_mm256_or_si256(run(forward), run(backward)))
}

/// The same method, with a square in each lane and the directions one after another.
///
/// Here a ray is a pattern shifted to its square, so it may wrap around the board. That does no
/// harm, since no run includes the columns at the sides.
#[inline]
#[target_feature(enable = "avx512bw,avx512cd,avx512vbmi2,bmi2")]
fn fan_out(board: Board, Bitboard(squares): &mut Bitboard) -> (Eight, Eight) {
    const RAYS_FROM_A1: [u64; 4] =
        [0xfe, 0x0101_0101_0101_0100, 0x0002_0408_1020_4080, 0x8040_2010_0804_0200];
    const NUMBERS: [u64; 8] = {
        let (mut numbers, mut row) = ([0; 8], 0);
        while row < 8 {
            numbers[row] = 0x0706_0504_0302_0100 + 0x0808_0808_0808_0808 * row as u64;
            row += 1;
        }
        numbers
    };
    // A shift by 64 leaves nothing, so that stands for no square.
    let numbers = _mm512_mask_compress_epi8(_mm512_set1_epi8(64), *squares, cast(NUMBERS));
    let from_a1 = _mm512_cvtepu8_epi64(_mm512_castsi512_si128(numbers));
    let from_h8 = _mm512_sub_epi64(_mm512_set1_epi64(63), from_a1);
    *squares = _pdep_u64(u64::MAX << Eight::LANES, *squares);

    let up = |pattern, by| Eight(_mm512_sllv_epi64(Eight::splat(pattern).0, by));
    let down = |pattern, by| Eight(_mm512_srlv_epi64(Eight::splat(pattern).0, by));
    let (player, opponent) = (Eight::splat(board.player.0), Eight::splat(board.opponent.0));
    let (one, mut flips) = (Eight::splat(1), [_mm512_setzero_si512(); 2]);
    for (pattern, ends) in
        RAYS_FROM_A1.into_iter().zip([LINE_ENDS[0], 0, LINE_ENDS[0], LINE_ENDS[0]])
    {
        let runs = opponent & Eight::splat(!ends);
        let ray = up(pattern, from_a1);
        let forward = ray & (ray.without(runs) ^ (ray.without(runs) - one));
        let ray = down(pattern.reverse_bits(), from_h8);
        let zeros = _mm512_lzcnt_epi64((ray.without(runs) | one).0);
        let backward = ray.without(down(u64::MAX >> 1, zeros));
        for (flips, Eight(reach)) in flips.iter_mut().zip([forward, backward]) {
            let anchored = _mm512_test_epi64_mask(reach, player.0);
            *flips = _mm512_mask_or_epi64(*flips, anchored, *flips, reach);
        }
    }
    (up(1, from_a1), (Eight(flips[0]) | Eight(flips[1])) & opponent)
}
