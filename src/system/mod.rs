//! All that depends on the operating system.

pub mod pages;
pub mod process;
