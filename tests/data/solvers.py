"""Solvers as people write them, most with a fault that has been reported in the wild."""

import subprocess
import sys
import time
from pathlib import Path


def prints(n, source="A", target="C", spare="B"):
    if n:
        prints(n - 1, source, spare, target)
        print(f"Move disk {n} from {source} to {target}")
        prints(n - 1, spare, target, source)


def yields(n, source=0, target=2, spare=1):
    if n:
        yield from yields(n - 1, source, spare, target)
        yield source, target
        yield from yields(n - 1, spare, target, source)


def returns(n):
    return [{"from": p + 1, "to": q + 1} for p, q in yields(n)]


def prints_and_counts(n):
    prints(n)
    return 2**n


def prints_and_returns_the_pegs(n):
    prints(n)
    return [[], [], list(range(n, 0, -1))]


def ends_on_the_spare(n):
    return yields(n, "a", "b", "c")


def never_uses_the_spare(n):
    return yields(n, "a", "c", "c")


def has_no_base_case(n, source="A", target="C", spare="B"):
    has_no_base_case(n - 1, source, spare, target)
    print(source, "->", target)


def prints_for_ever(n):
    while True:
        print("A -> C\nC -> A")


def yields_for_ever(n):
    while True:
        yield from ("A -> C", "C -> A")


def gathers(stacks, target, size=None):
    """From any state: the largest misplaced disk goes first."""
    pegs = {disk: peg for peg, stack in enumerate(stacks) for disk in stack}
    if size := len(pegs) if size is None else size:
        if (here := pegs[size]) == target:
            yield from gathers(stacks, target, size - 1)
        else:
            yield from gathers(stacks, 3 - here - target, size - 1)
            yield here, target
            yield from yields(size - 1, 3 - here - target, target, here)


def crashes_when_solved(stacks):
    moves = list(gathers(stacks, 2))
    return [moves[0], *moves[1:]]


def moves_the_largest_once(start, goal):
    size = sum(map(len, start))
    here, there = (next(peg for peg, stack in enumerate(stacks) if size in stack) for stacks in (start, goal))
    if here == there:
        return (
            moves_the_largest_once(*([[d for d in stack if d < size] for stack in x] for x in (start, goal)))
            if size > 1
            else []
        )
    back = [(q, p) for p, q in gathers(goal, 3 - here - there, size - 1)]
    return [*gathers(start, 3 - here - there, size - 1), (here, there), *back[::-1]]


def parks_all_but_two(n, source="A", target="D", one="B", other="C"):
    if n == 1:
        print(source, target)
    elif n:
        parks_all_but_two(n - 2, source, one, other, target)
        print(f"{source} {other}\n{source} {target}\n{other} {target}")
        parks_all_but_two(n - 2, one, target, source, other)


def leaves_children(file, seconds):
    sleeper = [sys.executable, "-c", "import time; time.sleep(100)"]
    children = [subprocess.Popen(sleeper), subprocess.Popen(sleeper, start_new_session=True)]
    Path(file).write_text(" ".join(str(child.pid) for child in children) + "\n")
    time.sleep(seconds)
    prints(1)


prints(int(input()))  # As a script it reads n. For a call, these moves must not count.
