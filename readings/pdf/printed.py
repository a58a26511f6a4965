"""An entry of a reference list with its italics, which most styles use to set the title off from the venue."""

import re
from dataclasses import dataclass
from typing import Self

from readings.pdf.lines import Line
from readings.pdf.text import Joiner

YEAR = r"(?:1[6-9]|20)\d\d"
MONTH = r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
LINK_START = r"(?:https? ?: ?/|www ?\.|\b(?i:doi): ?|\b(?:URL|url)[: ]|\b10\.\d{4,9}/)"
# What may stand upright inside an italic title, such as a formula or a number.
WITHIN_ITALICS = re.compile(r" ?(?![Ii]n\b)(?:[^ .,;()]{1,12} ?)?")
ET_AL = re.compile(r"et\.? ?al\b\.?,? ?")


@dataclass(frozen=True)
class Printed:
    """`italics` gives the start and the end of each italic stretch of the text."""

    text: str
    italics: tuple[tuple[int, int], ...] = ()

    def after(self, at: int) -> Self:
        italics = tuple((max(start - at, 0), end - at) for start, end in self.italics if end > at)
        return type(self)(self.text[at:], italics)

    def italic_from(self, at: int) -> int | None:
        """The end of the italic stretch that starts here."""
        return next((end for start, end in self.italics if start == at), None)


def printed(lines: list[Line], joiner: Joiner) -> Printed:
    parts = joiner.parts([line.text for line in lines])
    text, offset = "".join(parts), 0
    italics: list[tuple[int, int]] = []
    for line, part in zip(lines, parts, strict=True):
        ends = [stretch.start for stretch in line.stretches[1:]] + [len(line.text)]
        for stretch, end in zip(line.stretches, ends, strict=False):
            if stretch.style.italic:
                start = offset + stretch.start
                if italics and WITHIN_ITALICS.fullmatch(text, italics[-1][1], start):
                    start = italics.pop()[0]
                italics.append((start, offset + len(part[:end].rstrip())))
        offset += len(part)
    starts = (latin.end() if (latin := ET_AL.match(text, start)) else start for start, _ in italics)
    return Printed(text, tuple((start, end) for start, (_, end) in zip(starts, italics, strict=True) if start < end))
