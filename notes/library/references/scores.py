"""Keeps the scores behind Read next.

A work's points are what the reader's papers that cite it lend, plus their wishes for it. When a paper or a reading
changes, only the difference is applied, so that a work with thousands of citations costs no more than any other.
`recompute` gets the same numbers from nothing.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from uuid import UUID

from django.db.models import F, Q

from notes.library.references.models import WISHES, Pick, Score, Tick
from notes.passes.reading.models import Reading
from notes.passes.reading.queries import not_in_the_trash
from readings.citations.models import Reference, Work
from readings.citations.resolving import BATCH, batches
from readings.papers.models import Paper

# What a paper lends to each of its references, by the number of passes done.
LENDS = (1, 2, 4, 6)
WISH = 10
# A paper that the reader turned away from recommends nothing.
TURNED_AWAY = ("dropped", "no_interest")


def lent_by(passes_done: int, decision: str) -> int:
    return 0 if decision in TURNED_AWAY else LENDS[passes_done]


def follow_readings(paper_ids: Collection[UUID]) -> None:
    """Bring what these papers lend into line with their readings."""
    for batch in batches(paper_ids):
        readings = Reading.objects.filter(paper_id__in=batch, listed=True)
        wanted = {
            (paper_id, reader_id): lent_by(passes_done, decision)
            for paper_id, reader_id, passes_done, decision in readings.values_list(
                "paper_id", "reader_id", "passes_done", "decision"
            )
        }
        lending = Score.objects.filter(work__paper_id__in=batch).exclude(lends=None)
        stored = {
            (paper, reader): lends for paper, reader, lends in lending.values_list("work__paper", "reader", "lends")
        }
        for key in wanted.keys() | stored.keys():
            if wanted.get(key) != stored.get(key):
                _set_lending(*key, wanted.get(key))


def _set_lending(paper_id: UUID, reader_id: int, lends: int | None) -> None:
    # The paper's row is also held while its references change, so neither difference is applied to a stale list.
    Paper.objects.select_for_update(no_key=True).values_list("pk").get(pk=paper_id)
    if not (work := Work.objects.filter(paper_id=paper_id).only("library_id").first()):
        return
    score, _ = Score.objects.get_or_create(work=work, reader_id=reader_id, defaults={"library_id": work.library_id})
    Score.objects.filter(pk=score.pk).update(lends=lends)
    cited = Reference.objects.filter(paper_id=paper_id).exclude(work=None).values_list("work_id", flat=True)
    _shift(reader_id, work.library_id, set(cited), score.lends or 0, lends or 0)
    wished = Pick.objects.filter(reading__paper_id=paper_id, reading__reader_id=reader_id, prompt__in=WISHES)
    if (score.lends is None or lends is None) and (work_ids := set(wished.values_list("work_id", flat=True))):
        recompute(work.library_id, work_ids)


def follow_references(paper_id: UUID, gained: Collection[int], lost: Collection[int]) -> None:
    lending = Score.objects.filter(work__paper_id=paper_id, lends__gt=0)
    for score in lending.order_by("reader_id"):
        _shift(score.reader_id, score.library_id, gained, 0, score.lends or 0)
        _shift(score.reader_id, score.library_id, lost, score.lends or 0, 0)


def _shift(reader_id: int, library_id: UUID, work_ids: Collection[int], before: int, after: int) -> None:
    if before == after:
        return
    for batch in batches(sorted(work_ids)):
        if not before:
            blanks = [Score(reader_id=reader_id, library_id=library_id, work_id=work_id) for work_id in batch]
            Score.objects.bulk_create(blanks, ignore_conflicts=True)
        Score.objects.filter(reader_id=reader_id, work_id__in=batch).update(
            points=F("points") + (after - before),
            citing=F("citing") + (bool(after) - bool(before)),
            citing_read=F("citing_read") + ((after > LENDS[0]) - (before > LENDS[0])),
        )


def recompute(library_id: UUID, work_ids: Iterable[int]) -> None:
    """Every reader's score for these works. What the works themselves lend stays as it is."""
    for batch in batches(work_ids):
        scores: defaultdict[tuple[int, int], Score] = defaultdict(Score)
        citing = Score.objects.filter(lends__gt=0, work__paper__references__work_id__in=batch)
        columns = ("work__paper__references__work_id", "reader_id", "lends", "work_id")
        for work_id, reader_id, lends, _ in set(citing.values_list(*columns)):
            score = scores[work_id, reader_id]
            score.points += lends
            score.citing += 1
            score.citing_read += lends > LENDS[0]
        wishes = Pick.objects.filter(not_in_the_trash("reading"), work_id__in=batch, prompt__in=WISHES)
        for key in wishes.values_list("work_id", "reading__reader_id"):
            scores[key].points += WISH
        ticks = Tick.objects.filter(Q(known=True) | Q(dismissed=True), work_id__in=batch)
        for key in ticks.values_list("work_id", "reader_id"):
            scores[key].ticked_off = True
        for (work_id, reader_id), score in scores.items():
            score.work_id, score.reader_id, score.library_id = work_id, reader_id, library_id
        nothing = {"points": 0, "citing": 0, "citing_read": 0, "ticked_off": False}
        Score.objects.filter(work_id__in=batch).update(**nothing)
        Score.objects.bulk_create(
            scores.values(), update_conflicts=True, unique_fields=["work", "reader"], update_fields=list(nothing)
        )


def rebuild(library_id: UUID) -> None:
    Score.objects.filter(library_id=library_id).delete()
    readings = Reading.objects.filter(library_id=library_id, listed=True, paper__work__isnull=False)
    Score.objects.bulk_create(
        (
            Score(library_id=library_id, work_id=work_id, reader_id=reader_id, lends=lent_by(passes_done, decision))
            for work_id, reader_id, passes_done, decision in readings.values_list(
                "paper__work", "reader_id", "passes_done", "decision"
            )
        ),
        batch_size=BATCH,
    )
    recompute(library_id, Work.objects.filter(library_id=library_id).values_list("pk", flat=True))
