//! The engine's settings, with their defaults and ranges.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::{Level, Skill};

pub const MIB: usize = 1 << 20;
pub const DEFAULT_HASH_MIB: u64 = 64;
pub const DEFAULT_OVERHEAD_MS: u64 = 2;

pub const MAX_THREADS: u16 = 256;
pub const THREADS: RangeInclusive<u64> = 1..=MAX_THREADS as u64;
pub const HASH_MIB: RangeInclusive<u64> = 1..=1 << 20;

/// The values that searches and front ends need to read back.
pub struct Options {
    pub level: Level,
    /// Overrides the level.
    pub skill: Option<Skill>,
    pub hash_bytes: usize,
    pub multi_pv: usize,
    pub seed: u64,
    pub ponder: bool,
    pub move_overhead: Duration,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            level: Level::FULL,
            skill: None,
            hash_bytes: DEFAULT_HASH_MIB as usize * MIB,
            multi_pv: 1,
            seed: 0,
            ponder: false,
            move_overhead: Duration::from_millis(DEFAULT_OVERHEAD_MS),
        }
    }
}

/// The number, if there is one and it is in the range. Otherwise what would have been right.
pub fn within(number: Option<u64>, range: RangeInclusive<u64>) -> Result<u64, String> {
    let number = number.filter(|number| range.contains(number));
    number.ok_or_else(|| format!("it takes a number from {} to {}", range.start(), range.end()))
}
