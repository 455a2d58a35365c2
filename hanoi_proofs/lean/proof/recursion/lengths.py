"""Takes the length of a list apart, by the theorems under `Length` in `Induction.lean`."""

from hanoi_proofs.lean.printing import explicit
from hanoi_proofs.lean.terms import Call, Term, call, numeral


def length_of(items: Term) -> tuple[Term, str]:
    """The length of a list in terms of those of its parts, and a proof that it is that."""
    match items:
        case Call("[]"):
            return numeral(0), f"(show len {explicit(items)} = 0 from rfl)"
        case Call("::", (first, rest)):
            length, proof = length_of(rest)
            return call("+", length, numeral(1)), f"(Length.cons {explicit(first)} {proof})"
        case Call("++", (left, right)):
            (first, first_proof), (second, second_proof) = length_of(left), length_of(right)
            return call("+", first, second), f"(Length.append {first_proof} {second_proof})"
        case Call("if", (test, yes, no)):
            (first, first_proof), (second, second_proof) = length_of(yes), length_of(no)
            return call("if", test, first, second), f"(Length.choice {explicit(test)} {first_proof} {second_proof})"
    return call("len", items), f"(Eq.refl (len {explicit(items)}))"
