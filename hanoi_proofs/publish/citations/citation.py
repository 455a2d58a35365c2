"""What a citation says. Every format prints these same words, and none says more than was shown."""

import re
import shlex
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from hanoi_proofs.claims.language.program import check_claim
from hanoi_proofs.claims.spec import DiskRange, Spec
from hanoi_proofs.claims.writing import definition_line
from hanoi_proofs.notation.text import printable, shorten
from hanoi_proofs.prover.discovery import is_certificate_name
from hanoi_proofs.prover.result import Result, Verdict
from hanoi_proofs.publish.citations.equations import Line, equation
from hanoi_proofs.publish.terminal import by_one_method, extent, meaning_of_n, refutation
from hanoi_proofs.puzzle import CLASSIC
from hanoi_proofs.version import __version__

if TYPE_CHECKING:
    from hanoi_proofs.prover.certificates.verification import Verification

# Each has the name that the terminal, the figures and `--method` give it.
_METHODS = {
    "automata": "automata (a decision procedure)",
    "induction": "induction (over the disks, checked by Z3)",
    "evaluation": "evaluation",
    "search": "search (exhaustive)",
    "bounded": "bounded (Z3's unrolling of the move rule)",
}
_CHECKERS = {"z3": "Z3", "cvc5": "cvc5", "mona": "MONA"}


class Field(NamedTuple):
    label: str
    text: str
    is_code: bool = False


@dataclass(frozen=True)
class Citation:
    """A verdict, what it is about, and the details of how it was reached.

    A spec's title may say anything, so it only names the claim. Where there is no `claim`, the tool wrote the title,
    and the title is what the verdict is about.
    """

    key: str
    verdict: Verdict
    title: str
    status: str  # The verdict, with its range and any variant of the puzzle.
    fields: tuple[Field, ...]
    claim: tuple[Field, ...] = ()  # The claim and then its definitions, as the spec has them.
    equation: tuple[Line, ...] = ()  # The same as mathematics, if the claim has a formula.
    is_formal: bool = False  # The title only repeats the claim, or its first sides.


def citations(
    results: Sequence[Result],
    options: Sequence[str] = (),
    checker: str | None = None,
    checks: Mapping[str, "Verification"] = {},
) -> list[Citation]:
    """One for each result, none of which is an error. `options` are those that the run was given.

    `checks` has what `checker` said of each result, by its name.
    """
    import z3

    software = f"hanoi-proofs {__version__} with Z3 {z3.get_version_string()}"
    found = []
    for result, key in zip(results, _keys([Path(result.name) for result in results]), strict=True):
        spec = result.spec
        assert spec is not None
        confirmation = _confirmation(result, checker, checks.get(result.name))
        fields = [
            *(Field("Note", sentence) for sentence in result.hidden),
            Field("Puzzle", "3 pegs, the classic rules" if spec.puzzle == CLASSIC else str(spec.puzzle)),
            Field("n", meaning_of_n(spec.puzzle)),
            *_counterexample(result),
            Field("Otherwise", result.holds_for),
            Field("Methods", _methods(result, is_checked=bool(confirmation))),
            *confirmation,
            Field("Source of the claim", spec.source),
            Field("Software", software),
            _identifier(result, spec),
            Field("Reproduce", _command(result.name, options, checker), is_code=True),
        ]
        shown = tuple(field._replace(text=printable(field.text)) for field in fields if field.text)
        status = _status(result, spec) + f" ({spec.puzzle})" * (spec.puzzle != CLASSIC)
        title = printable(spec.title).strip()
        lines = equation(check_claim(spec))
        found.append(Citation(key, result.verdict, title, status, shown, _claim(spec), lines, _repeats_claim(spec)))
    return found


def _claim(spec: Spec) -> tuple[Field, ...]:
    definitions = [Field("Where", printable(definition_line(each)), is_code=True) for each in spec.definitions]
    return (Field("Claim", printable(spec.statement.line), is_code=True), *definitions)


