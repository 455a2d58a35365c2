"""The work that is done inside a worker: which methods run on a spec, and in what order."""

import time
from collections.abc import Iterator

from hanoi_proofs.claims.language.program import check_claim
from hanoi_proofs.claims.spec import Spec
from hanoi_proofs.limits import OutOfReach
from hanoi_proofs.methods.induction.findings import Declined
from hanoi_proofs.methods.induction.method import induce
from hanoi_proofs.methods.induction.translation.claim import translate
from hanoi_proofs.methods.induction.translation.symbols import Outside
from hanoi_proofs.prover import budget
from hanoi_proofs.prover.evaluation import evaluate_each
from hanoi_proofs.prover.events import Decided, Event, Working


def decide(spec: Spec, only: str | None, certify: bool, memory: int) -> Iterator[Event]:
    """The evaluator takes the small n. Induction then takes the range; if it declines, the evaluator goes on."""
    began = time.monotonic()
    program = check_claim(spec)
    evaluation = iter(()) if only == "induction" else evaluate_each(program, spec, only, memory)
    if only not in (None, "induction"):
        yield from evaluation
        return
    is_required = bool(only) or "induction" in spec.confirm
    try:
        translation = translate(program, spec.disks)
    except Outside as outside:
        part = program.spans[outside.node].place if outside.node else "this spec"
        reason = f"induction does not apply to {part}: {outside}"
        if not is_required:
            yield Declined(reason)
        yield from evaluation
        if is_required:
            raise OutOfReach(reason) from None
        return

    loops = len(translation.system.letters)
    if not (is_required or certify) and budget.is_quick_to_evaluate(spec.disks, loops, bool(translation.lemmas)):
        yield from evaluation
        return
    last = budget.last_to_repeat(spec, loops)
    for event in evaluation if last >= spec.disks.first else ():
        yield event
        if isinstance(event, Decided) and event.holds and event.n == last:
            break
        if isinstance(event, Decided) and not event.holds and not is_required:
            yield from evaluation
            return

    yield Working("induction", None)
    for finding in induce(program, translation, spec.disks, began + spec.timeout * (1 if is_required else 2 / 3)):
        if isinstance(finding, Declined) and is_required:
            raise OutOfReach(finding.reason)
        yield finding
        if isinstance(finding, Declined):
            yield from evaluation
