"""Fills the template of a game's page."""

import re
import shlex

from hanoi_proofs.notation.puzzles import puzzle_options
from hanoi_proofs.publish.figures.pegs import state_figure
from hanoi_proofs.publish.figures.svg import NARROW
from hanoi_proofs.publish.pages import render
from hanoi_proofs.publish.play.game import tabulate_game
from hanoi_proofs.puzzle import Puzzle, State

_MOST_SIZES_WITH_ARROWS = 4  # In a larger graph, the edges are too short to carry them.


def play_page(puzzle: Puzzle, start: State, goal: State) -> str:
    towers = {puzzle.tower(peg, start.size): str(peg) for peg in puzzle.all_pegs}
    ends = ["--from", towers.get(start, str(start)), "--to", towers.get(goal, str(goal))]
    task = shlex.join(["--disks", str(start.size), *ends, *puzzle_options(puzzle)])
    return render(
        "hanoi_proofs.publish.play",
        game=vars(tabulate_game(puzzle, start, goal)),
        puzzle=puzzle,
        sizes=start.size,
        goal_peg=towers.get(goal),
        goal_figure=state_figure(goal, width=NARROW),
        task=task,
        options=re.split(" (?=--)", task),
        has_arrows_on_edges=start.size <= _MOST_SIZES_WITH_ARROWS,
    )
