//! The protocol of the NBoard GUI, version 2.
//!
//! The GUI sends a new position while the old search still runs, then `ping`, then what it wants.
//! It discards all that it reads before the matching `pong`. So `ping` stops the searches before
//! it, and is answered in its turn, when they have had their last word.

mod book;
mod command;
mod reply;
mod review;

use std::ops::ControlFlow;
use std::time::Duration;

use self::command::{Command, Failure};
use super::hints::Hints;
use super::identity::NAME;
use super::inbox::{Conduct, Urgency};
use super::input::Line;
use super::link::{Link, Session};
use super::player::Player;
use crate::contest::{self, Allotment, Left};
use crate::record::Record;
use crate::rules::{Colour, Game, Move, Position};
use crate::search::{Clock, Limits, Report};

/// `set depth` is for the midgame. A solve with up to this many more empty squares costs no more.
const SOLVE_BEYOND_DEPTH: u32 = 6;

pub struct NBoard {
    player: Player,
    /// `None` after a game or move was refused.
    game: Option<Game>,
    /// Black's, then White's. No command sets them: they are the game's less its moves' times.
    clocks: [contest::Clock; 2],
    depth: Option<u32>,
}

impl Session for NBoard {
    fn urgency(line: &Line) -> Urgency {
        match line.command().0.as_str() {
            "ping" | "quit" => Urgency::Stop,
            _ => Urgency::InTurn,
        }
    }

    fn is_brief(&self, line: &Line) -> bool {
        match line.command().0.as_str() {
            "go" => self.player.moves_instantly(),
            "hint" | "analyze" | "learn" => false,
            _ => true,
        }
    }

    fn run(&mut self, line: &Line, link: &Link) -> ControlFlow<()> {
        let reply = match Command::parse(line) {
            Ok(Command::Quit) => return ControlFlow::Break(()),
            command => command.and_then(|command| self.obey(command, link)),
        };
        link.send(reply.unwrap_or_else(|failure| reply::error(&failure)));
        ControlFlow::Continue(())
    }
}

impl NBoard {
    pub fn new(player: Player) -> Self {
        Self { player, game: Some(Game::new()), clocks: Default::default(), depth: None }
    }

    /// Carries out a command and returns its reply, which is empty if it has none.
    fn obey(&mut self, command: Command, link: &Link) -> Result<String, Failure> {
        match command {
            Command::Hello => {
                link.send(format!("set myname {NAME}"));
                self.player.engine.prepare()?;
                book::recall(&mut self.player.engine)?;
            }
            Command::Ping(number) => return Ok(format!("pong {number}")),
            // The GUI waits for a move whatever happens, and clears the status when it comes.
            Command::Go => return self.go(link).inspect_err(|_| link.send("=== PA")),
            Command::Hint(count) => return self.hint(count, link),
            Command::Analyze => return self.analyze(link),
            Command::Learn => return self.learn(link),
            Command::SetDepth(depth) => self.depth = Some(depth),
            Command::SetGame(record) => {
                self.game = None;
                self.set_game(*record?);
            }
            Command::Move(timed_move) => {
                let mut game = self.game.take().ok_or(Failure::NoPosition)?;
                let (mv, time) = timed_move?;
                game.play(mv)?;
                self.charge(game.position().side().opponent(), mv, time);
                self.game = Some(game);
            }
            Command::Quit | Command::Unknown => {}
        }
        Ok(String::new())
    }

    fn set_game(&mut self, record: Record) {
        self.clocks = [Colour::Black, Colour::White].map(|colour| {
            let Some(time) = record.player(colour).clock else { return contest::Clock::default() };
            let mut clock = contest::Clock::new(Allotment::for_game(time.main, time.increment));
            // Even a clock that starts at zero is a limit.
            clock.left = Left::Main(time.main);
            clock
        });
        for (turn, &(position, mv)) in record.game.turns().iter().enumerate() {
            let time = record.notes.get(turn).and_then(|note| note.time);
            self.charge(position.side(), mv, time.unwrap_or_default());
        }
        self.game = Some(record.game);
    }

    /// A pass earns no increment, and so is not charged either.
    fn charge(&mut self, mover: Colour, mv: Move, time: Duration) {
        if mv != Move::Pass {
            self.clocks[mover as usize].charge(time);
        }
    }

    fn position(&self) -> Result<Position, Failure> {
        self.game.as_ref().map(Game::position).ok_or(Failure::NoPosition)
    }

    fn limits(&self, position: Position, clock: Option<Clock>) -> Limits {
        let depth = self.depth.map(|depth| {
            let solves_from = depth.saturating_add(depth.min(SOLVE_BEYOND_DEPTH));
            if position.empties() <= solves_from { solves_from } else { depth }
        });
        self.player.limits(Limits { depth, clock, ..Limits::new() })
    }

    fn go(&mut self, link: &Link) -> Result<String, Failure> {
        let position = self.position()?;
        let clock = self.clocks[position.side() as usize];
        let clock = clock.allowance().map(|left| Clock::new(left, clock.allotment.increment));
        let limits = self.limits(position, clock);
        let report = link.search(Conduct::finite(reply::thinking), |control, progress| {
            // The GUI always sets a depth, which therefore cannot mean that the book is unwanted.
            // Nor does the clock then tell how far a search would see.
            let book_move = self.player.engine.book_move(position, None);
            book_move
                .map_or_else(|| self.player.engine.search(position, &limits, control, progress), Ok)
        })?;
        Ok(format!("{}\n{}", reply::thinking(&report), reply::choice(&report)))
    }

    fn hint(&mut self, count: usize, link: &Link) -> Result<String, Failure> {
        let position = self.position()?;
        let hints = Hints::from_book(&self.player.engine, position, count);
        if !hints.book.lines.is_empty() {
            link.send(reply::thinking(&hints.book));
        }
        let Some((moves, count)) = hints.to_search else { return Ok(reply::IDLE.into()) };
        let limits = self.limits(position, None).moves(moves);
        link.send("status thinking");
        let report = link.search(Conduct::finite(reply::thinking), |control, progress| {
            self.player.engine.analyze(position, &limits, count, control, progress)
        })?;
        Ok(format!("{}\n{}", reply::thinking(&report), reply::IDLE))
    }

    /// The GUI waits for `learned` whatever happens, and clears the status when it comes.
    fn learn(&mut self, link: &Link) -> Result<String, Failure> {
        link.send("status learning");
        let depth = self.depth.or(self.player.limits.depth);
        let game = self.game.as_ref().ok_or(Failure::NoPosition);
        let learning = game.and_then(|game| book::learn(&mut self.player.engine, game, depth));
        link.send("learned");
        learning.map(|()| String::new())
    }

    fn analyze(&mut self, link: &Link) -> Result<String, Failure> {
        let game = self.game.as_ref().ok_or(Failure::NoPosition)?;
        let limits = self.player.limits(Limits { depth: self.depth, ..Limits::new() });
        link.send("status analyzing");
        link.search(Conduct::finite(reply::thinking), |control, _| {
            review::review(game, &mut self.player.engine, &limits, control, |line| {
                link.send(line)
            })?;
            Ok(Report::BLANK)
        })?;
        Ok(reply::IDLE.into())
    }
}
