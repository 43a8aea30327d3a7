//! The vector arithmetic that the network needs, for each kernel.
//!
//! A vector is 16 lanes of 16 bits, or as many of 8 or 32 bits as fit. Both kernels give the same
//! results, bit for bit.

#![allow(unsafe_code)]

use bytemuck::{Pod, cast};
use wide::{i8x32, i16x8, i16x16, i32x8};

use crate::rules::kernel::Portable;

/// Sixteen numbers, aligned for one load.
#[derive(Clone, Copy, Pod, bytemuck::Zeroable)]
#[repr(C, align(32))]
pub struct Vector(pub [i16; LANES]);

pub const LANES: usize = 16;

/// Operations on 16-bit lanes, unless the name says 8 or 32.
pub trait Lanes: Copy {
    /// A vector in a register.
    type Register: Pod;

    fn add(self, a: Self::Register, b: Self::Register) -> Self::Register;
    /// Sums that stop at the ends of the range. Other sums wrap.
    fn add_saturating_8(self, a: Self::Register, b: Self::Register) -> Self::Register;
    fn max(self, a: Self::Register, b: Self::Register) -> Self::Register;
    fn quarter(self, a: Self::Register) -> Self::Register;
    /// Each lane's low byte, moved into the high one.
    fn to_high_bytes(self, a: Self::Register) -> Self::Register;
    /// The upper 16 bits of each product.
    fn high_product(self, a: Self::Register, b: Self::Register) -> Self::Register;
    /// The products of neighbouring lanes, added in pairs into 32 bits.
    fn dot_pairs(self, a: Self::Register, b: Self::Register) -> Self::Register;
    fn add_32(self, a: Self::Register, b: Self::Register) -> Self::Register;

    #[inline(always)]
    fn load(self, vector: Vector) -> Self::Register {
        cast(vector)
    }

    #[inline(always)]
    fn splat(self, value: i16) -> Self::Register {
        cast([value; LANES])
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
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use super::Lanes;
    use crate::rules::kernel::Avx2;

    /// Defines each operation as one instruction.
    macro_rules! instructions {
        ($($name:ident($($operand:ident),*) = $instruction:expr;)*) => {$(
            #[inline(always)]
            fn $name(self, $($operand: __m256i),*) -> __m256i {
                // SAFETY: `self` proves that the CPU has AVX2.
                unsafe { $instruction($($operand),*) }
            }
        )*};
    }

    impl Lanes for Avx2 {
        type Register = __m256i;

        instructions! {
            add(a, b) = _mm256_add_epi16;
            quarter(a) = _mm256_srai_epi16::<2>;
            add_saturating_8(a, b) = _mm256_adds_epi8;
            max(a, b) = _mm256_max_epi16;
            to_high_bytes(a) = _mm256_slli_epi16::<8>;
            high_product(a, b) = _mm256_mulhi_epi16;
            dot_pairs(a, b) = _mm256_madd_epi16;
            add_32(a, b) = _mm256_add_epi32;
        }
    }
}
