"""How higher rooms put their things into a text as it is shown."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from uuid import UUID

from django.utils.html import format_html

from notes.writing.markup import Placeholder
from notes.writing.texts.targets import split_id
from readings.teams.access import Viewer

Embedder = Callable[[Viewer, list[UUID]], Mapping[UUID, str]]

_embedders: dict[str, Embedder] = {}


def embeds(kind: str) -> Callable[[Embedder], Embedder]:
    """Register `function(viewer, ids)` for `![[kind:UUID]]`. It returns HTML for those that the viewer may see."""

    def register(function: Embedder) -> Embedder:
        _embedders[kind] = function
        return function

    return register


def embedded(viewer: Viewer, wanted: Sequence[Placeholder]) -> dict[Placeholder, str]:
    """What was deleted and what the viewer may not see look the same."""
    by_kind: defaultdict[str, dict[Placeholder, UUID]] = defaultdict(dict)
    for placeholder in wanted:
        if split := split_id(placeholder.target):
            by_kind[split[0]][placeholder] = split[1]
    shown: dict[Placeholder, str] = {}
    for kind, ids in by_kind.items():
        found = _embedders[kind](viewer, list(set(ids.values()))) if kind in _embedders else {}
        for placeholder, pk in ids.items():
            html = found.get(pk) or '<span class="embed">This was removed, or is not shared with you.</span>'
            caption = format_html('<span class="embed-caption">{}</span>', placeholder.label)
            shown[placeholder] = f"{html}{caption}" if placeholder.label else html
    return shown
