"""Recursive definitions that solve the puzzle, and a way to spoil them."""

import re
from typing import NamedTuple

from support import spec, toml, used_by

DEFINE = """[define]
"third(p, q)" = "pegs[3 - index(p) - index(q)]"
"next(p)" = "pegs[(index(p) + 1) % 3]"
"hanoi(k, p, q, r)" = "[] if k == 0 else hanoi(k-1, p, r, q) + [(p, q)] + hanoi(k-1, r, q, p)"
"named(k, p, q, r)" = "[(1, p, q)] if k == 1 else named(k-1, p, r, q) + [(k, p, q)] + named(k-1, r, q, p)"
"single(k, p, q, r)" = "[(p, q)] if k == 1 else single(k-1, p, r, q) + single(1, p, q, r) + single(k-1, r, q, p)"
"from_zero(k, p, q, r)" = "[] if k < 0 else from_zero(k-1, p, r, q) + [(k+1, p, q)] + from_zero(k-1, r, q, p)"
"pairs(k, p, q, r)" = "[] if k <= 0 else [(p, q)] if k == 1 else pairs(k-2, p, q, r) + [(p, r)] + pairs(k-2, q, r, p) \
+ [(p, q)] + pairs(k-2, r, p, q) + [(r, q)] + pairs(k-2, p, q, r)"
"halves(k, p, q, r)" = "[] if k == 0 else clear(k, p, q, r) + halves(k-1, r, q, p)"
"clear(k, p, q, r)" = "halves(k-1, p, r, q) + [(p, q)]"
"turn(k, p, up)" = "[] if k == 0 else turn(k-1, p, not up) + [(p, next(p) if up else next(next(p)))] \
+ turn(k-1, next(next(p)) if up else next(p), not up)"
"parity(k, i)" = "[] if k == 0 else parity(k-1, i) + [(pegs[i], pegs[(i + 1 + k % 2) % 3])] \
+ parity(k-1, (i + 2 - k % 2) % 3)"
"one(k, p)" = "[] if k == 0 else two(k-1, p) + [(p, next(p))] + two(k-1, next(next(p)))"
"two(k, p)" = "[] if k == 0 else two(k-1, p) + [(p, next(p))] + one(k-1, next(next(p))) + [(next(p), next(next(p)))] \
+ two(k-1, p)"
"line(k, p, q)" = "[] if k == 0 else line(k-1, p, q) + [(p, b)] + line(k-1, q, p) + [(b, q)] + line(k-1, p, q)"
"twice(k, p, q, r)" = "[] if k == 0 else twice(k-1, p, r, q) + [(p, q), (p, q)] + twice(k-1, r, q, p)"
"cost(s, k, p)" = "0 if k == 0 else cost(s, k-1, p) if peg(s, k) == p else 2^(k-1) + cost(s, k-1, third(peg(s, k), p))"
"gather(s, k, p)" = "[] if k == 0 else gather(s, k-1, p) if peg(s, k) == p else gather(s, k-1, third(peg(s, k), p)) \
+ [(peg(s, k), p)] + hanoi(k-1, third(peg(s, k), p), p, peg(s, k))"
"scatter(s, k, p)" = "[] if k == 0 else scatter(s, k-1, p) if peg(s, k) == p else \
hanoi(k-1, p, third(peg(s, k), p), peg(s, k)) + [(p, peg(s, k))] + scatter(s, k-1, third(peg(s, k), p))"
"peel(s, k, p)" = "[] if k == 0 else peel(without_largest(s), k-1, p) if peg(s, k) == p else aside(s, k, p, peg(s, k))"
"aside(s, k, p, q)" = "peel(without_largest(s), k-1, third(p, q)) + [(k, q, p)] + peel(tower(third(p, q), k-1), k-1, p)"
"from_one(s, k, p)" = "([] if peg(s, 1) == p else [(1, peg(s, 1), p)]) if k == 1 else from_one(s, k-1, p) \
if peg(s, k) == p else from_one(s, k-1, third(peg(s, k), p)) + [(k, peg(s, k), p)] \
+ named(k-1, third(peg(s, k), p), p, peg(s, k))"
"again(s, k, p)" = "[] if k == 0 else again(s, k-1, p) if peg(s, k) == p else again(s, k-1, third(peg(s, k), p)) \
+ [(peg(s, k), p)] + again(tower(third(peg(s, k), p)), k-1, p)"
"""


