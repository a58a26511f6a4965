import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from html import unescape
from uuid import UUID

from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from notes.writing.texts import filling, headings
from notes.writing.texts.models import NOTE_BODY, Link, Text
from readings.teams.access import Viewer
from readings.teams.models import Scope


class Folio:
    """All the texts of one reading or note as one viewer sees them: one query, and one more if any has a link."""

    def __init__(self, viewer: Viewer, scope: Scope) -> None:
        self.viewer = viewer
        self.scope = scope
        self.editable = viewer.may_edit(scope)
        self._all_meanings: dict[str, filling.Meanings] = {}

    @cached_property
    def texts(self) -> dict[str, Text]:
        return {text.slot: text for text in Text.objects.filter(scope=self.scope)}

    def body(self, slot: str) -> str:
        return self.texts[slot].body if slot in self.texts else ""

    def html(self, slot: str) -> SafeString:
        return self.show(self.texts[slot]) if slot in self.texts else SafeString()

    def show(self, text: Text) -> SafeString:
        """A text's HTML, with its links, embeds and blocks of code filled in for this viewer."""
        html = _dress_code(self, text.slot, filling.stored_html(text))
        if text.slot == NOTE_BODY:
            html = headings.with_anchors(html)
        if "data-target=" not in html:
            return mark_safe(html)
        origin = self.scope if self.editable else None
        meanings = filling.with_the_rest(text, html, self._meanings.get(text.pk, {}))
        return filling.fill(self.viewer, [(html, meanings)], origin)[0]

    def meanings(self, slot: str) -> filling.Meanings:
        """What each name in a text's links leads to, whether or not the viewer may see it."""
        if slot not in self._all_meanings and (text := self.texts.get(slot)):
            self._all_meanings[slot] = filling.with_the_rest(text, text.html, self._meanings.get(text.pk, {}))
        return self._all_meanings.get(slot, {})

    @cached_property
    def editor_attributes(self) -> SafeString:
        """What all editors of this scope have in common."""
        return format_html(
            'data-account="{}" data-scope="{}" data-complete-url="{}" data-attach-url="{}"{}',
            self.viewer.user.pk,
            self.scope.pk,
            reverse("texts:complete", args=[self.scope.pk]),
            reverse("texts:attach", args=[self.scope.pk]),
            " data-live" if self.scope.team_editable else "",
        )

    @cached_property
    def _meanings(self) -> Mapping[UUID, filling.Meanings]:
        return filling.meanings_by_text(Link.objects.filter(text__scope=self.scope))


@dataclass(frozen=True)
class CodeBlock:
    code: str
    html: SafeString


Dresser = Callable[[Folio, str, list[CodeBlock]], Sequence[str]]

_dressers: dict[str, Dresser] = {}
# Our own renderer's output, in which every "<" that a writer typed is escaped.
_CODE_BLOCK = re.compile(r'<pre><code class="language-([^"]+)">([^<]*)</code></pre>')


def code_blocks(*languages: str) -> Callable[[Dresser], Dresser]:
    """Register `function(folio, slot, blocks)`, which returns the HTML to stand for each of a text's fenced blocks."""

    def register(function: Dresser) -> Dresser:
        _dressers.update(dict.fromkeys(languages, function))
        return function

    return register


def _dress_code(folio: Folio, slot: str, html: str) -> str:
    by_dresser: defaultdict[Dresser, list[re.Match[str]]] = defaultdict(list)
    for block in _CODE_BLOCK.finditer(html):
        if block[1] in _dressers:
            by_dresser[_dressers[block[1]]].append(block)
    dressed: dict[int, str] = {}
    for dresser, blocks in by_dresser.items():
        replacements = dresser(folio, slot, [CodeBlock(unescape(block[2]), mark_safe(block[0])) for block in blocks])
        dressed |= zip((block.start() for block in blocks), replacements, strict=True)
    return _CODE_BLOCK.sub(lambda block: dressed.get(block.start(), block[0]), html) if dressed else html
