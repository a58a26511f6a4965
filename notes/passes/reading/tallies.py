"""A reader's weekly tallies. Passes are counted from the rows that stand, so no change of mind counts twice."""

from collections.abc import Iterable
from datetime import date, datetime, time, timedelta

from django.db.models import Count, F, Q
from django.utils import timezone

from notes.passes.method.passes import PASSES
from notes.passes.method.stages import Progress
from notes.passes.reading.models import Pass, Reading, Stage, Week


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


def add_time(reading: Reading, number: int, seconds: int) -> None:
    if not reading.is_example:
        _set(reading, number, monday_of(timezone.localdate()), seconds=F("seconds") + seconds)


def recount(reading: Reading, before: Progress, after: Progress, passes: Iterable[Pass]) -> None:
    """Count again each week in which the reading's part has changed. `passes` are its rows as they were."""
    if reading.is_example or not (changed := _counted(before) ^ _counted(after)):
        return
    weeks = {(number, monday) for number, monday, _ in changed}
    # The first release reopened a pass without taking it off its week's tally, and left its decision as the sign.
    if reopened := [row.number for row in passes if row.decision and not row.finished_at]:
        its_weeks = Week.objects.filter(reader_id=reading.reader_id, library_id=reading.library_id, number__in=reopened)
        since = monday_of(timezone.localdate(reading.scope.created_at))
        weeks.update(its_weeks.filter(monday__gte=since).values_list("number", "monday"))
    for number, monday in sorted(weeks):
        start, end = (timezone.make_aware(datetime.combine(monday + timedelta(days), time())) for days in (0, 7))
        counts = Pass.objects.filter(
            number=number,
            finished_at__gte=start,
            finished_at__lt=end,
            reading__reader_id=reading.reader_id,
            reading__library_id=reading.library_id,
            reading__is_example=False,
        ).aggregate(
            finished=Count("pk"), stopped=Count("pk", filter=Q(reading__stage=Stage.DONE, reading__passes_done=number))
        )
        _set(reading, number, monday, **counts)


def _counted(progress: Progress) -> set[tuple[int, date, bool]]:
    return {
        (number, monday_of(timezone.localdate(ending.at)), number == progress.stopped_after)
        for number in PASSES
        if (ending := progress.ending(number))
    }


def _set(reading: Reading, number: int, monday: date, **values: object) -> None:
    week, _ = Week.objects.get_or_create(
        reader_id=reading.reader_id, library_id=reading.library_id, monday=monday, number=number
    )
    Week.objects.filter(pk=week.pk).update(**values)
