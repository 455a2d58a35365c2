"""`hanoi-proofs play`."""

from hanoi_proofs import limits
from hanoi_proofs.cli import options
from hanoi_proofs.cli.console import note, reading
from hanoi_proofs.grading.ends import read_end, size_of_ends
from hanoi_proofs.notation.text import printable
from hanoi_proofs.publish import files
from hanoi_proofs.publish.play.game import require_playable
from hanoi_proofs.publish.play.page import play_page


def play(
    out: options.Page,
    disks: options.Size = None,
    start: options.Start = None,
    goal: options.Goal = None,
    pegs: options.Pegs = None,
    moves: options.Moves = None,
    copies: options.Copies = None,
    labelled: options.Labelled = False,
) -> int:
    """Write one self-contained page on which to play the puzzle."""
    target = options.read_output(out, ".html", inputs=[])
    puzzle = options.read_puzzle(pegs, moves, copies, labelled)
    first, last = "a" if start is None else start, str(puzzle.all_pegs[-1]) if goal is None else goal
    with reading():
        sizes = size_of_ends(disks, first, last, puzzle, limits.DISKS_TO_COUNT) if disks is None else disks
        require_playable(puzzle, sizes)
    start_state = read_end("start", first, puzzle, sizes)
    goal_state = read_end("goal", last, puzzle, sizes)
    files.write(target, play_page(puzzle, start_state, goal_state))
    if start_state == goal_state:
        note("the start is already the goal, so this game needs no move: give another --from or --to")
    print(printable(f"Wrote {target}. Open it in a browser."))
    return 0
