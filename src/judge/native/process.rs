//! Running a program that may hang, flood its output, fill the memory or leave children.

use std::io::{self, Read};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use super::meter::Meter;
use super::run_folder;
use super::tree::ProcessTree;
use crate::base::diagnostic::io_reason;
use crate::judge::trial::{Ending, Run};
use crate::judge::{FOLDER_BYTES, Limits, OUTPUT_BYTES};

const ERROR_BYTES: usize = 1 << 16;
const TICK: Duration = Duration::from_millis(10);
/// How long to wait for a pipe that something out of our reach still holds open. It is counted in
/// our own turns, as on a busy machine the reader may wait long for its turn.
const LINGERING_TICKS: usize = 50;

/// A run that passes one of these is ended.
#[derive(Clone, Copy)]
pub struct Bounds<'a> {
    pub limits: Limits,
    /// Where it writes its files.
    pub folder: Option<&'a Path>,
    pub most_tasks: Option<usize>,
}

impl Bounds<'_> {
    pub fn of(limits: Limits) -> Self {
        Self { limits, folder: None, most_tasks: None }
    }

    fn is_folder_full(&self, unlisted_bytes: u64) -> bool {
        self.folder.is_some_and(|folder| {
            run_folder::size(folder).is_none_or(|bytes| bytes + unlisted_bytes > FOLDER_BYTES)
        })
    }
}

/// Gives up as soon as `is_unwanted` says so.
pub fn run(
    mut command: Command,
    bounds: &Bounds,
    is_unwanted: &dyn Fn() -> bool,
) -> io::Result<Run> {
    let limits = bounds.limits;
    let name = command.get_program().to_string_lossy().into_owned();
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut tree = ProcessTree::spawn(command)
        .map_err(|error| io::Error::other(format!("{name}: {}", io_reason(&error))))?;
    let mut meter = Meter::start(tree.process.id());
    meter.update(&tree);
    let output = Capture::start(tree.process.stdout().take(), |bytes| bytes.len() <= OUTPUT_BYTES)?;
    let errors = Capture::start(tree.process.stderr().take(), keep_both_ends)?;

    let (ending, usage) = loop {
        if let Some(ended) = tree.try_wait()? {
            break (ending_of(ended.status), meter.final_usage(ended.rusage));
        }
        let is_sampled = meter.update(&tree);
        let usage = meter.usage();
        if output.length() > OUTPUT_BYTES {
            break (Ending::Flooded, usage);
        } else if is_sampled && bounds.most_tasks.is_some_and(|most| meter.tasks() > most) {
            break (Ending::TooManyTasks, usage);
        } else if is_sampled && bounds.is_folder_full(meter.unlisted_bytes()) {
            break (Ending::FolderFull, usage);
        } else if usage.bytes > limits.most_bytes() {
            break (Ending::OutOfMemory, usage);
        } else if usage.time > limits.cut_off || is_unwanted() {
            break (Ending::TimedOut, usage);
        } else if meter.waited() > limits.longest_wait() {
            break (Ending::Waiting, usage);
        }
        thread::sleep((meter.elapsed() / 16).clamp(Duration::from_micros(150), TICK));
    };
    drop(tree);
    let output = output.finish();
    let errors = errors.finish();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Ok(Run {
        ending: match ending {
            _ if output.len() > OUTPUT_BYTES => Ending::Flooded,
            _ if bounds.is_folder_full(0) => Ending::FolderFull,
            ending => ending,
        },
        output: text(&output),
        errors: text(&errors),
        usage,
        opened: Vec::new(),
        findings: String::new(),
        hindrance: None,
    })
}

fn ending_of(status: ExitStatus) -> Ending {
    match status.code() {
        Some(0) => Ending::Finished,
        // A crash on Windows has a code far above these.
        Some(code @ 1..=0xffff) => Ending::Exited(code),
        _ => Ending::Killed(status.to_string()),
    }
}

/// A pipe being read on a thread of its own.
struct Capture {
    bytes: Arc<Mutex<Vec<u8>>>,
    /// Disconnects when the thread ends.
    ended: Receiver<()>,
}

impl Capture {
    /// `goes_on` sees the bytes after each read, and may trim them.
    fn start(
        pipe: Option<impl Read + Send + 'static>,
        goes_on: fn(&mut Vec<u8>) -> bool,
    ) -> io::Result<Self> {
        let mut pipe = pipe.ok_or(io::ErrorKind::BrokenPipe)?;
        let bytes = Arc::new(Mutex::new(Vec::new()));
        let (alive, ended) = mpsc::channel();
        let shared = Arc::clone(&bytes);
        thread::Builder::new().spawn(move || {
            let _alive = alive;
            let mut buffer = [0; 1 << 14];
            while let Ok(length @ 1..) = pipe.read(&mut buffer) {
                let mut bytes = shared.lock().unwrap_or_else(PoisonError::into_inner);
                bytes.extend_from_slice(&buffer[..length]);
                if !goes_on(&mut bytes) {
                    break;
                }
            }
        })?;
        Ok(Self { bytes, ended })
    }

    fn length(&self) -> usize {
        self.bytes.lock().unwrap_or_else(PoisonError::into_inner).len()
    }

    fn finish(self) -> Vec<u8> {
        for _ in 0..LINGERING_TICKS {
            if self.ended.recv_timeout(TICK) != Err(RecvTimeoutError::Timeout) {
                break;
            }
        }
        std::mem::take(&mut self.bytes.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

/// A compiler's first error matters most, and an interpreter's last line.
fn keep_both_ends(bytes: &mut Vec<u8>) -> bool {
    if bytes.len() > ERROR_BYTES {
        bytes.drain(ERROR_BYTES / 4..bytes.len() - ERROR_BYTES / 4);
    }
    true
}
