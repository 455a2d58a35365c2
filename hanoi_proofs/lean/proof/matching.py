"""Matches the patterns of a rule against terms, and builds terms from patterns."""

from collections.abc import Mapping
from fractions import Fraction

from hanoi_proofs.lean.proof.rule_syntax import Pattern
from hanoi_proofs.lean.terms import (
    NUMBER,
    PATH,
    STATE,
    Call,
    Lambda,
    LeanType,
    Numeral,
    Term,
    Variable,
    abstracted,
    call,
    item_type,
    list_type,
    listed,
    subterms,
)

Bindings = dict[str, Term]
_TYPE_VARIABLES = ("α", "β")
_ABBREVIATIONS = {"State": STATE, "Path": PATH}
_TYPE_NAMES = {"Number", "Peg", "Move", "Prop", "List", "×", "→", *_TYPE_VARIABLES, *_ABBREVIATIONS}


def is_a_type(pattern: Pattern) -> bool:
    return pattern.names() <= _TYPE_NAMES


def _fits(declared: Pattern, actual: LeanType) -> bool:
    if declared.head in _TYPE_VARIABLES or declared.head == "→":
        return True
    if declared.head in _ABBREVIATIONS:
        return actual == _ABBREVIATIONS[declared.head]
    parameters = zip(declared.arguments, actual.parameters, strict=False)
    return declared.head == actual.name and all(_fits(*pair) for pair in parameters)


def _number_in(pattern: Pattern) -> Numeral | None:
    return Numeral(Fraction(pattern.head)) if pattern.head.lstrip("-").isdigit() else None


def matches(pattern: Pattern, term: Term, declared: Mapping[str, Pattern], bindings: Bindings) -> bool:
    """Whether the term has the pattern's shape. `declared` has the type of each of the rule's variables.

    The values of those variables are added to `bindings`.
    """
    if pattern.head in declared:
        return _fits(declared[pattern.head], term.type) and bindings.setdefault(pattern.head, term) == term
    if pattern.head == "fun":
        return isinstance(term, Lambda) and _matches_function(pattern, term, declared, bindings)
    if not isinstance(term, Call):
        return term == _number_in(pattern)
    if term.head != pattern.head:
        return False
    parts = zip(pattern.arguments, term.arguments, strict=True)
    return all(matches(part, argument, declared, bindings) for part, argument in parts)


def _matches_function(pattern: Pattern, term: Lambda, declared: Mapping[str, Pattern], bindings: Bindings) -> bool:
    """In the body of a pattern, the bound variable occurs only as in `P x`, which matches anything."""
    variable = Variable(term.name, term.variable_type)

    def matches_body(part: Pattern, subterm: Term) -> bool:
        if part.head in declared and part.arguments:
            function = abstracted(variable, subterm)
            return bindings.setdefault(part.head, function) == function
        if part.arguments and isinstance(subterm, Call) and subterm.head == part.head:
            return all(map(matches_body, part.arguments, subterm.arguments))
        return variable not in subterms(subterm) and matches(part, subterm, declared, bindings)

    return matches_body(pattern.arguments[0], term.applied(variable))


def built(pattern: Pattern, bindings: Mapping[str, Term], wanted: LeanType | None = None) -> Term:
    """The pattern with values for its variables. `wanted` is its type, which only an empty list needs."""
    if pattern.head in bindings:
        value = bindings[pattern.head]
        if pattern.arguments and isinstance(value, Lambda):
            return value.applied(built(pattern.arguments[0], bindings))
        return value
    if pattern.head == "[]":
        assert wanted is not None
        return listed([], wanted.parameters[0])
    number = _number_in(pattern)
    if number:
        return number
    arguments: list[Term] = []
    for part in pattern.arguments:
        if part.head == "fun":
            variable = Variable(part.variable, item_type(arguments[0]) if arguments else NUMBER)
            arguments.append(abstracted(variable, built(part.arguments[0], {**bindings, part.variable: variable})))
        else:
            arguments.append(built(part, bindings, _type_of_next_argument(pattern.head, arguments, wanted)))
    return call(pattern.head, *arguments)


def _type_of_next_argument(head: str, earlier: list[Term], wanted: LeanType | None) -> LeanType | None:
    if head == "::" and earlier:
        return list_type(earlier[0].type)
    if head in ("=", "≠"):
        return earlier[0].type if earlier else None
    return wanted and list_type(wanted) if head == "item" else wanted
