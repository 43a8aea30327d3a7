//! The legal actions of many boards, and the boards that actions lead to.

use super::error::BatchError;
use super::rows::{ACTIONS, PASS, Rows, position};
use crate::rules::kernel::{Cpu, Kernel, tuned, with_kernel};
use crate::rules::{IllegalMove, Move, Square};
use crate::search::Control;

/// The fewest rows that a thread takes at a time: about a millisecond's work.
pub const RULES_ROWS: usize = 1 << 15;

/// Each byte's bits, lowest first.
const BITS: [[bool; 8]; 256] = {
    let (mut bits, mut index) = ([[false; 8]; 256], 0);
    while index < 256 * 8 {
        bits[index / 8][index % 8] = (index / 8) >> (index % 8) & 1 == 1;
        index += 1;
    }
    bits
};

/// Says which actions are legal: only the pass if it is forced, and none once the game is over.
pub fn legal(
    boards: &[[u64; 2]],
    threads: Option<usize>,
    out: &mut [[bool; ACTIONS]],
) -> Result<(), BatchError> {
    let cpu = Cpu::detect();
    fill(boards, threads, out, |first, boards, out| {
        with_kernel!(cpu, |kernel| tuned!(kernel, legal_rows(kernel, first, boards, out)))
    })
}

#[inline(always)]
fn legal_rows(
    kernel: impl Kernel,
    first: usize,
    boards: &[[u64; 2]],
    out: &mut [[bool; ACTIONS]],
) -> Result<(), BatchError> {
    for ((&bits, out), row) in boards.iter().zip(out).zip(first..) {
        let board = position(bits, row)?.board();
        let moves = kernel.moves(board);
        for (eight, byte) in out.as_chunks_mut().0.iter_mut().zip(moves.0.to_le_bytes()) {
            *eight = BITS[usize::from(byte)];
        }
        out[PASS] = moves.is_empty() && !kernel.moves(board.pass()).is_empty();
    }
    Ok(())
}

/// Plays an action on each board. The new boards are as the next side to move sees them.
pub fn play<A: Copy + Sync + Into<i128>>(
    boards: &[[u64; 2]],
    actions: &[A],
    threads: Option<usize>,
    out: &mut [[u64; 2]],
) -> Result<(), BatchError> {
    if actions.len() != boards.len() {
        return Err(BatchError::Length(boards.len(), actions.len()));
    }
    let cpu = Cpu::detect();
    fill(boards, threads, out, |first, boards, out| {
        let given = (boards, &actions[first..]);
        with_kernel!(cpu, |kernel| tuned!(kernel, play_rows(kernel, first, given, out)))
    })
}

#[inline(always)]
fn play_rows<A: Copy + Into<i128>>(
    kernel: impl Kernel,
    first: usize,
    (boards, actions): (&[[u64; 2]], &[A]),
    out: &mut [[u64; 2]],
) -> Result<(), BatchError> {
    for (((&bits, &action), out), row) in boards.iter().zip(actions).zip(out).zip(first..) {
        let (position, action) = (position(bits, row)?, action.into());
        let Ok(index @ ..ACTIONS) = usize::try_from(action) else {
            return Err(BatchError::NoAction(row, action));
        };
        let (board, square) = (position.board(), Square::from_index(index));
        *out = if let Some(square) = square
            && board.empty().contains(square)
            && let flips = kernel.flips(board, square)
            && !flips.is_empty()
        {
            let next = board.apply(square, flips);
            [next.player.0, next.opponent.0]
        } else {
            let next = position.play(square.map_or(Move::Pass, Move::Place));
            next.map_err(|why| BatchError::Illegal(row, index, without_colours(why)))?.bits()
        };
    }
    Ok(())
}

fn without_colours(why: IllegalMove) -> String {
    match why {
        IllegalMove::NeedlessPass(_) => "pass is not allowed while there is a move".into(),
        why => why.to_string(),
    }
}

/// Calls `work` with the number of a first row, some boards from there on, and their part of `out`.
fn fill<T: Send>(
    boards: &[[u64; 2]],
    threads: Option<usize>,
    out: &mut [T],
    work: impl Fn(usize, &[[u64; 2]], &mut [T]) -> Result<(), BatchError> + Sync,
) -> Result<(), BatchError> {
    let rows = Rows { boards, threads, at_a_time: (RULES_ROWS, usize::MAX) };
    rows.fill(out, &Control::new(), || Ok(()), |(), _, first, boards, out| work(first, boards, out))
}
