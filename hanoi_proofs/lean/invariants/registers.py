"""The registers of `induction`, each with the `Register` of `Folds/Expressions.lean` that it stands for."""

from collections.abc import Callable, Sequence
from functools import partial, reduce
from itertools import pairwise
from typing import NamedTuple

from hanoi_proofs.lean.automata.script import Script
from hanoi_proofs.lean.invariants import expressions
from hanoi_proofs.lean.invariants.expressions import NO, YES, Expression, add, choice, constant, expression_of, register
from hanoi_proofs.lean.printing import explicit
from hanoi_proofs.lean.statement.move_graph import arcs_of
from hanoi_proofs.methods.induction.distance_hints import distance_hints
from hanoi_proofs.methods.induction.smallest_first import TOWERS, SmallestFirst
from hanoi_proofs.methods.induction.system import LetterValues, N, System, Track
from hanoi_proofs.methods.induction.terms import Variable, make
from hanoi_proofs.puzzle import Puzzle

PEG_NAMES = "abc"
_LONGEST_TEXT = 400  # A longer expression gets a name, since it may be a part of many others.


def natural(value: int) -> str:
    """Python refuses to write a very long number in decimal."""
    return str(value) if value.bit_length() < 10_000 else hex(value)


def integer(value: int) -> str:
    return natural(value) if value >= 0 else f"(-{natural(-value)})"


def integers(values: Sequence[int]) -> str:
    return f"[{', '.join(map(integer, values))}]"


class Recurrence(NamedTuple):
    """A sequence has the first terms `starts`. A later term is the sum of `factors` times as many terms before it."""

    factors: tuple[int, ...]
    starts: tuple[int, ...]


