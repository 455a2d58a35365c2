"""The words of the language. A new word is one entry here: name, doc line, type, meaning, and what it depends on."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from hanoi_proofs.claims.language import signatures
from hanoi_proofs.claims.language.signatures import Signature, takes
from hanoi_proofs.claims.language.types import BOOLEAN, NUMBER, PATH, PEG, STATE, TEXT, ListOf, Type
from hanoi_proofs.claims.meaning import lists, operations
from hanoi_proofs.claims.meaning.roots import square_root
from hanoi_proofs.claims.meaning.values import Set, Value
from hanoi_proofs.claims.meaning.world import World
from hanoi_proofs.notation.states import NotationError, read_state
from hanoi_proofs.puzzle import Peg, Puzzle

# The names that `run` accepts. They are listed here so that reading a spec imports no solver.
SOLVER_NAMES = (
    "recursive",
    "worklist",
    "alternating",
    "binary",
    "greedy",
    "merge",
    "largest_first",
    "exhaustive",
    "breadth_first",
    "shortest",
    "doubled",
    "frame_stewart",
)


class Depends(Enum):
    """What a word's value depends on, besides the numbers, pegs and sequences among its arguments."""

    NOTHING = auto()
    STATE = auto()  # It takes or gives a state, but does not read the spec's n.
    N = auto()  # It reads the spec's n.


@dataclass(frozen=True, eq=False)
class Word:
    """A word is a constant, whose `typing` is a type, or a function, whose `typing` is a signature.

    `meaning` takes the `World` and then the word's arguments, and gives the word's value.
    """

    usage: str
    doc: str
    typing: Type | Signature
    meaning: Callable[..., Value]
    depends: Depends
    size_argument: int | None = None  # The place of an optional argument that stands in for the spec's n.
    loops: bool = False  # It only loops over its arguments, so they need not be stored.
    reads: Callable[[str, Puzzle], Value] | None = None  # Reads its first argument, if that is text in quotes.

    @property
    def name(self) -> str:
        """The word as a claim writes it, without its arguments."""
        return self.usage.partition("(")[0]

    def reads_n(self, arguments: int) -> bool:
        """Whether the word reads the spec's n when it is given so many arguments."""
        is_given_a_size = self.size_argument is not None and arguments > self.size_argument
        return self.depends is Depends.N and not is_given_a_size


def _without_world(function: Callable[..., Value]) -> Callable[..., Value]:
    """Makes the meaning of a word from a function that needs only the word's arguments."""
    return lambda world, *arguments: function(*arguments)


def _number_word(usage: str, doc: str, function: Callable[..., Value], arity: int = 1) -> Word:
    parameters = [NUMBER] * arity
    return Word(usage, doc, takes(*parameters, gives=NUMBER), _without_world(function), Depends.NOTHING)


def _looping_word(usage: str, doc: str, signature: Signature, function: Callable[..., Value]) -> Word:
    return Word(usage, doc, signature, _without_world(function), Depends.NOTHING, loops=True)


def _peg_word(name: str, peg: Peg) -> Word:
    return Word(name, "a peg", PEG, lambda world: peg, Depends.NOTHING)


def _read_solver_name(name: str, puzzle: Puzzle) -> str:
    if name not in SOLVER_NAMES:
        message = f"unknown solver {name!r}: the solvers are {', '.join(SOLVER_NAMES)}"
        raise NotationError(message, 0, len(name), SOLVER_NAMES)
    return name


