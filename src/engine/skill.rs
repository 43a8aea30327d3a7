//! The strength dial: twenty even steps from a beginner to nearly full strength.
//!
//! Every step judges with level 6's network. The low ones look only a little ahead and are tempted
//! as a beginner is, and the high ones miss only what lies too deep for them. No step is limited by
//! time, and each has one thread and a table of its own, so it plays alike on any machine.

use std::cmp::Reverse;
use std::fmt;
use std::str::FromStr;

use super::Level;
use super::taste::Taste;
use crate::eval::{Network, Value};
use crate::rules::Board;
use crate::search::{Limits, Line, Report, Request, Score, Searcher};

/// The size of the dial's own table.
pub(super) const TABLE_BYTES: usize = 16 << 20;

/// A step on the strength dial, from 1 to 20.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct Skill(u8);

/// Text that names no [`Skill`].
#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
#[error("a skill is a number from 1 to {}", Skill::STEPS)]
#[non_exhaustive]
pub struct UnknownSkill;

/// How well an engine plays.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[non_exhaustive]
pub enum Strength {
    /// One of the six levels.
    Level(Level),
    /// A step on the dial.
    Skill(Skill),
}

/// How one step plays.
#[derive(Clone, Copy)]
enum Step {
    /// Scores every move so many moves ahead, and is tempted by so many percent.
    Tempted(u32, i32),
    /// Plays the best move that it finds in so many nodes.
    Sober(u64),
}

/// `scripts/ladder --dial` measures the gaps.
const STEPS: [Step; Skill::STEPS as usize] = {
    use Step::{Sober, Tempted};
    [
        Tempted(1, 950),
        Tempted(1, 610),
        Tempted(1, 435),
        Tempted(1, 320),
        Tempted(1, 235),
        Tempted(1, 165),
        Tempted(1, 110),
        Tempted(2, 108),
        Tempted(2, 68),
        Tempted(2, 28),
        Tempted(3, 31),
        Tempted(4, 15),
        Sober(700),
        Sober(1_400),
        Sober(3_200),
        Sober(7_800),
        Sober(20_000),
        Sober(70_000),
        Sober(300_000),
        Sober(2_000_000),
    ]
};

impl Skill {
    /// How many steps there are.
    pub const STEPS: u8 = 20;

    /// The step of this number, if it is from 1 to [`Self::STEPS`].
    pub fn new(number: u8) -> Option<Self> {
        (1..=Self::STEPS).contains(&number).then_some(Self(number))
    }

    /// From 1 to [`Self::STEPS`].
    pub fn number(self) -> u8 {
        self.0
    }

    /// Scores the moves as this step sees them, best first. The request's limits can only shorten it.
    pub(super) fn play(
        self,
        searcher: &mut Searcher,
        network: &Network,
        request: &Request,
        rng: &mut fastrand::Rng,
    ) -> Report {
        let mut search = |limits: &Limits, lines| {
            let request = Request { limits, lines, moves: request.moves.clone(), ..*request };
            searcher.search(network, &request, &mut |_| {})
        };
        let asked = request.limits.clone();
        match STEPS[usize::from(self.0) - 1] {
            Step::Sober(nodes) => {
                let nodes = nodes.min(asked.nodes.unwrap_or(u64::MAX));
                search(&asked.nodes(nodes), request.lines)
            }
            Step::Tempted(depth, percent) => {
                let depth = depth.min(asked.depth.unwrap_or(u32::MAX));
                let mut report = search(&asked.depth(depth), request.moves.len());
                tempt(Taste::tempted(percent), request.board, &mut report.lines, rng);
                report.lines.truncate(request.lines);
                report
            }
        }
    }
}

/// Sorts the lines by their appeal. The first keeps its own score, and the others trail it by as much
/// as they seem to.
fn tempt(taste: Taste, board: Board, lines: &mut [Line], rng: &mut fastrand::Rng) {
    let sober = lines.to_vec();
    taste.colour(board, lines, rng);
    lines.sort_by_key(|line| Reverse(line.score.centidiscs()));
    let chosen = sober.iter().find(|line| line.moves[0] == lines[0].moves[0]);
    let excess = chosen.map_or(0, |line| lines[0].score.centidiscs() - line.score.centidiscs());
    for line in lines {
        if let Score::Estimate(score) = &mut line.score {
            *score = (*score - excess).clamp(-Value::MAX.centidiscs(), Value::MAX.centidiscs());
        }
    }
}

impl FromStr for Skill {
    type Err = UnknownSkill;

    fn from_str(text: &str) -> Result<Self, UnknownSkill> {
        text.parse().ok().and_then(Self::new).ok_or(UnknownSkill)
    }
}

impl fmt::Display for Skill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl From<Level> for Strength {
    fn from(level: Level) -> Self {
        Self::Level(level)
    }
}

impl From<Skill> for Strength {
    fn from(skill: Skill) -> Self {
        Self::Skill(skill)
    }
}

/// As in `level 3` or `skill 12`.
impl fmt::Display for Strength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Level(level) => write!(f, "level {level}"),
            Self::Skill(skill) => write!(f, "skill {skill}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::{Control, Engine, Game, Goal, Limits, Skill};

    /// A game of one step against itself, with or without a hint before each move.
    fn game(step: u8, configure: fn(&mut Engine), hints: bool) -> Game {
        let (mut engine, mut game) = (Engine::new(), Game::new());
        engine.set_strength(Skill::new(step).unwrap());
        engine.set_seed(7);
        configure(&mut engine);
        let (control, unlimited) = (Control::new(), Limits::new().goal(Goal::Infinite));
        loop {
            if hints {
                let limits = Limits::new().depth(6);
                engine.analyze(game.position(), &limits, 1, &control, |_| {}).unwrap();
            }
            let report = engine.search(game.position(), &unlimited, &control, |_| {}).unwrap();
            let Some(mv) = report.best_move() else { return game };
            game.play(mv).unwrap();
        }
    }

    #[test]
    fn temptation_does_not_show_in_the_score_of_the_move_played() {
        let (mut engine, control) = (Engine::new(), Control::new());
        engine.set_strength(Skill::new(1).unwrap());
        let report = engine.search(Game::new().position(), &Limits::new(), &control, |_| {});
        assert!(report.unwrap().best().score.discs().abs() < 3.0);
    }

    #[test]
    fn a_step_plays_alike_whatever_the_other_settings_and_the_hints() {
        let other_settings = |engine: &mut Engine| {
            engine.set_option("Level", "1").unwrap();
            engine.set_hash(1).and_then(|()| engine.set_threads(2)).unwrap();
        };
        for step in [1, 10, 15] {
            assert_eq!(game(step, |_| {}, false), game(step, other_settings, true));
        }
    }
}
