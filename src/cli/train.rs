//! `outflank train`.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use super::output::destination;
use crate::eval::Network;
use crate::eval::weights::Weights;
use crate::system::files::Kind;
use crate::system::pages::Pages;
use crate::train::calibrate::calibrate;
use crate::train::data::Dataset;
use crate::train::fit::{Schedule, fit};
use crate::train::selfplay::{SelfPlay, Strength};
use crate::train::shard;

/// A longer fit would take weeks, and saves nothing until it ends.
const MAX_MILLIONS: f64 = 1e6;

/// Make the weights of level 6's evaluation
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  outflank train play shards --count 10\n\n`scripts/train` runs all the steps."
)]
pub struct Train {
    #[command(subcommand)]
    step: Step,
}

#[derive(clap::Subcommand)]
enum Step {
    Play(Play),
    Fit(Fit),
    Calibrate(Calibrate),
}

impl Train {
    pub fn run(self) -> Result<ExitCode> {
        match self.step {
            Step::Play(step) => step.run(),
            Step::Fit(step) => step.run(),
            Step::Calibrate(step) => step.run(),
        }
        .map(|()| ExitCode::SUCCESS)
    }
}

/// Make shards of self-play games on every core. Shards that exist are kept
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  outflank train play shards --weights old.bin --first 100 --count 50"
)]
struct Play {
    /// The folder for the shards
    folder: PathBuf,
    /// The weights to play with [default: none, so that only the end of a game is played well]
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// The first shard's number, which is also its seed. Give each machine numbers of its own
    #[arg(long, value_name = "N", default_value_t = 0)]
    first: u32,
    /// How many shards to make
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(..=1_000_000))]
    count: u32,
    /// Games in a shard
    #[arg(long, value_name = "N", default_value_t = 5000, value_parser = value_parser!(u32).range(1..=1_000_000))]
    games: u32,
    /// Moves to look ahead
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u32).range(1..=60))]
    depth: u32,
    /// Solve exactly from this many empty squares
    #[arg(long, value_name = "N", default_value_t = 12, value_parser = value_parser!(u32).range(..=60))]
    exact: u32,
}

impl Play {
    fn run(self) -> Result<()> {
        let weights =
            self.weights.as_deref().map_or_else(|| Ok(Pages::zeroed(1)?), read_weights)?;
        let network = Network::new(weights)?;
        fs::create_dir_all(&self.folder)
            .with_context(|| format!("cannot make {:?}", self.folder))?;
        let path = |seed: &u64| self.folder.join(format!("{seed}.shard"));
        let seeds = (u64::from(self.first)..).take(self.count as usize);
        let missing = seeds.filter(|seed| !path(seed).exists());
        let bar = bar(missing.clone().count() as u64 * u64::from(self.games), "games")?;
        missing.par_bridge().try_for_each(|seed| {
            let strength = Strength { depth: self.depth, exact: self.exact };
            let (mut player, mut samples) = (SelfPlay::new(&network, strength, seed)?, Vec::new());
            for _ in 0..self.games {
                player.play_game(&mut samples);
                bar.inc(1);
            }
            save(&path(&seed), Kind::Shard, &shard::encode(&samples))
        })
    }
}

/// Fit weights to shards on every core, and print their error on the games of the last shard, which is held out
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  outflank train fit new.bin shards/*.shard --from old.bin --millions 50"
)]
struct Fit {
    /// The file to write. Calibrate it before use, unless --from was calibrated
    output: PathBuf,
    /// Two shards or more
    #[arg(required = true, num_args = 2..)]
    shards: Vec<PathBuf>,
    /// Go on from these weights, and keep their calibration
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// How many millions of samples to learn from, counting repeats
    #[arg(long, value_name = "N", default_value_t = 10.0)]
    millions: f64,
    /// The percentage of the full learning rate. Less keeps more of what --from knows
    #[arg(long, value_name = "PERCENT", default_value_t = 100, value_parser = value_parser!(u8).range(1..=100))]
    rate: u8,
    /// The percentage of a label that comes from the next move's label, and not from its own search
    #[arg(long, value_name = "PERCENT", default_value_t = 70, value_parser = value_parser!(u8).range(..=100))]
    hindsight: u8,
}

impl Fit {
    fn run(self) -> Result<()> {
        let samples = (self.millions * 1e6) as u64;
        ensure!(samples > 0, "--millions {} leaves nothing to learn from", self.millions);
        ensure!(self.millions <= MAX_MILLIONS, "--millions is at most {MAX_MILLIONS}");
        let output = destination(&self.output, Kind::Weights).apart_from(&self.shards);
        output.check().with_context(|| format!("cannot write {:?}", self.output))?;
        let start = self.from.as_deref().map(read_weights).transpose()?;
        let (shards, held_out) = self.shards.split_at(self.shards.len() - 1);
        let hindsight = f32::from(self.hindsight) / 100.0;
        let (data, held_out) =
            (Dataset::load(shards, hindsight)?, Dataset::load(held_out, hindsight)?);
        let bar = bar(samples, "samples")?;
        let schedule = Schedule { samples, rate: f32::from(self.rate) / 100.0 };
        let weights =
            fit(&data, schedule, start.as_ref().map(|w| &w[0]), &|n| bar.set_position(n))?;
        bar.finish_and_clear();
        save(&self.output, Kind::Weights, &weights[0].encode())?;

        let (network, mut out) = (Network::new(weights)?, io::stdout());
        writeln!(
            out,
            "fitted to {} boards\nempty squares  held-out error (RMS discs)",
            data.len()
        )?;
        for first in (1..60).step_by(10) {
            if let Some(error) = held_out.error(&network, first..first + 10) {
                writeln!(out, "{first:7} to {:2}  {error:.3}", first + 9)?;
            }
        }
        Ok(())
    }
}

/// Measure how far shallow searches stray from deep ones, and store that with the weights
#[derive(clap::Args)]
#[command(after_help = "Example:\n  outflank train calibrate new.bin shards/0.shard")]
struct Calibrate {
    /// The file to update
    weights: PathBuf,
    /// Where to take boards from
    #[arg(required = true)]
    shards: Vec<PathBuf>,
    /// How many boards to search
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = value_parser!(u32).range(50..=1_000_000))]
    boards: u32,
    /// The deepest search
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u32).range(2..=20))]
    depth: u32,
}

impl Calibrate {
    fn run(self) -> Result<()> {
        let network = Network::new(read_weights(&self.weights)?)?;
        let data = Dataset::load(&self.shards, 0.0)?;
        let bar = bar(self.boards.into(), "boards")?;
        let spreads = calibrate(&network, &data, self.boards as usize, self.depth, &|| bar.inc(1))?;
        let mut weights = read_weights(&self.weights)?;
        weights[0].spreads = *spreads;
        save(&self.weights, Kind::Weights, &weights[0].encode())
    }
}

fn bar(length: u64, unit: &'static str) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("{bar:20} {human_pos}/{human_len} {msg}, {eta} left")?;
    Ok(ProgressBar::new(length).with_style(style).with_message(unit))
}

fn read_weights(path: &Path) -> Result<Pages<Weights>> {
    Weights::read(path).with_context(|| format!("cannot use {path:?}"))
}

/// Writes a file that appears only once it is whole, so that a killed job can be run again.
fn save(path: &Path, kind: Kind, bytes: &[u8]) -> Result<()> {
    destination(path, kind).write(bytes).with_context(|| format!("cannot write {path:?}"))
}
