"""Finds the quantifiers that could make a claim true merely by being empty, and notes which have had an instance."""

import ast
from collections.abc import Iterable, Iterator
from itertools import chain

from hanoi_proofs.claims.language.names import Function
from hanoi_proofs.claims.language.program import Program
from hanoi_proofs.claims.language.syntax import Comprehension
from hanoi_proofs.claims.language.vocabulary import WORDS

ALL = WORDS["all"]
ANY = WORDS["any"]

# The polarity of a part says whether its truth counts for the claim, against it, or may do either.
FOR = 1
AGAINST = -1
EITHER = 0


class Watch:
    """Notes which universal quantifiers an evaluator has reached, and which of those have had an instance."""

    def __init__(self, program: Program) -> None:
        self.universals = universals(program)
        self.had_instance: dict[ast.AST, bool] = {}  # It has an entry for each one that was reached.

    def note(self, quantifier: ast.AST, has_instance: bool) -> None:
        """Records a visit to a quantifier. One instance, at any visit, is enough."""
        if quantifier in self.universals and not self.had_instance.get(quantifier):
            self.had_instance[quantifier] = has_instance

    def over(self, quantifier: ast.AST, items: Iterable[bool]) -> Iterable[bool]:
        """Passes on the items of a quantifier, and notes whether there is one."""
        if quantifier not in self.universals or self.had_instance.get(quantifier):
            return items
        self.note(quantifier, False)
        rest = iter(items)
        first = next(rest, None)
        if first is None:
            return ()
        self.note(quantifier, True)
        return chain([first], rest)


def universals(program: Program) -> set[ast.AST]:
    """Finds the universal quantifiers: each `all`, and each `any` whose truth may count against the claim."""
    found = set()
    seen: set[tuple[ast.AST, int]] = set()
    pending: list[tuple[ast.AST, int]] = [(program.tree, FOR)]
    while pending:
        node, polarity = pending.pop()
        if (node, polarity) in seen:
            continue
        seen.add((node, polarity))
        pending += _parts(program, node, polarity)
        meant = program.names.get(node)
        if meant is ALL or (meant is ANY and polarity != FOR):
            found.add(node)
    return found


def _parts(program: Program, node: ast.AST, polarity: int) -> Iterator[tuple[ast.AST, int]]:
    """Gives each direct part of a node with its polarity. The body of a definition is a part of each call."""
    meant = program.names.get(node)
    if isinstance(meant, Function):
        yield meant.body, polarity
    match node:
        case ast.UnaryOp(ast.Not(), operand):
            yield operand, -polarity
        case ast.BoolOp(_, operands):
            for operand in operands:
                yield operand, polarity
        case ast.IfExp(condition, then, otherwise):
            yield condition, EITHER
            yield then, polarity
            yield otherwise, polarity
        case ast.Call(_, [loop]) if meant in (ALL, ANY) and isinstance(loop, Comprehension):
            yield loop.elt, polarity
            # A condition that fails takes an instance away, which helps an `all` and harms an `any`.
            polarity_of_conditions = -polarity if meant is ALL else polarity
            for clause in loop.generators:
                yield clause.iter, EITHER
                for condition in clause.ifs:
                    yield condition, polarity_of_conditions
        case _:
            for child in ast.iter_child_nodes(node):
                yield child, EITHER
