"""Footnotes: `[^name]` with `[^name]: its words`, or `^[its words]`. They are numbered and listed under their text."""

import re
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from markdown.blockparser import BlockParser
from markdown.blockprocessors import BlockProcessor
from markdown.inlinepatterns import InlineProcessor
from markdown.treeprocessors import Treeprocessor

from notes.writing.markup.blocks import FOOTNOTE

MARK = re.compile(FOOTNOTE)
DEFINITION = re.compile(rf"^ ?{FOOTNOTE}: *", re.MULTILINE)
INLINE_NOTE = re.compile(r"\^\[(?=\S)((?:[^\[\]]|\[[^\[\]]*+\])++)\](?!\([^\s()]*+\))")
_ENDS_DEFINITION = re.compile(rf" ?{FOOTNOTE}:|>|#{{1,6}} |[-*+] |1[.)] |\ufdd2")

Definitions = dict[str, Element]


def add_footnotes(markdown: Markdown, name: str) -> None:
    """`name` goes into each ID."""
    definitions: Definitions = {}
    markdown.parser.blockprocessors.register(_Definition(markdown.parser, definitions), "footnote", 95)
    # After escapes, and before links take the brackets.
    markdown.inlinePatterns.register(_Mark(definitions), "footnote_mark", 176)
    markdown.inlinePatterns.register(_InlineNote(INLINE_NOTE.pattern), "inline_note", 175)
    markdown.treeprocessors.register(_Listing(markdown, definitions, name), "footnotes", 15)


class _Definition(BlockProcessor):
    """It stays where it was typed until its words have been read."""

    def __init__(self, parser: BlockParser, definitions: Definitions) -> None:
        super().__init__(parser)
        self.definitions = definitions

    def test(self, parent: Element, block: str) -> bool:
        return bool(DEFINITION.search(block))

    def run(self, parent: Element, blocks: list[str]) -> None:
        block = blocks.pop(0)
        start = DEFINITION.search(block)
        assert start
        self.parser.parseBlocks(parent, [block[: start.start()].rstrip("\n")])
        blocks.insert(0, f"    {block[start.end() :]}")
        note = SubElement(parent, "definition")
        self.definitions.setdefault(start[1].casefold(), note)
        self.parser.state.set("footnote")
        self.parser.parseChunk(note, "\n".join(_own_lines(blocks)).strip("\n"))
        self.parser.state.reset()


def _own_lines(blocks: list[str]) -> Iterator[str]:
    """Takes the indented blocks from the front of `blocks`, with the lines that run on under them."""
    while blocks and blocks[0].lstrip("\n").startswith("  "):
        lines = blocks.pop(0).lstrip("\n").split("\n")
        for number, line in enumerate(lines):
            if _ENDS_DEFINITION.match(line):
                blocks.insert(0, "\n".join(lines[number:]))
                return
            yield re.sub("^ {1,4}", "", line)
        yield ""


class _Mark(InlineProcessor):
    """Without a definition it stays as typed, as the `[^a-z]` of a pattern must."""

    def __init__(self, definitions: Definitions) -> None:
        super().__init__(MARK.pattern)
        self.definitions = definitions

    def handleMatch(self, m: re.Match[str], data: str) -> Any:  # type: ignore[override]  # noqa: N802
        if m[1].casefold() not in self.definitions:
            return None, None, None
        return Element("footnote", label=m[1].casefold()), m.start(), m.end()


class _InlineNote(InlineProcessor):
    def handleMatch(self, m: re.Match[str], data: str) -> Any:  # type: ignore[override]  # noqa: N802
        mark = Element("footnote")
        mark.text = m[1]
        return mark, m.start(), m.end()


class _Listing(Treeprocessor):
    """Numbers follow the marks. A definition that no mark leads to is listed last, so that its words are not lost."""

    def __init__(self, markdown: Markdown, definitions: Definitions, name: str) -> None:
        super().__init__(markdown)
        self.definitions = definitions
        self.name = name
        self.numbers: dict[Element, int] = {}
        self.listing = Element("ol", {"class": "footnotes"})

    def run(self, root: Element) -> None:
        typed = list(root.iter("definition"))
        for parent in list(root.iter()):
            kept = (child for child in parent if child.tag != "definition")
            parent[:] = [each for child in kept for each in (child, *_marks_moved_out(child))]
        self._number_marks(root)
        unmarked, done = iter(typed), 0
        while True:
            if done < len(self.listing):
                self._number_marks(self.listing[done])
                done += 1
            elif (note := next((each for each in unmarked if each not in self.numbers), None)) is not None:
                self._list(note)
            else:
                break
        if done:
            root.append(self.listing)

    def _number_marks(self, parent: Element) -> None:
        for child in list(parent):
            if child.tag == "footnote":
                self._link(child)
            else:
                self._number_marks(child)

    def _link(self, mark: Element) -> None:
        if label := mark.get("label"):
            note = self.definitions[label]
        else:
            paragraph = SubElement(note := Element("li"), "p")
            paragraph.text, paragraph[:] = mark.text, list(mark)
        link = Element("a")
        if note not in self.numbers:
            self._list(note)
            link.set("id", f"{note.get('id')}-mark")
            last = note[-1] if len(note) and note[-1].tag == "p" else SubElement(note, "p")
            back = {"class": "footnote-back", "href": f"#{link.get('id')}", "aria-label": "Back to the text"}
            SubElement(last, "a", back)
        link.set("href", f"#{note.get('id')}")
        link.text = str(self.numbers[note])
        mark.tag, mark.attrib, mark.text, mark[:] = "sup", {"class": "footnote-mark"}, None, [link]

    def _list(self, note: Element) -> None:
        self.numbers[note] = len(self.numbers) + 1
        note.tag, note.attrib = "li", {"id": f"fn-{self.name}{self.numbers[note]}"}
        self.listing.append(note)


def _marks_moved_out(link: Element) -> list[Element]:
    """A link cannot hold another, so the marks in its words go after it."""
    moved = []
    while link.tag == "a" and (mark := link.find(".//footnote")) is not None:
        moved.append(outside := Element("footnote", mark.attrib))
        outside.text, outside[:] = mark.text, list(mark)
        # The sanitiser drops what is left of it.
        mark.tag, mark.text, mark[:] = "span", None, []
    if moved:
        moved[-1].tail, link.tail = link.tail, None
    return moved
