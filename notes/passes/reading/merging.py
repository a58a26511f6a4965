"""Readings, when two papers become one and when they are parted again."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

from django.db.models import Model

from notes.passes.method.stages import Mark
from notes.passes.reading.models import Move, Pass, Reading, Stage
from notes.passes.reading.moves import Occasion, make_move
from notes.passes.reading.signals import reading_changed
from readings.index.models import Entry
from readings.papers.merging import journal
from readings.papers.merging.belongings import is_a_readers, own_exhibit, own_file
from readings.papers.models import Exhibit, Paper, PaperFile
from readings.teams.models import Scope


def move_readings(*, kept: Paper, merged: Paper, keep_untouched: bool) -> None:
    """Someone who read both papers keeps both readings, and goes on with the better one.

    Adding a paper begins a reading, which a job that then finds the paper in the library need not keep.
    """
    staying = {reading.reader_id: reading for reading in kept.readings.filter(active=True)}
    for moving in merged.readings.filter(active=True, reader_id__in=staying):
        lesser, better = sorted([moving, staying[moving.reader_id]], key=worth)
        if lesser.cite and not better.cite:
            make_move(better, Mark(lesser.cite), Occasion(undoable=False))
        if not keep_untouched and _is_untouched(lesser):
            journal.watch(lesser.scope)
            lesser.scope.delete()
        else:
            Reading.objects.filter(pk=lesser.pk).update(active=False, listed=False)
    merged.readings.update(paper=kept)
    _follow_readings(kept)


def part_readings(papers: Sequence[Paper]) -> None:
    # An untouched reading does not come back where its reader has begun another.
    Scope.objects.filter(paper_id__in=[paper.pk for paper in papers], reading=None).delete()
    for paper in papers:
        _activate(paper)
        _bring_along(paper, PaperFile, own_file)
        _bring_along(paper, Exhibit, own_exhibit)
        _follow_readings(paper)


def worth(reading: Reading) -> tuple[bool, int, int, bool]:
    """A reading with something in it comes before a blank one, then the one that got further, then the fuller."""
    written = _written(reading)
    return bool(written), reading.passes_done, written, not _is_untouched(reading)


def is_blank(reading: Reading) -> bool:
    return not (_written(reading) or reading.cite)


def _is_untouched(reading: Reading) -> bool:
    """Only put into "To read", as when a PDF is dropped for a paper that was waiting for it."""
    if reading.stage != Stage.TO_READ or reading.verdict or reading.key_exhibit_id or reading.position or reading.cite:
        return False
    pointing = [*journal.rows_pointing_at(reading), *journal.rows_pointing_at(reading.scope)]
    return not any(rows.exists() for rows, _ in pointing if rows.model not in (Reading, Move))


def _written(reading: Reading) -> int:
    """Its texts, highlights, tables and the like. Time at the desk does not count, nor does a text that was emptied."""
    parts = sum(rows.count() for rows, _ in journal.rows_pointing_at(reading) if rows.model not in (Pass, Move))
    return parts + reading.scope.texts.exclude(body="").count() + bool(reading.verdict or reading.key_exhibit_id)


def _activate(paper: Paper) -> None:
    """Since the merge, a reader may have trashed a reading, or turned to the one that has now left."""
    paper.readings.exclude(scope__trashed_at=None).update(active=False, listed=False)
    by_reader = defaultdict(list)
    for reading in paper.readings.filter(scope__trashed_at=None):
        by_reader[reading.reader_id].append(reading)
    for readings in by_reader.values():
        active = next((reading for reading in readings if reading.active), None) or max(readings, key=worth)
        Reading.objects.filter(pk=active.pk).update(active=True, listed=not paper.trashed_at)


def _bring_along(paper: Paper, model: type[Model], own: Callable[[Paper, Any], Model]) -> None:
    """What a reading said of the other paper's PDF or exhibit, while the two were one, keeps its place."""
    for field in journal.pointers_to(model):
        if not is_a_readers(field.model):
            continue
        rows = field.model._base_manager.filter(**{"paper" if field.model is Reading else "reading__paper": paper})
        for theirs in model._base_manager.filter(pk__in=rows.values(field.name)).exclude(paper=paper):
            rows.filter(**{field.name: theirs}).update(**{field.name: own(paper, theirs)})


def _follow_readings(paper: Paper) -> None:
    """Scopes and the search index hold copies of each reading's paper."""
    readings = Reading.objects.filter(paper=paper)
    Scope.objects.filter(pk__in=readings.values("pk")).update(paper_id=paper.pk, title=paper.name)
    Entry.objects.filter(scope__in=readings.values("pk")).update(paper_id=paper.pk)
    for reading in readings:
        reading_changed.send(Reading, reading=reading)
