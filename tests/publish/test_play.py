"""The game, in a real browser."""

import shlex

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from screens import OFF_THE_SCREEN, PHONE, assert_readable
from support import eventually, invoke, records

from hanoi_proofs import testing
from hanoi_proofs.publish.play.game import tabulate_game

SOLUTION = ["ac", "ab", "cb", "ac", "ba", "bc", "ac"]


def written(folder, arguments):
    done = invoke("play", *shlex.split(arguments), "--out", folder / "game.html")
    assert done.returncode == 0, done.stderr
    return folder / "game.html"


@pytest.fixture(scope="module")
def classic(tmp_path_factory):
    return written(tmp_path_factory.mktemp("play"), "--disks 3")


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    return written(tmp_path_factory.mktemp("play"), "--disks 9")


def peg(page, name):
    return page.get_by_role("button", name=f"Peg {name}")


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def stacks(page):
    return [" ".join(button.locator(".disk").all_inner_texts()) for button in page.locator(".peg").all()]


def counts(page):
    return list(map(int, page.locator("#counts dd").all_inner_texts()))


def message(page):
    return page.get_by_role("status").inner_text()


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    page.mouse.up()


def by_dragging(page, source, target):
    drag(page, centre(peg(page, source).locator(".disk").first), centre(peg(page, target)))


def by_clicking(page, source, target):
    for name in (source, target):
        page.mouse.click(*centre(peg(page, name)))


def by_tapping(page, source, target):
    for name in (source, target):
        page.touchscreen.tap(*centre(peg(page, name)))


def slide(page, *places):
    """A finger passes these places, and lifts while it is still moving."""
    touch = page.context.new_cdp_session(page)
    for number, (x, y) in enumerate(places):
        kind = "touchMove" if number else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def by_sliding(page, source, target):
    """A finger that goes up first, as if to scroll the page."""
    x, y = centre(peg(page, source).locator(".disk").first)
    slide(page, (x, y), (x, y - 40), centre(peg(page, target)))


def by_unsteady_taps(page, source, target):
    for name in (source, target):
        disks = peg(page, name).locator(".disk")
        x, y = centre(disks.first if disks.count() else peg(page, name))
        slide(page, (x, y), (x + 9, y), (x + 18, y) if name == source else (x, y + 9))


def by_unsteady_clicks(page, source, target):
    for name in (source, target):
        x, y = centre(peg(page, name))
        drag(page, (x, y), (x + 9, y + 9))


def by_typing(page, source, target):
    page.keyboard.type(source + str("abc".index(target) + 1))


def by_arrows(page, source, target):
    for name in (source, target):
        for _ in range(3):
            if not peg(page, name).evaluate("peg => peg === document.activeElement"):
                page.keyboard.press("ArrowLeft")
        page.keyboard.press("Enter")


BY_TOUCH = [by_tapping, by_sliding, by_unsteady_taps]


@pytest.mark.parametrize("play", [by_dragging, by_clicking, by_unsteady_clicks, by_typing, by_arrows, *BY_TOUCH])
def test_a_whole_game_is_played_and_an_illegal_move_refused(visit, classic, play):
    page = visit(classic, **(PHONE if play in BY_TOUCH else {}))
    for made, move in enumerate(SOLUTION, 1):
        play(page, *move)
        assert counts(page) == [made, 7, 7 - made]
        if made == 1:
            play(page, "a", "c")
            assert message(page) == "Not allowed: disk 2 would lie on the smaller disk 1 on c."
            assert stacks(page) == ["2 3", "", "1"]
    assert (stacks(page), message(page)) == (["", "", "1 2 3"], "Solved in 7 moves: no fewer would do.")


def test_a_disk_that_cannot_go_stays_where_it_was(visit, classic):
    page = visit(classic)
    disks = page.locator(".disk")
    drag(page, centre(disks.last), centre(peg(page, "b")))
    assert message(page) == "Not allowed: only the top disk of a can move."
    drag(page, centre(disks.first), (5, 5))
    assert message(page) == "Put back."
    page.keyboard.type("b")
    assert message(page) == "Not allowed: there is no disk on b."
    page.keyboard.type("a")
    page.keyboard.press("Escape")
    page.keyboard.type("aa")
    assert (stacks(page), counts(page)) == (["1 2 3", "", ""], [0, 7, 7])
    by_clicking(page, "a", "b")
    assert stacks(page) == ["2 3", "1", ""]


