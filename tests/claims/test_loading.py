import codecs
import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import OPTIMAL, ROOT, decided, problem, spec, toml

from hanoi_proofs import SpecError, load_spec
from hanoi_proofs.claims.advice.places import Places
from hanoi_proofs.claims.files.reader import Offsets, spec_in
from hanoi_proofs.claims.source import Document
from hanoi_proofs.claims.writing import definition_line

MYTH = 'title = "Fewer than 2ⁿ"\nclaim = "distance(tower(a), tower(c)) <= 2**n - 1 - n // 3"\ndisks = "1..4"\n'
SAVED = {
    "BOM": codecs.BOM_UTF8 + MYTH.encode(),
    "UTF-16": MYTH.encode("utf-16"),
    "UTF-16 big-endian": codecs.BOM_UTF16_BE + MYTH.encode("utf-16-be"),
    "UTF-16 with no mark": MYTH.encode("utf-16-le"),
    "UTF-32": MYTH.encode("utf-32"),
    "CRLF": MYTH.replace("\n", "\r\n"),
    "CR": MYTH.replace("\n", "\r"),
    "caret and minus": MYTH.replace("2**n - 1", "2^n−1"),
    "superscript": MYTH.replace("2**n", "2ⁿ"),
    "≤": MYTH.replace("<=", "≤"),
    "several lines": MYTH.replace('"distance', '"""\r\n  distance')
    .replace(" <= ", "\r\n  <= ")
    .replace('3"', '3\r\n"""'),
}


@pytest.mark.parametrize("saved", SAVED.values(), ids=SAVED)
def test_a_spec_as_people_save_it_gives_the_clean_files_verdict(saved):
    result = decided(saved, "search")
    assert (result.verdict, result.counterexample.n, result.spec.title) == ("refuted", 3, "Fewer than 2ⁿ")


GOOD = ['claim = "n > 0"', 'disks = "1..8"']


@pytest.mark.parametrize(
    ("line", "cause", "mended"),
    [
        ("claim = “n > 0”", "typographic quotes", 'claim = "n > 0"'),
        ('claim = "state(“<a:[1]>”) == tower(a)"', "typographic quotes", "claim = \"state('<a:[1]>') == tower(a)\""),
        ('claim = "state("<a:[1]>") == tower(a)"', "inside these quotes", "claim = 'state(\"<a:[1]>\") == tower(a)'"),
        ('claim = "<a:[1]> == tower(a)"', "inside state", "claim = \"state('<a:[1]>') == tower(a)\""),
        ("disks = 1..8", "needs quotes", 'disks = "1..8"'),
        ("disks = 1..8  # small", "needs quotes", 'disks = "1..8"  # small'),
        ('disks = "1-8"', "a range of n is written", 'disks = "1..8"'),
        ("disks = [1, 8]", "a range of n is written", 'disks = "1..8"'),
        ('disks = "8..1"', "is empty", 'disks = "1..8"'),
        ('disks: "1..8"', "joined by one =", 'disks = "1..8"'),
        ('disks\u00a0= "1..8"', "non-breaking space", 'disks = "1..8"'),
        ('disks = "1..8', "closing quote", 'disks = "1..8"'),
        ('disk = "1..8"', "unknown key 'disk'", 'disks = "1..8"'),
        ('Claim = "n > 0"', "unknown key 'Claim'", 'claim = "n > 0"'),
        ('claim = "n = 1"', "'=' does not compare", 'claim = "n == 1"'),
        ('claim = "2n > 0"', "needs a *", 'claim = "2*n > 0"'),
        ('claim = "2(n + 1) = 2n + 2"', "needs a *", 'claim = "2*(n + 1) == 2*n + 2"'),
        ('claim = "n(n + 1) > 0"', "not a function", 'claim = "n*(n + 1) > 0"'),
        ('claim = "2^{n} – 1 > 0"', "round brackets", 'claim = "2^(n) - 1 > 0"'),
        ('claim = "n > 0 && n < 9"', "no meaning", 'claim = "n > 0 and n < 9"'),
        ('claim = "NOT n < 0 AND n NOT in [9]"', "no meaning", 'claim = "not n < 0 and n not in [9]"'),
        ('claim = "ｎ ＞ ０"', "no meaning", 'claim = "n > 0"'),
        ('claim = "len(neighbors(tower(a))) > 0"', "unknown name", 'claim = "len(neighbours(tower(a))) > 0"'),
        (
            "claim = 'len(run(\"recursiv\", tower(a))) > 0'",
            "unknown solver",
            "claim = 'len(run(\"recursive\", tower(a))) > 0'",
        ),
        ('expect = "disproved"', "must be", 'expect = "refuted"'),
        ('claim = "n > = 0"', "no meaning", 'claim = "n >= 0"'),
        ("puzzle.moves = [a>b, b>c, c>a]", "needs quotes", 'puzzle.moves = ["a>b", "b>c", "c>a"]'),
        ('expect = "refute"', "must be", 'expect = "refuted"'),
        ('timeout = "30"', "number of seconds", "timeout = 30"),
        ("puzzle.labelled = True", "lower case", "puzzle.labelled = true"),
        ('puzzle.moves = "cyclical"', "moves are any", 'puzzle.moves = "cyclic"'),
    ],
)
def test_a_near_miss_gets_its_cause_and_a_mended_line_that_works(line, cause, mended):
    others = [good for good in GOOD if good[:4] != line[:4].lower()]
    found = problem("\n".join([*others, line, ""]))
    assert cause in found.message
    assert (found.line, found.mended) == (len(others) + 1, mended)
    assert spec("\n".join([*others, mended])).disks.last == 8


