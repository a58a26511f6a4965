"""`author:`, `tag:`, `year:` and `pass:`. Each narrows a search to some papers, and to what is written on them."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from django.db.models import Q, QuerySet

from notes.passes.reading.queries import my_readings
from readings.index import queries as index
from readings.index.models import Kind
from readings.index.query import Phrase, Query
from readings.index.words import terms, words
from readings.papers.models import Paper
from readings.papers.queries import shelved_papers
from readings.sources.folding import fold_for_search
from readings.teams.access import Viewer

MOST_BY_AN_AUTHOR = 2000
_YEARS = re.compile(r"([0-9]{4})?(?:(-|–|\.\.)([0-9]{4})?)?")
_BOUND = re.compile(r"([<>])(=?)([0-9]{4})")


@dataclass
class Narrowing:
    """The papers that pass a query's filters (None without filters), and what the reader should know about that."""

    viewer: Viewer
    papers: QuerySet[Paper] | None = None
    remarks: list[str] = field(default_factory=list)

    @property
    def of_entries(self) -> Q:
        return Q() if self.papers is None else Q(paper_id__in=self.papers.values("pk"))

    def refuse(self, remark: str) -> Q:
        self.remarks.append(remark)
        return Q(pk=None)


def narrow(viewer: Viewer, query: Query) -> Narrowing:
    narrowing = Narrowing(viewer)
    if query.filters:
        narrowing.papers = shelved_papers(viewer).filter(*(FILTERS[name](narrowing, v) for name, v in query.filters))
    return narrowing


def _author(narrowing: Narrowing, name: str) -> Q:
    """The index proposes papers with these words anywhere; one of their authors must have them all."""
    wanted = tuple(Phrase((word,), prefix=len(word) > 1) for word in words(name))
    proposed = Query(tuple(phrase for phrase in wanted if phrase.prefix) or wanted)
    ids = index.newest_ids(narrowing.viewer, proposed, where=Q(kind=Kind.PAPER), limit=MOST_BY_AN_AUTHOR)
    if len(ids) == MOST_BY_AN_AUTHOR:
        narrowing.remarks.append(f"Only the newest {MOST_BY_AN_AUTHOR:,} papers that name “{name}” were searched.")
    starts = [f" {phrase.words[0]}" for phrase in wanted]

    def is_meant(author: str) -> bool:
        return starts[-1][1:] in fold_for_search(author) and all(start in terms(author) for start in starts)

    papers = Paper.objects.filter(pk__in=index.papers_of(ids)).values_list("pk", "authors")
    by_them = [pk for pk, authors in papers if any(map(is_meant, authors))]
    return Q(pk__in=by_them) if by_them else Q(pk=None)


def _tag(narrowing: Narrowing, name: str) -> Q:
    tags = narrowing.viewer.library.tags.values_list("pk", "name")
    if not (meant := [pk for pk, known in tags if fold_for_search(known) == fold_for_search(name)]):
        return narrowing.refuse(f"This library has no tag “{name}”.")
    return Q(pk__in=Paper.tags.through.objects.filter(tag_id__in=meant).values("paper_id"))


def _year(narrowing: Narrowing, years: str) -> Q:
    if bound := _BOUND.fullmatch(years):
        return Q(**{f"year__{'lt' if bound[1] == '<' else 'gt'}{'e' if bound[2] else ''}": int(bound[3])})
    if (span := _YEARS.fullmatch(years)) and (span[1] or span[3]):
        first, last = int(span[1] or 0), int((span[3] or 9999) if span[2] else span[1])
        return Q(year__range=sorted((first, last)))
    return narrowing.refuse("Write a year as year:2017, year:2015-2018 or year:>2020.")


def _pass(narrowing: Narrowing, passes: str) -> Q:
    """How many passes I have finished."""
    if not re.fullmatch(r"[0-3]\+?", passes):
        return narrowing.refuse("Write the passes that you have finished as pass:0 to pass:3, or pass:2+.")
    mine, done = my_readings(narrowing.viewer).values("paper_id"), int(passes[0])
    if passes == "0":
        return ~Q(pk__in=mine.filter(passes_done__gt=0))
    if passes == "0+":
        return Q()
    return Q(pk__in=mine.filter(passes_done__range=(done, 3 if passes.endswith("+") else done)))


FILTERS: dict[str, Callable[[Narrowing, str], Q]] = {"author": _author, "tag": _tag, "year": _year, "pass": _pass}
