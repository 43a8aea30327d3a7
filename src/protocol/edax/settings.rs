//! Edax's options. Each is a flag, a line of `edax.ini` and a command alike.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::level::{CONFIDENCES, LEVELS};
use super::warning::Warning;
use crate::book::{Book, BookError};
use crate::engine::{Engine, EngineError, MAX_THREADS};
use crate::protocol::input::keyword;
use crate::rules::Colour;
use crate::system::threads::cores;

const SCORES: RangeInclusive<i64> = -64..=64;
const HASH_BITS: RangeInclusive<i64> = 10..=32;
/// Edax's table of 2 to the power of this many entries takes about 1 MiB.
const BITS_IN_A_MIB: u32 = 15;

/// The options that take no value.
const SWITCHES: [&str; 6] = ["q", "vv", "follow-cassio", "debug-cassio", "info", "cpu"];
/// The options that concern only Edax's own workings, and so are met by doing nothing.
const IDLE: [&str; 16] = [
    "eval-file",
    "ponder",
    "name",
    "speed",
    "nps",
    "probcut-d",
    "pv-debug",
    "pv-check",
    "pv-guess",
    "inc-pvnode-sort-depth",
    "inc-cutnode-sort-depth",
    "inc-allnode-sort-depth",
    "game-file",
    "debug-cassio",
    "info",
    "cpu",
];
/// The options that we lack. They are accepted with a warning, unless they are switched off.
const LACKING: [&str; 10] = [
    "auto-start",
    "auto-swap",
    "auto-store",
    "auto-quit",
    "repeat",
    "echo",
    "all-best",
    "search-log-file",
    "ui-log-file",
    "ggs-log-file",
];

/// A limit on time, beside the level's on depth.
#[derive(Clone, Copy, Debug)]
pub enum Time {
    Unlimited,
    PerGame(Duration),
    PerMove(Duration),
}

/// The sides for which the console moves unasked.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Mode {
    Only(Colour),
    Both,
    Neither,
}

#[derive(Clone, Debug)]
pub struct Settings {
    pub level: u32,
    /// For problems, these two override the level's, and the window may leave a score a bound.
    pub depth: Option<u32>,
    pub confidence: Option<u8>,
    pub window: [i32; 2],
    pub time: Time,
    pub mode: Mode,
    pub verbosity: u8,
    /// The depth from which a search's progress is shown.
    pub noise: u32,
    pub width: usize,
    pub follows_cassio: bool,
    threads: usize,
    hash_bits: Option<u32>,
    book_file: Option<PathBuf>,
    book_usage: bool,
    book_randomness: u8,
}

impl Default for Settings {
    /// Edax's defaults.
    fn default() -> Self {
        Self {
            level: 21,
            depth: None,
            confidence: None,
            window: [*SCORES.start() as i32, *SCORES.end() as i32],
            time: Time::Unlimited,
            mode: Mode::Neither,
            verbosity: 1,
            noise: 0,
            width: 80,
            follows_cassio: false,
            threads: cores().min(MAX_THREADS.into()),
            hash_bits: None,
            book_file: None,
            book_usage: true,
            book_randomness: 0,
        }
    }
}

/// The name and the value in `[set] NAME [=] VALUE`.
pub fn name_and_value(line: &str) -> (String, &str) {
    let (name, value) = match keyword(line) {
        (word, rest) if word == "set" => keyword(rest),
        command => command,
    };
    (name, value.strip_prefix('=').unwrap_or(value).trim_start())
}

impl Settings {
    pub fn takes_value(name: &str) -> bool {
        !SWITCHES.contains(&name)
    }

