"""Rules that give the type of a call from the types of its arguments."""

from collections.abc import Callable, Sequence

from hanoi_proofs.claims.language.types import (
    BOOLEAN,
    MOVE,
    NOTHING,
    NUMBER,
    PEG,
    STATE,
    TEXT,
    ListOf,
    SetOf,
    TupleOf,
    Type,
    describe,
    is_ordered,
    item_of,
    join,
)

Signature = Callable[[Sequence[Type]], Type]
_WAYS_TO_WRITE_A_MOVE: tuple[Type, ...] = (MOVE, TupleOf((PEG, PEG)), TupleOf((NUMBER, PEG, PEG)))


class Misfit(Exception):
    """The argument at `position` is not `wanted`. With no position, the number of arguments is wrong."""

    def __init__(self, position: int | None = None, wanted: str = "") -> None:
        self.position = position
        self.wanted = wanted


def takes(*parameters: Type, optional: int = 0, gives: Type) -> Signature:
    """Makes the signature of a word with fixed types. The last `optional` parameters may be left out."""

    def signature(arguments: Sequence[Type]) -> Type:
        if not len(parameters) - optional <= len(arguments) <= len(parameters):
            raise Misfit
        for position, argument in enumerate(arguments):
            parameter = parameters[position]
            if join(argument, parameter) != parameter:
                raise Misfit(position, describe(parameter))
        return gives

    return signature


def _item(
    arguments: Sequence[Type],
    wanted: str,
    fits: Callable[[Type], bool] = lambda item: True,
) -> Type:
    """The type of the items of a call's only argument. `wanted` describes the sequences whose items fit."""
    if len(arguments) != 1:
        raise Misfit
    item = item_of(arguments[0])
    if item is None or not fits(item):
        raise Misfit(0, wanted)
    return item


def of_state(arguments: Sequence[Type]) -> Type:
    """`state` takes text in quotes or a list of pegs, and gives a state."""
    if len(arguments) != 1:
        raise Misfit
    is_list_of_pegs = join(arguments[0], ListOf(PEG)) == ListOf(PEG)
    if not (is_list_of_pegs or arguments[0] is TEXT):
        raise Misfit(0, "text in quotes or a list of pegs")
    return STATE


def of_solves(arguments: Sequence[Type]) -> Type:
    """`solves` takes a sequence of moves and two states, and gives a truth value."""
    if len(arguments) != 3:
        raise Misfit
    _item(arguments[:1], "a list of moves, each from a path or written (p, q) or (d, p, q)", _is_move)
    return takes(arguments[0], STATE, STATE, gives=BOOLEAN)(arguments)


def _is_move(item: Type) -> bool:
    return any(join(item, way) == way for way in _WAYS_TO_WRITE_A_MOVE)


def of_quantifier(arguments: Sequence[Type]) -> Type:
    """`all` and `any` take a sequence of truth values, and give a truth value."""
    _item(arguments, describe(ListOf(BOOLEAN)), lambda item: item in (BOOLEAN, NOTHING))
    return BOOLEAN


def of_set(arguments: Sequence[Type]) -> Type:
    """`set` takes a sequence, and gives a set of its items."""
    return SetOf(_item(arguments, "a sequence of like items"))


def of_enumerate(arguments: Sequence[Type]) -> Type:
    """`enumerate` takes a sequence and perhaps a number, and gives pairs of a number and an item."""
    if len(arguments) > 2:
        raise Misfit
    item = _item(arguments[:1], "a sequence of like items")
    if join(NUMBER, *arguments[1:]) is not NUMBER:
        raise Misfit(1, describe(NUMBER))
    return ListOf(TupleOf((NUMBER, item)))


def of_sum(arguments: Sequence[Type]) -> Type:
    """`sum` and `mean` take a sequence of numbers or of truth values, and give a number."""
    _item(arguments, "a list of numbers or of truth values", lambda item: item in (NUMBER, BOOLEAN, NOTHING))
    return NUMBER


def of_len(arguments: Sequence[Type]) -> Type:
    """`len` takes any sequence, even a tuple of unlike items, and gives a number."""
    if len(arguments) != 1 or not isinstance(arguments[0], TupleOf):
        _item(arguments, "a sequence")
    return NUMBER


def of_sorted(arguments: Sequence[Type]) -> Type:
    """`sorted` takes a sequence of ordered items, and gives a list of them."""
    return ListOf(_item(arguments, "a list of numbers, of pegs, or of sequences of those", is_ordered))


def of_extreme(arguments: Sequence[Type]) -> Type:
    """`min` and `max` take one sequence of ordered items, or several such items, and give one of them."""
    if len(arguments) < 2:
        return _item(arguments, "a list of numbers, of pegs, or of sequences of those", is_ordered)
    common: Type = NOTHING
    for position, argument in enumerate(arguments):
        if not is_ordered(argument):
            raise Misfit(position, "a number, a peg, or a sequence of those")
        joined = join(common, argument)
        if joined is None:
            raise Misfit(position, describe(common))
        common = joined
    return common


def of_zip(arguments: Sequence[Type]) -> Type:
    """`zip` takes one or more sequences, and gives tuples with an item from each."""
    if not arguments:
        raise Misfit
    items = []
    for position, argument in enumerate(arguments):
        item = item_of(argument)
        if item is None:
            raise Misfit(position, "a list")
        items.append(item)
    return ListOf(TupleOf(tuple(items)))
