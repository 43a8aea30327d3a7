//! The six levels, and how the five weaker ones choose a move.
//!
//! Levels 2 and 3 err as people do. They do not play at random: they see the board a little wrongly,
//! overrating big flips and edges and sometimes forgetting what a square beside a corner gives away.

use std::cmp::Reverse;
use std::fmt;
use std::str::FromStr;

use crate::eval::{Value, classic};
use crate::rules::{Bitboard, Board, Square};
use crate::search::{Line, Report, Request, Score, plain};

/// A playing strength, from 1 to 6.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub struct Level(u8);

impl Level {
    /// Full strength.
    pub const FULL: Self = Self(6);

    /// From 1 to 6.
    pub fn number(self) -> u8 {
        self.0
    }

    /// Whether its moves take mere microseconds, in any position.
    pub fn is_instant(self) -> bool {
        self.style().is_some_and(|style| style.depth.max(style.solves_from) <= 2)
    }

    /// How this level plays, unless it is the full search.
    pub(super) fn style(self) -> Option<&'static Style> {
        STYLES.get(usize::from(self.0) - 1)
    }
}

impl FromStr for Level {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match (text.to_ascii_lowercase().as_str(), text.parse()) {
            ("easy", _) => Ok(Self(1)),
            ("medium", _) => Ok(Self(4)),
            ("grandmaster", _) => Ok(Self(5)),
            (_, Ok(number @ 1..=6)) => Ok(Self(number)),
            _ => Err("a level is 1 to 6, easy, medium or grandmaster".into()),
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// How one of the weaker levels plays.
pub(super) struct Style {
    depth: u32,
    evaluate: fn(Board) -> Value,
    /// With this many empty squares or fewer, it looks to the end of the game.
    solves_from: u32,
    taste: Option<Taste>,
}

/// What draws a human eye to a move, in hundredths of a disc.
struct Taste {
    per_flip: i32,
    edge: i32,
    corner: i32,
    /// Against a square beside an empty corner, on the turns when the danger is noticed.
    caution: i32,
    /// How often it is noticed, in percent.
    attention: u32,
    /// Each move's appeal varies by up to this much, so only a tempting move gains from it.
    whim: i32,
}

const STYLES: [Style; 5] = [
    Style { depth: 1, evaluate: disc_lead, solves_from: 0, taste: None },
    Style {
        depth: 1,
        evaluate: disc_lead,
        solves_from: 0,
        taste: Some(Taste {
            per_flip: 0,
            edge: 500,
            corner: 1500,
            caution: 1400,
            attention: 60,
            whim: 300,
        }),
    },
    Style {
        depth: 2,
        evaluate: classic::square_weights,
        solves_from: 0,
        taste: Some(Taste {
            per_flip: 25,
            edge: 60,
            corner: 0,
            caution: 0,
            attention: 0,
            whim: 120,
        }),
    },
    Style { depth: 4, evaluate: classic::square_weights, solves_from: 0, taste: None },
    Style { depth: 6, evaluate: classic::positional, solves_from: 10, taste: None },
];

/// The greedy player's view: discs on the board.
fn disc_lead(board: Board) -> Value {
    Value::discs(board.player.len() as i32 - board.opponent.len() as i32)
}

impl Style {
    /// Scores the moves as this level sees them, best first, with ties in random order.
    pub fn play(&self, request: &Request, rng: &mut fastrand::Rng) -> Report {
        let board = request.board;
        let depth = if board.empties() <= self.solves_from { board.empties() } else { self.depth };
        let mut report = plain::score_every_move(request, depth, self.evaluate);
        if let Some(taste) = &self.taste {
            let careful = rng.u32(0..100) < taste.attention;
            for line in &mut report.lines {
                if let (Score::Estimate(score), Some(square)) =
                    (&mut line.score, line.moves[0].square())
                {
                    *score =
                        (*score + taste.appeal(board, square, careful, rng)).clamp(-6400, 6400);
                }
            }
        }
        // The greedy level counts flips, even where a smaller flip would end the game in its favour.
        let greedy = self.depth == 1 && self.taste.is_none();
        let worth = |line: &Line| match line.moves[0].square() {
            Some(square) if greedy => board.flips(square).len() as i32,
            _ => line.score.centidiscs(),
        };
        report.lines.sort_by_cached_key(|line| (Reverse(worth(line)), rng.u32(..)));
        report.lines.truncate(request.lines);
        report
    }
}

impl Taste {
    fn appeal(&self, board: Board, square: Square, careful: bool, rng: &mut fastrand::Rng) -> i32 {
        let among = |squares: Bitboard| i32::from(squares.contains(square));
        self.per_flip * board.flips(square).len() as i32
            + self.edge * among(Bitboard::EDGES)
            + self.corner * among(Bitboard::CORNERS)
            - self.caution * among(classic::beside_empty_corners(board)) * i32::from(careful)
            + rng.i32(-self.whim..=self.whim)
    }
}

#[cfg(test)]
mod tests {
    use crate::{Control, Engine, Game, Limits};

    #[test]
    fn the_greedy_level_flips_the_most_discs_to_the_very_end() {
        let (mut engine, mut rng) = (Engine::new(), fastrand::Rng::with_seed(1));
        engine.set_option("Level", "easy").unwrap();
        for empties in (1..8).cycle().take(3000) {
            let position = Game::random(&mut rng, empties).position();
            let flips = |square| position.board().flips(square).len();
            let report = engine.search(position, &Limits::new(), &Control::new(), |_| {}).unwrap();
            let played = report.best_move().and_then(|mv| mv.square());
            assert_eq!(played.map(flips), position.board().moves().into_iter().map(flips).max());
        }
    }
}
