//! The rooms on disk: a redb file with a version, and each room's JSON under its code.

use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, Write};
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use redb::backends::InMemoryBackend;
use redb::{Builder, Database, ReadableDatabase, ReadableTable, StorageBackend, TableDefinition};

use super::room::Room;
use super::secrets::Code;
use crate::system::allocator;

const FILE: &str = "rooms.redb";
const LOCK: &str = "rooms.lock";
const VERSION: u32 = 1;
const ABOUT: TableDefinition<&str, u32> = TableDefinition::new("outflank-rooms");
const ROOMS: TableDefinition<&str, &[u8]> = TableDefinition::new("rooms");
const SIGNATURE: &[u8] = b"redb";
const CACHE_BYTES: usize = 16 << 20;
/// Opening the file after a failure reads all of it, so it is not tried for each move.
const RETRY_TIME: Duration = Duration::from_secs(1);

/// Why a store cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("another server is using it; give each its own folder")]
    Busy,
    #[error("it is not a store of Outflank's rooms, and was left as it is")]
    Foreign,
    #[error("its version, {0}, needs a newer Outflank")]
    Version(u32),
    #[error("it is damaged ({0}), and was left as it is")]
    Damaged(String),
    #[error("{0}")]
    Failed(String),
}

impl<E: Into<redb::Error>> From<E> for StoreError {
    fn from(error: E) -> Self {
        Self::Failed(error.into().to_string())
    }
}

/// The rooms that were there at the start: all their codes, and whole if a game is running.
type Found = Vec<(Code, Option<Box<Room>>)>;

pub struct Store {
    path: PathBuf,
    /// After a failure redb refuses all work, so the file is closed until this time.
    database: Result<Database, Instant>,
    is_failing: bool,
    pub(super) found: Found,
    _lock: File,
}

impl Store {
    pub fn file_in(folder: &Path) -> PathBuf {
        folder.join(FILE)
    }

    /// Opens the store in a folder that exists, or makes one there.
    pub fn open(folder: &Path) -> Result<Self, StoreError> {
        let path = Self::file_in(folder);
        let lock = lock(folder)?;
        if !path.try_exists()? {
            create(folder, &path)?;
        }
        // redb believes the sizes that a damaged file states.
        let occasion = format!(" while checking {path:?}, which may be damaged");
        let found = allocator::on_occasion(occasion, || inspect(&path))?;
        let database = Ok(open_repaired(&path)?);
        Ok(Self { path, database, is_failing: false, found, _lock: lock })
    }

    pub(super) fn read(&mut self, code: Code) -> Option<Room> {
        self.attempt(|database| {
            let json = database.begin_read()?.open_table(ROOMS)?.get(code.as_str())?;
            json.map(|json| parse(json.value())).transpose()
        })?
    }

    /// Puts these rooms safely on disk, all or none, and says which. No room means its removal.
    pub(super) fn write<'a>(
        &mut self,
        rooms: impl Iterator<Item = (Code, Option<&'a Room>)>,
    ) -> bool {
        let is_written = self.attempt(|database| write(database, rooms)).is_some();
        if is_written && std::mem::take(&mut self.is_failing) {
            let _ = writeln!(io::stderr(), "{:?} can be written again", self.path);
        }
        is_written
    }

    fn attempt<T>(&mut self, work: impl FnOnce(&Database) -> Result<T, StoreError>) -> Option<T> {
        let result = match &self.database {
            Ok(database) => work(database),
            Err(retry) if Instant::now() < *retry => return None,
            Err(_) => open_repaired(&self.path).and_then(|database| {
                let result = work(&database);
                self.database = Ok(database);
                result
            }),
        };
        let failed = |error: &StoreError| {
            self.database = Err(Instant::now() + RETRY_TIME);
            if !std::mem::replace(&mut self.is_failing, true) {
                let path = &self.path;
                let _ = writeln!(io::stderr(), "warning: moves are refused: {path:?}: {error}");
            }
        };
        result.inspect_err(failed).ok()
    }
}

