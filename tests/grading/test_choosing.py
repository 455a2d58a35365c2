"""Which list a text means, and what a text with no moves is."""

import json

import pytest
from styles import each

from hanoi_proofs import check, solve

SEVEN = list(solve(3))
FAULTY = [*SEVEN[:3], (3, 0, 1), *SEVEN[4:]]
triples = each("[{d}, {p}, {q}]", "012", ", ", "moves = [{}]")
steps = each("{k}. Move disk {d} from peg {p} to peg {q}", "012")
BLOCKS = [
    triples,
    each("  [{d}, {p}, {q}],  # step {k}", "012", around="```python\nmoves = [\n{}\n]\n```"),
    each("{k},{p},{q},3 2,,1", "012", around="step,from_peg,to_peg,peg0,peg1,peg2\n{}"),
    each('{{"disk": {d}, "from": {p}, "to": {q}}}', "012"),
]
PLAN = "1. Get the top 2 disks on peg 1.\n2. Move disk 3 from peg 0 to peg 2.\n3. Get the 2 disks onto peg 2."


@pytest.mark.parametrize("write", [*BLOCKS, steps])
@pytest.mark.parametrize(
    "frame",
    [
        f"My plan:\n{PLAN}\n\nAll moves:\n@",
        f"@\n\nIn short:\n{PLAN}",
        "@\n\nOnce more:\n@",
        f"It starts like this:\n{steps(SEVEN[:2])}\n\nHere is the rest too:\n@",
        f"First attempt:\n{triples(FAULTY[:5])}\n\nBetter:\n@",
        f"{triples(FAULTY[:5])}\nThat is wrong.\n\n@",
        f"With 2 disks it would be {triples([*solve(2)])}\n\nWith one more:\n@",
        "@\n\nRecap\n- Steps 1-3: clear the way\n- Step 5: disk 1 from peg 1 to peg 0",
        "```\nTower(n, source, target):\n  if n = 1: move disk 1 from source to target\n```\nSo we get:\n@",
    ],
)
def test_the_list_that_is_meant_is_judged(frame, write):
    right, wrong = (check(frame.replace("@", write(moves)), 3) for moves in (SEVEN, FAULTY))
    assert (right.verdict, right.moves, wrong.verdict, wrong.at) == ("optimal", 7, "illegal", 4)


@pytest.mark.parametrize("write", BLOCKS)
@pytest.mark.parametrize("frame", ["{block}\n\nIn words:\n{prose}", "{prose}\n\nAs data:\n{block}"])
def test_a_block_wins_over_prose_and_a_difference_is_noted(frame, write):
    assert check(frame.format(block=write(FAULTY), prose=steps(SEVEN)), 3).verdict == "illegal"
    result = check(frame.format(block=write(SEVEN), prose=steps(FAULTY)), 3)
    assert (result.verdict, "differ from it" in result.notes[-1]) == ("optimal", True)


@pytest.mark.parametrize(
    "after",
    [
        f"\n\n{triples(FAULTY)}",
        "\nThat is incorrect.",
        "\n\nActually, the last move should be from peg 0 to peg 1.",
        "\n\n8. Move disk 1 from peg 2 to peg 0",
        "\nMove disk 1 from peg 2 to",
        "\nThen:\n[[1, 2, 0]]",
        "\n[[1, 0, 2]]",
        "\nmoves.append([1, 2, 0])",
        " * 2",
        "[:-1]",
    ],
)
def test_a_block_that_is_amended_is_refused(after):
    assert check(triples(SEVEN) + after, 3).exit_code == 2


@pytest.mark.parametrize("write", BLOCKS)
@pytest.mark.parametrize("between", ["Hmm, let me look again.", "There is an error above.", "Sorry! Once more:"])
def test_hesitation_between_two_blocks_takes_the_first_back(between, write):
    assert check(f"{write(FAULTY)}\n\n{between}\n\n{write(SEVEN)}", 3).passed


