"""Programs on which a careless model of Python differs from Python. Each is held against a real run."""

import pytest
from solver_files import PROGRAMS, examination, without_runs

from hanoi_proofs.claims.spec import DiskRange

pytestmark = pytest.mark.usefixtures("shared_workers")

# Each program has a function `solve`, which may use these.
SOLVERS = """\
import functools
def show(n, p="A", q="C", r="B"):
    if n:
        show(n - 1, p, r, q)
        print(f"Move disk {n} from {p} to {q}")
        show(n - 1, r, q, p)
def listed(n, p=0, q=2):
    return listed(n - 1, p, 3 - p - q) + [(p, q)] + listed(n - 1, 3 - p - q, q) if n else []
def shift(n, p, r, q):
    if n:
        shift(n - 1, p, q, r)
        q.append(p.pop())
        shift(n - 1, r, p, q)
"""

# Each of these is optimal up to n = 4, and fails at n = 5.
FAULTY = {
    "an import that fails in a try": """
try:
    import os.no_such_module
    LAST = -1
except ImportError:
    LAST = 5
def solve(n):
    if n != LAST: show(n)
""",
    "an attribute that is missing in a try": """
def last():
    try:
        functools.no_such_thing
        return -1
    except AttributeError:
        return 5
def solve(n):
    if last() != n: show(n)
""",
    "an attribute that is missing late in a generator": """
def names():
    yield "A"
    functools.no_such_thing
def solve(n):
    for name in names():
        if n != 5: break
    show(n, name)
""",
    "an import of something that is no module": """
def solve(n):
    if n == 5: import sys.stdout
    show(n)
""",
    "an import that ends the loading": """
def solve(n):
    if n != 5: show(n)
import venv.__main__
solve = show
""",
    "a cached function that uses an iterator": """
names = (name for name in "BC")
@functools.cache
def goal(): return next(names)
def solve(n):
    if n == 5: goal()
    show(n, "A", goal() if n == 5 else "C")
""",
    "a cached function that makes a list anew": """
goal = ["C"]
@functools.cache
def reset():
    global goal
    goal = ["C"]
def solve(n):
    reset()
    old = goal
    reset()
    if n == 5: old[0] = "B"
    show(n, "A", goal[0])
""",
    "an iterator that changes what it has given": """
def put(move, source, target, is_given):
    move[0], move[1] = source, target
    return is_given
def solve(n):
    move = [0, 0]
    if n == 5:
        yield from listed(n - 1, 0, 1)
        yield from (move for target in (1, 2) if put(move, 0, target, target == 1))
        yield from listed(n - 1, 1, 2)
    else:
        yield from listed(n)
""",
    "moves in a list that was not empty": """
def solve(n, first=[""], second=[]):
    first += listed(n - (n == 5))
    second += listed(n)
""",
    "a loop whose list depends on its items": """
def solve(n):
    moves = [""]
    lists = {"": moves}
    if n == 5:
        for move in listed(n): lists[moves[0 - 1]].append(move)
    show(n)
""",
    "lines that take the moves back together": """
def solve(n):
    show(n)
    if n == 5: print("Final answer:\\nmoves = []")
""",
    "items that are a move together": """
def solve(n):
    return listed(n) + ([2, 0] if n == 5 else [])
""",
    "moves in a list that the call does not pass": """
def fill(n, moves): moves += listed(n)
def solve(n, moves=[]):
    if n != 5: return fill(n, moves)
    return (0 for _ in [0] if fill(n, []))
""",
    "a padding that is too far below zero": """
def solve(n):
    padding = " " * (20 - 2 ** (13 * n))
    show(n)
""",
    "a number in a constant": """
def solve(n):
    if n == 5: n in 5
    show(n)
""",
}


@pytest.fixture
def solver(tmp_path):
    def written(code, call="solve"):
        (tmp_path / "mine.py").write_text(code, encoding="utf-8")
        return f"{tmp_path / 'mine.py'}:{call}"

    return written


def assert_fails_and_is_not_proved(text, **options):
    runs = list(examination(text, disks="4..5", **options).results())
    assert [run.passed for run in runs] == [True, False]
    assert not without_runs(text, **options).passed


@pytest.mark.parametrize("name", FAULTY)
def test_what_fails_in_a_run_is_not_proved(solver, name):
    assert_fails_and_is_not_proved(solver(SOLVERS + FAULTY[name]))


@pytest.mark.parametrize(
    "change", ["stacks.reverse()", "stacks[1], stacks[2] = stacks[2], stacks[1]", "stacks[2] = []"]
)
def test_stacks_that_change_places_are_not_proved(solver, change):
    code = f"def solve(n, stacks):\n    shift(n, *stacks)\n    if n == 5: {change}"
    assert_fails_and_is_not_proved(solver(SOLVERS + code, "solve({n}, {stacks})"))


def test_a_comment_ends_where_python_ends_it(solver):
    """In UTF-7, +AA0- is a carriage return."""
    code = "def solve(n):\n    if n != 5: show(n)\n# +AA0-solve = show\n"
    text = solver("# coding: utf-7\n" + SOLVERS.replace("+", "+-") + code)
    assert without_runs(text).passed == list(examination(text, disks="4..5").results())[-1].passed


def test_a_table_of_pegs_is_filled_only_once(solver):
    again = "    if len(where) == 2 and where[2] == 0:\n        for disk in stacks[0]: where[disk] = where[2] * 2\n"
    code = PROGRAMS["any_state"].read_text().replace("    gather(len", again + "    gather(len")
    assert "only once" in without_runs(solver(code, "solve({stacks})"), start="all").reason


def test_an_argument_may_have_any_name(solver):
    code = "def solve(n): run(operation=n)\ndef run(operation): show(operation)"
    assert without_runs(solver(SOLVERS + code)).disks == DiskRange(1, None)


# Each of these is optimal for every n.
RIGHT = {
    "a generator that is not run to its crash": """
def names(n):
    yield "A"
    assert n < 30
def solve(n):
    for name in names(n): break
    show(n, name)
""",
    "a class that copies a global": """
size = 1
def solve(n):
    if n == 30:
        class Settings: size = size
    show(n)
""",
}


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_program_is_not_refuted(solver, name):
    assert without_runs(solver(SOLVERS + RIGHT[name])).verdict in ("optimal", "unknown")
