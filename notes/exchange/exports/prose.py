"""Rewrites a text's prose so that other programs read it as threepass does. Its code and maths were lifted out."""

import re
from dataclasses import dataclass, field
from html import unescape
from itertools import count

from notes.passes.highlights.places import as_plain_markdown
from notes.writing import markup
from notes.writing.markup import callouts, footnotes
from notes.writing.markup.blocks import FOOTNOTE
from notes.writing.markup.dialect import LINE_BREAK_TAG, LINK_DEFINITION, MARKED, PAIRED_TAG

SCHEMES = "https?|mailto|zotero"
_HARMLESS = rf"{PAIRED_TAG}|{LINE_BREAK_TAG}|\\.|<(?:{SCHEMES}):[^<>\n]*>|<[\w.+-]+@[\w.-]+>"
# Elsewhere, a tag that has its line to itself turns the lines below it into raw HTML.
_LONE_TAG = re.compile(r"^[-+*>\d.) \t]*+(?=</?\w+ ?/?>[ \t]*$)", re.MULTILINE)
_RAW = re.compile(rf"{_HARMLESS}|(?P<tag><(?=[A-Za-z/!?]))|(?P<stray>%%|\$\$)")
_ADDRESS = re.compile(r"\]([(:]\s*+<?)(?=([^\s<>)]{1,200}))")
_UNSAFE = re.compile(r"(?i)(?:javascript|vbscript|data):")
_FOOTNOTE_DEFINITION = re.compile(rf"^(?P<margin>[ >]*){FOOTNOTE}:[ \t]*", re.MULTILINE)
_LINK_DEFINITION = re.compile(rf"^(?={LINK_DEFINITION}) *\[(?!\^)([^\[\]]+)\]:", re.MULTILINE)
_LINK_BY_LABEL = re.compile(r"(?<!\\)\[([^\[\]]+)\](?:\[([^\[\]]*)\]|(?!\())")
_CALLOUT = re.compile(rf"^(?P<margin>[ >]*>) ?{callouts.OPENING}", re.MULTILINE)


def as_words(words: str) -> str:
    """Markdown for a title or a sentence that has no markup but its maths."""
    words = " ".join(words.split())
    return "".join(
        f"${span.content.strip()}$" if span.kind == "math" else as_plain_markdown(words[span.start : span.end])
        for span in markup.segments(words)
    )


def as_code(text: str) -> str:
    ticks = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    padding = " " if "`" in text else ""
    return f"{ticks}{padding}{' '.join(text.splitlines())}{padding}{ticks}"


def inert(prose: str) -> str:
    """What threepass shows as typed stays text: HTML, a link that would run a script, and a stray `%%` or `$$`."""

    def escaped(found: re.Match[str]) -> str:
        if found["stray"]:
            return f"\\{found[0][0]}" * 2
        return "&lt;" if found["tag"] else found[0]

    def unlinked(found: re.Match[str]) -> str:
        is_unsafe = _UNSAFE.match(re.sub(r"[\s\\]", "", unescape(found[2])))
        return f"]\\{found[1]}" if is_unsafe else found[0]

    return _LONE_TAG.sub(r"\g<0>&nbsp;", _RAW.sub(escaped, _ADDRESS.sub(unlinked, prose)))


def without_obsidian(prose: str) -> str:
    """Callouts, marks and footnotes for Jupyter, which knows none of them."""
    prose = _CALLOUT.sub(lambda found: f"{found['margin']} **{callouts.heading(found)}**\n{found['margin']}", prose)
    prose = re.sub(MARKED, r"<mark>\2</mark>", prose)
    # As a list's item, a footnote keeps its indented paragraphs.
    prose = _FOOTNOTE_DEFINITION.sub(r"\g<margin>*   <sup>\2</sup> ", prose)
    return footnotes.INLINE_NOTE.sub(r" (\1)", footnotes.MARK.sub(r"<sup>\1</sup>", prose))


@dataclass
class Labels:
    """The names of footnotes and link definitions in one file, in which each text keeps to its own."""

    texts: int = 0
    taken: set[str] = field(default_factory=set)

    def for_text(self, prose: str) -> "Relabelling":
        self.texts += 1
        own = dict.fromkeys(found[2].casefold() for found in _FOOTNOTE_DEFINITION.finditer(prose))
        free = (str(number) for number in count(1) if str(number) not in self.taken and str(number) not in own)
        notes = {label: next(free) if label in self.taken else label for label in own}
        self.taken.update(notes.values())
        links = {label.lower(): f"{label}-{self.texts}" for label in _LINK_DEFINITION.findall(prose)}
        return Relabelling(notes, links)


@dataclass(frozen=True)
class Relabelling:
    footnotes: dict[str, str]
    links: dict[str, str]

    def __call__(self, prose: str) -> str:
        prose = footnotes.MARK.sub(self._footnote, prose)
        return _LINK_BY_LABEL.sub(self._link, prose) if self.links else prose

    def _footnote(self, mark: re.Match[str]) -> str:
        label = self.footnotes.get(mark[1].casefold())
        return f"[^{label}]" if label else f"[\\^{mark[1]}]"

    def _link(self, link: re.Match[str]) -> str:
        if not (label := self.links.get((link[2] or link[1]).lower())):
            return link[0]
        line_start = link.string.rfind("\n", 0, link.start()) + 1
        is_definition = (found := _LINK_DEFINITION.match(link.string, line_start)) and found.end() == link.end() + 1
        return f"[{label}]" if is_definition else f"[{link[1]}][{label}]"
