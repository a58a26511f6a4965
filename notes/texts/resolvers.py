"""How later rooms put their things into a text as it is shown: embeds, and what goes with a block of code."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from html import unescape
from typing import TYPE_CHECKING
from uuid import UUID

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from notes.markup import Placeholder
from notes.texts.targets import split_id
from readings.teams.access import Viewer

if TYPE_CHECKING:
    from notes.texts.folio import Folio


@dataclass(frozen=True)
class CodeBlock:
    code: str
    html: SafeString


Embedder = Callable[[Viewer, list[UUID]], Mapping[UUID, str]]
Dresser = Callable[["Folio", str, list[CodeBlock]], Sequence[str]]

_embedders: dict[str, Embedder] = {}
_dressers: dict[str, Dresser] = {}
# Our own renderer's output, in which every "<" that a writer typed is escaped.
_CODE_BLOCK = re.compile(r'<pre><code class="language-([^"]+)">([^<]*)</code></pre>')


def embeds(kind: str) -> Callable[[Embedder], Embedder]:
    """Register `function(viewer, ids)` for `![[kind:UUID]]`. It returns HTML for those that the viewer may see."""

    def register(function: Embedder) -> Embedder:
        _embedders[kind] = function
        return function

    return register


def code_blocks(*languages: str) -> Callable[[Dresser], Dresser]:
    """Register `function(folio, slot, blocks)`, which returns the HTML to stand for each of a text's fenced blocks."""

    def register(function: Dresser) -> Dresser:
        _dressers.update(dict.fromkeys(languages, function))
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


def dress_code(folio: "Folio", slot: str, html: str) -> str:
    by_dresser: defaultdict[Dresser, list[re.Match[str]]] = defaultdict(list)
    for block in _CODE_BLOCK.finditer(html):
        if block[1] in _dressers:
            by_dresser[_dressers[block[1]]].append(block)
    dressed: dict[int, str] = {}
    for dresser, blocks in by_dresser.items():
        replacements = dresser(folio, slot, [CodeBlock(unescape(block[2]), mark_safe(block[0])) for block in blocks])
        dressed |= zip((block.start() for block in blocks), replacements, strict=True)
    return _CODE_BLOCK.sub(lambda block: dressed.get(block.start(), block[0]), html) if dressed else html
