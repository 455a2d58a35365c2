"""Makes a user's call, and notes the lists and the strings that it passes to their functions."""

import ast
import builtins
import inspect
import sys
import traceback
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

_HOOK = "_call_under_check"


class Arguments:
    """`names` has each string with the name of its parameter, which is empty if that is not known."""

    def __init__(self) -> None:
        self.names: dict[str, str] = {}
        self._lists: list[tuple[list[object] | deque[object], int]] = []  # Each with the length that it had.

    def evaluate(self, call: str, namespace: dict[str, Any]) -> object:
        tree = ast.parse(call, "<call>", "eval")
        for node in list(ast.walk(tree)):
            if isinstance(node, ast.Call) and not _is_built_in(node.func, namespace):
                node.args.insert(0, node.func)
                node.func = ast.Name(_HOOK, ast.Load())
        namespace[_HOOK] = self._call
        code = compile(ast.fix_missing_locations(tree), "<call>", "eval")
        try:
            return eval(code, namespace)  # The user's own code, given on their command line.
        except NameError as error:
            if traceback.extract_tb(error.__traceback__)[-1].filename != "<call>":
                raise
            sys.exit(f"the program does not define {error.name}; it defines {_functions_in(namespace)}")

    def appended(self) -> list[object]:
        """What was added to the first list that gained more than numbers. A list of numbers is a peg or a counter."""
        for given, length in self._lists:
            added = list(islice(given, length, None))
            if not all(isinstance(item, int | float) for item in added):
                return added
        return []

    def _call(self, function: Callable[..., object], /, *args: object, **kwargs: object) -> object:
        for parameter, value in _by_parameter(function, args, kwargs):
            if isinstance(value, list | deque):
                self._lists.append((value, len(value)))
            if isinstance(value, str):
                self.names.setdefault(value, parameter)
            elif isinstance(value, list | tuple | dict):
                for name in (item for item in value if isinstance(item, str)):
                    self.names.setdefault(name, "")
        return function(*args, **kwargs)


def _functions_in(namespace: dict[str, Any]) -> str:
    """The names of a module's own functions and classes."""
    module = namespace["__name__"]
    names = [name for name, value in namespace.items() if getattr(value, "__module__", None) == module]
    return ", ".join(names) or "no function"


def _is_built_in(function: ast.expr, namespace: dict[str, Any]) -> bool:
    """Some built-in functions look at their caller, so they are called directly."""
    return isinstance(function, ast.Name) and function.id not in namespace and hasattr(builtins, function.id)


def _by_parameter(
    function: Callable[..., object], args: tuple[object, ...], kwargs: dict[str, object]
) -> Iterator[tuple[str, object]]:
    """Each argument with the name of its parameter. Default values are among them."""
    with suppress(TypeError, ValueError):  # It has no signature, or the call does not fit and will fail by itself.
        bound = inspect.signature(function).bind(*args, **kwargs)
        bound.apply_defaults()
        yield from bound.arguments.items()
    yield from kwargs.items()
    yield from (("", value) for value in args)
