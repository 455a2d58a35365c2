import re

import pytest
from support import OPTIMAL, decided, ranges, spec, toml

from hanoi_proofs.methods.search import PlainSearch
from hanoi_proofs.prover.events import Decided, Finished, Stopped
from hanoi_proofs.prover.result import gravest
from hanoi_proofs.prover.summary import summarise
from hanoi_proofs.publish import terminal
from hanoi_proofs.puzzle import CLASSIC, replay


def test_a_second_method_repeats_the_small_n():
    result = decided(toml("all(distance(s, tower(c)) < 2^n for s in states)", "0..6"))
    assert (result.verdict, result.holds_to, result.confirmed) == ("proved", 6, True)
    assert ranges(result) == {"search": "0..6", "bounded": "0..4"}


@pytest.mark.parametrize(("puzzle", "reach"), [("", "1..5"), ("copies = 2", "1..4"), ('moves = "line"', "1..4")])
def test_a_few_short_distances_are_repeated_further(puzzle, reach):
    result = decided(toml("distance(tower(a), tower(c)) > 0", "1..6", f"[puzzle]\n{puzzle}"))
    assert ranges(result)["bounded"] == reach


def test_confirm_sets_the_second_methods_range():
    result = decided(toml(OPTIMAL, "1..7", '[confirm]\nbounded = "3..6"'))
    assert ranges(result) == {"search": "1..7", "bounded": "3..6"}


@pytest.mark.parametrize(("disks", "method"), [("6..7", None), ("1..3", "bounded"), ("1..3", "search")])
def test_a_result_from_one_method_says_so(disks, method):
    result = decided(toml(OPTIMAL, disks), method)
    assert (result.verdict, ranges(result)) == ("proved", {method or "search": disks})
    assert "checked by one method" in terminal.describe(result)


def test_a_claim_that_asks_for_no_distance_is_not_credited_to_z3():
    assert "by evaluation alone" in terminal.describe(decided(toml("n > 0")))


def test_a_second_method_that_was_asked_nothing_confirms_nothing():
    result = decided(toml(f"n < 6 or {OPTIMAL}", "1..7"))
    assert (result.verdict, result.confirmed) == ("proved", False)
    assert "bounded" not in terminal.describe(result)


def test_a_long_distance_is_not_repeated_by_default():
    result = decided(toml("distance(tower(a, n + 2), tower(c, n + 2)) > 0", "1..4", '[puzzle]\nmoves = "line"'))
    assert ranges(result) == {"search": "1..4", "bounded": "1..2"}


def test_a_refutation_stands_even_if_explaining_it_is_cut_short():
    events = [Decided(1, ("search",), False, (), ("search",)), Stopped("time")]
    assert summarise(spec(toml("False")), events).counterexample.n == 1


def test_explaining_does_not_store_what_was_only_searched():
    assert decided(toml("tower(a) not in states", 14)).counterexample.facts[0].endswith("not in states is false")


def test_z3_takes_over_where_search_does_not_fit():
    moved = f"<a:{list(range(5, 41))}, c:[1,2,3,4]>"
    result = decided(toml(f"distance(tower(a), state('{moved}')) == 15", 40))
    assert (result.verdict, ranges(result)) == ("proved", {"bounded": "40"})


def test_methods_that_differ_on_a_distance_give_no_verdict_although_the_claim_holds_for_both(monkeypatch):
    distance = PlainSearch.distance
    monkeypatch.setattr(PlainSearch, "distance", lambda *arguments: min(distance(*arguments), 6))
    result = decided(toml("distance(tower(a), tower(c)) < 2^n"))
    assert (result.verdict, result.exit_code, result.holds_to) == ("error", 4, None)
    assert "search gives 6, but bounded gives 7" in result.problem.message


def test_a_refutation_has_the_variables_both_sides_and_a_path():
    result = decided(toml("all(all(distance(s, tower(p)) < 5 for p in [c]) for s in states)", "1..5"))
    found = result.counterexample
    assert (result.verdict, result.holds_to, found.n) == ("refuted", 2, 3)
    assert found.bindings == {"s": "<a:[1,2,3]>", "p": "c"}
    assert "distance(s, tower(p)) = 7" in found.facts[0]
    assert list(replay(CLASSIC, found.paths[0].start, found.paths[0].moves))[7:] == [CLASSIC.tower(2, 3)]


