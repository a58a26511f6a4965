"""The series that a viewer may see, in a fixed number of queries."""

import operator
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import reduce

from django.db.models import Case, Count, F, Min, Q, QuerySet, Value, When, Window
from django.db.models.functions import RowNumber

from notes.evidence.plans.models import Reproduction
from notes.evidence.plans.runs import read_runs
from notes.evidence.results.queries import visible_tables
from notes.library.scores.indexing import load
from notes.library.scores.joining import Answers, Board, Kind, Report, Sameness
from notes.library.scores.keys import MeasureKey, compact
from notes.library.scores.models import Pairing, StoredSeries
from notes.library.scores.series import Series
from notes.passes.method import spread
from readings.papers.models import Paper
from readings.teams.access import Viewer

MOST_TABLES = 300
MOST_NEARBY = 300
# For each metric and data set, a paper is checked against so many of the best tables, beside those that it cites.
MOST_RIVALS = 25
MOST_NAMES = 200


@dataclass(frozen=True)
class Attempt:
    report: Report
    judged: spread.Reproduction
    url: str


def visible_series(viewer: Viewer) -> QuerySet[StoredSeries]:
    """In the viewer's present library. A reader's grid stands in for the printed table that it was made of."""
    library_id = viewer.library.pk
    tables = visible_tables(viewer).filter(reading__library_id=library_id).values("pk")
    trashed = Paper.objects.filter(library_id=library_id, trashed_at__isnull=False).values("pk")
    made_data = StoredSeries.objects.filter(table__in=tables).values("exhibit_key")
    printed = Q(table=None) & ~Q(exhibit_key__in=made_data)
    return StoredSeries.objects.filter(printed | Q(table__in=tables), library_id=library_id).exclude(paper__in=trashed)


def pairings_of(viewer: Viewer) -> list[Pairing]:
    return list(Pairing.objects.filter(reader=viewer.user, library=viewer.library))


def answers_in(pairings: Sequence[Pairing]) -> Answers:
    def of(kind: Kind) -> Sameness:
        return Sameness((each.one, each.other, each.same) for each in pairings if each.kind == kind)

    return Answers(of(Kind.MEASURE), of(Kind.METHOD))


def pairings_on(boards: Sequence[Board], pairings: Sequence[Pairing]) -> list[Pairing]:
    """The answers that bear on these boards."""
    series = [each for board in boards for each in board.series]
    keys = {
        Kind.MEASURE: {key for board in boards for key in board.answers.measures.group(board.first.key)},
        Kind.METHOD: {entry.key for each in series for entry in each.entries},
    }
    return [each for each in pairings if keys[Kind(each.kind)] & {each.one, each.other}]


def tallies(viewer: Viewer, answers: Answers, words: str = "") -> list[tuple[str, int]]:
    """For each metric and data set, its leading key and how many papers report it: the most first, then by data set."""
    found = visible_series(viewer)
    for word in words.split()[:10]:
        typed = MeasureKey.of(word, word)
        found = found.filter(Q(key__contains=typed.languages or compact(word)) | Q(key__contains=typed.metric))
    joined = [When(key__in=group, then=Value(min(group))) for group in answers.measures.joined]
    leaders = found.values(leader=Case(*joined, default=F("key")) if joined else F("key"))
    counted = leaders.annotate(papers=Count("paper", distinct=True)).values_list("leader", "papers")
    return sorted(counted, key=lambda tally: (-tally[1], "#" in tally[0], tally[0].partition("|")[::-1]))


def samples(viewer: Viewer, answers: Answers, leaders: Iterable[str]) -> list[Series]:
    """One series for each key that is joined under these."""
    keys = [key for leader in leaders for key in answers.measures.group(leader)]
    firsts = visible_series(viewer).filter(key__in=keys).values("key").annotate(first=Min("pk")).values("first")
    return _loaded(StoredSeries.objects.filter(pk__in=firsts))


