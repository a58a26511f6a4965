"""Reads a whole paper. This runs in the child process."""

from dataclasses import replace
from pathlib import Path

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from readings.pdf.abstract import abstract_text, find_abstract
from readings.pdf.annotations import Mark, quote, read_marks
from readings.pdf.authors import find_authors, find_byline
from readings.pdf.captions import find_captions
from readings.pdf.code_links import find_code_links
from readings.pdf.damage import broken_pages, damage_to, is_blank
from readings.pdf.document import damaged, frame_of, open_document
from readings.pdf.exhibits import find_bodies, padded
from readings.pdf.geometry import Frame, union
from readings.pdf.headings import find_headings
from readings.pdf.hedges import find_hedges
from readings.pdf.imprint import find_imprint, own_arxiv_id, own_doi, publication_year
from readings.pdf.layout import Page, lay_out
from readings.pdf.lines import Line, Style, read_lines
from readings.pdf.links import read_links
from readings.pdf.mentions import with_citations, with_mentions
from readings.pdf.model import DAMAGED, Exhibit, Extraction, Span, UnreadablePdf
from readings.pdf.offered import Offered, read_offered
from readings.pdf.references import read_references, unheaded_list
from readings.pdf.sections import assign_roles, common_words, lines_under, make_section, recased, unusual_spellings
from readings.pdf.sideways import turn_of, turned_views
from readings.pdf.text import Flow, Joiner
from readings.pdf.title import find_title, title_text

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


OPENING_HEADINGS = 2  # one for each column that may start under the byline
TITLE_PADDING_POINTS = 4


def take_apart(
    found: Extraction, document: pdfium.PdfDocument, pages: list[Page], body: Style, offered: Offered, joiner: Joiner
) -> Extraction:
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
    references = [
        entry for listed in lists for entry in read_references(listed, pages, offered.citation_targets, joiner)
    ]

    abstract = find_abstract(under, title)
    opening = [heading.lines[0] for heading in headings[:OPENING_HEADINGS]]
    byline = find_byline(pages[0], title, [*abstract[:1], *opening])
    unread = {*title, *byline, *(line for listed in lists for line in listed)}
    text = [line for line in lines if line not in unread]
    notes = footnotes(text, pages, body)
    text.sort(key=notes.__contains__)
    flow = Flow(text, pages, joiner, heading_lines)
    # Tables and captions cite too, but are no place to look for hedges or for mentions of themselves.
    everything = Flow(text + in_captions + in_bodies, pages, joiner, heading_lines | set(in_bodies))
    imprint = find_imprint(pages[0], set(title).union(*lists))
    block = [line.rect for line in title + byline]
    name = recased(title_text(title, pages[0], offered.title, joiner), spellings)
    summary = abstract_text(abstract, joiner)
    front = f"{joiner.text_of(byline)}\n{summary or ''}"
    targets = addresses_on(byline + abstract, pages[0], offered)
    return replace(
        found,
        title=name or None,
        authors=find_authors(byline, offered.authors, common),
        abstract=summary,
        year=publication_year(found.arxiv_id, imprint, pages[0], joiner),
        doi=own_doi(imprint, offered, joiner),
        code_links=find_code_links(front, flow, name, targets),
        title_spans=(Span(1, pages[0].frame.box(union(block).grown(TITLE_PADDING_POINTS))),) if block else (),
        sections=tuple(make_section(h, [line for line in under[h] if line not in notes], pages) for h in headings),
        exhibits=with_mentions(exhibits, flow),
        references=with_citations(references, everything),
        hedges=find_hedges(flow),
    )


def addresses_on(lines: list[Line], page: Page, offered: Offered) -> tuple[str, ...]:
    """Where the links on these lines of the first page lead."""
    shown = [(link.address, page.frame.shown_rect(*link.rect)) for link in offered.first_page_links]
    rects = [line.rect for line in lines if line.page == 1]
    return tuple(address for address, rect in shown if any(one.holds_centre_of(rect) for one in rects))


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
