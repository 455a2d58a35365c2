"""Arithmetic on whole numbers of which at least one is not known. Where Python would raise, the path forks."""

from hanoi_proofs.python.run import Run
from hanoi_proofs.python.terms import N, Number, Term, atom
from hanoi_proofs.python.values import COUNTER, LARGEST, Crash, Stop, Value

_SMALL_MODULUS = 12  # A remainder up to this is split into its cases, so that it can name a peg.


def calculate(run: Run, sign: str, left: Value, right: Value) -> Value:
    """The operands are numbers, and the sign is that of one of Python's operators."""
    if sign in ("//", "%") and right is not COUNTER and run.equal(right, 0):
        raise Crash("ZeroDivisionError: integer division or modulo by zero")
    if COUNTER in (left, right):
        if sign in ("+", "-", "*", "&", "|", "^") or (sign in ("//", "%") and right is not COUNTER):
            return COUNTER
        raise Stop(f"{sign} is not read for a counter")
    if sign in ("<<", ">>") and not run.at_least(right, 0):
        raise Crash("ValueError: negative shift count")
    match sign:
        case "+":
            return left + right
        case "-":
            return left - right
        case "*":
            return _product(left, right)
        case "%":
            return _remainder(run, left, right)
        case "&" if right == 1:
            return _remainder(run, left, 2)
        case "//" | "&" | "|":
            return atom(f"({{}} {sign} {{}})", left, right)
        case "^":
            return atom("xor({}, {})", left, right)
        case "<<":
            return _product(left, _power(run, 2, right))
        case ">>":
            return atom("({} // {})", left, _power(run, 2, right))
        case "**":
            return _power(run, left, right)
    raise Stop(f"{sign} gives a float, which is not exact for every n")


def _product(left: Value, right: Value) -> Value:
    if isinstance(left, Term) and isinstance(right, Term):
        return atom("({} * {})", left, right)
    return left * right


def _remainder(run: Run, number: Value, modulus: Value) -> Number:
    if isinstance(modulus, Term) or not 0 < modulus <= _SMALL_MODULUS:
        return atom("({} % {})", number, modulus)
    parts = tuple((part, factor) for part, factor in number.parts if factor % modulus)
    rest = run.one_of(atom("({} % {})", Term(parts), modulus), range(modulus)) if parts else 0
    return int((rest + number.constant) % modulus)


def _power(run: Run, base: Value, exponent: Value) -> Number:
    if not run.at_least(exponent, 0):
        raise Stop("a negative power gives a float, which is not exact for every n")
    if isinstance(exponent, int) and exponent > LARGEST:
        raise Stop("this constant is too large to follow")
    if isinstance(base, int) and isinstance(exponent, int):
        return int(base**exponent)
    if base == -1:
        return -1 if _remainder(run, exponent, 2) else 1
    return atom("({}**{})", base, exponent)


def bit_length(number: Term) -> Term:
    """The claim has a fault, and so is not proved, if the number has more than n + 1 bits."""
    return atom("min(d for d in range({}) if abs({}) < 2**d)", N + 2, number)


def compare(run: Run, sign: str, left: Number, right: Number) -> bool:
    match sign:
        case "==":
            return run.equal(left, right)
        case ">=":
            return run.at_least(left, right)
        case "<=":
            return run.at_least(right, left)
        case ">":
            return not run.at_least(right, left)
    return not run.at_least(left, right)
