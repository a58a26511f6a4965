"""Keshav's survey of a field: what the reference lists of a few papers have in common."""

import re
from collections import defaultdict
from dataclasses import dataclass

from django.template.defaultfilters import pluralize

from notes.library.graph import tally
from notes.library.references.rows import Row, columns, rows_of, with_progress, with_ticks
from readings.citations.models import Reference, Work
from readings.teams.access import Viewer

MOST_SURVEYED = 30
MOST_SHARED = 40
MOST_NAMES = 12


@dataclass(frozen=True)
class Survey:
    papers: list[Row]
    # The shared works, each with whether each of the papers cites it.
    matrix: list[tuple[Row, list[bool]]]
    shared: int
    order: list[Row]
    authors: list[tally.Recurring]
    venues: list[tally.Recurring]
    without_references: list[Row]


def survey(viewer: Viewer, papers: list[Row]) -> Survey:
    place = {paper.id: number for number, paper in enumerate(papers)}
    cited_by: dict[int, set[int]] = defaultdict(set)
    references = Reference.objects.filter(paper__work__in=place, work__isnull=False)
    for citing, cited in references.values_list("paper__work", "work_id"):
        if citing != cited and cited:
            cited_by[cited].add(place[citing])
    records = Work.objects.filter(pk__in=references.values("work_id")).values("venue", *columns())
    rows = {row.id: row for row in rows_of(records) if row.id in cited_by}
    works = [
        tally.Cited(pk, row.authors, row.year, row.more["venue"], row.is_survey, frozenset(cited_by[pk]))
        for pk, row in rows.items()
    ]
    shared = tally.shared(works)
    shown = shared[:MOST_SHARED]
    # A survey is the place to start, even if only one list has it.
    to_read = shown + [work for work in works if work.is_survey and len(work.cited_by) == 1][:MOST_NAMES]
    cites: dict[int, set[int]] = defaultdict(set)
    among = [work.key for work in to_read]
    for citing, cited in Reference.objects.filter(paper__work__in=among).values_list("paper__work", "work_id"):
        cites[citing].add(cited or 0)
    order = with_progress(viewer, [rows[work.key] for work in tally.reading_order(to_read, cites)])
    with_ticks(viewer, order)
    have_lists = set().union(*cited_by.values())
    return Survey(
        papers=papers,
        matrix=[(rows[work.key], [number in work.cited_by for number in range(len(papers))]) for work in shown],
        shared=len(shared),
        order=order,
        authors=tally.recurring_authors(works)[:MOST_NAMES],
        venues=tally.recurring_venues(works)[:MOST_NAMES],
        without_references=[paper for number, paper in enumerate(papers) if number not in have_lists],
    )


def as_markdown(found: Survey) -> str:
    lines = ["## Papers surveyed", ""]
    lines += [f"{number}. {_cited(paper)}" for number, paper in enumerate(found.papers, 1)]
    if found.matrix:
        numbers = [str(number) for number in range(1, len(found.papers) + 1)]
        lines += ["", "## Shared references", "", _table_row(["Work", *numbers]), "|" + " --- |" * (len(numbers) + 1)]
        for row, marks in found.matrix:
            lines.append(_table_row([_plain(row.name), *("●" if mark else "" for mark in marks)]))
    if found.order:
        lines += ["", "## Reading order", ""]
        lines += [f"{number}. {_cited(row)}" for number, row in enumerate(found.order, 1)]
    for heading, names in (("Key people", found.authors), ("Where they publish", found.venues)):
        if names:
            lines += ["", f"## {heading}", ""]
            lines += [f"- {_plain(n.name)}: {n.works} works, in {n.lists} list{pluralize(n.lists)}" for n in names]
    return "\n".join(lines) + "\n"


def _cited(row: Row) -> str:
    label = " ".join(re.sub(r"[\[\]|$`\\]", " ", row.name).split())
    facts = ", ".join(filter(None, [*row.authors[:1], str(row.year or ""), "survey" * row.is_survey]))
    title = f"[[paper:{row.paper_id}|{label}]]" if row.paper_id else _plain(row.name)
    return f"{title} ({_plain(facts)})" if facts else title


def _table_row(cells: list[str]) -> str:
    return f"| {' | '.join(cells)} |"


def _plain(text: str) -> str:
    """Character references, because a backslash before a bracket would open a formula."""
    return re.sub(r"[\\`*_\[\]|$<>&#~]", lambda match: f"&#{ord(match[0])};", text)
