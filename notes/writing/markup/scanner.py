"""Split a text into prose, code, maths, links and comments, in time proportional to its length."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from string import digits
from typing import Literal

from notes.writing.markup.blocks import LIST_MARK, code_blocks
from notes.writing.markup.money import PRICE
from notes.writing.markup.numbering import NUMBERED

Kind = Literal["prose", "code", "math", "link", "embed", "comment"]


@dataclass(frozen=True)
class Segment:
    """`source[start:end]`. Its `content` is the prose, code, TeX, target or comment, without delimiters."""

    kind: Kind
    start: int
    end: int
    content: str
    line: int = 1
    display: bool = False  # displayed maths, a block of code, or a comment that has its lines to itself
    label: str = ""  # a link's own label, or a code block's language


_OPENER = re.compile(rf"\\begin\{{(?:{NUMBERED}|aligned|CD)\*?\}}|\\(?:eq)?ref\{{|\\.|`+|\$\$?|!?\[\[|%%", re.DOTALL)
_DOUBLED_PERCENT = re.compile(r"(?<=[0-9])%%(?![^\s.,;:)])")
_STARTS_LINE = re.compile(r"(?:\A|[\r\n])[ \t>]*\Z")
_ENDS_LINE = re.compile(r"[ \t]*+(?:\r\n|\r|\n|\Z)")
_BLOCK_BREAK = re.compile(rf"\n[ \t>]*+(?:\r?\n|(?:{LIST_MARK}|#{{1,6}}) )")
_BLANK_LINE = re.compile(r"\n[ \t>]*+\r?\n")
_NEWLINE = re.compile(r"\r\n|\r|\n")
_LINK = re.compile(r"(!?)\[\[([^\[\]|\r\n]{1,400}?)(?:\\?\|([^\[\]\r\n]{0,400}))?\]\](?!\([^\s()]*+\))")
# Each pattern gives up at the next opener of its kind, so unclosed openers cost no more than one pass.
_DOLLARS = re.compile(r"\$((?:\\(?:text\w{0,2}|mbox)\{[^{}]*+\}|\\.|[^$\\`])++)\$", re.DOTALL)
_COMMAND = re.compile(r"\\[A-Za-z]")
_QUOTED_DOLLARS = re.compile(r"\$`([^`\n]++)`\$")
_DOUBLE_DOLLARS = re.compile(r"\$\$((?:\\.|[^$\\`]|\$(?!\$))++)\$\$", re.DOTALL)
_PARENTHESES = re.compile(r"\\\(((?:\\[^()]|[^\\])++)\\\)")
_BRACKETS = re.compile(r"\\\[((?:\\[^\[\]]|[^\\])++)\\\]")
_ENVIRONMENT = re.compile(r"(\\begin(\{[^}]+\})(?:(?!\\(?:begin|end)\2).)*+\\end\2)", re.DOTALL)
_REFERENCE = re.compile(r"\\(?:eq)?ref\{[^{}\n`$]{1,100}\}")
_TIE = re.compile(r"[\w.]~\Z")
_PRICE = re.compile(PRICE)
_LOOKS_LIKE_TEX = re.compile(r"\\[A-Za-z]|[_^=]|^ [A-Za-z] $")
_QUOTE_MARKS = re.compile(r"(?<=\n)(?: {0,3}> ?)+")


def segments(source: str) -> list[Segment]:
    """The spans of `source` in order. They cover it exactly, with no gap and no overlap."""
    line_starts = [0, *(newline.end() for newline in _NEWLINE.finditer(source))]
    found: list[Segment] = []
    position = 0
    for span in _with_comments(source, list(_marked_spans(source))):
        if span.start > position:
            found.append(Segment("prose", position, span.start, source[position : span.start]))
        found.append(span)
        position = span.end
    if position < len(source):
        found.append(Segment("prose", position, len(source), source[position:]))
    return [replace(span, line=bisect_right(line_starts, span.start)) for span in found]


def without_comments(source: str) -> str:
    if "%%" not in source:
        return source
    spans = segments(source)
    return join_shown(spans, [source[span.start : span.end] for span in spans])


def hidden(span: Segment, source: str) -> Segment:
    """The span as a comment, which leaves no gap."""
    return replace(span, kind="comment", display=_has_its_lines(source, span.start, span.end))


def join_shown(spans: list[Segment], pieces: list[str]) -> str:
    """Joins a piece for each span, less the comments. One leaves no gap: its line goes with it, or a spare space."""
    shown = ["", *pieces, ""]
    for index, span in enumerate(spans, 1):
        if span.kind != "comment":
            continue
        before, after = shown[index - 1], shown[index + 1]
        if span.display:
            before, after = before.rstrip(" \t>"), _ENDS_LINE.sub("", after, count=1)
        elif after.startswith(tuple(" .,;:!?)")):
            before = before.removesuffix(" ")
        shown[index - 1 : index + 2] = before, "", after
    return "".join(shown)


def _with_comments(source: str, spans: list[Segment]) -> Iterator[Segment]:
    """Each `%%` arrives as a comment of its own. Two make one comment of all between them; one alone is prose."""
    marks = [index for index, span in enumerate(spans) if span.kind == "comment"]
    next_mark = dict(pairwise(marks))
    hidden_until = 0
    for index, span in enumerate(spans):
        if span.start < hidden_until:
            continue
        if span.kind != "comment":
            yield span
        elif index in next_mark and (comment := _comment(source, span.start, spans[next_mark[index]].end)):
            hidden_until = comment.end
            yield comment


def _comment(source: str, start: int, end: int) -> Segment | None:
    """So that a stray `%%` hides nothing, a comment leaves its paragraph only if it has its lines to itself."""
    words = source[start + 2 : end - 2]
    own_lines = _has_its_lines(source, start, end)
    if _DOUBLED_PERCENT.match(source, start) or (_BLANK_LINE.search(words) and not own_lines):
        return None
    return Segment("comment", start, end, words, display=own_lines)


def _has_its_lines(source: str, start: int, end: int) -> bool:
    return bool(_STARTS_LINE.search(source[max(0, start - 80) : start]) and _ENDS_LINE.match(source, end))


def _marked_spans(source: str) -> Iterator[Segment]:
    inline = _InlineScanner(source)
    position = 0
    for block in code_blocks(source):
        yield from inline.scan(position, block.start)
        if block.language == "math":
            yield Segment("math", block.start, block.end, block.code, display=True)
        else:
            yield Segment("code", block.start, block.end, block.code, display=True, label=block.language)
        position = block.end
    yield from inline.scan(position, len(source))


class _InlineScanner:
    def __init__(self, source: str) -> None:
        self.source = source
        self.breaks = [match.start() for match in _BLOCK_BREAK.finditer(source)] + [len(source)]
        self.line_starts = [0, *(newline.end() for newline in _NEWLINE.finditer(source))]
        self.backticks: dict[int, list[int]] = defaultdict(list)
        for run in re.finditer("`+", source):
            self.backticks[len(run[0])].append(run.start())

    def scan(self, position: int, end: int) -> Iterator[Segment]:
        while opener := _OPENER.search(self.source, position, end):
            if span := self._span(opener[0], opener.start(), end):
                yield span
                position = span.end
            else:
                position = opener.start() + 1 if opener[0].endswith("[[") else opener.end()

    def _span(self, opener: str, start: int, end: int) -> Segment | None:
        paragraph_end = min(end, self.breaks[bisect_right(self.breaks, start)])
        if opener == "%%":
            return Segment("comment", start, start + 2, "")
        if opener.startswith("`"):
            return self._code(start, len(opener), paragraph_end)
        if opener.endswith("[["):
            return self._link(start, paragraph_end)
        if opener == "$":
            return self._math(_QUOTED_DOLLARS, start, paragraph_end) or self._dollars(start, paragraph_end)
        if opener == r"\(":
            return self._math(_PARENTHESES, start, paragraph_end)
        if opener.startswith(r"\begin"):
            return self._display(_ENVIRONMENT, start, end)
        if opener.endswith("ref{"):
            return self._reference(start, paragraph_end)
        if opener in ("$$", r"\["):
            return self._display(_DOUBLE_DOLLARS if opener == "$$" else _BRACKETS, start, end)
        return None

    def _code(self, start: int, width: int, end: int) -> Segment | None:
        runs = self.backticks[width]
        index = bisect_right(runs, start)
        if index == len(runs) or runs[index] >= end:
            return None
        code = _NEWLINE.sub(" ", self.source[start + width : runs[index]])
        padded = code.startswith(" ") and code.endswith(" ") and code.strip()
        return Segment("code", start, runs[index] + width, code[1:-1] if padded else code)

    def _link(self, start: int, end: int) -> Segment | None:
        match = _LINK.match(self.source, start, end)
        if not match or not match[2].strip():
            return None
        kind: Kind = "embed" if match[1] else "link"
        return Segment(kind, start, match.end(), " ".join(match[2].split()), label=(match[3] or "").strip())

    def _reference(self, start: int, end: int) -> Segment | None:
        r"""`\eqref{label}` needs no dollars. The tilde of "Eq.~\eqref{label}" goes with it."""
        if not (match := _REFERENCE.match(self.source, start, end)):
            return None
        start -= bool(_TIE.search(self.source, max(0, start - 2), start))
        return Segment("math", start, match.end(), self.source[start : match.end()])

    def _math(self, pattern: re.Pattern[str], start: int, end: int) -> Segment | None:
        match = pattern.match(self.source, start, end)
        if not match or not match[1].strip():
            return None
        tex = _QUOTE_MARKS.sub("", match[1]) if "\n" in match[1] and ">" in self._margin(start) else match[1]
        return Segment("math", start, match.end(), tex)

    def _dollars(self, start: int, end: int) -> Segment | None:
        """Tell maths from money: maths hugs both its dollars, or is padded on both sides and plainly TeX."""
        span = self._math(_DOLLARS, start, end)
        if not span or _PRICE.match(self.source, start):
            return None
        tex = span.content
        if self.source.startswith(tuple(digits), span.end) and not _COMMAND.match(tex):  # "$5-$10", but "3$\times$3"
            return None
        padded_left, padded_right = tex[0].isspace(), tex[-1].isspace() and not tex.endswith("\\ ")
        if padded_left or padded_right:
            return span if padded_left and padded_right and _LOOKS_LIKE_TEX.search(tex) else None
        is_unit = tex[0] in ")/" or tex[-1] == "("  # "cost ($) and fee ($)", "$/h"
        return None if is_unit else span

    def _display(self, pattern: re.Pattern[str], start: int, end: int) -> Segment | None:
        span = self._math(pattern, start, end)
        # A stray `$$` in a sentence must not swallow the paragraphs up to the next formula.
        if not span or (_BLANK_LINE.search(span.content) and self._margin(start).strip(" \t>")):
            return None
        return replace(span, display=True)

    def _margin(self, position: int) -> str:
        """The first few characters of the line, as far as they come before `position`."""
        line_start = self.line_starts[bisect_right(self.line_starts, position) - 1]
        before = self.source[line_start : min(position, line_start + 80)]
        return before if before.lstrip().startswith(">") else before.replace(">", "-")
