//! Discs that can never be flipped.

use super::Bitboard;
use super::kernel::{Kernel, LINE_ENDS, STEPS};

/// Those of `discs` that are proven stable against `others`.
///
/// A disc is safe along a line if the line is full, if the disc ends it, or if a stable disc of
/// its own colour stands next to it on that line. It is stable once it is safe along all four.
#[inline(always)]
pub fn stable_discs<K: Kernel>(kernel: K, discs: Bitboard, others: Bitboard) -> Bitboard {
    let full = kernel.full_lines(discs | others);
    let mut stable = 0;
    loop {
        let mut grown = discs.0;
        for line in 0..4 {
            // A shift that wraps around the board lands on a line's end, which is safe anyway.
            grown &= full[line] | LINE_ENDS[line] | stable << STEPS[line] | stable >> STEPS[line];
        }
        if grown == stable {
            return Bitboard(stable);
        }
        stable = grown;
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
