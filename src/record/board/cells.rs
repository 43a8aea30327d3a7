//! The letters that stand for discs, and boards that are nothing but such letters.

use super::side::lone_side;
use crate::record::Fault;
use crate::record::text::{take_line, take_while};
use crate::rules::{Colour, NotationError};

pub type Cell = Option<Colour>;

/// With fewer cells than this, text is not even a bad board.
const FEWEST_CELLS: usize = 16;

/// The cells of the largest board that any server offers, 14x14.
pub const MOST_CELLS: usize = 196;

pub fn cell(letter: char) -> Option<Cell> {
    match letter {
        'X' | 'x' | '*' | 'B' | 'b' | '0' | '●' | '⚫' => Some(Some(Colour::Black)),
        'O' | 'o' | 'W' | 'w' | '1' | '○' | '⚪' => Some(Some(Colour::White)),
        '-' | '.' | '_' | '·' => Some(None),
        _ => None,
    }
}

pub fn is_cell(letter: char) -> bool {
    cell(letter).is_some()
}

pub fn is_gap(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, ',' | '|' | '│' | '/' | '"' | '\'' | '\u{fe0f}')
}

/// The fault of a board of another size, if so many cells in rows of this length make one.
pub fn other_size(count: usize, row: usize) -> Option<Fault> {
    let width = count.isqrt();
    let is_square = count - width * width <= 1 && (row == width || row >= count);
    (is_square && width != 8 && width.is_multiple_of(2)).then(|| Fault::board_size(width))
}

/// Where a line has a word that is mostly cells and too long to be anything else.
pub fn long_word(line: &str) -> Option<usize> {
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
pub fn cell_words(text: &mut &str) -> Option<Result<Vec<Cell>, Fault>> {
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
