"""Writes a figure as SVG or as PDF, by its file's ending."""

from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING
from xml.etree import ElementTree

from hanoi_proofs.claims.source import Problem, SpecError
from hanoi_proofs.notation.text import shorten
from hanoi_proofs.publish import files
from hanoi_proofs.publish.figures.svg import FONT, Canvas

if TYPE_CHECKING:
    import typst

SUFFIXES = (".svg", ".pdf")
_PAGE = b"""
#set page(width: auto, height: auto, margin: 0pt)
#image(bytes(sys.inputs.svg), width: float(sys.inputs.width) * 1pt)
"""
_NO_DATE = b"#set document(date: none)"  # Then the same figure always gives the same bytes.
_POINTS_A_PIXEL = 0.65  # Then a figure's text is about as large as a paper's.
_MOST_POINTS = {"width": 340, "height": 500}  # It fits the text of LaTeX's `article`, with room for a caption.


def write_figure(path: Path, svg: str) -> None:
    if path.suffix.lower() != ".pdf":
        files.write(path, svg)
        return
    if not find_spec("typst"):
        hint = "run: pip install typst; or write the figure as .svg"
        raise SpecError(Problem(str(path), "a PDF needs the package typst, which is not installed", hint=hint))
    _require_fonts(path, svg)
    files.write(path, _as_pdf(svg))


def _as_pdf(svg: str) -> bytes:
    """Version 1.4, since pdflatex warns of a figure that is newer than its own output."""
    import typst

    size = ElementTree.fromstring(svg).attrib
    scale = min(_POINTS_A_PIXEL, *(most / float(size[side]) for side, most in _MOST_POINTS.items()))
    inputs = {"svg": svg, "width": str(scale * float(size["width"]))}
    pdf = typst.compile(_NO_DATE + _PAGE, sys_inputs=inputs, pdf_standards=["1.4"])
    assert isinstance(pdf, bytes)
    return pdf


def _require_fonts(path: Path, svg: str) -> None:
    """Raises `SpecError` if Typst would draw any of the figure's text as a box."""
    import typst

    texts = ["".join(element.itertext()) for element in ElementTree.fromstring(svg).iterfind(".//{*}text")]
    unusual = [text for text in dict.fromkeys(texts) if not text.isascii()]
    if not unusual:
        return
    fonts = typst.Fonts()
    broken = [text for text in unusual if not _can_draw(text, fonts)]
    if not broken:
        return
    missing = [character for character in dict.fromkeys("".join(broken)) if not _can_draw(character, fonts)]
    if missing:
        lacking = ", ".join(f"{character} (U+{ord(character):04X})" for character in missing)
    else:
        lacking = f"all the characters of '{broken[0]}'"  # Typst cannot always change fonts within a text.
    hint = "install a font that does, or write the figure as .svg"
    raise SpecError(Problem(str(path), f"no installed font has {shorten(lacking, 200)}", hint=hint))


def _can_draw(text: str, fonts: "typst.Fonts") -> bool:
    """Whether Typst has a glyph for all of the text. It reports a missing one only in PDF/A, so that is tried."""
    import typst

    canvas = Canvas("A trial")
    canvas.text((FONT, FONT), text)
    inputs = {"svg": canvas.svg(2 * FONT, 2 * FONT), "width": str(FONT)}
    try:
        typst.compile(_PAGE, font_paths=fonts, sys_inputs=inputs, pdf_standards=["a-2b"])
    except typst.TypstError as error:
        return "could not be displayed" not in error.message  # PDF/A has other rules, which a figure need not keep.
    return True
