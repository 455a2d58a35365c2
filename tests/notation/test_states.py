from itertools import chain, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hanoi_proofs import SpecError, testing
from hanoi_proofs.grading.ends import read_end
from hanoi_proofs.notation.states import NotationError, read_state
from hanoi_proofs.puzzle import Puzzle, State


@pytest.mark.parametrize(
    "text",
    [
        "<a:[1,3], c:[2,4]>",
        "{a:[1,3], b:[], c:[2,4]}",
        '{"a": [1, 3], "c": [2, 4]}',
        "{'C': [4, 2], 'A': [3, 1]}",
        "[[3,1],[],[4,2]]",
        "2020",
        " 2020\n",
        " [ [1, 3],\n [], [2, 4], ] ",
    ],
)
def test_every_written_form_gives_the_same_state(text):
    assert read_state(text) == State(((1, 3), (), (2, 4)))


@given(st.data(), testing.puzzles(max_pegs=8, max_copies=3))
def test_a_printed_state_reads_back(data, puzzle):
    state = data.draw(testing.states(puzzle=puzzle))
    assert read_state(str(state), puzzle) == state


def test_labels_turn_over_with_a_stack_that_is_written_bottom_first():
    puzzle = Puzzle(copies=2, labelled=True)
    assert read_state("[[2.2, 2.1, 1.2, 1.1], [], []]", puzzle) == puzzle.tower(0, 2)


@pytest.mark.parametrize(
    ("text", "cause", "culprit"),
    [
        ("<a:[1,3,2]>", "neither order", "2"),
        ("<a:[1,3], c:[4,2]>", "every stack top first", "2"),
        ("<a:[1,3]>", "disk 2 is missing", "<a:[1,3]>"),
        ("<a:[1,2], b:[2]>", "too often", "2"),
        ("<a:[1], a:[2]>", "listed twice", "a"),
        ("<d:[1]>", "expected a peg", "d"),
        ("<a:[0,1]>", "from 1", "0"),
        ("<a:[-1]>", "size", "-"),
        ("<a:[1.1]>", "no labels", "1.1"),
        ("[[1],[]]", "2 stacks", "["),
        ("<a:[1]> x", "end of the state", "x"),
        (" 0132", "from 0 to 2", "3"),
        ("<a:[1]", "expected '>'", ""),
    ],
)
def test_a_bad_state_is_refused_at_the_culprit(text, cause, culprit):
    with pytest.raises(NotationError, match=cause) as caught:
        read_state(text)
    assert text[caught.value.start : caught.value.end] == culprit


def test_the_number_of_sizes_can_be_required():
    with pytest.raises(NotationError, match="disk 3 is extra"):
        read_state("<a:[1,2,3]>", sizes=2)
    with pytest.raises(NotationError, match="disk 4 is missing"):
        read_state("<a:[1,2,3]>", sizes=4)
    with pytest.raises(NotationError, match="one digit for each size: 4, not 3"):
        read_state("012", sizes=4)


@pytest.mark.parametrize("puzzle", [Puzzle(), Puzzle(5)], ids=str)
def test_digits_count_through_the_states_in_their_order(puzzle):
    words = map("".join, product("01234"[: puzzle.pegs], repeat=3))
    assert [read_state(word, puzzle) for word in words] == list(puzzle.states(3))


def test_a_digit_places_every_copy_of_its_size():
    assert str(read_state("20", Puzzle(copies=2, labelled=True))) == "<a:[1.1,1.2], c:[2.1,2.2]>"


def test_an_option_reads_digits_but_one_character_is_a_pegs_letter():
    assert str(read_end("start", "01", Puzzle(), 2)) == "<a:[2], b:[1]>"
    with pytest.raises(SpecError, match="expected a peg"):
        read_end("start", "1", Puzzle(), 1)


@settings(max_examples=500)
@given(
    st.text()
    | st.text("<>{}[]:,abc123.\"' ")
    | st.lists(st.sampled_from(["<", "a:[", "c:[", "1", "2,", "]", ">", "9" * 5000])).map("".join)
)
def test_any_text_gives_a_legal_state_or_a_located_error(text):
    try:
        state = read_state(text)
    except NotationError as error:
        start, end = error.start, error.end
    else:
        assert sorted(chain(*state.stacks)) == list(range(1, state.size + 1))
        assert all(list(stack) == sorted(stack) for stack in state.stacks)
        return
    assert 0 <= start <= end <= len(text)
