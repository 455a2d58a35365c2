"""The registers of a claim: each has a value before any disk, and a rule for reading one more."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import product

from hanoi_proofs.methods.induction import folds
from hanoi_proofs.methods.induction.terms import And, If, Not, Term, Variable, make, substitute, variables

N = Variable("n")


@dataclass(frozen=True)
class Track:
    """A state: a letter that is free at each disk, or one peg throughout, and then moves between pairs of pegs."""

    letter: Variable | int
    moves: tuple[tuple[int, int], ...] = ()

    def __str__(self) -> str:
        base = self.letter.name if isinstance(self.letter, Variable) else "abc"[self.letter]
        return base + "".join(f"~{'abc'[p]}{'abc'[q]}" for p, q in self.moves)


@dataclass
class System:
    """Certificates refer to registers by name, so the names are part of their format."""

    start: dict[Variable, int] = field(default_factory=lambda: {N: 0})
    step: dict[Variable, Term] = field(default_factory=lambda: {N: make("+", N, 1)})
    unbounded: set[Variable] = field(default_factory=lambda: {N})
    letters: list[Variable] = field(default_factory=list)
    alphabet: int = 3  # A letter is a natural number below this.
    _read_by: dict[Term, list[Variable]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.power(2)  # An invariant may need it although the claim does not.

    def any_state(self) -> Track:
        self.letters.append(Variable(f"s{len(self.letters) + 1}"))
        return Track(self.letters[-1])

    def power(self, base: int) -> Variable:
        register = Variable(f"power_{base:x}")
        self.start[register], self.step[register] = 1, make("*", base, register)
        self.unbounded.add(register)
        return register

    def read(self, fold: folds.Fold, *tracks: Track) -> Term:
        """The fold's value on these tracks."""
        return fold.value(*self._registers(fold, tracks))

    def _registers(self, fold: folds.Fold, tracks: tuple[Track, ...]) -> list[Variable]:
        prefix = "_".join([fold.name, *map(str, tracks)])
        registers = [Variable(f"{prefix}.{name}", isinstance(value, bool)) for name, value in fold.start.items()]
        if registers[0] not in self.start:
            self.start.update(zip(registers, fold.start.values(), strict=True))
            self.unbounded.update(r for r, name in zip(registers, fold.start, strict=True) if name in fold.unbounded)
            for case in product(*map(_endings, tracks)):
                conditions, earlier, letters = zip(*case, strict=True)
                for register, value in zip(
                    registers, fold.step(*self._registers(fold, earlier), *letters), strict=True
                ):
                    self.step[register] = If(And(*conditions), value, self.step.get(register, value))
        return registers

    def cone(self, *terms: Term) -> tuple[list[Variable], list[Variable]]:
        """The registers and the letters on which the terms depend."""
        found = variables(*terms)
        seen = set(found)
        for variable in found:
            if (step := self.step.get(variable, 0)) not in self._read_by:
                self._read_by[step] = variables(step)
            fresh = [x for x in self._read_by[step] if x not in seen]
            found += fresh
            seen.update(fresh)
        return [x for x in self.start if x in seen], [x for x in self.letters if x in seen]


class Run:
    """The values of a term as disks are added, each with these letters."""

    def __init__(self, system: System, term: Term, letters: Mapping[Variable, Term] | None = None) -> None:
        self._system, self._term, self._letters = system, term, dict(letters or {})
        self._start: dict[Variable, Term] = {x: system.start[x] for x in system.cone(term)[0]}
        self._n, self._values = 0, self._start

    def value_at(self, n: int) -> Term:
        return substitute(self._term, self.registers_at(n))

    def registers_at(self, n: int) -> dict[Variable, Term]:
        if n < self._n:
            self._n, self._values = 0, self._start
        for _ in range(self._n, n):
            known = self._values | self._letters
            self._values = {x: substitute(self._system.step[x], known) for x in self._start}
        self._n = n
        return self._values


def _endings(track: Track) -> Iterator[tuple[Term, Track, Term]]:
    """The cases for a track with one more disk: a condition, the track of the earlier disks, and the new letter.

    If the new disk can make a move then it is the smallest that can, and the earlier disks have not made it.
    """
    if not track.moves:
        yield True, track, track.letter
        return
    for condition, earlier, letter in _endings(replace(track, moves=track.moves[:-1])):
        moves, moved = folds.move(*track.moves[-1], letter)
        yield And(condition, Not(moves)), replace(earlier, moves=earlier.moves + track.moves[-1:]), letter
        yield And(condition, moves), earlier, moved
