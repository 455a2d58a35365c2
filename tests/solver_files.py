"""Python solvers in files, each of which gives its call on its first line, and ways to check them."""

from pathlib import Path

from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.computing.examinations import Examination
from hanoi_proofs.grading.programs import python_call
from hanoi_proofs.grading.reader import Hints
from hanoi_proofs.grading.runs import Limits
from hanoi_proofs.grading.task import Tasks
from hanoi_proofs.puzzle import CLASSIC, Puzzle

DATA = Path(__file__).parent / "data"
TUTORIALS = sorted((DATA / "tutorials").glob("*.py"))
PROGRAMS = {path.stem: path for path in sorted((DATA / "programs").glob("*.py"))}
OPTIONS = {
    "ring": {"puzzle": Puzzle(3, "cyclic")},
    "line": {"puzzle": Puzzle(3, "line")},
    **{name: {"start": "all"} for name in ("any_state", "found_on_stacks", "positions")},
}


def call_in(path):
    return path.read_text(encoding="utf-8").partition("\n")[0].removeprefix("# call: ")


def solver(path):
    return f"{path}:{call_in(path)}"


def examination(text, disks="1..", start=None, goal=None, puzzle=CLASSIC, seconds=10):
    tasks = Tasks.read(DiskRange.read(disks), start, goal, puzzle, Hints())
    return Examination(python_call(text, "{n}", False), tasks, Limits(seconds), lambda *_: None)


def without_runs(text, **options):
    """The verdict for every n that the reader and the prover give, with no runs for small n before them."""
    return examination(text, **options)._decide()
