"""Decides a claim by induction: its truth over the range, and then that its quantifiers are not empty."""

import ast
import random
from collections.abc import Iterator
from itertools import islice

from hanoi_proofs.claims.evaluation.evaluator import Evaluator
from hanoi_proofs.claims.meaning.values import Fault
from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.explain.explanation import explain
from hanoi_proofs.explain.inspector import Inspector
from hanoi_proofs.explain.moves import RopeEvaluator
from hanoi_proofs.limits import OutOfReach
from hanoi_proofs.logic.claim import Claim
from hanoi_proofs.logic.deadline import limited
from hanoi_proofs.logic.formula import Unsupported
from hanoi_proofs.logic.lowering.walk import lower
from hanoi_proofs.methods.errors import Disagreement
from hanoi_proofs.methods.findings import Declined, Evidence, Explanation, Finding, Needs, Vacuous
from hanoi_proofs.methods.induction.distance_hints import distance_hints
from hanoi_proofs.methods.induction.finders.lemma_invariant import lemma_proof
from hanoi_proofs.methods.induction.finders.strategy import Strategy
from hanoi_proofs.methods.induction.finders.workspace import Holds, Workspace, witness_of
from hanoi_proofs.methods.induction.kernel import METHOD, Kernel, LemmaKernel
from hanoi_proofs.methods.induction.lemmas import EVERY_N, Lemma
from hanoi_proofs.methods.induction.obligations import Proof
from hanoi_proofs.methods.induction.records import proof_record
from hanoi_proofs.methods.induction.smallest_first import SmallestFirst
from hanoi_proofs.methods.induction.system import MOST_CASES
from hanoi_proofs.methods.induction.terms import Not
from hanoi_proofs.methods.induction.translation import Translation, translate
from hanoi_proofs.methods.induction.witnesses import Witness, quantifiers_at
from hanoi_proofs.methods.root_hints import RootHints
from hanoi_proofs.methods.routes import Routes
from hanoi_proofs.puzzle import Puzzle


def decide(claim: Claim, disks: DiskRange, deadline: float) -> Iterator[Finding]:
    """Raises `Unsupported` if the claim is not in the fragment."""
    kernel = Kernel(claim.program, disks, deadline, RootHints(), distance_hints())
    needs_pairs = any(Lemma.named(name).kind == "pair" for name in kernel.lemmas)
    if needs_pairs and claim.program.puzzle.count_states(1) ** 2 > MOST_CASES:
        raise Unsupported(f"with so many copies, the lemma for a goal that is no tower has over {MOST_CASES:,} cases")
    yield Needs(kernel.lemmas)
    translation = _own_translation(claim, disks, deadline)
    workspace = Workspace(kernel.checker, translation.system, claim.program.puzzle, disks, deadline)
    strategy = Strategy(workspace, translation.folds)
    for outcome in strategy.progress(translation.goal):
        if isinstance(outcome, Holds):
            yield from filter(None, [kernel.one_more(outcome.invariants)])
        elif isinstance(outcome, Witness):
            yield from _refutation(kernel, claim, translation, strategy, outcome)
            return
        elif kernel.checker.proves(translation.goal, outcome):
            yield from _with_instances(kernel, claim, disks, translation, strategy, outcome)
            return
    yield Declined("induction found no invariant in its time")


def prove_lemma(name: str, deadline: float) -> Iterator[Finding]:
    """Raises `Disagreement` if the lemma is false, and `OutOfReach` if it is too large or the time runs out."""
    try:
        yield from _lemma_with_proof(name, deadline)
    except Unsupported as unsupported:
        raise OutOfReach(str(unsupported)) from None


def _lemma_with_proof(name: str, deadline: float) -> Iterator[Finding]:
    kernel = LemmaKernel(name, deadline, RootHints(), distance_hints())
    program = Lemma.named(name).program()
    translation = _own_translation(lower(program), EVERY_N, deadline)
    workspace = Workspace(kernel.checker, translation.system, program.puzzle, EVERY_N, deadline)
    folds = translation.folds
    known_proof = lemma_proof(folds) if isinstance(folds, SmallestFirst) else None
    if known_proof:
        workspace.share_registers_of(known_proof.invariants)
    outcome = known_proof or Strategy(workspace, folds).settle(translation.goal)
    if isinstance(outcome, Witness):
        raise Disagreement(f"the {name} lemma fails at n = {outcome.n}: the folds do not follow the move rule")
    if outcome is None or not (lemma := kernel.lemma(outcome)):
        if known_proof and (failure := kernel.checker.last_refuted):
            raise Disagreement(f"the {name} lemma fails at the {failure}: the routes do not follow the move rule")
        raise OutOfReach("time ran out")
    yield from (Evidence(METHOD, proof_record(outcome), name), lemma)


