"""Numbers against n, and the ranges of n that methods covered."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from itertools import count
from math import ceil, floor, log10

from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.publish.figures.svg import DASHES, GREY, INK, MOST_STYLES, PALE, WIDTH, CannotDraw, Canvas
from hanoi_proofs.publish.terminal import extent

MOST_POINTS = 200
_LEFT, _RIGHT, _TOP, _BOTTOM = 84, WIDTH - 24, 18, 270
_COLOURS = (INK, "#b3261e", "#1f62a8", "#2d7a3e", "#7b3fa0", "#8a5a00")
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def require_drawable(series: int, disks: DiskRange) -> None:
    if series > MOST_STYLES or disks.last is None or disks.last - disks.first >= MOST_POINTS:
        raise CannotDraw(f"a chart shows at most {MOST_STYLES} expressions, at up to {MOST_POINTS} values of n")


def chart_figure(series: Sequence[tuple[str, Mapping[int, Fraction]]], logarithmic: bool = False) -> str:
    canvas = Canvas(f"{' and '.join(label for label, _ in series)} against n")
    sizes = sorted({n for _, values in series for n in values})
    height, ticks = (_logarithmic if logarithmic else _linear)([x for _, values in series for x in values.values()])

    def x_of(n: int) -> float:
        return _LEFT + 14 + (_RIGHT - _LEFT - 28) * ((n - sizes[0]) / (sizes[-1] - sizes[0]) if sizes[1:] else 0.5)

    def y_of(level: float) -> float:
        return _BOTTOM - (_BOTTOM - _TOP) * (level - min(ticks)) / (max(ticks) - min(ticks))

    for level, label in ticks.items():
        canvas.line([(_LEFT, y_of(level)), (_RIGHT, y_of(level))], "#d5dade")
        canvas.text((_LEFT - 8, y_of(level)), label, "end")
    canvas.line([(_LEFT, _TOP), (_LEFT, _BOTTOM), (_RIGHT, _BOTTOM)], GREY)
    stride = _round_step(max(1, len(sizes) * max(2, len(str(sizes[-1]))) / 24))
    for n in (n for n in sizes if n % stride == 0):
        canvas.line([(x_of(n), _BOTTOM), (x_of(n), _BOTTOM + 5)], GREY)
        canvas.text((x_of(n), _BOTTOM + 18), str(n))
    canvas.text(((_LEFT + _RIGHT) / 2, _BOTTOM + 40), "n, the number of sizes")
    y = _BOTTOM + 74.0
    for style, (label, values) in enumerate(series):
        points = [(x_of(n), y_of(height(value))) for n, value in values.items()]
        # Later shapes are smaller, so that series which coincide stay visible.
        radius = max(3.5, 6.5 - 2 * style) if len(series) > 1 else 4.5
        for line, marked in ((points, points[:: ceil(len(points) / 25)]), ([(20, y), (70, y)], [(45, y)])):
            canvas.line(line, _COLOURS[style], 2, DASHES[style])
            for point in marked:
                canvas.marker(point, style, radius, _COLOURS[style], 1.6)
        y += canvas.paragraph((84, y), label, WIDTH - 94) + 4
    return canvas.svg(WIDTH, y - 6)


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


def coverage_figure(methods: Mapping[str, DiskRange]) -> str:
    """A bar for each method. One that has no end runs off as an arrow."""
    canvas = Canvas("; ".join(f"{method}: {extent(disks)}" for method, disks in methods.items()))
    first = min(disks.first for disks in methods.values())
    last = max(disks.last or disks.first for disks in methods.values())
    left, right = 104, WIDTH - 130
    unit = (right - left) / ((last - first + 1) * (1.4 if any(x.last is None for x in methods.values()) else 1))
    for row, (method, disks) in enumerate(methods.items()):
        y, start = 24 + 34 * row, left + unit * (disks.first - first)
        end = right if disks.last is None else max(start + 2, left + unit * (disks.last - first + 1))
        tip = 14 * (disks.last is None)
        canvas.text((left - 12, y), method, "end")
        outline = f"M{start:.1f} {y - 10}H{end - tip:.1f}L{end:.1f} {y}L{end - tip:.1f} {y + 10}H{start:.1f}z"
        canvas.add("path", d=outline, fill=PALE, stroke=INK)
        canvas.text((end + 10, y), extent(disks), "start")
    return canvas.svg(WIDTH, 14 + 34 * len(methods))
