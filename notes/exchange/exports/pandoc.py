"""A document in pandoc's Markdown, where a backslash or an @ that was typed must not turn into TeX or a citation."""

import re
import textwrap
from collections.abc import Iterator
from urllib.parse import quote

import yaml

from notes.exchange.exports import bibtex, omissions, tex
from notes.exchange.exports.documents import POINTS_PER_PIXEL, Citation, Document, Enclosed, Footnotes, Node
from notes.exchange.exports.prose import SCHEMES, as_code
from notes.exchange.exports.vault import File
from notes.writing import markup
from notes.writing.cells.written import fenced
from notes.writing.markup.dialect import END
from notes.writing.markup.lines import nested
from notes.writing.markup.numbering import ARGUMENT

MARKS = {"strong": "**", "b": "**", "em": "*", "i": "*", "u": "*", "del": "~~", "sub": "~", "sup": "^"}
_TAG = re.compile(rf"\\tag(\*?)\s*{ARGUMENT}")


def pandoc_files(document: Document) -> Iterator[File]:
    writer = _Writer(document)
    head = {"title": writer.title(), "author": _words(document.author)}
    if document.paper:
        head["subtitle"] = f"Notes on @{{{bibtex.key_of(document.paper)}}}"
        head["subtitle"] += f". **{document.paper.withdrawal_notice}**" if document.paper.withdrawn else ""
    if document.cited:
        head["bibliography"] = "references.bib"
        yield "references.bib", "".join(bibtex.entry(paper) for paper in document.cited).encode()
    body = writer.body()
    yield "main.md", f"---\n{yaml.safe_dump(head, allow_unicode=True, sort_keys=False)}---\n\n{body}\n".encode()
    yield from ((file.name, file.content) for file in document.files)
    yield omissions.report(writer.left_out + document.left_out)


def lost_in_pandoc(document: Document) -> list[str]:
    writer = _Writer(document)
    writer.body()
    return list(dict.fromkeys(writer.left_out))


def _words(text: str) -> str:
    return re.sub(r"[\\`*_{}\[\]<>#$@^~|&]|!$", r"\\\g<0>", re.sub(r"\s+", " ", text))


def _with_numbers_as_text(formula: str) -> str:
    r"""pandoc drops a `\tag` from a Word file, and cannot put an `align` between dollar signs into a PDF."""
    return _TAG.sub(lambda tag: rf"\qquad\text{{{tag[2] if tag[1] else f'({tag[2]})'}}}", nested(formula))


def _with_formulas_closed(markdown: str) -> str:
    """For pandoc, a dollar sign before a digit ends no formula."""
    return re.sub(f"{END}([0-9]?)", lambda end: end[1] and f"&#{ord(end[1])};", markdown)


def _hanging(marker: str, blocks: str) -> str:
    marker = marker.ljust(4)
    return marker + textwrap.indent(blocks, " " * len(marker)).lstrip()


