"""Explains the puzzle and the solvers that a spec names, for a reader who has not seen the manual."""

import ast

from hanoi_proofs.claims.language.program import Program
from hanoi_proofs.claims.language.syntax import quoted_text
from hanoi_proofs.puzzle import Puzzle

SOLVER_IDEAS = {
    "recursive": "moves the n − 1 smaller disks aside, moves the largest, and brings the smaller ones back onto it",
    "worklist": "keeps a list of towers to move, and replaces each by the three steps that move it",
    "alternating": "moves disk 1 round the pegs in one direction, and in between makes the only other legal move",
    "binary": "reads move number k from the binary digits of k",
    "greedy": "always moves the smallest disk that can move, other than the one that it has just moved",
    "merge": "puts disk 1 on disk 2, then both on disk 3, and so on, until all the disks make one tower",
    "largest_first": "clears the way for the largest misplaced disk, moves it, and goes on with the smaller ones",
    "exhaustive": "tries sequences of moves depth first, and drops each that cannot beat the best solution so far",
    "breadth_first": "visits the states in the order of their distance from the start, until it meets the goal",
    "shortest": "compares the routes that the largest misplaced disks can take, and follows the shortest",
    "doubled": "moves the two disks of each size as a pair, and restores their order if they are labelled",
    "frame_stewart": (
        "parks some of the smallest disks on one peg, moves the rest without that peg, and brings the parked ones "
        "back; it parks the number that takes the fewest moves"
    ),
}


def solvers_explained(program: Program) -> list[str]:
    """A sentence for each solver that the claim or one of its definitions names."""
    texts = {quoted_text(node) for node in program.spans if isinstance(node, ast.Constant)}
    return [f"The solver “{name}” {idea}." for name, idea in SOLVER_IDEAS.items() if name in texts]


def puzzle_explained(puzzle: Puzzle) -> str:
    """Says how the puzzle differs from the classic one, or nothing if it does not."""
    sentences = []
    if puzzle.pegs > 3:
        sentences.append(f"The pegs are a to {puzzle.all_pegs[-1]}.")
    if not puzzle.moves_freely:
        sentences.append(_moves_explained(puzzle))
    if puzzle.copies > 1:
        sentences.append("A disk may lie on another of its own size.")
    if puzzle.labelled:
        sentences.append("Disks of one size are numbered, and a tower must have them in order, with the first on top.")
    elif puzzle.copies > 1:
        sentences.append("Disks of one size cannot be told apart.")
    return " ".join(sentences)


def _moves_explained(puzzle: Puzzle) -> str:
    names = [str(peg) for peg in puzzle.all_pegs]
    match puzzle.moves:
        case "cyclic":
            return f"A disk may go only one step forward round the ring {' → '.join(names)} → a."
        case "line":
            return f"A disk may go only to a neighbouring peg in the row {', '.join(names)}."
        case "star":
            return "A disk may go only to peg a or from it."
    arcs = ", ".join(f"{source} → {target}" for source, target in puzzle.arcs)
    return f"A disk may go only {arcs}."
