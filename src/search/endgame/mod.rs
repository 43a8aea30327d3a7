//! The exact solver for the last dozen squares, where nearly all the nodes of a proof are.
//!
//! It answers one question: is the final margin above `alpha`? Margins are whole, even discs. The
//! result is a lower bound if it is above `alpha`, and an upper bound if not.

mod cache;
mod counts;
mod last;
mod question;
mod shortlist;
mod solver;

pub use self::cache::Cache;
pub use self::counts::{reply_count, stability_ceiling, stable_discs_to_beat};
pub use self::question::SOLVER_EMPTIES;
pub use self::solver::Solver;
