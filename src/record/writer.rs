//! The formats that can be written, and files that are replaced only when complete.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::{Record, ggf, obf, pgn, plain, sgf};

/// The extensions of the formats that are only read.
const READ_ONLY: [&str; 4] = ["wtb", "json", "jsonl", "csv"];

/// A format that records can be written in.
#[derive(Clone, Copy, PartialEq, Eq, Debug, clap::ValueEnum)]
pub enum Format {
    /// The moves run together, one game a line
    Transcript,
    /// The format of NBoard and the GGS server
    Ggf,
    /// Tags and numbered moves
    Pgn,
    /// The format of Quarry
    Sgf,
    /// The position reached, one a line
    Obf,
}

impl Format {
    /// The format that a file's extension names, or else the transcript.
    ///
    /// The extension of a format that cannot be written is an error.
    pub fn of_path(path: &Path) -> io::Result<Self> {
        let extension = path.extension().and_then(|extension| extension.to_str()).unwrap_or("");
        if READ_ONLY.iter().any(|name| extension.eq_ignore_ascii_case(name)) {
            return Err(io::Error::other(format!(".{extension} files are read but not written")));
        }
        Ok(clap::ValueEnum::from_str(extension, true).unwrap_or(Self::Transcript))
    }

    /// A record's text, with its last line ended. A file of many games is their texts joined.
    pub fn write(self, record: &Record) -> String {
        let write = match self {
            Self::Transcript => plain::write,
            Self::Ggf => ggf::write,
            Self::Pgn => pgn::write,
            Self::Sgf => sgf::write,
            Self::Obf => obf::write,
        };
        let mut text = String::new();
        write(record, &mut text);
        text
    }
}

/// Replaces a file with one record, in the format of its extension.
pub fn save(record: &Record, path: &Path) -> io::Result<()> {
    replace_file(path, &Format::of_path(path)?.write(record))
}

/// Replaces a file with a text, all at once.
pub fn replace_file(path: &Path, text: &str) -> io::Result<()> {
    let mut file = Replacement::of(path)?;
    file.write_all(text.as_bytes())?;
    file.commit()
}

/// A file's new content. The old stays as it is until [`commit`](Self::commit).
pub struct Replacement {
    file: BufWriter<File>,
    /// The draft and its destination. A device or a pipe is written to directly.
    rename: Option<(TempPath, PathBuf)>,
}

impl Replacement {
    /// Starts a draft beside the file, which need not exist.
    pub fn of(path: &Path) -> io::Result<Self> {
        let old = fs::metadata(path).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Ok(Self { file: BufWriter::new(File::create(path)?), rename: None });
        }
        // A link keeps pointing at the file.
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = path.parent().unwrap_or(&path);
        // Made as any new file is, since a temporary file would be private to its owner.
        let draft = tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))?;
        let (file, draft) = draft.into_parts();
        if let Some(old) = old {
            file.set_permissions(old.permissions())?;
        }
        Ok(Self { file: BufWriter::new(file), rename: Some((draft, path)) })
    }

    /// Puts the new content in the old one's place.
    pub fn commit(self) -> io::Result<()> {
        let file = self.file.into_inner()?;
        let Some((draft, path)) = self.rename else { return Ok(()) };
        file.sync_all()?;
        drop(file);
        Ok(draft.persist(path)?)
    }
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
