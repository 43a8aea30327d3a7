//! The argument that names positions or games: files, `-`, or the text itself.

mod games;

use std::ffi::OsString;
use std::io;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

pub use self::games::Games;
use self::games::Source;
use crate::record::{Fault, read_one};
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
        Ok(Games::new(self.sources()?, self.game.map(NonZeroUsize::get), self.after))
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
