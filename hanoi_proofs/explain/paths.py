"""Finds the paths that show why part of a claim failed, and says what each one is."""

import ast
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from enum import IntEnum
from functools import partial
from itertools import islice
from typing import NamedTuple

from hanoi_proofs.claims.counterexample import ShownPath
from hanoi_proofs.claims.evaluation.loops import bind
from hanoi_proofs.claims.evaluation.vacuity import ALL, ANY
from hanoi_proofs.claims.language.names import Function, variables_of
from hanoi_proofs.claims.language.syntax import AnyComprehension
from hanoi_proofs.claims.language.vocabulary import WORDS, Word
from hanoi_proofs.claims.meaning.values import Fault, Path, Scope, require_same_size, write
from hanoi_proofs.claims.meaning.world import World
from hanoi_proofs.explain.inspector import Inspector
from hanoi_proofs.finite.aggregates import MAX, MIN
from hanoi_proofs.limits import OutOfReach
from hanoi_proofs.notation.states import name_state
from hanoi_proofs.notation.text import shorten
from hanoi_proofs.puzzle import Puzzle, State, replay

_MOST_PATHS, _MOST_INSTANCES, _MOST_DEPTH = 6, 30, 2
_ENOUGH_MOVES = 10_000  # After so many, no further path is looked for.
_MEASURES = (WORDS["distance"], WORDS["on_shortest_path"])


def _path_through(world: World, *stops: State) -> Path:
    """Gives a replayed path that is shortest from each stop to the next."""
    require_same_size(stops[0].size, *stops)
    legs = map(world.method.path, stops, stops[1:])
    moves = [move for leg in legs for move in leg]
    return Path.of(moves, replay(world.puzzle, stops[0], moves))


def _path_near(world: World, via: State, start: State, goal: State) -> Path:
    """Gives a shortest path from the start to the goal: one that visits `via`, if any does."""
    name = name_state(via, world.puzzle)
    if world.on_shortest_path(via, start, goal):
        path = _path_through(world, start, via, goal)
        return Path.of(path, path.states, f"a shortest path that visits {name}")
    path = _path_through(world, start, goal)
    return Path.of(path, path.states, f"a shortest path that misses {name}")


# For each word whose value a path can explain, the function that finds that path from the word's arguments.
_PATH_OF_WORD: dict[Word, Callable[..., Path]] = {
    WORDS["distance"]: _path_through,
    WORDS["on_shortest_path"]: _path_near,
    WORDS["shortest_path"]: WORDS["shortest_path"].meaning,
    WORDS["run"]: WORDS["run"].meaning,
}


class _Role(IntEnum):
    """In the order in which paths are shown."""

    NAMED = 0  # The failed part is about this very path.
    MEASURED = 1  # It has the length of a distance in that part.
    IN_SCOPE = 2  # A variable outside that part has it.


class _Candidate(NamedTuple):
    role: _Role
    source: str
    path: Callable[[], Path | None]


def shown_paths(inspector: Inspector, parts: Sequence[ast.expr], scope: Scope) -> tuple[ShownPath, ...]:
    """A path with no moves is given only if there is no other."""
    finder = _Finder(inspector)
    candidates = [candidate for part in parts for candidate in finder.candidates(part, scope, "", 0)]
    candidates += (_variable(_Role.IN_SCOPE, x, scope, "") for x in reversed(scope) if isinstance(scope[x], Path))
    found: dict[tuple[State, ...], ShownPath] = {}
    for _, source, find in sorted(candidates, key=lambda candidate: candidate.role)[:_MOST_INSTANCES]:
        with suppress(Fault, OutOfReach):
            if (path := find()) is not None:
                caption = _caption(path, inspector.program.puzzle)
                found.setdefault(path.states, ShownPath(shorten(source, 300), caption, path.states[0], tuple(path)))
        lengths = [len(shown.moves) for shown in found.values() if shown.moves]
        if len(lengths) == _MOST_PATHS or sum(lengths) > _ENOUGH_MOVES:
            break
    return tuple(shown for shown in found.values() if shown.moves) or tuple(found.values())[:1]


