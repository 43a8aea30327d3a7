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

/// Passes over the moves that `play` and `analyze` list under a diagram, which nobody has played.
fn skip_advice(text: &mut &str) {
    let mut rest = *text;
    let status = take_line(&mut rest);
    if status.contains(" legal move") {
        *text = &text[status.len()..];
    } else if status.trim_end().ends_with(" empty") {
        *text = &text[status.len()..];
        let is_row = |line: &str| {
            let score = line.split_whitespace().nth(1);
            score.is_some_and(|score| {
                score == "score" || score.starts_with(['+', '-']) && score.parse::<f64>().is_ok()
            })
        };
        rest = rest.trim_start();
        while is_row(take_line(&mut rest)) {
            *text = rest;
        }
    }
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

/// The fault of a board of another size, if so many cells in rows of this length make one.
fn other_size(count: usize, row: usize) -> Option<Fault> {
    let width = count.isqrt();
    let is_square = count - width * width <= 1 && (row == width || row >= count);
    (is_square && width != 8 && width.is_multiple_of(2)).then(|| Fault::board_size(width))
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
        let written = &text[long.unwrap_or(0)..text.len() - rest.len()];
        let row = if width > 1 { width } else { line.matches(is_cell).count() };
        *text = rest;
        let mixed = || mixes_discs(written, rest).then_some(Fault::MixedDiscs);
        other_size(cells.len(), row).or_else(mixed).map_or(Ok(cells), Err)
    })
}

/// Whether a board of letters has a digit among its cells, or a zero for its side. A zero is Black,
/// but looks like White's `O`.
fn mixes_discs(cells: &str, after: &str) -> bool {
    let is_letter = |c: char| !c.is_ascii_digit() && cell(c).flatten().is_some();
    let side = take_while(&mut after.trim_start_matches(is_gap), |c| !is_gap(c) && c != ';');
    cells.chars().filter(|&c| is_cell(c)).take(64).any(is_letter)
        && (cells.contains(['0', '1']) || side == "0")
}

/// Reads rows that start with their numbers. The side to move may be announced beside them.
fn diagram(text: &mut &str, side: &mut Option<Colour>) -> Option<Result<Vec<Cell>, Fault>> {
    let mut rest = *text;
    let (mut cells, mut widths) = (Vec::new(), Vec::new());
    while cells.len() < MOST_CELLS {
        let mut after = rest;
        skip_borders(&mut after);
        let Some((row, beside)) = numbered_row(take_line(&mut after), widths.len() + 1) else {
            break;
        };
        *side = announced_side(beside).or(*side);
        widths.push(row.len());
        cells.extend(row);
        rest = after;
    }
    (widths.len() > 1).then(|| {
        *text = rest;
        if take_line(&mut rest).contains("● White") && !cells.contains(&Some(Colour::White)) {
            return Err(Fault::SameDiscs);
        }
        let is_even = widths.iter().all(|&width| width == widths[0]);
        let size = other_size(cells.len(), widths[0]).filter(|_| is_even);
        // The side to move may follow the last row.
        let odd_row = (1..).zip(widths).find(|&(row, width)| width != 8 && (row, width) != (8, 9));
        size.or(odd_row.map(|(row, cells)| Fault::RowLength { row, cells })).map_or(Ok(cells), Err)
    })
}

/// Reads a diagram's cell. A legal move may be marked with a plus sign or its value.
fn diagram_cell(text: &mut &str) -> Option<Cell> {
    // Digits are row numbers here, never discs.
    let letter = text.chars().next().filter(|letter| !letter.is_ascii_digit())?;
    let found = if letter == '+' { None } else { cell(letter)? };
    *text = &text[letter.len_utf8()..];
    if matches!(letter, '+' | '-') && text.starts_with(|c: char| c.is_ascii_digit()) {
        take_while(text, |c| c.is_ascii_digit() || c == '.');
    }
    Some(found)
}

/// The cells of a diagram's row, and the text beside them.
fn numbered_row(line: &str, number: usize) -> Option<(Vec<Cell>, &str)> {
    let is_padding = |c| is_gap(c) || "()[]".contains(c);
    let label = number.to_string();
    let row = line.trim_start_matches(is_gap).strip_prefix(&label)?.trim_start_matches([' ', ':']);
    let boxes: Vec<_> = row.splitn(10, ['|', '│']).collect();
    if let ["", boxes @ .., beside] = boxes.as_slice()
        && boxes.len() == 8
    {
        let content = |text: &&str| match text.trim_matches(is_padding) {
            "" => Some(None),
            mut text => text.chars().next().and_then(cell).or_else(|| diagram_cell(&mut text)),
        };
        return Some((boxes.iter().map(content).collect::<Option<_>>()?, beside));
    }
    // A wide gap ends the row.
    let mut beside = row.trim_start_matches(is_padding);
    let mut cells = Vec::new();
    while let Some(cell) = diagram_cell(&mut beside) {
        cells.push(cell);
        let gap = take_while(&mut beside, is_padding);
        if cells.len() == 8
            && (gap.len() > 2
                || gap.ends_with(['(', '['])
                || beside.starts_with('+')
                || announced_side(beside).is_some())
        {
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
