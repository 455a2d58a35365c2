"""A transition system: registers, each with a value before any disk and a step for one more size of disk.

A state of the puzzle is read one size at a time. A letter is the input of one step: a number that says where the disks
of that size are. So n steps with free letters stand for every state with n sizes.
"""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import NamedTuple

from hanoi_proofs.logic.formula import Unsupported
from hanoi_proofs.methods.induction.terms import If, Term, Variable, make, substitute, variables

LetterValues = Mapping[Variable, int]
N = Variable("n")
MOST_CASES = 6_000  # For the values of the letters that are read together.


class Track(NamedTuple):
    """A state: a letter that is free at each size, or one peg throughout, and then some moves from peg to peg."""

    letter: Variable | int
    moves: tuple[tuple[int, int], ...] = ()

    def before_last_move(self) -> "Track":
        """The same track without its last move."""
        return Track(self.letter, self.moves[:-1])

    def __str__(self) -> str:
        base = self.letter.name if isinstance(self.letter, Variable) else "abc"[self.letter]
        moves = [f"~{'abc'[p]}{'abc'[q]}" for p, q in self.moves]
        return base + "".join(moves)


class Table(NamedTuple):
    """A step by cases. It has one term for each row of values of the letters, in lexicographic order."""

    letters: tuple[Variable, ...]
    cases: tuple[Term, ...]


class System:
    """Holds the registers. Certificates refer to them by name, so the names are part of their format.

    `step` gives a register's next value as a term about the registers and the letters. At each step, each letter
    is any natural number below `alphabet`. Only the finders read `unbounded`, which has the registers that grow.
    """

    def __init__(self, alphabet: int = 3) -> None:
        self.alphabet = alphabet
        self.letters: list[Variable] = []
        self.start: dict[Variable, int] = {}
        self.step: dict[Variable, Term] = {}
        self.tables: dict[Variable, Table] = {}
        self.unbounded: set[Variable] = set()
        self._variables_in: dict[Term, list[Variable]] = {}
        self.add_counter(N, 0, make("+", N, 1))
        self.power(2)  # An invariant may need it although the claim does not.

    def any_state(self) -> Track:
        """Adds a free letter. Every word of letters is a legal state, so its track stands for all states."""
        letter = Variable(f"s{len(self.letters) + 1}")
        self.letters.append(letter)
        return Track(letter)

    def add_counter(self, register: Variable, start: int, step: Term) -> None:
        """Adds a register whose value may grow without bound."""
        self.start[register] = start
        self.step[register] = step
        self.unbounded.add(register)

    def power(self, base: int) -> Variable:
        """Gives the register that holds base^n."""
        register = Variable(f"power_{base:x}")
        self.add_counter(register, 1, make("*", base, register))
        return register

    def set_step(self, register: Variable, table: Table) -> None:
        """Gives a register its step. The table is kept, so that a case can be looked up quickly."""
        self.step[register] = self._one_term(table.letters, table.cases)
        if table.letters:
            self.tables[register] = table

    def _one_term(self, letters: Sequence[Variable], cases: Sequence[Term], least: int = 0) -> Term:
        """Joins cases by binary search on the letters. The first letter has the values from `least` on."""
        if not letters:
            return cases[0]
        per_value = self.alphabet ** (len(letters) - 1)
        if len(cases) == per_value:
            return self._one_term(letters[1:], cases)
        half = len(cases) // per_value // 2
        low = self._one_term(letters, cases[: half * per_value], least)
        high = self._one_term(letters, cases[half * per_value :], least + half)
        return If(make("<=", letters[0], least + half - 1), low, high)

    def values_of(self, letters: Sequence[Variable]) -> list[dict[Variable, int]]:
        """Lists each way to give the letters values, in lexicographic order."""
        if self.alphabet ** len(letters) > MOST_CASES:
            raise Unsupported(f"{len(letters)} states of this puzzle have over {MOST_CASES:,} ways to place one size")
        rows = product(range(self.alphabet), repeat=len(letters))
        return [dict(zip(letters, row, strict=True)) for row in rows]

    def table_letters(self, term: Term) -> tuple[Variable, ...]:
        """Lists the letters by which the tables of the term's registers tell their cases apart."""
        used: set[Variable] = set()
        for register in variables(term):
            if register in self.tables:
                used.update(self.tables[register].letters)
        return tuple(letter for letter in self.letters if letter in used)

    def following(self, term: Term, values: LetterValues) -> Term:
        """Gives the term's value after one more step. `values` has a value for each of its `table_letters`."""
        steps = {register: self._step_with(register, values) for register in variables(term)}
        return substitute(term, steps)

    def _step_with(self, register: Variable, values: LetterValues) -> Term:
        if register not in self.tables:
            return self.step[register]
        letters, cases = self.tables[register]
        place = 0
        for letter in letters:
            place = place * self.alphabet + values[letter]
        return cases[place]

    def shifted(self, term: Term, shift: int) -> Term:
        """Gives the term's value at n + `shift`, or at 0 if that is negative. For a later n it must read no letter."""
        if shift < 0:
            return substitute(term, {x: self._delayed(x, -shift) for x in variables(term)})
        for _ in range(shift):
            term = self.following(term, {})
        return term

    def _delayed(self, register: Variable, lag: int) -> Variable:
        """Gives a register with the value that this one had `lag` steps ago, or else with its start value."""
        if lag == 0:
            return register
        later = self._delayed(register, lag - 1)
        delayed = Variable(f"{register.name}.{lag}", register.is_bool)
        self.start[delayed] = self.start[register]
        self.step[delayed] = later
        if register in self.unbounded:
            self.unbounded.add(delayed)
        return delayed

    def cone(self, *terms: Term) -> tuple[list[Variable], list[Variable]]:
        """Lists the registers and the letters on which the terms depend, through any number of steps."""
        pending = variables(*terms)
        seen = set(pending)
        while pending:
            step = self.step.get(pending.pop(), 0)  # A letter has no step.
            if step not in self._variables_in:
                self._variables_in[step] = variables(step)
            fresh = set(self._variables_in[step]) - seen
            pending += fresh
            seen |= fresh
        registers = [x for x in self.start if x in seen]
        letters = [x for x in self.letters if x in seen]
        return registers, letters

    def letters_in(self, term: Term) -> list[Variable]:
        """Lists the letters on which the term depends."""
        _, letters = self.cone(term)
        return letters


class Run:
    """Works out the registers on which some terms depend, step by step. Any letters have the same value each time."""

    def __init__(self, system: System, terms: Sequence[Term], letters: LetterValues | None = None) -> None:
        registers, _ = system.cone(*terms)
        self._steps = {x: system.step[x] for x in registers}
        self._start: dict[Variable, Term] = {x: system.start[x] for x in registers}
        self._letters = dict(letters or {})
        self._n = 0
        self._values = self._start

    def registers_at(self, n: int) -> dict[Variable, Term]:
        """Gives the values after n steps. It goes on from the n that was asked for last, if it can."""
        if n < self._n:
            self._n = 0
            self._values = self._start
        while self._n < n:
            known = self._values | self._letters
            self._values = {x: substitute(step, known) for x, step in self._steps.items()}
            self._n += 1
        return self._values

    def value_at(self, n: int, term: Term) -> Term:
        """Gives the value of one of the terms after n steps."""
        return substitute(term, self.registers_at(n))
