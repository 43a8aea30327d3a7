//! One iteration over the moves at the root, giving the best few a score each.

use super::Bound;
use super::children::Children;
use super::node::{Best, Effort, Node};
use super::watch::Aborted;
use super::wipe_out::Fate;
use super::worker::Worker;
use crate::eval::Value;
use crate::rules::kernel::Kernel;
use crate::rules::{Board, Move};

/// Half the width of the first window of a midgame iteration, around the last iteration's value.
const ASPIRATION: Value = Value::discs(2);

/// A move at the root and the latest that is known about it.
#[derive(Clone, Copy, Debug)]
pub struct RootMove {
    pub mv: Move,
    pub value: Value,
    pub bound: Option<Bound>,
    /// The iteration that gave `value`.
    pub effort: Effort,
    /// It needs a search only while this is open.
    pub fate: Fate,
}

impl RootMove {
    pub fn new(mv: Move) -> Self {
        Self { mv, value: Value(0), bound: None, effort: Effort::shallow(0), fate: Fate::Open }
    }
}

impl<K: Kernel> Worker<'_, K> {
    /// Brings the best of `moves` to the front, with its value.
    ///
    /// The search is quickest in a narrow window around the right value, so it starts with one
    /// around the last iteration's value and widens it on the side where it fails.
    pub fn find_best(
        &mut self,
        board: Board,
        effort: Effort,
        moves: &mut [RootMove],
    ) -> Result<(), Aborted> {
        let reaches_end = effort.depth == board.empties();
        let (mut guess, mut width) = (moves[0].value, ASPIRATION);
        if reaches_end {
            (guess, width) = (Value::discs(guess.nearest_margin()), Value::STEP);
        }
        let (mut alpha, mut beta) = (guess - width, guess + width);
        let mut widening = if reaches_end { Value::discs(2) } else { ASPIRATION };
        loop {
            let node =
                Node::new(board, effort, alpha.max(-Value::INFINITY), beta.min(Value::INFINITY));
            let value = self.search_root(&node, moves)?;
            if value <= node.alpha {
                alpha = value - width;
            } else if value >= node.beta {
                beta = value + width;
            } else {
                return Ok(());
            }
            width = width + widening;
            widening = widening + widening;
        }
    }

    /// Brings to the front a move that reaches `beta`, or else the best, with its value or a bound.
    pub fn find_in_window(&mut self, node: &Node, moves: &mut [RootMove]) -> Result<(), Aborted> {
        let (value, effort) = (self.search_root(node, moves)?, node.effort);
        if value <= node.alpha {
            moves[0] = RootMove { value, bound: Some(Bound::Upper), effort, ..moves[0] };
        }
        Ok(())
    }

    /// Searches the moves in one window. A move that beats `alpha` goes to the front at once, so
    /// that an iteration that is cut short still leaves the best move known there.
    fn search_root(&mut self, node: &Node, moves: &mut [RootMove]) -> Result<Value, Aborted> {
        if let [RootMove { mv: Move::Pass, .. }] = moves {
            let value = -self.search(&node.passed())?;
            promote(node, moves, Best { value, square: None });
            return Ok(value);
        }
        let mut children =
            Children::in_order(node.board, moves.iter().filter_map(|m| m.mv.square()));
        let (mut best, mut tried) = (Best::NONE, 0);
        while best.value < node.beta && !children.is_empty() {
            let node = best.narrow(node);
            let found = self.search_next(&node, tried, &mut children)?;
            promote(&node, moves, found);
            best.raise(found);
            tried += 1;
        }
        Ok(best.value)
    }
}

/// Brings a move to the front, with its value, if that beats `alpha`.
fn promote(node: &Node, moves: &mut [RootMove], Best { value, square }: Best) {
    if value > node.alpha
        && let Some(index) = moves.iter().position(|root| root.mv.square() == square)
    {
        let bound = (value >= node.beta).then_some(Bound::Lower);
        moves[index] = RootMove { value, bound, effort: node.effort, ..moves[index] };
        moves[..=index].rotate_right(1);
    }
}
