"""Times whole processes, so that start-up and memory are counted."""

import json
import os
import platform
import subprocess
import sys
import time
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

SPECS = Path(__file__).parents[1] / "specs"


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    output: str
    cpu_seconds: float


def once(label: str, *command: object, status: int) -> Run:
    """The memory is the peak of the largest process that the command starts."""
    began = time.perf_counter()
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout is not None
        output = process.stdout.read()
        _, ending, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(ending) != status:
        sys.exit(f"{label} failed:\n{output}")
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return Run(time.perf_counter() - began, megabytes, output, usage.ru_utime + usage.ru_stime)


def median(runs: int, label: str, *command: object, status: int = 0) -> Run:
    run = sorted((once(label, *command, status=status) for _ in range(runs)), key=lambda run: run.seconds)[runs // 2]
    print(f"{label:58} {run.seconds:7.2f} s {run.megabytes:7.0f} MB", flush=True)
    return run


def timed(label: str, *arguments: object, runs: int = 1, status: int = 0) -> Run:
    """Runs Python with these arguments. It must end with this exit code."""
    return median(runs, label, sys.executable, *arguments, status=status)


def proved(label: str, *arguments: object) -> Run:
    run = timed(label, "-m", "hanoi_proofs", "prove", "--json", "--jobs", 1, "--timeout", 600, *arguments)
    if {json.loads(line)["verdict"] for line in run.output.splitlines()} != {"proved"}:
        sys.exit(f"{label} was not proved:\n{run.output}")
    return run


def describe_machine() -> None:
    print(
        f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}, Z3 {version('z3-solver')}"
    )
