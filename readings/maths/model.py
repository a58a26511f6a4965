"""A paper's maths. Pages and boxes are as in `readings.pdf.model`.

`source` is TeX as the authors wrote it, and `tex` is the same without their macros. A *line* is prose whose formulas
stand between dollar signs.
"""

import json
from dataclasses import asdict, dataclass
from typing import Any

from readings.pdf.model import Box, Mention


@dataclass(frozen=True)
class Equation:
    """A numbered display. `source` and `tex` are None unless the page confirms them; `printed` is the page's text.

    `source` is the numbered row, and `tex` adds the unnumbered rows that belong to it. `tex` is also None if it would
    need a package that the source does not hold.
    """

    number: str
    page: int
    box: Box
    printed: str
    source: str | None = None
    tex: str | None = None
    mentions: tuple[Mention, ...] = ()


@dataclass(frozen=True)
class Formula:
    """Maths without a number, within a sentence or displayed. `boxes` cover it, one for each line."""

    tex: str
    page: int
    boxes: tuple[Box, ...]
    displayed: bool = False


@dataclass(frozen=True)
class Symbol:
    """One definition of a symbol. `sentence` is as printed, and `boxes` cover it; `line` and `meaning` are lines."""

    source: str
    tex: str
    meaning: str
    sentence: str
    line: str
    page: int
    boxes: tuple[Box, ...]


@dataclass(frozen=True)
class Use:
    """Where a page prints a defined symbol, which `tex` names."""

    tex: str
    page: int
    box: Box


@dataclass(frozen=True)
class Abbreviation:
    """`boxes` cover the sentence that spells it out."""

    short: str
    meaning: str
    sentence: str
    page: int
    boxes: tuple[Box, ...]


@dataclass(frozen=True)
class Maths:
    """A symbol's likeliest definition comes first. `problem` says why a source, or a part of it, could not be used.

    `lines` gives, for each caption or mention of an exhibit or equation with maths, the line for its printed text.
    """

    equations: tuple[Equation, ...] = ()
    formulas: tuple[Formula, ...] = ()
    symbols: tuple[Symbol, ...] = ()
    uses: tuple[Use, ...] = ()
    abbreviations: tuple[Abbreviation, ...] = ()
    lines: tuple[tuple[str, str], ...] = ()
    problem: str | None = None

    def to_json(self) -> dict[str, Any]:
        """The same fields as plain dicts and lists."""
        return dict(json.loads(json.dumps(asdict(self))))
