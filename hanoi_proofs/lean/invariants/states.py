"""Translates the words about states into registers. A state is a track of `induction`, read up to some size."""

from collections.abc import Callable
from typing import NamedTuple

from hanoi_proofs import limits
from hanoi_proofs.lean.automata.script import Script
from hanoi_proofs.lean.invariants.expressions import NO, YES, constant, expression_of, register
from hanoi_proofs.lean.invariants.registers import Registers
from hanoi_proofs.lean.invariants.results import Number, Steps, Truth
from hanoi_proofs.lean.invariants.tracks import DISKS, FreeState, is_a_track
from hanoi_proofs.lean.printing import explicit
from hanoi_proofs.lean.proof.constants import value_of
from hanoi_proofs.lean.proof.obstacles import Obstacle
from hanoi_proofs.lean.terms import PEGS, Call, Numeral, Term, call
from hanoi_proofs.logic import formula, nodes
from hanoi_proofs.methods.induction import terms as smt
from hanoi_proofs.methods.induction.linear import Linear
from hanoi_proofs.methods.induction.system import N, Track
from hanoi_proofs.methods.induction.translation import MOST_MOVES

_MOST_DISKS_FEWER = 16
_MOST_DISKS_MORE = 6  # Each one triples the length of the expression for a distance.


def _size_text(offset: int) -> str:
    """n plus the offset, or 0 where that would be negative."""
    return f"(k + {offset})" if offset > 0 else f"(k{' - 1' * -offset})"


class _State(NamedTuple):
    """The proof says that the state is the first letters of the track, as many as n plus `offset`."""

    track: Track
    offset: int
    proof: str


