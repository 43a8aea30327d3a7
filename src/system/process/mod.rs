//! A child process that cannot block its parent, and cannot outlive it.
//!
//! Reads and writes have a timeout. Dropping a [`Process`] kills the child and all that it
//! started, and so does the parent's death, by whatever cause. A Ctrl-C at the terminal reaches
//! only the parent.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod os;

use std::io;
use std::process::{Child, ChildStderr, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

/// How often a process that is expected to exit is looked at.
const EXIT_POLL: Duration = Duration::from_millis(1);
/// The most that one read takes.
const CHUNK: usize = 8192;

/// A running child, with pipes to its standard input and output.
pub struct Process {
    input: Option<os::Input>,
    output: os::Output,
    family: os::Family,
    child: Child,
}

impl Process {
    /// Starts the command. The caller must keep its standard error drained.
    pub fn spawn(command: &mut Command) -> io::Result<(Self, ChildStderr)> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = os::in_own_group(command).spawn()?;
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (Some(input), Some(output), Some(errors)) = pipes else {
            unreachable!("all three streams are piped");
        };
        match os::Family::of(&child).and_then(|family| Ok((family, os::Input::new(input)?))) {
            Ok((family, input)) => {
                let output = os::Output::new(output);
                Ok((Self { input: Some(input), output, family, child }, errors))
            }
            Err(error) => {
                let _ = child.kill().and_then(|()| child.wait());
                Err(error)
            }
        }
    }

    /// Writes some of the bytes, or fails with `TimedOut` if the pipe stays full.
    pub fn write(&mut self, bytes: &[u8], timeout: Duration) -> io::Result<usize> {
        self.input.as_mut().ok_or(io::ErrorKind::BrokenPipe)?.write(bytes, timeout)
    }

    /// Appends some output to the buffer, or fails with `TimedOut`. It gives 0 at the end.
    pub fn read(&mut self, buffer: &mut Vec<u8>, timeout: Duration) -> io::Result<usize> {
        self.output.read(buffer, timeout)
    }

    /// Lets the child see the end of its input.
    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// The exit status, if the child exits within the timeout.
    pub fn wait(&mut self, timeout: Duration) -> Option<ExitStatus> {
        let start = Instant::now();
        loop {
            match self.child.try_wait() {
                Ok(None) if start.elapsed() < timeout => std::thread::sleep(EXIT_POLL),
                status => return status.ok().flatten(),
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.family.kill();
        // These fail only when the child is gone already.
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
