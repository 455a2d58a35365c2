"""How large an input or a computation may be, and how much of the machine is free for it."""

import os
from contextlib import suppress
from pathlib import Path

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


class OutOfReach(Exception):
    """The work is too large to do. That says nothing about whether a claim is true."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def free_memory() -> int:
    """The bytes that may be used: most of what is free on the machine, or in its container."""
    import psutil

    free = psutil.virtual_memory().available
    for limit, used in (("max", "current"), ("limit_in_bytes", "usage_in_bytes")):
        for group in (Path("/sys/fs/cgroup"), Path("/sys/fs/cgroup/memory")):
            with suppress(OSError, ValueError):
                ceiling = int((group / f"memory.{limit}").read_text())
                counts = dict(line.split() for line in (group / "memory.stat").read_text().splitlines())
                cache = int(counts.get("inactive_file", 0))
                free = min(free, ceiling - int((group / f"memory.{used}").read_text()) + cache)
    return free * 4 // 5


def require_memory(needed: int, allowed: int, what: str, advice: str = "") -> None:
    if needed > allowed:
        amount = f"about {gigabytes(needed)}" if needed < 10**15 else "over a million GB"
        reason = f"{what} would need {amount} of memory, and {gigabytes(allowed)} is free for it"
        raise OutOfReach(f"{reason}; {advice}" if advice else reason)


def gigabytes(size: int) -> str:
    return f"{size / 1e9:,.1f} GB" if size >= 10**8 else f"{size / 1e6:,.1f} MB"
