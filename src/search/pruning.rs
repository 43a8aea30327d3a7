//! Ways to settle a node without searching its moves.
//!
//! Multi-ProbCut rests on one observation: a shallow search predicts a deep one, with an error
//! whose size can be measured. If the shallow value misses the window by a safe multiple of that
//! error, the deep one is taken to miss it too. How safe is the node's `Confidence`.

use super::endgame::{SOLVER_EMPTIES, stability_ceiling};
use super::node::{Best, Effort, Node};
use super::ordering::Children;
use super::watch::Aborted;
use super::worker::Worker;
use crate::eval::Value;
use crate::rules::Board;
use crate::rules::kernel::Kernel;

/// A probe looks two moves further for every so many moves of depth, or at the end of the game for
/// every so many empty squares beyond `PROBE_EMPTIES`.
const MIDGAME_PROBE_STEP: u32 = 6;
const ENDGAME_PROBE_STEP: u32 = 4;
const PROBE_EMPTIES: u32 = 10;
/// A side is in danger with this few discs, against so many times as many.
const ENDANGERED_DISCS: u32 = 5;
const OUTNUMBERED: u32 = 3;
/// The deepest nodes that the static value settles more often than the table does.
const STATIC_DEPTH: u32 = 4;

impl<K: Kernel> Worker<'_, K> {
    /// ProbCut with no search at all. Most nodes near the horizon end here.
    #[inline(always)]
    pub fn static_cutoff(&mut self, node: &Node) -> Option<Value> {
        let mut margin = self.margin(node, 0)?;
        if probe_depth(node) > 0 {
            // A probe will get a second chance to cut, with less risk.
            margin = Value(margin.0 * 3 / 2);
        }
        let lead = self.evaluate(node.board) - node.threshold();
        (lead > margin || lead < -margin).then(|| node.bound(lead > margin))
    }

    /// A bound outside the node's window, from stable discs or from a probe.
    #[inline(always)]
    pub fn prune(&mut self, node: &Node) -> Result<Option<Value>, Aborted> {
        if node.reaches_end()
            && node.is_null_window()
            && let Some(ceiling) =
                stability_ceiling(self.kernel, node.board, node.alpha.margin_below())
        {
            return Ok(Some(Value::discs(ceiling)));
        }
        let depth = probe_depth(node);
        let Some(margin) = self.margin(node, depth).filter(|_| depth > 0) else { return Ok(None) };
        // The static value says on which side a probe could succeed.
        let leans_high = self.evaluate(node.board) > node.threshold();
        let alpha = node.threshold() + if leans_high { margin } else { -margin };
        if alpha >= Value::MAX || alpha <= -Value::MAX {
            return Ok(None);
        }
        let probe = Node::new(node.board, Effort::shallow(depth), alpha, alpha + Value::STEP);
        let agrees =
            (self.search(&Node { expects_cutoff: leans_high, ..probe })? > alpha) == leans_high;
        Ok(agrees.then(|| node.bound(leans_high)))
    }

    /// By how much a probe of this depth must miss the window, if the node may be pruned at all.
    #[inline(always)]
    fn margin(&self, node: &Node, probe_depth: u32) -> Option<Value> {
        let Effort { depth, confidence } = node.effort;
        let spread = self.team.network.spread(node.board.empties(), probe_depth, depth);
        confidence.margin(spread).filter(|_| node.is_null_window() && !nears_wipe_out(node.board))
    }

    /// A move that is known to reach `beta` without a search, which makes ranking them needless.
    #[inline(always)]
    pub fn early_cutoff(&mut self, node: &Node, children: &Children) -> Option<Best> {
        for child in children.iter() {
            if let Some(value) = self.known_value(&node.child(child.board))
                && -value >= node.beta
            {
                return Some(Best::of(child.square, -value));
            }
        }
        None
    }

    /// Near the horizon the static value most often settles a node, and further up the table does.
    #[inline(always)]
    fn known_value(&mut self, node: &Node) -> Option<Value> {
        match (node.reaches_end(), node.effort.depth) {
            (false, ..=STATIC_DEPTH) => self.static_cutoff(node),
            (true, ..=SOLVER_EMPTIES) => None,
            _ => self.team.table.get(node.board)?.answer(node),
        }
    }
}

/// A side with few discs usually stands well, so neither the network nor a probe sees it coming
/// when those few are all about to be taken.
#[inline(always)]
fn nears_wipe_out(board: Board) -> bool {
    let (own, other) = (board.player.len(), board.opponent.len());
    own.min(other) <= ENDANGERED_DISCS && OUTNUMBERED * own.min(other) <= own.max(other)
}

/// How deep to probe. Even depths are best, since the mover's last word flatters the odd ones.
#[inline(always)]
fn probe_depth(node: &Node) -> u32 {
    let depth = node.effort.depth;
    2 * if node.reaches_end() {
        depth.saturating_sub(PROBE_EMPTIES) / ENDGAME_PROBE_STEP
    } else {
        depth / MIDGAME_PROBE_STEP
    }
}
