//! The vector arithmetic that the network needs from a kernel.
//!
//! A vector is 16 lanes of 16 bits, or as many of 8 or 32 bits as fit. A kernel works on single
//! vectors and on pairs, which fill a cache line. Every kernel gives the same results, bit for bit.

use bytemuck::{Pod, cast};

/// Sixteen numbers, aligned for one load.
#[derive(Clone, Copy, Pod, bytemuck::Zeroable)]
#[repr(C, align(32))]
pub struct Vector(pub [i16; LANES]);

pub const LANES: usize = 16;

/// Operations on 16-bit lanes, unless the name says 8 or 32.
pub trait Lanes: Copy {
    /// A vector, or a pair of them, in registers.
    type Register: Pod;

    fn add(self, a: Self::Register, b: Self::Register) -> Self::Register;
    /// Sums that stop at the ends of the range. Other sums wrap.
    fn add_saturating_8(self, a: Self::Register, b: Self::Register) -> Self::Register;
    fn max(self, a: Self::Register, b: Self::Register) -> Self::Register;
    fn quarter(self, a: Self::Register) -> Self::Register;
    /// Each lane's low byte, moved into the high one.
    fn to_high_bytes(self, a: Self::Register) -> Self::Register;
    /// The lower 16 bits of each product.
    fn low_product(self, a: Self::Register, b: Self::Register) -> Self::Register;
    /// The upper 16 bits.
    fn high_product(self, a: Self::Register, b: Self::Register) -> Self::Register;
    /// The products of neighbouring lanes, added in pairs into 32 bits.
    fn dot_pairs(self, a: Self::Register, b: Self::Register) -> Self::Register;
    fn add_32(self, a: Self::Register, b: Self::Register) -> Self::Register;
    fn max_32(self, a: Self::Register, b: Self::Register) -> Self::Register;
    /// Each lane, taken as unsigned, over two to the power of [`FRACTION_BITS`].
    fn whole_part_32(self, a: Self::Register) -> Self::Register;

    /// Anything of the register's size.
    #[inline(always)]
    fn load(self, value: impl Pod) -> Self::Register {
        cast(value)
    }

    #[inline(always)]
    fn zero(self) -> Self::Register {
        bytemuck::Zeroable::zeroed()
    }
}

pub const FRACTION_BITS: u32 = 10;

/// Hides a constant from the compiler of WebAssembly. It would write out a loop of that length as all
/// the loads and then all the sums, which overflow a browser's registers.
#[inline(always)]
pub fn opaque_in_browsers<T>(value: T) -> T {
    if cfg!(target_family = "wasm") { std::hint::black_box(value) } else { value }
}

/// Works on pairs with the instructions for single vectors.
#[derive(Clone, Copy)]
pub struct Twice<L>(pub L);

macro_rules! on_both {
    ($($name:ident($($operand:ident),*);)*) => {$(
        #[inline(always)]
        fn $name(self, $($operand: Self::Register),*) -> Self::Register {
            [self.0.$name($($operand[0]),*), self.0.$name($($operand[1]),*)]
        }
    )*};
}

impl<L: Lanes> Lanes for Twice<L> {
    type Register = [L::Register; 2];

    on_both! {
        add(a, b);
        add_saturating_8(a, b);
        max(a, b);
        quarter(a);
        to_high_bytes(a);
        low_product(a, b);
        high_product(a, b);
        dot_pairs(a, b);
        add_32(a, b);
        max_32(a, b);
        whole_part_32(a);
    }
}

/// Defines each operation as one instruction.
#[cfg(target_arch = "x86_64")]
macro_rules! instructions {
    ($($name:ident($($operand:ident),*) = $instruction:expr;)*) => {$(
        #[inline(always)]
        fn $name(self, $($operand: Self::Register),*) -> Self::Register {
            // SAFETY: `self` is a kernel, which proves that the CPU has its instructions.
            unsafe { $instruction($($operand),*) }
        }
    )*};
}
#[cfg(target_arch = "x86_64")]
pub(super) use instructions;
