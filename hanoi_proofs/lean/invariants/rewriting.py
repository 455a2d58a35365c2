"""Rewrites a term towards the constructs that have registers, by the rules of `Rules/Unrolling.lean`."""

from dataclasses import replace
from typing import NamedTuple

from hanoi_proofs.lean.automata.script import Script
from hanoi_proofs.lean.invariants.tracks import is_a_track
from hanoi_proofs.lean.printing import explicit
from hanoi_proofs.lean.proof import rules
from hanoi_proofs.lean.proof.constants import value_of
from hanoi_proofs.lean.terms import BOOL, FALSE, NUMBER, PROP, TRUE, Call, Term, Variable, abstracted, call, head_of


class Rewrite(NamedTuple):
    """A new term, with a proof that the old term is equal to it."""

    term: Term
    proof: str


def rewritten(term: Term, script: Script) -> Rewrite | None:
    """Takes one step, if there is one."""
    if not isinstance(term, Call):
        return None
    if term.head == "peg" and not is_a_track(term.arguments[0]):
        return _in_an_argument(term, script)  # Its rule gives cases on the same term, which a register must then hold.
    return _by_value(term, script) or known_branch(term, script) or _by_rule(term) or _in_an_argument(term, script)


def known_branch(term: Call, script: Script) -> Rewrite | None:
    """The branch that an `if` takes, if its condition has no variable."""
    if term.head != "if":
        return None
    test, yes, no = term.arguments
    truth = value_of(test)
    if truth not in (TRUE, FALSE):
        return None
    holds = test if truth == TRUE else call("¬", test)
    branch, lemma = (yes, "if_pos") if truth == TRUE else (no, "if_neg")
    reason = script.prove("value", "", explicit(holds), "by decide +kernel")
    return Rewrite(branch, f"({lemma} {reason} : {explicit(call('=', term, branch))})")


def _by_value(term: Call, script: Script) -> Rewrite | None:
    value = value_of(term)
    if value is None or value == term or term.type == BOOL:
        return None
    if term.type == PROP:
        proof = script.prove("value", "", explicit(call("↔", term, value)), "by decide +kernel")
        return Rewrite(value, f"(propext {proof})")
    return Rewrite(value, script.prove("value", "", explicit(call("=", term, value)), "by decide +kernel"))


def _by_rule(term: Call) -> Rewrite | None:
    use = rules.first_use("Unrolling", term, optimistic=False) if isinstance(term.head, str) else None
    if use is None:
        return None
    result = use.rewrite(term).result
    return Rewrite(result, f"(propext {use.proof})" if term.type == PROP else use.proof)


def _in_an_argument(term: Call, script: Script) -> Rewrite | None:
    """Rewrites the first argument that can be rewritten, or else moves an `if` out of it."""
    for position in _positions_to_rewrite(term):
        argument = term.arguments[position]
        inner = rewritten(argument, script)
        if inner:
            return Rewrite(_with(term, position, inner.term), f"(congrArg {_context(term, position)} {inner.proof})")
        # An `if` stays in the tail of a list. Otherwise each condition of a filter would double the cases.
        if head_of(argument) == "if" and term.head != "::":
            assert isinstance(argument, Call)
            test, yes, no = argument.arguments
            lifted = call("if", test, _with(term, position, yes), _with(term, position, no))
            parts = " ".join(map(explicit, argument.arguments))
            return Rewrite(lifted, f"(apply_ite {_context(term, position)} {parts})")
    return None


def _positions_to_rewrite(term: Call) -> list[int]:
    """Numbers and conditions are translated where they stand, and the items of a list only once they are used."""
    match term.head:
        case "¬":
            return [0]
        case "::":
            return [1]
        case "if" | ",":
            return []
    parts = enumerate(term.arguments)
    return [position for position, part in parts if isinstance(part, Call) and part.type not in (NUMBER, PROP)]


def _with(term: Call, position: int, argument: Term) -> Call:
    return replace(term, arguments=(*term.arguments[:position], argument, *term.arguments[position + 1 :]))


def _context(term: Call, position: int) -> str:
    """The term as a function of one argument."""
    hole = Variable("hole", term.arguments[position].type)
    return explicit(abstracted(hole, _with(term, position, hole)))
