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
from hanoi_proofs.logic.recursion.shapes import Board, EmptyPeg, End, Shape, Stop
from hanoi_proofs.puzzle import Peg, Puzzle

_MOST_ANSWERS = 60_000
Answer = End | bool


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

    @property
    def pegs(self) -> tuple[Peg, ...]:
        """The pegs of the given state, disk 1 first."""
        pegs = []
        level = self
        while level.below and level.peg is not None:
            pegs.append(level.peg)
            level = level.below
        return tuple(reversed(pegs))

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

    Up to the level `last_unrecorded`, an answer may look at every disk of the given state, and nothing is recorded.
    """

    def __init__(self, puzzle: Puzzle, book: RuleBook, last_exact: int, last_unrecorded: int) -> None:
        self.board = Board(puzzle)
        self.questions: dict[Question, None] = {}
        self.call_depth = 0
        self.letter_depth = 0
        self._book = book
        self._last_exact = last_exact
        self._last_unrecorded = last_unrecorded
        self._stateless = [Level()]  # The levels with no given state.
        self._answers = 0

    def peg_of(self, level: Level, disk: int) -> Peg | None:
        """The peg of a disk in the given state, if the disk is near enough to the level."""
        if level.peg is None or not 1 <= disk <= level.k:
            return None
        if level.k > self._last_unrecorded:
            if level.k - disk >= REACH:
                return None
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
        if not isinstance(end, Shape):
            return end
        if level.k <= self._last_unrecorded:  # A base case may leave alone a state that is already the goal.
            end = self._opened(level, end, 0) or end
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

    def run(self, level: Level, pieces: Iterable[Piece], start: Shape) -> End:
        """Where the pieces of a list lead from a shape."""
        shape = start
        for piece in pieces:
            if piece is None:
                return Stop.UNKNOWN
            end = self._step(level, piece, shape) if isinstance(piece, Step) else self._call(level, piece, shape)
            if not isinstance(end, Shape):
                return end
            if level.k > self._last_exact and not _is_near(end.shifted(-level.k)):
                return Stop.UNKNOWN
            shape = end
        return shape

    def _step(self, level: Level, step: Step, shape: Shape) -> End:
        disk = step.disk and step.disk.constant + (0 if step.disk.is_constant else level.k)
        end = self.board.moved(shape, disk, step.source, step.target)
        last_to_open = self._last_unrecorded if shape.tower is None else self._last_exact
        if end is Stop.UNKNOWN and level.k <= last_to_open:
            in_full = self._opened(level, shape, 0)
            if in_full:
                return self.board.moved(in_full, disk, step.source, step.target)
        return end

    def _call(self, level: Level, call: Call, shape: Shape) -> End:
        """Replays a call on the disks up to its level. If it moves a larger disk, it is replayed with that one too."""
        callee = call.at(level.k)
        if callee is None:
            return Stop.UNKNOWN
        routine, k = callee
        whole = self._opened(level, shape, k)
        if whole is None:
            return Stop.UNKNOWN
        taken = k - whole.hidden  # How many of the shown sizes the call is given.
        while True:
            start = self._closed(level, whole._replace(shown=whole.shown[:taken]))
            larger = whole.shown[taken:]
            if not routine.reads_state and start.tower is not None:
                start = start._replace(is_given=False)
            end = self._ask(level, k, Question(routine, start.shifted(-k)))
            assert not isinstance(end, bool)
            if isinstance(end, Shape):
                return end.shifted(k)._replace(shown=end.shown + larger)
            if not isinstance(end, EmptyPeg):
                return end
            on_that_peg = [count for count, placement in enumerate(larger, 1) if placement[end.peg]]
            if not on_that_peg:
                return end
            taken += on_that_peg[0]

    def _ask(self, level: Level, k: int, question: Question) -> Answer:
        """Asks a question at the level k on behalf of a level, and records it.

        A question that is not recorded has an answer that depends on k alone, and is asked only up to `last_exact`.
        """
        may_go_unrecorded = level.k <= self._last_exact and _is_stateless(question)
        if level.k > self._last_unrecorded and not may_go_unrecorded:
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
