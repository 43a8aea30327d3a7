//! Giving the static value a share of a shallow search's.
//!
//! The best of several estimates is often the one that errs most. The board's own estimate is a
//! second opinion, so near the horizon a node's value is a blend of the two. A blend keeps the order
//! of values, so alpha-beta still works: the moves are searched in the window that blends into the
//! node's own.

use super::node::Node;
use super::worker::Worker;
use crate::eval::Value;
use crate::rules::kernel::Kernel;

const WHOLE: i32 = 256;
/// The search's share of the whole at each depth. A deeper one needs no second opinion.
const SEARCH_SHARES: [i32; 9] = [WHOLE, 192, 224, 235, 240, 243, 245, 247, 248];

/// How one node's value follows from that of its best move.
#[derive(Clone, Copy)]
pub struct Blend {
    estimate: Value,
    share: i32,
}

impl Blend {
    /// The best move's value is the node's.
    const NONE: Self = Self { estimate: Value(0), share: WHOLE };

    /// The node's value, if its best move is worth `searched`. A wipe-out is a fact, and stays one.
    #[inline(always)]
    pub fn value(self, searched: Value) -> Value {
        if searched.0.abs() >= Value::MAX.0 {
            return searched;
        }
        self.estimate + Value(((searched - self.estimate).0 * self.share).div_euclid(WHOLE))
    }

    /// The least that a move must be worth for the node to reach `target`.
    #[inline(always)]
    pub fn needed_for(self, target: Value) -> Value {
        if target > Value::MAX || target <= -Value::MAX {
            return target;
        }
        let excess = Value(((self.estimate - target).0 * WHOLE).div_euclid(self.share));
        (self.estimate - excess).clamp(Value::STEP - Value::MAX, Value::MAX)
    }

    /// The node as its moves see it.
    #[inline(always)]
    pub fn window(self, node: &Node) -> Node {
        let beta = self.needed_for(node.beta);
        let above_alpha =
            if node.is_null_window() { beta } else { self.needed_for(node.alpha + Value::STEP) };
        Node { alpha: above_alpha - Value::STEP, beta, ..*node }
    }
}

impl<K: Kernel> Worker<'_, K> {
    /// The blend for a node. One that runs to the end of the game has none.
    #[inline(always)]
    pub fn blend(&mut self, node: &Node) -> Blend {
        match SEARCH_SHARES.get(node.effort.depth as usize) {
            Some(&share) if !node.reaches_end() => {
                Blend { estimate: self.estimate(node.board).value, share }
            }
            _ => Blend::NONE,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_is_worth_what_is_needed_exactly_if_the_node_reaches_its_target() {
        let mut rng = fastrand::Rng::with_seed(1);
        for share in SEARCH_SHARES.repeat(2000) {
            let mut value = || Value(rng.i32(-9000..9000).clamp(-Value::MAX.0, Value::MAX.0));
            let (blend, target) = (Blend { estimate: Value::estimate(value().0), share }, value());
            let needed = blend.needed_for(target);
            assert!(blend.value(needed) >= target && blend.value(needed - Value::STEP) < target);
        }
    }
}
