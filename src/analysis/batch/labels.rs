//! The value of every legal action, on many boards.

use super::error::BatchError;
use super::glance::Glance;
use super::rows::{ACTIONS, Rows, position};
use crate::analysis::engines::{
    SHARE_OF_HASH_MIB, hash_for, repeatable_engine, searches_at_a_time,
};
use crate::analysis::position::analyze;
use crate::engine::{Engine, EngineError};
use crate::rules::Position;
use crate::search::{Control, Goal, Limits};

/// Proofs of more empty squares than this outgrow the table of a shallow search.
const LARGE_PROOF: u32 = 16;
/// Glances do not look at the handle, so a stop has to wait for up to this many.
const MOST_GLANCES: usize = 1 << 14;

/// How boards are labelled.
#[derive(Clone, Copy, Debug)]
pub struct Labelling {
    /// Moves to look ahead; at least one always is.
    pub depth: u32,
    /// Boards with so many empty squares or fewer are solved.
    pub exact: u32,
    /// Threads to use.
    pub threads: Option<usize>,
}

/// Gives each legal action its value for the mover, in discs, and each other one NaN.
///
/// The values are those of [`analyze`] by a new engine on one thread, so they depend neither on the
/// number of threads nor on the other boards.
pub fn label(
    boards: &[[u64; 2]],
    Labelling { depth, exact, threads }: Labelling,
    control: &Control,
    out: &mut [[f32; ACTIONS]],
) -> Result<(), BatchError> {
    // A bad row is better found before hours of work than after.
    let mut solves = false;
    for (row, &bits) in boards.iter().enumerate() {
        solves |= position(bits, row)?.empties() <= exact;
    }
    let (search, solve) = (Limits::new().depth(depth), Limits::new().goal(Goal::Solve));
    let hash =
        if exact > LARGE_PROOF { SHARE_OF_HASH_MIB } else { hash_for(&search, SHARE_OF_HASH_MIB) };
    let fewest = searches_at_a_time(if solves { depth.max(exact / 2) } else { depth });
    let at_a_time = (fewest, if solves || depth > 1 { fewest } else { MOST_GLANCES });
    let glance = (depth <= 1).then(Glance::new).transpose()?;
    let label_rows =
        |engine: &mut Engine, control: &Control, first, boards: &[_], out: &mut [_]| {
            for ((&bits, out), row) in boards.iter().zip(out).zip(first..) {
                let position = position(bits, row)?;
                *out = if position.empties() <= exact {
                    labels(engine, position, &solve, control)?
                } else if let Some(seen) =
                    glance.as_ref().and_then(|it| it.labels(position.board()))
                {
                    seen
                } else {
                    labels(engine, position, &search, control)?
                };
            }
            Ok(())
        };
    Rows { boards, threads, at_a_time }.fill(
        out,
        control,
        || repeatable_engine(1, hash),
        label_rows,
    )
}

fn labels(
    engine: &mut Engine,
    position: Position,
    limits: &Limits,
    control: &Control,
) -> Result<[f32; ACTIONS], EngineError> {
    engine.new_game();
    let mut labels = [f32::NAN; ACTIONS];
    for line in analyze(engine, position, limits, control, |_| {})?.lines {
        if let Some(&mv) = line.moves.first() {
            labels[mv.index()] = line.score.discs() as f32;
        }
    }
    Ok(labels)
}
