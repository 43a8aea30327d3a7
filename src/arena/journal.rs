//! The journal on disk: appended to after each game, and read back to resume or to report.
//!
//! Each line is one write, so a killed match leaves whole lines. A full disk or a power cut can
//! leave a last line that is cut short; that game counts as not played.

use std::collections::BTreeSet;
use std::fs::{File, OpenOptions, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

use serde::Serialize;

use super::{Entrant, Schedule, Settings, SettingsError, Shard, Standings};
use crate::record::journal::{End, GameLine, Line, LineError, Marker, Winner};

/// No line of ours is this long, with its line end.
const TOO_LONG: u64 = (1 << 20) + 1;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// Why a journal cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum JournalError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("another match is writing to it")]
    Locked,
    #[error("it is not a match journal: it does not start with a journal's header")]
    NoHeader,
    #[error("line {0}: {1}")]
    Line(u64, LineError),
    #[error("line {0}: {1}")]
    Settings(u64, SettingsError),
    #[error("line {0}: {1}")]
    Inconsistent(u64, &'static str),
    #[error("it holds a match with other settings: {0}")]
    OtherSettings(String),
}

#[derive(Serialize)]
struct Header<'a> {
    #[serde(flatten)]
    marker: Marker,
    #[serde(flatten)]
    settings: &'a Settings,
}

/// A journal that is open for writing, and locked against other matches.
pub struct Journal {
    file: File,
    /// Where the last whole line ends, until the first write drops what follows it.
    tail: Option<Tail>,
    has_header: bool,
}

/// The end of a journal's last whole line.
#[derive(Clone, Copy, Default)]
struct Tail {
    offset: u64,
    lacks_newline: bool,
}

impl Journal {
    /// Opens or creates a journal, changing nothing in it, and counts the games that it holds.
    ///
    /// Unless `seed_is_given`, the journal's seed replaces the one in `settings`.
    pub fn open(
        path: &Path,
        mut settings: Settings,
        seed_is_given: bool,
    ) -> Result<(Self, Standings), JournalError> {
        let file = OpenOptions::new().read(true).append(true).create(true).open(path)?;
        // Some network file systems have no locks, which is no reason to refuse them.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(JournalError::Locked);
        }
        let mut merged = Merged::default();
        let tail = merged.read_lines(BufReader::new((&file).take(file.metadata()?.len())))?;
        let Some((_, standings)) = merged.games else {
            return Ok((
                Self { file, tail: Some(tail), has_header: false },
                Standings::new(settings),
            ));
        };
        if !seed_is_given {
            settings.seed = standings.settings().seed;
        }
        if let Some(difference) = standings.settings().difference(&settings) {
            return Err(JournalError::OtherSettings(difference));
        }
        Ok((Self { file, tail: Some(tail), has_header: true }, standings))
    }

    /// Makes the file ready for games. A match that never starts leaves no header in the way.
    pub(super) fn begin(&mut self, settings: &Settings) -> io::Result<()> {
        if let Some(Tail { offset, lacks_newline }) = self.tail.take() {
            if self.file.metadata()?.len() > offset {
                self.file.set_len(offset)?;
            }
            if lacks_newline {
                self.file.write_all(b"\n")?;
            }
        }
        if !std::mem::replace(&mut self.has_header, true) {
            self.append(&Header { marker: Marker::current(), settings })?;
        }
        Ok(())
    }

    pub(super) fn append(&mut self, line: &impl Serialize) -> io::Result<()> {
        let mut bytes = serde_json::to_vec(line)?;
        bytes.push(b'\n');
        if bytes.len() as u64 >= TOO_LONG {
            return Err(io::Error::other("the settings take more than 1 MiB"));
        }
        self.file.write_all(&bytes)
    }
}

/// The games of one match, gathered from its journals.
#[derive(Default)]
pub struct Merged {
    games: Option<(Schedule, Standings)>,
    /// Each shard read, as its count and its index.
    shards: BTreeSet<(u32, u32)>,
    doubled: u64,
}

