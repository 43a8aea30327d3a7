//! Level 6's evaluation.

use std::path::Path;
use std::sync::Arc;

use super::{Value, classic};
use crate::rules::Board;
use crate::rules::kernel::Kernel;

/// Why a weights file was refused.
#[derive(Debug, thiserror::Error)]
#[error("this version has no learned weights")]
pub struct WeightsError;

/// Level 6's evaluation: for now, the hand-written one.
pub struct Network;

impl Network {
    pub fn built_in() -> Arc<Self> {
        Arc::new(Self)
    }

    pub fn load(_: &Path) -> Result<Self, WeightsError> {
        Err(WeightsError)
    }

    pub fn evaluate<K: Kernel>(&self, _: K, board: Board) -> Value {
        classic::positional(board)
    }

    pub fn spread(&self, _empties: u32, shallow: u32, deep: u32) -> Value {
        Value::discs(4 + (deep - shallow) as i32 / 2)
    }
}
