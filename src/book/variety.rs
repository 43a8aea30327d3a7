//! Choosing among book moves, so that no two games need be alike.
//!
//! Each side has an allowance for the whole game, and pays out of it for every move that is worse
//! than the best. A margin for each move instead would add up to a lost game over a long line.

use super::draft::stage;
use super::node::DISC;
use crate::rules::Position;
use crate::search::Line;

/// The moves on which the allowance may be spent. Games have parted by then.
const VARIED_MOVES: u32 = 12;
/// How often a move's chance halves if it costs the whole allowance. More would play better, but
/// sixty games from the built-in book would no longer open in thirty ways.
const HALVINGS: f64 = 3.0;

/// What each side has given up in the current game.
#[derive(Default)]
pub struct Variety {
    /// Each position where a choice was made, and what that cost its mover.
    paid: Vec<(Position, i32)>,
}

impl Variety {
    /// Picks one of a position's book lines, given best first, within an allowance of `discs`.
    pub fn choose(
        &mut self,
        position: Position,
        lines: Vec<Line>,
        discs: u32,
        rng: &mut fastrand::Rng,
    ) -> Option<Line> {
        let best = lines.first()?.score.centidiscs();
        // A choice that is no earlier than this one was taken back, or was in another game.
        self.paid.retain(|(earlier, _)| stage(earlier.board()) > stage(position.board()));
        let allowance = self.allowance(position, discs);
        let own = self.paid.iter().filter(|(earlier, _)| earlier.side() == position.side());
        let left = (allowance - own.map(|(_, cost)| cost).sum::<i32>()).max(0);
        let loss = |line: &Line| best - line.score.centidiscs();
        let weight = |line: &Line| match loss(line) {
            loss if loss <= left => chance(loss, allowance),
            _ => 0,
        };
        // Two engines with the same seed would otherwise stray from the best move together.
        let mut rng = fastrand::Rng::with_seed(rng.u64(..) ^ position.board().player.0);
        let mut ticket = rng.u64(..lines.iter().map(weight).sum::<u64>());
        let chosen = lines.into_iter().find(|line| {
            let wins = ticket < weight(line);
            ticket = ticket.saturating_sub(weight(line));
            wins
        })?;
        self.paid.push((position, loss(&chosen)));
        Some(chosen)
    }

    /// Moves that came before the first choice were dealt by someone else. Games part there
    /// already, so those take their share of the allowance with them.
    fn allowance(&self, position: Position, discs: u32) -> i32 {
        if position.board().move_number() >= VARIED_MOVES {
            return 0;
        }
        let first = self.paid.first().map_or(position, |&(first, _)| first);
        // White's first turn follows one move, and Black's none.
        let dealt = first.board().move_number() / 2 * 2;
        discs as i32 * DISC * (VARIED_MOVES - dealt) as i32 / VARIED_MOVES as i32
    }
}

/// How likely a move is, in millionths of the best move's chance.
fn chance(loss: i32, allowance: i32) -> u64 {
    let part = f64::from(loss) / f64::from(allowance.max(1));
    (1e6 * (-HALVINGS * part).exp2()) as u64
}
