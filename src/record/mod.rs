//! Games and positions in the forms in which people save them.
//!
//! A [`Reader`] recognises each format by its content and yields one [`Record`] at a time, so a
//! file of any length takes the same memory. A position is a record whose game has no moves.
//!
//! Every text format has a `read` function. It is handed a `text` cursor at the start of a record,
//! and moves it past that record even when the record is bad, so the next can be read. Whatever it
//! moves past is understood, known to be commentary, or named in a fault.

mod binary;
mod board;
mod charset;
mod date;
mod details;
mod error;
pub mod finish;
pub mod journal;
mod json;
mod limits;
mod match_game;
mod moves;
mod numbering;
mod pgn;
mod plain;
mod reader;
mod replay;
pub mod saved;
mod structure;
#[cfg(test)]
mod tests;
mod text;
mod text_reader;
mod tree;
mod window;
mod writer;

pub use binary::wthor::WthorNames;
pub use details::{Note, Player, Reason, Stated, TimeControl, Verdict, duration};
pub use error::{Fault, RecordError};
pub use numbering::Numbering;
pub use reader::{Reader, read_one};
pub use text::narrow;
pub use window::Pause;
pub use writer::Format;

use crate::rules::{Colour, Game, Move, Position};

/// A game, and what its file said about it.
#[derive(Clone, Default, PartialEq, Debug)]
#[non_exhaustive]
pub struct Record {
    /// The start and the moves.
    pub game: Game,
    /// How many of the first moves were dealt, as XOT's are, and not chosen. Passes do not count.
    pub dealt: usize,
    /// The number that the file itself gives the game, as a match's journal does.
    pub number: Option<usize>,
    /// Who had the black discs.
    pub black: Player,
    /// Who had the white discs.
    pub white: Player,
    /// The tournament or match.
    pub event: Option<String>,
    /// The round of that event.
    pub round: Option<String>,
    /// The place or server.
    pub site: Option<String>,
    /// The date, as it was written.
    pub date: Option<String>,
    /// The result as stated, which after a resignation is not the board's.
    pub result: Option<Stated>,
    /// The discs by which the stated margin favours White, in a game with bids for the colours.
    pub komi: Option<f64>,
    /// A note for each of the game's turns, passes included. The list may stop early.
    pub notes: Vec<Note>,
    /// A problem's answers: final margins for the side to move, in the file's order.
    pub scores: Vec<(Move, i32)>,
    /// The margins strictly between which a problem's score matters. Outside, a bound will do.
    #[doc(hidden)]
    pub window: Option<(i32, i32)>,
    /// PGN's tags that have no field here, which PGN is written with again.
    #[doc(hidden)]
    pub tags: Vec<(String, String)>,
    /// The first thing in it that was odd, but not so wrong as to cost the game.
    #[doc(hidden)]
    pub warning: Option<String>,
}

impl From<Game> for Record {
    fn from(game: Game) -> Self {
        Self { game, ..Self::default() }
    }
}

impl Record {
    fn starting_at(position: Position) -> Self {
        Game::starting_at(position).into()
    }

    fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, value)| &**value)
    }

    fn is_xot(&self) -> bool {
        self.tag("variant").is_some_and(|variant| variant.eq_ignore_ascii_case("xot"))
    }

    /// The player of a colour.
    pub fn player(&self, colour: Colour) -> &Player {
        match colour {
            Colour::Black => &self.black,
            Colour::White => &self.white,
        }
    }

    /// How many discs were played. Passes have no number.
    pub fn move_count(&self) -> usize {
        self.game.move_count()
    }

    /// The year in its date.
    pub fn year(&self) -> Option<u32> {
        Some(date::Date::parse(self.date.as_deref()?)?.year)
    }

    /// Cuts the game short just after this move, and drops what was said about its end.
    pub fn keep_moves(&mut self, count: usize) {
        let kept = self.game.placements().take(count).last().map_or(0, |last| last.turn + 1);
        if kept < self.game.turns().len() {
            self.game.rewind(kept);
            self.notes.truncate(kept);
            self.result = None;
            self.dealt = self.dealt.min(count);
        }
    }

    /// The stated result, or else the board's if the game is over.
    pub fn known_result(&self) -> Option<Stated> {
        let replayed = || Some(Verdict::Margin(self.game.outcome()?.margin.into()).into());
        self.result.or_else(replayed)
    }

    /// The known result, with Black's margin for its score wherever that can be told.
    pub(crate) fn result_with_margin(&self) -> Option<Stated> {
        let Stated { score, reason } = self.known_result()?;
        Some(Stated { score: self.margin(score).map_or(score, Verdict::Margin), reason })
    }

    /// Black's margin by a stated score, with the empty squares of a finished game awarded.
    fn margin(&self, score: Verdict) -> Option<f64> {
        let outcome = self.game.outcome();
        match score {
            Verdict::Margin(margin) => Some(margin),
            Verdict::Discs { black, white } => Some(
                outcome
                    .filter(|outcome| (outcome.black, outcome.white) == (black, white))
                    .map_or(f64::from(black) - f64::from(white), |outcome| outcome.margin.into()),
            ),
            Verdict::Winner(winner) => outcome
                .filter(|outcome| outcome.winner() == Some(winner))
                .map(|outcome| outcome.margin.into()),
        }
    }

    /// Whether a game was played to its end, yet its stated result is not the board's.
    pub(crate) fn result_differs(&self) -> bool {
        let (Some(Stated { score, reason: None }), Some(outcome)) =
            (self.result, self.game.outcome())
        else {
            return false;
        };
        // Some programs state the lead on the board, without the empty squares.
        let lead = f64::from(outcome.black) - f64::from(outcome.white);
        // A margin with komi is written rounded.
        let on_board = |margin: f64| (margin + self.komi.unwrap_or(0.0)).round();
        let fits = |margin| [outcome.margin.into(), lead].contains(&on_board(margin));
        !self.margin(score).is_some_and(fits)
    }
}
