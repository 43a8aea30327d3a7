//! Linux and macOS: a process group with a guardian, and pipes under `poll`.
//!
//! The caller's own thread waits on the pipes, so a reply costs one wake-up.

use std::io::{self, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::process::{Pid, Signal, kill_process_group};

/// Waits for the end of its input, which only our death can cause, and then kills a group.
/// Unlike a signal handler, this survives `kill -9`.
const GUARDIAN: &str = r#"trap '' HUP INT TERM; read -r _; kill -s KILL -- "-$1""#;

pub fn in_own_group(command: &mut Command) -> &mut Command {
    command.process_group(0)
}

/// A child and its descendants, bar any that move to a group of their own.
pub struct Family {
    group: Pid,
    guardian: Child,
}

impl Family {
    pub fn of(child: &Child) -> io::Result<Self> {
        let guardian = in_own_group(&mut Command::new("/bin/sh"))
            .args(["-c", GUARDIAN, "guardian", &child.id().to_string()])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        Ok(Self { group: Pid::from_child(child), guardian })
    }

    pub fn kill(&mut self) {
        // These fail only when nothing is left to kill.
        let _ = kill_process_group(self.group, Signal::KILL);
        let _ = self.guardian.kill().and_then(|()| self.guardian.wait());
    }
}

pub struct Input(ChildStdin);

impl Input {
    pub fn new(pipe: ChildStdin) -> io::Result<Self> {
        rustix::io::ioctl_fionbio(&pipe, true)?;
        Ok(Self(pipe))
    }

    pub fn write(&mut self, bytes: &[u8], timeout: Duration) -> io::Result<usize> {
        match self.0.write(bytes) {
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                wait_for(&self.0, PollFlags::OUT, timeout).map(|()| 0)
            }
            written => written,
        }
    }
}

pub struct Output(ChildStdout);

impl Output {
    pub fn new(pipe: ChildStdout) -> Self {
        Self(pipe)
    }

    pub fn read(&mut self, buffer: &mut Vec<u8>, timeout: Duration) -> io::Result<usize> {
        let mut chunk = [0; super::CHUNK];
        wait_for(&self.0, PollFlags::IN, timeout)?;
        let count = self.0.read(&mut chunk)?;
        buffer.extend_from_slice(&chunk[..count]);
        Ok(count)
    }
}

/// A signal counts as an early timeout, since callers keep their own deadline.
fn wait_for(pipe: &impl AsFd, event: PollFlags, timeout: Duration) -> io::Result<()> {
    let timeout = Timespec::try_from(timeout).ok();
    match poll(&mut [PollFd::new(pipe, event)], timeout.as_ref()) {
        Ok(0) | Err(Errno::INTR) => Err(io::ErrorKind::TimedOut.into()),
        Ok(_) => Ok(()),
        Err(error) => Err(error.into()),
    }
}
