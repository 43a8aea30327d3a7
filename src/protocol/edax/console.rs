//! The console's commands.
//!
//! Scripts read up to a `>` that starts a line. So every line that they send, good or bad, is
//! answered by a line end, then whatever it has to say, then exactly one prompt.

use std::ops::ControlFlow;
use std::path::Path;

use super::notation::{take_cells, take_move, take_side};
use super::play::Play;
use super::settings::{Mode, name_and_value};
use super::table::{HEADER, RULE, spell};
use super::thinker::Thinker;
use super::warning::Warning;
use super::{problems, screen};
use crate::book::opening_name;
use crate::protocol::hints::Hints;
use crate::protocol::inbox::Urgency;
use crate::protocol::input::Line;
use crate::protocol::link::{Link, Session};
use crate::record::{Format, Reader};
use crate::rules::{Colour, Game, Move, Position};
use crate::search::Report;
use crate::system::files::{Destination, Kind};
use crate::system::time::Instant;

const GAME_OVER: &str = "\n*** Game Over ***";
const HELP: &str = "\
i, init             start from the usual position
n, new              start again from the last setboard
setboard BOARD      start from 64 cells and the side to move
f5, ps              play a move, or a pass
play MOVES          play several moves
go                  let the engine play
hint [N]            score the best N moves
m, mode N           the engine plays 0 White, 1 Black, 2 both, 3 neither
force MOVES         the engine follows this opening
u, undo, r, redo    take a move back, or play it again
o, open FILE        load a game
s, save FILE        save the game
solve FILE          search a file of problems
opening             name the opening
book on|off         use the book, or do not
stop                end the search
v, version          name the program
q, quit, exit       leave
Every option is a command too: level 10, move-time 5, n-tasks 4, verbose 0";

pub struct Console {
    pub thinker: Thinker,
    play: Play,
}

impl Session for Console {
    const HEARS_BLANK_LINES: bool = true;

    fn urgency(line: &Line) -> Urgency {
        match line.command().0.as_str() {
            "stop" | "quit" | "q" if line.length.is_ok() => Urgency::Cancel,
            _ => Urgency::InTurn,
        }
    }

    fn open(&mut self, link: &Link) {
        self.prompt(link);
    }

    fn run(&mut self, line: &Line, link: &Link) -> ControlFlow<()> {
        let (name, value) = name_and_value(&line.text);
        if line.length.is_ok() && matches!(name.as_str(), "q" | "quit" | "exit") {
            return ControlFlow::Break(());
        }
        link.write("\n");
        self.thinker.was_stopped = false;
        let done = line.length.map_err(Warning::from).and_then(|()| self.obey(&name, value, link));
        done.unwrap_or_else(|warning| self.thinker.warn(&warning));
        self.prompt(link);
        ControlFlow::Continue(())
    }

    fn close(&mut self, link: &Link) {
        link.write("\n");
    }
}

impl Console {
    pub fn new(thinker: Thinker) -> Self {
        Self { thinker, play: Play::usual() }
    }

    fn obey(&mut self, name: &str, value: &str, link: &Link) -> Result<(), Warning> {
        let turns = if matches!(self.thinker.settings.mode, Mode::Only(_)) { 2 } else { 1 };
        match (name, value) {
            _ if name.is_empty() || name.starts_with('#') => {}
            ("?" | "help", _) => link.send(HELP),
            ("v" | "version", _) => self.thinker.introduce(),
            ("i" | "init", _) => self.start(Play::usual()),
            ("n" | "new", "") => {
                self.play.restart();
                self.thinker.engine.new_game();
            }
            ("setboard", _) => self.set_board(value)?,
            ("o" | "open" | "load", _) => self.start(Play::of(load(value)?)),
            ("s" | "save", _) => save(self.play.game(), value)?,
            ("u" | "undo", _) => (0..turns).for_each(|_| _ = self.play.history.undo()),
            ("r" | "redo", _) => (0..turns).for_each(|_| _ = self.play.history.redo()),
            // Edax says nothing of a bad move, and quiet scripts may count on that.
            ("play", _) if !self.is_verbose() => drop(self.play.play_all(value)),
            ("play", _) => self.play.play_all(value)?,
            ("force", _) => self.play.force(value)?,
            ("go", _) if self.position().is_over() => link.send(GAME_OVER),
            ("go", _) => self.go(link)?,
            ("hint", _) => self.hint(value.parse().unwrap_or(1).max(1), link)?,
            ("stop", _) => self.thinker.settings.mode = Mode::Neither,
            ("solve", file) if file != "-" => drop(problems::solve(file, &mut self.thinker, link)?),
            ("opening", _) => link.send(opening_name(self.play.game()).unwrap_or("?")),
            ("b" | "book", _) => match name_and_value(value) {
                (on, "") if on == "on" || on == "off" => self.thinker.set("book-usage", &on)?,
                (word, discs) if word == "randomness" => {
                    self.thinker.set("book-randomness", discs)?
                }
                _ => return Err(Warning::Unknown(format!("{name} {value}"))),
            },
            _ => match one_move(name).filter(|&mv| self.play.play(mv).is_ok()) {
                Some(mv) => link.send(format!("\nYou play {}", in_capitals(mv))),
                None => self.thinker.set(name, value)?,
            },
        }
        Ok(())
    }

