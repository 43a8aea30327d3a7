//! The opening book, and the names of the openings.
//!
//! A book is a set of positions, each stored once for all its orientations. A position lists its
//! moves that lead to another position of the book, and its *deviation*: the best move that does
//! not. Only deviations are searched. Every other value is backed up from them by negamax, so a
//! line is never trusted merely because it is the only one that the book knows.
//!
//! A [`Book`] is the compact form that is stored and played from. A `Draft` is the form that can
//! change, and a [`Builder`] does the searching.

#[cfg(not(target_family = "wasm"))]
mod builder;
#[cfg(not(target_family = "wasm"))]
mod deviations;
mod draft;
pub mod edax;
mod error;
mod file;
mod lines;
mod names;
mod node;
mod played;
pub mod starts;
#[cfg(not(target_family = "wasm"))]
mod store;
#[cfg(test)]
mod tests;
mod variety;

#[cfg(not(target_family = "wasm"))]
pub use builder::{Builder, Depths, Progress, Roots};
pub use error::{BookError, MAX_POSITIONS};
pub use file::Book;
pub use names::opening_name;
pub use played::Played;
pub use variety::Variety;

use self::node::{Choice, DISC, Node};
