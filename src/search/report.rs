//! What a search found.

use std::time::Duration;

use super::Goal;
use crate::rules::{Board, Move};

/// The final margin for the side to move, with empty squares given to the winner.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Score {
    /// An estimate, in hundredths of a disc.
    Estimate(i32),
    /// A proven margin, in whole discs. It never rests on a selective search.
    Exact(i32),
}

impl Score {
    /// In hundredths of a disc.
    pub fn centidiscs(self) -> i32 {
        match self {
            Self::Estimate(centidiscs) => centidiscs,
            Self::Exact(discs) => 100 * discs,
        }
    }

    /// In discs.
    pub fn discs(self) -> f64 {
        f64::from(self.centidiscs()) / 100.0
    }

    /// Whether it is proven.
    pub fn is_exact(self) -> bool {
        matches!(self, Self::Exact(_))
    }
}

/// On which side of a [`Score`] the truth may lie.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Bound {
    /// The move is worth at least this much.
    Lower,
    /// The move is worth at most this much.
    Upper,
}

/// A move, its score, and the play expected to follow.
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Line {
    /// The move and its sequel, passes included. Empty only when the game is over.
    pub moves: Vec<Move>,
    /// What the move is worth.
    pub score: Score,
    /// Set when the score is only a bound.
    pub bound: Option<Bound>,
    /// Moves looked ahead, passes not counted.
    pub depth: u32,
    /// For a selective search to the end of the game: how sure each of its cuts was, in percent.
    pub confidence: Option<u8>,
}

impl Line {
    pub(crate) fn new(moves: Vec<Move>, score: Score, depth: u32) -> Self {
        Self { moves, score, bound: None, depth, confidence: None }
    }
}

/// The state of a search: its result, or its progress so far.
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The best moves, best first. There is always at least one line.
    pub lines: Vec<Line>,
    /// Positions visited.
    pub nodes: u64,
    /// Time taken.
    pub time: Duration,
    /// How much of the table this search has filled, in thousandths.
    pub hashfull: u32,
    /// Whether the lines come from the opening book.
    pub book: bool,
}

impl Report {
    /// A start for making reports. It has no line yet, so it must not leave the crate.
    pub(crate) const BLANK: Self =
        Self { lines: Vec::new(), nodes: 0, time: Duration::ZERO, hashfull: 0, book: false };

    /// The report on a board where neither side can move.
    pub(crate) fn game_over(board: Board, goal: Goal) -> Self {
        let margin = board.final_margin();
        let side = if margin > 0 { Bound::Lower } else { Bound::Upper };
        let bound = (goal == Goal::WinLossDraw && margin != 0).then_some(side);
        let line = Line { bound, ..Line::new(Vec::new(), Score::Exact(margin), 0) };
        Self { lines: vec![line], ..Self::BLANK }
    }

    /// The best line.
    pub fn best(&self) -> &Line {
        &self.lines[0]
    }

    /// The move to play, unless the game is over.
    pub fn best_move(&self) -> Option<Move> {
        self.best().moves.first().copied()
    }

    /// Positions visited each second.
    pub fn speed(&self) -> u64 {
        (self.nodes as f64 / self.time.as_secs_f64().max(1e-6)) as u64
    }
}
