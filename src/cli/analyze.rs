//! `outflank analyze`.

use std::io::{self, Write};
use std::process::{self, ExitCode};
use std::time::Duration;

use anyhow::{Result, bail};
use indicatif::{ProgressBar, ProgressStyle};

use super::input::Input;
use super::thinking::Thinking;
use super::{INTERRUPTED, unless_closed};
use crate::analysis::{analyze, line_rows, position_text, result, title};
use crate::record::Record;
use crate::search::{Goal, Report};

/// Give a value and a line for every legal move of a position
#[derive(clap::Args)]
#[command(
    after_help = "Without a limit, each position gets three seconds. Ctrl-C prints the results so far.

Examples:
  outflank analyze f5d6c3d3c4
  outflank analyze games.pgn --game 2 --after 40 --solve"
)]
pub struct Analyze {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    thinking: Thinking,
    /// Prove every score, however long that takes
    #[arg(long, conflicts_with = "depth")]
    solve: bool,
    /// Print JSON Lines, one for each legal move
    #[arg(long)]
    json: bool,
}

impl Analyze {
    pub fn run(self) -> Result<ExitCode> {
        let mut games = self.input.open()?;
        let limits = self.thinking.limits().goal(if self.solve { Goal::Solve } else { Goal::Move });
        let crew = self.thinking.crew(&mut games, true)?;
        let many = crew.has_many();
        on_interrupt(crew.stopper())?;
        let bar = ProgressBar::new_spinner()
            .with_style(ProgressStyle::with_template("{msg}{spinner} {elapsed} {prefix}")?);
        bar.enable_steady_tick(Duration::from_millis(100));
        let complete = crew.run(
            |engine, control, record| {
                let position = record.game.position();
                let show = |report: &Report| {
                    if !many && !bar.is_hidden() {
                        bar.set_message(position_text(position, &report.lines));
                    }
                };
                Ok(analyze(engine, position, &limits, control, show)?)
            },
            |(index, record), report| {
                bar.set_message("");
                bar.set_prefix(if many { format!("{index} done") } else { String::new() });
                Ok(bar.suspend(|| self.print(index, many, &record, &report))?)
            },
        );
        bar.finish_and_clear();
        let (complete, status) = (unless_closed(complete)?, games.finish()?);
        if complete == Some(false) {
            bail!("interrupted before the last position");
        }
        Ok(status)
    }

    fn print(&self, index: usize, many: bool, record: &Record, report: &Report) -> io::Result<()> {
        let position = record.game.position();
        let mut out = io::stdout().lock();
        match (self.json, position.is_over()) {
            (true, false) => write!(out, "{}", line_rows(index, &report.lines)),
            (true, true) => writeln!(io::stderr(), "position {index}: {}", game_over(record)),
            (false, is_over) => {
                let title = title(many.then(|| format!("Position {index}")), record);
                let text = if is_over {
                    game_over(record) + "\n"
                } else {
                    position_text(position, &report.lines)
                };
                write!(out, "{title}{text}{}", if many { "\n" } else { "" })
            }
        }
    }
}

fn game_over(record: &Record) -> String {
    let advice = "Use `outflank review` to go through its moves, or `--after N` for the position after move N.";
    format!("The game is over. {}\n{advice}", result(record))
}

/// The first Ctrl-C ends the search, and a second one the program.
fn on_interrupt(stop: impl Fn() + Send + 'static) -> Result<(), ctrlc::Error> {
    let mut stopped = false;
    ctrlc::set_handler(move || {
        if std::mem::replace(&mut stopped, true) {
            process::exit(INTERRUPTED.into());
        }
        stop();
    })
}
