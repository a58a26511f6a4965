"""Reads a whole paper. This runs in the child process."""

from dataclasses import replace
from pathlib import Path

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from readings.pdf.abstract import abstract_text
from readings.pdf.anatomy import dissect
from readings.pdf.annotations import Mark, quote, read_marks
from readings.pdf.authors import find_authors
from readings.pdf.code_links import find_code_links
from readings.pdf.damage import broken_pages, damage_to, is_blank
from readings.pdf.document import damaged, frame_of, open_document
from readings.pdf.geometry import Frame, union
from readings.pdf.hedges import find_hedges
from readings.pdf.imprint import find_imprint, own_arxiv_id, own_doi, publication_year
from readings.pdf.layout import Page, lay_out
from readings.pdf.lines import Line, Style, read_lines
from readings.pdf.links import read_links
from readings.pdf.mentions import with_citations, with_mentions
from readings.pdf.model import DAMAGED, Extraction, Span, UnreadablePdf
from readings.pdf.offered import Offered, read_offered
from readings.pdf.references import read_references
from readings.pdf.sections import make_section, recased
from readings.pdf.text import Flow, Joiner
from readings.pdf.title import title_text

SCANNED = "This PDF is scanned: its pages are pictures with no text, so it cannot be searched or taken apart."
UNMAPPED = "This PDF's fonts do not say which letters they draw, so it cannot be searched or taken apart."
PAGE_SIZE_DECIMALS = 2
LOST_PAGE_FRAME = Frame(0, 0, 612, 792, 0)  # US Letter
DAMAGED_PAGE_SHARE = 0.5


def read_paper(path: Path) -> Extraction:
    document = open_document(path)
    pages, marks, broken = read_pages(document, path)
    if not any(page.lines for page in pages) and all(is_blank(document, page.number) for page in pages):
        raise UnreadablePdf(f"{DAMAGED}: every page comes out blank.")
    joiner = Joiner(line for page in pages for line in page.lines)
    problem = text_problem(pages)
    body = None if problem else lay_out(pages)
    stamp = own_arxiv_id(pages[0])
    sizes = [page.frame.size for page in pages]
    found = Extraction(
        arxiv_id=stamp.id if stamp else None,
        arxiv_version=stamp.version if stamp else None,
        pages=len(pages),
        page_sizes=tuple(
            (round(width, PAGE_SIZE_DECIMALS), round(height, PAGE_SIZE_DECIMALS)) for width, height in sizes
        ),
        page_texts=tuple(joiner.text_of(page.lines) for page in pages),
        annotations=tuple(quote(mark, page, joiner) for page, here in zip(pages, marks, strict=True) for mark in here),
        problem=damage_to(broken) if broken else problem,
    )
    return take_apart(found, document, pages, body, read_offered(path), joiner) if body else found


def read_pages(document: pdfium.PdfDocument, path: Path) -> tuple[list[Page], list[list[Mark]], set[int]]:
    """The pages, the highlights on each, and the numbers of those that are damaged."""
    pages, marks, lost, empty = [], [], set(), set()
    for number in range(1, len(document) + 1):
        try:
            drawn = document[number - 1]
        except pdfium.PdfiumError:
            lost.add(number)
            pages.append(Page(number, LOST_PAGE_FRAME, []))
            marks.append(list[Mark]())
            continue
        frame = frame_of(drawn)
        pages.append(Page(number, frame, *read_lines(drawn, number, frame), links=read_links(drawn, frame)))
        marks.append(read_marks(drawn, frame))
        if not raw.FPDFPage_CountObjects(drawn):
            empty.add(number)
        drawn.close()
    if len(lost) >= DAMAGED_PAGE_SHARE * len(pages):
        raise damaged(path)
    return pages, marks, lost | broken_pages(path, empty)


MIN_CHARACTERS_PER_PAGE = 20
MIN_COVERED_SCAN_PAGES = 3  # of two pages, the second may simply be blank
SAMPLE_PAGES = 5
MIN_ALPHANUMERIC_SHARE = 0.3


def text_problem(pages: list[Page]) -> str | None:
    # A scan may still carry a stamp on every page, or a typeset cover.
    texts = ["".join(line.text for line in page.lines) for page in pages]
    distinct = sum(map(len, set(texts)))
    only_cover = len(pages) >= MIN_COVERED_SCAN_PAGES and not any(texts[1:])
    if distinct < MIN_CHARACTERS_PER_PAGE * len(pages) or only_cover:
        return SCANNED
    sample = "".join(texts[:SAMPLE_PAGES])
    return UNMAPPED if sum(map(str.isalnum, sample)) < MIN_ALPHANUMERIC_SHARE * len(sample) else None


TITLE_PADDING_POINTS = 4


def take_apart(
    found: Extraction, document: pdfium.PdfDocument, pages: list[Page], body: Style, offered: Offered, joiner: Joiner
) -> Extraction:
    parts = dissect(document, pages, body, offered, joiner)
    title, byline, abstract, lists = parts.title, parts.byline, parts.abstract, parts.reference_lists
    references = [
        entry for listed in lists for entry in read_references(listed, pages, offered.citation_targets, joiner)
    ]
    flow = Flow(parts.text, pages, joiner, parts.heading_lines)
    # Tables and captions cite too, but are no place to look for hedges or for mentions of themselves.
    everything = Flow(
        parts.text + parts.in_captions + parts.in_bodies, pages, joiner, parts.heading_lines | set(parts.in_bodies)
    )
    imprint = find_imprint(pages[0], set(title).union(*lists))
    block = [line.rect for line in title + byline]
    name = recased(title_text(title, pages[0], offered.title, joiner), parts.spellings)
    summary = abstract_text(abstract, joiner)
    front = f"{joiner.text_of(byline)}\n{summary or ''}"
    targets = addresses_on(byline + abstract, pages[0], offered)
    return replace(
        found,
        title=name or None,
        authors=find_authors(byline, offered.authors, parts.common),
        abstract=summary,
        year=publication_year(found.arxiv_id, imprint, pages[0], joiner),
        doi=own_doi(imprint, offered, joiner),
        code_links=find_code_links(front, flow, name, targets),
        title_spans=(Span(1, pages[0].frame.box(union(block).grown(TITLE_PADDING_POINTS))),) if block else (),
        sections=tuple(
            make_section(heading, [line for line in lines if line not in parts.notes], pages)
            for heading, lines in parts.under.items()
        ),
        exhibits=with_mentions(parts.exhibits, flow),
        references=with_citations(references, everything),
        hedges=find_hedges(flow),
    )


def addresses_on(lines: list[Line], page: Page, offered: Offered) -> tuple[str, ...]:
    """Where the links on these lines of the first page lead."""
    shown = [(link.address, page.frame.shown_rect(*link.rect)) for link in offered.first_page_links]
    rects = [line.rect for line in lines if line.page == 1]
    return tuple(address for address, rect in shown if any(one.holds_centre_of(rect) for one in rects))
