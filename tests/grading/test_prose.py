"""Prose in and around a list neither adds a move to it, nor hides a fault in it."""

import json

import pytest
from styles import each

from hanoi_proofs import check, solve

SEVEN = list(solve(3))
SENTENCES = each("Move disk {d} from {p} to {q}")(SEVEN).splitlines()
STEPS = each("{k}. Move disk {d} from {p} to {q}.")(SEVEN)
ARROWS = each("{p} -> {q}")(SEVEN)
OUTLINE = ["Move the top 2 disks from A to B", "Move disk 3 from A to C", "Move the 2 disks from B to C"]


def beneath(heading, item):
    parts = (SENTENCES[:3], SENTENCES[3:4], SENTENCES[4:])
    return "\n".join(
        heading.format(k, title) + "".join(f"\n{item.format(i, line)}" for i, line in enumerate(part, 1)) + "\n"
        for k, (title, part) in enumerate(zip(OUTLINE, parts, strict=True), 1)
    )


@pytest.mark.parametrize(
    "written",
    [
        beneath("**Step {}: {}**", "- {1}"),
        beneath("{}. **{}:**", "   - {1}"),
        beneath("### Step {}: {}", "{}. {}"),
        "".join(f"{k}. {line}.\n" for k, line in enumerate(OUTLINE, 1)) + f"\nIn full:\n{STEPS}",
        each("**Move {k}:** {p} → {q}\nMove disk {d} from {p} to {q}.")(SEVEN),
        f"{STEPS} Disk 1 goes on top of disk 2.",
        f"{STEPS}\n   - Disk 1 goes on top of disk 2.",
        f"To move disk 3 from A to C, we must first clear it.\n\n{ARROWS}",
        f'Each is a sentence, e.g. "Move disk 1 from A to B".\n{ARROWS}',
        f"Disks: 1 (smallest), 2 (middling)\n\n{ARROWS}",
        STEPS.replace("2. ", "2. ~~Move disk 2 from A to C~~ "),
        STEPS.replace("2. ", "2. Move disk 2 from A to C? No, that is illegal.\n2. "),
        each("Move disk {d} from source {p} to destination {q}", ["Source", "Spare", "Destination"])(SEVEN),
        each("Mover disco {d} de {p} a {q}", ["Origen", "Auxiliar", "Destino"])(SEVEN),
        each("Move disk {d} (size {d}) from {p} to {q}")(SEVEN),
        f"{ARROWS}\n\\boxed{{7}}\nPuzzle solved from A to C.",
        f"Is this right: {', '.join(ARROWS.splitlines())}?",
        f"{STEPS[:-1]}, right?",
        f"<s>{ARROWS}</s>",
        f"{ARROWS}\nThis is actually the minimum. Sorry for the earlier mistake.",
        f"{ARROWS}\nMove sequence complete: all 3 disks moved from A to C.",
        each("{p} -> {q} (instead of the other)")(SEVEN),
        each("{p} -> {q}\n(disk {d})", around="Largest disk: 3\n{}")(SEVEN),
        each("{k}. To move disk {d}, take it from {p} to {q}")(SEVEN),
        each("|{k}|{p}->{q}|", around="|Move|State transition|\n{}")(SEVEN),
        each("|{k}|{p}|{q}||", around="|Step|From|To|Comment|\n{}\n|End|||All solved|")(SEVEN),
        json.dumps({"n": 3, "source": "A", "target": "C", "moves": ", ".join(ARROWS.splitlines())}, indent=2),
        each("{q};{p}", around="Destino;Origen\n{}")(SEVEN),
        f"{ARROWS}\nFinal answer:\n" + each("Mueve el disco {d} de {p} a {q}")(SEVEN),
    ],
)
def test_prose_about_the_moves_adds_none(written):
    result = check(written, 3)
    assert (result.verdict, result.moves) == ("optimal", 7), result


@pytest.mark.parametrize(
    "template",
    [
        "Disk {d}:\n{p} -> {q}",
        "### Step {k}: Move disk {d}\n{p} -> {q}",
        "Take disk {d}\nfrom {p} to {q}",
        "Step {k}:\n  Disk: {d}\n  From: {p}\n  To: {q}\n",
        "{k}. {p} -> {q}\n   Move disk {d} from {p} to {q}",
    ],
)
def test_a_disk_on_a_line_beside_its_pegs_is_checked(template):
    right, wrong = (check(each(template)([*SEVEN[:6], SEVEN[6]._replace(disk=disk)]), 3) for disk in (1, 2))
    assert (right.verdict, right.moves, wrong.verdict, wrong.at) == ("optimal", 7, "illegal", 7)


