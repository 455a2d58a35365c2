"""What `formula` found, as plain text and as JSON."""

from hanoi_proofs.claims.source import on_one_line
from hanoi_proofs.computing.formulas import Formula
from hanoi_proofs.notation.text import printable, shorten
from hanoi_proofs.publish.terminal import extent


def describe(found: Formula) -> str:
    reach = f"    {extent(found.spec.disks)}" if found.spec else ""
    first = found.spec.disks.first if found.spec else 0
    late = f", from n = {first}" if first > min(found.terms, default=0) else ""
    rows = {
        "terms": found.terms and f"{', '.join(found.terms.values())}, from n = {min(found.terms)}",
        "recurrence": found.recurrence is not None
        and f"a(n) = {_right_side(found.recurrence)}, from n = {found.start}",
        "closed form": found.closed_form and f"{found.closed_form}{late}",
        "LaTeX": found.latex,
        "evidence": found.status == "guessed" and f"fitted to {found.fitted} terms, it predicts {found.predicted} more",
        "not proved" if found.spec else "why": shorten(found.reason, 600),
    }
    lines = [f"{found.status.upper():8} {shorten(on_one_line(found.expression), 300)}{reach}"]
    lines += (f"  {label:12} {text}" for label, text in rows.items() if text)
    return "\n".join(map(printable, lines))


def _right_side(coefficients: tuple[str, ...]) -> str:
    factors = ({"1": "", "-1": "-"}.get(c, f"({c})*" if " " in c else f"{c}*") for c in coefficients)
    terms = (f"{factor}a(n-{i})" for i, factor in enumerate(factors, 1) if factor != "0*")
    return " + ".join(terms).replace("+ -", "- ") or "0"


def record(found: Formula) -> dict[str, object]:
    disks = found.spec and found.spec.disks
    return {
        "expression": found.expression,
        "status": found.status,
        "terms": [{"n": n, "value": value} for n, value in found.terms.items()],
        "recurrence": found.recurrence,
        "from": found.start,
        "closed_form": found.closed_form,
        "latex": found.latex,
        "disks": disks and {"from": disks.first, "to": disks.last},
        "fitted": found.fitted,
        "predicted": found.predicted,
        "reason": found.reason or None,
    }
