"""Replays the rules of routines on shapes, one level after another.

Moves that are legal among the smaller disks stay legal, and do the same, whatever larger disks lie below those. So a
call is replayed on the smaller disks alone, and its outcome is remembered.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from hanoi_proofs.logic.deadline import require_time
from hanoi_proofs.logic.formula import Unsupported
from hanoi_proofs.logic.recursion.routines import REACH, Call, Piece, Routine, Rule, RuleBook, Step, rule_at
from hanoi_proofs.logic.recursion.shapes import Board, Shape, Stop
from hanoi_proofs.puzzle import Peg, Puzzle

_MOST_ANSWERS = 200_000
Answer = Shape | Stop | bool


class Question(NamedTuple):
    """Asks where a routine's moves lead from a shape. With no shape, it asks whether the routine has a value.

    The hidden sizes of the shape are counted from the level, and so are those of the answer.
    """

    routine: Routine
    shape: Shape | None


@dataclass(eq=False)
class Level:
    """The level k, with the pegs of the disks up to k in the given state. If no state is given, `peg` is None."""

    k: int = 0
    peg: Peg | None = None
    below: "Level | None" = None
    above: dict[Peg | None, "Level"] = field(default_factory=dict)
    answers: dict[Question, Answer | None] = field(default_factory=dict)  # None marks one that is being worked out.

    def up(self, peg: Peg | None) -> "Level":
        """The next level, whose disk is on this peg."""
        if peg not in self.above:
            self.above[peg] = Level(self.k + 1, peg, self)
        return self.above[peg]

    def down_to(self, k: int) -> "Level":
        """The level k, which must not be above this one."""
        level = self
        while level.k > k and level.below:
            level = level.below
        return level


class Replay:
    """Answers questions, and records all that an answer took from the levels below it.

    Above the level `last_exact`, no shape shows a size that is more than `REACH` from the level. An answer then depends
    only on the rule, the last `letter_depth` pegs, and the answers to `questions` at the last `call_depth` levels. Up
    to that level a tower may be shown in full, so that a wrong move of a small disk is followed too.
    """

    def __init__(self, puzzle: Puzzle, book: RuleBook, last_exact: int) -> None:
        self.board = Board(puzzle)
        self.questions: dict[Question, None] = {}
        self.call_depth = 0
        self.letter_depth = 0
        self._book = book
        self._last_exact = last_exact
        self._stateless = [Level()]  # The levels with no given state.
        self._answers = 0

    def peg_of(self, level: Level, disk: int) -> Peg | None:
        """The peg of a disk in the given state, if the disk is near enough to the level."""
        if level.peg is None or not max(0, level.k - REACH) < disk <= level.k:
            return None
        if level.k > REACH:
            self.letter_depth = max(self.letter_depth, level.k - disk)
        return level.down_to(disk).peg

    def answer(self, level: Level, question: Question) -> Answer:
        """Answers a question at a level."""
        if _is_stateless(question):
            while len(self._stateless) <= level.k:
                self._stateless.append(self._stateless[-1].up(None))
            level = self._stateless[level.k]
        if question not in level.answers:
            level.answers[question] = None
            level.answers[question] = self._work_out(level, question)
        answer = level.answers[question]
        if answer is None:
            raise Unsupported(f"'{question.routine.function.name}' may call itself without lowering its size")
        return answer

    def _work_out(self, level: Level, question: Question) -> Answer:
        require_time()
        self._answers += 1
        if self._answers > _MOST_ANSWERS:
            raise Unsupported("the recursion passes through too many kinds of state")
        routine, shape = question
        rule = rule_at(self._book(routine), level.k, lambda depth: self.peg_of(level, level.k - depth) or Peg.a)
        if shape is None:
            return Stop.UNKNOWN if rule is None else self._has_value(level, rule)
        if rule is None or rule.has_fault:
            return Stop.UNKNOWN
        end = self.run(level, rule.pieces, shape.shifted(level.k))
        if isinstance(end, Stop):
            return end
        return self._closed(level, end).shifted(-level.k)

    def _has_value(self, level: Level, rule: Rule) -> Answer:
        if rule.has_fault:
            return False
        answers = [self.has_value(level, call) for call in rule.calls]
        if False in answers:
            return False
        return Stop.UNKNOWN if Stop.UNKNOWN in answers else True

    def has_value(self, level: Level, call: Call) -> Answer:
        """Whether a call from this level has a value."""
        callee = call.at(level.k)
        if callee is None:
            return Stop.UNKNOWN
        routine, k = callee
        return self._ask(level, k, Question(routine, None))

    def run(self, level: Level, pieces: Iterable[Piece], start: Shape) -> Shape | Stop:
        """Where the pieces of a list lead from a shape."""
        shape = start
        for piece in pieces:
            if piece is None:
                return Stop.UNKNOWN
            end = self._step(level, piece, shape) if isinstance(piece, Step) else self._call(level, piece, shape)
            if isinstance(end, Stop):
                return end
            if level.k > self._last_exact and not _is_near(end.shifted(-level.k)):
                return Stop.UNKNOWN
            shape = end
        return shape

    def _step(self, level: Level, step: Step, shape: Shape) -> Shape | Stop:
        disk = step.disk and step.disk.constant + (0 if step.disk.is_constant else level.k)
        end = self.board.moved(shape, disk, step.source, step.target)
        if end is Stop.UNKNOWN and level.k <= self._last_exact and (shape.tower is not None or level.k <= REACH):
            in_full = self._opened(level, shape, 0)
            if in_full:
                return self.board.moved(in_full, disk, step.source, step.target)
        return end

    def _call(self, level: Level, call: Call, shape: Shape) -> Shape | Stop:
        """Replays a call on the disks up to its level, and then with one more size each time that it needs one."""
        callee = call.at(level.k)
        if callee is None:
            return Stop.UNKNOWN
        routine, k = callee
        for size in range(min(k, shape.size), shape.size + 1):
            whole = self._opened(level, shape, size)
            if whole is None:
                return Stop.UNKNOWN
            smaller = whole.shown[: size - whole.hidden]
            larger = whole.shown[size - whole.hidden :]
            start = self._closed(level, whole._replace(shown=smaller))
            if not routine.reads_state and start.tower is not None:
                start = start._replace(is_given=False)
            end = self._ask(level, k, Question(routine, start.shifted(-k)))
            if isinstance(end, Shape):
                return end.shifted(k)._replace(shown=end.shown + larger)
            if end is not Stop.EMPTY_PEG:
                return Stop(end)
        return Stop.EMPTY_PEG

    def _ask(self, level: Level, k: int, question: Question) -> Answer:
        """Asks a question at the level k on behalf of a level, and records it.

        A question that is not recorded has an answer that depends on k alone, and is asked only up to `last_exact`.
        """
        may_go_unrecorded = level.k <= self._last_exact and _is_stateless(question)
        if level.k > REACH and not may_go_unrecorded:
            if question.shape and not _is_near(question.shape):
                return Stop.UNKNOWN
            self.questions[question] = None
            self.call_depth = max(self.call_depth, level.k - k)
        return self.answer(level.down_to(k), question)

    def _opened(self, level: Level, shape: Shape, hidden: int) -> Shape | None:
        return self.board.opened(shape, hidden, lambda disk: self.peg_of(level, disk))

    def _closed(self, level: Level, shape: Shape) -> Shape:
        return self.board.closed(shape, lambda disk: self.peg_of(level, disk))


def _is_stateless(question: Question) -> bool:
    """Whether the answer is the same for every given state."""
    routine, shape = question
    return not routine.reads_state and not (shape and shape.is_given)


def _is_near(shape: Shape) -> bool:
    """Whether a shape, whose sizes are counted from a level, shows only sizes within reach of that level."""
    return shape.hidden >= -REACH and shape.size <= REACH
