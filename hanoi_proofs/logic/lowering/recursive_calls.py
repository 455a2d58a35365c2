"""Symbols for calls of routines, and for the lists that are joined from such calls. See `logic/recursion/`.

A routine is a recursive definition with every argument fixed but its size, such as hanoi(k, a, c, b). Its level is
the number that varies, which is k here. The amount of a call is the number that it gives, or the length of its list.
A rule is the body of a routine, lowered once for all levels.
"""

import ast
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from math import prod
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from hanoi_proofs.claims.language.names import Function
from hanoi_proofs.claims.language.program import Program
from hanoi_proofs.claims.language.types import NUMBER, ListOf
from hanoi_proofs.claims.language.vocabulary import WORDS
from hanoi_proofs.claims.meaning.operations import Number
from hanoi_proofs.claims.meaning.values import identity
from hanoi_proofs.logic import nodes
from hanoi_proofs.logic.formula import FALSE, ONE, TRUE, ZERO, And, Eq, If, Not, Unsupported
from hanoi_proofs.logic.lowering.recurrences import scope_of
from hanoi_proofs.logic.lowering.symbols import Items, MoveSymbol, PegSymbol, StateSymbol, Symbol, value_of
from hanoi_proofs.logic.nodes import Node, Sort, add
from hanoi_proofs.logic.ranges import few_values
from hanoi_proofs.logic.recursion.routines import MOST_ROUTINES, Argument, Disks, Fixed, Routine, Size, Step
from hanoi_proofs.puzzle import CLASSIC, Peg

if TYPE_CHECKING:
    from hanoi_proofs.logic.lowering.walk import Lowering

T = TypeVar("T")
Alternatives = list[tuple[Node, T]]  # Exactly one of the conditions holds.
ONLY_JOINED = "a list that a recursion gives may only be joined with +, and be given to len or to solves"


class Use(NamedTuple):
    """A call of a routine at a level. If the routine reads a state, it is this one."""

    routine: Routine
    level: Node
    state: StateSymbol | None


Part = Use | Step | None  # None is an item that is no move.


@dataclass(frozen=True)
class Joined:
    """A list that consists of those parts whose conditions hold, in order."""

    parts: tuple[tuple[Node, Part], ...]

    @staticmethod
    def of(sequence: "Joined | Items") -> "Joined":
        """Takes a sequence as a joined list. Raises `Unsupported` unless its items are written one by one."""
        if isinstance(sequence, Joined):
            return sequence
        if any(item.variables or not all(x.is_constant for x in item.key) for item in sequence.items):
            raise Unsupported("the moves must be written one by one, or come from a recursion")
        parts = []
        for item in sorted(sequence.items, key=lambda item: [x.constant for x in item.key]):
            parts += [(And(item.present, condition), step) for condition, step in _steps(item.value)]
        return Joined(tuple(parts))

    def __add__(self, other: "Joined") -> "Joined":
        return Joined(self.parts + other.parts)

    def where(self, condition: Node) -> "Joined":
        """This list where the condition holds, and the empty list elsewhere."""
        return Joined(tuple((And(condition, present), part) for present, part in self.parts))


def may_be_joined(program: Program) -> set[ast.AST]:
    """The parts of a program whose symbol may be `Joined`, because what uses them has a rule for that."""
    found: set[ast.AST] = {function.body for function in program.functions.values()}
    for node in program.spans:
        meant = program.names.get(node)
        match node:
            case ast.BinOp(left, ast.Add(), right) | ast.IfExp(_, left, right):
                found |= {left, right}
            case ast.Call(_, arguments) if isinstance(meant, Function) or meant in (WORDS["len"], WORDS["solves"]):
                found.update(arguments)
    return found


class RecursiveCalls(ABC):
    """Turns each call into a `Use` of a routine. One subclass is for the calls in a claim, and one for a rule's."""

    def __init__(self, lowering: "Lowering") -> None:
        self.lowering = lowering
        self.context = lowering.context

    @abstractmethod
    def takes(self, function: Function, arguments: list[Symbol]) -> bool:
        """Whether a call of a recursive definition is lowered here, and not by `recurrences.py`."""

    @abstractmethod
    def level_of(self, size: Node, states: Sequence[StateSymbol]) -> Node:
        """The level for a call with this first size, and with these states among its arguments."""

    @abstractmethod
    def note(self, use: Use, states: Sequence[StateSymbol]) -> None:
        """Records what the call needs in order to have a value. Each state needs at least `use.level` disks."""

    @abstractmethod
    def amount(self, use: Use) -> Node:
        """The number that the call gives, or the length of its list."""

    def solves(self, moves: Joined | Items, start: StateSymbol, goal: StateSymbol) -> Node:
        """Lowers the word `solves`, which a rule may not use."""
        raise Unsupported("a recursion may not itself use solves")

    def call(self, function: Function, arguments: list[Symbol]) -> Symbol:
        """The symbol of a call. It has a case for each value that the arguments other than the sizes may have."""
        sizes = [x for x in arguments if _is_size(x)]
        states = [x for x in arguments if isinstance(x, StateSymbol)]
        numbers = [x for x in arguments if isinstance(x, Node) and x.sort is Sort.NUMBER]
        if numbers and all(x.is_constant for x in numbers):
            return self.lowering.symbol(function.body, scope_of(function, arguments))  # The size is a constant.
        gives_number = _gives_number(self.context.program, function)
        if not sizes:
            raise Unsupported(f"'{function.name}' must be called with a size such as n, n - 1 or k - 2")
        given = one_given_state(states)
        level = self.level_of(sizes[0], states)
        choices = [_arguments(x, level) for x in arguments]
        if prod(map(len, choices)) > MOST_ROUTINES:
            raise Unsupported(f"the arguments of '{function.name}' may have too many values")
        uses = []
        for choice in product(*choices):
            condition = And(*(condition for condition, _ in choice))
            routine = Routine(function, tuple(argument for _, argument in choice))
            use = Use(routine, level, given if routine.reads_state else None)
            with self.context.given(condition):
                self.note(use, states)
            uses.append((condition, use))
        joined = Joined(tuple(uses))
        return self.length(joined) if gives_number else joined

    def length(self, joined: Joined) -> Node:
        """The sum of the amounts of the parts. Each written item counts as 1."""
        amounts = []
        for present, part in joined.parts:
            if present is not FALSE:
                amounts.append(If(present, self.amount(part) if isinstance(part, Use) else ONE, ZERO))
        return add(amounts)


