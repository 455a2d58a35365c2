"""The method `search`: the plain search for small puzzles, and the kernel, if it is installed, for large ones."""

from collections.abc import Callable, Sequence
from functools import cached_property, wraps
from typing import TYPE_CHECKING, Concatenate, ParamSpec, TypeVar

from hanoi_proofs import limits, machine, progress
from hanoi_proofs.finite.surveys import End, Field, Layers
from hanoi_proofs.methods.search.plain import PlainSearch
from hanoi_proofs.puzzle import Move, Puzzle, State

if TYPE_CHECKING:
    from hanoi_proofs.methods.search.compiled import CompiledSearch

INSTALL = "the extra 'fast' has a compiled search that reaches much further: pip install numba"
_SMALL = 20_000  # The plain search has seen this many states before the kernel has loaded.
_MANY_VISITS, _TINY = 100_000, 200  # Loops that are repeated pay for loading it on smaller puzzles too.
_MOST_PLACEMENTS = 4_096  # Of one size. The rule is asked about each.
_MOST_STATES = 2**61  # Their numbers are machine integers.
_LIBRARIES = 250_000_000  # The bytes that Numba takes while it compiles.
_LIBRARIES_RESERVE = 450_000_000  # The bytes of addresses that they need. With too few, loading them can crash.

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


def _within_memory(
    method: Callable[Concatenate["Search", Arguments], Answer],
) -> Callable[Concatenate["Search", Arguments], Answer]:
    """If the system refuses memory that the estimate allowed, the search is out of reach all the same."""

    @wraps(method)
    def guarded(search: "Search", /, *arguments: Arguments.args, **keywords: Arguments.kwargs) -> Answer:
        try:
            return method(search, *arguments, **keywords)
        except MemoryError:
            search._plain.forget()
        # Inside the handler, this error would keep the first one alive, and with it the memory of the search.
        raise limits.OutOfReach("memory ran out during the search")

    return guarded


class Search:
    """Raises `OutOfReach` where it has too little memory."""

    def __init__(self, puzzle: Puzzle, memory: int) -> None:
        self._puzzle, self._memory = puzzle, memory
        self._plain = PlainSearch(puzzle, memory)
        self._loaded: CompiledSearch | None = None
        self._visits = 0

    @_within_memory
    def distance(self, start: State, goal: State) -> int:
        if self._is_large(start.size) and self._compiled:
            return self._compiled.distance(start, goal)
        known = self._loaded.known_distance(start, goal) if self._loaded else None
        return self._plain.distance(start, goal) if known is None else known

    @_within_memory
    def path(self, start: State, goal: State) -> Sequence[Move]:
        return ((self._is_large(start.size) and self._compiled) or self._plain).path(start, goal)

    @_within_memory
    def is_within(self, start: State, goal: State, moves: int) -> bool:
        """Whether so many moves lead from the start to the goal. No longer path is explored."""
        if self._is_large(start.size) and self._compiled:
            return self._compiled.is_within(start, goal, moves)
        return self._plain.is_within(start, goal, moves)

    def offers(self, sizes: int) -> bool:
        states = self._puzzle.count_states(sizes)
        self._visits += states
        pays = states > _SMALL or (states > _TINY and self._visits > _MANY_VISITS)
        return pays and states < _MOST_STATES and self._compiled is not None

    @_within_memory
    def layers(self, end: End) -> Layers:
        assert self._loaded
        return self._loaded.layers(end)

    @_within_memory
    def field(self, end: End) -> Field:
        assert self._loaded
        return self._loaded.field(end)

    def _is_large(self, sizes: int) -> bool:
        return sizes >= self._first_large

    @cached_property
    def _first_large(self) -> int:
        return next(sizes for sizes in range(64) if self._puzzle.count_states(sizes) > _SMALL)

    @cached_property
    def _compiled(self) -> "CompiledSearch | None":
        for_plain = self._memory // 8
        if self._puzzle.count_states(1) > _MOST_PLACEMENTS or self._memory - for_plain <= _LIBRARIES:
            return None
        if machine.within_resource_limits(_LIBRARIES_RESERVE) < _LIBRARIES_RESERVE:
            return None
        try:
            from hanoi_proofs.methods.search.compiled import CompiledSearch
        except ImportError as error:
            advice = str(error) if error.name == f"{__package__}.kernel" else INSTALL
            progress.tell(progress.Advice(advice))
            self._plain = PlainSearch(self._puzzle, self._memory, advice)
            return None
        self._plain = PlainSearch(self._puzzle, for_plain)
        # What the libraries have just reserved counts against `ulimit`.
        memory = machine.within_resource_limits(self._memory) - for_plain - _LIBRARIES
        self._loaded = CompiledSearch(self._puzzle, max(0, memory))
        return self._loaded
