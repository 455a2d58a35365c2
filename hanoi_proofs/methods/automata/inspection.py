"""The values of the parts of a claim at one n of any size, to explain a counterexample or a fault.

A part with no long loop and no long path goes to the evaluator, which thus checks what the automata found.
"""

import ast
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache, partial
from itertools import islice
from math import floor

from hanoi_proofs.claims.language.names import Function, Names, variables_in
from hanoi_proofs.claims.language.syntax import AnyComprehension, Comprehension
from hanoi_proofs.claims.language.vocabulary import WORDS, Word
from hanoi_proofs.claims.meaning.values import Fault, Path, Scope, Set, Value
from hanoi_proofs.claims.meaning.world import World
from hanoi_proofs.claims.source import SpecError
from hanoi_proofs.explain.inspector import Inspector
from hanoi_proofs.explain.moves import Rope, RopeEvaluator
from hanoi_proofs.limits import OutOfReach
from hanoi_proofs.logic.claim import Event
from hanoi_proofs.logic.deadline import TooLarge
from hanoi_proofs.logic.formula import And, N, Not, Unsupported, variable
from hanoi_proofs.logic.lowering import lists, loops
from hanoi_proofs.logic.lowering.recursive_calls import Joined
from hanoi_proofs.logic.lowering.symbols import Item, Items, MoveSymbol, PegSymbol, StateSymbol, Symbol, symbol_of
from hanoi_proofs.logic.lowering.walk import Lowering, within_limits
from hanoi_proofs.logic.nodes import Node, Sort, number
from hanoi_proofs.methods.automata.analysis import Analysis
from hanoi_proofs.methods.automata.points import Point
from hanoi_proofs.methods.errors import Disagreement
from hanoi_proofs.methods.routes import Routes
from hanoi_proofs.notation.states import state_from_pegs
from hanoi_proofs.puzzle import CLASSIC, Move, Peg, State

_COSTLY = {WORDS["states"], WORDS["range"]}
_PATHS = {WORDS[name] for name in ("shortest_path", "shortest_paths", "count_shortest_paths")}
_FEW_DISKS = 6  # Up to here the evaluator walks a path at once, and a counterexample can show it.
_MOST_ITEMS = 130
_TOO_LONG = "the sequence is too long to show"


