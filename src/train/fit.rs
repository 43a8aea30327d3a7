//! Fitting the network to labelled boards, by stochastic gradient descent on the squared error.
//!
//! A board touches only a few of the rows, so those are updated at once, board by board. The small
//! layers above are updated once a batch, with Adam.

use std::io;

use bytemuck::Zeroable;
use fastrand::Rng;

use super::data::Dataset;
use super::model::{Activity, Head, Model, Views, add_scaled};
use super::quantise::{quantise, restore};
use super::shard::Sample;
use crate::eval::Value;
use crate::eval::features::{ROWS, Reader};
use crate::eval::weights::{OUTPUT_DISCS, STAGES, Weights, stage};
use crate::rules::Symmetry;
use crate::rules::kernel::{Cpu, Kernel, tuned, with_kernel};
use crate::system::pages::{Pages, prefetch};

const BATCH: usize = 128;
/// The full rates. During a fit they fall in a straight line to nothing.
const ROW_RATE: f32 = 0.2;
const HEAD_RATE: f32 = 0.001;
const WARM_UP_BATCHES: f32 = 500.0;
/// Larger errors pull no harder than this: 6 discs.
const LARGEST_PULL: f32 = 0.375;
/// How much an error in the doubt counts beside one in the value, and the largest that counts in full.
const DOUBT_PULL: f32 = 0.05;
const LARGEST_SURPRISE: f32 = 4.0;
/// The doubt is measured against a running mean of errors, which moves by this share a sample.
const USUAL_MISS_RATE: f32 = 1e-4;
/// Rows that more than this share of boards use take smaller steps, since they take so many.
const COMMON: f32 = 0.0003;
const CENSUS_BATCHES: usize = 2500;
/// Rows are shrunk and clipped, and progress is reported, once in so many batches.
const ROUND: usize = 4096;
/// The share that a rare row shrinks by each round. What the data does not hold up fades away.
const DECAY: f32 = 0.008;

/// How long and how fast a fit learns.
#[derive(Clone, Copy)]
pub struct Schedule {
    /// Samples to learn from, drawn with repeats.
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
    with_kernel!(Cpu::detect(), |kernel| {
        Trainer::new(kernel, data, &mut model[0]).run(schedule, progress);
    });
    quantise(&model[0], &mut weights[0]);
    Ok(weights)
}

struct Trainer<'a, K> {
    kernel: K,
    data: &'a Dataset,
    model: &'a mut Model,
    reader: Box<Reader>,
    rng: Rng,
    /// Each row's share of the learning rate.
    paces: Vec<f32>,
    optimisers: Vec<Adam>,
    /// The mean size of recent errors, at each stage.
    usual_misses: [f32; STAGES],
}

impl<'a, K: Kernel> Trainer<'a, K> {
    fn new(kernel: K, data: &'a Dataset, model: &'a mut Model) -> Self {
        let rng = Rng::with_seed(data.len() as u64);
        let mut reader = bytemuck::zeroed_box::<Reader>();
        reader.fill();
        let (paces, optimisers) = (Vec::new(), vec![Adam::zeroed(); STAGES]);
        let usual_misses = [LARGEST_PULL; STAGES];
        let mut trainer =
            Self { kernel, data, model, reader, rng, paces, optimisers, usual_misses };
        trainer.paces =
            trainer.census().iter().map(|share| (1.0 + share / COMMON).sqrt().recip()).collect();
        trainer
    }

    /// The share of boards that use each row.
    fn census(&mut self) -> Vec<f32> {
        let mut uses = vec![0.0; ROWS];
        for _ in 0..CENSUS_BATCHES {
            for sample in self.data.batch::<BATCH>(&mut self.rng) {
                self.views(sample).for_each(|_, row| uses[row] += 1.0);
            }
        }
        uses.iter().map(|uses| uses / (CENSUS_BATCHES * BATCH) as f32).collect()
    }

    fn run(&mut self, schedule: Schedule, progress: &dyn Fn(u64)) {
        let batches = schedule.samples.div_ceil(BATCH as u64) as usize;
        for batch in 0..batches {
            let warmth = ((batch + 1) as f32 / WARM_UP_BATCHES).min(1.0);
            let rate = schedule.rate * warmth * (1.0 - batch as f32 / batches as f32);
            tuned!(self.kernel, Self::learn_batch(&mut *self, rate));
            if batch.is_multiple_of(ROUND) {
                self.restrain_rows(rate);
                progress((batch * BATCH) as u64);
            }
        }
    }

