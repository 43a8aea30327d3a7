//! The arbiter's side of each protocol.
//!
//! A driver never asks a blocked side to move. Only the request for a move is timed: whatever
//! else the engine must be told goes before it, off the clock.

mod gtp;
mod nboard;
mod uop;

use std::time::Duration;

use super::clock::TimeLeft;
use super::connection::{Connection, Reply};
use super::fault::{Fault, excerpt};
use super::{Entrant, Protocol};
use crate::rules::{Game, Move};

/// A request for a move.
pub struct Turn<'a> {
    /// The game so far. The side to move has a square to play.
    pub game: &'a Game,
    /// The mover's game clock.
    pub own_clock: Option<TimeLeft>,
    /// The other side's.
    pub other_clock: Option<TimeLeft>,
    /// How long the answer may take.
    pub allowed: Duration,
}

/// A running engine, and what every driver needs to know about it.
pub struct Link<'a> {
    pub connection: Connection<'a>,
    pub entrant: &'a Entrant,
    /// How long it may take over anything but a move.
    pub ready_timeout: Duration,
}

impl Link<'_> {
    /// An exchange off the clock.
    fn ask<T>(&mut self, request: &str, answer: impl FnMut(&str) -> Option<T>) -> Result<T, Fault> {
        Ok(self.connection.ask(request, self.ready_timeout, answer)?.value)
    }
}

/// What a protocol does at each stage, and what it remembers between them.
pub trait Driver: Send {
    /// Greets a new process and sets its options.
    fn start(&mut self, link: &mut Link) -> Result<(), Fault>;

    /// Returns once the engine is ready for a new game.
    fn new_game(&mut self, link: &mut Link, seed: u32) -> Result<(), Fault>;

    /// Asks for a move. The reply's value is the fault, if the answer is no move.
    fn think(&mut self, link: &mut Link, turn: &Turn) -> Result<Answer, Fault>;
}

/// What an engine answered when asked for a move.
pub type Answer = Reply<Result<Move, Fault>>;

pub fn for_protocol(protocol: Protocol) -> Box<dyn Driver> {
    match protocol {
        Protocol::Uop => Box::new(uop::Uop::new(&uop::UOP)),
        Protocol::Ugi => Box::new(uop::Uop::new(&uop::UGI)),
        Protocol::Gtp => Box::new(gtp::Gtp::default()),
        Protocol::NBoard => Box::new(nboard::NBoard::default()),
    }
}

/// Reads the move at the start of an answer, in any of the protocols' spellings.
fn parse_move(answer: &str) -> Result<Move, Fault> {
    let mut words = answer.trim_start().split(|c: char| c == '/' || c.is_whitespace());
    match words.next().unwrap_or_default().to_ascii_lowercase().as_str() {
        "resign" => Err(Fault::Resigned),
        "pa" => Ok(Move::Pass),
        word => word.parse().map_err(|_| Fault::NotAMove(excerpt(answer))),
    }
}

/// The rest of a line whose first word is `word`.
fn after_word<'a>(word: &str, line: &'a str) -> Option<&'a str> {
    line.strip_prefix(word).filter(|rest| rest.is_empty() || rest.starts_with(char::is_whitespace))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moves_are_read_in_every_spelling() {
        for answer in ["f5", " F5/1.50/0.2", "F5//0.2", "f5 -1.00 0.0", "\tf5 ponder d6"] {
            assert_eq!(parse_move(answer).unwrap().to_string(), "f5");
        }
        assert!(matches!(parse_move("PA/0"), Ok(Move::Pass)));
        assert!(matches!(parse_move("Resign"), Err(Fault::Resigned)));
        for answer in ["", "none", "f55", "i9", "€"] {
            assert!(matches!(parse_move(answer), Err(Fault::NotAMove(_))), "{answer}");
        }
    }
}
