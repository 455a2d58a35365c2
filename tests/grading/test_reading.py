"""Move lists are read as they were meant, or refused."""

import io
import json
import re
import tracemalloc

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from styles import STYLES, each
from support import ROOT

from hanoi_proofs import Puzzle, check, solve, testing
from hanoi_proofs.grading.reader import Habits, Hints, Setting, Text, read
from hanoi_proofs.puzzle import replay, successors

SAMPLES = ROOT / "tests/data/move-lists"
SEVEN = list(solve(3))
ENGLISH = [f"Move disk {disk} from {p.name.upper()} to {q.name.upper()}" for disk, p, q in SEVEN]
ARROWS = [f"{p.name.upper()} -> {q.name.upper()}" for _, p, q in SEVEN]
PAIRS = [f"{p + 1} {q + 1}" for _, p, q in SEVEN]
TRIPLES = str([[disk, int(p), int(q)] for disk, p, q in SEVEN])
NUMBERED = [f"{k}. {line}" for k, line in enumerate(ENGLISH, 1)]


def text(*parts):
    return "\n".join(line for part in parts for line in ([part] if isinstance(part, str) else part))


@pytest.mark.parametrize(("name", "expected"), json.loads((SAMPLES / "expected.json").read_text()).items())
def test_the_samples_get_their_verdicts(name, expected):
    result = check(SAMPLES / name, expected["disks"], start=expected["from"], goal=expected["to"])
    assert (result.verdict, result.moves, result.at) == (expected["verdict"], expected.get("moves"), expected.get("at"))


STARTS = {pegs: testing.states(st.integers(1, 4), Puzzle(pegs)) for pegs in (3, 4, 5)}
CHOICES = st.lists(st.integers(0, 99), min_size=1, max_size=25)


@st.composite
def walks(draw, most_pegs):
    puzzle = Puzzle(draw(st.integers(3, min(5, most_pegs))))
    state = start = draw(STARTS[puzzle.pegs])
    moves = []
    for choice in draw(CHOICES):
        steps = list(successors(puzzle, state))
        move, state = steps[choice % len(steps)]
        moves.append(move)
    return puzzle, start, moves, state


def hints_for(style):
    """A short walk need not show where the counting begins."""
    return {"first_peg": style.first_peg, "first_disk": style.first_disk}


@pytest.mark.parametrize("style", STYLES.values(), ids=list(STYLES))
@settings(max_examples=25)
@given(data=st.data(), encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]), end=st.sampled_from(["\n", "\r\n"]))
def test_a_random_walk_is_read_back(style, data, encoding, end):
    puzzle, start, moves, _ = data.draw(walks(style.most_pegs))
    file = io.BytesIO(style(moves).replace("\n", end).encode(encoding))
    readings = read(Text(file), Setting(puzzle, start.size, None, Hints(**hints_for(style))), Habits())
    expected = [(disk if style.names_disks else None, p, q) for disk, p, q in moves]
    assert expected in [[(x.disk, x.source, x.target) for x in reading.moves()] for reading in readings]


def first_illegal(start, moves, names_disks):
    """The rule, stated a second time."""
    stacks = [list(stack[::-1]) for stack in start.stacks]
    for number, (disk, p, q) in enumerate(moves, 1):
        if (
            p == q
            or not stacks[p]
            or (names_disks and stacks[p][-1] != disk)
            or (stacks[q][-1:] and stacks[q][-1] < stacks[p][-1])
        ):
            return number, None
        stacks[q].append(stacks[p].pop())
    return None, tuple(tuple(stack[::-1]) for stack in stacks)


@pytest.mark.parametrize("style", STYLES.values(), ids=list(STYLES))
@settings(max_examples=15)
@given(data=st.data())
def test_a_corrupted_move_changes_the_verdict_as_the_rule_says(style, data):
    puzzle, start, moves, goal = data.draw(walks(style.most_pegs))
    pegs = st.sampled_from(puzzle.all_pegs)
    moves[data.draw(st.integers(0, len(moves) - 1))] = data.draw(st.tuples(st.integers(1, start.size), pegs, pegs))
    result = check(style(moves), start=start, goal=goal, puzzle=puzzle, **hints_for(style))
    assume("may or may not be its disk" not in str(result.problem))
    at, end = first_illegal(start, moves, style.names_disks)
    verdicts = ["illegal"] if at else ["unfinished"] if end != goal.stacks else ["optimal", "longer"]
    assert (result.verdict in verdicts, result.at, result.moves) == (True, at, len(moves)), result


