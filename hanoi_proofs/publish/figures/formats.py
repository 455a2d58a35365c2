"""Writes a figure as SVG or as PDF, by its file's ending."""

from pathlib import Path
from xml.etree import ElementTree

from hanoi_proofs.publish import files

SUFFIXES = (".svg", ".pdf")
# With no date, the same figure always gives the same bytes.
_PAGE = b"""
#set document(date: none)
#set page(width: auto, height: auto, margin: 0pt)
#image(bytes(sys.inputs.svg), width: float(sys.inputs.width) * 1pt)
"""
_POINTS_A_PIXEL = 0.65  # Then a figure's text is about as large as a paper's.
_MOST_POINTS = {"width": 340, "height": 500}  # It fits the text of LaTeX's `article`, with room for a caption.


def write_figure(path: Path, svg: str) -> None:
    files.write(path, _as_pdf(svg) if path.suffix.lower() == ".pdf" else svg)


def _as_pdf(svg: str) -> bytes:
    """Version 1.4, since pdflatex warns of a figure that is newer than its own output."""
    import typst

    size = ElementTree.fromstring(svg).attrib
    scale = min(_POINTS_A_PIXEL, *(most / float(size[side]) for side, most in _MOST_POINTS.items()))
    pdf = typst.compile(
        _PAGE, sys_inputs={"svg": svg, "width": str(scale * float(size["width"]))}, pdf_standards=["1.4"]
    )
    assert isinstance(pdf, bytes)
    return pdf