/// redb's own lock lapses whenever the store is closed after a failure, so another file is locked.
fn lock(folder: &Path) -> Result<File, StoreError> {
    let file = File::options().write(true).create(true).truncate(false).open(folder.join(LOCK))?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(StoreError::Busy),
        // Some network file systems have no locks.
        _ => Ok(file),
    }
}

fn builder() -> Builder {
    let mut builder = Builder::new();
    builder.set_cache_size(CACHE_BYTES);
    builder
}

fn open_repaired(path: &Path) -> Result<Database, StoreError> {
    let mut database = builder().open(path)?;
    database.check_integrity()?;
    Ok(database)
}

/// Makes an empty store, which only its owner can read, and names it once it is whole.
fn create(folder: &Path, path: &Path) -> Result<(), StoreError> {
    let (file, draft) = tempfile::NamedTempFile::new_in(folder)?.into_parts();
    let database = builder().create_file(file)?;
    let transaction = database.begin_write()?;
    transaction.open_table(ABOUT)?.insert("version", VERSION)?;
    transaction.open_table(ROOMS)?;
    transaction.commit()?;
    drop(database);
    draft.persist_noclobber(path).map_err(io::Error::from)?;
    #[cfg(unix)]
    File::open(folder)?.sync_all()?;
    Ok(())
}

fn write<'a>(
    database: &Database,
    rooms: impl Iterator<Item = (Code, Option<&'a Room>)>,
) -> Result<(), StoreError> {
    let mut transaction = database.begin_write()?;
    // In one phase, damage would look like a commit cut short, and be undone in silence.
    transaction.set_two_phase_commit(true);
    let mut table = transaction.open_table(ROOMS)?;
    for (code, room) in rooms {
        match room.map(serde_json::to_vec).transpose().map_err(io::Error::from)? {
            Some(json) => table.insert(code.as_str(), json.as_slice())?,
            None => table.remove(code.as_str())?,
        };
    }
    drop(table);
    Ok(transaction.commit()?)
}

/// Checks and reads a copy in memory, since redb writes to any file that it opens.
fn inspect(path: &Path) -> Result<Found, StoreError> {
    let copy = copy_of(path)?;
    // redb panics at some kinds of damage, such as a file cut short.
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let rooms = panic::catch_unwind(AssertUnwindSafe(|| read_all(copy)));
    panic::set_hook(hook);
    match rooms {
        Ok(Err(StoreError::Failed(why))) => Err(StoreError::Damaged(why)),
        Ok(rooms) => rooms,
        Err(_) => Err(StoreError::Damaged("its parts do not fit together".into())),
    }
}

fn copy_of(path: &Path) -> Result<InMemoryBackend, StoreError> {
    let mut file = BufReader::new(File::open(path)?);
    if !file.fill_buf()?.starts_with(SIGNATURE) {
        return Err(StoreError::Foreign);
    }
    let (copy, mut copied) = (InMemoryBackend::new(), 0);
    copy.set_len(file.get_ref().metadata()?.len())?;
    while let part @ [_, ..] = file.fill_buf()? {
        let length = part.len();
        copy.write(copied, part)?;
        copied += length as u64;
        file.consume(length);
    }
    Ok(copy)
}

fn read_all(copy: InMemoryBackend) -> Result<Found, StoreError> {
    let mut database = builder().create_with_backend(copy)?;
    database.check_integrity()?;
    let transaction = database.begin_read()?;
    let about = transaction.open_table(ABOUT).map_err(|_| StoreError::Foreign)?;
    match about.get("version")?.ok_or(StoreError::Foreign)?.value() {
        VERSION => {}
        version => return Err(StoreError::Version(version)),
    }
    let mut rooms = Vec::new();
    for entry in transaction.open_table(ROOMS)?.iter()? {
        let (code, json) = entry?;
        let code = Code::parse(code.value()).ok_or(StoreError::Foreign)?;
        let room = parse(json.value())?;
        rooms.push((code, room.turn().map(|_| room.into())));
    }
    Ok(rooms)
}

/// The parser's own words could quote a token.
fn parse(json: &[u8]) -> Result<Room, StoreError> {
    serde_json::from_slice(json).map_err(|_| StoreError::Failed("a room cannot be read".into()))
}
