"""The report, in a real browser."""

import json
import shlex
import shutil
from pathlib import Path

import pytest
from screens import PHONE, assert_readable
from support import OPTIMAL, ROOT, eventually, invoke, records, toml

from hanoi_proofs import solve
from hanoi_proofs.publish import files
from hanoi_proofs.publish.report.glossary import SOLVER_IDEAS
from hanoi_proofs.solvers import SOLVERS

pytestmark = pytest.mark.usefixtures("shared_workers")

HOSTILE = '</title></script><img src=x onerror="document.title=1"> {{ 7*7 }} & "q"'
MYTHS = ["optimum_is_linear", "every_state_on_a_tower_path", "greedy_is_optimal"]
OWN = {
    "chart": toml("2^n >= n + 1", "1..5"),
    "deep": toml("all(distance(s, tower(c)) < 2^40 for s in states)", "1..", 'expect = "refuted"'),
    "hostile": toml(
        "n < 3 or 2^2^99 > 0",
        "1..",
        "".join(f"{key} = {json.dumps(HOSTILE)}\n" for key in ("title", "notes", "source")),
    ),
    "late": toml("all(distance(s, tower(c)) < 2^n for s in states)", "3.."),
    "variant": toml('distance(state("031"), tower(d)) < 9', "3", "[puzzle]\npegs = 4"),
}


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    specs = tmp_path_factory.mktemp("report") / "specs"
    for folder in ("myths", "own"):
        (specs / folder).mkdir(parents=True)
    for name in ("optimal_moves", "off_path_state", *(f"myths/{myth}" for myth in MYTHS)):
        shutil.copy(ROOT / f"specs/{name}.toml", specs / f"{name}.toml")
    for name, text in OWN.items():
        (specs / f"own/{name}.toml").write_text(text)
    done = invoke("report", specs, "--out", specs / "report.html")
    assert done.returncode == 3, done.stderr
    return specs / "report.html"


@pytest.fixture
def page(visit, report):
    return visit(report)


def shown(page):
    """The keys of the results in sight, which must be the same in the list and below it."""
    rows, sections = (
        [x.get_attribute("id") for x in page.locator(f"{tag}.result:visible").all()] for tag in ("tr", "section")
    )
    assert rows == [f"row-{key}" for key in sections]
    return [key.removeprefix("hanoi-") for key in sections]


def test_each_row_leads_to_its_result_with_a_figure_and_back(page):
    assert page.locator("#results tbody th").all_inner_texts() == ["specs", "specs/myths", "specs/own"]
    rows = page.locator("tr.result").all()
    assert len(rows) == 10
    for row in rows:
        row.locator("a").click()
        assert page.locator("section:target h3").inner_text() == row.locator("a").inner_text()
        assert page.locator("section:target svg").first.is_visible()
        page.locator("section:target").get_by_role("link", name="Back to the list").click()
        assert row.evaluate("row => row.matches(':target')")


def test_the_filter_counts_and_narrows_the_results(page):
    for label, keys in [
        ("Proved for every n 1", ["optimal-moves"]),
        ("Proved from some n on 1", ["late"]),
        ("Proved for some n only 3", ["off-path-state", "chart", "variant"]),
        ("Not as expected 1", ["hostile"]),
        ("False 4", ["every-state-on-a-tower-path", "greedy-is-optimal", "optimum-is-linear", "deep"]),
    ]:
        page.get_by_role("radio", name=label).check()
        assert shown(page) == keys
    page.get_by_role("searchbox").fill("solver GREEDY")
    assert (shown(page), page.locator("h2:visible").all_inner_texts()) == (["greedy-is-optimal"], ["specs/myths"])
    assert page.locator("#filter").get_by_role("status").inner_text() == "1 of 10 shown"
    page.evaluate("location.hash = 'hanoi-late'")
    page.locator("#hanoi-late").wait_for()
    assert page.locator("tr:has(.mark)").get_attribute("id") == "row-hanoi-optimal-moves"


