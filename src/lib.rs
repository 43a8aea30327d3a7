//! Outflank, an Othello engine.

#[doc(hidden)]
pub mod cli;
mod record;
mod rules;

pub use rules::{
    Colour, Ending, Game, IllegalMove, Move, NotationError, Outcome, Position, Square,
};