def _gives_number(program: Program, function: Function) -> bool:
    """Whether a definition gives numbers, and not lists. Raises `Unsupported` if it gives neither."""
    types = program.result_types[function]
    if types != {NUMBER} and not all(isinstance(each, ListOf) for each in types):
        raise Unsupported(f"'{function.name}' calls itself, and so must give a number or a list")
    return types == {NUMBER}


def _is_size(argument: Symbol) -> bool:
    """Whether the argument is a unary variable plus a whole constant."""
    if not isinstance(argument, Node) or argument.sort is not Sort.NUMBER:
        return False
    return isinstance(argument.constant, int) and (argument - argument.constant).kind == "unary"


def leaves(node: Node) -> Alternatives[Node]:
    """The nodes among which some nested `If`s choose."""
    if not isinstance(node, nodes.If):
        return [(TRUE, node)]
    sides = [(node.condition, node.then), (Not(node.condition), node.otherwise)]
    return [(And(taken, condition), leaf) for taken, side in sides for condition, leaf in leaves(side)]


def towers_of(state: StateSymbol) -> Alternatives[Peg | None]:
    """The peg of each tower that a state may be, and None for any other state."""
    return [(condition, Peg(x.peg) if isinstance(x, nodes.Tower) else None) for condition, x in leaves(state.disks)]


def one_given_state(states: Sequence[StateSymbol]) -> StateSymbol | None:
    """The state among these that is not a tower, or None. Raises `Unsupported` if there are several."""
    found = set()
    for state in states:
        found |= {StateSymbol(x, state.size) for _, x in leaves(state.disks) if not isinstance(x, nodes.Tower)}
    if len(found) > 1:
        raise Unsupported("of the states that a recursion is given, starts from or ends at, all but one must be towers")
    return found.pop() if found else None


def _arguments(symbol: Symbol, level: Node) -> Alternatives[Argument]:
    if isinstance(symbol, StateSymbol):
        return [(condition, Disks(peg)) for condition, peg in towers_of(symbol)]
    if _is_size(symbol) and (symbol - level).is_constant:
        return [(TRUE, Size((symbol - level).integer))]
    return [(condition, Fixed(value, identity(value))) for condition, value in _values(symbol)]


def _values(symbol: Symbol) -> Alternatives[Symbol]:
    """Each constant that a symbol may stand for."""
    constant = value_of(symbol)
    if constant is not None:
        return [(TRUE, constant)]
    if isinstance(symbol, Node) and symbol.sort is Sort.TRUTH:
        return [(symbol, True), (Not(symbol), False)]
    if isinstance(symbol, PegSymbol) and isinstance(symbol.index, nodes.If):
        options = [(taken, _values(PegSymbol(index))) for taken, index in leaves(symbol.index)]
        return [(And(taken, condition), peg) for taken, pegs in options for condition, peg in pegs]
    values: Sequence[Number]
    if isinstance(symbol, PegSymbol):
        x, values = symbol.index, CLASSIC.all_pegs
    elif isinstance(symbol, Node) and few_values(symbol):
        x, values = symbol, few_values(symbol) or ()
    else:
        raise Unsupported("besides its size and one state, each argument of a recursion must have only a few values")
    alternatives = []
    none_so_far = TRUE
    for value in values[:-1]:
        is_value = Eq(x, value + 0)  # The sum turns a peg into its index.
        alternatives.append((And(none_so_far, is_value), value))
        none_so_far = And(none_so_far, Not(is_value))
    return [*alternatives, (none_so_far, values[-1])]


def _steps(item: Symbol) -> Alternatives[Step | None]:
    """The moves that an item of a list may be."""
    fields = item.values if isinstance(item, Items) else None
    if isinstance(item, MoveSymbol):
        fields = [item.disk, item.source, item.target]
    match fields:
        case [PegSymbol() as source, PegSymbol() as target]:
            disks: Alternatives[Node | None] = [(TRUE, None)]
        case [Node() as disk, PegSymbol() as source, PegSymbol() as target]:
            disks = list(leaves(disk))
        case _:
            return [(TRUE, None)]
    choices = product(disks, _values(source), _values(target))
    return [(And(x, y, z), Step(d, p, q)) for (x, d), (y, p), (z, q) in choices]