def test_back_and_a_reload_keep_the_filter_and_the_place(visit, report):
    page = visit(report, viewport={"width": 800, "height": 400})
    page.locator("#row-hanoi-optimal-moves a").click()
    page.get_by_role("radio", name="False").check()
    page.get_by_role("searchbox").fill("tower")
    false = shown(page)
    link = page.locator("#row-hanoi-optimum-is-linear a")
    link.scroll_into_view_if_needed()
    place = page.evaluate("scrollY")
    assert (len(false), place > 0) == (4, True)
    link.click()
    for step in (page.go_back, page.reload):
        step()
        assert eventually(lambda: abs(page.evaluate("scrollY") - place) < 2)
        assert (shown(page), page.get_by_role("searchbox").input_value()) == (false, "tower")
    assert page.url.endswith("report.html?show=refuted&words=tower")
    page.go_back()
    assert eventually(lambda: page.locator("section:visible").count() == 10)
    assert page.get_by_role("radio", name="All").is_checked()


@pytest.mark.parametrize(
    ("address", "count"),
    [
        ("?show=refuted#hanoi-deep", 4),
        ("?show=refuted#hanoi-late", 10),
        ("?words=%25%#%", 0),
        ("?show=x", 10),
    ],
)
def test_a_link_gives_its_filter_unless_that_hides_its_result(page, report, address, count):
    page.goto(report.as_uri() + address)
    assert len(shown(page)) == count


def test_the_filter_works_where_the_address_cannot_be_changed(visit, report):
    page = visit(report, script="history.replaceState = () => { throw new DOMException('no', 'SecurityError') }")
    page.get_by_role("radio", name="False").check()
    page.locator("#row-hanoi-deep a").click()
    assert len(shown(page)) == 4


def test_the_search_finds_a_formula_or_a_puzzle_however_it_is_spelt(page):
    for spellings, keys in [
        (["4 pegs", "Four pegs", "4-peg"], ["variant"]),
        (["2^n-1", "2^n − 1", "2**n - 1", "2ⁿ−1", "exactly 2^n -1 moves"], ["optimal-moves"]),
        (["2n-1", "2 * n - 1"], ["optimum-is-linear"]),
        (["2^n≥n+1", "2^n >= n + 1"], ["chart"]),
        (["5 pegs", "(*[\\"], []),
    ]:
        for words in spellings:
            page.get_by_role("searchbox").fill(words)
            assert shown(page) == keys, words


def test_a_title_never_stands_in_the_list_without_its_claim(page):
    assert OPTIMAL in page.locator("#row-hanoi-optimal-moves").inner_text()
    for row in page.locator("tr.result").all():
        section = page.locator(row.locator("a").get_attribute("href"))
        assert row.locator("code").inner_text() == section.locator("dt:text-is('Claim') + dd").inner_text()


def test_a_result_has_a_lean_statement_just_if_export_writes_one(page, report, tmp_path):
    exported = records(invoke("export", report.parent, "--out", tmp_path / "lean", "--json"))
    expected = {Path(row["spec"]).stem.replace("_", "-"): row["statement"] for row in exported}
    assert expected["optimal-moves"]
    assert expected["optimum-is-linear"].endswith("¬ claim 3")
    for key, statement in expected.items():
        assert page.locator(f"#hanoi-{key} .lean pre").all_inner_texts() == ([statement] if statement else [])
    remark = page.locator("#hanoi-optimal-moves .lean p")
    assert remark.inner_text().startswith("Lean was not run for this report.")
    assert invoke(*shlex.split(remark.locator("code").first.inner_text())[1:], cwd=tmp_path).returncode == 0


