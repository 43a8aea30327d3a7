//! All that decides how a match's games are played. A journal's header holds a copy.
//!
//! The number of games and the concurrency are not here, since they may change on resuming.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Entrant, Shard, Sprt};

/// The most engines in one tournament.
pub const MAX_ENGINES: usize = 256;

/// A setting that is malformed, or that contradicts another.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SettingsError {
    #[error("{text:?} is not {expected}")]
    Malformed { text: String, expected: &'static str },
    #[error("{key} needs a whole number from 1 to {most}, not {found:?}")]
    Number { key: String, found: String, most: u64 },
    #[error(
        "an engine has no setting {0:?}; it takes level, cmd, protocol, name, dir, option.NAME, \
         depth, nodes, movetime and tc"
    )]
    UnknownKey(String),
    #[error("{0:?} is given twice for one engine")]
    RepeatedKey(String),
    #[error("an engine needs level=N or cmd=COMMAND, and not both")]
    LevelOrCommand,
    #[error("two engines are named {0:?}")]
    RepeatedName(String),
    #[error("a match needs 2 to {MAX_ENGINES} engines, not {0}")]
    EngineCount(usize),
}

impl SettingsError {
    pub(super) fn malformed(text: &str, expected: &'static str) -> Self {
        Self::Malformed { text: text.into(), expected }
    }
}

/// What a match is.
#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
pub struct Settings {
    /// The engines, in the order given.
    pub engines: Vec<Entrant>,
    /// Whether the first engine plays the rest, in place of all playing all.
    pub gauntlet: bool,
    /// The size and checksum of the opening set.
    pub openings: String,
    /// Fixes the order of the openings and the engines' own seeds.
    pub seed: u64,
    /// The part of the schedule to play.
    pub shard: Option<Shard>,
    /// The test that may end the match early.
    pub sprt: Option<Sprt>,
    /// How late a move may be, if not the default.
    pub time_margin_ms: Option<u64>,
    /// How long an engine may take over anything but a move.
    pub ready_timeout_ms: u64,
    /// How long it may take over a move that has no time limit.
    pub move_timeout_ms: u64,
}

impl Settings {
    /// The first setting in which the two differ, and both values, in words.
    pub(super) fn difference(&self, other: &Self) -> Option<String> {
        let json = |settings| serde_json::to_value(settings).expect("settings are plain data");
        // JSON leaves some control characters unescaped.
        difference("", &json(self), &json(other)).map(|text| text.replace(char::is_control, " "))
    }
}

fn difference(path: &str, old: &Value, new: &Value) -> Option<String> {
    match (old, new) {
        (Value::Object(old_fields), Value::Object(new_fields)) => {
            let mut keys = old_fields.keys().chain(new_fields.keys());
            keys.find_map(|key| difference(&format!("{path} {key}"), &old[key], &new[key]))
        }
        (Value::Array(old), Value::Array(new)) if path == " engines" => {
            if old.len() != new.len() {
                return Some(format!("{} engines there, {} here", old.len(), new.len()));
            }
            let mut engines = (1..).zip(old.iter().zip(new));
            engines.find_map(|(n, (old, new))| difference(&format!("engine {n}"), old, new))
        }
        _ => (old != new)
            .then(|| format!("{} is {old} there, {new} here", path.trim().escape_debug())),
    }
}

#[cfg(test)]
impl Settings {
    /// A round robin of engines named `a`, `b` and so on.
    pub(super) fn example(engines: usize) -> Self {
        let entrant = |name| Entrant::parse(&["level=1".into(), format!("name={name}")]).unwrap();
        Self {
            engines: ('a'..).take(engines).map(entrant).collect(),
            gauntlet: false,
            openings: String::new(),
            seed: 1,
            shard: None,
            sprt: None,
            time_margin_ms: None,
            ready_timeout_ms: 20_000,
            move_timeout_ms: 60_000,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_difference_is_named() {
        let old = Settings::example(2);
        let mut new = old.clone();
        assert_eq!(old.difference(&new), None);
        new.engines[1].options.push(("Hash".into(), "1".into()));
        assert!(old.difference(&new).unwrap().starts_with("engine 2 options is [] there"));
        assert_eq!(old.difference(&Settings::example(3)).unwrap(), "2 engines there, 3 here");
    }
}