@pytest.mark.parametrize(
    "text",
    [toml(claim) for claim in ("|n| == 2", "2^2n == 4*n", "1/2n > 0", "2²ⁿ > 0", "n + 1 mod 2 == 0", "n > 0 & n < 9")]
    + [toml("True", 3.0), toml("True", "1..<8"), toml("True", 1, 'expect = "unproved"')],
)
def test_no_mend_is_offered_that_could_change_the_meaning(text):
    assert problem(text).mended == ""


@pytest.mark.parametrize(("encoding", "claim"), [("cp1252", "n² × 2 > 0"), ("gb18030", "0 ≤ n")])
def test_another_encoding_is_refused_at_its_first_odd_byte(encoding, claim):
    found = problem(toml(claim).encode(encoding))
    column = next(i for i, character in enumerate(toml(claim), 1) if not character.isascii())
    assert (found.line, found.column, found.hint) == (1, column, "save the file as UTF-8")


def test_an_error_points_at_the_character():
    text = 'title = "x"\nclaim = "all(distanse(s, tower(c)) < 2^n for s in states)"\ndisks = 3'
    assert str(problem(text)).splitlines()[:3] == [
        "spec.toml:2:14: error: unknown name 'distanse'",
        '  claim = "all(distanse(s, tower(c)) < 2^n for s in states)"',
        "               ^^^^^^^^ did you mean 'distance'?",
    ]


