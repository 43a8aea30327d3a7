//! Building, extending and deepening a book.
//!
//! What remains to be done is always worked out from the book itself, so a job that was cut short
//! resumes by being run again. The result does not depend on the number of threads.

use std::io;
use std::path::Path;
use std::sync::Mutex;

use rayon::prelude::*;

use super::deviations::Searchers;
use super::draft::{Draft, stage};
use super::store::Store;
use super::{Book, BookError, DISC, MAX_POSITIONS, Node};
use crate::rules::{Board, Game};
use crate::search::Control;
use crate::system::locks::lock;

/// For each concession of this size up to and in a deviation, it is searched two moves less deep.
const CONCESSION_PER_STEP: i32 = DISC;
/// New positions first get a search this shallow, so that the book is whole, and usable, early on.
const FIRST_DEPTH: u8 = 6;
/// Deepening goes over the whole book in steps of this size. All but the last cost little.
const DEEPENING_STEP: usize = 4;
/// Extending adds this fraction of the book at a time, and then looks at the values again.
const ROUND_SHARE: usize = 200;
/// The least that it adds at a time, to keep several threads busy.
const SMALLEST_ROUND: usize = 8;
/// How far into a game the book learns. Later positions are hardly ever met twice.
const LEARNED_MOVES: u32 = 30;

/// How deep to search.
#[derive(Clone, Copy, Debug)]
pub struct Depths {
    /// Along the best lines.
    pub most: u8,
    /// Where a side has gone badly wrong.
    pub least: u8,
}

impl Depths {
    fn after(self, concession: i32) -> u8 {
        let saved = u8::try_from(concession / CONCESSION_PER_STEP * 2).unwrap_or(u8::MAX);
        self.less(saved).most.max(self.least)
    }

    fn less(self, moves: u8) -> Self {
        Self {
            most: self.most.saturating_sub(moves),
            least: self.least.saturating_sub(moves).max(1),
        }
    }
}

/// Where games are taken to begin.
#[derive(Clone, Copy, Debug)]
pub enum Roots {
    /// At the book's earliest positions.
    Earliest,
    /// At this board.
    Opening(Board),
    /// At any of the book's positions that are so many moves from the start.
    Dealt(u32),
}

/// The part of a book that is to be deepened.
#[derive(Clone, Copy)]
struct Scope<'a> {
    roots: &'a [Board],
    /// How far from the start it goes.
    moves: u32,
    /// Positions that were searched less deep than this are left as they are.
    least_depth: u8,
}

impl Scope<'_> {
    fn covers(self, board: Board, node: &Node) -> bool {
        board.move_number() <= self.moves && node.depth >= self.least_depth
    }
}

/// Follows a long job. Several threads call it.
pub trait Progress: Sync {
    /// A round of searches begins, none deeper than `depth`, in a book of so many positions.
    fn planned(&self, _searches: usize, _positions: usize, _depth: u8) {}
    /// One search is done.
    fn searched(&self) {}
}

impl Progress for () {}

/// A book's file that is being changed. Searches run on the current `rayon` pool.
///
/// Each search is on disk as soon as it is done, so a job may be stopped or killed at any time.
pub struct Builder<'a> {
    draft: Draft,
    store: Store,
    searchers: Searchers,
    control: &'a Control,
    progress: &'a dyn Progress,
}

impl<'a> Builder<'a> {
    /// Opens a book. If the file does not exist, it starts as `fresh`.
    pub fn open(
        path: &Path,
        fresh: Book,
        control: &'a Control,
        progress: &'a dyn Progress,
    ) -> Result<Self, BookError> {
        let (store, book) = Store::open(path, fresh)?;
        Ok(Self {
            draft: Draft::of(&book),
            store,
            searchers: Searchers::default(),
            control,
            progress,
        })
    }

    /// Adds positions, and searches the whole book as deep as it deserves.
    pub fn build(&mut self, boards: Vec<Board>, depths: Depths) -> Result<(), BookError> {
        self.add(boards, depths.least.min(FIRST_DEPTH))?;
        self.deepen(depths)
    }

    /// Adds the opening of a game, and finds the best alternative to each of its moves.
    pub fn learn(&mut self, game: &Game, depth: u8) -> Result<(), BookError> {
        let boards = super::played::boards(game, LEARNED_MOVES);
        self.add(boards.clone(), depth)?;
        let lacking = boards.into_iter().filter(|&board| self.draft.lacks_deviation(board));
        self.search(lacking.map(|board| (board, depth)).collect())
    }

    /// Adds another book's positions. Where both have one, the deeper search is kept.
    pub fn merge(&mut self, other: &Book) -> Result<(), BookError> {
        self.draft.merge(other);
        self.store.save(&self.draft.pack()?)?;
        let lacking =
            self.draft.nodes.iter().filter(|(board, _)| self.draft.lacks_deviation(**board));
        self.search(lacking.map(|(&board, node)| (board, node.depth.max(1))).collect())
    }

