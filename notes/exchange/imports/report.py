"""What an import named, arranged for a page: lines that end in the same sentence stand together under it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

SECTIONS = {"problems": "With a problem", "remarks": "To check", "left_out": "Left out"}
FOLDED_FROM = 4
MOST_ROWS = 30
MOST_PLACES = 100


@dataclass(frozen=True)
class Row:
    """One line, or else a sentence that holds for `count` places, of which the first are given."""

    words: str
    count: int = 1
    places: tuple[str, ...] = ()


@dataclass(frozen=True)
class Section:
    heading: str
    count: int
    rows: list[Row]

    @property
    def is_whole(self) -> bool:
        return sum(len(row.places) or 1 for row in self.rows) >= self.count


def sections(stored: Mapping[str, Any]) -> list[Section]:
    named = ((heading, stored.get(name)) for name, heading in SECTIONS.items())
    return [Section(heading, len(lines), list(_rows(lines))[:MOST_ROWS]) for heading, lines in named if lines]


def as_text(stored: Mapping[str, Any]) -> str:
    named = ((heading, stored.get(name)) for name, heading in SECTIONS.items())
    return "\n".join("\n".join([heading, "", *lines, ""]) for heading, lines in named if lines)


def _rows(lines: list[str]) -> Iterator[Row]:
    alike = defaultdict(list)
    for line in lines:
        alike[line.rpartition(": ")[2]].append(line)
    for sentence, group in sorted(alike.items(), key=lambda pair: len(pair[1]) < FOLDED_FROM):
        if len(group) < FOLDED_FROM:
            yield from map(Row, group)
        else:
            places = (line.rpartition(": ")[0] for line in group[:MOST_PLACES])
            yield Row(sentence[:1].upper() + sentence[1:], len(group), tuple(places))
