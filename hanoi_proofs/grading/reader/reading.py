"""Settles what a list's names and numbers stand for, and says so."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from hanoi_proofs.grading.reader import columns
from hanoi_proofs.grading.reader.accounting import Account
from hanoi_proofs.grading.reader.document import Document, lines_of
from hanoi_proofs.grading.reader.lines import Text
from hanoi_proofs.grading.reader.lists import chosen_list, without_drafts
from hanoi_proofs.grading.reader.runs import Placed, Run, phrases_in, runs_of
from hanoi_proofs.grading.reader.setting import Ambiguous, Setting, Unreadable
from hanoi_proofs.grading.reader.shapes import Form, Layout
from hanoi_proofs.grading.reader.splitting import Splitter
from hanoi_proofs.grading.reader.spread import Joiner
from hanoi_proofs.grading.reader.tokens import Kind
from hanoi_proofs.grading.reader.written import Meaning, Written, moves_in


@dataclass(frozen=True)
class Habits:
    """What a text has shown of how its writer counts. It settles what another text by the same writer leaves open."""

    first_peg: int | None = None
    first_disk: int | None = None
    counts_steps: bool | None = None


@dataclass(frozen=True)
class Reading:
    """`cut` is the line at which moves were left out, if the list goes on after it."""

    moves: Callable[[], Iterator[Written]]
    count: int
    description: str
    columns: str  # As --columns takes them.
    notes: tuple[str, ...]
    stated: int | None
    cut: int | None
    habits: Habits
    names_disks_beneath: bool = False


def read(text: Text, setting: Setting, habits: Habits, may_be_empty: bool = False) -> list[Reading]:
    """One reading; or two, if some numbers could be disks or not. Raises `Unreadable` or `Ambiguous`."""
    phrases, everything = _first_pass(text, setting)
    if setting.hints.lines and not everything:
        raise Unreadable("there is nothing on the lines that --lines names")
    runs, notes = without_drafts(everything)
    document = Document(runs, setting, habits.counts_steps)
    moves, more_notes = chosen_list(document)
    found, layouts = Account(document, moves, notes + more_notes), document.layouts
    if not found.moves:
        is_blank = not any(run.shape.wording or run.shape.layout for run in everything) and not found.stated
        if not (may_be_empty or is_blank or any(run.shape.form is Form.EMPTY for run in runs)):
            where = " after the drafts" * (len(runs) < len(everything))
            raise Unreadable(f"no moves were found{where}", "if the pegs have other names, give --peg-names")
        return [Reading(lambda: iter(()), 0, "no moves", "", tuple(found.notes), found.stated, None, habits)]
    for run in found.moves:
        if run in document.misfits:
            raise run.error(f"the {len(run.shape.slots)} values of this move do not fit --columns", columns.ASK)
        if not layouts[run]:
            raise columns.too_many(run)
    choices = [{run: layouts[run][choice] for run in found.moves} for choice in (0, -1)]
    if choices[0] == choices[1]:
        return [_reading(phrases, found, choices[0], setting, _with_steps(habits, choices[0]))]
    return [_reading(phrases, found, choice, setting, habits) for choice in choices]


def _first_pass(text: Text, setting: Setting) -> tuple[Callable[[], Iterator[Placed]], list[Run]]:
    phrases = partial(phrases_in, text, splitter := Splitter(setting), setting)
    runs = runs_of(phrases(), setting)
    if any(run.shape.is_lone_disk for run in runs):
        joined = runs_of(phrases(joiner := Joiner(splitter)), setting)
        if joiner.is_whole:
            return partial(phrases, joiner), joined
    return phrases, runs


def _with_steps(habits: Habits, layouts: Mapping[Run, Layout]) -> Habits:
    for run, layout in layouts.items():
        if run.shape.layout and len(free := run.shape.layout.free) == 1 and run.count > 2:
            return replace(habits, counts_steps=layout.step == free[0])
    return habits


def _reading(
    phrases: Callable[[], Iterator[Placed]],
    found: Account,
    layouts: Mapping[Run, Layout],
    setting: Setting,
    habits: Habits,
) -> Reading:
    numbered_pegs: Counter[int] = Counter()
    disks: Counter[int] = Counter()
    kinds: dict[Kind | None, Run] = {}
    for run, layout in layouts.items():
        disks += run.columns[layout.disk].counts if layout.disk is not None else Counter()
        for place in (place for place in layout[:2] if place is not None):
            slot = run.shape.slots[place]
            kinds.setdefault(None if slot.is_disk else slot.kind, run)
            if slot.kind is Kind.NUMBER:
                (disks if slot.is_disk else numbered_pegs).update(run.columns[place].counts)
    hints, first = setting.hints, found.moves[0]
    first_peg = _first(numbered_pegs, setting.puzzle.pegs, hints.first_peg, habits.first_peg)
    if numbered_pegs and first_peg is None:
        raise kinds[Kind.NUMBER].error("the pegs may count from 0 or from 1", "give --first-peg 0 or 1", Ambiguous)
    first_disk = _first(disks, setting.sizes, hints.first_disk, habits.first_disk)
    if disks[0] and first_disk is None:
        raise first.error("the disks may count from 0 or from 1", "give --first-disk 0 or 1", Ambiguous)
    habits = replace(habits, first_peg=first_peg, first_disk=first_disk)
    shift = int(first_disk == 0)  # With no disk 0, disks count from 1 as everywhere else.

    orders = dict.fromkeys(_order(layout, len(run.shape.slots)) for run, layout in layouts.items())
    said = [f"{lines_of(found.moves)}, each move as {' or '.join(orders)}"]
    said += (_naming(kind, run, setting, first_peg) for kind, run in kinds.items())
    said += [f"disks count from {1 - shift}, the smallest"] * bool(disks)

    moves = partial(moves_in, phrases, layouts, Meaning(first_peg or 0, shift, setting.roles or ()))
    count, cut = found.count, found.cut.line if found.cut else None
    order = _order(layouts[first], len(first.shape.slots))
    return Reading(moves, count, "; ".join(said), order, tuple(found.notes), found.stated, cut, habits, None in kinds)


def _first(numbers: Counter[int], count: int, told: int | None, habit: int | None) -> int | None:
    """Things count from 0 if 0 is written more often than their number, and from 1 if less often."""
    if told is not None:
        return told
    return habit if numbers[0] == numbers[count] else int(numbers[0] < numbers[count])


def _order(layout: Layout, slots: int) -> str:
    names = {layout.step: "step", layout.disk: "disk", layout.source: "from", layout.target: "to"}
    return ",".join(names.get(place, "skip") for place in range(slots))


def _naming(kind: Kind | None, run: Run, setting: Setting, first_peg: int | None) -> str:
    pegs: Sequence[object] = setting.puzzle.all_pegs
    names: Sequence[object] = setting.hints.names
    ask = "name the pegs from a on, as in --peg-names source,spare,target"
    if kind is None:
        return "a place may be the disk beneath"
    if kind is Kind.NUMBER:
        names = range(first_peg or 0, (first_peg or 0) + len(pegs))
    elif kind is Kind.ROLE:
        if not setting.roles:
            raise run.error("the task does not say which peg has which of these roles", ask, Ambiguous)
        names, pegs = ("source", "spare", "target"), setting.roles
    elif kind is Kind.SIDE:
        if len(pegs) != 3:
            raise run.error(f"left, middle and right do not name {len(pegs)} pegs", ask, Ambiguous)
        names = ("left", "middle", "right")
    return f"pegs {', '.join(map(str, names))} are {', '.join(map(str, pegs))}" if names else "pegs are letters"
