"""Finds where a list of moves goes wrong, even if a recursion makes it far too long to store.

This shares no code with `logic/recursion/`, so at the n of a counterexample it is a check on that.
"""

import ast
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from hanoi_proofs.claims.counterexample import WrongMoves
from hanoi_proofs.claims.evaluation.evaluator import Evaluator
from hanoi_proofs.claims.evaluation.loops import Code
from hanoi_proofs.claims.language.program import Program
from hanoi_proofs.claims.language.vocabulary import WORDS
from hanoi_proofs.claims.meaning import lists, operations
from hanoi_proofs.claims.meaning.values import Stream, Value, contains, require_same_size, stored
from hanoi_proofs.claims.meaning.world import Distances, World
from hanoi_proofs.limits import OutOfReach
from hanoi_proofs.logic.lowering.recursive_calls import may_be_joined
from hanoi_proofs.notation.numbers import write_number
from hanoi_proofs.puzzle import IllegalMove, State, after
from hanoi_proofs.puzzle.pieces import Stacks

_LONGEST_STORED = 8
_MOST_REPLAYS = 100_000
Placements = tuple[Stacks, ...]  # A state, as the place of each size from the smallest on.


class Rope(Stream):
    """Two lists, one after the other. They are shared, and not copied."""

    def __init__(self, first: Value, second: Value) -> None:
        length = lists.length(first) + lists.length(second)
        super().__init__(length, self._items, lambda item: contains(self._items(), item))
        self.halves = first, second

    def _items(self) -> Iterator[Value]:
        pending: list[Value] = [self]
        while pending:
            part = pending.pop()
            if isinstance(part, Rope):
                pending += reversed(part.halves)
            else:
                yield from part

    def __str__(self) -> str:
        return f"a list of {write_number(self.length)} items"


def _add(x: Value, y: Value) -> Value:
    if isinstance(x, tuple | Rope) and lists.length(x) + lists.length(y) > _LONGEST_STORED:
        return Rope(x, y)
    return operations.add(x, y)


class RopeEvaluator(Evaluator):
    """An evaluator that does not store a long list as long as it is only joined, counted and given to `solves`."""

    def __init__(self, program: Program, method: Distances) -> None:
        self._may_be_rope = may_be_joined(program)
        super().__init__(program, method)

    def compile(self, node: ast.expr) -> Code:
        code = super().compile(node)
        return code if node in self._may_be_rope else lambda scope: stored(code(scope))

    def _compile_lazily(self, node: ast.expr) -> Code:
        match node:
            case ast.BinOp(left, ast.Add(), right):
                return self._operation(node, _add, [left, right])
            case ast.Call(_, arguments) if self.program.names.get(node) is WORDS["solves"]:
                return self._operation(node, lambda *values: wrong_moves(self.world, *values) is None, arguments)
        return super()._compile_lazily(node)


def wrong_moves(world: World, moves: Value, start: State, goal: State) -> WrongMoves | None:
    """Says why `solves(moves, start, goal)` is false, or gives None if it is true."""
    require_same_size(start.size, goal)
    puzzle = world.puzzle
    try:
        outcome = _Replay(world).run(moves, tuple(puzzle.take_apart(start)))
    except RecursionError:
        raise OutOfReach("the list is joined too deeply") from None
    if isinstance(outcome, WrongMoves):
        return outcome
    end = puzzle.assemble(outcome[0])
    if end == goal:
        return None
    return WrongMoves(lists.length(moves), None, end, f"the goal is {goal}")


class _Replay:
    """Remembers what each part of a rope did to the disks up to the largest that it moved."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._effects: dict[int, dict[int, dict[Placements, Placements]]] = defaultdict(lambda: defaultdict(dict))
        self._replays = 0

    def run(self, moves: Value, start: Placements) -> tuple[Placements, int] | WrongMoves:
        """The state at the end and the largest disk that was moved, or else the first illegal move."""
        effects = self._effects[id(moves)]
        for largest, ends in effects.items():
            if start[:largest] in ends:
                return ends[start[:largest]] + start[largest:], largest
        self._replays += 1
        if self._replays > _MOST_REPLAYS:
            raise OutOfReach("the moves pass through too many kinds of state")
        outcome = self._by_halves(moves, start) if isinstance(moves, Rope) else self._one_by_one(moves, start)
        if not isinstance(outcome, WrongMoves):
            end, largest = outcome
            effects[largest][start[:largest]] = end[:largest]
        return outcome

    def _by_halves(self, rope: Rope, start: Placements) -> tuple[Placements, int] | WrongMoves:
        first, second = rope.halves
        halfway = self.run(first, start)
        if isinstance(halfway, WrongMoves):
            return halfway
        end = self.run(second, halfway[0])
        if isinstance(end, WrongMoves):
            return replace(end, number=lists.length(first) + end.number)
        return end[0], max(halfway[1], end[1])

    def _one_by_one(self, moves: Value, start: Placements) -> tuple[Placements, int] | WrongMoves:
        puzzle = self._world.puzzle
        state = puzzle.assemble(start)
        largest = 0
        for number, written in enumerate(moves, 1):
            move = self._world.move_in(state, written)
            try:
                state = after(puzzle, state, move)
            except IllegalMove as error:
                reason = str(error) if state.stacks[move.source] else f"there is no disk on {move.source}"
                return WrongMoves(number, move, state, reason)
            largest = max(largest, move.disk)
        return tuple(puzzle.take_apart(state)), largest
