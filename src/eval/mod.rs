//! What a position is worth, without looking ahead.
//!
//! Level 6 uses a small neural [`Network`] over the [`features`] of a board. The weaker levels use
//! the rules of thumb in [`classic`].

pub mod classic;
pub mod features;
mod network;
#[cfg(test)]
mod tests;
mod value;
pub mod weights;

pub use network::Network;
pub use value::{Estimate, Estimated, Value};
