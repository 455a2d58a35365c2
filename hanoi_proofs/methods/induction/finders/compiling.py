"""Runs terms quickly, for the finders that try out many values of the registers."""

from collections.abc import Callable, Sequence
from typing import Any

from hanoi_proofs.methods.induction.terms import Term, Variable, operations

_PYTHON = {
    **{"*": "{} * {}", "div": "{} // {}", "mod": "{} % {}", "<=": "{} <= {}", "=": "{} == {}", "not": "not {}"},
    **{"min": "{0} if {0} < {1} else {1}", "max": "{1} if {0} < {1} else {0}", "ite": "{1} if {0} else {2}"},
}


def compile_terms(parameters: Sequence[Variable], terms: Sequence[Term]) -> Callable[..., tuple[Any, ...]]:
    """The terms as one Python function. Its text has only signs and numbered names, and nothing from a spec."""
    names: dict[object, str] = {parameter: f"v{i}" for i, parameter in enumerate(parameters)}
    constants: dict[str, Any] = {}

    def name(term: Term) -> str:
        if isinstance(term, int):
            constants[key := f"c{len(constants)}"] = term
            return key
        return names[term]

    lines = [f"def function({', '.join(names.values())}):"]
    for operation in operations(terms):
        operands = [name(x) for x in operation.operands]
        form = _PYTHON.get(operation.sign)
        names[operation] = f"v{len(names)}"
        lines.append(
            f" {names[operation]} = {form.format(*operands) if form else f' {operation.sign} '.join(operands)}"
        )
    lines.append(f" return ({''.join(f'{name(term)}, ' for term in terms)})")
    exec("\n".join(lines), constants)
    function: Callable[..., tuple[Any, ...]] = constants["function"]
    return function
