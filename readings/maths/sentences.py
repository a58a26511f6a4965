"""The paper's sentences, with one character standing for each formula, so that patterns see only the prose."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import cached_property

from readings.maths.printed import Print, Span
from readings.pdf.model import Box
from readings.pdf.text import ABBREVIATION, ABBREVIATION_REACH_CHARACTERS, MAX_SENTENCE_CHARACTERS

FORMULA, DISPLAY, BREAK = "\ue000", "\ue001", "\ue002"
# Tall maths passes for the end of a paragraph, so a newline ends a sentence only before what can open one.
SENTENCE_END = re.compile(
    rf"(?P<stop>[.?!])[”’\")]?\d{{0,2}}\s(?=[A-Z“\"(\[•□∎{FORMULA}]|\d[\d.]{{0,8}}[.:)]\s)|\n(?=[A-Z\d•])"
    rf"|(?<=[a-zA-Z])\n(?={FORMULA})|\s?(?:{DISPLAY}(?:\s?\(\w{{1,3}}(?:\.\d+)?\))?\s?)+|{BREAK}|\s?[•□∎]\s?"
)
FOOTNOTE_MARK = re.compile(r"\d{1,2}(?=[A-Z][a-z])")
LISTING = re.compile(rf"; (?:and )?(?={FORMULA})")
MAX_UNPARTED_CHARACTERS = 200
OWN_MARKS = str.maketrans(dict.fromkeys(FORMULA + DISPLAY + BREAK, " "))


class Sentences:
    """Offsets are into `text`, except where they are called printed. `formulas` maps an offset to its span.

    `rows` are those of tables of notation, by their printed offsets. Each is a sentence.
    """

    def __init__(self, printed: Print, spans: list[Span], rows: list[tuple[int, int]]) -> None:
        self._rows = {start for start, _ in rows}
        self.printed, self.formulas = printed, dict[int, Span]()
        self._anchors, self._printed_anchors = [0], [0]
        text = list(printed.text.translate(OWN_MARKS))
        for start in (printed.breaks | self._rows | {end + 1 for _, end in rows}) - {0}:
            if printed.text[start - 1 : start].isspace():
                text[start - 1] = BREAK
        whole, parts = "".join(text), []
        for span in spans:
            prose = whole[self._printed_anchors[-1] : span.start]
            parts += [prose, DISPLAY if span.displayed else FORMULA]
            self.formulas[self._anchors[-1] + len(prose)] = span
            self._anchors.append(self._anchors[-1] + len(prose) + 1)
            self._printed_anchors.append(span.end)
        text_with_lines = "".join(parts) + whole[self._printed_anchors[-1] :]
        self.text = text_with_lines.replace("\n", " ")
        self._offsets = list(self.formulas)
        self._starts, self._ends = [0], list[int]()
        for end in SENTENCE_END.finditer(text_with_lines):
            last = self.text[max(end.start() - ABBREVIATION_REACH_CHARACTERS, 0) : end.start()]
            if not (end["stop"] and ABBREVIATION.search(last)):
                self._ends.append(end.end() - 1 if end["stop"] else end.start())
                self._starts.append((FOOTNOTE_MARK.match(self.text, end.end()) or end).end())
        self._ends.append(len(self.text))

    def around(self, at: int) -> tuple[int, int]:
        """Where the sentence starts and ends. A display parts a sentence, and belongs to the part before it."""
        which, reach = bisect_right(self._starts, at) - 1, MAX_SENTENCE_CHARACTERS // 2
        start, end = self._starts[which], self._ends[which]
        if end - start > MAX_SENTENCE_CHARACTERS:
            start, end = max(start, at - reach), min(end, at + reach)
        return start, max(start, end)

    def clause(self, at: int) -> tuple[int, int]:
        """The sentence or, where a long one lists definitions, its part between semicolons."""
        start, end = self.around(at)
        if end - start > MAX_UNPARTED_CHARACTERS:
            for joint in LISTING.finditer(self.text, start, end):
                if joint.start() > at:
                    return start, joint.start()
                start = joint.end()
        return start, end

    def in_print(self, at: int) -> int:
        which = bisect_right(self._anchors, at) - 1
        return self._printed_anchors[which] + at - self._anchors[which]

    def is_proper(self, word: str) -> bool:
        """Whether the paper gives the word a capital within a sentence, and never writes it without one."""
        return word in self._spellings and word.lower() not in self._spellings

    @cached_property
    def _spellings(self) -> set[str]:
        return set(re.findall(r"(?<=[a-z,] )[A-Za-z][a-z]*", self.text))

    def opens_row(self, at: int) -> bool:
        return self.in_print(at) in self._rows

    def page(self, at: int) -> int:
        return self.printed.setting_at(self.in_print(at)).line.page

    def place(self, start: int, end: int) -> tuple[int, tuple[Box, ...]]:
        return self.printed.place(self.in_print(start), self.in_print(end))

    def words(self, start: int, end: int) -> str:
        return self.printed.words(self.in_print(start), self.in_print(end))

    def is_garbled(self, start: int, end: int) -> bool:
        return any(self.formulas[at].tex is None for at in self._formulas_within(start, end))

    def _formulas_within(self, start: int, end: int) -> list[int]:
        return self._offsets[bisect_left(self._offsets, start) : bisect_left(self._offsets, end)]

    def line(self, start: int, end: int) -> str:
        parts: list[tuple[str, str | None]] = []
        for at in self._formulas_within(start, end):
            span = self.formulas[at]
            parts += [
                (self.text[start:at], None),
                (self.printed.words(span.start, span.end), self.printed.tex_for_line(span)),
            ]
            start = at + 1
        return as_line([*parts, (self.text[start:end], None)])


def as_line(parts: Iterable[tuple[str, str | None]]) -> str:
    """Each part is printed text with its TeX, if it has any."""
    line, follows_maths = "", False
    for words, tex in parts:
        if tex:
            line += f"{' ' * (line[-1:].isalpha() or follows_maths)}${tex}$"
            follows_maths = True
            continue
        if follows_maths:  # a script leaves a gap before a full stop, and a digit would make the dollar a price
            line += re.sub(r"^\s+(?=[.,;:)\]]|-[a-z])|^(?=\d)", lambda gap: "" if gap[0] else " ", words).replace(
                "$", r"\$"
            )
        else:
            line += words.replace("$", r"\$")
        follows_maths = follows_maths and not words
    return " ".join(line.split())
