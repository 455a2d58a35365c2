"""Applies the rules of the library to a goal. `Rules/Words.lean` says how the statement of a rule is understood."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache

from hanoi_proofs.lean.library_files import rule_texts
from hanoi_proofs.lean.printing import explicit
from hanoi_proofs.lean.proof.hints import HINTS
from hanoi_proofs.lean.proof.matching import Bindings, built, is_a_type, matches
from hanoi_proofs.lean.proof.rule_syntax import Pattern, Theorem, theorems_in
from hanoi_proofs.lean.proof.steps import Goal, Step, equivalence, rewriting
from hanoi_proofs.lean.proof.variables import Encoded
from hanoi_proofs.lean.terms import NUMBER, PROP, Call, Term, Variable, abstracted, call, item_type


@dataclass(frozen=True)
class Use:
    """A rule that matches. It needs the conditions, and brings in the variables, that `premises` lists in order."""

    rule: Theorem
    bindings: Bindings
    premises: list["Condition | NewVariable"]
    proof: str  # The rule, applied to all of its arguments.

    def rewrite(self, term: Term) -> "Rewrite":
        """What the rule makes of the term that it matched."""
        return Rewrite(built(self.rule.conclusion.arguments[1], self.bindings, term.type), self.premises, self.proof)


@dataclass(frozen=True)
class Rewrite:
    """`proof` shows from the premises that some term is equal to `result`, or that some formula is equivalent to it."""

    result: Term
    premises: list["Condition | NewVariable"]
    proof: str


@dataclass(frozen=True)
class Condition:
    name: str
    statement: Term


@dataclass(frozen=True)
class NewVariable:
    """A variable that ranges over a list, or else is `Binary` or `Unary`."""

    name: str
    variable: Variable
    source: Term | str


@cache
def _rules() -> dict[tuple[str, str], list[Theorem]]:
    """The rules in their order, by their namespace and by the head of their left side."""
    table = defaultdict(list)
    for text in rule_texts():
        for rule in theorems_in(text):
            table[rule.namespace, rule.conclusion.arguments[0].head].append(rule)
    return table


def first_use(namespace: str, term: Call, optimistic: bool, given: Bindings | None = None) -> Use | None:
    """The first rule of the namespace that matches the term. `given` has values for variables that the term lacks."""
    assert isinstance(term.head, str)
    for rule in _rules().get((namespace, term.head), ()):
        use = _use(rule, term, optimistic, dict(given or {}))
        if use:
            return use
    return None


def _use(rule: Theorem, term: Term, optimistic: bool, bindings: Bindings) -> Use | None:
    declared = {name: pattern for name, pattern in rule.binders if is_a_type(pattern)}
    if not matches(rule.conclusion.arguments[0], term, declared, bindings):
        return None
    premises: list[Condition | NewVariable] = []
    proofs = {}
    for position, (name, hypothesis) in enumerate(rule.binders):
        if name in declared:
            continue
        subject = _subject_of(hypothesis, declared)
        proof: str | None = f"h{len(premises)}"
        if hypothesis.head == "Optimistic":
            proof = "True.intro" if optimistic else None
        elif hypothesis.head in HINTS:
            proof = "True.intro" if HINTS[hypothesis.head](built(hypothesis.arguments[0], bindings)) else None
        elif subject is None:
            premises.append(Condition(f"h{len(premises)}", built(hypothesis, bindings)))
        elif subject in bindings:
            proof = _known_fact(hypothesis, bindings)
        else:
            premises.append(_new_variable(hypothesis, bindings, len(premises)))
        if proof is None:
            return None
        proofs[position] = proof
    arguments = [proofs.get(position) or explicit(bindings[name]) for position, (name, _) in enumerate(rule.binders)]
    return Use(rule, bindings, premises, f"({rule.namespace}.{rule.name} {' '.join(arguments)})")


def _subject_of(hypothesis: Pattern, declared: dict[str, Pattern]) -> str | None:
    """The variable whose kind or range the hypothesis gives, or None if the hypothesis is a condition."""
    if hypothesis.head in ("Binary", "Unary", "∈") and hypothesis.arguments[0].head in declared:
        return hypothesis.arguments[0].head
    return None


def _known_fact(hypothesis: Pattern, bindings: Bindings) -> str | None:
    """The name of the fact that a variable is of a kind. For a state, this also binds the variable for its size."""
    variable = bindings[hypothesis.arguments[0].head]
    if not isinstance(variable, Encoded):
        return None
    if hypothesis.head != "∈":
        return variable.fact_name if variable.kind == hypothesis.head else None
    size = hypothesis.arguments[1].arguments[0].head
    has_that_size = variable.size and bindings.setdefault(size, variable.size) == variable.size
    return variable.fact_name if has_that_size else None


def _new_variable(hypothesis: Pattern, bindings: Bindings, position: int) -> NewVariable:
    source = built(hypothesis.arguments[1], bindings) if hypothesis.head == "∈" else hypothesis.head
    variable = Variable(f"w{position}", NUMBER if isinstance(source, str) else item_type(source))
    bindings[hypothesis.arguments[0].head] = variable
    return NewVariable(f"h{position}", variable, source)


def applied(rewrite: Rewrite, goal: Goal, term: Term) -> Step:
    """Rewrites the term in the goal. The premises come around the result, in the way that suits the side."""
    if term.type == PROP:
        step = equivalence(rewrite.result, rewrite.proof)
    else:
        step = rewriting(goal, term, rewrite.result, rewrite.proof)
    for premise in reversed(rewrite.premises):
        step = _with_premise(step, premise, goal.side)
    return step


def _with_premise(step: Step, premise: Condition | NewVariable, side: bool) -> Step:
    suffix = "true" if side else "false"
    if isinstance(premise, Condition):
        formula = call("∧" if side else "→", premise.statement, step.formula)
        return Step(formula, f"(Bound.assume_{suffix} fun {premise.name} => {step.proof})")
    quantifier = "∃" if side else "∀"
    body = abstracted(premise.variable, step.formula)
    if isinstance(premise.source, str):
        formula = call(quantifier + premise.source, body)
    else:
        formula = call(quantifier, premise.source, body)
    return Step(formula, f"(Bound.choose_{suffix} fun {premise.variable.name} {premise.name} => {step.proof})")
