"""The state graph of the classic puzzle, laid out as its Sierpiński triangle."""

from collections.abc import Sequence
from functools import partial
from itertools import combinations, product
from math import ceil, dist, sqrt

from hanoi_proofs.notation.states import name_state
from hanoi_proofs.publish.figures.svg import (
    COLOURS,
    DASHES,
    GREY,
    INK,
    LINE,
    MOST_STYLES,
    PAPER,
    WIDTH,
    CannotDraw,
    Canvas,
    Point,
)
from hanoi_proofs.puzzle import CLASSIC, Peg, State, replay, successors
from hanoi_proofs.puzzle.graph import Exploration
from hanoi_proofs.solvers import SOLVERS

MOST_DISKS = 6
_MARGIN, _TOP = 40, 58
_CORNERS = ((0.5, 0.0), (0.0, sqrt(3) / 2), (1.0, sqrt(3) / 2))
_NEAR, _FAR = (250, 250, 214), (23, 68, 128)
_MARK, _END = COLOURS[1], COLOURS[3]


def require_drawable(n: int) -> None:
    if not 1 <= n <= MOST_DISKS:
        raise CannotDraw(
            f"a graph is drawn for 1 to {MOST_DISKS} disks; the largest that stays legible is {MOST_DISKS}"
        )


def position(state: State) -> Point:
    """Its place in a triangle of side 1, with the tower on a at the top.

    Each disk, largest first, picks a third of the triangle, which is mirrored so that the thirds join up.
    """
    corners, x, y = list(_CORNERS), 0.0, 0.0
    for disk in range(state.size, 0, -1):
        p = state.peg_of(disk)
        weight = 2 ** (disk - 1) / (2**state.size - 1)
        x, y = x + weight * corners[p][0], y + weight * corners[p][1]
        corners[p - 1], corners[p - 2] = corners[p - 2], corners[p - 1]
    return x, y


def graph_figure(
    origin: State,
    tower_paths: bool = False,
    paths: Sequence[tuple[State, State]] = (),
    marks: Sequence[State] = (),
    width: float = WIDTH,
) -> str:
    """States are shaded by their distance to `origin`. Each of `paths` gives the ends of a shortest path."""
    require_drawable(n := origin.size)
    towers = [CLASSIC.tower(peg, n) for peg in CLASSIC.all_pegs]
    routes = [("the shortest paths between towers", list(combinations(towers, 2)))] * tower_paths
    for number, (s, t) in enumerate(paths, 1):
        routes.append(
            (f"{number}: " * (len(paths) > 1) + f"a shortest path from {name_state(s)} to {name_state(t)}", [(s, t)])
        )
    if max(len(routes), len(marks) + 1) > MOST_STYLES:
        raise CannotDraw(f"a graph shows at most {MOST_STYLES} paths and {MOST_STYLES - 1} marked states")
    canvas = Canvas(f"The {3**n} states of {n} disks, shaded by their distance to {name_state(origin)}")
    side = width - 2 * _MARGIN
    places = {state: (_MARGIN + side * x, _TOP + side * y) for state in CLASSIC.states(n) for x, y in [position(state)]}
    radius = min(15, 0.35 * side / (2**n - 1))
    for state, place in places.items():
        for _, neighbour in successors(CLASSIC, state):
            if state < neighbour:
                canvas.line([place, places[neighbour]], GREY, min(1.2, radius / 4))
    walks = [
        (dashes, [places[state] for state in replay(CLASSIC, s, SOLVERS["shortest"](CLASSIC, s, t))])
        for dashes, (_, ends) in zip(DASHES, routes, strict=False)
        for s, t in ends
    ]
    # Paths pass under states that show their distance, and over those that are too small to.
    is_roomy = radius > 9
    under, over = (walks, []) if is_roomy else ([], walks)
    for dashes, walk in under:
        canvas.line(walk, INK, 6, dashes)
    distances = Exploration(CLASSIC, origin)
    farthest = max(map(distances.distance_to, places))
    for state, (x, y) in places.items():
        share = distances.distance_to(state) / farthest
        canvas.add("circle", cx=x, cy=y, r=radius, fill=_shade(share), stroke=INK, stroke_width=radius / 12)
        if is_roomy:
            label = str(distances.distance_to(state))
            canvas.text((x, y), label, size=1.2 * radius, fill="white" if share > 0.7 else "black")
    for _, walk in over if radius < 5 else ():
        canvas.line(walk, PAPER, 10)
    for dashes, walk in over:
        canvas.line(walk, INK, 3, dashes)
    obstacles = list(places.values())
    for peg, tower, down in zip(Peg, towers, (-1, 1, 1), strict=False):
        canvas.text(at := (places[tower][0], places[tower][1] + down * (radius + 22)), f"all on {peg}")
        obstacles += _row(at, 24)
    for shape, state in enumerate(marks):
        for colour, thickness in ((PAPER, 6), (_MARK, 3)):
            canvas.marker(places[state], shape, radius + 4, colour, thickness)
    _mark_ends(canvas, [(places[s], places[t]) for s, t in paths], radius + 5, obstacles, width)

    y = places[towers[-1]][1] + radius + 60
    for step in range(10):
        canvas.add("rect", x=20 + 5 * step, y=y - 7, width=5.5, height=14, fill=_shade(step / 9))
    canvas.add("rect", x=20, y=y - 7, width=50.5, height=14, fill="none", stroke=INK)
    y += canvas.paragraph((84, y), f"0 to {farthest} moves from {name_state(origin)}", width - 94) + 6
    for dashes, (label, _) in zip(DASHES, routes, strict=False):
        canvas.line([(20, y), (70, y)], INK, 6 if is_roomy else 3, dashes)
        y += canvas.paragraph((84, y), label, width - 94) + 6
    for shape, state in enumerate(marks):
        canvas.marker((45, y), shape, 8, _MARK, 3)
        y += canvas.paragraph((84, y), str(state), width - 94) + 6
    return canvas.svg(width, y - LINE / 2 + 6)


