"""A library with one of everything, for the walk over all URLs.

Each folder of tests may have a furnishing.py. Its `furnish(world)` adds its room's objects to the owner's reading or
library, with MARKER in all that the owner writes, and returns values for its URLs' parameters by name. Its PUBLIC names
the routes that need no login, and its OPEN_TO_READERS the writes allowed to whoever can see the object.
"""

from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import Any

from django.conf import settings
from django.urls import URLResolver, get_resolver, reverse

from readings.teams.access import Viewer
from tests.support.making import make_paper, make_reading

MARKER = "xyzzyquux"
TESTS = Path(__file__).resolve().parents[1]

FURNISHINGS = [
    import_module(f"tests.{room}.furnishing")
    for room in settings.ROOMS
    if TESTS.joinpath(*room.split("."), "furnishing.py").exists()
]
PUBLIC = {name for module in FURNISHINGS for name in getattr(module, "PUBLIC", ())}
OPEN_TO_READERS = {name for module in FURNISHINGS for name in getattr(module, "OPEN_TO_READERS", ())}


@dataclass
class World:
    owner: Any
    teammate: Any
    viewer: Viewer
    paper: Any
    reading: Any
    shared: bool
    values: dict = field(default_factory=dict)


def build_world(owner, teammate, *, shared):
    paper = make_paper(owner)
    reading = make_reading(owner, paper, shared=shared, sentence=f"It is about {MARKER}.", doubts=MARKER)
    world = World(owner, teammate, Viewer.of(owner), paper, reading, shared)
    world.values = {"library_id": paper.library_id, "paper_id": paper.pk, "reading_id": reading.pk, "number": 1}
    world.values |= {"scope_id": reading.pk, "slot": "answer.sentence"}
    for module in FURNISHINGS:
        if hasattr(module, "furnish"):
            world.values |= module.furnish(world) or {}
    return world


@dataclass(frozen=True)
class Route:
    name: str
    parameters: tuple

    @property
    def names_an_object(self):
        return any(parameter.endswith("_id") for parameter in self.parameters)

    def url(self, world):
        missing = [parameter for parameter in self.parameters if parameter not in world.values]
        assert not missing, f"{self.name}: no furnishing.py gives {missing}"
        return reverse(self.name, kwargs={parameter: world.values[parameter] for parameter in self.parameters})


def routes(patterns=None, namespace="", parameters=()):
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        own = (*parameters, *entry.pattern.regex.groupindex)
        if isinstance(entry, URLResolver):
            yield from routes(entry.url_patterns, f"{entry.namespace}:" if entry.namespace else namespace, own)
        else:
            assert entry.name, f"The route {entry.pattern} needs a name."
            yield Route(namespace + entry.name, own)
