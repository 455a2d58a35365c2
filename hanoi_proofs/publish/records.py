"""Results and moves as JSON objects. Values and counts of moves are strings: they outgrow JSON's numbers."""

from dataclasses import asdict
from typing import TYPE_CHECKING

from hanoi_proofs.claims.counterexample import Counterexample
from hanoi_proofs.claims.source import Problem
from hanoi_proofs.claims.spec import DiskRange, Spec
from hanoi_proofs.claims.writing import body_line
from hanoi_proofs.prover.result import Result
from hanoi_proofs.puzzle import Move

if TYPE_CHECKING:
    from hanoi_proofs.prover.certificates.verification import Verification
    from hanoi_proofs.prover.exporting import Export


def result_record(result: Result) -> dict[str, object]:
    spec = result.spec
    return {
        "spec": result.name,
        **_claim(spec),
        "verdict": str(result.verdict),
        "expect": spec and spec.expect,
        "passed": result.passed,
        "disks": spec and _range(spec.disks),
        "methods": {method: _range(disks) for method, disks in result.methods.items()},
        "confirmed": result.confirmed,
        "contributors": result.contributors,
        "holds_to": result.holds_to,
        "counterexample": result.counterexample and _counterexample(result.counterexample),
        "holds_for": result.holds_for or None,
        "hidden": result.hidden,
        "reason": result.reason or None,
        "error": result.problem and problem_record(result.problem),
        "seconds": round(result.seconds, 3),
    }


def verification_record(outcome: "Verification") -> dict[str, object]:
    spec = outcome.spec
    return {
        "certificate": outcome.name,
        "verdict": outcome.verdict,
        **_claim(spec),
        "hidden": outcome.hidden,
        "disks": spec and _range(spec.disks),
        "methods": outcome.methods,
        "obligations": len(outcome.answers),
        "statement": outcome.statement,
        "lean": outcome.lean_version,
        "reason": outcome.reason or None,
        "error": outcome.problem and problem_record(outcome.problem),
    }


def export_record(outcome: "Export") -> dict[str, object]:
    return {
        "spec": outcome.name,
        **_claim(outcome.spec),
        "verdict": None if outcome.result is None else str(outcome.result.verdict),
        "theorem": outcome.theorem,
        "statement": outcome.statement,
        "reason": outcome.reason,
        "error": outcome.problem and problem_record(outcome.problem),
    }


def move_record(move: Move) -> dict[str, object]:
    return {"disk": move.disk, "source": str(move.source), "target": str(move.target)}


def problem_record(problem: Problem) -> dict[str, object]:
    return {key: value for key, value in asdict(problem).items() if key not in ("width", "excerpt")}


def _claim(spec: Spec | None) -> dict[str, object]:
    return {
        "title": spec and spec.title,
        "claim": spec and spec.claim,
        "definitions": spec and {definition.head.line: body_line(definition.body) for definition in spec.definitions},
    }


def _range(disks: DiskRange) -> dict[str, int | None]:
    return {"from": disks.first, "to": disks.last}


def _counterexample(found: Counterexample) -> dict[str, object]:
    paths = [vars(x) | {"start": str(x.start), "moves": list(map(str, x.moves))} for x in found.paths]
    path = {"start": paths[0]["start"], "moves": paths[0]["moves"]} if paths else None
    wrong = found.wrong_moves
    wrong_moves = wrong and vars(wrong) | {"move": wrong.move and str(wrong.move), "state": str(wrong.state)}
    return {
        "n": found.n,
        "bindings": found.bindings,
        "facts": found.facts,
        "path": path,
        "paths": paths,
        "wrong_moves": wrong_moves,
    }
