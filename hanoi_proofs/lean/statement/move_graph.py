"""Gives the words that depend on the move rule their meaning on the spec's own puzzle."""

from dataclasses import replace

from hanoi_proofs.lean.errors import Declined
from hanoi_proofs.lean.statement.values import Untranslatable, Value
from hanoi_proofs.lean.terms import PEG, PEGS, WITH_ARCS, Call, Definition, Term, call, head_of, listed, pair_type
from hanoi_proofs.puzzle import CLASSIC, Puzzle

_ONLY_ON_THE_CLASSIC_PUZZLE = ("shortest_path", "shortest_paths", "count_shortest_paths")


def arcs_of(puzzle: Puzzle) -> Term:
    """The list of the arcs, in the order in which `neighbours` takes them."""
    return listed([call(",", PEGS[source], PEGS[target]) for source, target in puzzle.arcs], pair_type(PEG, PEG))


class MoveGraph:
    """Unless the puzzle is the classic one, it adds the definition `arcs` to those of the statement.

    Raises `Declined` for a puzzle that has no definition in Lean.
    """

    def __init__(self, puzzle: Puzzle, definitions: list[Definition]) -> None:
        if puzzle.pegs != CLASSIC.pegs:
            raise Declined(f"the definitions in Lean have three pegs, and this puzzle has {puzzle.pegs}")
        if puzzle.copies != CLASSIC.copies:
            raise Declined(
                f"the definitions in Lean have one disk of each size, and this puzzle has {puzzle.copies} copies"
            )
        self._arcs: Term | None = None
        if puzzle != CLASSIC:
            definition = Definition("arcs", (), arcs_of(puzzle))
            definitions.append(definition)
            self._arcs = Call(definition, (), definition.body.type)

    def word(self, name: str, classic: Value) -> Value:
        """The value of a word on this puzzle, given its value on the classic one."""
        if self._arcs is None:
            return classic
        if name in _ONLY_ON_THE_CLASSIC_PUZZLE:
            raise Untranslatable(f"uses the word '{name}', which Lean defines only for the classic puzzle")
        if name not in WITH_ARCS:
            return classic
        return replace(classic, term=self._with_arcs(classic.term), needs=self._with_arcs(classic.needs))

    def _with_arcs(self, term: Term) -> Term:
        head = head_of(term)
        if not isinstance(head, str) or head not in WITH_ARCS:
            return term
        assert isinstance(term, Call)
        assert self._arcs is not None
        return call(WITH_ARCS[head], self._arcs, *term.arguments)
