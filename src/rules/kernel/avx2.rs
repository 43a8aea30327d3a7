//! The kernel for AVX2: the four directions run side by side, in the four lanes of a vector.
//!
//! `portable.rs` explains how moves and stable discs are found.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::{Pod, Zeroable, cast};
use wide::u16x8;

use super::fan::operators;
use super::lanes::{FRACTION_BITS, Twice, instructions};
use super::lines::{LINE_ENDS, OUT_OF_REACH, RAYS, Rays, STEPS};
use super::{Fan, Kernel, Lanes};
use crate::rules::{Bitboard, Board, Square};

/// The vector kernel. A value exists only on a CPU that has its instructions.
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        let supported = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("fma")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        supported.then_some(Self(()))
    }
}

impl Kernel for Avx2 {
    const NAME: &str = "avx2";
    type Lanes = Self;
    type Pairs = Twice<Self>;
    type Fan = Four;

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
        #[target_feature(enable = "avx2,bmi1,bmi2,fma,lzcnt,popcnt")]
        fn call<A, B, C, D, R>(a: A, b: B, c: C, d: D, body: impl FnOnce(A, B, C, D) -> R) -> R {
            body(a, b, c, d)
        }
        // SAFETY: `self` comes from `detect`, which found these features.
        unsafe { call(a, b, c, d, body) }
    }

    #[inline(always)]
    fn moves(self, board: Board) -> Bitboard {
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe { moves(board) }
    }

    #[inline(always)]
    fn flips(self, board: Board, square: Square) -> Bitboard {
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe { union(flips(board, &RAYS[square.index()])) }
    }

    #[inline(always)]
    fn fan_out(self, board: Board, Bitboard(squares): &mut Bitboard) -> (Four, Four) {
        let (mut taken, mut lanes) = ([0; 4], [__m256i::zeroed(); 4]);
        for lane in 0..4 {
            // SAFETY: `self` proves that the CPU has AVX2.
            lanes[lane] = unsafe { flips(board, &RAYS[squares.trailing_zeros() as usize]) };
            taken[lane] = *squares & squares.wrapping_neg();
            *squares &= squares.wrapping_sub(1);
        }
        // SAFETY: as above.
        (cast(taken), Four(unsafe { unions(lanes) }))
    }

    #[inline(always)]
    fn stable_discs(self, discs: Bitboard, others: Bitboard) -> Bitboard {
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe { stable_discs(discs, others) }
    }
}

impl Lanes for Avx2 {
    type Register = __m256i;

    instructions! {
        add(a, b) = _mm256_add_epi16;
        quarter(a) = _mm256_srai_epi16::<2>;
        add_saturating_8(a, b) = _mm256_adds_epi8;
        max(a, b) = _mm256_max_epi16;
        to_high_bytes(a) = _mm256_slli_epi16::<8>;
        low_product(a, b) = _mm256_mullo_epi16;
        high_product(a, b) = _mm256_mulhi_epi16;
        dot_pairs(a, b) = _mm256_madd_epi16;
        add_32(a, b) = _mm256_add_epi32;
        max_32(a, b) = _mm256_max_epi32;
        whole_part_32(a) = _mm256_srli_epi32::<{ FRACTION_BITS as i32 }>;
    }
}

/// A fan of four boards.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Four(__m256i);

operators! { Four:
    BitAnd bitand(other: Self) = _mm256_and_si256(other.0);
    BitOr bitor(other: Self) = _mm256_or_si256(other.0);
    BitXor bitxor(other: Self) = _mm256_xor_si256(other.0);
    Add add(other: Self) = _mm256_add_epi64(other.0);
    Sub sub(other: Self) = _mm256_sub_epi64(other.0);
    Shl shl(by: u32) = _mm256_sll_epi64(_mm_cvtsi32_si128(by as i32));
    Shr shr(by: u32) = _mm256_srl_epi64(_mm_cvtsi32_si128(by as i32));
}

impl Fan for Four {
    #[inline(always)]
    fn splat(value: u64) -> Self {
        cast([value; 4])
    }