class StateWords:
    """`size_of` gives the size of a tower less n, and the proof of the size's `Ratio`."""

    def __init__(
        self, registers: Registers, script: Script, steps: Steps, size_of: Callable[[Term], tuple[int, str]]
    ) -> None:
        self._registers = registers
        self._folds = registers.folds
        self._script = script
        self._steps = steps
        self._size_of = size_of

    def truth(self, term: Term) -> Truth | None:
        """It is None unless the term is a relation between tracks."""
        match term:
            case Call("=", (left, right)) if is_a_track(left) and is_a_track(right):
                return self._equality(*self._of_one_size(left, right))
            case Call("CanMoveAlong", arguments) if is_a_track(call("after_along", *arguments)):
                return self._can_move(self._state(arguments[1]), *arguments[2:])
        return None

    def number(self, term: Term) -> Number | None:
        """It is None unless the term is a word about tracks."""
        match term:
            case Call("len", (Call("states", (size,)),)) if size == DISKS:
                power = self._registers.system.power(3)
                return Number(register(power), 1, Linear.of(power), "(Folds.Ratio.number_of_states point)")
            case Call("len", (subject,)) if is_a_track(subject):
                state = self._state(subject)
                return self._whole(self._at(N, state.offset), "length", state.proof)
            case Call("distance_along", (_, start, goal)) if is_a_track(start) and is_a_track(goal):
                return self._distance(*self._of_one_size(start, goal))
            case Call("index", (Call("peg", (subject, disk)),)) if is_a_track(subject):
                return self._peg(self._state(subject), disk)
        return None

    def _by(self, lemma: str, *arguments: str) -> str:
        return self._steps.add(" ".join([f"Folds.Reads.{lemma}", *arguments]))

    def _state(self, term: Term) -> _State:
        match term:
            case FreeState(position=position):
                track = Track(self._registers.letter(position))
                statement = f"Folds.Reads point {term.name} (.free {position}) k"
                return _State(track, 0, self._steps.add(f"show {statement} from rfl"))
            case Call("tower", (peg, height)):
                offset, ratio = self._size_of(height)
                proof = self._by("tower", ratio, explicit(peg), _size_text(_checked(offset)), "(by by_sizes point)")
                return _State(Track(PEGS.index(peg)), offset, proof)
            case Call("without_largest", (subject,)):
                state = self._state(subject)
                offset = _checked(state.offset - 1)
                return _State(state.track, offset, self._by("smaller", state.proof, _size_text(offset), "(by omega)"))
        assert isinstance(term, Call)
        _, subject, source, target = term.arguments
        state = self._state(subject)
        moved = self._moved(state.track, source, target)
        proof = self._by("after_arc" if moved else "after_no_arc", state.proof, self._arc(source, target, moved))
        return _State(moved or state.track, state.offset, proof)

    def _of_one_size(self, first: Term, second: Term) -> tuple[_State, _State]:
        one = self._state(first)
        other = self._state(second)
        if one.offset != other.offset:
            raise Obstacle("takes two states whose sizes are not evidently the same")
        return one, other

    def _moved(self, track: Track, source: Term, target: Term) -> Track | None:
        """The track with one more move, or None if the two pegs are no arc."""
        arc = (PEGS.index(source), PEGS.index(target))
        if arc not in self._registers.puzzle.arcs:
            return None
        if len(track.moves) == MOST_MOVES:
            raise Obstacle(f"makes more than {MOST_MOVES} moves one after another")
        return Track(track.letter, (*track.moves, arc))

    def _arc(self, source: Term, target: Term, moved: Track | None) -> str:
        """The two pegs, and a proof that they are an arc or are none."""
        p = explicit(source)
        q = explicit(target)
        fact = f"({p}, {q}) ∈ {self._registers.arcs} ∧ {p} ≠ {q}" if moved else f"({p}, {q}) ∉ {self._registers.arcs}"
        return f"{p} {q} {self._script.prove('arc', '', fact, 'by decide')}"

    def _can_move(self, state: _State, source: Term, target: Term) -> Truth:
        moved = self._moved(state.track, source, target)
        arc = self._arc(source, target, moved)
        if moved is None:
            return Truth(NO, False, self._by("move_on_no_arc", state.proof, arc))
        value = self._at(self._folds.has_moved(moved), state.offset)
        return value._replace(proof=self._by("move_on_arc", state.proof, arc, value.proof))

    def _equality(self, left: _State, right: _State) -> Truth:
        if left.track == right.track:
            return Truth(YES, True, self._by("equal_to_itself", left.proof, right.proof))
        same = self._folds.is_same(left.track, right.track)
        assert isinstance(same, smt.Variable)
        if self._folds.tracks[same][0] != left.track:
            turned = self._equality(right, left)
            return turned._replace(proof=self._steps.add(f"Folds.Means.of_eq (propext eq_comm) {turned.proof}"))
        value = self._at(same, left.offset)
        return value._replace(proof=self._by("equal", left.proof, right.proof, value.proof))

    def _distance(self, start: _State, goal: _State) -> Number:
        connected = self._script.prove("connected", "", f"Folds.Connected {self._registers.arcs}", "by decide")
        arguments = f"{start.proof} {goal.proof} {connected}"
        if start.track == goal.track:
            return Number(constant(0), 1, Linear(), self._by("distance_to_itself", arguments))
        distance = self._folds.distance(start.track, goal.track)
        return self._whole(self._at(distance, start.offset), "distance", arguments)

    def _peg(self, state: _State, disk: Term) -> Number:
        if disk == DISKS and state.offset == 0:
            largest = self._folds.peg_of(formula.N, state.track)
            return Number(expression_of(largest), 1, Linear.of(largest), self._by("peg_of_largest", state.proof))
        number = value_of(disk)
        if not isinstance(number, Numeral) or number.value.denominator != 1 or not 1 <= number.value <= limits.DISKS:
            raise Obstacle("follows the peg of a disk that is neither disk n of a state of n disks, nor a constant")
        value = self._at(self._folds.peg_of(nodes.number(int(number.value)), state.track), state.offset)
        position = f"(position := {number.value - 1})"
        return self._whole(value, "peg_at", position, state.proof, explicit(disk), "(by decide +kernel)")

    def _whole(self, value: Truth, lemma: str, *arguments: str) -> Number:
        """The number that a lemma gives, whose last argument is the proof from `_at`."""
        return Number(value.expression, 1, Linear.of(value.term), self._by(lemma, *arguments, value.proof))

    def _at(self, variable: smt.Term, offset: int) -> Truth:
        """The value of the register at n plus the offset, with a proof of `AtSize`. A later value reads no letter."""
        assert isinstance(variable, smt.Variable)
        registers = self._registers
        name = registers.name(variable)
        term = registers.system.shifted(variable, offset)
        if offset <= 0:
            expression = expression_of(term)
            proof = f"show Folds.AtSize point {name} {_size_text(offset)} {registers.text(expression)} from rfl"
            return Truth(expression, term, self._steps.add(proof))
        expression = register(variable)
        for _ in range(offset):
            expression = registers.following(expression, {})
        statement = f"Folds.Expr.ahead {registers.arcs} {offset} (.register {name}) = some {registers.text(expression)}"
        found = self._script.prove("ahead", "", statement, "eq_of_beq (by decide +kernel)")
        return Truth(expression, term, self._steps.add(f"Folds.AtSize.ahead point {found}"))


def _checked(offset: int) -> int:
    if not -_MOST_DISKS_FEWER <= offset <= _MOST_DISKS_MORE:
        raise Obstacle(f"has a state whose size is not between n - {_MOST_DISKS_FEWER} and n + {_MOST_DISKS_MORE}")
    return offset