class AutomataInspector(Inspector):
    def __init__(self, analysis: Analysis, n: int) -> None:
        super().__init__(RopeEvaluator(analysis.claim.program, Routes()))
        self.evaluator.world = World(CLASSIC, n, Routes())
        self._lowering = Lowering(self.program)
        self._reached_from = cache(partial(_reached_from, self.program.names))
        self._point = Point(analysis, {N: 2**n})

    def value(self, node: ast.expr, scope: Scope) -> Value:
        if not self._is_costly(node):
            return super().value(node, scope)
        with _within_limits():
            with within_limits():
                symbol = self._lowering.symbol(node, self._symbols(scope))
            return _value_at(self._point, symbol)

    def confirm_failure(self) -> None:
        """Raises `Disagreement` if the evaluator can take the whole claim at this n, and finds it true."""
        with suppress(OutOfReach):
            if not self._is_costly(self.program.tree) and self.evaluator.evaluate(self.evaluator.world.n):
                raise Disagreement("the evaluator does not confirm the counterexample of automata")

    def instance(self, items: Comprehension, scope: Scope, truth: bool) -> Scope:
        with _within_limits():
            for item in self._instances(items, scope):
                element, symbols = item.value
                decides = And(item.present, element if truth else Not(element))
                for point in self._point.solutions(item.variables, decides):
                    names = (x.id for clause in items.generators for x in variables_in(clause.target, {}))
                    inner = scope | {name: _value_at(point, symbols[name]) for name in names}
                    if not self._is_costly(items.elt) and self.value(items.elt, inner) != truth:
                        raise Disagreement("the evaluator does not confirm the counterexample of automata")
                    return inner
        raise OutOfReach("no instance was found")

    def _instances(self, node: Comprehension, scope: Scope) -> Sequence[Item]:
        """The items of a comprehension. The value of each is a pair: its element, and the scope of that element."""
        lowering = self._lowering

        def element_with_scope(inner: dict[str, Symbol]) -> tuple[Symbol, dict[str, Symbol]]:
            return lowering.symbol(node.elt, inner), inner

        with within_limits(), lowering.context.at(positions=((),)):
            return loops.items_of(lowering, node.generators, self._symbols(scope), element_with_scope).items

    def path(self, call: ast.expr, shows: Callable[..., Path], scope: Scope) -> Path | None:
        return None if self._is_costly(call) else super().path(call, shows, scope)

    def error(self, event: Event) -> SpecError:
        """For a fault that happens at this n: in the evaluator's own words, where it can be run."""
        scope: Scope = {}
        with suppress(OutOfReach), _within_limits():
            for point in islice(self._point.solutions(event.variables, event.happens_with), 1):
                for name, symbol in event.scope.items():
                    scope[name] = _value_at(point, symbol)
                try:
                    if isinstance(event.part, ast.expr) and not self._is_costly(event.part):
                        self.value(event.part, scope)
                except Fault as fault:
                    return self.evaluator.error(fault)
        return self.evaluator.error(Fault(event.message).passing(event.part, scope))

    def _is_costly(self, node: ast.expr) -> bool:
        reached = self._reached_from(node)
        bodies = [node, *(meant.body for meant in reached if isinstance(meant, Function))]
        clauses = sum(isinstance(x, AnyComprehension) and len(x.generators) for body in bodies for x in ast.walk(body))
        n = self.evaluator.world.n
        return bool(reached & _COSTLY or (n > _FEW_DISKS and reached & _PATHS)) or max(3, n) ** clauses > 100_000

    def _symbols(self, scope: Scope) -> dict[str, Symbol]:
        return {name: self._symbol(value) for name, value in scope.items()}

    def _symbol(self, value: Value) -> Symbol:
        """A state becomes a new variable of the point."""
        if isinstance(value, State):
            disks = variable("state")
            self._point.tracks[disks] = sum(value.peg_of(d + 1) * 3**d for d in range(value.size))
            return StateSymbol(disks, N + (value.size - self.evaluator.world.n))
        if isinstance(value, Rope):
            raise OutOfReach(_TOO_LONG)
        if isinstance(value, Move):
            return MoveSymbol(number(value.disk), symbol_of(value.source), symbol_of(value.target))
        if isinstance(value, tuple | Set):
            items = Items.of(*map(self._symbol, value))
            states = self._symbol(value.states) if isinstance(value, Path) else None
            return Items(items.items, items.length, states, items if isinstance(value, Set) else None)
        return symbol_of(value)


def _reached_from(names: Names, node: ast.AST) -> set[Function | Word]:
    """The words and definitions that evaluating a node could call."""
    found: set[Function | Word] = set()
    pending = [node]
    while pending:
        fresh = {names[part] for part in ast.walk(pending.pop()) if part in names} - found
        found |= fresh
        pending += (meant.body for meant in fresh if isinstance(meant, Function))
    return found


def _value_at(point: Point, symbol: Symbol) -> Value:
    match symbol:
        case Node():
            return point.holds(symbol) if symbol.sort is Sort.TRUTH else point.value(symbol)
        case PegSymbol(index):
            return Peg(floor(point.value(index)))
        case StateSymbol(disks, size):
            digits = floor(point.value(disks))
            return state_from_pegs([Peg(digits // 3**d % 3) for d in range(floor(point.value(size)))], CLASSIC)
        case MoveSymbol(disk, source, target):
            return Move(*(_value_at(point, part) for part in (disk, source, target)))
        case Joined():
            raise OutOfReach(_TOO_LONG)
    length = point.value(lists.length(symbol))
    found = [
        ([inner.value(part) for part in item.key], _value_at(inner, item.value))
        for item in (symbol if length <= _MOST_ITEMS else ())
        for inner in islice(point.solutions(item.variables, item.present), _MOST_ITEMS)
    ]
    if len(found) != length:
        raise OutOfReach(_TOO_LONG)
    values = tuple(value for _, value in sorted(found, key=lambda pair: pair[0]))
    if symbol.states:
        return Path.of(values, _value_at(point, symbol.states))
    return Set(values) if symbol.members else values


@contextmanager
def _within_limits() -> Iterator[None]:
    try:
        yield
    except (TooLarge, Unsupported) as error:
        raise OutOfReach(str(error)) from None