def _mark_ends(
    canvas: Canvas, ends: Sequence[tuple[Point, Point]], ring: float, obstacles: list[Point], width: float
) -> None:
    """A ring and a tag at each end of each path. Several paths are numbered, as in the legend."""
    names: dict[Point, dict[str, list[str]]] = {}
    for number, pair in enumerate(ends, 1):
        for place, name in zip(pair, ("start", "end"), strict=True):
            names.setdefault(place, {}).setdefault(name, []).append(str(number))
    tags = []
    for (x, y), here in names.items():
        text = ", ".join(name + f" {','.join(numbers)}" * (len(ends) > 1) for name, numbers in here.items())
        half = 4 * len(text) + 4
        centre = _free_place((x, y), half, ring, obstacles, width)
        obstacles += _row(centre, half)
        tags.append((text, centre, half))
        share = ring / dist((x, y), centre)
        canvas.line([(x + share * (centre[0] - x), y + share * (centre[1] - y)), centre], _END, 2)
        for colour, thickness in ((PAPER, 6), (_END, 3)):
            canvas.add("circle", cx=x, cy=y, r=ring, fill="none", stroke=colour, stroke_width=thickness)
    for text, (x, y), half in tags:
        canvas.add("rect", x=x - half, y=y - 10, width=2 * half, height=20, rx=4, fill=_END)
        canvas.text((x, y), text, size=14, fill=PAPER)


def _free_place(near: Point, half: float, gap: float, obstacles: Sequence[Point], width: float) -> Point:
    """The nearest centre for a tag, twice `half` wide, at which it covers nothing; or else the middle."""
    bottom = max(y for _, y in obstacles)
    grid = product(range(ceil(half), int(width - half), 6), range(12, int(bottom), 6))
    free = (
        (x, y)
        for x, y in sorted(grid, key=partial(dist, near))
        if not any(abs(x - u) < half + gap and abs(y - v) < 10 + max(gap, 11) for u, v in (near, *obstacles))
    )
    return next(free, (width / 2, bottom / 2))


def _row(centre: Point, half: int) -> list[Point]:
    """Points that stand for a line of text."""
    return [(centre[0] + step, centre[1]) for step in range(-half, half + 1, 4)]


def _shade(share: float) -> str:
    return "#" + "".join(f"{round(near + share * (far - near)):02x}" for near, far in zip(_NEAR, _FAR, strict=True))
