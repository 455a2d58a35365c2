"""Builds a weighted automaton that gives a number, with one Lean theorem for each step.

Sums, products and conditions are operations on automata, and a sum over a list sums over a track. Any other number
is rewritten by the `Counting` rules, or else is counted: it is the number of natural numbers below it.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from hanoi_proofs.lean.automata import packing
from hanoi_proofs.lean.automata.blocks import BY_KERNEL
from hanoi_proofs.lean.automata.prover import Answer, Track
from hanoi_proofs.lean.printing import explicit
from hanoi_proofs.lean.proof import rules
from hanoi_proofs.lean.proof.atoms import guard_of
from hanoi_proofs.lean.proof.constants import value_of
from hanoi_proofs.lean.proof.hints import is_small
from hanoi_proofs.lean.proof.obstacles import Obstacle, reason_for
from hanoi_proofs.lean.proof.steps import Bounded, context_of, rewritable_parts
from hanoi_proofs.lean.proof.variables import Encoded, Kind, binders_text, encoded, standard_variables
from hanoi_proofs.lean.proof.workshop import Workshop
from hanoi_proofs.lean.terms import (
    NUMBER,
    TRUE,
    Call,
    Lambda,
    Numeral,
    Term,
    Variable,
    abstracted,
    call,
    chained,
    numeral,
    replaced,
)
from hanoi_proofs.lean.weighted import operations
from hanoi_proofs.lean.weighted.operations import Pair, Weighted
from hanoi_proofs.lean.weighted.reduction import reduced

_ZERO = numeral(0)


@dataclass(frozen=True)
class Counted:
    """An automaton that gives a number wherever some conditions hold. Its proof calls them `h0`, `h1` and so on.

    `size` is the number of states, if the automaton has been reduced.
    """

    automaton: Weighted[int]
    conditions: Sequence[Term]
    proof: str
    size: int = 0


@dataclass(frozen=True)
class _Theorem:
    """Says that the automaton gives a term, on the tracks of the term's variables, if the condition holds."""

    automaton: Weighted[int]
    size: int
    condition: Answer
    name: str


