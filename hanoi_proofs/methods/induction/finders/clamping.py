"""Finds an invariant by listing the values that the registers reach, with large differences clamped.

Sums that double at each disk never come back once they are further apart than later digits can undo. So
there are finitely many cells, and one real run of the registers stands for all the others in its cell.
"""

from collections import defaultdict, deque
from collections.abc import Sequence
from itertools import product

from hanoi_proofs.logic.deadline import require_time
from hanoi_proofs.methods.induction.finders.compiling import compile_terms
from hanoi_proofs.methods.induction.finders.forms import Forms, TooMany
from hanoi_proofs.methods.induction.system import N, System
from hanoi_proofs.methods.induction.terms import And, Eq, Not, Or, Term, is_bool, make, operations

Cell = tuple[int, ...]
Observation = tuple[Term, int | None, int | None]
_MOST_CELLS, _MOST_LETTERS, _LARGE = 30_000, 4, 1_000


def clamped_invariant(system: System, goal: Term, first: int) -> Term | None:
    """A likely invariant that implies the goal from n = `first` on, or None."""
    goal = Or(first > 0 and make("<=", N, first - 1), goal)
    return _explore(system, goal, goal)


def invariant_for_large_constants(system: System, goal: Term) -> Term | None:
    """How the goal's sums compare with 2^n. That settles most comparisons with a large constant at a given n."""
    rewritten: dict[Term, Term] = {}
    for operation in operations([goal]):
        operands = [rewritten.get(x, x) for x in operation.operands]
        if operation.sign == "+" and isinstance(last := operands[-1], int) and abs(last) > _LARGE:
            operands[-1] = make("*", last // abs(last), system.power(2))
        rewritten[operation] = make(operation.sign, *operands)
    return _explore(system, rewritten[goal], True) if rewritten.get(goal, goal) is not goal else None


def _explore(system: System, goal: Term, required: Term) -> Term | None:
    registers, letters = system.cone(goal)
    if len(letters) > _MOST_LETTERS:
        return None
    try:
        watched = [(x, None, None) for x in registers if x not in system.unbounded] + Forms(system, goal).observations()
    except TooMany:
        return None
    clamps = [x if low is None or high is None else make("max", low, make("min", x, high)) for x, low, high in watched]
    step = compile_terms([*registers, *letters], [system.step[x] for x in registers])
    observe, holds = compile_terms(registers, clamps), compile_terms(registers, [required])
    alphabet = list(product(range(system.alphabet), repeat=len(letters)))

    queue = deque([tuple(system.start[x] for x in registers)])
    cells = {observe(*queue[0])}
    while queue:
        require_time()
        values = queue.popleft()
        if not holds(*values)[0] or len(cells) > _MOST_CELLS:
            return None
        for pegs in alphabet:
            if (cell := observe(*(following := step(*values, *pegs)))) not in cells:
                cells.add(cell)
                queue.append(following)
    return _diagram(sorted(cells), watched, 0)


def _diagram(cells: list[Cell], watched: Sequence[Observation], level: int) -> Term:
    """The cells as a decision diagram, which solvers check far faster than a flat disjunction."""
    if level == len(watched):
        return True
    groups: dict[int, list[Cell]] = defaultdict(list)
    for cell in cells:
        groups[cell[level]].append(cell)
    runs: dict[Term, list[list[int]]] = defaultdict(list)
    for value, group in groups.items():
        own = runs[_diagram(group, watched, level + 1)]
        if own and own[-1][-1] == value - 1:
            own[-1][-1] = value
        else:
            own.append([value, value])
    return Or(*(And(Or(*(_between(watched[level], *run) for run in own)), rest) for rest, own in runs.items()))


def _between(observation: Observation, least: int, most: int) -> Term:
    term, low, high = observation
    if is_bool(term):
        return least != most or (term if least else Not(term))
    if low is None and least == most:
        return Eq(term, least)
    return And(least == low or Not(make("<=", term, least - 1)), most == high or make("<=", term, most))
