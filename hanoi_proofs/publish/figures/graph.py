"""The state graph of the classic puzzle, laid out as its Sierpiński triangle."""

from collections.abc import Sequence
from itertools import combinations
from math import sqrt

from hanoi_proofs.publish.figures.svg import DASHES, GREY, INK, LINE, MOST_STYLES, WIDTH, CannotDraw, Canvas, Point
from hanoi_proofs.puzzle import CLASSIC, Peg, State, replay, successors
from hanoi_proofs.puzzle.graph import Exploration
from hanoi_proofs.solvers import SOLVERS

MOST_DISKS = 6
_SIDE, _TOP = 440, 58
_BOTTOM = _TOP + _SIDE * sqrt(3) / 2
_CORNERS = ((WIDTH / 2, _TOP), ((WIDTH - _SIDE) / 2, _BOTTOM), ((WIDTH + _SIDE) / 2, _BOTTOM))
_NEAR, _FAR = (250, 250, 214), (23, 68, 128)
_MARK = "#b3261e"


def require_drawable(n: int) -> None:
    if not 1 <= n <= MOST_DISKS:
        raise CannotDraw(
            f"a graph is drawn for 1 to {MOST_DISKS} disks; the largest that stays legible is {MOST_DISKS}"
        )


def position(state: State) -> Point:
    """Each disk, largest first, picks a third of the triangle, which is mirrored so that the thirds join up."""
    corners, x, y = list(_CORNERS), 0.0, 0.0
    for disk in range(state.size, 0, -1):
        p = state.peg_of(disk)
        weight = 2 ** (disk - 1) / (2**state.size - 1)
        x, y = x + weight * corners[p][0], y + weight * corners[p][1]
        corners[p - 1], corners[p - 2] = corners[p - 2], corners[p - 1]
    return x, y


def graph_figure(
    origin: State, tower_paths: bool = False, paths: Sequence[tuple[State, State]] = (), marks: Sequence[State] = ()
) -> str:
    """States are shaded by their distance to `origin`. Each of `paths` gives the ends of a shortest path."""
    require_drawable(n := origin.size)
    towers = [CLASSIC.tower(peg, n) for peg in CLASSIC.all_pegs]
    routes = [("the shortest paths between towers", list(combinations(towers, 2)))] * tower_paths
    routes += ((f"a shortest path from {_name(s)} to {_name(t)}", [(s, t)]) for s, t in paths)
    if max(len(routes), len(marks) + 1) > MOST_STYLES:
        raise CannotDraw(f"a graph shows at most {MOST_STYLES} paths and {MOST_STYLES - 1} marked states")
    canvas = Canvas(f"The {3**n} states of {n} disks, shaded by their distance to {_name(origin)}")
    places = {state: position(state) for state in CLASSIC.states(n)}
    radius = min(15, 0.35 * _SIDE / (2**n - 1))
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
            canvas.text((x, y), label, size=1.2 * radius, fill="white" if share > 0.58 else "black")
    for _, walk in over:
        canvas.line(walk, "white", 10)
    for dashes, walk in over:
        canvas.line(walk, INK, 3, dashes)
    for peg, tower, down in zip(Peg, towers, (-1, 1, 1), strict=False):
        canvas.text((places[tower][0], places[tower][1] + down * (radius + 22)), f"all on {peg}")
    for shape, state in enumerate(marks):
        for colour, width in (("white", 6), (_MARK, 3)):
            canvas.marker(places[state], shape, radius + 4, colour, width)

    y = _BOTTOM + radius + 60
    for step in range(10):
        canvas.add("rect", x=20 + 5 * step, y=y - 7, width=5.5, height=14, fill=_shade(step / 9))
    canvas.add("rect", x=20, y=y - 7, width=50.5, height=14, fill="none", stroke=INK)
    y += canvas.paragraph((84, y), f"0 to {farthest} moves from {_name(origin)}", WIDTH - 94) + 6
    for dashes, (label, _) in zip(DASHES, routes, strict=False):
        canvas.line([(20, y), (70, y)], INK, 6 if is_roomy else 3, dashes)
        y += canvas.paragraph((84, y), label, WIDTH - 94) + 6
    for shape, state in enumerate(marks):
        canvas.marker((45, y), shape, 8, _MARK, 3)
        y += canvas.paragraph((84, y), str(state), WIDTH - 94) + 6
    return canvas.svg(WIDTH, y - LINE / 2 + 6)


def _name(state: State) -> str:
    return f"the tower on {state.peg_of(1)}" if state.is_tower else str(state)


def _shade(share: float) -> str:
    return "#" + "".join(f"{round(near + share * (far - near)):02x}" for near, far in zip(_NEAR, _FAR, strict=True))
