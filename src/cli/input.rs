//! The argument that names positions or games: files, `-`, or the text itself.

use std::ffi::OsString;
use std::io::{self, Cursor, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, anyhow, bail};

use crate::record::{Fault, Reader, Record, RecordError, read_one};
use crate::rules::Square;

/// What the rows of a board are written with.
const CELLS: &str = "-.XxOo*BbWw01";

/// Positions or games in any format. Flatten it into a subcommand.
#[derive(clap::Args)]
pub struct Input {
    /// Files in any format, `-` for standard input, or the board or moves themselves
    #[arg(required = true, value_name = "INPUT")]
    words: Vec<OsString>,
    /// Take only this game or position, counting from 1
    #[arg(long, value_name = "N")]
    game: Option<NonZeroUsize>,
    /// Stop each game after this move. Passes are not counted
    #[arg(long, value_name = "N")]
    after: Option<usize>,
}

impl Input {
    /// Starts reading. Call [`Games::finish`] after the last game.
    pub fn open(&self) -> Result<Games> {
        Ok(Games {
            sources: self.sources()?.into_iter(),
            current: None,
            wanted: self.game.map(NonZeroUsize::get),
            after: self.after,
            needs_moves: false,
            seen: 0,
            skipped: 0,
            failed: false,
        })
    }

    /// Whether this file is among those to be read.
    pub fn includes(&self, path: &Path) -> bool {
        let Ok(path) = path.canonicalize() else { return false };
        self.words.iter().any(|word| Path::new(word).canonicalize().is_ok_and(|own| own == path))
    }

    /// Whether some games or moves are to be left out.
    pub fn is_partial(&self) -> bool {
        self.game.is_some() || self.after.is_some()
    }

    fn sources(&self) -> Result<Vec<Source>> {
        let paths = self.words.iter().map(PathBuf::from);
        let words: Vec<_> = self.words.iter().map(|word| word.to_string_lossy()).collect();
        let text = words.iter().map(|word| word.trim_start()).collect::<Vec<_>>().join(" ");
        let holds_no_game = matches!(read_one(&text), Err(Fault::Empty));
        let is_dash = |path: &Path| path == Path::new("-");
        let names: Vec<_> = words.iter().map(|word| &**word).filter(|&word| word != "-").collect();
        let is_one_name = names.len() == 1 && !text.is_empty() && !text.contains('\n');
        let names_files = paths.clone().all(|path| is_dash(&path) || path.exists())
            || has_extension(names[0])
            || names.iter().all(|name| is_path(name))
            || (holds_no_game && (is_one_name || Path::new(names[0]).exists()));
        if !names_files {
            return Ok(vec![Source::Text(text)]);
        }
        paths
            .map(|path| match path.metadata() {
                _ if is_dash(&path) => Ok(Source::StandardInput),
                Ok(found) if found.is_dir() => bail!("{path:?} is a folder, not a file"),
                Ok(_) => Ok(Source::File(path)),
                Err(error) if error.kind() == io::ErrorKind::NotFound => {
                    bail!("no such file: {path:?}")
                }
                Err(error) => bail!("cannot read {path:?}: {error}"),
            })
            .collect()
    }
}

/// Whether a word ends as a file name does, and as no board or list of moves can.
fn has_extension(word: &str) -> bool {
    word.rsplit_once('.').is_some_and(|(_, end)| {
        (2..=5).contains(&end.len())
            && end.chars().all(|c| c.is_ascii_alphabetic())
            && !end.chars().all(|c| CELLS.contains(c))
    })
}

/// Whether a word is a name with moves in it, such as `tiger_f5d6`, and not moves or a board.
fn is_path(word: &str) -> bool {
    const JOINTS: [char; 5] = ['/', '\\', '_', '-', '.'];
    let is_name = |part: &str| {
        part.starts_with(char::is_alphabetic)
            && !part.chars().nth(1).is_some_and(|c| c.is_ascii_digit())
            && !part.chars().all(|c| CELLS.contains(c) || "pP12345678".contains(c))
            && !["pass", "pa", "ps"].iter().any(|pass| part.eq_ignore_ascii_case(pass))
    };
    let is_plain = word.chars().all(|c| c.is_alphanumeric() || JOINTS.contains(&c) || c == '~');
    let is_board = word.matches(|c| CELLS.contains(c)).count() >= 32;
    let is_rooted = ["/", "./", "../", "~/"].iter().any(|root| word.starts_with(root));
    is_rooted || (is_plain && !is_board && word.contains(JOINTS) && word.split(JOINTS).any(is_name))
}

/// Puts a space before each word of a board or a game that `clap` would take for a flag.
pub fn shield_dashes(arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let is_square = |text: Option<&str>| text.is_some_and(|text| text.parse::<Square>().is_ok());
    let mut follows_move = false;
    let shield = |argument: OsString| {
        let word = argument.to_str().unwrap_or("");
        let cells = word.chars().take_while(|&c| CELLS.contains(c)).count();
        let is_text = match word.strip_prefix("--") {
            Some("") => follows_move,
            Some(rest) => {
                cells >= 8
                    || rest.starts_with(['-', ':', 'X', 'O', '*'])
                    || is_square(rest.get(..2))
            }
            None => word.starts_with('-') && cells >= 8,
        };
        let is_number = word.strip_suffix('.').is_some_and(|number| number.parse::<u8>().is_ok());
        follows_move = is_number || is_square(word.get(word.len().saturating_sub(2)..));
        if is_text { format!(" {word}").into() } else { argument }
    };
    arguments.map(shield).collect()
}

enum Source {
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
