"""Writes formulas for MONA, which decides them with automata of its own. No text of the user's goes into a script.

The lowering and the reduction to the core formula are shared with our kernel. The basic relations, `distance` and the
operations on automata are not. MONA cannot count, so a residue is taken in the way that is worst for the whole.

A state has M disks there. A claim speaks of finitely many states for each n, so it is enough that it holds for all M
that exceed n by enough.
"""

import subprocess
import tempfile
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple, assert_never

from hanoi_proofs.logic import nodes
from hanoi_proofs.logic.formula import N, variable
from hanoi_proofs.logic.nodes import Node
from hanoi_proofs.logic.reduction import basic, core
from hanoi_proofs.notation.processes import how_it_ended

_ZERO = "false, empty"
_CONNECTIVES = {"and": "{0} & {1}", "or": "{0} | {1}", "xor": "{0} <=> ~{1}"}


class Script(NamedTuple):
    """If `is_exact`, it is true exactly if its formula is. Otherwise it is true only if its formula is."""

    text: str
    is_exact: bool


class _Predicates(NamedTuple):
    """The names of two that enclose a formula: where it surely holds, and where it may."""

    sure: str
    possible: str


def script(formula: Node) -> Script:
    """That a formula about n alone holds for every n."""
    writer = _Writer()
    sure, possible = writer.predicates(core.Reduction().reduce(formula).predicate)
    prelude, n = files(__package__).joinpath("relations.mona").read_text(encoding="ascii"), _argument(N)
    goal = f"ex1 room: all1 M, {n}: (room <= {n} & {n} < M) => {_call(sure, formula.free)};\n"
    return Script(f"{prelude}\n{''.join(writer.lines)}{goal}", sure == possible)


def answer(text: str) -> str:
    """Gives "valid", "false", or how MONA ended without deciding."""
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "obligation.mona")).write_text(text, encoding="ascii")
        done = subprocess.run(["mona", "-q", path], capture_output=True, check=False)
    answers = {b"Formula is valid": "valid", b"Formula is unsatisfiable": "false"}
    if done.returncode == 0 and (said := answers.get(done.stdout.partition(b"\n")[0].strip())):
        return said
    return "ended {}: {}".format(*how_it_ended(done.returncode, done.stdout + done.stderr))


def _serial(x: Node) -> int:
    assert isinstance(x, nodes.Variable)
    return x.serial


def _argument(x: Node) -> str:
    return {"state": "B{0}, C{0}", "number": "s{0}, X{0}", "unary": "e{0}"}[str(x.kind)].format(_serial(x))


def _parameter(x: Node) -> str:
    forms = {"state": "var2 B{0}, C{0}", "number": "var0 s{0}, var2 X{0}", "unary": "var1 e{0}"}
    return forms[str(x.kind)].format(_serial(x))


def _in_binary(x: Node) -> str:
    """A unary number e stands for 2^e."""
    return f"false, {{{_argument(x)}}}" if x.kind == "unary" else _argument(x)


def _some(variables: Iterable[Node], body: str) -> str:
    forms = {
        "state": "ex2 B{0}, C{0}: state(M, B{0}, C{0}) & ",
        "number": "ex0 s{0}: ex2 X{0}: ",
        "unary": "ex1 e{0}: ",
    }
    quantifiers = (forms[str(x.kind)].format(_serial(x)) for x in variables)
    return f"({''.join(quantifiers)}({body}))"


def _call(name: str, variables: Iterable[Node]) -> str:
    return f"{name}({', '.join(['M', *map(_argument, variables)])})"


def _adds(x: str, y: str, total: str, one_more: bool = False) -> str:
    return f"add(M, {x}, {y}, {str(one_more).lower()}, {total})"


