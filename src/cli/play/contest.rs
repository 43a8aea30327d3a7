//! A game between two players, and the series that it belongs to.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};

use crate::engine::Level;
use crate::record::{Player, Reason, Record, Stated, Verdict};
use crate::rules::{Colour, Game, Move};

const TAKE_BACKS: u32 = 3;
const LAST_LEVEL_WITH_TAKE_BACKS: u8 = 3;

/// Who plays, and under what conditions. The first player is always a person.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Terms {
    /// The second player, unless that is a person too.
    pub level: Option<Level>,
    /// The first player's colour.
    pub colour: Colour,
    /// The time for each move.
    pub clock: Option<Duration>,
}

/// The first player's results.
#[derive(Clone, Copy, Default, PartialEq, Debug, Serialize, Deserialize)]
pub struct Series {
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

pub struct Contest {
    pub terms: Terms,
    pub game: Game,
    pub taken_back: u32,
    /// Whether the side to move has overstepped the clock.
    pub out_of_time: bool,
    /// The games before this one.
    pub earlier: Series,
}

impl Contest {
    pub fn new(terms: Terms) -> Self {
        Self {
            terms,
            game: Game::new(),
            taken_back: 0,
            out_of_time: false,
            earlier: Series::default(),
        }
    }

    /// The next game of the series.
    pub fn rematch(&self) -> Self {
        let terms = Terms { colour: self.terms.colour.opponent(), ..self.terms };
        Self { earlier: self.series(), ..Self::new(terms) }
    }

    pub fn side(&self) -> Colour {
        self.game.position().side()
    }

    pub fn is_person(&self, colour: Colour) -> bool {
        self.terms.level.is_none() || colour == self.terms.colour
    }

    pub fn is_over(&self) -> bool {
        self.out_of_time || self.game.position().is_over()
    }

    /// Whether starting afresh would lose anything.
    pub fn is_under_way(&self) -> bool {
        !self.is_over() && (!self.game.turns().is_empty() || self.earlier != Series::default())
    }

    /// Who has won, unless the game is drawn or goes on.
    pub fn winner(&self) -> Option<Colour> {
        if self.out_of_time { Some(self.side().opponent()) } else { self.game.outcome()?.winner() }
    }

    /// The series, with this game once it is over.
    pub fn series(&self) -> Series {
        let mut series = self.earlier;
        let count = match self.winner() {
            Some(winner) if winner == self.terms.colour => &mut series.wins,
            Some(_) => &mut series.losses,
            None => &mut series.draws,
        };
        *count = count.saturating_add(self.is_over().into());
        series
    }

    /// How many take-backs are left. Two people can agree on as many as they like.
    pub fn take_backs(&self) -> Option<u32> {
        let is_gentle = self.terms.level?.number() <= LAST_LEVEL_WITH_TAKE_BACKS;
        Some(if is_gentle { TAKE_BACKS.saturating_sub(self.taken_back) } else { 0 })
    }

    /// Goes back to the last turn on which a person chose a square, and returns that move.
    pub fn take_back(&mut self) -> Result<Move> {
        match self.take_backs() {
            _ if self.out_of_time => bail!("a loss on time cannot be taken back"),
            Some(0) if self.taken_back > 0 => {
                bail!("no take-backs are left: a game has {TAKE_BACKS}")
            }
            Some(0) => bail!("there are no take-backs above level {LAST_LEVEL_WITH_TAKE_BACKS}"),
            _ => {}
        }
        let turns = self.game.turns();
        let last =
            turns.iter().rposition(|&(at, mv)| mv != Move::Pass && self.is_person(at.side()));
        let last = last.context("there is no move to take back")?;
        let mv = turns[last].1;
        self.game = self.game_after(last);
        self.taken_back = self.taken_back.saturating_add(1);
        Ok(mv)
    }

    /// The game as it stood after so many turns.
    pub fn game_after(&self, turns: usize) -> Game {
        let mut game = self.game.clone();
        while game.turns().len() > turns {
            game.undo();
        }
        game
    }

    /// The name of a colour's player.
    pub fn name(&self, colour: Colour) -> String {
        match (self.terms.level, colour == self.terms.colour) {
            (Some(_), true) => "You".into(),
            (Some(level), false) => format!("Outflank level {level}"),
            (None, true) => "Player 1".into(),
            (None, false) => "Player 2".into(),
        }
    }

    pub fn record(&self) -> Record {
        let [black, white] = [Colour::Black, Colour::White].map(|c| Player::named(&self.name(c)));
        let on_time =
            Stated { score: Verdict::Winner(self.side().opponent()), reason: Some(Reason::Time) };
        Record {
            black,
            white,
            result: self.out_of_time.then_some(on_time),
            ..self.game.clone().into()
        }
    }
}
