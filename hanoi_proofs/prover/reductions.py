"""Reduces a claim about `run(...)` to a claim that a kernel takes.

In the classic puzzle only one shortest path leads to a tower. So once `solver_proofs.py` has proved a solver optimal,
that path can take the place of the solver's in the user's claim.
"""

import ast
import re
from dataclasses import dataclass, replace

from hanoi_proofs.claims.language.program import check_claim
from hanoi_proofs.claims.language.vocabulary import WORDS
from hanoi_proofs.claims.source import Source, SpecError
from hanoi_proofs.claims.spec import Body, Definition, Spec
from hanoi_proofs.puzzle import CLASSIC
from hanoi_proofs.solvers import SOLVERS
from hanoi_proofs.solvers.calling import Readable

_OPENING = re.compile(r"""run\s*\(\s*(["'])\w+\1\s*,""")
_WORDS_USED = {"shortest_path", "tower", "after", "a", "b", "c"}


@dataclass(frozen=True)
class Reduction:
    """`spec` has a shortest path in the place of each solver. It says the same as the user's if they are optimal."""

    spec: Spec
    solvers: dict[str, Readable]


def reduced(spec: Spec) -> Reduction | None:
    """Gives None unless the claim runs solvers, and the source of each can be read."""
    program = check_claim(spec)
    calls = [node for node, meant in program.names.items() if meant is WORDS["run"] and isinstance(node, ast.Call)]
    names = {call: ast.literal_eval(call.args[0]) for call in calls}
    readable = {name: SOLVERS[name].readable for name in names.values()}
    solvers = {name: solver for name, solver in readable.items() if solver}
    if not calls or solvers != readable or spec.puzzle != CLASSIC or _WORDS_USED & program.functions.keys():
        return None

    texts: dict[int, str] = {}  # The new text of each source, by its `id`. Every character keeps its place.
    added = {}
    for call, name in names.items():
        head, body = _definition(name, solvers[name], has_goal=len(call.args) == 3)
        added[head] = Definition(Source.alone("<solver>", head), Source.alone("<solver>", body))
        span = program.spans[call]
        text = texts.get(id(span.source), span.source.text)
        old = _OPENING.match(text, span.start)
        if not old:
            return None
        new = head.partition("(")[0] + "("
        texts[id(span.source)] = text[: old.start()] + new.ljust(len(old[0])) + text[old.end() :]

    def rewritten(body: Body) -> Body:
        if isinstance(body, Source):
            return replace(body, text=texts.get(id(body), body.text))
        return body[0], [rewritten(item) for item in body[1]]

    statement = replace(spec.statement, text=texts.get(id(spec.statement), spec.statement.text))
    definitions = [replace(definition, body=rewritten(definition.body)) for definition in spec.definitions]
    result = replace(spec, statement=statement, definitions=(*definitions, *added.values()))
    try:
        check_claim(result)
    except SpecError:  # The spec has a definition of the same name, or a variable that hides n.
        return None
    return Reduction(result, solvers)


def _definition(name: str, solver: Readable, has_goal: bool) -> tuple[str, str]:
    """The shortest path, with a fault where the solver does not cover the problem."""
    goal = "t" if has_goal else "tower(c)"
    towers = [goal] if solver.takes_any_start else ["s", goal]
    is_covered = " and ".join(f"({x} == tower(a) or {x} == tower(b) or {x} == tower(c))" for x in towers)
    head = f"run_{name}(s, t)" if has_goal else f"run_{name}_(s)"
    return head, f"shortest_path(s, {goal} if {is_covered} else after(s, a, a))"
