"""Proves a statement: for a whole range of n by automata or an invariant, or by evaluation where the range is small."""

import time
from collections.abc import Callable
from contextlib import suppress

from hanoi_proofs.claims.language.syntax import room_to_recurse
from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.lean.errors import Declined
from hanoi_proofs.lean.invariants.cases import Help
from hanoi_proofs.lean.invariants.certified import Certified
from hanoi_proofs.lean.invariants.goals import Fails
from hanoi_proofs.lean.invariants.sequences import needs_an_invariant
from hanoi_proofs.lean.invariants.tableau import Tableau
from hanoi_proofs.lean.printing import explicit
from hanoi_proofs.lean.proof.decision import Decider
from hanoi_proofs.lean.proof.evaluation import cost, evaluated
from hanoi_proofs.lean.proof.expansion import Expander
from hanoi_proofs.lean.proof.obstacles import Obstacle
from hanoi_proofs.lean.proof.recursion.instances import Instances
from hanoi_proofs.lean.proof.workshop import Workshop
from hanoi_proofs.lean.statement.statement import Statement
from hanoi_proofs.lean.terms import TRUE, Definition, Lambda, Term, abstracted, call, numeral, replaced
from hanoi_proofs.puzzle import CLASSIC

_CHEAP_EVALUATION = 2_000
_CHEAP_ON_A_MOVE_GRAPH = 10_000
_AFFORDABLE_EVALUATION = 50_000
_DEAREST_EVALUATION = 2_000_000


class NotShown(Declined):
    """The automata were built, but they do not show that the formula holds for each n."""


def proof_of(statement: Statement, namespace: str, seconds: float, certified: Certified = ()) -> tuple[str, str]:
    """The declarations that the proof needs, and the term that proves the statement, which lies in this namespace.

    Raises `Declined` if no proof is found.
    """
    deadline = time.monotonic() + seconds

    def tick() -> None:
        if time.monotonic() > deadline:
            raise Declined(f"no proof was found within the time-out of {seconds:g} s")

    claim = statement.claim if statement.truth else call("¬", statement.claim)
    try:
        with room_to_recurse():
            expander = Expander(statement, namespace, tick)
            search = _Search(statement, tick, expander.recursive_definitions(), certified)
            parts = [search.proof(expander.expanded(claim))]
            if statement.has_value != TRUE:
                parts.append(search.proof_of_a_value(expander.expanded(statement.has_value)))
    except RecursionError:
        raise Declined("the claim nests too deeply") from None
    proof = _conclusion(parts, statement.disks)
    return search.script.text(parts), proof


def _conclusion(parts: list[str], disks: DiskRange) -> str:
    """Each part is a theorem of the form `∀ n : Nat, first ≤ n → n ≤ last → ...`, without `last` for an open range."""
    if disks.first == disks.last:
        binders = ""
        arguments = f"{disks.first} (Nat.le_refl _) (Nat.le_refl _)"
    else:
        arguments = "n from_first" if disks.last is None else "n from_first to_last"
        binders = f"fun {arguments} => "
    instances = [f"({part} {arguments})" for part in parts]
    return binders + (instances[0] if len(instances) == 1 else f"And.intro {' '.join(instances)}")


