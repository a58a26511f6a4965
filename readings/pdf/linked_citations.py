"""Finds citations by the PDF's own links, which tell apart what the print cannot: a superscript from an exponent, or
two papers of one author and year."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from readings.pdf.layout import Page
from readings.pdf.lines import Line
from readings.pdf.links import Destination, Link
from readings.pdf.model import Reference
from readings.pdf.text import Flow, plain


class Hit(NamedTuple):
    """Which reference is cited, and where its marker starts and ends."""

    which: int
    start: int
    end: int


MAX_RANGE_ENTRIES = 50  # after its first


def linked_hits(references: list[Reference], flow: Flow) -> list[Hit]:
    hits: list[Hit] = []
    for hit in sorted(single_hits(references, flow), key=lambda hit: hit.start):
        between = flow.text[hits[-1].end : hit.start] if hits else "none"
        if re.fullmatch(r"[ ,(\[]*", between) and hits[-1].which == hit.which:
            # The names and the year are two links.
            hits[-1] = hits[-1]._replace(end=hit.end)
            continue
        if re.fullmatch(r"\]? ?[–−-] ?\[?", between) and hit.which - hits[-1].which <= MAX_RANGE_ENTRIES:
            hits += [Hit(which, hits[-1].start, hit.end) for which in range(hits[-1].which + 1, hit.which)]
        hits.append(hit)
    return hits


def single_hits(references: list[Reference], flow: Flow) -> Iterator[Hit]:
    lines, listed = defaultdict(list), defaultdict(list)
    for line, offset in zip(flow.lines, flow.starts, strict=False):
        lines[line.page].append((line, offset))
    for at, reference in enumerate(references):
        listed[reference.page].append(at)
    for page in flow.pages:
        for link in page.links:
            if (
                not (place := link.destination)
                or place.page not in listed
                or not (span := under(link, lines[page.number]))
            ):
                continue
            near = entries_near(place, flow.pages[place.page - 1], listed[place.page], references)
            if (which := next((at for at in near if names(flow.text[slice(*span)], references[at])), None)) is not None:
                yield Hit(which, *span)


def under(link: Link, lines: list[tuple[Line, int]]) -> tuple[int, int] | None:
    """The stretch of the text that a link covers."""
    middle = (link.rect.y0 + link.rect.y1) / 2
    for line, offset in lines:
        if line.rect.y0 <= middle <= line.rect.y1 and line.rect.shared_width(link.rect) > 0:

            def centre(at: int, line: Line = line) -> float:
                return (line.edges[at] + line.edges[at + 1]) / 2

            start, end = (bisect_left(range(len(line.text)), x, key=centre) for x in (link.rect.x0, link.rect.x1))
            return (offset + start, offset + end) if start < end else None
    return None


USUAL_RISE_POINTS = 4  # of a link's target above its entry
ACROSS_WEIGHT = 0.2  # a target is less exact across the page than down it


def entries_near(place: Destination, page: Page, listed: list[int], references: list[Reference]) -> list[int]:
    """The entry nearest to a link's target, and its neighbours: a target may be left behind at a column's foot."""
    if place.y is None:
        return listed
    x, y = page.frame.shown(place.x or 0, place.y)

    def distance(at: int) -> float:
        rect = page.frame.rect(references[at].box)
        return abs(rect.y0 - USUAL_RISE_POINTS - y) + ACROSS_WEIGHT * abs(rect.x0 - x)

    nearest = min(listed, key=distance)
    return [at for at in (nearest, nearest + 1, nearest - 1) if 0 <= at < len(references)]


def names(marker: str, reference: Reference) -> bool:
    """Whether a link's words fit the entry. Links to an appendix on the list's last page do not."""
    if reference.key and plain(marker) == plain(reference.key):
        return True
    if year := re.search(r"\b\d{4}", marker):
        return year[0] in reference.raw
    name = re.search(r"[^\W\d_a-z][\w’'-]+", marker)
    return bool(name and plain(name[0]) in plain(" ".join(reference.authors[:2]) or reference.title or ""))


def with_links(printed: list[Hit], linked: list[Hit]) -> list[Hit]:
    """What the print gives, less what a link contradicts, and with what only the links give."""
    by_place = defaultdict(list)
    for link in linked:
        for at in range(link.start, link.end):
            by_place[at].append(link)
    met = {hit: {link for at in range(hit.start, hit.end) for link in by_place.get(at, ())} for hit in printed}
    confirmed = {link for hit, links in met.items() for link in links if link.which == hit.which}
    kept = [hit for hit in printed if met[hit] <= confirmed or any(link.which == hit.which for link in met[hit])]
    return sorted([*kept, *(link for link in linked if link not in confirmed)], key=lambda hit: hit.start)
