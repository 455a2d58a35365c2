"""Follows a list of moves on states whose smaller disks are not known one by one. `Transfers.lean` has the theorems."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from hanoi_proofs.lean.automata.blocks import BY_KERNEL
from hanoi_proofs.lean.printing import explicit
from hanoi_proofs.lean.proof.linear import comparison_in, identity
from hanoi_proofs.lean.proof.recursion.guesses import Window
from hanoi_proofs.lean.proof.recursion.instances import Instances, Invocation
from hanoi_proofs.lean.terms import FALSE, PEG, PEGS, TRUE, Call, Term, call, listed, numeral

Pegs = tuple[Term, ...]
Shape = tuple[Term, Pegs]
"""Where the smaller disks are, and then the peg of each of the next larger disks.

The smaller disks are a tower on a peg, or else lie as they do in a state.
"""


@dataclass(frozen=True)
class Contract:
    """In its window, an instance takes its disks to a tower on `target`.

    They start as a tower on `source`. If that is None, they start as they lie in the state that the instance reads.
    """

    source: Term | None
    target: Term
    window: Window


@dataclass(frozen=True)
class Way:
    """`proof` shows that some moves do their job if the condition holds."""

    condition: Term
    proof: str

    def or_else(self, other: "Way") -> "Way":
        return Way(call("∨", self.condition, other.condition), f"(Transfer.either {self.proof} {other.proof})")


NEVER = Way(FALSE, "Transfer.never")
Calls = Callable[[Invocation], tuple[Contract, Way]]


def smallest_disks(place: Term, height: Term) -> Term:
    """A tower on a peg, or the smallest disks of a state."""
    return call("tower" if place.type == PEG else "take", place, height)


@dataclass(frozen=True)
class Follower:
    """Follows moves on states that have `base` smaller disks, and then some larger disks that are written out."""

    instances: Instances
    is_allowed: Callable[[Term, Term], bool]
    base: Term
    calls: Calls

    def ways(self, moves: Term, shape: Shape) -> Mapping[Shape, Way]:
        """Each shape that the moves may lead to. Which it is may depend on the size."""
        match moves:
            case Call("[]"):
                return {shape: Way(TRUE, f"(Transfer.nil {self._text(shape)})")}
            case Call("::", (move, later)):
                return self._after_move(move, later, shape)
            case Call("++", (left, right)):
                return self._one_after_another(left, right, shape)
            case Call("if", (test, yes, no)):
                return _either(test, self.ways(yes, shape), self.ways(no, shape))
        found = self.instances.of_call(moves)
        return self._after_call(found, shape) if found else {}

    def _text(self, shape: Shape) -> str:
        return explicit(call("++", smallest_disks(shape[0], self.base), listed(shape[1], PEG)))

    def _one_after_another(self, left: Term, right: Term, shape: Shape) -> Mapping[Shape, Way]:
        ways = {}
        for middle, first in self.ways(left, shape).items():
            for end, second in self.ways(right, middle).items():
                proof = f"(Transfer.append {self._text(middle)} {first.proof} {second.proof})"
                ways[end] = Way(call("∧", first.condition, second.condition), proof)
        return ways

    def _after_move(self, move: Term, later: Term, shape: Shape) -> Mapping[Shape, Way]:
        match move:
            case Call(",", (disk, Call(",", (p, q)))):
                disks = [disk]
            case Call(",", (p, q)):
                disks = []
            case _:
                return {}
        tower, larger = shape
        after = after_move(larger, p, q)
        if after is None or tower not in PEGS or tower in (p, q) or q not in PEGS or not self.is_allowed(p, q):
            return {}
        arguments = [tower, p, q, listed(larger, PEG), listed(after, PEG)]
        position = numeral(larger.index(p) + 1)
        ways = {}
        for end, way in self.ways(later, (tower, after)).items():
            if disks:
                condition: Term = call("∧", call("=", disks[0], call("+", self.base, position)), way.condition)
                lemma = f"Transfer.triple natural {' '.join(map(explicit, [*arguments, *disks, position]))}"
            else:
                condition = way.condition
                lemma = f"Transfer.pair natural {' '.join(map(explicit, arguments))}"
            ways[end] = Way(condition, f"({lemma} {way.proof} {BY_KERNEL})")
        return ways

    def _after_call(self, invocation: Invocation, shape: Shape) -> Mapping[Shape, Way]:
        contract, way = self.calls(invocation)
        smaller, larger = shape
        height = contract.window.height(invocation)
        count = difference(height, self.base)
        source = contract.source or invocation.state
        if count is None or count < 0 or (smaller, larger[:count]) != (source, (source,) * count):
            return {}
        arguments = " ".join(map(explicit, (source, contract.target, height)))
        rest = explicit(listed(larger[count:], PEG))
        if contract.source is None:
            proof = f"(Transfer.call_with_state {arguments} {rest} {way.proof} {identity(height, self.base)})"
        else:
            is_the_sum = identity(height, call("+", self.base, numeral(count)))
            proof = f"(Transfer.call natural {arguments} {count} {rest} {way.proof} {is_the_sum})"
        return {(contract.target, (contract.target,) * count + larger[count:]): Way(way.condition, proof)}


def _either(test: Term, yes: Mapping[Shape, Way], no: Mapping[Shape, Way]) -> Mapping[Shape, Way]:
    ways = {}
    for end in [*yes, *no]:
        first = yes.get(end, NEVER)
        second = no.get(end, NEVER)
        condition = call("∧", call("→", test, first.condition), call("→", call("¬", test), second.condition))
        ways[end] = Way(condition, f"(Transfer.choice {explicit(test)} {first.proof} {second.proof})")
    return ways


def after_move(pegs: Pegs, source: Term, target: Term) -> Pegs | None:
    """The pegs of the disks after a move, from the smallest disk on. It is None if the move is illegal."""
    if source not in pegs or target in pegs[: pegs.index(source) + 1]:
        return None
    disk = pegs.index(source)
    return (*pegs[:disk], target, *pegs[disk + 1 :])


def difference(x: Term, y: Term) -> int | None:
    """The number by which x exceeds y, if that is a whole constant."""
    comparison = comparison_in(call("=", x, y))
    assert comparison is not None
    return None if comparison.factors or comparison.constant.denominator != 1 else int(comparison.constant)
