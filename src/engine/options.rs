//! The engine's options: their names, ranges and effects, in one list.

use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::repertoire::DEFAULT_VARIETY;
use super::{Engine, EngineError, Level};
use crate::eval::Network;
use crate::search::Searcher;

const MIB: usize = 1 << 20;
const DEFAULT_HASH_MIB: u64 = 64;
const DEFAULT_OVERHEAD_MS: u64 = 2;

const THREADS: RangeInclusive<u64> = 1..=256;
const HASH_MIB: RangeInclusive<u64> = 1..=1 << 20;
/// More lines than there are moves mean all of them.
const MULTI_PV: RangeInclusive<u64> = 1..=u32::MAX as u64;
const SEED: RangeInclusive<u64> = 0..=u64::MAX;
const VARIETY_DISCS: RangeInclusive<u64> = 0..=64;
const OVERHEAD_MS: RangeInclusive<u64> = 0..=60_000;

/// What a file option shows, and accepts, for the data inside the binary.
const BUILT_IN: &str = "<builtin>";

/// The values that searches and front ends need to read back.
pub struct Options {
    pub level: Level,
    pub hash_bytes: usize,
    pub multi_pv: usize,
    pub seed: u64,
    pub ponder: bool,
    pub move_overhead: Duration,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            level: Level::FULL,
            hash_bytes: DEFAULT_HASH_MIB as usize * MIB,
            multi_pv: 1,
            seed: 0,
            ponder: false,
            move_overhead: Duration::from_millis(DEFAULT_OVERHEAD_MS),
        }
    }
}

/// An option's type and default, as a protocol announces them.
pub enum OptionKind {
    Spin { default: u64, range: RangeInclusive<u64> },
    Check { default: bool },
    Text { default: &'static str },
}

/// One option.
pub struct OptionSpec {
    pub name: &'static str,
    pub kind: OptionKind,
    /// Applies a value, or says what is wrong with it and changes nothing.
    set: fn(&mut Engine, &str) -> Result<(), String>,
}

/// Every option.
pub const OPTIONS: &[OptionSpec] = &[
    OptionSpec {
        name: "Level",
        kind: OptionKind::Spin { default: 6, range: 1..=6 },
        set: |engine, text| text.parse().map(|level| engine.options.level = level),
    },
    OptionSpec {
        name: "Threads",
        kind: OptionKind::Spin { default: 1, range: THREADS },
        set: set_threads,
    },
    OptionSpec {
        name: "Hash",
        kind: OptionKind::Spin { default: DEFAULT_HASH_MIB, range: HASH_MIB },
        set: set_hash,
    },
    OptionSpec {
        name: "MultiPV",
        kind: OptionKind::Spin { default: 1, range: 1..=64 },
        set: |engine, text| number(text, MULTI_PV).map(|n| engine.options.multi_pv = n as usize),
    },
    OptionSpec {
        name: "Seed",
        // GUIs keep a spin's range in 32 bits. Scripts may give larger seeds.
        kind: OptionKind::Spin { default: 0, range: 0..=i32::MAX as u64 },
        set: set_seed,
    },
    OptionSpec {
        name: "OwnBook",
        kind: OptionKind::Check { default: true },
        set: |engine, text| switch(text).map(|on| engine.repertoire.in_use = on),
    },
    OptionSpec {
        name: "BookFile",
        kind: OptionKind::Text { default: BUILT_IN },
        set: |engine, text| engine.repertoire.load(file(text)).map_err(|error| error.to_string()),
    },
    OptionSpec {
        name: "BookVariety",
        kind: OptionKind::Spin { default: DEFAULT_VARIETY, range: VARIETY_DISCS },
        set: |engine, text| {
            number(text, VARIETY_DISCS).map(|discs| engine.repertoire.allowance = discs as u32)
        },
    },
    OptionSpec {
        name: "EvalFile",
        kind: OptionKind::Text { default: BUILT_IN },
        set: set_eval_file,
    },
    OptionSpec {
        name: "Ponder",
        kind: OptionKind::Check { default: false },
        set: |engine, text| switch(text).map(|on| engine.options.ponder = on),
    },
    OptionSpec {
        name: "MoveOverhead",
        kind: OptionKind::Spin { default: DEFAULT_OVERHEAD_MS, range: OVERHEAD_MS },
        set: |engine, text| {
            number(text, OVERHEAD_MS)
                .map(|ms| engine.options.move_overhead = Duration::from_millis(ms))
        },
    },
];

impl Engine {
    /// Sets one of the options that `protocol.md` lists. Names and values may be in any case.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), EngineError> {
        let option = OPTIONS.iter().find(|option| option.name.eq_ignore_ascii_case(name));
        let option = option.ok_or_else(|| EngineError::UnknownOption(name.into()))?;
        (option.set)(self, value.trim()).map_err(|reason| EngineError::BadValue {
            option: option.name,
            value: value.into(),
            reason,
        })
    }
}

fn set_threads(engine: &mut Engine, text: &str) -> Result<(), String> {
    let threads = number(text, THREADS)? as usize;
    let searcher = engine.searcher().map_err(|error| error.to_string())?;
    searcher.set_threads(threads).map_err(|error| error.to_string())
}

fn set_hash(engine: &mut Engine, text: &str) -> Result<(), String> {
    let bytes = (number(text, HASH_MIB)? as usize).saturating_mul(MIB);
    let made = match &mut engine.searcher {
        Some(searcher) => searcher.set_table(bytes),
        None => Searcher::new(engine.cpu, bytes).map(|searcher| engine.searcher = Some(searcher)),
    };
    made.map_err(|error| format!("no memory for so many MiB: {error}"))?;
    engine.options.hash_bytes = bytes;
    Ok(())
}

fn set_seed(engine: &mut Engine, text: &str) -> Result<(), String> {
    engine.options.seed = number(text, SEED)?;
    engine.restart_random_sequence();
    Ok(())
}

fn set_eval_file(engine: &mut Engine, text: &str) -> Result<(), String> {
    let network = file(text).map(Network::load).transpose().map_err(|error| error.to_string())?;
    engine.network = network.map(Arc::new);
    // What the table holds was measured with the other weights.
    engine.forget();
    Ok(())
}

fn number(text: &str, range: RangeInclusive<u64>) -> Result<u64, String> {
    let number = text.parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| format!("it takes a number from {} to {}", range.start(), range.end()))
}

fn switch(text: &str) -> Result<bool, String> {
    text.to_ascii_lowercase().parse().map_err(|_| "it takes true or false".into())
}

/// The file that a value names, unless it asks for the built-in data. `<empty>` is UCI's blank.
fn file(text: &str) -> Option<&Path> {
    let built_in = ["", "<empty>", BUILT_IN].iter().any(|word| word.eq_ignore_ascii_case(text));
    (!built_in).then(|| Path::new(text))
}
