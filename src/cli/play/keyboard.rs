//! Standard input, which a clock can interrupt.

use std::io::{self, IsTerminal, Write};
use std::time::Instant;
use std::{iter, thread};

use crossbeam_channel::{Receiver, RecvTimeoutError, bounded};

use crate::protocol::input::{Line, Lines};

pub enum Typed {
    Line(Line),
    TooLate,
    End,
}

pub struct Keyboard {
    lines: Receiver<Line>,
    /// Through a pipe there is no prompt, so that the output is whole lines.
    prompts: bool,
}

impl Keyboard {
    pub fn new() -> io::Result<Self> {
        let (sender, lines) = bounded(0);
        thread::Builder::new().spawn(move || {
            let mut input = Lines::new(io::stdin().lock());
            iter::from_fn(|| input.read().ok()?).try_for_each(|line| sender.send(line))
        })?;
        Ok(Self { lines, prompts: io::stdin().is_terminal() && io::stdout().is_terminal() })
    }

    /// Waits for a line, but not past the deadline.
    pub fn ask(&self, deadline: Option<Instant>) -> io::Result<Typed> {
        let left = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        if left.is_some_and(|left| left.is_zero()) {
            return Ok(Typed::TooLate);
        }
        self.show(&left.map_or("> ".into(), |left| format!("{:.0} s> ", left.as_secs_f64())))?;
        let answer = match deadline {
            Some(deadline) => self.lines.recv_deadline(deadline),
            None => self.lines.recv().map_err(RecvTimeoutError::from),
        };
        match answer {
            Ok(line) => Ok(Typed::Line(line)),
            Err(RecvTimeoutError::Timeout) => self.show("\n").map(|()| Typed::TooLate),
            Err(RecvTimeoutError::Disconnected) => self.show("\n").map(|()| Typed::End),
        }
    }

    fn show(&self, prompt: &str) -> io::Result<()> {
        if self.prompts {
            write!(io::stdout(), "{prompt}")?;
        }
        io::stdout().flush()
    }
}
