"""Shrinks each formula, code span and embed to one character, so that the prose can be read line for line."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from notes.evidence.critique.tex import as_text
from notes.writing.markup.blocks import HEADING_MARKS
from notes.writing.markup.formulas import Resolved, resolve
from notes.writing.markup.numbering import Number
from notes.writing.markup.scanner import Segment, segments

# Private-use characters: the n-th formula becomes the n-th character of planes 15 and 16.
_FIRST_FORMULA = 0xF0000
_MOST_FORMULAS = 0x20000
FORMULA = "[\U000f0000-\U0010ffff]"
FILLER = "\ue000"  # the further lines of a formula or a block of code
_OPAQUE = "\ue001"  # code, or an embed

_FORMULA = re.compile(FORMULA)
_RESERVED = re.compile(f"[{FILLER}-{_OPAQUE}{FORMULA[1:-1]}]")
_LINE_END = re.compile(r"\r\n?")
_ODD_SPACE = re.compile("[\u00a0\u2000-\u200a\u202f\u3000\f\v]")
_EMPTY_CORNER = re.compile(r"^\t(?=[^\t\n][^\n]*+\n[^\t\n]++\t[^\n]*\d)", re.M)
_INDENTED_SENTENCE = re.compile(r"^(?:\t| {4,8})(?=[A-Z][^\n\t]*[.?]$)", re.M)
_MARKDOWN_HEADING = re.compile(f"^{HEADING_MARKS}", re.M)
_INVISIBLE = re.compile(r"[\u200b\u00ad]|\x1b\[[\d;]*m")  # and a terminal's colour codes
_TARGET = re.compile(r"\]\([^\s()]*+\)|https?://[^\s|]*[^\s|.,)]")
_MARKED = re.compile(f"[*_<{FILLER}-\U0010ffff]")
_MARKUP = re.compile(rf"\*+|_(?<!\w_)_*+|_(?<!__)_*+(?!\w)|</?(?:b|i|em|strong|sub|sup|br)/?>|[{FILLER}-{_OPAQUE}]")


@dataclass(frozen=True)
class Formula:
    tex: str  # with the text's macros expanded
    line: int
    display: bool
    numbers: tuple[Number, ...]
    cited: tuple[str, ...]  # labels


@dataclass(frozen=True)
class EmbeddedResults:
    target: str  # "results:UUID"
    line: int


@dataclass(frozen=True)
class Masked:
    lines: list[str]
    formulas: list[Formula]
    embeds: list[EmbeddedResults]

    @property
    def last_line(self) -> int:
        return next((number for number in range(len(self.lines), 0, -1) if self.lines[number - 1].strip()), 1)

    def formulas_in(self, text: str) -> Iterator[tuple[int, Formula]]:
        return ((found.start(), self._formula(found)) for found in _FORMULA.finditer(text))

    def read(self, text: str) -> str:
        """Masked text as it would be read aloud: formulas spelt out, and no markup or line breaks."""
        if _MARKED.search(text):
            text = _FORMULA.sub(lambda found: as_text(self._formula(found).tex), _MARKUP.sub("", text))
        return " ".join(text.split())

    def is_display_only(self, text: str) -> bool:
        shown = text.replace(FILLER, "").strip(" \n.,")
        return bool(_FORMULA.fullmatch(shown))

    def _formula(self, found: re.Match[str]) -> Formula:
        return self.formulas[ord(found[0]) - _FIRST_FORMULA]


def unify_line_ends(source: str) -> str:
    return _LINE_END.sub("\n", source.removeprefix("\ufeff"))


def unindent(source: str) -> str:
    """Markdown takes an indented line for code, but word processors indent sentences, and a table's empty corner.

    A text with a `#` heading is Markdown, so its sentences keep their indents.
    """
    if "\t" not in source and "    " not in source:
        return source
    source = _EMPTY_CORNER.sub("Method\t", source)
    return source if _MARKDOWN_HEADING.search(source) else _INDENTED_SENTENCE.sub("", source)


def mask(source: str) -> Masked:
    source = unindent(_RESERVED.sub("\ufffd", unify_line_ends(source)))
    formulas: list[Formula] = []
    pieces = []
    spans = segments(source)
    maths = resolve(spans)
    for segment in spans:
        if segment.kind == "prose":
            pieces.append(segment.content)
            continue
        written = source[segment.start : segment.end]
        formula = maths.get(segment.start)
        if segment.kind == "comment" or (formula and formula.only_defines):
            pieces.append("\n" * written.count("\n"))
            continue
        body = written.rstrip("\n")
        stand_in = _register(segment, formula, formulas) if formula else _stand_in(segment)
        pieces.append(stand_in + f"\n{FILLER}" * body.count("\n") + written[len(body) :])
    text = _tidied("".join(pieces))
    lines = _TARGET.sub(lambda target: "]" if target[0][0] == "]" else "link", text).split("\n")
    embeds = (span for span in spans if span.kind == "embed" and span.content.startswith("results:"))
    return Masked(lines, formulas, [EmbeddedResults(span.content, span.line) for span in embeds])


def _tidied(text: str) -> str:
    return _INVISIBLE.sub("", _ODD_SPACE.sub(" ", text))


def _stand_in(segment: Segment) -> str:
    if segment.kind == "link":
        return "link" if ":" in segment.content and not segment.label else segment.label or segment.content
    return _OPAQUE


def _register(segment: Segment, formula: Resolved, formulas: list[Formula]) -> str:
    if len(formulas) == _MOST_FORMULAS or formula.problem:
        return _OPAQUE
    formulas.append(Formula(_tidied(formula.tex), segment.line, segment.display, formula.numbers, formula.cited))
    return chr(_FIRST_FORMULA + len(formulas) - 1)
