"""A worker goes on to another job only if nothing of the last one can matter."""

import sys
import time
from contextlib import closing
from dataclasses import replace
from functools import partial

import psutil
import pytest
from support import ENDLESS, MEMORY, OPTIMAL, ROOT, decided, eventually, invoke, is_gone, spec, toml

from hanoi_proofs import formula
from hanoi_proofs.prover.api import Options, prove_one
from hanoi_proofs.prover.events import Decided, Uncovered
from hanoi_proofs.prover.lemmas import Lemmas
from hanoi_proofs.prover.run import decide
from hanoi_proofs.prover.workers import process, worker
from hanoi_proofs.prover.workers.pool import Pool
from hanoi_proofs.prover.workers.supervisor import supervise

# The same words with other meanings, and the same claim about other puzzles.
LOOK_ALIKES = [
    toml("f(n) == distance(tower(a), tower(c))", "1..", '[define]\n"f(k)" = "2^k - 1"'),
    toml("f(n) == distance(tower(a), tower(c))", "1..", '[define]\n"f(k)" = "2^k - 1 + (1 if k == 9 else 0)"'),
    toml(OPTIMAL, "1..3", "[puzzle]\npegs = 4"),
    toml("1 / (n - 2) != 0"),
    toml(OPTIMAL, "1..3"),
    toml(OPTIMAL, "1..3", '[puzzle]\nmoves = "line"'),
]


@pytest.fixture
def pool():
    with closing(Pool()) as pool:
        yield pool
    assert workers() == []


@pytest.fixture
def started(monkeypatch):
    """Has an item for each worker that is started."""
    started, start = [], process.start
    monkeypatch.setattr(process, "start", lambda: started.append(None) or start())
    return started


def workers():
    return psutil.Process().children()


def proved(pool, text, memory=MEMORY, **options):
    return prove_one(spec(text), Options(**options), Lemmas(), memory, partial(supervise, pool=pool))


def test_one_worker_gives_each_spec_its_own_result_in_any_order(pool):
    pool.fill(1)
    before = workers()
    results = [replace(proved(pool, text), seconds=0, spec=None) for text in LOOK_ALIKES + LOOK_ALIKES[::-1]]
    assert [x.verdict for x in results[:6]] == ["proved", "refuted", "refuted", "error", "proved", "refuted"]
    assert list(map(repr, results)) == list(map(repr, results[::-1]))
    assert workers() == before


@pytest.mark.parametrize(
    ("arguments", "needed"),
    [
        (["formula", "distance(tower(a), tower(c))", "--moves", "line"], 2),  # The second checks a lemma.
        (["verify", *[ROOT / "tests/data/certificates/unrolled.json"] * 2], 1),
        (["compare", "merge", "largest_first", "--disks", "2..3", "--samples", 2], 1),
    ],
    ids=["formula", "verify", "compare"],
)
def test_the_jobs_of_a_command_share_workers_which_end_with_it(arguments, needed, started):
    assert invoke(*arguments).returncode == 0
    assert (len(started), workers()) == (needed, [])


def test_the_jobs_of_a_call_of_formula_share_a_worker_which_ends_with_it(started):
    assert formula("n + 1").status == "proved"
    assert (len(started), workers()) == (1, [])


def test_nothing_that_a_job_computed_is_left_in_the_package():
    def kept():
        found = {}
        for name, module in list(sys.modules.items()):
            classes = [x for x in vars(module).values() if isinstance(x, type)] if "hanoi_proofs." in name else None
            for owner in [module, *(x for x in classes if x.__module__ == name)] if classes is not None else ():
                for key, value in vars(owner).items():
                    if isinstance(value, dict | list | set) and not key.startswith("_value2") and key[:2] != "__":
                        found[name, owner.__name__, key] = len(value)
                    elif callable(value) and hasattr(value, "cache_info"):
                        found[name, owner.__name__, key] = value.cache_info().currsize
        return found

    def work(claim):
        assert {decided(toml(claim, "1.."), method).verdict for method in (None, "induction")} == {"proved"}

    work(OPTIMAL)  # This loads the modules.
    worker._forget()
    before = kept()
    work("all(distance(s, tower(b)) < 2^n + 7 for s in states)")
    assert kept() != before
    worker._forget()
    assert {key: size for key, size in kept().items() if key in before} == before


@pytest.mark.parametrize(
    ("claim", "options"),
    [(ENDLESS, {"timeout": 1, "method": "search"}), ("2^2^99 > 0", {}), ("n > 0", {"memory": 120_000_000})],
    ids=["time-out", "limit", "memory held"],
)
def test_a_worker_is_not_kept(pool, claim, options):
    proved(pool, toml(claim), **options)
    assert workers() == []


def test_a_waiting_worker_has_no_time_out_and_is_replaced_if_it_dies(pool):
    proved(pool, toml("n > 0"))
    assert proved(pool, toml("n > 0"), timeout=1).verdict == "proved"
    (waiting,) = workers()
    time.sleep(1.2 + worker._GRACE)
    assert not is_gone(waiting)
    waiting.kill()
    eventually(lambda: is_gone(waiting) and waiting.num_threads() == 1)
    assert proved(pool, toml("n > 0")).verdict == "proved"


@pytest.mark.parametrize(
    ("text", "only", "why"),
    [
        (toml("distance(tower(a), tower(d)) > 0", "1..", "[puzzle]\npegs = 4"), None, "no method covers every n"),
        (toml(OPTIMAL, "1.."), "search", "search takes one n at a time"),
    ],
)
def test_an_open_range_that_no_method_covers_is_reported_before_the_first_n(text, only, why):
    event = next(x for x in decide(spec(text), only, False, MEMORY) if isinstance(x, Uncovered | Decided))
    assert isinstance(event, Uncovered)
    assert why in event.reasons[0]


@pytest.mark.parametrize("text", [toml(OPTIMAL, "1.."), LOOK_ALIKES[2], toml("n < 3", "1..", 'expect = "refuted"')])
def test_a_range_that_can_be_decided_is_not_reported(text):
    assert not any(isinstance(x, Uncovered) for x in decide(spec(text), None, False, MEMORY))
