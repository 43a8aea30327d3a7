//! Ranking moves in a proof: not by which is best, but by which is quickest to prove good enough.
//!
//! To prove a move, every reply must be refuted, so its work is a sum over the replies. To refute a
//! reply takes one answer, so that work is the least over the answers. The work of a board without
//! looking ahead grows with its replies and with the stable discs that the prover still lacks, and
//! halves with every few discs in the prover's favour. This finds smaller proofs than a search by value of twice the depth.

use std::cmp::Reverse;

use super::children::{Child, Children};
use super::endgame::{reply_count, stable_discs_to_beat};
use super::node::Node;
use super::prospects::Prospects;
use super::worker::Worker;
use crate::eval::Value;
use crate::rules::Board;
use crate::rules::kernel::{Kernel, tuned};

/// A lead of this much more halves the work.
const HALVING: Value = Value::discs(8);
/// What a move's value is reduced by, each time that the replies or the missing stable discs double.
const REPLY_CHARGE: Value = Value::discs(20);
const STABILITY_CHARGE: Value = Value::discs(16);
/// A node this far below its window will most likely need all its moves, in any order.
const HOPELESS: Value = Value::discs(6);
/// Moves that seem this much harder than the easiest are not looked into.
const CONTENDER: Value = Value::discs(11);
/// From how many empty squares a look of each depth repays its cost.
const LOOKS: [(u32, u32); 3] = [(21, 4), (18, 2), (15, 1)];
/// Outweighs any value.
const TIER: i32 = Value::discs(256).0;

/// How many moves to look ahead, and the stable discs that would end the proof.
#[derive(Clone, Copy)]
struct Look {
    depth: u32,
    needed: u32,
}

impl<K: Kernel> Worker<'_, K> {
    /// Ranks the moves of a null-window node that reaches the end.
    #[inline(always)]
    pub fn rank_by_proof_size(&mut self, node: &Node, children: &mut Children) {
        let empties = node.board.empties();
        let mut fewest = u32::MAX;
        for child in children.iter_mut() {
            let replies = reply_count(self.kernel.moves(child.board));
            child.rank = -(replies as i32);
            fewest = fewest.min(replies);
        }
        if self.evaluate(node.board) + HOPELESS < node.alpha {
            return;
        }
        // The network is slow beside a small proof, so there it sees only moves with few replies.
        let most_replies = fewest + (empties / 2).saturating_sub(5);
        let needed = stable_discs_to_beat(node.alpha.margin_below());
        for child in children.iter_mut() {
            let replies = child.rank.unsigned_abs();
            if replies <= most_replies {
                let value = self.evaluate(child.board);
                child.rank = TIER + self.ease(child.board, value, replies, needed).0;
            }
        }
        if let Some(&(_, depth)) = LOOKS.iter().find(|&&(from, _)| empties >= from) {
            self.promote_easiest(children, Look { depth, needed });
        }
    }

    /// Looks ahead from each move that seems easy, and ranks first the one with the least work.
    #[inline(always)]
    fn promote_easiest(&mut self, children: &mut [Child], look: Look) {
        children.sort_unstable_by_key(|child| Reverse((child.rank, child.square)));
        let contenders = children.partition_point(|c| c.rank >= children[0].rank - CONTENDER.0);
        if contenders > 1 {
            let (mut easiest, mut least) = (0, u64::MAX);
            for (index, child) in children[..contenders].iter().enumerate() {
                let work = tuned!(self.kernel, Self::work(&mut *self, child.board, look, least));
                if work < least {
                    (easiest, least) = (index, work);
                }
            }
            children[easiest].rank += TIER;
        }
    }

    /// How easy it seems to refute all the replies on a board, as a value for the side that must.
    #[inline(always)]
    fn ease(&self, board: Board, value: Value, replies: u32, needed: u32) -> Value {
        let missing =
            needed.saturating_sub(self.kernel.stable_discs(board.opponent, board.player).len());
        -value - charge(REPLY_CHARGE, replies) - charge(STABILITY_CHARGE, missing)
    }

    /// The work of refuting all the replies on a board. The sum stops once it passes `limit`.
    #[inline(always)]
    fn work(&mut self, board: Board, look: Look, limit: u64) -> u64 {
        let replies = self.kernel.moves(board);
        if replies.is_empty() {
            return self.work_to_answer(board.pass(), look, limit);
        }
        if look.depth == 1 {
            let mut prospects = Prospects::default();
            self.foresee(board, replies, &mut prospects);
            return prospects.estimates.iter().map(|estimate| work_at(estimate.value)).sum();
        }
        let mut sum = 0;
        for reply in replies {
            sum += self.work_to_answer(self.kernel.play(board, reply), look, limit - sum);
            if sum >= limit {
                break;
            }
        }
        sum
    }

    /// The work of proving the answer that seems easiest.
    #[inline(always)]
    fn work_to_answer(&mut self, board: Board, look: Look, limit: u64) -> u64 {
        let answers = self.kernel.moves(board);
        if look.depth == 1 || answers.is_empty() {
            return work_at(self.evaluate(board));
        }
        let (mut prospects, mut easiest) = (Prospects::default(), (Value(-TIER), board));
        self.foresee(board, answers, &mut prospects);
        for (_, child, estimate) in prospects.iter() {
            let replies = reply_count(self.kernel.moves(child));
            let ease = self.ease(child, estimate.value, replies, look.needed);
            easiest = if ease > easiest.0 { (ease, child) } else { easiest };
        }
        if look.depth == 2 {
            return work_at(easiest.0);
        }
        let look = Look { depth: look.depth - 2, ..look };
        tuned!(self.kernel, Self::work(&mut *self, easiest.1, look, limit))
    }
}

/// So much for each doubling of one more than `count`, with straight lines between whole powers.
#[inline(always)]
fn charge(Value(each): Value, count: u32) -> Value {
    let doublings = (count + 1).ilog2();
    Value(each * (doublings as i32 - 1) + ((each * (count + 1) as i32) >> doublings))
}

/// Two to the power of minus `ease / HALVING`, scaled, with straight lines between whole powers.
#[inline(always)]
fn work_at(ease: Value) -> u64 {
    let shortfall = (Value::MAX - ease).0;
    ((HALVING.0 + shortfall % HALVING.0) as u64) << (shortfall / HALVING.0)
}
