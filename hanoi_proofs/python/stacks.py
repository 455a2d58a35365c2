"""Lists that hold the disks of a peg. Taking a disk from one and putting it on another is a move.

In a loop, the state is known: if all moves so far were right, it lies on the shortest path. In a recursion it is not,
so a condition on it must be settled by the assumption that the next move is legal.
"""

from dataclasses import dataclass, replace
from itertools import permutations

from hanoi_proofs.puzzle import Peg
from hanoi_proofs.python.run import Run, learn
from hanoi_proofs.python.terms import MADE, START, Facts, N, Number, Term, atom, names_in, symbol
from hanoi_proofs.python.trees import MOVED, Failure, Fork, Segment, Splice, Step, Tree, leaves, nodes
from hanoi_proofs.python.values import Crash, Range, Stop, Value

TOTAL = atom("total")  # The length of the shortest path.
_UNKNOWN_STATE = "unknown_state_"  # It is followed by the number of moves and calls that lead to it.
_BEFORE_THE_CUT = Splice(None, MOVED)


@dataclass(frozen=True)
class Pile(Segment):
    """The disks that are on a peg now. It is the only item of its list."""

    peg: int


def peg_of(value: Value) -> int | None:
    """The peg whose disks a list holds, if it is a stack."""
    return value[0].peg if type(value) is list and value and isinstance(value[0], Pile) else None


def tower(run: Run, disks: Range) -> list[Value]:
    """The stack that `list(range(n, 0, -1))` makes."""
    if disks != Range(N, 0, -1) or run.start.peg is None:
        raise Stop("a list that grows with n is read only if it has moves, or is list(range(n, 0, -1))")
    return _own_stack(run, run.start.peg)


def empty_list(run: Run, line: int, column: int) -> list[Value]:
    """The list that `[]` makes. It is a stack if an earlier run has seen a disk go to it."""
    earlier = sum(origin[:2] == (line, column) for origin, _ in run.empty_lists.values())
    origin = (line, column, earlier)
    spares = dict(zip(sorted(run.guesses.stacks), run.start.spares, strict=False))
    made = _own_stack(run, spares[origin]) if origin in spares else []
    run.empty_lists[id(made)] = origin, made
    return made


def _own_stack(run: Run, peg: int) -> list[Value]:
    if peg in run.own_pegs or run.cut or run.moved:
        raise Stop("a program may have one list for each peg, made before its first move")
    run.own_pegs.add(peg)
    return [Pile(peg)]


def _state(run: Run) -> Term:
    """The state after the moves so far, as an operand of an atom."""
    has_cut = _BEFORE_THE_CUT in run.moved
    since_the_cut = run.moved[run.moved.index(_BEFORE_THE_CUT) + 1 :] if has_cut else run.moved
    if not (has_cut and run.has_met_a_loop):
        return symbol(f"{_UNKNOWN_STATE}{len(since_the_cut)}")
    made = MADE + len(since_the_cut)
    if not run.at_least(TOTAL, made):
        raise Stop("it looks at its stacks after more moves than are needed")
    return atom("path.states[{}]", made)


def height(run: Run, peg: int) -> Number:
    if run.moved:
        size: Number = _height_in(_state(run), peg)
        run.facts.assume_at_least(size, 0)
    elif run.start.peg is not None:
        size = N if peg == run.start.peg else 0
    elif peg == Peg.c:  # Written so, the three heights add up to n.
        size = N - _height_in(START, Peg.a) - _height_in(START, Peg.b)
    else:
        size = _height_in(START, peg)
    return size - (peg in run.in_hand)


def _height_in(state: Term, peg: int) -> Term:
    return atom(f"len(stack({{}}, {Peg(peg)}))", state)


def _top_in(state: Term, peg: int) -> Term:
    return atom(f"top({{}}, {Peg(peg)})", state)


def top(run: Run, peg: int) -> Term:
    """The value of `stack[-1]`."""
    if peg in run.in_hand:
        raise Stop("the disk beneath one that is being moved is not read")
    _require_a_disk(run, peg)
    return _top_in(_state(run), peg)


def _require_a_disk(run: Run, peg: int) -> None:
    if not run.at_least(height(run, peg), 1):
        raise Crash("IndexError: the list of a peg is empty")


def pop(run: Run, peg: int) -> Term:
    """If the peg is empty, the move that follows is illegal. So that needs no condition of its own."""
    if peg in run.in_hand:
        raise Stop("two disks are taken from one stack at once")
    run.in_hand[peg] = _top_in(_state(run), peg)
    return run.in_hand[peg]


def push(run: Run, stack: list[Value], disk: Value) -> None:
    """Puts a disk that was taken on a list: back on its own stack, or on another one."""
    target = peg_of(stack)
    if target is None:
        if not stack and id(stack) in run.empty_lists:
            learn(run.guesses.stacks, run.empty_lists[id(stack)][0])
        raise Stop("a disk is put on a list that is not one of three stacks")
    if target in run.in_hand and run.in_hand[target] == disk:
        del run.in_hand[target]
        _require_a_disk(run, target)
        return
    if len(run.in_hand) != 1 or target in run.in_hand or type(disk) not in (int, Term):
        raise Stop("a move on stacks is read as one pop, and then one append of that disk")
    source, taken = run.in_hand.popitem()
    run.append(run.moved, [Step(None if disk == taken else disk, source, target, taken)])


def require_empty_hand(run: Run) -> None:
    if run.in_hand:
        raise Stop("a disk has been taken from its stack, and is on no other")


def start_peg(run: Run, disk: Number) -> int:
    """The peg on which a disk starts. If there is no such disk, the claim has a fault, and so is not proved."""
    return run.one_of(atom("index(peg({}, {}))", START, disk), range(3))


def settled(fork: Fork) -> Tree:
    """Removes a condition on a state that is not known. The result is right wherever its moves are legal."""
    unknown = [name for name in names_in(fork.condition.left) if name.startswith(_UNKNOWN_STATE)]
    if not unknown:
        return fork
    state = symbol(unknown[0])
    place = int(unknown[0].removeprefix(_UNKNOWN_STATE))
    for source, target in permutations(range(3), 2):
        facts = Facts()
        facts.assume_at_least(_height_in(state, source), 1)
        facts.assume_at_least(_top_in(state, target), _top_in(state, source) + 1)
        tree = _pruned(fork, facts)
        moves = {leaf.outputs.get(MOVED, ())[place : place + 1] for leaf in leaves(tree)}
        is_open = any(isinstance(node, Fork) and unknown[0] in names_in(node.condition.left) for node in nodes(tree))
        if moves == {(Step(None, source, target),)} and not is_open:
            return tree
    return Failure(fork.place, "this condition looks at the stacks, and does more than check the next move")


def _pruned(tree: Tree, facts: Facts) -> Tree:
    if not isinstance(tree, Fork):
        return tree
    truth = facts.truth(tree.condition)
    yes = _pruned(tree.yes, facts)
    no = _pruned(tree.no, facts)
    if truth is not None:
        return yes if truth else no
    is_unknown = any(name.startswith(_UNKNOWN_STATE) for name in names_in(tree.condition.left))
    return yes if yes == no and is_unknown else replace(tree, yes=yes, no=no)
