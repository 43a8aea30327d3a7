//! An error in place of an abort, when the system refuses memory.
//!
//! Any growing collection may be the one that meets a limit such as `ulimit -v`, and Rust's answer
//! is to abort. Ending there loses nothing, since files are only replaced whole or appended to.
//! The table and the weights do not come from here, so their refusal leaves the engine running.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::{self, Write};
use std::process;
use std::sync::Mutex;

use super::locks::lock;

/// What the error says after "out of memory".
static OCCASION: Mutex<String> = Mutex::new(String::new());

/// Does work that may ask for any amount of memory. If that is refused, the error ends with `occasion`.
#[cfg(feature = "web")]
pub fn on_occasion<T>(occasion: String, work: impl FnOnce() -> T) -> T {
    let set = |text| *lock(&OCCASION) = text;
    set(occasion);
    let result = work();
    set(String::new());
    result
}

/// The system's allocator, which ends the process with an error where that one fails.
pub struct Allocator;

// SAFETY: each method passes its arguments to `System`, and returns its answer or does not return.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are those that `System` needs.
        granted(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as in `alloc`.
        granted(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as in `alloc`.
        granted(unsafe { System.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as in `alloc`.
        unsafe { System.dealloc(block, layout) }
    }
}

#[inline]
fn granted(block: *mut u8) -> *mut u8 {
    if block.is_null() { give_up() } else { block }
}

#[cold]
fn give_up() -> ! {
    // Standard error has no buffer, so this needs no memory. The lock keeps other threads quiet.
    let mut errors = io::stderr().lock();
    let occasion = lock(&OCCASION);
    let _ = writeln!(errors, "error: out of memory{occasion}");
    process::exit(1)
}
