//! Counting the game tree, to check and time a move generator.

use super::Board;
use super::kernel::{Kernel, tuned};

/// The leaves `depth` moves below a board. A pass is a move, and a finished game is one leaf.
pub fn perft<K: Kernel>(kernel: K, board: Board, depth: u32) -> u64 {
    tuned!(kernel, count(kernel, board, depth))
}

#[inline(always)]
fn count<K: Kernel>(kernel: K, board: Board, depth: u32) -> u64 {
    let moves = kernel.moves(board);
    match depth {
        0 => 1,
        1 => moves.len().max(1).into(),
        _ if moves.is_empty() && kernel.moves(board.pass()).is_empty() => 1,
        _ if moves.is_empty() => perft(kernel, board.pass(), depth - 1),
        _ => moves.into_iter().map(|s| perft(kernel, kernel.play(board, s), depth - 1)).sum(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::kernel::{Cpu, with_kernel};

    #[test]
    fn the_counts_from_the_start_are_the_known_ones() {
        let known = [4, 12, 56, 244, 1396, 8200, 55092, 390_216, 3_005_288, 24_571_284];
        for (depth, leaves) in (1..).zip(known) {
            assert_eq!(with_kernel!(Cpu::detect(), |k| perft(k, Board::START, depth)), leaves);
        }
    }
}