@pytest.mark.parametrize(
    "text",
    [
        'disks = 1\nclaim = "2ⁿ − 1 ≤ oops"',
        'disks = 1\nclaim = "\\u0031\\t< state(\\"<a:[1]>\\") + oops"',
        'disks = 1\nclaim = """\n  1 < \\\n    2 +\n oops"""',
        "disks = 1\nnotes = '''\nclaim = \"oops\"\n'''\n\"claim\" = 'oops'",
        'disks = 1\nclaim = "x == x"\ndefine = { x = [1, [\n # oops\n "oops"]] }',
    ],
)
def test_a_place_survives_escapes_wide_signs_and_lines(text):
    found = problem(text)
    assert (found.line, found.column) == (text.count("\n") + 1, text.splitlines()[-1].rindex("oops") + 1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "has no 'claim'"),
        ('claim = "True"', "has no 'disks'"),
        (toml("True", 10_001), "0 to 10,000"),
        (toml("True", True), "a range of n"),
        (toml("True", 1, "disks = 2"), "given twice"),
        (toml("True", 1, "timeout = nan"), "seconds above 0"),
        (toml("True", 1, "fails_at = 1"), "for a claim that fails"),
        (toml("True", 1, 'expect = "refuted"\nfails_at = 2'), "outside disks"),
        (toml("True", 1, "pegs = 4"), "wrong place"),
        (toml("True", 1, '[define]\nexpect = "refuted"'), "wrong place"),
        (toml("True", 1, '[puzzle]\ntitle = "x"'), "wrong place"),
        (toml("True", 1, "[define]\nlabeled = true"), "never used"),
        (toml("copies > 0", 1, "[define]\ncopies = 2"), "wrong place"),
        (toml("True", 1, '[define]\nmoves = "cyclic"'), "wrong place"),
        (toml("all(big for n in range(9))", 1, '[define]\nbig = "len(states) > 2"'), "the spec's n"),
        (toml("True", 1, "[define]\nx = 2020-10-10"), "a definition is"),
        (toml("True", 1, '[define]\n"H(1)" = 1'), "name of its own"),
        (toml("True", 1, '[define]\nH(k) = "k"'), "needs quotes"),
        (toml("True", 1, '[define]\n"H(k)" = "oops"'), "unknown name"),
        (toml("True", 1, '[define]\nH = 1\n"H(k)" = 1'), "defined twice"),
        (toml("f(1)", 1, '[define]\n"f(x)" = "f([x])"'), "ever more kinds"),
        (toml("f(1)", 1, '[define]\n"f(x)" = "f((x, x))"'), "too many levels"),
        (toml("f(1) > 0", 1, '[define]\n"f(x)" = "x if x > 0 else f(a)"'), "cannot be compared"),
        (toml("f(1) > 0", 1, '[define]\n"f(n)" = "len(states)"'), "the spec's n"),
        (toml("True", "1..3", '[confirm]\nbounded = "1..5"'), "within disks"),
        (toml("True", 1, '[puzzle]\nmoves = ["a>b", "b>c"]'), "must reach every other"),
        ('disks = 1\nclaim = """n > 0 # so far \\\n and False"""', "swallows the next line"),
        ('disks = 1\nclaim = "n > 0\n  and n < 9"', "several lines"),
    ],
)
def test_a_bad_spec_is_refused_with_a_place(text, cause):
    found = problem(text)
    assert cause in found.message
    assert found.line > 0