    /// Searches until every position has a deviation, and one that is as deep as it deserves.
    pub fn deepen(&mut self, depths: Depths) -> Result<(), BookError> {
        for short_by in
            (0..depths.most.saturating_sub(FIRST_DEPTH).max(1)).step_by(DEEPENING_STEP).rev()
        {
            let whole = Scope { roots: &self.draft.earliest(), moves: u32::MAX, least_depth: 0 };
            self.settle(whole, depths.less(short_by))?;
        }
        Ok(())
    }

    /// Follows the best deviations after `roots`, up to `moves` from the start, until the book has
    /// `positions`. Later positions are not deepened, since a depth that suits an opening may take
    /// hours near the endgame.
    pub fn extend(
        &mut self,
        roots: Roots,
        positions: usize,
        moves: u32,
        depths: Depths,
    ) -> Result<(), BookError> {
        let roots = match roots {
            Roots::Earliest if self.draft.nodes.is_empty() => vec![Board::START.canonical().0],
            Roots::Earliest => self.draft.earliest(),
            Roots::Opening(board) => vec![board.canonical().0],
            Roots::Dealt(moves) => self.draft.after(moves).ok_or_else(|| {
                io::Error::other(format!("it has no position {moves} moves from the start"))
            })?,
        };
        self.add(roots.clone(), depths.most)?;
        loop {
            self.settle(Scope { roots: &roots, moves, least_depth: depths.least }, depths)?;
            let size = self.draft.nodes.len();
            let round =
                (size / ROUND_SHARE).max(SMALLEST_ROUND).min(positions.saturating_sub(size));
            let likeliest = self.draft.frontier(&roots, moves).into_iter().take(round);
            let jobs: Vec<_> = likeliest.map(|board| (board, depths.least)).collect();
            if jobs.is_empty() {
                return Ok(());
            }
            self.search(jobs)?;
        }
    }

    /// Backs up the values and replaces the file, even after a job was stopped.
    pub fn finish(mut self) -> Result<Book, BookError> {
        let book = self.draft.pack()?;
        self.store.close(&book)?;
        Ok(book)
    }

    /// Adds positions. The late ones go first, so that no search looks at a move that is about to
    /// join the book.
    fn add(&mut self, boards: Vec<Board>, depth: u8) -> Result<(), BookError> {
        let missing = self.draft.missing(boards);
        if self.draft.nodes.len() + missing.len() > MAX_POSITIONS {
            return Err(BookError::TooLarge);
        }
        let mut stages = missing.chunk_by(|&a, &b| stage(a) == stage(b));
        stages.try_for_each(|boards| {
            self.search(boards.iter().map(|&board| (board, depth)).collect())
        })
    }

    /// Searches until each position has a deviation, and within `scope` one that is as deep as it
    /// deserves. That takes rounds, since new values move the best lines.
    fn settle(&mut self, scope: Scope, depths: Depths) -> Result<(), BookError> {
        loop {
            self.draft.back_up();
            let jobs = self.due(scope, depths);
            if jobs.is_empty() {
                return Ok(());
            }
            self.search(jobs)?;
        }
    }

    /// A round of `settle`'s searches, the best lines first.
    fn due(&self, scope: Scope, depths: Depths) -> Vec<(Board, u8)> {
        let concessions = self.draft.concessions(scope.roots);
        let concession = |board| concessions.get(&board).copied().unwrap_or(i32::MAX);
        let due = self.draft.nodes.iter().filter_map(|(&board, node)| {
            // Most deviations are bad, and a cheap search shows it.
            if self.draft.lacks_deviation(board) {
                return Some((board, depths.least));
            }
            let depth = depths.after(concession(self.draft.deviation(board).unwrap_or(board)));
            (scope.covers(board, node) && node.depth < depth).then_some((board, depth))
        });
        let mut jobs: Vec<_> = due.collect();
        jobs.sort_by_cached_key(|&(board, _)| concession(board));
        jobs
    }

    /// Finds each board's deviation, at the depth beside it.
    fn search(&mut self, jobs: Vec<(Board, u8)>) -> Result<(), BookError> {
        let Some(deepest) = jobs.iter().map(|&(_, depth)| depth).max() else { return Ok(()) };
        self.progress.planned(jobs.len(), self.draft.nodes.len(), deepest);
        let done = Mutex::new(Vec::new());
        let work = |(board, depth): (Board, u8)| {
            let (mut choices, outside) = self.draft.split_moves(board);
            if !outside.is_empty() {
                choices.push(self.searchers.best_of(board, outside, depth, self.control)?);
            }
            let node = Node::new(depth, choices);
            self.store.append(board, &node)?;
            self.progress.searched();
            lock(&done).push((board, node));
            Ok(())
        };
        let result = jobs.into_iter().par_bridge().try_for_each(work);
        self.draft.nodes.extend(lock(&done).drain(..));
        result
    }
}
