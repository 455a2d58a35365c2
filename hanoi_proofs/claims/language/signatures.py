"""Rules that give the type of a call from the types of its arguments."""

from collections.abc import Callable, Sequence

from hanoi_proofs.claims.language.types import (
    BOOLEAN,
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


class Misfit(Exception):
    """The argument at `position` is not `wanted`. With no position, the number of arguments is wrong."""

    def __init__(self, position: int | None = None, wanted: str = "") -> None:
        self.position, self.wanted = position, wanted


def takes(*parameters: Type, optional: int = 0, gives: Type) -> Signature:
    def signature(arguments: Sequence[Type]) -> Type:
        if not len(parameters) - optional <= len(arguments) <= len(parameters):
            raise Misfit
        for position, (argument, parameter) in enumerate(zip(arguments, parameters, strict=False)):
            if join(argument, parameter) != parameter:
                raise Misfit(position, describe(parameter))
        return gives

    return signature


def _item(arguments: Sequence[Type], wanted: str, fits: Callable[[Type], bool]) -> Type:
    if len(arguments) != 1:
        raise Misfit
    item = item_of(arguments[0])
    if item is None or not fits(item):
        raise Misfit(0, wanted)
    return item


def of_state(arguments: Sequence[Type]) -> Type:
    if len(arguments) != 1:
        raise Misfit
    if arguments[0] is not TEXT and join(arguments[0], ListOf(PEG)) != ListOf(PEG):
        raise Misfit(0, "text in quotes or a list of pegs")
    return STATE


def of_quantifier(arguments: Sequence[Type]) -> Type:
    _item(arguments, describe(ListOf(BOOLEAN)), lambda item: item in (BOOLEAN, NOTHING))
    return BOOLEAN


def of_set(arguments: Sequence[Type]) -> Type:
    return SetOf(_item(arguments, "a sequence of like items", lambda item: True))


def of_enumerate(arguments: Sequence[Type]) -> Type:
    if len(arguments) > 2:
        raise Misfit
    item = _item(arguments[:1], "a sequence of like items", lambda item: True)
    if join(NUMBER, *arguments[1:]) is not NUMBER:
        raise Misfit(1, describe(NUMBER))
    return ListOf(TupleOf((NUMBER, item)))


def of_sum(arguments: Sequence[Type]) -> Type:
    _item(arguments, "a list of numbers or of truth values", lambda item: item in (NUMBER, BOOLEAN, NOTHING))
    return NUMBER


def of_len(arguments: Sequence[Type]) -> Type:
    if len(arguments) != 1 or not isinstance(arguments[0], TupleOf):
        _item(arguments, "a sequence", lambda item: True)
    return NUMBER


def of_sorted(arguments: Sequence[Type]) -> Type:
    return ListOf(_item(arguments, "a list of numbers, of pegs, or of sequences of those", is_ordered))


def of_extreme(arguments: Sequence[Type]) -> Type:
    if len(arguments) < 2:
        return _item(arguments, "a list of numbers, of pegs, or of sequences of those", is_ordered)
    common: Type = NOTHING
    for position, argument in enumerate(arguments):
        if not is_ordered(argument):
            raise Misfit(position, "a number, a peg, or a sequence of those")
        if not (joined := join(common, argument)):
            raise Misfit(position, describe(common))
        common = joined
    return common


def of_zip(arguments: Sequence[Type]) -> Type:
    if not arguments:
        raise Misfit
    items = []
    for position, argument in enumerate(arguments):
        if not (item := item_of(argument)):
            raise Misfit(position, "a list")
        items.append(item)
    return ListOf(TupleOf(tuple(items)))
