//! Wipe-outs, which no estimate sees coming: a side with few discs usually stands well.
//!
//! Short ones are hunted from the root, for both sides, by a search that asks nothing else. Further
//! down, a side in danger is never taken to be safe on a guess.

use std::cmp::Reverse;

use crate::rules::kernel::in_line_with;
use crate::rules::{Bitboard, Board, Move, Square};

/// The longest wipe-out that is hunted. It takes about a thousand nodes to find none.
const HUNTED_MOVES: u32 = 5;
/// A side is in danger with this few discs, against so many times as many.
const ENDANGERED_DISCS: u32 = 9;
const OUTNUMBERED: u32 = 3;

/// What the hunt knows of a move, the best first. Each count of moves includes that move.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Fate {
    WipesOut(u32),
    Open,
    WipedOut(Reverse<u32>),
}

/// The fate of a move, as far as `depth` moves show it.
pub fn fate(board: Board, mv: Move, depth: u32) -> Fate {
    if let Some(moves) = length(board, mv, depth.min(HUNTED_MOVES)) {
        return Fate::WipesOut(moves);
    }
    let (child, used) = (board.after(mv.square()), u32::from(mv != Move::Pass));
    let most = if is_exposed(child.pass()) { depth.saturating_sub(used) } else { 0 };
    let reply = (1..=most.min(HUNTED_MOVES)).find(|&moves| wipes_out(child, moves));
    reply.map_or(Fate::Open, |moves| Fate::WipedOut(Reverse(used + moves)))
}

/// Whether the mover might soon lose all its discs.
#[inline(always)]
pub fn is_endangered(board: Board) -> bool {
    let discs = board.player.len();
    discs <= ENDANGERED_DISCS && OUTNUMBERED * discs <= board.opponent.len() && is_exposed(board)
}

/// A side with a stable disc cannot be wiped out.
fn is_exposed(board: Board) -> bool {
    board.stable().is_empty()
}

/// In how few moves, this one included, a move forces a wipe-out, if it does in at `most` so many.
fn length(board: Board, mv: Move, most: u32) -> Option<u32> {
    let (child, used) = (board.after(mv.square()), u32::from(mv != Move::Pass));
    is_exposed(child).then(|| (1..=most).find(|moves| is_doomed(child, moves - used)))?
}

/// The move that forces a wipe-out soonest, if any does within the moves that are hunted.
pub fn quickest(board: Board) -> Option<Move> {
    let hunt = |mv| Some((length(board, mv, HUNTED_MOVES)?, mv));
    board.moves().into_iter().map(Move::Place).filter_map(hunt).min().map(|(_, mv)| mv)
}

/// Whether the mover loses all its discs within so many moves, whatever it plays.
fn is_doomed(board: Board, moves: u32) -> bool {
    if board.player.is_empty() || moves == 0 {
        return board.player.is_empty();
    }
    let squares = board.moves();
    if squares.is_empty() {
        return !board.is_over() && wipes_out(board.pass(), moves);
    }
    moves > 1 && squares.into_iter().all(|square| wipes_out(board.play(square), moves - 1))
}

/// Whether the mover can take all the other's discs within so many moves: at least one.
fn wipes_out(board: Board, moves: u32) -> bool {
    if moves == 1 && !faces_all_from_one_square(board) {
        return false;
    }
    let squares = board.moves();
    if squares.is_empty() {
        return is_doomed(board.pass(), moves);
    }
    squares.into_iter().any(|square| is_doomed(board.play(square), moves - 1))
}

/// Whether an empty square is in line with all the opponent's discs, as a move that takes them must
/// be. This spares the hunt most of its last moves.
fn faces_all_from_one_square(board: Board) -> bool {
    let narrowed = |squares: Bitboard, disc: Square| {
        Some(squares & in_line_with(disc)).filter(|squares| !squares.is_empty())
    };
    board.opponent.into_iter().try_fold(board.empty(), narrowed).is_some()
}
