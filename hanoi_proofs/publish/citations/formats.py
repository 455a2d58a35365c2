"""A citation as text, Markdown, LaTeX or BibTeX."""

import re
from collections.abc import Callable, Iterable, Sequence

from hanoi_proofs.notation.text import printable
from hanoi_proofs.prover.result import Verdict
from hanoi_proofs.publish.citations import tex
from hanoi_proofs.publish.citations.citation import Citation, Field
from hanoi_proofs.publish.citations.equations import Line, Piece, where
from hanoi_proofs.publish.powers import split_powers

_ENVIRONMENTS = {Verdict.PROVED: "theorem", Verdict.REFUTED: "counterexample"}


def as_text(citation: Citation) -> str:
    """The definitions have lines of their own, below the claim."""
    statement = citation.claim[0].text if citation.claim else citation.title
    heading = f"[{citation.key}] {citation.status}: {statement} {_name(citation)}".rstrip()
    lines = [f"  {field.label}: {field.text}" for field in (*citation.claim[1:], *citation.fields)]
    return "\n".join([heading, *lines])


def as_markdown(citation: Citation) -> str:
    """Not every viewer of Markdown sets mathematics, so it is used only where the title would be a formula too."""

    def prose(text: str) -> str:
        return "".join(escape(base) + f"<sup>{escape(power)}</sup>" * bool(power) for base, power in split_powers(text))

    def escape(text: str) -> str:
        return re.sub(r"[\\`*_\[\]<>&#|~$^{}@]|:(?=\S)|(?<=www)\.", r"\\\g<0>", text)

    def code(text: str) -> str:
        fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
        return f"{fence} {text} {fence}" if "`" in text else f"`{text}`"

    statement, details = _parts(citation, as_mathematics=citation.is_formal)
    heading = f"**{prose(citation.status)}:** {_joined(statement, ', ', prose, code)} {prose(_name(citation))}"
    lines = (f"- {label}: {code(text) if is_code else prose(text)}" for label, text, is_code in details)
    return "\n".join([heading.rstrip(), "", *lines])


def as_latex(citation: Citation) -> str:
    """It defines its environment if the document has not."""
    environment = _ENVIRONMENTS.get(citation.verdict, "remark")
    statement, details = _parts(citation, as_mathematics=True)
    lines = [
        rf"\ifcsname {environment}\endcsname\else\newtheorem{{{environment}}}{{{environment.title()}}}\fi",
        rf"\begin{{{environment}}}\label{{{citation.key}}}\sloppy",
    ]
    if _name(citation):
        # As the environment's optional argument, a long name could not break across lines.
        lines.append(rf"\textup{{{tex.prose(_name(citation))}}}")
    ending = ":" if citation.verdict is Verdict.PROVED else ". Claimed:"
    claim = _joined(statement, r"\par ", tex.prose, tex.code)
    lines += [
        tex.prose(citation.status + ending),
        rf"\begin{{quote}}\raggedright\upshape {claim}\end{{quote}}",
        rf"\end{{{environment}}}",
        r"\begin{quote}\small\raggedright",
        *(rf"{_in_tex(field, tex.code)}\par" for field in details),
        r"\end{quote}",
    ]
    return "\n".join(lines)


def as_bibtex(citation: Citation) -> str:
    """There is no author: `key` is what BibTeX sorts by instead."""
    statement, details = _parts(citation, as_mathematics=True)
    claim = _joined(statement, ", ", tex.prose, tex.loose_code)
    title = f"{tex.prose(citation.status)}: {claim} {tex.prose(_name(citation))}".rstrip()
    fields = {
        "key": citation.key,
        "title": f"{{{title}}}",
        "howpublished": "Output of hanoi-proofs",
        "note": ". ".join(_in_tex(field, tex.loose_code) for field in details),
    }
    return "\n".join([f"@misc{{{citation.key},", *(f"  {name} = {{{text}}}," for name, text in fields.items()), "}"])


def _name(citation: Citation) -> str:
    """The title as the name of the claim, or nothing if it would only repeat the statement."""
    if citation.is_formal or not citation.claim:
        return ""
    return f"(“{citation.title}”)"


def _parts(citation: Citation, as_mathematics: bool) -> tuple[Sequence[Line], Sequence[Field]]:
    """What the verdict is about, and the details. The claim stands once as it was written, in one or the other."""
    if not citation.claim:
        return [(Piece("prose", citation.title),)], citation.fields
    if as_mathematics and citation.equation:
        return citation.equation, [*citation.claim, *citation.fields]
    claim, *definitions = citation.claim
    return [(Piece("code", claim.text),), *(where(each.text) for each in definitions)], citation.fields


def _joined(lines: Iterable[Line], between: str, prose: Callable[[str], str], code: Callable[[str], str]) -> str:
    write = {"prose": prose, "code": code, "math": "${}$".format}
    return between.join("".join(write[kind](printable(text)) for kind, text in line) for line in lines)


def _in_tex(field: Field, code: Callable[[str], str]) -> str:
    return f"{field.label}: {(code if field.is_code else tex.prose)(field.text)}"


FORMATS: dict[str, Callable[[Citation], str]] = {
    "text": as_text,
    "markdown": as_markdown,
    "latex": as_latex,
    "bibtex": as_bibtex,
}
