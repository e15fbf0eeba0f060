//! Has Linux refuse every system call that ordinary work does not need.
//!
//! It is a list of what is allowed, because Gradescope runs the grader as root.

use std::collections::BTreeMap;
use std::error::Error;

use libc::*;
use seccompiler::SeccompCmpArgLen::{Dword, Qword};
use seccompiler::SeccompCmpOp::{Eq, MaskedEq, Ne};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule, apply_filter_all_threads,
};

#[rustfmt::skip]
const ALLOWED: &[c_long] = &[
    // Files. Landlock decides which.
    SYS_read, SYS_readv, SYS_pread64, SYS_preadv, SYS_write, SYS_writev, SYS_pwrite64, SYS_pwritev,
    SYS_lseek, SYS_close, SYS_dup, SYS_dup3, SYS_pipe2, SYS_fstat, SYS_newfstatat, SYS_statx,
    SYS_statfs, SYS_fstatfs, SYS_faccessat, SYS_faccessat2, SYS_readlinkat, SYS_getdents64,
    SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_mkdirat, SYS_unlinkat, SYS_renameat2, SYS_linkat,
    SYS_ftruncate, SYS_fsync, SYS_fdatasync, SYS_flock, SYS_umask, SYS_listxattr, SYS_llistxattr,
    // Memory.
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync,
    // Threads, and signals to itself.
    SYS_futex, SYS_set_robust_list, SYS_set_tid_address, SYS_rseq, SYS_membarrier, SYS_prctl,
    SYS_sched_yield, SYS_sched_getaffinity, SYS_exit, SYS_exit_group, SYS_restart_syscall,
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigpending, SYS_rt_sigsuspend,
    SYS_rt_sigtimedwait, SYS_sigaltstack,
    // Time, and waiting.
    SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday, SYS_times, SYS_getrusage, SYS_nanosleep,
    SYS_clock_nanosleep, SYS_getitimer, SYS_setitimer, SYS_ppoll, SYS_pselect6, SYS_epoll_create1,
    SYS_epoll_ctl, SYS_epoll_pwait, SYS_eventfd2,
    // asyncio wakes itself through a pair of sockets.
    SYS_socketpair, SYS_recvfrom, SYS_getsockname, SYS_getpeername, SYS_getsockopt, SYS_shutdown,
    // Facts about itself.
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid,
    SYS_getgroups, SYS_uname, SYS_sysinfo, SYS_getrandom, SYS_getcpu,
];

/// Older forms of those, which Arm never had.
#[rustfmt::skip]
#[cfg(target_arch = "x86_64")]
const ALSO_ALLOWED: &[c_long] = &[
    SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_getdents, SYS_mkdir, SYS_rmdir, SYS_unlink,
    SYS_rename, SYS_renameat, SYS_link, SYS_dup2, SYS_pipe, SYS_poll, SYS_select, SYS_epoll_create,
    SYS_epoll_wait, SYS_alarm, SYS_pause, SYS_time, SYS_getrlimit, SYS_setrlimit,
];
#[cfg(target_arch = "aarch64")]
const ALSO_ALLOWED: &[c_long] = &[38]; // renameat, which libc does not name here

/// Landlock does not cover a file's mode or times, and `shutil.copy` must be able to set them. So
/// these succeed and do nothing.
const IGNORED: &[c_long] = &[
    SYS_fchmod,
    SYS_fchmodat,
    #[cfg(target_arch = "x86_64")]
    SYS_chmod,
];

/// For each system call, the rules of which one must hold. With none, it always matches.
type Rules = BTreeMap<i64, Vec<SeccompRule>>;

/// Permanently, for every thread.
pub fn confine() -> Result<(), Box<dyn Error>> {
    let mut ignored: Rules = IGNORED.iter().map(|&call| (call, vec![])).collect();
    // Without times it is Path.touch, which makes the file only if this call fails.
    ignored.insert(SYS_utimensat, vec![rule(&[(2, Ne, 0)])?]);
    let mut allowed = allowed()?;
    allowed.extend(ignored.clone());
    apply(ignored, SeccompAction::Errno(0), SeccompAction::Allow)?;
    // On this error the C library tries an older call, as it must for clone3.
    apply(allowed, SeccompAction::Allow, SeccompAction::Errno(ENOSYS as u32))
}

fn allowed() -> Result<Rules, BackendError> {
    let own = u64::from(std::process::id());
    let has = |argument, mask: c_int, bits: c_int| (argument, MaskedEq(mask as u64), bits as u64);
    let one_of = |argument, values: &[u64]| -> Result<Vec<_>, _> {
        values.iter().map(|&value| rule(&[(argument, Eq, value)])).collect()
    };
    // Before Linux 6.2, Landlock lets O_TRUNC empty a file that is opened only to be read.
    let opening = |flags| -> Result<Vec<_>, _> {
        [(O_TRUNC, 0), (O_ACCMODE, O_WRONLY), (O_ACCMODE, O_RDWR)]
            .iter()
            .map(|&(mask, bits)| rule(&[has(flags, mask, bits)]))
            .collect()
    };
    const F_SETOWN_EX: u64 = 15;
    let mut rules: Rules = ALLOWED.iter().chain(ALSO_ALLOWED).map(|&call| (call, vec![])).collect();
    rules.extend([
        (SYS_openat, opening(2)?),
        #[cfg(target_arch = "x86_64")]
        (SYS_open, opening(1)?),
        (SYS_clone, vec![rule(&[has(0, CLONE_THREAD, CLONE_THREAD)])?]),
        (SYS_kill, one_of(0, &[own])?),
        (SYS_tgkill, one_of(0, &[own])?),
        (SYS_prlimit64, one_of(0, &[0])?),
        // The owner of a file is sent signals.
        (SYS_fcntl, vec![rule(&[(1, Ne, F_SETOWN as u64), (1, Ne, F_SETOWN_EX)])?]),
        #[allow(clippy::unnecessary_cast, reason = "their type depends on the C library")]
        (
            SYS_ioctl,
            one_of(1, &[TCGETS, FIONBIO, FIONREAD, FIOCLEX, FIONCLEX].map(|it| it as u64))?,
        ),
        // It can reach nothing, but it lets Python name the address when it refuses to connect.
        (
            SYS_socket,
            [AF_UNIX, AF_INET, AF_INET6]
                .into_iter()
                .flat_map(|family| [SOCK_STREAM, SOCK_DGRAM].map(|kind| (family, kind)))
                .map(|(family, kind)| rule(&[(0, Eq, family as u64), has(1, 0xf, kind)]))
                .collect::<Result<_, _>>()?,
        ),
        (SYS_sendto, vec![SeccompRule::new(vec![SeccompCondition::new(4, Qword, Eq, 0)?])?]),
    ]);
    Ok(rules)
}

/// Each condition is an argument's number, a comparison and a value.
fn rule(conditions: &[(u8, SeccompCmpOp, u64)]) -> Result<SeccompRule, BackendError> {
    let condition = |(at, test, value): &(_, SeccompCmpOp, _)| {
        SeccompCondition::new(*at, Dword, test.clone(), *value)
    };
    SeccompRule::new(conditions.iter().map(condition).collect::<Result<_, _>>()?)
}

fn apply(
    rules: Rules,
    then: SeccompAction,
    otherwise: SeccompAction,
) -> Result<(), Box<dyn Error>> {
    let filter = SeccompFilter::new(rules, otherwise, then, std::env::consts::ARCH.try_into()?)?;
    Ok(apply_filter_all_threads(&BpfProgram::try_from(filter)?)?)
}
