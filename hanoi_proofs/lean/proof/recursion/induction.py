"""Writes an induction over instances that call each other, by the theorem `size_induction`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from hanoi_proofs.lean.automata.script import Script
from hanoi_proofs.lean.printing import explicit
from hanoi_proofs.lean.proof.obstacles import Obstacle
from hanoi_proofs.lean.proof.recursion.instances import NO_STATE, Instance, Invocation
from hanoi_proofs.lean.proof.variables import Encoded, binders_text, encoded
from hanoi_proofs.lean.terms import NUMBER, TRUE, Call, Term, Variable, abstracted, call, chained, numeral

_STEP = encoded(0, "Unary")
_DISKS = encoded(1, "Unary")
_STATE = encoded(2, "State", _DISKS)


@dataclass(frozen=True)
class Fact:
    """Something about a call that holds if the premises do."""

    premises: tuple[Term, ...]
    conclusion: Term

    @property
    def formula(self) -> Term:
        return chained("→", self.premises, self.conclusion)


class Induction:
    """Shows that each instance of a group has its fact at every whole size. Those of a lower rank come first.

    Below the lowest size, a proof may use `small : k < lowest`. In the step, it may use `large : ¬ size < lowest`.
    `prove` gives a Lean term that proves a formula with no free variable, or raises `Obstacle`.
    """

    def __init__(
        self, group: Sequence[Instance], fact_about: Callable[[Invocation], Fact], prove: Callable[[Term], str]
    ) -> None:
        self._group = group
        self._fact_about = fact_about
        self._prove = prove
        self._lowest = numeral(group[0].lowest)
        self._ambient = [_DISKS, _STATE] if group[0].reads_a_state else []
        self._k = Variable("k", NUMBER)
        self.variable = _STEP
        self._size = call("+", _STEP, self._lowest)

    def below(self, instance: Instance) -> Invocation:
        """The call at a size below the lowest."""
        return Invocation(instance, self._k, _STATE if self._ambient else NO_STATE)

    def in_step(self, instance: Instance) -> Invocation:
        """The call that the step is about."""
        return Invocation(instance, self._size, _STATE if self._ambient else NO_STATE)

    def hypothesis(self, inner: Invocation) -> str:
        """Proves the fact about an inner call."""
        position = self._group.index(inner.instance)
        if inner.size == self._size:
            return f"step{position}"
        assert isinstance(inner.size, Call)
        return f"(earlier {explicit(inner.size.arguments[1])} (by decide +kernel)){'.right' * position}.left"

    def holds(self, conclusion: Term, premises: Mapping[str, Term]) -> str:
        """Proves a formula in the step, from premises that have these names there."""
        formula = Fact(tuple(premises.values()), conclusion).formula
        if self._ambient:
            formula = call("∀", call("states", _DISKS), abstracted(_STATE, formula))
            formula = call("∀Unary", abstracted(_DISKS, formula))
        theorem = self._prove(call("∀Unary", abstracted(_STEP, formula)))
        arguments = [f"{variable.name} {variable.fact_name}" for variable in (_STEP, *self._ambient)]
        return f"({' '.join([theorem, *arguments, *premises])})"

    def theorems(self, script: Script, below: Sequence[str], steps: Sequence[str]) -> dict[Instance, str]:
        """For each instance, the name of a theorem for `applied`."""
        claims = [self._fact_about(self.below(instance)).formula for instance in self._group]
        together = chained("∧", claims, TRUE)
        lines = [
            f"size_induction {explicit(self._lowest)} {explicit(abstracted(self._k, together))}",
            f"(fun k small => ⟨{', '.join(below)}, trivial⟩)",
            f"fun {_STEP.name} {_STEP.fact_name} large earlier =>",
        ]
        for position, (instance, step) in enumerate(zip(self._group, steps, strict=True)):
            claim = self._fact_about(self.in_step(instance)).formula
            lines.append(f"have step{position} : {explicit(claim)} := {step}")
        lines.append(f"⟨{', '.join(f'step{position}' for position in range(len(steps)))}, trivial⟩")
        binders = binders_text(self._ambient)
        for_all = f"∀ k : Number, Whole (k - {explicit(self._lowest)}) →"
        induction = script.prove("induction", binders, f"{for_all} {explicit(together)}", "\n  ".join(lines))
        at_k = " ".join(
            [induction, *[f"{variable.name} {variable.fact_name}" for variable in self._ambient], "k whole"]
        )
        theorems = {}
        for position, (instance, claim) in enumerate(zip(self._group, claims, strict=True)):
            proof = f"fun k whole => ({at_k}){'.right' * position}.left"
            theorems[instance] = script.prove("instance", binders, f"{for_all} {explicit(claim)}", proof)
        return theorems


def applied(theorem: str, invocation: Invocation) -> tuple[Term, str]:
    """The condition that the size is whole, and the theorem of an induction for this call, up to that condition."""
    arguments = []
    if invocation.instance.reads_a_state:
        state = invocation.state
        if not isinstance(state, Encoded) or state.size is None:
            raise Obstacle("calls a recursive definition with a state that is not the variable of a loop over states")
        arguments = [state.size.name, state.size.fact_name, state.name, state.fact_name]
    is_whole = call("Whole", call("-", invocation.size, numeral(invocation.instance.lowest)))
    return is_whole, " ".join([theorem, *arguments, explicit(invocation.size)])
