//! A client that talks to the engine through pipes, and fails where a real one would hang.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, RecvTimeoutError};

use crate::support::OUTFLANK;

/// Far longer than any answer takes on a busy machine.
const PATIENCE: Duration = Duration::from_secs(60);
/// The first words of the lines with which a search reports its progress.
const PROGRESS: [&str; 4] = ["info ", "search ", "book ", "nodestats "];
/// The words of an `info` line whose numbers differ from run to run.
const EFFORT: [&str; 4] = ["nodes", "nps", "time", "hashfull"];

pub struct Client {
    pub child: Child,
    lines: Receiver<String>,
}

/// The output for an input that is written all at once and then closed.
#[track_caller]
pub fn batch(flags: &str, input: impl AsRef<[u8]>) -> Vec<String> {
    let mut client = Client::start(flags);
    client.send(input);
    client.finish()
}

/// The engine with pipes on all three streams.
pub fn engine(program: &str, flags: &str) -> Command {
    let mut command = Command::new(program);
    command.args(shell_words::split(flags).unwrap());
    keep_data_in(&mut command, Path::new(env!("CARGO_TARGET_TMPDIR")));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// Keeps the engine away from the user's own files, such as a learned book.
pub fn keep_data_in<'a>(command: &'a mut Command, folder: &Path) -> &'a mut Command {
    command.envs(["HOME", "XDG_DATA_HOME", "APPDATA", "LOCALAPPDATA"].map(|name| (name, folder)))
}

impl Client {
    pub fn start(flags: &str) -> Self {
        Self::of(&mut engine(OUTFLANK, flags))
    }

    pub fn of(command: &mut Command) -> Self {
        let mut child = command.spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = crossbeam_channel::unbounded();
        thread::spawn(move || {
            output.lines().map(Result::unwrap).try_for_each(|line| sender.send(line))
        });
        Self { child, lines }
    }

    /// Sends one or more lines in a single write.
    pub fn send(&mut self, lines: impl AsRef<[u8]>) {
        self.child.stdin.as_ref().unwrap().write_all(&[lines.as_ref(), b"\n"].concat()).unwrap();
    }

    /// The lines that follow, to the end of the output.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        let deadline = Instant::now() + PATIENCE;
        std::iter::from_fn(move || match self.lines.recv_deadline(deadline) {
            Err(RecvTimeoutError::Timeout) => panic!("the engine keeps its client waiting"),
            line => line.ok(),
        })
    }

    /// The next line that is not a search's progress.
    #[track_caller]
    pub fn reply(&self) -> String {
        self.lines().find(|line| !is_progress(line)).expect("the output has ended")
    }

    #[track_caller]
    pub fn ask(&mut self, lines: impl AsRef<[u8]>) -> String {
        self.send(lines);
        self.reply()
    }

    /// The lines up to and including one that starts so.
    #[track_caller]
    pub fn until(&self, start: &str) -> Vec<String> {
        let mut lines = Vec::new();
        for line in self.lines() {
            lines.push(line);
            if lines[lines.len() - 1].starts_with(start) {
                return lines;
            }
        }
        panic!("no {start:?} in {lines:#?}");
    }

    /// Closes the input, and returns the rest of the output.
    #[track_caller]
    pub fn finish(mut self) -> Vec<String> {
        drop(self.child.stdin.take());
        self.exit()
    }

    /// Waits for a quiet and successful exit, and returns the rest of the output.
    #[track_caller]
    pub fn exit(mut self) -> Vec<String> {
        let (lines, mut complaints) = (self.lines().collect(), String::new());
        self.child.stderr.take().unwrap().read_to_string(&mut complaints).unwrap();
        assert_eq!((self.child.wait().unwrap().code(), complaints.as_str()), (Some(0), ""));
        lines
    }

    /// A figure in KiB from the system's account of the process, such as `VmRSS`.
    #[cfg(target_os = "linux")]
    pub fn memory(&self, field: &str) -> u64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
        let figure = status.lines().find_map(|line| line.strip_prefix(field)).unwrap();
        figure.trim_matches(|c: char| !c.is_ascii_digit()).parse().unwrap()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        // It has usually exited by now.
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

/// Holds a conversation whose lines for the engine start with `> `. The others are all that it may
/// answer, apart from progress. A line that ends in `...` may go on in any way.
#[track_caller]
pub fn replay(flags: &str, script: &str) {
    let mut client = Client::start(flags);
    for expected in script.lines().map(str::trim) {
        if let Some(request) = expected.strip_prefix("> ") {
            client.send(request);
            continue;
        }
        let mut seen = Vec::new();
        let lines = client.lines().inspect(|line| seen.push(line.clone()));
        let line = { lines }.find(|line| fits(line, expected) || !is_progress(line));
        assert!(line.is_some_and(|line| fits(&line, expected)), "no {expected:?} in {seen:#?}");
    }
    assert_eq!(client.finish(), [""; 0]);
}

fn is_progress(line: &str) -> bool {
    PROGRESS.iter().any(|start| line.starts_with(start))
}

fn fits(line: &str, expected: &str) -> bool {
    let (line, expected) = (without(&EFFORT, line.trim()), without(&EFFORT, expected));
    expected.strip_suffix("...").map_or(line == expected, |start| line.starts_with(start))
}

/// An `info` line less the numbers that follow these words.
pub fn without(words: &[&str], line: &str) -> String {
    let previous = std::iter::once("").chain(line.split(' '));
    let kept =
        |(_, previous): &(&str, &str)| !line.starts_with("info") || !words.contains(previous);
    line.split(' ').zip(previous).filter(kept).map(|(word, _)| word).collect::<Vec<_>>().join(" ")
}
