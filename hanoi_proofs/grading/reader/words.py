"""The words that the reader knows. It needs none of them to read a list whose lines are worded alike.

They settle what word order cannot, and tell prose from moves. Chinese and Japanese go by single characters.
"""

import re
from collections.abc import Iterable

from hanoi_proofs.grading.reader.sizes import SIZE_WORDS


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def any_of(choices: Iterable[str]) -> str:
    return "|".join(sorted(choices))


def words_of(name: str) -> list[str]:
    """As in `from_peg`, `srcPeg` and `peg0`."""
    return re.findall(r"[^\W\d_]+|\d+|#", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())


DISK = _set("disk disc ring plate size scheibe disque disco schijf диск 盘 盤 원판 원반")
TOWER = _set("tower stack turm")  # A peg if a value stands beside it, and otherwise its disks.
PEG = TOWER | _set("peg rod pole post pillar pin column stick needle")
STEP = _set("step no zug schritt paso étape passo шаг ход")
STEP_AFTER = _set("步 次 手 回")
FROM = _set("from off von de desde da depuis van från fra с со из 从 從")
TO = _set("to onto into on nach auf vers à sur para hacia naar till til на 到 至")
THIRD = _set("using via through")
MOVE = _set("move moves moved moving put place take transfer shift bring send carry goes pick lift")
FILLER = SIZE_WORDS | _set(
    "the a top of it and then now next first second third fourth fifth sixth seventh last lastly finally "
    "again back up number 子"
)
KNOWN = DISK | PEG | STEP | FROM | TO | THIRD | MOVE | FILLER

# A phrase with one of these is about the task, several disks or what not to do. It is no move.
TASK = _set("task objective problem")
PHASE, NOT = _set("phase stage part"), _set("not cannot can't can’t don't don’t never nicht")
PLURALS = _set("disks discs rings plates pegs rods towers scheiben disques discos dischi schijven диски дисков")
MANY = TASK | PHASE | NOT | PLURALS | _set("all entire whole subtower recursively formula башню")
COUNT = _set("moves steps züge zügen schritte movimientos pasos mouvements coups mosse movimentos ходов 步 手 回 次")
TOTAL = _set("total count cost length")

SOURCE = _set("source src start origin origen origem origine")
SPARE = _set("spare aux auxiliary auxiliar auxiliaire helper temp temporary buffer intermediate via")
TARGET = _set("target destination dest dst goal end destino")
ROLES = {word: place for place, words in enumerate((SOURCE, SPARE, TARGET)) for word in words}
_DIRECTIONS = {"via": THIRD | SPARE, "to": TO | TARGET | {"->"}, "from": FROM | SOURCE | {"<-"}}
DIRECTIONS = {word: direction for direction, group in _DIRECTIONS.items() for word in group}
SIDES = {"left": 0, "middle": 1, "center": 1, "centre": 1, "mid": 1, "right": 2}
NUMERALS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")

# What a column or a field holds, by the first word of its name.
_HEADS = {
    "step": STEP | _set("# id index nr turn"),
    "disk": DISK | {"piece"},
    "from": FROM | SOURCE,
    "to": TO | TARGET,
    "action": _set("move action operation instruction"),
    "remark": _set("explanation reason reasoning why note notes comment comments remark remarks purpose"),
    "skip": _set("time timestamp duration elapsed cost score reward valid legal remaining"),
}
HEADS = {word: name for name, group in _HEADS.items() for word in group}
STATE = _set("state configuration pegs towers rods stacks board")
LIST_KEY = re.compile("moves|steps|solution|answer", re.IGNORECASE)

