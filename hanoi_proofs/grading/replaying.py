"""Replays a list in constant memory, and finds the first move that is illegal or wasted."""

from bisect import bisect_left
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from hanoi_proofs.grading.board import Board
from hanoi_proofs.grading.judgement import Judgement, Outcome
from hanoi_proofs.grading.reader import Reading, Unreadable, Written
from hanoi_proofs.grading.task import Task
from hanoi_proofs.limits import OutOfReach
from hanoi_proofs.puzzle import IllegalMove, State

_BLOCK = 4096


class _Waste:
    """A move brings the goal at most one nearer. So once the path is not a shortest one, it never is again.

    It is enough to ask for one distance in each block of moves, and to bisect the first block that fails.
    """

    def __init__(self, task: Task, reading: Reading, optimum: int | None) -> None:
        self._task, self._reading, self._optimum = task, reading, optimum
        self._made, self._state = 0, task.start
        self.first: tuple[int, Written, State] | None = None  # With its number, and the state before it.

    def review(self, block: list[Written], end: State) -> None:
        try:
            if self._optimum is not None and not self.first and self._is_behind(len(block), end):
                board, states = Board(self._task.puzzle, self._state, self._reading.names_disks_beneath), [self._state]
                for written in block:
                    board.play(written)
                    states.append(board.state)
                k = bisect_left(range(len(states)), True, key=lambda k: self._is_behind(k, states[k]))
                self.first = self._made + k, block[k - 1], states[k - 1]
        except OutOfReach:
            self._optimum = None
        self._made, self._state = self._made + len(block), end

    def _is_behind(self, moves: int, state: State) -> bool:
        return self._made + moves + self._task.remaining(state) != self._optimum


def judge(name: str, reading: Reading, task: Task) -> Judgement:
    """The one place where moves are found optimal."""
    result = Judgement(name, Outcome.UNKNOWN, task.start, task.goal, reading.count)
    result = replace(result, reading=reading.description, notes=reading.notes, stated=reading.stated)
    try:
        result = replace(result, optimum=task.fewest, optimum_from=task.optimum.origin)
    except OutOfReach as error:
        result = replace(result, notes=(*result.notes, f"the optimum is out of reach: {error}"))
    board, waste = Board(task.puzzle, task.start, reading.names_disks_beneath), _Waste(task, reading, result.optimum)
    moves, number = reading.moves(), 0
    while block := list(islice(moves, _BLOCK)):
        for written in block:
            number += 1
            try:
                board.play(written)
            except IllegalMove as error:
                result = replace(result, verdict=Outcome.ILLEGAL, at=number, reason=str(error))
                return replace(result, line=written.line, text=written.text, state=board.state)
        waste.review(block, board.state)
    if number != reading.count:
        raise Unreadable("the file changed while it was read")
    result = replace(result, end=(state := board.state))
    if waste.first:
        wasted, written, before = waste.first
        result = replace(result, wasted=wasted, line=written.line, text=written.text, state=before)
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
        reason = f"the tower stands on {task.towers[end]}"
    elif end.is_tower and end not in task.towers:
        reason = "the disks are on one peg, but their labels are in another order"
    return replace(result, verdict=Outcome.UNFINISHED, reason=reason)
