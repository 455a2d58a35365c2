"""Judges what one run of a program shows: on its stacks, in what it returns or appends, or in what it prints."""

from dataclasses import dataclass, replace

from hanoi_proofs.grading.failures import refusal
from hanoi_proofs.grading.judgement import Judgement
from hanoi_proofs.grading.programs import Program
from hanoi_proofs.grading.reader import Habits, Hints, Text, Unreadable
from hanoi_proofs.grading.runs import Output
from hanoi_proofs.grading.stacks import judge_stacks, watched_in
from hanoi_proofs.grading.texts import Judged, judge_text

# The files in which a run may show its moves as text, each with what the program does to put them there.
CHANNELS = {"returned": "returns", "appended": "appends", "out": "prints"}


@dataclass(frozen=True)
class Convention:
    """How one program shows its moves in all its runs."""

    channel: str
    hints: Hints
    habits: Habits
    notes: tuple[str, ...] = ()


def read_channel(output: Output, convention: Convention) -> Judged:
    name = f"<output for n = {output.task.start.size}>"
    with (output.folder / convention.channel).open("a+b") as file:
        return judge_text(name, Text(file), output.task, convention.hints, convention.habits, may_be_empty=True)


def has_text(output: Output, channel: str) -> bool:
    path = output.folder / channel
    return path.exists() and path.stat().st_size > 0


def judge_output(program: Program, output: Output, convention: Convention) -> Judgement:
    """Moves on the stacks are what the program does, so they count before any that it only reports."""
    if output.failure is not None:
        return output.failure
    channel, shown = _shown(output, convention)
    watched = watched_in(output.folder)
    given_moves = 0 if channel == "out" else shown.moves or 0
    if watched.saw_a_move and not (shown.moves and watched.is_a_search(given_moves)):
        result = judge_stacks(program.name, output.folder, output.task, convention.hints)
        return replace(result, notes=(*result.notes, *_disagreement(result, shown, CHANNELS[channel])))
    if not (shown.moves or shown.problem or shown.passed):
        return refusal(program.name, output.task, Unreadable("no moves were seen", _how_to_show(program, output)))
    notes = [*convention.notes, *shown.notes]
    if watched.saw_a_move:
        notes.append(f"it takes moves on the stacks back, so those that it {CHANNELS[channel]} are judged")
    return replace(shown, name=program.name, notes=tuple(notes))


def _shown(output: Output, convention: Convention) -> tuple[str, Judgement]:
    """The moves in the program's usual channel. If that has none in this run, those of another, or else a refusal."""
    results = {convention.channel: read_channel(output, convention).result}
    for other in CHANNELS:
        if other != convention.channel and has_text(output, other):
            results[other] = read_channel(output, replace(convention, channel=other, habits=Habits())).result
    usual = results[convention.channel]
    with_moves = [channel for channel, result in results.items() if result.moves]
    if usual.problem or not with_moves:
        return convention.channel, usual
    channel = with_moves[0]
    result = results.pop(channel)
    return channel, replace(result, notes=(*result.notes, *_passed_over(channel, result, results)))


def _passed_over(channel: str, result: Judgement, others: dict[str, Judgement]) -> list[str]:
    """Notes on what the other channels have."""
    notes = []
    does = CHANNELS[channel]
    for other, found in others.items():
        is_one_pair = other == "returned" and found.moves == 1 and channel == "out"  # Such as n and a count.
        if found.moves and not is_one_pair and (found.moves, found.verdict) != (result.moves, result.verdict):
            notes.append(f"it {CHANNELS[other]} other moves than it {does}, and those that it {does} are judged")
        elif other == "returned" and found.problem:
            notes.append(f"what it returns cannot be read as moves, so those that it {does} are judged")
        elif other == "returned" and not found.moves and found.stated not in (None, result.moves):
            notes.append(f"it returns {found.stated:,}, but {does} {result.moves:,} moves")
    return notes


def _disagreement(on_stacks: Judgement, shown: Judgement, does: str) -> list[str]:
    if not shown.moves or (shown.moves, shown.verdict) == (on_stacks.moves, on_stacks.verdict):
        return []
    note = f"the moves on the stacks are judged, and those that it {does} would be {shown.verdict}"
    if shown.passed:
        note += "; to have those judged, pass it a copy, as in [list(stack) for stack in {stacks}]"
    return [note]


def _how_to_show(program: Program, output: Output) -> str:
    if has_text(output, "errors") and not has_text(output, "out"):
        return "it wrote only to standard error; print the moves to standard output"
    if not program.is_python:
        return "print each move, as in 'A -> C'"
    return (
        "print, yield or return the moves, append them to a list in the call, or make them on the lists of {stacks}; "
        f"if it keeps them in a variable such as moves, give the call ({program.words[1]}, moves)[1]"
    )