def test_the_trail_follows_the_moves_and_undo_takes_both_back(visit, classic):
    page = visit(classic)

    def trail():
        return page.locator("#trail").get_attribute("points").split()

    page.keyboard.type("abbcabcb")
    assert (counts(page), len(trail())) == ([4, 7, 4], 5)
    assert "1 move over the optimum" in message(page)
    page.keyboard.type("u")
    page.keyboard.press("Control+z")
    page.get_by_role("button", name="Undo").click()
    # One step of seven down the left side, from the top of a triangle of side 10,000.
    assert (stacks(page), trail()) == (["2 3", "1", ""], ["5000,0", "4286,1237"])
    page.get_by_role("button", name="Start again").click()
    page.keyboard.type("abbc" + "".join(SOLUTION[1:]))
    assert (message(page), trail()[-1]) == ("Solved in 8 moves: 1 more than the optimum.", "10000,8660")
    assert page.locator("#edges").get_attribute("d").count("M") == 3 * (27 - 1) // 2


@pytest.mark.parametrize(
    ("arguments", "optimum"),
    [
        ("--from '<a:[3], c:[1,2]>' --to '<a:[1,2], c:[3]>'", 5),
        ("--disks 2 --moves 'a>b,b>c,c>a'", 7),
        ("--disks 4 --pegs 4", 9),
        ("--disks 2 --copies 2 --labelled", 11),
    ],
)
def test_the_hints_lead_to_moves_that_check_finds_optimal(visit, tmp_path, monkeypatch, arguments, optimum):
    page = visit(written(tmp_path, arguments))
    for _ in range(optimum):
        page.keyboard.type("?")
        *_, source, _, target = message(page).rstrip(".").split()
        page.keyboard.type(source + target)
    assert counts(page) == [optimum, optimum, 0]
    page.get_by_role("button", name="Copy the moves").click()
    page.get_by_role("button", name="Copied").wait_for()
    (tmp_path / "moves.txt").write_text(page.evaluate("navigator.clipboard.readText()"))
    monkeypatch.chdir(tmp_path)
    page.get_by_role("button", name="Copy the command").click()
    page.locator(".copy:has(#command)").get_by_role("button", name="Copied").wait_for()
    (result,) = records(invoke(*shlex.split(page.evaluate("navigator.clipboard.readText()"))[1:], "--json"))
    assert (result["verdict"], result["moves"]) == ("optimal", str(optimum))


def test_a_game_is_there_after_a_reload_after_back_and_in_a_new_tab(visit, classic):
    page = visit(classic)
    page.keyboard.type("acabcb")
    page.reload()
    assert (stacks(page), message(page)) == (["3", "1 2", ""], "Your game was kept, with 3 moves made.")
    page.keyboard.type("u")
    page.goto("about:blank")
    page.go_back()
    assert page.locator("#moves").inner_text() == "1 a->c\n2 a->b\n"
    other = visit(classic, beside=page)
    assert stacks(other) == ["3", "2", "1"]
    other.keyboard.type("uu")
    page.reload()
    assert stacks(page) == ["3", "2", "1"]


@pytest.mark.parametrize("other", ["--disks 4", "--disks 3 --to b", "--disks 3 --moves cyclic"])
def test_each_task_keeps_its_own_game_even_in_the_same_file(visit, tmp_path, other):
    page = visit(written(tmp_path, "--disks 3"))
    page.keyboard.type("ab")
    written(tmp_path, other)
    page.reload()
    assert counts(page)[0] == 0
    page.keyboard.type("abbc")
    written(tmp_path, "--disks 3")
    page.reload()
    assert stacks(page) == ["2 3", "1", ""]


