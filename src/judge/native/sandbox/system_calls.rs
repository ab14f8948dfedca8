//! The seccomp filter, for what Landlock does not cover, or covers only on a recent kernel.

use std::collections::BTreeMap;
use std::error::Error;

use nix::libc::{self, c_long};
use seccompiler::{BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp};
use seccompiler::{SeccompCondition, SeccompFilter, SeccompRule, sock_filter};

use super::Stage;

/// Calls from here on are newer than these lists. They seem not to exist, so that libraries fall
/// back to older ones. That covers the x32 numbers too.
const FIRST_UNKNOWN: u32 = 451;

/// The network, and what outlives a process or is shared with others.
const NEVER: &[c_long] = &[
    libc::SYS_socket,
    libc::SYS_io_uring_setup,
    libc::SYS_add_key,
    libc::SYS_keyctl,
    libc::SYS_request_key,
    libc::SYS_mq_open,
    libc::SYS_mq_unlink,
    libc::SYS_msgctl,
    libc::SYS_msgget,
    libc::SYS_msgrcv,
    libc::SYS_msgsnd,
    libc::SYS_semctl,
    libc::SYS_semget,
    libc::SYS_semop,
    libc::SYS_semtimedop,
    libc::SYS_shmat,
    libc::SYS_shmctl,
    libc::SYS_shmget,
];

const NOT_IN_A_RUN: &[c_long] = &[
    // Leaving its group, by which it is counted and ended.
    libc::SYS_setpgid,
    libc::SYS_setsid,
    // Reaching other processes, or watching the system.
    libc::SYS_ioprio_set,
    libc::SYS_pidfd_send_signal,
    libc::SYS_setpriority,
    libc::SYS_tkill,
    libc::SYS_bpf,
    libc::SYS_fanotify_init,
    libc::SYS_inotify_add_watch,
    libc::SYS_perf_event_open,
    libc::SYS_syslog,
    libc::SYS_unshare,
    // Changing a file without opening it to write.
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_fremovexattr,
    libc::SYS_fsetxattr,
    libc::SYS_lremovexattr,
    libc::SYS_lsetxattr,
    libc::SYS_openat2,
    libc::SYS_removexattr,
    libc::SYS_setxattr,
    libc::SYS_truncate,
    libc::SYS_utimensat,
    // Taking room that we cannot see, or cannot clear.
    libc::SYS_fallocate,
    libc::SYS_umask,
];

/// Older forms of the same, which newer processors lack.
#[cfg(target_arch = "x86_64")]
const OLDER_FORMS: &[c_long] = &[
    libc::SYS_chmod,
    libc::SYS_chown,
    libc::SYS_futimesat,
    libc::SYS_lchown,
    libc::SYS_utime,
    libc::SYS_utimes,
];
#[cfg(not(target_arch = "x86_64"))]
const OLDER_FORMS: &[c_long] = &[];

/// Each takes a process as its first argument.
const ONLY_ON_ITSELF: &[c_long] = &[
    libc::SYS_kill,
    libc::SYS_prlimit64,
    libc::SYS_rt_sigqueueinfo,
    libc::SYS_rt_tgsigqueueinfo,
    libc::SYS_sched_setaffinity,
    libc::SYS_sched_setattr,
    libc::SYS_sched_setparam,
    libc::SYS_sched_setscheduler,
    libc::SYS_tgkill,
];

/// An argument's index, and a test of it.
type Condition = (u8, SeccompCmpOp, u64);

/// A call is refused if it meets every condition of any one of its rules.
#[derive(Default)]
struct Refusals(BTreeMap<c_long, Vec<Vec<Condition>>>);

impl Refusals {
    fn always(&mut self, calls: &[c_long]) {
        self.0.extend(calls.iter().map(|&call| (call, Vec::new())));
    }

    fn when(&mut self, call: c_long, conditions: impl Into<Vec<Condition>>) {
        self.0.entry(call).or_default().push(conditions.into());
    }