class _Writer:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self._known: dict[core.Predicate, _Predicates] = {}
        self._multiple, self._constant, self._plus = cache(self._times), cache(self._equals), cache(self._exceeds)

    def predicates(self, predicate: core.Predicate) -> _Predicates:
        if predicate not in self._known:
            sure, possible = self._bodies(predicate.body)
            sure_name = self._define(predicate.parameters, sure)
            possible_name = sure_name if sure == possible else self._define(predicate.parameters, possible)
            self._known[predicate] = _Predicates(sure_name, possible_name)
        return self._known[predicate]

    def _define(self, parameters: Sequence[Node], body: str) -> str:
        name = f"p{len(self.lines)}"
        self.lines.append(f"pred {name}({', '.join(['var1 M', *map(_parameter, parameters)])}) = {body};\n")
        return name

    def _calls(self, call: core.Call) -> tuple[str, str]:
        sure, possible = self.predicates(call.predicate)
        return _call(sure, call.arguments), _call(possible, call.arguments)

    def _bodies(self, body: core.Body) -> tuple[str, str]:
        """The text for where the body surely holds, and the text for where it may."""
        match body:
            case core.Constant(value):
                return str(value).lower(), str(value).lower()
            case core.Not(operand):
                sure, possible = self._calls(operand)
                return f"~{possible}", f"~{sure}"
            case core.Iff(left, right):
                x, may_x = self._calls(left)
                y, may_y = self._calls(right)
                return f"({x} & {y}) | (~{may_x} & ~{may_y})", f"({may_x} & {may_y}) | (~{x} & ~{y})"
            case core.Exists(variables, conditions):
                sure = _joined(variables, conditions, lambda call: self._calls(call)[0])
                possible = _joined(variables, conditions, lambda call: self._calls(call)[1])
                return sure, possible
            case basic.Related(relation, variables):
                text = self._relation(relation, variables)
                return text, text
            case core.Call():
                return self._calls(body)
            case core.Residue():
                return "false", "true"
            case _:
                assert_never(body)

    def _relation(self, relation: basic.Relation, variables: Sequence[Node]) -> str:
        s, t = _argument(variables[0]), _argument(variables[-1])
        match relation:
            case basic.Distance():
                return _call("distance", variables)
            case basic.Moved((p, q)):
                crosses = f"(on{p}({s}, d) & on{q}({t}, d)) | (on{q}({s}, d) & on{p}({t}, d))"
                others = f"(lower(M, i, d) => on{3 - p - q}({s}, i)) & (i ~= d => agree({s}, {t}, i))"
                return f"ex1 d: ({crosses}) & all1 i: {others}"
            case basic.Same():
                return f"all1 i: agree({s}, {t}, i)"
            case basic.Earlier():
                earlier = f"(on0({s}, d) & ~on0({t}, d)) | (on1({s}, d) & on2({t}, d))"
                return f"ex1 d: ({earlier}) & all1 i: lower(M, d, i) => agree({s}, {t}, i)"
            case basic.Within():
                return f"all1 i: lower(M, i, {t}) | on0({s}, i)"
            case basic.Tower(peg):
                return f"all1 i: (lower(M, i, {t}) | on0({s}, i)) & (lower(M, i, {t}) => on{peg}({s}, i))"
            case basic.OnPeg(peg):
                return f"ex1 i: next(M, i, {t}) & on{peg}({s}, i)"
            case basic.UnaryRemainder(modulus, remainder):
                is_between = "ex1 k: k in X & lower(M, i, k) & lower(M, k, j)"
                spaced = f"(i in X & j in X & lower(M, i, j) & ~({is_between})) => {self._plus(modulus)}(M, i, j)"
                starts = f"lowest(M, i) & {self._plus(remainder)}(M, i, j) & j in X & ~ex1 k: k in X & lower(M, k, j)"
                return f"ex2 X: {s} in X & (ex1 i, j: {starts}) & all1 i, j: {spaced}"
            case basic.ShiftedRemainder(modulus, remainder):
                x, low, high = _in_binary(variables[0]), variable("number"), variable("number")
                below, above = _argument(low), _argument(high)
                is_low = f"lower(M, i, {t})"
                split = f"all1 i: (bit({below}, i) <=> ({is_low} & bit({x}, i))) & ~({is_low} & bit({above}, i))"
                adds_up = self._linear([variables[0], low, high, variables[1]], (-1, 1, modulus, remainder), 0, True)
                return _some([low, high], f"({split}) & {adds_up}")
            case basic.Bitwise(operation):
                x, y, z = (f"bit({_in_binary(operand)}, i)" for operand in variables)
                return f"all1 i: {z} <=> ({_CONNECTIVES[operation].format(x, y)})"
            case basic.Linear(factors, bound, is_equation):
                return self._linear(variables, factors, bound, is_equation)
            case basic.IsProper():
                return "true"
            case _:
                assert_never(relation)

    def _linear(self, variables: Sequence[Node], factors: Sequence[int], bound: int, is_equation: bool) -> str:
        """From the last term back: the bound, less the terms so far, is what is left for the others."""
        left = variable("number")
        body = f"~s{_serial(left)}" + f" & X{_serial(left)} = empty" * is_equation
        for x, factor in zip(variables, factors, strict=True):
            term, earlier = variable("number"), variable("number")
            adds = _adds(_argument(left), _argument(term), _argument(earlier))
            step = _some([term], f"{self._multiple(factor)}(M, {_in_binary(x)}, {_argument(term)}) & {adds}")
            left, body = earlier, _some([left], f"{step} & {body}")
        return _some([left], f"{_call(self._constant(bound), [left])} & {body}")

    def _times(self, factor: int) -> str:
        """Of x and y: that y is x times the factor."""
        numbers = [variable("number") for _ in range(3)]
        x, y, part = map(_argument, numbers)
        if factor in (0, 1):
            return self._define(numbers[:2], _adds(x if factor else _ZERO, _ZERO, y))
        smaller, adds = factor // 2, _adds(part, part, y)
        if factor < 0:
            smaller, adds = -factor, _adds(part, y, _ZERO)
        elif factor % 2:
            smaller, adds = factor - 1, _adds(part, x, y)
        return self._define(numbers[:2], _some(numbers[2:], f"{self._multiple(smaller)}(M, {x}, {part}) & {adds}"))

    def _equals(self, value: int) -> str:
        x, half = variable("number"), variable("number")
        if value in (0, -1):
            return self._define([x], f"{'~' * (value == 0)}s{_serial(x)} & X{_serial(x)} = empty")
        doubles = _adds(_argument(half), _argument(half), _argument(x), value % 2 == 1)
        return self._define([x], _some([half], f"{_call(self._constant(value // 2), [half])} & {doubles}"))

    def _exceeds(self, gap: int) -> str:
        """Of two unary numbers: that the second is so much greater."""
        i, j = ends = variable("unary"), variable("unary")
        if not gap:
            return self._define(ends, f"{_argument(i)} = {_argument(j)}")
        return self._define(ends, f"ex1 k: {self._plus(gap - 1)}(M, {_argument(i)}, k) & next(M, k, {_argument(j)})")


def _joined(variables: Sequence[Node], conditions: Sequence[core.Call], text_of: Callable[[core.Call], str]) -> str:
    """MONA takes quantifiers as they are written, so each goes around only the conditions that need it."""
    parts, pending = [(text_of(x), set(x.arguments)) for x in conditions], list(variables)

    def neighbours(x: Node) -> set[Node]:
        return {y for _, free in parts if x in free for y in free}

    while pending:
        pending.remove(x := min(reversed(pending), key=lambda x: len(neighbours(x))))
        tracks = neighbours(x)
        inner = sorted((part for part in parts if part[1] <= tracks), key=lambda part: len(part[1]))
        parts = [part for part in parts if not part[1] <= tracks]
        parts.append((_some([x], " & ".join(text for text, _ in inner)), tracks - {x}))
    return " & ".join(text for text, _ in parts)
