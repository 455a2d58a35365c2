"""For a certificate, induction has little time to add its proof to one by automata."""

import time

import pytest
from support import LEMMAS, MEMORY, OPTIMAL, spec, toml

from hanoi_proofs.methods.findings import Evidence, Needs
from hanoi_proofs.methods.induction import method as induction
from hanoi_proofs.prover.api import Options, prove_one
from hanoi_proofs.prover.run import decide
from hanoi_proofs.prover.workers.worker import perform

TIMEOUT = "timeout = 600\n"
TRIANGLE = "all(distance(s, u) <= distance(s, t) + distance(t, u) for s in states for t in states for u in states)"


def certified(text):
    return prove_one(spec(text), Options(certify=True), LEMMAS, MEMORY, work=perform)


@pytest.fixture
def seconds_given(monkeypatch):
    """The time that induction is given, in each of its runs."""
    given, original = [], induction.decide

    def recording(claim, disks, deadline):
        given.append(deadline - time.monotonic())
        return original(claim, disks, deadline)

    monkeypatch.setattr(induction, "decide", recording)
    return given


def test_a_quick_proof_by_induction_is_kept_with_its_lemmas(seconds_given, monkeypatch):
    monkeypatch.setattr("hanoi_proofs.prover.run.SECONDS_FOR_SECOND_PROOF", 60)  # This is enough on any machine.
    result = certified(toml(OPTIMAL, "1..", TIMEOUT))
    assert result.evidence.keys() == {"automata", "induction"}
    assert "tower" in result.evidence["induction"]["lemmas"]
    assert seconds_given[0] <= 60


@pytest.mark.parametrize(
    "rest", ['[confirm]\ninduction = "1.."', '[puzzle]\nmoves = "cyclic"'], ids=["confirmed", "only proof"]
)
def test_induction_has_its_whole_time_where_its_proof_is_needed(seconds_given, rest):
    result = certified(toml("2^n > n", "1..", TIMEOUT + rest))
    assert "induction" in result.evidence
    assert seconds_given[0] > 300


def test_no_lemma_is_checked_for_a_second_proof_that_was_not_found(monkeypatch):
    monkeypatch.setattr("hanoi_proofs.prover.run.SECONDS_FOR_SECOND_PROOF", 0.3)
    events = list(decide(spec(toml(TRIANGLE, "1..", "timeout = 20")), None, True, MEMORY))
    assert [event for event in events if isinstance(event, Needs)] == []
    assert [event.method for event in events if isinstance(event, Evidence)] == ["automata"]
