"""Finds a printed table of contents, whose entries look just like the headings that they name."""

import re

from readings.pdf.layout import SAME_BASELINE_POINTS, Page
from readings.pdf.lines import Line

CONTENTS = re.compile(r"(?:table of |appendix )?contents", re.I)
LEADS_TO_PAGE = re.compile(r"(?:\. ?){3}\s*\d*$")
MAX_LINES_BETWEEN_ENTRIES = 4
MIN_ENTRIES = 3


def find_contents(pages: list[Page]) -> dict[Line, list[Line]]:
    """For each line that heads a table of contents, the lines of that table."""
    lines = [line for page in pages for line in page.lines]
    found = {}
    for start, head in enumerate(lines):
        if CONTENTS.fullmatch(head.text):
            end, entries = start, 0
            for at in range(start + 1, len(lines)):
                if at - end > MAX_LINES_BETWEEN_ENTRIES:
                    break
                if _names_a_page(lines[at], pages[lines[at].page - 1]):
                    end, entries = at, entries + 1
            if entries >= MIN_ENTRIES:
                found[head] = lines[start + 1 : end + 1]
    return found


def _names_a_page(line: Line, page: Page) -> bool:
    words, _, last = line.text.rpartition(" ")
    if LEADS_TO_PAGE.search(line.text) or (last.isdecimal() and len(words) in line.gaps):
        return True
    return any(
        other.text.isdecimal()
        and other.rect.x0 > line.rect.x1
        and abs(other.baseline - line.baseline) < SAME_BASELINE_POINTS
        for other in page.lines
    )
