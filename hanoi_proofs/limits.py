"""How large an input or a computation may be, and how much of the machine is free for it."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

SPEC_BYTES = 1_000_000
CERTIFICATE_BYTES = 100_000_000
EXPRESSION_CHARACTERS = 20_000
BRACKETS = 100
EXPRESSION_DEPTH = 1_000
CALL_DEPTH = 20_000
INTEGER_BITS = 1_000_000
TRIAL_DIVISOR = 100_000  # How far a number under `sqrt` is searched for factors.
STORED_ITEMS = 10_000_000
DISKS = 10_000
DISKS_TO_COUNT = 100_000
COUNTED_MOVES = 1_000_000
STREAM_BYTES = 1_000_000_000
STARTS = 100_000

OWN_GROUPS, GROUPS = Path("/proc/self/cgroup"), Path("/sys/fs/cgroup")
# The folder of the groups, the files of the limit and of the use, and the entry for cached files that can be dropped.
_VERSION_1 = "memory", "memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file"
_VERSION_2 = "", "memory.max", "memory.current", "inactive_file"


class OutOfReach(Exception):
    """The work is too large to do. That says nothing about whether a claim is true."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def free_memory() -> int:
    """The bytes that may be used: most of what is free on the machine, or in the control groups of this process."""
    import psutil

    return max(0, min([psutil.virtual_memory().available, *_free_in_groups()])) * 4 // 5


def _free_in_groups() -> Iterator[int]:
    """Linux holds a process to the limit of its own group and of each above it. Other systems have no such files."""
    with suppress(OSError, ValueError):
        for line in OWN_GROUPS.read_text().splitlines():
            _, controllers, name = line.split(":", 2)
            if controllers and "memory" not in controllers.split(","):
                continue
            top, limit, used, cache = _VERSION_1 if controllers else _VERSION_2
            # A container may see its own group at the top, under a name that is the host's.
            own = PurePosixPath(name.lstrip("/"))
            for group in (GROUPS / top / path for path in (own, *own.parents)):
                with suppress(OSError, ValueError):  # With no limit, the file is missing or says "max".
                    free = int((group / limit).read_text()) - int((group / used).read_text())
                    counts = dict(row.split() for row in (group / "memory.stat").read_text().splitlines())
                    yield free + int(counts.get(cache, 0))


def require_memory(needed: int, allowed: int, what: str, advice: str = "") -> None:
    if needed > allowed:
        amount = f"about {gigabytes(needed)}" if needed < 10**15 else "over a million GB"
        reason = f"{what} would need {amount} of memory, and {gigabytes(allowed)} is free for it"
        raise OutOfReach(f"{reason}; {advice}" if advice else reason)


def gigabytes(size: int) -> str:
    return f"{size / 1e9:,.1f} GB" if size >= 10**8 else f"{size / 1e6:,.1f} MB"
