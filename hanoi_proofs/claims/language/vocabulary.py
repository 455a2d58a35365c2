"""The words of the language. A new word is one entry here: name, doc line, type, meaning, and what it depends on."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from hanoi_proofs.claims.language import signatures
from hanoi_proofs.claims.language.signatures import Signature, takes
from hanoi_proofs.claims.language.types import BOOLEAN, NUMBER, PATH, PEG, STATE, TEXT, ListOf, Type
from hanoi_proofs.claims.meaning import operations
from hanoi_proofs.claims.meaning.roots import square_root
from hanoi_proofs.claims.meaning.values import Path, Set, Value, stored
from hanoi_proofs.claims.meaning.world import World
from hanoi_proofs.claims.source import closest
from hanoi_proofs.notation.states import NotationError, read_state
from hanoi_proofs.puzzle import Peg, Puzzle
from hanoi_proofs.solvers import SOLVERS, Solver, solver_named


class Depends(Enum):
    """What a word's value depends on, besides the numbers, pegs and sequences among its arguments."""

    NOTHING = auto()
    STATE = auto()  # It takes or gives a state, but does not read the spec's n.
    N = auto()


@dataclass(frozen=True, eq=False)
class Word:
    """A constant, which has a type, or a function, which has a signature. `meaning` takes the `World` first."""

    usage: str
    doc: str
    typing: Type | Signature
    meaning: Callable[..., Value]
    depends: Depends
    size_argument: int | None = None  # The place of an optional argument that stands in for the spec's n.
    loops: bool = False  # It only loops over its arguments, so they need not be stored.
    reads: Callable[[str, Puzzle], Value] | None = None  # Reads its first argument, if that is text in quotes.
    shows: Callable[..., Path] | None = None  # Gives a path that explains its value.

    @property
    def name(self) -> str:
        return self.usage.partition("(")[0]

    def reads_n(self, arguments: int) -> bool:
        return self.depends is Depends.N and (self.size_argument is None or arguments <= self.size_argument)


def _plain(function: Callable[..., Value]) -> Callable[..., Value]:
    return lambda world, *arguments: function(*arguments)


def _read_solver(name: str, puzzle: Puzzle) -> Solver:
    try:
        return solver_named(name)
    except ValueError as error:
        raise NotationError(str(error), 0, len(name), closest(name, SOLVERS)) from None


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
    Word("index(p)", "a peg's place, from 0", takes(PEG, gives=NUMBER), _plain(int), Depends.NOTHING),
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
        "distance(s, t)",
        "the fewest moves from s to t; with one-way moves it is not symmetric",
        takes(STATE, STATE, gives=NUMBER),
        World.distance,
        Depends.STATE,
        shows=World.path_through,
    ),
    Word(
        "on_shortest_path(x, s, t)",
        "x lies on some shortest path from s to t, ends included",
        takes(STATE, STATE, STATE, gives=BOOLEAN),
        World.on_shortest_path,
        Depends.STATE,
        shows=World.path_near,
    ),
    Word(
        "shortest_path(s, t)",
        "the one shortest path from s to t; a fault if there are several",
        takes(STATE, STATE, gives=PATH),
        World.shortest_path,
        Depends.STATE,
        shows=World.shortest_path,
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
        World.count_shortest_paths,
        Depends.STATE,
    ),
    Word(
        'run("recursive", s, t) or run("merge", s)',
        "a built-in solver's path, replayed; without t it may end on any tower",
        takes(TEXT, STATE, STATE, optional=1, gives=PATH),
        World.run,
        Depends.STATE,
        reads=_read_solver,
        shows=World.run,
    ),
)
_NUMBER_WORDS = (
    Word("abs(x)", "the absolute value", takes(NUMBER, gives=NUMBER), _plain(abs), Depends.NOTHING),
    Word("floor(x)", "x rounded down", takes(NUMBER, gives=NUMBER), _plain(math.floor), Depends.NOTHING),
    Word("ceil(x)", "x rounded up", takes(NUMBER, gives=NUMBER), _plain(math.ceil), Depends.NOTHING),
    Word(
        "sqrt(k)",
        "the exact [square root](#square-roots) of a rational k ≥ 0",
        takes(NUMBER, gives=NUMBER),
        _plain(square_root),
        Depends.NOTHING,
    ),
    Word(
        "binomial(m, k)",
        "the ways to choose k of m ≥ 0 things; 0 if k < 0 or k > m",
        takes(NUMBER, NUMBER, gives=NUMBER),
        _plain(operations.binomial),
        Depends.NOTHING,
    ),
    Word(
        "trailing_zeros(x)",
        "how many times 2 divides x, which is whole and not 0",
        takes(NUMBER, gives=NUMBER),
        _plain(operations.trailing_zeros),
        Depends.NOTHING,
    ),
    Word(
        "popcount(x)",
        "the number of ones in binary",
        takes(NUMBER, gives=NUMBER),
        _plain(operations.popcount),
        Depends.NOTHING,
    ),
    Word(
        "xor(x, y)",
        "bitwise exclusive or",
        takes(NUMBER, NUMBER, gives=NUMBER),
        _plain(operations.xor),
        Depends.NOTHING,
    ),
    Word(
        "range(stop) or range(start, stop, step)",
        "whole numbers, without `stop`; `step` is optional",
        takes(NUMBER, NUMBER, NUMBER, optional=2, gives=ListOf(NUMBER)),
        _plain(operations.numbers),
        Depends.NOTHING,
    ),
    Word(
        "enumerate(xs) or enumerate(xs, start)",
        "pairs of a number and an item, counting from 0 or from `start`",
        signatures.of_enumerate,
        _plain(operations.numbered),
        Depends.NOTHING,
    ),
)
_LOOPING_WORDS = tuple(
    Word(usage, doc, signature, _plain(function), Depends.NOTHING, loops=True)
    for usage, doc, signature, function in list[tuple[str, str, Signature, Callable[..., Value]]](
        [
            ("all(xs)", "every item is true", signatures.of_quantifier, all),
            ("any(xs)", "some item is true", signatures.of_quantifier, any),
            ("sum(xs)", "the total; of truth values, how many are true", signatures.of_sum, operations.total),
            ("mean(xs)", "the average; of truth values, the share that is true", signatures.of_sum, operations.mean),
            ("min(xs) or min(x, y, ...)", "the least", signatures.of_extreme, operations.extreme(min)),
            ("max(xs) or max(x, y, ...)", "the greatest", signatures.of_extreme, operations.extreme(max)),
            ("len(xs)", "the number of items; of a path, its moves", signatures.of_len, operations.length),
            ("sorted(xs)", "the items in rising order", signatures.of_sorted, lambda xs: tuple(sorted(stored(xs)))),
            ("set(xs)", "the [set](#sets) of the items", signatures.of_set, Set),
            ("zip(xs, ys, ...)", "tuples of matching items, as far as the shortest goes", signatures.of_zip, zip),
        ]
    )
)
WORDS = {word.name: word for word in (*_PUZZLE_WORDS, *_NUMBER_WORDS, *_LOOPING_WORDS)}


def words_of(puzzle: Puzzle) -> dict[str, Word]:
    """The vocabulary, with the names of this puzzle's pegs."""

    def named(name: str, peg: Peg) -> Word:
        return Word(name, "a peg", PEG, lambda world: peg, Depends.NOTHING)

    return WORDS | {name: named(name, peg) for peg in puzzle.all_pegs for name in (peg.name, peg.name.upper())}
