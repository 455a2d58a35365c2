"""Decides, once, what each name in a claim refers to: a variable, a definition or a word.

A call refers to a function, and a bare name to a value. Of two with one name, a variable comes before a definition,
and a definition before a word. So a new word cannot change the meaning of a spec.
"""

import ast
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from hanoi_proofs.claims.language.spelling import OPERATOR_NAMES
from hanoi_proofs.claims.language.syntax import AnyComprehension, Spans
from hanoi_proofs.claims.language.types import PEG
from hanoi_proofs.claims.language.vocabulary import WORDS, Word, words_of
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
    resolver = _Resolver([*words_of(puzzle).values(), *functions.values()], puzzle, spans)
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


def variables_in(node: ast.expr, names: Names) -> list[ast.Name]:
    """Each place within the node where a variable is bound or used."""
    parts = list(ast.walk(node))
    called = {part.func for part in parts if isinstance(part, ast.Call)}
    return [part for part in parts if isinstance(part, ast.Name) and part not in names and part not in called]


def is_function(meant: Function | Word) -> bool:
    return callable(meant.typing) if isinstance(meant, Word) else meant.parameters is not None


class _Resolver:
    def __init__(self, known: list[Function | Word], puzzle: Puzzle, spans: Spans) -> None:
        self.puzzle, self.spans = puzzle, spans
        self.functions = {meant.name: meant for meant in known if is_function(meant)}
        self.values = {meant.name: meant for meant in known if not is_function(meant)}
        self.names: Names = {}
        self.beside_another_n: list[tuple[ast.expr, ast.Name]] = []

    def visit(self, node: ast.AST, bound: frozenset[str], later: frozenset[str]) -> None:
        """`later` has the variables of an enclosing comprehension that have no value yet."""
        match node:
            case ast.Name():
                self.refer(node, node, self.value(node, bound, later), bound)
            case ast.Call(ast.Name() as name, arguments):
                self.refer(node, name, self.function(name, bound | later), bound)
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

    def refer(self, node: ast.expr, name: ast.Name, meant: Function | Word | None, bound: frozenset[str]) -> None:
        if name.id == "_":
            raise self.spans[name].error("'_' stands for a value that is not used", "give it a name")
        if meant:
            self.names[node] = meant
            if WORDS["n"].name in bound:
                self.beside_another_n.append((node, name))

    def value(self, name: ast.Name, bound: frozenset[str], later: frozenset[str]) -> Function | Word | None:
        """What a bare name refers to; None for a variable."""
        span = self.spans[name]
        if name.id in later:
            raise span.error(f"'{name.id}' is used before the 'for' that gives it a value", "swap the clauses")
        if name.id in bound or name.id == "_":
            return None
        if name.id in self.values:
            return self.values[name.id]
        if meant := self.functions.get(name.id):
            usage = meant.usage if isinstance(meant, Word) else meant.head.text
            plural = f"did you mean '{name.id}s'? Or " if f"{name.id}s" in self.values else ""
            raise span.error(f"'{name.id}' is a function", f"{plural}call it, as in {usage}")
        pegs = f"the puzzle has the pegs a to {self.puzzle.all_pegs[-1]}"
        hint = pegs if name.id.lower() in [*"defgh"] else "define it under [define]"
        raise _unknown(name.id, span, [*self.values, *self.functions, *bound, "True", "False"], hint)

    def function(self, name: ast.Name, variables: frozenset[str]) -> Function | Word:
        """What a call refers to."""
        if name.id in self.functions:
            return self.functions[name.id]
        span, value = self.spans[name], self.values.get(name.id)
        is_peg = isinstance(value, Word) and value.typing is PEG
        if name.id in variables or (value and not is_peg):
            raise span.error(f"'{name.id}' is not a function", "write * to multiply", f"{name.id}*")
        hint = f'a function can be defined under [define], as in "{name.id}(k)" = "2^k - 1"'
        if name.id == "reversed":
            hint = "write xs[::-1]"
        if is_peg:
            raise span.error(f"'{name.id}' is a peg, and no function has that name", hint)
        raise _unknown(name.id, span, self.functions, hint, may_be_new=True)


def _unknown(name: str, span: Span, known: Iterable[str], hint: str, may_be_new: bool = False) -> SpecError:
    """If the name `may_be_new`, the hint is also given beside a known name that is only somewhat like it."""
    message = f"unknown name '{name}'"
    if name in OPERATOR_NAMES:
        return span.error(message, OPERATOR_NAMES[name])
    if not (word := closest(name, known)):
        return span.error(message, hint)
    otherwise = f" If not, {hint}" if may_be_new and not closest(name, [word], likeness=0.85) else ""
    uses = re.finditer(rf"(?<![\w.]){re.escape(name)}\b", span.source.text)
    edits = [(use.start(), use.end(), word) for use in uses]
    return span.source.error(span.start, span.end, message, f"did you mean '{word}'?{otherwise}", edits)