@pytest.mark.parametrize("style", STYLES.values(), ids=list(STYLES))
@pytest.mark.parametrize("n", [1, 2, 3, 12])
def test_a_whole_solution_needs_no_option(style, n):
    result = check(style(list(solve(n))), n)
    assert (result.verdict, result.moves) == ("optimal", 2**n - 1), result
    assert result.stated in (None, result.moves)


STATES = ["[[3, 2], [], [1]]", "A: [3, 2]  B: []  C: [1]", "Peg A: 3 2\nPeg B:\nPeg C: 1", "State: <a:[2,3], c:[1]>"]


@pytest.mark.parametrize(
    "written",
    [
        *(text(*((line, state) for line in ARROWS)) for state in STATES),
        *(text(f"{line}  {state}" for line in ENGLISH) for state in STATES[:2]),
        text(*((line, "") for line in PAIRS)),
        text(f"Zug: {line}" for line in ARROWS),
        text(f"1. {line}" for line in ARROWS),
        text(*((f"Step {k}:", line) for k, line in enumerate(ARROWS, 1))),
        text(ENGLISH[:3], "Now " + ENGLISH[3].lower(), ENGLISH[4:6], "Finally, put disk one on C."),
        text(
            "**Phase 1: Move the top 2 disks from A to B**", NUMBERED[:3], "", "**Phase 2:** the largest", NUMBERED[3:]
        ),
        text(NUMBERED[:2], "   (Now A has disk 3, and B has disk 2.)", NUMBERED[2:]),
        text(f"{line}. Now A has fewer and C has more." for line in ENGLISH),
        text(*((f"# {line}", f"[{d}, {p + 0}, {q + 0}],") for line, (d, p, q) in zip(ENGLISH, SEVEN, strict=True))),
        text("Each move is [disk, from, to], so [1, 0, 2] takes the smallest one across.", "", f"moves = {TRIPLES}"),
        text("Goal: A -> C", ARROWS),
        text("Solving...", ARROWS, "Done."),
        text("Wir bewegen 3 Scheiben von A nach C.", (line.replace("->", "nach") for line in ARROWS)),
        text("Here is a solution with a few moves, e.g. for a class:", (line.lower() for line in ENGLISH)),
        text(ENGLISH, "", "Final answer: 7 moves"),
        text("<think>", ARROWS[:2], "</think>", "<answer>", ARROWS, "</answer>"),
        f'{{"disks": 3, "from": "A", "to": "C", "moves": {TRIPLES}}}',
        "Solution for 3 disks: " + ", ".join(ARROWS) + " (7 moves)",
        " ".join(f"{k}. {line}" for k, line in enumerate(ARROWS, 1)),
        ", then ".join(line.replace("->", "to") for line in ARROWS),
        text(f"Move disk {disk} to {q}" for disk, _, q in SEVEN),
        text(line.replace("A", "source").replace("B", "auxiliary").replace("C", "destination") for line in ENGLISH),
        text(
            f"step {k}: {line[1:-1].upper()}"
            for k, line in enumerate((SAMPLES / "fast_downward.plan").read_text().splitlines()[:7])
        ),
        text(
            f"0.00{k}: {line} [1.000]"
            for k, line in enumerate((SAMPLES / "fast_downward.plan").read_text().splitlines()[:7])
        ),
        "\r".join(PAIRS),
        text("Number of disks: 3", ENGLISH),
        text("请输入盘子数：3", (f"将第{d}个盘子从{p}移动到{q}" for d, p, q in SEVEN)),
        text(f"{line}... done" for line in ENGLISH),
        text(NUMBERED[:6], f"{NUMBERED[6]} - now all disks are on C"),
        text(NUMBERED[:6], f"{NUMBERED[6]} to finish the tower"),
        text("Phase 1: Move 2 disks from A to B", ENGLISH[:3], "Phase 2: Move disk 3 from A to C", ENGLISH[3:]),
        text(NUMBERED[:3], "Step 2: Move disk 3 to C", NUMBERED[3:]),
        text(NUMBERED[:3], "We cannot move disk 2 from B to C yet.", NUMBERED[3:]),
        text(NUMBERED, "Final answer: 7 moves, from A to C."),
        text(*((line, "  1     |     |", "A   B   C") for line in ARROWS)),
        text(*((f"Move disk {d} from {p + 1} to {q + 1}", "Peg 1: [3, 2]", "Peg 2: []") for d, p, q in SEVEN)),
        text(f"{k}. **{arrow}**: {line}." for k, (arrow, line) in enumerate(zip(ARROWS, ENGLISH, strict=True), 1)),
        text(line.replace("A", "start").replace("B", "middle").replace("C", "end") for line in ENGLISH),
        f"[{TRIPLES}, 7]",
        text(*((line.replace(" ", "->"), "[3]", "[]", "[2, 1]") for line in PAIRS)),
        text(f"{line}  {{0: [3, 2], 1: [], 2: [1]}}" for line in PAIRS),
        text(f"{line.replace(' ', '->')}  <c:[1,2,3]>" for line in PAIRS),
    ],
)
def test_what_surrounds_the_moves_is_told_from_them(written):
    result = check(written, 3)
    assert (result.verdict, result.moves) == ("optimal", 7), result


