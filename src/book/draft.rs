//! A book that can change: negamax, and the choice of where to work next.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::file::Packer;
use super::node::{Choice, DISC, Node, child, legal_moves};
use super::{Book, BookError};
use crate::rules::{Board, Move};

/// When choosing a line to extend, one more move counts as much as giving up this much. A lower
/// cost makes the book narrow and long, a higher one wide and short.
const COST_OF_A_MOVE: i32 = DISC / 10;
/// A lopsided opening is decided whatever the book knows. So of several, one that is this many discs
/// less level than the best counts as having given up a disc.
const LEAD_PER_CONCESSION: i32 = 6;

/// Nodes by their canonical boards.
#[derive(Default)]
pub(super) struct Draft {
    pub nodes: BTreeMap<Board, Node>,
}

impl Draft {
    pub fn of(book: &Book) -> Self {
        Self { nodes: book.nodes().collect() }
    }

    /// Backs up the values, and packs the result.
    pub fn pack(&mut self) -> Result<Book, BookError> {
        self.back_up();
        let mut packer = Packer::new();
        self.nodes.iter().try_for_each(|(&board, node)| packer.add(board, node))?;
        Ok(packer.finish())
    }

    /// Adds another book's positions. Where both have one, the deeper search is kept.
    pub fn merge(&mut self, other: &Book) {
        for (board, node) in other.nodes() {
            if self.nodes.get(&board).is_none_or(|own| own.depth < node.depth) {
                self.nodes.insert(board, node);
            }
        }
    }

    /// A board's moves: those that stay in the book, with their values, and those that leave it.
    pub fn split_moves(&self, board: Board) -> (Vec<Choice>, Vec<Move>) {
        let (mut inside, mut outside) = (Vec::new(), Vec::new());
        for mv in legal_moves(board) {
            match self.nodes.get(&child(board, mv)) {
                Some(next) => inside.push(Choice { mv, value: -next.value() }),
                None => outside.push(mv),
            }
        }
        (inside, outside)
    }

    /// Whether a position's deviation has joined the book, so that the next best must be found.
    pub fn lacks_deviation(&self, board: Board) -> bool {
        self.deviation(board).is_none() && !self.split_moves(board).1.is_empty()
    }

    /// The board that a position's deviation leads to.
    pub fn deviation(&self, board: Board) -> Option<Board> {
        let mut listed = self.nodes[&board].choices.iter().map(|choice| child(board, choice.mv));
        listed.find(|next| !self.nodes.contains_key(next))
    }

    /// Negamax: gives each move within the book the value of the position that it leads to.
    pub fn back_up(&mut self) {
        for board in self.children_first() {
            let (mut choices, outside) = self.split_moves(board);
            let node = self.nodes.get_mut(&board).expect("the board is one of the keys");
            choices.extend(node.choices.iter().filter(|choice| outside.contains(&choice.mv)));
            *node = Node::new(node.depth, choices);
        }
    }

    /// The positions with the fewest discs, where play usually begins.
    pub fn earliest(&self) -> Vec<Board> {
        let most_empties = self.nodes.keys().map(|board| board.empties()).max();
        self.nodes.keys().copied().filter(|board| Some(board.empties()) == most_empties).collect()
    }

    /// The positions so many moves from the start, if there are any.
    pub fn after(&self, moves: u32) -> Option<Vec<Board>> {
        let boards = self.nodes.keys().copied().filter(|board| board.move_number() == moves);
        Some(Vec::from_iter(boards)).filter(|boards| !boards.is_empty())
    }

    /// For each position that play from `roots` can reach, deviations' results included: the least
    /// that the two sides together must give up to get there.
    pub fn concessions(&self, roots: &[Board]) -> HashMap<Board, i32> {
        let mut concessions = self.handicaps(roots);
        for board in self.children_first().into_iter().rev() {
            let Some(&so_far) = concessions.get(&board) else { continue };
            let node = &self.nodes[&board];
            for choice in &node.choices {
                let total = so_far + i32::from(node.value() - choice.value);
                let least = concessions.entry(child(board, choice.mv)).or_insert(total);
                *least = total.min(*least);
            }
        }
        concessions
    }

    /// What each root counts as having given up already.
    fn handicaps(&self, roots: &[Board]) -> HashMap<Board, i32> {
        let lead = |board| self.nodes.get(board).map_or(0, |node| i32::from(node.value()).abs());
        let least = roots.iter().map(lead).min().unwrap_or(0);
        roots.iter().map(|board| (*board, (lead(board) - least) / LEAD_PER_CONCESSION)).collect()
    }

    /// The positions just outside the book that good play is likeliest to reach, likeliest first.
    /// None is more than `moves` moves from the start.
    pub fn frontier(&self, roots: &[Board], moves: u32) -> Vec<Board> {
        let mut frontier: Vec<_> = (self.concessions(roots).into_iter())
            .filter(|&(board, _)| board.move_number() <= moves && self.could_add(board))
            .collect();
        frontier.sort_by_key(|&(board, concession)| {
            (concession + COST_OF_A_MOVE * board.move_number() as i32, board)
        });
        frontier.into_iter().map(|(board, _)| board).collect()
    }

    /// Those of `boards` that the book lacks, each once and in canonical form.
    pub fn missing(&self, boards: impl IntoIterator<Item = Board>) -> Vec<Board> {
        let boards: HashSet<_> = boards.into_iter().map(|board| board.canonical().0).collect();
        let mut missing: Vec<_> =
            boards.into_iter().filter(|&board| self.could_add(board)).collect();
        missing.sort_by_cached_key(|&board| (stage(board), board));
        missing
    }

    /// A finished game has no moves to list, so it is never stored.
    fn could_add(&self, board: Board) -> bool {
        !self.nodes.contains_key(&board) && !board.is_over()
    }

    fn children_first(&self) -> Vec<Board> {
        let mut boards: Vec<_> = self.nodes.keys().copied().collect();
        boards.sort_by_cached_key(|&board| stage(board));
        boards
    }
}

/// Falls with every move, even a pass.
pub(super) fn stage(board: Board) -> (u32, bool) {
    (board.empties(), board.moves().is_empty())
}
