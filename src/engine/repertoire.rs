//! The engine's use of its opening book.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use super::{Engine, Level};
use crate::book::{Book, BookError, Builder, Variety, move_number};
use crate::rules::{Game, Position};
use crate::search::{Control, Goal, Limits, Line, Report};

/// The discs that each side may give up in a game, unless `BookVariety` says otherwise.
pub const DEFAULT_VARIETY: u64 = 2;

/// After so many moves, the last few of a line in the built-in book are searched anew. They rest on
/// little more than one search, and the time that the book has saved buys a deeper one.
const EARLY_MOVES: u32 = 20;
const FRINGE_MOVES: usize = 4;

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
            book: Arc::new(Book::BUILT_IN),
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

    /// Changes to a book's file, or back to the built-in book.
    pub fn load(&mut self, file: Option<&Path>) -> Result<(), BookError> {
        self.book = Arc::new(file.map_or(Ok(Book::BUILT_IN), Book::load)?);
        self.file = file.map(PathBuf::from);
        Ok(())
    }

    /// The book's moves, best first, if it is in use.
    pub fn lines(&self, position: Position) -> Vec<Line> {
        if self.in_use { self.book.lines(position) } else { Vec::new() }
    }

    /// Adds a game to a book's file, and changes to that. A new file starts as the present book.
    pub fn learn(&mut self, game: &Game, depth: u8, file: &Path) -> Result<(), BookError> {
        let control = Control::new();
        let mut builder = Builder::open(file, Book::clone(&self.book), &control, &())?;
        builder.learn(game, depth)?;
        self.book = Arc::new(builder.finish()?);
        self.file = Some(file.into());
        Ok(())
    }
}

impl Engine {
    /// A move from the book, if the options allow one and it has one.
    pub(crate) fn book_move(&mut self, position: Position) -> Option<Report> {
        if self.options.level != Level::FULL || self.options.multi_pv > 1 {
            return None;
        }
        let (start, lines) = (Instant::now(), self.repertoire.lines(position));
        if self.repertoire.file.is_none() && is_fringe(position, lines.first()?) {
            return None;
        }
        let Repertoire { variety, allowance, .. } = &mut self.repertoire;
        let line = variety.choose(position, lines, *allowance, &mut self.rng)?;
        Some(Report { lines: vec![line], time: start.elapsed(), book: true, ..Report::BLANK })
    }
}

fn is_fringe(position: Position, best: &Line) -> bool {
    move_number(position.board()) >= EARLY_MOVES && best.moves.len() <= FRINGE_MOVES
}

/// Whether the limits ask for any good move, not for the result of a particular search.
pub fn allow_book(limits: &Limits) -> bool {
    let Limits { depth, nodes, goal, moves, .. } = limits;
    depth.is_none() && nodes.is_none() && *goal == Goal::Move && moves.is_empty()
}
