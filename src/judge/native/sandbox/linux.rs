//! The launcher for Linux, which is this very program, started again.
//!
//! Confining one of our own threads and spawning from it would be quicker. But the run could then
//! signal that thread, and its filter could neither name its own process nor keep it in its group.

use std::error::Error;
use std::ffi::OsString;
use std::fs;
use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, ExitCode};

use landlock::{ABI, Access, AccessFs, PathBeneath, Ruleset, RulesetAttr, RulesetCreatedAttr};
use landlock::{RulesetStatus, Scope, make_bitflags, path_beneath_rules};
use rustix::fs::{Mode, OFlags};
use rustix::process::{Resource, Rlimit, Uid, geteuid, getrlimit, setrlimit};
use rustix::thread::{self, CapabilitiesSecureBits, CapabilitySet, CapabilitySets};

use super::{Policy, Stage, system_calls};
use crate::judge::native::procfs;
use crate::judge::{FOLDER_BYTES, MOST_TASKS};

pub const ARGUMENT: &str = "--internal-confine";
const BUILD: &str = "build";
const RUN: &str = "run";
/// It ends each list of paths, which are all absolute.
const END: &str = "--";
/// A kernel that is older enforces as much of it as it knows. The self-test decides if that will do.
const LANDLOCK: ABI = ABI::V9;
const NOBODY: u32 = 65_534;

/// The command, up to the program that it is to become.
pub fn launcher(policy: &Policy, folder: &Path) -> Command {
    let stage = if policy.stage == Stage::Build { BUILD } else { RUN };
    let mut command = Command::new("/proc/self/exe");
    command.args([ARGUMENT, &policy.token, stage]);
    command.args(&policy.needs.readable).arg(END);
    command.args(&policy.needs.writable).arg(folder).arg(END);
    command
}

/// Takes the rest of [`launcher`]'s arguments. It returns only if it fails.
pub fn launch(mut arguments: impl Iterator<Item = OsString>) -> ExitCode {
    let token = arguments.next().unwrap_or_default();
    let stage =
        if arguments.next().is_some_and(|it| it == BUILD) { Stage::Build } else { Stage::Run };
    let mut list = || arguments.by_ref().take_while(|it| it != END).collect::<Vec<_>>();
    let (readable, writable) = (list(), list());
    let program = arguments.next().unwrap_or_default();
    let error = match confine(stage, &readable, &writable) {
        Ok(()) => Command::new(&program).args(arguments).exec().into(),
        Err(error) => error,
    };
    let name = Path::new(&program).file_name().unwrap_or_default();
    let _ = writeln!(io::stderr(), "{} {}: {error}", token.display(), name.display());
    ExitCode::FAILURE
}

fn confine(
    stage: Stage,
    readable: &[OsString],
    writable: &[OsString],
) -> Result<(), Box<dyn Error>> {
    close_inherited_files()?;
    lower(Resource::Fsize, FOLDER_BYTES)?;
    lower(Resource::Core, 0)?;
    if stage == Stage::Run {
        // This counts all of the user's tasks, so it can only stop a flood until the run is ended.
        let others = procfs::all_tasks().ok_or("/proc/loadavg cannot be read")?;
        lower(Resource::Nproc, (others + 2 * MOST_TASKS) as u64)?;
    }
    restrict_files(stage, readable, writable)?;
    drop_privileges(stage)?;
    system_calls::restrict(stage)
}

/// Whatever started dripstone may have left it files or sockets.
fn close_inherited_files() -> io::Result<()> {
    let names = fs::read_dir("/proc/self/fd")?.flatten().map(|entry| entry.file_name());
    let open: Vec<i32> = names.filter_map(|name| name.to_str()?.parse().ok()).collect();
    open.into_iter().filter(|&number| number > 2).for_each(|number| _ = nix::unistd::close(number));
    Ok(())
}

fn lower(resource: Resource, most: u64) -> io::Result<()> {
    let most = Some(getrlimit(resource).current.map_or(most, |current| current.min(most)));
    Ok(setrlimit(resource, Rlimit { current: most, maximum: most })?)
}

fn restrict_files(
    stage: Stage,
    readable: &[OsString],
    writable: &[OsString],
) -> Result<(), Box<dyn Error>> {
    let read = AccessFs::from_read(LANDLOCK);
    let mut write = read
        | make_bitflags!(AccessFs::{WriteFile | Truncate | MakeReg | MakeDir | RemoveFile | RemoveDir | Refer});
    if stage == Stage::Build {
        write |= AccessFs::MakeSym | AccessFs::MakeFifo;
    }
    // The sanitizers read it. The rule lasts only while it is open, so the program inherits it.
    let own_process = rustix::fs::open("/proc/self", OFlags::PATH, Mode::empty())?;
    let status = Ruleset::default()
        .handle_access(AccessFs::from_all(LANDLOCK))?
        .scope(Scope::from_all(LANDLOCK))?
        .create()?
        .add_rules(path_beneath_rules(readable, read))?
        .add_rules(path_beneath_rules(writable, write))?
        .add_rules(path_beneath_rules(["/dev/null"], write))?
        .add_rule(PathBeneath::new(&own_process, read))?
        .restrict_self()?;
    std::mem::forget(own_process);
    if status.ruleset == RulesetStatus::NotEnforced {
        return Err("the kernel has no Landlock".into());
    }
    Ok(())
}

/// Root may read any process's environment, and has no limit on processes. So its runs become
/// `nobody`'s, keeping only the right to pass by file permissions, within what Landlock allows.
fn drop_privileges(stage: Stage) -> io::Result<()> {
    let held = thread::capabilities(None)?.effective;
    let kept = held & CapabilitySet::DAC_OVERRIDE;
    let changes_user = stage == Stage::Run
        && geteuid().is_root()
        && !kept.is_empty()
        && thread::set_capabilities_secure_bits(CapabilitiesSecureBits::NO_SETUID_FIXUP).is_ok()
        // A container may have no other user.
        && thread::set_thread_uid(Uid::from_raw(NOBODY)).is_ok();
    let sets = CapabilitySets { effective: kept, permitted: kept, inheritable: kept };
    thread::set_capabilities(None, sets)?;
    if changes_user {
        thread::configure_capability_in_ambient_set(kept, true)?;
    }
    Ok(())
}
