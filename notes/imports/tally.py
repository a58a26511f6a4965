"""What an import will do, or has done."""

from collections.abc import Callable
from dataclasses import dataclass, field

MOST_LISTED = 200


@dataclass
class Tally:
    """`total` counts what the file holds. The lists name only the first few."""

    things: str
    total: int = 0
    new: int = 0
    known: int = 0
    broken: int = 0
    new_titles: list[str] = field(default_factory=list)
    known_titles: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)

    def count(self, title: str, *, new: bool) -> None:
        self.new, self.known = self.new + new, self.known + (not new)
        titles = self.new_titles if new else self.known_titles
        if len(titles) < MOST_LISTED:
            titles.append(title[:300])

    def complain(self, problem: str) -> None:
        self.broken += 1
        if len(self.problems) < MOST_LISTED:
            self.problems.append(problem)


Progress = Callable[[Tally], None]
