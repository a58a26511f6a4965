"""Python-Markdown, set up to read prose as GitHub does. Code, maths and links were lifted out before it looks."""

import re
from collections.abc import Callable
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from markdown.blockprocessors import BlockProcessor, HashHeaderProcessor
from markdown.extensions.tables import TableExtension
from markdown.inlinepatterns import InlineProcessor, SimpleTagInlineProcessor, SubstituteTagInlineProcessor
from markdown.treeprocessors import Treeprocessor
from markdown.util import AtomicString

from notes.markup.lists import ListProcessor

# Unicode sets these code points aside for a program's internal use.
INLINE, END, BLOCK, BRACKET = "\ufdd0", "\ufdd1", "\ufdd2", "\ufdd3"
ATTACHMENT = re.compile(r"/attachments/[0-9a-f-]{36}/?")


def to_html(prose: str, restore: Callable[[str], str]) -> str:
    """`restore` gives lifted spans their source back, for where they turn out to be part of an address."""
    markdown = Markdown(extensions=[TableExtension(use_align_attribute=True)], output_format="html")
    markdown.ESCAPED_CHARS = list("!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~")
    # Raw HTML stays text: notes on papers are full of <eos> and List<int>, which a sanitiser would delete.
    markdown.preprocessors.deregister("html_block")
    for name in ("html", "backtick", "linebreak"):
        markdown.inlinePatterns.deregister(name)
    blocks = markdown.parser.blockprocessors
    for name in ("indent", "code", "olist", "ulist"):
        blocks.deregister(name)
    blocks.register(ListProcessor(markdown.parser), "list", 90)
    blocks.register(_Interruption(markdown.parser), "interruption", 85)
    blocks.register(_Heading(markdown.parser), "hashheader", 70)
    inline = markdown.inlinePatterns
    inline.register(_BareAddress(r"(?<![\w/])https?://[^\s<>\x02\ufdd0-\ufdd2]+", markdown), "address", 105)
    inline.register(SubstituteTagInlineProcessor(r"<br ?/?>", "br"), "br", 100)
    inline.register(_PairedTag(r"<(sub|sup|kbd|mark|u|b|i|em|strong)>([^<]+)</\1>"), "paired", 90)
    inline.register(SimpleTagInlineProcessor(r"(~~)(?=\S)([^~]+)~~", "del"), "del", 65)
    markdown.treeprocessors.deregister("prettify")
    markdown.treeprocessors.register(_Addresses(markdown, restore), "addresses", -10)
    return markdown.convert(prose)


class _Heading(HashHeaderProcessor):
    """A heading needs a space, so "#1 on the leaderboard" is prose."""

    RE = re.compile(r"(?:^|\n) {0,3}(?P<level>#{1,6}) (?P<header>[^\n]*?)(?: #+)?(?:\n|$)")


class _Interruption(BlockProcessor):
    """Let a code block or a table stand right under a line of prose."""

    CODE = re.compile(rf"^ *({BLOCK}\d+{END})$", re.MULTILINE)
    TABLE = re.compile(r"(?<=\n)(?! *>)(?=[^\n]*\|).*\n(?=[^\n]*\|)(?=[^\n]*-)[ |:-]+$", re.MULTILINE)

    def test(self, parent: Element, block: str) -> bool:
        return bool(self.CODE.search(block) or self.TABLE.search(block))

    def run(self, parent: Element, blocks: list[str]) -> None:
        block = blocks.pop(0)
        if code := self.CODE.search(block):
            self.parser.parseBlocks(parent, [block[: code.start()].rstrip("\n")])
            SubElement(parent, "pre").text = code[1]
            blocks.insert(0, block[code.end() :].lstrip("\n"))
        elif table := self.TABLE.search(block):
            blocks[:0] = [block[: table.start()].rstrip("\n"), block[table.start() :]]


class _PairedTag(InlineProcessor):
    def handleMatch(self, m: re.Match[str], data: str) -> Any:  # type: ignore[override]  # noqa: N802
        element = Element(m[1])
        element.text = m[2]
        return element, m.start(), m.end()


class _BareAddress(InlineProcessor):
    ANCESTOR_EXCLUDES = ("a",)

    def handleMatch(self, m: re.Match[str], data: str) -> Any:  # type: ignore[override]  # noqa: N802
        address = m[0].rstrip(".,;:!?*_~'\"]")
        if address.endswith(")") and address.count(")") > address.count("("):
            address = address[:-1].rstrip(".,;:!?")
        element = Element("a", href=address)
        element.text = AtomicString(address)
        return element, m.start(), m.start() + len(address)


class _Addresses(Treeprocessor):
    """Turn images from elsewhere into links: loading one would tell its host who reads the note, and when."""

    def __init__(self, markdown: Markdown, restore: Callable[[str], str]) -> None:
        super().__init__(markdown)
        self.restore = restore

    def run(self, root: Element) -> None:
        for element in root.iter():
            element.attrib = {name: self.restore(value) for name, value in element.items()}
            if element.tag == "img" and not ATTACHMENT.fullmatch(address := element.get("src", "")):
                element.tag, element.text = "a", element.get("alt") or address
                element.attrib = {"href": address}
