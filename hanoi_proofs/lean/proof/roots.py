"""Takes an equation between numbers x + y√k apart into two between fractions, by the theorems of `Roots.lean`."""

from dataclasses import dataclass

from hanoi_proofs.lean.printing import explicit
from hanoi_proofs.lean.proof.constants import value_of
from hanoi_proofs.lean.proof.steps import Step, equivalence
from hanoi_proofs.lean.statement.roots import radicand_of
from hanoi_proofs.lean.terms import Call, Term, call, numeral


@dataclass(frozen=True)
class _Parts:
    """The x and the y of a number, and a proof that the number is `⟨x, y⟩`."""

    x: Term
    y: Term
    proof: str


def by_parts(formula: Term) -> Step | None:
    """The step for an equation between numbers with a root, or None for any other formula."""
    match formula:
        case Call("=", (left, right)) if radicand_of(left):
            first = _parts(left)
            second = _parts(right)
            both = call("∧", call("=", first.x, second.x), call("=", first.y, second.y))
            return equivalence(both, f"(Surd.equal_iff {first.proof} {second.proof})")
    return None


def _parts(term: Term) -> _Parts:
    """The parts of a constant are worked out at once, which keeps those of a long formula short."""
    found = _by_definition(term)
    x = value_of(found.x)
    y = value_of(found.y)
    if x and y:
        return _Parts(x, y, f"(show {explicit(term)} = Surd.mk {explicit(x)} {explicit(y)} by decide +kernel)")
    return found


def _by_definition(term: Term) -> _Parts:
    k = numeral(radicand_of(term) or 0)
    match term:
        case Call("as_surd", (_, x)):
            return _Parts(x, numeral(0), f"(Surd.of_as_surd {explicit(k)} {explicit(x)})")
        case Call("root"):
            return _Parts(numeral(0), numeral(1), f"(Surd.of_root {explicit(k)})")
        case Call("negative", (operand,)):
            u = _parts(operand)
            return _Parts(call("negative", u.x), call("negative", u.y), f"(Surd.of_neg {u.proof})")
        case Call("+" | "-" as operator, (left, right)):
            u, v = _parts(left), _parts(right)
            lemma = "Surd.of_add" if operator == "+" else "Surd.of_sub"
            return _Parts(call(operator, u.x, v.x), call(operator, u.y, v.y), f"({lemma} {u.proof} {v.proof})")
        case Call("*", (left, right)):
            return _product(k, _parts(left), _parts(right))
        case Call("/", (left, right)):
            product = _product(k, _parts(left), _inverse(k, _parts(right)))
            return _Parts(product.x, product.y, f"(Surd.of_div {product.proof})")
        case Call("^", (base, exponent)):
            u = _parts(base)
            x, y = [call(word, k, u.x, u.y, exponent) for word in ("power_x", "power_y")]
            return _Parts(x, y, f"(Surd.of_pow {u.proof} {explicit(exponent)})")
        case Call("if", (test, yes, no)):
            u, v = _parts(yes), _parts(no)
            proof = f"(Surd.of_if {explicit(test)} {u.proof} {v.proof})"
            return _Parts(call("if", test, u.x, v.x), call("if", test, u.y, v.y), proof)
    raise AssertionError("a statement has no other operation on roots")


def _product(k: Term, u: _Parts, v: _Parts) -> _Parts:
    x = call("+", call("*", u.x, v.x), call("*", call("*", k, u.y), v.y))
    y = call("+", call("*", u.x, v.y), call("*", u.y, v.x))
    return _Parts(x, y, f"(Surd.of_mul {u.proof} {v.proof})")


def _inverse(k: Term, u: _Parts) -> _Parts:
    norm = call("-", call("*", u.x, u.x), call("*", call("*", k, u.y), u.y))
    return _Parts(call("/", u.x, norm), call("/", call("negative", u.y), norm), f"(Surd.of_inverse {u.proof})")
