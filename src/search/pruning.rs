//! Ways to settle a node without searching its moves.
//!
//! Multi-ProbCut rests on one observation: a shallow search predicts a deep one, with an error
//! whose size can be measured. If the shallow value misses the window by a safe multiple of that
//! error, the deep one is taken to miss it too. How safe is the node's `Confidence`.
//!
//! The error differs from board to board, and the network says how much. So quiet lines are cut
//! early, and the time goes to the wild ones.

use super::endgame::stability_ceiling;
use super::node::{Effort, Node};
use super::watch::Aborted;
use super::wipe_out::is_endangered;
use super::worker::Worker;
use crate::eval::{Estimate, Value};
use crate::rules::kernel::Kernel;

/// A probe looks two moves further for every so many moves of depth, or at the end of the game for
/// every so many empty squares beyond `PROBE_EMPTIES`.
const MIDGAME_PROBE_STEP: u32 = 6;
const ENDGAME_PROBE_STEP: u32 = 4;
const PROBE_EMPTIES: u32 = 10;
/// The static value's errors have long tails, so it cuts only past so many sixteenths of the margin:
/// at each depth, and where a probe will get a second chance to cut with less risk.
const STATIC_SIXTEENTHS: [i32; 5] = [0, 17, 18, 19, 24];
const SIXTEENTHS_BEFORE_PROBE: i32 = 36;
/// A lead is safer than a deficit by so many: keeping it takes one good move, where a side that is
/// behind has all its moves to find a way back.
const MOVERS_EDGE: i32 = 3;

impl<K: Kernel> Worker<'_, K> {
    /// ProbCut with no search at all. Most nodes near the horizon end here.
    #[inline(always)]
    pub fn static_cutoff(&mut self, node: &Node) -> Option<Value> {
        let (lead, margin) = self.lead_and_margin(node, 0)?;
        let sixteenths = match probe_depth(node) {
            0 => STATIC_SIXTEENTHS[(node.effort.depth as usize).min(STATIC_SIXTEENTHS.len() - 1)],
            _ => SIXTEENTHS_BEFORE_PROBE,
        };
        let high = 16 * lead.0 > margin.0 * (sixteenths - MOVERS_EDGE);
        let low = 16 * lead.0 < -margin.0 * (sixteenths + MOVERS_EDGE);
        (high || low).then(|| node.bound(high))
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
        match probe_depth(node) {
            0 => Ok(None),
            depth => self.probe(node, depth),
        }
    }

    /// A bound outside the node's window, if a search of this depth clears it by a safe margin.
    #[inline(always)]
    fn probe(&mut self, node: &Node, depth: u32) -> Result<Option<Value>, Aborted> {
        let Some((lead, margin)) = self.lead_and_margin(node, depth) else { return Ok(None) };
        // The static value says on which side a probe could succeed.
        let leans_high = lead > Value(0);
        let alpha = node.threshold() + if leans_high { margin } else { -margin };
        if alpha >= Value::MAX || alpha <= -Value::MAX {
            return Ok(None);
        }
        let probe = Node::new(node.board, Effort::shallow(depth), alpha, alpha + Value::STEP);
        let agrees =
            (self.search(&Node { expects_cutoff: leans_high, ..probe })? > alpha) == leans_high;
        Ok(agrees.then(|| node.bound(leans_high)))
    }

    /// How far the static value is above the window, and by how much a probe of this depth must
    /// miss the window, if the node may be pruned at all.
    #[inline(always)]
    fn lead_and_margin(&mut self, node: &Node, probe_depth: u32) -> Option<(Value, Value)> {
        let Effort { depth, confidence } = node.effort;
        let sixteenths = confidence.sixteenths()?;
        if !node.is_null_window() {
            return None;
        }
        let estimate = self.estimate(node.board);
        let lead = estimate.value - node.threshold();
        if is_endangered(if lead > Value(0) { node.board } else { node.board.pass() }) {
            return None;
        }
        let spread = self.team.network.spread(node.board.empties(), probe_depth, depth);
        let margin = Value(spread.0 * estimate.risk() * sixteenths / (16 * Estimate::USUAL_RISK));
        Some((lead, margin))
    }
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
