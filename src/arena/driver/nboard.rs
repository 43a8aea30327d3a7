//! NBoard. The engine is given a position, then each move, its own included.
//!
//! A clock can only be sent inside a position, so a timed engine gets a new one for every move.

use std::time::Duration;

use super::{Answer, Driver, Link, Turn, after_word, parse_move};
use crate::arena::clock::TimeLeft;
use crate::arena::fault::Fault;
use crate::record::{Format, Record, TimeControl};
use crate::rules::{Game, Move, Position};

#[derive(Default)]
pub struct NBoard {
    pings: u32,
    /// How many turns of the game the engine has seen, once it has a position.
    known: Option<usize>,
}

impl NBoard {
    /// Sends the lines, and waits until the engine has dealt with them.
    fn tell(&mut self, link: &mut Link, mut lines: Vec<String>) -> Result<(), Fault> {
        self.pings += 1;
        let number = self.pings.to_string();
        lines.push(format!("ping {number}"));
        link.ask(&lines.join("\n"), |line| {
            (after_word("pong", line)?.trim() == number).then_some(())
        })
    }
}

impl Driver for NBoard {
    fn start(&mut self, link: &mut Link) -> Result<(), Fault> {
        let mut lines = vec!["nboard 2".into()];
        lines.extend(link.entrant.limits.depth.map(|depth| format!("set depth {depth}")));
        lines
            .extend(link.entrant.options.iter().map(|(name, value)| format!("set {name} {value}")));
        self.tell(link, lines)
    }

    fn new_game(&mut self, link: &mut Link, _seed: u32) -> Result<(), Fault> {
        self.known = None;
        self.tell(link, Vec::new())
    }

    fn think(&mut self, link: &mut Link, turn: &Turn) -> Result<Answer, Fault> {
        // A time for each move is a clock that its increment fills again.
        let movetime = link.entrant.limits.movetime.map(Duration::from_millis);
        let clock = turn.own_clock.or(movetime.map(|time| TimeLeft { time, increment: time }));
        let lines = match self.known {
            Some(known) if clock.is_none() => {
                turn.game.moves().skip(known).map(move_line).collect()
            }
            _ => vec![set_game(turn.game.position(), clock)],
        };
        self.tell(link, lines)?;
        self.known = Some(turn.game.turns().len());
        link.connection.ask("go", turn.allowed, |line| match line.strip_prefix("===") {
            Some(answer) => Some(parse_move(answer)),
            // NTest's way of refusing.
            None => {
                after_word("warning", line)?.contains("set depth").then_some(Err(Fault::NeedsDepth))
            }
        })
    }
}

fn move_line(mv: Move) -> String {
    match mv {
        Move::Place(square) => format!("move {}", square.to_string().to_uppercase()),
        Move::Pass => "move PA".into(),
    }
}

/// A GGF game with no moves. Both sides get the mover's clock, since NTest reads the wrong one.
fn set_game(position: Position, clock: Option<TimeLeft>) -> String {
    let mut record = Record::from(Game::starting_at(position));
    record.black.clock = clock.map(|TimeLeft { time, increment }| TimeControl {
        // A time of zero would mean no clock.
        main: time.max(Duration::from_millis(1)),
        increment,
        grace: Duration::ZERO,
    });
    record.white.clock = record.black.clock;
    format!("set game {}", Format::Ggf.write(&record).trim_end())
}
