//! Making the evaluation's weights: self-play, fitting and calibration. See `docs/evaluation.md`.

mod adam;
pub mod calibrate;
pub mod data;
pub mod fit;
mod learner;
mod model;
mod quantise;
pub mod selfplay;
pub mod shard;
