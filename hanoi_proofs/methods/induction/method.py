"""Decides a translated claim: its truth over the range, and then that its quantifiers are not empty."""

import ast
import random
from collections.abc import Iterator
from itertools import islice

from hanoi_proofs.claims.evaluation.counterexample import explain
from hanoi_proofs.claims.language.program import Program
from hanoi_proofs.claims.meaning.values import Fault
from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.limits import OutOfReach
from hanoi_proofs.methods.errors import Disagreement
from hanoi_proofs.methods.induction.checker import Proof
from hanoi_proofs.methods.induction.finders.strategy import Strategy
from hanoi_proofs.methods.induction.findings import Declined, Established, Fails, Finding, Needs, Reached
from hanoi_proofs.methods.induction.lemmas import EVERY_N, lemma
from hanoi_proofs.methods.induction.records import Record, proof_record
from hanoi_proofs.methods.induction.terms import no
from hanoi_proofs.methods.induction.translation.claim import Translation
from hanoi_proofs.methods.induction.witnesses import Witness, evaluator_of, quantifiers_at

_NO_INVARIANT = "induction found no invariant in its time"


def induce(program: Program, translation: Translation, disks: DiskRange, deadline: float) -> Iterator[Finding]:
    yield Needs(translation.lemmas)
    strategy = Strategy(translation.system, disks, deadline)
    for outcome in strategy.progress(translation.goal):
        if isinstance(outcome, Proof):
            yield _with_instances(program, translation, disks, strategy, outcome)
            return
        if isinstance(outcome, Witness):
            yield _refutation(program, translation, strategy, outcome)
            return
        yield Reached(outcome)
    yield Declined(_NO_INVARIANT)


def prove_lemma(name: str, deadline: float) -> Record:
    translation = lemma(name)
    outcome = Strategy(translation.system, EVERY_N, deadline).settle(translation.goal)
    if isinstance(outcome, Witness):
        raise Disagreement(f"the {name} lemma fails at n = {outcome.n}: the folds do not follow the move rule")
    if outcome is None:
        raise OutOfReach("time ran out")
    return proof_record(outcome)


def _refutation(program: Program, translation: Translation, strategy: Strategy, witness: Witness) -> Finding:
    evaluator = evaluator_of(program)
    try:
        holds = evaluator.evaluate(witness.n, witness.states)
    except Fault as fault:
        raise evaluator.error(fault) from None
    except OutOfReach as error:
        return Declined(f"the failure that induction found at n = {witness.n} could not be evaluated: {error}")
    # A fault never counts as false, so there must be none at this n, whatever the states.
    if translation.faults is not False and not strategy.holds_at(witness.n, no(translation.faults)):
        return Declined(f"induction could not show that the claim has a value at n = {witness.n}")
    if holds is not False:
        raise Disagreement(f"the folds refute the claim at n = {witness.n}, but the evaluator does not")
    return Fails(explain(evaluator))


def _with_instances(
    program: Program, translation: Translation, disks: DiskRange, strategy: Strategy, proof: Proof
) -> Finding:
    """Each universal quantifier has an instance at some witness, or is proved never to be reached, or is empty."""
    witnesses: list[Witness] = []
    filled: set[ast.AST] = set()

    def consider(witness: Witness) -> None:
        if fresh := {node for node, had in quantifiers_at(program, [witness]).items() if had} - filled:
            witnesses.append(witness)
            filled.update(fresh)

    for witness in _samples(disks):
        if translation.reached.keys() - filled:
            consider(witness)
    for node, reached in translation.reached.items():
        outcome = None if node in filled else strategy.settle(no(translation.instances[node]))
        if isinstance(outcome, Witness):
            consider(outcome)
        elif outcome:
            visit = strategy.settle(no(reached))
            if isinstance(visit, Witness) and node in quantifiers_at(program, [visit]):
                return Established({}, (program.spans[node].place,))
    unreached = strategy.settle(translation.never_reaches_other_than(filled))
    if not isinstance(unreached, Proof):
        places = " and ".join(program.spans[node].place for node in translation.reached if node not in filled)
        return Declined(f"induction shows the claim, but not that there is an instance of {places}")
    instances = [{"n": witness.n, "states": list(map(str, witness.states))} for witness in witnesses]
    return Established({"claim": proof_record(proof), "unreached": proof_record(unreached), "instances": instances})


def _samples(disks: DiskRange) -> Iterator[Witness]:
    pegs = random.Random(0)
    for n in islice(disks, 4):
        yield Witness.of(n, [pegs.choices(range(3), k=n) for _ in range(2)])
