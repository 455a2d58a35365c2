"""Says why no proof was found, in terms of the user's claim."""

from hanoi_proofs.lean.automata.tables import TooLarge
from hanoi_proofs.lean.proof.linear import comparison_in
from hanoi_proofs.lean.proof.variables import has_kind
from hanoi_proofs.lean.terms import Call, Term, head_of, numeral, subterms

_COUNTS = ("len", "sum", "mean", "distinct")
_ONLY_EQUATIONS = "and the proofs in Lean can only show that such a number is equal to another"


class Obstacle(Exception):
    """A part of a claim has no proof. `reason` completes the sentence that begins with the text of that part."""

    def __init__(self, reason: str, place: str = "") -> None:
        super().__init__(f"{place or 'the claim'} {reason}")
        self.reason = reason
        self.place = place

    def within(self, formula: Term) -> "Obstacle":
        """The obstacle with the formula's place in the claim, unless it already has a place."""
        origin = formula.origin if isinstance(formula, Call) else ""
        return self if self.place else Obstacle(self.reason, origin)


def obstacle_of(error: Obstacle | TooLarge) -> Obstacle:
    if isinstance(error, Obstacle):
        return error
    return Obstacle(f"needs an automaton that is too large for Lean's kernel: {error}")


def reason_for(formula: Term) -> str:
    """Why no rule applies to the formula."""
    heads = {head_of(term) for term in subterms(formula)}
    comparison = comparison_in(formula)
    atoms = list(comparison.factors) if comparison else []
    atom_heads = {head_of(atom) for atom in atoms}
    unary = [atom for atom in atoms if has_kind(atom, "Unary")]
    if heads.intersection(_COUNTS):
        return f"counts or adds up the items of a list whose length varies, {_ONLY_EQUATIONS}"
    if atom_heads.intersection(("*", "/", "%", "floor", "binomial")):
        return "multiplies or divides two numbers that both vary"
    if "^" in atom_heads and not all(_is_a_power_of_two(atom) for atom in atoms if head_of(atom) == "^"):
        return f"has a power that varies and is not a power of 2, {_ONLY_EQUATIONS}"
    if unary and len(unary) == len(atoms):
        return "adds, subtracts or scales numbers that count disks, which Lean's automata compare only as in d <= e + 2"
    if unary:
        return "compares a number that counts disks with one that can be as large as a distance"
    if any(str(head).startswith("sequence") for head in heads):
        return f"has a recurrence, {_ONLY_EQUATIONS}"
    return "is outside what the proofs in Lean cover"


def _is_a_power_of_two(power: Term) -> bool:
    return isinstance(power, Call) and power.arguments[0] == numeral(2)
