"""Reads a whole paper. This runs in the child process."""

from dataclasses import replace
from pathlib import Path

import pypdfium2 as pdfium

from readings.pdf import front
from readings.pdf.annotations import Mark, quote, read_marks
from readings.pdf.captions import find_captions
from readings.pdf.document import damaged, frame_of, open_document
from readings.pdf.exhibits import find_bodies
from readings.pdf.geometry import Frame, union
from readings.pdf.headings import RUN_IN_ABSTRACT, Heading, find_headings
from readings.pdf.hedges import find_hedges
from readings.pdf.identifiers import find_code_links
from readings.pdf.layout import Page, lay_out
from readings.pdf.lines import Line, Style, read_lines
from readings.pdf.mentions import with_citations, with_mentions
from readings.pdf.model import Exhibit, Extraction, Span
from readings.pdf.offered import Offered, read_offered
from readings.pdf.references import read_references, unheaded_list
from readings.pdf.sections import assign_roles, lines_under, make_section, recased, unusual_spellings
from readings.pdf.text import Flow, Joiner

SCANNED = "This PDF is scanned: its pages are pictures with no text, so it cannot be searched or taken apart."
UNMAPPED = "This PDF's fonts do not say which letters they draw, so it cannot be searched or taken apart."


def read_paper(path: Path) -> Extraction:
    document = open_document(path)
    pages, marks = read_pages(document, path)
    joiner = Joiner(line for page in pages for line in page.lines)
    problem = text_problem(pages)
    body = None if problem else lay_out(pages)
    arxiv_id, arxiv_version = front.own_arxiv_id(pages[0])
    found = Extraction(
        arxiv_id=arxiv_id,
        arxiv_version=arxiv_version,
        pages=len(pages),
        page_sizes=tuple((round(page.frame.size[0], 2), round(page.frame.size[1], 2)) for page in pages),
        page_texts=tuple(joiner.text_of(page.lines) for page in pages),
        annotations=tuple(quote(mark, page, joiner) for page, here in zip(pages, marks, strict=True) for mark in here),
        problem=problem,
    )
    return take_apart(found, document, pages, body, read_offered(path), joiner) if body else found


def read_pages(document: pdfium.PdfDocument, path: Path) -> tuple[list[Page], list[list[Mark]]]:
    pages, marks, lost = [], [], 0
    for number in range(1, len(document) + 1):
        try:
            drawn = document[number - 1]
        except pdfium.PdfiumError:
            lost += 1
            pages.append(Page(number, Frame(0, 0, 612, 792, 0), []))
            marks.append(list[Mark]())
            continue
        frame = frame_of(drawn)
        pages.append(Page(number, frame, *read_lines(drawn, number, frame)))
        marks.append(read_marks(drawn, frame))
        drawn.close()
    if lost >= len(pages) / 2:
        raise damaged(path)
    return pages, marks


def text_problem(pages: list[Page]) -> str | None:
    # A scan may still carry a stamp on every page, or a typeset cover.
    texts = ["".join(line.text for line in page.lines) for page in pages]
    distinct = sum(map(len, set(texts)))
    if distinct < 20 * len(pages) or (len(pages) > 2 and not any(texts[1:])):
        return SCANNED
    sample = "".join(texts[:5])
    return UNMAPPED if sum(map(str.isalnum, sample)) < 0.3 * len(sample) else None


