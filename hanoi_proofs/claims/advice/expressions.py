"""Adds advice to the plain errors of the tokenizer, the resolver of names and the type checker."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from hanoi_proofs.claims.advice.mending import closest, source_error, span_error
from hanoi_proofs.claims.advice.spelling import OPERATOR_NAMES, explain_misspelling
from hanoi_proofs.claims.language.errors import Misspelt, UnknownAttribute, UnreadableText
from hanoi_proofs.claims.language.names import UnknownName
from hanoi_proofs.claims.language.types import ATTRIBUTES, PEG
from hanoi_proofs.claims.language.vocabulary import Word
from hanoi_proofs.claims.source import SpecError
from hanoi_proofs.puzzle import Peg

_WRITTEN_OTHERWISE = {  # People expect these functions, and a word with a similar name would mislead them.
    "reversed": "write xs[::-1]",
    "count": "count with sum, as in sum(1 for s in states if peg(s, 1) == a)",
}


@contextmanager
def advising() -> Iterator[None]:
    """Goes around the first check of what a user wrote. It replaces a plain error by one with advice."""
    try:
        yield
    except Misspelt as error:
        raise explain_misspelling(error.source) from None
    except UnknownName as error:
        raise (_unknown_function(error) if error.is_called else _unknown_value(error)) from None
    except UnknownAttribute as error:
        raise _unknown_attribute(error) from None
    except UnreadableText as error:
        raise _unreadable_text(error) from None


def _unknown_value(error: UnknownName) -> SpecError:
    name, known = error.name, error.known
    if name in known.functions:
        meant = known.functions[name]
        usage = meant.usage if isinstance(meant, Word) else meant.head.text
        plural = f"did you mean '{name}s'? Or " if f"{name}s" in known.values else ""
        return error.span.error(f"'{name}' is a function", f"{plural}call it, as in {usage}")
    hint = "define it under [define]"
    if name.lower() in [peg.name for peg in Peg if peg > Peg.c]:
        hint = f"the puzzle has the pegs a to {known.puzzle.all_pegs[-1]}"
    return _near_miss(error, [*known.values, *known.functions, *error.variables, "True", "False"], hint)


def _unknown_function(error: UnknownName) -> SpecError:
    name, value = error.name, error.known.values.get(error.name)
    is_peg = isinstance(value, Word) and value.typing is PEG
    if name in error.variables or (value and not is_peg):
        return span_error(error.span, f"'{name}' is not a function", "write * to multiply", f"{name}*")
    hint = f'a function can be defined under [define], as in "{name}(k)" = "<an expression in k>"'
    if name in _WRITTEN_OTHERWISE:
        return error.span.error(error.problem.message, _WRITTEN_OTHERWISE[name])
    if is_peg:
        return error.span.error(f"'{name}' is a peg, and no function has that name", hint)
    return _near_miss(error, error.known.functions, hint)


def _near_miss(error: UnknownName, candidates: Iterable[str], hint: str) -> SpecError:
    """Offers the candidate that is most like the name, or else gives the hint."""
    name, span, message = error.name, error.span, error.problem.message
    if name in OPERATOR_NAMES:
        return span.error(message, OPERATOR_NAMES[name])
    word = closest(name, candidates)
    if word is None:
        return span.error(message, hint)
    question = f"did you mean '{word}'?"
    # A call that is only somewhat like a known function may well be meant as a new one.
    if error.is_called and not closest(name, [word], likeness=0.85):
        question += f" If not, {hint}"
    uses = re.finditer(rf"(?<![\w.]){re.escape(name)}\b", span.source.text)
    edits = [(use.start(), use.end(), word) for use in uses]
    return source_error(span.source, span.start, span.end, message, question, edits)


def _unknown_attribute(error: UnknownAttribute) -> SpecError:
    word = closest(error.name, ATTRIBUTES)
    if word is None:
        return SpecError(error.problem)
    instead = error.span.text.removesuffix(error.name) + word
    return span_error(error.span, error.problem.message, error.problem.hint, instead)


def _unreadable_text(error: UnreadableText) -> SpecError:
    span = error.span
    word = closest(span.source.text[span.start : span.end], error.choices)
    if word is None:
        return SpecError(error.problem)
    return span_error(span, error.problem.message, f"did you mean '{word}'?", word)
