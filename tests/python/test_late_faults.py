"""Programs that are right for small n and wrong later. None is proved, even with no runs before the proof."""

from textwrap import dedent, indent

import pytest
from solver_files import OPTIONS, PROGRAMS, call_in, solver, without_runs

from hanoi_proofs.claims.spec import DiskRange

pytestmark = pytest.mark.usefixtures("shared_workers")

RECURSION = """\
import functools
count = 0
log = []
{before}
def hanoi(n, source="A", target="C", spare="B"):
    global count
    if n == 0:
        return
    hanoi(n - 1, source, spare, target)
    count += 1
{middle}
    print(f"Move disk {{n}} from {{source}} to {{target}}")
    hanoi(n - 1, spare, target, source)
{after}
"""


@pytest.fixture
def decide(tmp_path):
    def verdict_on(code, call="hanoi", **options):
        (tmp_path / "mine.py").write_text(code, encoding="utf-8")
        return without_runs(f"{tmp_path / 'mine.py'}:{call}", **options)

    return verdict_on


def recursion(middle="pass", before="", after=""):
    return RECURSION.format(middle=indent(dedent(middle), "    "), before=dedent(before), after=dedent(after))


def changed(name, old, new):
    code = PROGRAMS[name].read_text()
    assert code.count(old) == 1
    return code.replace(old, new), call_in(PROGRAMS[name])


def test_the_frame_of_these_tests_is_proved(decide):
    assert decide(recursion()).disks == DiskRange(1, None)


def test_a_late_illegal_move_is_found_without_making_the_moves():
    result = without_runs(solver(PROGRAMS["late_fault"]))
    assert (result.verdict, result.start.size, result.at) == ("illegal", 30, 2**29)


@pytest.mark.parametrize(
    ("middle", "verdict", "n"),
    [
        ("if n == 12: target = spare", "illegal", 12),
        ("if n == 700: return", "unfinished", 700),
        ("if n % 11 == 0: source = spare", "illegal", 11),
        ("if n > 40: n = n - 1", "illegal", 41),
        ("colour = ('red',) * 25\ncolour[n]", "crashed", 25),
        ("'abcdefghijklmnopqrst'[-n]", "crashed", 21),
        ("share = 100 // (n - 33)", "crashed", 33),
        ("1 << (50 - n)", "crashed", 51),
        ("assert n < 64", "crashed", 64),
        ("if n > 99: raise ValueError('too many')", "crashed", 100),
        ("if n == 20: undefined", "crashed", 20),
        ("if n == 20: total += 1", "crashed", 20),
        ("if n == 20: hanoi()", "crashed", 20),
        ("if n == 20: x, y = source", "crashed", 20),
        ("if n == 20: print('\\ud800')", "crashed", 20),
        ("if n == 20: f'{source:d}'", "crashed", 20),
        (
            """\
            if n == 20:
                print(f"Move disk {n} from {source} to {target}")
                print(f"Move disk {n} from {target} to {source}")""",
            "longer",
            20,
        ),
    ],
)
def test_a_late_fault_in_the_subset_is_found_at_its_smallest_n(decide, middle, verdict, n):
    result = decide(recursion(middle))
    assert (result.verdict, result.start.size) == (verdict, n), result.reason
    assert result.moves == 2**n + 1 or verdict != "longer"


