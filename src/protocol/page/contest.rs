//! A game on one device. The page holds it as a saved game, and sends that with each action.

use serde::Deserialize;
use serde_json::{Value, json};

use super::games;
use super::reply::Failure;
use crate::contest::{ColourChoice, Contest, SavedGame, Seat, Series, Terms};
use crate::engine::{Engine, Level, Strength};
use crate::record::journal::Winner;
use crate::record::saved::SavedSeat;
use crate::rules::Colour;
use crate::search::Control;
use crate::system::entropy;
use crate::system::time::Instant;

/// Without weights, a level stands in for the dial. These are the last steps for levels 2, 3 and 4.
const LAST_STEPS: [u8; 3] = [1, 3, 6];

#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    /// With no opponent, two people play.
    New {
        opponent: Option<Opponent>,
        colour: ColourChoice,
        dealt: bool,
    },
    Resume,
    Play(String),
    TakeBack,
    Resign(Colour),
    Rematch,
}

/// The engine's strength, as the page names it.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Opponent {
    Level(u8),
    Skill(u8),
}

impl From<Opponent> for SavedSeat {
    fn from(opponent: Opponent) -> Self {
        match opponent {
            Opponent::Level(level) => Self { level: Some(level), skill: None },
            Opponent::Skill(skill) => Self { level: None, skill: Some(skill) },
        }
    }
}

/// The contest after an action.
pub fn act(saved: Option<&SavedGame>, action: &Action) -> Result<Value, Failure> {
    let rng = &mut entropy::sequence(0);
    let mut contest = match (action, saved) {
        (&Action::New { opponent, colour, dealt }, _) => {
            let seats = [
                Seat::Person,
                opponent.map_or_else(SavedSeat::default, SavedSeat::from).try_into()?,
            ];
            Contest::new(Terms { seats, colour: colour.draw(rng), clock: None, dealt }, rng)
        }
        (_, Some(saved)) => Contest::resume(saved)?,
        (_, None) => return Err(Failure::malformed("this action needs a saved game")),
    };
    match action {
        Action::New { .. } | Action::Resume => {}
        Action::Play(square) => contest.play(square.parse()?, Instant::now())?,
        Action::TakeBack => drop(contest.take_back()?),
        Action::Resign(colour) => contest.resign(*colour)?,
        Action::Rematch => contest = contest.rematch(rng),
    }
    Ok(view(&contest))
}

fn view(contest: &Contest) -> Value {
    let seat = |colour| {
        contest.seat(colour).strength().map(|strength| match strength {
            Strength::Level(level) => json!({ "level": level.number() }),
            Strength::Skill(skill) => json!({ "skill": skill.number() }),
        })
    };
    let finish = contest
        .finish()
        .map(|finish| json!({ "winner": Winner::from(finish.winner), "reason": contest.ending() }));
    let Series { wins, draws, losses } = contest.series();
    let [black, white] =
        if contest.terms().colour == Colour::Black { [wins, losses] } else { [losses, wins] };
    json!({
        "saved": contest.saved(),
        "game": games::view(&contest.record()),
        "seats": { "black": seat(Colour::Black), "white": seat(Colour::White) },
        "turn": contest.turn(),
        "take_backs": contest.take_backs(),
        "can_take_back": contest.can_take_back(),
        "under_way": contest.is_under_way(),
        "finish": finish,
        "series": { "black": black, "white": white, "draws": draws },
    })
}

/// The engine's move. A stand-in is a level that needs no weights.
pub fn reply(
    engine: &mut Engine,
    saved: &SavedGame,
    stand_in: bool,
    control: &Control,
) -> Result<Value, Failure> {
    let contest = Contest::resume(saved)?;
    let strength =
        contest.engine_to_move().ok_or_else(|| Failure::refused("it is not the engine's turn"))?;
    engine.set_strength(if stand_in { without_weights(strength).into() } else { strength });
    // The book's allowance for variety is a game's.
    if contest.game().move_count() <= contest.dealt() + 1 {
        engine.new_game();
    }
    let report = engine.search(contest.game().position(), &contest.limits(), control, |_| {})?;
    Ok(report.best_move().map(|mv| mv.to_string()).into())
}

fn without_weights(strength: Strength) -> Level {
    let level = match strength {
        Strength::Level(level) => Some(level),
        Strength::Skill(skill) => {
            Level::new(2 + LAST_STEPS.partition_point(|&last| last < skill.number()) as u8)
        }
    };
    level.unwrap_or(Level::FULL).min(Level::GRANDMASTER)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Skill;

    #[test]
    fn a_stand_in_rises_with_the_strength_and_never_needs_weights() {
        let of_step = |step| without_weights(Strength::Skill(Skill::new(step).unwrap())).number();
        assert_eq!([1, 2, 3, 4, 6, 7, Skill::STEPS].map(of_step), [2, 3, 3, 4, 4, 5, 5]);
        let of_level = |level| without_weights(Level::new(level).unwrap().into()).number();
        assert_eq!([1, 2, 3, 4, 5, 6].map(of_level), [1, 2, 3, 4, 5, 5]);
    }
}
