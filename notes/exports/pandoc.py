"""A document in pandoc's Markdown, where a backslash or an @ that was typed must not turn into TeX or a citation."""

import re
import textwrap
from collections.abc import Iterator
from urllib.parse import quote

import yaml

from notes.cells.written import fenced
from notes.exports import bibtex, tex
from notes.exports.documents import Citation, Document, Node
from notes.exports.vault import File

MARKS = {"strong": "**", "b": "**", "em": "*", "i": "*", "mark": "*", "u": "*", "del": "~~", "sub": "~", "sup": "^"}


def pandoc_files(document: Document) -> Iterator[File]:
    head = {"title": _words(document.title), "author": _words(document.author)}
    if document.paper:
        head["subtitle"] = f"Notes on @{{{bibtex.key_of(document.paper)}}}"
    if document.cited:
        head["bibliography"] = "references.bib"
        yield "references.bib", "".join(bibtex.entry(paper) for paper in document.cited).encode()
    body = _Writer(document).blocks(document.tree)
    yield "main.md", f"---\n{yaml.safe_dump(head, allow_unicode=True, sort_keys=False)}---\n\n{body}\n".encode()
    for picture in document.pictures:
        yield picture.name, picture.content


def _words(text: str) -> str:
    return re.sub(r"[\\`*_{}\[\]<>#$@^~|&]", r"\\\g<0>", re.sub(r"\s+", " ", text))


def _code(text: str) -> str:
    ticks = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    padding = " " if "`" in text else ""
    return f"{ticks}{padding}{' '.join(text.splitlines())}{padding}{ticks}"


class _Writer:
    def __init__(self, document: Document) -> None:
        self.document = document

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
            case "p" | "div":
                return self.blocks(node) if node.children else ""
            case "h1" | "h2" | "h3" | "h4" | "h5" | "h6":
                return f"{'#' * int(node.tag[1])} {self._inside(node)}"
            case "ul" | "ol":
                marker = "-   " if node.tag == "ul" else "1.  "
                return "\n".join(
                    marker + textwrap.indent(self.blocks(item), "    ").lstrip() for item in node.find("li")
                )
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
            case tag if tag in MARKS:
                return f"{MARKS[tag]}{self._inside(node)}{MARKS[tag]}"
            case "code" | "kbd":
                return _code(node.text)
            case "br":
                return "\\\n"
            case "input":
                return "[x]" if "checked" in node.attributes else "[ ]"
            case "a" if re.match("https?:|mailto:", address := node.attributes.get("href") or ""):
                return f"[{self._inside(node)}]({quote(address, safe='/:;,+@!*?=&%#')})"
            case "span" if node.attributes.get("class") == "math":
                safe, dollars = tex.formula(node.text.strip()), "$$" if "data-display" in node.attributes else "$"
                return _code(node.text) if safe is None else f"{dollars}{safe}{dollars}"
            case "span" if thing := self.document.object_at(node.attributes.get("data-target")):
                if not isinstance(thing, Citation):
                    return f"![]({thing.name})"
                key = f"@{{{bibtex.key_of(thing.paper)}}}"
                return f"{_words(thing.label)} [{key}]" if thing.label else key
        return self._inside(node)
