//! Ways to settle a node without searching its moves.

use super::endgame::stability_ceiling;
use super::node::{Best, Effort, Node};
use super::ordering::Children;
use super::watch::Aborted;
use super::worker::Worker;
use crate::eval::Value;
use crate::rules::kernel::Kernel;

/// The smallest nodes that are probed: by depth in the midgame, by empty squares at the end.
const PROBCUT_DEPTH: u32 = 3;
const PROBCUT_EMPTIES: u32 = 12;
/// The smallest nodes whose children are looked up before any is searched.
const TRANSPOSITION_DEPTH: u32 = 4;
const TRANSPOSITION_EMPTIES: u32 = 13;

impl<K: Kernel> Worker<'_, K> {
    /// A bound outside the node's window, if one can be had cheaply.
    #[inline(always)]
    pub fn prune(&mut self, node: &Node) -> Result<Option<Value>, Aborted> {
        if !node.is_null_window() {
            return Ok(None);
        }
        let mut probcut_depth = PROBCUT_DEPTH;
        if node.reaches_end() {
            let alpha = node.alpha.margin_below();
            if let Some(ceiling) = stability_ceiling(self.kernel, node.board, alpha) {
                return Ok(Some(Value::discs(ceiling)));
            }
            probcut_depth = PROBCUT_EMPTIES;
        }
        if node.effort.depth < probcut_depth { Ok(None) } else { self.probcut(node) }
    }

    /// Multi-ProbCut: a shallow search predicts a deep one, with an error whose size was measured
    /// for this evaluation. If the shallow value misses the window by a safe multiple of that
    /// error, the deep one is taken to miss it too.
    #[inline(always)]
    fn probcut(&mut self, node: &Node) -> Result<Option<Value>, Aborted> {
        let Effort { depth, confidence } = node.effort;
        let probe_depth = probe_depth(node);
        let spread = self.team.network.spread(node.board.empties(), probe_depth, depth);
        let Some(margin) = confidence.margin(spread) else { return Ok(None) };

        // Final margins are even, so at the end the line to cross lies between two of them.
        let (low, line, high) = if node.reaches_end() {
            let below = node.alpha.margin_below();
            (Value::discs(below), Value::discs(below + 1), Value::discs(below + 2))
        } else {
            (node.alpha, node.alpha, node.beta)
        };
        // The static value says on which side a probe could succeed.
        let guess = self.evaluate(node.board);
        let leans_high = guess > line;
        let alpha = if leans_high { line + margin } else { line - margin };
        if alpha >= Value::MAX || alpha <= -Value::MAX {
            return Ok(None);
        }
        let probe = Node {
            expects_cutoff: leans_high,
            ..Node::new(node.board, Effort::shallow(probe_depth), alpha, alpha + Value::STEP)
        };
        let agrees = (self.search(&probe)? > alpha) == leans_high;
        Ok(agrees.then_some(if leans_high { high } else { low }))
    }

    /// Enhanced transposition cutoff: a move that the table already knows to reach `beta`.
    #[inline(always)]
    pub fn transposition_cutoff(&self, node: &Node, children: &Children) -> Option<Best> {
        let smallest = if node.reaches_end() { TRANSPOSITION_EMPTIES } else { TRANSPOSITION_DEPTH };
        if node.effort.depth < smallest {
            return None;
        }
        for child in children.iter() {
            if let Some(entry) = self.team.table.get(child.board)
                && entry.effort() >= node.child(child.board).effort
                && -entry.upper() >= node.beta
            {
                return Some(Best { value: -entry.upper(), square: Some(child.square) });
            }
        }
        None
    }
}

/// How deep to probe. In the midgame, depths of the same parity agree best.
#[inline(always)]
fn probe_depth(node: &Node) -> u32 {
    let depth = node.effort.depth;
    if node.reaches_end() { depth.saturating_sub(10) / 4 * 2 } else { depth / 5 * 2 + depth % 2 }
}
