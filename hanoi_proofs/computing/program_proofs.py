"""Reads a Python solver into a claim, and has the prover decide that."""

from dataclasses import dataclass

from hanoi_proofs.claims.spec import DiskRange, Spec
from hanoi_proofs.grading.invocations import code_of, invocation_of
from hanoi_proofs.grading.programs import Program
from hanoi_proofs.grading.runs import Limits
from hanoi_proofs.grading.samples import sample_of
from hanoi_proofs.grading.task import Tasks
from hanoi_proofs.notation.text import printable
from hanoi_proofs.prover.api import prove, spec_of_claim
from hanoi_proofs.prover.result import Result
from hanoi_proofs.puzzle import CLASSIC, Peg, Puzzle
from hanoi_proofs.python.claims import Claim, claim_of
from hanoi_proofs.python.moves import UNPAIRED, Moves, moves_of
from hanoi_proofs.python.reading import read
from hanoi_proofs.python.run import Start
from hanoi_proofs.python.trees import Failure, nodes
from hanoi_proofs.python.values import Stop

_ABOUT_THE_READING = (
    "hanoi-proofs read this claim from Python code. No proof of the claim checks that reading, not even one in Lean."
)
_SAMPLE_DISKS = 4  # It is even, and makes enough moves to show how the program writes.


@dataclass(frozen=True)
class ReadProgram:
    """A program's moves for every n, and the claim that they are optimal."""

    name: str
    moves: Moves
    claim: Claim
    puzzle: Puzzle
    is_exact: bool  # Or else the claim may be false although the program is optimal.

    def spec(self, disks: DiskRange, **replaced: str) -> Spec:
        title = printable(f"The program {self.name} gives a shortest solution")
        definitions = self.claim.definitions | replaced
        return spec_of_claim(self.claim.text, disks, self.puzzle, title, definitions, _ABOUT_THE_READING)

    def prove(self, disks: DiskRange, **replaced: str) -> Result:
        """Only a method for every n is asked, since runs do for one n what the evaluator would."""
        return prove(self.spec(disks, **replaced), method="automata" if self.puzzle == CLASSIC else "induction")


def read_program(program: Program, code: bytes, tasks: Tasks, bounds: Limits) -> ReadProgram:
    """`code` is what the file had before any run. Raises `Stop` if the task or the call is not read."""
    puzzle = tasks.optimum.puzzle
    if (puzzle.pegs, puzzle.copies) != (3, 1):
        raise Stop("a program is read only for three pegs, with one disk of each size")
    if program.largest_first:
        raise Stop("a program is read only if its smallest disk has the least number")
    if tasks.hints.lines or tasks.hints.list:
        raise Stop("--lines and --list may choose other moves for each n")
    may_choose = tasks.first.goal is None
    if "to" in tasks.every or not tasks.has_any_size or (may_choose and (tasks.every or puzzle != CLASSIC)):
        raise Stop("a program is read only if it goes to a tower that is given, from a tower or from every state")
    task = tasks.of(_SAMPLE_DISKS)[-1]
    start = None if tasks.every else task.towers[task.start]
    sample = sample_of(program, task, tasks.hints, bounds)
    goal = f"tower({sample.last_peg})"
    if may_choose:
        other_peg = sample_of(program, tasks.usual(_SAMPLE_DISKS + 1), tasks.hints, bounds).last_peg
        goal = goal if other_peg == sample.last_peg else f"tower({other_peg} if n % 2 == 1 else {sample.last_peg})"
    if code_of(program) != code:
        raise Stop("the file changed while it was checked")
    invocation = invocation_of(program, code, task, sample.channel, is_from_any_state=start is None)

    # Only the moves that a program shows can tell which of its own two empty lists is which peg.
    spares = tuple(peg for peg in (Peg.a, Peg.b, Peg.c) if peg != start)
    reading = read(invocation, Start(tasks.disks.first, start, spares))
    moves = moves_of(reading, sample.read_line)
    if _unpaired(moves):
        other_reading = read(invocation, Start(tasks.disks.first, start, spares[::-1]))
        other_moves = moves_of(other_reading, sample.read_line)
        if _unpaired(other_moves) < _unpaired(moves):
            reading, moves = other_reading, other_moves
    return ReadProgram(program.name, moves, claim_of(moves, start, goal), puzzle, reading.is_exact and not may_choose)


def _unpaired(moves: Moves) -> int:
    return sum(isinstance(node, Failure) and node.reason == UNPAIRED for tree in moves.trees for node in nodes(tree))
