//! Windows: a job object, and a thread for each pipe, since anonymous pipes have no timeouts.

#![allow(unsafe_code)]

use std::io::{self, Read, Write};
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, ChildStdin, ChildStdout, Command};
use std::time::Duration;
use std::{ptr, thread};

use crossbeam_channel::{Receiver, RecvTimeoutError, SendTimeoutError, Sender, bounded};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectExtendedLimitInformation,
    SetInformationJobObject,
};
use windows_sys::Win32::System::Threading::CREATE_NEW_PROCESS_GROUP;

/// How many reads or writes may wait between a pipe's thread and the caller.
const QUEUE: usize = 16;

pub fn in_own_group(command: &mut Command) -> &mut Command {
    command.creation_flags(CREATE_NEW_PROCESS_GROUP)
}

/// A child and its descendants, in a job that kills them when its one handle closes.
pub struct Family(Option<OwnedHandle>);

impl Family {
    pub fn of(child: &Child) -> io::Result<Self> {
        // SAFETY: null asks for default attributes and no name.
        let handle = unsafe { CreateJobObjectW(ptr::null(), ptr::null()) };
        if handle.is_null() {
            return Err(io::Error::last_os_error());
        }
        // SAFETY: the handle is new and valid, and nothing else owns it.
        let job = unsafe { OwnedHandle::from_raw_handle(handle) };
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
        // SAFETY: both handles are open, and `limits` has the type and size that `class` names.
        let joined = unsafe {
            SetInformationJobObject(handle, class, (&raw const limits).cast(), size) != 0
                && AssignProcessToJobObject(handle, child.as_raw_handle()) != 0
        };
        if joined { Ok(Self(Some(job))) } else { Err(io::Error::last_os_error()) }
    }

    pub fn kill(&mut self) {
        drop(self.0.take());
    }
}

pub struct Input(Sender<Vec<u8>>);

impl Input {
    pub fn new(mut pipe: ChildStdin) -> io::Result<Self> {
        let (sender, queue) = bounded::<Vec<u8>>(QUEUE);
        thread::Builder::new()
            .spawn(move || queue.iter().try_for_each(|bytes| pipe.write_all(&bytes)))?;
        Ok(Self(sender))
    }

    pub fn write(&mut self, bytes: &[u8], timeout: Duration) -> io::Result<usize> {
        match self.0.send_timeout(bytes.to_vec(), timeout) {
            Ok(()) => Ok(bytes.len()),
            Err(SendTimeoutError::Timeout(_)) => Err(io::ErrorKind::TimedOut.into()),
            Err(SendTimeoutError::Disconnected(_)) => Err(io::ErrorKind::BrokenPipe.into()),
        }
    }
}

pub struct Output(Receiver<Vec<u8>>);

impl Output {
    pub fn new(mut pipe: ChildStdout) -> Self {
        let (sender, queue) = bounded(QUEUE);
        thread::spawn(move || {
            let mut chunk = [0; super::CHUNK];
            while let Ok(count @ 1..) = pipe.read(&mut chunk)
                && sender.send(chunk[..count].to_vec()).is_ok()
            {}
        });
        Self(queue)
    }

    pub fn read(&mut self, buffer: &mut Vec<u8>, timeout: Duration) -> io::Result<usize> {
        match self.0.recv_timeout(timeout) {
            Ok(chunk) => {
                buffer.extend_from_slice(&chunk);
                Ok(chunk.len())
            }
            Err(RecvTimeoutError::Timeout) => Err(io::ErrorKind::TimedOut.into()),
            Err(RecvTimeoutError::Disconnected) => Ok(0),
        }
    }
}
