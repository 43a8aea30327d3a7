//! Turning shards into labelled boards.

use std::io;
use std::ops::Range;
use std::path::PathBuf;

use fastrand::Rng;
use rayon::prelude::*;

use super::shard::{self, Sample};
use crate::eval::{Network, Value};
use crate::rules::kernel::Portable;

/// Labelled boards, by their number of empty squares, in no order.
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
        let shuffle = |samples: &mut Vec<_>| Rng::with_seed(samples.len() as u64).shuffle(samples);
        by_empties.par_iter_mut().for_each(shuffle);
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
}

/// Deals batches from a set that is not empty. No sample comes again before all its like have come.
pub struct Dealer<'a> {
    data: &'a Dataset,
    rng: Rng,
    /// The place of the next sample, for each number of empty squares.
    places: Vec<usize>,
}

impl<'a> Dealer<'a> {
    /// One of so many `dealers`, which start evenly far apart.
    pub fn new(data: &'a Dataset, number: usize, dealers: usize) -> Self {
        let places = data.0.iter().map(|samples| samples.len() * number / dealers).collect();
        Self { data, rng: Rng::with_seed((data.len() + number) as u64), places }
    }

    /// Samples that all have the same number of empty squares.
    pub fn batch<const N: usize>(&mut self) -> [Sample; N] {
        let weight = |empties: usize| self.data.0[empties].len() * interest(empties);
        let mut left = self.rng.usize(..(0..self.places.len()).map(weight).sum::<usize>());
        let mut empties = 0;
        while left >= weight(empties) {
            left -= weight(empties);
            empties += 1;
        }
        let (samples, place) = (&self.data.0[empties], &mut self.places[empties]);
        std::array::from_fn(|_| {
            *place = (*place + 1) % samples.len();
            samples[*place]
        })
    }
}

/// The last few squares are nearly always solved, so they get little of the network.
fn interest(empties: usize) -> usize {
    if empties < 9 { 1 } else { 8 }
}

#[cfg(test)]
impl Dataset {
    /// So many samples of the opening board, whose values count up.
    pub fn counting(count: i32) -> Self {
        let mut by_empties = vec![Vec::new(); 65];
        by_empties[60] =
            (0..count).map(|n| Sample::new(crate::rules::Board::START, Value(n))).collect();
        Self(by_empties)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dealers_share_out_all_the_samples_before_any_comes_again() {
        let data = Dataset::counting(12);
        let dealt = (0..3).flat_map(|number| Dealer::new(&data, number, 3).batch::<4>());
        let mut values: Vec<_> = dealt.map(|sample| sample.value).collect();
        values.sort_unstable();
        assert!(values.into_iter().eq(0..12));
    }
}
