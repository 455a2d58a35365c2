"""Chooses a figure for a result from the form of its claim and of its evidence."""

import ast
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice, takewhile

from hanoi_proofs.claims.evaluation.counterexample import Counterexample
from hanoi_proofs.claims.language.program import Program, check_claim
from hanoi_proofs.claims.language.syntax import quoted_text
from hanoi_proofs.claims.language.vocabulary import WORDS
from hanoi_proofs.claims.source import Source, SpecError
from hanoi_proofs.claims.spec import DiskRange, Spec
from hanoi_proofs.computing.series import series
from hanoi_proofs.limits import OutOfReach
from hanoi_proofs.notation.states import NotationError, read_state
from hanoi_proofs.prover.result import Result
from hanoi_proofs.publish.figures.chart import chart_figure, coverage_figure
from hanoi_proofs.publish.figures.graph import graph_figure
from hanoi_proofs.publish.figures.pegs import state_figure
from hanoi_proofs.publish.figures.svg import CannotDraw
from hanoi_proofs.puzzle import CLASSIC, replay

_MOST_STEPS, _MOST_STATES = 255, 3
_CHART_POINTS, _CHART_STATES, _CHART_SECONDS = 8, 7_000, 10


@dataclass(frozen=True)
class Figure:
    svg: str
    caption: str


@dataclass(frozen=True)
class Illustration:
    """If `is_path`, the figures are the steps of one path, to be shown one at a time."""

    figures: tuple[Figure, ...]
    is_path: bool = False


def illustrate(result: Result, spec: Spec) -> Illustration:
    program = check_claim(spec)
    found = result.counterexample
    attempts: list[Callable[[], Illustration | None]] = (
        [partial(_steps, found, spec), partial(_bound_states, found, spec)] if found else []
    )
    attempts += [partial(_written_states, program), partial(_sides, program, spec, result)]
    for attempt in attempts:
        with suppress(CannotDraw, OutOfReach, SpecError):
            if (illustration := attempt()) and illustration.figures:
                return illustration
    if not result.methods:
        return Illustration(())
    methods = {result.name_of(name): result.methods[name] for name in result.contributors}
    figure = coverage_figure(methods or {"evaluation": next(iter(result.methods.values()))})
    return Illustration((Figure(figure, "The values of n that were checked."),))


def _steps(found: Counterexample, spec: Spec) -> Illustration | None:
    if not (found.start and found.path):
        return None
    moves, total = found.path[:_MOST_STEPS], len(found.path)
    start, *states = replay(spec.puzzle, found.start, moves)
    shown = f"; the first {len(moves)} are shown" * (total > len(moves))
    figures = [Figure(state_figure(start), f"The start of a path of {total} move{'s' * (total > 1)}{shown}.")]
    for number, (state, move) in enumerate(zip(states, moves, strict=True), 1):
        caption = f"Move {number} of {total}: disk {move.disk} from {move.source} to {move.target}."
        figures.append(Figure(state_figure(state, move), caption))
    return Illustration(tuple(figures), is_path=True)


def _bound_states(found: Counterexample, spec: Spec) -> Illustration:
    figures = []
    for name, value in found.bindings.items():
        with suppress(NotationError):
            if value.startswith("<"):
                figures.append(Figure(state_figure(read_state(value, spec.puzzle)), f"The state {name}."))
    return Illustration(tuple(figures[:_MOST_STATES]))


def _written_states(program: Program) -> Illustration | None:
    arguments = (getattr(node, "args", [])[0] for node, meant in program.names.items() if meant is WORDS["state"])
    states = list(dict.fromkeys(read_state(text, program.puzzle) for text in map(quoted_text, arguments) if text))
    if program.puzzle != CLASSIC or len({state.size for state in states}) != 1:
        return None
    figure = graph_figure(CLASSIC.tower(2, states[0].size), tower_paths=True, marks=states)
    return Illustration((Figure(figure, "Where the claim's states lie in the state graph."),))


def _sides(program: Program, spec: Spec, result: Result) -> Illustration | None:
    last = result.counterexample.n if result.counterexample else result.holds_to or spec.disks.last
    small = takewhile(
        lambda n: spec.puzzle.count_states(n) <= _CHART_STATES and (last is None or n <= last), spec.disks
    )
    sizes = list(islice(small, _CHART_POINTS))
    if (
        not isinstance(program.tree, ast.Compare)
        or len(sizes) < 2
        or len(program.tree.comparators) > 3
        or not result.methods
    ):
        return None
    sides = [Source.alone(spec.name, program.spans[x].text) for x in (program.tree.left, *program.tree.comparators)]
    columns = series(sides, spec.puzzle, DiskRange(sizes[0], sizes[-1]), _CHART_SECONDS, spec.definitions)
    values = [value for _, column in columns for value in column.values()]
    is_wide = min(values) > 0 and max(values) > 500 * min(values)
    caption = "The sides of the claim for small n" + ", on a logarithmic scale" * is_wide
    return Illustration((Figure(chart_figure(columns, is_wide), f"{caption}."),))
