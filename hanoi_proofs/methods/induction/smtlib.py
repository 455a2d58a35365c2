"""Writes terms and queries as SMT-LIB text, and has Z3 or cvc5 answer them."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from hanoi_proofs.methods.induction.terms import Term, Variable, operations
from hanoi_proofs.notation.numbers import write_number

Model = tuple[str, dict[str, int]]  # An answer, and the values of some unknowns.
SOLVERS = ("z3", "cvc5")
_NO_LIMIT = 2**32 - 1  # In milliseconds.
# Z3's default tactic spends ten times as long in preparing these queries as its core does in answering them.
_Z3_CHECK = (
    "(check-sat-using (then simplify propagate-values solve-eqs (using-params smt :relevancy 0 :auto_config false)))"
)


def sort(variable: Variable) -> str:
    """Names the sort of a variable."""
    return "Bool" if variable.is_bool else "Int"


def declarations(constants: Iterable[Variable]) -> str:
    """Declares each variable as an unknown constant."""
    return "".join(f"(declare-const {x.name} {sort(x)})\n" for x in constants)


def assertion(fact: Term) -> str:
    """Asserts a formula about declared constants."""
    return f"(assert {write(fact)})\n"


def predicate(name: str, parameters: Sequence[Variable], body: Term) -> str:
    """Defines a function that gives a truth value."""
    declared = " ".join(f"({x.name} {sort(x)})" for x in parameters)
    return f"(define-fun {name} ({declared}) Bool\n  {write(body)})\n"


def applied(name: str, arguments: Sequence[str]) -> str:
    """Applies a function. With no arguments, SMT-LIB allows no brackets."""
    return f"({name} {' '.join(arguments)})" if arguments else name


def write(term: Term) -> str:
    """Writes a term. Each operation is written once, and is named in the `let` for its height."""
    names: dict[Term, str] = {}
    heights: dict[Term, int] = {}
    bindings: dict[int, list[str]] = defaultdict(list)

    def word(x: Term) -> str:
        if isinstance(x, bool):
            return str(x).lower()
        if isinstance(x, int):
            return write_number(x) if x >= 0 else f"(- {write_number(-x)})"
        return x.name if isinstance(x, Variable) else names[x]

    for operation in operations([term]):
        operands = [word(x) for x in operation.operands]
        if operation.sign in ("min", "max"):
            takes_first = applied("<=" if operation.sign == "min" else ">=", operands)
            text = applied("ite", [takes_first, *operands])
        else:
            text = applied(operation.sign, operands)
        names[operation] = f"?{len(names)}"
        heights[operation] = 1 + max(heights.get(x, 0) for x in operation.operands)
        bindings[heights[operation]].append(f"({names[operation]} {text})")
    lets = [f"(let ({' '.join(bindings[height])})\n  " for height in sorted(bindings)]
    return "".join(lets) + word(term) + ")" * len(lets)


def in_turn(assertions: Sequence[str]) -> str:
    """Ends a script with one query for each assertion. That asks whether any can hold, in far less time."""
    if len(assertions) == 1:
        return f"{assertions[0]}(check-sat)\n"
    return "".join(f"(push 1)\n{each}(check-sat)\n(pop 1)\n" for each in assertions)


def answer(script: str, solver: str = "z3") -> str:
    """Gives `sat`, `unsat` or `unknown` for a script that ends in `(check-sat)`, or in queries `in_turn`."""
    if solver == "cvc5":
        return _one_answer(script, _cvc5_output(script))
    said, _ = model(script, [], math.inf)
    return said


def model(script: str, names: Sequence[str], seconds: float) -> Model:
    """Gives Z3's answer and, if that is `sat`, the values of the natural numbers with these names."""
    import z3

    context = _z3_context()
    limit = max(1, int(min(seconds * 1000, _NO_LIMIT)))
    tuned = script if "(push 1)" in script else script.replace("(check-sat)", _Z3_CHECK)
    try:
        output = z3.Z3_eval_smtlib2_string(context.ref(), f"(reset)(set-option :timeout {limit}){tuned}")
        said = _one_answer(script, str(output))
    except z3.Z3Exception as error:
        if seconds == math.inf or "cancel" not in str(error):
            raise
        said = "unknown"
    finally:
        z3.set_param("timeout", _NO_LIMIT)  # `set-option` sets it for the process, and so for `bounded` too.
    if said == "unknown":
        _z3_context.cache_clear()  # A context that was interrupted is not used again.
    if said != "sat" or not names:
        return said, {}
    output = z3.Z3_eval_smtlib2_string(context.ref(), f"(get-value ({' '.join(names)}))")
    pairs = re.findall(r"([^\s()]+) (\d+)\)", output)
    return said, {name: int(value) for name, value in pairs}


def _one_answer(script: str, output: str) -> str:
    """Sums up a solver's output. It is `unsat` only if the output is that word, once for each query of the script."""
    answers = output.split()
    if set(answers) == {"unsat"} and len(answers) == script.count("(check-sat)"):
        return "unsat"
    return "sat" if "sat" in answers else "unknown"


@cache
def _z3_context() -> Any:
    """Making a context costs more than most queries. If `(reset)` kept anything, the next script would not parse."""
    import z3

    return z3.Context()


def _cvc5_output(script: str) -> str:
    import cvc5

    solver = cvc5.Solver(cvc5.TermManager())
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, script, "obligation")
    output = ""
    command = parser.nextCommand()
    while not command.isNull():
        output += command.invoke(solver, parser.getSymbolManager())
        command = parser.nextCommand()
    return output
