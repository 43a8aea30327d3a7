//! Diagrams: numbered rows, and the borders and advice that programs print around them.

use super::cells::{Cell, MOST_CELLS, cell, is_gap, other_size};
use super::side::announced_side;
use crate::record::Fault;
use crate::record::text::{take_line, take_while};
use crate::rules::Colour;

/// Reads rows that start with their numbers. The side to move may be announced beside them.
pub fn diagram(text: &mut &str, side: &mut Option<Colour>) -> Option<Result<Vec<Cell>, Fault>> {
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
pub fn numbered_row(line: &str, number: usize) -> Option<(Vec<Cell>, &str)> {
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
pub fn skip_borders(text: &mut &str) {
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

/// Passes over the moves that `play` and `analyze` list under a diagram, which nobody has played.
pub fn skip_advice(text: &mut &str) {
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
