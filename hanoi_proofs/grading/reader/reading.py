"""Settles what a list's names and numbers stand for, and gives its moves."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from operator import itemgetter

from hanoi_proofs.grading.reader.accounting import Account
from hanoi_proofs.grading.reader.lists import Listed
from hanoi_proofs.grading.reader.runs import Run, Values, lines_of
from hanoi_proofs.grading.reader.setting import Ambiguous, Habits, OnDisk, Setting, Unreadable, Written
from hanoi_proofs.grading.reader.shapes import Layout
from hanoi_proofs.grading.reader.sizes import named_disk
from hanoi_proofs.grading.reader.tokens import Kind

_KEPT = 10_000
_ASK = "name the values of a move in order, as in --columns step,disk,from,to"


@dataclass(frozen=True)
class Reading:
    moves: Callable[[], Iterator[Written]]
    count: int
    description: str
    habits: Habits
    notes: tuple[str, ...] = ()
    stated: int | None = None
    cut: int | None = None  # The line at which moves were left out, if the list goes on after it.
    names_disks_beneath: bool = False
    doubt: Unreadable | None = None  # The refusal, should it disagree with the first reading.
    is_rival: bool = False  # It disagrees only by solving the task better than the first reading does.
    if_short: Unreadable | None = None  # The refusal, should it be too short for a solution: it may be a part of one.
    if_solved: Unreadable | None = None
    text: Sequence[Run] = ()  # All runs after the drafts, whether they are moves or not.
    runs: Sequence[Run] = ()  # Those that the moves are read from.


@dataclass(eq=False)
class Interpreter:
    """`notes` are about the text as a whole."""

    setting: Setting
    habits: Habits
    notes: list[str]
    _spelt: dict[Listed, list[str]] = field(default_factory=dict)

    def has(self, whole: Listed, part: Listed, at_the_start: bool = False) -> bool:
        """Whether the one's moves stand in a row among the other's. Disks are compared if both name them."""
        spellings = list(zip(self._spell(whole), self._spell(part), strict=False))
        return bool(spellings) and all(x.startswith(y) if at_the_start else y in x for x, y in spellings)

    def _spell(self, found: Listed) -> list[str]:
        """Its first moves as text, without their disks and with them. An excerpt need not show how pegs count."""
        if found not in self._spelt:
            self._spelt[found], habits = [], self.habits._replace(first_peg=self.habits.first_peg or 0)
            with suppress(Unreadable, IndexError):
                moves = list(islice(self._reading({x: x.layouts[0] for x in found.moves}, habits).moves(), _KEPT))
                has_disks = isinstance(moves[0].disk, int)
                self._spelt[found] = ["".join(str(x[i:4]) for x in moves) for i in (2, 0)[: 1 + has_disks]]
        return self._spelt[found]

    def readings(self, found: Listed) -> list[Reading]:
        """One reading; or two, if some numbers could be disks or not."""
        account, habits = Account(found, self.setting.sizes), self.habits
        for run in (run for run in account.moves if not run.layouts):
            if self.setting.hints.columns:
                raise run.error(f"the {len(run.shape.slots)} values of this move do not fit --columns", _ASK)
            raise run.error("which of these numbers are the disk and the pegs is not clear", _ASK, Ambiguous)
        first, second = ({run: run.layouts[choice] for run in account.moves} for choice in (0, -1))
        for run, layout in first.items() if first == second else ():
            if run.shape.layout and len(free := run.shape.layout.free) == 1 and run.count > 2:
                habits = habits._replace(counts_steps=layout.step == free[0])
        notes, cut = (*self.notes, *account.notes), account.cut
        reading = replace(self._reading(first, habits), notes=notes, stated=account.stated, cut=cut, text=found.text)
        is_bare = all(x.shape.is_a_bare_pair for x in first) and reading.count > 2 and not self.setting.hints.columns
        if is_rival := first == second and is_bare:  # `2 -> 3` may take disk 2 to peg 3.
            second = {run: Layout(None, x.target, x.source, x.step) for run, x in first.items()}
        hint = "give --columns " + " or ".join(_order(*next(iter(x.items()))) for x in (first, second))
        doubt = Ambiguous("the number in each move may or may not be its disk", hint)
        with suppress(Unreadable) if is_rival else nullcontext():
            if first != second:
                return [reading, replace(self._reading(second, habits), cut=cut, doubt=doubt, is_rival=is_rival)]
        return [reading]

    def _reading(self, layouts: Mapping[Run, Layout], habits: Habits) -> Reading:
        setting, hints, runs = self.setting, self.setting.hints, list(layouts)
        numbered_pegs, disks, kinds = Counter[int](), Counter[int](), dict[Kind | None, Run]()
        for run, layout in layouts.items():
            disks.update(run.seen[layout.disk] if layout.disk is not None else ())
            for place in (place for place in layout[:2] if place is not None):
                kind = None if place in run.shape.disks else run.shape.slots[place]
                kinds.setdefault(kind, run)
                if kind in (None, Kind.NUMBER):
                    (numbered_pegs if kind else disks).update(run.seen[place])
        first_peg = _first(numbered_pegs, setting.puzzle.pegs, hints.first_peg, habits.first_peg)
        if numbered_pegs and first_peg is None:
            raise kinds[Kind.NUMBER].error("the pegs may count from 0 or from 1", "give --first-peg 0 or 1", Ambiguous)
        first_disk = _first(disks, setting.sizes, hints.first_disk, habits.first_disk)
        if disks[0] and first_disk is None:
            raise runs[0].error("the disks may count from 0 or from 1", "give --first-disk 0 or 1", Ambiguous)
        habits = habits._replace(first_peg=first_peg, first_disk=first_disk)
        orders = dict.fromkeys(_order(run, layout) for run, layout in layouts.items())
        said = [f"{lines_of(runs)}, each move as {' or '.join(orders)}"]
        said += (_naming(kind, run, setting, first_peg or 0) for kind, run in kinds.items())
        end = "largest, but from the smallest in this report" if hints.largest_first else "smallest"
        said += [f"disks count from {int(first_disk != 0)}, the {end}"] * bool(disks)
        moves, count = partial(self._moves, layouts, habits), sum(run.count for run in runs)
        return Reading(moves, count, "; ".join(said), habits, names_disks_beneath=None in kinds, runs=runs)

    def _moves(self, layouts: Mapping[Run, Layout], habits: Habits) -> Iterator[Written]:
        for run, layout in layouts.items():
            known, key = dict[object, tuple[object, ...]](), itemgetter(*(i for i in layout[:3] if i is not None))
            for number, line, values in run.phrases():
                if (fields := known.get(key(values))) is None:
                    fields = self._fields(run, layout, values, habits)
                    if len(known) < _KEPT and not self.setting.puzzle.labelled:  # 2.1 equals 2.2.
                        known[key(values)] = fields
                yield tuple.__new__(Written, (*fields, number, line))

    def _fields(self, run: Run, layout: Layout, values: Values, habits: Habits) -> tuple[object, ...]:
        """The first four of `Written`."""

        def place(i: int) -> int | OnDisk:
            kind = run.shape.slots[i]
            if i in run.shape.disks:
                return OnDisk(self.setting.size_of(values[i], habits.first_disk))
            if kind is Kind.ROLE and self.setting.roles:
                return self.setting.roles[values[i]]
            return values[i] - (habits.first_peg or 0) * (kind is Kind.NUMBER)

        disk = None if layout.disk is None else values[layout.disk]
        size = None if disk is None else self.setting.size_of(disk, habits.first_disk)
        source = None if layout.source is None else place(layout.source)
        named = named_disk(run.shape.wording, self.setting.sizes)
        if named and size is None:
            return named, None, source, place(layout.target)
        if named and size not in named.sizes and not habits.wordings:  # A program may mean the largest of a part.
            raise run.error(f"disk {disk} is not the {named.name} disk", "", Ambiguous)
        return size, getattr(disk, "label", None), source, place(layout.target)


def _first(numbers: Counter[int], count: int, told: int | None, habit: int | None) -> int | None:
    """Things count from 0 if 0 is written more often than their number, and from 1 if less often."""
    shown = habit if numbers[0] == numbers[count] else int(numbers[0] < numbers[count])
    return shown if told is None else told


def _order(run: Run, layout: Layout) -> str:
    names = {layout.step: "step", layout.disk: "disk", layout.source: "from", layout.target: "to"}
    return ",".join(names.get(place, "skip") for place in range(len(run.shape.slots)))


def _naming(kind: Kind | None, run: Run, setting: Setting, first_peg: int) -> str:
    numbers = [str(peg + first_peg) for peg in setting.puzzle.all_pegs]
    namings = {Kind.NUMBER: numbers, Kind.ROLE: ["source", "spare", "target"], Kind.SIDE: ["left", "middle", "right"]}
    if not (names := namings.get(kind, setting.hints.names) if kind else ()):
        return "pegs are letters" if kind else "a place may be the disk beneath"
    if len(pegs := (setting.roles or ()) if kind is Kind.ROLE else setting.puzzle.all_pegs) != len(names):
        hint = "name the pegs from a on, as in --peg-names source,spare,target"
        raise run.error(f"the task does not say which pegs are {', '.join(names)}", hint, Ambiguous)
    return f"pegs {', '.join(names)} are {', '.join(map(str, pegs))}"
