//! One thread's memory of its latest estimates. Sifting, ranking, pruning and blending all ask about
//! the same board, one after the other.

use super::hash::hash;
use crate::eval::{Estimate, Value};
use crate::rules::Board;

const INDEX_BITS: u32 = 13;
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
    pub fn put(&mut self, board: Board, Estimate { value, doubt }: Estimate) {
        let hash = hash(board);
        self.0[index(hash)] =
            hash << ESTIMATE_BITS | u64::from(doubt) << VALUE_BITS | u64::from(value.0 as u16);
    }

    /// The board's estimate, from `estimate` unless it is remembered.
    #[inline(always)]
    pub fn get(&mut self, board: Board, estimate: impl FnOnce() -> Estimate) -> Estimate {
        let hash = hash(board);
        if (self.0[index(hash)] ^ hash << ESTIMATE_BITS) >> ESTIMATE_BITS != 0 {
            self.put(board, estimate());
        }
        let entry = self.0[index(hash)];
        Estimate { value: Value((entry as i16).into()), doubt: (entry >> VALUE_BITS) as u8 }
    }
}

#[inline(always)]
fn index(hash: u64) -> usize {
    (hash >> (u64::BITS - INDEX_BITS)) as usize
}
