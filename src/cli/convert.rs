//! `outflank convert`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};

use super::input::{Games, Input};
use crate::record::{Format, Replacement};

/// Write games or positions in another format
#[derive(clap::Args)]
#[command(after_help = "Examples:
  outflank convert WTH_2023.wtb --to pgn
  outflank convert games.ggf --game 3 --after 40 --to obf
  outflank convert f5d6c3d3c4 --output tiger.sgf")]
pub struct Convert {
    #[command(flatten)]
    input: Input,
    /// The format to write [default: that of the output's extension, or else transcript]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Option<Format>,
    /// Write to this file, which is replaced only once the new one is complete
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Convert {
    pub fn run(self) -> Result<ExitCode> {
        let mut games = self.input.open()?;
        let Some(path) = &self.output else {
            let format = self.to.unwrap_or(Format::Transcript);
            convert(&mut games, format, &mut BufWriter::new(io::stdout().lock()))?;
            return games.finish();
        };
        let cannot_write = || format!("cannot write {path:?}");
        let mut file = Replacement::of(path).with_context(cannot_write)?;
        let format = self.to.unwrap_or(Format::of_path(path));
        let written = convert(&mut games, format, &mut file).with_context(cannot_write)?;
        // A file that is converted in place holds the only copy of the games that were skipped.
        if written == 0 || (games.failed() && self.input.includes(path)) {
            let _ = writeln!(io::stderr(), "{path:?} was not written");
        } else {
            file.commit().with_context(cannot_write)?;
        }
        games.finish()
    }
}

/// Writes every game, and returns how many there were.
fn convert(games: &mut Games, format: Format, out: &mut impl Write) -> io::Result<usize> {
    let mut written = 0;
    while let Some((number, record)) = games.next() {
        if let Some(outcome) = record.game.outcome().filter(|_| record.result_differs()) {
            let (black, white) = (outcome.black, outcome.white);
            games.report(
                "warning",
                format!(
                    "game {number}: the moves end {black}-{white}, which is not the stated result"
                ),
            );
        }
        out.write_all(format.write(&record).as_bytes())?;
        written += 1;
    }
    out.flush()?;
    Ok(written)
}
