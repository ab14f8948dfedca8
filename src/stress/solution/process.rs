//! Running a program that may hang, flood its output, ignore its input or leave children.

use std::io::{self, Read, Seek, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use crate::stress::trial::{Ending, Run};

/// Room for a whole grid of debug output after every throw.
pub const OUTPUT_BYTES: usize = 8 << 20;
const ERROR_BYTES: usize = 1 << 16;
/// How long to wait for a pipe that something out of our reach still holds open.
const LINGER: Duration = Duration::from_millis(500);

pub fn run(
    mut command: Command,
    input: &str,
    limit: Duration,
    is_unwanted: &dyn Fn() -> bool,
) -> io::Result<Run> {
    // From a file, input cannot block us, whether or not it is read.
    let mut file = tempfile::tempfile()?;
    file.write_all(input.as_bytes())?;
    file.rewind()?;
    command.stdin(file).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut tree = ProcessTree::spawn(command)?;
    let output = Capture::start(tree.0.stdout().take(), |bytes| bytes.len() <= OUTPUT_BYTES)?;
    let errors = Capture::start(tree.0.stderr().take(), keep_both_ends)?;

    let started = Instant::now();
    let ending = loop {
        // Asks after the program alone, not the children that it may have left.
        if let Some(status) = tree.0.inner_mut().try_wait()? {
            break if status.success() { Ending::Finished } else { Ending::Crashed(status) };
        }
        if started.elapsed() > limit || is_unwanted() || output.length() > OUTPUT_BYTES {
            break Ending::TimedOut;
        }
        thread::sleep(
            (started.elapsed() / 16).clamp(Duration::from_micros(100), Duration::from_millis(10)),
        );
    };
    let elapsed = started.elapsed();
    drop(tree);
    let output = output.finish();
    let errors = errors.finish();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Ok(Run {
        ending: if output.len() > OUTPUT_BYTES { Ending::Flooded } else { ending },
        output: text(&output),
        errors: text(&errors),
        elapsed,
    })
}

/// A process and all that it starts. Dropping it ends them.
struct ProcessTree(Box<dyn ChildWrapper>);

impl ProcessTree {
    fn spawn(command: Command) -> io::Result<Self> {
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        command.spawn().map(Self)
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        let _ = self.0.start_kill();
        // In case it has left its own group.
        let _ = self.0.inner_mut().start_kill();
        let _ = self.0.wait();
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
        let _ = self.ended.recv_timeout(LINGER);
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