def take_apart(
    found: Extraction, document: pdfium.PdfDocument, pages: list[Page], body: Style, offered: Offered, joiner: Joiner
) -> Extraction:
    title = front.find_title(pages[0], body, offered)
    headings = [h for h in find_headings(pages, body, offered.bookmarks, joiner) if h.lines[0] not in title]
    headings = with_run_in_abstract(headings, pages)
    exhibits, floating = read_exhibits(document, pages, {*title, *(line for h in headings for line in h.lines)}, joiner)
    lines = [line for page in pages for line in page.lines if line not in floating]
    spellings = unusual_spellings(lines)
    for heading in headings:
        heading.title = recased(heading.title, spellings)
    assign_roles(headings)
    under = lines_under(headings, lines)

    lists = [under[heading][len(heading.lines) :] for heading in headings if heading.role == "references"]
    lists = lists or [unheaded_list(lines)]
    references = [
        entry for listed in lists for entry in read_references(listed, pages, offered.citation_targets, joiner)
    ]

    opening = [line for line in pages[0].lines if line not in title]
    abstract = next(
        (under[h][h.lines[0].text.lower().rstrip(".:") == "abstract" :] for h in headings if h.role == "abstract"), None
    )
    abstract = abstract or front.unheaded_abstract(
        [line for line in under[None] if line.page == 1 and line not in title]
    )
    stops = [line.rect.y0 for line in [*abstract[:1], *(h.lines[0] for h in headings[:2])] if line.page == 1]
    top = title[-1].baseline if title else 0
    bottom = min((stop for stop in stops if stop > top), default=top + 120)
    byline = [line for line in opening if top < line.baseline < bottom]
    block = title + (byline if stops else [])
    title_spans = (Span(1, pages[0].frame.box(union(line.rect for line in block).grown(4))),) if block else ()

    unread = {*block, *(line for listed in lists for line in listed)}
    margins = (
        pages[0].furniture
        + [line for line in opening if line not in unread and (not line.prose or "doi" in line.text.lower())]
        + byline
    )
    text = [line for line in lines if line not in unread]
    notes = footnotes(text, pages, body)
    openers = {line for heading in headings for line in heading.lines if not RUN_IN_ABSTRACT.match(line.text)}
    flow = Flow(
        [line for line in text if line not in notes] + [line for line in text if line in notes], pages, joiner, openers
    )
    return replace(
        found,
        title=recased(front.title_text(title, joiner), spellings) or None,
        authors=front.find_authors(byline, offered),
        abstract=front.abstract_text(abstract, joiner),
        year=front.publication_year(found.arxiv_id, margins),
        doi=front.own_doi(margins, offered, joiner),
        code_links=find_code_links(joiner.text_of(byline) + "\n" + flow.text),
        title_spans=title_spans,
        sections=tuple(make_section(h, [line for line in under[h] if line not in notes], pages) for h in headings),
        exhibits=with_mentions(exhibits, flow),
        references=with_citations(references, flow),
        hedges=find_hedges(flow),
    )


def with_run_in_abstract(headings: list[Heading], pages: list[Page]) -> list[Heading]:
    if any(heading.title.lower() == "abstract" for heading in headings):
        return headings
    line = next((line for line in pages[0].lines if RUN_IN_ABSTRACT.match(line.text)), None)
    return [Heading([line], "", "Abstract"), *(h for h in headings if line not in h.lines)] if line else headings


def read_exhibits(
    document: pdfium.PdfDocument, pages: list[Page], headings: set[Line], joiner: Joiner
) -> tuple[list[Exhibit], set[Line]]:
    """The exhibits, and the lines that are part of them and so not of the running text."""
    exhibits, floating = [], set[Line]()
    for caption, rect in find_bodies(document, pages, find_captions(pages), headings).items():
        page = pages[caption.lines[0].page - 1]
        text = joiner.text_of(caption.lines)[caption.text_start :].strip()
        exhibits.append(
            Exhibit(
                caption.kind,
                caption.label,
                text,
                page.number,
                page.frame.box(rect.grown(2)),
                page.frame.box(caption.rect),
            )
        )
        floating.update(caption.lines, (line for line in page.lines if rect.holds_centre_of(line.rect)))
    return exhibits, floating - headings


def footnotes(lines: list[Line], pages: list[Page], body: Style) -> set[Line]:
    """Small print at the foot of a column. It would cut in two the sentence that runs on past it."""
    notes, closed = set(), set()
    for line in reversed(lines):
        if (line.page, line.column) not in closed:
            if line.size < 0.94 * body.size and line.baseline > 0.65 * pages[line.page - 1].frame.size[1]:
                notes.add(line)
            else:
                closed.add((line.page, line.column))
    return notes
