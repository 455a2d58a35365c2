"""A citation as text, Markdown, LaTeX or BibTeX."""

import re
from collections.abc import Callable, Iterable

from hanoi_proofs.notation.text import printable
from hanoi_proofs.prover.result import Verdict
from hanoi_proofs.publish.citations import tex
from hanoi_proofs.publish.citations.citation import Citation, Field
from hanoi_proofs.publish.citations.equations import Line
from hanoi_proofs.publish.powers import split_powers

_ENVIRONMENTS = {Verdict.PROVED: "theorem", Verdict.REFUTED: "counterexample"}


def as_text(citation: Citation) -> str:
    lines = (f"  {label}: {text}" for label, text, _ in citation.fields)
    return "\n".join([f"[{citation.key}] {citation.status}: {citation.title}", *lines])


def as_markdown(citation: Citation) -> str:
    def prose(text: str) -> str:
        return "".join(escape(base) + f"<sup>{escape(power)}</sup>" * bool(power) for base, power in split_powers(text))

    def escape(text: str) -> str:
        return re.sub(r"[\\`*_\[\]<>&#|~$^{}@]|:(?=\S)|(?<=www)\.", r"\\\g<0>", text)

    def code(text: str) -> str:
        fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
        return f"{fence} {text} {fence}" if "`" in text else f"`{text}`"

    lines = (f"- {label}: {code(text) if is_code else prose(text)}" for label, text, is_code in citation.fields)
    title = _joined(citation.equation, ", ", prose, code) if citation.is_formal else prose(citation.title)
    return "\n".join([f"**{prose(citation.status)}:** {title}", "", *lines])


def as_latex(citation: Citation) -> str:
    """It defines its environment if the document has not."""
    name = _ENVIRONMENTS.get(citation.verdict, "remark")
    claimed = "" if citation.verdict is Verdict.PROVED else "Claimed: "
    title = (
        "" if citation.is_formal else tex.prose(citation.title + "." * (not citation.title.endswith((".", "?", "!"))))
    )
    equation = _joined(citation.equation, r"\par ", tex.prose, tex.code)
    return "\n".join(
        [
            rf"\ifcsname {name}\endcsname\else\newtheorem{{{name}}}{{{name.title()}}}\fi",
            rf"\begin{{{name}}}\label{{{citation.key}}}\sloppy",
            rf"\textup{{({tex.prose(citation.status)})}}",  # The environment's own heading cannot break across lines.
            *filter(
                None, [claimed + title, equation and rf"\begin{{quote}}\raggedright\upshape {equation}\end{{quote}}"]
            ),
            rf"\end{{{name}}}",
            r"\begin{quote}\small\raggedright",
            *(rf"{_in_tex(field, tex.code)}\par" for field in citation.fields),
            r"\end{quote}",
        ]
    )


def as_bibtex(citation: Citation) -> str:
    """There is no author: `key` is what BibTeX sorts by instead."""
    title = (
        _joined(citation.equation, ", ", tex.prose, tex.loose_code) if citation.is_formal else tex.prose(citation.title)
    )
    fields = {
        "key": citation.key,
        "title": f"{{{tex.prose(citation.status)}: {title}}}",
        "howpublished": "Output of hanoi-proofs",
        "note": ". ".join(_in_tex(field, tex.loose_code) for field in citation.fields),
    }
    return "\n".join([f"@misc{{{citation.key},", *(f"  {name} = {{{text}}}," for name, text in fields.items()), "}"])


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
