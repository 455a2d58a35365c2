import json
import os
import re
import shlex
import string
import subprocess
import unicodedata
from dataclasses import replace
from html import unescape

import pytest
from markdown_it import MarkdownIt
from papers import paper
from support import OPTIMAL, ROOT, cli, decided, invoke, program, toml

from hanoi_proofs.publish import terminal
from hanoi_proofs.publish.citations import tex
from hanoi_proofs.publish.citations.citation import citations
from hanoi_proofs.publish.citations.formats import FORMATS

pytestmark = pytest.mark.usefixtures("shared_workers")

TITLES = [
    r"100% of a_b & {c \ d − e ≤ f",
    r"}}\input{missing} $x$ #1 ~ @misc{y, \end{theorem} ]",
    '<script>alert("x")</script> **bold** [link](http://example.org) `code` | &amp; ![i](x)',
    "Sierpiński's 2^(n−1), 2ⁿ, π → ∞, ½ ⌊x₁⌋ ≡ 9° § a,,b 汉诺塔 😀 -- ?` é\u0301",
]


def cited(text, **options):
    (citation,) = citations([decided(text, **options)])
    return citation


def titled(title, claim=OPTIMAL):
    return cited(toml(claim, "1..2", f"title = {json.dumps(title, ensure_ascii=False)}"))


@pytest.mark.parametrize(
    ("claim", "disks", "status"),
    [
        (OPTIMAL, "1..", "Proved for every n ≥ 1"),
        (OPTIMAL, "1..3", "Proved for n = 1..3 only"),
        ("n != 3", "1..5", "False: the smallest counterexample has 3 disks"),
        ("n != 1", "0..5", "False: the smallest counterexample has 1 disk"),
        ("n % 3 != 1", "2..5", "False: there is a counterexample with 4 disks, and none for n = 2..3; smaller n were"),
        ("n > 9", "4..5", "False: there is a counterexample with 4 disks; smaller n were not asked"),
        ("distance(tower(a, 3), tower(c, 3)) == 5", "1", "False for n = 1"),
        ("n < 3 or 2^2^99 > 0", "1..", "Undecided: it was shown to hold only for n = 1..2"),
        ("all([]) and (n < 3 or 2^2^99 > 0)", "1..", "Undecided: it was shown to hold only for n = 1..2, where a q"),
        ("2^2^99 > 0", "1..3", "Undecided: it was not shown to hold for any n"),
        ("all([])", "1..3", "Not proved: it is vacuous"),
    ],
)
def test_every_format_states_what_was_shown_and_no_more(claim, disks, status):
    (citation,) = citations([result := decided(toml(claim, disks))])
    assert citation.status.startswith(status)
    assert not result.counterexample or terminal.headline(result).splitlines()[0].endswith(citation.status)
    for name, write in FORMATS.items():
        assert status.split(" ≥")[0] in write(citation), name
    assert (r"\begin{theorem}" in FORMATS["latex"](citation)) == status.startswith("Proved")


@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize(("claim", "verdict"), [("big not in disks", "Proved"), ("big in disks", "False")])
def test_a_citation_states_the_claim_and_gives_the_title_as_its_name(form, claim, verdict):
    printed = FORMATS[form](cited(toml(claim, "1..3", 'title = "Frame is optimal"\n[define]\nbig = "n + 1"')))
    pattern = {"text": r".*\n.*", "markdown": ".*", "latex": r"(?s)\\begin.*?\n\\end", "bibtex": "title = .*"}[form]
    statement = re.search(pattern, printed)[0]
    assert [piece for piece in (verdict, claim, "big = n + 1") if piece not in statement] == []
    assert re.search(r"\((“|\{``\})Frame is optimal(”|\{''\})\)", statement)
    assert printed.count(claim) == 1


def test_a_theorem_that_is_set_as_an_equation_has_every_definition():
    define = '[define]\n"f(k)" = "g(k) + 1"\n"g(k)" = "len(pegs)"'
    theorem = FORMATS["latex"](cited(toml("f(n) > 0", "1..3", define))).partition(r"\end{theorem}")[0]
    assert r"$f(n) > 0$\par where $f(k) = g(k) + 1$\par where \texttt{g(k) = len(pegs)}" in theorem


def test_a_counterexample_with_copies_counts_sizes_and_not_disks():
    citation = cited(toml("n < 2", "1..3", "[puzzle]\ncopies = 2"))
    assert citation.status.startswith("False: the smallest counterexample has 2 sizes of disk")
    assert ("n", "the number of sizes", False) in citation.fields


