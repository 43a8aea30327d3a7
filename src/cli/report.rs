//! `outflank report`.

use std::fs::File;
use std::io::BufReader;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};

use super::standings::{Layout, print_standings};
use super::warn;
use crate::arena::Merged;

/// Print the standings of a match from its journal, or from those of its shards
#[derive(clap::Args)]
#[command(after_help = "Example:\n  outflank report shard-1.jsonl shard-2.jsonl")]
pub struct Report {
    /// Journals of one match. A game that is in several counts once
    #[arg(required = true, value_name = "JOURNAL")]
    journals: Vec<PathBuf>,
    #[command(flatten)]
    layout: Layout,
}

impl Report {
    pub fn run(self) -> Result<ExitCode> {
        let mut merged = Merged::default();
        for path in &self.journals {
            File::open(path)
                .map_err(Into::into)
                .and_then(|file| merged.read(BufReader::new(file)))
                .with_context(|| format!("cannot use the journal {path:?}"))?;
        }
        if merged.doubled() > 0 {
            warn(format_args!("{} games are given twice, and count once", merged.doubled()));
        }
        if let Some((read, count)) = merged.missing_shards() {
            warn(format_args!("these journals are only {read} of {count} shards"));
        }
        print_standings(merged.standings().context("no journal")?, self.layout)
    }
}