# What becomes of each line among moves between letters, and among pairs of numbers: a move, or a refusal.
ODD_LINES = {
    "C -> A": ((None, 2, 0), "ambiguous"),
    "Move disk 1 from C to A": ((1, 2, 0), "ambiguous"),
    "Move disk 1 from C to D": ((1, 2, 3), "ambiguous"),
    "put disk 1 on A": ((1, None, 0), "ambiguous"),
    "Move disk 1 from C to": ("error", "error"),
    "Move disk 1 from C to Q": ("error", "error"),
    "C -> ?": ("error", "error"),
    "C -> B -> A": ("error", "error"),
    "Then shift disk 1 from C over to A": ("ambiguous", "ambiguous"),
    "3 1 2 2 2 2": ("ambiguous", "error"),
    "[1, 2]": ("ambiguous", (None, 0, 1)),
}


@pytest.mark.parametrize("lines", [ENGLISH, ARROWS, PAIRS, NUMBERED], ids=["English", "arrows", "pairs", "numbered"])
@pytest.mark.parametrize("odd", ODD_LINES)
@pytest.mark.parametrize("place", [0, 3, 7])
def test_a_line_that_looks_like_a_move_is_never_skipped_in_silence(lines, odd, place):
    written, expected = text(lines[:place], odd, lines[place:]), ODD_LINES[odd][lines is PAIRS]
    result = check(written, 3)
    if isinstance(expected, str):
        # If the line is taken for a list of its own, the refusal is at the second list.
        line = max(place + 1, 2 * ("lists of moves" in result.problem.message))
        assert (result.verdict, result.problem.line) == (expected, line)
    else:
        moves = list(
            next(read(Text(io.BytesIO(written.encode())), Setting(Puzzle(), 3, None, Hints()), Habits())).moves()
        )
        assert (moves[place].disk, moves[place].source, moves[place].target) == expected
        assert (result.moves, result.passed) == (8, False)


@pytest.mark.parametrize(
    ("written", "option", "settled"),
    [
        ("1 2\n2 1", "--first-peg", {"first_peg": 1}),
        ("0 A C\n3 A B", "--first-disk", {"first_disk": 0}),
        (text(ARROWS, "or else", ARROWS[:6], "A -> B"), "--list", {"list": "last"}),
        (text(NUMBERED, NUMBERED[:6]), "--list", {"list": 1}),
        (text(TRIPLES, TRIPLES.replace("[3, 0, 2]", "[3, 0, 1]")), "--list", {"list": 2}),
        (text(ARROWS[:3], "Half-way there.", ARROWS[3:]), "--list all", {"list": "all"}),
        ("1: A->B\n2: B->C", "--columns", {"columns": "step,from,to"}),
        ("Move 1 disk from A to C\nMove 1 disk from A to B", "--columns", {"columns": "skip,from,to"}),
        ("7 7 7 1 3\n7 7 7 1 2", "--columns", {"columns": "skip,skip,skip,from,to"}),
        (text(ARROWS[:3], "C looks better than B", ARROWS[3:]), "--lines", {"lines": "1..3,5.."}),
        (text(ENGLISH[:3], "Disk 3 can go from A to C", ENGLISH[4:]), "--list all", {"list": "all"}),
        ("X -> Z\nX -> Y", "--peg-names", {"peg_names": "X,Y,Z"}),
        ("S -> D\nS -> A", "--peg-names", {"peg_names": "S,A,D"}),
        ("von links nach rechts", "--peg-names", {"peg_names": "links,Mitte,rechts"}),
    ],
)
def test_a_doubt_is_refused_with_the_option_that_settles_it(written, option, settled):
    refused = check(written, 3)
    assert (refused.exit_code, refused.moves) == (2, None)
    assert option in refused.problem.hint
    assert check(written, 3, **settled).problem is None


