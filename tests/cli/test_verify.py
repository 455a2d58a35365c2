import json

import pytest
import z3
from support import OPTIMAL, invoke, program, records, toml

from hanoi_proofs.prover.certificates.files import digest

pytestmark = pytest.mark.usefixtures("shared_workers")

CLAIM = "all(distance(tower(c), s) <= 2^n - 1 for s in states if peg(s, 1) != a)"
BY_INDUCTION_TOO = '[confirm]\ninduction = "1.."'  # Otherwise a slow machine could go without the second proof.


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    folder = tmp_path_factory.mktemp("certificates")
    (folder / "claim.toml").write_text(toml(CLAIM, "1..", BY_INDUCTION_TOO))
    assert invoke("prove", folder / "claim.toml", "--certificates", folder).returncode == 0
    return folder / "claim.json"


@pytest.mark.parametrize("solver", ["z3", "cvc5", "mona"])
def test_a_certificate_verifies(certificate, solver):
    if solver == "mona":
        program(solver)
    done = invoke("verify", certificate, "--with", solver, "--json")
    (record,) = records(done)
    assert (done.returncode, record["verdict"], record["claim"]) == (0, "valid", CLAIM)
    assert record["disks"] == {"from": 1, "to": None}
    assert "check-sat" not in certificate.read_text()


def test_the_written_obligations_stand_alone_and_include_the_lemmas(certificate, tmp_path):
    (record,) = records(invoke("verify", certificate, "--smtlib", tmp_path, "--json"))
    scripts = sorted((tmp_path / "claim").iterdir())
    assert len(scripts) == record["obligations"]
    assert {"claim", "tower", "reversible"} == {script.name.split("-")[1] for script in scripts}
    for script in scripts:
        solver = z3.Solver()
        solver.from_file(str(script))
        assert solver.check() == z3.unsat


def with_spec(old, new):
    return lambda content: content.update(spec=content["spec"].replace(old, new))


def with_invariant(*lines):
    return lambda content: content["claim"].update(invariants=[list(lines)])


FORGERIES = {
    "a false claim": (with_spec("<= 2^n", "< 2^n"), "refutes the obligation 'claim: conclusion'"),
    "a claim outside the fragment": (with_spec("2^n", "n^n"), "does not apply"),
    "an empty quantifier": (with_spec("!= a", "!= peg(s, 1)"), "quantifiers with no instance"),
    "another puzzle": (
        lambda content: content.update(spec=content["spec"] + "[puzzle]\npegs = 4"),
        "four or more pegs",
    ),
    "a wider range": (lambda content: content.update(disks="0.."), "refutes"),
    "an invariant that is false": (with_invariant("and false"), "start of invariant 1"),
    "an invariant that does not last": (with_invariant("<= n 0"), "step of invariant 1"),
    "an invariant that says too little": (with_invariant("and true"), "conclusion"),
    "an invariant about a letter": (with_invariant("= s1 0"), "neither a register"),
    "an invariant that is a script": (with_invariant("and true))(assert false"), "neither a register"),
    "an invariant that is not linear": (with_invariant("* n n", "<= 0 #0"), "not an operation"),
    "an open range called unrolled": (
        lambda content: content["claim"].update(invariants=[], unrolled=True),
        "conclusion",
    ),
    "a missing lemma": (lambda content: content["lemmas"].pop("tower"), "needs the tower lemma"),
    "a lemma with no invariant": (lambda content: content["lemmas"]["tower"]["invariants"].clear(), "tower lemma"),
    "no instance": (lambda content: content["instances"].clear(), "quantifiers with no instance"),
}


@pytest.mark.parametrize(("change", "reason"), FORGERIES.values(), ids=FORGERIES)
def test_a_changed_certificate_is_invalid_even_with_a_fresh_checksum(certificate, tmp_path, change, reason):
    content = json.loads(certificate.read_text())
    change(content)
    (tmp_path / "x.json").write_text(json.dumps(content | {"sha256": digest(content)}))
    done = invoke("verify", tmp_path / "x.json")
    assert (done.returncode, done.stdout.split()[0]) == (1, "INVALID")
    assert reason in done.stdout


def test_a_change_that_the_proof_survives_is_caught_by_the_checksum(certificate, tmp_path):
    (tmp_path / "x.json").write_text(certificate.read_text().replace("2^n - 1", "2^n"))
    done = invoke("verify", tmp_path / "x.json")
    assert (done.returncode, "checksum" in done.stdout) == (1, True)


DAMAGE = {
    "cut short": (lambda text: text[:500], "damaged"),
    "empty": (lambda text: "", "damaged"),
    "other JSON": (lambda text: "[1]", "not a certificate"),
    "deep": (lambda text: "[" * 100_000, "damaged"),
    "a later format": (lambda text: text.replace('"version": 2', '"version": 3'), "format version 3"),
    "an unknown method": (lambda text: text.replace('"automata"', '"faith"'), "damaged at methods.0"),
    "a proof that it does not name": (lambda text: text.replace('"induction"', '"automata"'), "damaged at claim"),
    "a missing key": (lambda text: text.replace('"unrolled"', '"rolled"'), "damaged at claim."),
    "a repeated key": (lambda text: text.replace("{", '{"disks": "0..",', 1), "given twice"),
    "a bad spec": (lambda text: text.replace("peg(s, 1)", "pig(s, 1)"), "unknown name 'pig'"),
    "a bad range": (lambda text: text.replace('"disks": "1.."', '"disks": "5..1"'), "is empty"),
}