@pytest.mark.parametrize(
    ("claim", "cause"),
    [
        ("2^n - 1", "must be true or false"),
        ("n < 1,000", "cannot begin with 0"),
        ("n and True", "a truth value is needed"),
        ("all(k for k in disks)", "needs a list of truth values"),
        ("a != 0", "cannot be compared"),
        ("True != 1", "cannot be compared"),
        ("tower(a) not in pegs", "cannot be compared"),
        ("tower(a) < tower(b)", "neither less nor greater"),
        ("tower(d) == tower(a)", "unknown name"),
        ("distance(a, c) > 0", "needs a state"),
        ("distance > 0", "is a function"),
        ("disks[-n] > 0", "must be a literal"),
        ("n is n", "does not compare"),
        ("2ⁿ^2 > 0", "two ways"),
        ("all(q == a for p in pegs for q in [c] for c in pegs)", "used before"),
        ("max(disks, default=0) > 0", "by name"),
        ("__import__('os').getpid() > 0", "unknown name"),
        ("n.__class__ == n", "unknown attribute"),
        ("all(lambda k: True)", "no lambda"),
        ("all([*disks])", "not part of the language"),
        ("None == None", "not part of the language"),
        ("state('<a:[2]>') == tower(a)", "disk 1 is missing"),
        ("(n > 0", "never closed"),
        ("n >", "breaks off"),
        ("1e999999999 > 0", "exponent after e"),
        ("(" * 101 + "True" + ")" * 101, "at most 100 deep"),
        ("True" + " " * 20_000, "at most 20,000 characters"),
        ("-" * 19_000 + "1 > 0", "at most 1,000 deep"),
        ("1+" * 9_000 + "1 > 0", "at most 1,000 deep"),
        ("2^" * 9_000 + "1 > 0", "at most 1,000 deep"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_claim_is_refused_before_any_solving(claim, cause):
    found = problem(toml(claim))
    assert cause in found.message
    assert found.line == 1


@pytest.mark.parametrize(
    "rest",
    [
        "#" * 1_000_001,
        "x = " + "[" * 100_000,
        "[define]\nx = " + "[" * 200 + "]" * 200,
        "x" + ".x" * 400_000 + " = 1",
        "timeout = " + "9" * 5000,
        "x = " + "“" * 300_000,
        "[[define]]\nx = 1",
        "[define.x]\ny = 1",
        "[[define.x]]\ny = 1",
    ],
    ids=lambda text: text[:20],
)
def test_a_monstrous_file_gets_a_short_error(rest):
    assert len(str(problem(toml(OPTIMAL, 1, rest)))) < 1000


DEFINED = toml("x + y + z[0] > 0", 1, '[define]\nx = 0.1\ny = "2"\nz = [1_000]\nother = 1_001')


def test_the_reader_takes_no_text_from_wrong_offsets():
    document = Document("spec.toml", DEFINED)
    right = Places(document).offsets(tomllib.loads(DEFINED))
    elsewhere = right.values["define", "other"]
    wrong = {key: elsewhere for key in right.values if key != ("define", "z", 0)}
    read = spec_in(document, Offsets(dict.fromkeys(right.heads, elsewhere), right.values | wrong), "spec.toml")
    assert read.claim == "x + y + z[0] > 0"
    assert list(map(definition_line, read.definitions)) == ["x = 0.1", "y = 2", "z = [1_000]", "other = 1_001"]


def test_the_reader_refuses_offsets_that_point_at_another_integer():
    document = Document("spec.toml", DEFINED)
    right = Places(document).offsets(tomllib.loads(DEFINED))
    wrong = right.values | {("define", "z", 0): right.values["define", "other"]}
    with pytest.raises(ValueError, match="'1_001' is not the value"):
        spec_in(document, Offsets(right.heads, wrong), "spec.toml")


def test_a_missing_file_or_a_folder_is_an_error(tmp_path):
    with pytest.raises(SpecError, match="cannot read"):
        load_spec(tmp_path / "absent.toml")
    with pytest.raises(SpecError, match="not a file"):
        load_spec(tmp_path)


PIECES = [
    *"()[]{},.:^ⁿ²⁻−≤“”'\"\\#\n\r\0\x1b= _",
    *["n", "a", "1", "0.5", "2e", "0x", "for", "in", "if", "else", "not", "and", "all", "len", "states"],
    *["tower", "state", "run", "lambda", "yield", "await", "async", "*", "-", "<", "=="],
    *["&", "|", "<<", ">>", "set", "sqrt", "enumerate", "NOT", "mod"],
]
SAMPLES = [path.read_text(encoding="utf-8") for path in sorted(Path(ROOT, "specs").rglob("*.toml"))]


@st.composite
def damaged(draw):
    text = draw(st.sampled_from(SAMPLES))
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(text)))
        text = text[:start] + draw(st.sampled_from(["", *PIECES])) + text[start + draw(st.integers(0, 6)) :]
    return text


@settings(max_examples=1500)
@given(
    st.binary()
    | st.text()
    | damaged()
    | st.text().map(toml)
    | st.lists(st.sampled_from(PIECES)).map(" ".join).map(toml)
)
def test_any_text_gives_a_spec_or_a_printable_error(text):
    try:
        shown = str(spec(text).disks)
    except SpecError as error:
        shown = str(error)
    assert shown.replace("\n", "").isprintable()
