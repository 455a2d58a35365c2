"""Finds how many cores and how much memory are free for a computation."""

import math
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

from hanoi_proofs.limits import OutOfReach

LEAST_JOB_MEMORY = 300_000_000  # Enough for a worker with its libraries, the compiled search among them.
OWN_GROUPS = Path("/proc/self/cgroup")
GROUPS = Path("/sys/fs/cgroup")


def cores() -> int:
    """The cores that this process may run on, but no more than its control groups give it time for."""
    available = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min([available, *_cores_in_groups()])


def default_jobs() -> int:
    """How many specs to decide at a time: one for each core, if each then has enough memory."""
    room_for = shared_memory() // LEAST_JOB_MEMORY
    return max(1, min(cores(), room_for))


def shared_memory() -> int:
    """The bytes that all our processes may use together: most of what the machine and its control groups have free."""
    import psutil

    return _usable(min([psutil.virtual_memory().available, *_free_in_groups()]))


def free_memory() -> int:
    """The bytes that one process may use, if it is the only one."""
    return memory_share(1)


def memory_share(jobs: int) -> int:
    """The bytes that each of so many processes may use. They share the machine, but each has its own `ulimit`."""
    return within_resource_limits(shared_memory() // jobs)


def within_resource_limits(memory: int) -> int:
    """As much of `memory` as `ulimit` lets this process take now."""
    return min([memory, *map(_usable, _free_under_resource_limits())])


def _usable(free: int) -> int:
    return max(0, free) * 4 // 5


def _free_under_resource_limits() -> Iterator[int]:
    """What is left of `ulimit -v` and `ulimit -d` on Linux. They count memory that is only reserved, too."""
    if sys.platform == "linux":
        import resource

        import psutil

        taken = psutil.Process().memory_info()
        for kind, used in ((resource.RLIMIT_AS, taken.vms), (resource.RLIMIT_DATA, taken.data)):
            limit, _ = resource.getrlimit(kind)
            if limit != resource.RLIM_INFINITY:
                yield limit - used


def _free_in_groups() -> Iterator[int]:
    """The bytes that each control group with a limit has left. Cached files count as free, since they give way."""
    for version, group in _groups("memory"):
        if version == 1:
            limit_file, usage_file, prefix = "memory.limit_in_bytes", "memory.usage_in_bytes", "total_"
        else:
            limit_file, usage_file, prefix = "memory.max", "memory.current", ""
        with suppress(OSError, ValueError):  # With no limit, the file is missing or says "max".
            limit = int((group / limit_file).read_text())
            used = int((group / usage_file).read_text())
            counts = dict(row.split() for row in (group / "memory.stat").read_text().splitlines())
            cached = sum(int(counts.get(prefix + name, 0)) for name in ("active_file", "inactive_file"))
            yield limit - used + cached


def _cores_in_groups() -> Iterator[int]:
    """The quota of CPU time of each control group that has one, rounded up to whole cores."""
    for version, group in _groups("cpu"):
        with suppress(OSError, ValueError):  # With no quota, the file is missing or says "max" or -1.
            if version == 1:
                quota = (group / "cpu.cfs_quota_us").read_text()
                period = (group / "cpu.cfs_period_us").read_text()
            else:
                quota, period = (group / "cpu.max").read_text().split()
            if int(quota) > 0:
                yield math.ceil(int(quota) / int(period))


def _groups(controller: str) -> Iterator[tuple[int, Path]]:
    """The version and the folder of this process's control group, and of each above it. Only Linux has them."""
    with suppress(OSError, ValueError):
        for line in OWN_GROUPS.read_text().splitlines():
            _, controllers, name = line.split(":", 2)
            if not controllers:
                version, tops = 2, {GROUPS}
            elif controller in controllers.split(","):
                # Controllers that are mounted together, as "cpu,cpuacct" are, have a folder of either name.
                version, tops = 1, {GROUPS / controller, GROUPS / controllers}
            else:
                continue
            # A container may see its own group at the top, under a name that is the host's.
            own = PurePosixPath(name.lstrip("/"))
            for top in tops:
                for path in (own, *own.parents):
                    yield version, top / path


def require_memory(needed: int, allowed: int, what: str, advice: str = "") -> None:
    if needed > allowed:
        amount = f"about {gigabytes(needed)}" if needed < 10**15 else "over a million GB"
        reason = f"{what} would need {amount} of memory, and {gigabytes(allowed)} is free for it"
        raise OutOfReach(f"{reason}; {advice}" if advice else reason)


def gigabytes(size: int) -> str:
    return f"{size / 1e9:,.1f} GB" if size >= 10**8 else f"{size / 1e6:,.1f} MB"
