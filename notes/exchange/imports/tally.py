"""What an import will do, or has done."""

from collections.abc import Callable
from dataclasses import dataclass, field

MOST_LISTED = 200
MOST_NAMED = 50_000  # of what went wrong or was left out, which a reader must be able to look up


@dataclass
class Tally:
    """`total` counts what the file holds. Of the new and the known, only the first few are named."""

    things: str
    total: int = 0
    new: int = 0
    known: int = 0
    broken: int = 0
    new_titles: list[str] = field(default_factory=list)
    known_titles: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    def count(self, title: str, *, new: bool) -> None:
        self.new, self.known = self.new + new, self.known + (not new)
        titles = self.new_titles if new else self.known_titles
        if len(titles) < MOST_LISTED:
            titles.append(title[:300])

    def complain(self, problem: str) -> None:
        self.broken += 1
        _name(self.problems, problem)

    def leave_out(self, what: str) -> None:
        """A file, entry or field that is in order, but has no place here."""
        _name(self.left_out, what)

    def remark(self, sentence: str) -> None:
        """Something came in, but in a way that the reader should check."""
        _name(self.remarks, sentence)


def _name(lines: list[str], line: str) -> None:
    if len(lines) < MOST_NAMED:
        lines.append(line)


Progress = Callable[[Tally], None]
