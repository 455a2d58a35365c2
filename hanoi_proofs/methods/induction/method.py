"""Decides a claim by induction: its truth over the range, and then that its quantifiers are not empty."""

import ast
import random
from collections.abc import Iterator
from itertools import islice

from hanoi_proofs.claims.evaluation.counterexample import Inspector, explain
from hanoi_proofs.claims.meaning.values import Fault
from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.limits import OutOfReach
from hanoi_proofs.logic.claim import Claim
from hanoi_proofs.methods.errors import Disagreement
from hanoi_proofs.methods.findings import Declined, Evidence, Fails, Finding, Needs, Vacuous
from hanoi_proofs.methods.induction.finders.strategy import Holds, Strategy
from hanoi_proofs.methods.induction.finders.variants.lemma_invariant import lemma_proof
from hanoi_proofs.methods.induction.finders.variants.strategy import VariantStrategy
from hanoi_proofs.methods.induction.kernel import Kernel
from hanoi_proofs.methods.induction.obligations import Proof
from hanoi_proofs.methods.induction.records import proof_record
from hanoi_proofs.methods.induction.terms import Not
from hanoi_proofs.methods.induction.variants.folds import VariantSystem
from hanoi_proofs.methods.induction.witnesses import Witness, evaluator_of, quantifiers_at
from hanoi_proofs.methods.root_hints import RootHints
from hanoi_proofs.puzzle import CLASSIC, Puzzle


def decide(claim: Claim, disks: DiskRange, deadline: float) -> Iterator[Finding]:
    """Raises `Unsupported` if the claim is not in the fragment."""
    kernel = Kernel(claim, disks, deadline, RootHints())
    yield Needs(kernel.translation.lemmas)
    strategy = Strategy(kernel) if claim.program.puzzle == CLASSIC else VariantStrategy(kernel)
    for outcome in strategy.progress(kernel.translation.goal):
        if isinstance(outcome, Holds):
            yield from filter(None, [kernel.one_more(outcome.invariants)])
        elif isinstance(outcome, Witness):
            yield _refutation(kernel, strategy, outcome)
            return
        elif kernel.proves(kernel.translation.goal, outcome):
            yield from _with_instances(kernel, strategy, outcome)
            return
    yield Declined("induction found no invariant in its time")


def prove_lemma(name: str, deadline: float) -> Iterator[Finding]:
    kernel = Kernel.of_lemma(name, deadline, RootHints())
    system = kernel.translation.system
    proof = lemma_proof(system) if isinstance(system, VariantSystem) else None
    outcome = proof or Strategy(kernel).settle(kernel.translation.goal)
    if isinstance(outcome, Witness):
        raise Disagreement(f"the {name} lemma fails at n = {outcome.n}: the folds do not follow the move rule")
    if outcome is None or not (theorem := kernel.theorem(outcome)):
        if proof and kernel.refuted:
            raise Disagreement(
                f"the {name} lemma fails at the {kernel.refuted}: the routes do not follow the move rule"
            )
        raise OutOfReach("time ran out")
    yield from (Evidence("induction", proof_record(outcome), name), theorem)


def _refutation(kernel: Kernel, strategy: Strategy, witness: Witness) -> Finding:
    evaluator, faults = evaluator_of(kernel.claim.program), kernel.translation.faults
    if (guesses := kernel.translation.guesses) is not True and not strategy.holds_at(witness.n, guesses):
        return Declined(
            "induction takes max, min and any over the states only if towers settle them, and a distance beside a root"
            f" or a product only if it obeys a linear recurrence; it could not show that at n = {witness.n}"
        )
    try:
        holds = witness.evaluated_by(evaluator)
    except Fault as fault:
        raise evaluator.error(fault) from None
    except OutOfReach as error:
        return Declined(f"the failure that induction found at n = {witness.n} could not be evaluated: {error}")
    # A fault never counts as false, so there must be none at this n, whatever the states.
    if faults is not False and not strategy.holds_at(witness.n, Not(faults)):
        return Declined(f"induction could not show that the claim has a value at n = {witness.n}")
    if holds is not False:
        raise Disagreement(f"the folds refute the claim at n = {witness.n}, but the evaluator does not")
    # On a variant, the evaluator has its distances from the same routes as the folds.
    lemmas = () if kernel.claim.program.puzzle == CLASSIC else kernel.translation.lemmas
    return Fails("induction", explain(Inspector(evaluator)), lemmas=lemmas)


def _with_instances(kernel: Kernel, strategy: Strategy, proof: Proof) -> Iterator[Finding]:
    """Each universal quantifier has an instance at some witness, or is proved never to be reached, or is empty."""
    claim, translation = kernel.claim, kernel.translation
    witnesses: list[Witness] = []
    filled: set[ast.AST] = set()

    def consider(witness: Witness) -> None:
        if fresh := {node for node, had in quantifiers_at(claim.program, [witness]).items() if had} - filled:
            witnesses.append(witness)
            filled.update(fresh)

    for witness in _samples(kernel.disks, claim.program.puzzle):
        if translation.reached.keys() - filled:
            consider(witness)
    for node, reached in translation.reached.items():
        outcome = None if node in filled else strategy.settle(Not(translation.instances[node]))
        if isinstance(outcome, Witness):
            consider(outcome)
        elif outcome:
            visit = strategy.settle(Not(reached))
            if isinstance(visit, Witness) and node in quantifiers_at(claim.program, [visit]):
                yield from filter(None, [kernel.theorem(proof), Vacuous((claim.place(node),))])
                return
    unreached = strategy.settle(translation.never_reaches_other_than(filled))
    theorem = kernel.theorem(proof, witnesses, unreached if isinstance(unreached, Proof) else None)
    yield from filter(None, [theorem])
    if theorem and not theorem.unfilled:
        instances = [{"n": witness.n, "states": list(map(str, witness.states))} for witness in witnesses]
        proofs = {"claim": proof, "unreached": unreached if isinstance(unreached, Proof) else Proof()}
        yield Evidence("induction", {name: proof_record(x) for name, x in proofs.items()} | {"instances": instances})
    elif theorem:
        yield Declined(
            f"induction shows the claim, but not that there is an instance of {' and '.join(theorem.unfilled)}"
        )


def _samples(disks: DiskRange, puzzle: Puzzle) -> Iterator[Witness]:
    letters = random.Random(0)
    for n in islice(disks, 4):
        yield Witness.of(n, [letters.choices(range(puzzle.count_states(1)), k=n) for _ in range(2)], puzzle)
