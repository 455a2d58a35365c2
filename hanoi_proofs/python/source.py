"""A Python file, with what Python's own compiler says about the names in it."""

import ast
import inspect
import symtable
import warnings
from collections.abc import Collection, Iterator, Mapping

from hanoi_proofs.python.values import Scope, Value


class Source:
    """`neighbours` has the names of the user's own modules, which may hide those of the standard library.

    If `is_unwound`, the caller runs each generator that is yielded, in the place of that item.
    """

    def __init__(self, data: bytes, neighbours: Collection[str] = (), is_unwound: bool = False) -> None:
        with warnings.catch_warnings(action="ignore"):
            self.module = ast.parse(data)
            top = symtable.symtable(data, "<program>", "exec")  # type: ignore[arg-type]
        self.neighbours = neighbours
        self.is_unwound = is_unwound
        self._tables = {(table.get_name(), table.get_lineno()): table for table in _tables_in(top)}
        symbols = [symbol for table in _tables_in(top) for symbol in table.get_symbols()]
        self.outer_names = {x.get_name() for x in symbols if x.is_global() or x.is_free()}  # What a function may read.
        functions = [node for node in ast.walk(self.module) if isinstance(node, ast.FunctionDef)]
        self.generators = {function for function in functions if any(map(_yields, function.body))}
        imports = [
            node for node in self.module.body if isinstance(node, ast.ImportFrom) and node.module == "__future__"
        ]
        self.evaluates_annotations = not any(alias.name == "annotations" for node in imports for alias in node.names)

    def scope_of(self, node: ast.FunctionDef | ast.ClassDef, parent: Scope) -> Scope:
        """A new scope for the body of a function or a class."""
        table = self._tables[node.name, node.lineno]
        declared_global = frozenset(x.get_name() for x in table.get_symbols() if x.is_declared_global())
        if isinstance(table, symtable.Function):
            return Scope(parent, frozenset(table.get_locals()), declared_global)
        own = frozenset(x.get_name() for x in table.get_symbols() if x.is_assigned())
        return Scope(parent, own, is_class=True)


def _tables_in(table: symtable.SymbolTable) -> Iterator[symtable.SymbolTable]:
    """Each table comes after those within it and in its head, so it wins over a comprehension with its name."""
    for child in table.get_children():
        yield from _tables_in(child)
        yield child


def _yields(node: ast.AST) -> bool:
    """Whether a statement makes its function a generator. The body of a function within it does not."""
    if isinstance(node, ast.Yield | ast.YieldFrom):
        return True
    children = list(ast.iter_child_nodes(node))
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
        children = [child for child in children if child not in node.body]
    if isinstance(node, ast.Lambda):
        children.remove(node.body)
    return any(map(_yields, children))


def signature_of(node: ast.FunctionDef, defaults: Mapping[str, Value]) -> inspect.Signature:
    parameters = node.args
    groups = (
        (parameters.posonlyargs, inspect.Parameter.POSITIONAL_ONLY),
        (parameters.args, inspect.Parameter.POSITIONAL_OR_KEYWORD),
        ([parameters.vararg] if parameters.vararg else [], inspect.Parameter.VAR_POSITIONAL),
        (parameters.kwonlyargs, inspect.Parameter.KEYWORD_ONLY),
        ([parameters.kwarg] if parameters.kwarg else [], inspect.Parameter.VAR_KEYWORD),
    )
    return inspect.Signature(
        [
            inspect.Parameter(parameter.arg, kind, default=defaults.get(parameter.arg, inspect.Parameter.empty))
            for group, kind in groups
            for parameter in group
        ]
    )
