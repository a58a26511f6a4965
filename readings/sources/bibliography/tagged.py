"""What RIS and PubMed's format share: records of tagged lines, whose values may run on over further lines."""

import re
from collections.abc import Iterable

from readings.sources.bibtex_fields import MONTHS, Fields, date_fields
from readings.sources.record import without_markup, year_in

DATE = re.compile(r"\d{4}[-/ ]+(?P<month>\d\d?\b|[A-Za-z]{3})(?:[-/ ]+(?P<day>\d\d?)\b)?")


class Tagged:
    """One record. It knows which tags were asked for, so that the others can be named as left out."""

    def __init__(self, line: int) -> None:
        self.line = line
        self._values: list[tuple[str, list[str]]] = []
        self._tags: set[str] = set()
        self._asked: set[str] = set()

    def append(self, tag: str, value: str) -> None:
        self._values.append((tag, [value.strip()]))
        self._tags.add(tag)

    def run_on(self, value: str) -> None:
        self._values[-1][1].append(value.strip())

    def has(self, tag: str) -> bool:
        return tag in self._tags

    def values(self, *tags: str, joined_by: str = " ") -> list[tuple[str, str]]:
        """Tag and value, in the record's order."""
        self._asked.update(tags)
        if self._tags.isdisjoint(tags):
            return []
        found = ((tag, joined_by.join(lines).strip()) for tag, lines in self._values if tag in tags)
        return [(tag, value) for tag, value in found if value]

    def every(self, *tags: str, joined_by: str = " ") -> list[str]:
        return [value for _, value in self.values(*tags, joined_by=joined_by)]

    def lines(self, *tags: str) -> list[str]:
        """For tags under which exporters list several things, one to a line."""
        return [line for value in self.every(*tags, joined_by="\n") for line in value.split("\n") if line]

    def text(self, *tags: str) -> str:
        """Of the first of these tags that is there. The others count as read only if they say the same."""
        texts = {tag: without_markup(" ".join(dict.fromkeys(self.peek(tag)))) for tag in tags if self.has(tag)}
        first = next(filter(None, texts.values()), "")
        self._asked.update(tag for tag, text in texts.items() if text == first)
        return first

    def unread(self) -> set[str]:
        return {tag for tag in self._tags - self._asked if any(self.peek(tag))}

    def peek(self, tag: str) -> Iterable[str]:
        """Without counting the tag as read."""
        return (" ".join(lines).strip() for name, lines in self._values if name == tag)


def dated(year: int | None, dates: Iterable[str]) -> Fields:
    """From 2020/05/01/, 2020-05 or 2020 May 1."""
    for date in dates:
        if (found := DATE.search(date)) and year_in(date) == year:
            month = found["month"].lower()
            number = int(month) if month.isdecimal() else MONTHS.index(month) + 1 if month in MONTHS else None
            return date_fields(year, number, int(found["day"] or 0))
    return {}
