"""Writes out the user's definitions, so that a proof meets only the words of the library and recursive calls."""

from collections.abc import Callable
from dataclasses import replace

from hanoi_proofs.lean.proof.evaluation import require_no_search
from hanoi_proofs.lean.statement.statement import Statement
from hanoi_proofs.lean.terms import Call, Definition, Lambda, Term, Variable, abstracted, replaced, with_parts


class Expander:
    """Replaces calls of a statement's definitions by their bodies. `namespace` is the statement's own, in Lean.

    A result can be very large, so `tick` is called often, and may raise to stop the work.
    """

    def __init__(self, statement: Statement, namespace: str, tick: Callable[[], None] = lambda: None) -> None:
        names = statement.names
        self._full_names = {one: f"{namespace}.{names[one]}" for one in statement.definitions if one.descent}
        self._tick = tick

    def recursive_definitions(self) -> list[Definition]:
        """Each has its full name in Lean, and an expanded body. Raises `Declined` if no proof could use one."""
        found = [replace(one, name=name, body=self.expanded(one.body)) for one, name in self._full_names.items()]
        for definition in found:
            require_no_search(definition.body)
        return found

    def expanded(self, term: Term) -> Term:
        """The term without `let`, and without definitions. A recursive one stays, under its full name in Lean."""
        self._tick()
        match term:
            case Call(Definition() as definition) if definition.descent:
                return with_parts(replace(term, head=self._full_names[definition]), self.expanded)
            case Call(Definition() as definition, arguments):
                return self.expanded(
                    replaced(definition.body, dict(zip(definition.parameters, arguments, strict=True)))
                )
            case Call("let", (value, Lambda() as body)):
                return self.expanded(body.applied(value))
            case Lambda():
                variable = Variable(term.name, term.variable_type)
                return abstracted(variable, self.expanded(term.applied(variable)))
        return with_parts(term, self.expanded)