def test_roles_follow_the_task_and_the_goal_is_never_guessed():
    written = "source -> spare\nsource -> target\nspare -> target"
    assert check(written, 2, start="c", goal="a").passed
    assert "are c, b, a" in check(written, 2, start="c", goal="a").reading
    assert check(written, start="<a:[1], b:[2]>").verdict == "ambiguous"
    assert check("left -> right", 1, puzzle=Puzzle(4)).verdict == "ambiguous"


@pytest.mark.parametrize("written", ["A -> C (moving disk 2)", "A -> C  # disk 2", "disk 2; A -> C", "A→C (2号盘)"])
def test_a_disk_that_is_named_apart_from_its_move_is_checked(written):
    assert (check(written, 1).verdict, check(written.replace("2", "1"), 1).verdict) == ("illegal", "optimal")


@pytest.mark.parametrize(
    "written",
    [
        *(f"[[1, 0, 2], {item}]" for item in ("[1, 2, None]", '[1, 2, "x"]', "[1, 2, 1.5]", "[1]")),
        *(f"Move disk 1 from A to C\n{more}" for more in ("Disk 1 returns to A", "Put the one on B", "Move disk 1")),
        *(f"[[1, 0, 2]]\n{answer}" for answer in ("<answer>[]</answer>", "Final answer:\nX to Z")),
        "Do not move disk 1 from A to C",
        "1. Move the large disk to C",
        "[[2, 0, 2]]",
        "[[1, 0, 2], [1], [], []]",
        "Mover disco 1 de A a C\nMover disco 1 d",
        "Move disk 1 from A to C {0: [], 1: [], 2: [1]}\nMove disk 1 from C to B {0: [], 1: [1], 2: []}",
    ],
)
def test_what_is_not_a_whole_solution_is_not_optimal(written):
    assert not check(written, 1).passed


@pytest.mark.parametrize(
    "prose", ["Note that disk 3 moves once.", "For 4 disks it takes 15 moves.", "The first 3 moves clear A."]
)
def test_another_number_of_moves_is_no_stated_count(prose):
    assert check(text(ENGLISH, "", prose), 3).stated is None


@settings(max_examples=60)
@given(walks(3))
def test_a_random_pddl_plan_is_read_back(walk):
    puzzle, start, moves, goal = walk

    def beneath(state, peg, height):
        return f"d{state.stacks[peg][height]}" if state.stacks[peg][height:] else f"peg{peg + 1}"

    steps = zip(moves, replay(puzzle, start, moves), strict=False)
    plan = text(f"(move d{disk} {beneath(state, p, 1)} {beneath(state, q, 0)})" for (disk, p, q), state in steps)
    result = check(plan, start=start, goal=goal, first_peg=1)
    assert (result.moves, result.end) == (len(moves), goal), result


@pytest.mark.parametrize("style", ["JSON triples", "nested tuples", "Lisp", "tuples"])
@pytest.mark.parametrize("copies", [2, 3])
def test_moves_that_have_the_numbers_of_a_state_are_moves(style, copies):
    puzzle = Puzzle(copies=copies)
    moves = list(solve(3, puzzle=puzzle))
    assert check(STYLES[style](moves), 3, puzzle=puzzle).passed
    assert check([(disk, p + 1, q + 1) for disk, p, q in moves], 3, puzzle=puzzle).passed
    assert check("[(1, 2), (1, 3), (2, 3)]", 3, puzzle=puzzle).moves == 3


