"""How higher rooms put their things into a text as it is shown."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from uuid import UUID

from django.utils.html import format_html

from notes.writing.markup import Placeholder
from notes.writing.texts.targets import split_id
from readings.teams.access import Viewer

Embedder = Callable[[Viewer, list[UUID]], Mapping[UUID, str]]

_GONE = '<span class="embed">This was removed, or is not shared with you.</span>'

_embedders: dict[str, Embedder] = {}
_namers: dict[str, Embedder] = {}


def embeds(kind: str) -> Callable[[Embedder], Embedder]:
    """Register `function(viewer, ids)` for `![[kind:UUID]]`. It returns HTML for those that the viewer may see."""

    def register(function: Embedder) -> Embedder:
        _embedders[kind] = function
        return function

    return register


def names_embeds(kind: str) -> Callable[[Embedder], Embedder]:
    """The same for a function that returns their names as plain text, such as "Figure 2"."""

    def register(function: Embedder) -> Embedder:
        _namers[kind] = function
        return function

    return register


def names(viewer: Viewer, targets: Iterable[str]) -> dict[str, str]:
    return _ask(_namers, viewer, targets)


def embedded(viewer: Viewer, wanted: Sequence[Placeholder]) -> dict[Placeholder, str]:
    """What was deleted and what the viewer may not see look the same."""
    found = _ask(_embedders, viewer, (placeholder.target for placeholder in wanted))
    shown: dict[Placeholder, str] = {}
    for placeholder in wanted:
        if split_id(placeholder.target):
            html = found.get(placeholder.target) or _GONE
            caption = format_html('<span class="embed-caption">{}</span>', placeholder.label)
            shown[placeholder] = f"{html}{caption}" if placeholder.label else html
    return shown


def _ask(rooms: Mapping[str, Embedder], viewer: Viewer, targets: Iterable[str]) -> dict[str, str]:
    by_kind: defaultdict[str, dict[str, UUID]] = defaultdict(dict)
    for target in targets:
        if (split := split_id(target)) and split[0] in rooms:
            by_kind[split[0]][target] = split[1]
    answers: dict[str, str] = {}
    for kind, ids in by_kind.items():
        found = rooms[kind](viewer, list(set(ids.values())))
        answers |= {target: found[pk] for target, pk in ids.items() if pk in found}
    return answers