@pytest.mark.parametrize(
    ("claim", "bindings", "fact"),
    [
        ("0 < n < n + 1 <= 2*n - 1", {}, "n + 1 = 2, but 2*n - 1 = 1"),
        ("not any(k^2 == 4 for k in range(9))", {"k": "2"}, "k^2 = 4, so k^2 == 4 is true"),
        ("n > 0 and all([x < y for x, y in zip([1, 5], [2, 3])])", {"x": "5", "y": "3"}, "x = 5, but y = 3"),
        ("all(small(k + 1) for k in range(9))", {"k": "2"}, "x = 3, so x < 3 is false"),
        ("n > 5 or (n < 0 if n > 0 else 1 / 0 > 0)", {}, "n = 1, so n < 0 is false"),
    ],
)
def test_a_refutation_follows_the_claim_to_the_failed_comparison(claim, bindings, fact):
    found = decided(toml(claim, 1, '[define]\n"small(x)" = "x < 3"')).counterexample
    assert (found.bindings, found.facts[-1]) == (bindings, fact)


def test_a_fault_is_an_error_with_n_and_the_variables_even_if_refutation_is_expected():
    result = decided(toml("all(1 / (3 - d) > 0 for d in disks)", "1..4", 'expect = "refuted"'))
    assert (result.verdict, result.exit_code, result.holds_to) == ("error", 2, 2)
    assert (result.problem.message, result.problem.column) == ("division by zero, at n = 3, where d = 3", 14)


NONE = "for s in states if distance(s, tower(a)) > 2^n"


@pytest.mark.parametrize(
    "claim",
    [
        f"all(False {NONE})",
        f"all([False {NONE}])",
        "all([])",
        f"not any(True {NONE})",
        f"not (n < 0 or any(True {NONE}))",
        f"any(True {NONE}) == False",
        f"False if any(True {NONE}) else True",
        f"all(all(False {NONE}) for p in pegs)",
        f"any(True for p in pegs if not any(True {NONE}))",
        f"n > 0 and len([1 for p in pegs if all(False {NONE})]) == 3",
        "not found",
        f"opposite(any(True {NONE}))",
    ],
)
def test_a_quantifier_with_no_instance_is_never_a_pass(claim):
    result = decided(toml(claim, "1..3", f'[define]\nfound = "any(True {NONE})"\n"opposite(x)" = "not x"'))
    assert (result.verdict, result.exit_code, result.holds_to) == ("vacuous", 3, None)
    assert "never an instance of a" in result.reason


@pytest.mark.parametrize(
    "claim", ["all(d > 2 for d in disks if d > 2)", f"n > 0 or all(False {NONE})", f"any(True {NONE}) or n > 0"]
)
def test_a_quantifier_that_has_an_instance_or_does_no_work_is_not_vacuous(claim):
    assert decided(toml(claim)).verdict == "proved"


def test_an_open_range_is_never_proved_by_checking_each_n():
    result = decided(toml("n^2 >= n", "9000.."), "search")
    assert (result.verdict, result.holds_to, result.exit_code) == ("unknown", 10_000, 3)


SMALL_SQUARES = "n > {} or all(k * k {} k for k in range(2^n))"


@pytest.mark.parametrize("last", [2, 7])
def test_a_range_that_two_methods_cover_between_them_is_proved(last):
    result = decided(toml(SMALL_SQUARES.format(last, ">="), "1.."))
    assert (result.verdict, ranges(result)["automata"], result.evidence) == ("proved", f"{last + 1}..", None)
    assert result.methods["search"].last >= last
    assert decided(toml(SMALL_SQUARES.format(last, ">="), "1.."), "automata").verdict == "unknown"


def test_the_n_that_a_theorem_leaves_out_can_still_refute():
    assert decided(toml(SMALL_SQUARES.format(7, "< 1 + 99 *"), "1..")).counterexample.n == 7


