"""Folders, records and several programs: each submission has its row, whatever the others do."""

import csv
import errno
import json
import subprocess

import pytest
from support import COMMAND, ROOT, invoke, records

from hanoi_proofs.grading.replaying import judge

SOLVERS = ROOT / "tests/data/solvers.py"
RIGHT, WRONG = "A->B\nA->C\nB->C", "A->C\nA->C"


def picked(done, *keys):
    return [tuple(record[key] for key in keys) for record in records(done)]


def test_lists_and_programs_each_get_one_row(tmp_path):
    (tmp_path / "class/late").mkdir(parents=True)
    for name, content in {"10.txt": WRONG, "2.txt": RIGHT, "late/x.txt": "\0", ".hidden": RIGHT}.items():
        (tmp_path / "class" / name).write_text(content)
    programs = ["--solver", f"{SOLVERS}:has_no_base_case", "--solver", f"{SOLVERS}:yields", "--solver", "gone.py:f"]
    programs += ["--command", "echo A C", "--command", "echo AB AC BC"]
    done = invoke("check", "class", *programs, "--disks", 2, "--summary", "--json", cwd=tmp_path)
    assert picked(done, "file")[:3] == [("class/2.txt",), ("class/10.txt",), ("class/late/x.txt",)]
    verdicts = ["optimal", "illegal", "error", "crashed", "optimal", "error", "unfinished", "optimal"]
    assert ([record["verdict"] for record in records(done)], done.returncode) == (verdicts, 2)


def test_a_bad_record_is_its_own_row(tmp_path):
    answers = [{"n": 2, "out": {"text": RIGHT}}, {"n": "many", "out": {"text": RIGHT}}, {"n": 2, "out": {}}]
    lines = [*map(json.dumps, answers), "{broken", "", json.dumps({"n": 1, "out": {"text": [[1, 0, 2]]}})]
    (path := tmp_path / "answers.jsonl").write_text("\n".join(lines))
    done = invoke("check", path, "--text-field", "out.text", "--disks-field", "n", "--json")
    assert picked(done, "record", "verdict") == list(enumerate(["optimal", *["error"] * 3, "optimal"], 1))


@pytest.mark.parametrize(("separator", "encoding"), [(",", "utf-8"), (";", "utf-8-sig"), ("\t", "utf-16")])
def test_records_are_read_as_spreadsheets_save_them(tmp_path, separator, encoding):
    with (path := tmp_path / "answers.csv").open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=separator).writerows(
            [["Week 3"], ["N", "Reply"], [2, RIGHT], ["", ""], [2.0, WRONG]]
        )
    done = invoke("check", path, "--text-field", "reply", "--disks-field", "n", "--json")
    assert picked(done, "record", "verdict") == [(1, "optimal"), (2, "illegal")]


@pytest.mark.parametrize("target", ["work/solver.py", "work.solver"])
def test_a_solver_may_be_in_a_package(tmp_path, target):
    (tmp_path / "work").mkdir()
    (tmp_path / "work/__init__.py").touch()
    (tmp_path / "work/letters.py").write_text("LETTERS = 'ABCD'")
    (tmp_path / "work/solver.py").write_text("from .letters import LETTERS\ngo = lambda k: [('A', LETTERS[k - 1])]")
    done = invoke("check", "--solver", f"{target}:go({{pegs}})", "--disks", 1, "--pegs", 4, "--json", cwd=tmp_path)
    assert picked(done, "verdict") == [("optimal",)]


def test_every_goal_is_tried_and_the_failures_are_counted():
    """A solver that always goes to the last peg reaches one of the 3^n goals."""
    call = f"{SOLVERS}:yields({{n}} + 0 * len({{to_stacks}}))"
    done = invoke("check", "--solver", call, "--disks", "1..2", "--to", "all", "--keep-going", "--json")
    assert (picked(done, "cases", "failures"), done.returncode) == ([(3, 2), (9, 8)], 1)


