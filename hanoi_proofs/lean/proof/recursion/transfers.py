"""Proves that a list of moves takes a tower to another peg, by the theorems of `Transfers.lean`.

What an instance does is its contract. That is guessed from its moves at small sizes, and then proved by induction.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from hanoi_proofs.lean.printing import explicit
from hanoi_proofs.lean.proof.constants import python_value
from hanoi_proofs.lean.proof.linear import comparison_in, identity
from hanoi_proofs.lean.proof.obstacles import Obstacle
from hanoi_proofs.lean.proof.recursion.induction import Induction, is_a_whole_size
from hanoi_proofs.lean.proof.recursion.instances import Instance, Instances
from hanoi_proofs.lean.proof.steps import Goal, Step
from hanoi_proofs.lean.proof.variables import standard_variables
from hanoi_proofs.lean.proof.workshop import Workshop
from hanoi_proofs.lean.terms import (
    FALSE,
    NUMBER,
    PEG,
    PEGS,
    TRUE,
    Call,
    Term,
    Variable,
    abstracted,
    call,
    listed,
    numeral,
    replaced,
    subterms,
)

_SMALL_SIZES = 7  # Up to this size, a case that the general argument misses is evaluated.
_NO_TRANSFER = "has a recursive definition that does not take a tower from one peg to another"
_BY_KERNEL = "(by decide +kernel)"

Pegs = tuple[Term, ...]
Shape = tuple[Term, Pegs]  # The peg of a tower of unknown height, and the pegs of the next larger disks.


@dataclass(frozen=True)
class _Contract:
    """From the size `first` on, the instance takes a tower of `size + extra` disks from `source` to `target`."""

    source: Term
    target: Term
    extra: int
    first: int

    def height(self, size: Term) -> Term:
        return call("+", size, numeral(self.extra)) if self.extra else size


@dataclass(frozen=True)
class _Way:
    """`proof` shows that some moves do their job if the condition holds."""

    condition: Term
    proof: str


_NEVER = _Way(FALSE, "Transfer.never")
Calls = Callable[[Instance, Term], tuple[_Contract, _Way]]


class Transfers:
    """`prove` gives a Lean term that proves a formula with no free variable, or raises `Obstacle`."""

    def __init__(self, workshop: Workshop, instances: Instances, prove: Callable[[Term], str]) -> None:
        self._workshop = workshop
        self._instances = instances
        self._prove = prove
        self._proved: dict[Instance, tuple[_Contract, str]] = {}
        self._word = call("solves")  # The word without its last three arguments. It is the same in a whole claim.

    def step(self, goal: Goal) -> Step | None:
        """The step for a goal that some moves solve the puzzle between two towers. It is None for any other goal."""
        match goal.formula:
            case Call("solves" | "solves_along", (*arcs, moves, start, end)) as formula:
                self._word = replace(formula, arguments=tuple(arcs))
            case _:
                return None
        match start, end, list(standard_variables(goal.formula)):
            case Call("tower", (p, height)), Call("tower", (q, same)), [variable] if goal.side and same == height:
                folded, is_the_same = self._instances.folded(moves)
                way = self._way(moves, folded, is_the_same, (p, q), height, variable, self._proved_call)
                return Step(way.condition, f"(Bound.of_implication {way.proof})")
        raise Obstacle("is proved in Lean only as a fact about moves from one tower to another")

    def _solves(self, moves: Term, source: Term, target: Term, height: Term) -> Term:
        towers = [call("tower", peg, height) for peg in (source, target)]
        return replace(self._word, arguments=(*self._word.arguments, moves, *towers))

    def _proved_call(self, instance: Instance, size: Term) -> tuple[_Contract, _Way]:
        if instance not in self._proved:
            self._prove_together(self._instances.called_by(instance))
        contract, theorem = self._proved[instance]
        condition = call("∧", is_a_whole_size(instance, size), call("≤", numeral(contract.first), size))
        return contract, _Way(
            condition, f"(fun known => {theorem} {explicit(size)} (And.left known) (And.right known))"
        )

    def _prove_together(self, group: list[Instance]) -> None:
        contracts = {instance: self._guess(instance) for instance in group}
        k = Variable("k", NUMBER)
        properties = {}
        for instance, contract in contracts.items():
            transfers = self._solves(instance.at(k), contract.source, contract.target, contract.height(k))
            properties[instance] = abstracted(k, call("→", call("≤", numeral(contract.first), k), transfers))
        induction = Induction(properties)

        def inner_call(instance: Instance, size: Term) -> tuple[_Contract, _Way]:
            if instance.descent.group != group[0].descent.group:
                return self._proved_call(instance, size)
            condition = call("≤", numeral(contracts[instance].first), size)
            return contracts[instance], _Way(condition, induction.hypothesis(instance, size))

        steps = []
        j = induction.variable
        for instance, contract in contracts.items():
            body, unfolded = self._instances.unfolded(instance, induction.size)
            pegs = (contract.source, contract.target)
            height = contract.height(induction.size)
            way = self._way(instance.at(induction.size), body, unfolded, pegs, height, j, inner_call)
            always = call("→", call("≤", numeral(contract.first), induction.size), way.condition)
            holds = f"{self._prove(call('∀Unary', abstracted(j, always)))} {j.name} {j.fact_name}"
            steps.append(f"fun from_first => {way.proof} ({holds} from_first)")
        below = [f"not_yet small {_BY_KERNEL}"] * len(group)
        for instance, theorem in zip(group, induction.theorems(self._workshop.script, below, steps), strict=True):
            self._proved[instance] = contracts[instance], theorem

    def _way(
        self, moves: Term, body: Term, is_body: str, pegs: Pegs, height: Term, variable: Term, calls: Calls
    ) -> _Way:
        """Shows that the moves take a tower between the two pegs. `is_body` proves that they are `body`."""
        source, target = pegs
        falls = [0]
        for term in subterms(body):
            found = self._instances.of_call(term)
            if found and term.type == moves.type:
                falls.append(_difference(height, calls(*found)[0].height(found[1])) or 0)
        count = max(falls)
        base = call("-", height, numeral(count))
        follower = _Follower(self._instances, self._is_allowed, base, calls)
        inner = follower.ways(body, (source, (source,) * count)).get((target, (target,) * count), _NEVER)
        arguments = " ".join(map(explicit, (source, target, base, height)))
        is_the_sum = identity(height, call("+", base, numeral(count)))
        general = f"(Transfer.whole_tower {arguments} {count} (fun natural => {inner.proof}) {is_the_sum})"
        way = _Way(call("∧", call("Natural", base), inner.condition), f"(Transfer.of_equal {is_body} {general})")

        claim = self._solves(moves, source, target, height)
        for value in map(numeral, range(_SMALL_SIZES)):
            condition, small_moves, size = [
                replaced(term, {variable: value}) for term in (way.condition, moves, height)
            ]
            if (
                not self._instances.value_of(condition)
                and self._end(small_moves, source, python_value(size), target) == target
            ):
                assert isinstance(variable, Variable)
                evaluated = (
                    f"(at_value {explicit(abstracted(variable, claim))} (value := {explicit(value)}) {_BY_KERNEL})"
                )
                either = call("∨", call("=", variable, value), way.condition)
                way = _Way(either, f"(Transfer.either {evaluated} {way.proof})")
        return _Way(way.condition, f"(show {explicit(way.condition)} → {explicit(claim)} from {way.proof})")

    def _guess(self, instance: Instance) -> _Contract:
        sizes = range(instance.lowest, _SMALL_SIZES)
        for extra in (0, 1, -1, 2, -2):
            for source in PEGS:
                target = self._end(instance.at(numeral(sizes[-1])), source, sizes[-1] + extra)
                if target is None:
                    continue
                ends = {size: self._end(instance.at(numeral(size)), source, size + extra, target) for size in sizes}
                failures = [size for size, end in ends.items() if end != target]
                return _Contract(source, target, extra, max(failures, default=instance.lowest - 1) + 1)
        raise Obstacle(_NO_TRANSFER)

    def _end(self, moves: Term, source: Term, height: Any, if_empty: Term | None = None) -> Term | None:
        """The peg to which the moves take a tower, or None if they do something else."""
        if height < 0 or height != int(height):
            return None
        pegs: Pegs | None = (source,) * int(height)
        for *disk, p, q in map(_flattened, self._instances.value_of(moves)):
            if pegs is None or p not in pegs or disk not in ([], [pegs.index(p) + 1]) or not self._is_allowed(p, q):
                return None
            pegs = _after(pegs, p, q)
        if pegs is None or len(set(pegs)) > 1:
            return None
        return pegs[0] if pegs else if_empty

    def _is_allowed(self, source: Term, target: Term) -> bool:
        return all((source, target) in python_value(arcs) for arcs in self._word.arguments)


@dataclass(frozen=True)
class _Follower:
    """Follows moves on states that have a tower of the height `base`, and then some larger disks."""

    instances: Instances
    is_allowed: Callable[[Term, Term], bool]
    base: Term
    calls: Calls

    def ways(self, moves: Term, shape: Shape) -> Mapping[Shape, _Way]:
        """Each shape that the moves may lead to. Which it is may depend on the size."""
        match moves:
            case Call("[]"):
                return {shape: _Way(TRUE, f"(Transfer.nil {self._text(shape)})")}
            case Call("::", (move, later)):
                return self._after_move(move, later, shape)
            case Call("++", (left, right)):
                return self._one_after_another(left, right, shape)
            case Call("if", (test, yes, no)):
                return _either(test, self.ways(yes, shape), self.ways(no, shape))
        found = self.instances.of_call(moves)
        return self._after_call(*found, shape) if found else {}

    def _text(self, shape: Shape) -> str:
        return explicit(call("++", call("tower", shape[0], self.base), listed(shape[1], PEG)))

    def _one_after_another(self, left: Term, right: Term, shape: Shape) -> Mapping[Shape, _Way]:
        ways = {}
        for middle, first in self.ways(left, shape).items():
            for end, second in self.ways(right, middle).items():
                proof = f"(Transfer.append {self._text(middle)} {first.proof} {second.proof})"
                ways[end] = _Way(call("∧", first.condition, second.condition), proof)
        return ways

    def _after_move(self, move: Term, later: Term, shape: Shape) -> Mapping[Shape, _Way]:
        match move:
            case Call(",", (disk, Call(",", (p, q)))):
                disks = [disk]
            case Call(",", (p, q)):
                disks = []
            case _:
                return {}
        tower, larger = shape
        after = _after(larger, p, q)
        if after is None or tower in (p, q) or q not in PEGS or not self.is_allowed(p, q):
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
            ways[end] = _Way(condition, f"({lemma} {way.proof} {_BY_KERNEL})")
        return ways

    def _after_call(self, instance: Instance, size: Term, shape: Shape) -> Mapping[Shape, _Way]:
        contract, way = self.calls(instance, size)
        tower, larger = shape
        height = contract.height(size)
        count = _difference(height, self.base)
        if count is None or count < 0 or (tower, larger[:count]) != (contract.source, (contract.source,) * count):
            return {}
        pegs = " ".join(map(explicit, (contract.source, contract.target, height)))
        rest = explicit(listed(larger[count:], PEG))
        is_the_sum = identity(height, call("+", self.base, numeral(count)))
        proof = f"(Transfer.call natural {pegs} {count} {rest} {way.proof} {is_the_sum})"
        return {(contract.target, (contract.target,) * count + larger[count:]): _Way(way.condition, proof)}


def _either(test: Term, yes: Mapping[Shape, _Way], no: Mapping[Shape, _Way]) -> Mapping[Shape, _Way]:
    ways = {}
    for end in [*yes, *no]:
        first = yes.get(end, _NEVER)
        second = no.get(end, _NEVER)
        condition = call("∧", call("→", test, first.condition), call("→", call("¬", test), second.condition))
        ways[end] = _Way(condition, f"(Transfer.choice {explicit(test)} {first.proof} {second.proof})")
    return ways


def _after(pegs: Pegs, source: Term, target: Term) -> Pegs | None:
    """The pegs of the disks after a move, from the smallest disk on. It is None if the move is illegal."""
    if source not in pegs or target in pegs[: pegs.index(source) + 1]:
        return None
    disk = pegs.index(source)
    return (*pegs[:disk], target, *pegs[disk + 1 :])


def _flattened(move: tuple[Any, Any]) -> Sequence[Any]:
    first, second = move
    return (first, *second) if isinstance(second, tuple) else move


def _difference(x: Term, y: Term) -> int | None:
    """The number by which x exceeds y, if that is a whole constant."""
    comparison = comparison_in(call("=", x, y))
    assert comparison is not None
    return None if comparison.factors or comparison.constant.denominator != 1 else int(comparison.constant)
