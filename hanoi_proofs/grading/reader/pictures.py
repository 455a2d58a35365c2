"""Takes printed states out of a line. What could as well be moves stays in."""

import re

from hanoi_proofs.grading.reader import words
from hanoi_proofs.grading.reader.setting import Setting

_STACK = r"[(\[][\d\s,.]*[)\]]"
_NAMED_STACK = (
    rf"""(?<![^\W_])(?P<name>(?i:{{}}))["'*]*\s?[:=]\s*(?:{_STACK}|\d[\d ,]*|(?i:empty)|-(?!>)|(?=[|,;]|$))"""
)
_LINE_START = re.compile(rf"[\W_]*(?:(?:{'|'.join(words.PEG)}) )?", re.IGNORECASE)
_NUMBERED_STACK = re.compile(rf"""(?P<peg>(?i:{"|".join(words.PEG)}) ?)?(?<!\d)\d+["']?: ?(?P<stack>{_STACK})""")
_OWN = re.compile(r"<(?:[a-h]: ?\[[\d\s,.a-z]*\],? ?)+>")


class States:
    def __init__(self, setting: Setting) -> None:
        self._setting, pegs = setting, setting.puzzle.pegs
        self._stacks = re.compile(rf"(?:[(\[]\s?)?(?:{_STACK}[\s,|]{{0,9}}){{{pegs},}}[)\]]?")
        names = setting.hints.names or (*"abcdefgh"[:pegs], *words.SIDES, *words.ROLES)
        self._named_stack = re.compile(_NAMED_STACK.format("|".join(map(re.escape, names))))

    def without_lists(self, line: str) -> str:
        return self._stacks.sub(lambda found: " " if self._is_state(found[0]) else found[0], line)

    def _is_state(self, text: str) -> bool:
        """One stack for each peg, each in order, with each disk once."""
        puzzle, sizes = self._setting.puzzle, self._setting.sizes
        stacks = [list(map(int, re.findall(r"(\d{1,9})(?:\.\d+)?", stack))) for stack in re.findall(_STACK, text)]
        disks = sorted(disk for stack in stacks for disk in stack)
        if len(stacks) != puzzle.pegs or len(disks) != sizes * puzzle.copies:
            return False
        could_be_moves = len(set(map(len, stacks))) == 1 and len(stacks[0]) in (2, 3)
        could_be_moves = could_be_moves and all(peg <= puzzle.pegs for stack in stacks for peg in stack[-2:])
        return (
            any(disks == [first + i // puzzle.copies for i in range(len(disks))] for first in (0, 1))
            and all(sorted(stack) in (stack, stack[::-1]) for stack in stacks)
            and not could_be_moves
        )

    def without_named(self, text: str) -> str:
        """The numbers in `text` need not be the written ones."""
        return self._without_lettered(self._without_numbered(_OWN.sub(" ", text)))

    def _without_numbered(self, text: str) -> str:
        """`1: [3, 2]` could be a step, unless it is called a peg, or stands among stacks of other heights."""
        stacks = list(_NUMBERED_STACK.finditer(text))
        heights = {len(re.findall(r"\d+", stack["stack"])) for stack in stacks}
        is_whole = len(stacks) == self._setting.puzzle.pegs and len(heights) > 1 and not heights <= {2, 3}
        is_state = is_whole or (stacks and stacks[0]["peg"] and _LINE_START.fullmatch(text, 0, stacks[0].start()))
        return _NUMBERED_STACK.sub(" ", text) if is_state else text

    def _without_lettered(self, text: str) -> str:
        """`A: [3, 2]` is part of a state if it opens the line or a bracket, or has others beside it."""
        if not (stacks := list(self._named_stack.finditer(text))):
            return text
        before, is_bracketed = text[: stacks[0].start()], all(stack[0].endswith(("]", ")")) for stack in stacks)
        is_first = bool(_LINE_START.fullmatch(before))
        if is_bracketed:
            is_state = len(stacks) > 1 or before.endswith(("<", "{")) or is_first
        else:  # `source: 1, target: 3` is a move.
            has_roles = any(stack["name"].lower() in words.ROLES for stack in stacks)
            is_state = not has_roles and (len(stacks) > 2 or is_first)
        return self._named_stack.sub(" ", text) if is_state else text
