"""Guesses what an instance gives at every size, from what it gives at small sizes."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import Any

from hanoi_proofs.lean.proof.obstacles import Obstacle
from hanoi_proofs.lean.proof.recursion.instances import NO_STATE, Instance, Instances, Invocation
from hanoi_proofs.lean.proof.recursion.lengths import length_of
from hanoi_proofs.lean.proof.sequences import Sequences
from hanoi_proofs.lean.terms import BOOL, FALSE, PEG, PEGS, Term, call, chained, listed, numeral, replaced, subterms
from hanoi_proofs.logic.sequences import least_recurrence

_TERMS = 100
_HIGHEST_ORDER = 45
_LONGEST_PERIOD = 12
_LAST_EXCEPTION = 3
_MOST_BITS = 20_000
_NOT_LINEAR = "calls a recursive definition that is not a linear recurrence"
SAMPLE_DISKS = 3
EXTRA_DISKS = (0, 1, -1, 2, -2)  # By how much the number of disks that a call is about may exceed its size.


@dataclass(frozen=True)
class Window:
    """The calls from the size `first` on. Each is about the smallest `size + extra` disks."""

    first: int
    extra: int

    def height(self, invocation: Invocation) -> Term:
        return call("+", invocation.size, numeral(self.extra)) if self.extra else invocation.size

    def premises(self, invocation: Invocation) -> tuple[Term, ...]:
        """Says that the call is in the window, and that its state has those disks."""
        from_first = call("≤", numeral(self.first), invocation.size)
        if not invocation.instance.reads_a_state:
            return (from_first,)
        return from_first, call("≤", self.height(invocation), call("len", invocation.state))


@dataclass(frozen=True)
class Guess:
    """The closed form of a call. It is meant for every whole size, or else for those of a window."""

    form: Callable[[Invocation], Term]
    window: Window | None = None


def samples(instance: Instance, extra: int) -> Iterator[tuple[Invocation, tuple[Term, ...]]]:
    """Calls with each small state, each with the pegs of the disks that it should be about."""
    for pegs in product(PEGS, repeat=SAMPLE_DISKS):
        for height in range(SAMPLE_DISKS + 1):
            if height - extra >= instance.lowest:
                yield Invocation(instance, numeral(height - extra), listed(pegs, PEG)), pegs[:height]


def first_of_window(instance: Instance, extra: int) -> int:
    return max(instance.lowest, -extra)


class Guesser:
    """The value of an instance that gives lists is taken to be their length."""

    def __init__(self, instances: Instances, sequences: Sequences) -> None:
        self._instances = instances
        self._sequences = sequences
        self._values: dict[Invocation, Any] = {}

    def guess(self, instance: Instance) -> Guess:
        if instance.reads_a_state:
            return self._about_a_state(instance)
        lowest = instance.lowest
        values = [self._value(Invocation(instance, numeral(lowest + place), NO_STATE)) for place in range(_TERMS)]

        def form(invocation: Invocation) -> Term:
            size = invocation.size
            is_too_small = call("<", size, numeral(lowest))
            if instance.type == BOOL:
                return call("if", is_too_small, instance.default, call("decide", _pattern(values, size, lowest)))
            number = _by_a_power_of_two(values, size, lowest) or self._recurrence(values, size, lowest)
            return call("if", is_too_small, numeral(0), number)

        return Guess(form)

    def _about_a_state(self, instance: Instance) -> Guess:
        """A truth value is guessed to be true, and a number to be the distance of the smallest disks to a tower."""
        for extra in EXTRA_DISKS:
            window = Window(first_of_window(instance, extra), extra)
            values = [(self._value(invocation), pegs) for invocation, pegs in samples(instance, extra)]
            if instance.type == BOOL and all(value for value, _ in values):
                return Guess(lambda invocation: call("true"), window)
            for goal in PEGS:
                if instance.type != BOOL and all(value == _distance(pegs, goal) for value, pegs in values):
                    return _distance_to_a_tower(goal, window)
        raise Obstacle("calls a recursive definition that reads a state, and does not give its distance to a tower")

    def _recurrence(self, values: Sequence[Any], size: Term, lowest: int) -> Term:
        coefficients = least_recurrence(list(values)) or (0,)
        order = len(coefficients)
        if order > _HIGHEST_ORDER:
            raise Obstacle(_NOT_LINEAR)
        last = []
        for back, weight in enumerate(coefficients):
            assert isinstance(weight, int | Fraction)
            if weight:
                last.append((order - 1 - back, Fraction(weight)))
        return self._sequences.recurrent(values[:order], last, call("-", size, numeral(lowest)))

    def _value(self, invocation: Invocation) -> Any:
        if invocation.instance.type == BOOL:
            return self._instances.value_of(invocation.term)
        if invocation not in self._values:
            gives_lists = invocation.instance.gives_lists
            value = Fraction(self._length(invocation) if gives_lists else self._instances.value_of(invocation.term))
            if sum(part.bit_length() for part in value.as_integer_ratio()) > _MOST_BITS:
                raise Obstacle(_NOT_LINEAR)
            self._values[invocation] = value
        return self._values[invocation]

    def _length(self, invocation: Invocation) -> Any:
        """A list would be too long to make, so its length is worked out from those of its parts."""
        if self._instances.value_of(invocation.size) < invocation.instance.lowest:
            return 0
        length, _ = length_of(invocation.body)
        inner_lengths: dict[Term, Term] = {}
        for term in subterms(length):
            inner = self._instances.of_call(term)
            if inner and inner.instance.gives_lists:
                size = numeral(self._instances.value_of(inner.size))
                inner_lengths[call("len", term)] = numeral(self._value(Invocation(inner.instance, size, inner.state)))
        return self._instances.value_of(replaced(length, inner_lengths))


def _distance(pegs: Sequence[Term], goal: Term) -> int:
    """The distance from a state to a tower."""
    distance = 0
    for place, peg in reversed(list(enumerate(pegs))):
        if peg != goal:
            distance += 2**place
            goal = next(other for other in PEGS if other not in (peg, goal))
    return distance


def _distance_to_a_tower(goal: Term, window: Window) -> Guess:
    def form(invocation: Invocation) -> Term:
        height = window.height(invocation)
        return call("distance", call("take", invocation.state, height), call("tower", goal, height))

    return Guess(form, window)


def _by_a_power_of_two(values: Sequence[Fraction], size: Term, lowest: int) -> Term | None:
    """The values as x * 2^size + y, if all but the first few are that. Automata take any comparison with this form."""
    powers = [Fraction(2) ** (lowest + place) for place in range(len(values))]
    factor = (values[-1] - values[-2]) / (powers[-1] - powers[-2])
    constant = values[-1] - factor * powers[-1]
    exceptions = [place for place, value in enumerate(values) if value != factor * powers[place] + constant]
    if exceptions and exceptions[-1] > _LAST_EXCEPTION:
        return None
    form = call("+", call("*", numeral(factor), call("^", numeral(2), size)), numeral(constant))
    for place in exceptions:
        form = call("if", call("=", size, numeral(lowest + place)), numeral(values[place]), form)
    return form


def _pattern(truths: list[bool], size: Term, lowest: int) -> Term:
    """The sizes at which the values are true, if those repeat from some size on."""
    for period in range(1, _LONGEST_PERIOD + 1):
        changes = [place for place in range(len(truths) - period) if truths[place] != truths[place + period]]
        start = changes[-1] + 1 if changes else 0
        if start <= _HIGHEST_ORDER:
            break
    else:
        raise Obstacle("calls a recursive definition whose truth values follow no simple pattern")
    cases = [call("=", size, numeral(lowest + place)) for place in range(start) if truths[place]]
    for place in range(start, start + period):
        case = call("≤", numeral(lowest + place), size)
        if period > 1:
            remainder = call("%", size, numeral(period))
            case = call("∧", case, call("=", remainder, numeral((lowest + place) % period)))
        if truths[place]:
            cases.append(case)
    return chained("∨", cases, FALSE)
