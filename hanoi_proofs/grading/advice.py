"""Finds one option with which a failure would be optimal. An option is named only after it has been tried."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from hanoi_proofs.grading import naming
from hanoi_proofs.grading.board import NO_SUCH_PEG
from hanoi_proofs.grading.judgement import Judgement, Outcome
from hanoi_proofs.grading.reader import Hints, words
from hanoi_proofs.grading.task import Optimum, Task
from hanoi_proofs.puzzle import CLASSIC, Puzzle
from hanoi_proofs.puzzle.variant import MOVE_GRAPHS

_MOST_DISKS_ON_FOUR_PEGS = 6  # With more, the search for the optimum would take too long for a hint.
_COLUMNS = (
    "to,from",
    "disk,to",
    "disk,from,to",
    "from,to,disk",
    "step,from,to",
    "from,to,step",
    "from,disk,to",
    "step,disk,to",
    "disk,to,step",
    "disk,to,from",
    "step,disk,from,to",
    "step,from,to,disk",
    "disk,from,to,step",
    "from,to,disk,step",
)
_DIRECTION = re.compile(rf"(?i)[-=]>|[→⟶⇒]|\b(?:{words.any_of(words.TO | words.FROM)})\b")


class Option(NamedTuple):
    """An option as it is typed, and what it makes of the hints and of a task."""

    text: str
    hints: Hints
    change: Callable[[Task], Task] = lambda task: task


def advised(failure: Judgement, task: Task, hints: Hints, text: str, retry: Callable[[Option], Judgement]) -> Judgement:
    """The failure, with the option that mends it. `text` is the start of what was read."""
    if failure.verdict in (Outcome.OPTIMAL, Outcome.UNKNOWN, Outcome.CRASHED, Outcome.TIMEOUT):
        return failure
    for option in _options(failure, task, hints, text):
        if retry(option).passed:
            return _with_advice(failure, f"with {option.text} it is optimal")
    if failure.verdict is Outcome.ERROR:
        for option in _namings(task, hints, text):
            if retry(option).moves:
                return _with_advice(failure, f"to read its moves, name the pegs from a on, as in {option.text}")
    return failure


def _with_advice(failure: Judgement, advice: str) -> Judgement:
    if not failure.problem:
        return replace(failure, reason="; ".join(filter(None, [failure.reason, advice])))
    if failure.verdict is Outcome.AMBIGUOUS and failure.problem.hint:  # The user has to choose, so all choices stay.
        advice = f"{failure.problem.hint}; {advice}"
    return replace(failure, problem=replace(failure.problem, hint=advice))


def _options(failure: Judgement, task: Task, hints: Hints, text: str) -> Iterator[Option]:
    if not failure.problem:
        yield from _other_tasks(failure, task, hints)
    if failure.begins_well:
        return
    if failure.problem or failure.moves == failure.optimum:
        yield from _other_numberings(hints, text)
    if failure.verdict is Outcome.AMBIGUOUS and not hints.list:
        for which in ("last", "all", "1", "2"):
            yield Option(f"--list {which}", replace(hints, list=which))
    if not failure.solved:
        yield from _namings(task, hints, text)


def _other_tasks(failure: Judgement, task: Task, hints: Hints) -> Iterator[Option]:
    puzzle = task.puzzle
    if failure.end in task.towers and failure.end not in (task.start, *task.goals):
        goal = task.towers[failure.end]
        yield Option(f"--to {goal}", hints, lambda x: replace(x, goal=puzzle.tower(goal, x.start.size)))
    if failure.at == 1 and task.start in task.towers:
        for peg in puzzle.all_pegs:
            yield Option(f"--from {peg}", hints, partial(_from_peg, peg))
    is_usual = puzzle == CLASSIC and task.roles == puzzle.all_pegs
    if failure.reason == NO_SUCH_PEG and is_usual and task.start.size <= _MOST_DISKS_ON_FOUR_PEGS:
        yield Option("--pegs 4", hints, _on_four_pegs)
    if failure.verdict is Outcome.LONGER and puzzle.pegs == 3 and not puzzle.labelled:
        for moves in MOVE_GRAPHS:
            yield Option(f"--moves {moves}", hints, partial(replace, optimum=Optimum(replace(puzzle, moves=moves))))


def _on_four_pegs(task: Task) -> Task:
    puzzle = Puzzle(4)
    size = task.start.size
    return Task(Optimum(puzzle), puzzle.tower(0, size), puzzle.tower(3, size), task.first_peg)


def _from_peg(peg: int, task: Task) -> Task:
    return replace(task, start=task.puzzle.tower(peg, task.start.size))


def _other_numberings(hints: Hints, text: str) -> Iterator[Option]:
    if not hints.largest_first:
        yield Option("--largest-first", replace(hints, largest_first=True))
    for first in (0, 1):
        yield Option(f"--first-peg {first}", replace(hints, first_peg=first))
        yield Option(f"--first-disk {first}", replace(hints, first_disk=first))
    if not _DIRECTION.search(text):  # Words and arrows say which value is which.
        for columns in _COLUMNS:
            yield Option(f"--columns {columns}", replace(hints, columns=columns))


def _namings(task: Task, hints: Hints, text: str) -> Iterator[Option]:
    if not hints.peg_names:
        for names in naming.names_in_text(text, task):
            yield Option(f"--peg-names {names}", replace(hints, peg_names=names))
