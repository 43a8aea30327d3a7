//! One thread's memory of the network's values. Ranking, pruning and each new pass all ask about
//! boards that were evaluated a moment ago.

use super::table::hash;
use crate::eval::Value;
use crate::rules::Board;

const INDEX_BITS: u32 = 15;
const VALUE_BITS: u32 = 16;

/// Each entry is part of a board's hash, with the value below. A false hit is too rare to matter,
/// and could only change an estimate.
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

    /// The board's value, from `evaluate` unless it is remembered.
    #[inline(always)]
    pub fn get(&mut self, board: Board, evaluate: impl FnOnce() -> Value) -> Value {
        let hash = hash(board);
        let entry = &mut self.0[(hash >> (64 - INDEX_BITS)) as usize];
        let check = hash << VALUE_BITS;
        if (*entry ^ check) >> VALUE_BITS != 0 {
            *entry = check | u64::from(evaluate().0 as u16);
        }
        Value((*entry as i16).into())
    }
}
