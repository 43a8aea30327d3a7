//! What a position is worth, without looking ahead.

pub mod classic;
mod network;
mod value;

pub use network::{Network, WeightsError};
pub use value::Value;
