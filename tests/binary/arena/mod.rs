//! `outflank match`, `outflank report` and the scripts built on them.

#[cfg(unix)]
mod faults;
mod journal;
mod matches;
#[cfg(unix)]
mod scripts;

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

const OUTFLANK: &str = env!("CARGO_BIN_EXE_outflank");
/// The quickest match there is.
const LOW_LEVELS: &str = "match --engine level=2 --engine level=1";

/// A folder that commands run in.
struct Folder(tempfile::TempDir);

/// What a command left behind.
struct Run {
    status: Option<i32>,
    out: String,
    err: String,
}

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    /// A file's text, which is empty until the file exists.
    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(shell_words::split(arguments).unwrap()).current_dir(self.0.path());
        command.env("OUTFLANK", OUTFLANK).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn run(&self, arguments: &str) -> Run {
        self.command(OUTFLANK, arguments).output().unwrap().into()
    }

    /// A journal's games in the order of the schedule, without their times.
    fn games(&self, journal: &str) -> Vec<Value> {
        let mut games = json_lines(&self.read(journal)).split_off(1);
        for game in &mut games {
            game.as_object_mut().unwrap().retain(|field, _| !field.ends_with("_ms"));
        }
        games.sort_by_key(|game| game["game"].as_u64());
        games
    }
}

impl From<std::process::Output> for Run {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }
}

impl Run {
    #[track_caller]
    fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{}{}", self.out, self.err);
        self
    }

    #[track_caller]
    fn says(self, words: &str) -> Self {
        assert!(self.err.contains(words), "{words:?} is not in {:?}", self.err);
        self
    }

    fn rows(&self) -> Vec<Value> {
        json_lines(&self.out)
    }
}

fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[track_caller]
fn wait_until(condition: impl Fn() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(60), "it never happened");
        std::thread::sleep(Duration::from_millis(10));
    }
}