def _confirmation(result: Result, checker: str | None, check: "Verification | None") -> list[Field]:
    """Says who confirmed the result, and nothing unless they did."""
    if checker is None or check is None or check.verdict != "valid":
        return []
    if not check.statement:
        obligations = f"all {len(check.answers)} obligations of the proof by {check.methods[0]}"
        return [Field("Checked by", f"{_CHECKERS[checker]}, which confirms {obligations}")]
    shown = "the statement below"
    if result.counterexample:
        shown += f", that the claim is false for n = {result.counterexample.n}"
    # A declaration means the same on one line, since each `let` in it ends with a semicolon.
    declarations = [" ".join(text.split()) for text in check.statement.split("\n\n")]
    return [
        Field("Checked by", f"Lean {check.lean_version}, whose kernel accepts a proof of {shown}"),
        *(Field("In Lean", declaration, is_code=True) for declaration in declarations),
    ]


def _identifier(result: Result, spec: Spec) -> Field:
    """The Git blob hash of the file that was cited."""
    label = "Certificate" if is_certificate_name(Path(result.name)) else "Spec"
    return Field(label, f"swh:1:cnt:{spec.blob}", is_code=True)


def _command(name: str, options: Sequence[str], checker: str | None) -> str:
    """The command that repeats all that was done."""
    verb = "cite" if checker else "prove"
    if is_certificate_name(Path(name)):
        verb = "verify"
    return command_on(name, verb, [*options, "--with", checker] if checker else options)


def command_on(name: str, verb: str, options: Sequence[str]) -> str:
    """A command on the file with this name, as it is typed in a shell."""
    return shlex.join(["hanoi-proofs", verb, f"./{name}" if name[0] == "-" else name, *options])


def _repeats_claim(spec: Spec) -> bool:
    """The title says nothing but the claim's first sides, or all of them."""
    title, claim = (re.split(" *=+ *", text.strip()) for text in (spec.title, spec.statement.line))
    return title == claim[: len(title)]


def _status(result: Result, spec: Spec) -> str:
    disks = spec.disks
    if result.verdict is Verdict.PROVED:
        return f"Proved for {extent(disks)}" + " only" * (disks.last is not None)
    if result.counterexample:
        return refutation(disks, spec.puzzle, result.counterexample.n)
    if result.verdict is Verdict.VACUOUS:
        return f"Not proved: it is vacuous for {extent(disks)}, where a quantifier never has an instance"
    shown = "it was not shown to hold for any n"
    if result.holds_to is not None:
        shown = f"it was shown to hold only for {extent(DiskRange(disks.first, result.holds_to))}"
        if result.may_be_vacuous:
            shown += ", where a quantifier may have no instance"
    return f"Undecided: {shown}; it was asked for {extent(disks)}"


def _counterexample(result: Result) -> list[Field]:
    if not (found := result.counterexample):
        return []
    values = [Field("Fails for", f"{name} = {value}", is_code=True) for name, value in found.bindings.items()]
    return values + [Field("Because", shorten(fact, 1000), is_code=True) for fact in found.facts]


def _methods(result: Result, is_checked: bool) -> str:
    if not result.contributors:
        return "".join(f"evaluation, for {extent(disks)}" for disks in list(result.methods.values())[:1])
    methods = (f"{_METHODS[result.name_of(name)]}, for {extent(result.methods[name])}" for name in result.contributors)
    alone = [] if result.confirmed or is_checked else [by_one_method(result)]
    return "; ".join([*methods, *filter(None, [result.caveat]), *alone])


def _keys(paths: Sequence[Path]) -> list[str]:
    """From the file's name, so a key survives edits and the order of the specs. Namesakes add their folders."""

    def key(path: Path, folders: int) -> str:
        words = "-".join([*path.parent.parts[::-1][:folders][::-1], path.stem]).lower()
        letters = (c for c in unicodedata.normalize("NFKD", words) if not unicodedata.combining(c))
        spelt = "".join(c if c.isascii() else f"-u{ord(c):x}-" for c in letters)
        return "-".join(["hanoi", *re.findall("[a-z0-9]+", spelt)])

    keys = [key(path, 0) for path in paths]
    for folders in range(1, max(len(path.parts) for path in paths) if paths else 0):
        uses = Counter(keys)
        keys = [key(path, folders) if uses[old] > 1 else old for path, old in zip(paths, keys, strict=True)]
    uses = Counter(keys)
    return [
        f"{old}--{str(path).encode(errors='replace').hex()}" if uses[old] > 1 else old
        for path, old in zip(paths, keys, strict=True)
    ]
