"""Numbers against n, moves against the optimum, and the ranges of n that methods covered."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import count
from math import ceil, floor, log10

from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.publish.figures.svg import (
    COLOURS,
    DASHES,
    GREY,
    GRID,
    INK,
    MOST_STYLES,
    PALE,
    WIDTH,
    CannotDraw,
    Canvas,
    Point,
)
from hanoi_proofs.publish.terminal import extent, meaning_of_n
from hanoi_proofs.puzzle import CLASSIC, Puzzle

MOST_POINTS = 200
_LEFT, _RIGHT, _TOP, _BOTTOM = 84, 24, 18, 270
_LEGEND = _BOTTOM + 74.0
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def require_drawable(series: int, disks: DiskRange) -> None:
    if series > MOST_STYLES or disks.last is None or disks.last - disks.first >= MOST_POINTS:
        raise CannotDraw(f"a chart shows at most {MOST_STYLES} expressions, at up to {MOST_POINTS} values of n")


def chart_figure(
    series: Sequence[tuple[str, Mapping[int, Fraction]]],
    logarithmic: bool = False,
    puzzle: Puzzle = CLASSIC,
    width: float = WIDTH,
    fails_at: int | None = None,
) -> str:
    """`fails_at` is the last n of the chart, if a claim is false there. It gets a line and a label."""
    canvas = Canvas(f"{' and '.join(label for label, _ in series)} against n")
    sizes = sorted({n for _, values in series for n in values})
    height, ticks = (_logarithmic if logarithmic else _linear)([x for _, values in series for x in values.values()])
    stride = _round_step(max(1, len(sizes) * max(2, len(str(sizes[-1]))) * 17 / (width - _LEFT - _RIGHT)))
    place = _axes(
        canvas,
        width,
        (sizes[0], sizes[-1]),
        {n: str(n) for n in sizes if n % stride == 0},
        ticks,
        f"n, {meaning_of_n(puzzle)}",
    )
    if fails_at is not None:
        x, _ = place(fails_at, 0)
        canvas.line([(x, _TOP), (x, _BOTTOM)], INK, 1, DASHES[1])
        canvas.text((x, _TOP - 9), f"false at n = {fails_at}", "end")
    y = _LEGEND
    for style, (label, values) in enumerate(series):
        points = [place(n, height(value)) for n, value in values.items()]
        for line, marked in ((points, points[:: ceil(len(points) / 25)]), ([(20, y), (70, y)], [(45, y)])):
            canvas.line(line, COLOURS[style], 2, DASHES[style])
            _mark(canvas, marked, style, len(series))
        y += canvas.paragraph((84, y), label, width - 94) + 4
    return canvas.svg(width, y - 6)


def comparison_figure(series: Sequence[tuple[str, Collection[tuple[int, int]]]], note: str) -> str:
    """For each solver, a mark at the optimum and the moves of each of its runs."""
    canvas = Canvas(f"The moves of {' and '.join(label for label, _ in series)} against the optimum")
    runs = [(0, 0), *(run for _, runs in series for run in runs)]
    across, up = (_linear([Fraction(run[i]) for run in runs])[1] for i in (0, 1))
    labelled = dict(list(across.items())[:: 2 if max(map(len, across.values())) > 5 else 1])
    place = _axes(canvas, WIDTH, (0, max(across)), labelled, up, "the optimum, in moves")
    canvas.text((0, 0), "moves made", transform=f"translate(12 {(_TOP + _BOTTOM) / 2}) rotate(-90)")
    y, top = _LEGEND, min(max(across), max(up))
    for line in ([place(0, 0), place(top, top)], [(20, y), (70, y)]):
        canvas.line(line, GREY, 1.5, DASHES[1])
    y += canvas.paragraph((84, y), "as few moves as possible", WIDTH - 94) + 4
    for style, (label, own) in enumerate(series):
        _mark(canvas, [*(place(*run) for run in sorted(set(own))), (45, y)], style, len(series))
        y += canvas.paragraph((84, y), label, WIDTH - 94) + 4
    y += canvas.paragraph((20, y), note, WIDTH - 30) + 4
    return canvas.svg(WIDTH, y - 6)


def _axes(
    canvas: Canvas,
    width: float,
    span: tuple[float, float],
    across: Mapping[float, str],
    up: Mapping[float, str],
    name: str,
) -> Callable[[float, float], Point]:
    """Draws the axes with these ticks, and gives the place of each pair of values."""
    right, (first, last) = width - _RIGHT, span

    def place(x: float, y: float) -> Point:
        share = (x - first) / (last - first) if last > first else 0.5
        return _LEFT + 14 + (right - _LEFT - 28) * share, _BOTTOM - (_BOTTOM - _TOP) * (y - min(up)) / (
            max(up) - min(up)
        )

    for level, label in up.items():
        _, y = place(first, level)
        canvas.line([(_LEFT, y), (right, y)], GRID)
        canvas.text((_LEFT - 8, y), label, "end")
    canvas.line([(_LEFT, _TOP), (_LEFT, _BOTTOM), (right, _BOTTOM)], GREY)
    for value, label in across.items():
        x, _ = place(value, 0)
        canvas.line([(x, _BOTTOM), (x, _BOTTOM + 5)], GREY)
        canvas.text((x, _BOTTOM + 18), label)
    canvas.text(((_LEFT + right) / 2, _BOTTOM + 40), name)
    return place


def _mark(canvas: Canvas, points: Iterable[Point], style: int, styles: int) -> None:
    """Later shapes are smaller, so that series which coincide stay visible."""
    for point in points:
        canvas.marker(point, style, max(3.5, 6.5 - 2 * style) if styles > 1 else 4.5, COLOURS[style], 1.6)


_Scale = tuple[Callable[[Fraction], float], dict[float, str]]


def _linear(values: list[Fraction]) -> _Scale:
    if max(map(abs, values)) > 10**300:
        raise CannotDraw("these values need a logarithmic scale: add --log")
    low, high = min(0.0, float(min(values))), max(0.0, float(max(values)))
    step = _round_step(max(high - low, 1e-300 if high > low else 1) / 6)
    if all(value.denominator == 1 for value in values):
        step = max(1, step)
    levels = (k * step for k in range(floor(low / step), max(ceil(high / step), floor(low / step) + 1) + 1))
    return float, {level: _label(level) for level in levels}


def _logarithmic(values: list[Fraction]) -> _Scale:
    if min(values) <= 0:
        raise CannotDraw("a logarithmic scale needs values above 0")

    def height(value: Fraction) -> float:
        return log10(value.numerator) - log10(value.denominator)

    low, high = floor(height(min(values))), ceil(height(max(values)))
    step = int(_round_step(max(1, (high - low) / 7)))
    powers = range(low // step * step, max(high, low + 1) + step, step)
    return height, {k: _label(10.0**k) if abs(k) < 5 else f"10{str(k).translate(_SUPERSCRIPTS)}" for k in powers}


def _round_step(least: float) -> float:
    return next(step for k in count(floor(log10(least))) for m in (1, 2, 5) if (step := m * 10.0**k) >= least)


def _label(level: float) -> str:
    if level == 0 or 1e-3 <= abs(level) < 1e6:
        return f"{level:,.6g}".replace("-", "−")
    digits, exponent = f"{level:.1e}".split("e")
    return f"{digits.removesuffix('.0').replace('-', '−')}·10{str(int(exponent)).translate(_SUPERSCRIPTS)}"


def coverage_figure(methods: Mapping[str, DiskRange], width: float = WIDTH) -> str:
    """A bar for each method, under its name. One that has no end runs off as an arrow."""
    canvas = Canvas("; ".join(f"{method}: {extent(disks)}" for method, disks in methods.items()))
    first = min(disks.first for disks in methods.values())
    last = max(disks.last or disks.first for disks in methods.values())
    left, right, y = 12, width - 12, 16.0
    unit = (right - left) / ((last - first + 1) * (1.4 if any(x.last is None for x in methods.values()) else 1))
    for method, disks in methods.items():
        y += canvas.paragraph((left, y), f"{method}: {extent(disks)}", right - left)
        start, tip = left + unit * (disks.first - first), 14 * (disks.last is None)
        end = right if disks.last is None else max(start + 2, left + unit * (disks.last - first + 1))
        outline = f"M{start:.1f} {y - 8}H{end - tip:.1f}L{end:.1f} {y}L{end - tip:.1f} {y + 8}H{start:.1f}z"
        canvas.add("path", d=outline, fill=PALE, stroke=INK)
        y += 30
    return canvas.svg(width, y - 12)
