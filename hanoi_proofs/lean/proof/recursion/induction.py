"""Writes an induction over instances that call each other, by the theorem `size_induction`."""

from collections.abc import Mapping, Sequence

from hanoi_proofs.lean.automata.script import Script
from hanoi_proofs.lean.printing import explicit
from hanoi_proofs.lean.proof.recursion.instances import Instance
from hanoi_proofs.lean.proof.variables import encoded
from hanoi_proofs.lean.terms import NUMBER, TRUE, Call, Lambda, Term, Variable, abstracted, call, numeral


class Induction:
    """Shows that each instance has its property at every whole size. Those of a lower rank come first.

    Below the lowest size, a proof may use `small : k < lowest` about `low_size`.
    In the step, it may use `large : ¬ size < lowest`, and the hypotheses.
    """

    def __init__(self, properties: Mapping[Instance, Lambda]) -> None:
        self._properties = properties
        self._lowest = numeral(next(iter(properties)).lowest)
        self.low_size = Variable("k", NUMBER)
        self.variable = encoded(0, "Unary")
        self.size = call("+", self.variable, self._lowest)

    def hypothesis(self, instance: Instance, size: Term) -> str:
        """Proves the property of an inner call."""
        position = list(self._properties).index(instance)
        if size == self.size:
            return f"step{position}"
        assert isinstance(size, Call)
        return f"(earlier {explicit(size.arguments[1])} (by decide +kernel)){'.right' * position}.left"

    def theorems(self, script: Script, below: Sequence[str], steps: Sequence[str]) -> list[str]:
        """For each instance, the name of a theorem that it has its property at each `k` with `Whole (k - lowest)`."""
        claims = [function.applied(self.low_size) for function in self._properties.values()]
        together: Term = TRUE
        for claim in reversed(claims):
            together = call("∧", claim, together)
        lines = [
            f"size_induction {explicit(self._lowest)} {explicit(abstracted(self.low_size, together))}",
            f"(fun k small => ⟨{', '.join(below)}, trivial⟩)",
            f"fun {self.variable.name} {self.variable.fact_name} large earlier =>",
        ]
        for position, (function, step) in enumerate(zip(self._properties.values(), steps, strict=True)):
            lines.append(f"have step{position} : {explicit(function.applied(self.size))} := {step}")
        lines.append(f"⟨{', '.join(f'step{position}' for position in range(len(steps)))}, trivial⟩")
        is_whole = f"Whole (k - {explicit(self._lowest)})"
        induction = script.prove(
            "induction", "", f"∀ k : Number, {is_whole} → {explicit(together)}", "\n  ".join(lines)
        )
        binders = f"(k : Number) (whole : {is_whole})"
        return [
            script.prove("instance", binders, explicit(claim), f"({induction} k whole){'.right' * position}.left")
            for position, claim in enumerate(claims)
        ]


def is_a_whole_size(instance: Instance, size: Term) -> Term:
    """The condition of the theorems that an induction gives."""
    return call("Whole", call("-", size, numeral(instance.lowest)))