    /// Looks up each half of a byte, and adds up the bytes.
    #[inline(always)]
    fn count(self) -> Self {
        let table = cast([[0_u8, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4]; 2]);
        let halves = Self::splat(0x0f0f_0f0f_0f0f_0f0f);
        // SAFETY: only code that holds the kernel can name its fan.
        unsafe {
            let low = _mm256_shuffle_epi8(table, (self & halves).0);
            let high = _mm256_shuffle_epi8(table, (self >> 4 & halves).0);
            Self(_mm256_sad_epu8(_mm256_add_epi8(low, high), _mm256_setzero_si256()))
        }
    }

    #[inline(always)]
    fn where_empty(self) -> Self {
        // SAFETY: as above.
        unsafe { Self(_mm256_cmpeq_epi64(self.0, _mm256_setzero_si256())) }
    }

    #[inline(always)]
    fn full_rows(self) -> Self {
        // SAFETY: as above.
        unsafe { Self(_mm256_cmpeq_epi8(self.0, _mm256_set1_epi8(-1))) }
    }

    #[inline(always)]
    fn any_above(self, limit: u64) -> bool {
        // SAFETY: as above.
        unsafe { _mm256_movemask_epi8(_mm256_cmpgt_epi32(self.0, Self::splat(limit).0)) != 0 }
    }

