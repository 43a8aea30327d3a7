//! The moves on one line of a transcript, however they are spelled and whatever surrounds them.
//!
//! Numbers and punctuation mean nothing. Prose may come before and after the moves, but a word
//! among them is a mistake, and so is a word that is nearly a move.

use super::text::take_while;
use super::{Fault, Record};
use crate::rules::{Move, Square};

/// `pass` comes before `pa`, which it starts with.
const PASSES: [&str; 5] = ["pass", "pa", "ps", "--", "@@@@"];

/// Words that stand among moves and are no mistake.
const FILLERS: [&str; 3] = ["black", "white", "move"];

/// A line with at least one move on it, or one attempt at a move.
#[derive(Default)]
pub struct MoveLine<'a> {
    pub moves: Vec<Move>,
    /// The word that stands where the move after `moves` should.
    pub mistake: Option<&'a str>,
    /// The number that the line starts with.
    pub number: Option<u32>,
    /// One square and then prose: `h8 resigns` is a move, but `A1 club final` is a title.
    pub doubtful: bool,
}

impl<'a> MoveLine<'a> {
    pub fn scan(line: &'a str) -> Option<Self> {
        let mut found = Self { number: words(line).next()?.parse().ok(), ..Self::default() };
        let mut listed = telling_words(line).peekable();
        if let Some(word) = listed.next_if(|word| is_off_the_board(word)) {
            let doubtful = listed.peek().is_none();
            if listed.all(|word| parse_move(word).is_some()) {
                return Some(Self { mistake: Some(word), doubtful, ..found });
            }
        }
        let mut introduced = false;
        let mut prose: Option<&str> = None;
        let mut last = "";
        for word in telling_words(line) {
            let previous = std::mem::replace(&mut last, word);
            let (moves, rest) = leading_moves(word);
            let squares = found.squares();
            let among_moves = squares > 0 && prose.is_none();
            if !rest.is_empty() && !is_garbled(word, among_moves) {
                if squares == 0 || (introduced && squares == 1) {
                    found.moves.clear();
                    introduced = true;
                } else {
                    prose.get_or_insert(word);
                }
            } else if rest.is_empty() && moves.iter().all(|&mv| mv == Move::Pass) {
                // In prose, `--` is a dash.
                if among_moves || (!introduced && prose.is_none()) {
                    found.moves.extend(moves);
                }
            } else if squares == 1 && prose.is_some_and(|first| first != previous) {
                // With several words between two squares, the line may be a title.
                return (!introduced).then_some(Self { doubtful: true, ..found });
            } else if prose.is_some() {
                return Some(Self { mistake: prose, ..found });
            } else {
                found.moves.extend(moves);
                if !rest.is_empty() {
                    return Some(Self { mistake: Some(rest), ..found });
                }
            }
        }
        if prose.is_some() && found.moves.last() == Some(&Move::Pass) {
            found.moves.pop();
        }
        found.mistake = prose.filter(|&word| word == last && word.len() <= "f5".len());
        found.doubtful = found.mistake.is_none()
            && (found.squares() == 0 || (found.squares() == 1 && prose.is_some()));
        let title = introduced && found.squares() < 2;
        (!found.moves.is_empty() && !title).then_some(found)
    }

    /// How many squares there are, as far as it matters: none, one or two.
    fn squares(&self) -> usize {
        self.moves.iter().rev().filter_map(|mv| mv.square()).take(2).count()
    }

    /// Plays the line, up to its first fault.
    pub fn play(&self, record: &mut Record) -> Result<(), Fault> {
        self.moves.iter().try_for_each(|&mv| record.play(mv))?;
        self.mistake.map_or(Ok(()), |word| Err(record.not_a_move(word)))
    }
}

/// A word that is one move and nothing else.
pub fn parse_move(word: &str) -> Option<Move> {
    first_move(word.trim()).and_then(|(mv, rest)| rest.is_empty().then_some(mv))
}

/// Every square that a text names, whatever stands between them.
pub fn squares_in(text: &str) -> impl Iterator<Item = Move> {
    text.as_bytes().windows(2).filter_map(square).map(Move::from)
}