def test_calls_that_share_a_process_find_nothing_left_by_the_one_before(tmp_path):
    (tmp_path / "once.py").write_text("moves = []\ndef go(s):\n    moves.extend('AB'[i] + 'C' for i in (0, 1) if s[i])")
    call = "once.py:(go({stacks}), moves)[1]"
    done = invoke("check", "--solver", call, "--disks", 1, "--from", "all", "--json", cwd=tmp_path)
    assert picked(done, "verdict", "cases") == [("optimal", 3)]


@pytest.mark.parametrize(
    ("call", "code", "status"),
    [
        ("yields", 0, "Checked for n = 1..3 only"),
        ("never_uses_the_spare", 1, "False: the smallest counterexample has 2 disks"),
    ],
)
def test_a_citation_says_no_more_than_the_runs_showed(call, code, status):
    done = invoke("cite", "--solver", f"{SOLVERS}:{call}", "--disks", "1..3")
    assert (done.returncode, status in done.stdout, "Proved" in done.stdout) == (code, True, False)
    assert f"check --solver {SOLVERS}:{call} --disks 1..3" in done.stdout


def test_a_list_is_drawn_as_the_same_moves_of_a_solver_are(tmp_path):
    for name, content in {"right": RIGHT, "wrong": WRONG}.items():
        (tmp_path / name).write_text(content)
    ways = {"1.svg": ["--list", "right"], "2.svg": [], "3.svg": ["--list", "wrong"], "4.svg": ["--list", "gone"]}
    drawn = [invoke("draw", "path", "--disks", 2, *way, "--out", out, cwd=tmp_path) for out, way in ways.items()]
    listed, solved, cut = (path.read_text() for path in sorted(tmp_path.glob("*.svg")))
    assert ([done.returncode for done in drawn], listed == solved, len(cut) < len(solved)) == ([0, 0, 1, 2], True, True)


FIELDS = ["--text-field", "reply", "--disks-field", "n", "--json"]


@pytest.mark.parametrize(
    "rows",
    [
        ['2\t"I do not know', "2\tNo idea", '2\tA->B A->C B->C"'],
        ['2\t"I do not know', "2\tNo idea", "2\tA->B A->C B->C"],
        ['2\t"I do not know', "2\tNo idea", '2\t"A->B\nA->C\nB->C"'],
    ],
    ids=["closed later", "never closed", "closed by another cell"],
)
@pytest.mark.parametrize("separator", "\t,;")
def test_a_stray_quote_costs_its_own_row_only(tmp_path, rows, separator):
    (path := tmp_path / "answers.csv").write_text("\n".join(["n\treply", *rows]).replace("\t", separator))
    done = invoke("check", path, *FIELDS)
    assert picked(done, "verdict", "line") == [("error", 2), ("error", None), ("optimal", None)]
    assert "stray quote" in done.stderr


@pytest.mark.parametrize(
    "reply", [RIGHT, "0,1\n0,2\n1,2", "step,move\n1,A->B\n2,A->C\n3,B->C", "Sure.\nFirst, A->B\nThen, A->C\nLast, B->C"]
)
@pytest.mark.parametrize("options", [FIELDS, ["--text-field", "reply", "--disks", 2, "--json"]])
@pytest.mark.parametrize("table", ['n,reply\n2,"{}"\n', 'reply,n,name\n"{}",2,Ada\n'])
def test_an_answer_of_several_lines_with_commas_is_one_record(tmp_path, reply, options, table):
    (path := tmp_path / "answers.csv").write_text(table.format(reply))
    assert picked(invoke("check", path, *options), "verdict") == [("optimal",)]


def test_a_json_file_is_read_whole_or_refused_whole(tmp_path):
    (one := tmp_path / "one.json").write_text('{"n": 1,\n "reply": "A->C"}')
    (broken := tmp_path / "broken.json").write_text('[{"n": 1, "reply": "A->C"},\n{"n: 1, "reply": "A->C"}]')
    assert picked(invoke("check", one, broken, *FIELDS), "verdict", "record") == [("optimal", 1), ("error", None)]


