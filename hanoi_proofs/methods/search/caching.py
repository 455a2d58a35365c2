"""Compiles a function with Numba, and keeps the machine code on disk in such a way that damage costs only time."""

import hashlib
import pickle
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
from numba.core import serialize

Function = TypeVar("Function", bound=Callable[..., object])
_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy"}


def compiled(function: Function) -> Function:
    # RuntimeError: no folder can be written to. AttributeError: Numba has changed, since it offers no public hook.
    with suppress(RuntimeError, AttributeError):
        dispatcher: Any = numba.njit(function, cache=True, **_OPTIONS)
        dispatcher._cache._cache_file = _Checked(dispatcher._cache._cache_file)
        return cast(Function, dispatcher)
    return cast(Function, numba.njit(function, **_OPTIONS))


class _Checked:
    """Numba would raise an error for a file that is cut short, and would run code in which a byte has changed."""

    def __init__(self, files: Any) -> None:
        self._files = files

    def load(self, key: object) -> object:
        """None has the function compiled again."""
        try:
            if entry := self._files.load(key):
                digest, data = entry
                if digest == hashlib.sha256(data).digest():
                    saved_key, code = pickle.loads(data)
                    return code if saved_key == key else None
        except Exception:  # Unpickling damaged bytes can raise anything.
            self.flush()
        return None

    def save(self, key: object, code: object) -> None:
        data = serialize.dumps((key, code))  # type: ignore[no-untyped-call]
        with suppress(Exception):  # The disk may be full, or a damaged index may be read-only.
            self._files.save(key, (hashlib.sha256(data).digest(), data))

    def flush(self) -> None:
        with suppress(OSError):
            self._files.flush()
