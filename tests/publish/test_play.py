"""The game, in a real browser."""

import shlex

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from screens import PHONE, assert_readable
from support import invoke, records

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


def by_sliding(page, source, target):
    """A finger that goes up first, as if to scroll the page."""
    x, y = centre(peg(page, source).locator(".disk").first)
    touch = page.context.new_cdp_session(page)
    places = [("touchStart", (x, y)), ("touchMove", (x, y - 40)), ("touchMove", centre(peg(page, target)))]
    for kind, (x, y) in places:
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def by_typing(page, source, target):
    page.keyboard.type(source + str("abc".index(target) + 1))


def by_arrows(page, source, target):
    for name in (source, target):
        for _ in range(3):
            if not peg(page, name).evaluate("peg => peg === document.activeElement"):
                page.keyboard.press("ArrowLeft")
        page.keyboard.press("Enter")


@pytest.mark.parametrize("play", [by_dragging, by_clicking, by_tapping, by_sliding, by_typing, by_arrows])
def test_a_whole_game_is_played_and_an_illegal_move_refused(visit, classic, play):
    page = visit(classic, **(PHONE if play in (by_tapping, by_sliding) else {}))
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
    page.keyboard.type("u" + "abbc" + "".join(SOLUTION[1:]))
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
    (result,) = records(invoke(*shlex.split(page.locator("#command").inner_text())[1:], "--json"))
    assert (result["verdict"], result["moves"]) == ("optimal", str(optimum))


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
