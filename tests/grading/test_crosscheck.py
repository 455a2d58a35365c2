"""No list is optimal against its own text, and a failure names only an option that mends it."""

import pytest
from styles import each

from hanoi_proofs import check, solve
from hanoi_proofs.grading.reader import Text
from hanoi_proofs.grading.texts import head_of

SEVEN = list(solve(3))
LISTS = {
    "sentences": each("Move disk {d} from {p} to {q}")(SEVEN),
    "numbered": each("{k}. Move disk {d} from {p} to {q}.")(SEVEN),
    "arrows": each("{p} -> {q}")(SEVEN),
    "block": each("[{d}, {p}, {q}]", "012", ", ", "moves = [{}]")(SEVEN),
    "table": each("| {k} | {d} | {p} | {q} |", around="| Step | Disk | From | To |\n|-|-|-|-|\n{}")(SEVEN),
}


@pytest.mark.parametrize("style", LISTS)
@pytest.mark.parametrize("gap", ["\n", "\n\nGood.\n\n"])
@pytest.mark.parametrize(
    "sentence",
    [
        "Finally put the small one back on the first peg.",
        "Then the smallest disk goes to the middle rod.",
        "After that I carry the top disk over to A, just for fun.",
        "Then move it back.",
        "Swap the two smallest disks.",
        "Now move the whole tower to B.",
    ],
)
def test_a_further_move_in_prose_is_not_passed_over(style, gap, sentence):
    assert not check(LISTS[style] + gap + sentence, 3).passed


def test_the_line_that_may_be_a_move_is_named():
    result = check(LISTS["sentences"] + "\nFinally put the small one back on the first peg.", 3)
    assert (result.verdict, result.problem.line) == ("ambiguous", 8)


@pytest.mark.parametrize("style", LISTS)
@pytest.mark.parametrize(
    "sentence",
    [
        "All disks are now on peg C.",
        "The largest disk went to C only once.",
        "Never put a larger disk on a smaller one.",
        "This takes 7 moves, which is the least possible.",
    ],
)
def test_a_remark_is_no_move(style, sentence):
    assert check(f"{LISTS[style]}\n\n{sentence}", 3).verdict == "optimal"


@pytest.mark.parametrize(
    "names", [("smallest", "second smallest", "largest"), ("small", "medium", "big"), ("smallest", "middle", "biggest")]
)
def test_disks_in_words_are_checked(names):
    def written(names):
        return "\n".join(f"Move the {names[disk - 1]} disk from {p} to {q}" for disk, p, q in SEVEN)

    right, wrong = check(written(names), 3), check(written(names[::-1]), 3)
    assert (right.verdict, wrong.verdict, wrong.at) == ("optimal", "illegal", 1)
    assert f"the {names[-1]} disk is not on top" in wrong.reason


def test_a_disk_whose_number_and_words_differ_is_ambiguous():
    text = LISTS["sentences"].replace("disk 1", "the largest disk 1", 1)
    assert check(text, 3).verdict == "ambiguous"


@pytest.mark.parametrize(
    ("text", "right", "wrong", "line"),
    [
        ("step,from,to,peg0,peg1,peg2\n1,0,1,2,1,\n2,0,2,{}\n3,1,2,,,2 1", ",1,2", ",,2 1", 3),
        ("A->B\n[2] [1] []\nA->C\n{}\nB->C\n[] [] [2, 1]", "[] [1] [2]", "[1] [] [2]", 4),
        ("A->B  A: [2], B: [1], C: []\nA->C  {}\nB->C", "A: [], B: [1], C: [2]", "A: [], B: [2], C: [1]", 2),
    ],
)
def test_a_printed_state_that_the_moves_do_not_give_is_noted(text, right, wrong, line):
    agreeing, differing = check(text.format(right), 2), check(text.format(wrong), 2)
    note = f"line {line} prints a state that the moves do not give"
    assert (agreeing.verdict, differing.verdict) == ("optimal", "optimal")
    assert (note in agreeing.notes, note in differing.notes) == (False, True)


@pytest.mark.parametrize("pegs", [("source", "buff", "destination"), ("A", "X", "C"), ("home", "middle", "right")])
@pytest.mark.parametrize("template", ["Move disk {d} from {p} to {q}", "{p} -> {q}", "{p} {q}", '["{p}", "{q}"]'])
def test_beside_two_known_pegs_one_more_name_is_the_third(pegs, template):
    write = each(template, pegs)
    assert check(write(SEVEN), 3).verdict == "optimal"
    assert check(write([*SEVEN[:5], *SEVEN[:2]]), 3).verdict in ("illegal", "unfinished")


def test_a_letter_of_a_fourth_peg_is_not_the_third():
    result = check(each("{p} -> {q}", "ADC")(SEVEN), 3)
    assert (result.verdict, result.reason) == ("illegal", "the puzzle has no such peg")


@pytest.mark.parametrize(
    ("text", "disks", "given", "option"),
    [
        ("Answer: 1\nmove(2,b,1) move(1,c,2) move(2,c,3)", 2, {"largest_first": True}, "--columns disk,to,step"),
        ("disk 2 from A to B\ndisk 1 from A to C\ndisk 2 from B to C", 2, {}, "--largest-first"),
        ("A->C\nA->B\nC->B", 2, {}, "--to b"),
        ("A->B\nB->C", 1, {}, "--moves cyclic"),
        ("A->B\nA->D\nB->D", 2, {}, "--pegs 4"),
        ("X->Y\nX->Z\nY->Z", 2, {}, "--peg-names X,Y,Z"),
        (each("disk {d}: {p}->{q}")([(13 - d, p, q) for d, p, q in solve(12)]), 12, {}, "--largest-first"),
    ],
    ids=range(7),
)
def test_the_one_option_that_makes_a_list_optimal_is_named(text, disks, given, option):
    result = check(text, disks, **given)
    said = result.problem.hint if result.problem else result.reason
    assert (f"with {option} it is optimal" in said, said.count("--")) == (True, 1)


@pytest.mark.parametrize(
    "text", ["I cannot do that.", "A->C\nA->C\nB->C", "A->B\nA->C", "A->C\nC->B\nB->C\nA->B\nC->B", "Move disk 1 to"]
)
def test_no_option_is_named_that_would_not_help(text):
    result = check(text, 2)
    said = f"{result.reason} {result.problem}".replace("--lines", "")
    assert (result.passed, "--" in said) == (False, False)


def test_a_long_gap_is_narrowed_before_any_pattern_sees_it(tmp_path):
    (path := tmp_path / "gaps.txt").write_text("A ->" + " \t\xa0" * 5_000 + "C\n")
    with path.open("rb") as file:
        assert len(head_of(Text(file))) < 100
    assert check(path, 1).verdict == "optimal"
