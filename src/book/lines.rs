//! Looking a position up.

use super::file::Book;
use super::node::{Choice, Node};
use crate::rules::{Board, Move, Position};
use crate::search::{Line, Score};

impl Book {
    /// The book's moves in a position, best first, each with the book's best play after it.
    pub fn lines(&self, position: Position) -> Vec<Line> {
        let Some(node) = self.as_seen(position.board()) else { return Vec::new() };
        let line = |&Choice { mv, value }| {
            let best_reply = |&(board, mv): &(Board, Move)| {
                let next = board.after(mv.square());
                Some((next, self.as_seen(next)?.choices[0].mv))
            };
            let moves = std::iter::successors(Some((position.board(), mv)), best_reply);
            let moves = moves.map(|(_, mv)| mv).collect();
            Line::new(moves, Score::Estimate(value.into()), node.depth.into())
        };
        node.choices.iter().map(line).collect()
    }

    /// A board's node, with its moves turned to the board's own orientation.
    pub(super) fn as_seen(&self, board: Board) -> Option<Node> {
        let (canonical, symmetry) = board.canonical();
        let Node { depth, choices } = self.get(canonical)?;
        Some(Node::new(depth, choices.iter().map(|c| c.turned(symmetry.inverse())).collect()))
    }
}
