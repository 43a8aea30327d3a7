//! The memory that `Hash` pays for, and how it is divided.

use std::io;

use super::foresight::Foresight;
use super::table::Table;

/// One part in so many goes to estimates, and the rest to the results of searches.
const FORESIGHT_PART: usize = 8;

pub struct Memory {
    pub table: Table,
    pub foresight: Foresight,
    /// Whether the system has supplied every page.
    claimed: bool,
}

impl Memory {
    pub fn new(bytes: usize) -> io::Result<Self> {
        let part = bytes / FORESIGHT_PART;
        Ok(Self {
            table: Table::new(bytes - part)?,
            foresight: Foresight::new(part)?,
            claimed: false,
        })
    }

    /// Makes the system supply all of it now, so that no search has to wait.
    pub fn claim(&mut self) {
        if !std::mem::replace(&mut self.claimed, true) {
            self.table.claim();
            self.foresight.claim();
        }
    }
}