# A subclass of `World` may override `distance`, `count_shortest_paths` and `run`, so those are called on the object.
_PUZZLE_WORDS = (
    Word("n", "the number of sizes", NUMBER, lambda world: world.n, Depends.N),
    Word(
        "disks",
        "the sizes, 1 (the smallest) to n",
        ListOf(NUMBER),
        lambda world: tuple(range(1, world.n + 1)),
        Depends.N,
    ),
    Word("pegs", "the pegs, from `a` on", ListOf(PEG), lambda world: world.puzzle.all_pegs, Depends.NOTHING),
    Word("states", "every legal state", ListOf(STATE), World.states, Depends.N),
    Word("index(p)", "a peg's place, from 0", takes(PEG, gives=NUMBER), _without_world(int), Depends.NOTHING),
    Word(
        "tower(p) or tower(p, k)",
        "all disks on p; the same in the puzzle of k sizes",
        takes(PEG, NUMBER, optional=1, gives=STATE),
        World.tower,
        Depends.N,
        size_argument=1,
    ),
    Word(
        'state("<a:[1,3], c:[2,4]>") or state("2020") or state([a, c, a, c])',
        "a [written state](#states); or a state from each disk's peg, disk 1 first",
        signatures.of_state,
        World.described_state,
        Depends.STATE,
        reads=read_state,
    ),
    Word(
        "without_largest(s)",
        "s in the puzzle one size smaller",
        takes(STATE, gives=STATE),
        World.without_largest,
        Depends.STATE,
    ),
    Word("peg(s, d)", "where disk d is (one copy only)", takes(STATE, NUMBER, gives=PEG), World.peg, Depends.STATE),
    Word(
        "stack(s, p)",
        "the sizes on p, top first",
        takes(STATE, PEG, gives=ListOf(NUMBER)),
        lambda world, state, peg: state.stacks[peg],
        Depends.STATE,
    ),
    Word(
        "top(s, p)",
        "the smallest disk on p; if there is none, one more than the number of sizes in s",
        takes(STATE, PEG, gives=NUMBER),
        World.top,
        Depends.STATE,
    ),
    Word(
        "after(s, p, q)",
        "s after the top disk of p has moved to q; a fault if the puzzle forbids that",
        takes(STATE, PEG, PEG, gives=STATE),
        World.after,
        Depends.STATE,
    ),
    Word(
        "neighbours(s)",
        "the states one legal move from s",
        takes(STATE, gives=ListOf(STATE)),
        World.neighbours,
        Depends.STATE,
    ),
    Word(
        "solves(moves, s, t)",
        "the moves are legal one after another from s, and end at t",
        signatures.of_solves,
        World.solves,
        Depends.STATE,
    ),
    Word(
        "distance(s, t)",
        "the fewest moves from s to t; with one-way moves it is not symmetric",
        takes(STATE, STATE, gives=NUMBER),
        lambda world, start, goal: world.distance(start, goal),
        Depends.STATE,
    ),
    Word(
        "on_shortest_path(x, s, t)",
        "x lies on some shortest path from s to t, ends included",
        takes(STATE, STATE, STATE, gives=BOOLEAN),
        World.on_shortest_path,
        Depends.STATE,
    ),
    Word(
        "shortest_path(s, t)",
        "the one shortest path from s to t; a fault if there are several",
        takes(STATE, STATE, gives=PATH),
        World.shortest_path,
        Depends.STATE,
    ),
    Word(
        "shortest_paths(s, t)",
        "all shortest paths from s to t",
        takes(STATE, STATE, gives=ListOf(PATH)),
        World.shortest_paths,
        Depends.STATE,
    ),
    Word(
        "count_shortest_paths(s, t)",
        "how many there are, without listing them",
        takes(STATE, STATE, gives=NUMBER),
        lambda world, start, goal: world.count_shortest_paths(start, goal),
        Depends.STATE,
    ),
    Word(
        'run("recursive", s, t) or run("merge", s)',
        "a built-in solver's path, replayed; without t it may end on any tower",
        takes(TEXT, STATE, STATE, optional=1, gives=PATH),
        lambda world, *arguments: world.run(*arguments),
        Depends.STATE,
        reads=_read_solver_name,
    ),
)
_NUMBER_WORDS = (
    _number_word("abs(x)", "the absolute value", abs),
    _number_word("floor(x)", "x rounded down", math.floor),
    _number_word("ceil(x)", "x rounded up", math.ceil),
    _number_word("sqrt(k)", "the exact [square root](#square-roots) of a rational k ≥ 0", square_root),
    _number_word(
        "binomial(m, k)", "the ways to choose k of m ≥ 0 things; 0 if k < 0 or k > m", operations.binomial, arity=2
    ),
    _number_word(
        "trailing_zeros(x)", "how many times 2 divides x, which is whole and not 0", operations.trailing_zeros
    ),
    _number_word("popcount(x)", "the number of ones in binary", operations.popcount),
    _number_word("xor(x, y)", "bitwise exclusive or", operations.xor, arity=2),
    Word(
        "range(stop) or range(start, stop, step)",
        "whole numbers, without `stop`; `step` is optional",
        takes(NUMBER, NUMBER, NUMBER, optional=2, gives=ListOf(NUMBER)),
        _without_world(lists.number_range),
        Depends.NOTHING,
    ),
    Word(
        "enumerate(xs) or enumerate(xs, start)",
        "pairs of a number and an item, counting from 0 or from `start`",
        signatures.of_enumerate,
        _without_world(lists.numbered),
        Depends.NOTHING,
    ),
)
_LOOPING_WORDS = (
    _looping_word("all(xs)", "every item is true", signatures.of_quantifier, all),
    _looping_word("any(xs)", "some item is true", signatures.of_quantifier, any),
    _looping_word("sum(xs)", "the total; of truth values, how many are true", signatures.of_sum, operations.total),
    _looping_word(
        "mean(xs)", "the average; of truth values, the share that is true", signatures.of_sum, operations.mean
    ),
    _looping_word("min(xs) or min(x, y, ...)", "the least", signatures.of_extreme, lists.least),
    _looping_word("max(xs) or max(x, y, ...)", "the greatest", signatures.of_extreme, lists.greatest),
    _looping_word("len(xs)", "the number of items; of a path, its moves", signatures.of_len, lists.length),
    _looping_word("sorted(xs)", "the items in rising order", signatures.of_sorted, lists.in_order),
    _looping_word("set(xs)", "the [set](#sets) of the items", signatures.of_set, Set),
    _looping_word("zip(xs, ys, ...)", "tuples of matching items, as far as the shortest goes", signatures.of_zip, zip),
)
WORDS = {word.name: word for word in (*_PUZZLE_WORDS, *_NUMBER_WORDS, *_LOOPING_WORDS)}


def words_of(puzzle: Puzzle) -> dict[str, Word]:
    """Gives the vocabulary together with the names of this puzzle's pegs, in small and in capital letters."""
    words = dict(WORDS)
    for peg in puzzle.all_pegs:
        for name in (peg.name, peg.name.upper()):
            words[name] = _peg_word(name, peg)
    return words
