"""Shut a process in: Landlock for files, seccomp for everything else, rlimits for size."""

import errno
import os
import shutil
import site
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

_OLDEST_LANDLOCK = 3  # the first that can refuse to truncate a file
_PACKAGE = Path(__file__).resolve().parents[2] / "course_utils"
_OURS = "course_utils", "course_checks", "course_tools"
_SYSTEM = """/lib /lib64 /usr/lib /usr/share/fonts /usr/share/zoneinfo /etc/ld.so.cache
    /etc/localtime /dev/urandom /proc/cpuinfo /sys/devices/system/cpu /sys/fs/cgroup"""
# Absent on purpose: sockets, signals to others, new processes, and changes to a file's metadata.
_SYSTEM_CALLS = """read write readv writev pread64 pwrite64 open openat close lseek dup dup2 dup3
    stat lstat fstat newfstatat statx access faccessat faccessat2 readlink readlinkat getdents64
    getcwd chdir mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 ftruncate fsync
    mmap munmap mremap mprotect madvise brk futex set_robust_list rseq sched_yield
    sched_getaffinity getcpu rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall
    clock_gettime clock_getres clock_nanosleep nanosleep gettimeofday time times getrusage
    poll ppoll select pselect6 getpid gettid getuid geteuid getgid getegid uname sysinfo
    getrandom exit exit_group"""
_CLONE_THREAD = 0x10000


class Limits(NamedTuple):
    seconds: float = 30  # for a statement or a cell
    memory: int = 2**30  # on top of the loaded libraries
    file: int = 64 * 2**20  # and twice that for all the files written


class Terms(NamedTuple):
    """On which a worker runs."""

    limits: Limits
    readable: list[str] | None  # None leaves it unconfined
    environment: dict[str, str] | None = None  # the user's, where the code is their own


def obstacle() -> str:
    """Why this system cannot confine a process, or "" if it can."""
    if sys.platform != "linux":
        return "only Linux has the means"
    import py_landlock

    try:
        version = py_landlock.get_abi_version()
        syscall_filter()
    except (py_landlock.LandlockError, OSError, RuntimeError) as error:
        return str(error)
    return "" if version >= _OLDEST_LANDLOCK else "it needs Linux 6.2 or later"


def readable_paths(private: Sequence[Path]) -> list[str]:
    """Python, its libraries and what a notebook imports, less the checks and what is `private`."""
    libraries = [Path(entry) for entry in sys.path if entry.endswith("-packages")]
    roots = [
        *libraries,
        *(Path(prefix, sys.platlibdir) for prefix in (sys.prefix, sys.base_prefix)),
    ]
    roots += [Path(sys.base_prefix, "lib"), *map(Path, _SYSTEM.split())]
    shared = map(Path, site.getsitepackages([sys.base_prefix]))
    copies = [folder / name for folder in [_PACKAGE.parent, *libraries, *shared] for name in _OURS]
    hidden = {path.resolve() for path in [*copies, *private] if path.exists()}
    paths = {path for root in roots if root.exists() for path in _all_but(root.resolve(), hidden)}
    # An installed package keeps the translations here, and they explain the solutions.
    return sorted(map(str, paths | set(_all_but(_PACKAGE, {_PACKAGE / "translations"}))))


def _all_but(path: Path, hidden: set[Path]) -> Iterator[Path]:
    """Landlock can only allow, so a folder with something hidden is allowed piece by piece."""
    if path in hidden:
        return
    if not any(secret.is_relative_to(path) for secret in hidden):
        yield path
        return
    for child in path.iterdir():
        if not child.is_symlink():
            yield from _all_but(child, hidden)


def confine(terms: Terms, scratch: str) -> None:
    """There is no way back for the calling process."""
    import resource

    import psutil

    limits = {
        resource.RLIMIT_AS: psutil.Process().memory_info().vms + terms.limits.memory,
        resource.RLIMIT_FSIZE: terms.limits.file,
        resource.RLIMIT_NOFILE: 256,
        resource.RLIMIT_CORE: 0,
    }
    for kind, most in limits.items():
        with suppress(ValueError):  # the system's own limit is lower still
            resource.setrlimit(kind, (most, most))
    # Modes and times cannot be set, and a copy is good without them.
    shutil.copymode = shutil.copystat = lambda *_, **__: None
    _restrict_files(terms.readable or [], scratch)
    syscall_filter().load()


def _restrict_files(readable: Sequence[str], scratch: str) -> None:
    import py_landlock as landlock
    from py_landlock.abi import get_supported_fs
    from py_landlock.prctl import set_no_new_privs

    access = landlock.AccessFs
    read, write = access.READ_FILE | access.READ_DIR, access.WRITE_FILE | access.TRUNCATE
    manage = access.MAKE_REG | access.MAKE_DIR | access.REMOVE_FILE | access.REMOVE_DIR
    rules = {entry: access.READ_DIR for entry in sys.path if entry.endswith("-packages")}
    rules |= {path: read if os.path.isdir(path) else access.READ_FILE for path in readable}
    rules["/proc/self/maps"] = access.READ_FILE  # scikit-learn finds its thread pools there
    rules |= {os.devnull: access.READ_FILE | write, scratch: read | write | manage | access.REFER}

    handled = get_supported_fs(landlock.get_abi_version())
    ruleset = landlock.create_ruleset(landlock.RulesetAttr(handled_access_fs=handled))
    for path, allowed in rules.items():
        if os.path.exists(path):
            handle = os.open(path, os.O_PATH)
            landlock.add_rule(ruleset, landlock.PathBeneathAttr(allowed, handle))
            os.close(handle)
    set_no_new_privs()
    landlock.restrict_self(ruleset, None)
    os.close(ruleset)


@cache
def syscall_filter() -> Any:
    import fcntl

    import pyseccomp as seccomp

    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.EACCES))
    for name in _SYSTEM_CALLS.split():
        rules.add_rule(seccomp.ALLOW, name)
    threads_only = seccomp.Arg(0, seccomp.MASKED_EQ, _CLONE_THREAD, _CLONE_THREAD)
    rules.add_rule(seccomp.ALLOW, "clone", threads_only)
    rules.add_rule(seccomp.ERRNO(errno.ENOSYS), "clone3")  # sends libc back to `clone`
    rules.add_rule(seccomp.ALLOW, "prlimit64", seccomp.Arg(2, seccomp.EQ, 0))  # to read, not set
    for command in fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL, fcntl.F_DUPFD_CLOEXEC:
        rules.add_rule(seccomp.ALLOW, "fcntl", seccomp.Arg(1, seccomp.EQ, command))
    return rules
