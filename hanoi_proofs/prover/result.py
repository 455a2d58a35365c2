"""What was shown about a spec, and the exit code that follows."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from typing import Any

from hanoi_proofs.claims.counterexample import Counterexample
from hanoi_proofs.claims.source import Problem
from hanoi_proofs.claims.spec import FOR_EVERY_N, DiskRange, Spec


class Verdict(StrEnum):
    """What was shown about a claim, over the range of its spec."""

    PROVED = "proved"  # It holds for every n in the range.
    REFUTED = "refuted"  # It fails for some n.
    UNKNOWN = "unknown"  # Time or memory ran out, or the range has no end and no method found a proof.
    VACUOUS = "vacuous"  # It would be proved, but a universal quantifier never had an instance.
    ERROR = "error"  # A bad spec, a fault in the claim, or a fault in the tool.


class ExitCode(IntEnum):
    """The exit codes, the gravest first. A run ends with the gravest code of any of its specs."""

    OWN_FAULT = 4
    BAD_INPUT = 2
    UNEXPECTED = 1
    UNDECIDED = 3
    AS_EXPECTED = 0


@dataclass(frozen=True)
class Result:
    """The verdict on one spec, with what is known about how it was reached."""

    name: str
    spec: Spec | None = field(repr=False)  # None if it could not be read.
    verdict: Verdict
    methods: Mapping[str, DiskRange] = field(default_factory=dict)  # The range that each method decided.
    holds_to: int | None = None  # The claim holds from the start of the spec's range up to this n.
    counterexample: Counterexample | None = None
    reasons: tuple[str, ...] = ()  # Why the verdict is `unknown` or `vacuous`, with the main cause first.
    problem: Problem | None = None  # Why the verdict is `error`.
    own_fault: bool = False  # The problem lies in the tool, and not in the spec.
    contributors: tuple[str, ...] = ()  # The methods on which the verdict rests.
    largest_asked: int | None = None  # The most sizes for which search or bounded gave a distance.
    may_be_vacuous: bool = False  # It is unknown, and a quantifier has not been seen to have an instance.
    seconds: float = 0.0
    evidence: dict[str, Any] | None = field(default=None, repr=False)  # For a certificate: each method's proof.
    hidden: tuple[str, ...] = ()  # A sentence for each definition that hides a word or a peg.
    holds_for: str = ""  # Of a refuted claim: the n at which it does hold, in words, if they are known.

    @property
    def disks(self) -> DiskRange | None:
        """The range of the spec, if the spec could be read."""
        return self.spec.disks if self.spec else None

    @property
    def reason(self) -> str:
        """All the reasons, on one line."""
        return "; ".join(self.reasons)

    @property
    def confirmed(self) -> bool:
        """Whether two methods did work of their own on the range, or, for a refutation, on the n that fails."""
        methods = list(self.contributors)
        if self.counterexample:
            methods = [method for method in methods if self.counterexample.n in self.methods[method]]
        return len(methods) > 1

    @property
    def caveat(self) -> str:
        """A warning if the range of `search` or `bounded` goes beyond the distances that they gave, or else nothing."""
        ends = [disks.last or 0 for method, disks in self.methods.items() if method not in FOR_EVERY_N]
        if self.largest_asked is None or self.largest_asked >= max(ends, default=0):
            return ""
        return f"the evaluator asked for no distance beyond n = {self.largest_asked}"

    def name_of(self, method: str) -> str:
        """Gives the name to show for a method. One that was asked for no distance did no more than evaluate."""
        if method not in FOR_EVERY_N and self.largest_asked is None:
            return "evaluation"
        return method

    @property
    def exit_code(self) -> ExitCode:
        """The exit code of a run that has only this spec."""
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
        """Whether the verdict is the one that the spec expects."""
        return self.exit_code is ExitCode.AS_EXPECTED

    def __bool__(self) -> bool:
        # Otherwise `assert prove(...)` would pass for a refuted claim.
        raise TypeError("a Result is neither true nor false: test .passed, or compare .verdict")


def gravest(codes: Iterable[ExitCode]) -> ExitCode:
    """Picks the exit code of a run from those of its specs."""
    return min(codes, key=list(ExitCode).index)
