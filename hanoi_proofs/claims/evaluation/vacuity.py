"""Finds the quantifiers that could pass for want of an instance, and notes which of them have had one."""

import ast
from collections.abc import Iterable, Iterator
from itertools import chain

from hanoi_proofs.claims.language.names import Function
from hanoi_proofs.claims.language.program import Program
from hanoi_proofs.claims.language.syntax import Comprehension
from hanoi_proofs.claims.language.vocabulary import WORDS

ALL, ANY = WORDS["all"], WORDS["any"]
FOR, AGAINST, EITHER = 1, -1, 0  # Polarity: what the truth of a part does for the truth of the claim.


class Unseen(Exception):
    """A frozen `Watch` was told something new."""


class Watch:
    """While states are tried that the claim may never reach, it is frozen: they must not count as instances."""

    def __init__(self, program: Program) -> None:
        self.universals = universals(program)
        self.had_instance: dict[ast.AST, bool] = {}  # For each universal quantifier that was reached.
        self.frozen = False

    def note(self, quantifier: ast.AST, has_instance: bool) -> None:
        if quantifier in self.universals and self.had_instance.get(quantifier) not in (True, has_instance):
            if self.frozen:
                raise Unseen
            self.had_instance[quantifier] = has_instance

    def over(self, quantifier: ast.AST, items: Iterable[bool]) -> Iterable[bool]:
        """The same items."""
        if quantifier not in self.universals or self.had_instance.get(quantifier):
            return items
        self.note(quantifier, False)
        rest = iter(items)
        for first in rest:
            self.note(quantifier, True)
            return chain([first], rest)
        return ()


def universals(program: Program) -> set[ast.AST]:
    """Each `all`, and each `any` that may be negated."""
    seen: set[tuple[ast.AST, int]] = set()
    pending: list[tuple[ast.AST, int]] = [(program.tree, FOR)]
    while pending:
        if (visit := pending.pop()) not in seen:
            seen.add(visit)
            pending += _parts(program, *visit)
    meant = program.names.get
    return {node for node, polarity in seen if meant(node) is ALL or (meant(node) is ANY and polarity != FOR)}


def _parts(program: Program, node: ast.AST, polarity: int) -> Iterator[tuple[ast.AST, int]]:
    meant = program.names.get(node)
    if isinstance(meant, Function):
        yield meant.body, polarity
    match node:
        case ast.UnaryOp(ast.Not(), operand):
            yield operand, -polarity
        case ast.BoolOp(_, operands):
            yield from ((operand, polarity) for operand in operands)
        case ast.IfExp(condition, then, otherwise):
            yield from ((condition, EITHER), (then, polarity), (otherwise, polarity))
        case ast.Call(_, [items]) if (meant is ALL or meant is ANY) and isinstance(items, Comprehension):
            yield items.elt, polarity
            for clause in items.generators:
                yield clause.iter, EITHER
                yield from ((condition, polarity * (AGAINST if meant is ALL else FOR)) for condition in clause.ifs)
        case _:
            yield from ((child, EITHER) for child in ast.iter_child_nodes(node))
