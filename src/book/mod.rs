//! The opening book, and the names of the openings.

mod names;

pub use names::opening_name;
