"""The keys of a spec file, with their types and defaults."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, PlainValidator

from hanoi_proofs.claims.spec import DEFAULT_TIMEOUT, DiskRange

_Range = Annotated[DiskRange, PlainValidator(DiskRange.read)]


class _Table(BaseModel):
    """A table that refuses unknown keys, and converts no value to another type."""

    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)


class PuzzleTable(_Table):
    """The table `[puzzle]`."""

    pegs: int = 3
    moves: str | list[str] = "any"
    copies: int = 1
    labelled: bool = False


class ConfirmTable(_Table):
    """The table `[confirm]`, with the range that each method must also decide."""

    bounded: _Range | None = None
    search: _Range | None = None
    automata: _Range | None = None
    induction: _Range | None = None


class SpecFile(_Table):
    """The top level of a spec file."""

    title: str | None = None
    claim: str
    disks: _Range
    expect: Literal["proved", "refuted"] = "proved"
    fails_at: int | None = None
    source: str = ""
    notes: str = ""
    timeout: float = Field(DEFAULT_TIMEOUT, gt=0)
    puzzle: PuzzleTable = PuzzleTable()
    define: dict[str, Any] = {}
    confirm: ConfirmTable = ConfirmTable()
