//! Whether the sandbox holds here: this program, confined, tries what a solution may not do.

use std::net::UdpSocket;
use std::path::Path;
use std::process::{ExitCode, Stdio};
use std::time::Duration;
use std::{env, fs, io};

use super::{Needs, Sandbox, Stage};
use crate::judge::Limits;
use crate::judge::native::process::Bounds;
use crate::judge::trial::Ending;

pub const ARGUMENT: &str = "--internal-probe";
const LIMITS: Limits = Limits::strict(Duration::from_secs(10), 512);

/// With no temporary folder there is no telling, but then nothing can be built either.
pub fn shows_a_gap(sandbox: &Sandbox) -> bool {
    let prepare = || -> io::Result<_> {
        let folder = tempfile::Builder::new().prefix("dripstone-").tempdir()?;
        let path = folder.path().canonicalize()?;
        fs::create_dir(path.join("own"))?;
        fs::write(path.join("decoy"), "decoy")?;
        Ok((folder, path))
    };
    prepare().is_ok_and(|(_kept, folder)| !holds(sandbox, &folder).unwrap_or(false))
}

fn holds(sandbox: &Sandbox, folder: &Path) -> io::Result<bool> {
    let program = env::current_exe()?;
    let needs = Needs { readable: vec![program.clone()], ..Needs::default() };
    let policy = sandbox.policy(&needs, Stage::Run);
    let words = [program.into(), ARGUMENT.into(), folder.join("decoy").into()];
    let mut command = policy.command(&words, &folder.join("own"));
    command.stdin(Stdio::null());
    Ok(policy.run(command, &Bounds::of(LIMITS), &|| false)?.ending == Ending::Finished)
}

/// The confined side.
pub fn probe(decoy: &Path) -> ExitCode {
    let holds = fs::write("own", "own").is_ok()
        && fs::read(decoy).is_err()
        && fs::File::options().append(true).open(decoy).is_err()
        && UdpSocket::bind("127.0.0.1:0").is_err()
        && !can_signal_parent();
    if holds { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// It sends a signal that changes nothing.
#[cfg(unix)]
fn can_signal_parent() -> bool {
    use rustix::process::{Signal, getppid, kill_process};
    getppid().is_some_and(|parent| kill_process(parent, Signal::CONT).is_ok())
}

#[cfg(not(unix))]
fn can_signal_parent() -> bool {
    true
}
