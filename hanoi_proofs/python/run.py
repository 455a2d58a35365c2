"""One run of the interpreter along one path, and the guesses that all runs share.

A run always begins at the top of the file. Its route says how to answer each condition, and which cuts to go into.
"""

import ast
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from hanoi_proofs.puzzle import Peg
from hanoi_proofs.python.terms import Condition, Facts, N, Number, Term, condition
from hanoi_proofs.python.trees import Access, Call, Leaf, Segment, Splice
from hanoi_proofs.python.values import COUNTER, Stop, Value, is_number

Cell = tuple[Access, object]  # A collection, and a key in it.
Item = TypeVar("Item")

_MOST_STEPS = 2_000_000
_MOST_CONDITIONS = 60


class Restart(Exception):
    """A guess has changed, so all paths must be explored again."""


class TooMuchWork(Exception):
    """The program is too large to read."""


@dataclass
class Undecided(Exception):
    """The route does not say how to answer this condition."""

    condition: Condition


@dataclass
class Finished(Exception):
    """A path has come to the end of a cut."""

    leaf: Leaf


class Route(NamedTuple):
    """`entered` has the number of each cut to go into, among those that the run meets, with a round if it is a loop."""

    answers: tuple[bool, ...] = ()
    entered: tuple[tuple[int, int], ...] = ()


@dataclass
class LoopGuess:
    """How the variables change. In round r of lap t, a cell has its value from `rounds[r]`, plus t times its gain."""

    length: int = 1  # The number of rounds in a lap.
    rounds: list[dict[Cell, Value]] = field(default_factory=lambda: [{}])
    gains: dict[Cell, int] = field(default_factory=dict)
    vague: dict[Cell, Value] = field(default_factory=dict)
    has_lost_a_variable: bool = False  # One that had a value before the loop is among the vague ones.


@dataclass
class Guesses:
    """What earlier runs have suggested. Each is checked where it is used, so a wrong one can only stop a path."""

    sizes: dict[ast.AST, str] = field(default_factory=dict)  # The parameter on which each function recurs.
    least_sizes: dict[ast.AST, int] = field(default_factory=lambda: defaultdict(lambda: 1))
    results: dict[object, Value] = field(default_factory=dict)  # What kind of value a recursion returns.
    arguments: dict[tuple[ast.AST, str], set[object]] = field(default_factory=lambda: defaultdict(set))
    counters: set[tuple[ast.AST, Cell]] = field(default_factory=set)
    logs: set[tuple[ast.AST, Access]] = field(default_factory=set)  # The lists that a cut appends to.
    tables: dict[object, Value] = field(default_factory=dict)  # What a recursion leaves in a table of the pegs.
    stacks: set[tuple[int, ...]] = field(default_factory=set)  # Where the empty lists are made that disks go to.
    open_loops: set[ast.AST] = field(default_factory=set)
    loops: dict[Route, LoopGuess] = field(default_factory=lambda: defaultdict(LoopGuess))


def learn(known: set[Item], item: Item) -> None:
    """Starts again with one more guess, unless that guess has already been made."""
    if item not in known:
        known.add(item)
        raise Restart


@dataclass(frozen=True)
class Start:
    """The least n, and the peg of the first tower, which is None for any state.

    If the program makes its own stacks, `spares` says which pegs the two empty ones are.
    """

    least: int
    peg: Peg | None
    spares: tuple[int, ...]


@dataclass
class Exploration:
    """What all runs of one program share."""

    start: Start
    guesses: Guesses = field(default_factory=Guesses)
    definitions: dict[object, tuple[str, Route]] = field(default_factory=dict)  # Each with its name and its way in.
    cached: dict[ast.AST, object] = field(default_factory=dict)  # All that each cached function can reach.
    steps: int = 0
    is_exact: bool = True  # Or else the claim may be false although the program is optimal.


@dataclass
class Cut:
    """The recursive function or the loop that a run has gone into. `older` has what existed before, by `id`."""

    node: ast.AST
    older: dict[int, Access]
    logs: set[int]

    @property
    def is_loop(self) -> bool:
        return not isinstance(self.node, ast.FunctionDef)


