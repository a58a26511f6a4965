"""Sorts a paper's lines into its front matter, sections, exhibits, references and running text."""

from dataclasses import dataclass

import pypdfium2 as pdfium

from readings.pdf.abstract import find_abstract
from readings.pdf.authors import find_byline
from readings.pdf.candidates import Heading
from readings.pdf.captions import find_captions
from readings.pdf.exhibits import find_bodies, padded
from readings.pdf.headings import find_headings
from readings.pdf.layout import Page
from readings.pdf.lines import Line, Style
from readings.pdf.model import Exhibit
from readings.pdf.offered import Offered
from readings.pdf.references import unheaded_list
from readings.pdf.sections import assign_roles, common_words, lines_under, recased, unusual_spellings
from readings.pdf.sideways import turn_of, turned_views
from readings.pdf.text import Joiner
from readings.pdf.title import find_title

OPENING_HEADINGS = 2  # one for each column that may start under the byline


@dataclass(frozen=True)
class Anatomy:
    """Which lines are what. `text` is the running text, with the footnotes at its end."""

    common: set[str]
    spellings: dict[str, str]
    title: list[Line]
    byline: list[Line]
    abstract: list[Line]
    under: dict[Heading, list[Line]]
    heading_lines: set[Line]
    exhibits: list[Exhibit]
    in_captions: list[Line]
    in_bodies: list[Line]
    reference_lists: list[list[Line]]
    notes: set[Line]
    text: list[Line]


def dissect(document: pdfium.PdfDocument, pages: list[Page], body: Style, offered: Offered, joiner: Joiner) -> Anatomy:
    common = common_words(pages)
    title = find_title(pages[0], body, offered.title, common)
    headings = [h for h in find_headings(pages, body, offered, joiner) if h.lines[0] not in title]
    heading_lines = {line for heading in headings if not heading.run_in for line in heading.lines}
    exhibits, in_captions, in_bodies = read_exhibits(document, pages, body, heading_lines | set(title), joiner)
    floating = {*in_captions, *in_bodies}
    lines = [line for page in pages for line in page.lines if line not in floating]
    spellings = unusual_spellings(lines)
    for heading in headings:
        heading.title = recased(heading.title, spellings)
    assign_roles(headings)
    under = lines_under(headings, lines)

    lists = [under[h][len(h.lines) :] for h in headings if h.role == "references" and h.level == 1]
    lists = lists or [
        unheaded_list(lines) or [line for h in headings if h.role == "references" for line in under[h][1:]]
    ]
    abstract = find_abstract(under, title)
    opening = [heading.lines[0] for heading in headings[:OPENING_HEADINGS]]
    byline = find_byline(pages[0], title, [*abstract[:1], *opening])
    unread = {*title, *byline, *(line for listed in lists for line in listed)}
    text = [line for line in lines if line not in unread]
    notes = footnotes(text, pages, body)
    text.sort(key=notes.__contains__)
    return Anatomy(
        common=common,
        spellings=spellings,
        title=title,
        byline=byline,
        abstract=abstract,
        under={heading: under[heading] for heading in headings},
        heading_lines=heading_lines,
        exhibits=exhibits,
        in_captions=in_captions,
        in_bodies=in_bodies,
        reference_lists=lists,
        notes=notes,
        text=text,
    )


def read_exhibits(
    document: pdfium.PdfDocument, pages: list[Page], body: Style, headings: set[Line], joiner: Joiner
) -> tuple[list[Exhibit], list[Line], list[Line]]:
    """The exhibits, the lines of their captions, and the lines inside their bodies."""
    exhibits, in_captions, in_bodies = [], list[Line](), list[Line]()
    views = sorted(pages + turned_views(document, pages, body), key=lambda page: page.number)
    for caption, rect in find_bodies(document, pages, find_captions(views), headings).items():
        page, shown = caption.page, pages[caption.page.number - 1].frame
        text = joiner.text_of(caption.lines)[caption.text_start :].strip()
        box, caption_box = (shown.box(page.frame.moved(r, shown)) for r in (padded(rect, caption.rect), caption.rect))
        turn = turn_of(document, caption, rect)
        exhibits.append(Exhibit(caption.kind, caption.label, text, page.number, box, caption_box, turn=turn))
        if page.turn:  # Its lines have their places in the turned view, and so cannot join the paper's text.
            continue
        in_captions += caption.lines
        inside = (line for line in page.lines if rect.holds_centre_of(line.rect))
        in_bodies += [line for line in inside if line not in headings and line not in caption.lines]
    return exhibits, in_captions, in_bodies


MAX_FOOTNOTE_SIZE_RATIO = 0.94  # to the body's size
FOOTNOTE_TOP_PAGE_SHARE = 0.65


def footnotes(lines: list[Line], pages: list[Page], body: Style) -> set[Line]:
    """Small print at the foot of a column. It would cut in two the sentence that runs on past it."""
    notes, closed = set(), set()
    for line in reversed(lines):
        if (line.page, line.column) not in closed:
            is_low = line.baseline > FOOTNOTE_TOP_PAGE_SHARE * pages[line.page - 1].frame.size[1]
            if is_low and line.size < MAX_FOOTNOTE_SIZE_RATIO * body.size:
                notes.add(line)
            else:
                closed.add((line.page, line.column))
    return notes
