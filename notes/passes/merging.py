"""When two papers become one, every reading moves to the paper that is kept."""

from notes.passes.models import Reading, Stage
from notes.passes.signals import reading_changed
from readings.papers.merging import rows_pointing_at
from readings.papers.models import Paper
from readings.teams.models import Scope


def move_readings(*, kept: Paper, merged: Paper) -> None:
    """Someone who read both papers keeps both readings, and goes on with the one that got further."""
    staying = {reading.reader_id: reading for reading in kept.readings.filter(active=True)}
    for moving in merged.readings.filter(active=True, reader_id__in=staying):
        other = staying[moving.reader_id]
        lesser = min(moving, other, key=lambda reading: (reading.passes_done, not _is_untouched(reading)))
        if _is_untouched(lesser):
            Scope.objects.filter(pk=lesser.pk).delete()
        else:
            Reading.objects.filter(pk=lesser.pk).update(active=False, listed=False)
    moved = list(merged.readings.values_list("pk", flat=True))
    merged.readings.update(paper=kept)
    Scope.objects.filter(paper_id=merged.pk).update(paper_id=kept.pk)
    for reading in Reading.objects.filter(pk__in=moved):
        reading_changed.send(Reading, reading=reading)


def _is_untouched(reading: Reading) -> bool:
    """Only put into "To read", as when a PDF is dropped for a paper that was waiting for it."""
    if reading.stage != Stage.TO_READ or reading.verdict or reading.key_exhibit_id or reading.position:
        return False
    pointing = [*rows_pointing_at(reading), *rows_pointing_at(reading.scope)]
    return not any(rows.exists() for rows, _ in pointing if rows.model is not Reading)
