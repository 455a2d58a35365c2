"""A program is judged by what it does, however it shows its moves."""

import ast
import resource
import shlex
import sys

import pytest
from support import ROOT, cli, invoke, records

STYLES = ROOT / "tests/data/styles.py"
CALLS = [
    call
    for node in ast.parse(STYLES.read_text()).body
    if isinstance(node, ast.FunctionDef) and (call := ast.get_docstring(node))
]
MOVES = """
def moves(n, source="A", spare="B", target="C"):
    if n:
        yield from moves(n - 1, source, target, spare)
        yield n, source, target
        yield from moves(n - 1, spare, source, target)
"""


@pytest.fixture
def program(tmp_path):
    """Runs a command on `go`, a function with this body. It may call `moves`, which is right."""

    def run(body, arguments="{n}", *options, parameters="n, stacks=None", command=("check", "--json", "--solver")):
        lines = "".join(f"    {line}\n" for line in body.splitlines())
        (tmp_path / "mine.py").write_text(f"{MOVES}\ndef go({parameters}):\n{lines}")
        return invoke(*command, f"mine.py:go({arguments})", "--disks", "1..4", *options, cwd=tmp_path)

    return run


def last(done):
    return records(done)[-1]


@pytest.mark.parametrize("call", CALLS)
def test_a_correct_solver_is_optimal_for_each_n(call):
    done = invoke("check", "--solver", f"{STYLES}:{call}", "--disks", "1..4", "--json")
    assert [(row["verdict"], row["moves"]) for row in records(done)] == [("optimal", x) for x in ("1", "3", "7", "15")]


ON_STACKS = "for _, p, q in moves(n, 0, 1, 2):\n    "


@pytest.mark.parametrize(
    ("body", "verdict", "n", "reason"),
    [
        (
            "stacks[2].extend(stacks[0])\nstacks[0].clear()",
            "illegal",
            2,
            "move 1 is illegal: 2 disks are moved at once",
        ),
        ("stacks.reverse()", "illegal", 2, "2 disks are moved at once"),
        ("stacks.reverse()\nreturn moves(n)", "illegal", 2, "2 disks are moved at once"),
        ("while stacks[0]: stacks[2].append(stacks[0].pop())", "illegal", 2, "would lie on the smaller disk"),
        ("while stacks[0]: stacks[2].append(stacks[0].pop(0))", "illegal", 2, "disk 2 is not on top of a"),
        (f"{ON_STACKS}stacks[q].insert(0, stacks[p].pop())", "illegal", 2, "move 3 is illegal: a disk is put beneath"),
        (f"{ON_STACKS}stacks[q].append(stacks[p].pop())\nstacks[2].pop()", "illegal", 1, "is put on no other"),
        (f"{ON_STACKS}stacks[q].append(stacks[p].pop())\nstacks[0].append(1)", "illegal", 1, "stays on another"),
        ("stacks[1].append(stacks[0].pop()); stacks[2].append(stacks[1].pop())", "longer", 1, "(disk 1 from a to b)"),
    ],
)
def test_a_fault_on_the_stacks_is_found(program, body, verdict, n, reason):
    row = last(program(body, "{n}, {stacks}"))
    assert (row["verdict"], row["n"], row["line"]) == (verdict, n, None)
    assert reason in row["reason"]


def test_the_stacks_count_before_printed_moves_and_the_difference_is_noted(program):
    row = last(program("stacks[1].append(stacks[0].pop())\nprint('A -> C')", "{n}, {stacks}", "--disks", 1))
    assert row["verdict"] == "unfinished"
    assert "those that it prints would be optimal" in row["notes"][0]


def test_stacks_are_watched_from_every_start_and_with_the_largest_first(program):
    body = """
for k in range(n, 0, -1):
    here = next(peg for peg in range(3) if n + 1 - k in stacks[peg])
    if here != target:
        go(k - 1, stacks, 3 - here - target)
        stacks[target].append(stacks[here].pop())
""".replace("n + 1", "sum(map(len, stacks)) + 1")
    options = ["--from", "all", "--largest-first", "--disks", "1..3"]
    row = last(program(body, "{n}, {stacks}", *options, parameters="n, stacks, target=2"))
    assert (row["verdict"], row["cases"]) == ("optimal", 27)


@pytest.mark.parametrize(
    "body", ["own = list(moves(n))", "return []", "return 2**n - 1", "print('Done!')", "return [[], [], [1]]"]
)
def test_a_program_that_shows_no_move_is_told_how_to_show_them(program, body):
    done = program(body)
    assert (last(done)["verdict"], last(done)["moves"], done.returncode) == ("error", None, 2)
    assert "no moves were seen\n  print, yield or return the moves" in done.stderr


