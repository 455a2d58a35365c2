"""The meaning of a formula about the classic puzzle, written as directly as it can be. Passes are held against it.

A state is a tuple of pegs, from disk 1 up, with no 0 at its end. A quantifier tries only the values in `DOMAINS`, so
the meaning is right only for small n and small values of the free variables.
"""

import math
import operator
from fractions import Fraction
from functools import cache
from itertools import product

from hanoi_proofs.logic import nodes
from hanoi_proofs.logic.formula import N
from hanoi_proofs.logic.reduction import basic
from hanoi_proofs.logic.sequences import KnownSequence
from hanoi_proofs.notation.states import state_from_pegs
from hanoi_proofs.puzzle import CLASSIC, Peg
from hanoi_proofs.puzzle.graph import Exploration

BITWISE = {"and": operator.and_, "or": operator.or_, "xor": operator.xor}


class NoValue(Exception):
    """An operation has no value here, so the formula may be true or false."""


def state(pegs):
    pegs = tuple(pegs)
    while pegs and pegs[-1] == 0:
        pegs = pegs[:-1]
    return pegs


def states(disks):
    return [state(pegs) for pegs in product(range(3), repeat=disks)]


DOMAINS = {"state": states(3), "unary": range(9), "number": range(-33, 34)}


def padded(pegs, disks):
    return pegs + (0,) * (disks - len(pegs))


def natural(value):
    if value < 0 or value != int(value):
        raise NoValue
    return int(value)


@cache
def distance(start, goal):
    disks = max(len(start), len(goal))
    start, goal = (state_from_pegs([Peg(peg) for peg in padded(end, disks)], CLASSIC) for end in (start, goal))
    return Exploration(CLASSIC, start).distance_to(goal)


def moved(pegs, p, q):
    """The result is None if both pegs are empty, which cannot be so of peg 0."""
    pegs = [*pegs, 0]
    for place, peg in enumerate(pegs):
        if peg in (p, q):
            pegs[place] = q if peg == p else p
            return state(pegs)
    return None


def is_earlier(s, t):
    disks = max(len(s), len(t))
    return padded(s, disks)[::-1] < padded(t, disks)[::-1]


def holds(relation, kinds, values):
    """Whether a basic relation holds of these values, which belong to variables of these kinds."""
    whole = [2**value if kind == "unary" else value for kind, value in zip(kinds, values, strict=True)]
    match relation, values:
        case basic.Moved((p, q)), [s, t]:
            return moved(s, p, q) == t
        case basic.Same(), [s, t]:
            return s == t
        case basic.Earlier(), [s, t]:
            return is_earlier(s, t)
        case basic.Within(), [s, size]:
            return len(s) <= size
        case basic.Tower(peg), [s, size]:
            return s == state([peg] * size)
        case basic.OnPeg(peg), [s, disk]:
            return disk >= 1 and padded(s, disk)[disk - 1] == peg
        case basic.Distance(), [s, t, _]:
            return distance(s, t) == whole[2]
        case basic.UnaryRemainder(modulus, remainder), [e]:
            return e % modulus == remainder
        case basic.ShiftedRemainder(modulus, remainder), [_, e]:
            return (whole[0] >> e) % modulus == remainder
        case basic.Bitwise(operation), _:
            return BITWISE[operation](whole[0], whole[1]) == whole[2]
        case basic.Linear(coefficients, bound, is_equation), _:
            total = sum(map(operator.mul, coefficients, whole))
            return total == bound if is_equation else total <= bound
        case basic.IsProper(), _:
            return True
    raise AssertionError(f"{relation} has no meaning")


def assignments(variables, values):
    """Each way to extend the values to these variables."""
    for chosen in product(*(DOMAINS[variable.kind] for variable in variables)):
        yield values | dict(zip(variables, chosen, strict=True))


def some(questions):
    """One question that is answered True settles it, even if another has no value."""
    is_in_doubt = False
    for question in questions:
        try:
            if question():
                return True
        except NoValue:
            is_in_doubt = True
    if is_in_doubt:
        raise NoValue
    return False


