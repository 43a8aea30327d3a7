//! Discs that can never be flipped. The kernels hold the rule that finds them.

use super::kernel::{Kernel, Portable};
use super::{Bitboard, Board};

impl Board {
    /// The mover's discs that are proven stable.
    pub fn stable(self) -> Bitboard {
        Portable.stable_discs(self.player, self.opponent)
    }
}

#[cfg(test)]
mod tests {
    use crate::rules::{Colour, Game, Position};

    #[test]
    fn a_stable_disc_never_changes_colour() {
        let mut rng = fastrand::Rng::with_seed(2);
        for _ in 0..300 {
            let game = Game::random(&mut rng, 0);
            for pair in game.turns().windows(2) {
                let (before, after) = (pair[0].0, pair[1].0);
                let stable = before.stable();
                assert_eq!(after.stable() & stable, stable);
                assert_eq!(
                    after.discs(Colour::Black) & stable,
                    before.discs(Colour::Black) & stable
                );
            }
        }
    }

    #[test]
    fn edge_runs_from_a_corner_are_stable() {
        let position: Position = "8/8/8/8/8/p7/p7/pppP2PP b".parse().unwrap();
        let stable: Vec<_> = position.stable().into_iter().map(|s| s.to_string()).collect();
        assert_eq!(stable, ["a1", "b1", "c1", "g1", "h1", "a2", "a3"]);
    }
}
