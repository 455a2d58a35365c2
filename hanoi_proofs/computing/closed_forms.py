"""Finds a closed form for a linear recurrence, with SymPy. Nothing here is trusted: a kernel checks the result."""

from fractions import Fraction
from typing import Any, NamedTuple

import sympy
from sympy.polys.matrices import DomainMatrix

from hanoi_proofs.claims.meaning.operations import Number
from hanoi_proofs.claims.meaning.roots import Surd, square_root
from hanoi_proofs.claims.meaning.values import write
from hanoi_proofs.limits import OutOfReach
from hanoi_proofs.logic.sequences import Sequence

_STRIDES = (1, 2, 3, 4, 5, 6, 8, 12)
_HIGHEST_ORDER, _LONGEST_NUMBER = 40, 1_000


class Written(NamedTuple):
    """As a claim states it, and in LaTeX."""

    text: str
    latex: str


class _Term(NamedTuple):
    """factor × m^degree × root^m."""

    factor: Number
    degree: int
    root: Number


def closed_form(x: Sequence) -> Written | None:
    """It holds from n = `x.start` on. Where the roots are not real, it may choose by the remainder of n."""
    for stride in _STRIDES if x.order <= _HIGHEST_ORDER else ():
        cases = []
        for remainder in range(stride):
            skipped = -((remainder - x.start) // stride)
            if (found := _terms(x.every(stride, remainder + stride * skipped), skipped)) is None:
                break
            cases.append(_written(found, _index(stride, remainder)))
        else:
            return _by_remainder(cases)
    return None


def quotient(above: Written, below: Written) -> Written:
    return Written(f"({above.text})/({below.text})", rf"\frac{{{above.latex}}}{{{below.latex}}}")


def recurrence(x: Sequence) -> Written:
    """The right side, of a(k) in a claim and of a(n) in LaTeX."""
    return _sum([(c, [Written(f"a(k-{i})", f"a(n-{i})")]) for i, c in enumerate(x.coefficients, 1)])


def _terms(x: Sequence, first: int) -> list[_Term] | None:
    """The sum of these is x[m − first], if the roots are real and need at most one square root."""
    unknown = sympy.Symbol("x")
    polynomial = sympy.Poly([1, *(-_in_sympy(c) for c in x.coefficients)], unknown, extension=True)
    roots = []
    for factor, repeats in polynomial.factor_list()[1]:
        if factor.degree() > 2:
            return None
        roots += [(root, degree) for root in sympy.roots(factor) for degree in range(repeats)]
    values = [_in_sympy(x[i]) for i in range(x.order)]
    if not roots or len(sympy.Tuple(*values, *(root for root, _ in roots)).atoms(sympy.Pow, sympy.I)) > 1:
        return None if roots else []
    if not all(root.is_real for root, _ in roots):
        return None
    rows = [[sympy.expand(m**d * root**m) for root, d in roots] + [value] for m, value in enumerate(values, first)]
    solved = DomainMatrix.from_Matrix(sympy.Matrix(rows), extension=True).to_field().rref()[0].to_Matrix()
    found = [_Term(_exact(factor), d, _exact(root)) for factor, (root, d) in zip(solved[:, -1], roots, strict=True)]
    return sorted(found, key=lambda term: (max(term.root, -term.root), term.root, term.degree), reverse=True)


def _in_sympy(x: Number) -> Any:
    if isinstance(x, Surd):
        return _in_sympy(x.rational) + _in_sympy(x.coefficient) * sympy.sqrt(x.radicand)
    return sympy.Rational(x.numerator, x.denominator)


def _exact(x: Any) -> Number:
    parts = sympy.expand(x).as_coefficients_dict().items()
    total: Number = sum(Fraction(c.p, c.q) * square_root(int(root**2)) for root, c in parts)
    return total


def _index(stride: int, remainder: int) -> Written:
    if stride == 1:
        return Written("n", "n")
    if remainder:
        return Written(f"((n-{remainder})/{stride})", f"(n-{remainder})/{stride}")
    return Written(f"(n/{stride})", f"n/{stride}")


def _written(terms: list[_Term], m: Written) -> Written:
    products = []
    for factor, degree, root in terms:
        parts = [Written(m.text, m.latex if m.text == "n" else f"({m.latex})")] if degree else []
        if degree > 1:
            parts = [Written(f"{m.text}^{degree}", f"{parts[0].latex}^{{{degree}}}")]
        if root != 1:
            base = _number(root, in_brackets=root < 0 or isinstance(root, Surd) or root.denominator > 1)
            parts.append(Written(f"{base.text}^{m.text}", f"{base.latex}^{{{m.latex}}}"))
        products.append((factor, parts))
    return _sum(products)


def _number(x: Number, in_brackets: bool) -> Written:
    if len(text := write(x)) > _LONGEST_NUMBER:
        raise OutOfReach(f"a number in its formula would have over {_LONGEST_NUMBER:,} digits")
    latex = sympy.latex(_in_sympy(x))
    return Written(f"({text})", rf"\left({latex}\right)") if in_brackets else Written(text, latex)


def _sum(products: list[tuple[Number, list[Written]]]) -> Written:
    text = latex = ""
    for factor, parts in products:
        if factor:
            size = max(factor, -factor)
            if size != 1 or not parts:
                parts = [_number(size, in_brackets=isinstance(size, Surd) and bool(size.rational)), *parts]
            sign = (" - " if factor < 0 else " + ") if text else "-" * (factor < 0)
            text += sign + "*".join(part.text for part in parts)
            latex += sign + r" \cdot ".join(part.latex for part in parts)
    return Written(text or "0", latex or "0")


def _by_remainder(cases: list[Written]) -> Written:
    if len(cases) == 1:
        return cases[0]
    text = "".join(f"{case.text} if n % {len(cases)} == {i} else " for i, case in enumerate(cases[:-1]))
    rows = r" \\ ".join(rf"{case.latex} & n \bmod {len(cases)} = {i}" for i, case in enumerate(cases))
    return Written(f"({text}{cases[-1].text})", rf"\left\{{\begin{{array}}{{ll}} {rows} \end{{array}}\right.")
