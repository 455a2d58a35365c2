"""Asks Z3's Spacer for an invariant. It reaches what clamping cannot, and is sometimes wrong."""

from typing import Any

from hanoi_proofs.methods.induction import obligations, smtlib
from hanoi_proofs.methods.induction.system import System
from hanoi_proofs.methods.induction.terms import Not, Term, Variable, make
from hanoi_proofs.notation.numbers import read_whole_number


def spacer_invariant(system: System, goal: Term, seconds: float) -> Term | None:
    import z3

    registers, letters = system.cone(goal)
    if not registers:
        return None
    now, then = ([x.name for x in obligations.at(time, registers)] for time in (0, 1))
    copies = (copy for x in registers + letters for time in (0, 1) for copy in obligations.at(time, [x]))
    declared = " ".join(f"({x.name} {smtlib.sort(x)})" for x in copies)
    inside, step = (
        smtlib.applied("invariant", now),
        smtlib.applied("step", now + [x.name for x in obligations.at(0, letters)] + then),
    )
    clauses = [
        f"(=> {smtlib.applied('start', now)} {inside})",
        f"(=> (and {inside} {step}) {smtlib.applied('invariant', then)})",
        f"(=> (and {inside} (not {smtlib.applied('goal', now)})) false)",
    ]
    solver = z3.SolverFor("HORN", ctx=z3.Context())
    solver.set("timeout", min(max(1, int(seconds * 1000)), 2**31))
    try:
        solver.from_string(
            f"(declare-fun invariant ({' '.join(map(smtlib.sort, registers))}) Bool)"
            + obligations.transition(system, registers, letters)
            + smtlib.predicate("goal", registers, goal)
            + "".join(f"(assert (forall ({declared}) {clause}))" for clause in clauses)
        )
        if solver.check() != z3.sat:
            return None
        model = solver.model()
        (invariant,) = (declaration for declaration in model.decls() if declaration.name() == "invariant")
        arguments = [z3.Const(x.name, invariant.domain(i)) for i, x in enumerate(registers)]
        return _term(model.eval(invariant(*arguments)), {x.name: x for x in registers})
    except (z3.Z3Exception, ValueError):
        return None


def _term(expression: Any, registers: dict[str, Variable]) -> Term:
    """Raises `ValueError` for what is not quantifier-free and linear."""
    import z3

    if z3.is_int_value(expression):
        digits = expression.as_string()
        return -read_whole_number(digits[1:]) if digits[0] == "-" else read_whole_number(digits)
    if not z3.is_app(expression):
        raise ValueError("the invariant has a quantifier")
    sign, operands = expression.decl().name(), [_term(child, registers) for child in expression.children()]
    match sign, operands:
        case (("true" | "false"), []):
            return bool(sign == "true")
        case _, [] if sign in registers:
            return registers[sign]
        case ((">=" | "<"), [x, y]):
            return make("<=", y, x) if sign == ">=" else Not(make("<=", y, x))
        case ">", [x, y]:
            return Not(make("<=", x, y))
        case "-", [x, *rest]:
            return make("+", x, *(make("*", -1, y) for y in rest)) if rest else make("*", -1, x)
    return make("ite" if sign == "if" else sign, *operands)
