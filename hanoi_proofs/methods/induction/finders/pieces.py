"""Splits a goal into pieces that can be proved one by one."""

from collections.abc import Iterator

from hanoi_proofs.methods.induction.terms import Not, Operation, Or, Term


def conjuncts(term: Term) -> Iterator[Term]:
    """Parts that together imply the term. Each has fewer registers, and so a far smaller invariant."""
    if len(parts := _flatten(term, "and")) > 1:
        for part in parts:
            yield from conjuncts(part)
        return
    options = _flatten(term, "or")
    divisible = [option for option in options if len(_flatten(option, "and")) > 1]
    if len(divisible) != 1:
        yield term
        return
    for part in _flatten(divisible[0], "and"):
        yield from conjuncts(Or(*(option for option in options if option is not divisible[0]), part))


def _flatten(term: Term, sign: str) -> list[Term]:
    match term:
        case Operation(own, operands) if own == sign:
            return [part for operand in operands for part in _flatten(operand, sign)]
        case Operation("not", (Operation("and" | "or" as inner, operands),)) if inner != sign:
            return [part for operand in operands for part in _flatten(Not(operand), sign)]
    return [term]
