"""Lean's terms as Python data. Both the statement and the proof of a claim are made of them.

A bound variable is stored as the number of binders between it and its own binder (a de Bruijn index).
So terms that differ only in the names of bound variables are equal, and a substitution cannot capture a variable.
"""

import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import TypeAlias


@dataclass(frozen=True)
class LeanType:
    """A type such as `Number`, or `List` or `×` applied to other types."""

    name: str
    parameters: tuple["LeanType", ...] = ()


def list_type(item: LeanType) -> LeanType:
    return LeanType("List", (item,))


def pair_type(first: LeanType, second: LeanType) -> LeanType:
    return LeanType("×", (first, second))


NUMBER = LeanType("Number")
PROP = LeanType("Prop")
BOOL = LeanType("Bool")
PEG = LeanType("Peg")
MOVE = LeanType("Move")
STATE = list_type(PEG)
PATH = list_type(STATE)
_SERIAL_NUMBERS = itertools.count()


@dataclass(frozen=True)
class Variable:
    """A free variable. The serial number tells it from others with the same name."""

    name: str
    type: LeanType
    serial: int = field(default_factory=_SERIAL_NUMBERS.__next__)


@dataclass(frozen=True)
class BoundVariable:
    index: int
    type: LeanType


@dataclass(frozen=True)
class Numeral:
    value: Fraction
    type: LeanType = NUMBER


@dataclass(frozen=True)
class Lambda:
    """A function of one variable. Its `type` is the type of its body."""

    name: str = field(compare=False)
    variable_type: LeanType
    body: "Term"

    @property
    def type(self) -> LeanType:
        return self.body.type

    def applied(self, argument: "Term") -> "Term":
        """The body, with the argument in place of the variable."""
        return _opened(self.body, argument, 0)


@dataclass(frozen=True)
class Descent:
    """Why a recursive definition ends. Lean checks this.

    A call lowers the `size` by one of the `steps`, or else goes to a definition of a lower `rank`. All ranks are below
    `ranks`. Definitions that call each other have the same `group`. Below the size `lowest`, none calls another.
    """

    group: object
    size: Variable
    lowest: int
    steps: tuple[int, ...]
    rank: int
    ranks: int


@dataclass(eq=False)
class Definition:
    """One of the user's definitions, for one list of types of arguments. A recursive one gets its body later."""

    name: str
    parameters: tuple[Variable, ...]
    body: "Term"
    descent: Descent | None = None


@dataclass(frozen=True)
class Call:
    """A word, an operator, a quantifier or a definition, with its arguments.

    `origin` is the part of the user's claim that it stands for, and is used only in messages.
    """

    head: str | Definition
    arguments: tuple["Term", ...]
    type: LeanType
    origin: str = field(default="", compare=False)

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash((self.head, self.arguments))


Term: TypeAlias = Variable | BoundVariable | Numeral | Lambda | Call

_RESULT_TYPES = {
    NUMBER: "% min max abs floor ceil len sum mean minimum maximum index top distance disk power_x power_y "
    "count_shortest_paths bit_and bit_or xor common_bits popcount trailing_zeros binomial ones_modulo nat power code",
    PROP: "True False ¬ ∧ ∨ → ↔ = ≠ < ≤ > ≥ ∈ ⊆ ∀ ∃ ∀Binary ∃Binary ∀Unary ∃Unary Whole Natural CanMove "
    "on_shortest_path solves "
    "Divides Rising ItemsAbove Nearer Visits On IsDistance HasTwoPaths IsCommonBits OnesBetween",
    BOOL: "decide true false",
    PEG: "a b c peg source target",
    MOVE: "move",
    STATE: "pegs tower after without_largest",
    PATH: "states neighbours shortest_path",
    list_type(PATH): "shortest_paths",
    list_type(MOVE): "moves",
    list_type(NUMBER): "range range_by disks stack sorted places_of_ones",
}
_RESULT_TYPE_OF = {head: result for result, heads in _RESULT_TYPES.items() for head in heads.split()}
# On a move graph, each of these words has a namesake that takes the arcs first.
WITH_ARCS = {
    "CanMove": "CanMoveAlong",
    "after": "after_along",
    "neighbours": "neighbours_along",
    "distance": "distance_along",
    "on_shortest_path": "on_shortest_path_along",
    "solves": "solves_along",
}
_RESULT_TYPE_OF |= {namesake: _RESULT_TYPE_OF[word] for word, namesake in WITH_ARCS.items()}
_KEEP_THE_TYPE = ("+", "-", "*", "/", "^", "negative", "++", "filter", "take", "drop", "reverse", "distinct")
WORDS = frozenset([*_RESULT_TYPE_OF, *_KEEP_THE_TYPE, "item", "map", "flat_map", "zip", "enumerate"])


