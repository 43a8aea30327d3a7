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
use crate::rules::Board;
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

/// How far from its window a static value settles a node. Brothers all have the same.
#[derive(Clone, Copy)]
pub struct StaticMargins {
    threshold: Value,
    /// On a board of usual risk.
    below: Value,
    above: Value,
    /// The node's value if it is settled below the window, and above it.
    bounds: [Value; 2],
}

impl StaticMargins {
    #[inline(always)]
    pub fn cutoff(self, board: Board, estimate: Estimate) -> Option<Value> {
        let lead = (estimate.value - self.threshold).0 * Estimate::USUAL_RISK;
        let high = lead > self.above.0 * estimate.risk();
        let low = lead < -self.below.0 * estimate.risk();
        ((high || low) && may_be_trusted(board, high)).then(|| self.bounds[usize::from(high)])
    }
}

impl<K: Kernel> Worker<'_, K> {
    /// ProbCut with no search at all. Most nodes near the horizon end here.
    #[inline(always)]
    pub fn static_cutoff(&mut self, node: &Node) -> Option<Value> {
        self.static_margins(node)?.cutoff(node.board, self.estimate(node.board))
    }

    /// The node's margins, if it may be pruned at all.
    #[inline(always)]
    pub fn static_margins(&self, node: &Node) -> Option<StaticMargins> {
        let margin = self.margin(node, 0)?;
        let sixteenths = match probe_depth(node) {
            0 => STATIC_SIXTEENTHS[(node.effort.depth as usize).min(STATIC_SIXTEENTHS.len() - 1)],
            _ => SIXTEENTHS_BEFORE_PROBE,
        };
        Some(StaticMargins {
            threshold: node.threshold(),
            below: Value(margin.0 * (sixteenths + MOVERS_EDGE) / 16),
            above: Value(margin.0 * (sixteenths - MOVERS_EDGE) / 16),
            bounds: [node.bound(false), node.bound(true)],
        })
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
        let Some(margin) = self.margin(node, depth) else { return Ok(None) };
        let estimate = self.estimate(node.board);
        let margin = Value(margin.0 * estimate.risk() / Estimate::USUAL_RISK);
        // The static value says on which side a probe could succeed.
        let leans_high = estimate.value > node.threshold();
        let alpha = node.threshold() + if leans_high { margin } else { -margin };
        if alpha >= Value::MAX || alpha <= -Value::MAX || !may_be_trusted(node.board, leans_high) {
            return Ok(None);
        }
        let probe = Node::new(node.board, Effort::shallow(depth), alpha, alpha + Value::STEP);
        let agrees =
            (self.search(&Node { expects_cutoff: leans_high, ..probe })? > alpha) == leans_high;
        Ok(agrees.then(|| node.bound(leans_high)))
    }

    /// By how much a probe of this depth must miss the window on a board of usual risk, if the node
    /// may be pruned at all.
    #[inline(always)]
    fn margin(&self, node: &Node, probe_depth: u32) -> Option<Value> {
        let Effort { depth, confidence } = node.effort;
        let sixteenths = confidence.sixteenths().filter(|_| node.is_null_window())?;
        let spread = self.team.network.spread(node.board.empties(), probe_depth, depth);
        Some(Value(spread.0 * sixteenths / 16))
    }
}

/// Whether a guess may settle a board in favour of the mover, or else of its opponent.
#[inline(always)]
fn may_be_trusted(board: Board, for_mover: bool) -> bool {
    !is_endangered(if for_mover { board } else { board.pass() })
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
