"""Terms as SMT-LIB text, and the two solvers that answer it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import Any

from hanoi_proofs.methods.induction.terms import Operation, Term, Variable, operations
from hanoi_proofs.notation.numbers import write_number

SOLVERS = ("z3", "cvc5")
_NO_LIMIT = 2**32 - 1
# Z3's default tactic spends ten times as long in preparing these queries as its core does in answering them.
_Z3_CHECK = (
    "(check-sat-using (then simplify propagate-values solve-eqs (using-params smt :relevancy 0 :auto_config false)))"
)


def sort(variable: Variable) -> str:
    return "Bool" if variable.is_bool else "Int"


def predicate(name: str, parameters: Sequence[Variable], body: Term) -> str:
    declared = " ".join(f"({parameter.name} {sort(parameter)})" for parameter in parameters)
    return f"(define-fun {name} ({declared}) Bool\n  {write(body)})\n"


def applied(name: str, arguments: Sequence[str]) -> str:
    return f"({name} {' '.join(arguments)})" if arguments else name


def write(term: Term) -> str:
    """Each operation is written once, in a `let` for its height."""
    names: dict[Operation, str] = {}
    heights: dict[Term, int] = {}
    levels: dict[int, list[str]] = defaultdict(list)

    def atom(x: Term) -> str:
        if isinstance(x, int):
            return str(x).lower() if isinstance(x, bool) else write_number(x) if x >= 0 else f"(- {write_number(-x)})"
        return x.name if isinstance(x, Variable) else names[x]

    for operation in operations([term]):
        sign, operands = operation.sign, [atom(x) for x in operation.operands]
        if sign in ("min", "max"):
            sign, operands = "ite", [applied("<=" if sign == "min" else ">=", operands), *operands]
        names[operation] = f"?{len(names)}"
        heights[operation] = 1 + max(heights.get(x, 0) for x in operation.operands)
        levels[heights[operation]].append(f"({names[operation]} {applied(sign, operands)})")
    return "".join(f"(let ({' '.join(levels[h])})\n  " for h in sorted(levels)) + atom(term) + ")" * len(levels)


def in_turn(assertions: Sequence[str]) -> str:
    """Ends a script with one query for each. Together they ask whether any can hold, but take far less time."""
    return "".join(f"(push 1)\n{assertion}(check-sat)\n(pop 1)\n" for assertion in assertions)


def _one_answer(script: str, said: str) -> str:
    """It is `unsat` only if the answer to each query of the script is."""
    answers = said.split()
    if answers and answers == ["unsat"] * script.count("(check-sat)"):
        return "unsat"
    return "sat" if "sat" in answers else "unknown"


def answer(script: str, solver: str = "z3", seconds: float | None = None) -> str:
    """What a solver says to a script that ends in `(check-sat)`, or in queries `in_turn`."""
    return _one_answer(script, _cvc5(script)) if solver == "cvc5" else model(script, [], seconds)[0]


def model(script: str, names: Sequence[str], seconds: float | None = None) -> tuple[str, dict[str, int]]:
    """Z3's answer and, if that is `sat`, the values of these natural numbers."""
    import z3

    context = _context()
    limit = _NO_LIMIT if seconds is None else max(1, int(min(seconds * 1000, _NO_LIMIT)))
    tuned = script if "(push 1)" in script else script.replace("(check-sat)", _Z3_CHECK)
    try:
        output = z3.Z3_eval_smtlib2_string(context.ref(), f"(reset)(set-option :timeout {limit}){tuned}")
        said = _one_answer(script, str(output))
    except z3.Z3Exception as error:
        if seconds is None or "cancel" not in str(error):
            raise
        said = "unknown"
    finally:
        z3.set_param("timeout", _NO_LIMIT)  # `set-option` sets it for the process, and so for `bounded` too.
    if said not in ("sat", "unsat"):
        _context.cache_clear()
    if said != "sat" or not names:
        return said, {}
    values = z3.Z3_eval_smtlib2_string(context.ref(), f"(get-value ({' '.join(names)}))")
    return said, {name: int(value) for name, value in re.findall(r"([^\s()]+) (\d+)\)", values)}


@cache
def _context() -> Any:
    """Making one costs more than most queries. Were `(reset)` to keep anything, the next script would not parse."""
    import z3

    return z3.Context()


def _cvc5(script: str) -> str:
    import cvc5

    solver = cvc5.Solver(cvc5.TermManager())
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, script, "obligation")
    said = ""
    while not (command := parser.nextCommand()).isNull():
        said += command.invoke(solver, parser.getSymbolManager())
    return said.strip()
