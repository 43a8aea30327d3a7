//! Large arrays on huge pages.
//!
//! The table and the weights are read at random, so with 4 KiB pages nearly every read would also
//! miss the CPU's cache of addresses. Linux grants huge pages on request; elsewhere the memory is
//! ordinary.

#![allow(unsafe_code)]

use std::io;
use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;

use bytemuck::Zeroable;

use self::memory::{Block, PAGE, reserve};

/// The least memory that the system supplies at a time.
const PAGE_BYTES: usize = 4096;

/// A slice of zeroed values, like a `Box<[T]>`. The system supplies each page at its first use.
pub struct Pages<T> {
    values: NonNull<[T]>,
    _block: Block,
}

// SAFETY: `Pages` owns its values as a `Box` would.
unsafe impl<T: Send> Send for Pages<T> {}
// SAFETY: as above.
unsafe impl<T: Sync> Sync for Pages<T> {}

impl<T: Zeroable> Pages<T> {
    /// Reserves room for `len` values.
    pub fn zeroed(len: usize) -> io::Result<Self> {
        // One more page leaves room to start on a page boundary.
        let bytes = len.checked_mul(size_of::<T>()).and_then(|bytes| bytes.checked_add(PAGE));
        let mut block = reserve(bytes.ok_or(io::ErrorKind::OutOfMemory)?)?;
        const { assert!(align_of::<T>() <= PAGE) };
        let skipped = block.as_ptr().addr().wrapping_neg() % PAGE;
        let start = NonNull::from(&mut block[skipped..]).cast();
        Ok(Self { values: NonNull::slice_from_raw_parts(start, len), _block: block })
    }

    /// A value in each page. Writing to them all makes the system supply the whole slice.
    pub fn one_a_page(&self) -> impl Iterator<Item = &T> {
        self.iter().step_by((PAGE_BYTES / size_of::<T>()).max(1))
    }
}

#[cfg(not(target_family = "wasm"))]
mod memory {
    pub use memmap2::MmapMut as Block;

    pub const PAGE: usize = 2 << 20;

    pub fn reserve(bytes: usize) -> std::io::Result<Block> {
        let block = Block::map_anon(bytes)?;
        #[cfg(target_os = "linux")]
        if let Err(error) = block.advise(memmap2::Advice::HugePage) {
            tracing::debug!(%error, "no huge pages");
        }
        Ok(block)
    }
}

#[cfg(target_family = "wasm")]
mod memory {
    pub type Block = Vec<u8>;

    pub const PAGE: usize = super::PAGE_BYTES;

    pub fn reserve(bytes: usize) -> std::io::Result<Block> {
        bytemuck::try_zeroed_vec(bytes).map_err(|()| std::io::ErrorKind::OutOfMemory.into())
    }
}

impl<T> Deref for Pages<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        // SAFETY: the block lives as long as `self`, is aligned and large enough, and began as
        // zeros, which `T` accepts.
        unsafe { self.values.as_ref() }
    }
}

impl<T> DerefMut for Pages<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as in `deref`, and `&mut self` makes this the only reference.
        unsafe { self.values.as_mut() }
    }
}

/// Asks the CPU to start loading a value that will be read soon.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 CPU has SSE, and a prefetch changes nothing that a program can see.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch changes nothing that a program can see.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) value, options(nostack, readonly, preserves_flags));
    }
    let _ = value;
}
