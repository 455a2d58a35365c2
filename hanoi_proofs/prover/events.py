"""What a worker reports as it goes. Whatever it has reported survives if it is killed."""

from dataclasses import dataclass

from hanoi_proofs.claims.evaluation.counterexample import Counterexample
from hanoi_proofs.claims.source import Problem


@dataclass(frozen=True)
class Working:
    method: str
    n: int


@dataclass(frozen=True)
class Decided:
    """Each of `methods` found, for this n, that the claim holds or that it has this counterexample."""

    n: int
    methods: tuple[str, ...]
    counterexample: Counterexample | None
    empty_quantifiers: tuple[str, ...]  # Over the range so far.
    used_distances: bool


@dataclass(frozen=True)
class Row:
    n: int
    value: str


@dataclass(frozen=True)
class Finished:
    """The work ran to its end."""


@dataclass(frozen=True)
class Stopped:
    """Time, memory or a limit ended the work."""

    reason: str


@dataclass(frozen=True)
class Failed:
    """A fault ended the work: in the claim, or in the tool itself."""

    problem: Problem
    own_fault: bool


Ending = Finished | Stopped | Failed
Event = Working | Decided | Row | Ending