def test_the_formal_claim_comes_whole_with_its_definitions_and_puzzle():
    text = toml(
        "n > 0 # so far\n and known[0] == f(1)", 1, '[puzzle]\npegs = 4\n[define]\nknown = [1, 2]\n"f(k)" = "k"'
    )
    assert [field[:2] for field in (*cited(text).claim, cited(text).fields[0])] == [
        ("Claim", "n > 0 and known[0] == f(1)"),
        ("Where", "known = [1, 2]"),
        ("Where", "f(k) = k"),
        ("Puzzle", "4 pegs"),
    ]
    assert cited(text).status == "Proved for n = 1 only (4 pegs)"


def test_the_identifier_is_gits_and_the_command_reproduces_the_result(tmp_path):
    name = "-my $(spec).toml"
    (tmp_path / name).write_bytes(toml(OPTIMAL).replace("\n", "\r\n").encode("utf-16"))
    done = invoke("cite", "--disks", "2..6", "--", name, cwd=tmp_path)
    fields = dict(line.strip().split(": ", 1) for line in done.stdout.splitlines()[1:])
    blob = subprocess.check_output([program("git"), "hash-object", "--no-filters", "--", name], cwd=tmp_path, text=True)
    assert fields["Spec"] == f"swh:1:cnt:{blob.strip()}"
    assert re.match(r"PROVED .* n = 2\.\.6\n", invoke(*shlex.split(fields["Reproduce"])[1:], cwd=tmp_path).stdout)


@pytest.mark.parametrize(
    ("claim", "code", "prints"), [("n < 2 or 2^2^99 > 0", 3, True), ("n < 2", 1, True), ("n <", 2, False)]
)
def test_cite_exits_as_prove_does(tmp_path, claim, code, prints):
    (tmp_path / "x.toml").write_text(toml(claim))
    done = invoke("cite", tmp_path / "x.toml")
    assert (done.returncode, bool(done.stdout)) == (code, prints)


def test_keys_are_distinct_and_do_not_depend_on_order():
    result = decided(toml("True"))
    names = ["specs/one/x.toml", "specs/two/x.toml", "specs/Öl_1.toml", "specs/a_b.toml", "specs/a-b.toml", "汉.toml"]

    def keys(order):
        return dict(zip(order, (c.key for c in citations([replace(result, name=name) for name in order])), strict=True))

    assert keys(names) == keys(names[::-1])
    assert list(keys(names).values())[:3] == ["hanoi-one-x", "hanoi-two-x", "hanoi-ol-1"]
    assert len({key for key in keys(names).values() if re.fullmatch("[a-z0-9-]+", key)}) == len(names)


@pytest.mark.parametrize("title", TITLES)
def test_a_title_stays_text_in_markdown(title):
    html = MarkdownIt("commonmark").enable("table").render(FORMATS["markdown"](titled(title)))
    html = html.replace("<sup>n−1</sup>", "^(n−1)")
    assert "2^(n−1)" not in FORMATS["markdown"](titled(title))
    assert set(re.findall(r"<(\w+)", html)) == {"p", "strong", "ul", "li", "code"}
    assert title in unescape(html)


@pytest.mark.parametrize(
    ("preamble", "tool"), [("", "bibtex"), (r"\usepackage{amsthm}\newtheorem{theorem}{Satz}", "biber")]
)
def test_latex_and_bibtex_compile_and_keep_the_text(tmp_path, preamble, tool):
    claims = [
        OPTIMAL,
        "all(2ⁿ − 1 ≥ distance(s, tower(c)) % 5 > 1_0 for s in states)",
        "n < 2 or 2^2^99 > 0",
        "all([]) and 2^900 > len(run('recursive',  tower(a)))+" + "+".join("n" * 60),
    ]
    entries = [replace(titled(*pair), key=f"hanoi-{i}") for i, pair in enumerate(zip(TITLES, claims, strict=True))]
    entries += citations(
        [replace(decided(path.read_text(), "search"), name=path.name) for path in (ROOT / "specs/myths").iterdir()]
    )
    (tmp_path / "results.bib").write_text("\n".join(map(FORMATS["bibtex"], entries)), encoding="ascii")
    body = "\n".join(FORMATS["latex"](entry) + rf"\cite{{{entry.key}}}\ref{{{entry.key}}}" for entry in entries)
    text = paper(tmp_path, body, preamble, tool)
    for piece in ("100%of", r"&{c\d−e≤f", r"}}\input{missing}$x$#1", "<script>", "[U+6C49]", "2^2^99>0"):
        assert text.count(piece) == 2, piece