ODD_NUMBER = "fraction"  # The word that a number becomes if it is not whole, or is huge.
_ODD_DISK = rf"\1 {ODD_NUMBER}"
# Other ways to write a move, each with the plain way. The digits in the text are not those that were written.
SPELLINGS = {
    r"\\(?:text|mathrm|mathbf|textbf)\{([^{}]*)\}": r" \1 ",
    r"\\(?:(?:begin|end)\{\w+\*?\}(?:\{[^{}]*\})?|item\b|hline|\w+rule)": " ",
    r"(?i)(?<![^\W_])d(?=\d|_\{?\d|\[\d+\])": "disk ",
    r"(?i)(?<![^\W_])[ptr](?=\d|_\{?\d|\[\d+\])": "peg ",
    r"(\d+) ?[号號个個番번] ?[\u3040-\u9fff]?(?:盘|盤|원판\b|원반\b)": r" disk \1 ",
    r"(?i)(?:^ *|(?<=\d[a-h])[,; ]+)(\d+) ?([a-h])(?=[,; ]+\d+ ?[a-h]\b|[,;. ]*$)": r"disk \1 to peg \2;",  # `1B`
    r"^(\W*(?:[^\W\d]+ )?#?\d+) ?(?:/|of) ?\d+(?=\W* .*\w)": r"\1 /",  # `Move 3 of 7`
    r"\?(?=\W{0,9}(?i:no|nope|not)\b)": " not?",  # `A to C? No.`
    r"(?i)\bmiddle(?=(?:[- ]sized?)? (?:dis[ck]|ring|one)\b)": "medium",  # It is a size here, and not a peg.
    # A move has one disk, with a number.
    r"""(?i)(dis[ck])(?: |["']: ?["']?)(?:\{\w*\}|(?:%[ds]|none|null|nan|n/a|infinity|undefined)\b)""": _ODD_DISK,
    r"(?i)(dis[ck]) \d+(?:,? and (?:dis[ck] )?\d+|,? (?:dis[ck] )?\d+(?= from))": _ODD_DISK,
    r"(?i)(along with dis[ck]) \d+": _ODD_DISK,
}

# The words of a phrase that changes a move after it is written.
SECOND_THOUGHT = re.compile(r"^(wait |no )?(actually|sorry)\b|\b(correction|oops|undo|i meant?|and back|twice$)\b")

# A sentence before a list that makes it a draft; one after it that takes it back; and one that may do so.
DRAFT = re.compile(
    r"(?i)^(?!.*\bfinal\b).*(?:\bdraft\b|\b(?:first|initial|wrong|naive) (?:try|attempt)|\bfor (?:example|instance)"
    r"|\be\.g\.)|^\W*(?:an )?example\b"
)
EXAMPLE = re.compile(r"(?i)\b(?:\d+[- ]dis[ck]s?|n ?= ?\d|base case|format|like|such as|example)\b")
TAKEN_BACK = re.compile(
    r"(?i)(?<!if )\b(?:that|this|above|(?:move|step) \d+)(?: list| answer| solution| sequence)?(?:['’]s| is| was| has)"
    r" (?:actually |all |just |only )?(?:wrong|incorrect|not (?:quite )?(?:right|correct)|an? (?:mistake|error|draft))"
    r"|\bI(?: have|['’]ve)? made (?:an?|some|several) (?:mistake|error)|\bI take (?:that|it) back|\bscratch that"
    r"|\blet(?: me|['’]s) (?:correct|fix|redo|restart|revise|start (?:over|again)|try again)|^\W*(?:oops|correction)\b"
    r"|\b(?:ignore|disregard) (?:that|this|the (?:above|list|previous))|\bcorrected (?:list|solution|sequence|answer)"
)
HESITATION = re.compile(
    r"(?i)\b(?:wait|actually|instead|rather|alternatively|another (?:way|solution)|sorry|apolog|mistake|wrong|incorrect"
    r"|error|invalid|revised|corrected|fixed|replace|should be|thought|re(?:do|try|calculat|comput|consider|writ)"
    r"|start (?:over|again|from scratch)|falsch|faux|erreur|ошибк)|^\W*(?:no|or|hmm)\b|错|間違"
)
# Hesitation between two lists takes the first back, unless it only looks for a fault or offers a choice.
OPEN = re.compile(r"(?i)\b(?:if|no|any|or|rather|without|avoid|common)\b(?!,)|verif|check|altern|other [ws]")

DRAFTS = "(?:think|thinking|reasoning|scratchpad)"
FINAL = re.compile(
    r"(?i)\bfinal[ _](?:answer|solution|list|sequence|move list)\b|^[\W_]*answer[*_ ]*(?::|$)|<(?:final_?)?answer>"
    r"|\\boxed|endgültige (?:antwort|lösung)|réponse finale|re?sp(?:ue|o)sta final|risposta finale"
    r"|окончательный ответ|最[终終](?:答案|回答)|최종 답"
)
ELISION = re.compile(
    r"(?i)\\[lcv]?dots|\b(?:and so (?:on|forth)|etc|usw|omitted|truncated|repeat (?:steps?|moves?)|\d+ more)\b"
    r"|以此类推|省略"
)
