//! UOP and UGI, which differ in a few words. The whole game is sent for every move.

use std::fmt::Write;

use super::{Answer, Driver, Link, Turn, after_word, parse_move};
use crate::arena::Limits;
use crate::arena::fault::{Fault, excerpt};
use crate::rules::{Colour, Game, Position};

/// The words that differ.
pub struct Dialect {
    hello: &'static str,
    hello_done: &'static str,
    new_game: &'static str,
    board: &'static str,
    /// What comes before `time` and `inc`, for Black and for White.
    sides: [&'static str; 2],
}

pub const UOP: Dialect = Dialect {
    hello: "uop",
    hello_done: "uopok",
    new_game: "newgame",
    board: "board",
    sides: ["b", "w"],
};

pub const UGI: Dialect = Dialect {
    hello: "ugi",
    hello_done: "ugiok",
    new_game: "uginewgame",
    board: "fen",
    sides: ["p1", "p2"],
};

pub struct Uop {
    dialect: &'static Dialect,
    /// Whether the engine has a `Seed` option that is ours to set.
    takes_seed: bool,
}

impl Uop {
    pub fn new(dialect: &'static Dialect) -> Self {
        Self { dialect, takes_seed: false }
    }

    fn position(&self, game: &Game) -> String {
        let mut line = match game.start() {
            Position::START => "position startpos".into(),
            start => format!("position {} {start}", self.dialect.board),
        };
        if !game.turns().is_empty() {
            line += " moves";
        }
        for mv in game.moves() {
            write!(line, " {mv}").expect("a string takes any text");
        }
        line
    }

    fn go(&self, limits: Limits, turn: &Turn) -> String {
        let mut line = String::from("go");
        let named =
            [("depth", limits.depth), ("nodes", limits.nodes), ("movetime", limits.movetime)];
        for (name, value) in named {
            line.extend(value.map(|value| format!(" {name} {value}")));
        }
        if let Some(own) = turn.own_clock {
            // Engines expect both clocks, even against an opponent that has none.
            let other = turn.other_clock.unwrap_or(own);
            let (black, white) = match turn.game.position().side() {
                Colour::Black => (own, other),
                Colour::White => (other, own),
            };
            let [b, w] = self.dialect.sides;
            let [btime, wtime, binc, winc] =
                [black.time, white.time, black.increment, white.increment].map(|t| t.as_millis());
            line += &format!(" {b}time {btime} {w}time {wtime} {b}inc {binc} {w}inc {winc}");
        }
        line
    }
}

impl Driver for Uop {
    fn start(&mut self, link: &mut Link) -> Result<(), Fault> {
        let mut has_seed = false;
        link.ask(self.dialect.hello, |line| {
            let words = line.split_whitespace().map(str::to_lowercase);
            has_seed |= words.take(4).eq(["option", "name", "seed", "type"]);
            (line == self.dialect.hello_done).then_some(())
        })?;
        self.takes_seed = has_seed && link.entrant.option("Seed").is_none();
        for (name, value) in &link.entrant.options {
            let request = format!("setoption name {name} value {value}");
            link.ask(&format!("{request}\nisready"), |line| match line {
                "readyok" => Some(Ok(())),
                _ => after_word("error", line).map(|_| Err(excerpt(line))),
            })?
            .map_err(|answer| Fault::Refused { request, answer })?;
        }
        link.ask("isready", |line| (line == "readyok").then_some(()))
    }

    fn new_game(&mut self, link: &mut Link, seed: u32) -> Result<(), Fault> {
        let mut request = format!("{}\nisready", self.dialect.new_game);
        if self.takes_seed {
            request.insert_str(0, &format!("setoption name Seed value {seed}\n"));
        }
        link.ask(&request, |line| (line == "readyok").then_some(()))
    }

    fn think(&mut self, link: &mut Link, turn: &Turn) -> Result<Answer, Fault> {
        let request = self.position(turn.game) + "\n" + &self.go(link.entrant.limits, turn);
        let mut complaint = None;
        link.connection.ask(&request, turn.allowed, |line| {
            if complaint.is_none() {
                complaint = after_word("error", line).map(|_| excerpt(line));
            }
            // An engine that refuses a request says why, and then has no move.
            Some(match (parse_move(after_word("bestmove", line)?), complaint.take()) {
                (Err(Fault::NotAMove(_)), Some(complaint)) => Err(Fault::NotAMove(complaint)),
                (answer, _) => answer,
            })
        })
    }
}