@pytest.fixture(scope="module")
def surprises(tmp_path_factory):
    folder = tmp_path_factory.mktemp("surprises")
    for name, text in {
        "slow": toml("distance(tower(a), tower(d)) > 0", "99..100", "[puzzle]\npegs = 4\nmoves = 'star'\n"),
        "late": toml("distance(tower(a), tower(c)) < 100*n^2", "1..", 'expect = "refuted"\nfails_at = 3'),
        "later": toml("2^n < 10^40", "1.."),
        "count": toml("len(states) == 3^n", "1..", 'expect = "refuted"'),
        "run": toml("len(path) > 0", "1..2", "[define]\npath = \"run('binary', tower(a))\""),
    }.items():
        (folder / f"{name}.toml").write_text(text)
    assert invoke("report", folder, "--timeout", 10, "--out", folder / "report.html").returncode == 1
    return folder / "report.html"


def test_an_unexpected_result_says_what_was_asked_and_expected_and_why(visit, surprises):
    page = visit(surprises)
    for key, ending in {
        "slow": "asked for n = 99..100 (4 pegs, star moves) (not as expected: the spec expects it to hold)",
        "late": "15 disks (not as expected: the spec expects it to first fail at n = 3)",
        "count": "every n ≥ 1 (not as expected: the spec expects it to fail)",
    }.items():
        assert page.locator(f"#hanoi-{key} .status").inner_text().endswith(ending)
    assert " stopped at n = 99" in page.locator("#hanoi-slow .status + dl dd").first.inner_text()


@pytest.mark.parametrize(("key", "n"), [("late", 15), ("later", 133)])
def test_the_chart_of_a_false_claim_reaches_its_failure(visit, surprises, key, n):
    texts = visit(surprises).locator(f"#hanoi-{key} .wide text").all_text_contents()
    ticks = texts[: texts.index("n, the number of disks")]
    assert f"false at n = {n}" in texts
    assert n - 5 < int(ticks[-1]) <= n


def test_a_solver_and_a_puzzle_are_explained_where_they_are_named(visit, surprises):
    page = visit(surprises)
    assert "“binary” reads move number k" in page.locator("#hanoi-run dt:text-is('Solver') + dd").inner_text()
    assert "only to peg a or from it" in page.locator("#hanoi-slow dt:text-is('Puzzle') + dd").inner_text()
    assert page.locator("dt:text-is('Solver')").count() == 1
    assert list(SOLVER_IDEAS) == list(SOLVERS)


def test_greedys_own_moves_are_stepped_through_beside_the_optimal_ones(page):
    greedy, optimal = page.locator("#hanoi-greedy-is-optimal .path").all()
    assert greedy.locator("strong").inner_text().startswith("The path of the solver 'greedy': 9 moves")
    assert optimal.locator("strong").inner_text().startswith("A shortest path: 7 moves")
    for number, (disk, source, target) in enumerate(solve(3, solver="greedy"), 1):
        greedy.get_by_role("button", name="Next").click()
        caption = greedy.locator("figure:visible figcaption").inner_text()
        assert caption == f"Move {number} of 9: disk {disk} from {source} to {target}."
    assert greedy.locator("figure:visible svg title").text_content() == "The state <b:[1,2,3]>"
    assert optimal.locator("figure:visible figcaption").inner_text() == "The start."


def test_a_failed_any_shows_its_state_and_the_paths_that_miss_it(page):
    section = page.locator("#hanoi-every-state-on-a-tower-path")
    state = section.locator(".wide title").text_content()
    assert section.locator(".path").count() == 6
    assert all(f"misses {state.removeprefix('The state ')}" in x for x in section.locator("strong").all_inner_texts())
    assert state not in section.locator(".path title").all_text_contents()


def test_a_state_that_a_claim_writes_out_is_drawn(page):
    for key, state in (("off-path-state", "<a:[1,3], c:[2,4]>"), ("variant", "<a:[3], b:[1], d:[2]>")):
        assert page.locator(f"#hanoi-{key} svg:visible title").first.text_content() == f"The state {state}"


def test_a_power_is_raised_and_a_method_has_one_name(page):
    assert page.locator("#hanoi-optimal-moves h3 sup").inner_text() == "n"
    drawn = page.locator("#hanoi-late .wide text").all_text_contents()
    cited = page.locator("#hanoi-late dt:text('Methods') + dd").inner_text().split("; ")
    assert [text.split(":")[0] for text in drawn] == [text.split()[0] for text in cited] != []


