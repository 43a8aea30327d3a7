//! One position of a book, and its moves.

use std::cmp::Reverse;

use crate::rules::{Board, Colour, MAX_DISCS, Move, Position, Symmetry};

/// Values are in hundredths of a disc.
pub const DISC: i32 = 100;

/// A move and what it is worth to the side that plays it.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Choice {
    pub mv: Move,
    pub value: i16,
}

/// What a book knows about one position, in its canonical orientation.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Node {
    /// How deep the deviation was searched.
    pub depth: u8,
    /// At least one, best first.
    pub choices: Box<[Choice]>,
}

impl Choice {
    pub fn turned(self, symmetry: Symmetry) -> Self {
        let mv = self.mv.square().map_or(Move::Pass, |square| symmetry.square(square).into());
        Self { mv, ..self }
    }
}

impl Node {
    pub fn new(depth: u8, mut choices: Vec<Choice>) -> Self {
        choices.sort_by_key(|choice| (Reverse(choice.value), choice.mv));
        Self { depth, choices: choices.into() }
    }

    pub fn value(&self) -> i16 {
        self.choices[0].value
    }

    /// Whether a node from a file holds what the rest of the code relies on.
    pub fn suits(&self, board: Board) -> bool {
        let mut unlisted = legal_moves(board);
        let mut is_sound = |choice: &Choice| {
            let place = unlisted.iter().position(|&mv| mv == choice.mv);
            place.map(|place| unlisted.swap_remove(place)).is_some()
                && i32::from(choice.value).abs() <= MAX_DISCS * DISC
        };
        (board.player & board.opponent).is_empty()
            && board.canonical().0 == board
            && !self.choices.is_empty()
            && self.choices.iter().all(&mut is_sound)
            && self.choices.is_sorted_by_key(|choice| Reverse(choice.value))
    }
}

pub fn legal_moves(board: Board) -> Vec<Move> {
    Position::from_board(board, Colour::Black).legal_moves()
}

/// The key of the position that a move leads to.
pub fn child(board: Board, mv: Move) -> Board {
    board.after(mv.square()).canonical().0
}