@pytest.mark.parametrize("template", ["{p} -> {q}\ndisk {d}", "{p} -> {q} (disk {d} goes on top)"])
def test_a_disk_that_is_not_checked_is_noted(template):
    result = check(each(template)(SEVEN), 3)
    assert (result.verdict, "disk" in result.reading, len(result.notes)) == ("optimal", False, 1)


def test_values_after_each_move_that_could_be_a_move_are_noted():
    assert "lines 2, 4" in check(each("Move disk {d} from {p} to {q}\n[1, 0, 0]")(SEVEN), 3).notes[0]


@pytest.mark.parametrize(
    "written",
    [
        *(f"Move disk {disk} from A to C" for disk in ("1 and disk 2", "1 and 2", "1, 2", "None", "0.5", "{n}")),
        *(
            f"Move disk 1 from A to C{more}"
            for more in (
                " along with disk 2",
                "? No.",
                ". Actually, make that B.",
                " (correction: to B)",
                " — sorry, I mean B",
                " and back",
                " (twice)",
                "\nMove all disks to B",
                "\nUndo the last move",
                "\n\nFinal answer:\nMueve el disco 1 de A a B",
                "\nFinal answer: A to B, then done.",
            )
        ),
        "~~Move disk 1 from A to C~~",
        json.dumps([{"disk": disk, "from": "A", "to": "C"} for disk in (None, 1)], indent=2),
        '[{"disk": null, "from": "A", "to": "C"}]',
        "<think>\nMove disk 1 from A to C\nHmm, let me double che",
        "| Disk | From | To | Note |\n| 1 | A | C | |\n| 1 | C | A | All done |",
        "| Piece | From | To | Note |\n| 2 | A | C | the only one |",
    ],
)
def test_a_move_that_is_mangled_or_taken_back_is_not_optimal(written):
    assert not check(written, 1).passed


@pytest.mark.parametrize("disk", ["Disk {d}", "Move disk {d}", "{d} (small)"])
@pytest.mark.parametrize(
    ("head", "row"),
    [
        ("| Step | Piece | From | To |", "| {k} | ? | {p} | {q} |"),
        ("| Step | Move | Explanation |", "| {k} | {p} -> {q} | ? |"),
        ("", '{{"action": "?", "from": "{p}", "to": "{q}"}}'),
    ],
)
def test_a_disk_in_a_field_of_any_name_is_checked(head, row, disk):
    write = each(row.replace("?", disk), around=f"{head}\n{{}}")
    right, wrong = (check(write([*SEVEN[:6], SEVEN[6]._replace(disk=disk)]), 3) for disk in (1, 2))
    assert (right.verdict, wrong.verdict, wrong.at) == ("optimal", "illegal", 7)


@pytest.mark.parametrize(
    "written",
    [
        f"{STEPS}\nMove disk 2 from A to C",
        f"{STEPS}\nA -> C",
        f"Step 1: Move disk 2 from A to C\n{ARROWS}",
        f"{ARROWS}\nC -> A?",
        STEPS.replace("\n", f"\n{SENTENCES[0]}\n", 1),
        each("Disk: {d}\nFrom: {p}\nTo: {q}", around="{}\n\nFrom: C\nTo: A")(SEVEN),
        each("|{k}|1|{p}|{q}|", around="|Step|Disk state|From|To|\n{}")(SEVEN),
        each("|{p}->{q}|x|", around="|Move|State|\n{}\n||Move disk 1 from C to A|")(SEVEN),
        each("Disk: {d}\nFrom: {p}\nTo: {q}", around="{}\nDisk: 1\nFrom: C")(SEVEN),
        each("|{p}->{q}|x|", around="|Move|State|\n{}\n||C->A|")(SEVEN),
        each("|{k}|{p}->{q}|disk 1|", around="|Step|Move|State change|\n{}")(SEVEN),
    ],
)
def test_what_is_set_aside_hides_no_fault(written):
    assert not check(written, 3).passed


def test_columns_that_are_named_are_all_kept():
    assert check("|Disk|From|To|Time|\n|1|A|C|12 s|", 1, columns="disk,from,to,skip").passed
