//! A game's moves in two bytes each, and the search for a position among them.
//!
//! A database has no index. A game can only reach a position after one certain number of moves,
//! and two cheap tests spare nearly every other game from being replayed that far.

use crate::rules::{Bitboard, Colour, Game, Position, Square, Symmetry};
use crate::study::filter::{Images, turned};

/// A disc played. Passes follow from the rules.
#[derive(Clone, Copy, PartialEq)]
pub struct Step {
    pub square: Square,
    /// Black's discs before it, which no symmetry changes.
    black: u8,
}

pub fn steps(game: &Game) -> impl Iterator<Item = Step> {
    game.placements()
        .map(|it| Step { square: it.square, black: it.position.count(Colour::Black) as u8 })
}

/// A game's start and moves.
#[derive(Clone, Copy, PartialEq)]
pub struct Path<'a> {
    pub start: Position,
    pub steps: &'a [Step],
}

/// How a game reaches a position.
#[derive(Clone, Copy)]
pub struct Arrival {
    /// After how many moves.
    pub moves: usize,
    /// What turns the game to the position's orientation.
    pub symmetry: Symmetry,
}

impl Path<'_> {
    pub fn game(self, symmetry: Symmetry) -> Game {
        let mut game = Game::starting_at(turned(self.start, symmetry));
        for step in self.steps {
            game.play(symmetry.square(step.square).into()).expect("the steps are a game's");
        }
        game
    }

    fn end(self) -> Position {
        self.steps.iter().fold(self.start, |position, step| {
            position.play_on(step.square.into()).expect("it was played")
        })
    }
}

/// A position that is looked for.
pub struct Target<'a> {
    images: &'a Images,
    empties: u32,
    black: u8,
    /// The empty squares of each image.
    empty: [Bitboard; 8],
    /// The last way here. Where there are many games, most of them take the same.
    usual: Option<(Path<'a>, Arrival)>,
}

impl<'a> Target<'a> {
    pub fn new(images: &'a Images) -> Self {
        let (position, empty) = (images.all()[0], images.all().map(|image| image.board().empty()));
        Self {
            images,
            empties: position.empties(),
            black: position.count(Colour::Black) as u8,
            empty,
            usual: None,
        }
    }

    pub fn arrival(&mut self, path: Path<'a>) -> Option<Arrival> {
        let moves = path.start.empties().checked_sub(self.empties)? as usize;
        if path.steps.get(moves).is_some_and(|next| next.black != self.black) {
            return None;
        }
        let way = Path { steps: path.steps.get(..moves)?, ..path };
        if let Some((_, arrival)) = self.usual.filter(|&(usual, _)| usual == way) {
            return Some(arrival);
        }
        let played = way.steps.iter();
        let empty = played.fold(way.start.board().empty(), |empty, step| empty ^ step.square.bit());
        if !self.empty.contains(&empty) {
            return None;
        }
        let arrival = Arrival { moves, symmetry: self.images.ways_from(way.end()).next()? };
        self.usual = Some((way, arrival));
        Some(arrival)
    }
}
