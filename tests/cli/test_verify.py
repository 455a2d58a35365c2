import json

import pytest
import z3
from support import OPTIMAL, ROOT, cli, records, toml

from hanoi_proofs.prover.certificates.files import digest

CLAIM = "all(distance(tower(c), s) <= 2^n - 1 for s in states if peg(s, 1) != a)"
STORED = sorted((ROOT / "tests/data").glob("*.json"))


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    folder = tmp_path_factory.mktemp("certificates")
    assert cli("prove", "--claim", CLAIM, "--disks", "1..", "--certificates", folder).returncode == 0
    return folder / "claim.json"


@pytest.mark.parametrize("solver", ["z3", "cvc5"])
def test_a_certificate_verifies(certificate, solver):
    done = cli("verify", certificate, "--with", solver, "--json")
    (record,) = records(done)
    assert (done.returncode, record["verdict"], record["claim"]) == (0, "valid", CLAIM)
    assert record["disks"] == {"from": 1, "to": None}
    assert "check-sat" not in certificate.read_text()


@pytest.mark.parametrize("stored", STORED, ids=lambda path: path.stem)
def test_a_certificate_of_format_1_still_verifies(stored):
    assert cli("verify", stored).stdout.startswith("VALID")


def test_the_written_obligations_stand_alone_and_include_the_lemmas(certificate, tmp_path):
    (record,) = records(cli("verify", certificate, "--smtlib", tmp_path, "--json"))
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
    "another puzzle": (lambda content: content.update(spec=content["spec"] + "[puzzle]\npegs = 4"), "classic puzzle"),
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
    done = cli("verify", tmp_path / "x.json")
    assert (done.returncode, done.stdout.split()[0]) == (1, "INVALID")
    assert reason in done.stdout


def test_a_change_that_the_proof_survives_is_caught_by_the_checksum(certificate, tmp_path):
    (tmp_path / "x.json").write_text(certificate.read_text().replace("2^n - 1", "2^n"))
    done = cli("verify", tmp_path / "x.json")
    assert (done.returncode, "checksum" in done.stdout) == (1, True)


DAMAGE = {
    "cut short": (lambda text: text[:500], "damaged"),
    "empty": (lambda text: "", "damaged"),
    "other JSON": (lambda text: "[1]", "not a certificate"),
    "deep": (lambda text: "[" * 100_000, "damaged"),
    "a later format": (lambda text: text.replace('"version": 1', '"version": 2'), "format version 2"),
    "a missing key": (lambda text: text.replace('"unrolled"', '"rolled"'), "damaged at claim."),
    "a repeated key": (lambda text: text.replace("{", '{"disks": "0..",', 1), "given twice"),
    "a bad spec": (lambda text: text.replace("peg(s, 1)", "pig(s, 1)"), "unknown name 'pig'"),
    "a bad range": (lambda text: text.replace('"disks": "1.."', '"disks": "5..1"'), "is empty"),
}


@pytest.mark.parametrize(("damage", "cause"), DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_file_is_bad_input(certificate, tmp_path, damage, cause):
    (tmp_path / "x.json").write_text(damage(certificate.read_text()))
    done = cli("verify", tmp_path / "x.json")
    assert done.returncode == 2
    assert cause in done.stderr


def test_a_time_out_is_not_valid(certificate):
    done = cli("verify", certificate, "--timeout", "0.01")
    assert (done.returncode, done.stdout.split()[0]) == (1, "UNKNOWN")


def test_only_proofs_by_induction_get_certificates_and_each_its_own(tmp_path):
    for name, claim in {"one/x": OPTIMAL, "two/x": "n > 0", "false": "n > 1", "outside": "n * n > 0"}.items():
        (tmp_path / "specs" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / f"specs/{name}.toml").write_text(toml(claim))
    done = cli("prove", "--certificates", "out", "--disks", "1..2", cwd=tmp_path)
    assert "outside.toml: no certificate" in done.stderr
    verified = records(cli("verify", "--json", *sorted((tmp_path / "out").iterdir())))
    assert {(r["verdict"], r["claim"], r["disks"]["to"]) for r in verified} == {
        ("valid", OPTIMAL, 2),
        ("valid", "n > 0", 2),
    }
