//! Turning shards into labelled boards.

use std::io;
use std::ops::Range;
use std::path::PathBuf;

use fastrand::Rng;

use super::shard::{self, Sample};
use crate::eval::{Network, Value};
use crate::rules::kernel::Portable;

/// Labelled boards, by their number of empty squares.
pub struct Dataset(Vec<Vec<Sample>>);

impl Dataset {
    /// `hindsight` is how much of a label comes from the next board's label, and not from the board's
    /// own search. Later searches see further, but each move between adds the noise of imperfect play.
    pub fn load(shards: &[PathBuf], hindsight: f32) -> io::Result<Self> {
        let mut by_empties = vec![Vec::new(); 65];
        for path in shards {
            let mut next_label = 0.0;
            for mut sample in shard::read(path)?.into_iter().rev() {
                let mut label = f32::from(sample.value);
                if sample.sequel != 0 {
                    label += hindsight * (f32::from(sample.sequel) * next_label - label);
                }
                (next_label, sample.value) = (label, label.round() as i16);
                by_empties[sample.board().empties() as usize].push(sample);
            }
        }
        Ok(Self(by_empties))
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(Vec::len).sum()
    }

    pub fn with_empties(&self, empties: u32) -> &[Sample] {
        &self.0[empties as usize]
    }

    /// The root of the mean squared error in discs, if there are boards with such numbers of empties.
    pub fn error(&self, network: &Network, empties: Range<u32>) -> Option<f64> {
        let samples = empties.flat_map(|empties| self.with_empties(empties));
        let miss = |sample: &Sample| {
            network.evaluate(Portable, sample.board()).0 - i32::from(sample.value)
        };
        let squares: Vec<_> = samples.map(|sample| f64::from(miss(sample)).powi(2)).collect();
        let mean = squares.iter().sum::<f64>() / squares.len() as f64;
        (!squares.is_empty()).then(|| mean.sqrt() / f64::from(Value::PER_DISC))
    }

    /// Random samples that all have the same number of empty squares. The set must not be empty.
    pub fn batch<const N: usize>(&self, rng: &mut Rng) -> [Sample; N] {
        let weight = |empties: usize| self.0[empties].len() * interest(empties);
        let mut left = rng.usize(..(0..self.0.len()).map(weight).sum::<usize>());
        let mut empties = 0;
        while left >= weight(empties) {
            left -= weight(empties);
            empties += 1;
        }
        let samples = &self.0[empties];
        std::array::from_fn(|_| samples[rng.usize(..samples.len())])
    }
}

/// The last few squares are nearly always solved, so they get little of the network.
fn interest(empties: usize) -> usize {
    if empties < 9 { 1 } else { 8 }
}
