"""The free variables of a goal. Automata read each of them on a track, as `Variables.lean` describes."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from hanoi_proofs.lean.automata.prover import Track
from hanoi_proofs.lean.printing import type_text
from hanoi_proofs.lean.terms import NUMBER, STATE, Term, Variable, subterms

Kind = Literal["Binary", "Unary", "State"]
_ENCODINGS = {"Binary": ("nat", 2), "Unary": ("power", 2), "State": ("code", 3)}


@dataclass(frozen=True)
class Encoded(Variable):
    """A variable that is known to be of its kind. A state has a unary variable for its number of disks."""

    kind: Kind = "Binary"
    size: "Encoded | None" = None

    @property
    def fact_name(self) -> str:
        return f"h{self.name}"

    @property
    def fact(self) -> str:
        """What is known of the variable, as Lean text."""
        return f"{self.name} ∈ states {self.size.name}" if self.size else f"{self.kind} {self.name}"

    @property
    def encoding(self) -> str:
        """The Lean function that gives the number on the variable's track."""
        return _ENCODINGS[self.kind][0]

    @property
    def track(self) -> Track:
        return Track(f"({self.encoding} {self.name})", _ENCODINGS[self.kind][1])


def encoded(position: int, kind: Kind, size: Encoded | None = None) -> Encoded:
    """The variable at this position among those of a goal. Equal arguments give equal variables."""
    return Encoded(f"x{position}", STATE if size else NUMBER, position, kind, size)


def binders_text(variables: Iterable[Encoded]) -> str:
    """The variables and what is known of them, as the parameters of a theorem."""
    return " ".join(f"({x.name} : {type_text(x.type)}) ({x.fact_name} : {x.fact})" for x in variables)


def has_kind(term: Term, kind: Kind) -> bool:
    return isinstance(term, Encoded) and term.kind == kind


def standard_variables(goal: Term) -> dict[Encoded, Encoded]:
    """Renames the goal's variables in order of occurrence, so goals that differ only in those names become equal."""
    renaming: dict[Encoded, Encoded] = {}
    for term in subterms(goal):
        if not isinstance(term, Encoded) or term in renaming:
            continue
        if term.size and term.size not in renaming:
            renaming[term.size] = encoded(len(renaming), "Unary")
        renaming[term] = encoded(len(renaming), term.kind, term.size and renaming[term.size])
    return renaming