@pytest.mark.parametrize(
    "script",
    [
        "for (const name of ['localStorage', 'sessionStorage']) Object.defineProperty(window, name, {get() {throw 1}})",
        "Storage.prototype.setItem = () => { throw new DOMException('full', 'QuotaExceededError') }",
    ],
    ids=["forbidden", "full"],
)
def test_a_browser_without_storage_still_plays(visit, classic, script):
    page = visit(classic, script=script)
    page.keyboard.type("".join(SOLUTION))
    assert message(page) == "Solved in 7 moves: no fewer would do."


@pytest.mark.parametrize("damage", ["ac", "aa", "az", "abc", "{}"])
def test_a_saved_game_is_kept_as_far_as_its_moves_are_legal(visit, classic, damage):
    page = visit(classic, script=f"Storage.prototype.getItem = () => 'ac {damage} ab'")
    assert stacks(page) == ["2 3", "", "1"]


@pytest.mark.parametrize("press", ["click", "Enter"])
def test_starting_again_is_undone_and_space_does_not_repeat_it(visit, classic, press):
    page = visit(classic)
    button = page.get_by_role("button", name="Start again")
    page.keyboard.type("acab")
    button.click() if press == "click" else button.press(press)
    page.keyboard.type("ab ")
    assert stacks(page) == ["2 3", "1", ""]
    page.reload()
    page.get_by_role("button", name="Undo").click()
    page.keyboard.press("Space")
    assert stacks(page) == ["1 2 3", "", ""]
    page.get_by_role("button", name="Undo").click()
    assert (stacks(page), counts(page)) == (["3", "2", "1"], [2, 7, 5])


def test_a_tap_counts_after_a_drag_that_ends_in_motion(visit, classic):
    page = visit(classic, **PHONE)
    page.evaluate("addEventListener('touchmove', event => { window.isPrevented = event.defaultPrevented })")
    for _ in range(8):
        by_sliding(page, "a", "c")
        assert page.evaluate("isPrevented")
        by_tapping(page, "c", "a")
    assert counts(page)[0] == 16


def test_a_swipe_from_a_lower_disk_scrolls_the_page_and_keeps_a_held_disk(visit, classic):
    page = visit(classic, **PHONE)
    page.touchscreen.tap(*centre(peg(page, "a")))
    x, y = centre(page.locator(".disk").last)
    slide(page, *((x, y - up) for up in range(0, 200, 20)))
    assert eventually(lambda: page.evaluate("scrollY"))
    assert message(page) == "Disk 1 is picked up. Choose a peg for it."


@pytest.mark.parametrize(("width", "height"), [(844, 340), (375, 553), (568, 320), (320, 520), (1280, 650)])
def test_the_board_the_message_and_the_buttons_fit_the_screen(visit, large, width, height):
    page = visit(large, viewport={"width": width, "height": height}, is_mobile=width < 1000)
    page.keyboard.type("abba")
    assert page.evaluate(OFF_THE_SCREEN, ".disk, .name, #counts, #message, .actions button") == []
    assert page.locator(".disk").first.bounding_box()["height"] > 14


def test_the_command_breaks_only_between_options_and_the_list_shows_the_latest_move(visit, tmp_path):
    page = visit(written(tmp_path, "--from 0120120 --to 2102102 --moves line"), **PHONE)
    parts = page.locator("#command span")
    assert parts.all_inner_texts()[1:3] == ["--disks 7", "--from '<a:[1,4,7], b:[3,6], c:[2,5]>'"]
    assert set(parts.evaluate_all("parts => parts.map(part => part.getClientRects().length)")) == {1}
    page.keyboard.type("abba" * 15)
    above, below = page.locator("#moves").evaluate("x => [x.scrollTop, x.scrollHeight - x.scrollTop - x.clientHeight]")
    assert above > 100
    assert below < 2


