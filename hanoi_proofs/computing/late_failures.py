"""Says how a program fails at an n where its claim is false, without making its moves.

Nothing here bears on a proof. The conditions that it evaluates were written by `python/terms.py`, from numbers and a
few fixed names, and have none of the user's text.
"""

import operator
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from graphlib import CycleError, TopologicalSorter
from typing import Any

from hanoi_proofs.claims.counterexample import WrongMoves
from hanoi_proofs.grading.judgement import Judgement, Outcome
from hanoi_proofs.puzzle import CLASSIC, IllegalMove, Move, Peg, State, after
from hanoi_proofs.python.claims import lap_of
from hanoi_proofs.python.moves import MOVES, Moves, Rule
from hanoi_proofs.python.terms import LAP
from hanoi_proofs.python.trees import Failure, Fork, Leaf, Loop, Splice, Step, Tree, leaves

_MOST_CALLS = 200_000
_WORDS = {
    **{str(peg): peg for peg in Peg},
    "index": int,
    "peg": State.peg_of,
    "stack": lambda state, peg: state.stacks[peg],
    "top": lambda state, peg: min(state.stacks[peg], default=state.size + 1),
    "xor": operator.xor,
}
UNEXPLAINED = Failure(0, "the claim that was read from it is false there, but no failure of the program was found")


def _value(expression: object, variables: Mapping[str, object]) -> Any:
    return eval(str(expression), {**_WORDS, **variables})


def _end(tree: Tree, variables: Mapping[str, object]) -> Tree:
    while isinstance(tree, Fork):
        tree = tree.yes if _value(tree.condition, variables) else tree.no
    return tree


def top_of(moves: Moves, start: State) -> Tree:
    """Where the call comes to, from this start."""
    return _end(moves.top, {"n": start.size, "s": start})


def of_recursion(blank: Judgement, moves: Moves, wrong: WrongMoves | None) -> Judgement | Failure:
    """A path that is not read comes before one that crashes, and that before any wrong move."""
    ends, calls = _calls_made(moves, blank.start)
    failures = [end for end in ends.values() if isinstance(end, Failure)]
    if failures:
        return min(failures, key=lambda failure: failure.is_crash)
    if wrong and wrong.move:
        return replace(blank, verdict=Outcome.ILLEGAL, at=wrong.number, state=wrong.state, reason=wrong.reason)
    if wrong:
        return replace(blank, verdict=Outcome.UNFINISHED, moves=wrong.number, end=wrong.state)
    counts: dict[object, int] = {}
    with suppress(CycleError):
        for call in TopologicalSorter(calls).static_order():
            own = [entry for leaf in leaves(ends[call]) for entry in leaf.outputs[MOVES] if isinstance(entry, Step)]
            counts[call] = len(own) + sum(counts[called] for called in calls[call])
    if blank.optimum is None or counts.get(None, 0) <= blank.optimum:
        return UNEXPLAINED
    return replace(blank, verdict=Outcome.LONGER, moves=counts[None])


def _calls_made(moves: Moves, start: State) -> tuple[dict[object, Tree], dict[object, list[object]]]:
    """The path that each call takes, and the calls that it makes. A call is a rule with a size, or None at the top."""
    ends: dict[object, Tree] = {}
    calls: dict[object, list[object]] = {}
    waiting: list[tuple[Rule, int] | None] = [None]
    while waiting:
        call = waiting.pop()
        if call in ends:
            continue
        variables = {"n": start.size, "s": start, "k": call and call[1]}
        end = _end(moves.rules[call[0]] if call else moves.top, variables) if len(ends) < _MOST_CALLS else UNEXPLAINED
        entries = end.outputs[MOVES] if isinstance(end, Leaf) else ()
        made = [
            ((x.call.name, x.channel), _value(x.call.size, variables))
            for x in entries
            if isinstance(x, Splice) and x.call
        ]
        ends[call] = end
        calls[call] = list(made)
        waiting += reversed(made)
    return ends, calls


@dataclass(frozen=True)
class _ShortestPath:
    """The states of the shortest path between two towers, in the classic puzzle."""

    disks: int
    source: int
    target: int

    @property
    def states(self) -> "_ShortestPath":
        return self

    def __getitem__(self, made: int) -> State:
        stacks: list[list[int]] = [[], [], []]
        source, target = self.source, self.target
        for disk in range(self.disks, 0, -1):
            spare = 3 - source - target
            if made >> (disk - 1) & 1:
                stacks[target].append(disk)
                source = spare
            else:
                stacks[source].append(disk)
                target = spare
        return State(tuple(tuple(reversed(stack)) for stack in stacks))


def of_lap(blank: Judgement, loop: Loop, number: int) -> Judgement | Failure:
    """The failure of a loop, given the first lap in which the claim fails."""
    if not (blank.goal and blank.optimum):
        return UNEXPLAINED
    n = blank.start.size
    path = _ShortestPath(n, blank.start.peg_of(1), blank.goal.peg_of(1))
    variables = {"n": n, "s": blank.start, "path": path, "total": blank.optimum}
    lap = lap_of(loop)
    rounds = len(loop.rounds)
    for count in range(number * rounds, (number + 1) * rounds + 1):
        variables["t"], place = divmod(count, rounds)
        variables["j"] = made = _value(lap.made_before(place, LAP), variables)
        end = _end(loop.rounds[place], variables)
        steps = lap.steps_of(end, place)
        if isinstance(steps, Failure):
            return steps
        for step in steps:
            made += 1
            failure = _of_step(blank, step, made, path, variables)
            if failure is not None:
                return failure
        if isinstance(end, Leaf) and not end.repeats:
            unfinished = replace(blank, verdict=Outcome.UNFINISHED, moves=made, end=path[made])
            return replace(unfinished, remaining=blank.optimum - made) if made < blank.optimum else UNEXPLAINED
    return UNEXPLAINED


def _of_step(
    blank: Judgement, step: Step, number: int, path: _ShortestPath, variables: Mapping[str, object]
) -> Judgement | None:
    state = path[number - 1]
    source = Peg(step.source)
    illegal = replace(blank, verdict=Outcome.ILLEGAL, at=number, state=state)
    if not state.stacks[source]:
        return replace(illegal, reason=f"there is no disk on {source}")
    disk = state.stacks[source][0] if step.disk is None else _value(step.disk, variables)
    try:
        reached = after(CLASSIC, state, Move(disk, source, Peg(step.target)))
    except IllegalMove as error:
        return replace(illegal, reason=str(error))
    if number < 2**path.disks and reached == path[number]:
        return None
    return replace(blank, verdict=Outcome.WASTEFUL, wasted=number, state=state)
