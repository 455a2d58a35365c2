"""Writes the claim that a program is optimal, in the claim language.

A recursion becomes definitions that give its moves, and a path that fails gives an illegal move. A loop becomes the
claim that each round makes the next moves of the shortest path, and that it ends with that path.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from hanoi_proofs.puzzle import Peg
from hanoi_proofs.python.moves import MOVES, SILENT, Moves, Rule
from hanoi_proofs.python.terms import LAP, MADE, Number, names_in
from hanoi_proofs.python.trees import Entry, Failure, Fork, Leaf, Loop, Splice, Step, Tree, leaves, nodes
from hanoi_proofs.python.values import Stop


@dataclass(frozen=True)
class Claim:
    text: str
    definitions: dict[str, str]


def claim_of(moves: Moves, start: Peg | None, goal: str) -> Claim:
    """`start` is the peg of the first tower, or None for every state. `goal` is the text of the last tower."""
    if not any(isinstance(node, Loop) for node in nodes(moves.top)):
        return _RecursionWriter(moves).claim(start, goal)
    if start is None:
        raise Stop("a loop whose length depends on n is read only if it starts from a tower")
    return _LoopWriter().claim(moves.top, f"tower({start})", goal)


def _choice(tree: Tree, write_end: Callable[[Tree], str]) -> str:
    if not isinstance(tree, Fork):
        return write_end(tree)
    yes = _choice(tree.yes, write_end)
    no = _choice(tree.no, write_end)
    if yes == no == "False":
        return "False"
    if isinstance(tree.yes, Fork):
        yes = f"({yes})"
    return f"{yes} if {_without_counting(str(tree.condition))} else {no}"


def _without_counting(condition: str) -> str:
    """Says that a stack is empty or full in words that automata decide much sooner than they compare a count."""
    found = re.fullmatch(r"len\(stack\((path\.states\[[^][]*\]), (\w)\)\) (.*)", condition)
    if not found:
        return condition
    state, peg, comparison = found.groups()
    is_full = f"{state} == tower({peg})"
    forms = {"== 0": f"top({state}, {peg}) > n", ">= 1": f"top({state}, {peg}) <= n", "== n": is_full, ">= n": is_full}
    return forms.get(comparison, condition)


class _RecursionWriter:
    def __init__(self, moves: Moves) -> None:
        self._moves = moves
        steps = [entry for tree in moves.trees for entry in _entries(tree) if isinstance(entry, Step)]
        self._names_disks = any(step.disk is not None for step in steps)
        if self._names_disks and any(step.disk is None for step in steps):
            raise Stop("some of its moves name their disk, and others do not")
        self._names: dict[Rule, str] = {}
        for name, channel in moves.rules:
            earlier = sum(other == name for other, _ in self._names)
            self._names[name, channel] = (
                f"{name}_{'silent' if channel == SILENT else 'part'}{earlier}" if earlier else name
            )
        self._on_the_start = self._rules_on_the_start()

    def _rules_on_the_start(self) -> set[Rule]:
        """The rules that look at the start, directly or through their calls."""
        rules = self._moves.rules
        found = {rule for rule, tree in rules.items() if "s" in _names_in(tree)}
        while True:
            callers = {rule for rule, tree in rules.items() if found.intersection(_rules_in(tree))}
            if callers <= found:
                return found
            found |= callers

    def claim(self, start: Peg | None, goal: str) -> Claim:
        definitions = {}
        if start is None:
            text = f"all(solves(moves(s), s, {goal}) and len(moves(s)) == distance(s, {goal}) for s in states)"
            definitions["moves(s)"] = _choice(self._moves.top, self._list)
        else:
            text = f"solves(moves, tower({start}), {goal}) and len(moves) == distance(tower({start}), {goal})"
            definitions["moves"] = _choice(self._moves.top, self._list)
            if self._on_the_start or "s" in _names_in(self._moves.top):
                definitions["s"] = f"tower({start})"
        for rule, tree in self._moves.rules.items():
            definitions[self._call(rule, "k")] = _choice(tree, self._list)
        return Claim(text, definitions)

    def _call(self, rule: Rule, size: object) -> str:
        return f"{self._names[rule]}({'s, ' if rule in self._on_the_start else ''}{size})"

    def _list(self, end: Tree) -> str:
        if not isinstance(end, Leaf):
            return "[(0, a, a)]" if self._names_disks else "[(a, a)]"
        return " + ".join(map(self._part, end.outputs[MOVES])) or "[]"

    def _part(self, entry: Entry) -> str:
        if isinstance(entry, Splice) and entry.call:
            return self._call((entry.call.name, entry.channel), entry.call.size)
        assert isinstance(entry, Step)
        disk = f"{entry.disk}, " if self._names_disks else ""
        return f"[({disk}{Peg(entry.source)}, {Peg(entry.target)})]"


def _entries(tree: Tree) -> list[Entry]:
    return [entry for leaf in leaves(tree) for entry in leaf.outputs[MOVES]]


def _rules_in(tree: Tree) -> list[Rule]:
    return [(entry.call.name, entry.channel) for entry in _entries(tree) if isinstance(entry, Splice) and entry.call]


def _names_in(tree: Tree) -> frozenset[str]:
    return names_in(*(node.condition.left for node in nodes(tree) if isinstance(node, Fork)))


@dataclass(frozen=True)
class Lap:
    """The moves before a loop, and how many moves each round of a lap makes. Any path that differs is not read."""

    before: tuple[Entry, ...]
    counts: tuple[int, ...]

    def made_before(self, place: int, lap: Number) -> Number:
        return len(self.before) + sum(self.counts) * lap + sum(self.counts[:place])

    def steps_of(self, end: Tree, place: int) -> Sequence[Step] | Failure:
        """The moves of one path through a round, and on to the end of the program if it leaves the loop."""
        if not isinstance(end, Leaf):
            return end if isinstance(end, Failure) else Failure(0, "a loop within a loop is not read")
        entries = end.outputs[MOVES]
        if end.repeats and (len(entries) != self.counts[place] or not sum(self.counts)):
            return Failure(end.place, "a round of the loop is read only if it always makes the same number of moves")
        if not end.repeats:
            if _before_the_loop(end) != self.before:
                return Failure(end.place, "the moves of the loop are not put out as they were made")
            entries = entries[len(self.before) + 1 :]
        steps = [entry for entry in entries if isinstance(entry, Step)]
        if len(steps) < len(entries) or not all(isinstance(entry, Step) for entry in self.before):
            return Failure(end.place, "a program is read if a recursion or a loop makes its moves, but not both")
        return steps


def _before_the_loop(leaf: Leaf) -> tuple[Entry, ...] | None:
    entries = leaf.outputs[MOVES]
    places = [place for place, entry in enumerate(entries) if isinstance(entry, Splice) and entry.call is None]
    return entries[: places[0]] if places else None


def lap_of(loop: Loop) -> Lap:
    """Guesses from the paths. Where they differ, the guess is that a round makes some moves."""
    before = next(filter(None, (_before_the_loop(leaf) for leaf in leaves(loop) if not leaf.repeats)), ())
    counts = []
    for tree in loop.rounds:
        lengths = [len(leaf.outputs[MOVES]) for leaf in leaves(tree) if leaf.repeats]
        counts.append(max(lengths, key=lambda length: (length > 0, lengths.count(length)), default=0))
    return Lap(before, tuple(counts))


class _LoopWriter:
    """Round r of lap t is reached after j moves. If those were right and j < total, `round_r(t, j)` must hold.

    A round that goes on after the last move needs `last_r`, which says that the next round leaves the loop at once.
    """

    def __init__(self) -> None:
        self._definitions: dict[str, str] = {}
        self._loops = 0

    def claim(self, top: Tree, start: str, goal: str) -> Claim:
        self._definitions = {"path": f"shortest_path({start}, {goal})", "total": "len(path)", "laps": "total"}
        if "s" in _names_in(top):
            self._definitions["s"] = start
        return Claim(_choice(top, self._whole), self._definitions)

    def _whole(self, end: Tree) -> str:
        if isinstance(end, Loop):
            return self._loop(end)
        entries = end.outputs[MOVES] if isinstance(end, Leaf) else None
        if entries is None or not all(isinstance(entry, Step) for entry in entries):
            return "False"
        return " and ".join([f"total == {len(entries)}", *_matches(entries, 0)])

    def _loop(self, loop: Loop) -> str:
        self._loops += 1
        lap = lap_of(loop)
        rounds = []
        for place, tree in enumerate(loop.rounds):
            self._define_round(lap, place, tree)
            made = lap.made_before(place, LAP)
            rounds.append(f"({made} >= total or {self._name('round', place)}(t, {made}))")
        each_lap = f"all({' and '.join(rounds)} for t in range(laps + 1))"
        return " and ".join([*self._going_on(lap.before, 0, 0, 0), each_lap])

    def _name(self, kind: str, place: int) -> str:
        return f"{kind}_{self._loops}_{place}"

    def _define_round(self, lap: Lap, place: int, tree: Tree) -> None:
        def write_end(end: Tree, is_last: bool) -> str:
            steps = lap.steps_of(end, place)
            repeats = isinstance(end, Leaf) and end.repeats
            if isinstance(steps, Failure) or (is_last and repeats):
                return "False"
            if not repeats:
                return " and ".join([f"{MADE + len(steps)} == total", *_matches(steps, MADE)])
            laps, following = divmod(place + 1, len(lap.counts))
            return " and ".join(self._going_on(steps, MADE, following, LAP + laps))

        self._definitions[f"{self._name('round', place)}(t, j)"] = _choice(tree, lambda end: write_end(end, False))
        self._definitions[f"{self._name('last', place)}(t, j)"] = _choice(tree, lambda end: write_end(end, True))

    def _going_on(self, steps: Sequence[Entry], made: Number, place: int, lap: Number) -> list[str]:
        """Says that these are the next moves, and that the round which follows ends the loop if they are the last."""
        after = made + len(steps)
        ending = f"({after} < total or {self._name('last', place)}({lap}, {after}))"
        return [f"{after} <= total", *_matches(steps, made), ending]


def _matches(steps: Sequence[Entry], made: Number) -> list[str]:
    parts = []
    for place, step in enumerate(steps):
        if not isinstance(step, Step):
            return ["False"]
        move = f"path[{made + place}]"
        parts += [f"{move}.source == {Peg(step.source)}", f"{move}.target == {Peg(step.target)}"]
        if step.disk is not None:
            parts.append(f"{move}.disk == {step.disk}")
    return parts
