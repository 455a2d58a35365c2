"""Finds printed states: to take them out of a line, or to read the moves between them."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice

from hanoi_proofs.grading.reader import words
from hanoi_proofs.grading.reader.lines import Row
from hanoi_proofs.grading.reader.setting import Setting, Unreadable, Written

_STACK, _PEG = r"[(\[][\d\s,.]*[)\]]", words.any_of(words.PEG)
_CONTENTS = rf"(?P<disks>{_STACK}|\d[\d ,]*+(?![-→>])|(?i:empty)|-(?!>)|(?=[|,;]|$))"
_OWN = re.compile(r"<(?:[a-h]: ?\[[\d\s,.a-z]*\],? ?)+>")


def _disks(stack: str) -> list[int]:
    return list(map(int, re.findall(r"(\d{1,9})(?:\.\d+)?", stack)))


class States:
    def __init__(self, setting: Setting) -> None:
        self._setting, pegs = setting, setting.puzzle.pegs
        self._lists = re.compile(rf"""(?:[(\[{{]\s*)?(?:(?:["']?\d["']?: ?)?{_STACK}[\s,|]*+){{{pegs},}}[)\]}}]?""")
        names = "|".join(map(re.escape, setting.hints.names or (*"abcdefgh"[:pegs], *words.SIDES, *words.ROLES)))
        self._named = re.compile(rf"""(?<![^\W_])(?P<name>(?i:{names}|(?:{_PEG}) ?\d+))["'*]*\s?[:=]\s*{_CONTENTS}""")

    def match(self, text: str, at: int) -> re.Match[str] | None:
        return found if (found := self._lists.match(text, at)) and self._is_state(found[0]) else None

    def lists_in(self, line: str) -> Iterator[str]:
        return filter(self._is_state, self._lists.findall(line))

    def without_lists(self, line: str) -> str:
        return self._lists.sub(lambda found: " " if self._is_state(found[0]) else found[0], line)

    def _is_state(self, text: str) -> bool:
        """A sorted stack for each peg. They have each disk once, or heights that moves do not have."""
        puzzle, stacks = self._setting.puzzle, [_disks(stack) for stack in re.findall(_STACK, text)]
        disks, heights = sorted(disk for stack in stacks for disk in stack), set(map(len, stacks))
        if len(stacks) != puzzle.pegs or not all(sorted(stack) in (stack, stack[::-1]) for stack in stacks):
            return False
        is_whole = any(disks == sorted([*range(x, x + self._setting.sizes)] * puzzle.copies) for x in (0, 1))
        if heights in ({2}, {3}):
            return is_whole and any(peg > puzzle.pegs for stack in stacks for peg in stack[-2:])
        return is_whole or (len(heights) > 1 and heights != {2, 3})

    def without_named(self, text: str) -> str:
        """`A: [3, 2]` is part of a state if it opens the line or a bracket, or has others beside it."""
        if not (stacks := list(self._named.finditer(text := _OWN.sub(" ", text)))):
            return text
        before = text[: stacks[0].start()]
        is_first = bool(re.fullmatch(rf"(?i)[\W_]*(?:(?:{_PEG}) )?", before))
        if all(stack[0].endswith(("]", ")")) for stack in stacks):
            is_state = len(stacks) > 1 or before.endswith(("<", "{")) or is_first
        else:  # `source: 1, target: 3` is a move.
            is_state = (len(stacks) > 2 or is_first) and words.ROLES.keys().isdisjoint(x[1].lower() for x in stacks)
        return self._named.sub(" ", text) if is_state else text

    def moves(
        self, rows: Callable[[], Iterable[Row]], first_line: int, setting: Setting, is_habit: bool
    ) -> Iterator[Written]:
        """The moves between printed states. One state alone shows a move only where states are the writer's habit."""
        stacks = enumerate(setting.start.stacks if setting.start else ())
        before = Counter((disk, peg) for peg, stack in stacks for disk in stack)
        states = self.printed(row for row in rows() if row[0] >= first_line)
        first_two = list(islice(states, 2))
        if len(first_two) == 2 or is_habit:
            for number, line, state in chain(first_two, states):
                first = min((disk for disk, _ in state), default=1)
                after = Counter((setting.size_of(disk, first), peg) for disk, peg in state)
                match list((before - after).elements()), list((after - before).elements()):
                    case [(disk, source)], [(same, target)] if disk == same:
                        yield Written(disk, None, source, target, number, line)
                    case _ if before != after:
                        message = "no moves were found, and this state is not one move from that before it"
                        raise Unreadable(message, "write each move, or each state from the start on", number, line)
                before = after

    def printed(self, rows: Iterable[Row]) -> Iterator[tuple[int, str, list[tuple[int, int]]]]:
        """Each disk with its peg. Stacks come in the order of the pegs, unless they have the pegs' letters."""
        letters, stacks = self._setting.hints.names or tuple("abcdefgh"), dict[int, list[int]]()
        for number, line, text, _ in (row for row in rows if not re.search(r"(?i)\bgoal\b", row[2])):
            for stack in list(self._named.finditer(text)) or re.finditer(f"()({_STACK})", text):
                stacks[letters.index(name) if (name := stack[1].lower()) in letters else len(stacks)] = _disks(stack[2])
                if len(stacks) == self._setting.puzzle.pegs or text.startswith(">", stack.end()):
                    yield number, line, [(disk, peg) for peg, disks in stacks.items() for disk in disks]
                    stacks = {}