class Meaning:
    def __init__(self, registers=None):
        self._registers = registers
        self._known = {}

    def of(self, node, values):
        """The value of a node, given the values of its free variables."""
        key = (node, *(values[variable] for variable in node.free))
        if key not in self._known:
            try:
                self._known[key] = self._evaluated(node, values)
            except NoValue:
                self._known[key] = None
        if self._known[key] is None:
            raise NoValue
        return self._known[key]

    def _passing(self, variables, condition, values):
        return [inner for inner in assignments(variables, values) if self.of(condition, inner)]

    def _evaluated(self, node, values):
        match node:
            case nodes.Variable():
                return values[node]
            case nodes.If(condition, then, otherwise):
                return self.of(then if self.of(condition, values) else otherwise, values)
            case nodes.And(operands):
                return not some(lambda x=x: not self.of(x, values) for x in operands)
            case nodes.SameState(other, nodes.Moved(earlier, (p, q))):
                return self.of(other, values) == moved(self.of(earlier, values), p, q)
            case nodes.Exists(bound, body):
                return some(lambda x=x: self.of(body, x) for x in assignments(bound, values))
            case nodes.The([unknown], body):
                found = self._passing([unknown], body, values)
                return found[0][unknown] if len(found) == 1 else None
            case nodes.Greatest(bound, condition, value):
                return max((self.of(value, x) for x in self._passing(bound, condition, values)), default=None)
            case nodes.Total(bound, condition, value):
                return sum(self.of(value, x) for x in self._passing(bound, condition, values))
            case nodes.Recurrence(index, KnownSequence(_, terms)):
                return terms[natural(self.of(index, values))]
            case nodes.Recurrence(index) | nodes.IsDefined(index):
                start, step, _ = self._registers[node.with_args([N], ())]
                n = natural(self.of(index, values))
                return self.of(step, {N: n - 1}) if n else start
        return operation(node, [self.of(arg, values) for arg in node.args])


def operation(node, operands):
    """The value of a node that needs the values of all its arguments, or None if it has none."""
    match node, operands:
        case nodes.Boolean(value), []:
            return value
        case nodes.Not(), [x]:
            return not x
        case nodes.Iff() | nodes.SameState(), [x, y]:
            return x == y
        case nodes.AtMostZero(), [x]:
            return x <= 0
        case nodes.IsZero(), [x]:
            return x == 0
        case nodes.EarlierState(), [s, t]:
            return is_earlier(s, t)
        case nodes.Within(), [s, size]:
            return len(s) <= natural(size)
        case nodes.Linear(offset, coefficients), _:
            return offset + sum(map(operator.mul, coefficients, operands))
        case nodes.Product(), _:
            return math.prod(operands)
        case nodes.Power(base), [exponent]:
            return Fraction(base) ** int(exponent)
        case nodes.Reciprocal(), [x]:
            return Fraction(1) / x if x else None
        case nodes.Floor(), [x]:
            return math.floor(x)
        case nodes.FractionalPart(), [x]:
            return x - math.floor(x)
        case nodes.Shift(), [x, places]:
            return int(x) >> natural(places)
        case nodes.Bitwise(name), [x, y]:
            return BITWISE[name](int(x), int(y))
        case nodes.Min(), _:
            return min(operands)
        case nodes.Max(), _:
            return max(operands)
        case nodes.Distance(), [s, t]:
            return distance(s, t)
        case nodes.PegOf(), [s, disk]:
            return padded(s, natural(disk))[natural(disk - 1)]
        case nodes.Tower(peg), [size]:
            return state([peg] * natural(size))
        case nodes.Moved(_, (p, q)), [s]:
            return moved(s, p, q)
        case basic.Related(relation, variables), _:
            return holds(relation, [variable.kind for variable in variables], operands)
        case basic.Irreducible(), [x]:
            return x
    raise AssertionError(f"{type(node).__name__} has no meaning on the classic puzzle")
