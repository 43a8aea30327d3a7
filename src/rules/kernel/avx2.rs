//! The kernel for AVX2: the four directions run side by side, in the four lanes of a vector.
//!
//! `portable.rs` explains each routine in scalar terms.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::Kernel;
use super::lines::{LINE_ENDS, OUT_OF_REACH, RAYS, STEPS};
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
    #[inline(always)]
    fn enter<R>(self, body: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,fma,lzcnt,popcnt")]
        fn call<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        // SAFETY: `self` comes from `detect`, which found these features.
        unsafe { call(body) }
    }

    #[inline(always)]
    fn moves(self, board: Board) -> Bitboard {
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe { moves(board) }
    }

    #[inline(always)]
    fn flips(self, board: Board, square: Square) -> Bitboard {
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe { flips(board, square) }
    }

    #[inline(always)]
    fn full_lines(self, filled: Bitboard) -> [u64; 4] {
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe { full_lines(filled) }
    }

    #[inline(always)]
    fn avx2(self) -> Option<Self> {
        Some(self)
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

#[inline]
#[target_feature(enable = "avx2")]
fn flips(board: Board, square: Square) -> Bitboard {
    let rays = &RAYS[square.index()];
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

    union(_mm256_or_si256(forward, backward))
}

#[inline]
#[target_feature(enable = "avx2")]
fn full_lines(filled: Bitboard) -> [u64; 4] {
    let (mut ahead, mut behind) = (splat(filled), splat(filled));
    for doubling in 0..3 {
        let shift = steps(1 << doubling);
        let [ends, starts] = OUT_OF_REACH.map(|masks| cast(masks[doubling]));
        ahead = _mm256_and_si256(ahead, _mm256_or_si256(ends, _mm256_srlv_epi64(ahead, shift)));
        behind =
            _mm256_and_si256(behind, _mm256_or_si256(starts, _mm256_sllv_epi64(behind, shift)));
    }
    cast(_mm256_and_si256(ahead, behind))
}

/// The shift that moves `count` squares in each direction.
#[inline(always)]
fn steps(count: u64) -> __m256i {
    cast(STEPS.map(|step| u64::from(step) * count))
}

#[inline]
#[target_feature(enable = "avx2")]
fn splat(squares: Bitboard) -> __m256i {
    _mm256_set1_epi64x(squares.0 as i64)
}

/// The squares that are in any lane.
#[inline]
#[target_feature(enable = "avx2")]
fn union(lanes: __m256i) -> Bitboard {
    let two = _mm_or_si128(_mm256_castsi256_si128(lanes), _mm256_extracti128_si256::<1>(lanes));
    Bitboard(_mm_cvtsi128_si64(_mm_or_si128(two, _mm_unpackhi_epi64(two, two))) as u64)
}
