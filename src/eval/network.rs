//! The learned evaluation: a small network, all in integers.
//!
//! ```text
//! each view:  its 15 rows, added up       16 gates and 16 signals
//!             open gates times signals    16 units
//! the board:  the eight views, added up   16 units
//!             a hidden layer              32 units
//!             the value and the doubt     each from both kinds of unit
//! ```
//!
//! A gate lets one feature decide how much another matters: an X-square is bad only while the
//! corner is empty and the diagonal can be used.

use std::io;

use arrayvec::ArrayVec;
use bytemuck::cast;

use super::features::{CORNERS, FEATURES, Reader, Reading, for_each_feature, partner};
use super::weights::*;
use super::{Estimate, Estimated, Value};
use crate::rules::kernel::lanes::{FRACTION_BITS, LANES, Lanes, Vector, opaque_in_browsers};
use crate::rules::kernel::{Kernel, tuned};
use crate::rules::{Bitboard, Board};
use crate::system::pages::Pages;

/// The most boards that go through the network side by side.
const BATCH: usize = 16;
const OUTPUT_PER_STEP: i32 = UNIT_ONE * WEIGHT_ONE / OUTPUT_DISCS / Value::PER_DISC;
/// A fit and a blend both draw values towards zero, so they fall short by one part in so many.
const SHORTFALL: i32 = 32;
const OUTPUT_PER_DOUBT: i32 = UNIT_ONE * WEIGHT_ONE / Estimate::USUAL_DOUBT;

/// Level 6's evaluation, with the measured errors that its pruning relies on.
pub struct Network {
    weights: Pages<Weights>,
    reader: Pages<Reader>,
}

impl Network {
    pub fn new(weights: Pages<Weights>) -> io::Result<Self> {
        let mut reader = Pages::<Reader>::zeroed(1)?;
        reader[0].fill();
        Ok(Self { weights, reader })
    }

    /// The weights inside the binary, unpacked at their first use. WebAssembly has none, so that a
    /// page can start without them.
    #[cfg(not(target_family = "wasm"))]
    pub fn try_built_in() -> io::Result<std::sync::Arc<Self>> {
        use std::sync::{Arc, OnceLock};

        static BUILT_IN: OnceLock<Arc<Network>> = OnceLock::new();
        if let Some(network) = BUILT_IN.get() {
            return Ok(Arc::clone(network));
        }
        let weights = Weights::decode(include_bytes!("weights.bin")).map_err(io::Error::other)?;
        let network = Self::new(weights)?;
        Ok(Arc::clone(BUILT_IN.get_or_init(|| Arc::new(network))))
    }

    #[cfg(test)]
    pub fn built_in() -> std::sync::Arc<Self> {
        Self::try_built_in().expect("there is memory for the weights")
    }

    #[inline(always)]
    pub fn weights(&self) -> &Weights {
        &self.weights[0]
    }

    /// The standard deviation between a probe of depth `shallow` and a search of depth `deep`, on
    /// a board of usual risk.
    #[inline(always)]
    pub fn spread(&self, empties: u32, shallow: u32, deep: u32) -> Value {
        let spreads = &self.weights().spreads[empties as usize % 64];
        let spread = spreads[DEEPEST_PROBE.min(shallow as usize)][deep as usize % 64];
        Value(i32::from(spread) * (Value::PER_DISC / SPREAD_PER_DISC))
    }

    /// The mover's expected final margin and its doubt, or the real margin if the game is over.
    #[inline(always)]
    pub fn estimate<K: Kernel>(&self, kernel: K, board: Board) -> Estimate {
        tuned!(kernel, Self::run(self, kernel, board))
    }

    /// The value alone.
    #[cfg(any(test, feature = "train"))]
    #[inline(always)]
    pub fn evaluate<K: Kernel>(&self, kernel: K, board: Board) -> Value {
        self.estimate(kernel, board).value
    }