class _Writer:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.tree = document.tree
        self.footnotes = Footnotes(self.tree)
        self.definitions: list[str] = []
        self.in_footnote = False
        # The number that pandoc will print for each footnote, which it gives only to those marked in the text.
        self.printed: dict[int, int] = {}
        self.left_out: list[str] = []

    def title(self) -> str:
        title = self.document.title
        pieces = (
            self._formula(span.content, "$") if span.kind == "math" else _words(title[span.start : span.end])
            for span in markup.segments(title)
        )
        return _with_formulas_closed("".join(pieces))

    def body(self) -> str:
        blocks = [self.blocks(self.tree)]
        # pandoc drops a footnote that the text has no mark for.
        self.in_footnote = True
        blocks += [self.blocks(note) for _, note in self.footnotes.unmarked()]
        return _with_formulas_closed("\n\n".join([*blocks, *self.definitions]))

    def blocks(self, node: Node) -> str:
        blocks, line = [], ""
        for child in [*node.children, Node("p")]:
            if isinstance(child, Node) and (block := self._block(child)) is not None:
                # At a paragraph's start, these would open a list or a definition.
                blocks += [re.sub(r"^(\w{1,9}(?=[.)] )|(?=[-+:%]))", r"\1\\", line.strip()), block]
                line = ""
            else:
                line += self._inline(child)
        return "\n\n".join(filter(None, blocks))

    def _block(self, node: Node) -> str | None:
        match node.tag:
            case "p" | "div" | "details" | "summary":
                return self.blocks(node) if node.children else ""
            case "h1" | "h2" | "h3" | "h4" | "h5" | "h6":
                return f"{'#' * int(node.tag[1])} {self._inside(node)}"
            case "ul" | "ol":
                items = enumerate(map(self.blocks, node.find("li")), node.start)
                return "\n".join(_hanging("- " if node.tag == "ul" else f"{number}. ", item) for number, item in items)
            case "blockquote":
                return textwrap.indent(self.blocks(node), "> ", lambda line: True)
            case "pre":
                classes = "".join(code.attributes.get("class") or "" for code in node.find("code"))
                return fenced(node.text.rstrip("\n"), re.sub(r"^language-|\W", "", classes))
            case "hr":
                return "* * *"
            case "table":
                rows = [row.find("th", "td") for row in node.find("tr")]
                lines = [[self._inside(cell).replace("\\\n", " ") for cell in row] for row in rows]
                lines.insert(1, ["--:" if cell.attributes.get("align") == "right" else "---" for cell in rows[0]])
                return "\n".join(f"| {' | '.join(line)} |" for line in lines)
        return None

    def _inside(self, node: Node) -> str:
        return "".join(map(self._inline, node.children))

    def _inline(self, node: Node | str) -> str:
        if isinstance(node, str):
            return _words(node)
        match node.tag:
            case "sup" if node.is_a("footnote-mark"):
                return self._mark(node)
            case "mark":
                return f"[{self._inside(node)}]{{.mark}}"
            case tag if tag in MARKS:
                return f"{MARKS[tag]}{self._inside(node)}{MARKS[tag]}"
            case "code" | "kbd":
                return as_code(node.text)
            case "br":
                return "\\\n"
            case "input":
                return "[x]" if "checked" in node.attributes else "[ ]"
            case "a" if re.match(f"(?:{SCHEMES}):", address := node.attributes.get("href") or ""):
                return f"[{self._inside(node)}]({quote(address, safe='/:;,+@!*?=&%#')})"
            case "span" if node.attributes.get("class") == "math":
                return self._formula(node.text, "$$" if "data-display" in node.attributes else "$")
            case "span" if thing := self.document.object_at(node.attributes.get("data-target")):
                return _object(thing)
        return self._inside(node)

    def _formula(self, source: str, dollars: str) -> str:
        if (safe := tex.formula(_with_numbers_as_text(source))) is not None:
            return f"{dollars}{safe}{dollars}{END}"
        self.left_out.append(tex.printed_as_source(source))
        return as_code(source)

    def _mark(self, mark: Node) -> str:
        """pandoc has no footnote in a footnote, and would print a footnote again for each of its marks."""
        number, note = self.footnotes.at(mark)
        if note is None:
            return f"^{self.printed[number]}^" if number in self.printed else ""
        self.printed[number] = own = len(self.definitions) + 1
        if self.in_footnote:
            return f" ({self.blocks(note)})"
        self.in_footnote = True
        self.definitions.append(f"[^{own}]: {textwrap.indent(self.blocks(note), '    ').lstrip()}")
        self.in_footnote = False
        return f"[^{own}]"


def _object(thing: Citation | Enclosed) -> str:
    if isinstance(thing, Citation):
        key = f"@{{{bibtex.key_of(thing.paper)}}}"
        return f"{_words(thing.label)} [{key}]" if thing.label else key
    name = thing.file.name
    size = f"{{width={round(thing.width * POINTS_PER_PIXEL)}pt}}" if thing.width else ""
    # The space at its end keeps a picture that stands alone from becoming a numbered figure.
    return f"![{_words(thing.description)}]({name}){size}&nbsp;" if thing.is_picture else f"(see [{name}]({name}))"
