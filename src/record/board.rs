//! Boards: a string of cells, the slash form, or a diagram pasted from some program's screen.

use super::Fault;
use super::text::{take_line, take_while};
use crate::rules::{Colour, NotationError, Position};

type Cell = Option<Colour>;

/// With fewer cells than this, text is not even a bad board.
const FEWEST_CELLS: usize = 16;

/// The cells of the largest board that any server offers, 14x14.
const MOST_CELLS: usize = 196;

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
    let cells = diagram(&mut rest, &mut side).map(Ok).or_else(|| cell_words(&mut rest))?;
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
    *text = rest;
    Some(position)
}

/// A field of some format that holds a board and its side to move.
pub fn parse(field: &str) -> Result<Position, Fault> {
    read(&mut field.trim()).unwrap_or_else(|| Err(Fault::malformed(field, "a board")))
}

fn position(cells: &[Cell], side: Option<Colour>) -> Result<Position, Fault> {
    let count = cells.len();
    let Ok(cells) = cells.try_into() else {
        let width = count.isqrt();
        let other_size = width != 8 && width.is_multiple_of(2) && count - width * width <= 1;
        return Err(if other_size {
            Fault::board_size(width)
        } else {
            NotationError::CellCount(count).into()
        });
    };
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

fn cell(letter: char) -> Option<Cell> {
    match letter {
        'X' | 'x' | '*' | 'B' | 'b' | '0' | '●' | '⚫' => Some(Some(Colour::Black)),
        'O' | 'o' | 'W' | 'w' | '1' | '○' | '⚪' => Some(Some(Colour::White)),
        '-' | '.' | '_' | '·' => Some(None),
        _ => None,
    }
}

fn is_cell(letter: char) -> bool {
    cell(letter).is_some()
}

fn is_gap(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, ',' | '|' | '│' | '/' | '"' | '\'' | '\u{fe0f}')
}

fn slash_form(line: &str) -> Option<Result<Position, Fault>> {
    let mut words = line.split_whitespace();
    let rows = words.next()?;
    let fits = rows.matches('/').count() >= 5 && rows.chars().all(|c| "pP/12345678".contains(c));
    fits.then(
        || Ok(format!("{rows} {}", words.next().unwrap_or("").trim_end_matches(';')).parse()?),
    )
}

/// Where a line has a word that is mostly cells and too long to be anything else.
fn long_word(line: &str) -> Option<usize> {
    let mut start = 0;
    for word in line.split([' ', '\t', ',', ';', ':', '=', '"', '\'']) {
        let cells = word.chars().filter(|&c| is_cell(c)).count();
        if cells >= 2 * FEWEST_CELLS && 4 * cells > 3 * word.chars().count() {
            return Some(start);
        }
        start += word.len() + 1;
    }
    None
}

/// Reads cells that are run together, or split into words of equal length.
fn cell_words(text: &mut &str) -> Option<Result<Vec<Cell>, Fault>> {
    let line = take_line(&mut { *text });
    // Looking past the line would pass over a spreadsheet's empty rows again from each of them.
    if line.chars().all(is_gap) {
        return None;
    }
    let long = long_word(line);
    let mut rest = &text[long.unwrap_or(0)..];
    let (mut cells, mut width) = (Vec::new(), 0);
    while cells.len() < MOST_CELLS && !(64..=65).contains(&cells.len()) {
        let mut after = rest.trim_start_matches(is_gap);
        let word = take_while(&mut after, is_cell);
        let length = word.chars().count();
        width = if cells.is_empty() { length } else { width };
        let has_side = length == width + 1 && cells.len() + length == 65;
        if length == 0 || (length != width && !has_side) {
            break;
        }
        cells.extend(word.chars().filter_map(cell));
        rest = after;
        if width > 2 * FEWEST_CELLS {
            break;
        }
    }
    let stray = rest.chars().next().filter(|&c| !is_gap(c) && c != ';');
    if let Some(stray) = stray.filter(|_| long.is_some() && cells.len() < 64) {
        *text = rest;
        return Some(Err(NotationError::Cell(stray).into()));
    }
    // A row of dashes or stars is an ornament, unless it is as long as a board and has a side.
    let varied = cells.iter().any(|&cell| cell != cells[0]);
    let is_board = cells.len() >= FEWEST_CELLS
        && (varied
            || (cells.len() == 64 && lone_side(&mut rest.trim_start_matches(' ')).is_some()));
    is_board.then(|| {
        *text = rest;
        Ok(cells)
    })
}

/// Reads rows that start with their numbers. The side to move may be announced beside them.
fn diagram(text: &mut &str, side: &mut Option<Colour>) -> Option<Vec<Cell>> {
    let mut rest = *text;
    let (mut cells, mut rows) = (Vec::new(), 0);
    while cells.len() < MOST_CELLS {
        let mut after = rest;
        skip_borders(&mut after);
        let Some((row, beside)) = numbered_row(take_line(&mut after), rows + 1) else { break };
        *side = announced_side(beside).or(*side);
        cells.extend(row);
        (rest, rows) = (after, rows + 1);
    }
    (rows > 1).then(|| {
        *text = rest;
        cells
    })
}

