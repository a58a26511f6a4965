"""The line structure of a text: the marks that begin a block, how deeply each line is nested, and where code is."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

LINE = re.compile(r"([^\r\n]*)(?:\r\n|\r|\n|\Z)")
# These read a line whose tabs are expanded. A heading needs a space, so "#1 on the leaderboard" is prose.
HEADING_MARKS = r"(?P<level>#{1,6}) "
HEADING = re.compile(rf"{HEADING_MARKS}(?P<header>[^\n]*+(?<!#)|[^\n]*?)(?: #+)?(?=\n|$)")
UNDERLINE = re.compile(r"(?:=++|-++) *$")  # makes a heading of the line above, if that begins a block
LIST_MARK = r"[-*+]|[0-9]{1,9}[.)]"
LIST_MARKER = re.compile(rf"({LIST_MARK})(?: {{1,4}}(?! )| |$)")
# Under a line of prose only a bullet or a 1 starts a list, so that a sentence may wrap before "2017."
LIST_UNDER_PROSE = re.compile(r" {0,3}(?:[-*+]|1[.)]) +\S")
TABLE_RULE = re.compile(r"(?=[^\n]*\|)(?=[^\n]*-)[ |:-]+$")
RULE = re.compile(r" {0,3}([-*_])(?: *+\1){2,}+ *$")
FOOTNOTE = r"\[\^([^\s\[\]\x02\ufdd0-\ufdd3]{1,100})\]"
_DEFINITION = re.compile(rf"{FOOTNOTE}: *")
_SPACES = re.compile(" *")
_FENCE = re.compile(r"(`{3,}+(?=[^`]*$)|~{3,}+) *([\w+#.-]*)")
_QUOTE = 0  # in a stack of containers; a list item is there as the width of its marker
_FOOTNOTE_INDENT = 4
_DEEPEST = 200  # past every limit, so that a line costs a bounded time


@dataclass(frozen=True)
class Line:
    start: int
    end: int
    text: str  # with tabs expanded, and without the marks of the quotes and list items around it
    depth: int
    code: str = ""  # "fence" (opening), "fenced", "closing" or "indented"
    language: str = ""


@dataclass(frozen=True)
class CodeBlock:
    start: int
    end: int
    code: str
    language: str


def lines(source: str) -> Iterator[Line]:
    """Follow quotes, list items and footnotes from line to line, by CommonMark's rules."""
    containers: list[int] = []
    fence, fence_indent, in_paragraph, in_maths = "", 0, False, False
    for match in LINE.finditer(source):
        raw = match[1]
        text = raw.expandtabs(4)
        kept, column = _continued(containers, text)
        if fence and kept == len(containers):
            closes = _indent(text, column) < 4 and re.fullmatch(f"{fence}+", text[column:].strip())
            fence = "" if closes else fence
            code = _from_column(raw, column + min(fence_indent, _indent(text, column)))
            yield Line(*match.span(1), code, kept, "closing" if closes else "fenced")
            continue
        opened, column = _opened(text, column)
        rest = text[column:].strip()
        indented = _indent(text, column) >= 4
        opening = None if indented else _FENCE.match(rest)
        continues_paragraph = in_paragraph and rest and not opened and not opening
        if not continues_paragraph:
            containers = containers[:kept] + opened
        fence, fence_indent = (opening[1] if opening else ""), _indent(text, column)
        if opening:
            yield Line(*match.span(1), text[column:], len(containers), "fence", opening[2])
        elif indented and rest and not continues_paragraph:
            yield Line(*match.span(1), _from_column(raw, column + 4), len(containers), "indented")
        else:
            yield Line(*match.span(1), text[column:], len(containers))
        is_code = opening or (indented and not continues_paragraph)
        if not is_code and rest.count("$$") == 1:
            in_maths = not in_maths and rest.startswith("$$")
        in_paragraph = in_maths or (bool(rest) and not is_code and not rest.startswith("#"))


def code_blocks(source: str) -> Iterator[CodeBlock]:
    run: list[Line] = []
    for line in lines(source):
        blank = not line.code and not line.text.strip()
        if run and (line.code in ("fenced", "closing") or (run[0].code == "indented" and _goes_on(line, blank))):
            run.append(line)
            continue
        if run:
            yield _block(source, run)
        run = [line] if line.code else []
    if run:
        yield _block(source, run)


def with_fence_closed(source: str) -> str:
    """A text's end closes its last block of code. In a longer file that needs a fence, or the rest would be code."""
    fence = ""
    for line in lines(source) if "```" in source or "~~~" in source else ():
        if line.code != "fenced":
            opening = _FENCE.match(line.text.strip()) if line.code == "fence" and not line.depth else None
            fence = opening[1] if opening else ""
    return f"{source.rstrip()}\n{fence}" if fence else source


def _goes_on(line: Line, blank: bool) -> bool:
    return blank or line.code == "indented"


def _block(source: str, run: list[Line]) -> CodeBlock:
    while not run[-1].text.strip():
        run.pop()
    first = run[0]
    start = source.index(first.text.lstrip()[0], first.start) if first.code == "fence" else _code_start(source, first)
    body = [line.text for line in run if line.code not in ("fence", "closing")]
    return CodeBlock(start, run[-1].end, "\n".join(body), first.language)


def _code_start(source: str, line: Line) -> int:
    return line.end - len(line.text.lstrip())


def _indent(text: str, column: int) -> int:
    spaces = _SPACES.match(text, column)
    return len(spaces[0]) if spaces else 0


def _from_column(raw: str, column: int) -> str:
    """Cut a line at a column, and keep the tabs after it: a Makefile needs them."""
    width = 0
    for index, character in enumerate(raw):
        if width >= column:
            return raw[index:]
        width += 4 - width % 4 if character == "\t" else 1
    return ""


def _continued(containers: list[int], text: str) -> tuple[int, int]:
    """How many of the open containers this line stays in, and the column where their marks end."""
    column = 0
    for kept, container in enumerate(containers):
        indent = _indent(text, column)
        if container == _QUOTE:
            if indent > 3 or not text.startswith(">", column + indent):
                return kept, column
            column += indent + (2 if text.startswith("> ", column + indent) else 1)
        elif indent >= 2 or column + indent >= len(text):
            column += min(container, indent)
        else:
            return kept, column
    return len(containers), column


def _opened(text: str, column: int) -> tuple[list[int], int]:
    opened: list[int] = []
    while len(opened) < _DEEPEST and (indent := _indent(text, column)) < 4:
        start = column + indent
        if text.startswith(">", start):
            opened.append(_QUOTE)
            column = start + (2 if text.startswith("> ", start) else 1)
        elif (marker := LIST_MARKER.match(text, start)) and (opened or not RULE.match(text, start)):
            opened.append(max(marker.end() - column, 2))
            column = marker.end()
        elif indent < 2 and (definition := _DEFINITION.match(text, start)):
            opened.append(_FOOTNOTE_INDENT)
            column = definition.end()
        else:
            break
    return opened, column
