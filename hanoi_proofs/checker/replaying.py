"""Plays written moves by the rule, in constant memory, and finds the first that is illegal or wasted."""

from bisect import bisect_left
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from hanoi_proofs.checker.judgement import Judgement, Outcome
from hanoi_proofs.checker.task import Task
from hanoi_proofs.limits import OutOfReach
from hanoi_proofs.notation.moves import OnDisk, Reading, Unreadable, Written
from hanoi_proofs.puzzle import IllegalMove, Move, Peg, State, after

_BLOCK = 1024
_PEGS = dict(enumerate(Peg))


class _Step(NamedTuple):
    number: int
    written: Written
    before: State
    after: State


class _Waste:
    """A move brings the goal at most one nearer. So once the path is not a shortest one, it never is again.

    It is enough to ask for one distance in each block of moves, and to bisect the first block that fails.
    """

    def __init__(self, task: Task, optimum: int | None) -> None:
        self._task, self._optimum = task, optimum
        self.steps: list[_Step] = []
        self.first: _Step | None = None

    def _is_behind(self, step: _Step) -> bool:
        return step.number + self._task.remaining(step.after) != self._optimum

    def review(self) -> None:
        try:
            if self.steps and self._optimum is not None and not self.first and self._is_behind(self.steps[-1]):
                self.first = self.steps[bisect_left(self.steps, True, key=self._is_behind)]
        except OutOfReach:
            self._optimum = None
        self.steps.clear()


def judge(name: str, reading: Reading, task: Task) -> Judgement:
    """The one place where moves are found optimal."""
    result = Judgement(name, Outcome.UNKNOWN, task.start, task.goal, reading.count)
    result = replace(result, reading=reading.description, notes=reading.notes, stated=reading.stated)
    try:
        result = replace(result, optimum=task.remaining(task.start), optimum_from=task.optimum.origin)
    except OutOfReach as error:
        result = replace(result, notes=(*result.notes, f"the optimum is out of reach: {error}"))
    puzzle, state, waste, number = task.puzzle, task.start, _Waste(task, result.optimum), 0
    for number, written in enumerate(reading.moves(), 1):
        try:
            move = _meant(written, state, reading.names_disks_beneath)
            waste.steps.append(_Step(number, written, state, state := after(puzzle, state, move)))
        except IllegalMove as error:
            result = replace(result, verdict=Outcome.ILLEGAL, at=number, reason=str(error))
            return replace(result, line=written.line, text=written.text, state=state)
        if not number % _BLOCK:
            waste.review()
    if number != reading.count:
        raise Unreadable("the file changed while it was read")
    waste.review()
    result = replace(result, end=state)
    if step := waste.first:
        result = replace(result, wasted=step.number, line=step.written.line, text=step.written.text, state=step.before)
    if state not in task.goals:
        return _unfinished(result, state, task)
    if reading.cut:
        raise Unreadable("the goal is reached, but the list goes on after moves that are left out", "", reading.cut)
    if result.optimum is None:
        return replace(result, remaining=0)
    return replace(result, verdict=Outcome.OPTIMAL if number == result.optimum else Outcome.LONGER, remaining=0)


def _unfinished(result: Judgement, end: State, task: Task) -> Judgement:
    with suppress(OutOfReach):
        result = replace(result, remaining=None if result.optimum is None else task.remaining(end))
    reason = ""
    if end in task.towers and end != task.start:
        peg = task.towers[end]
        reason = f"the tower stands on {peg}; if that is the goal, give --to {peg}"
    elif end.is_tower and end not in task.towers:
        reason = "the disks are on one peg, but their labels are in another order"
    return replace(result, verdict=Outcome.UNFINISHED, reason=reason)


def _meant(written: Written, state: State, names_disks_beneath: bool) -> Move:
    """Fills in what the text leaves to the pegs. Whether the move is legal is for the rule to say."""
    disk, label, source, target, _, _ = written
    stacks = state.stacks
    if names_disks_beneath or source is None or type(source) is OnDisk or type(target) is OnDisk:
        source, target = _places(written, state, names_disks_beneath)
    assert isinstance(source, int)
    assert isinstance(target, int)
    if not (0 <= source < len(stacks) and 0 <= target < len(stacks)):
        raise IllegalMove("the puzzle has no such peg")
    if not stacks[source]:
        raise IllegalMove(f"there is no disk on {Peg(source)}")
    if label is not None and (disk, label) != (stacks[source][0], state.labels[source][0]):
        raise IllegalMove(f"disk {disk}.{label} is not on top of {Peg(source)}")
    return Move(stacks[source][0] if disk is None else disk, _PEGS[source], _PEGS[target])


def _places(written: Written, state: State, is_strict: bool) -> tuple[int, int]:
    """Where a list names places by the disk beneath, a peg's own name means its bare base."""
    disk, _, source, target, _, _ = written

    def under(size: int | None) -> int:
        pegs = [peg for peg, stack in enumerate(state.stacks) if stack[:1] == (size,)]
        if len(pegs) > 1:
            raise Unreadable(f"several disks of size {size} are on top", "name the pegs", written.line, written.text)
        if not pegs:
            raise IllegalMove(f"disk {size} is not on top of any peg")
        return pegs[0]

    here = source if isinstance(source, int) else under(disk)
    there = target if isinstance(target, int) else under(target.size)
    if isinstance(source, OnDisk) and state.stacks[here][1:2] != source:
        raise IllegalMove(f"disk {disk} does not lie on disk {source.size}")
    for place, peg, height in ((source, here, 1), (target, there, 0)):
        if is_strict and isinstance(place, int) and 0 <= peg < len(state.stacks) and state.stacks[peg][height:]:
            raise IllegalMove(f"the move names the base of {Peg(peg)}, which disk {state.stacks[peg][-1]} covers")
    return here, there
