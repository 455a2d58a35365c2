"""Decides a claim for one n after another, and has a second method repeat some of them."""

from collections.abc import Iterator

from hanoi_proofs.claims.language.program import Program
from hanoi_proofs.claims.spec import Spec
from hanoi_proofs.explain.explanation import explain
from hanoi_proofs.explain.inspector import Inspector
from hanoi_proofs.methods.errors import Disagreement
from hanoi_proofs.prover.evaluators import MethodEvaluator, choose_lead
from hanoi_proofs.prover.events import Decided, Event, Explained


def evaluate_each(program: Program, spec: Spec, only: str | None, memory: int) -> Iterator[Event]:
    """Goes up the spec's range until the claim fails. An n is reported once all methods that take it agree."""
    lead, holds = yield from choose_lead(program, spec.disks.first, only, memory)
    second_name = "bounded" if lead.name == "search" else "search"
    second: MethodEvaluator | None = None
    for n in spec.disks:
        if n != spec.disks.first:
            holds = yield from lead.evaluate(n)
        methods = [lead.name]
        if not only and _is_repeated(n, spec, lead, second_name):
            if second is None:
                second = MethodEvaluator(second_name, program, memory, lead)
            holds_for_second = yield from second.evaluate(n)
            if holds_for_second != holds:
                raise Disagreement(f"{lead.name} and {second_name} disagree on the claim at n = {n}")
            methods.append(second_name)
        yield _report(n, holds is True, methods, lead, second)
        if holds is not True:
            yield Explained(explain(Inspector(lead.evaluator)))
            return


def _is_repeated(n: int, spec: Spec, lead: MethodEvaluator, second_name: str) -> bool:
    """Whether the second method takes this n: because the spec asks for that, or else because it is cheap."""
    if second_name in spec.confirm:
        return n in spec.confirm[second_name]
    return lead.demand.is_small(n)


def _report(
    n: int,
    holds: bool,
    methods: list[str],
    lead: MethodEvaluator,
    second: MethodEvaluator | None,
) -> Decided:
    spans = lead.evaluator.program.spans
    had_instance = lead.evaluator.watch.had_instance
    empty = [spans[node].place for node, had in had_instance.items() if not had]
    with_instance = [spans[node].place for node, had in had_instance.items() if had]
    contributors = [each.name for each in (lead, second) if each and each.demand.longest]
    return Decided(
        n,
        tuple(methods),
        holds,
        empty_quantifiers=tuple(empty),
        contributors=tuple(contributors),
        largest_asked=max(lead.demand.longest, default=None),
        quantifiers_with_instance=tuple(with_instance),
    )
