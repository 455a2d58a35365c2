"""The words that the reader knows. It needs none of them to read a list whose lines are worded alike.

They settle what word order cannot, and tell prose from moves. Chinese and Japanese go by single characters.
"""

import re


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


DISK = _set("disk disc ring plate size scheibe disque disco schijf диск 盘 盤 원판 원반")
TOWER = _set("tower stack turm")  # A peg if a value stands beside it, and otherwise its disks.
PEG = TOWER | _set("peg rod pole post pillar pin column stick needle")
STEP = _set("step no zug schritt paso étape passo шаг ход")
STEP_AFTER, CLASSIFIER = _set("步 次 手 回"), _set("号 號 个 個 番 번")
FROM = _set("from off von de desde da depuis van från fra с со из 从 從")
TO = _set("to onto into on nach auf vers à sur para hacia naar till til на 到 至")
THIRD = _set("using via through")
MOVE = _set("move moves moved moving put place take transfer shift bring send carry goes pick lift")
SIZE = _set("small smallest smaller medium large largest larger big biggest")
FILLER = SIZE | _set(
    "the a top of it and then now next first second third fourth fifth sixth seventh last lastly finally "
    "again back up number 子"
)
KNOWN = DISK | PEG | STEP | FROM | TO | THIRD | MOVE | FILLER

# A phrase with one of these is about the task, several disks or what not to do. It is no move.
TASK = _set("task objective problem")
PHASE, NOT = _set("phase stage part"), _set("not cannot can't can’t don't don’t never nicht")
MANY = (
    TASK
    | PHASE
    | NOT
    | _set(
        "disks discs rings plates pegs rods towers all entire whole subtower recursively formula "
        "scheiben disques discos dischi schijven диски дисков башню"
    )
)
COUNT = _set("moves steps züge zügen schritte movimientos pasos mouvements coups mosse movimentos ходов 步 手 回 次")
TOTAL = _set("total count cost length")

SOURCE = _set("source src start origin origen origem origine")
SPARE = _set("spare aux auxiliary auxiliar auxiliaire helper temp temporary buffer intermediate via")
TARGET = _set("target destination dest dst goal end destino")
ROLES = {word: place for place, words in enumerate((SOURCE, SPARE, TARGET)) for word in words}
SIDES = {"left": 0, "middle": 1, "center": 1, "centre": 1, "mid": 1, "right": 2}
NUMERALS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")

# The heads of a table's columns.
HEADS = {
    word: name
    for name, group in {"step": STEP | {"move", "#"}, "disk": DISK, "from": FROM | SOURCE, "to": TO | TARGET}.items()
    for word in group
}
ACTION = _set("move action operation instruction")
STATE = _set("state configuration")
REMARK = _set("explanation reason reasoning why note notes comment comments remark remarks purpose")

# A field of JSON with a text, unless its key says that it holds the list.
TEXT_FIELD = r'"(?!moves|steps|solution|answer)\w+": ?"((?:[^"\\]|\\.)*)",?'

ODD_NUMBER = "fraction"  # The word that a number becomes if it is not whole, or is huge.

# The words of a phrase that changes a move after it is written.
SECOND_THOUGHT = re.compile(
    r"^(?:wait |no )?(?:actually|sorry)\b|\b(?:correction|oops|undo|i meant?|and back|twice$)\b"
)

_DRAFTS = "(?:think|thinking|reasoning|scratchpad)"
START_OF_DRAFTS = re.compile(rf"^\s*<{_DRAFTS}>", re.IGNORECASE)
END_OF_DRAFTS = re.compile(f"</{_DRAFTS}>", re.IGNORECASE)
FINAL = re.compile(
    r"<(?:final_?)?answer>|\\boxed|^[\W_]*answer[*_ ]*(?::|$)|\bfinal[ _](?:answer|solution|list|sequence|move list)\b"
    r"|endgültige (?:antwort|lösung)|réponse finale|re?sp(?:ue|o)sta final|risposta finale"
    r"|окончательный ответ|最[终終](?:答案|回答)|최종 답",
    re.IGNORECASE,
)
ELISION = re.compile(
    r"\\[lcv]?dots|\b(?:and so (?:on|forth)|etc|usw|omitted|truncated"
    r"|repeat (?:steps?|moves?)|\d+ more)\b|以此类推|省略",
    re.IGNORECASE,
)
