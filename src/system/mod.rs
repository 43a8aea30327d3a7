//! All that depends on the operating system, or on having one.
//!
//! WebAssembly has a clock, entropy and memory, but no threads, files or processes.

#[cfg(feature = "cli")]
pub mod allocator;
#[cfg(target_family = "wasm")]
pub mod browser;
pub mod entropy;
#[cfg(not(target_family = "wasm"))]
pub mod files;
#[cfg(feature = "cli")]
pub mod folders;
pub mod locks;
pub mod pages;
#[cfg(feature = "cli")]
pub mod pipes;
#[cfg(feature = "cli")]
pub mod process;
pub mod product;
#[cfg(feature = "web")]
pub mod server;
#[cfg_attr(target_family = "wasm", path = "one_thread.rs")]
pub mod threads;
pub mod time;