@pytest.mark.parametrize("template", ["move({d},{p},{q})", "{d}: ({p}, {q})", "Move disk {d} from {p} to {q}"])
@pytest.mark.parametrize("joiner", [", ", " "])
def test_a_long_line_is_cut_between_moves(template, joiner):
    assert check(each(template, joiner=joiner)(list(solve(10))), 10).passed


def test_options_decide_what_a_move_is():
    assert check("1 B\n2 C\n1 C", 2, columns="disk,to").passed
    assert "do not fit" in check("1 A B", 2, columns="from,to,skip").problem.message
    assert check("A->C", 1, start="c", lines="5..").verdict == "error"


def test_a_pair_of_letters_that_spells_a_word_is_a_move():
    assert check("1 AD\n2 AE\n1 DE", 2, puzzle=Puzzle(5)).passed
    assert check("de 1 a 5", 1, puzzle=Puzzle(5)).passed


@pytest.mark.parametrize("gap", ["...", "…", "(and so on)", "# ... 2 more"])
def test_moves_that_are_left_out_are_not_filled_in(gap):
    for written in (text(ARROWS[:4], gap, ARROWS[6:]), text(NUMBERED[:4], gap, NUMBERED[6:]), text(ARROWS[:4], gap)):
        result = check(written, 3)
        assert (result.verdict, result.moves) == ("unfinished", 4)
        assert re.match("line 5 (may )?leaves? moves out", result.notes[0])
    assert check(text(ARROWS, gap, ARROWS[:1]), 3).verdict == "error"
    assert check("[[1, 0, 2], [2, 0, 1], ..., [1, 0, 2]]", 3).moves == 2


@pytest.mark.parametrize(
    "count", ["8", "Total moves: 8", "It took **8** steps.", "共8步", "; cost = 8 (unit cost)", "Moves needed: 2^3 = 8"]
)
def test_a_stated_count_that_differs_is_reported(count):
    for written, line in ((text(count, PAIRS), 1), (text(PAIRS, count), 8)):
        result = check(written, 3)
        assert (result.stated, result.notes) == (8, (f"line {line} states 8 moves, but the list has 7",))


def test_a_gap_in_the_numbering_is_reported():
    assert "not numbered one by one" in check(text(NUMBERED[:2], NUMBERED[3:]), 3).notes[0]


@pytest.mark.parametrize(
    ("written", "line"),
    [
        (b"A->C\n\xb0\xd1 A->B", 2),
        (b"\xff\xfeA\x00\x00\xd8", 0),
        ("I cannot do that.", 0),
        (text("<think>", ARROWS, "</think>"), 0),
        (TRIPLES.replace("[3, 0, 2]", "[0, 2]"), 1),
        (TRIPLES.replace("[3, 0, 2]", "[3, 0, 2.5]"), 1),
        (text(PAIRS[:2], "3", PAIRS[3:]), 3),
    ],
)
def test_what_cannot_be_read_is_an_error_with_its_line(written, line):
    result = check(written, 3)
    assert (result.exit_code, result.problem.line) == (2, line), result


@settings(max_examples=300)
@given(
    st.lists(
        st.sampled_from(
            [
                *"ABCabc0123[](){},;:.#|\n\n  ",
                "->",
                "<-",
                "...",
                " to ",
                " from ",
                "disk ",
                "d1",
                "left",
                "end",
                "-1",
                "1.5",
                "Step ",
                "final answer",
                "</think>",
            ]
        ),
        max_size=30,
    ).map("".join)
    | st.text(max_size=40)
)
def test_any_text_gets_a_verdict(written):
    result = check(written, 2, puzzle=Puzzle(3, copies=1 + len(written) % 2, labelled=True))
    assert (result.problem is None) == (result.moves is not None)


@pytest.mark.parametrize("style", ["solve", "Chinese", "JSON triples"])
def test_memory_does_not_grow_with_the_list(style, tmp_path):
    peaks = []
    for n in (12, 14):
        (path := tmp_path / "moves.txt").write_text(STYLES[style](list(solve(n))), encoding="utf-8")
        tracemalloc.start()
        assert check(path, n).passed
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 2 * peaks[0]