def _caption(path: Path, puzzle: Puzzle) -> str:
    start, end = (name_state(path.states[i], puzzle) for i in (0, -1))
    return f"{path.origin}: {len(path):,} move{'s' * (len(path) != 1)} from {start} to {end}"


def _variable(role: _Role, name: str, scope: Scope, where: str) -> _Candidate:
    return _Candidate(role, name + where, lambda: scope[name])


class _Finder:
    def __init__(self, inspector: Inspector) -> None:
        self.inspector, self.program, self.value = inspector, inspector.program, inspector.value

    def candidates(self, node: ast.expr, scope: Scope, where: str, depth: int) -> Iterator[_Candidate]:
        """`where` gives the values of the loops entered so far, and `depth` counts those loops and definitions."""
        meant, may_enter = self.program.names.get(node), depth < _MOST_DEPTH
        with suppress(Fault, OutOfReach):
            match node:
                case ast.Call() if isinstance(meant, Word) and meant in _PATH_OF_WORD:
                    role, text = _Role.MEASURED if meant in _MEASURES else _Role.NAMED, self.program.spans[node].text
                    yield _Candidate(
                        role, text + where, partial(self.inspector.path, node, _PATH_OF_WORD[meant], scope)
                    )
                case ast.Name(name) if meant is None and isinstance(scope.get(name), Path):
                    yield _variable(_Role.NAMED, name, scope, where)
                case ast.Name() | ast.Call() if isinstance(meant, Function) and may_enter:
                    arguments = [self.value(argument, scope) for argument in getattr(node, "args", [])]
                    inner = dict(zip(meant.parameters or (), arguments, strict=True))
                    yield from self.candidates(
                        meant.body, inner, f"{where}, in {self.program.spans[node].text}", depth + 1
                    )
                case ast.Call(_, [loop]) if meant in (ALL, ANY, MIN, MAX) and isinstance(loop, AnyComprehension):
                    yield from self.candidates(loop, scope, where, depth)
                    names = [x.id for clause in loop.generators for x in variables_of(clause.target)]
                    for inner in self._deciding(meant, loop, scope) if may_enter else ():
                        values = (f", {x} = {write(inner[x], 100)}" for x in names if not isinstance(inner[x], Path))
                        text = "".join(values) if where else "".join(values).replace(", ", ", for ", 1)
                        yield from self.candidates(loop.elt, inner, where + text, depth + 1)
                case ast.IfExp(condition, then, otherwise):
                    yield from self.candidates(then if self.value(condition, scope) else otherwise, scope, where, depth)
                case _:
                    for part in _always_evaluated(node):
                        yield from self.candidates(part, scope, where, depth)

    def _deciding(self, word: object, loop: AnyComprehension, scope: Scope) -> list[Scope]:
        """The first instances of an `all` or an `any`; the one that gives a `min` or a `max`, if there are few."""
        scopes, is_whole = [scope], True
        for clause in loop.generators:
            items = ((outer, item) for outer in scopes for item in self.value(clause.iter, outer))
            taken = list(islice(items, _MOST_INSTANCES + 1))
            scopes, is_whole = [], is_whole and len(taken) <= _MOST_INSTANCES
            for outer, item in taken:
                bind(clause.target, item, inner := dict(outer))
                if all(self.value(condition, inner) for condition in clause.ifs):
                    scopes.append(inner)
        if word in (ALL, ANY):
            return scopes
        return [(min if word is MIN else max)(scopes, key=partial(self.value, loop.elt))] if scopes and is_whole else []


def _always_evaluated(node: ast.expr) -> list[ast.expr]:
    if isinstance(node, AnyComprehension):
        return [node.generators[0].iter]
    parts = [part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr)]
    return parts[:1] if isinstance(node, ast.BoolOp) else parts
