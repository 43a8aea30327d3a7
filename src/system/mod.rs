//! All that depends on the operating system.

pub mod files;
pub mod folders;
pub mod pages;
pub mod process;