    /// Adds the estimates of some boards that all have the same number of discs.
    #[inline(always)]
    pub fn estimate_all<K: Kernel>(&self, kernel: K, boards: &[Board], estimates: &mut Estimated) {
        for boards in boards.chunks(BATCH) {
            tuned!(kernel, Self::run_batch(self, kernel, boards, &mut *estimates));
        }
    }

    #[inline(always)]
    fn run<K: Kernel>(&self, kernel: K, board: Board) -> Estimate {
        let (moves, weights) = (kernel.moves_of_both(board), self.weights());
        let head = &weights.heads[stage(board.empties())];
        // Single numbers are cheaper to load from memory than to pick out of registers.
        let reading = self.reader[0].read(kernel, &board, &moves);
        let units = units(kernel, weights, head, std::hint::black_box(&reading));
        judge(kernel, head, board, moves, units)
    }

    /// One board is a long chain of steps, and most of its rows are far out in the caches. Taking
    /// each step for all the boards before the next lets the CPU wait for them side by side.
    #[inline(always)]
    fn run_batch<K: Kernel>(&self, kernel: K, boards: &[Board], estimates: &mut Estimated) {
        let (weights, reader) = (self.weights(), &self.reader[0]);
        let head = &weights.heads[stage(boards[0].empties())];
        let mut moves = ArrayVec::<_, BATCH>::new();
        let mut readings = ArrayVec::<_, BATCH>::new();
        let mut all_units = ArrayVec::<_, BATCH>::new();
        for &board in boards {
            moves.push(kernel.moves_of_both(board));
        }
        for (board, moves) in boards.iter().zip(&moves) {
            readings.push(reader.read(kernel, board, moves));
        }
        for reading in &readings {
            reading.prefetch(&weights.rows);
        }
        for reading in &readings {
            all_units.push(units(kernel, weights, head, reading));
        }
        for ((&board, &moves), &units) in boards.iter().zip(&moves).zip(&all_units) {
            estimates.push(judge(kernel, head, board, moves, units));
        }
    }
}

/// The layers above the gated units, or the real margin if neither side has a move.
#[inline(always)]
fn judge<K: Kernel>(
    kernel: K,
    head: &Head,
    board: Board,
    [own, other]: [Bitboard; 2],
    units: Vector,
) -> Estimate {
    if (own | other).is_empty() {
        return Estimate { value: Value::discs(board.final_margin()), doubt: 0 };
    }
    let hidden = hidden_layer(kernel.pairs(), head, units);
    let fitted = output(kernel, &head.value, units, hidden);
    let value = fitted / (OUTPUT_PER_STEP - OUTPUT_PER_STEP / SHORTFALL);
    let doubt = output(kernel, &head.doubt, units, hidden) / OUTPUT_PER_DOUBT;
    Estimate { value: Value::estimate(value), doubt: doubt.clamp(0, u8::MAX.into()) as u8 }
}

/// All the views' sums of rows, gated and added up.
#[inline(always)]
fn units<K: Kernel>(kernel: K, weights: &Weights, head: &Head, reading: &Reading) -> Vector {
    let (lanes, pairs) = (kernel.lanes(), kernel.pairs());
    if cfg!(target_family = "wasm") {
        return cast(units_view_by_view(lanes, weights, head, reading));
    }
    // Each corner's clockwise view, beside the anticlockwise view that shares its next row.
    let mut sums = [pairs.load([head.bias; 2]); CORNERS];
    for_each_feature!(|feature| {
        let before: [[Vector; 2]; CORNERS] = cast(sums);
        let turn = CORNERS - partner(0, feature.saturating_sub(1));
        for corner in 0..CORNERS {
            let sum = [before[corner][0], before[partner(corner + turn, feature)][1]];
            let row = reading.row_in(&weights.rows, corner, feature);
            sums[corner] = pairs.add_saturating_8(pairs.load(sum), pairs.load(row));
        }
    });
    let mut units = pairs.zero();
    for sum in sums {
        units = pairs.add(units, gated(pairs, sum, pairs.zero()));
    }
    let [clockwise, anticlockwise] = cast(units);
    cast(lanes.add(clockwise, anticlockwise))
}

