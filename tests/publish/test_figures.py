import re
import shlex
import subprocess
import sys
from fractions import Fraction
from functools import partial
from itertools import combinations
from math import dist
from xml.etree import ElementTree

import pytest
import typst
from hypothesis import given
from hypothesis import strategies as st
from papers import paper
from support import invoke, program

from hanoi_proofs import testing
from hanoi_proofs.publish.figures.chart import chart_figure
from hanoi_proofs.publish.figures.graph import graph_figure, position
from hanoi_proofs.publish.figures.pegs import state_figure
from hanoi_proofs.puzzle import CLASSIC, successors

pytestmark = pytest.mark.usefixtures("shared_workers")


def parts(svg, tag):
    return ElementTree.fromstring(svg).findall(f"{{*}}{tag}")


def draw(tmp_path, arguments):
    done = invoke("draw", *shlex.split(arguments), "--out", tmp_path / "x.svg")
    assert done.returncode == 0, done.stderr
    return (tmp_path / "x.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize("n", [1, 2, 3, 4])
def test_states_one_move_apart_are_drawn_one_step_apart_and_none_nearer(n):
    step = dist(position(CLASSIC.tower(0, n)), position(CLASSIC.tower(1, n))) / (2**n - 1)
    for s, t in combinations(CLASSIC.states(n), 2):
        apart = dist(position(s), position(t)) / step
        assert apart == pytest.approx(1) if t in dict(successors(CLASSIC, s)).values() else apart > 0.99


def test_the_graph_shows_each_distance_and_grows_darker_with_it():
    svg = graph_figure(CLASSIC.tower(2, 4))
    distances = [int(text.text) for text in parts(svg, "text") if text.text.isdigit()]
    assert [distances.count(d) for d in range(16)] == [2 ** d.bit_count() for d in range(16)]
    brightness = {
        d: sum(bytes.fromhex(x.get("fill")[1:])) for d, x in zip(distances, parts(svg, "circle"), strict=True)
    }
    assert sorted(brightness, key=brightness.get, reverse=True) == list(range(16))


@given(st.data(), testing.puzzles(max_pegs=8))
def test_a_drawn_state_has_each_disk_on_its_peg_in_order(data, puzzle):
    state = data.draw(testing.states(st.integers(1, 6), puzzle))
    svg = state_figure(state)
    pegs = [float(text.get("x")) for text in parts(svg, "text") if text.text.isalpha()]
    disks = sorted([float(x.get(k)) for k in ("y", "x", "width")] for x in parts(svg, "rect")[1:])
    widths = sorted({width for *_, width in disks})
    drawn = [tuple(widths.index(w) + 1 for _, x, w in disks if abs(x + w / 2 - peg) < 1) for peg in pegs]
    assert tuple(drawn) == state.stacks


def test_a_strip_has_each_move(tmp_path):
    captions = [text.text for text in parts(draw(tmp_path, "path --disks 2 --to b"), "text") if len(text.text) > 1]
    assert captions == ["start", "1. disk 1, a→c", "2. disk 2, a→b", "3. disk 1, c→b"]


@pytest.mark.parametrize(("expression", "scale"), [("3*n - 7", ""), ("n / 7", ""), ("10^(40*n)", "--log")])
def test_a_chart_puts_even_steps_evenly(tmp_path, expression, scale):
    heights = [
        float(x.get("cy")) for x in parts(draw(tmp_path, f"chart '{expression}' --disks 1..9 {scale}"), "circle")[:9]
    ]
    assert heights[0] > heights[1]
    assert heights == pytest.approx([heights[0] + k * (heights[8] - heights[0]) / 8 for k in range(9)], abs=0.02)


@given(st.lists(st.fractions(-(10**30), 10**30, max_denominator=10**9), min_size=1, max_size=30), st.booleans())
def test_every_point_of_a_chart_is_inside_it(values, logarithmic):
    values = [abs(x) + Fraction(1, 10**9) for x in values] if logarithmic else values
    svg = chart_figure([("x", dict(enumerate(values)))], logarithmic)
    assert all(17 <= float(x.get("cy")) <= 271 for x in parts(svg, "circle")[:-1])
    assert len(parts(svg, "text")) < 30


@pytest.mark.parametrize(
    ("disks", "paths", "tags"),
    [
        (4, ["2020 to b"], {"start": 6, "end": 15}),
        (3, ["a to 211", "211 to c", "c to c"], {"start 1": 7, "end 1, start 2": 3, "end 2,3, start 3": 0}),
    ],
)
def test_a_paths_ends_are_tagged_and_no_tag_covers_a_state(tmp_path, disks, paths, tags):
    """Each tag's line leads to the ring around a state, which is known here by the distance that it shows."""
    svg = draw(tmp_path, f"graph --disks {disks} " + " ".join(f"--path '{path}'" for path in paths))
    texts = {
        (float(x.get("x")), float(x.get("y")) - 0.35 * float(x.get("font-size"))): x.text for x in parts(svg, "text")
    }
    states = {place: int(text) for place, text in texts.items() if text.isdigit()}
    found = {}
    for line in parts(svg, "polyline"):
        points = [tuple(map(float, point.split(","))) for point in line.get("points").split()]
        for place, text in texts.items():
            if dist(place, points[-1]) < 1 and text.startswith(("start", "end")):
                found[text] = states[min(states, key=lambda state: dist(state, points[0]))]
                assert all(abs(x - place[0]) > 4 * len(text) + 10 or abs(y - place[1]) > 20 for x, y in states)
    assert found == tags


def test_pdflatex_includes_every_kind_of_figure_as_it_is(tmp_path):
    figures = {
        "state 0212": "abc",
        "path --disks 6": "63.disk1,b→c",
        "graph --disks 3 --path 'a to c'": "start",
        """chart n --disks 1..3 --label 'Sierpiński ≤ #read("x") $y$'""": 'Sierpiński≤#read("x")$y$',
    }
    for number, arguments in enumerate(figures):
        assert invoke("draw", *shlex.split(arguments), "--out", tmp_path / f"{number}.PDF").returncode == 0
    body = "".join(rf"\noindent\includegraphics{{{number}.PDF}}\newpage" for number in range(len(figures)))
    printed = paper(tmp_path, body, r"\usepackage{graphicx}")
    assert [text for text in figures.values() if text not in printed] == []
    assert "Overfull" not in (tmp_path / "paper-None.log").read_text(errors="replace")
    fonts = subprocess.check_output([program("pdffonts"), tmp_path / "3.PDF"], text=True).splitlines()[2:]
    assert {line.split()[-5] for line in fonts} == {"yes"}  # Embedded.


def test_a_power_in_a_legend_is_raised():
    legend = parts(chart_figure([("2^(n-1) + 3^n", {1: Fraction(1)})]), "text")[-1]
    assert list(legend.itertext()) == ["2", "n-1", " + 3", "n"]
    assert [float(part.get("dy")) < 0 for part in legend] == [True, False, True, False]


def test_a_label_stays_text(tmp_path):
    svg = draw(tmp_path, "chart n --disks 1..2 --label '<script>x</script> & \x1b]]>'")
    assert parts(svg, "text")[-1].text == r"<script>x</script> & \x1b]]>"
    assert not re.search("<script", svg)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("graph --disks 10000", "the largest that stays legible is 6"),
        ("graph --disks 3 --mark '<a:[1,2]>'", "disk 3 is missing"),
        ("graph --disks 3 --path a", "two states or pegs"),
        ("path --disks 64", "at most 63 moves"),
        ("state a", "a state is written like"),
        ("chart n --disks 1..", "up to 200 values"),
        ("chart 'n > 0' --disks 1..3", "needs a number"),
        ("chart 'n - 1' --disks 1..3 --log", "above 0"),
        ("chart '1 / (n - 2)' --disks 1..3", "division by zero"),
    ],
)
def test_a_figure_that_cannot_be_drawn_leaves_the_earlier_one(tmp_path, arguments, cause):
    (tmp_path / "x.svg").write_text("earlier")
    done = invoke("draw", *shlex.split(arguments), "--out", tmp_path / "x.svg")
    assert (done.returncode, (tmp_path / "x.svg").read_text()) == (2, "earlier")
    assert cause in done.stderr


