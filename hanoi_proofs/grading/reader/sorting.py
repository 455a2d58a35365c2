"""Tells the moves from the prose that only mentions pegs, by the wording that most moves have."""

from collections import Counter
from collections.abc import Hashable, Sequence
from enum import Enum, auto
from itertools import pairwise

from hanoi_proofs.grading.reader import words
from hanoi_proofs.grading.reader.runs import Run
from hanoi_proofs.grading.reader.setting import Setting
from hanoi_proofs.grading.reader.shapes import FEW_WORDS, Form, Frame, Shape
from hanoi_proofs.grading.reader.tokens import PEGS, Kind

_OFTEN = 3


class Part(Enum):
    MOVE = auto()
    DOUBT = auto()  # It looks like a move, and is not read as one.
    MENTION = auto()  # It names two pegs, and is clearly no move of the list.
    PROSE = auto()
    REMARK = auto()  # Prose that does not end a list.


def parts_of(runs: Sequence[Run], setting: Setting) -> dict[Run, Part]:
    candidates = [run for run in runs if run.shape.form is Form.MOVE and _is_credible(run, setting)]
    counts: Counter[Hashable] = Counter()
    for run in candidates:
        counts[_style(run.shape)] += run.count

    def merit(shape: Shape) -> tuple[int, ...]:
        return (
            shape.is_directed and shape.frame is Frame.OPEN and counts[_style(shape)] >= _OFTEN,
            counts[_style(shape)],
            shape.frame is Frame.OPEN,
            shape.is_plain,
            not shape.has_a_disk_for_a_place,
            shape.peg_kind in PEGS,
            shape.is_directed,
        )

    main = max((run.shape for run in reversed(candidates)), key=merit, default=None)
    parts = {run: _part(run, main, counts[_style(run.shape)]) for run in runs}
    if setting.hints.list == "all":
        parts |= {run: Part.MOVE for run in runs if parts[run] is Part.DOUBT and run.shape.is_likely_a_move}
    commentary = _commentary(runs, main) if main else ()
    return parts | {run: _as_commentary(run, parts[run]) for run in commentary}


def _as_commentary(run: Run, part: Part) -> Part:
    return Part.MENTION if part is Part.MENTION or (run.shape.is_plain and run.shape.is_item) else Part.REMARK


def _commentary(runs: Sequence[Run], main: Shape) -> list[Run]:
    """If something else follows every move, it is a picture of the pegs or a comment, whatever values it has."""
    places = [
        place for place, run in enumerate(runs) if run.shape.form is Form.MOVE and _style(run.shape) == _style(main)
    ]
    is_spaced = all(runs[place].count == 1 for place in places) and all(b - a > 1 for a, b in pairwise(places))
    if len(places) < _OFTEN or not is_spaced or not main.is_directed:
        return []
    reach = max(b - a for a, b in pairwise(places))
    near = runs[max(0, places[0] - reach) : places[-1] + reach]
    return [run for run in near if _style(run.shape) != _style(main) and not _may_matter(run.shape)]


def _may_matter(shape: Shape) -> bool:
    names_pegs = shape.form is Form.MOVE and shape.peg_kind in PEGS
    return shape.is_directed or (names_pegs and shape.is_plain) or shape.form in (Form.ELISION, Form.SUMMARY)


def _style(shape: Shape) -> Hashable:
    """Numbered lines are one list, however each is worded."""
    return shape.is_numbered or shape.wording, shape.frame, shape.peg_kind, shape.is_directed


def _is_credible(run: Run, setting: Setting) -> bool:
    """Any sentence with two numbers has the form of a move."""
    shape = run.shape
    if shape.peg_kind is not Kind.NUMBER or shape.is_plain:
        return True
    assert shape.layout
    return all(0 <= run.first[place] <= setting.puzzle.pegs for place in shape.layout[:2] if place is not None)


def _part(run: Run, main: Shape | None, frequency: int) -> Part:
    shape = run.shape
    is_aside = shape.frame is Frame.ASIDE and not (main and main.frame is Frame.ASIDE)
    may_name_the_disk = shape.is_lone_disk or (is_aside and shape.names_a_disk and main and not main.names_a_disk)
    if shape.form is Form.STRUCK or (may_name_the_disk and (shape.form is Form.PROSE or is_aside)):
        return Part.MENTION
    if is_aside or run.recurs:
        return Part.MENTION if shape.form is Form.MOVE and (shape.is_directed or shape.is_plain) else Part.REMARK
    if shape.form is Form.MOVE and main:
        return _part_of_move(shape, main, frequency)
    if shape.form is Form.BROKEN or (shape.form is Form.PROSE and main and _is_mangled(shape, main)):
        return Part.DOUBT
    if shape.is_item and shape.slots and main and main.is_item and shape.form is not Form.SUMMARY:
        return Part.DOUBT
    return Part.MENTION if shape.form is Form.SUMMARY else Part.PROSE


def _is_mangled(shape: Shape, main: Shape) -> bool:
    """It has most of the moves' words, or it breaks off after the first few."""
    if not (shape.slots and shape.wording and main.wording) or not words.MANY.isdisjoint(shape.wording):
        return False
    usual, own = set(main.wording), set(shape.wording)
    is_alike = 3 * len(usual & own) >= 2 * len(usual) and len(own - usual) <= 2
    begins_alike = " ".join(main.wording).startswith(" ".join(shape.wording)) and not own <= words.STEP
    return is_alike or begins_alike


def _part_of_move(shape: Shape, main: Shape, frequency: int) -> Part:
    has_same_pegs = shape.peg_kind == main.peg_kind or None in (shape.peg_kind, main.peg_kind)
    if (
        shape.frame is Frame.HEADING
        and main.frame is not Frame.HEADING
        and not (shape.is_numbered and main.is_numbered)
    ):
        return Part.MENTION
    if shape.frame is Frame.QUOTED and main.frame is not Frame.QUOTED:
        return Part.DOUBT if has_same_pegs else Part.MENTION
    if shape.has_a_disk_for_a_place and shape.is_directed and main.is_directed and not main.has_a_disk_for_a_place:
        is_remark = main.is_numbered and not shape.is_numbered  # "Disk 1 goes on top of disk 2."
        return Part.MENTION if is_remark else Part.DOUBT
    is_a_list = frequency >= _OFTEN and (has_same_pegs or shape.is_directed) and not main.is_numbered
    is_bare = shape.peg_kind is Kind.NUMBER and not (shape.wording or shape.is_directed)
    if is_bare and main.is_directed and not main.is_numbered and frequency < _OFTEN:
        return Part.DOUBT
    if _style(shape) == _style(main) or shape.is_plain or is_a_list:
        return Part.MOVE
    if not has_same_pegs:
        return Part.DOUBT if shape.is_likely_a_move else Part.MENTION if shape.peg_kind in PEGS else Part.PROSE
    extra = shape.unknown - set(main.wording)
    has_the_wording = set(main.wording) <= set(shape.wording) and bool(main.wording or not extra)
    if has_the_wording and len(extra) <= FEW_WORDS * (shape.is_numbered or not main.is_numbered):
        return Part.MOVE
    is_like = shape.is_directed or shape.peg_kind in PEGS or has_the_wording or (shape.is_item and main.is_item)
    return Part.DOUBT if is_like else Part.PROSE