class Registers:
    """Writes expressions as Lean text, and takes their steps exactly as `Expr.next` does."""

    def __init__(self, puzzle: Puzzle, script: Script) -> None:
        self.puzzle = puzzle
        self.system = System()
        self.folds = SmallestFirst(self.system, distance_hints(), puzzle)
        self.arcs = script.define("arcs", "Arcs", explicit(arcs_of(puzzle)))
        self._script = script
        self._windows: dict[Recurrence, list[Variable]] = {}
        self._texts: dict[Expression, str] = {}

    def letter(self, position: int) -> Variable:
        """The letter of the free state at this position, counting from 0."""
        while len(self.system.letters) <= position:
            self.system.any_state()
        return self.system.letters[position]

    def sequence(self, recurrence: Recurrence) -> Variable:
        """The register that holds the term at n. Others hold the terms that come next."""
        if recurrence not in self._windows:
            window = [Variable(f"sequence{len(self._windows) + 1}_{i}") for i in range(len(recurrence.starts))]
            last = make("+", *(make("*", *term) for term in zip(recurrence.factors, window, strict=True) if term[0]))
            for variable, start, step in zip(window, recurrence.starts, [*window[1:], last], strict=True):
                self.system.add_counter(variable, start, step)
            self._windows[recurrence] = window
        return self._windows[recurrence][0]

    def _window_of(self, variable: Variable) -> tuple[Recurrence, list[Variable]]:
        return next((recurrence, window) for recurrence, window in self._windows.items() if variable in window)

    def text(self, expression: Expression) -> str:
        if expression not in self._texts:
            if expression.kind == "register":
                text = self._script.define("register", "Folds.Expr", f".register {self.name(expression.parts[0])}")
            else:
                parts = [integer(part) if isinstance(part, int) else self.text(part) for part in expression.parts]
                text = f"(.{expression.kind} {' '.join(parts)})"
            is_long = len(text) > _LONGEST_TEXT
            self._texts[expression] = self._script.define("part", "Folds.Expr", text) if is_long else text
        return self._texts[expression]

    def name(self, variable: Variable) -> str:
        """The `Register`."""
        if "." in variable.name:
            return f"(.before {self.name(self._later(variable))})"
        kind, _, rest = variable.name.partition("_")
        tracks = self.folds.tracks.get(variable, ())
        words = " ".join(map(self._track_text, tracks))
        match kind.rstrip("0123456789"):
            case "n":
                return ".size"
            case "power":
                return f"(.power {integer(int(rest, 16))})"
            case "sequence":
                recurrence, _ = self._window_of(variable)
                return f"(.window {integers(recurrence.factors)} {integers(recurrence.starts)} {rest})"
            case "pending":
                return f"(.pending {self._last_move(tracks[0])})"
            case "moved":
                return f"(.hasMoved {self._last_move(tracks[0])})"
            case "equal":
                return f"(.same {words})"
            case "disk":
                return f"(.atPosition {_position_in(kind)} {words})"
        return f"(.{kind} {words})"

    def _later(self, delayed: Variable) -> Variable:
        """The register whose value the delayed one takes next."""
        later = self.system.step[delayed]
        assert isinstance(later, Variable)
        return later

    def _track_text(self, track: Track) -> str:
        if track.moves:
            return f"(.moved {self._last_move(track)})"
        if isinstance(track.letter, Variable):
            return f"(.free {self.system.letters.index(track.letter)})"
        return f"(.tower {PEG_NAMES[track.letter]})"

    def _last_move(self, track: Track) -> str:
        source, target = track.moves[-1]
        return f"{self._track_text(track.before_last_move())} {PEG_NAMES[source]} {PEG_NAMES[target]}"

    def following(self, expression: Expression, values: LetterValues) -> Expression:
        """The value after one more disk, where the free letters have these values."""
        done: dict[Expression, Expression] = {}

        def step(part: Expression) -> Expression:
            if part.kind == "register":
                return self._step(part.parts[0], values)
            if part not in done:
                done[part] = Expression(part.kind, tuple(x if isinstance(x, int) else step(x) for x in part.parts))
            return done[part]

        return step(expression)

    def _step(self, variable: Variable, values: LetterValues) -> Expression:
        now = register(variable)
        kind = variable.name.partition("_")[0]
        if "." in variable.name:
            return register(self._later(variable))
        if variable == N:
            return add(now, constant(1))
        if kind == "power":
            return expressions.scale(int(variable.name.partition("_")[2], 16), now)
        if kind.startswith("sequence"):
            return self._next_term(variable)
        with_letter = partial(self._with_letter, values)
        s, *others = self.folds.tracks[variable]
        match kind.rstrip("0123456789"):
            case "distance":
                return with_letter(s, lambda x: with_letter(others[0], lambda y: self._routes(s, others[0], x, y)))
            case "equal":
                return with_letter(s, lambda x: with_letter(others[0], lambda y: now if x == y else NO))
            case "pending":
                return with_letter(s.before_last_move(), lambda x: NO if x in s.moves[-1] else now)
            case "moved":
                may_move = choice(now, YES, expression_of(self.folds.is_pending(s)))
                return with_letter(s.before_last_move(), lambda x: may_move if x == s.moves[-1][0] else now)
            case "largest":
                return with_letter(s, constant)
        is_next = expressions.is_zero(expressions.difference(register(N), constant(_position_in(kind))))
        return choice(is_next, with_letter(s, constant), now)

    def _next_term(self, variable: Variable) -> Expression:
        recurrence, window = self._window_of(variable)
        if variable != window[-1]:
            return register(window[window.index(variable) + 1])
        terms = [expressions.scale(k, register(x)) for k, x in zip(recurrence.factors, window, strict=True)]
        return reduce(lambda rest, term: add(term, rest), reversed(terms), constant(0))

    def _with_letter(self, values: LetterValues, track: Track, result: Callable[[int], Expression]) -> Expression:
        if not track.moves:
            return result(values[track.letter] if isinstance(track.letter, Variable) else track.letter)
        source, target = track.moves[-1]

        def after_the_move(peg: int) -> Expression:
            if peg != source:
                return result(peg)
            return choice(expression_of(self.folds.is_pending(track)), result(target), result(peg))

        return self._with_letter(values, track.before_last_move(), after_the_move)

    def _routes(self, start: Track, goal: Track, x: int, y: int) -> Expression:
        """The distance with one more disk, which must go from `x` to `y`."""

        def length(*stops: int) -> Expression:
            places = [start, *(TOWERS[peg] for peg in stops), goal]
            legs = [expression_of(self.folds.distance(*leg)) for leg in pairwise(places)]
            return reduce(add, [*legs, constant(len(stops))]) if stops else legs[0]

        third = 3 - x - y
        arcs = self.puzzle.arcs
        if x == y:
            return length()
        if (x, y) not in arcs:
            return length(y, x)
        if (x, third) in arcs and (third, y) in arcs:
            return expressions.minimum(length(third), length(y, x))
        return length(third)


def _position_in(kind: str) -> int:
    """The position of the disk that a fold such as `disk2` follows."""
    return int(kind.removeprefix("disk")) - 1
