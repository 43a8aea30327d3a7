//! Plays games, one at a time, between engine processes that it keeps from game to game.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::clock::Clock;
use super::connection::{Connection, Reply};
use super::driver::{self, Driver, Link, Turn};
use super::fault::Fault;
use super::schedule::Fixture;
use super::tournament::MatchError;
use super::{Program, Settings};
use crate::record::journal::{End, GameLine};
use crate::rules::{Colour, Game, Move, Outcome, Position};

/// An engine process that has been greeted.
struct Player<'a> {
    link: Link<'a>,
    driver: Box<dyn Driver>,
}

/// The side that lost by forfeit, and why.
type Forfeit = (Colour, Fault);

/// One of the tables at which a match is played.
pub struct Referee<'a> {
    /// The table's number, for the log.
    table: usize,
    settings: &'a Settings,
    programs: &'a [Program],
    stop: &'a AtomicBool,
    /// A process for each engine, except those that have just forfeited.
    players: Vec<Option<Player<'a>>>,
}

impl<'a> Referee<'a> {
    /// Starts every engine.
    pub fn new(
        table: usize,
        settings: &'a Settings,
        programs: &'a [Program],
        stop: &'a AtomicBool,
    ) -> Result<Self, MatchError> {
        let mut referee = Self { table, settings, programs, stop, players: Vec::new() };
        for engine in 0..programs.len() {
            referee.players.push(Some(referee.launch(engine)?));
        }
        Ok(referee)
    }

    /// Plays one game from its opening.
    pub fn play(&mut self, fixture: &Fixture, mut game: Game) -> Result<GameLine, MatchError> {
        let engines = fixture.engines;
        for engine in engines {
            if self.players[engine].is_none() {
                self.players[engine] = Some(self.relaunch(engine)?);
            }
        }
        let [black, white] = engines.map(|engine| &self.settings.engines[engine]);
        let (table, number) = (self.table, fixture.game);
        tracing::info!("table {table} starts game {number}: {} - {}", black.name, white.name);

        let mut clocks = [black, white].map(|entrant| Clock::new(entrant.limits, self.settings));
        let (winner, end, margin, reason) = match self.play_out(fixture, &mut game, &mut clocks) {
            Ok(outcome) => (outcome.winner(), End::Normal, Some(outcome.margin), None),
            Err((loser, fault)) => {
                let engine = engines[loser as usize];
                let name = self.settings.engines[engine].name.clone();
                let Some(end) = fault.forfeit() else { return Err(MatchError::Play(name, fault)) };
                if end != End::Resign {
                    self.players[engine] = None;
                }
                tracing::info!("table {table} ends game {number}: {name} {fault}");
                (Some(loser.opponent()), end, None, Some(format!("{name} {fault}")))
            }
        };
        let [black_ms, white_ms] = clocks.map(|clock| clock.used().as_micros() as f64 / 1e3);
        Ok(GameLine {
            game: fixture.game,
            pair: fixture.pair,
            black: black.name.clone(),
            white: white.name.clone(),
            start: (game.start() != Position::START).then(|| game.start().to_string()),
            moves: game.transcript(),
            winner: winner.into(),
            end,
            margin,
            reason,
            black_ms,
            white_ms,
        })
    }

    fn play_out(
        &mut self,
        fixture: &Fixture,
        game: &mut Game,
        clocks: &mut [Clock; 2],
    ) -> Result<Outcome, Forfeit> {
        for side in [Colour::Black, Colour::White] {
            let Player { link, driver } = self.player(fixture, side);
            driver.new_game(link, fixture.seeds[side as usize]).map_err(|fault| (side, fault))?;
        }
        loop {
            if let Some(outcome) = game.outcome() {
                return Ok(outcome);
            }
            if game.position().must_pass() {
                game.play(Move::Pass).expect("the pass is forced");
            }
            let side = game.position().side();
            self.player(fixture, side).take_turn(game, clocks).map_err(|fault| (side, fault))?;
        }
    }

    fn player(&mut self, fixture: &Fixture, side: Colour) -> &mut Player<'a> {
        self.players[fixture.engines[side as usize]].as_mut().expect("both engines are running")
    }

    fn launch(&self, engine: usize) -> Result<Player<'a>, MatchError> {
        let entrant = &self.settings.engines[engine];
        let label = format!("table {} {}", self.table, entrant.name);
        let connection = Connection::open(self.programs[engine].command(), label, self.stop)
            .map_err(|error| MatchError::Program(entrant.name.clone(), error.into()))?;
        let ready_timeout = Duration::from_millis(self.settings.ready_timeout_ms);
        let mut link = Link { connection, entrant, ready_timeout };
        let mut driver = driver::for_protocol(entrant.protocol);
        driver.start(&mut link).map_err(|fault| MatchError::Start(entrant.name.clone(), fault))?;
        Ok(Player { link, driver })
    }

    /// Starts an engine again, unless it has been rebuilt since the match began.
    fn relaunch(&self, engine: usize) -> Result<Player<'a>, MatchError> {
        let entrant = &self.settings.engines[engine];
        match self.programs[engine].checksum() {
            Ok(checksum) if checksum == entrant.checksum => self.launch(engine),
            Ok(_) => Err(MatchError::Changed(entrant.name.clone())),
            Err(error) => Err(MatchError::Program(entrant.name.clone(), error)),
        }
    }
}

impl Drop for Referee<'_> {
    fn drop(&mut self) {
        self.players.drain(..).flatten().for_each(|player| player.link.connection.quit());
    }
}

impl Player<'_> {
    fn take_turn(&mut self, game: &mut Game, clocks: &mut [Clock; 2]) -> Result<(), Fault> {
        let side = game.position().side();
        let other_clock = clocks[side.opponent() as usize].left();
        let clock = &mut clocks[side as usize];
        let allowed = clock.allowance();
        let turn = Turn { game, own_clock: clock.left(), other_clock, allowed };
        let Reply { value: answer, took } = self.driver.think(&mut self.link, &turn)?;
        clock.charge(took);
        if took > allowed {
            return Err(Fault::Late { took, allowed });
        }
        Ok(game.play(answer?)?)
    }
}