def test_a_path_is_stepped_through_by_keyboard_and_by_button(page):
    path = page.locator("#hanoi-optimum-is-linear .path")
    caption = path.locator("figure:visible figcaption")
    page.locator("#hanoi-optimum-is-linear h3 a").focus()
    page.keyboard.press("Tab")
    for key, expected in [
        ("ArrowLeft", "The start"),
        ("ArrowRight", "Move 1 of 7: disk 1 from a to c"),
        ("End", "Move 7"),
        ("ArrowRight", "Move 7"),
        ("Home", "The start"),
    ]:
        page.keyboard.press(key)
        assert caption.inner_text().startswith(expected)
    path.get_by_role("button", name="Next").click()
    path.get_by_role("slider").press("ArrowRight")
    assert caption.inner_text().startswith("Move 2 of 7")
    assert path.locator("figure:visible svg title").text_content() == "The state <a:[3], b:[2], c:[1]>"


def test_the_copied_citation_is_the_one_that_cite_prints(page, report):
    section = page.locator("#hanoi-off-path-state")
    section.locator("summary").click()
    section.get_by_role("button", name="Copy BibTeX").click()
    section.get_by_role("button", name="Copied").wait_for()
    printed = invoke("cite", report.with_name("off_path_state.toml"), "--format", "bibtex").stdout
    assert page.evaluate("navigator.clipboard.readText()") == printed.strip()


def test_users_text_stays_text(page):
    assert page.locator("#hanoi-hostile h3").inner_text() == HOSTILE
    assert "n < 3 or" in page.locator("#hanoi-hostile dt:text-is('Claim') + dd").inner_text()
    assert 'state("<a:[1,3], c:[2,4]>")' in page.locator("#hanoi-off-path-state dl").inner_text()
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 1)


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("device", [PHONE, {}], ids=["phone", "desktop"])
def test_all_text_is_readable_and_stays_within_its_figure(visit, report, device, scheme):
    page = visit(report, color_scheme=scheme, **device)
    page.get_by_role("button", name="Next").first.click()
    page.evaluate("document.querySelectorAll('details').forEach(part => { part.open = true; })")
    assert_readable(page, scheme)
    clipped = """[...document.querySelectorAll('figure:not([hidden]) text')].filter(text => {
        const own = text.getBoundingClientRect(), frame = text.closest('svg').getBoundingClientRect();
        return own.left < frame.left || own.right > frame.right || own.top < frame.top || own.bottom > frame.bottom;
    }).map(text => text.textContent)"""
    assert page.evaluate(clipped) == []


def test_a_report_with_a_bad_spec_leaves_the_earlier_one(tmp_path):
    (tmp_path / "good.toml").write_text(toml(OPTIMAL))
    (tmp_path / "bad.toml").write_text(toml("n <"))
    (tmp_path / "r.html").write_text("earlier")
    assert invoke("report", tmp_path, "--out", tmp_path / "r.html").returncode == 2
    assert invoke("report", tmp_path / "good.toml", "--out", tmp_path / "bad.toml").returncode == 2
    assert ((tmp_path / "r.html").read_text(), (tmp_path / "bad.toml").read_text()) == ("earlier", toml("n <"))


def test_a_write_that_fails_halfway_leaves_the_earlier_file(tmp_path, monkeypatch):
    (tmp_path / "r.html").write_text("earlier")

    def fill_the_disk(path, text, **options):
        path.write_bytes(text[:3].encode())
        raise OSError("No space left on device")

    monkeypatch.setattr(Path, "write_text", fill_the_disk)
    with pytest.raises(OSError, match="No space"):
        files.write(tmp_path / "r.html", "the new report")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


def test_a_link_is_written_through(tmp_path):
    (tmp_path / "link.html").symlink_to("real.html")
    files.write(tmp_path / "link.html", "new")
    assert (tmp_path / "real.html").read_text() == "new"
