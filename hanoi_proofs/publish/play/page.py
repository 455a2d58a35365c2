"""Fills the template of a game's page."""

import shlex

from hanoi_proofs.notation.puzzles import puzzle_options
from hanoi_proofs.publish.figures.pegs import state_figure
from hanoi_proofs.publish.figures.svg import NARROW
from hanoi_proofs.publish.pages import render
from hanoi_proofs.publish.play.game import tabulate_game
from hanoi_proofs.puzzle import Puzzle, State


def play_page(puzzle: Puzzle, start: State, goal: State) -> str:
    towers = {puzzle.tower(peg, start.size): str(peg) for peg in puzzle.all_pegs}
    ends = ["--from", towers.get(start, str(start)), "--to", towers.get(goal, str(goal))]
    command = ["hanoi-proofs", "check", "moves.txt", "--disks", str(start.size), *ends, *puzzle_options(puzzle)]
    return render(
        "hanoi_proofs.publish.play",
        game=vars(tabulate_game(puzzle, start, goal)),
        puzzle=puzzle,
        sizes=start.size,
        goal_peg=towers.get(goal),
        goal_figure=state_figure(goal, width=NARROW),
        command=shlex.join(command),
    )
