//! Fitting the network to labelled boards, on every core.
//!
//! Each thread learns from other samples, in a copy of its own. After every round, what they have
//! learned is merged, and they all go on from there.

use std::io;

use fastrand::Rng;
use rayon::prelude::*;

use super::data::{Dataset, Dealer};
use super::learner::{BATCH, Learner};
use super::model::{Model, Row, Views, add_scaled};
use super::quantise::{quantise, restore};
use crate::eval::features::{ROWS, Reader};
use crate::eval::weights::Weights;
use crate::rules::kernel::{Cpu, Kernel, Portable, tuned, with_kernel};
use crate::system::pages::Pages;

/// Over so many batches, the rate rises from nothing. It then falls in a straight line to nothing.
const WARM_UP_BATCHES: f32 = 500.0;
/// Rows that more than this share of boards use take smaller steps, since they take so many.
const COMMON: f32 = 0.0003;
const CENSUS_BATCHES: usize = 2500;
/// The batches that each thread learns from in a round.
const ROUND: usize = 2048;
/// The share that a rare row shrinks by for each such round. What the data does not hold up fades.
const DECAY: f32 = 0.004;

/// How long and how fast a fit learns.
#[derive(Clone, Copy)]
pub struct Schedule {
    /// Samples to learn from, counting repeats.
    pub samples: u64,
    /// The share of the full rates to start at. Less forgets less of what earlier shards taught.
    pub rate: f32,
}

/// Fits weights, going on from `start` if there is one. `progress` is told of samples done.
pub fn fit(
    data: &Dataset,
    schedule: Schedule,
    start: Option<&Weights>,
    progress: &dyn Fn(u64),
) -> io::Result<Pages<Weights>> {
    let (mut model, mut weights) = (Pages::<Model>::zeroed(1)?, Pages::<Weights>::zeroed(1)?);
    match start {
        Some(start) => {
            restore(start, &mut model[0]);
            weights[0].spreads = start.spreads;
        }
        None => model[0].randomise(&mut Rng::with_seed(1)),
    }
    improve(&mut model[0], data, schedule, progress)?;
    quantise(&model[0], &mut weights[0]);
    Ok(weights)
}

fn improve(
    model: &mut Model,
    data: &Dataset,
    schedule: Schedule,
    progress: &dyn Fn(u64),
) -> io::Result<()> {
    let mut reader = bytemuck::zeroed_box::<Reader>();
    reader.fill();
    let (paces, cpu) = (paces(data, &reader), Cpu::detect());
    let all_batches = schedule.samples.div_ceil(BATCH as u64) as usize;
    let threads = rayon::current_num_threads().min(all_batches.div_ceil(ROUND));
    let learner = |number| Learner::new(model, Dealer::new(data, number, threads), &reader, &paces);
    let mut learners = (0..threads).map(learner).collect::<io::Result<Vec<_>>>()?;
    let batches = all_batches.div_ceil(threads);
    let rate = |batch: usize| {
        let warmth = ((batch + 1) as f32 / WARM_UP_BATCHES).min(1.0);
        schedule.rate * warmth * (1.0 - batch as f32 / batches as f32)
    };
    for first in (0..batches).step_by(ROUND) {
        progress((first * threads * BATCH) as u64);
        let round = first..batches.min(first + ROUND);
        learners.par_iter_mut().for_each(|learner| {
            for rate in round.clone().map(rate) {
                with_kernel!(cpu, |kernel| tuned!(
                    kernel,
                    Learner::learn_batch(&mut *learner, kernel, rate)
                ));
            }
        });
        merge_rows(model, &learners, &paces, DECAY * threads as f32 * rate(round.end - 1));
        merge_heads(model, &mut learners);
        let merged = std::slice::from_ref(&*model);
        learners.par_iter_mut().for_each(|learner| learner.model.copy_from_slice(merged));
    }
    Ok(())
}

/// Each row's share of the learning rate, from the share of boards that use it.
fn paces(data: &Dataset, reader: &Reader) -> Vec<f32> {
    let (mut uses, mut dealer) = (vec![0.0; ROWS], Dealer::new(data, 0, 1));
    for sample in (0..CENSUS_BATCHES).flat_map(|_| dealer.batch::<BATCH>()) {
        Views::of(Portable, reader, sample.board()).for_each(|_, row| uses[row] += 1.0);
    }
    let common = COMMON * (CENSUS_BATCHES * BATCH) as f32;
    uses.iter().map(|uses| (1.0 + uses / common).sqrt().recip()).collect()
}

/// Threads learn different things about a rare row, so their changes add up. About a common row they
/// all learn the same, so it takes their mean.
fn merge_rows(model: &mut Model, learners: &[Learner], paces: &[f32], decay: f32) {
    model.rows.par_iter_mut().zip(paces).enumerate().for_each(|(index, (Row(row), pace))| {
        let share = (1.0 + (learners.len() - 1) as f32 * (1.0 - pace * pace)).recip();
        let before = *row;
        for learner in learners {
            add_scaled(row, share, &learner.model[0].rows[index].0);
            add_scaled(row, -share, &before);
        }
        // No one row may saturate a sum.
        *row = row.map(|weight| (weight * (1.0 - decay * pace)).clamp(-1.0, 1.0));
    });
}

fn merge_heads(model: &mut Model, learners: &mut [Learner]) {
    let share = (learners.len() as f32).recip();
    bytemuck::fill_zeroes(&mut model.heads);
    for learner in learners {
        for (mean, head) in model.heads.iter_mut().zip(&mut learner.model[0].heads) {
            mean.numbers().iter_mut().zip(head.numbers()).for_each(|(sum, n)| *sum += share * *n);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn changes_to_a_rare_row_add_up_and_others_are_averaged() {
        let (data, reader) = (Dataset::counting(1), bytemuck::zeroed_box::<Reader>());
        let (mut model, mut paces) = (Pages::<Model>::zeroed(1).unwrap(), vec![1.0; ROWS]);
        paces[1] = 0.0;
        let mut learners = [0.125, 0.375].map(|change| {
            let dealer = Dealer::new(&data, 0, 1);
            let mut learner = Learner::new(&model[0], dealer, &reader, &paces).unwrap();
            learner.model[0].rows[..2].iter_mut().for_each(|row| row.0[5] = change);
            learner.model[0].heads[3].value.bias = change;
            learner
        });
        merge_rows(&mut model[0], &learners, &paces, 0.0);
        merge_heads(&mut model[0], &mut learners);
        let Model { rows, heads } = &model[0];
        assert_eq!([rows[0].0[5], rows[1].0[5], heads[3].value.bias], [0.5, 0.25, 0.25]);
    }
}
