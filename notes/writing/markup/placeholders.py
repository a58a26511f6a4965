"""Stored HTML names the targets of links and embeds. What they become depends on who is looking."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from html import escape, unescape

# A writer cannot forge this: all that they type has its angle brackets escaped.
_PLACEHOLDER = re.compile(r'<span class="(wikilink|embed)" data-target="([^"]*)"( data-labelled)?>([^<]*)</span>')


@dataclass(frozen=True)
class Placeholder:
    target: str
    label: str = ""  # empty unless the writer gave one
    embed: bool = False

    def html(self) -> str:
        kind = "embed" if self.embed else "wikilink"
        labelled = " data-labelled" if self.label else ""
        shown = escape(self.label or self.target)
        return f'<span class="{kind}" data-target="{escape(self.target)}"{labelled}>{shown}</span>'


def placeholders(html: str) -> list[Placeholder]:
    """What `fill` will ask for, so that a caller can load it all at once."""
    return [_read(match) for match in _PLACEHOLDER.finditer(html)]


def fill(html: str, resolver: Callable[[Placeholder], str | None]) -> str:
    """Replace each placeholder by the resolver's HTML, which is trusted. For None it stays, and shows its label."""

    def filled(match: re.Match[str]) -> str:
        replacement = resolver(_read(match))
        return match[0] if replacement is None else replacement

    return _PLACEHOLDER.sub(filled, html)


def _read(match: re.Match[str]) -> Placeholder:
    return Placeholder(unescape(match[2]), unescape(match[4]) if match[3] else "", embed=match[1] == "embed")