/// The same sums, gated and added up, for a machine whose registers cannot hold all the views.
#[inline(always)]
fn units_view_by_view<L: Lanes>(
    lanes: L,
    weights: &Weights,
    head: &Head,
    reading: &Reading,
) -> L::Register {
    let mut units = lanes.zero();
    // Gates that are known not to be negative would get a slower multiplication.
    let shut = opaque_in_browsers(lanes.zero());
    // Written out, the views would be interleaved again.
    for corner in (0..opaque_in_browsers(CORNERS)).map(|corner| corner % CORNERS) {
        let mut sums = [lanes.load(head.bias); 2];
        for_each_feature!(|feature| {
            let reader = (corner + CORNERS - partner(0, feature)) % CORNERS;
            for (way, corner) in [(0, corner), (1, reader)] {
                let row = reading.row_in(&weights.rows, corner, feature);
                sums[way] = lanes.add_saturating_8(sums[way], lanes.load(row[way]));
            }
        });
        units =
            lanes.add(units, lanes.add(gated(lanes, sums[0], shut), gated(lanes, sums[1], shut)));
    }
    units
}

/// What one view adds to the units: its signals, each times its gate.
#[inline(always)]
fn gated<L: Lanes>(lanes: L, sum: L::Register, shut: L::Register) -> L::Register {
    // The whole lane stands in for the signal: the gate below it is less than a step.
    let gate = lanes.max(lanes.to_high_bytes(sum), shut);
    // A quarter leaves room to add up all the views.
    lanes.high_product(lanes.quarter(gate), sum)
}

/// Registers that hold the hidden units, each in 32 bits.
const HIDDEN_PAIRS: usize = HIDDEN / LANES;

/// The hidden units, in steps of `1 / UNIT_ONE`.
#[inline(always)]
fn hidden_layer<L: Lanes>(pairs: L, head: &Head, units: Vector) -> [L::Register; HIDDEN_PAIRS] {
    const { assert!(WEIGHT_ONE == 1 << FRACTION_BITS) };
    let mut hidden: [L::Register; HIDDEN_PAIRS] = cast(head.hidden_bias);
    // Spreading two units over a vector is cheapest straight from memory.
    let twos: [i32; UNITS / 2] = std::hint::black_box(cast(units));
    for (two, weights) in twos.into_iter().zip(&head.hidden) {
        for (sum, &weights) in hidden.iter_mut().zip(weights.as_chunks::<2>().0) {
            *sum = pairs.add_32(*sum, pairs.dot_pairs(cast([two; LANES]), pairs.load(weights)));
        }
    }
    for sum in &mut hidden {
        *sum = pairs.whole_part_32(pairs.max_32(*sum, pairs.zero()));
    }
    hidden
}

/// One result, in steps of `1 / (UNIT_ONE * WEIGHT_ONE)`.
#[inline(always)]
fn output<K: Kernel>(
    kernel: K,
    weights: &Output,
    units: Vector,
    [first, second]: [<K::Pairs as Lanes>::Register; HIDDEN_PAIRS],
) -> i32 {
    let (lanes, pairs) = (kernel.lanes(), kernel.pairs());
    // Hidden units and their weights both fit in 16 bits, so the short products do.
    let [first_weights, second_weights] = cast(weights.hidden);
    let hidden = pairs
        .add_32(pairs.dot_pairs(first, first_weights), pairs.dot_pairs(second, second_weights));
    let [low, high] = cast(hidden);
    let direct = lanes.dot_pairs(lanes.load(units), lanes.load(weights.direct));
    let mut total = weights.bias;
    for sum in cast::<_, [i32; LANES / 2]>(lanes.add_32(lanes.add_32(direct, low), high)) {
        total = total.wrapping_add(sum);
    }
    total
}
