"""Compiles LaTeX documents, as a writer would."""

import re
import subprocess

from support import program

_BIBLIOGRAPHIES = {
    None: ("", ""),
    "bibtex": ("", r"\bibliographystyle{plain}\bibliography{results}"),
    "biber": (r"\usepackage{biblatex}\addbibresource{results.bib}", r"\printbibliography"),
}


def paper(folder, body, preamble="", tool=None):
    """The text of a document with this body. `tool` makes its references from `results.bib`."""
    setup, references = _BIBLIOGRAPHIES[tool]
    document = rf"\documentclass{{article}}{preamble}{setup}\begin{{document}}{body}{references}\end{{document}}"
    (folder / f"paper-{tool}.tex").write_text(document, encoding="ascii")
    latex = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error"]
    for name, *options in [latex, [tool], latex, latex] if tool else [latex]:
        command = [program(name), *options, f"paper-{tool}"]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
        assert (done.returncode, re.findall("Warning--.*|WARN.*", done.stdout)) == (0, []), done.stdout
    return compiled_text(folder / f"paper-{tool}.pdf")


def compiled_text(pdf):
    """Without white space. Its log must have no complaint."""
    log = pdf.with_suffix(".log").read_text(errors="replace")
    complaints = re.findall(".*(?:undefined|Missing character|pdfTeX warning|invalid in math|too large).*", log)
    assert not complaints, complaints
    return "".join(subprocess.check_output([program("pdftotext"), "-raw", pdf, "-"], text=True).split())
