"""Decides, once, what each name in a claim refers to: a variable, a definition or a word.

A call refers to a function, and a bare name to a value. Of two with one name, a variable comes before a definition,
and a definition before a word. So a new word cannot change the meaning of a spec.
"""

import ast
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from hanoi_proofs.claims.language.syntax import AnyComprehension, Spans
from hanoi_proofs.claims.language.vocabulary import Word, words_of
from hanoi_proofs.claims.source import Span, SpecError
from hanoi_proofs.puzzle import Puzzle


@dataclass(frozen=True, eq=False)
class Function:
    """A parsed definition. A constant has no parameters at all, not even an empty list of them."""

    name: str
    parameters: tuple[str, ...] | None
    body: ast.expr
    head: Span


Meant = Function | Word
Names = dict[ast.AST, Meant]  # Each name or call that is not a variable, with what it refers to.
_Variables = frozenset[str]


class KnownNames:
    """The functions and the values that a claim can name. A definition replaces a word of the same name and kind."""

    def __init__(self, puzzle: Puzzle, definitions: Iterable[Function]) -> None:
        self.puzzle = puzzle
        self.functions: dict[str, Meant] = {}
        self.values: dict[str, Meant] = {}
        known: list[Meant] = [*words_of(puzzle).values(), *definitions]
        for meant in known:
            table = self.functions if is_function(meant) else self.values
            table[meant.name] = meant


@dataclass(eq=False)
class UnknownName(SpecError):
    """A called name is no function, or a bare name is no value. `variables` are those in scope at that place."""

    span: Span
    name: str
    is_called: bool
    known: KnownNames
    variables: _Variables


def resolve(
    tree: ast.expr, functions: dict[str, Function], puzzle: Puzzle, spans: Spans
) -> tuple[Names, set[Function]]:
    """Finds what each name refers to, and the definitions whose value depends on the spec's n."""
    resolver = _Resolver(KnownNames(puzzle, functions.values()), spans)
    resolver.visit(tree, frozenset(), frozenset())
    for function in functions.values():
        parameters = frozenset(function.parameters or ())
        resolver.visit(function.body, parameters, frozenset())
    per_n = _depending_on_n(functions.values(), resolver.names)
    for node, name in resolver.under_variable_n:
        meant = resolver.names[node]
        if _reads_n(node, meant) or meant in per_n:
            message = f"'{name.id}' means the spec's n here, not the variable called n"
            raise spans[name].error(message, "rename the variable, or give the size, as in tower(a, n)")
    return resolver.names, per_n


def _reads_n(node: ast.AST, meant: Meant | None) -> bool:
    """Whether a name or a call refers to a word that reads the spec's n."""
    arguments = node.args if isinstance(node, ast.Call) else []
    return isinstance(meant, Word) and meant.reads_n(len(arguments))


def _depending_on_n(functions: Iterable[Function], names: Names) -> set[Function]:
    """Finds the definitions that read the spec's n, either themselves or through other definitions."""
    callers: dict[Function, list[Function]] = defaultdict(list)
    pending = []
    for function in functions:
        for node in ast.walk(function.body):
            meant = names.get(node)
            if isinstance(meant, Function):
                callers[meant].append(function)
            elif _reads_n(node, meant):
                pending.append(function)
    found: set[Function] = set()
    while pending:
        function = pending.pop()
        if function not in found:
            found.add(function)
            pending += callers[function]
    return found


def variables_of(target: ast.expr) -> list[ast.Name]:
    """The variables that the target of a `for` binds."""
    return [node for node in ast.walk(target) if isinstance(node, ast.Name)]


def variables_in(node: ast.expr, names: Names) -> list[ast.Name]:
    """Each place within the node where a variable is bound or used."""
    parts = list(ast.walk(node))
    called = {part.func for part in parts if isinstance(part, ast.Call)}
    bare_names = [part for part in parts if isinstance(part, ast.Name) and part not in called]
    return [name for name in bare_names if name not in names]


def is_function(meant: Meant) -> bool:
    """Whether a definition or a word is used by calling it."""
    if isinstance(meant, Word):
        return callable(meant.typing)
    return meant.parameters is not None


class _Resolver:
    """Walks over expressions, and records in `names` what each name refers to.

    In each method, `bound` has the variables that have a value. `later` has those that an enclosing comprehension
    binds only in a later clause.
    """

    def __init__(self, known: KnownNames, spans: Spans) -> None:
        self._known = known
        self._spans = spans
        self.names: Names = {}
        # The uses of words and definitions within the scope of a variable that is called n.
        self.under_variable_n: list[tuple[ast.expr, ast.Name]] = []

    def visit(self, node: ast.AST, bound: _Variables, later: _Variables) -> None:
        """Resolves each name within the node."""
        match node:
            case ast.Name():
                self._record(node, node, self._value(node, bound, later), bound)
            case ast.Call(ast.Name() as name, arguments):
                if name.id not in self._known.functions:
                    raise self._unknown(name, bound | later, is_called=True)
                self._record(node, name, self._known.functions[name.id], bound)
                for argument in arguments:
                    self.visit(argument, bound, later)
            case ast.GeneratorExp() | ast.ListComp() | ast.SetComp():
                self._comprehension(node, bound, later)
            case ast.Lambda():
                raise self._spans[node].error("there is no lambda", "define a function under [define]")
            case _:
                for child in ast.iter_child_nodes(node):
                    self.visit(child, bound, later)

    def _comprehension(self, node: AnyComprehension, bound: _Variables, later: _Variables) -> None:
        still_to_bind: set[str] = set()
        for clause in node.generators:
            for variable in variables_of(clause.target):
                if variable.id in still_to_bind and variable.id != "_":
                    raise self._spans[variable].error(f"'{variable.id}' is bound twice in one comprehension")
                still_to_bind.add(variable.id)
        for clause in node.generators:
            self.visit(clause.iter, bound, later)
            newly_bound = {variable.id for variable in variables_of(clause.target)}
            still_to_bind -= newly_bound
            bound = bound | newly_bound
            later = (later | still_to_bind) - newly_bound
            for condition in clause.ifs:
                self.visit(condition, bound, later)
        self.visit(node.elt, bound, later)

    def _value(self, name: ast.Name, bound: _Variables, later: _Variables) -> Meant | None:
        """What a bare name refers to, or None if it is a variable."""
        if name.id in later:
            message = f"'{name.id}' is used before the 'for' that gives it a value"
            raise self._spans[name].error(message, "swap the clauses")
        if name.id in bound or name.id == "_":
            return None
        if name.id not in self._known.values:
            raise self._unknown(name, bound, is_called=False)
        return self._known.values[name.id]

    def _record(self, node: ast.expr, name: ast.Name, meant: Meant | None, bound: _Variables) -> None:
        if name.id == "_":
            raise self._spans[name].error("'_' stands for a value that is not used", "give it a name")
        if meant is not None:
            self.names[node] = meant
            if "n" in bound:
                self.under_variable_n.append((node, name))

    def _unknown(self, name: ast.Name, variables: _Variables, is_called: bool) -> UnknownName:
        span = self._spans[name]
        problem = span.error(f"unknown name '{name.id}'").problem
        return UnknownName(problem, span, name.id, is_called, self._known, variables)
