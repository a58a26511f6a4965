"""The headings of a note as places that `[[Note#Heading]]` leads to."""

import re
from html import unescape

from django.utils.html import strip_tags

from readings.sources.folding import fold, letters_and_digits

# Our own renderer's output, in which every "<" that a writer typed is escaped.
_HEADING = re.compile(r"<(h[1-6])>(.*?)</\1>", re.S)


def anchor(heading: str) -> str:
    """Its letters and digits alone: Obsidian drops a heading's punctuation from a link, and GitHub adds hyphens."""
    return "h-" + letters_and_digits(fold(heading))


def with_anchors(html: str) -> str:
    """Of several headings with the same words, the first is the place."""
    taken: set[str] = set()

    def anchored(heading: re.Match[str]) -> str:
        if (name := anchor(unescape(strip_tags(heading[2])))) in taken:
            return heading[0]
        taken.add(name)
        return f'<{heading[1]} id="{name}">{heading[2]}</{heading[1]}>'

    return _HEADING.sub(anchored, html)