    #[inline(always)]
    fn views(&self, sample: Sample) -> Views {
        let (kernel, board) = (self.kernel, sample.board());
        let mirrored = Symmetry::MIRROR.board(board);
        Views([
            self.reader.read(kernel, &board, &kernel.moves_of_both(board)),
            self.reader.read(kernel, &mirrored, &kernel.moves_of_both(mirrored)),
        ])
    }

    #[inline(always)]
    fn learn_batch(&mut self, rate: f32) {
        let samples = self.data.batch::<BATCH>(&mut self.rng);
        let stage = stage(samples[0].board().empties());
        let mut gradient = Head::zeroed();
        let mut next = self.views(samples[0]);
        for (i, sample) in samples.iter().enumerate() {
            let views = std::mem::replace(&mut next, self.views(samples[(i + 1) % BATCH]));
            next.for_each(|_, row| self.model.rows[row].0.iter().step_by(16).for_each(prefetch));
            let activity = self.model.forward(stage, &views);
            let label = f32::from(sample.value) / (OUTPUT_DISCS * Value::PER_DISC) as f32;
            let errors = self.errors(stage, &activity, label);
            let shares = self.model.heads[stage].backward(&activity, errors, &mut gradient);
            let step = -ROW_RATE * rate;
            views.for_each(
                #[inline(always)]
                |view, row| {
                    // A copy shows the compiler that the two do not overlap, so it uses vectors.
                    let share = shares[view];
                    add_scaled(&mut self.model.rows[row].0, step * self.paces[row], &share);
                },
            );
        }
        self.optimisers[stage].step(&mut self.model.heads[stage], &gradient, HEAD_RATE * rate);
    }

    /// How hard a sample pulls on the value, and on the doubt.
    #[inline(always)]
    fn errors(&mut self, stage: usize, activity: &Activity, label: f32) -> (f32, f32) {
        let (miss, usual) = (activity.value - label, &mut self.usual_misses[stage]);
        *usual += USUAL_MISS_RATE * (miss.abs() - *usual);
        let doubt = (activity.doubt - miss.abs() / *usual).max(-LARGEST_SURPRISE);
        (miss.clamp(-LARGEST_PULL, LARGEST_PULL), DOUBT_PULL * doubt)
    }

    /// Applies weight decay, and keeps any one row from saturating a sum.
    fn restrain_rows(&mut self, rate: f32) {
        for (row, pace) in self.model.rows.iter_mut().zip(&self.paces) {
            for weight in &mut row.0 {
                *weight = (*weight * (1.0 - DECAY * rate * pace)).clamp(-1.0, 1.0);
            }
        }
    }
}

/// Steps each weight by its recent gradient over that gradient's usual size.
#[derive(Clone, Copy, Zeroable)]
struct Adam {
    mean: Head,
    square: Head,
    steps: i32,
}

impl Adam {
    const MEAN_MEMORY: f32 = 0.9;
    const SQUARE_MEMORY: f32 = 0.999;
    /// Keeps the moments of an idle weight out of the subnormal range, where arithmetic is slow.
    const FLOOR: f32 = 1e-12;

    #[inline(always)]
    fn step(&mut self, head: &mut Head, gradient: &Head, rate: f32) {
        fn flat(head: &mut Head) -> &mut [f32] {
            bytemuck::cast_slice_mut(std::slice::from_mut(head))
        }
        self.steps = self.steps.saturating_add(1);
        let rate = rate * (1.0 - Self::SQUARE_MEMORY.powi(self.steps)).sqrt();
        let gradient: &[f32] = bytemuck::cast_slice(std::slice::from_ref(gradient));
        let moments = flat(&mut self.mean).iter_mut().zip(flat(&mut self.square));
        for ((weight, gradient), (mean, square)) in flat(head).iter_mut().zip(gradient).zip(moments)
        {
            *mean += (1.0 - Self::MEAN_MEMORY) * (gradient + Self::FLOOR - *mean);
            *square += (1.0 - Self::SQUARE_MEMORY) * (gradient * gradient + Self::FLOOR - *square);
            *weight -= rate * *mean / square.sqrt();
        }
    }
}
