"""A state as disks on pegs, and a path as a strip of states."""

from collections.abc import Iterable
from itertools import islice

from hanoi_proofs.publish.figures.svg import FONT, GREY, INK, LINE, PALE, PAPER, CannotDraw, Canvas, Point
from hanoi_proofs.puzzle import Move, Peg, Puzzle, State, replay

MOST_DISKS, MOST_MOVES = 100, 63
TOO_MANY_MOVES = f"a strip shows at most {MOST_MOVES} moves, which on the classic puzzle is 6 disks"
_MARGIN = 12


def state_figure(state: State, moved: Move | None = None, width: float = 664) -> str:
    """The disk that has just `moved` is dark."""
    canvas = Canvas(f"The state {state}")
    pitch = min(130, (width - 2 * _MARGIN) / len(state.stacks))
    height = _pegs(canvas, (_MARGIN, _MARGIN), state, moved, pitch, min(22, 420 / max(1, _disks(state))))
    return canvas.svg(pitch * len(state.stacks) + 2 * _MARGIN, height + 2 * _MARGIN)


def path_figure(puzzle: Puzzle, start: State, moves: Iterable[Move]) -> str:
    path = list(islice(moves, MOST_MOVES + 1))
    if len(path) > MOST_MOVES:
        raise CannotDraw(TOO_MANY_MOVES)
    states = list(replay(puzzle, start, path))
    canvas = Canvas(f"{len(path)} moves from {start} to {states[-1]}")
    pitch, gap = 46, 22
    across = min(len(states), max(1, 12 // puzzle.pegs))
    width, height = pitch * puzzle.pegs + gap, 0.0
    for number, (state, move) in enumerate(zip(states, [None, *path], strict=True)):
        row, column = divmod(number, across)
        x, y = _MARGIN + column * width, _MARGIN + row * height
        caption = f"{number}. disk {move.disk}, {move.source}→{move.target}" if move else "start"
        canvas.text((x + (width - gap) / 2, y + LINE / 2), caption, font_weight="bold")
        height = (
            LINE + 4 + _pegs(canvas, (x, y + LINE + 4), state, move, pitch, min(11, 160 / max(1, _disks(state)))) + 14
        )
    return canvas.svg(across * width - gap + 2 * _MARGIN, (row + 1) * height + _MARGIN)


def _disks(state: State) -> int:
    if (count := sum(map(len, state.stacks))) > MOST_DISKS:
        raise CannotDraw(f"a figure shows at most {MOST_DISKS} disks")
    return count


def _pegs(canvas: Canvas, corner: Point, state: State, moved: Move | None, pitch: float, thickness: float) -> float:
    """Draws below and to the right of the corner, and gives the height taken."""
    left, floor = corner[0], corner[1] + thickness * _disks(state) + 10
    for peg, stack in zip(Peg, state.stacks, strict=False):
        x = left + (peg + 0.5) * pitch
        canvas.line([(x, corner[1]), (x, floor)], GREY, max(2, pitch / 32))
        canvas.text((x, floor + FONT), str(peg))
        for depth, disk in enumerate(stack):
            width, top = pitch * (0.22 + 0.72 * disk / state.size), floor - (len(stack) - depth) * thickness
            is_dark = moved is not None and (peg, depth) == (moved.target, 0)
            style: dict[str, str | float] = {"fill": INK if is_dark else PALE, "stroke": INK, "rx": thickness / 3}
            canvas.add(
                "rect",
                x=x - width / 2,
                y=top,
                width=width,
                height=thickness,
                stroke_width=min(1, thickness / 10),
                **style,
            )
            if thickness >= 11:
                label = f"{disk}.{state.labels[peg][depth]}" if state.labels else str(disk)
                canvas.text(
                    (x, top + thickness / 2), label, size=min(14, 0.85 * thickness), fill=PAPER if is_dark else INK
                )
    canvas.line([(left, floor + 1), (left + pitch * len(state.stacks), floor + 1)], INK, 2)
    return floor + FONT + LINE / 2 - corner[1]
