"""Reads what a publisher or arXiv prints on the first page: the identifiers and the year."""

import re

from readings.pdf.identifiers import printed_doi, stamped_arxiv_id
from readings.pdf.layout import Page
from readings.pdf.lines import Line
from readings.pdf.offered import Offered
from readings.pdf.text import Joiner
from readings.sources.identifiers import ArxivId

YEAR = r"(?<![\d./-])((?:19|20)\d\d)(?![\d/])"
YEAR_CUES = (
    "©|copyright",
    "published",
    r"proceedings|conference|symposium|workshop|journal|volume|vol\.",
    r"\b(?:january|february|march|april|may|june|july|august|september|october|november|december)\b",
)


def find_imprint(page: Page, elsewhere: set[Line]) -> list[Line]:
    """The first page's small print, where a publisher puts the date and the DOI."""
    lines = [line for line in page.lines if not line.prose or re.match(r"(?i)doi\b|https?://doi", line.text)]
    return page.furniture + [line for line in lines if line not in elsewhere]


def own_arxiv_id(page: Page) -> ArxivId | None:
    """Only arXiv's stamp counts: any other identifier on the page may be that of a cited paper."""
    texts = page.sideways, *(line.text for line in page.furniture + page.lines)
    return next(filter(None, map(stamped_arxiv_id, texts)), None)


def own_doi(margins: list[Line], offered: Offered, joiner: Joiner) -> str | None:
    doi = printed_doi(joiner.text_of(margins)) or printed_doi(offered.subject)
    return None if doi and re.search(r"n{5}|x{5}|1122445\.1122456", doi) else doi  # left over from ACM's template


IMPRINT_TOP_PAGE_SHARE = 0.9


def publication_year(arxiv_id: str | None, margins: list[Line], page: Page, joiner: Joiner) -> int | None:
    if arxiv_id:
        return ArxivId(arxiv_id).year
    text = joiner.text_of(margins)
    for cue in YEAR_CUES:
        if found := re.search(rf"(?:{cue}).{{0,90}}?{YEAR}", text, re.I):
            return int(found[1])
    top = IMPRINT_TOP_PAGE_SHARE * page.frame.size[1]
    imprint = [line for line in margins if line.baseline > top and 0 not in line.raised]
    found = re.search(YEAR, joiner.text_of(page.furniture + imprint))
    return int(found[1]) if found else None
