//! Boards: a string of cells, the slash form, or a diagram pasted from some program's screen.

mod cells;
mod diagram;
mod side;

use self::cells::{Cell, cell_words, long_word};
use self::diagram::{diagram, skip_advice, skip_borders};
use self::side::{announced_side, following_side};
use super::Fault;
use super::text::{take_line, take_while};
use crate::rules::{Colour, NotationError, Position};

/// Reads the board that starts here, if one does, and leaves the cursor after its side to move.
pub fn read(text: &mut &str) -> Option<Result<Position, Fault>> {
    let mut rest = *text;
    let first_line = take_line(&mut { rest });
    if let Some(position) = slash_form(first_line) {
        take_while(text, |c| !c.is_whitespace());
        *text = text.trim_start_matches([' ', '\t']);
        take_while(text, char::is_alphabetic);
        return Some(position);
    }
    let cells_at = long_word(first_line);
    let mut side = announced_side(&first_line[..cells_at.unwrap_or(first_line.len())]);
    if side.is_some() && cells_at.is_none() {
        take_line(&mut rest);
    }
    skip_borders(&mut rest);
    let cells = diagram(&mut rest, &mut side).or_else(|| cell_words(&mut rest))?;
    let position = cells.and_then(|mut cells| {
        if cells.len() == 65 && cells[64].is_some() {
            side = cells.pop().flatten();
        } else if let Some(stated) = following_side(&mut rest) {
            side = Some(stated);
        }
        position(&cells, side).map_err(|fault| match (fault, take_line(&mut { rest }).trim()) {
            (Fault::Board(NotationError::NoSide), word)
                if word.chars().count() == 1 && word != ";" =>
            {
                NotationError::Side(word.into()).into()
            }
            (fault, _) => fault,
        })
    });
    if position.is_err() && !text[..text.len() - rest.len()].ends_with('\n') {
        take_line(&mut rest);
    }
    skip_advice(&mut rest);
    *text = rest;
    Some(position)
}

/// A field of some format that holds a board and its side to move.
pub fn parse(field: &str) -> Result<Position, Fault> {
    read(&mut field.trim()).unwrap_or_else(|| Err(Fault::malformed(field, "a board")))
}

fn position(cells: &[Cell], side: Option<Colour>) -> Result<Position, Fault> {
    let cells = cells.try_into().map_err(|_| NotationError::CellCount(cells.len()))?;
    let [black, white] =
        [Colour::Black, Colour::White].map(|side| Position::from_cells(cells, side));
    match side {
        Some(side) => Ok(Position::from_cells(cells, side)),
        // The side may go unsaid where only one can be meant.
        None if black == Position::START || white.board().moves().is_empty() => Ok(black),
        None if black.board().moves().is_empty() => Ok(white),
        None => Err(NotationError::NoSide.into()),
    }
}

fn slash_form(line: &str) -> Option<Result<Position, Fault>> {
    let mut words = line.split_whitespace();
    let rows = words.next()?;
    let fits = rows.matches('/').count() >= 5 && rows.chars().all(|c| "pP/12345678".contains(c));
    fits.then(
        || Ok(format!("{rows} {}", words.next().unwrap_or("").trim_end_matches(';')).parse()?),
    )
}
