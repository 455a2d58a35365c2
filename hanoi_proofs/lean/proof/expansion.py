"""Writes out the user's definitions, so that a proof meets only the words of the library."""

from collections.abc import Callable

from hanoi_proofs.lean.terms import Call, Definition, Lambda, Term, Variable, abstracted, replaced, with_parts


def expanded(term: Term, tick: Callable[[], None] = lambda: None) -> Term:
    """The term without definitions and without `let`. The result can be very large, so `tick` may raise to stop."""
    tick()
    match term:
        case Call(Definition() as definition, arguments):
            return expanded(replaced(definition.body, dict(zip(definition.parameters, arguments, strict=True))), tick)
        case Call("let", (value, Lambda() as body)):
            return expanded(body.applied(value), tick)
        case Lambda():
            variable = Variable(term.name, term.variable_type)
            return abstracted(variable, expanded(term.applied(variable), tick))
    return with_parts(term, lambda part: expanded(part, tick))
