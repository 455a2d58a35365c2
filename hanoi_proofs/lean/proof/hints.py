"""The hints of `Rules/Words.lean`, which say when a rule is worth using. A wrong hint can only lose a proof."""

from collections.abc import Callable

from hanoi_proofs.lean.proof.constants import MOST_CASES, value_of
from hanoi_proofs.lean.proof.variables import Encoded, has_kind
from hanoi_proofs.lean.terms import NUMBER, PEGS, Call, Lambda, Numeral, Term, Variable, head_of, item_type, numeral

_SMALL_WORDS = ("top", "disk", "trailing_zeros", "popcount", "disks", "stack", "places_of_ones")
_BIT_WORDS = ("bit_and", "bit_or", "xor", "common_bits")
_LARGE_WORDS = ("^", "%", "ones_modulo", "distance", "count_shortest_paths", "index", *_BIT_WORDS)
_LIST_WORDS = ("map", "flat_map", "filter", "take", "drop", "reverse", "sorted", "distinct", "enumerate", "zip", "++")
_SOME_DISK = Encoded("disk", NUMBER, kind="Unary")
_LARGEST_MODULUS = 1000


def is_constant(term: Term) -> bool:
    return isinstance(term, Numeral) or term in PEGS


def is_few(term: Term) -> bool:
    return value_of(term) in [numeral(number) for number in range(1, MOST_CASES + 1)]


def is_modulus(term: Term) -> bool:
    return isinstance(term, Numeral) and term.value.denominator == 1 and 1 <= term.value <= _LARGEST_MODULUS


def is_positive(term: Term) -> bool:
    value = value_of(term)
    return isinstance(value, Numeral) and value.value > 0


def is_small(term: Term) -> bool:
    """Whether the number counts disks, or the list holds numbers that do."""
    match term:
        case Call("len", (items,)):
            return not _is_long(items)
        case Call("map" | "flat_map", (items, Lambda() as function)):
            is_a_disk = item_type(items) == NUMBER and is_small(items)
            return is_small(function.applied(_SOME_DISK if is_a_disk else Variable("item", item_type(items))))
        case Call("if", (_, *branches)):
            return any(is_small(branch) for branch in branches)
        case Call("item" | "filter" | "take" | "drop", (items, _)):
            return is_small(items)
        case Call(head) if head in _SMALL_WORDS or head in _LARGE_WORDS:
            return head in _SMALL_WORDS
        case Call(_, arguments):
            return any(is_small(part) for part in arguments if NUMBER in (part.type, *part.type.parameters))
    return has_kind(term, "Unary")


def _is_long(items: Term) -> bool:
    """Whether the list is about as long as a path, and not as a stack."""
    match items:
        case Call("shortest_path" | "moves" | "states"):
            return True
        case Call("range" | "range_by"):
            return not is_small(items)
        case Call("::", (_, rest)):
            return _is_long(rest)
        case Call(head, (source, *_)) if head in _LIST_WORDS:
            return _is_long(source)
    return False


def is_of_a_path(items: Term) -> bool:
    match items:
        case Call("::", (_, rest)):
            return is_of_a_path(rest)
        case Call("take" | "drop" | "reverse" | "enumerate" | "zip", (source, *_)):
            return is_of_a_path(source)
    return head_of(items) in ("shortest_path", "moves")


def is_integral(term: Term) -> bool:
    match term:
        case Numeral(value):
            return value.denominator == 1
        case Call("/"):
            return False
        case Call("^", (base, Call("-" | "negative"))):
            return base == numeral(-1)
        case Call("+" | "-" | "*" | "%" | "^" | "negative" | "abs" | "min" | "max", operands):
            return all(is_integral(operand) for operand in operands)
    return True


def is_picked(items: Term) -> bool:
    """Whether the list picks some numbers from a range."""
    match items:
        case Call("stack" | "places_of_ones") | Call("filter", (Call("disks" | "range"), _)):
            return True
        case Call("filter" | "take" | "drop", (source, _)):
            return is_picked(source)
    return False


HINTS: dict[str, Callable[[Term], bool]] = {
    "Constant": is_constant,
    "Varying": lambda term: value_of(term) is None,
    "Positive": is_positive,
    "Few": is_few,
    "Modulus": is_modulus,
    "Small": is_small,
    "Large": lambda term: not is_small(term),
    "Integral": is_integral,
    "NotUnary": lambda term: not has_kind(term, "Unary"),
    "Picked": is_picked,
    "OfAPath": is_of_a_path,
}
