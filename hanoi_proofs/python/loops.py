"""Cuts a loop whose length depends on n.

A few rounds make a lap. The guess is that each variable has, in each round of the lap, the same value in every lap,
plus a constant gain for each lap before. A round starts from that guess, and must end in the guess for the next one.
Of a variable that does not keep to it, nothing is assumed.
"""

import ast
from collections.abc import Callable
from dataclasses import dataclass

from hanoi_proofs.python import stacks, texts
from hanoi_proofs.python.run import Cell, Finished, LoopGuess, Restart, Route, Run
from hanoi_proofs.python.snapshot import Snapshot, slots
from hanoi_proofs.python.terms import LAP, MADE, Number, Term, names_in
from hanoi_proofs.python.trees import MOVED, PRINTED, Access, Failure, Leaf, Loop, Splice, nodes
from hanoi_proofs.python.values import (
    COUNTER,
    LOST,
    Range,
    Reference,
    Scope,
    Stop,
    Value,
    Variables,
    is_fixed,
    is_number,
    is_same,
    widened,
)

_LONGER_LAPS = {1: 2, 2: 3, 3: 6}  # Pegs go round in twos and threes.
_ABSENT = object()


@dataclass
class LoopFound(Exception):
    """The run has come to a loop, and its route does not go into it."""

    way_in: Route
    guess: LoopGuess

    def routes(self) -> list[Route]:
        """One into each round of a lap."""
        *earlier, (number, _) = self.way_in.entered
        return [Route(self.way_in.answers, (*earlier, (number, place))) for place in range(self.guess.length)]


def try_a_longer_lap(run: Run, found: LoopFound, loop: Loop) -> None:
    """Starts again if a path has stopped, perhaps at a variable that would have come round in a longer lap."""
    has_stopped = any(isinstance(node, Failure) and not node.is_crash for node in nodes(loop))
    if has_stopped and found.guess.has_lost_a_variable and found.guess.length in _LONGER_LAPS:
        run.guesses.loops[found.way_in] = LoopGuess(_LONGER_LAPS[found.guess.length])
        raise Restart


def over_range(run: Run, node: ast.AST, scope: Scope, numbers: Range, body: Callable[[Number], bool]) -> None:
    """Runs the body for each number, until it gives False."""
    state = Variables(number=numbers.start)

    def one_round() -> bool:
        number = state["number"]
        if not isinstance(number, int | Term):
            raise Stop("the variable of this loop cannot be followed")
        is_over = run.at_least(number, numbers.stop) if numbers.step > 0 else run.at_least(numbers.stop, number)
        state["number"] = number + numbers.step
        return not is_over and body(number)

    repeat(run, node, scope, one_round, state)


def repeat(run: Run, node: ast.AST, scope: Scope, one_round: Callable[[], bool], state: Value = None) -> None:
    """Runs one round that stands for any. It returns only if that round gives False, and so leaves the loop."""
    if run.cut or run.has_met_a_loop:
        raise Stop("only one loop whose length depends on n is read, and not within a recursion")
    roots = {PRINTED: run.printed, MOVED: run.moved, ("<yielded>",): scope.yielded, ("<loop>",): (scope, state)}
    snapshot = Snapshot(run, node, roots)
    way_in, place = run.meet_cut()
    if place is None:
        raise LoopFound(way_in, run.guesses.loops[way_in])
    variables = _Variables(snapshot, run.guesses.loops[way_in])
    for access, log in snapshot.logs.items():
        run.append(log, [Splice(None, access)])
    for (access, key), value in variables.at(place, LAP).items():
        snapshot.objects[access][key] = value
    run.cut = snapshot.cut()
    run.has_met_a_loop = True
    run.may_read_input = False
    run.facts.assume_at_least(LAP, 0)
    run.facts.assume_at_least(stacks.TOTAL, MADE)
    try:
        if one_round():
            stacks.require_empty_hand(run)
            variables.check_arrival(place + 1)
            outputs = {}
            for access, log in snapshot.logs.items():
                entries = texts.entries_of(run, log)
                outputs[access] = entries[entries.index(Splice(None, access)) + 1 :]
            raise Finished(Leaf(outputs, tuple(run.calls), run.place, repeats=True))
    finally:
        run.cut = None


class _Variables:
    """The cells that a loop can reach, and the guess at their values."""

    def __init__(self, snapshot: Snapshot, guess: LoopGuess) -> None:
        self._snapshot = snapshot
        self._guess = guess
        self._first = self._now()

    def _now(self) -> dict[Cell, Value]:
        snapshot = self._snapshot
        unlisted = snapshot.hidden.keys() | snapshot.logs.keys()
        return {
            (access, key): value
            for access, collection in snapshot.objects.items()
            if isinstance(collection, list | dict) and access not in unlisted
            for key, value in slots(collection)
        }

    def at(self, place: int, lap: Number) -> dict[Cell, Value]:
        """The guessed values at the start of a round."""
        if place >= len(self._guess.rounds):
            raise Stop("this loop is read only if its length grows with n")
        values = dict(self._first)
        for cell, value in self._guess.rounds[place].items():
            values[cell] = self._snapshot.objects.get(value.access, LOST) if isinstance(value, Reference) else value
        for cell, gain in self._guess.gains.items():
            if type(values.get(cell)) in (int, Term):
                values[cell] = values[cell] + gain * lap
        for cell, value in self._guess.vague.items():
            is_a_number_at_first = is_number(self._first.get(cell))
            values[cell] = value if is_a_number_at_first else LOST
        return {cell: value for cell, value in values.items() if self._may_have(cell)}

    def _may_have(self, cell: Cell) -> bool:
        """Only variables may come into being. A new key would change what a dict says of its length."""
        return cell in self._first or isinstance(self._snapshot.objects.get(cell[0]), Variables)

    def check_arrival(self, place: int) -> None:
        """Holds the values at the end of a round against the guess for the next, and mends a guess that is wrong."""
        guess = self._guess
        now = self._now()
        if not all(map(self._may_have, now)):
            raise Stop("this loop adds keys to a dict")
        if place == len(guess.rounds) < guess.length:
            changed = {cell: x for cell, x in now.items() if not is_same(x, self._first.get(cell, _ABSENT))}
            guess.rounds.append({cell: self._as_guess(value) for cell, value in changed.items()})
        expected = self.at(place % guess.length, LAP + place // guess.length)
        wrong = [
            cell
            for cell in now.keys() | expected.keys()
            if not _fits(now.get(cell, _ABSENT), expected.get(cell, _ABSENT))
        ]
        for cell in wrong:
            found = now.get(cell, _ABSENT)
            wanted = expected.get(cell, _ABSENT)
            gain = found - wanted if type(found) in (int, Term) and type(wanted) in (int, Term) else None
            if place == guess.length and isinstance(gain, int) and cell not in guess.gains:
                guess.gains[cell] = gain
            else:
                guess.vague[cell] = widened(found, wanted)
                guess.has_lost_a_variable |= cell in self._first
        if wrong:
            raise Restart

    def _as_guess(self, value: Value) -> Value:
        access: Access | None = self._snapshot.access_of(value)
        if access is not None:
            return Reference(access)
        if is_fixed(value) or (isinstance(value, Term) and names_in(value) <= {"n"}):
            return value
        return COUNTER if is_number(value) else LOST


def _fits(value: Value, guessed: Value) -> bool:
    return guessed is LOST or (guessed is COUNTER and is_number(value)) or is_same(value, guessed)
