"""A canvas that writes SVG. Text goes in as text, whatever it contains."""

import textwrap
from collections.abc import Iterable
from xml.etree import ElementTree

from hanoi_proofs.notation.text import columns, printable, shorten
from hanoi_proofs.publish.powers import split_powers

Point = tuple[float, float]
WIDTH, NARROW, FONT, LINE = 520, 340, 16, 22
PAPER, INK, GREY, PALE, GRID = "#ffffff", "#16202a", "#77828c", "#d9e6f2", "#d5dade"
COLOURS = (INK, "#b3261e", "#1f62a8", "#2d7a3e", "#7b3fa0", "#8a5a00")
# What a page in the dark theme shows instead of each colour. Any other colour is the same in both themes.
IN_THE_DARK = {PAPER: "#14191f", INK: "#e6ebf0", GREY: "#8d99a5", PALE: "#2b4259", GRID: "#39434d"} | dict(
    zip(COLOURS[1:], ("#ff8f85", "#82b9f5", "#7fd192", "#cfa3f0", "#e8bd62"), strict=True)
)
DASHES = ("none", "9 6", "2 6", "12 5 2 5", "5 10", "18 5")
_SHAPES = (
    "M-1 -1h2v2h-2z",
    "M0 -1.35l1.3 2.3h-2.6z",
    "M0 -1.4l1.4 1.4l-1.4 1.4l-1.4 -1.4z",
    "M0 1.35l1.3 -2.3h-2.6z",
    "M-1 -1l2 2m0 -2l-2 2",
)
MOST_STYLES = len(DASHES)


class CannotDraw(ValueError):
    """The figure would not be legible. The message says what would be."""


class Canvas:
    def __init__(self, description: str) -> None:
        self._root = ElementTree.Element("svg", {"xmlns": "http://www.w3.org/2000/svg", "role": "img"})
        self._root.attrib |= {"font-family": "Helvetica, Arial, sans-serif", "font-size": str(FONT), "fill": INK}
        self.add("title").text = printable(shorten(description, 500))
        self.add("rect", width="100%", height="100%", fill=PAPER)

    def add(self, tag: str, **attributes: str | float) -> ElementTree.Element:
        written = {k.replace("_", "-"): v if isinstance(v, str) else _number(v) for k, v in attributes.items()}
        return ElementTree.SubElement(self._root, tag, written)

    def text(
        self, at: Point, text: str, anchor: str = "middle", size: float = FONT, **style: str | float
    ) -> ElementTree.Element:
        """Centred vertically on the point."""
        element = self.add("text", x=at[0], y=at[1] + 0.35 * size, text_anchor=anchor, font_size=size, **style)
        element.text = printable(text)
        return element

    def paragraph(self, at: Point, text: str, width: float) -> float:
        """Wraps from the point to the right, and gives the height taken."""
        text = printable(shorten(text, 300))
        per_line = int(width / (0.56 * FONT) * len(text) / max(1, columns(text)))
        lines = textwrap.wrap(text, max(1, per_line), break_on_hyphens=False) or [""]
        for number, line in enumerate(lines):
            _raise_powers(self.text((at[0], at[1] + number * LINE), line, "start"))
        return len(lines) * LINE

    def line(self, points: Iterable[Point], stroke: str = INK, width: float = 1, dashes: str = "none") -> None:
        joined = " ".join(f"{_number(x)},{_number(y)}" for x, y in points)
        style = {"stroke_dasharray": dashes, "stroke_linejoin": "round"}
        self.add("polyline", points=joined, fill="none", stroke=stroke, stroke_width=width, **style)

    def marker(self, at: Point, shape: int, radius: float, stroke: str = INK, width: float = 2) -> None:
        """An open shape, a different one for each number below `MOST_STYLES`."""
        if shape == 0:
            self.add("circle", cx=at[0], cy=at[1], r=1.15 * radius, fill="none", stroke=stroke, stroke_width=width)
        else:
            place = f"translate({_number(at[0])} {_number(at[1])}) scale({_number(radius)})"
            self.add(
                "path", d=_SHAPES[shape - 1], transform=place, fill="none", stroke=stroke, stroke_width=width / radius
            )

    def svg(self, width: float, height: float) -> str:
        size = {"width": _number(width), "height": _number(height)}
        self._root.attrib |= size | {"viewBox": f"0 0 {size['width']} {size['height']}"}
        return ElementTree.tostring(self._root, encoding="unicode") + "\n"


def _raise_powers(element: ElementTree.Element) -> None:
    (element.text, exponent), *rest = split_powers(element.text or "")
    for following, next_exponent in rest:
        ElementTree.SubElement(element, "tspan", {"dy": "-6", "font-size": "13"}).text = exponent
        ElementTree.SubElement(element, "tspan", {"dy": "6"}).text = following
        exponent = next_exponent


def _number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")
