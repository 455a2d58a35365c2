"""Proves from their own source that the solvers of a claim are optimal."""

import inspect
import json
from pathlib import Path

from hanoi_proofs.claims.language.program import Program, check_claim, check_expression, fingerprint
from hanoi_proofs.claims.source import Source, SpecError
from hanoi_proofs.claims.spec import Definition, DiskRange, Spec
from hanoi_proofs.logic.formula import Unsupported
from hanoi_proofs.logic.lowering.walk import lower
from hanoi_proofs.methods.automata.method import decide
from hanoi_proofs.methods.findings import Declined, Evidence, Finding
from hanoi_proofs.methods.theorem import Sealed
from hanoi_proofs.prover.events import Reduced
from hanoi_proofs.prover.reductions import Reduction
from hanoi_proofs.puzzle import CLASSIC, Peg
from hanoi_proofs.python import source as python
from hanoi_proofs.python.claims import claim_of
from hanoi_proofs.python.moves import Position, moves_of
from hanoi_proofs.python.reading import DISKS_NAME, STACKS_NAME, Invocation, read
from hanoi_proofs.python.run import Start
from hanoi_proofs.python.trees import RETURNED, Step
from hanoi_proofs.python.values import Stop
from hanoi_proofs.solvers.calling import Readable

_EVERY_N = DiskRange(1, None)  # With no disks, the start is the goal, and no solver is called.


def prove_solvers(spec: Spec, reduction: Reduction, deadline: float) -> Reduced | Declined:
    conditions = []
    proofs: list[Sealed] = []
    for name, solver in reduction.solvers.items():
        try:
            program = _claim_about(solver)
            findings: list[Finding] = list(decide(lower(program), _EVERY_N, deadline))
        except (Stop, Unsupported, SpecError) as error:
            return Declined(f"the solver '{name}' was not proved optimal: {error}")
        if not any(isinstance(finding, Evidence) for finding in findings):
            return Declined(f"the solver '{name}' was not proved optimal")
        conditions.append(fingerprint(program))
        proofs += [finding for finding in findings if isinstance(finding, Sealed)]
    claim, replacement = (fingerprint(check_claim(each)) for each in (spec, reduction.spec))
    return Reduced(claim, replacement, tuple(conditions), tuple(proofs))


def _claim_about(solver: Readable) -> Program:
    """The claim that a solver is optimal. Raises `Stop` if its source cannot be read."""
    function = solver.function
    code = Path(inspect.getfile(function)).read_bytes()
    if function.__code__ not in compile(code, "<solver>", "exec").co_consts:
        raise Stop("its file does not have the code that runs")
    call = f"{function.__name__}({DISKS_NAME}, {STACKS_NAME})"
    invocation = Invocation(python.Source(code, is_unwound=True), call, RETURNED)
    start = None if solver.takes_any_start else Peg.a
    moves = moves_of(read(invocation, Start(_EVERY_N.first, start, ())), _read_move)
    claim = claim_of(moves, start, "tower(c)")
    definitions = [Definition(_source(head), _source(body)) for head, body in claim.definitions.items()]
    return check_expression(_source(claim.text), CLASSIC, definitions)


def _source(text: str) -> Source:
    return Source.alone("<solver>", text)


def _read_move(line: str, is_text: bool, position: Position) -> list[Step]:
    match None if is_text else json.loads(line):
        case [int() as disk, 0 | 1 | 2 as source, 0 | 1 | 2 as target]:
            return [Step(disk, source, target)]
    raise Stop("it yields something that is no move")