class Counter:
    """Builds the weighted automata of terms. Terms that differ only in their variables' names share one theorem.

    `bound` gives the automaton for a formula. `unfolding` replaces the call of a recursive definition, where it can.
    """

    def __init__(
        self,
        workshop: Workshop,
        optimistic: bool,
        bound: Callable[[Term, bool], Bounded],
        unfolding: Callable[[Term], rules.Rewrite | None],
    ) -> None:
        self._workshop = workshop
        self._optimistic = optimistic
        self._bound = bound
        self._unfolding = unfolding
        self._theorems: dict[Term, _Theorem] = {}
        self._open_terms: set[Term] = set()

    def counted(self, term: Term, variables: Sequence[Encoded], hypothesis: str) -> Counted:
        """An automaton on the tracks of the variables. It has one condition, whose proof is `hypothesis`.

        Raises `Obstacle` if there is none.
        """
        renaming = standard_variables(term)
        standard = replaced(term, dict(renaming.items()))
        if standard not in self._theorems:
            self._theorems[standard] = self._theorem(standard, list(renaming.values()))
        theorem = self._theorems[standard]
        condition = theorem.condition.renamed({new.track: old.track for old, new in renaming.items()})
        arguments = [f"{variable.name} {variable.fact_name}" for variable in renaming]
        proof = f"({' '.join([theorem.name, *arguments, hypothesis])})"
        automaton, proof = _on(theorem.automaton, proof, list(renaming), variables)
        return Counted(automaton, [self._workshop.formula_of(condition, variables)], proof, theorem.size)

    def _theorem(self, term: Term, variables: list[Encoded]) -> _Theorem:
        self._workshop.tick()
        if term in self._open_terms:
            raise Obstacle(reason_for(term))
        self._open_terms.add(term)
        try:
            found = self._solved(term, variables)
            together = self._bound(chained("∧", found.conditions, TRUE), True)
        except Obstacle as obstacle:
            raise obstacle.within(term) from None
        finally:
            self._open_terms.remove(term)

        lines = [f"fun known =>\n  have all := Bound.implication {together.proof} known"]
        lines += [f"have h{position} := all{'.right' * position}.left" for position in range(len(found.conditions))]
        gives = f"Weighted.Gives {found.automaton.text} {_tracks_text(variables)} {explicit(term)}"
        statement = f"{together.answer.text()} → {gives}"
        name = self._workshop.script.prove(
            "count", binders_text(variables), statement, "\n  ".join([*lines, found.proof])
        )
        return _Theorem(found.automaton, found.size, together.answer, name)

    def _solved(self, term: Term, variables: list[Encoded]) -> Counted:
        if isinstance(term, Numeral):
            return Counted(operations.constant(term.value), [], f"Weighted.Gives.constant {explicit(term)}")
        return (
            self._with_constants_worked_out(term, variables)
            or self._by_operation(term, variables)
            or self._as_a_sequence(term, variables)
            or self._by_rule(term, variables)
            or self._with_its_argument_named(term, variables)
            or self._as_a_count(term, variables)
        )

    def _with_constants_worked_out(self, term: Term, variables: list[Encoded]) -> Counted | None:
        for part in rewritable_parts(term):
            value = value_of(part) if part.type == NUMBER or part.type.name == "List" else None
            if value is not None and value != part:
                same = self._workshop.equation(part, value)
                rewrite = rules.Rewrite(
                    replaced(term, {part: value}), [], f"(congrArg {context_of(term, part)} {same})"
                )
                return self._rewritten(rewrite, variables)
        return None

    def _by_operation(self, term: Term, variables: list[Encoded]) -> Counted | None:
        match term:
            case Call("+" | "-" | "*" as operator, (left, right)):
                x = self.counted(left, variables, "h0")
                y = self.counted(right, variables, "h1")
                if operator == "*":
                    large = operations.times(x.automaton, y.automaton)
                else:
                    large = operations.plus(x.automaton, Fraction(f"{operator}1"), y.automaton)
                lemma = {"+": "add", "-": "sub", "*": "mul"}[operator]
                proof = f"(Weighted.Gives.{lemma} {x.proof} {y.proof})"
                return self._reduced(large, [*x.conditions, *y.conditions], proof, variables)
            case Call("if", (test, yes, no)) if no == _ZERO:
                return self._only_if(test, yes, variables)
            case Call("sum", (Call("map", (items, Lambda() as summand)),)):
                return self._sum(items, summand, variables)
        return None

    def _only_if(self, test: Term, yes: Term, variables: list[Encoded]) -> Counted:
        answer = self._bound(test, True).answer
        value = self.counted(yes, variables, "(h1 holds)")
        tracks = [variable.track for variable in variables]
        indicator, reading, same = _indicator(answer, tracks)
        conditions = [call("↔", self._workshop.formula_of(answer, variables), test), call("→", test, *value.conditions)]
        arguments = f"{reading} {_tracks_text(variables)} rfl {BY_KERNEL} (Iff.trans {same} h0)"
        proof = f"(Weighted.Gives.only_if {arguments} (fun holds => {value.proof}))"
        return self._reduced(operations.times(indicator, value.automaton), conditions, proof, variables)

    def _sum(self, items: Term, summand: Lambda, variables: list[Encoded]) -> Counted | None:
        """The sum over a list whose items can be read on a track, or None for any other list."""
        match items:
            case Call("states", (Encoded(kind="Unary") as size,)):
                item = encoded(len(variables), "State", size)
                return self._sum_over(item, items, summand, variables, TRUE, f"(Weighted.Encodes.states {size.name})")
            case Call("states", (size,)):
                hole = Variable("size", NUMBER)
                function = abstracted(hole, call("sum", call("map", call("states", hole), summand)))
                return self._at(function, size, "Unary", variables)
            case Call("places_of_ones", (number,)):
                encodes = f"(Weighted.Encodes.places {explicit(number)})"
                return self._sum_over(encoded(len(variables), "Unary"), items, summand, variables, TRUE, encodes)
            case Call("range", (start, stop)) if start.value >= 0 if isinstance(start, Numeral) else self._optimistic:
                return self._sum_over_range(start, stop, "Unary" if is_small(items) else "Binary", summand, variables)
        return None

    def _sum_over_range(
        self, start: Term, stop: Term, kind: Kind, summand: Lambda, variables: list[Encoded]
    ) -> Counted:
        encodes = f"(Weighted.Encodes.{kind.lower()} {explicit(start)} {explicit(stop)} h0)"
        item = encoded(len(variables), kind)
        return self._sum_over(item, call("range", start, stop), summand, variables, call("Natural", start), encodes)

    def _sum_over(
        self, item: Encoded, items: Term, summand: Lambda, variables: list[Encoded], condition: Term, encodes: str
    ) -> Counted:
        """`encodes` proves, from the condition `h0`, that the items are distinct and of the variable's kind."""
        match summand.applied(item):
            case Call("if", (test, body, no)) if no == _ZERO:
                has_test = True
            case body:
                test = TRUE
                has_test = False
        inner_variables = [item, *variables]
        counts = call("∧", call("∈", item, items), test)
        member = self._bound(counts, True).answer
        value = self.counted(body, inner_variables, f"(h2 {item.name} {item.fact_name} counts)")
        agrees = call("↔", self._workshop.formula_of(member, inner_variables), counts)
        conditions = [condition, _for_all(item, agrees), _for_all(item, call("→", counts, *value.conditions))]

        track = Track("y", item.track.base)
        member = member.renamed({item.track: track})
        guard, guard_proof = guard_of(item, track, self._workshop.automata)
        both, is_both = self._workshop.automata.combination("∧", guard, member)
        indicator, reading, same = _indicator(both, [track, *[variable.track for variable in variables]])
        arguments = [
            encodes,
            explicit(abstracted(item, test)),
            explicit(abstracted(item, body)),
            f"{reading} {track.base} {_tracks_text(variables)}",
            f"(fun y => {guard.text()}) (fun y => {member.text()}) rfl {BY_KERNEL}",
            f"{guard_proof} (fun y => Iff.trans {same} {is_both}) h1",
            f"(fun {item.name} {item.fact_name} counts => {value.proof})",
        ]
        proof = f"(Weighted.Gives.sum_if {' '.join(arguments)})"
        if not has_test:
            proof = f"(Weighted.Gives.congr (Weighted.sum_all {explicit(items)} {explicit(summand)}) {proof})"
        large = operations.summed(track.base, operations.times(indicator, value.automaton))
        return self._reduced(large, conditions, proof, variables)

    def _as_a_sequence(self, term: Term, variables: list[Encoded]) -> Counted | None:
        known = self._workshop.sequences.known(term)
        if known is None:
            return None
        automaton, proof = _on(known.automaton, known.proof, [known.variable], variables)
        return Counted(automaton, [], proof)

    def _by_rule(self, term: Term, variables: list[Encoded]) -> Counted | None:
        if not isinstance(term, Call):
            return None
        rewrite = self._unfolding(term)
        if rewrite is None:
            use = rules.first_use("Counting", term, self._optimistic)
            rewrite = use.rewrite(term) if use else None
        return self._rewritten(rewrite, variables) if rewrite else None

    def _with_its_argument_named(self, term: Term, variables: list[Encoded]) -> Counted | None:
        found = self._workshop.sequences.applied(term)
        return self._at(found.function, found.argument, found.kind, variables) if found else None

    def _at(self, function: Lambda, argument: Term, kind: Kind, variables: list[Encoded]) -> Counted:
        """The value of a function, as a sum with one term."""
        total = self._sum_over_range(argument, call("+", argument, numeral(1)), kind, function, variables)
        same = f"(Weighted.sum_single {explicit(function)} {explicit(argument)})"
        return Counted(total.automaton, total.conditions, f"(Weighted.Gives.congr {same} {total.proof})", total.size)

    def _as_a_count(self, term: Term, variables: list[Encoded]) -> Counted:
        one = abstracted(Variable("below", NUMBER), numeral(1))
        total = self._sum_over_range(_ZERO, term, "Unary" if is_small(term) else "Binary", one, variables)
        same = f"(Weighted.count_below {explicit(term)} h{len(total.conditions)})"
        conditions = [*total.conditions, call("Natural", term)]
        return Counted(total.automaton, conditions, f"(Weighted.Gives.congr {same} {total.proof})", total.size)

    def _rewritten(self, rewrite: rules.Rewrite, variables: list[Encoded]) -> Counted:
        conditions = [premise.statement for premise in rewrite.premises if isinstance(premise, rules.Condition)]
        found = self.counted(rewrite.result, variables, f"h{len(conditions)}")
        proof = f"(Weighted.Gives.congr {rewrite.proof} {found.proof})"
        return Counted(found.automaton, [*conditions, *found.conditions], proof, found.size)

    def _reduced(
        self, large: Weighted[Pair], conditions: Sequence[Term], proof: str, variables: list[Encoded]
    ) -> Counted:
        bases = [variable.track.base for variable in variables]
        small = reduced(large, bases, self._workshop.script, self._workshop.tick)
        arguments = f"{large.text} {small.automaton.text} {small.images} {_tracks_text(variables)}"
        return Counted(
            small.automaton, conditions, f"(Weighted.Gives.reduced {arguments} {proof} rfl {BY_KERNEL})", small.size
        )


