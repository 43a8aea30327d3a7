//! Where a user's own files are kept. The folders may not exist yet.

use std::path::PathBuf;

use etcetera::{BaseStrategy, choose_base_strategy};

const NAME: &str = "outflank";

/// For what a user would miss, such as a book.
pub fn data() -> Option<PathBuf> {
    Some(choose_base_strategy().ok()?.data_dir().join(NAME))
}

/// For what carries over from one run to the next, such as an unfinished game.
pub fn state() -> Option<PathBuf> {
    choose_base_strategy().ok()?.state_dir().map(|folder| folder.join(NAME)).or_else(data)
}
