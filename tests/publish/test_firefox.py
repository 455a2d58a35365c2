"""The main jobs of the game and the report in Firefox. The other tests of the pages use Chromium."""

import pytest
from screens import OFF_THE_SCREEN
from support import ROOT, eventually, invoke, program

marionette = pytest.importorskip("marionette_driver.marionette")
errors = pytest.importorskip("marionette_driver.errors")
waiting = pytest.importorskip("marionette_driver.wait")

pytestmark = pytest.mark.usefixtures("shared_workers")


class Firefox:
    """The few things that these tests do with a page."""

    def __init__(self, driver):
        self.driver = driver

    def open(self, file, width=900, height=700):
        self.driver.navigate(file.as_uri())
        frame_width, frame_height = self.evaluate("[outerWidth - innerWidth, outerHeight - innerHeight]")
        self.driver.set_window_rect(width=width + frame_width, height=height + frame_height)
        assert eventually(lambda: self.evaluate("[innerWidth, innerHeight]") == [width, height])

    def reload(self):
        """The driver's own reload is a forced one, after which no page keeps its place."""
        before = self.evaluate("performance.timeOrigin")
        self.evaluate("location.reload()")
        is_loaded = f"performance.timeOrigin > {before} && document.readyState == 'complete'"
        wait = waiting.Wait(self.driver, timeout=30, ignored_exceptions=errors.JavascriptException)
        wait.until(lambda _: self.evaluate(is_loaded))

    def evaluate(self, expression):
        return self.driver.execute_script(f"return {expression}", sandbox=None)

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def type(self, keys):
        self.driver.actions.sequence("key", "keyboard").send_keys(keys).perform()

    def press(self, pointer, start, end):
        """A mouse or a finger goes down on one element, and comes up on another or beside the same one."""
        actions = self.driver.actions.sequence("pointer", pointer, {"pointerType": pointer})
        actions.pointer_move(0, 0, origin=self.find(start)).pointer_down()
        actions.pointer_move(9, 0, origin=self.find(end), duration=50).pointer_up().perform()

    def stacks(self):
        return self.evaluate("[...document.querySelectorAll('.stack')].map(stack => stack.textContent)")

    def shown(self):
        return self.evaluate("[...document.querySelectorAll('section:not([hidden])')].map(section => section.id)")


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    executable = program("firefox-esr")
    folder = tmp_path_factory.mktemp("firefox")
    places = {"workspace": str(folder), "gecko_log": str(folder / "gecko.log")}
    # With port 0 it takes a free port, and so cannot meet another Firefox.
    driver = marionette.Marionette(bin=executable, app="fxdesktop", port=0, headless=True, **places)
    try:
        driver.start_session()
        yield Firefox(driver)
    finally:
        driver.cleanup()


def game(folder, disks):
    assert invoke("play", "--disks", disks, "--out", folder / "game.html").returncode == 0
    return folder / "game.html"


def peg(name):
    return f".peg[aria-label^='Peg {name}']"


@pytest.mark.parametrize(("pointer", "disks"), [("mouse", 2), ("touch", 3)])
def test_disks_are_dragged_tapped_and_typed(firefox, tmp_path, pointer, disks):
    firefox.open(game(tmp_path, disks))
    firefox.press(pointer, ".disk", peg("b"))
    for name in "ac":
        firefox.press(pointer, peg(name), peg(name))
    assert firefox.stacks()[1:] == ["1", "2"]
    firefox.type("cb")
    assert firefox.find("#message").text == "Not allowed: disk 2 would lie on the smaller disk 1 on b."
    firefox.find(peg("b")).send_keys(" ")
    firefox.type("c")
    assert firefox.stacks()[1:] == ["", "12"]


def test_a_game_outlasts_starting_again_a_reload_and_leaving(firefox, tmp_path):
    firefox.open(game(tmp_path, 4))
    firefox.type("abac")
    firefox.find("#restart").click()
    firefox.type("ac ")
    firefox.reload()
    assert firefox.stacks() == ["234", "", "1"]
    firefox.driver.navigate("about:blank")
    firefox.driver.go_back()
    firefox.type("uu")
    assert firefox.stacks() == ["34", "1", "2"]


# A window of Firefox cannot be as narrow as a phone.
@pytest.mark.parametrize(("width", "height"), [(844, 340), (500, 553)])
def test_the_game_fits_a_low_screen(firefox, tmp_path, width, height):
    firefox.open(game(tmp_path, 9), width, height)
    assert firefox.evaluate(f"({OFF_THE_SCREEN})('.disk, .name, #counts, #message, .actions button')") == []
    assert firefox.find(".disk").rect["height"] > 14


def test_the_report_keeps_its_filter_and_its_place_and_steps_through_a_path(firefox, tmp_path):
    names = ["optimal_moves", "myths/optimum_is_linear", "myths/greedy_is_optimal"]
    specs = [ROOT / f"specs/{name}.toml" for name in names]
    assert invoke("report", *specs, "--out", tmp_path / "report.html").returncode == 0
    firefox.open(tmp_path / "report.html", 844, 340)
    firefox.find("#row-hanoi-optimal-moves a").click()
    firefox.find("[value=refuted]").click()
    firefox.find("[name=words]").send_keys("2n-1")
    link = firefox.find("#row-hanoi-optimum-is-linear a")
    firefox.evaluate("document.getElementById('results').scrollIntoView()")
    place = firefox.evaluate("scrollY")
    link.click()
    firefox.find(":target [data-step='1']").click()
    assert firefox.find(":target .path figure:not([hidden]) figcaption").text.startswith("Move 1 of 7")
    for step in (firefox.driver.go_back, firefox.reload):
        step()
        assert eventually(lambda: abs(firefox.evaluate("scrollY") - place) < 2)
        assert firefox.shown() == ["hanoi-optimum-is-linear"]
    firefox.driver.go_back()
    assert eventually(lambda: len(firefox.shown()) == 3)
