"""Proves that a list of moves takes a tower, or any state, to a tower.

What an instance does is its contract. That is guessed from its moves at small sizes, and then proved by induction.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from hanoi_proofs.lean.automata.blocks import BY_KERNEL
from hanoi_proofs.lean.printing import explicit
from hanoi_proofs.lean.proof.constants import python_value
from hanoi_proofs.lean.proof.linear import identity
from hanoi_proofs.lean.proof.obstacles import Obstacle
from hanoi_proofs.lean.proof.recursion import following
from hanoi_proofs.lean.proof.recursion.following import NEVER, Calls, Contract, Follower, Pegs, Way, smallest_disks
from hanoi_proofs.lean.proof.recursion.guesses import EXTRA_DISKS, Window, first_of_window, samples
from hanoi_proofs.lean.proof.recursion.induction import Fact, Induction, applied
from hanoi_proofs.lean.proof.recursion.instances import NO_STATE, Case, Instance, Instances, Invocation
from hanoi_proofs.lean.proof.steps import Goal, Step
from hanoi_proofs.lean.proof.variables import standard_variables
from hanoi_proofs.lean.proof.workshop import Workshop
from hanoi_proofs.lean.terms import PEGS, Call, Term, Variable, abstracted, call, chained, numeral, replaced, subterms

_SMALL_SIZES = 7  # Below this size, a case that the general argument misses is evaluated.


class Transfers:
    """`prove` gives a Lean term that proves a formula with no free variable, or raises `Obstacle`."""

    def __init__(self, workshop: Workshop, instances: Instances, prove: Callable[[Term], str]) -> None:
        self._workshop = workshop
        self._instances = instances
        self._prove = prove
        self._contracts: dict[Instance, Contract] = {}
        self._theorems: dict[Instance, str] = {}
        self._word = call("solves")  # The word without its last three arguments. It is the same in a whole claim.

    def step(self, goal: Goal) -> Step | None:
        """The step for a goal that some moves solve the puzzle. It is None for any other goal."""
        match goal.formula:
            case Call("solves" | "solves_along", (*arcs, moves, start, end)) as formula:
                self._word = replace(formula, arguments=tuple(arcs))
            case _:
                return None
        way = self._between(moves, start, end, list(standard_variables(goal.formula))) if goal.side else None
        if way is None:
            raise Obstacle("is proved in Lean only for moves to a tower, from a tower or from any state")
        return Step(way.condition, f"(Bound.of_implication {way.proof})")

    def _between(self, moves: Term, start: Term, end: Term, variables: Sequence[Variable]) -> Way | None:
        invocation = self._instances.of_call(moves)
        match start, end, variables:
            case Call("tower", (p, height)), Call("tower", (q, same)), [variable] if same == height:
                case = Case((), *self._instances.folded(moves))
                return self._from_tower(moves, case, (p, q), height, variable, self._proved_call)
            case _, Call("tower", (q, height)), _ if invocation and invocation.state == start:
                contract, way = self._proved_call(invocation)
                own_height = contract.window.height(invocation)
                is_whole_state = call("∧", call("=", own_height, height), call("=", call("len", start), height))
                if contract.target == q:
                    return Way(call("∧", is_whole_state, way.condition), f"(Transfer.whole_state {way.proof})")
        return None

    def _solves(self, moves: Term, source: Term, target: Term, height: Term) -> Term:
        ends = [smallest_disks(place, height) for place in (source, target)]
        return replace(self._word, arguments=(*self._word.arguments, moves, *ends))

    def _fact_about(self, invocation: Invocation) -> Fact:
        contract = self._contracts[invocation.instance]
        source = contract.source or invocation.state
        solves = self._solves(invocation.term, source, contract.target, contract.window.height(invocation))
        return Fact(contract.window.premises(invocation), solves)

    def _call(self, invocation: Invocation, theorem: str, *conditions: Term) -> tuple[Contract, Way]:
        """`theorem` proves the fact about the call from the conditions."""
        *first_conditions, last = (*conditions, *self._fact_about(invocation).premises)
        proofs = [f"(And.left known{'.right' * position})" for position in range(len(first_conditions))]
        together = chained("∧", first_conditions, last)
        proof = " ".join([theorem, *proofs, f"known{'.right' * len(proofs)}"])
        return self._contracts[invocation.instance], Way(together, f"(fun (known : {explicit(together)}) => {proof})")

    def _proved_call(self, invocation: Invocation) -> tuple[Contract, Way]:
        if invocation.instance not in self._theorems:
            self._prove_together(self._instances.called_by(invocation.instance))
        is_whole, theorem = applied(self._theorems[invocation.instance], invocation)
        return self._call(invocation, theorem, is_whole)

    def _prove_together(self, group: list[Instance]) -> None:
        self._contracts |= {instance: self._guess(instance) for instance in group}
        induction = Induction(group, self._fact_about, self._prove)
        steps = [self._step(induction.in_step(instance), induction) for instance in group]
        below = [f"not_yet small {BY_KERNEL}"] * len(group)
        self._theorems |= induction.theorems(self._workshop.script, below, steps)

    def _step(self, invocation: Invocation, induction: Induction) -> str:
        contract = self._contracts[invocation.instance]
        height = contract.window.height(invocation)
        premises = {f"within{position}": one for position, one in enumerate(self._fact_about(invocation).premises)}

        def calls(inner: Invocation) -> tuple[Contract, Way]:
            if inner.instance.descent.group == invocation.instance.descent.group:
                return self._call(inner, induction.hypothesis(inner))
            return self._proved_call(inner)

        def prove(case: Case) -> str:
            if contract.source is None:
                way = self._from_state(case, invocation.state, contract.target, height, calls)
            else:
                pegs = (contract.source, contract.target)
                way = self._from_tower(invocation.term, case, pegs, height, induction.variable, calls)
            claim = f"{explicit(way.condition)} → {explicit(self._fact_about(invocation).conclusion)}"
            cases = {f"case{position}": premise for position, premise in enumerate(case.premises)}
            return f"((show {claim} from {way.proof}) {induction.holds(way.condition, premises | cases)})"

        return f"fun {' '.join(premises)} => {self._instances.by_cases(invocation, prove)}"

    def _from_tower(self, moves: Term, case: Case, pegs: Pegs, height: Term, variable: Variable, calls: Calls) -> Way:
        """Shows that the moves, which are the body of the case, take a tower between the two pegs."""
        source, target = pegs
        way = self._in_general(case.body, source, target, height, calls)
        way = Way(way.condition, f"(Transfer.of_equal {case.proof} {way.proof})")
        claim = explicit(abstracted(variable, self._solves(moves, source, target, height)))
        for value in map(numeral, range(_SMALL_SIZES)):
            condition, small_moves, size = [
                replaced(term, {variable: value}) for term in (way.condition, moves, height)
            ]
            if not self._instances.value_of(condition) and self._moves_tower(small_moves, pegs, python_value(size)):
                evaluated = f"(at_value {claim} (value := {explicit(value)}) {BY_KERNEL})"
                way = Way(call("=", variable, value), evaluated).or_else(way)
        return way

    def _in_general(self, body: Term, source: Term, target: Term, height: Term, calls: Calls) -> Way:
        """The disks above those of the smallest call are written out."""
        counts = [0]
        for term in subterms(body):
            inner = self._instances.of_call(term)
            if inner and term.type == body.type:
                counts.append(following.difference(height, calls(inner)[0].window.height(inner)) or 0)
        count = max(counts)
        base = call("-", height, numeral(count))
        ways = Follower(self._instances, self._is_allowed, base, calls).ways(body, (source, (source,) * count))
        way = ways.get((target, (target,) * count), NEVER)
        arguments = " ".join(map(explicit, (source, target, base, height)))
        is_the_sum = identity(height, call("+", base, numeral(count)))
        proof = f"(Transfer.whole_tower {arguments} {count} (fun natural => {way.proof}) {is_the_sum})"
        return Way(call("∧", call("Natural", base), way.condition), proof)

    def _from_state(self, case: Case, state: Term, target: Term, height: Term, calls: Calls) -> Way:
        """Shows that the body takes the smallest disks of the state to a tower. The largest of them is written out."""
        follower = Follower(self._instances, self._is_allowed, height, calls)
        staying = follower.ways(case.body, (target, ())).get((target, ()), NEVER)
        is_empty = call("∧", call("=", height, numeral(0)), staying.condition)
        way = Way(is_empty, f"(Transfer.no_disks (fun natural => {staying.proof}))")
        base = call("-", height, numeral(1))
        for peg in [peg for peg in PEGS for premise in case.premises[:1] if peg in subterms(premise)]:
            ways = replace(follower, base=base).ways(case.body, (state, (peg,)))
            moving = ways.get((target, (target,)), NEVER)
            has_the_disk = call("∧", call("≤", height, call("len", state)), call("=", call("peg", state, height), peg))
            condition = call("∧", call("∧", call("Natural", base), has_the_disk), moving.condition)
            way = way.or_else(Way(condition, f"(Transfer.largest_disk (fun natural => {moving.proof}))"))
        return Way(way.condition, f"(Transfer.of_equal {case.proof} {way.proof})")

    def _guess(self, instance: Instance) -> Contract:
        sizes = range(instance.lowest, _SMALL_SIZES)
        for extra in EXTRA_DISKS:
            for target in PEGS:
                if instance.reads_a_state:
                    if all(self._gathers(one.term, pegs, target) for one, pegs in samples(instance, extra)):
                        return Contract(None, target, Window(first_of_window(instance, extra), extra))
                    continue
                for source in PEGS:
                    failures = []
                    for size in sizes:
                        moves = Invocation(instance, numeral(size), NO_STATE).term
                        if not self._moves_tower(moves, (source, target), size + extra):
                            failures.append(size)
                    if sizes[-1] not in failures:
                        return Contract(source, target, Window(max(failures, default=sizes[0] - 1) + 1, extra))
        raise Obstacle("has a recursive definition whose moves do not take its disks to a tower")

    def _moves_tower(self, moves: Term, pegs: Pegs, height: Any) -> bool:
        source, target = pegs
        return height >= 0 and height == int(height) and self._gathers(moves, (source,) * int(height), target)

    def _gathers(self, moves: Term, start: Pegs, target: Term) -> bool:
        """Whether the moves take disks on these pegs to a tower on the target."""
        pegs = start
        for *disk, p, q in map(_flattened, self._instances.value_of(moves)):
            after = following.after_move(pegs, p, q)
            if after is None or disk not in ([], [pegs.index(p) + 1]) or not self._is_allowed(p, q):
                return False
            pegs = after
        return all(peg == target for peg in pegs)

    def _is_allowed(self, source: Term, target: Term) -> bool:
        return all((source, target) in python_value(arcs) for arcs in self._word.arguments)


def _flattened(move: tuple[Any, Any]) -> Sequence[Any]:
    first, second = move
    return (first, *second) if isinstance(second, tuple) else move
