//! The rows of a batch: what they hold, and how threads share them.

use super::error::BatchError;
use crate::analysis::spread::spread;
use crate::engine::EngineError;
use crate::rules::{Colour, Position};
use crate::search::Control;
use crate::system::threads::cores;

/// The 64 squares and the pass.
pub const ACTIONS: usize = 65;
pub const PASS: usize = ACTIONS - 1;

/// A large batch has this many parts for each thread. In small ones, threads would meet on each new
/// huge page of the output, and all would wait while the system cleared it.
const PARTS_A_THREAD: usize = 32;

#[inline(always)]
pub fn position(bits: [u64; 2], row: usize) -> Result<Position, BatchError> {
    let Some(position) = Position::from_bits(bits, Colour::Black) else {
        return Err(BatchError::Overlap(row));
    };
    Ok(position)
}

/// Boards, and how they are shared among threads.
pub struct Rows<'a> {
    pub boards: &'a [[u64; 2]],
    pub threads: Option<usize>,
    /// The fewest and the most rows that a thread may take at once.
    pub at_a_time: (usize, usize),
}

impl Rows<'_> {
    /// Calls `work` with a thread's own worker and handle, then the number of a first row, some
    /// boards from there on, and their part of `out`.
    pub fn fill<W: Send, T: Send>(
        &self,
        out: &mut [T],
        control: &Control,
        worker: impl Fn() -> Result<W, EngineError>,
        work: impl Fn(&mut W, &Control, usize, &[[u64; 2]], &mut [T]) -> Result<(), BatchError> + Sync,
    ) -> Result<(), BatchError> {
        let Self { boards, threads, at_a_time: (fewest, most) } = *self;
        if out.len() != boards.len() {
            return Err(BatchError::Length(boards.len(), out.len()));
        }
        // Asking for the number of cores takes longer than a small batch does.
        let count = match boards.len().div_ceil(fewest) {
            few @ ..=1 => few,
            parts => threads.unwrap_or_else(cores).clamp(1, parts),
        };
        let at_a_time = (boards.len() / PARTS_A_THREAD / count.max(1)).clamp(fewest, most);
        let parts = boards.chunks(at_a_time).zip(out.chunks_mut(at_a_time)).enumerate();
        let mut workers = (0..count).map(|_| worker()).collect::<Result<Vec<_>, _>>()?;
        let work_on = |worker: &mut W, control: &Control, (part, (boards, out))| {
            work(worker, control, part * at_a_time, boards, out)
        };
        spread(&mut workers, parts, control, work_on, Ok)?;
        if control.is_stopped() { Err(BatchError::Stopped) } else { Ok(()) }
    }
}
