//! The commands that change a book. Each resumes by being run again.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use clap::builder::RangedU64ValueParser;
use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};

use super::files::{announce, load};
use crate::book::{Book, BookError, Builder, Depths, MAX_POSITIONS, Played, Progress, Roots};
use crate::cli::input::Input;
use crate::cli::status::{INTERRUPTED, unless_closed};
use crate::cli::thinking::NO_THREADS;
use crate::engine::MAX_THREADS;
use crate::rules::{Board, Game};
use crate::search::Control;

/// Add the positions that a collection of games reaches most often
#[derive(clap::Args)]
#[command(after_help = "Example:
  outflank book build my.book WTH_2022.wtb WTH_2023.wtb --positions 2000 --depth 14")]
pub struct Build {
    /// The book to make or add to
    book: PathBuf,
    #[command(flatten)]
    games: Input,
    /// How many of the games' positions to take
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = size_range())]
    positions: usize,
    #[command(flatten)]
    reach: Reach,
    #[command(flatten)]
    effort: Effort,
}

/// Add the engine's own best deviations, the likeliest first
#[derive(clap::Args)]
#[command(after_help = "Example:\n  outflank book extend my.book --positions 3000 --depth 14")]
pub struct Extend {
    /// The book to make or add to
    book: PathBuf,
    /// How many positions the book should have in all
    #[arg(long, value_name = "N", value_parser = size_range())]
    positions: usize,
    /// Work only on the opening that these moves make, such as f5f6
    #[arg(long, value_name = "MOVES", value_parser = board_after)]
    from: Option<Board>,
    /// Work on every opening of this many moves that the book has, and most on the level ones
    #[arg(long, value_name = "N", conflicts_with = "from")]
    dealt: Option<u32>,
    #[command(flatten)]
    reach: Reach,
    #[command(flatten)]
    effort: Effort,
}

/// Search again every position that was searched less deep
#[derive(clap::Args)]
#[command(after_help = "Example:\n  outflank book deepen my.book --depth 20 --min-depth 14")]
pub struct Deepen {
    /// The book to change
    book: PathBuf,
    #[command(flatten)]
    effort: Effort,
}

/// Add another book's positions. Where both have one, the deeper search is kept
#[derive(clap::Args)]
#[command(after_help = "Example:\n  outflank book merge my.book other.book")]
pub struct Merge {
    /// The book to make or add to
    book: PathBuf,
    /// The book to take from, which is only read [default: the built-in book]
    other: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
}

#[derive(clap::Args)]
struct Reach {
    /// Go no further than this many moves from the start
    #[arg(long, value_name = "N", default_value_t = 30)]
    moves: u32,
}

#[derive(clap::Args)]
struct Effort {
    /// Moves to look ahead
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = depth_range())]
    depth: u8,
    /// Look less far ahead after bad moves, but at least this far [default: the depth]
    #[arg(long, value_name = "N", value_parser = depth_range())]
    min_depth: Option<u8>,
    #[command(flatten)]
    threads: Threads,
}

#[derive(clap::Args)]
struct Threads {
    /// Searches to run at once [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = value_parser!(u16).range(1..=MAX_THREADS.into()))]
    threads: Option<u16>,
}

fn depth_range() -> RangedU64ValueParser<u8> {
    (1..=60).into()
}

fn size_range() -> RangedU64ValueParser<usize> {
    (1..=MAX_POSITIONS as u64).into()
}

fn board_after(moves: &str) -> Result<Board> {
    let mut game = Game::new();
    game.play_all(moves)?;
    Ok(game.position().board())
}

impl Effort {
    fn depths(&self) -> Result<Depths> {
        let (most, least) = (self.depth, self.min_depth.unwrap_or(self.depth));
        if least > most {
            bail!("--min-depth {least} is more than --depth {most}");
        }
        Ok(Depths { most, least })
    }
}

impl Build {
    pub fn run(self) -> Result<ExitCode> {
        let depths = self.effort.depths()?;
        let (mut games, mut played) = (self.games.open()?, Played::new(self.reach.moves));
        games.by_ref().for_each(|(_, record)| played.count(&record.game));
        let (reading, boards) = (games.finish()?, played.commonest(self.positions));
        if boards.is_empty() {
            bail!("the games hold no position within {} moves of the start", self.reach.moves);
        }
        let status = edit(&self.book, &self.effort.threads, |book| book.build(boards, depths));
        Ok(unless_closed(status)?.filter(|&status| status != ExitCode::SUCCESS).unwrap_or(reading))
    }
}

impl Extend {
    pub fn run(self) -> Result<ExitCode> {
        let (depths, moves) = (self.effort.depths()?, self.reach.moves);
        let asked = self.from.map(Roots::Opening).or(self.dealt.map(Roots::Dealt));
        edit(&self.book, &self.effort.threads, |book| {
            book.extend(asked.unwrap_or(Roots::Earliest), self.positions, moves, depths)
        })
    }
}

impl Deepen {
    pub fn run(self) -> Result<ExitCode> {
        let depths = self.effort.depths()?;
        if !self.book.exists() {
            bail!("no such file: {:?}", self.book);
        }
        edit(&self.book, &self.effort.threads, |book| book.deepen(depths))
    }
}

impl Merge {
    pub fn run(self) -> Result<ExitCode> {
        let other = load(self.other.as_deref())?;
        edit(&self.book, &self.threads, |book| book.merge(&other))
    }
}

/// Opens a book, runs a job on it until that is done or Ctrl-C is pressed, and saves the book.
fn edit(
    path: &Path,
    threads: &Threads,
    job: impl FnOnce(&mut Builder) -> Result<(), BookError> + Send,
) -> Result<ExitCode> {
    let control = Control::new();
    let stopper = control.clone();
    ctrlc::set_handler(move || stopper.stop())?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.threads.map_or(0, usize::from));
    let style = ProgressStyle::with_template("{bar:20} {pos}/{len} searches {elapsed} {wide_msg}")?;
    let bar = ProgressBar::new(0).with_style(style);
    let edited = pool.build().ok().context(NO_THREADS)?.install(|| {
        let mut builder = Builder::open(path, Book::empty(), &control, &bar)?;
        let outcome = job(&mut builder);
        let book = builder.finish()?;
        match outcome {
            Ok(()) | Err(BookError::Stopped) => Ok(book),
            Err(error) => Err(error),
        }
    });
    bar.finish_and_clear();
    announce(path, &edited.with_context(|| format!("cannot change {path:?}"))?)?;
    if !control.is_stopped() {
        return Ok(ExitCode::SUCCESS);
    }
    writeln!(io::stderr(), "stopped: the same command goes on from here")?;
    Ok(INTERRUPTED.into())
}

impl Progress for ProgressBar {
    fn planned(&self, searches: usize, positions: usize, depth: u8) {
        self.set_position(0);
        self.set_length(searches as u64);
        self.set_message(format!("depth {depth}, {positions} positions"));
    }

    fn searched(&self) {
        self.inc(1);
    }
}
