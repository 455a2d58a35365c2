"""Hypothesis strategies that write well-typed claims. The text is also valid Python."""

from hypothesis import strategies as st

_CONSTANTS = {
    "number": ["0", "1", "2", "3", "7", "n", "0.5", "(-1)"],
    "truth": ["True", "False", "(n > 2)"],
    "numbers": ["[1, 2, 3]", "[2, 0]", "[]", "disks", "range(n)"],
    "peg": ["a", "b", "c"],
    "state": ["tower(a)", "tower(c)"],
}
ARITHMETIC = {
    "number": [
        *(f"({{number}} {sign} {{number}})" for sign in ("+", "-", "*", "/", "//", "%")),
        "{number} - {number} * {number}",
        "(-{number})",
        "(-2 ** ({number} % 4 // 1))",
        "(({number}) ** (({number}) % 5 // 1 - 2))",
        "abs({number})",
        "floor({number})",
        "ceil({number})",
        "(floor({number}) & floor({number}) | -floor({number}))",
        "(floor({number}) << floor({number}) % 4)",
        "(floor({number}) >> floor({number}) % 4 - 1)",
        "mean({numbers})",
        "mean({truth} for {=number} in {numbers})",
        "len(set({numbers}) - set({numbers}))",
        "sum(set({number} for {=number} in {numbers}))",
        "min({number}, {number})",
        "max({numbers})",
        "sum({numbers})",
        "len({numbers})",
        "sum({truth} for {=number} in {numbers})",
        "{numbers}[0]",
        "{numbers}[-1]",
        "{numbers}[abs({number}) // 1]",
        "({number} if {truth} else {number})",
    ],
    "truth": [
        *(f"({{number}} {sign} {{number}})" for sign in ("==", "!=", "<", "<=", ">", ">=")),
        "({number} < {number} <= {number})",
        "({number} != {number} != {number})",
        "({number} in {numbers})",
        "({number} not in {numbers})",
        "({numbers} == {numbers})",
        "({numbers} < {numbers})",
        *(f"(set({{numbers}}) {relation} set({{numbers}}))" for relation in ("==", "<", ">=")),
        "({number} in set({numbers}))",
        "(not {truth})",
        "({truth} and {truth})",
        "({truth} or {truth} and not {truth})",
        "({truth} == {truth})",
        "all({truth} for {=number} in {numbers})",
        "any({truth} for {=number} in {numbers} if {truth})",
        "all([{truth} for {=number} in {numbers}])",
    ],
    "numbers": [
        "[{number}, {number}]",
        "sorted({numbers})",
        "sorted(set({numbers}) & set({numbers}) | set({numbers}))",
        "[u - v for u, v in enumerate({numbers}, floor({number}))]",
        "({numbers} + {numbers})",
        "{numbers}[1:]",
        "{numbers}[:-1]",
        "{numbers}[::-1]",
        "range(({number}) % 4 // 1, 5, 2)",
        "[{number} for {=number} in {numbers} if {truth}]",
        "[u * v - w for u, v in zip({numbers}, {numbers}) for w in range(2)]",
    ],
}
PUZZLE = {
    "number": [
        "distance({state}, {state})",
        "count_shortest_paths({state}, {state})",
        "({number} + {number})",
        "len(shortest_paths({state}, {state})[-1])",
        "max({number} for {=state} in neighbours({state}))",
        "sum({number} for {=peg} in pegs)",
        "top({state}, {peg})",
    ],
    "truth": [
        "({number} <= {number})",
        "({number} % 2 == {number} % 2)",
        "on_shortest_path({state}, {state}, {state})",
        "({truth} or not {truth})",
        "any({truth} for {=state} in neighbours({state}))",
    ],
    "state": [
        "tower({peg})",
        "neighbours({state})[0]",
        "neighbours({state})[-1]",
        "states[len(states) // 2]",
        "state({peg} if d % 2 == 1 else {peg} for d in disks)",
    ],
    "peg": ["pegs[-1]"],
}


@st.composite
def expressions(draw, grammar, kind, depth=3, variables=(), constants=_CONSTANTS):
    """`{kind}` in a form is an expression; `{=kind}` is a variable, in scope for all but the part that follows it."""
    return _expression(draw, grammar, kind, depth, variables, constants)