def _own_translation(claim: Claim, disks: DiskRange, deadline: float) -> Translation:
    """Makes the finders' copy of the registers. They have the same names as the kernel's."""
    with limited(deadline):
        return translate(claim, disks, RootHints(), distance_hints())


def _evaluator(claim: Claim) -> Evaluator:
    """Unlike the kernel's evaluator, this one takes its distances from a solver, which has paths to show too."""
    return RopeEvaluator(claim.program, Routes(claim.program.puzzle))


def _refutation(
    kernel: Kernel, claim: Claim, translation: Translation, strategy: Strategy, witness: Witness
) -> list[Finding]:
    """Finds what the kernel needs to accept a counterexample, and explains it; or else says what is missing."""
    n = witness.n
    for_guesses = () if translation.guesses is True else strategy.invariants_at(n, translation.guesses)
    if for_guesses is None:
        reason = (
            "induction takes max, min and any over the states only if towers settle them, and a distance beside a root"
            f" or a product only if it obeys a linear recurrence; it could not show that at n = {n}"
        )
        return [Declined(reason)]
    evaluator = _evaluator(claim)
    try:
        holds = witness.evaluated_by(evaluator)
    except Fault as fault:
        raise evaluator.error(fault) from None
    except OutOfReach as error:
        return [Declined(f"the failure that induction found at n = {n} could not be evaluated: {error}")]
    against_faults = () if translation.faults is False else strategy.invariants_at(n, Not(translation.faults))
    if against_faults is None:
        return [Declined(f"induction could not show that the claim has a value at n = {n}")]
    if holds is not False:
        raise Disagreement(f"the folds refute the claim at n = {n}, but the evaluator does not")
    refutation = kernel.refutation(witness, for_guesses + against_faults)
    if refutation is None:
        return [Declined(f"the kernel of induction did not confirm the failure at n = {n} in its time")]
    return [refutation, Explanation(METHOD, explain(Inspector(evaluator)))]


def _with_instances(
    kernel: Kernel, claim: Claim, disks: DiskRange, translation: Translation, strategy: Strategy, proof: Proof
) -> Iterator[Finding]:
    """Each universal quantifier has an instance at some witness, or is proved never to be reached, or is empty."""
    witnesses: list[Witness] = []
    filled: set[ast.AST] = set()

    def consider(witness: Witness) -> None:
        if fresh := {node for node, had in quantifiers_at(_evaluator(claim), [witness]).items() if had} - filled:
            witnesses.append(witness)
            filled.update(fresh)

    for witness in _samples(disks, claim.program.puzzle):
        if translation.reached.keys() - filled:
            consider(witness)
    for node, reached in translation.reached.items():
        outcome = None if node in filled else strategy.settle(Not(translation.instances[node]))
        if isinstance(outcome, Witness):
            consider(outcome)
        elif outcome:
            visit = strategy.settle(Not(reached))
            if isinstance(visit, Witness) and node in quantifiers_at(_evaluator(claim), [visit]):
                yield from filter(None, [kernel.theorem(proof), Vacuous((claim.place(node),))])
                return
    unreached = strategy.settle(translation.never_reaches_other_than(filled))
    theorem = kernel.theorem(proof, witnesses, unreached if isinstance(unreached, Proof) else None)
    yield from filter(None, [theorem])
    if theorem and not theorem.possibly_empty_quantifiers:
        instances = [{"n": witness.n, "states": list(map(str, witness.states))} for witness in witnesses]
        proofs = {"claim": proof, "unreached": unreached if isinstance(unreached, Proof) else Proof()}
        yield Evidence(METHOD, {name: proof_record(x) for name, x in proofs.items()} | {"instances": instances})
    elif theorem:
        places = " and ".join(theorem.possibly_empty_quantifiers)
        yield Declined(f"induction shows the claim, but not that there is an instance of {places}")


def _samples(disks: DiskRange, puzzle: Puzzle) -> Iterator[Witness]:
    letters = random.Random(0)
    for n in islice(disks, 4):
        yield witness_of(n, [letters.choices(range(puzzle.count_states(1)), k=n) for _ in range(2)], puzzle)
