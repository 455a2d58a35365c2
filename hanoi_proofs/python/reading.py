"""Explores every path of a call into a Python file, and of each recursion that it comes to."""

import ast
from collections.abc import Mapping
from dataclasses import dataclass

from hanoi_proofs.python import loops, operations, stacks, texts
from hanoi_proofs.python.interpreter import Interpreter
from hanoi_proofs.python.run import Exploration, Finished, Restart, Route, Run, Start, TooMuchWork, Undecided
from hanoi_proofs.python.source import Source
from hanoi_proofs.python.terms import N
from hanoi_proofs.python.trees import APPENDED, MOVED, PRINTED, RETURNED, Access, Entry, Failure, Fork, Leaf, Loop, Tree
from hanoi_proofs.python.values import Crash, Generator, Lazy, Scope, Stop, Unwound, Value, is_number

# The names that stand in a call for the number of disks, and for the list of the three stacks.
DISKS_NAME = "number_of_disks_"
STACKS_NAME = "stacks_of_disks_"
_MOST_RESTARTS = 200


@dataclass(frozen=True)
class Invocation:
    """A call into a file. Its moves are those that it puts out on the channel."""

    source: Source
    call: str
    channel: Access
    gets_n_as_input: bool = False


@dataclass(frozen=True)
class Reading:
    """The tree of the call, and that of each sort of recursive call, by its name."""

    top: Tree
    definitions: Mapping[str, Tree]
    channel: Access
    has_own_stacks: bool
    is_exact: bool  # Or else the claim may be false although the program is optimal.


def read(invocation: Invocation, start: Start) -> Reading:
    exploration = Exploration(start)
    reason = f"no guess about its variables held after {_MOST_RESTARTS} tries"
    for _ in range(_MOST_RESTARTS):
        exploration = Exploration(start, exploration.guesses, steps=exploration.steps)
        try:
            return _Explorer(invocation, exploration).reading()
        except Restart:
            continue
        except TooMuchWork as error:
            reason = str(error)
            break
    return Reading(Failure(0, reason), {}, invocation.channel, False, False)


class _Explorer:
    def __init__(self, invocation: Invocation, exploration: Exploration) -> None:
        self._invocation = invocation
        self._exploration = exploration
        self._call = ast.parse(invocation.call, mode="eval").body

    def reading(self) -> Reading:
        exploration = self._exploration
        top = self._tree(Route())
        definitions: dict[str, Tree] = {}
        while len(definitions) < len(exploration.definitions):
            name, way_in = list(exploration.definitions.values())[len(definitions)]
            definitions[name] = self._tree(way_in)
        return Reading(
            top, definitions, self._invocation.channel, bool(exploration.guesses.stacks), exploration.is_exact
        )

    def _tree(self, route: Route) -> Tree:
        run = Run(self._exploration, route)
        try:
            return self._follow(run)
        except Finished as finished:
            return finished.leaf
        except Stop as stop:
            return Failure(run.place, str(stop), isinstance(stop, Crash))
        except RecursionError:
            return Failure(run.place, "its calls or its values nest too deeply")
        except (RuntimeError, ValueError) as error:  # A dict has changed during a loop over it, or a number is huge.
            return Failure(run.place, f"this cannot be followed: {error}")
        except Undecided as undecided:
            asked = undecided.condition
        except loops.LoopFound as found:
            loop = Loop(tuple(map(self._tree, found.routes())), run.place)
            loops.try_a_longer_lap(run, found, loop)
            return loop
        yes, no = (self._tree(Route((*route.answers, answer), route.entered)) for answer in (True, False))
        fork = Fork(asked, yes, no, run.place)
        tree = stacks.settled(fork)
        if tree is not fork:
            self._exploration.is_exact = False
        return tree

    def _follow(self, run: Run) -> Leaf:
        """Loads the file and makes the call, as the runner does."""
        invocation = self._invocation
        names = [node.id for node in ast.walk(self._call) if isinstance(node, ast.Name)]
        if names.count(STACKS_NAME) > 1:
            raise Stop("the call has {stacks} more than once")
        run.may_read_input = invocation.gets_n_as_input
        if STACKS_NAME in names:
            run.own_pegs = {0, 1, 2}
        interpreter = Interpreter(run, invocation.source, self._call)
        module = Scope(None)
        interpreter.execute(invocation.source.module.body, module)

        run.printed.clear()
        run.place = 0
        scope = Scope(module, frozenset([DISKS_NAME, STACKS_NAME]))
        run.given_stacks = [[stacks.Pile(peg)] for peg in range(3)]
        scope.variables.update({DISKS_NAME: N, STACKS_NAME: run.given_stacks})
        result = interpreter.evaluate(self._call, scope)
        if isinstance(result, Unwound):
            result = result.generator
        if isinstance(result, Generator | Lazy):
            result = self._consumed(run, result)
        stacks.require_empty_hand(run)
        added = [given[length:] for given, length in interpreter.given_lists.values()]
        texts.representation([result, *added])  # The runner writes these down, so they must be data.

        outputs = {MOVED: tuple(run.moved)}
        if invocation.channel == PRINTED:
            outputs[PRINTED] = texts.entries_of(run, run.printed, may_stay_open=True)
        elif invocation.channel == RETURNED:
            outputs[RETURNED] = _returned(run, result)
        elif invocation.channel == APPENDED:
            grown = [items for items in added if items]
            if len(grown) > 1:
                raise Stop("it appends to more than one of the lists that it is given")
            outputs[APPENDED] = texts.entries_of(run, grown[0] if grown else [])
        return Leaf(outputs, tuple(run.calls), run.place, is_the_end=True)

    def _consumed(self, run: Run, result: Generator | Lazy) -> list[Value]:
        if isinstance(result, Generator):
            return operations.collected(run, result)
        items = []
        for item in operations.items(run, result):
            texts.entries_of(run, [item])
            items.append(item)
        return items


def _returned(run: Run, result: Value) -> tuple[Entry, ...]:
    if result is None or is_number(result):
        return ()
    if texts.is_text(result):
        return tuple(texts.lines_in(result, run.place, may_stay_open=True))
    if type(result) not in (list, tuple):
        raise Stop("its result is no list of moves")
    return texts.entries_of(run, result)