def _expression(draw, grammar, kind, depth, variables, constants):
    """Draws only integers, whose strategies Hypothesis keeps: making a strategy for each part is slow."""

    def one_of(choices):
        return choices[draw(st.integers(0, len(choices) - 1))]

    leaves = constants.get(kind, []) + [name for name, its_kind in dict(variables).items() if its_kind == kind] * 3
    if depth <= 0 or kind not in grammar or draw(st.integers(0, 7)) == 7:
        return one_of(leaves)
    first, *pieces = one_of(grammar[kind]).split("{")
    holes = [piece.split("}") for piece in pieces]
    bound = [(one_of("xy") + hole[1], hole[1:]) for hole, _ in holes if hole[0] == "="]
    text, previous = first, ""
    for hole, tail in holes:
        if hole[0] == "=":
            text += bound[0][0] + tail
        else:
            inner = variables if previous.startswith("=") else (*variables, *bound)
            text += _expression(draw, grammar, hole, depth - 1, inner, constants) + tail
        previous = hole
    return text


FRAGMENT = {
    "number": [
        "distance({state}, {state})",
        "distance({state}, tower({peg}))",
        "distance(tower({peg}), {state})",
        "({number} + {number})",
        "({number} - 3 * {number})",
        "(-{number} / 2)",
        "({number} % 3)",
        "({number} % -2.5)",
        "({number} // 4)",
        "({number} // -3)",
        "abs({number})",
        "min({number}, {number})",
        "max({number} for {=peg} in pegs)",
        "max({number} for {=peg} in pegs if {truth})",
        "min({number} for {=state} in neighbours({state}))",
        "sum({number} for {=peg} in pegs if {truth})",
        "sum({truth} for {=state} in neighbours({state}))",
        "len(neighbours({state}))",
        "index({peg})",
        "[{number}, {number}][-1]",
        "({number} if {truth} else {number})",
        "twice({number})",
    ],
    "truth": [
        *(f"({{number}} {sign} {{number}})" for sign in ("==", "!=", "<", "<=", ">", ">=")),
        "({number} < {number} <= {number})",
        "({state} == {state})",
        "({state} not in neighbours({state}))",
        "({peg} != {peg})",
        "({peg} < {peg})",
        "({number} in [{number}, {number}])",
        "([{number}, 1] == [{number}, {number}])",
        "on_shortest_path({state}, {state}, {state})",
        "(not {truth})",
        "({truth} and {truth})",
        "({truth} or {truth})",
        "({truth} == {truth})",
        "all({truth} for {=peg} in pegs if {truth})",
        "any({truth} for {=state} in neighbours({state}))",
    ],
    "state": ["tower({peg})", "({state} if {truth} else {state})"],
    "peg": ["peg({state}, 1)", "peg({state}, n)", "({peg} if {truth} else {peg})"],
}
FRAGMENT_CONSTANTS = {
    "number": ["1", "2", "n", "2**n", "2**(n - 1)", "3**n", "(-1)**n", "0.5", "H(n)", "H(n + 1)", "F(n - 1)", "H(3)"],
    "truth": ["(n > 2)"],
    "peg": ["a", "b", "c"],
    "state": ["tower(b)"],
}
FRAGMENT_DEFINITIONS = """[define]
"twice(x)" = "x + x"
"H(k)" = "min(1 for p in pegs if k == 1) if k <= 1 else 2*H(k-1) + 1"  # H(0) is a fault.
"F(k)" = "k if k <= 1 else F(k-1) + F(k-2) + 2^k"
"""


def in_fragment(kind, *states, depth=3):
    return expressions(FRAGMENT, kind, depth, [(name, "state") for name in states], FRAGMENT_CONSTANTS)


VARIANT_FRAGMENT = FRAGMENT | {
    "number": [
        *FRAGMENT["number"],
        "distance(tower({peg}, {size}), tower({peg}, {size}))",
        "distance(tower({peg}, n - 1), tower({peg}, n - 1))",
        "distance(tower({peg}, n + 2), tower({peg}, n + 2))",
        "distance(without_largest({state}), tower({peg}, n - 1))",
        "max({number} for {=state} in states)",
        "min({number} for {=state} in states if {truth})",
        "len(states)",
    ],
    "truth": [
        *FRAGMENT["truth"],
        "any({truth} for {=state} in states)",
        "(without_largest({state}) == without_largest({state}))",
        "(distance(tower({peg}), tower({peg})) * n <= (1 + sqrt(2))**n)",
    ],
    "state": [*FRAGMENT["state"], "after({state}, {peg}, {peg})"],
    "peg": [*FRAGMENT["peg"], "peg({state}, 2)"],
}
VARIANT_CONSTANTS = FRAGMENT_CONSTANTS | {"size": ["n", "n", "n - 2", "2"]}


def in_variant_fragment(kind, *states, depth=2):
    return expressions(VARIANT_FRAGMENT, kind, depth, [(name, "state") for name in states], VARIANT_CONSTANTS)
