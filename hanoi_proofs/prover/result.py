"""What was shown about a spec, and the exit code that follows."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from typing import Any

from hanoi_proofs.claims.counterexample import Counterexample
from hanoi_proofs.claims.source import Problem
from hanoi_proofs.claims.spec import FOR_EVERY_N, DiskRange, Spec


class Verdict(StrEnum):
    PROVED = "proved"  # It holds for every n in the range.
    REFUTED = "refuted"  # It fails for some n.
    UNKNOWN = "unknown"  # Time or memory ran out, or the range has no end and no method found a proof.
    VACUOUS = "vacuous"  # It would be proved, but a universal quantifier never had an instance.
    ERROR = "error"  # A bad spec, a fault in the claim, or a fault in the tool.


class ExitCode(IntEnum):
    """In order of precedence: the first that applies to any spec is the run's."""

    OWN_FAULT = 4
    BAD_INPUT = 2
    UNEXPECTED = 1
    UNDECIDED = 3
    AS_EXPECTED = 0


@dataclass(frozen=True)
class Result:
    """`spec` is None if it could not be read. `holds_to` counts from the start of its range."""

    name: str
    spec: Spec | None = field(repr=False)
    verdict: Verdict
    methods: Mapping[str, DiskRange] = field(default_factory=dict)
    holds_to: int | None = None
    counterexample: Counterexample | None = None
    reason: str = ""
    problem: Problem | None = None
    own_fault: bool = False
    contributors: tuple[str, ...] = ()  # The methods on which the verdict rests.
    largest_asked: int | None = None  # The most sizes for which search or bounded gave a distance.
    may_be_vacuous: bool = False  # It is unknown, and a quantifier has not been seen to have an instance.
    seconds: float = 0.0
    evidence: dict[str, Any] | None = field(default=None, repr=False)  # For a certificate: each method's proof.
    hidden: tuple[str, ...] = ()  # A sentence for each definition that hides a word or a peg.
    holds_for: str = ""  # Of a refuted claim: the n at which it does hold, in words, if they are known.

    @property
    def disks(self) -> DiskRange | None:
        return self.spec.disks if self.spec else None

    @property
    def reasons(self) -> list[str]:
        """`reason`, with a part for each method that gave up."""
        return re.split("; (?=(?:automata|induction|search|bounded) )", self.reason)

    @property
    def confirmed(self) -> bool:
        """A second method did work of its own on part of the range; for a refutation, on the n that fails."""
        failing = self.counterexample
        return sum(not failing or failing.n in self.methods[method] for method in self.contributors) > 1

    @property
    def caveat(self) -> str:
        """Said where a method's range could pass for more work than it did."""
        reach = max((disks.last or 0 for name, disks in self.methods.items() if name not in FOR_EVERY_N), default=0)
        if self.largest_asked is None or self.largest_asked >= reach:
            return ""
        return f"the evaluator asked for no distance beyond n = {self.largest_asked}"

    def name_of(self, method: str) -> str:
        """A method that was asked for no distance did no more than evaluate."""
        return "evaluation" if method not in FOR_EVERY_N and self.largest_asked is None else method

    @property
    def exit_code(self) -> ExitCode:
        if self.spec is None or self.verdict is Verdict.ERROR:
            return ExitCode.OWN_FAULT if self.own_fault else ExitCode.BAD_INPUT
        if self.verdict in (Verdict.UNKNOWN, Verdict.VACUOUS):
            return ExitCode.UNDECIDED
        if self.verdict is not Verdict(self.spec.expect):
            return ExitCode.UNEXPECTED
        if self.counterexample and self.spec.fails_at not in (None, self.counterexample.n):
            return ExitCode.UNEXPECTED
        return ExitCode.AS_EXPECTED

    @property
    def passed(self) -> bool:
        """The verdict is the one that the spec expects."""
        return self.exit_code is ExitCode.AS_EXPECTED

    def __bool__(self) -> bool:
        # Otherwise `assert prove(...)` would pass for a refuted claim.
        raise TypeError("a Result is neither true nor false: test .passed, or compare .verdict")


def gravest(codes: Iterable[ExitCode]) -> ExitCode:
    return min(codes, key=list(ExitCode).index)
