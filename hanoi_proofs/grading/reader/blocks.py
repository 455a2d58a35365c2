"""Hands each line to the parser that takes it: for literals, tables, plans, YAML or source code."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import cycle

from hanoi_proofs.grading.reader import words
from hanoi_proofs.grading.reader.lines import CODE, Lines, Row, Text, remembered
from hanoi_proofs.grading.reader.literals import OPENER, Literals
from hanoi_proofs.grading.reader.shapes import Form
from hanoi_proofs.grading.reader.splitting import Splitter
from hanoi_proofs.grading.reader.tables import Tables

_PLAN = re.compile(
    r"(?i)\s*+(?:(?:step )?\s*([\d.]+):\s*)?\(?\s*[a-z][\w-]*((?: +[a-z][\w-]*){3,})\s*\)?(?:\s*[\[(][\d.]+[\])])?\s*"
)
_PLACE = re.compile(rf"(d|dis[ck])[-_]?(\d+)|(?:[pr]|{'|'.join(words.PEG)})[-_]?(\d|[a-h])")
_FIELD = re.compile(r"""(\w+): ["']?(.*?)["']? *$""", re.MULTILINE)
_ITEM = re.compile(r" *- \w+: .*(?:\n +\w+: .*)*")  # Of a list in YAML.
_CODE = re.compile(
    r"\s*(?:(?:(?:async|export|pub) )?(?:def|fn|func|fun|function|procedure|sub) \w+ ?[({<]|class \w+.*[:{]\s*$|#!/"
    r"|import [\w.]+(?:[;,]| as |$)|from [\w.]+ import |#include|\((?:defun|define|defn) |\w+ ::? .*(?:->.*\[|=.*=>)"
    r"|(?:(?:public|private|static) )*(?:void|int|long) \w+ ?\(|\w+ ?(?:=|<-) ?(?:function|lambda)\b|if __name__"
    r"|(?:const|let|var) \w+ = .*=>|(?:for|while|if) ?\(.*\) ?\{|for [\w, ()]+ in .*:\s*$|\w+\(.*\) ?(?::-|\{$)"
    r"""|(?:print\w*|puts|echo|console\.log|System\.out\.\w+|(?:std::)?cout <<)[ (]+f?["']"""
    r"|\w+ ?\(n,.*\):\s*$|.*\]\](?: ?\* ?\d|\[-?\d*:))"
)
_MORE_CODE = re.compile(r"\s|$|[{}#@)]|//|/\*|end\b|[\w.]+\(|[\w, ]+ = (?!\[\s*(?:[\[({\"']|$))|\w+ [\w ]+ = ")
_NO_DIGITS = str.maketrans("123456789", "0" * 9)
Parser = Callable[[int, str, Lines], Iterable[Row] | None]


def rows_of(text: Text, splitter: Splitter) -> Iterator[Row]:
    lines, tables, in_table = Lines(text, splitter.setting.hints.line_ranges), Tables(splitter), False
    literals = Literals(splitter, tables)
    yaml = partial(_yaml, remembered(lambda x: tables.record(dict(_FIELD.findall(x))) or " ".join(x.split())))

    @lru_cache(256)
    def parsers(line: str) -> list[Parser]:
        """Those that may take a line like this one. Most lines of a long list differ only in their digits."""
        digits = cycle("012345678")  # The heads of the pegs differ.
        tests: dict[Parser, object] = {
            _code: _CODE.match(line),
            tables.begin: tables.header_in(re.sub("0", lambda _: next(digits), line)),
            literals.rows: OPENER.search(line),
            _plan: _PLAN.fullmatch(line) and "0" in line,
            yaml: re.match(r" *- \w+: \S+ *$", line),
        }
        return [parser for parser, may_fit in tests.items() if may_fit]

    for number, line in lines:
        for parser in parsers(line.translate(_NO_DIGITS)):
            if rows := parser(number, line, lines):
                in_table = in_table or parser == tables.begin
                yield from rows
                break
        else:
            yield (in_table and tables.row(number, line)) or (number, line, line, False)


def _yaml(spell: Callable[[str], str], number: int, line: str, lines: Lines) -> list[Row]:
    text = lines.extended(number, line, _ITEM.fullmatch)
    item = (_ITEM.match(text) or [line])[0]
    lines.put_back(number + item.count("\n"), text[len(item) :])
    return [(number, " ".join(item.split()), spell(item), True)] if "\n" in item else []


def joined(rows: Iterable[Row], splitter: Splitter) -> Iterator[Row]:
    """Joins a line that has only a disk to the next one or two, if they make it a move."""
    held: list[Row] = []
    for row in rows:
        shapes = [shape for shape, _ in splitter.phrases(row[2]) if shape.slots]
        if 0 < len(held) < 3 and shapes and not any(shape.disks for shape in shapes):
            held.append(row)
            text = " ".join(part[2].strip().lstrip("#-*• ").rstrip(":") for part in held)
            if [shape.form for shape, _ in splitter.phrases(text) if shape.slots] == [Form.MOVE]:
                yield held[0][0], text, text, False
                held = []
        elif row[2].strip():
            yield from held
            held = [row] if len(shapes) == 1 and shapes[0].is_lone_disk else []
            yield from [] if held else [row]
    yield from held


def _plan(number: int, line: str, lines: Lines) -> list[Row]:
    return [(number, line, action, True)] if (action := _action(line)) else []


@remembered
def _action(line: str) -> str:
    """One on a disk and two places, as planners print it. Its other arguments are left aside."""
    found = _PLAN.fullmatch(line)
    arguments = found[2].lower().split() if found else []
    places = [place for argument in arguments if (place := _PLACE.fullmatch(argument))]
    if not (found and len(places) == 3 and places[0][1] and words.KNOWN.isdisjoint(arguments)):
        return ""
    step = f"step {found[1]}: " if (found[1] or "").isdigit() else ""
    return step + "move " + " ".join(f"d{x[2]}" if x[1] else f"peg {x[3]}" for x in places)


def _code(number: int, line: str, lines: Lines) -> Iterator[Row]:
    """It goes on while lines are indented or are statements. A list that is assigned at the margin is not code."""
    yield number, line, CODE, False
    for later, text in lines:
        if "```" in text or not (_MORE_CODE.match(text) or _CODE.match(text)):
            return lines.put_back(later, text)
