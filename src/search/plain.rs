//! Textbook alpha-beta, for the low levels: no table, no threads, and nothing remembered.

use super::clock::Pace;
use super::watch::{Aborted, Watch};
use super::{Line, Report, Request, Score};
use crate::eval::Value;
use crate::rules::{Board, Move};

/// From this depth, trying the moves that look best first saves more than it costs.
const SORTING_DEPTH: u32 = 3;

/// Scores every move of a request, in its order, up to `depth` moves ahead or as far as the limits
/// allow. Scores are exact if that reaches the end of the game.
pub fn score_every_move(request: &Request, depth: u32, evaluate: fn(Board) -> Value) -> Report {
    let watch = Watch::new(request, Pace::default());
    let board = request.board;
    // The first iteration is not interrupted, so that there is always an answer.
    let mut search = Plain { watch: &watch, evaluate, nodes: 0, allowance: u64::MAX };
    let mut lines = Vec::new();
    for depth in 1..=depth.min(request.limits.depth.unwrap_or(u32::MAX)).clamp(1, board.empties()) {
        match request.moves.iter().map(|&mv| search.line(board, mv, depth)).collect() {
            Ok(deeper) => lines = deeper,
            Err(Aborted) => break,
        }
        search.allowance = 0;
    }
    watch.count(search.nodes);
    Report { lines, ..watch.report() }
}

struct Plain<'a> {
    watch: &'a Watch<'a>,
    evaluate: fn(Board) -> Value,
    /// Nodes not yet counted by the watch, and how many of those there may be.
    nodes: u64,
    allowance: u64,
}

/// A value, and the line that leads to it, last move first.
type Found = Result<(Value, Vec<Move>), Aborted>;

impl Plain<'_> {
    fn line(&mut self, board: Board, mv: Move, depth: u32) -> Result<Line, Aborted> {
        let (value, mut moves) =
            self.try_move(board, mv, depth, -Value::INFINITY, Value::INFINITY)?;
        moves.reverse();
        let score = if depth == board.empties() {
            Score::Exact(value.margin_below())
        } else {
            Score::Estimate(value.centidiscs())
        };
        Ok(Line::new(moves, score, depth))
    }

    fn try_move(&mut self, board: Board, mv: Move, depth: u32, alpha: Value, beta: Value) -> Found {
        let (value, mut moves) = match mv {
            Move::Place(square) => self.search(board.play(square), depth - 1, -beta, -alpha)?,
            Move::Pass => self.search(board.pass(), depth, -beta, -alpha)?,
        };
        if -value > alpha {
            moves.push(mv);
        }
        Ok((-value, moves))
    }

    fn search(&mut self, board: Board, depth: u32, alpha: Value, beta: Value) -> Found {
        if self.nodes >= self.allowance {
            self.watch.count(std::mem::take(&mut self.nodes));
            self.allowance = self.watch.allowance(1)?;
        }
        self.nodes += 1;
        if board.is_over() {
            return Ok((Value::discs(board.final_margin()), Vec::new()));
        } else if depth == 0 {
            return Ok(((self.evaluate)(board), Vec::new()));
        }
        let mut squares: Vec<_> = board.moves().into_iter().collect();
        if squares.is_empty() {
            return self.try_move(board, Move::Pass, depth, alpha, beta);
        } else if depth >= SORTING_DEPTH {
            squares.sort_by_cached_key(|&square| (self.evaluate)(board.play(square)));
        }
        let mut best = (-Value::INFINITY, Vec::new());
        for square in squares {
            let found = self.try_move(board, square.into(), depth, alpha.max(best.0), beta)?;
            if found.0 > best.0 {
                best = found;
            }
            if best.0 >= beta {
                break;
            }
        }
        Ok(best)
    }
}
