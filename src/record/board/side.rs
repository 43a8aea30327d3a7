//! The side to move, as a letter, a word or a phrase near its board.

use super::cells::{cell, is_cell, is_gap, long_word};
use super::diagram::{numbered_row, skip_borders};
use crate::record::text::{take_line, take_while};
use crate::rules::Colour;

/// Reads the side to move, on the same line as the last cell or on the next one.
pub fn following_side(text: &mut &str) -> Option<Colour> {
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
pub fn lone_side(text: &mut &str) -> Option<Colour> {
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
pub fn announced_side(line: &str) -> Option<Colour> {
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