@pytest.mark.parametrize(("damage", "cause"), DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_file_is_bad_input(certificate, tmp_path, damage, cause):
    (tmp_path / "x.json").write_text(damage(certificate.read_text()))
    done = invoke("verify", tmp_path / "x.json")
    assert done.returncode == 2
    assert cause in done.stderr


def test_a_time_out_is_not_valid(certificate):
    done = invoke("verify", certificate, "--timeout", "0.01")
    assert (done.returncode, done.stdout.split()[0]) == (1, "UNKNOWN")


def test_only_proofs_for_every_n_get_certificates_and_each_its_own(tmp_path):
    for name, claim in {"one/x": OPTIMAL, "two/x": "n > 0", "false": "n > 1", "outside": "n^n > 0"}.items():
        (tmp_path / "specs" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / f"specs/{name}.toml").write_text(toml(claim))
    done = invoke("prove", "--certificates", "out", "--disks", "1..2", cwd=tmp_path)
    assert "outside.toml: no certificate" in done.stderr
    verified = records(invoke("verify", "--json", *sorted((tmp_path / "out").iterdir())))
    assert {(r["verdict"], r["claim"], r["disks"]["to"]) for r in verified} == {
        ("valid", OPTIMAL, 2),
        ("valid", "n > 0", 2),
    }


def certified(folder, text):
    (folder / "x.toml").write_text(text)
    return invoke("prove", folder / "x.toml", "--certificates", folder), folder / "x.json"


def forged(path, old, new):
    content = json.loads(path.read_text())
    with_spec(old, new)(content)
    path.write_text(json.dumps(content | {"sha256": digest(content)}))
    return path


DIAMETER = "max(distance(s, t) for s in states for t in states) == 2^n - 1"


def test_a_proof_by_automata_alone_is_checked_by_the_kernel_and_by_mona_but_not_by_cvc5(tmp_path):
    program("mona")
    _, path = certified(tmp_path, toml(DIAMETER, "0..", 'title = "#; /* ws2s;"'))
    assert json.loads(path.read_text())["methods"] == ["automata"]
    assert "automata decide it again" in invoke("verify", path).stdout
    assert "mona answers valid to all" in invoke("verify", path, "--with", "mona", "--smtlib", tmp_path).stdout
    assert [script for script in (tmp_path / "x").iterdir() if "ws2s" in script.read_text()] == []
    done = invoke("verify", path, "--with", "cvc5")
    assert (done.returncode, done.stdout.split()[0], "only a proof by automata" in done.stdout) == (1, "UNKNOWN", True)


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("- 1", "- 1 and n != 77", "is false at n = 77"),
        ("- 1", "- 1 + 0/(n - 77)", "has a fault at n = 77"),
        ("- 1", "- 1 and all(False for d in disks if d > n)", "no instance of all(False"),
        ("- 1", "- 1 and n^n > 0", "does not apply"),
    ],
)
def test_a_forged_proof_by_automata_is_invalid(tmp_path, old, new, reason):
    _, path = certified(tmp_path, toml(DIAMETER, "1.."))
    done = invoke("verify", forged(path, old, new))
    assert (done.returncode, done.stdout.split()[0], reason in done.stdout) == (1, "INVALID", True)


def test_a_proof_by_induction_alone_is_written_in_format_2(tmp_path):
    _, path = certified(tmp_path, toml("distance(tower(a), tower(c)) == 3^n - 1", "1..", '[puzzle]\nmoves = "line"'))
    content = json.loads(path.read_text())
    assert (content["version"], content["methods"]) == (2, ["induction"])
    assert invoke("verify", path).stdout.startswith("VALID")


def test_a_count_has_a_certificate_that_mona_does_not_claim_to_check(tmp_path):
    program("mona")
    _, path = certified(tmp_path, toml("sum(peg(s, 1) == a for s in states) == 3^(n-1)", "1.."))
    assert invoke("verify", path).stdout.startswith("VALID")
    done = invoke("verify", path, "--with", "mona")
    assert (done.stdout.split()[0], "needs counting" in done.stdout) == ("UNKNOWN", True)


def test_a_definition_that_hides_a_word_is_shown_with_the_claim(tmp_path):
    claim = "distance(tower(a), tower(c)) == 0"
    proving, path = certified(tmp_path, toml(claim, "1..", '[define]\n"distance(s, t)" = "0"'))
    text, (record,) = invoke("verify", path).stdout, records(invoke("verify", path, "--json"))
    assert f"  claim: {claim}\n  where distance(s, t) = 0\n" in text
    assert record["definitions"] == {"distance(s, t)": "0"}
    for shown in (proving.stdout, text, record["hidden"][0]):
        assert "'distance' is defined in this spec, and is not the built-in word" in shown


def test_the_certificate_of_a_spec_that_is_no_longer_proved_is_kept_and_called_stale(tmp_path):
    done, path = certified(tmp_path, toml("n >= 0", "1.."))
    saved = path.read_text()
    assert "stale" not in done.stderr
    done, _ = certified(tmp_path, toml("n < 9", "1.."))
    assert (f"{path} is stale" in done.stderr, path.read_text()) == (True, saved)
