//! The formats that can be written.

use std::io;
use std::path::Path;

use super::{Record, ggf, obf, pgn, plain, sgf};
use crate::system::files::replace_file;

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
    replace_file(path, Format::of_path(path)?.write(record))
}
