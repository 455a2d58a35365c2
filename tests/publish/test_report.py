"""The report, in a real browser."""

import json
from pathlib import Path

import pytest
from support import OPTIMAL, ROOT, cli, program, toml

from hanoi_proofs.publish import files

HOSTILE = '</title></script><img src=x onerror="document.title=1"> {{ 7*7 }} & "q"'
SPECS = ["optimal_moves", "off_path_state", "myths/optimum_is_linear", "myths/every_state_on_a_tower_path"]


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    (folder / "hostile.toml").write_text(
        toml(
            "n < 3 or 2^2^99 > 0",
            "1..",
            "".join(f"{key} = {json.dumps(HOSTILE)}\n" for key in ("title", "notes", "source")),
        )
    )
    (folder / "deep.toml").write_text(
        toml("all(distance(s, tower(c)) < 2^40 for s in states)", "1..", 'expect = "refuted"')
    )
    done = cli("report", *(ROOT / f"specs/{name}.toml" for name in SPECS), folder, "--out", folder / "report.html")
    assert done.returncode == 3, done.stderr
    return folder / "report.html"


@pytest.fixture(scope="module")
def browser():
    executable = program("chromium")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable)


@pytest.fixture
def page(browser, report):
    """Afterwards it checks that the page asked for nothing but itself, and reported no error."""
    page = browser.new_context(offline=True, permissions=["clipboard-read", "clipboard-write"]).new_page()
    events = []
    for kind in ("request", "pageerror", "console"):
        page.on(kind, lambda event: events.append(getattr(event, "url", str(event))))
    page.goto(report.as_uri())
    yield page
    page.context.close()
    assert events == [report.as_uri()]


def test_each_row_leads_to_its_result_with_a_figure(page):
    rows = page.locator("#results tbody tr").all()
    assert [row.locator(".status").inner_text().split()[0] for row in rows] == ["Proved"] * 2 + ["Refuted"] * 3 + [
        "Undecided:"
    ]
    for row in rows:
        row.locator("a").click()
        assert page.locator("section:target h2").inner_text() == row.locator("a").inner_text()
        assert page.locator("section:target svg").first.is_visible()
    assert rows[0].locator("a").get_attribute("href") == "#hanoi-optimal-moves"


def test_a_path_is_stepped_through_by_keyboard_and_by_button(page):
    path = page.locator("#hanoi-optimum-is-linear .path")
    caption = path.locator("figure:visible figcaption")
    page.locator("#hanoi-optimum-is-linear h2 a").focus()
    page.keyboard.press("Tab")
    for key, expected in [
        ("ArrowLeft", "The start of a path of 7"),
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


def test_the_copied_citation_is_the_one_that_cite_prints(page):
    section = page.locator("#hanoi-off-path-state")
    section.locator("summary").click()
    section.get_by_role("button", name="Copy BibTeX").click()
    section.get_by_role("button", name="Copied").wait_for()
    printed = cli("cite", ROOT / "specs/off_path_state.toml", "--format", "bibtex").stdout
    assert page.evaluate("navigator.clipboard.readText()") == printed.strip()


def test_users_text_stays_text(page):
    assert page.locator("#hanoi-hostile h2").inner_text() == HOSTILE
    assert "n < 3 or" in page.locator("#hanoi-hostile dd").first.inner_text()
    assert 'state("<a:[1,3], c:[2,4]>")' in page.locator("#hanoi-off-path-state dl").inner_text()
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 1)


@pytest.mark.parametrize("width", [320, 1280])
def test_nothing_overflows_the_window_or_its_figure(page, width):
    page.set_viewport_size({"width": width, "height": 800})
    page.evaluate("document.querySelectorAll('details').forEach(part => { part.open = true; })")
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    clipped = """[...document.querySelectorAll('figure:not([hidden]) text')].filter(text => {
        const own = text.getBoundingClientRect(), frame = text.closest('svg').getBoundingClientRect();
        return own.left < frame.left || own.right > frame.right || own.top < frame.top || own.bottom > frame.bottom;
    }).map(text => text.textContent)"""
    assert page.evaluate(clipped) == []


def test_a_report_with_a_bad_spec_leaves_the_earlier_one(tmp_path):
    (tmp_path / "good.toml").write_text(toml(OPTIMAL))
    (tmp_path / "bad.toml").write_text(toml("n <"))
    (tmp_path / "r.html").write_text("earlier")
    assert cli("report", tmp_path, "--out", tmp_path / "r.html").returncode == 2
    assert cli("report", tmp_path / "good.toml", "--out", tmp_path / "bad.toml").returncode == 2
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