def item_type(items: Term) -> LeanType:
    return items.type.parameters[0]


def _result_type(head: str, arguments: Sequence[Term]) -> LeanType:
    match head:
        case "item" | ".1":
            return arguments[0].type.parameters[0]
        case ".2":
            return arguments[0].type.parameters[1]
        case "if" | "let" | "flat_map" | "::":
            return arguments[1].type
        case "map":
            return list_type(arguments[1].type)
        case ",":
            return pair_type(arguments[0].type, arguments[1].type)
        case "zip":
            return list_type(pair_type(item_type(arguments[0]), item_type(arguments[1])))
        case "enumerate":
            return list_type(pair_type(NUMBER, item_type(arguments[0])))
    if head in _KEEP_THE_TYPE:
        return arguments[0].type
    return _RESULT_TYPE_OF[head]


def call(head: str, *arguments: Term) -> Call:
    """Applies a word or an operator. A quantifier over a list takes the list and a `Lambda`."""
    return Call(head, arguments, _result_type(head, arguments))


TRUE = call("True")
FALSE = call("False")
PEGS = (call("a"), call("b"), call("c"))


def numeral(value: int | Fraction) -> Numeral:
    return Numeral(Fraction(value))


def listed(items: Sequence[Term], type_of_items: LeanType) -> Term:
    """The list of these items, as a chain of `::`."""
    result = Call("[]", (), list_type(type_of_items))
    for item in reversed(items):
        result = call("::", item, result)
    return result


def chained(connective: str, operands: Sequence[Term], last: Term) -> Term:
    """Joins the operands and then `last` by a connective, with the brackets to the right."""
    result = last
    for operand in reversed(operands):
        result = call(connective, operand, result)
    return result


def items_of(term: Term) -> list[Term] | None:
    """The items of a list that is written out, or None for any other term."""
    items = []
    while isinstance(term, Call) and term.head == "::":
        item, term = term.arguments
        items.append(item)
    return items if head_of(term) == "[]" else None


def head_of(term: Term) -> str | Definition | None:
    return term.head if isinstance(term, Call) else None


def abstracted(variable: Variable, body: Term) -> Lambda:
    """The function that maps the variable to the body."""
    return Lambda(variable.name, variable.type, _closed(body, variable, 0))


def for_each(head: str, items: Term, name: str, body: Callable[[Term], Term]) -> Call:
    """Applies a quantifier, `map` or `filter` to a list and to a function of its item."""
    variable = Variable(name, item_type(items))
    return call(head, items, abstracted(variable, body(variable)))


def with_parts(term: Term, change: Callable[[Term], Term]) -> Term:
    """The term with each of its direct parts changed."""
    match term:
        case Call():
            return Call(term.head, tuple([change(part) for part in term.arguments]), term.type, term.origin)
        case Lambda():
            return replace(term, body=change(term.body))
    return term


def replaced(term: Term, replacements: Mapping[Term, Term]) -> Term:
    """Replaces all occurrences of some terms, which have no loose bound variables, at once."""
    if term in replacements:
        return replacements[term]
    return with_parts(term, lambda part: replaced(part, replacements))


def subterms(term: Term) -> Iterator[Term]:
    """The term and all that it contains, the outermost first and from left to right."""
    pending = [term]
    while pending:
        current = pending.pop()
        yield current
        if isinstance(current, Call):
            pending.extend(reversed(current.arguments))
        elif isinstance(current, Lambda):
            pending.append(current.body)


def has_a_variable(term: Term) -> bool:
    """Whether the term has a free variable."""
    return any(isinstance(part, Variable) for part in subterms(term))


def is_closed(term: Term, depth: int = 0) -> bool:
    """Whether the term has the binder of each of its bound variables, apart from the innermost `depth`."""
    match term:
        case BoundVariable(index):
            return index < depth
        case Lambda():
            return is_closed(term.body, depth + 1)
        case Call():
            return all(is_closed(argument, depth) for argument in term.arguments)
    return True


def _opened(term: Term, argument: Term, depth: int) -> Term:
    if isinstance(term, BoundVariable) and term.index == depth:
        return argument
    inner_depth = depth + 1 if isinstance(term, Lambda) else depth
    return with_parts(term, lambda part: _opened(part, argument, inner_depth))


def _closed(term: Term, variable: Variable, depth: int) -> Term:
    if term == variable:
        return BoundVariable(depth, variable.type)
    inner_depth = depth + 1 if isinstance(term, Lambda) else depth
    return with_parts(term, lambda part: _closed(part, variable, inner_depth))
