"""What the phrases of one line say of each other."""

from dataclasses import replace

from hanoi_proofs.grading.reader.brackets import framed
from hanoi_proofs.grading.reader.shapes import Form, Frame, Phrase, Slot
from hanoi_proofs.grading.reader.tokens import Kind


def with_remarks(phrases: list[Phrase]) -> list[Phrase]:
    """What follows the last move of a line, with other words and no direction, is a remark on it."""
    first = next((shape for shape, _ in phrases if shape.form is Form.MOVE), None)
    end = len(phrases)
    while (
        first
        and (shape := phrases[end - 1][0]).unknown
        and not shape.is_directed
        and shape.wording != first.wording
        and not shape.is_item
    ):
        end -= 1
    return phrases[:end] + framed(phrases[end:], Frame.ASIDE)


def tidied(phrases: list[Phrase]) -> list[Phrase]:
    """A move gets the disk that its line names apart, or in a restatement. A number after a prompt is prose."""
    if not any(shape.form is Form.MOVE and shape.is_in_the_open for shape, _ in phrases):
        is_prose = any(shape.wording for shape, _ in phrases)
        return [(replace(x, form=Form.PROSE) if is_prose and x.is_lone_number else x, values) for x, values in phrases]
    said = [phrase for phrase in phrases if phrase[0].slots]
    if len(said) != 2:
        return phrases
    move, other = said if said[0][0].form is Form.MOVE else said[::-1]
    (shape, values), (second, more) = move, other
    assert shape.layout
    if second.is_lone_disk and not shape.names_a_disk and not shape.layout.free:
        disk: int | None = len(second.slots) - 1
    elif second.layout and shape.frame is Frame.HEADING and _pegs(move) == _pegs(other) and not shape.names_a_disk:
        shape, disk = replace(shape, frame=Frame.OPEN), second.layout.disk
    else:
        return phrases
    if disk is not None and shape.layout:
        slots, layout = (*shape.slots, Slot(Kind.NUMBER, is_disk=True)), shape.layout._replace(disk=len(values))
        shape, values = replace(shape, slots=slots, layout=layout), (*values, more[disk])
    return [(shape, values) if phrase is move else phrase for phrase in phrases if phrase is not other]


def _pegs(move: Phrase) -> list[int]:
    """For named pegs these are the pegs. For numbers they are places in the line, which never agree."""
    shape, values = move
    return [values[place] for place in (shape.layout or ())[:2] if place is not None]