class _Search:
    def __init__(
        self, statement: Statement, tick: Callable[[], None], recursive: list[Definition], certified: Certified
    ) -> None:
        disks = statement.disks
        workshop = Workshop(tick)
        instances = Instances(workshop, recursive)
        self.script = workshop.script
        self._n = statement.n
        self._disks = disks
        self._deciders = [Decider(workshop, instances, disks, optimistic=flag) for flag in (True, False)]
        self._hasty_decider = Decider(workshop, instances, disks, optimistic=True, hasty=True)
        self._tableau = None
        if statement.puzzle != CLASSIC:
            others = Help(certified, self._if_affordable, self._for_an_invariant)
            self._tableau = Tableau(statement.puzzle, disks, workshop, instances, others)

    def proof(self, formula: Term) -> str:
        """The name of a theorem that the formula holds for each n of the range."""
        if self._cost(formula) <= (_CHEAP_ON_A_MOVE_GRAPH if self._tableau else _CHEAP_EVALUATION):
            return self._by_evaluation(formula)
        try:
            return self._for_the_whole_range(formula)
        except (Obstacle, NotShown) as obstacle:
            if self._cost(formula) > _DEAREST_EVALUATION:
                raise Declined(str(obstacle)) from None
        return self._by_evaluation(formula)

    def proof_of_a_value(self, formula: Term) -> str:
        """Proves `has_value`. It asks for more than the evaluator does, so it may be false of a decided claim."""
        if self._cost(formula) > _CHEAP_EVALUATION:
            # In `A and B`, the value of B is needed only where A holds. But it seldom takes A to show it.
            with suppress(Obstacle, NotShown):
                return self._by_automata(formula, [self._hasty_decider])
        try:
            self._for_the_whole_range(formula)
        except (NotShown, Fails):
            raise Declined(
                "a part of the claim has no value for some item of a loop, "
                "and the statement in Lean needs one even where all(...) or any(...) has stopped before that item"
            ) from None
        except Obstacle:
            pass
        return self.proof(formula)

    def _for_the_whole_range(self, formula: Term) -> str:
        """Proves the formula by automata, or by an invariant if it depends on the moves of a move graph."""
        if self._tableau is None:
            return self._by_automata(formula, self._deciders)
        if not needs_an_invariant(formula):
            with suppress(Obstacle, NotShown):
                return self._by_automata(formula, self._deciders)
        function = abstracted(self._n, formula)
        return self._conclude(function, self._tableau.proof_for_each_n(function))

    def _if_affordable(self, function: Lambda) -> str | None:
        formula = function.applied(self._n)
        return self._by_evaluation(formula) if self._cost(formula) <= _AFFORDABLE_EVALUATION else None

    def _for_an_invariant(self, function: Lambda) -> str:
        try:
            return self._by_automata(function.applied(self._n), self._deciders)
        except NotShown:
            raise Obstacle("does not hold for each n of the range") from None

    def _cost(self, formula: Term) -> float:
        if self._disks.last is None:
            return float("inf")
        dearest = cost(replaced(formula, {self._n: numeral(self._disks.last)}), self._disks.last)
        return (dearest + 20) * (self._disks.last - self._disks.first + 1)

    def _by_evaluation(self, formula: Term) -> str:
        first, last = self._disks.first, self._disks.last
        assert last is not None
        function = abstracted(self._n, formula)
        every_n = evaluated(call("∀", call("range", numeral(first), numeral(last + 1)), function), self.script)
        return self._conclude(
            function, f"Conclusion.of_range {first} {last} {last + 1} {explicit(function)} rfl {every_n}"
        )

    def _by_automata(self, formula: Term, deciders: list[Decider]) -> str:
        first, last = self._disks.first, self._disks.last
        within = formula if last is None else call("→", call("≤", self._n, numeral(last)), formula)
        within = call("→", call("≤", numeral(first), self._n), within)
        function = abstracted(self._n, formula)
        failures: list[Exception] = []
        for decider in deciders:
            try:
                found = decider.bound(call("∀Unary", abstracted(self._n, within)), side=True)
            except Obstacle as obstacle:
                failures.append(obstacle)
                continue
            if found.answer.constant:
                lemma = f"Conclusion.from_first {first}" if last is None else f"Conclusion.between {first} {last}"
                return self._conclude(function, f"{lemma} {explicit(function)} (Bound.holds {found.proof})")
            failures += decider.obstacles
        if failures:
            raise failures[0]
        raise NotShown("the rules of the library do not show that the claim holds for each n of its range")

    def _conclude(self, function: Lambda, proof: str) -> str:
        first, last = self._disks.first, self._disks.last
        bounds = f"{first} ≤ n" if last is None else f"{first} ≤ n → n ≤ {last}"
        return self.script.prove("for_each_n", "", f"∀ n : Nat, {bounds} → {explicit(function)} (n : Number)", proof)
