//! One thread's memory of the network's estimates. Ranking, pruning and each new iteration all ask
//! about boards that were evaluated a moment ago.

use super::hash::hash;
use crate::eval::{Estimate, Value};
use crate::rules::Board;
use crate::system::pages::prefetch;

const INDEX_BITS: u32 = 15;
const VALUE_BITS: u32 = 16;
const ESTIMATE_BITS: u32 = VALUE_BITS + u8::BITS;

/// Each entry is part of a board's hash, with the estimate below. A false hit is too rare to
/// matter, and could only change an estimate.
pub struct Estimates(Box<[u64; 1 << INDEX_BITS]>);

impl Default for Estimates {
    fn default() -> Self {
        Self(bytemuck::zeroed_box())
    }
}

impl Estimates {
    pub fn clear(&mut self) {
        self.0.fill(0);
    }

    #[inline(always)]
    pub fn prefetch(&self, board: Board) {
        prefetch(&self.0[index(hash(board))]);
    }

    /// The board's estimate, from `estimate` unless it is remembered.
    #[inline(always)]
    pub fn get(&mut self, board: Board, estimate: impl FnOnce() -> Estimate) -> Estimate {
        let hash = hash(board);
        let entry = &mut self.0[index(hash)];
        let check = hash << ESTIMATE_BITS;
        if (*entry ^ check) >> ESTIMATE_BITS != 0 {
            let Estimate { value, doubt } = estimate();
            *entry = check | u64::from(doubt) << VALUE_BITS | u64::from(value.0 as u16);
        }
        Estimate { value: Value((*entry as i16).into()), doubt: (*entry >> VALUE_BITS) as u8 }
    }
}

#[inline(always)]
fn index(hash: u64) -> usize {
    (hash >> (u64::BITS - INDEX_BITS)) as usize
}