@pytest.mark.parametrize(
    "code",
    [
        recursion("if n == 10**6: return"),
        recursion("if n % 37 == 0: source = spare"),
        recursion("if count == 10**9: return"),
        recursion("if count % 10**9 == 0: return"),
        recursion("1 // (10**9 - count)"),
        recursion("log.append(n)\nif len(log) > 10**9: return"),
        recursion("if 2.0**n + 1 == 2.0**n: return"),
        recursion("n = int(n / 1)\nfloat(2**n)"),
        recursion("if n == 40: print = len", before="").replace("global count", "global count, print"),
        recursion("if n == 40: hanoi = max").replace("global count", "global count, hanoi"),
        recursion("if n == 40: names[0] = 'B'\nif source == 'A': source = names[0]", before="names = ['A']"),
        recursion("if not 'x' * 40 == ('x' * 40)[: 80 - n]: return"),
        recursion("if n == 40: exit()"),
        recursion("if n == 40: raise SystemExit"),
        recursion("if n == 40: import no_such_module"),
        recursion("if n == 40: functools.no_such_thing"),
        recursion("if n == 40: input(); input()"),
        recursion("if n == 40:\n    def helper(x: int[0]): pass"),
        recursion("while n == 40: pass"),
        recursion("if n == 40: hanoi(n, source, target, spare)"),
        recursion("spin(n)", before="def spin(k):\n    if k not in (0, 40): spin(k - 1)\n    if k == 40: spin(-1)"),
        recursion("if n == 40: print('Move disk 1 from A to B', end='')"),
        recursion("if n == 40: print('Then put the small one back on the first peg.')"),
        recursion("if n == 40: print('...')"),
        recursion("if n == 40: print(f'Move disk {count} from A to B')"),
        recursion("if n == 40: print(Loud())", before="class Loud:\n    def __str__(self): return 'Move A to B'"),
        recursion(
            "if n == 40: once()\nif n == 41: once()", before="@functools.cache\ndef once(): print('Move A to B')"
        ),
        recursion("try:\n    assert n != 40\nexcept AssertionError:\n    return"),
        recursion("try:\n    pass\nfinally:\n    assert n != 40"),
        recursion().replace("disk {n}", "disk {min(n, 40)}"),
        recursion().replace("disk {n}", "disk {n % 40}"),
        recursion().replace("Move disk {n}", "{1 if n >= 5 else 'ring'} {n}"),
        recursion(after="first = hanoi\ndef hanoi(n, *pegs):\n    if n != 40: first(n, *pegs)"),
        recursion(before="import builtins\nbuiltins.__dict__['print'] = print"),
        recursion(before="import sys\nsys.setrecursionlimit(80)"),
        "def hanoi(n, p=1, q=3):\n    if n:\n        hanoi(n - 1, p, 6 - p - q)\n"
        "        print(p + n // 40, q)\n        hanoi(n - 1, 6 - p - q, q)",
    ],
)
def test_a_late_fault_is_never_proved(decide, code):
    result = decide(code)
    assert result.verdict in ("unknown", "illegal", "unfinished", "crashed"), result.problem
    assert result.disks is None or result.disks.last is not None


CACHED = """\
from functools import cache
@cache
def hanoi(n, p=0, q=2):
    if n == 0:
        return []
    moves = hanoi(n - 1, p, 3 - p - q)
    if n < 30:
        moves = moves + []
    moves += [(p, q)]
    return moves + hanoi(n - 1, 3 - p - q, q)
"""
USED_TWICE = """\
def hanoi(n, p=0, q=2):
    if n:
        first = hanoi(n - 1, p, 3 - p - q)
        if n == 30:
            list(first)
        yield from first
        yield p, q
        yield from hanoi(n - 1, 3 - p - q, q)
"""
CHANGED_AFTERWARDS = """\
def hanoi(n, p=0, q=2, moves=[]):
    if n:
        hanoi(n - 1, p, 3 - p - q)
        move = [p, q]
        moves.append(move)
        hanoi(n - 1, 3 - p - q, q)
        if n == 30:
            move.reverse()
    return moves
"""


@pytest.mark.parametrize("code", [CACHED, USED_TWICE, CHANGED_AFTERWARDS])
def test_sharing_is_followed_or_declined(decide, code):
    result = decide(code)
    assert (result.verdict, result.disks or result.start.size) in (("unknown", DiskRange(1, 29)), ("illegal", 30))


@pytest.mark.parametrize(
    ("name", "old", "new", "verdict", "n", "move"),
    [
        ("bits", "1 << n)", "min(1 << n, 10**9))", "unknown", None, None),
        ("bits", "        yield", "        if k == 2**20 + 5: break\n        yield", "unfinished", 21, None),
        ("bits", "        yield", "        k += k == 2**20 + 4\n        yield", "wasteful", 21, 2**20 + 4),
        ("bits", "        yield", "        1 // (k - 2**21)\n        yield", "crashed", 22, None),
        ("bits", "1 << n)", "(1 << n) + (n == 25))", "illegal", 25, 2**25),
        ("bits", "        yield", "        if k == 2**20: continue\n        yield", "unknown", None, None),
        ("bits", "        yield", "        if k == 2**20: names = 'CBA'\n        yield", "unknown", None, None),
        (
            "bits",
            "        yield",
            "        if k == 2**20: x = y\n        if k == 2**21: y = 1\n        yield",
            "unknown",
            None,
            None,
        ),
        ("rounds", "x[-1] < y[-1]", "x[-1] < y[-1] != 19", "illegal", 19, 2**18 + 2),
        ("rounds", "n % 2 == 0", "n % 2 == 0 and n < 30", "wasteful", 30, 1),
    ],
)
def test_a_late_fault_in_a_loop(decide, name, old, new, verdict, n, move):
    result = decide(*changed(name, old, new))
    assert result.verdict == verdict, result.reason
    assert verdict == "unknown" or (result.start.size, result.at or result.wasted) == (n, move)