def test_a_command_that_prints_nothing_is_told_to_print():
    done = invoke("check", "--command", shlex.join([sys.executable, "-c", "pass"]), "--disks", 2)
    assert (done.returncode, "no moves were seen\n  print each move" in done.stderr) == (2, True)


PRINTS = "for k, p, q in {moves}:\n    print({line})"


@pytest.mark.parametrize(
    ("moves", "line", "option"),
    [
        ("moves(n)", "'disk', n - k, 'from', p, 'to', q", "--largest-first"),
        ("moves(n, *'ACB')", "p, '->', q", "--to b"),
        ("moves(n, *'BAC')", "p, '->', q", "--from b"),
        ("moves(n, 1, 2, 3)", "q, p", "--columns to,from"),
        ("moves(n, *'XYZ')", "p, '->', q", "--peg-names X,Y,Z"),
    ],
)
def test_the_option_that_makes_a_program_optimal_is_named(program, moves, line, option):
    body = PRINTS.format(moves=moves, line=line)
    done = program(body)
    assert f"with {option} it is optimal" in done.stdout
    assert program(body, "{n}", *option.split()).returncode == 0


def test_an_option_that_mends_one_run_and_breaks_another_is_not_named(program):
    row = last(program(PRINTS.format(moves="moves(n, *('ABC' if n % 2 else 'ACB'))", line="p, '->', q")))
    assert (row["verdict"], row["n"], "--" in row["reason"]) == ("unfinished", 2, False)


def test_a_program_counts_its_pegs_in_one_way_in_all_runs(program):
    row = last(program(PRINTS.format(moves="moves(n, *('012' if n == 1 else '123'))", line="p, q")))
    assert (row["verdict"], row["n"]) == ("illegal", 1)


@pytest.mark.parametrize("names", ['"source", "buff", "goal"', '"Pune", "Agra", "Delhi"'])
def test_the_names_of_the_pegs_are_not_reordered_to_hide_a_fault(program, names):
    body = PRINTS.format(moves="moves(n, source, target, spare)", line="p, '->', q")
    row = last(program(body, f"{{n}}, {names}", parameters="n, source, spare, target"))
    assert (row["verdict"], row["end"]) == ("unfinished", "<b:[1]>")


@pytest.mark.parametrize("extra", ["Finally put the small one back on the first peg.", "Oh, and disk 1 goes C -> A"])
@pytest.mark.parametrize("first", [1, 4])
def test_a_move_in_a_wording_of_its_own_is_not_taken_for_chatter(program, extra, first):
    body = PRINTS.format(moves="moves(n)", line="'Move disk', k, 'from', p, 'to', q")
    row = last(program(f"{body}\nif n >= {first}: print({extra!r})"))
    assert (row["n"], row["verdict"] == "optimal") == (first, False)


@pytest.mark.parametrize("body", ["go(1 2)", "import json; json.loads('')"])
def test_a_crash_is_placed_in_the_users_own_file(program, body):
    row = last(program(body))
    assert (row["verdict"], "in mine.py, line 9: " in row["reason"]) == ("crashed", True)


def test_a_function_that_is_missing_is_named_with_those_that_there_are(program):
    assert "does not define hanoi; it defines moves, go" in last(program("pass", "hanoi"))["reason"]
    assert "line 9: NameError" in last(program("hanoi()"))["reason"]


@pytest.mark.parametrize(
    ("command", "options"),
    [
        (["check", "--solver"], []),
        (["check", "--summary", "--solver"], []),
        (["check", "--summary", "--csv", "--solver"], []),
        (["check", "--summary", "--json", "--solver"], []),
        (["cite", "--solver"], []),
        (["compare"], ["--from", "a"]),
        (["compare", "--csv"], ["--from", "a"]),
    ],
)
def test_a_note_on_any_run_is_in_every_view(program, command, options):
    body = PRINTS.format(moves="moves(n)", line="p, '->', q") + "\nif n == 2: return 5"
    done = program(body, "{n}", *options, command=command)
    assert (done.returncode, "it returns 5, but prints 3 moves" in " ".join(done.stdout.split())) == (0, True)


@pytest.mark.parametrize("command", ["check", "cite"])
def test_a_temporary_folder_that_takes_no_more_is_not_blamed_on_the_program(command, tmp_path, monkeypatch):
    def limit_the_size_of_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))

    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    call = f"{STYLES}:in_two_wordings"
    done = cli(command, "--solver", call, "--disks", "1..6", preexec_fn=limit_the_size_of_files)
    assert (done.returncode, "crashed" in done.stdout.lower()) == (2, False)
    assert f"the temporary folder {tmp_path} cannot be written" in done.stderr
