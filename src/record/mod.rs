//! Position and game formats, one file each.

pub mod journal;