@pytest.mark.parametrize(
    ("name", "old", "new", "verdict"),
    [
        ("any_state", "where[k] = peg", "where[k] = peg if k != 20 else 0", "unknown"),
        ("any_state", "where[k] = peg", "where[k] = peg\n            if k == 20: where[1] = peg", "unknown"),
        ("any_state", "if k == 0:", "if k == 0 or (k == 20 and where[k + 1] == 1):", "unknown"),
        ("positions", "[0] * n", "[0] * (n if n < 20 else n - 1)", "unknown"),
        ("found_on_stacks", "if source == target:", "if source == target or (disk, source) == (20, 1):", "unknown"),
        ("found_on_stacks", "if source == target:", "if source == target or disk == 20 and source == 1:", "unfinished"),
    ],
)
def test_a_late_fault_from_some_state(decide, name, old, new, verdict):
    result = decide(*changed(name, old, new), start="all")
    assert result.verdict == verdict, result.reason
    assert verdict == "unknown" or (result.start.size, result.start.peg_of(20)) == (20, 1)


@pytest.mark.parametrize(
    "new",
    [
        "if n != 20:\n            there.append(here.pop())",
        "if here[-1] != 20:\n            there.append(here.pop())",
        "if len(aside) != 19:\n            there.append(here.pop())",
        "there.append(here.pop() - (n == 20))",
        "disk = here.pop()\n        if n != 20:\n            there.append(disk)",
        "there.insert(0 if n == 20 else 99, here.pop())",
        "there.append(here.pop())\n        if n == 20:\n            here[-1]",
    ],
)
def test_a_late_fault_on_the_stacks_is_never_proved(decide, new):
    result = decide(*changed("silent_stacks", "there.append(here.pop())", new.replace("n ", "height ")))
    assert result.verdict in ("unknown", "illegal", "unfinished"), result.problem


def test_a_cached_function_that_reads_a_changing_variable_is_declined(decide):
    before = "last = ['A']\n@functools.cache\ndef goal(): return last[0]"
    after = "def solve(n):\n    if n == 40: goal()\n    last[0] = 'C'\n    hanoi(n, 'A', goal())"
    assert decide(recursion(before=before, after=after), "solve").verdict == "unknown"


def test_a_loop_that_changes_what_its_generator_reads_is_declined(decide):
    before = "def each(cell):\n    yield cell[0]\n    yield cell[0]"
    after = """\
        def solve(n):
            cell = ['C']
            for goal in each(cell):
                cell[0] = 'B' if n == 40 else 'C'
            hanoi(n, 'A', goal, 'B')"""
    result = decide(recursion(before=before, after=after), "solve")
    assert (result.verdict, result.disks) == ("unknown", DiskRange(1, 39))


def test_a_generator_that_changes_what_its_loop_reads_is_declined(decide):
    before = "def each(cell):\n    cell[0] = 'B'\n    yield 1\n    cell[0] = 'C'"
    after = """\
        def solve(n):
            cell = ['C']
            for _ in each(cell) if n == 40 else [1]:
                goal = cell[0]
            hanoi(n, 'A', goal, 'B')"""
    result = decide(recursion(before=before, after=after), "solve")
    assert (result.verdict, result.disks) == ("unknown", DiskRange(1, 39))


def test_a_module_of_the_users_own_is_not_taken_for_the_standard_one(decide, tmp_path):
    (tmp_path / "colorsys.py").write_text("")
    result = decide(recursion(before="import colorsys"))
    assert (result.verdict, result.line) == ("unknown", 4)


def test_a_module_of_the_users_own_is_not_imported_through_a_standard_one(decide, tmp_path):
    (tmp_path / "colorsys.txt").write_text("")
    assert decide(recursion(before="import statistics")).verdict == "optimal"
    (tmp_path / "colorsys.py").write_text("")
    result = decide(recursion(before="import statistics"))
    assert (result.verdict, result.line) == ("unknown", 4)
    assert "your file colorsys" in result.reason


@pytest.mark.parametrize(
    ("new", "verdict"), [("if 0 < n != 25:", "unfinished"), ("if n > 0 and (1 // (n - 25),):", "crashed")]
)
def test_a_late_fault_with_one_way_moves(decide, new, verdict):
    result = decide(
        *changed("ring", "two_steps(n, p):\n    if n > 0:", f"two_steps(n, p):\n    {new}"), **OPTIONS["ring"]
    )
    assert (result.verdict, result.start.size) == (verdict, 25), result.reason