def test_a_character_that_no_font_has_is_named_and_no_pdf_is_written(tmp_path, monkeypatch):
    monkeypatch.setattr("typst.Fonts", partial(typst.Fonts, include_system_fonts=False))  # The same on every machine.
    arguments = ["draw", "chart", "n", "--disks", "1..3", "--label", "ą ≤ 汉 2^(诺)", "--out"]
    done = invoke(*arguments, "c.pdf", cwd=tmp_path)
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])
    assert done.stderr.startswith("c.pdf: error: no installed font has 汉 (U+6C49), 诺 (U+8BFA)\n")
    assert invoke(*arguments, "c.svg", cwd=tmp_path).returncode == 0


def test_a_text_whose_fonts_cannot_be_joined_is_named(tmp_path, monkeypatch):
    """This happens to Devanagari beside an emoji, but only with some installed fonts. So Typst's answer is given."""
    monkeypatch.setattr("hanoi_proofs.publish.figures.formats._can_draw", lambda text, fonts: len(text) == 1)
    done = invoke("draw", "chart", "n", "--disks", "1..3", "--label", "क्ष 😀", "--out", "c.pdf", cwd=tmp_path)
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])
    assert "no installed font has all the characters of 'क्ष 😀'" in done.stderr


def test_without_typst_only_a_pdf_is_refused(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    done = invoke("draw", "state", "<a:[1]>", "--out", "s.pdf", cwd=tmp_path)
    assert (done.returncode, "pip install typst" in done.stderr) == (2, True)
    assert invoke("draw", "state", "<a:[1]>", "--out", "s.svg", cwd=tmp_path).returncode == 0
