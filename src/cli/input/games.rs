//! The games of several sources in a row: numbered, chosen, and reported if they are bad.

use std::io::{self, Cursor, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, anyhow, bail};

use crate::record::{Fault, Reader, Record, RecordError};

pub enum Source {
    File(PathBuf),
    StandardInput,
    Text(String),
}

type Records = Box<dyn Iterator<Item = Result<Record, RecordError>>>;

impl Source {
    /// What to put before a message about it, and its games.
    fn open(self) -> (String, Records) {
        match self {
            Self::File(path) => {
                let records: Records = match Reader::open(&path) {
                    Ok(reader) => Box::new(reader),
                    Err(error) => Box::new(std::iter::once(Err(Fault::Io(error).into()))),
                };
                (format!("{}: ", path.display()).replace(char::is_control, "?"), records)
            }
            Self::StandardInput => ("standard input: ".into(), Box::new(Reader::new(io::stdin()))),
            Self::Text(text) => (String::new(), Box::new(Reader::new(Cursor::new(text)))),
        }
    }
}

/// The chosen games, each with its number. Bad ones are reported on standard error and skipped.
pub struct Games {
    sources: std::vec::IntoIter<Source>,
    current: Option<(String, Records)>,
    wanted: Option<usize>,
    after: Option<usize>,
    needs_moves: bool,
    seen: usize,
    skipped: usize,
    failed: bool,
}

impl Games {
    /// Every game or only the `wanted` one, whole or as it stood `after` a move.
    pub(super) fn new(sources: Vec<Source>, wanted: Option<usize>, after: Option<usize>) -> Self {
        Self {
            sources: sources.into_iter(),
            current: None,
            wanted,
            after,
            needs_moves: false,
            seen: 0,
            skipped: 0,
            failed: false,
        }
    }

    /// Counts a position without moves as a bad game.
    pub fn needing_moves(self) -> Self {
        Self { needs_moves: true, ..self }
    }

    /// Says how many games were skipped, and returns the exit status.
    pub fn finish(self) -> Result<ExitCode> {
        let Self { seen, skipped, .. } = self;
        match self.wanted {
            Some(wanted) if wanted > seen && !self.failed => {
                bail!("there is no game {wanted}: the last is game {seen}")
            }
            None if skipped > 0 && seen > 1 => {
                let _ = writeln!(io::stderr(), "skipped {skipped} of {seen} games");
            }
            _ => {}
        }
        Ok(if self.failed { ExitCode::FAILURE } else { ExitCode::SUCCESS })
    }

    /// Whether any game or file so far could not be read.
    pub fn failed(&self) -> bool {
        self.failed
    }

    /// Writes a line about the file being read to standard error.
    pub fn report(&self, level: &str, message: impl std::fmt::Display) {
        let place = self.current.as_ref().map_or("", |(place, _)| place);
        let _ = io::stderr().write_all(format!("{level}: {place}{message}\n").as_bytes());
    }

    fn next_in_any_source(&mut self) -> Option<Result<Record, RecordError>> {
        loop {
            if let Some(found) = self.current.as_mut().and_then(|(_, records)| records.next()) {
                return Some(found);
            }
            self.current = Some(self.sources.next()?.open());
        }
    }

    fn cut(&self, mut record: Record) -> Result<Record> {
        let moves = record.move_count();
        match self.after {
            Some(after) if after > moves => {
                bail!("game {} has no move {after}: it has {moves}", self.seen)
            }
            Some(after) => record.keep_moves(after),
            None => {}
        }
        if self.needs_moves && record.move_count() == 0 {
            bail!("game {} has no moves: use `outflank analyze` for a position", self.seen);
        }
        Ok(record)
    }
}

impl Iterator for Games {
    type Item = (usize, Record);

    fn next(&mut self) -> Option<Self::Item> {
        while self.wanted != Some(self.seen) {
            let found = self.next_in_any_source()?;
            let is_game = !matches!(found, Err(RecordError { game: None, .. }));
            self.seen += usize::from(is_game);
            // A game that was not asked for matters only if it hides the ones after it.
            let hides_others = found.as_ref().is_err_and(|error| error.fault.ends_the_file());
            if is_game && !hides_others && self.wanted.is_some_and(|wanted| wanted != self.seen) {
                continue;
            }
            match found.map_err(|error| anyhow!("{error}")).and_then(|record| self.cut(record)) {
                Ok(record) => return Some((self.seen, record)),
                Err(error) => self.report("error", error),
            }
            self.skipped += usize::from(is_game);
            self.failed = true;
        }
        None
    }
}