impl Merged {
    /// Adds a journal, or several that have been joined end to end.
    pub fn read(&mut self, journal: impl BufRead) -> Result<(), JournalError> {
        match self.read_lines(journal)?.offset {
            0 => Err(JournalError::NoHeader),
            _ => Ok(()),
        }
    }

    /// The results, once a journal has been read.
    pub fn standings(&self) -> Option<&Standings> {
        self.games.as_ref().map(|(_, standings)| standings)
    }

    /// How many lines were left out because their game had been counted.
    pub fn doubled(&self) -> u64 {
        self.doubled
    }

    /// How many shards have been read and how many there are, if some are missing.
    pub fn missing_shards(&self) -> Option<(usize, u32)> {
        let &(count, _) = self.shards.first()?;
        let read = self.shards.range((count, 0)..=(count, count)).count();
        (read < count as usize).then_some((read, count))
    }

    fn read_lines(&mut self, mut journal: impl BufRead) -> Result<Tail, JournalError> {
        let (mut tail, mut offset, mut bytes) = (Tail::default(), 0, Vec::new());
        for number in 1.. {
            bytes.clear();
            let length = (&mut journal).take(TOO_LONG).read_until(b'\n', &mut bytes)? as u64;
            let text = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&bytes).trim_ascii();
            let (has_header, lacks_newline) = (tail.offset > 0, !bytes.ends_with(b"\n"));
            offset += length;
            match length {
                0 => break,
                TOO_LONG if has_header => {
                    return Err(JournalError::Inconsistent(number, "it is longer than 1 MiB"));
                }
                TOO_LONG => return Err(JournalError::NoHeader),
                _ if text.is_empty() => continue,
                _ => {}
            }
            match Line::parse(text) {
                Ok(Line::Header) => self.add_header(text, number)?,
                Ok(Line::Game(_)) | Err(LineError::Json(_)) if !has_header => {
                    return Err(JournalError::NoHeader);
                }
                Ok(Line::Game(line)) => self.add_game(&line, number)?,
                Err(LineError::Json(error)) if lacks_newline && !error.is_data() => break,
                Err(error) => return Err(JournalError::Line(number, error)),
            }
            tail = Tail { offset, lacks_newline };
        }
        Ok(tail)
    }

    fn add_header(&mut self, text: &[u8], number: u64) -> Result<(), JournalError> {
        let mut settings: Settings = serde_json::from_slice(text)
            .map_err(|error| JournalError::Line(number, error.into()))?;
        Entrant::name_all(&mut settings.engines)
            .map_err(|error| JournalError::Settings(number, error))?;
        let Shard { index, count } = settings.shard.unwrap_or(Shard::WHOLE);
        self.shards.insert((count, index));
        let Some(first) = self.standings().map(Standings::settings) else {
            self.games = Some((Schedule::new(&settings), Standings::new(settings)));
            return Ok(());
        };
        let difference = settings.difference(&Settings { shard: settings.shard, ..first.clone() });
        difference.map_or(Ok(()), |difference| Err(JournalError::OtherSettings(difference)))
    }

    /// Counts a game, after checking it against the schedule and the rules.
    fn add_game(&mut self, line: &GameLine, number: u64) -> Result<(), JournalError> {
        let (schedule, standings) = self.games.as_mut().ok_or(JournalError::NoHeader)?;
        let fixture = schedule.fixture(line.game.max(1));
        let names = fixture.engines.map(|engine| &standings.settings().engines[engine].name);
        if (fixture.game, fixture.pair, names) != (line.game, line.pair, [&line.black, &line.white])
        {
            return Err(JournalError::Inconsistent(number, "the game is not in the schedule"));
        }
        let outcome = line.to_game().map_err(|error| JournalError::Line(number, error))?.outcome();
        let is_true = match (line.end, outcome) {
            (End::Normal, Some(outcome)) => {
                line.margin == Some(outcome.margin) && line.winner == outcome.winner().into()
            }
            (End::Normal, None) => false,
            _ => line.margin.is_none() && line.winner != Winner::Draw,
        };
        if !is_true {
            return Err(JournalError::Inconsistent(number, "the result does not fit the moves"));
        }
        self.doubled += u64::from(!standings.add(line, fixture.engines));
        Ok(())
    }
}
