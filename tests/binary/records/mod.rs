//! `convert`, `analyze` and `review`, and the input that they share.

mod analyze;
mod convert;
mod page;
mod review;

use assert_cmd::Command;
use serde_json::Value;

use crate::support::{Folder, OUTFLANK, Run};

/// Nine moves, with a pass by Black before the last.
const WITH_PASS: &str = "d3c3b3b2f5a3a1c1e3";

/// Black takes every disc, 17 to none.
const WIPE_OUT: &str = "d3c5f6f5e6e3b5f4g3f3f2e7e8";

/// 58 moves to a draw, 31-31.
const DRAW: &str = "f5d6c3d3c4f4f6f3e6e7d7g6f8f7g5h6h4g4h3h5h7c5b4e8d8c6g8b5a5a3\
                    c7b6a6c8b8a4b3a7c2a2e3f2d2e2e1f1g3d1c1b1b7g2h2g1b2a1g7h1";

impl Run {
    /// A run that went well, and had nothing to warn of.
    #[track_caller]
    fn quiet(self) -> Self {
        assert_eq!(self.err, "");
        self.exits(0)
    }

    #[track_caller]
    fn refuses(self, message: &str) {
        assert_eq!(self.exits(1).says(message).out, "");
    }
}

fn pipe_in(folder: &Folder, arguments: &str, input: impl AsRef<[u8]>) -> Run {
    let mut command = Command::from_std(folder.command(OUTFLANK, arguments));
    command.write_stdin(input.as_ref()).output().unwrap().into()
}

fn pipe(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    pipe_in(&Folder::new(), arguments, input)
}

fn run(arguments: &str) -> Run {
    Folder::new().run(arguments)
}

fn pgn(black: &str, white: &str, moves: &str) -> String {
    format!("[Black \"{black}\"]\n[White \"{white}\"]\n{moves} *\n\n")
}
