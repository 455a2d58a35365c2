"""Correct programs are proved as they are written. All of them are model-written."""

import pytest
from solver_files import OPTIONS, PROGRAMS, TUTORIALS, solver, without_runs

from hanoi_proofs.claims.spec import DiskRange

pytestmark = pytest.mark.usefixtures("shared_workers")

# The tutorials that are outside the subset, each with the line at which it leaves it.
DECLINED = {"explicit_stack": 5, "numbered_afterwards": 14}
SHOWN_OFF = """
import functools

@functools.cache
def plan(n, p=0, q=2):
    return [*plan(n - 1, p, 3 - p - q), (p, q), *plan(n - 1, 3 - p - q, q)] if n else []

for move in plan(3):
    print(move)
"""
WARNED = """
def warned(n):
    if n > 20:
        print("This may take a while.")
    carry(n)
"""


def test_there_are_twenty_tutorials():
    assert len(TUTORIALS) == 20


@pytest.mark.parametrize("path", TUTORIALS, ids=lambda path: path.stem)
def test_a_tutorial_is_proved_or_else_declined_at_its_line(path):
    result = without_runs(solver(path))
    if path.stem in DECLINED:
        assert (result.verdict, result.line) == ("unknown", DECLINED[path.stem])
    else:
        assert (result.verdict, result.disks) == ("optimal", DiskRange(1, None)), result.reason


@pytest.mark.parametrize("name", [name for name in PROGRAMS if name != "late_fault"])
def test_each_kind_of_program_is_proved(name):
    result = without_runs(solver(PROGRAMS[name]), **OPTIONS.get(name, {}))
    assert (result.verdict, result.disks) == ("optimal", DiskRange(1, None)), result.reason


@pytest.mark.parametrize(
    ("call", "code", "options"),
    [
        (
            "moves",
            "def moves(n):\n    return [((k & k - 1) % 3, ((k | k - 1) + 1) % 3) for k in range(1, 2**n)]",
            {"goal": "any"},
        ),
        ("hanoi({n}, {from}, {to})", PROGRAMS["lists"].read_text().replace("plan", "hanoi"), {"start": 3, "goal": 2}),
        ("plan", PROGRAMS["lists"].read_text(), {"disks": "0.."}),
        ("warned", PROGRAMS["status_lines"].read_text() + WARNED, {}),
        ("plan", SHOWN_OFF, {}),
        ("moves", PROGRAMS["bits"].read_text() + "for i, move in enumerate(moves(3)):\n    print(i, move)", {}),
        ("solve({stacks})", PROGRAMS["any_state"].read_text(), {}),
    ],
    ids=[
        "to any tower",
        "other pegs",
        "from no disks",
        "a late remark",
        "cached and shown off",
        "a generator shown off",
        "a table from a tower",
    ],
)
def test_other_tasks_are_proved(tmp_path, call, code, options):
    (tmp_path / "mine.py").write_text(code)
    result = without_runs(f"{tmp_path / 'mine.py'}:{call}", **options)
    assert (result.verdict, result.disks.last) == ("optimal", None), result.reason