/// The cells of a diagram's row, and the text beside them.
fn numbered_row(line: &str, number: usize) -> Option<(Vec<Cell>, &str)> {
    let label = number.to_string();
    let row = line.trim_start_matches(is_gap).strip_prefix(&label)?.trim_start_matches([' ', ':']);
    let boxes: Vec<_> = row.splitn(10, ['|', '│']).collect();
    if let ["", boxes @ .., beside] = boxes.as_slice()
        && boxes.len() == 8
    {
        let content = |text: &&str| text.trim().chars().next().map_or(Some(None), cell);
        return Some((boxes.iter().map(content).collect::<Option<_>>()?, beside));
    }
    // Digits are row numbers here, never discs. A wide gap ends the row.
    let mut beside = row.trim_start_matches(is_gap);
    let mut cells = Vec::new();
    while let Some(letter) = beside.chars().next()
        && let Some(cell) = cell(letter).filter(|_| !letter.is_ascii_digit())
    {
        cells.push(cell);
        beside = &beside[letter.len_utf8()..];
        let gap = take_while(&mut beside, is_gap);
        if cells.len() == 8 && (gap.len() > 2 || announced_side(beside).is_some()) {
            break;
        }
    }
    (cells.len() >= 4).then_some((cells, beside))
}

/// Passes over a diagram's blank lines, ruled lines and column letters.
fn skip_borders(text: &mut &str) {
    /// More than any diagram has in one place.
    const MOST_LINES: usize = 6;
    for _ in 0..MOST_LINES {
        let mut rest = *text;
        let line = take_line(&mut rest).trim();
        let is_corner = |c| c == '+' || ('─'..='╿').contains(&c);
        let ruled =
            line.contains(is_corner) && line.chars().all(|c| is_corner(c) || "-=| ".contains(c));
        let letters = line.chars().filter(|&c| !is_gap(c)).map(|c| c.to_ascii_lowercase());
        if !(line.chars().all(is_gap) || ruled || letters.take(4).eq('a'..='d')) {
            return;
        }
        *text = rest;
    }
}

/// Reads the side to move, on the same line as the last cell or on the next one.
fn following_side(text: &mut &str) -> Option<Colour> {
    let mut rest = text.trim_start_matches(|c| c != '\n' && (is_gap(c) || c == ';'));
    skip_borders(&mut rest);
    let mut below = rest;
    let mut line = take_line(&mut below);
    // A line with both sides' discs may come first.
    let counts_discs = ["black", "white"].iter().all(|side| line.to_lowercase().contains(side));
    if counts_discs && announced_side(line).is_none() {
        (rest, line) = (below, take_line(&mut below));
    }
    let starts_a_board = long_word(line).is_some() || numbered_row(line, 1).is_some();
    if starts_a_board && text[..text.len() - rest.len()].contains('\n') {
        return None;
    }
    let side = announced_side(line).filter(|_| long_word(line).is_none());
    let mut after_word = rest.trim_start_matches(is_gap);
    if let Some(lone) = lone_side(&mut after_word)
        .filter(|&lone| side.is_none_or(|side| side == lone) || line.contains(';'))
    {
        *text = after_word;
        return Some(lone);
    }
    side.inspect(|_| *text = &rest[line.len()..])
}

/// Reads a word that names a side.
fn lone_side(text: &mut &str) -> Option<Colour> {
    let mut rest = *text;
    let word = take_while(&mut rest, |c| c.is_alphanumeric() || is_cell(c));
    // `Black: 2` is a count of discs, and `X - O` the row of another board.
    let next = rest.trim_start_matches(' ');
    let is_other = rest.starts_with(':')
        || next.starts_with(|c: char| c == '=' || c.is_ascii_digit()) && word.len() > 1;
    side_named(word).filter(|_| !is_other).inspect(|_| *text = rest)
}

fn side_named(word: &str) -> Option<Colour> {
    let word = word.trim_end_matches('.');
    let mut letters = word.chars();
    match (letters.next()?, letters.next()) {
        (letter, None) => cell(letter)?,
        _ => [Colour::Black, Colour::White]
            .into_iter()
            .find(|side| word.eq_ignore_ascii_case(&side.to_string())),
    }
}

/// The side in a phrase such as `White to move`, `* to play`, `Black's turn` or `to move: O`.
fn announced_side(line: &str) -> Option<Colour> {
    let words = || line.split(|c: char| !c.is_alphanumeric() && !is_cell(c) || c == '.');
    let is_verb = |word: &str| {
        ["move", "play", "turn", "pass"].iter().any(|verb| word.eq_ignore_ascii_case(verb))
    };
    let verb = words().position(is_verb)?;
    let named = |word: &str| side_named(word).filter(|_| word.parse::<u8>().is_err());
    let sides = words().enumerate().filter_map(|(place, word)| Some((place, named(word)?)));
    // A side shortly before the verb is its subject, and any other is likely to follow it.
    sides
        .min_by_key(
            |&(place, _)| if place < verb && verb - place <= 2 { 0 } else { place.abs_diff(verb) },
        )
        .map(|(_, side)| side)
}
