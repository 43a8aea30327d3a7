//! The score so far. Games may be added in any order, and each costs a few dozen bytes.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};

use serde::Serialize;

use super::statistics::{Pentanomial, Sample, elo};
use super::{Settings, SprtResult};
use crate::record::journal::{End, GameLine, Winner};

/// Games lost other than on the board.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug, Serialize)]
pub struct Forfeits {
    pub time: u64,
    pub illegal: u64,
    pub crash: u64,
    pub resign: u64,
}

/// One engine's results against all its opponents.
#[derive(Clone, PartialEq, Debug, Serialize)]
pub struct Row {
    /// The engine.
    pub name: String,
    /// Games played.
    pub games: u64,
    /// Games won, forfeits included.
    pub wins: u64,
    /// Games drawn.
    pub draws: u64,
    /// Games lost, forfeits included.
    pub losses: u64,
    /// Its share of the points, 0 to 1.
    pub score: f64,
    /// The Elo lead that the score stands for, if finite.
    pub elo: Option<f64>,
    /// Half its 95% interval, from whole pairs.
    pub elo_error: Option<f64>,
    /// The mean disc margin of the games that were played out.
    pub margin: Option<f64>,
    /// Half its 95% interval, from whole pairs.
    pub margin_error: Option<f64>,
    /// Its whole pairs, by points scored.
    pub pentanomial: Pentanomial,
    /// Its forfeits.
    pub forfeits: Forfeits,
    /// Its games that repeat another, move for move.
    pub repeated: u64,
    /// Its mean thinking time a game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ms_per_game: Option<f64>,
}

/// What one game gave one engine.
#[derive(Clone, Copy)]
struct Share {
    half_points: usize,
    margin: Option<i32>,
}

#[derive(Clone, Default)]
struct Tally {
    /// Losses, draws and wins.
    results: [u64; 3],
    pairs: Pentanomial,
    margins: Sample,
    pair_margins: Sample,
    forfeits: Forfeits,
    repeated: u64,
    microseconds: u64,
}

impl Tally {
    fn add_game(&mut self, share: Share, end: End, ms: f64) {
        self.results[share.half_points] += 1;
        self.microseconds = self.microseconds.saturating_add((1e3 * ms).round() as u64);
        if let Some(margin) = share.margin {
            self.margins.add(margin.into(), 1);
        }
        let lost = u64::from(share.half_points == 0);
        match end {
            End::Normal => {}
            End::Time => self.forfeits.time += lost,
            End::Illegal => self.forfeits.illegal += lost,
            End::Crash => self.forfeits.crash += lost,
            End::Resign => self.forfeits.resign += lost,
        }
    }

    fn add_pair(&mut self, first: Share, second: Share) {
        self.pairs.0[first.half_points + second.half_points] += 1;
        if let (Some(first), Some(second)) = (first.margin, second.margin) {
            self.pair_margins.add((first + second).into(), 1);
        }
    }

    fn row(&self, name: &str) -> Row {
        let [losses, draws, wins] = self.results;
        let games = losses + draws + wins;
        let per_game = |total: f64| total / games.max(1) as f64;
        let score = per_game(wins as f64 + draws as f64 / 2.0);
        let elo = Some(elo(score)).filter(|elo| elo.is_finite());
        Row {
            name: name.into(),
            games,
            wins,
            draws,
            losses,
            score,
            elo,
            elo_error: elo.map(|_| self.pairs.elo_error(score)),
            margin: self.margins.mean(),
            margin_error: self.pair_margins.error().map(|error| error / 2.0),
            pentanomial: self.pairs,
            forfeits: self.forfeits,
            repeated: self.repeated,
            ms_per_game: Some(per_game(self.microseconds as f64).round() / 1e3),
        }
    }
}

/// The results of one match.
pub struct Standings {
    settings: Settings,
    tallies: Vec<Tally>,
    /// The numbers of the games counted.
    played: HashSet<u64>,
    /// Pairs with one game played, and what it gave Black and White.
    half_pairs: HashMap<u64, [Share; 2]>,
    /// A hash of each different game.
    distinct: HashSet<u64>,
    hasher: RandomState,
}

impl Standings {
    /// A match with no games yet.
    pub fn new(settings: Settings) -> Self {
        Self {
            tallies: vec![Tally::default(); settings.engines.len()],
            settings,
            played: HashSet::new(),
            half_pairs: HashMap::new(),
            distinct: HashSet::new(),
            hasher: RandomState::new(),
        }
    }

    /// Counts a game, given who had Black and White, and says whether its number was new.
    pub(super) fn add(&mut self, line: &GameLine, engines: [usize; 2]) -> bool {
        if !self.played.insert(line.game) {
            return false;
        }
        let half_points = match line.winner {
            Winner::Black => 2,
            Winner::Draw => 1,
            Winner::White => 0,
        };
        let shares = [
            Share { half_points, margin: line.margin },
            Share { half_points: 2 - half_points, margin: line.margin.map(|margin| -margin) },
        ];
        let is_new =
            self.distinct.insert(self.hasher.hash_one((engines, &line.start, &line.moves)));
        let earlier = self.half_pairs.remove(&line.pair);
        for (side, ms) in [line.black_ms, line.white_ms].into_iter().enumerate() {
            let tally = &mut self.tallies[engines[side]];
            tally.add_game(shares[side], line.end, ms);
            tally.repeated += u64::from(!is_new);
            if let Some(earlier) = earlier {
                tally.add_pair(earlier[1 - side], shares[side]);
            }
        }
        if earlier.is_none() {
            self.half_pairs.insert(line.pair, shares);
        }
        true
    }

    /// The match that these are the results of.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The numbers of the games counted.
    pub fn played(&self) -> &HashSet<u64> {
        &self.played
    }

    /// How many games repeat another with the same engines and colours, move for move.
    pub fn repeated(&self) -> usize {
        self.played.len() - self.distinct.len()
    }

    /// A row for each engine, in the order in which they were given.
    pub fn rows(&self) -> impl Iterator<Item = Row> {
        self.tallies.iter().zip(&self.settings.engines).map(|(tally, e)| tally.row(&e.name))
    }

    /// The first engine's test, if the match has one.
    pub fn sprt(&self) -> Option<SprtResult> {
        self.settings.sprt.map(|sprt| sprt.test(self.tallies[0].pairs))
    }
}
