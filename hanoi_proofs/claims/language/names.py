"""Decides, once, what each name in a claim refers to: a variable, a definition or a word."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from hanoi_proofs.claims.language.syntax import AnyComprehension, Spans
from hanoi_proofs.claims.language.vocabulary import Word, words_of
from hanoi_proofs.claims.source import Span, SpecError, closest
from hanoi_proofs.puzzle import Puzzle


@dataclass(frozen=True, eq=False)
class Function:
    """A definition. A constant has no parameters at all, not even an empty list of them."""

    name: str
    parameters: tuple[str, ...] | None
    body: ast.expr
    head: Span


Names = dict[ast.AST, Function | Word]  # Each name or call that is not a variable, with what it refers to.
_NO_NAMES: frozenset[str] = frozenset()


def resolve(
    tree: ast.expr, functions: dict[str, Function], puzzle: Puzzle, spans: Spans
) -> tuple[Names, set[Function]]:
    """What the names refer to, and the definitions whose value depends on the spec's n."""
    resolver = _Resolver({**words_of(puzzle), **functions}, puzzle, spans)
    resolver.visit(tree, _NO_NAMES, _NO_NAMES)
    for function in functions.values():
        resolver.visit(function.body, frozenset(function.parameters or ()), _NO_NAMES)
    per_n = _depending_on_n(functions.values(), resolver.names)
    for node, name in resolver.beside_another_n:
        if _uses_n(node, resolver.names[node]) or resolver.names[node] in per_n:
            message = f"'{name.id}' means the spec's n here, not the variable called n"
            raise spans[name].error(message, "rename the variable, or give the size, as in tower(a, n)")
    return resolver.names, per_n


def _uses_n(node: ast.AST, meant: Function | Word | None) -> bool:
    return isinstance(meant, Word) and meant.reads_n(len(getattr(node, "args", ())))


def _depending_on_n(functions: Iterable[Function], names: Names) -> set[Function]:
    users: dict[Function, list[Function]] = defaultdict(list)
    pending = []
    for function in functions:
        for node in ast.walk(function.body):
            if isinstance(meant := names.get(node), Function):
                users[meant].append(function)
            elif _uses_n(node, meant):
                pending.append(function)
    found: set[Function] = set()
    while pending:
        if (function := pending.pop()) not in found:
            found.add(function)
            pending += users[function]
    return found


def variables_of(target: ast.expr) -> list[ast.Name]:
    return [node for node in ast.walk(target) if isinstance(node, ast.Name)]


def _is_function(meant: Function | Word) -> bool:
    return callable(meant.typing) if isinstance(meant, Word) else meant.parameters is not None


class _Resolver:
    def __init__(self, known: dict[str, Function | Word], puzzle: Puzzle, spans: Spans) -> None:
        self.known, self.puzzle, self.spans = known, puzzle, spans
        self.names: Names = {}
        self.beside_another_n: list[tuple[ast.expr, ast.Name]] = []

    def visit(self, node: ast.AST, bound: frozenset[str], later: frozenset[str]) -> None:
        """`later` has the variables of an enclosing comprehension that have no value yet."""
        match node:
            case ast.Name():
                self.refer(node, node, None, bound, later)
            case ast.Call(ast.Name() as name, arguments):
                self.refer(node, name, arguments, bound, later)
                for argument in arguments:
                    self.visit(argument, bound, later)
            case ast.GeneratorExp() | ast.ListComp() | ast.SetComp():
                self.comprehension(node, bound, later)
            case ast.Lambda():
                raise self.spans[node].error("there is no lambda", "define a function under [define]")
            case _:
                for child in ast.iter_child_nodes(node):
                    self.visit(child, bound, later)

    def comprehension(self, node: AnyComprehension, bound: frozenset[str], later: frozenset[str]) -> None:
        own: set[str] = set()
        for variable in (name for clause in node.generators for name in variables_of(clause.target)):
            if variable.id in own - {"_"}:
                raise self.spans[variable].error(f"'{variable.id}' is bound twice in one comprehension")
            own.add(variable.id)
        for clause in node.generators:
            self.visit(clause.iter, bound, later)
            now = {name.id for name in variables_of(clause.target)}
            own -= now
            bound, later = bound | now, (later | own) - now
            for condition in clause.ifs:
                self.visit(condition, bound, later)
        self.visit(node.elt, bound, later)

    def refer(
        self,
        node: ast.expr,
        name: ast.Name,
        arguments: list[ast.expr] | None,
        bound: frozenset[str],
        later: frozenset[str],
    ) -> None:
        span = self.spans[name]
        if name.id in later:
            raise span.error(f"'{name.id}' is used before the 'for' that gives it a value", "swap the clauses")
        if name.id == "_":
            raise span.error("'_' stands for a value that is not used", "give it a name")
        if name.id not in bound and name.id not in self.known:
            raise self.unknown(name.id, span, bound)
        meant = None if name.id in bound else self.known[name.id]
        if arguments is not None and not (meant and _is_function(meant)):
            raise span.error(f"'{name.id}' is not a function", "write * to multiply", f"{name.id}*")
        if meant is None:
            return
        if arguments is None and _is_function(meant):
            usage = meant.usage if isinstance(meant, Word) else meant.head.text
            plural = f"did you mean '{name.id}s'? Or " if f"{name.id}s" in self.known else ""
            raise span.error(f"'{name.id}' is a function", f"{plural}call it, as in {usage}")
        if "n" in bound:
            self.beside_another_n.append((node, name))
        self.names[node] = meant

    def unknown(self, name: str, span: Span, bound: frozenset[str]) -> SpecError:
        message = f"unknown name '{name}'"
        if not (word := closest(name, [*self.known, *bound, "True", "False"])):
            pegs = f"the puzzle has the pegs a to {self.puzzle.all_pegs[-1]}"
            return span.error(message, pegs if name.lower() in [*"defgh"] else "define it under [define]")
        uses = re.finditer(rf"(?<![\w.]){re.escape(name)}\b", span.source.text)
        edits = [(use.start(), use.end(), word) for use in uses]
        return span.source.error(span.start, span.end, message, f"did you mean '{word}'?", edits)
