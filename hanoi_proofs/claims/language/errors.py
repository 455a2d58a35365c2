"""Errors in an expression that carry the facts from which `claims/advice/` guesses what was meant."""

from collections.abc import Sequence
from dataclasses import dataclass

from hanoi_proofs.claims.source import Source, Span, SpecError


@dataclass(eq=False)
class Misspelt(SpecError):
    """The tokenizer refuses this expression."""

    source: Source


@dataclass(eq=False)
class UnknownAttribute(SpecError):
    """The expression at `span` ends in a dot and a name that no value has."""

    span: Span
    name: str


@dataclass(eq=False)
class UnreadableText(SpecError):
    """The part of a quoted text at `span` cannot be read. If only a few words may stand there, `choices` has them."""

    span: Span
    choices: Sequence[str]
