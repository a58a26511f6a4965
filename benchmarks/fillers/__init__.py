"""Fills a library for the benchmarks, room by room, in the order of settings.ROOMS.

A room's module here may define two functions. `fill(stock)` adds its rows in bulk, in proportion to `stock.size`.
`pages(viewer)` lists what to measure, and reads only the database, so that a filled data folder can be used again.

    python -m benchmarks.pages --papers 1000 --data FOLDER [--only WORD] [--profile]
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from importlib.util import find_spec
from random import Random
from types import ModuleType
from typing import TypeVar

from django.conf import settings

from notes.passes.reading.models import Reading
from readings.papers.models import Paper
from readings.teams.access import Viewer
from readings.teams.models import User

T = TypeVar("T")


@dataclass
class Stock:
    """What earlier fillers made. `readings` are the viewer's own; `shared_readings` are their teammates'."""

    size: int
    viewer: Viewer
    teammates: list[User]
    random: Random
    papers: list[Paper] = field(default_factory=list)
    readings: list[Reading] = field(default_factory=list)
    shared_readings: list[Reading] = field(default_factory=list)


@dataclass(frozen=True)
class Page:
    """Its URLs are asked for in turn. With `post`, which makes the fields of the nth request, they are posted to."""

    name: str
    urls: Sequence[str]
    target_ms: int | None = None
    htmx: bool = False
    post: Callable[[int], dict[str, str]] | None = None


def batches(items: Sequence[T], size: int = 1000) -> Iterator[Sequence[T]]:
    return (items[start : start + size] for start in range(0, len(items), size))


def fillers() -> list[ModuleType]:
    names = [f"{__name__}.{room.rpartition('.')[2]}" for room in settings.ROOMS]
    return [import_module(name) for name in names if find_spec(name)]