    /// Makes the moves that are the console's own, and asks for the next command.
    fn prompt(&mut self, link: &Link) {
        loop {
            let position = self.position();
            if self.is_verbose() {
                let over = if position.is_over() { format!("{GAME_OVER}\n") } else { "".into() };
                link.send(format!("\n{}{over}", screen::game(self.play.game(), self.play.clocks)));
            }
            let is_ours =
                [Mode::Only(position.side()), Mode::Both].contains(&self.thinker.settings.mode);
            if !is_ours || position.is_over() || self.thinker.was_stopped {
                break;
            }
            link.write("\n");
            if let Err(warning) = self.go(link) {
                self.thinker.warn(&warning);
                break;
            }
        }
        link.write(">");
    }

    fn position(&self) -> Position {
        self.play.game().position()
    }

    fn is_verbose(&self) -> bool {
        self.thinker.settings.verbosity > 0
    }

    fn start(&mut self, play: Play) {
        self.play = play;
        self.thinker.engine.new_game();
    }

    fn set_board(&mut self, mut text: &str) -> Result<(), Warning> {
        let cells = take_cells(&mut text)?;
        let stated = take_side(&mut text);
        let is_even = cells.iter().filter(|cell| cell.is_none()).count().is_multiple_of(2);
        let side = stated.unwrap_or(if is_even { Colour::Black } else { Colour::White });
        self.start(Play::of(Game::starting_at(Position::from_cells(cells, side))));
        stated.map(drop).ok_or(Warning::NoSide(side))
    }

    /// Chooses a move and plays it.
    fn go(&mut self, link: &Link) -> Result<(), Warning> {
        let (start, position) = (Instant::now(), self.position());
        let mv = match self.play.forced_move() {
            Some(mv) => mv,
            None => self.in_table(link, |console| console.choose(link))?,
        };
        self.play.clocks[position.side() as usize].charge(start.elapsed());
        self.play.play(mv).expect("the move is legal");
        link.send(format!("\nEdax plays {}", in_capitals(mv)));
        Ok(())
    }

    fn choose(&mut self, link: &Link) -> Result<Move, Warning> {
        let position = self.position();
        // The level caps the search, so the clock does not tell whether that would see further.
        let report = match self.thinker.engine.book_move(position, None) {
            Some(report) => report,
            None => self.search(Vec::new(), 1, link)?,
        };
        if self.is_verbose() {
            link.send(self.thinker.rows(position).of(&report));
        }
        Ok(report.best_move().expect("the game is not over"))
    }

    fn hint(&mut self, count: i64, link: &Link) -> Result<(), Warning> {
        let position = self.position();
        if position.is_over() {
            return Ok(());
        }
        self.in_table(link, |console| {
            if position.must_pass() {
                return Ok(());
            }
            let rows = console.thinker.rows(position);
            let hints = Hints::from_book(&console.thinker.engine, position, count as usize);
            link.send(rows.of(&hints.book));
            if let Some((moves, count)) = hints.to_search {
                link.send(rows.of(&console.search(moves, count, link)?));
            }
            Ok(())
        })
    }

    /// Scores the best `count` of these moves, or of all if none is named.
    fn search(&mut self, moves: Vec<Move>, count: usize, link: &Link) -> Result<Report, Warning> {
        let position = self.position();
        let (rows, spent) =
            (self.thinker.rows(position), self.play.clocks[position.side() as usize].used());
        let limits = self.thinker.timed(rows.effort.limits().moves(moves), Some(spent));
        Ok(self.thinker.search(position, &limits, count, rows, link)?)
    }

    /// Puts a header and rules around the rows that some work sends, unless the console is quiet.
    fn in_table<T>(&mut self, link: &Link, work: impl FnOnce(&mut Self) -> T) -> T {
        if !self.is_verbose() {
            return work(self);
        }
        link.send(format!("{HEADER}\n{RULE}-"));
        let result = work(self);
        link.send(format!("{RULE}-"));
        result
    }
}

fn one_move(mut word: &str) -> Option<Move> {
    take_move(&mut word).filter(|_| word.is_empty())
}

fn in_capitals(mv: Move) -> String {
    spell(&[mv], Colour::White)
}

/// The first game of a file.
fn load(file: &str) -> Result<Game, Warning> {
    let first = Reader::open(file).map_err(Warning::about(file))?.next();
    let record = first.transpose().map_err(|error| Warning::Game(file.into(), error.into()))?;
    Ok(record.unwrap_or_default().game)
}

fn save(game: &Game, file: &str) -> Result<(), Warning> {
    let path = Path::new(file);
    let text = Format::of_path(path).map(|format| format.write(&game.clone().into()));
    text.and_then(|text| Destination::new(path, Kind::Games).write(text))
        .map_err(Warning::about(file))
}