def _on(
    automaton: Weighted[int], proof: str, own: Sequence[Encoded], variables: Sequence[Encoded]
) -> tuple[Weighted[int], str]:
    """Extends an automaton from its own variables to all the variables."""
    if list(own) == list(variables):
        return automaton, proof
    positions = [variables.index(variable) for variable in own]
    proof = f"(Weighted.Gives.on {packing.numbers(positions)} {_tracks_text(variables)} rfl {proof})"
    return operations.on(automaton, positions), proof


def _indicator(answer: Answer, tracks: Sequence[Track]) -> tuple[Weighted[int], str, str]:
    """The weighted automaton for an answer, the Lean arguments that describe it, and a proof that it is the answer."""
    positions = [tracks.index(track) for track in answer.arguments]
    same = "Iff.rfl"
    if answer.constant is not None:
        same = "Automaton.true_iff_not_never.symm" if answer.constant else "Automaton.false_iff_never.symm"
    reading = f"{answer.automaton} {packing.numbers(positions)}"
    return operations.on(operations.indicator(answer), positions), reading, same


def _tracks_text(variables: Sequence[Encoded]) -> str:
    """The list of the bases, and then the list of the values."""
    bases = packing.numbers(variable.track.base for variable in variables)
    return f"{bases} [{', '.join(variable.track.value for variable in variables)}]"


def _for_all(item: Encoded, formula: Term) -> Term:
    """Says that the formula holds for every value of the variable's kind."""
    body = abstracted(item, formula)
    return call("∀", call("states", item.size), body) if item.size else call(f"∀{item.kind}", body)
