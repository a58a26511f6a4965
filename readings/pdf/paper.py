"""Reads a whole paper. This runs in the child process."""

from dataclasses import replace
from pathlib import Path

import pypdfium2 as pdfium

from readings.pdf import front
from readings.pdf.annotations import Mark, quote, read_marks
from readings.pdf.captions import find_captions
from readings.pdf.document import damaged, frame_of, open_document
from readings.pdf.exhibits import find_bodies, padded
from readings.pdf.geometry import Frame, union
from readings.pdf.headings import find_headings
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
    heading_lines = {line for heading in headings if not heading.run_in for line in heading.lines}
    exhibits, in_captions, in_bodies = read_exhibits(document, pages, heading_lines | set(title), joiner)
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

    abstract = front.find_abstract(under, title)
    byline = front.find_byline(pages[0], title, [*abstract[:1], *(heading.lines[0] for heading in headings[:2])])
    unread = {*title, *byline, *(line for listed in lists for line in listed)}
    text = [line for line in lines if line not in unread]
    notes = footnotes(text, pages, body)
    text.sort(key=notes.__contains__)
    flow = Flow(text, pages, joiner, heading_lines)
    # Tables and captions cite too, but are no place to look for hedges or for mentions of themselves.
    everything = Flow(text + in_captions + in_bodies, pages, joiner, heading_lines | set(in_bodies))
    imprint = front.find_imprint(pages[0], set(title).union(*lists))
    block = [line.rect for line in title + byline]
    return replace(
        found,
        title=recased(front.title_text(title, joiner), spellings) or None,
        authors=front.find_authors(byline, offered),
        abstract=front.abstract_text(abstract, joiner),
        year=front.publication_year(found.arxiv_id, imprint, pages[0], joiner),
        doi=front.own_doi(imprint, offered, joiner),
        code_links=find_code_links(joiner.text_of(byline) + "\n" + flow.text),
        title_spans=(Span(1, pages[0].frame.box(union(block).grown(4))),) if block else (),
        sections=tuple(make_section(h, [line for line in under[h] if line not in notes], pages) for h in headings),
        exhibits=with_mentions(exhibits, flow),
        references=with_citations(references, everything),
        hedges=find_hedges(flow),
    )


def read_exhibits(
    document: pdfium.PdfDocument, pages: list[Page], headings: set[Line], joiner: Joiner
) -> tuple[list[Exhibit], list[Line], list[Line]]:
    """The exhibits, the lines of their captions, and the lines inside their bodies."""
    exhibits, in_captions, in_bodies = [], list[Line](), list[Line]()
    for caption, rect in find_bodies(document, pages, find_captions(pages), headings).items():
        page = pages[caption.lines[0].page - 1]
        text = joiner.text_of(caption.lines)[caption.text_start :].strip()
        boxes = page.frame.box(padded(rect, caption.rect)), page.frame.box(caption.rect)
        exhibits.append(Exhibit(caption.kind, caption.label, text, page.number, *boxes))
        in_captions += caption.lines
        inside = (line for line in page.lines if rect.holds_centre_of(line.rect))
        in_bodies += [line for line in inside if line not in headings and line not in caption.lines]
    return exhibits, in_captions, in_bodies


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