@pytest.mark.parametrize("total", ["Total,5,", "TOTAL:,,", "Average,1.5,2", "Grand total"])
def test_a_row_of_totals_is_no_submission(tmp_path, total):
    (path := tmp_path / "answers.csv").write_text(f"name,n,reply\nSum Wai Lee,1,\nTotal,1,A->C\n{total}\n")
    assert picked(invoke("check", path, *FIELDS), "verdict") == [("unfinished",), ("optimal",)]


@pytest.mark.parametrize(("head", "row"), [("", '{{"n": 1, "reply": "{}"}}\n'), ("n,reply\n", '1,"{}"\n')])
@pytest.mark.parametrize("place", [0, 25])
def test_a_record_past_the_limit_costs_its_own_row_only(tmp_path, monkeypatch, head, row, place):
    monkeypatch.setattr("hanoi_proofs.grading.record_files.LONGEST", 500)
    replies = ["A->C"] * place + ["A->C " * 500, "A->C"]
    (path := tmp_path / "answers.txt").write_text(head + "".join(map(row.format, replies)))
    done = invoke("check", path, *FIELDS)
    assert [record["verdict"] for record in records(done)] == ["optimal"] * place + ["error", "optimal"]
    assert "at most 500 characters" in done.stderr


@pytest.mark.parametrize("form", ["--csv", "--json", "--summary"])
def test_the_output_of_check_in_the_folder_is_no_submission(tmp_path, form):
    (tmp_path / "ada.txt").write_text(RIGHT)
    for name in ("first", "second"):
        with (tmp_path / name).open("w") as grades:
            done = subprocess.run(
                [*COMMAND, "check", tmp_path, "--disks", "2", form], stdout=grades, stderr=subprocess.PIPE
            )
        assert done.returncode == 0
    assert b"first: left out" in done.stderr
    assert (tmp_path / "first").read_text() == (tmp_path / "second").read_text()


@pytest.mark.parametrize(
    ("error", "code", "cause"),
    [
        (MemoryError(), 2, "the checker ran out of memory"),
        (OSError(errno.ENOSPC, "No space left"), 2, "the temporary folder"),
        (KeyError("slip"), 4, "a fault in hanoi-proofs"),
    ],
)
@pytest.mark.parametrize("way", ["files", "records", "programs"])
def test_a_failure_of_our_own_costs_one_row_and_blames_no_submission(tmp_path, monkeypatch, error, code, cause, way):
    def fails_on_two_moves(name, reading, task):
        if reading.count == 2:
            raise error
        return judge(name, reading, task)

    monkeypatch.setattr("hanoi_proofs.grading.texts.judge", fails_on_two_moves)
    replies = ["AC", "AB BC", "AC"]
    for k, reply in enumerate(replies):
        (tmp_path / f"{k}.txt").write_text(reply)
    (tmp_path / "all.csv").write_text("\n".join(["reply", *replies]))
    arguments = {
        "files": ["0.txt", "1.txt", "2.txt"],
        "records": ["all.csv", "--text-field", "reply"],
        "programs": [word for reply in replies for word in ("--command", f"echo {reply}")],
    }
    done = invoke("check", *arguments[way], "--disks", 1, "--json", cwd=tmp_path)
    assert (picked(done, "verdict"), done.returncode) == ([("optimal",), ("error",), ("optimal",)], code)
    assert "it was not judged" in done.stderr
    assert cause in done.stderr


@pytest.mark.parametrize("form", [[], ["--summary"], ["--csv"], ["--json"]])
@pytest.mark.parametrize("target", ["ada.txt", "."])
def test_a_note_on_a_list_is_in_every_view(tmp_path, form, target):
    (tmp_path / "ada.txt").write_text(f"{RIGHT}\nTotal: 4 moves")
    assert "states 4 moves" in invoke("check", target, "--disks", 2, *form, cwd=tmp_path).stdout
