"""Chooses the figures for a result from the form of its claim and of its evidence."""

import ast
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice, takewhile
from typing import TypeVar

from hanoi_proofs.claims.counterexample import Counterexample, ShownPath
from hanoi_proofs.claims.language.program import Program, check_claim
from hanoi_proofs.claims.language.syntax import quoted_text
from hanoi_proofs.claims.language.vocabulary import WORDS
from hanoi_proofs.claims.source import Source, SpecError
from hanoi_proofs.claims.spec import DiskRange, Spec
from hanoi_proofs.computing.series import series
from hanoi_proofs.limits import OutOfReach
from hanoi_proofs.notation.states import NotationError, read_state
from hanoi_proofs.notation.text import printable
from hanoi_proofs.prover.result import Result
from hanoi_proofs.publish.figures.chart import chart_figure, coverage_figure
from hanoi_proofs.publish.figures.graph import graph_figure
from hanoi_proofs.publish.figures.pegs import state_figure
from hanoi_proofs.publish.figures.svg import NARROW, WIDTH, CannotDraw
from hanoi_proofs.puzzle import CLASSIC, Puzzle, State, replay

_MOST_STEPS, _MOST_STATES = 255, 4
_CHART_POINTS, _CHART_STATES, _CHART_SECONDS = 8, 7_000, 10
_POINTS_BEFORE_FAILURE = 24
Drawn = TypeVar("Drawn")


@dataclass(frozen=True)
class Figure:
    """It is drawn a second time for a phone, where the wide one would shrink its text."""

    wide: str
    narrow: str
    caption: str


@dataclass(frozen=True)
class Steps:
    """A path, as a figure and a caption for each of its states."""

    caption: str
    source: str
    steps: list[tuple[str, str]]


@dataclass(frozen=True)
class Illustration:
    paths: list[Steps]
    figures: list[Figure]


def illustrate(result: Result, spec: Spec) -> Illustration:
    """The paths and states of the counterexample and of the claim; or else a chart; or else the ranges."""
    program, found = check_claim(spec), result.counterexample
    shown = [path for path in found.paths if path.moves] if found else []
    paths = _possible(partial(_steps, path, spec.puzzle) for path in shown)
    starts = {path.start for path in shown if paths}
    bound = {
        state: f"The state {name} of the counterexample."
        for name, state in _bound_states(found, spec)
        if state not in starts
    }
    written = _written_states(program)
    states = bound | {state: f"The state {state}, which the claim names." for state in written}
    drawings = [(partial(state_figure, state, None), caption) for state, caption in states.items()][:_MOST_STATES]
    if spec.puzzle == CLASSIC and len({state.size for state in written}) == 1:
        graph = partial(graph_figure, CLASSIC.tower(2, written[0].size), True, (), written)
        drawings.append((graph, "Where the claim's states lie in the state graph."))
    figures = _possible(partial(_figure, *drawing) for drawing in drawings)
    if not (paths or figures) and result.methods:
        figures = _possible([partial(_sides, program, spec, result)]) or [_coverage(result)]
    return Illustration(paths, figures)


def _possible(attempts: Iterable[Callable[[], Drawn | None]]) -> list[Drawn]:
    """What is too large to draw, or to compute, is left out."""
    found = []
    for attempt in attempts:
        with suppress(CannotDraw, OutOfReach, SpecError):
            if drawn := attempt():
                found.append(drawn)
    return found


def _figure(draw: Callable[[float], str], caption: str) -> Figure:
    return Figure(draw(WIDTH), draw(NARROW), caption)


def _coverage(result: Result) -> Figure:
    methods = {result.name_of(name): result.methods[name] for name in result.contributors}
    methods = methods or {"evaluation": next(iter(result.methods.values()))}
    return _figure(partial(coverage_figure, methods), "The values of n that each method checked.")


def _steps(path: ShownPath, puzzle: Puzzle) -> Steps:
    moves, total = path.moves[:_MOST_STEPS], len(path.moves)
    start, *states = replay(puzzle, path.start, moves)
    shown = f"; the first {len(moves)} moves are shown" * (total > len(moves))
    steps = [(state_figure(start, width=NARROW), f"The start{shown}.")]
    for number, (state, move) in enumerate(zip(states, moves, strict=True), 1):
        caption = f"Move {number} of {total}: disk {move.disk} from {move.source} to {move.target}."
        steps.append((state_figure(state, move, NARROW), caption))
    return Steps(f"{path.caption[0].upper()}{path.caption[1:]}.", printable(path.source), steps)


def _bound_states(found: Counterexample | None, spec: Spec) -> Iterator[tuple[str, State]]:
    for name, value in found.bindings.items() if found else ():
        with suppress(NotationError):
            if value.startswith("<"):
                yield name, read_state(value, spec.puzzle)


def _written_states(program: Program) -> list[State]:
    arguments = (getattr(node, "args", [])[0] for node, meant in program.names.items() if meant is WORDS["state"])
    return list(dict.fromkeys(read_state(text, program.puzzle) for text in map(quoted_text, arguments) if text))


def _sides(program: Program, spec: Spec, result: Result) -> Figure | None:
    fails_at = result.counterexample.n if result.counterexample else None
    sizes = _small_sizes(spec, result) if fails_at is None else _sizes_up_to(fails_at, spec)
    if not isinstance(program.tree, ast.Compare) or len(sizes) < 2 or len(program.tree.comparators) > 3:
        return None
    sides = [Source.alone(spec.name, program.spans[x].text) for x in (program.tree.left, *program.tree.comparators)]
    columns = series(sides, spec.puzzle, DiskRange(sizes[0], sizes[-1]), _CHART_SECONDS, spec.definitions)
    values = [value for _, column in columns for value in column.values()]
    is_wide = min(values) > 0 and max(values) > 500 * min(values)
    caption = "The sides of the claim for small n"
    if fails_at is not None:
        caption = f"The sides of the claim up to n = {fails_at}, where it fails"
    if is_wide:
        caption += ", on a logarithmic scale"
    return _figure(partial(chart_figure, columns, is_wide, spec.puzzle, fails_at=fails_at), f"{caption}.")


def _small_sizes(spec: Spec, result: Result) -> list[int]:
    last = result.holds_to or spec.disks.last
    small = takewhile(
        lambda n: spec.puzzle.count_states(n) <= _CHART_STATES and (last is None or n <= last), spec.disks
    )
    return list(islice(small, _CHART_POINTS))


def _sizes_up_to(fails_at: int, spec: Spec) -> list[int]:
    """A chart that stopped before the failure would show only where the claim holds."""
    first = max(spec.disks.first, fails_at - _POINTS_BEFORE_FAILURE)
    return list(range(first, fails_at + 1))
