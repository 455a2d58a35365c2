"""Which method takes which n, in what order, and with what share of the time.

The plan depends on the sizes in a spec and never on a clock, so that results can be reproduced.
"""

from dataclasses import dataclass
from enum import Flag, auto
from math import log

from hanoi_proofs.claims.language.vocabulary import WORDS, Depends, Word
from hanoi_proofs.claims.spec import FOR_EVERY_N, DiskRange, Spec
from hanoi_proofs.logic.claim import Claim
from hanoi_proofs.prover.work import Work, work_of

EVALUATION = "evaluation"  # The evaluator takes one n after another, with distances from `search` and `bounded`.
_SMALL_DISKS, _SMALL_WORK = 4, 1_000  # The n that are evaluated first: at most so many disks, and so many instances.
_QUICK_DISKS, _QUICK_WORK = 8, 20_000  # A range that ends this early needs no other method.


class Status(Flag):
    """What the steps so far have shown of the claim, over the spec's range."""

    OPEN = auto()
    TRUE = auto()
    FALSE = auto()
    ANY = OPEN | TRUE | FALSE


@dataclass(frozen=True)
class Step:
    method: str
    runs_if: Status = Status.OPEN
    last: int | None = None  # Evaluation stops after this n. It confirms a failure only if that is no later.
    until: float = 1  # The method gives up when this share of the time-out has passed.
    is_required: bool = False  # If it gives up, the verdict is `unknown`.


def plan(spec: Spec, claim: Claim | None, only: str | None, certify: bool) -> list[Step]:
    """`claim` is None if it has no formula. `only` is a method that must run alone."""
    if only:
        return [Step(only if only in FOR_EVERY_N else EVALUATION, is_required=True)]
    steps = [
        Step(EVALUATION, last=_last_to_evaluate_first(spec, claim)),
        Step("automata", Status.ANY if certify else Status.OPEN | Status.FALSE, until=1 / 3),
        Step("induction", Status.OPEN | Status.TRUE if certify else Status.OPEN, until=2 / 3),
        Step(EVALUATION),
        Step(EVALUATION, Status.FALSE, last=_last_within(claim, _QUICK_DISKS, _QUICK_WORK) if claim else -1),
    ]
    return [Step(x.method, Status.ANY, is_required=True) if x.method in spec.confirm else x for x in steps]


def is_quick(claim: Claim, disks: DiskRange) -> bool:
    """Whether the evaluator takes the whole range sooner than another method would."""
    # The lemmas of induction have a case for each pair of ways to place one size, so with copies they cost more.
    last, work = disks.last, _QUICK_WORK * claim.program.puzzle.count_states(1) ** 2 // 9
    if last is None or not _is_within(_all_work(claim), last, work):
        return False
    return last <= _QUICK_DISKS or _is_arithmetic(claim)


def _is_arithmetic(claim: Claim) -> bool:
    if claim.follows_recursion:  # Its lists may double with each disk.
        return False
    words = (meant for meant in claim.program.names.values() if isinstance(meant, Word))
    return all(word.depends is Depends.NOTHING or word in (WORDS["n"], WORDS["disks"]) for word in words)


def _last_to_evaluate_first(spec: Spec, claim: Claim | None) -> int | None:
    """Cheap small n come before any other method, and so do those that the spec wants confirmed."""
    if claim is None or is_quick(claim, spec.disks):
        return None
    confirmed = [disks.last or 0 for method, disks in spec.confirm.items() if method not in FOR_EVERY_N]
    return max([_last_within(claim, _SMALL_DISKS, _SMALL_WORK), *confirmed])


def _last_within(claim: Claim, disks: int, instances: int) -> int:
    works = _all_work(claim)
    return max((n for n in range(disks + 1) if _is_within(works, n, instances)), default=-1)


def _all_work(claim: Claim) -> set[Work]:
    """A search may visit every state, and so counts as a loop over them."""
    search = Work(1, 1 if _is_arithmetic(claim) else claim.program.puzzle.count_states(1))
    return work_of(claim) | {search}


def _is_within(works: set[Work], n: int, instances: int) -> bool:
    return all(log(work.factor) + n * log(work.base) <= log(instances) for work in works)
