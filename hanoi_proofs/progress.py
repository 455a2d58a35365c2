"""Lets a long computation speak to whoever runs it, from deep inside a call."""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass


@dataclass(frozen=True)
class Progress:
    """How far the work has come."""

    text: str


@dataclass(frozen=True)
class Advice:
    """What would help, should time or memory run out."""

    text: str


listener: ContextVar[Callable[[Progress | Advice], None]] = ContextVar("listener", default=lambda news: None)


def tell(news: Progress | Advice) -> None:
    """Passes news to whoever listens, if anyone does."""
    listener.get()(news)
