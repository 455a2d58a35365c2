"""Writes random claims with quantifiers in any order, over states, disks, numbers and moves, and with counts."""

from hypothesis import strategies as st

PATHS = ["shortest_path(tower(a), tower(c))", "shortest_path({state}, tower({peg}))", "shortest_path({state}, {state})"]
RELATIONS = ["==", "!=", "<", "<=", ">", ">="]
# For each kind, the forms with no parts, and then the others. A word in braces stands for any phrase of that kind.
FORMS = {
    "peg": (
        ["a", "b", "c"],
        ["peg({state}, {disk})", "peg({state}, {disk})", "({peg} if {truth} else {peg})", "pegs[{small} % 3]"],
    ),
    "state": (
        ["tower(a)", "tower(b)", "tower(c)"],
        [
            "tower({peg})",
            "after({state}, {peg}, {peg})",
            "neighbours({state})[{digit}]",
            "state([{peg} if e % 2 == 0 else {peg} for e in disks])",
            "({state} if {truth} else {state})",
            "{path}.states[{number}]",
        ],
    ),
    "disk": (["1", "n", "n", "2"], ["top({state}, {peg})", "({disk} + 1)", "({disk} - 1)", "min({disk}, {disk})"]),
    "digit": (["0", "1", "2", "3"], []),
    "small": (
        ["0", "1", "2", "3", "n"],
        [
            "{disk}",
            "index({peg})",
            "len({stack})",
            "({small} % {modulus})",
            "({number} % {modulus})",
            "sum({truth} for <d:disk> in disks)",
            "len({{peg({state}, e) for e in disks}})",
            "trailing_zeros({number})",
            "popcount({number})",
            "count_shortest_paths({state}, {state})",
            "len(neighbours({state}))",
            "{stack}[{index}]",
            "max({stack})",
            "max({small} for <d:disk> in disks)",
        ],
    ),
    "index": (["0", "1", "-1", "-2"], []),
    "modulus": (["2", "3", "4", "5"], []),
    "number": (
        ["0", "1", "3", "6", "2^n", "(2^n - 1)", "2^(n-1)"],
        [
            *["distance({state}, {state})", "distance({state}, tower({peg}))"] * 3,
            "2^{disk}",
            "({number} + {number})",
            "({number} - {number})",
            "{modulus}*{number}",
            "{number}/{modulus}",
            "{number}//{modulus}",
            "ceil({number}/{modulus})",
            "abs({number} - {number})",
            "({number} & {number})",
            "({number} | {number})",
            "xor({number}, {number})",
            "({number} >> {digit})",
            "({number} % 2^{disk})",
            "({number}//2^{disk} % {modulus})",
            "min({number}, {number})",
            "({number} if {truth} else {number})",
            "max({number} for <s:state> in states)",
            "min({number} for <s:state> in {states} if {truth})",
            "len({path})",
        ],
    ),
    "total": (
        ["n", "3^n", "2^n", "n^2", "5", "(-1)^n", "(1/2)^n"],
        [
            "sum({truth} for <s:state> in {states})",
            "sum({truth} for <s:state> in states for <t:state> in states)",
            "sum({number} for <s:state> in states if {truth})",
            "sum({small} for <s:state> in states)",
            "mean({number} for <s:state> in states)",
            "sum({truth} for <m:move> in {path})",
            "sum({number} for <k:number> in {range})",
            "sum({small} for <d:disk> in disks)",
            "len({{{number} for <s:state> in states}})",
            "({total} + {total})",
            "({total} - {total})",
            "{total}*{total}",
            "{total}//{modulus}",
            "max({total}, {total})",
            "({total} if n % {modulus} == 1 else {total})",
            "{number}",
        ],
    ),
    "states": (["states"], ["states", "neighbours({state})", "{path}.states"]),
    "path": (PATHS[:1], PATHS),
    "range": (["range(2^n)", "range(1, 4)"], ["range({number})", "range({number}, {number}, {step})"]),
    "step": (["1", "2", "-1", "3"], []),
    "stack": (
        ["disks"],
        [
            *["stack({state}, {peg})"] * 4,
            "{stack}[1:]",
            "{stack}[:-1]",
            "{stack}[::-1]",
            "({stack} + {stack})",
            "sorted({stack})",
            "[<d:disk> for e in [0] for <d:disk> in {stack} if {truth}]",
        ],
    ),
    "move": ([f"{PATHS[0]}[0]", f"{PATHS[0]}[-1]"], ["{path}[{index}]", "{path}[{number}]"]),
    "quantifier": (["all", "any"], []),
    "relation": (RELATIONS, []),
    "truth": (
        ["n % 2 == 0", "n > 1"],
        [
            *["{number} {relation} {number}", "{small} {relation} {small}", "{peg} == {peg}"] * 3,
            "{state} == {state}",
            "{state} in {states}",
            "{disk} in {stack}",
            "{stack} == {stack}",
            "set({stack}) {relation} set({stack})",
            "{move}.disk {relation} {disk}",
            "{move}.target == {peg}",
            "{move} == {move}",
            "on_shortest_path({state}, {state}, {state})",
            "(not {truth})",
            "({truth} and {truth})",
            "({truth} or {truth})",
            "(({truth}) == ({truth}))",
            *["{loop}"] * 6,
        ],
    ),
    "loop": (
        [],
        [
            *["{quantifier}({truth} for <s:state> in {states})"] * 4,
            "{quantifier}({truth} for <s:state> in states if {truth})",
            "{quantifier}([{truth} for <p:peg> in pegs])",
            "{quantifier}({truth} for <d:disk> in disks)",
            "{quantifier}({truth} for <d:disk> in {stack})",
            "{quantifier}({truth} for <k:number> in {range})",
            "{quantifier}({truth} for <m:move> in {path})",
            "{quantifier}({truth} for <k:number>, <m:move> in enumerate({path}, 1))",
            "{quantifier}({truth} for <d:disk>, <f:disk> in zip({stack}, {stack}))",
        ],
    ),
}


def phrase(random, kind, depth, variables=()):
    """`variables` are the (name, kind) in scope. Those of a form are in scope outside the sequence that they take."""
    simple, compound = FORMS[kind]
    names = [name for name, own in variables if own == kind or (own, kind) == ("disk", "small")]
    if names and random.random() < (0.95 if depth <= 0 else 0.6):
        return random.choice(names)
    is_simple = simple and (depth <= -(kind in ("truth", "number", "small")) or not compound or random.random() < 0.1)
    form = random.choice(simple if is_simple else compound)
    own = []
    while "<" in form and ":" in form.partition("<")[2][:2]:
        name, _, rest = form.partition("<")[2].partition(":")
        own.append((f"{name}{len(variables)}", rest.partition(">")[0]))
        form = form.replace(f"<{name}:{own[-1][1]}>", own[-1][0])

    class Parts(dict):
        def __missing__(self, part):
            is_source = part in ("states", "path", "range", "stack")
            lower = depth - (part != "loop") - (part in ("state", "peg", "disk"))
            return phrase(random, part, lower, variables if is_source else (*variables, *own))

    for _ in range(8):  # A loop that ignores its variable tests little.
        text = form.format_map(Parts())
        if all(text.count(name) > form.count(name) for name, _ in own):
            break
    return text


def phrases(kind, depth):
    return st.randoms(use_true_random=True).map(lambda random: phrase(random, kind, depth))