def test_a_long_verdict_stays_on_the_page(tmp_path):
    assert "smallernwerenotasked" in paper(tmp_path, FORMATS["latex"](cited(toml("n < 5", "3..9"))))
    assert "Overfull" not in (tmp_path / "paper-None.log").read_text(errors="replace")


def test_every_character_is_printed_alike_from_the_document_and_from_either_bibliography(tmp_path):
    characters = [c for c in map(chr, range(0x21, 0x2400)) if c.isprintable() and "[U+" not in tex.prose(c)]
    assert set("^~#\\§ńǎḿπ≤ⁿąșΛễữά") < set(characters)
    # Short entries, since BibTeX breaks a long line wherever it must.
    lines = ["".join(characters[i : i + 12]) for i in range(0, len(characters), 12)]
    written = [f"{write(line)}xx" for line in lines for write in (tex.prose, tex.code)]
    entries = (f"@misc{{k{i}, key = {{{i:03}}}, note = {{BEGIN{text}END}}}}" for i, text in enumerate(written))
    (tmp_path / "results.bib").write_text("\n".join(entries), encoding="ascii")
    body = r"\pagestyle{empty}\nocite{*}" + "".join(rf"\par BEGIN{text}END" for text in written)
    for tool in ("bibtex", "biber"):
        printed = re.findall("BEGIN(.*?)END", paper(tmp_path, body, r"\textwidth=16cm", tool))
        assert len(printed) == 2 * len(written)
        assert sorted(printed[: len(written)]) == sorted(printed[len(written) :]), tool


def test_every_accented_latin_letter_and_every_greek_letter_is_set():
    greek = "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ"
    bases = string.ascii_letters + greek + greek.lower() + "ς"
    ancient_greek = 0x1F00  # Its block follows those of the Latin letters.
    letters = [c for c in map(chr, range(ancient_greek)) if unicodedata.normalize("NFD", c)[0] in bases]
    letters += "đĐðþħıłøœßŋĳµϕ"
    assert len(letters) > 600
    assert [letter for letter in letters if "[U+" in tex.prose(letter) + tex.code(letter)] == []


def test_a_title_with_accents_and_greek_is_printed_with_its_letters(tmp_path):
    citation = titled("Dąb, Ștefan, Hà Nội, Λ")
    printed = paper(tmp_path, FORMATS["latex"](citation), r"\pagestyle{empty}")
    title = unicodedata.normalize("NFD", printed.partition("(“")[2].partition("”)")[0])
    # The text of a PDF has the accents apart. From a bitmap font it has only the place of ą in T1, which is 0xA1.
    letters = "".join(c for c in title.replace("\xa1", "a") if c.isalpha())
    assert letters == "DabStefanHaNoiΛ"
    assert "\u0300" in title
    assert "\u0302" in title


@pytest.mark.parametrize(
    ("title", "raised"),
    [
        ("2^n − 1, 2^(n+1), 10^12.", ["n", "n+1", "12"]),
        ("2^n(n+1) n^1.585 x^2y 10^1,000", []),
        ("2^2^n", ["n"]),
        ("2^popcount(d) states", ["popcount(d)"]),
    ],
)
def test_a_power_is_raised_only_where_its_end_is_beyond_doubt(title, raised):
    assert re.findall(r"textsuperscript\{(.*?)\}", tex.prose(title)) == raised


def test_a_long_word_of_code_can_break():
    assert max(map(len, tex.code("9" * 600).split(r"\allowbreak{}"))) < 20


def test_no_method_is_credited_with_work_that_it_did_not_do():
    def methods(claim, disks):
        return next(field.text for field in cited(toml(claim, disks)).fields if field.label == "Methods")

    assert "no distance beyond n = 2" in methods(f"n * n > 4 or {OPTIMAL}", "1..40")
    assert "beyond" not in methods(OPTIMAL, "1..3")
    assert "search" not in methods("2^n > n", "1..")


def test_a_redirected_citation_is_utf8_whatever_the_console(tmp_path):
    (tmp_path / "x.toml").write_text(toml("2ⁿ⁻¹ × 2 ≥ 1"), encoding="utf-8")
    environment = {**os.environ, "PYTHONIOENCODING": "ascii"}
    assert "2ⁿ⁻¹ × 2 ≥ 1" in cli("cite", tmp_path / "x.toml", env=environment, encoding="utf-8").stdout
    shown = cli("prove", "--claim", "2ⁿ⁻¹ × 2 ≥ 1", "--disks", 1, env=environment).stdout
    assert "2^(n-1) * 2 >= 1" in shown