/// Appends a square's name. Formatting it would take most of the time of a conversion.
pub fn push_square(text: &mut String, square: Square) {
    text.push(char::from(b'a' + square.column() as u8));
    text.push(char::from(b'1' + square.row() as u8));
}

/// The runs of letters and digits, and the passes that are written with signs, outside `{comments}`.
fn words(mut line: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        loop {
            take_while(&mut line, |c| !c.is_ascii_alphanumeric() && !matches!(c, '-' | '@' | '{'));
            let first = line.chars().next()?;
            if first == '{' {
                take_while(&mut line, |c| c != '}');
                continue;
            }
            // A move's number may touch its square, as in `12f5`.
            if first.is_ascii_digit() && is_numbered_square(line) {
                return Some(take_while(&mut line, |c| c.is_ascii_digit()));
            }
            if first.is_ascii_alphanumeric() {
                return Some(take_while(&mut line, |c| c.is_ascii_alphanumeric()));
            }
            let signs = take_while(&mut line, |c| c == first);
            if PASSES.contains(&signs) {
                return Some(signs);
            }
        }
    })
}

/// The words without the fillers, and without the colours' letters in `1. B f5 2. W d6`.
fn telling_words(line: &str) -> impl Iterator<Item = &str> {
    let (mut all, mut last) = (words(line).peekable(), "");
    std::iter::from_fn(move || {
        loop {
            let word = all.next()?;
            let before = std::mem::replace(&mut last, word);
            let is_colour = matches!(word, "B" | "W" | "X" | "O" | "b" | "w" | "x" | "o")
                && is_filler(before)
                && all
                    .peek()
                    .is_some_and(|next| parse_move(next).is_some() || is_off_the_board(next));
            if !is_colour && !is_filler(word) {
                return Some(word);
            }
        }
    })
}

fn is_numbered_square(mut text: &str) -> bool {
    take_while(&mut text, |c| c.is_ascii_digit());
    square(take_while(&mut text, |c| c.is_ascii_alphanumeric()).as_bytes()).is_some()
}

fn is_filler(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
        || FILLERS.iter().any(|filler| word.eq_ignore_ascii_case(filler))
}

/// Whether a word would be a square if the board were a little larger.
fn is_off_the_board(word: &str) -> bool {
    matches!(word.as_bytes(), [b'i' | b'j' | b'I' | b'J', b'0'..=b'9'] | [b'A'..=b'z', b'0' | b'9'])
}

fn first_move(text: &str) -> Option<(Move, &str)> {
    if let Some(square) = text.as_bytes().get(..2).and_then(square) {
        return Some((square.into(), &text[2..]));
    }
    PASSES.iter().find_map(|pass| {
        let (word, rest) = text.split_at_checked(pass.len())?;
        word.eq_ignore_ascii_case(pass).then_some((Move::Pass, rest))
    })
}

fn square(name: &[u8]) -> Option<Square> {
    let &[column, row] = name else { return None };
    Square::at(column.to_ascii_lowercase().wrapping_sub(b'a').into(), row.wrapping_sub(b'1').into())
}

fn leading_moves(mut word: &str) -> (Vec<Move>, &str) {
    let mut moves = Vec::new();
    while let Some((mv, rest)) = first_move(word) {
        moves.push(mv);
        word = rest;
    }
    (moves, word)
}

/// Whether a word that is not all moves was meant to be, as `f5d9c3` was.
fn is_garbled(word: &str, among_moves: bool) -> bool {
    let word = word.as_bytes();
    let coordinate =
        |pair: &[u8]| matches!(pair, [c, r] if c.is_ascii_alphabetic() && r.is_ascii_digit());
    let two_squares = |four: &[u8]| four.chunks(2).all(|pair| square(pair).is_some());
    let starts_like_a_move = word.get(..2).is_some_and(coordinate);
    (starts_like_a_move && among_moves)
        || (word.len() > 2 && word.chunks(2).all(coordinate))
        || (word.len() <= 4 && word.get(..2).and_then(square).is_some())
        || word.windows(4).any(two_squares)
}
