//! Measuring how far a shallow search strays from a deep one, which is what pruning relies on.
//!
//! Searches that prune nothing give the differences for the depths that are affordable. A smooth
//! formula is fitted to them, and fills the table for every depth.

use std::collections::BTreeMap;
use std::io;

use rayon::prelude::*;

use super::data::Dataset;
use crate::eval::weights::{SPREAD_PER_DISC, Spreads};
use crate::eval::{Estimate, Network, Value};
use crate::rules::Board;
use crate::rules::kernel::{Cpu, with_kernel};
use crate::search::{Confidence, Effort, Searcher};

const TABLE_BYTES: usize = 4 << 20;
/// Boards are taken evenly from these stages of the game.
const EMPTIES: std::ops::RangeInclusive<u32> = 12..=52;
/// Boards are solved if they have at most this many more empty squares than the deepest search.
const SOLVE_BEYOND: u32 = 12;
/// The formulas are not trusted further out than this.
const LARGEST_END: u32 = 20;
const LARGEST_GAP: u32 = 16;

/// A probe, and the search that it stands in for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Case {
    empties: u32,
    shallow: u32,
    deep: u32,
}

const TERMS: usize = 12;

impl Case {
    /// The logarithm of the spread is a weighted sum of these. Solves have terms of their own.
    fn terms(self) -> [f64; TERMS] {
        let probe = f64::from(self.shallow + 1).ln();
        if self.deep >= self.empties {
            let stage = f64::from(self.empties.min(LARGEST_END)).ln();
            return [
                0.0,
                0.0,
                0.0,
                0.0,
                0.0,
                0.0,
                0.0,
                0.0,
                1.0,
                stage,
                probe,
                self.shallow.into(),
            ];
        }
        let stage = f64::from(self.empties.clamp(*EMPTIES.start(), *EMPTIES.end())) / 30.0;
        let gap = f64::from(self.deep.saturating_sub(self.shallow).clamp(1, LARGEST_GAP)).ln();
        let (square, odd) = (stage * stage, f64::from((self.deep + self.shallow) % 2));
        [1.0, stage, square, probe, probe * stage, gap, gap * stage, odd, 0.0, 0.0, 0.0, 0.0]
    }
}

/// Searches so many of the set's `boards` to `depth`, and returns the table of spreads.
pub fn calibrate(
    network: &Network,
    data: &Dataset,
    boards: usize,
    depth: u32,
    board_done: &(dyn Fn() + Sync),
) -> io::Result<Box<Spreads>> {
    let mut rng = fastrand::Rng::with_seed(1);
    let drawn = EMPTIES.cycle().take(boards).filter_map(|n| rng.choice(data.with_empties(n)));
    let boards: Vec<_> = drawn.map(|s| s.board()).filter(|b| !b.moves().is_empty()).collect();
    let measure = |&board: &Board| differences(network, board, depth).inspect(|_| board_done());
    let measured: Vec<_> = boards.par_iter().map(measure).collect::<io::Result<_>>()?;

    let mut cases = BTreeMap::<Case, Vec<f64>>::new();
    for (case, difference) in measured.into_iter().flatten() {
        cases.entry(case).or_default().push(difference);
    }
    let weights = least_squares(cases.iter().map(|(case, all)| (case.terms(), spread(all).ln())));
    Ok(tabulate(&weights))
}

/// The differences, in discs, between searches of one board at all depths, scaled to a board of
/// usual risk.
fn differences(network: &Network, board: Board, deepest: u32) -> io::Result<Vec<(Case, f64)>> {
    let (cpu, empties) = (Cpu::detect(), board.empties());
    let mut searcher = Searcher::new(cpu, TABLE_BYTES)?;
    let estimate = with_kernel!(cpu, |kernel| network.estimate(kernel, board));
    let risk = f64::from(estimate.risk()) / f64::from(Estimate::USUAL_RISK);
    let mut values = vec![(0, estimate.value)];
    let solve = (empties <= deepest + SOLVE_BEYOND).then_some(empties);
    for depth in (1..=deepest.min(empties - 1)).chain(solve) {
        let effort = Effort { depth, confidence: Confidence::CERTAIN };
        values.push((depth, searcher.assess(network, board, effort).1));
    }
    let mut differences = Vec::new();
    for &(deep, truth) in &values {
        // A probe that is more than half as deep saves too little.
        for &(shallow, guess) in values.iter().filter(|(shallow, _)| 2 * shallow < deep + 1) {
            let discs = f64::from((truth - guess).0) / f64::from(Value::PER_DISC) / risk;
            differences
                .extend((shallow < deep).then_some((Case { empties, shallow, deep }, discs)));
        }
    }
    Ok(differences)
}

/// The standard deviation, taken from absolute values so that a few wild ones do not rule it.
fn spread(differences: &[f64]) -> f64 {
    let mean = differences.iter().map(|d| d.abs()).sum::<f64>() / differences.len() as f64;
    (mean * std::f64::consts::FRAC_PI_2.sqrt()).max(1.0 / f64::from(SPREAD_PER_DISC))
}

fn tabulate(weights: &[f64; TERMS]) -> Box<Spreads> {
    let mut spreads: Box<Spreads> = bytemuck::zeroed_box();
    for (empties, by_probe) in (0..).zip(spreads.iter_mut()) {
        for (shallow, by_depth) in (0..).zip(by_probe) {
            for (deep, spread) in (0..).zip(by_depth) {
                let terms = Case { empties: u32::max(empties, 1), shallow, deep }.terms();
                let discs = terms.iter().zip(weights).map(|(t, w)| t * w).sum::<f64>().exp();
                *spread = (discs * f64::from(SPREAD_PER_DISC)).round().max(1.0) as u8;
            }
        }
    }
    spreads
}

/// The weights of the terms that best predict the results, from the normal equations.
fn least_squares<const N: usize>(cases: impl Iterator<Item = ([f64; N], f64)>) -> [f64; N] {
    /// Gives a term that no case has the weight zero.
    const RIDGE: f64 = 1e-6;
    let mut equations = [([0.0; N], 0.0); N];
    for (terms, result) in cases {
        for ((left, right), term) in equations.iter_mut().zip(terms) {
            left.iter_mut().zip(terms).for_each(|(sum, other)| *sum += term * other);
            *right += term * result;
        }
    }
    for i in 0..N {
        equations[i].0[i] += RIDGE;
        let (pivot, result) = equations[i];
        for (_, (left, right)) in equations.iter_mut().enumerate().filter(|&(row, _)| row != i) {
            let factor = left[i] / pivot[i];
            left.iter_mut().zip(pivot).for_each(|(sum, term)| *sum -= factor * term);
            *right -= factor * result;
        }
    }
    std::array::from_fn(|i| equations[i].1 / equations[i].0[i])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn least_squares_finds_a_parabola_and_ignores_an_unused_term() {
        let points = (0..9).map(f64::from).map(|x| ([1.0, x, 0.0, x * x], 3.0 - x + 0.5 * x * x));
        for (found, truth) in least_squares(points).into_iter().zip([3.0, -1.0, 0.0, 0.5]) {
            assert!((found - truth).abs() < 1e-4, "{found} is not {truth}");
        }
    }
}
