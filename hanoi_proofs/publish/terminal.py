"""A result as lines of plain text."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from hanoi_proofs.claims.counterexample import Counterexample
from hanoi_proofs.claims.spec import DiskRange, Spec
from hanoi_proofs.claims.writing import definition_line
from hanoi_proofs.notation.text import printable, shorten
from hanoi_proofs.prover.result import ExitCode, Result, Verdict
from hanoi_proofs.puzzle import CLASSIC, Puzzle

if TYPE_CHECKING:
    from hanoi_proofs.prover.certificates.verification import Verification
    from hanoi_proofs.prover.exporting import Export

_MOST_MOVES = 20


def headline(result: Result) -> str:
    """The verdict with its range, and the claim that it is about."""
    label, spec = result.verdict.upper(), result.spec
    if spec is None or result.verdict is Verdict.ERROR:
        return printable(f"{label:8} {result.name}")
    reach = extent(spec.disks)
    if result.counterexample:
        reach = refutation(spec.disks, spec.puzzle, result.counterexample.n)
    elif result.verdict is Verdict.UNKNOWN:
        shown = (
            "no n was decided"
            if result.holds_to is None
            else f"holds for n = {DiskRange(spec.disks.first, result.holds_to)}"
        )
        reach = f"{shown}; asked for {reach}"
    return "\n".join(_heading(label, spec, reach))


def _heading(label: str, spec: Spec, reach: str) -> list[str]:
    """The title may say anything, so the claim and its definitions always follow it."""
    title = shorten(spec.title, 300)
    puzzle = "" if spec.puzzle == CLASSIC else f" ({spec.puzzle})"
    lines = [f"{label:8} {title}    {reach}{puzzle}"]
    if title != spec.statement.line:
        lines.append(f"  claim: {spec.statement.line}")
    lines += [f"  where {definition_line(definition)}" for definition in spec.definitions]
    return [printable(line) for line in lines]


def details(result: Result) -> list[str]:
    """The evidence, indented. An error's is `result.problem` instead."""
    if result.spec is None or result.verdict is Verdict.ERROR:
        return []
    lines = _counterexample(result.counterexample) if result.counterexample else []
    lines += [result.holds_for, *result.hidden, *result.reasons, _next_step(result, result.spec)]
    lines += [result.caveat, _expectation(result, result.spec)]
    lines.append(f"{result.name}: {_methods(result)}{result.seconds:.1f} s")
    return [f"  {printable(shorten(line, 600))}" for line in lines if line]


def describe(result: Result) -> str:
    return "\n".join([headline(result), *details(result), *([str(result.problem)] if result.problem else [])])


def summary(results: Sequence[Result]) -> str:
    counts = Counter(result.verdict for result in results)
    verdicts = ", ".join(f"{counts[verdict]} {verdict}" for verdict in Verdict if counts[verdict])
    failures = sum(not result.passed for result in results)
    specs = f"{len(results)} spec{'s' * (len(results) > 1)}"
    return f"{specs}: {verdicts}; {f'{failures} not' if failures else 'all'} as expected"


def verification(outcome: "Verification") -> str:
    label, spec = outcome.verdict.upper(), outcome.spec
    if spec is None or outcome.verdict == "error":
        return printable(f"{label:8} {outcome.name}")
    checks = ["automata decide it again"] * ("automata" in outcome.methods)
    checks += (f"{x.solver} answers {x.answer} to all {len(outcome.answers)} obligations" for x in outcome.answers[:1])
    if outcome.lean_version:
        checks = [f"Lean {outcome.lean_version} accepts a proof of this statement, from its own axioms alone"]
    said = outcome.reason or ", and ".join(checks)
    lines = _heading(label, spec, extent(spec.disks))
    proved = list(outcome.hidden)
    if outcome.statement:
        proved += ["in Lean:", *(f"  {line}" for line in outcome.statement.splitlines() if line)]
    lines += (f"  {line}" for line in (*proved, shorten(f"{outcome.name}: {said}", 600)))
    return "\n".join(map(printable, lines))


