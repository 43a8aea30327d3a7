//! A book on disk, kept safe from a process that is killed.
//!
//! The book's own file is only ever replaced whole. Between two replacements, each node that is
//! searched is appended to a log beside it, `NAME.unsaved`, which is read with the book. After
//! its signature, an entry is a node and a CRC-32 that starts from the book's checksum, so neither a
//! torn entry nor the log of another book is believed. Holding the log keeps a second writer out.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::draft::Draft;
use super::file::{MAX_BYTES, decode, encode, take};
use super::{Book, BookError, Node};
use crate::rules::Board;
use crate::system::files::{Destination, Held, Kind, Refusal};
use crate::system::locks::lock;

/// A log starts with this and its version, except that one of version 1 is its entries alone.
const LOG_SIGNATURE: &[u8] = b"OUTFLANKBOOKLOG";
const LOG_VERSION: u8 = 2;

impl Book {
    /// Reads a book's file, with whatever an unfinished build has added to it.
    pub fn load(path: &Path) -> Result<Self, BookError> {
        let (book, log) = (read(path)?, log_path(path));
        match log.is_file().then(|| File::open(log)) {
            Some(Ok(log)) => book.with_log(log),
            Some(Err(error)) if error.kind() != io::ErrorKind::NotFound => Err(error.into()),
            _ => Ok(book),
        }
    }

    /// Writes the book to a file that does not exist yet.
    pub fn create(&self, path: &Path) -> Result<(), BookError> {
        if path.try_exists()? {
            return Err(io::Error::from(io::ErrorKind::AlreadyExists).into());
        }
        Ok(Destination::new(path, Kind::Book).write(self.bytes())?)
    }

    /// The book with the entries of a log, as far as they are whole and its own.
    fn with_log(self, log: impl Read) -> Result<Self, BookError> {
        let mut bytes = Vec::new();
        log.take(MAX_BYTES as u64).read_to_end(&mut bytes)?;
        let mut rest = match bytes.strip_prefix(LOG_SIGNATURE) {
            Some([LOG_VERSION, entries @ ..]) => entries,
            Some([version, ..]) => {
                let why = format!("its log has format {version}, which needs a newer Outflank");
                return Err(io::Error::other(why).into());
            }
            Some([]) | None => &bytes[..],
        };
        let entries: Vec<_> =
            std::iter::from_fn(|| next_entry(&mut rest, self.checksum())).collect();
        if entries.is_empty() {
            return Ok(self);
        }
        let mut draft = Draft::of(&self);
        draft.nodes.extend(entries);
        draft.pack()
    }
}

/// A book's file, held for changing.
pub(super) struct Store {
    file: Destination,
    log: Mutex<Held>,
    /// The checksum of the book in the file.
    base: u32,
}

impl Store {
    /// Opens a book, or makes one with the content of `fresh` if there is no such file.
    pub fn open(path: &Path, fresh: Book) -> Result<(Self, Book), BookError> {
        // A file that is no book is refused before anything is made beside it.
        if path.try_exists()? {
            read(path)?;
        }
        let file = Destination::new(path, Kind::Book);
        file.check()?;
        let mut log = hold_log(&log_path(path))?;
        // Only now can no other process be about to replace it.
        let book = if path.try_exists()? { read(path)?.with_log(log.read()?)? } else { fresh };
        let mut store = Self { file, log: Mutex::new(log), base: 0 };
        store.save(&book)?;
        Ok((store, book))
    }

    /// Records one node.
    pub fn append(&self, board: Board, node: &Node) -> io::Result<()> {
        let mut entry = Vec::new();
        encode(board, node, &mut entry);
        entry.extend(seal(&entry, self.base));
        lock(&self.log).append(&entry)
    }

    /// Replaces the book, which makes the log needless.
    pub fn save(&mut self, book: &Book) -> Result<(), BookError> {
        self.file.write(book.bytes())?;
        self.base = book.checksum();
        lock(&self.log).truncate(0)?;
        Ok(lock(&self.log).append(&[LOG_SIGNATURE, &[LOG_VERSION]].concat())?)
    }

    pub fn close(mut self, book: &Book) -> Result<(), BookError> {
        self.save(book)?;
        Ok(self.log.into_inner().unwrap_or_else(PoisonError::into_inner).remove()?)
    }
}

/// Reads a book's own file.
fn read(path: &Path) -> Result<Book, BookError> {
    // Opening a pipe could wait for ever.
    if !path.metadata()?.is_file() {
        return Err(BookError::Foreign);
    }
    Book::read(File::open(path)?)
}

fn hold_log(path: &Path) -> Result<Held, BookError> {
    let log = Destination::new(path, Kind::BookLog).recognising(|mut start, seen| {
        let is_unsigned_log = LOG_SIGNATURE.starts_with(start)
            || decode(&mut start).is_some_and(|(board, node)| node.suits(board));
        if is_unsigned_log { Kind::BookLog } else { seen }
    });
    // A pipe or a device would keep nothing, and would be removed at the end.
    let is_special = path.exists() && !path.is_file();
    let held = if is_special { Err(io::Error::other("it is not a file")) } else { log.hold() };
    held.map_err(|error| match Refusal::of(&error) {
        Some(Refusal::Busy) => BookError::Busy,
        _ => io::Error::other(format!("cannot keep its log in {path:?}: {error}")).into(),
    })
}

fn log_path(book: &Path) -> PathBuf {
    // Every link to a book shares its log.
    let mut name = fs::canonicalize(book).unwrap_or_else(|_| book.into()).into_os_string();
    name.push(".unsaved");
    name.into()
}

fn next_entry(bytes: &mut &[u8], base: u32) -> Option<(Board, Node)> {
    let start = *bytes;
    let (board, node) = decode(bytes)?;
    let expected = seal(&start[..start.len() - bytes.len()], base);
    (take(bytes)? == expected && node.suits(board)).then_some((board, node))
}

fn seal(entry: &[u8], base: u32) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new_with_initial(base);
    hasher.update(entry);
    hasher.finalize().to_le_bytes()
}