@pytest.mark.parametrize(("method", "last"), [(None, 3000), ("induction", 150)])
def test_a_long_range_that_is_true_only_because_it_ends_is_proved(method, last):
    assert decided(toml(f"distance(tower(a), tower(c)) < 2^{last}", f"1..{last}"), method).verdict == "proved"


def test_a_recurrence_that_starts_late_is_refuted_at_a_small_n_by_the_evaluator():
    claim = "(f(n-1) <= f(n-1) != 5 or 2^(n+1) >= n <= f(n-1)) or (f(n) > len(states)) == (f(n+2) != 2^(n+1))"
    result = decided(toml(claim, "5..", '[define]\n"f(k)" = "k if k < 16 else f(k-16) + (-1)^k"'))
    assert (result.counterexample.n, "induction" in result.methods) == (6, False)


def test_an_open_range_can_be_refuted():
    assert decided(toml("distance(tower(a), tower(c)) < 50", "1..")).counterexample.n == 6


def test_running_out_of_memory_gives_unknown_and_the_n_reached():
    result = decided(toml(OPTIMAL, "1..20"), "search", memory=100_000)
    assert (result.verdict, result.holds_to, ranges(result)) == ("unknown", 5, {"search": "1..5"})
    assert "search stopped at n = 6" in result.reason


def test_a_confirmation_that_cannot_be_made_is_not_waived():
    result = decided(toml(OPTIMAL, "1..7", '[confirm]\nbounded = "1..7"'), memory=5_000_000)
    assert result.verdict == "unknown"
    assert "bounded stopped" in result.reason


def held(*values):
    return [Decided(n, ("search",), True, (), ("search",)) for n in values]


@pytest.mark.parametrize(
    "events",
    [
        [],
        [Finished()],
        [*held(1, 2), Finished()],
        [*held(1, 3), Finished()],
        held(1, 2, 3),
        [*held(1, 2, 3), Stopped("time")],
    ],
)
def test_nothing_short_of_a_finished_run_over_every_n_is_proved(events):
    assert summarise(spec(toml("True")), [*held(1, 2, 3), Finished()]).verdict == "proved"
    assert summarise(spec(toml("True")), events).verdict == "unknown"


@pytest.mark.parametrize(
    ("claim", "rest", "code"),
    [
        ("n < 9", "", 0),
        ("n < 2", "", 1),
        ("n < 9", 'expect = "refuted"', 1),
        ("n < 2", 'expect = "refuted"', 0),
        ("n < 2", 'expect = "refuted"\nfails_at = 2', 0),
        ("n < 2", 'expect = "refuted"\nfails_at = 3', 1),
        ("2^2^99 < 0", 'expect = "refuted"', 3),
    ],
)
def test_only_the_expected_verdict_passes(claim, rest, code):
    result = decided(toml(claim, "1..3", rest))
    assert (result.exit_code, result.passed) == (code, code == 0)


def test_the_gravest_exit_code_is_the_runs():
    results = [decided(toml(claim)) for claim in ("True", "all([])", "False", "1 / 0 > 0")]
    assert [gravest(result.exit_code for result in results[:count]) for count in (1, 2, 3, 4)] == [0, 3, 1, 2]


@pytest.mark.parametrize("disks", ["1..", "1..5"])
def test_a_claim_that_needs_no_method_is_not_said_to_stop_in_one(disks):
    result = decided(toml("n < 3 or 2^2^99 > 0", disks))
    assert "evaluation stopped at n = 3" in result.reason
    assert "search" not in terminal.describe(result)


@pytest.mark.parametrize(
    ("claim", "cause"),
    [
        ("all(f(k) <= f(n) for k in disks)", "mixes a recurrence with"),
        ("all(sqrt(2)*k < 2*n for k in disks)", "mixes one with"),
        ("floor(sqrt(2)*n) >= n", "rounds a square root"),
    ],
)
def test_the_example_that_a_reason_gives_is_accepted(claim, cause):
    define = '[define]\n"f(k)" = "1 if k < 2 else f(k-1) + f(k-2)"'
    reason = decided(toml(claim, "1..", define), "automata").reason
    example = re.search(r"like (.*?)(?: for a recurrence f)?, would be accepted", reason)[1]
    assert cause in reason
    assert decided(toml(example, "1..", define), "automata").verdict == "proved"