def export(outcome: "Export") -> str:
    """What the theorem says and where it is, or why there is none. An error's cause is `outcome.problem`."""
    spec, result = outcome.spec, outcome.result
    if spec is None or outcome.problem:
        return printable(f"{'ERROR':8} {outcome.name}")
    if result is not None and result.counterexample:
        reach = f"false for n = {result.counterexample.n}"
    else:
        reach = extent(spec.disks)
    lines = _heading("EXPORTED" if outcome.exported else "DECLINED", spec, reach)
    if result is not None and result.exit_code is ExitCode.UNEXPECTED:
        lines.append(f"  but {expected(spec)}")
    if outcome.exported and spec.notes:
        lines.append(f"  notes: {shorten(' '.join(spec.notes.split()), 600)}")
    said = f"Statements/{outcome.exported.name}.lean" if outcome.exported else outcome.reason
    lines.append(f"  {shorten(f'{outcome.name}: {said}', 600)}")
    return "\n".join(map(printable, lines))


def export_summary(outcomes: Sequence["Export"], folder: str) -> str:
    exported = sum(outcome.exported is not None for outcome in outcomes)
    if not exported:
        return "No theorem was exported."
    theorems = "1 theorem" if exported == 1 else f"{exported} theorems"
    others = f", and declined {len(outcomes) - exported}" if exported < len(outcomes) else ""
    return printable(f"Wrote {theorems} to {folder}{others}. Lean has not been run: run `lake build` in that folder.")


def extent(disks: DiskRange) -> str:
    return f"every n ≥ {disks.first}" if disks.last is None else f"n = {disks}"


def meaning_of_n(puzzle: Puzzle) -> str:
    return f"the number of {'disks' if puzzle.copies == 1 else 'sizes'}"


def refutation(disks: DiskRange, puzzle: Puzzle, n: int) -> str:
    """n is the first of the range that fails. It is called the smallest only if none from 1 on was left out."""
    first = disks.first
    size = f"{n:,} {'disk' if puzzle.copies == 1 else 'size'}{'s' * (n != 1)}" + " of disk" * (puzzle.copies > 1)
    if first == disks.last and n <= 1:  # Such a claim often names its own disks, and has no use for n.
        return f"False for n = {n}"
    if first <= 1:
        return f"False: the smallest counterexample has {size}"
    before = f", and none for {extent(DiskRange(first, n - 1))}" if n > first else ""
    return f"False: there is a counterexample with {size}{before}; smaller n were not asked"


def _counterexample(found: Counterexample) -> list[str]:
    lines = [f"{name} = {value}" for name, value in found.bindings.items()] + list(found.facts)
    if found.paths and found.paths[0].moves:
        path = found.paths[0]
        lines += [path.caption, *map(str, path.moves[:_MOST_MOVES])]
        if len(path.moves) > _MOST_MOVES:
            lines.append(f"... and {len(path.moves) - _MOST_MOVES:,} more moves")
    return lines


def _next_step(result: Result, spec: Spec) -> str:
    if result.verdict is not Verdict.UNKNOWN or result.holds_to in (None, spec.disks.last) or result.may_be_vacuous:
        return ""
    return f'to prove it for a range, write disks = "{DiskRange(spec.disks.first, result.holds_to)}"'


def expected(spec: Spec) -> str:
    """What the spec expects of its claim."""
    if spec.expect == "proved":
        return "the spec expects it to hold"
    if spec.fails_at is None:
        return "the spec expects it to fail"
    return f"the spec expects it to first fail at n = {spec.fails_at}"


def _expectation(result: Result, spec: Spec) -> str:
    if result.exit_code is ExitCode.UNEXPECTED and spec.expect == "refuted":
        return f"but {expected(spec)}"
    return "as the spec expects" if result.passed and result.counterexample else ""


def _methods(result: Result) -> str:
    if not result.methods:
        return ""
    if not result.contributors:
        return "by evaluation alone, since it asks for no distance; "
    methods = ", ".join(f"{result.name_of(method)} {extent(result.methods[method])}" for method in result.contributors)
    if result.confirmed:
        return f"{methods}; "
    return f"{methods}; {by_one_method(result)}; "


def by_one_method(result: Result) -> str:
    """What is said of a result that no second method repeated."""
    return "found by one method" if result.counterexample else "checked by one method"
