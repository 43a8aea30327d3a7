//! What a review comes to: the mistakes, the move that decided the game, and each player's totals.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::prose::name;
use super::{Review, ReviewedMove};
use crate::record::Record;
use crate::rules::Colour;

/// The losses, in discs, from which a move is marked. Smaller estimates are mostly noise.
const SLIP: f64 = 2.0;
const MISTAKE: f64 = 4.0;
const BLUNDER: f64 = 10.0;

/// How many mistakes are named.
const WORST: usize = 3;

/// How bad a move is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Grade {
    Sound,
    Slip,
    Mistake,
    Blunder,
}

impl Grade {
    /// A move that is proven to change the result is a mistake, however little it loses.
    pub fn of(mv: &ReviewedMove) -> Self {
        let changes_result =
            mv.is_exact() && mv.best_score.centidiscs().signum() != mv.score.centidiscs().signum();
        match mv.loss().discs() {
            BLUNDER.. => Self::Blunder,
            MISTAKE.. => Self::Mistake,
            _ if changes_result => Self::Mistake,
            SLIP.. => Self::Slip,
            _ => Self::Sound,
        }
    }

    /// The mark that follows such a move.
    pub fn mark(self) -> &'static str {
        match self {
            Self::Sound => "",
            Self::Slip => "?!",
            Self::Mistake => "?",
            Self::Blunder => "??",
        }
    }
}

impl Review {
    /// The marked moves that lost the most, worst first.
    pub(super) fn worst(&self) -> Vec<&ReviewedMove> {
        let mut marked: Vec<_> =
            self.moves.iter().filter(|mv| Grade::of(mv) > Grade::Sound).collect();
        marked.sort_by_key(|mv| Reverse(mv.loss().centidiscs()));
        marked.truncate(WORST);
        marked
    }

    /// The last move at which the loser could have drawn or won, or in a draw, anyone have won.
    ///
    /// An unfinished game has none, unless its end is proven or the side behind gave up.
    pub(super) fn last_chance(&self, record: &Record) -> Option<&ReviewedMove> {
        let last = self.moves.last()?;
        let winner = match last.after().centidiscs() {
            0 => None,
            1.. => Some(Colour::Black),
            _ => Some(Colour::White),
        };
        if !last.is_exact() && record.result?.score.winner() != winner {
            return None;
        }
        self.moves.iter().rfind(|mv| match winner {
            Some(winner) => mv.side() != winner && mv.best_score.centidiscs() >= 0,
            None => mv.best_score.centidiscs() > 0 && mv.score.centidiscs() <= 0,
        })
    }
}

/// One player's moves, added up.
#[derive(Clone, Copy, Default, PartialEq, Debug)]
pub struct Totals {
    pub games: usize,
    pub moves: usize,
    /// Moves that lost nothing.
    pub best_moves: usize,
    /// Mistakes and blunders.
    pub mistakes: usize,
    pub discs_lost: f64,
    /// The part of that which is proven.
    pub proven_lost: f64,
}

impl Totals {
    pub fn of(review: &Review, side: Colour) -> Self {
        let mut totals = Self::default();
        totals.add(review, side);
        totals
    }

    fn add(&mut self, review: &Review, side: Colour) {
        self.games += 1;
        for mv in review.moves.iter().filter(|mv| mv.side() == side) {
            self.moves += 1;
            self.best_moves += usize::from(mv.best() == mv.played);
            self.mistakes += usize::from(Grade::of(mv) >= Grade::Mistake);
            self.discs_lost += mv.loss().discs();
            self.proven_lost += if mv.is_exact() { mv.loss().discs() } else { 0.0 };
        }
    }

    pub fn lost_a_game(&self) -> f64 {
        self.discs_lost / self.games as f64
    }
}

/// The totals of everyone in a file of games. Players without names count as their colour.
#[derive(Default)]
pub struct Players(BTreeMap<String, Totals>);

impl Players {
    /// Counts one more game.
    pub fn add(&mut self, record: &Record, review: &Review) {
        for side in [Colour::Black, Colour::White] {
            self.0.entry(name(record, side)).or_default().add(review, side);
        }
    }

    /// The players, from the one who lost the fewest discs a game.
    pub(super) fn ranked(&self) -> Vec<(&str, &Totals)> {
        let mut players: Vec<_> =
            self.0.iter().map(|(name, totals)| (name.as_str(), totals)).collect();
        players.sort_by(|a, b| a.1.lost_a_game().total_cmp(&b.1.lost_a_game()));
        players
    }
}
