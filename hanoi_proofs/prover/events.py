"""What a worker reports as it goes. Whatever it has reported survives if it is killed."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeVar

from hanoi_proofs.claims.counterexample import Counterexample
from hanoi_proofs.claims.source import Problem
from hanoi_proofs.methods.findings import Finding
from hanoi_proofs.methods.theorem import Sealed

if TYPE_CHECKING:
    from hanoi_proofs.lean.theorem import Exported


@dataclass(frozen=True)
class Working:
    """A method has begun work on this n, or on the whole range if `n` is None."""

    method: str
    n: int | None
    progress: str = ""


@dataclass(frozen=True)
class Uncovered:
    """The range is open, and from here on only one n after another is tried. So no proof can come."""

    reasons: tuple[str, ...]


@dataclass(frozen=True)
class Decided:
    """The evaluator has found whether the claim holds at this n, with the distances of each of `methods`."""

    n: int
    methods: tuple[str, ...]
    holds: bool
    empty_quantifiers: tuple[str, ...]  # The places of those that were reached, and have had no instance so far.
    contributors: tuple[str, ...]  # The methods that the claim has asked for a distance so far.
    largest_asked: int | None = None  # The most sizes that any of those distances was for.
    quantifiers_with_instance: tuple[str, ...] = ()  # The places of those that have had one so far.


@dataclass(frozen=True)
class Reduced:
    """One claim says the same as another, if each condition holds for every n ≥ 1. Claims are given by fingerprint."""

    claim: str
    replacement: str
    conditions: tuple[str, ...]
    proofs: tuple[Sealed, ...]  # What the kernels have shown of the conditions.


@dataclass(frozen=True)
class Explained:
    """Says why the evaluator found the claim false. It counts for nothing without that report."""

    counterexample: Counterexample


@dataclass(frozen=True)
class Row:
    """An expression that is being tabulated has this value, as text, at this n."""

    n: int
    value: str
    exact: Any = None  # The value itself, if it is a number.


@dataclass(frozen=True)
class Suggested:
    """A formula has been guessed, and is yet to be proved."""

    conjecture: Any


@dataclass(frozen=True)
class Settled:
    """Every step that the verdict needs is done. Later ones only add to the evidence."""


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


@dataclass(frozen=True)
class LemmaTrouble:
    """A fault ended the worker that was checking a lemma."""

    ending: Failed


@dataclass(frozen=True)
class Answered:
    """A checker, such as Z3 or MONA, has answered one obligation of a certificate."""

    name: str
    script: str = field(repr=False)
    answer: str
    solver: str


@dataclass(frozen=True)
class Rejected:
    """A certificate's obligations cannot even be stated, or a checker does not accept its proof."""

    reason: str


@dataclass(frozen=True)
class Written:
    """The claim has been written as a Lean theorem, which nobody has checked yet."""

    theorem: "Exported" = field(repr=False)


@dataclass(frozen=True)
class NotWritten:
    """The claim has no statement or no proof in Lean."""

    reason: str


@dataclass(frozen=True)
class AcceptedByLean:
    """This version of Lean has accepted the theorem that was written."""

    version: str


Ending = Finished | Stopped | Failed
Event = (
    Working
    | Uncovered
    | Decided
    | Reduced
    | Explained
    | Finding
    | Settled
    | LemmaTrouble
    | Row
    | Suggested
    | Answered
    | Rejected
    | Written
    | NotWritten
    | AcceptedByLean
    | Ending
)
Kind = TypeVar("Kind")


def events_of(kind: type[Kind], events: Sequence[Event]) -> list[Kind]:
    """Picks the events of one kind, in their order."""
    return [event for event in events if isinstance(event, kind)]