    fn compile(self) -> Result<BpfProgram, BackendError> {
        let condition = |(index, test, value)| {
            SeccompCondition::new(index, SeccompCmpArgLen::Dword, test, value)
        };
        let rule = |conditions: Vec<Condition>| {
            SeccompRule::new(conditions.into_iter().map(condition).collect::<Result<_, _>>()?)
        };
        let mut rules = BTreeMap::new();
        for (call, its_rules) in self.0 {
            rules.insert(call as _, its_rules.into_iter().map(rule).collect::<Result<_, _>>()?);
        }
        let refuse = SeccompAction::Errno(libc::EPERM as u32);
        let processor = std::env::consts::ARCH.try_into()?;
        SeccompFilter::new(rules, SeccompAction::Allow, refuse, processor)?.try_into()
    }
}

pub fn restrict(stage: Stage) -> Result<(), Box<dyn Error>> {
    let mut refusals = Refusals::default();
    refusals.always(NEVER);
    // Of a pair of sockets, only a stream's ends cannot be aimed elsewhere.
    refusals.when(libc::SYS_socketpair, [(1, SeccompCmpOp::MaskedEq(2), 2)]);
    if stage == Stage::Run {
        refuse_in_a_run(&mut refusals);
    }
    let program = [hide_unknown_calls(), refusals.compile()?].concat();
    Ok(seccompiler::apply_filter(&program)?)
}

fn refuse_in_a_run(refusals: &mut Refusals) {
    use SeccompCmpOp::{Eq, MaskedEq, Ne};

    refusals.always(NOT_IN_A_RUN);
    refusals.always(OLDER_FORMS);
    // 0 is the caller, or to `kill` its group.
    for &call in ONLY_ON_ITSELF {
        refusals.when(call, [(0, Ne, 0), (0, Ne, std::process::id().into())]);
    }
    // These have a signal sent to a process of one's choice.
    const F_SETOWN_EX: u64 = 15;
    refusals.when(libc::SYS_fcntl, [(1, Eq, libc::F_SETOWN as u64)]);
    refusals.when(libc::SYS_fcntl, [(1, Eq, F_SETOWN_EX)]);
    let harmless = [libc::TCGETS, libc::FIONREAD, libc::FIONBIO, libc::FIOCLEX, libc::FIONCLEX];
    refusals.when(libc::SYS_ioctl, harmless.map(|request| (1, Ne, request as _)));
    // This would hide its open files from us.
    refusals.when(libc::SYS_prctl, [(0, Eq, libc::PR_SET_DUMPABLE as u64)]);

    let mut opening = vec![(libc::SYS_openat, libc::SYS_mkdirat, 2)];
    #[cfg(target_arch = "x86_64")]
    opening.push((libc::SYS_open, libc::SYS_mkdir, 1));
    for (open, make_folder, index) in opening.drain(..) {
        // Before Linux 6.2, Landlock lets a file be emptied by opening it, but not to write.
        let flags = MaskedEq((libc::O_TRUNC | libc::O_ACCMODE) as u64);
        for access in [libc::O_RDONLY, libc::O_ACCMODE] {
            refusals.when(open, [(index, flags.clone(), (libc::O_TRUNC | access) as u64)]);
        }
        // We must be able to measure a folder, and to remove it.
        for permission in [0o400, 0o200, 0o100] {
            refusals.when(make_folder, [(index, MaskedEq(permission), 0)]);
        }
    }
}

/// seccompiler cannot compare a call's number with a bound.
fn hide_unknown_calls() -> BpfProgram {
    let step = |code: u32, k, jf| sock_filter { code: code as u16, jt: 0, jf, k };
    vec![
        step(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, 0, 0),
        step(libc::BPF_JMP | libc::BPF_JGE | libc::BPF_K, FIRST_UNKNOWN, 1),
        step(libc::BPF_RET | libc::BPF_K, libc::SECCOMP_RET_ERRNO | libc::ENOSYS as u32, 0),
    ]
}
