//! One thread of a fit: stochastic gradient descent on the squared error, in its own copy of the
//! model.
//!
//! A board touches only a few of the rows, so those are updated at once, board by board. The small
//! layers above are updated once a batch, with Adam.

use std::io;

use bytemuck::Zeroable;

use super::adam::Adam;
use super::data::Dealer;
use super::model::{Activity, Head, Model, Views, add_scaled};
use crate::eval::Value;
use crate::eval::features::Reader;
use crate::eval::weights::{OUTPUT_DISCS, STAGES, stage};
use crate::rules::kernel::Kernel;
use crate::system::pages::{Pages, prefetch};

pub const BATCH: usize = 128;
/// The full rates.
const ROW_RATE: f32 = 0.2;
const HEAD_RATE: f32 = 0.001;
/// Larger errors pull no harder than this: 6 discs.
const LARGEST_PULL: f32 = 0.375;
/// Games turn on close boards, so one with a lead of this much counts half: 24 discs.
const HALF_INTEREST: f32 = 1.5;
/// How much an error in the doubt counts beside one in the value, and the largest that counts in full.
const DOUBT_PULL: f32 = 0.05;
const LARGEST_SURPRISE: f32 = 4.0;
/// The doubt is measured against a running mean of errors, which moves by this share a sample.
const USUAL_MISS_RATE: f32 = 1e-4;

pub struct Learner<'a> {
    pub model: Pages<Model>,
    dealer: Dealer<'a>,
    reader: &'a Reader,
    /// Each row's share of the learning rate.
    paces: &'a [f32],
    optimisers: Vec<Adam>,
    /// The mean size of recent errors, at each stage.
    usual_misses: [f32; STAGES],
}

impl<'a> Learner<'a> {
    pub fn new(
        start: &Model,
        dealer: Dealer<'a>,
        reader: &'a Reader,
        paces: &'a [f32],
    ) -> io::Result<Self> {
        let mut model = Pages::<Model>::zeroed(1)?;
        model.copy_from_slice(std::slice::from_ref(start));
        let (optimisers, usual_misses) = (vec![Adam::zeroed(); STAGES], [LARGEST_PULL; STAGES]);
        Ok(Self { model, dealer, reader, paces, optimisers, usual_misses })
    }

    /// Learns from the next batch, at this share of the full rates.
    #[inline(always)]
    pub fn learn_batch(&mut self, kernel: impl Kernel, rate: f32) {
        let samples = self.dealer.batch::<BATCH>();
        let stage = stage(samples[0].board().empties());
        let mut gradient = Head::zeroed();
        let mut next = Views::of(kernel, self.reader, samples[0].board());
        for (i, sample) in samples.iter().enumerate() {
            let views = next;
            next = Views::of(kernel, self.reader, samples[(i + 1) % BATCH].board());
            let model = &self.model[0];
            next.for_each(
                #[inline(always)]
                |_, row| {
                    model.rows[row].0.iter().step_by(16).for_each(prefetch);
                    prefetch(&self.paces[row]);
                },
            );
            let activity = model.forward(stage, &views);
            let label = f32::from(sample.value) / (OUTPUT_DISCS * Value::PER_DISC) as f32;
            let errors = self.errors(stage, &activity, label);
            let (model, paces, step) = (&mut self.model[0], self.paces, -ROW_RATE * rate);
            let shares = model.heads[stage].backward(&activity, errors, &mut gradient);
            views.for_each(
                #[inline(always)]
                |view, row| {
                    // A copy shows the compiler that the two do not overlap, so it uses vectors.
                    let share = shares[view];
                    add_scaled(&mut model.rows[row].0, step * paces[row], &share);
                },
            );
        }
        self.optimisers[stage].step(&mut self.model[0].heads[stage], &gradient, HEAD_RATE * rate);
    }

    /// How hard a sample pulls on the value, and on the doubt.
    #[inline(always)]
    fn errors(&mut self, stage: usize, activity: &Activity, label: f32) -> (f32, f32) {
        let (miss, usual) = (activity.value - label, &mut self.usual_misses[stage]);
        *usual += USUAL_MISS_RATE * (miss.abs() - *usual);
        let doubt = (activity.doubt - miss.abs() / *usual).max(-LARGEST_SURPRISE);
        let interest = (1.0 + (activity.value / HALF_INTEREST).powi(2)).recip();
        (interest * miss.clamp(-LARGEST_PULL, LARGEST_PULL), DOUBT_PULL * doubt)
    }
}
