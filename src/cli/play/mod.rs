//! `outflank play`: a game in the terminal.
//!
//! A `Contest` is a game and its terms, and is all that is `saved`. A `Session` carries out each
//! `command` on it and lets the engine answer, and `view` puts it into words and pictures.

mod command;
mod contest;
mod keyboard;
mod saved;
mod session;
mod view;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;

use self::contest::Terms;
use self::saved::Slot;
use self::session::Session;
use crate::engine::{Engine, Level};
use crate::rules::Colour;

/// A level that a newcomer can beat, and the strongest that allows take-backs.
const DEFAULT_LEVEL: &str = "3";
const LONGEST_CLOCK: Duration = Duration::from_secs(24 * 60 * 60);

/// Play a game in the terminal. An unfinished game is resumed
#[derive(clap::Args)]
#[command(after_help = "Examples:
  outflank play
  outflank play --level grandmaster --colour random --clock 20")]
pub struct Play {
    #[command(flatten)]
    wishes: Option<Wishes>,
    /// Keep the game in this file [default: game.json in your state folder]
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,
    /// Make the engine's choices repeatable; 0 draws a fresh seed
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

/// The flags that describe a new game.
#[derive(clap::Args, Default)]
struct Wishes {
    /// 1 to 6, or easy (1), medium (4) or grandmaster (5) [default: 3]
    #[arg(short, long)]
    level: Option<Level>,
    /// Two people play at one keyboard
    #[arg(long, conflicts_with = "level")]
    two_players: bool,
    /// Your colour, or the first player's [default: black]
    #[arg(long, alias = "color", ignore_case = true)]
    colour: Option<ColourWish>,
    /// Seconds for each move. Overstepping loses
    #[arg(long, value_name = "S", value_parser = seconds)]
    clock: Option<Duration>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ColourWish {
    Black,
    White,
    Random,
}

impl Wishes {
    fn terms(&self, rng: &mut fastrand::Rng) -> Terms {
        let level = self.level.or(DEFAULT_LEVEL.parse().ok());
        let colour = match self.colour {
            Some(ColourWish::White) => Colour::White,
            Some(ColourWish::Random) if rng.bool() => Colour::White,
            _ => Colour::Black,
        };
        Terms { level: level.filter(|_| !self.two_players), colour, clock: self.clock }
    }
}

impl Play {
    pub fn run(self) -> Result<ExitCode> {
        let mut engine = Engine::new();
        engine.set_option("Seed", &self.seed.to_string())?;
        let rng =
            if self.seed == 0 { fastrand::Rng::new() } else { fastrand::Rng::with_seed(self.seed) };
        Session::open(engine, Slot::new(self.state)?, self.wishes, rng)?.run()?;
        Ok(ExitCode::SUCCESS)
    }
}

fn seconds(text: &str) -> Result<Duration, String> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|&time| is_clock(time))
        .ok_or_else(|| format!("it takes from 0.001 to {} seconds", LONGEST_CLOCK.as_secs()))
}

fn is_clock(time: Duration) -> bool {
    (Duration::from_millis(1)..=LONGEST_CLOCK).contains(&time)
}