    #[inline(always)]
    fn narrow(self) -> u16x8 {
        let [low, high] = cast(self);
        // SAFETY: as above.
        cast(unsafe { _mm_packus_epi32(_mm_packus_epi32(low, high), _mm_packus_epi32(low, high)) })
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn moves(board: Board) -> Bitboard {
    let (step, double_step) = (steps(1), steps(2));
    let player = splat(board.player);
    let inner = _mm256_andnot_si256(cast(LINE_ENDS), splat(board.opponent));
    let mut ahead = _mm256_and_si256(inner, _mm256_sllv_epi64(player, step));
    let mut behind = _mm256_and_si256(inner, _mm256_srlv_epi64(player, step));
    ahead = _mm256_or_si256(ahead, _mm256_and_si256(inner, _mm256_sllv_epi64(ahead, step)));
    behind = _mm256_or_si256(behind, _mm256_and_si256(inner, _mm256_srlv_epi64(behind, step)));
    let pairs_ahead = _mm256_and_si256(inner, _mm256_sllv_epi64(inner, step));
    let pairs_behind = _mm256_srlv_epi64(pairs_ahead, step);
    for _ in 0..2 {
        let further = _mm256_and_si256(pairs_ahead, _mm256_sllv_epi64(ahead, double_step));
        ahead = _mm256_or_si256(ahead, further);
        let further = _mm256_and_si256(pairs_behind, _mm256_srlv_epi64(behind, double_step));
        behind = _mm256_or_si256(behind, further);
    }
    let moves = _mm256_or_si256(_mm256_sllv_epi64(ahead, step), _mm256_srlv_epi64(behind, step));
    union(moves) & board.empty()
}

/// The flips along these rays, in a lane for each direction.
#[inline]
#[target_feature(enable = "avx2")]
fn flips(board: Board, rays: &Rays) -> __m256i {
    let (player, opponent) = (splat(board.player), splat(board.opponent));

    // Forwards, subtracting one reaches the first square that is not the opponent's. The run up to
    // there flips if that square is the mover's.
    let ray = cast(rays.forward);
    let stops = _mm256_andnot_si256(opponent, ray);
    let reach = _mm256_xor_si256(stops, _mm256_add_epi64(stops, _mm256_set1_epi64x(-1)));
    let reach = _mm256_and_si256(reach, ray);
    let run = _mm256_andnot_si256(player, reach);
    let forward = _mm256_andnot_si256(_mm256_cmpeq_epi64(run, reach), run);

    // Backwards there is no such carry. The mover's discs cast a shadow down the ray, and what
    // stays lit flips if the nearest of those discs is nearer than any empty square.
    let ray = cast(rays.backward);
    let own = _mm256_and_si256(player, ray);
    let gaps = _mm256_xor_si256(_mm256_andnot_si256(opponent, ray), own);
    let mut shadow = own;
    for distance in [1, 2, 4] {
        shadow = _mm256_or_si256(shadow, _mm256_srlv_epi64(shadow, steps(distance)));
    }
    let backward =
        _mm256_andnot_si256(shadow, _mm256_and_si256(ray, _mm256_cmpgt_epi64(own, gaps)));

    _mm256_or_si256(forward, backward)
}

#[inline]
#[target_feature(enable = "avx2")]
fn stable_discs(discs: Bitboard, others: Bitboard) -> Bitboard {
    let safe = _mm256_or_si256(full_lines(discs | others), cast(LINE_ENDS));
    let grow = |stable| {
        let beside = _mm256_or_si256(
            _mm256_sllv_epi64(stable, steps(1)),
            _mm256_srlv_epi64(stable, steps(1)),
        );
        intersection(_mm256_and_si256(splat(discs), _mm256_or_si256(safe, beside)))
    };
    let mut stable = grow(_mm256_setzero_si256());
    loop {
        // Several rounds to each test, since the number needed is hard to predict.
        stable = grow(grow(stable));
        let grown = grow(stable);
        if _mm256_testc_si256(stable, grown) == 1 {
            return Bitboard(cast::<_, [u64; 4]>(stable)[0]);
        }
        stable = grown;
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn full_lines(filled: Bitboard) -> __m256i {
    let (mut ahead, mut behind) = (splat(filled), splat(filled));
    for (doubling, &masks) in OUT_OF_REACH.iter().enumerate() {
        let shift = steps(1 << doubling);
        let [ends, starts]: [__m256i; 2] = cast(masks);
        ahead = _mm256_and_si256(ahead, _mm256_or_si256(ends, _mm256_srlv_epi64(ahead, shift)));
        behind =
            _mm256_and_si256(behind, _mm256_or_si256(starts, _mm256_sllv_epi64(behind, shift)));
    }
    _mm256_and_si256(ahead, behind)
}

/// The shift that moves `count` squares in each direction.
#[inline(always)]
fn steps(count: u64) -> __m256i {
    cast(STEPS.map(|step| u64::from(step) * count))
}

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn splat(squares: Bitboard) -> __m256i {
    _mm256_set1_epi64x(squares.0 as i64)
}

/// The squares that are in every lane, in every lane.
#[inline]
#[target_feature(enable = "avx2")]
fn intersection(lanes: __m256i) -> __m256i {
    const SWAP_HALVES: i32 = 0b01_00_11_10;
    let two = _mm256_and_si256(lanes, _mm256_shuffle_epi32::<SWAP_HALVES>(lanes));
    _mm256_and_si256(two, _mm256_permute4x64_epi64::<SWAP_HALVES>(two))
}

/// The squares that are in any lane.
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn union(lanes: __m256i) -> Bitboard {
    let two = _mm_or_si128(_mm256_castsi256_si128(lanes), _mm256_extracti128_si256::<1>(lanes));
    Bitboard(_mm_cvtsi128_si64(_mm_or_si128(two, _mm_unpackhi_epi64(two, two))) as u64)
}

/// The same for four vectors, each into a lane of its own.
#[inline]
#[target_feature(enable = "avx2")]
fn unions([a, b, c, d]: [__m256i; 4]) -> __m256i {
    const UPPER_HALF: i32 = 0xf0;
    const INNER_HALVES: i32 = 0x21;
    let ab = _mm256_or_si256(_mm256_unpacklo_epi64(a, b), _mm256_unpackhi_epi64(a, b));
    let cd = _mm256_or_si256(_mm256_unpacklo_epi64(c, d), _mm256_unpackhi_epi64(c, d));
    _mm256_or_si256(
        _mm256_blend_epi32::<UPPER_HALF>(ab, cd),
        _mm256_permute2x128_si256::<INNER_HALVES>(ab, cd),
    )
}
