//! `outflank perft`.

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Instant;

use crate::rules::kernel::{Cpu, with_kernel};
use crate::rules::{Board, perft};

/// Past this depth the count takes years, and soon no longer fits 64 bits.
const MAX_DEPTH: i64 = 20;

/// Count the move sequences from the start, to check and time the move generator
#[derive(clap::Args)]
#[command(after_help = "Example:\n  outflank perft 11")]
pub struct Perft {
    /// Count to each depth up to this one. A pass is a move, and a finished game is one leaf
    #[arg(value_parser = clap::value_parser!(u32).range(1..=MAX_DEPTH))]
    depth: u32,
    /// Print JSON Lines
    #[arg(long)]
    json: bool,
}

impl Perft {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let mut out = io::stdout().lock();
        if !self.json {
            writeln!(out, "depth   seconds               leaves")?;
        }
        for depth in 1..=self.depth {
            let start = Instant::now();
            let leaves = with_kernel!(Cpu::detect(), |kernel| perft(kernel, Board::START, depth));
            let time = start.elapsed();
            if self.json {
                let ms = time.as_millis();
                writeln!(
                    out,
                    "{}",
                    serde_json::json!({"depth": depth, "leaves": leaves, "ms": ms})
                )?;
            } else {
                writeln!(out, "{depth:5} {:9.3} {leaves:20}", time.as_secs_f64())?;
            }
        }
        Ok(ExitCode::SUCCESS)
    }
}
