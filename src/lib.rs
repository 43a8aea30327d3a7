//! Outflank, an Othello engine.

mod analysis;
#[doc(hidden)]
pub mod arena;
mod book;
#[doc(hidden)]
pub mod cli;
mod engine;
mod eval;
#[cfg(feature = "fuzzing")]
#[doc(hidden)]
pub mod fuzz;
#[doc(hidden)]
pub mod protocol;
#[doc(hidden)]
pub mod record;
mod rules;
mod search;
mod system;
#[cfg(feature = "train")]
mod train;

pub use engine::{Engine, EngineError};
pub use rules::{
    Colour, Ending, Game, IllegalMove, Move, NotationError, Outcome, Position, Square,
};
pub use search::{Bound, Clock, Control, Goal, Limits, Line, Report, Score};
