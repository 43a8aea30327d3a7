//! `outflank review`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use indicatif::{ProgressBar, ProgressStyle};

use super::input::Input;
use super::thinking::Thinking;
use super::unless_closed;
use crate::analysis::{self, Budget, Page, Players, move_rows, players_text, review_text, title};
use crate::record::Record;
use crate::system::files::Replacement;

/// Find the best move, and the discs lost, at every move of a game
#[derive(clap::Args)]
#[command(
    after_help = "Without a limit, each game gets ten seconds. The last 14 empty squares are always solved.

Examples:
  outflank review game.pgn --html game.html
  outflank review WTH_1977.wtb --depth 8"
)]
pub struct Review {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    thinking: Thinking,
    /// Also write the review as a web page, with a board to step through
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print JSON Lines, one for each move
    #[arg(long)]
    json: bool,
}

impl Review {
    pub fn run(self) -> Result<ExitCode> {
        let mut games = self.input.open()?.needing_moves();
        // Better to learn now than after the thinking that it cannot be written.
        let page_file = self.html.as_deref().map(|path| self.start_page(path)).transpose()?;
        let limits = self.thinking.limits();
        let crew = self.thinking.crew(&mut games, true)?;
        let many = crew.has_many();
        let bar = ProgressBar::no_length()
            .with_style(ProgressStyle::with_template("{spinner} {elapsed} {pos} moves reviewed")?);
        let (mut players, mut page) = (Players::default(), Page::default());
        // A page is still wanted when whoever reads the text has had enough.
        let mut printed = Ok(());
        let done = crew.run(
            |engine, control, record| {
                let budget = Budget { limits: limits.clone(), control: control.clone() };
                Ok(analysis::Review::of(&record.game, engine, &budget, |_| bar.inc(1))?)
            },
            |(number, record), review| {
                players.add(&record, &review);
                let print = || bar.suspend(|| self.print(number, many, &record, &review));
                if self.html.is_none() {
                    return Ok(print()?);
                }
                page.add(number, &record, &review);
                printed = std::mem::replace(&mut printed, Ok(())).and_then(|()| print());
                Ok(())
            },
        );
        bar.finish_and_clear();
        unless_closed(done)?;
        if let Some((path, mut file)) = self.html.as_ref().zip(page_file)
            && !page.is_empty()
        {
            file.write_all(page.html(&players).as_bytes())
                .and_then(|()| file.commit())
                .with_context(|| format!("cannot write {path:?}"))?;
        }
        unless_closed(printed)?;
        if many && !self.json {
            unless_closed(write!(io::stdout(), "{}", players_text(&players)))?;
        }
        games.finish()
    }

    fn start_page(&self, path: &Path) -> Result<Replacement> {
        if self.input.includes(path) {
            bail!("the page would replace its own input, {path:?}");
        }
        Replacement::of(path).with_context(|| format!("cannot write {path:?}"))
    }

    fn print(
        &self,
        number: usize,
        many: bool,
        record: &Record,
        review: &analysis::Review,
    ) -> io::Result<()> {
        let mut out = io::stdout().lock();
        if self.json {
            return write!(out, "{}", move_rows(number, record, review));
        }
        let title = title(many.then(|| format!("Game {number}")), record);
        write!(out, "{title}{}{}", review_text(record, review), if many { "\n" } else { "" })
    }
}
