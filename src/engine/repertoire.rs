//! The engine's use of its opening book.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::book::{Book, Variety};
use crate::rules::Position;
use crate::search::{Clock, Goal, Limits, Line, Report};
use crate::system::time::Instant;

/// The discs that each side may give up in a game, unless `BookVariety` says otherwise.
pub const DEFAULT_VARIETY: u64 = 2;

/// After so many moves, the last few of a line in the built-in book are searched anew. They rest on
/// little more than one search, and the time that the book has saved buys a deeper one.
const EARLY_MOVES: u32 = 20;
const FRINGE_MOVES: usize = 4;
/// A shallow book move saves time, but errs more than a search would. It is a fair trade if it looks
/// this far ahead in a game of one second, and so much further for each doubling of the clock.
const REACH_IN_A_SECOND: f64 = 19.0;
const REACH_PER_DOUBLING: f64 = 2.25;
/// People expect the main lines to be played at once on any clock.
const TRUSTED_REACH: f64 = 26.0;

/// The book, its options, and what has been spent on variety in this game.
pub struct Repertoire {
    book: Arc<Book>,
    /// Where it came from, unless it is built in.
    file: Option<PathBuf>,
    pub in_use: bool,
    pub allowance: u32,
    pub variety: Variety,
}

impl Default for Repertoire {
    fn default() -> Self {
        Self {
            #[cfg(not(target_family = "wasm"))]
            book: Arc::new(Book::BUILT_IN),
            #[cfg(target_family = "wasm")]
            book: Arc::new(Book::empty()),
            file: None,
            in_use: true,
            allowance: DEFAULT_VARIETY as u32,
            variety: Variety::default(),
        }
    }
}

impl Repertoire {
    /// The book, whether or not it is in use.
    pub fn book(&self) -> &Arc<Book> {
        &self.book
    }

    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// Changes to a book, which may have come from a file.
    pub fn replace(&mut self, book: Book, file: Option<&Path>) {
        (self.book, self.file) = (Arc::new(book), file.map(PathBuf::from));
    }

    /// The book's moves, best first, if it is in use.
    pub fn lines(&self, position: Position) -> Vec<Line> {
        if self.in_use { self.book.lines(position) } else { Vec::new() }
    }

    /// A move from the book, if it has one that is better trusted than searched.
    pub fn choose(
        &mut self,
        position: Position,
        clock: Option<Clock>,
        rng: &mut fastrand::Rng,
    ) -> Option<Report> {
        let (start, lines) = (Instant::now(), self.lines(position));
        let best = lines.first()?;
        let is_doubtful = is_fringe(position, best) || clock.is_some_and(|it| is_shallow(best, it));
        if self.file.is_none() && is_doubtful {
            return None;
        }
        let line = self.variety.choose(position, lines, self.allowance, rng)?;
        Some(Report { lines: vec![line], time: start.elapsed(), book: true, ..Report::BLANK })
    }
}

fn is_fringe(position: Position, best: &Line) -> bool {
    position.board().move_number() >= EARLY_MOVES && best.moves.len() <= FRINGE_MOVES
}

fn is_shallow(best: &Line, clock: Clock) -> bool {
    let reach = best.depth as usize + best.moves.len() - 1;
    let fair = REACH_IN_A_SECOND + REACH_PER_DOUBLING * clock.remaining.as_secs_f64().log2();
    (reach as f64) < fair.min(TRUSTED_REACH)
}

/// Whether the limits ask for any good move, not for the result of a particular search.
pub fn allow_book(limits: &Limits) -> bool {
    let Limits { depth, nodes, goal, moves, .. } = limits;
    depth.is_none() && nodes.is_none() && *goal == Goal::Move && moves.is_empty()
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::rules::Move;
    use crate::search::Score;

    #[test]
    fn a_longer_clock_asks_more_of_a_book_move_up_to_a_point() {
        let shallow_from = |depth, moves| {
            let line = Line::new(vec![Move::Pass; moves], Score::Estimate(0), depth);
            let clock = |millis| Clock::new(Duration::from_millis(millis), Duration::ZERO);
            [0, 1000, 10_000, 3_600_000].into_iter().find(|&ms| is_shallow(&line, clock(ms)))
        };
        assert_eq!(shallow_from(18, 1), Some(1000));
        assert_eq!(shallow_from(18, 4), Some(10_000));
        assert_eq!(shallow_from(18, 8), Some(10_000));
        assert_eq!(shallow_from(18, 9), None);
    }
}
