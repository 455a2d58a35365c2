import shlex
import subprocess
import sys
from decimal import Decimal

import pytest
from support import COMMAND, invoke, records

import hanoi_proofs


def solve(arguments):
    return invoke("solve", *shlex.split(arguments))


@pytest.mark.parametrize(
    ("arguments", "output"),
    [
        ("--disks 2", "1 a->b\n2 a->c\n1 b->c\n"),
        ("--disks 0", ""),
        ("--disks 1 --from B --to a --show", "1 b->a  <a:[1]>\n"),
        ("--from '<a:[3], c:[1,2]>' --to '<a:[1,2], c:[3]>' --count", "5\n"),
        ("--from '[[3,1],[],[4,2]]' --count", "6\n"),
        ("--disks 64 --move 9223372036854775808", "64 a->c\n"),
        ("--disks 64 --solver recursive --count", "18446744073709551615\n"),
        ("--disks 4 --solver greedy --count", "27\n"),
        ("--disks 6 --pegs 4 --count", "17\n"),
        ("--disks 3 --moves 'a>b,b>c,c>a' --count", "21\n"),
        ("--disks 2 --copies 2 --labelled --count", "11\n"),
        ("--disks 1 --moves line --move 2", "1 b->c\n"),
    ],
)
def test_solve_prints(arguments, output):
    done = solve(arguments)
    assert (done.returncode, done.stdout) == (0, output)


@pytest.mark.parametrize("n", [10_000, 100_000])
def test_a_count_and_a_move_come_without_making_the_moves(n):
    assert records(solve(f"--disks {n} --count --json")) == [{"moves": str(Decimal(2**n - 1))}]
    assert records(solve(f"--disks {n} --move {Decimal(2 ** (n - 1))} --json")) == [
        {"disk": n, "source": "a", "target": "c"}
    ]


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        ("", 2, "give the number of disks"),
        ("--disks -1", 2, "from 0 to"),
        ("--disks 10001", 2, "at most 10,000"),
        ("--disks 3 --move 8", 2, "the solution has 7"),
        ("--disks 3 --move 0", 2, "no such move"),
        ("--disks 3 --move x", 2, "not a whole number"),
        ("--disks 3 --to d", 2, "expected a peg"),
        ("--disks 3 --from '<a:[1,2]>'", 2, "disk 3 is missing"),
        ("--from '<a:[1]>' --to '<c:[1,2]>'", 2, "<goal>:1:7: error: disk 2 is extra"),
        ("--disks 3 --solver quick", 2, "the solvers are"),
        ("--disks 3 --solver recursive --pegs 4", 2, "covers only the classic puzzle"),
        ("--disks 40 --pegs 4", 3, "memory"),
        ("--disks 40 --copies 2 --solver doubled --count", 3, "counted one by one"),
    ],
)
def test_solve_refuses(arguments, code, cause):
    done = solve(arguments)
    assert (done.returncode, done.stdout) == (code, "")
    assert cause in done.stderr


def test_a_closed_pipe_ends_the_stream_quietly():
    with subprocess.Popen([*COMMAND, "solve", "--disks", "64"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as run:
        assert run.stdout.readline() == b"1 a->b\n"
        run.stdout.close()
        assert (run.stderr.read(), run.wait()) == (b"", 141)


def test_streaming_many_moves_takes_no_more_memory_than_few():
    def peak_kilobytes(n):
        # From a small process of its own, since a child starts with its parent's peak.
        measure = (
            "import resource, subprocess, sys; subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True);"
            "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
        )
        return int(subprocess.check_output([sys.executable, "-c", measure, *COMMAND, "solve", "--disks", str(n)]))

    assert peak_kilobytes(20) < 1.05 * peak_kilobytes(12)


def test_the_api_streams_between_states():
    start = hanoi_proofs.Puzzle().tower(1, 64)
    assert str(next(hanoi_proofs.solve(start=start, goal="a"))) == "1 b->c"
    with pytest.raises(ValueError, match="disk 2 is missing"):
        hanoi_proofs.solve(start="<a:[1,3]>")


@pytest.mark.parametrize("question", ["--count", "--move 5"])
def test_an_answer_that_is_not_from_the_named_solver_says_so(question):
    assert "this is from 'shortest'" in solve(f"--disks 64 --solver recursive {question}").stderr
    for own in ("--disks 6 --solver recursive", "--disks 64 --solver shortest", "--disks 64"):
        assert solve(f"{own} {question}").stderr == ""
