"""Each method gives the same counterexample, and meets the same fault, as the evaluator does."""

import pytest
from support import decided, spec, toml, used_by

from hanoi_proofs.claims.language.program import check_claim
from hanoi_proofs.logic.lowering.walk import lower

DEFINE = """[define]
"f(k)" = "1 if k == 0 else 2*f(k-1)"
"g(k)" = "0 if k == 0 else g(k-1) + 100"
"power(k, base)" = "1 if k == 0 else base*power(k-1, base)"
"moves(k)" = "moves(k-1) + moves(k-1)"
"P(k)" = "P(k-1)"
"ping(k)" = "pong(k-1)"
"pong(k)" = "ping(k-1)"
"more(k)" = "more(k-1) + 1"
"pick(k, xs)" = "xs[0] if k == 0 else pick(k-1, xs)"
seven = "7"
"""
TWO_RECURRENCES = "f(n) > 0 and sum(1 for s in states) + g(n) < 1000"


def result_of(claim, disks, method=None):
    return decided(toml(claim, disks, used_by(claim, DEFINE)), method)


@pytest.mark.parametrize("method", [None, "automata"])
@pytest.mark.parametrize(
    ("claim", "disks", "n", "left_side"),
    [
        (TWO_RECURRENCES, "1..", 6, 3**6 + 600),
        (TWO_RECURRENCES, "20..", 20, 3**20 + 2000),
        ("power(n, 2) > 0 and len(states) + power(n, 5) < 9", "20..", 20, 3**20 + 5**20),
        ("f(n - 1) > g(n) and len(states) + g(n - 1) + f(n) < 9", "20..", 20, 3**20 + 1900 + 2**20),
    ],
)
def test_a_counterexample_keeps_several_recurrences_apart(claim, disks, n, left_side, method):
    result = result_of(claim, disks, method)
    assert (result.verdict, result.counterexample.n) == ("refuted", n)
    assert f" = {left_side}," in result.counterexample.facts[0]


def test_the_registers_of_a_certificate_are_numbered_in_the_order_of_the_claim():
    registers = lower(check_claim(spec(toml("g(n) + f(n - 1) > 0", "1..", DEFINE)))).registers
    starts = {register.name: register.start for register in registers.values()}
    assert starts["recurrence1_0.value"] == 0
    assert starts["recurrence2_0.value"] == 1
    assert starts["recurrence2_1.defined"] is False


@pytest.mark.parametrize("method", [None, "automata", "search"])
@pytest.mark.parametrize(
    ("claim", "bindings"),
    [
        ("all(max(range(k)) >= n for k in [3, 2, 1, 0])", {"k": "3"}),
        ("all(max(range(k)) >= n for k in [9, 2, 0, 1])", {"k": "2"}),
        ("all(range(k)[j] >= n for k in [2, 0] for j in [1, 0])", {"k": "2", "j": "1"}),
    ],
)
def test_a_counterexample_may_come_before_an_item_that_has_no_value(claim, bindings, method):
    result = result_of(claim, "3..", method)
    assert (result.verdict, result.counterexample.n, result.counterexample.bindings) == ("refuted", 3, bindings)


@pytest.mark.parametrize("method", [None, "automata", "search", "bounded"])
@pytest.mark.parametrize(
    "claim",
    [
        "[tower(a)] != [tower(a, n+1), tower(b)]",
        "[tower(a), tower(b)] != [tower(a, n+1)]",
        "[[tower(a)]] != [[tower(a, n+1)], []]",
        "(n, tower(a)) != (9, tower(a, n+1))",
    ],
)
def test_states_of_two_sizes_in_lists_are_a_fault(claim, method):
    result = result_of(claim, "9..", method)
    assert (result.verdict, result.own_fault) == ("error", False)
    assert result.problem.message == "states of different sizes are compared: 9 and 10, at n = 9"


@pytest.mark.parametrize("method", [None, "automata", "induction"])
@pytest.mark.parametrize(
    "claim",
    [
        "[tower(a)] != [tower(a, n+1), tower(b)]",
        "[tower(a)] not in [[tower(a, n+1), tower(b)]]",
        "[[tower(a)] for d in disks] != [[tower(a, n+1), tower(b)] for d in disks]",
    ],
)
def test_lists_of_two_lengths_do_not_hide_a_fault(claim, method):
    result = result_of(claim, "9..", method)
    assert not result.own_fault
    assert result.verdict == "error" or (method and result.verdict == "unknown")


@pytest.mark.parametrize("method", ["automata", "search"])
def test_items_after_the_first_that_differ_are_not_compared(method):
    assert result_of("[tower(a), tower(a)] != [tower(b), tower(a, n+1)]", "1..3", method).verdict == "proved"


@pytest.mark.parametrize("method", [None, "automata", "induction", "search"])
@pytest.mark.parametrize(
    "claim", ["len(moves(n)) == 2^n", "P(n)", "not ping(n)", "peg(P(n), 1) == a", "more(n) > 0", "n < 2 or f(-1) > 0"]
)
def test_a_recursion_without_end_is_an_error(claim, method):
    result = result_of(claim, "6..", method)
    assert (result.verdict, result.own_fault) == ("error", False)
    assert "no base case within 20,000 calls, at n = 6" in result.problem.message


@pytest.mark.parametrize("method", ["automata", "induction"])
@pytest.mark.parametrize("claim", ["n >= 0 or P(n)", "n >= 0 or len(moves(n)) > 0", "pick(n, [seven]) == 7"])
def test_a_recursion_that_ends_or_is_not_reached_does_no_harm(claim, method):
    assert result_of(claim, "1..", method).verdict == "proved"


@pytest.mark.parametrize("method", [None, "automata", "induction"])
def test_a_recurrence_that_has_a_value_in_only_one_of_its_uses_is_no_fault_of_the_tool(method):
    result = result_of("pick(n, [1]) == len(pick(n, []))", "6..", method)
    assert not result.own_fault
    assert result.verdict == "error" or (method and result.verdict == "unknown")