@pytest.mark.parametrize(
    "written",
    [
        f"{triples(FAULTY)}\n\nWait, I will verify it.\n\n{triples(SEVEN)}",
        f"{triples(FAULTY)}\n\nHmm, in words:\n\n{steps(SEVEN)}",
        f"{triples(SEVEN)}\n\nA wrong way would be:\n\n{triples([(1, 0, 1), (1, 1, 0), *SEVEN])}",
        f"{steps(FAULTY[:4])}\n\nThat is wrong.\n\n{steps(SEVEN).split('2 to peg 1')[1]}",
    ],
    ids=["a check", "prose after a block", "a worse list", "a correction from the middle on"],
)
def test_a_later_list_that_need_not_replace_the_first_is_ambiguous(written):
    assert check(written, 3).verdict == "ambiguous"


@pytest.mark.parametrize(
    "write",
    [
        *BLOCKS,
        steps,
        each("{k},{d},{p},{q}", "012", around="step,disk,from,to\n{}"),
        each("Move {k}: [{d}, {p}, {q}] -> done", "012"),
        each("<tr><td>{k}</td><td>{p}</td><td>{q}</td></tr>", "012", around="<th>#</th><th>From</th><th>To</th>\n{}"),
    ],
)
def test_a_solution_that_is_cut_off_anywhere_is_never_called_illegal(write):
    text = write(SEVEN)
    verdicts = {check(text[:end], 3, first_peg=0).verdict for end in range(len(text) // 2, len(text) * 3 // 4)}
    assert verdicts - {"error", "ambiguous"} == {"unfinished"}


def test_a_list_that_breaks_off_in_a_move_ends_before_it():
    for written, line in (("[[1, 0, 2], [2, 0, 1], [1, 2,", 1), ("step,disk,from,to\n1,1,0,2\n2,2,0,1\n3,1,2", 4)):
        result = check(written, 3)
        assert (result.verdict, result.moves) == ("unfinished", 2)
        assert result.notes == (f"the text breaks off on line {line}, and what stands open there is not judged",)
    assert check("[[1, 0, 2], [1, 2", 1).verdict == "error"
    assert check("disk,from,to\n1,0", 3).verdict == "error"
    assert check(f"{steps(SEVEN[:1])}\nState: [[3, 2],", 3).verdict != "illegal"
    assert check("step,disk,from,to\n1,1,0,2\n2,2,0\n3,1,2,1", 3).problem.line == 3


@pytest.mark.parametrize(("head", "between"), [("", "    "), ("| Move | Action | Move | Action |\n", " | ")])
def test_steps_in_two_columns_are_not_read_across(head, between):
    cells = each("{k} | {p} -> {q}" if head else "{k}. {p} -> {q}")(SEVEN).splitlines()
    written = head + "\n".join(between.join(cells[row::4]) for row in range(4))
    assert check(written, 3).problem.message == "the steps seem to stand in columns"


def test_a_move_that_is_told_twice_is_not_played_twice():
    told_twice = each("- Move disk {d} from {p} to {q}\n  - That is: disk {d} from {p} to {q}")(SEVEN)
    assert check(told_twice, 3).problem.line == 2
    assert check("Move disk 1 from A to C\nMove disk 1 from A to C", 3).verdict == "illegal"


def test_a_move_between_two_gaps_is_not_played():
    result = check("[\n[1, 0, 2],\n[2, 0, 1],\n...\n[3, 0, 2],\n...\n]", 3)
    assert (result.verdict, result.moves) == ("unfinished", 2)
    assert result.notes == ("line 4 leaves moves out, so the 1 after it cannot be judged",)


@pytest.mark.parametrize(
    ("written", "options"),
    [
        ("step 0: move d1 d2 p2\n1: move d2 p1 p3\n2: move d1 p2 d2", {}),
        ("(shift arm d1 d2 rodb s0)\n(shift arm d2 roda rodc s1)\n(shift arm d1 rodb d2 s2)", {}),
        ("[[2, 1], [], []]\n[[2], [1], []]\n[[], [1], [2]]\n[[], [], [2, 1]]", {}),
        ("A: 2\nB: 1\nC: -\n\nA: -\nB: 1\nC: 2\n\nA: -\nB: -\nC: 2 1", {}),
        ("1b, 2c, 1c", {}),
        ("[[1.0, 0.0, 1.0], [2.0, 0.0, 2.0], [1.0, 1.0, 2.0]]", {}),
        ("[[1, 0, 1],  # 1-1\n [2, 0, 2], [1, 1, 2]  # 2-3\n]", {}),
        (json.dumps({"start": [[2, 1], [], []], "moves": [[1, 0, 1], [2, 0, 2], [1, 1, 2]]}, indent=1), {}),
        ("step,from,to,peg0,peg1,peg2\n0,-1,-1,2 1,,\n1,0,1,2,1,\n2,0,2,,1,2\n3,1,2,,,2 1", {}),
        ("\\begin{tabular}{cc}\nTo & From \\\\ \\hline\nB & A \\\\\nC & A \\\\\nC & B\n\\end{tabular}", {}),
        ("<tr><th>To</th><th>From</th></tr>\n" + each("<tr><td>{q}</td><td>{p}</td></tr>")(list(solve(2))), {}),
        ("Date: 4/11/2025\n\nA to B\nA to C\nB to C", {}),
        ("We move the disks (1 and 2) from peg 0 to peg 2.\n" + steps([*solve(2)]), {}),
        ("Moves 1-2: A->B, A->C\nMoves 3-3: B->C", {}),
        ("disk,from,to\n1.0,A,B\n2.0,A,C\n1.0,B,C", {}),
        ('Moves: {"from": "A", "to": "B"}; {"from": "A", "to": "C"}; {"from": "B", "to": "C"}.', {}),
        ("The small disk to B. The big disk to C. The small disk to C.", {}),
        ("D[1] to Y\nD[2] to Z\nD[1] to Z", {"peg_names": "X,Y,Z"}),
        ("2 a->b\n1 a->c\n2 b->c", {"largest_first": True}),
        ("3 -> 1\n3 -> 2\n1 -> 2", {"start": 3, "goal": 2}),
        ("[['disk', 'to', 'from'], [1, 1, 0], [2, 2, 0], [1, 2, 1]]", {}),
        ("Move disk 1 from 0 to 1\nMove disk 2 from 0 to 2\nMove disk 1 from 1 to 2", {}),
    ],
)
def test_other_ways_to_write_a_solution(written, options):
    result = check(written, 2, **options)
    assert (result.verdict, result.moves) == ("optimal", 3), result


def test_pairs_that_may_be_a_disk_and_a_peg_name_the_option():
    written = each("{d} -> {q}", "123")(SEVEN)
    assert "--columns" in check(written, 3).problem.hint
    assert check(written, 3, columns="disk,to").passed


def test_states_that_skip_a_move_are_an_error():
    assert check("[2, 1] [] []\n[2] [1] []\n[] [] [2, 1]", 2).problem.line == 3


@pytest.mark.parametrize("written", ["", " \n\n", "moves = []", '{"moves": []}', "disk,from,to\n"])
def test_an_empty_list_is_unfinished(written):
    result = check(written, 2)
    assert (result.verdict, result.moves) == ("unfinished", 0)


@pytest.mark.parametrize(
    "written",
    [
        "Hello.",
        "I would rather not.",
        "[" * 5000,
        "Move 2 disks from A to B, disk 3 from A to C, and 2 disks from B to C.",
    ],
)
def test_a_text_with_no_moves_is_an_error(written):
    assert check(written, 2).problem.message == "no moves were found"


@pytest.mark.parametrize(
    "code", ['def go(n):\n    print("A -> C")', '#include <stdio.h>\nint main() {\n  puts("A C");\n}', "print('A->C')"]
)
def test_source_code_is_no_list_but_its_output_is(code):
    assert "--solver" in check(code, 1).problem.hint
    assert check(f"```\n{code}\n```\nIt prints:\nA -> C", 1).passed
