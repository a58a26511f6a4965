"""Python-Markdown, set up to read prose as GitHub and Obsidian do. Code, maths and links were lifted out first."""

import re
from collections.abc import Callable
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from markdown.blockprocessors import BlockProcessor, BlockQuoteProcessor, HashHeaderProcessor, ReferenceProcessor
from markdown.extensions.tables import TableExtension
from markdown.inlinepatterns import InlineProcessor, SimpleTagInlineProcessor, SubstituteTagInlineProcessor
from markdown.treeprocessors import Treeprocessor
from markdown.util import AtomicString

from notes.writing.markup.blocks import HEADING, TABLE_RULE
from notes.writing.markup.callouts import Callouts
from notes.writing.markup.footnotes import add_footnotes
from notes.writing.markup.lists import ListProcessor
from notes.writing.markup.sizes import split_width

# Unicode sets these code points aside for a program's internal use.
INLINE, END, BLOCK, BRACKET = "\ufdd0", "\ufdd1", "\ufdd2", "\ufdd3"
ATTACHMENT = re.compile(r"/attachments/[0-9a-f-]{36}/?")
# The only HTML that is not shown as typed.
LINE_BREAK_TAG = r"<br ?/?>"
PAIRED_TAG = r"<(sub|sup|kbd|mark|u|b|i|em|strong)>([^<]+)</\1>"
# It hugs its words and stands apart from others, so that `i==1 or j==2` is no mark.
MARKED = r"(?<![A-Za-z0-9=])(==)(?![\s=])((?:[^=]|=(?!=))++)(?<!\s)==(?![A-Za-z0-9=])"
LINK_DEFINITION = r" {0,3}\[[^\[\]]*+\]:\s*+\S*?(?:[/#]|[A-Za-z]:\S|\w\.[A-Za-z]{2})"


def to_html(prose: str, restore: Callable[[str], str], name: str) -> str:
    """`restore` gives lifted spans their source back, for where they turn out to be part of an address."""
    markdown = Markdown(extensions=[TableExtension(use_align_attribute=True)], output_format="html")
    markdown.ESCAPED_CHARS = list("!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~")
    # Raw HTML stays text: notes on papers are full of <eos> and List<int>, which a sanitiser would delete.
    markdown.preprocessors.deregister("html_block")
    for pattern in ("html", "backtick", "linebreak"):
        markdown.inlinePatterns.deregister(pattern)
    blocks = markdown.parser.blockprocessors
    for processor in ("indent", "code", "olist", "ulist"):
        blocks.deregister(processor)
    blocks.register(ListProcessor(markdown.parser), "list", 90)
    blocks.register(_Interruption(markdown.parser), "interruption", 85)
    blocks.register(_Heading(markdown.parser), "hashheader", 70)
    blocks.register(_Quotation(markdown.parser), "quote", 20)
    blocks.register(_LinkDefinition(markdown.parser), "reference", 15)
    inline = markdown.inlinePatterns
    inline.register(_BareAddress(r"(?<![\w/])https?://[^\s<>\x02\ufdd0-\ufdd2]+", markdown), "address", 105)
    inline.register(SubstituteTagInlineProcessor(LINE_BREAK_TAG, "br"), "br", 100)
    inline.register(_PairedTag(PAIRED_TAG), "paired", 90)
    inline.register(SimpleTagInlineProcessor(r"(~~)(?=\S)([^~]+)~~", "del"), "del", 65)
    inline.register(SimpleTagInlineProcessor(MARKED, "mark"), "mark", 66)
    add_footnotes(markdown, name)
    markdown.treeprocessors.register(Callouts(markdown), "callouts", 25)
    markdown.treeprocessors.deregister("prettify")
    markdown.treeprocessors.register(_Addresses(markdown, restore), "addresses", -10)
    return markdown.convert(prose)


class _Heading(HashHeaderProcessor):
    RE = re.compile(rf"(?:^|\n) {{0,3}}{HEADING.pattern}\n?")


class _Quotation(BlockQuoteProcessor):
    """A blank line parts two quotations."""

    def lastChild(self, parent: Element) -> None:  # noqa: N802
        return None


class _LinkDefinition(ReferenceProcessor):
    """A definition is not shown, so it must give an address: "[3]: unread" is prose."""

    RE = re.compile(rf"^(?={LINK_DEFINITION}){ReferenceProcessor.RE.pattern}", re.MULTILINE)


class _Interruption(BlockProcessor):
    """Let a code block or a table stand right under a line of prose."""

    CODE = re.compile(rf"^ *({BLOCK}\d+{END})$", re.MULTILINE)
    TABLE = re.compile(rf"(?<=\n)(?! *>)(?=[^\n]*\|).*\n{TABLE_RULE.pattern}", re.MULTILINE)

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
            if element.tag == "img" and (sized := split_width(element.get("alt", "")))[1]:
                element.attrib |= {"alt": sized[0], "width": str(sized[1])}
            if element.tag == "img" and not ATTACHMENT.fullmatch(address := element.get("src", "")):
                element.tag, element.text = "a", element.get("alt") or address
                element.attrib = {"href": address}
