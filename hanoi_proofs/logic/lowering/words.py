"""The words of the language, on symbols. A word that is not here is declined, unless it depends on nothing."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial, reduce
from math import factorial

from hanoi_proofs.claims.language.vocabulary import WORDS, Word
from hanoi_proofs.logic import arithmetic, nodes, states
from hanoi_proofs.logic.arithmetic import floor, maximum, minimum, power, times
from hanoi_proofs.logic.formula import (
    FALSE,
    ONE,
    TRUE,
    ZERO,
    And,
    Eq,
    If,
    Le,
    Lt,
    N,
    Not,
    Or,
    The,
    Unsupported,
    variable,
)
from hanoi_proofs.logic.lowering import lists, operators
from hanoi_proofs.logic.lowering.context import Context
from hanoi_proofs.logic.lowering.symbols import Item, Items, MoveSymbol, PegSymbol, StateSymbol, Symbol
from hanoi_proofs.logic.nodes import Node, Sort, add, number
from hanoi_proofs.logic.states import PEG_PAIRS
from hanoi_proofs.puzzle import CLASSIC, State

LOWERED: dict[Word, Callable[..., Symbol]] = {}  # Each takes the `Context` first.
_MOST_CHOSEN = 64


def _word(name: str) -> Callable[[Callable[..., Symbol]], Callable[..., Symbol]]:
    return lambda function: LOWERED.setdefault(WORDS[name], function)


_word("n")(lambda context: N)
_word("disks")(lambda context: lists.numbers(ONE, N + 1))
_word("index")(lambda context, peg: peg.index)
_word("abs")(lambda context, x: maximum(x, -x))
_word("floor")(lambda context, x: floor(x))
_word("ceil")(lambda context, x: -floor(-x))
_word("len")(lambda context, sequence: lists.length(sequence))
_word("set")(lambda context, sequence: lists.as_set(sequence))
_word("sorted")(lambda context, sequence: lists.in_rising_order(sequence))
_word("zip")(lambda context, *sequences: lists.zipped(*sequences))
_word("top")(lambda context, state, peg: states.top(state.disks, state.size, peg.index))


@_word("states")
def _states(context: Context) -> Items:
    state = variable("state")
    return Items((Item((state,), states.Within(state, N), StateSymbol(state, N), (state,)),), power(3, N))


def _by_peg(index: Node, outcome: Callable[[int], Node]) -> Node:
    return If(Eq(index, 0), outcome(0), If(Eq(index, 1), outcome(1), outcome(2)))


@_word("tower")
def _tower(context: Context, peg: PegSymbol, size: Node = N) -> StateSymbol:
    if size is not N:
        size = context.whole(size, "a tower's height")
        context.require(Le(0, size), "a tower's height cannot be negative")
    return StateSymbol(_by_peg(peg.index, partial(states.tower, size=size)), size)


@_word("state")
def _state(context: Context, pegs: Items | State) -> StateSymbol:
    if isinstance(pegs, State):
        pegs = Items.of(*(PegSymbol(number(int(pegs.peg_of(disk)))) for disk in range(1, pegs.size + 1)))
    state, size, sequence = variable("state"), lists.length(pegs), pegs
    placed = lists.every(pegs, lambda x: Eq(states.peg(state, lists.position(sequence, x) + 1), x.value.index))
    return StateSymbol(The(state, And(states.Within(state, size), placed)), size)


@_word("without_largest")
def _without_largest(context: Context, state: StateSymbol) -> StateSymbol:
    context.require(Le(1, state.size), "a state with no disks has no largest")
    return StateSymbol(states.smaller_disks(state.disks, state.size - 1), state.size - 1)


@_word("peg")
def _peg(context: Context, state: StateSymbol, disk: Node) -> PegSymbol:
    disk = context.whole(disk, "a disk")
    context.require(states.IsDisk(disk, state.size), "there is no such disk")
    return PegSymbol(states.peg(state.disks, disk))


@_word("stack")
def _stack(context: Context, state: StateSymbol, peg: PegSymbol) -> Items:
    return lists.filtered(lists.numbers(ONE, state.size + 1), lambda d: Eq(states.peg(state.disks, d), peg.index))


def _goes_from(state: StateSymbol, p: int, q: int) -> Node:
    source, target = (states.top(state.disks, state.size, number(peg)) for peg in (p, q))
    return Lt(source, target)


@_word("neighbours")
def _neighbours(context: Context, state: StateSymbol) -> Items:
    items = []
    for p, q in PEG_PAIRS:
        order = If(_goes_from(state, p, q), *(number(CLASSIC.arcs.index(arc)) for arc in ((p, q), (q, p))))
        following = StateSymbol(states.moved(state.disks, (p, q)), state.size)
        items.append(Item((), states.CanMove(state.disks, state.size, (p, q)), following, (order,)))
    return Items(tuple(items))


@_word("after")
def _after(context: Context, state: StateSymbol, source: PegSymbol, target: PegSymbol) -> StateSymbol:
    smaller, larger = (states.top(state.disks, state.size, peg.index) for peg in (source, target))
    context.require(Lt(smaller, larger), "the puzzle forbids this move")
    return StateSymbol(
        _by_peg(source.index + target.index - 1, lambda i: states.moved(state.disks, PEG_PAIRS[i])), state.size
    )


@_word("distance")
def _distance(context: Context, start: StateSymbol, goal: StateSymbol) -> Node:
    operators.require_one_size(context, start, goal)
    return states.distance(start.disks, goal.disks)


@_word("on_shortest_path")
def _on_shortest_path(context: Context, via: StateSymbol, start: StateSymbol, goal: StateSymbol) -> Node:
    return Eq(_distance(context, start, via) + _distance(context, via, goal), _distance(context, start, goal))


def _first_steps(context: Context, start: StateSymbol, goal: StateSymbol) -> Items:
    """The neighbours that are nearer to the goal. From each, only one shortest path goes on: see `lemmas.py`."""
    left = _distance(context, start, goal)
    return lists.filtered(_neighbours(context, start), lambda x: Lt(states.distance(x.disks, goal.disks), left))


def _may_fork(context: Context, start: StateSymbol, goal: StateSymbol) -> bool:
    """By a lemma, only one shortest path leads to or from a tower."""
    context.counts_paths = True
    operators.require_one_size(context, start, goal)
    return not any(_is_tower(end.disks, end.size) for end in (start, goal))


def _is_tower(x: Node, size: Node) -> bool:
    if isinstance(x, nodes.If):
        return _is_tower(x.then, size) and _is_tower(x.otherwise, size)
    return isinstance(x, nodes.Tower) and x.size is size


@_word("count_shortest_paths")
def _count_shortest_paths(context: Context, start: StateSymbol, goal: StateSymbol) -> Node:
    if not _may_fork(context, start, goal):
        return ONE
    return If(Eq(start.disks, goal.disks), ONE, lists.length(_first_steps(context, start, goal)))


def _move(start: Node, goal: Node) -> MoveSymbol:
    disk, *ends = states.move_towards(start, goal)
    return MoveSymbol(disk, *(PegSymbol(If(is_at[0], ZERO, If(is_at[1], ONE, number(2)))) for is_at in ends))


def _only_path(start: StateSymbol, goal: StateSymbol) -> Items:
    moves, k = states.distance(start.disks, goal.disks), variable("number")
    state = states.along(start.disks, goal.disks, k)
    passed = Item((k,), And(Le(0, k), Le(k, moves)), StateSymbol(state, start.size), (k,), k)
    made = Item((k,), And(Le(0, k), Lt(k, moves)), _move(state, goal.disks), (k,), k)
    return Items((made.fresh(),), moves, states=Items((passed,), moves + 1))


@_word("shortest_path")
def _shortest_path(context: Context, start: StateSymbol, goal: StateSymbol) -> Items:
    context.require(Le(_count_shortest_paths(context, start, goal), 1), "there are several shortest paths")
    return _only_path(start, goal)


@_word("shortest_paths")
def _shortest_paths(context: Context, start: StateSymbol, goal: StateSymbol) -> Items:
    if not _may_fork(context, start, goal):
        return Items.of(_only_path(start, goal))
    second, steps = variable("state"), _first_steps(context, start, goal).items
    is_second = lists.some(steps, lambda step: Eq(second, step.value.disks))
    order = add(If(Eq(second, step.value.disks), step.key[0], ZERO) for step in steps)
    rest = _only_path(StateSymbol(second, start.size), goal)
    assert rest.states
    moves = lists.concatenation(Items.of(_move(start.disks, second)), rest)
    path = replace(moves, states=lists.concatenation(Items.of(start), rest.states))
    stays = Item((), Eq(start.disks, goal.disks), replace(Items.of(), states=Items.of(start)), (-ONE,))
    return Items((stays, Item((second,), is_second, path, (order,))), _count_shortest_paths(context, start, goal))


@_word("range")
def _range(context: Context, *arguments: Node) -> Items:
    start, stop, *step = (context.whole(x, "an argument of range") for x in (ZERO, *arguments)[len(arguments) > 1 :])
    return lists.numbers(start, stop, operators.step(step[0] if step else None))


@_word("enumerate")
def _enumerate(context: Context, sequence: Items, start: Node = ZERO) -> Items:
    start = context.whole(start, "the start of enumerate")
    items = (replace(x, value=Items.of(lists.position(sequence, x) + start, x.value)) for x in sequence)
    return Items(tuple(items), sequence.length)


@_word("xor")
def _xor(context: Context, x: Node, y: Node) -> Node:
    return arithmetic.bitwise("xor", *(context.whole(operand, "an argument of xor") for operand in (x, y)))


def _has_bit(x: Node, place: Node) -> Node:
    return Not(Eq(arithmetic.bitwise("and", x, power(2, place)), 0))


@_word("popcount")
def _popcount(context: Context, x: Node) -> Node:
    context.require(Le(0, x), "popcount of a negative number")
    place = variable("unary")
    return arithmetic.total([place], And(Le(0, x), _has_bit(context.whole(x, "the argument of popcount") * 2, place)))


@_word("trailing_zeros")
def _trailing_zeros(context: Context, x: Node) -> Node:
    x, place = context.whole(x, "the argument of trailing_zeros"), variable("unary")
    context.require(Not(Eq(x, 0)), "0 has no lowest bit")
    return The(place, Eq(arithmetic.bitwise("and", x, power(2, place + 1) - 1), power(2, place)))


@_word("binomial")
def _binomial(context: Context, among: Node, chosen: Node) -> Node:
    among, chosen = (context.whole(x, "an argument of binomial") for x in (among, chosen))
    context.require(Le(0, among), "binomial of a negative number")
    options = [k for k in (chosen, among - chosen) if k.is_constant and k.constant <= _MOST_CHOSEN]
    if not options:
        raise Unsupported(f"binomial(m, k) needs k or m - k to be a constant, of at most {_MOST_CHOSEN}")
    k = options[0].integer
    return reduce(times, (among - i for i in range(k)), ONE) / factorial(k) if k >= 0 else ZERO


@_word("sum")
def _sum(context: Context, sequence: Items) -> Node:
    return add(
        arithmetic.total(item.variables, And(item.present, item.value))
        if item.value.sort is Sort.TRUTH
        else arithmetic.total(item.variables, item.present, item.value)
        for item in sequence
    )


@_word("mean")
def _mean(context: Context, sequence: Items) -> Node:
    context.require(lists.some(sequence, lambda item: TRUE), "mean of nothing")
    return times(_sum(context, sequence), arithmetic.reciprocal(lists.length(sequence)))


def _extreme(name: str, context: Context, *arguments: Symbol) -> Symbol:
    sequence: Items = Items.of(*arguments) if arguments[1:] else arguments[0]
    items = list(sequence.members or sequence)
    if not items:
        context.fail(f"{name} of nothing")
    context.require(lists.some(items, lambda item: TRUE), f"{name} of nothing")
    if isinstance(items[0].value, Items):
        in_order = lists.in_rising_order(sequence)
        return lists.at(in_order, ZERO) if name == "min" else lists.from_the_end(in_order, 0)
    extreme = minimum if name == "min" else maximum
    best: Symbol = None
    found, sign = FALSE, 1 if name == "max" else -1
    for item in items:
        (value,) = lists.sort_key(item.value)
        value = arithmetic.greatest(item.variables, item.present, value * sign) * sign
        present = lists.some([item], lambda item: TRUE)
        best = value if best is None else If(found, If(present, extreme(best, value), best), value)
        found = Or(found, present)
    return PegSymbol(best) if isinstance(items[0].value, PegSymbol) else best


_word("min")(partial(_extreme, "min"))
_word("max")(partial(_extreme, "max"))
