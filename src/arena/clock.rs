//! An engine's limits, and the clock that holds it to them.

use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Settings, SettingsError};

/// The deepest limit: a whole game.
pub const MAX_DEPTH: u64 = 60;

/// The longest time that a setting may have, about 11 days.
pub const MAX_MS: u64 = 1_000_000_000;

/// The highest node limit. Engines read it as a signed number.
pub const MAX_NODES: u64 = i64::MAX as u64;

/// How late a move may be under a time for each move. A game clock allows nothing.
const MOVETIME_MARGIN_MS: u64 = 1000;

/// What an engine is told about how long to think.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug, Serialize, Deserialize)]
pub struct Limits {
    /// Moves to look ahead.
    pub depth: Option<u64>,
    /// Nodes for each move.
    pub nodes: Option<u64>,
    /// Milliseconds for each move.
    pub movetime: Option<u64>,
    /// A clock for the whole game.
    pub tc: Option<TimeControl>,
}

/// A game clock, written in seconds as `60` or `10+0.1`.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize, Deserialize)]
pub struct TimeControl {
    /// The time at the start.
    pub base_ms: u64,
    /// The time added after each move.
    pub increment_ms: u64,
}

impl FromStr for TimeControl {
    type Err = SettingsError;

    fn from_str(text: &str) -> Result<Self, SettingsError> {
        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        match (parse_seconds(base), milliseconds(increment)) {
            (Ok(base_ms), Some(increment_ms)) => Ok(Self { base_ms, increment_ms }),
            _ => Err(SettingsError::malformed(
                text,
                "a clock such as 60 or 10+0.1: 0.001 to 1000000 seconds, then up to 1000000 a move",
            )),
        }
    }
}

/// Reads a positive time in seconds, and gives it in milliseconds.
pub fn parse_seconds(text: &str) -> Result<u64, SettingsError> {
    let ms = milliseconds(text).filter(|&ms| ms > 0);
    ms.ok_or_else(|| SettingsError::malformed(text, "a time of 0.001 to 1000000 seconds"))
}

fn milliseconds(seconds: &str) -> Option<u64> {
    let ms = 1000.0 * seconds.trim().parse::<f64>().ok()?;
    (0.0..=MAX_MS as f64).contains(&ms).then(|| ms.round() as u64)
}

/// What a game clock shows.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct TimeLeft {
    pub time: Duration,
    pub increment: Duration,
}

/// One side's time in one game.
pub struct Clock {
    left: Option<TimeLeft>,
    /// The longest move allowed, whatever the game clock shows.
    move_cap: Option<Duration>,
    margin: Duration,
    used: Duration,
}

impl Clock {
    pub fn new(limits: Limits, settings: &Settings) -> Self {
        let margin = settings.time_margin_ms;
        let move_cap = match (limits.movetime, limits.tc) {
            (Some(movetime), _) => Some(movetime + margin.unwrap_or(MOVETIME_MARGIN_MS)),
            (None, Some(_)) => None,
            (None, None) => Some(settings.move_timeout_ms),
        };
        Self {
            left: limits.tc.map(|tc| TimeLeft {
                time: Duration::from_millis(tc.base_ms),
                increment: Duration::from_millis(tc.increment_ms),
            }),
            move_cap: move_cap.map(Duration::from_millis),
            margin: Duration::from_millis(margin.unwrap_or(0)),
            used: Duration::ZERO,
        }
    }

    /// The game clock, if there is one.
    pub fn left(&self) -> Option<TimeLeft> {
        self.left
    }

    /// The longest that the next move may take.
    pub fn allowance(&self) -> Duration {
        let on_clock = self.left.map(|left| left.time + self.margin);
        on_clock.into_iter().chain(self.move_cap).min().expect("one of the two is always set")
    }

    /// Takes a move's time off the clock, and adds the increment.
    pub fn charge(&mut self, time: Duration) {
        self.used += time;
        if let Some(left) = &mut self.left {
            left.time = left.time.saturating_sub(time) + left.increment;
        }
    }

    /// The thinking time so far.
    pub fn used(&self) -> Duration {
        self.used
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn ms(count: u64) -> Duration {
        Duration::from_millis(count)
    }

    fn clock(movetime: Option<u64>, tc: Option<&str>, margin: Option<u64>) -> Clock {
        let limits = Limits { movetime, tc: tc.map(|tc| tc.parse().unwrap()), ..Limits::default() };
        Clock::new(limits, &Settings { time_margin_ms: margin, ..Settings::example(2) })
    }

    #[test]
    fn the_margin_depends_on_the_kind_of_limit() {
        assert_eq!(clock(Some(50), None, None).allowance(), ms(1050));
        assert_eq!(clock(Some(50), None, Some(5)).allowance(), ms(55));
        assert_eq!(clock(None, Some("0.4"), None).allowance(), ms(400));
        assert_eq!(clock(None, Some("600"), Some(5)).allowance(), ms(600_005));
        assert_eq!(clock(Some(50), Some("0.4"), None).allowance(), ms(400));
        assert_eq!(clock(None, None, Some(5)).allowance(), ms(60_000));
    }

    #[test]
    fn the_increment_comes_after_the_move() {
        let mut clock = clock(None, Some("1+0.1"), None);
        assert_eq!(clock.allowance(), ms(1000));
        clock.charge(ms(300));
        assert_eq!((clock.allowance(), clock.used()), (ms(800), ms(300)));
    }

    #[test]
    fn malformed_clocks_are_refused() {
        for text in ["", "0", "+1", "1+", "-1", "1+-1", "nan", "inf", "1e30", "40/60", "1+2+3"] {
            assert!(text.parse::<TimeControl>().is_err(), "{text}");
        }
    }
}