class Run:
    """Answers conditions, and guards every change to a collection."""

    def __init__(self, exploration: Exploration, route: Route) -> None:
        self.exploration = exploration
        self.guesses = exploration.guesses
        self.start = exploration.start
        self.place = 0  # The line that is being run.
        self.facts = Facts()
        self.facts.assume_at_least(N, min(self.start.least, 1))
        self.cut: Cut | None = None
        self.calls: list[Call] = []
        self.printed: list[Value] = []
        self.moved: list[Value] = []
        self.in_hand: dict[int, Term] = {}  # The disks that have left their pegs, and are on no other yet.
        self.given_stacks: list[Value] = []  # The list that stands for {stacks}.
        self.own_pegs: set[int] = set()  # The pegs for which the program has a stack.
        self.empty_lists: dict[int, tuple[tuple[int, ...], list[Value]]] = {}  # By `id`, with where each was made.
        self.frozen: dict[int, Value] = {}  # By `id`: the collections that must not change any more.
        self._read_only: list[Value] = []
        self.may_read_input = True
        self.has_met_a_loop = False
        self._may_go_unseen = False  # An exception here would not have to end a real run.
        self.answered = 0
        self._route = route
        self._cuts_met = 0

    @property
    def is_on_every_path(self) -> bool:
        """Whether every real run with some disks comes this way, so that any of them would show an exception here."""
        return not (self.answered or self.cut or self.has_met_a_loop or self._may_go_unseen)

    @contextmanager
    def unseen_by_runs(self) -> Iterator[None]:
        """Marks code whose exceptions a real run may not show, because it catches them or never comes to them."""
        earlier = self._may_go_unseen
        self._may_go_unseen = True
        try:
            yield
        finally:
            self._may_go_unseen = earlier

    def count_step(self) -> None:
        self.exploration.steps += 1
        if self.exploration.steps > _MOST_STEPS:
            raise TooMuchWork(f"reading the program takes more than {_MOST_STEPS:,} steps")

    def equal(self, left: Number, right: Number) -> bool:
        difference = left - right
        return difference == 0 if isinstance(difference, int) else self._decide(difference, is_equality=True)

    def at_least(self, left: Number, right: Number) -> bool:
        difference = left - right
        return difference >= 0 if isinstance(difference, int) else self._decide(difference, is_equality=False)

    def one_of(self, number: Number, choices: range) -> int:
        """The value of a number that is known to be among the choices."""
        return next((choice for choice in choices[:-1] if self.equal(number, choice)), choices[-1])

    def _decide(self, difference: Term, is_equality: bool) -> bool:
        asked, wanted = condition(difference, is_equality)
        truth = self.facts.truth(asked)
        if truth is None:
            if self.answered >= _MOST_CONDITIONS:
                raise Stop(f"more than {_MOST_CONDITIONS} conditions on one path depend on n")
            if self.answered == len(self._route.answers):
                raise Undecided(asked)
            truth = self._route.answers[self.answered]
            self.answered += 1
            self.facts.assume(asked, truth)
        return truth == wanted

    def meet_cut(self) -> tuple[Route, int | None]:
        """The route into the first round of the next cut, and the round that this run goes into, if it does."""
        self._cuts_met += 1
        earlier = tuple(entry for entry in self._route.entered if entry[0] < self._cuts_met)
        way_in = Route(self._route.answers[: self.answered], (*earlier, (self._cuts_met, 0)))
        return way_in, dict(self._route.entered).get(self._cuts_met)

    def store(self, collection: Value, key: Value, value: Value) -> None:
        """Sets a cell. Of the cells that existed before it, a recursion may change only counters."""
        self._require_not_frozen(collection)
        if self.cut and not self.cut.is_loop and id(collection) in self.cut.older:
            before = collection[key] if isinstance(collection, list) else collection.get(key)
            if is_number(before) and is_number(value) and before is not COUNTER:
                learn(self.guesses.counters, (self.cut.node, (self.cut.older[id(collection)], key)))
            if not (is_number(value) and before is COUNTER):
                raise Stop("a recursion may change a counter outside itself, but nothing else")
            value = COUNTER
        collection[key] = value

    def append(self, log: list[Value], items: list[Value]) -> None:
        """Adds to the end of a list. If that existed before a cut, it becomes a log, which cannot be read."""
        self._require_not_frozen(log)
        if any(isinstance(item, Segment) and not isinstance(item, Splice) for item in [*log, *items]):
            raise Stop("only one disk at a time may be put on a stack")
        if self.cut and id(log) in self.cut.older and id(log) not in self.cut.logs:
            learn(self.guesses.logs, (self.cut.node, self.cut.older[id(log)]))
            raise Stop("this list grows in a way that cannot be followed")
        log.extend(items)

    def freeze(self, collection: Value) -> None:
        self.frozen[id(collection)] = collection

    @contextmanager
    def without_effects(self, collections: list[Value]) -> Iterator[None]:
        """Refuses for a while all output, and any change to these collections."""
        earlier = self._read_only
        self._read_only = [*earlier, *collections, self.printed, self.moved]
        yield
        self._read_only = earlier

    def is_older(self, collection: Value) -> bool:
        """Whether it existed before the cut, so that code outside the cut may change it."""
        return self.cut is not None and id(collection) in self.cut.older

    def require_new(self, collection: Value) -> None:
        """Allows any change to a collection, unless it is frozen or existed before the cut."""
        self._require_not_frozen(collection)
        if self.is_older(collection):
            kind = type(collection).__name__
            raise Stop(f"this {kind} is changed from one call or round to the next, as only moves and stacks may be")

    def _require_not_frozen(self, collection: Value) -> None:
        if any(collection is other for other in self._read_only):
            raise Stop("a cached function, or a generator in a loop, is read only if it prints and changes nothing")
        if collection is self.given_stacks:
            raise Stop("each stack must keep its place in {stacks}, since that says which peg it is")
        if id(collection) in self.frozen:
            raise Stop(f"this {type(collection).__name__} has been yielded or cached, so it must stay as it is")
