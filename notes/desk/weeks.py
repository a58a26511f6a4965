"""The dashboard's chart of a reader's last weeks."""

from dataclasses import dataclass, field
from datetime import date, timedelta

from django.utils import timezone

from notes.passes.reading.models import Week
from notes.passes.reading.tallies import monday_of
from readings.teams.access import Viewer

WEEKS_SHOWN = 8


@dataclass
class Bar:
    monday: date
    minutes: float = 0
    # Passes finished, by their number.
    finished: dict[int, int] = field(default_factory=dict)

    @property
    def total(self) -> int:
        return sum(self.finished.values())


@dataclass
class Chart:
    bars: list[Bar]
    # How many papers stopped after each pass.
    stopped: dict[int, int]

    @property
    def tallest(self) -> int:
        return max(1, *(bar.total for bar in self.bars))

    @property
    def passes(self) -> int:
        return sum(bar.total for bar in self.bars)

    @property
    def minutes(self) -> int:
        return round(sum(bar.minutes for bar in self.bars))


def last_weeks(viewer: Viewer) -> Chart:
    this_monday = monday_of(timezone.localdate())
    bars = {day: Bar(day) for day in (this_monday - timedelta(weeks=ago) for ago in reversed(range(WEEKS_SHOWN)))}
    stopped = {1: 0, 2: 0, 3: 0}
    weeks = Week.objects.filter(reader_id=viewer.user.pk, library_id=viewer.library.pk, monday__in=bars)
    for monday, number, seconds, finished, ended in sorted(
        weeks.values_list("monday", "number", "seconds", "finished", "stopped")
    ):
        bars[monday].minutes += seconds / 60
        bars[monday].finished[number] = finished
        stopped[number] += ended
    return Chart(list(bars.values()), stopped)