class Solution(NamedTuple):
    """A shortest list of moves between two ends."""

    moves: str
    ends: str = "tower(a), tower(c)"
    puzzle: str = ""
    first: int = 0

    @property
    def claim(self):
        claim = f"solves({self.moves}, {self.ends}) and len({self.moves}) == distance({self.ends})"
        return f"all({claim} for s in states)" if "(s," in self.moves else claim

    @property
    def define(self):
        return used_by(self.moves, DEFINE)

    def text(self, claim=None, define=None, disks=None):
        return toml(
            claim or self.claim, disks or f"{self.first}..", f"[puzzle]\n{self.puzzle}\n{define or self.define}"
        )

    def spec(self, claim=None, define=None):
        return spec(self.text(claim, define))


ON_A_SIZE = [
    Solution("hanoi(n, a, c, b)"),
    Solution("named(n, a, c, b)", first=1),
    Solution("single(n, a, c, b)", first=1),
    Solution("from_zero(n - 1, a, c, b)"),
    Solution("pairs(n, a, c, b)"),
    Solution("halves(n, a, c, b)"),
    Solution("turn(n, a, False)"),
    Solution("parity(n, 0)", "tower(a), tower(c if n % 2 == 1 else b)"),
    Solution("(hanoi(n - 1, a, b, c) + [(a, c)] + hanoi(n - 1, b, c, a) if n > 0 else [])"),
    Solution("two(n, a)", puzzle='moves = "cyclic"'),
    Solution("line(n, a, c)", puzzle='moves = "line"'),
    Solution("twice(n, a, c, b)", puzzle="copies = 2"),
]
ON_A_STATE = [
    Solution("gather(s, n, c)", "s, tower(c)"),
    Solution("scatter(s, n, a)", "tower(a), s"),
    Solution("again(s, n, c)", "s, tower(c)"),
    Solution("from_one(s, n, a)", "s, tower(a)", first=1),
    Solution("peel(s, n, b)", "s, tower(b)"),
]


def mutated(define, random, conditions):
    """Changes one part of one body, at every size or only where one of the conditions on k holds."""
    lines = define.splitlines()
    place = random.choice([i for i, line in enumerate(lines) if re.match(r'"\w+\((s, )?k', line)])
    head, body = lines[place].split(" = ", 1)
    pegs = [*re.findall(r"\b[pqr]\b", head), "a", "b"]
    move = f"({random.choice(pegs)}, {random.choice(pegs)})"
    changes = {
        r"\b[pqr]\b": pegs,
        r"(?<=i \+ )[12]": ["0", "1", "2"],
        r"k-\d": ["k-1", "k-2"],
        r"\[\([pqr], [pqr]\)\]": ["[]", f"[{move}]", r"\g<0> + \g<0>", r"\g<0> + [(q, p)] + \g<0>"],
        r"(?<=\[\()k\b": ["k-1", "k+1", "1", "7"],
        r"2\^\(k-1\)": ["2^k", "2^(k-1) + 1", "0"],
        r"peg\(s, k\)": ["peg(s, k-1)", "a", "c"],
        r"(?<== )[01]\b": ["0", "1", "2", "1/0"],
    }
    found, options = random.choice([(x, options) for key, options in changes.items() for x in re.finditer(key, body)])
    change = found.expand(random.choice(options))
    condition = random.choice([x for x in conditions if "(s," in head or "(s," not in x])
    if condition:
        change = f"({change} if {condition} else {found[0]})"
    lines[place] = f"{head} = {body[: found.start()]}{change}{body[found.end() :]}"
    return "\n".join(lines)
