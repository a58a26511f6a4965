"""Gives each heading its role, its lines, and the parts of pages that it covers."""

import re
from collections import Counter
from itertools import groupby

from readings.pdf.candidates import APPENDIX, METHODS, REFERENCES, Heading, in_capitals
from readings.pdf.geometry import Rect, union
from readings.pdf.layout import Page
from readings.pdf.lines import Line
from readings.pdf.model import Role, Section, Span
from readings.pdf.text import plain

LIMITATIONS = re.compile(r"\blimitations?\b(?! of (?:existing|prior|previous|current))|threats to validity")
CONCLUSION = re.compile(r"\bconclu(?:sions?|ding)\b")
CLOSING = re.compile(r"(?:general |final )?(?:discussion|summary|outlook|remarks)\b")
SMALL_WORDS = frozenset(
    {"a", "an", "and", "as", "at", "by", "for", "from", "in", "of", "on", "or", "the", "to", "via", "vs.", "with"}
)


LAST_CONTENTS_PAGE = 2


def assign_roles(headings: list[Heading]) -> None:
    parent: Role | None = None
    past_body = False
    # A table of contents names the references before the paper has begun.
    opening = next((at for at, h in enumerate(headings) if h.level == 1 and plain(h.title) == "introduction"), 0)
    for at, heading in enumerate(headings):
        name, title = plain(heading.title), heading.title.lower()
        opens_appendix = heading.level == 1 and bool(
            APPENDIX.fullmatch(name) or (heading.number == "A" and any(h.number in ("2", "II") for h in headings[:at]))
        )
        if REFERENCES.fullmatch(name) and (at > opening or heading.lines[0].page > LAST_CONTENTS_PAGE):
            heading.role = "references"
        elif LIMITATIONS.search(title) and not (heading.level == 1 and CONCLUSION.search(title)):
            heading.role = "limitations"
        elif heading.level > 1:
            heading.role = None if parent == "references" else parent
        elif is_late_methods(heading, headings[:at]):
            heading.role = None
        elif past_body or opens_appendix:
            heading.role = "appendix"
        elif name == "abstract":
            heading.role = "abstract"
        elif name.startswith("introduction"):
            heading.role = "introduction"
        elif CONCLUSION.search(title):
            heading.role = "conclusion"
        if heading.level == 1:
            parent = heading.role
            past_body = past_body or opens_appendix or parent == "references"
    body = [heading for heading in headings if heading.level == 1 and heading.role is None]
    roles = {heading.role for heading in headings}
    if "conclusion" not in roles and (closing := [h for h in body if CLOSING.match(h.title.lower())]):
        give_role(headings, closing[-1], "conclusion")
    if "introduction" not in roles and body and body[0].number in ("1", "I") and body[0].role is None:
        give_role(headings, body[0], "introduction")


def is_late_methods(heading: Heading, earlier: list[Heading]) -> bool:
    """Nature's journals print the methods after the references, and they are no appendix."""
    is_first = not any(h.number or h.role == "appendix" or METHODS.fullmatch(plain(h.title)) for h in earlier)
    return bool(METHODS.fullmatch(plain(heading.title))) and not heading.number and is_first


def give_role(headings: list[Heading], heading: Heading, role: Role) -> None:
    heading.role = role
    for below in headings[headings.index(heading) + 1 :]:
        if below.level == 1:
            break
        below.role = below.role or role


def lines_under(headings: list[Heading], lines: list[Line]) -> dict[Heading | None, list[Line]]:
    """Each heading's lines, its own among them. Those before the first heading go under None."""
    opens = {heading.lines[0]: heading for heading in headings}
    found: dict[Heading | None, list[Line]] = {heading: [] for heading in (None, *headings)}
    current = None
    for line in lines:
        current = opens.get(line, current)
        found[current].append(line)
    return found


MIN_SPAN_OVERLAP_POINTS = 20
SINGLE_LINE_POINTS = 16  # more than one line's height, and less than two
SPAN_PADDING_POINTS = 3


def spans_of(lines: list[Line], pages: list[Page]) -> tuple[Span, ...]:
    """One box, as wide as its column, for each stretch of a column that the lines run through."""
    spans = []
    for number, on_page in groupby(lines, key=lambda line: line.page):
        page = pages[number - 1]
        stretches: list[Rect] = []
        for column, run in groupby(on_page, key=lambda line: line.column):
            rect = union(line.rect for line in run)
            left, right = page.column(column)
            rect = Rect(min(left, rect.x0), rect.y0, max(right, rect.x1), rect.y1)
            last = stretches[-1] if stretches else None
            # The short last line of a page-wide paragraph lies in one column, but belongs with the lines above.
            if (
                last
                and last.shared_width(rect) > MIN_SPAN_OVERLAP_POINTS
                and (rect.height < SINGLE_LINE_POINTS or last.height < SINGLE_LINE_POINTS)
                and rect.y0 < last.y1 + SINGLE_LINE_POINTS
            ):
                stretches[-1] = union([last, rect])
            else:
                stretches.append(rect)
        spans += [Span(number, page.frame.box(rect.grown(SPAN_PADDING_POINTS))) for rect in stretches]
    return tuple(spans)


def make_section(heading: Heading, lines: list[Line], pages: list[Page]) -> Section:
    page = pages[heading.lines[0].page - 1]
    box = page.frame.box(union(line.rect for line in heading.lines))
    return Section(
        heading.title, heading.number, heading.level, page.number, box[1], heading.role, spans_of(lines, pages), box
    )


def recased(title: str, spellings: dict[str, str]) -> str:
    """A title that is printed in capitals, in title case, with acronyms and names as the paper's text spells them."""
    is_mixed = any(len(word) > 1 and word.islower() for word in title.split())
    if not title.isupper() and (is_mixed or " " not in title or not in_capitals(title)):
        return title

    def respell(word: re.Match[str]) -> str:
        lower = word[0].lower()
        if not word[0].isupper() or title[: word.start()].endswith("&"):  # a symbol, or a name such as "LLMs"
            return word[0]
        if lower in SMALL_WORDS and word.start() and not title[: word.start()].endswith((": ", "APPENDIX ")):
            return lower
        return spellings.get(lower, lower.capitalize())

    return re.sub(r"VS\.|[^\W\d_]+(?:[’'][ST]\b)?", respell, title)


def common_words(pages: list[Page]) -> set[str]:
    """The words that the paper's sentences write in lower case, which are therefore no names."""
    text = " ".join(line.text for page in pages for line in page.lines if line.prose and "@" not in line.text)
    return {word for token in set(text.split()) if (word := token.rstrip(".,;:")).isalpha() and word.islower()}


def unusual_spellings(lines: list[Line]) -> dict[str, str]:
    """Words such as "BERT" and "ResNet", which running text mostly writes with capitals inside."""
    text = " ".join(line.text for line in lines if line.prose and not in_capitals(line.text))
    commonest = {word.lower(): word for word, _ in reversed(Counter(re.findall(r"[^\W\d_]+", text)).most_common())}
    return {lower: word for lower, word in commonest.items() if word[1:] != lower[1:]}