    /// Sets an option. As in Edax, a number out of range gets a warning and the nearest that fits.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), Warning> {
        let refusal = |wanted| Warning::Value(name.into(), wanted, value.into());
        let whole = || value.parse::<i64>().map_err(|_| refusal("a whole number"));
        let time = || duration(value).ok_or_else(|| refusal("a time such as 90 or 1:30"));
        let mut outcome = Ok(());
        let mut number = |range: RangeInclusive<i64>| -> Result<i64, Warning> {
            let (asked, fitting) = (whole()?, whole()?.clamp(*range.start(), *range.end()));
            if asked != fitting {
                outcome = Err(Warning::Range(name.into(), asked, fitting));
            }
            Ok(fitting)
        };
        match name {
            "l" | "level" => self.level = number(LEVELS)? as u32,
            "d" | "depth" => self.depth = number(-1..=60)?.try_into().ok(),
            "selectivity" => self.confidence = CONFIDENCES.get(number(-1..=5)? as usize).copied(),
            "alpha" => self.window[0] = number(SCORES)? as i32,
            "beta" => self.window[1] = number(SCORES)? as i32,
            "t" | "game-time" => self.time = Time::PerGame(time()?),
            "move-time" => self.time = Time::PerMove(time()?),
            "m" | "mode" => self.mode = mode(if value.is_empty() { 3 } else { number(0..=3)? }),
            "q" => self.verbosity = 0,
            "vv" => self.verbosity = 2,
            "verbose" => self.verbosity = number(0..=4)? as u8,
            "noise" => self.noise = number(LEVELS)? as u32,
            "width" => self.width = number(3..=250)? as usize,
            "follow-cassio" => self.follows_cassio = true,
            // Scripts name the cores of their author's machine.
            "n" | "n-tasks" => {
                self.threads = whole()?.clamp(1, Self::default().threads as i64) as _
            }
            "h" | "hash-table-size" => self.hash_bits = Some(number(HASH_BITS)? as u32),
            "book-file" => self.book_file = Some(value.into()),
            "book-usage" => self.book_usage = switch(value).ok_or_else(|| refusal("on or off"))?,
            "book-randomness" => self.book_randomness = whole()?.clamp(0, *SCORES.end()) as u8,
            _ if IDLE.contains(&name) => {}
            _ if LACKING.contains(&name) && switch(value) == Some(false) => {}
            _ if LACKING.contains(&name) => return Err(Warning::NoEffect(name.into())),
            _ => return Err(Warning::Unknown(format!("{name} {value}"))),
        }
        outcome
    }

    /// Gives an engine the settings that are its own, as far as they differ from those it has had.
    pub fn apply(&self, before: Option<&Self>, engine: &mut Engine) -> Result<(), EngineError> {
        engine.set_own_book(self.book_usage);
        engine.set_book_variety(self.book_randomness);
        if let Some(bits) =
            self.hash_bits.filter(|_| before.is_none_or(|b| b.hash_bits != self.hash_bits))
        {
            engine.set_hash(1 << bits.saturating_sub(BITS_IN_A_MIB))?;
        }
        if before.map_or(1, |before| before.threads) != self.threads {
            engine.set_threads(self.threads)?;
        }
        if self.book_file != before.and_then(|before| before.book_file.clone()) {
            engine.set_book_file(self.book_file.as_deref().filter(|file| is_our_book(file)))?;
        }
        Ok(())
    }
}

/// Scripts name Edax's book, or a file that Edax would make. The built-in book stands in for both.
fn is_our_book(file: &Path) -> bool {
    file.is_file() && !matches!(Book::load(file), Err(BookError::Foreign | BookError::NeedsImport))
}

fn mode(number: i64) -> Mode {
    match number {
        0 => Mode::Only(Colour::White),
        1 => Mode::Only(Colour::Black),
        2 => Mode::Both,
        _ => Mode::Neither,
    }
}

fn switch(value: &str) -> Option<bool> {
    match value.to_ascii_lowercase().as_str() {
        "on" | "true" | "yes" | "1" => Some(true),
        "off" | "false" | "no" | "0" => Some(false),
        _ => None,
    }
}

/// `[[[days:]hours:]minutes:]seconds`.
fn duration(value: &str) -> Option<Duration> {
    let mut units = [1.0, 60.0, 3600.0, 86_400.0].into_iter();
    let part = |part: &str| Some(units.next()? * part.parse::<f64>().ok().filter(|n| *n >= 0.0)?);
    let seconds: f64 = value.rsplit(':').map(part).sum::<Option<_>>()?;
    Some(Duration::from_secs_f64(seconds.min(u32::MAX.into())))
}