def series_under(viewer: Viewer, keys: Collection[str]) -> tuple[list[Series], int]:
    """Of very many, the best and the viewer's own. Also gives how many are left out."""
    found = visible_series(viewer).filter(key__in=keys)
    if (count := found.count()) > MOST_TABLES:
        best = found.order_by("-best", "pk").values("pk")[:MOST_TABLES]
        mine = found.filter(table__reading__reader=viewer.user).values("pk")
        found = StoredSeries.objects.filter(Q(pk__in=best) | Q(pk__in=mine))
    series = _loaded(found)
    return series, max(count - len(series), 0)


def series_near(viewer: Viewer, board: Board) -> list[Series]:
    """Those of other boards that may measure the same."""
    first, keys = board.first.measure, {series.measure for series in board.series}
    stored, unnamed = StoredSeries.objects.filter(library=viewer.library), f"{first.plain_metric}|"
    if first.names_data:
        stored = stored.filter(kin__in={unnamed, *(key.kin for key in keys)})
    else:
        stored = stored.filter(kin__startswith=unnamed)
    # The keys come from an index alone. Only the few that fit are asked for as the viewer sees them.
    near = {*stored.values_list("key", flat=True).distinct()} - board.answers.measures.group(board.first.key)
    fitting = sorted(key for key in near if MeasureKey.read(key).may_be(first))[:MOST_NEARBY]
    return _loaded(_best_of_each(visible_series(viewer).filter(key__in=fitting), 3))


def series_of_paper(viewer: Viewer, paper: Paper) -> list[Series]:
    return _loaded(visible_series(viewer).filter(paper=paper))


def rivals_of(
    viewer: Viewer, paper: Paper, own: Sequence[Series], cited: Collection[str], answers: Answers
) -> list[Series]:
    """What other papers report for the same: those that it cites, those that propose its rows, and the best."""
    keys = {key for series in own for key in answers.measures.group(series.key)}
    others = visible_series(viewer).filter(key__in=keys).exclude(Q(paper=paper) | Q(paper__withdrawn=True))
    uncited = (entry.key for series in own for entry in series.entries if entry.key and not entry.is_own)
    names = list(dict.fromkeys(key for each in uncited for key in answers.methods.group(each)))[:MOST_NAMES]
    known = reduce(operator.or_, (Q(own_keys__contains=f" {name} ") for name in names), Q(paper__in=cited))
    earlier = others.filter(paper__year__lte=paper.year) if paper.year else others.none()
    papers = Q(paper__in=others.filter(known).values("paper")) | Q(
        paper__in=_best_of_each(earlier, MOST_RIVALS).values("paper")
    )
    return _loaded(others.filter(papers))


def attempts_on(viewer: Viewer, board: Board) -> list[Attempt]:
    """The viewer's own reproductions of numbers on this board."""
    grids = [series for series in board.series if series.origin.table_id]
    # Rows and columns may have been swapped since, so the order of the two IDs does not count.
    reports = {
        frozenset({each.origin.table_id, *one.entry.cell.split(".")}): one
        for each in grids
        for one in board.reports_of(each)
    }
    mine = Reproduction.objects.filter(reading__reader=viewer.user, reading__library=viewer.library, removed=False)
    return [
        Attempt(
            report,
            spread.reproduce(read_runs(row.numbers), report.entry.score, board.direction),
            row.reading.desk_url(3),
        )
        for row in (mine.select_related("reading") if grids else ())
        if (report := reports.get(frozenset({str(row.table_id), row.row, row.column})))
    ]


def _best_of_each(series: QuerySet[StoredSeries], most: int) -> QuerySet[StoredSeries]:
    ranked = series.annotate(rank=Window(RowNumber(), partition_by="key", order_by=["-best", "pk"]))
    return StoredSeries.objects.filter(pk__in=ranked.filter(rank__lte=most).values("pk"))


def _loaded(series: QuerySet[StoredSeries]) -> list[Series]:
    return [load(content) for _, content in sorted(series.values_list("pk", "content"))]
