//! Making the evaluation's weights: self-play, fitting and calibration. See `docs/evaluation.md`.

pub mod calibrate;
pub mod data;
pub mod fit;
mod model;
mod quantise;
pub mod selfplay;
pub mod shard;