@pytest.mark.parametrize(("played", "source", "target"), [("", "a", "c"), ("acab", "c", "b")])
def test_a_hint_has_an_arrow_from_one_peg_to_the_other(visit, classic, played, source, target):
    page = visit(classic)
    page.keyboard.type(played + "?")
    arrow = page.locator("#arrow")
    box = arrow.bounding_box()
    ends = [box["x"], box["x"] + box["width"]]
    if arrow.evaluate("arrow => getComputedStyle(arrow).scale").startswith("-1"):
        ends.reverse()
    assert ends == pytest.approx([centre(peg(page, name))[0] for name in (source, target)], abs=1)
    page.keyboard.type(source + target)
    assert not arrow.is_visible()


def test_a_one_way_move_has_an_arrow_in_the_graph(visit, tmp_path, classic):
    assert visit(classic).locator("#directions, #exits").count() == 0
    page = visit(written(tmp_path, "--disks 1 --moves cyclic"))
    heads = page.locator("#directions").get_attribute("d").split("M")[1:]
    (left, tip, right), *_ = [[tuple(map(int, point.split(","))) for point in head.split("L")] for head in heads]
    assert len(heads) == 3
    assert tip[0] < 5000  # The first is on the side from a, at the top, down to b, on the left.
    assert tip[1] > max(left[1], right[1])
    page = visit(written(tmp_path, "--disks 5 --moves cyclic"))
    assert page.locator("#exits").get_attribute("d").startswith("M5000,0L4600,693M")


def test_a_start_that_is_the_goal_is_pointed_out(visit, tmp_path):
    done = invoke("play", "--disks", 3, "--from", "c", "--out", tmp_path / "game.html")
    assert (done.returncode, "the start is already the goal" in done.stderr) == (0, True)
    assert message(visit(tmp_path / "game.html")) == "The start is already the goal, so no move is needed."


def test_the_page_has_no_rule_but_its_tables(visit, classic):
    page = visit(classic)
    page.evaluate("game.results[game.start][1] = game.remaining.indexOf(0)")
    page.keyboard.type("ab")
    assert stacks(page) == ["", "", "1 2 3"]


@settings(max_examples=15)
@given(st.data(), testing.puzzles(max_pegs=4, max_copies=2))
def test_the_tables_agree_with_a_second_statement_of_the_rule(data, puzzle):
    game = tabulate_game(puzzle, *(data.draw(testing.states(2, puzzle)) for _ in range(2)))
    for names, results, remaining in zip(game.stacks, game.results, game.remaining, strict=True):
        for place, result in enumerate(results):
            (p, q), piles = divmod(place, puzzle.pegs), [pile.split() for pile in names]
            fits = piles[p] and (not piles[q] or piles[p][0][0] <= piles[q][0][0])
            assert (result >= 0) == bool(fits and (p, q) in puzzle.arcs)
            if result >= 0:
                piles[q].insert(0, piles[p].pop(0))
                assert game.stacks[result] == list(map(" ".join, piles))
            else:
                assert game.pegs[q if piles[p] else p] in game.refusals[~result].replace(":", "").split()
        assert remaining in (0, 1 + min(game.remaining[result] for result in results if result >= 0))
    assert game.remaining.count(0) == 1


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_game_is_readable_on_a_phone(visit, tmp_path, scheme):
    page = visit(written(tmp_path, "--from 01201 --to 21021 --moves line"), color_scheme=scheme, **PHONE)
    by_tapping(page, "a", "c")
    assert message(page) == "Not allowed: no move goes from a to c."
    assert_readable(page, scheme)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--disks 10", "give --disks from 1 to 9"),
        ("--disks 0", "give --disks from 1 to 9"),
        ("--disks 1000000000 --pegs 4", "give --disks from 1 to 7"),
        ("--disks 1 --copies 100 --labelled", "give fewer --copies"),
        ("--disks 3 --from '<a:[1,2]>'", "disk 3 is missing"),
        ("--to b", "give the number of disks"),
    ],
)
def test_a_game_that_cannot_be_written_is_refused(tmp_path, arguments, cause):
    done = invoke("play", *shlex.split(arguments), "--out", tmp_path / "game.html")
    assert (done.returncode, cause in done.stderr, list(tmp_path.iterdir())) == (2, True, [])
