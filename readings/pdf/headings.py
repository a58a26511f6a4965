"""Finds the headings: by the file's bookmarks where it has good ones, and by type style."""

import re
from collections import Counter, defaultdict

from rapidfuzz import fuzz

from readings.pdf.candidates import REFERENCES, Heading, Look, candidates_on
from readings.pdf.layout import Page
from readings.pdf.lines import Style
from readings.pdf.offered import Target
from readings.pdf.text import Joiner, plain

ROMAN = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII", "XIII", "XIV", "XV"]
RUN_IN_ABSTRACT = re.compile(r"(?:Abstract|ABSTRACT)(?: ?[—–:.-]+ ?| (?=[A-Z]))(?=\S)")
RUN_IN_LIMITATIONS = re.compile(r"(Limitations?(?: and [\w ]{3,24}(?=[.:]))?)(?:[.:]| (?=[A-Z]))")
# Patterns for a title's `plain` form.
APPENDIX = re.compile(r"(technical|online)?appendi(x|ces).*|supplement(ary|al)(material|information)s?.*")
USUAL = re.compile(
    r"introduction|background|relatedworks?|(materials?and)?methods?|methodology|experiments|results(anddiscussion)?"
    r"|discussion|conclusions?|limitations"
)


SUBSECTION_LEVEL = 2
RUN_IN_LEVEL = 3
# To the body's size.
DISTINCT_SIZE_RATIO = 1.05
DISTINCT_BOLD_SIZE_RATIO = 0.98


def find_headings(pages: list[Page], body: Style, bookmarks: tuple[Target, ...], joiner: Joiner) -> list[Heading]:
    order = {line: at for at, line in enumerate(line for page in pages for line in page.lines)}
    candidates = [heading for page in pages for heading in candidates_on(page, body, joiner)]
    marked = bookmarked(bookmarks, pages, candidates)
    top = [heading for heading in marked if heading.level == 1] or top_level(candidates)
    chosen = {heading.lines[0]: heading for heading in marked or top}
    start = min((order[heading.lines[0]] for heading in top), default=0)
    looks = [heading.look for heading in top]
    look = max(looks, key=looks.count, default=None)
    is_numbered = sum(bool(heading.number) for heading in top) > len(top) / 2
    minor = (
        None
        if is_numbered
        else minor_look([h for h in candidates if order[h.lines[0]] > start and h.look != look], body)
    )
    listed, parent = False, ""
    for heading in candidates:
        first, name = heading.lines[0], plain(heading.title)
        if first not in chosen:
            named = name != "reference" and (
                REFERENCES.fullmatch(name) or re.fullmatch("abstract|acknowledge?ments?", name)
            )
            opens_appendix = APPENDIX.fullmatch(name) and (
                first.style.bold or first.size > body.size or heading.title.isupper()
            )
            # Where sections are numbered, an unnumbered line in their style may well be a paragraph's heading.
            distinct = (
                first.size > DISTINCT_SIZE_RATIO * body.size
                or not is_numbered
                or listed
                or name in ("limitations", "conclusion")
            )
            is_peer = heading.look == look and order[first] > start and "." not in heading.number and distinct
            if named or (opens_appendix and order[first] > start) or (is_peer and follows(heading.number, parent, top)):
                chosen[first] = heading
            elif level := sublevel(heading, parent) or (
                order[first] > start and not listed and unnumbered_level(heading, minor)
            ):
                heading.level = level
                chosen[first] = heading
        if first in chosen and chosen[first].level == 1:
            parent = chosen[first].number
            listed = listed or bool(REFERENCES.fullmatch(name))
    chosen |= {heading.lines[0]: heading for heading in run_in_headings(pages, list(chosen.values()))}
    return sorted(chosen.values(), key=lambda heading: order[heading.lines[0]])


def follows(number: str, parent: str, top: list[Heading]) -> bool:
    """Whether a number could come next. Letters and no number always can."""
    if not number.isdecimal():
        return True
    return parent.isdecimal() and int(number) == int(parent) + 1 and all(other.number != number for other in top)


def sublevel(heading: Heading, parent: str) -> int | None:
    if parent and heading.number.startswith(parent + "."):
        return heading.number.count(".") + 1
    return SUBSECTION_LEVEL if parent in ROMAN and len(heading.number) == 1 and heading.number.isalpha() else None


def unnumbered_level(heading: Heading, minor: Look | None) -> int | None:
    is_limitations = heading.title.lower() == "limitations" and heading.lines[0].style.bold
    return SUBSECTION_LEVEL if heading.look == minor or is_limitations else None


def minor_look(candidates: list[Heading], body: Style) -> Look | None:
    """Without numbers, subsections are the commonest style that is larger than the body's, or bold at its size."""
    lines = {heading: heading.lines[-1] for heading in candidates}
    looks = Counter(
        h.look
        for h, line in lines.items()
        if line.size > (DISTINCT_BOLD_SIZE_RATIO if line.style.bold else DISTINCT_SIZE_RATIO) * body.size
    )
    return next((look for look, count in looks.most_common(1) if count > 1), None)


def run_in_headings(pages: list[Page], found: list[Heading]) -> list[Heading]:
    """An abstract or limitations that are headed by nothing but their paragraph's first words."""
    taken = {line for heading in found for line in heading.lines}
    added = []
    if not any(heading.title.lower() == "abstract" for heading in found):
        added += [
            Heading([line], "", "Abstract", run_in=True) for line in pages[0].lines if RUN_IN_ABSTRACT.match(line.text)
        ][:1]
    for page in pages:
        for line in page.lines:
            if (
                line.opening.bold
                and line.prose
                and line not in taken
                and (start := RUN_IN_LIMITATIONS.match(line.text))
            ):
                added.append(Heading([line], "", start[1], level=RUN_IN_LEVEL, run_in=True))
    return added


# A style's merit is the count of its headings, with more for each of the usual names.
MAX_MERIT_PER_PAGE = 2  # a numbered list or a table of contents crowds on one page
USUAL_NAME_MERIT = 2
MIN_MERIT = 3
MIN_BOLD_HEADINGS = 3
MAX_NUMBER_STEP = 2


def top_level(candidates: list[Heading]) -> list[Heading]:
    """The headings of the one style that best counts 1, 2, 3 and uses the usual names."""
    by_look = defaultdict(list)
    for heading in candidates:
        by_look[heading.look].append(heading)

    def usual(headings: list[Heading]) -> list[Heading]:
        return [heading for heading in headings if USUAL.fullmatch(plain(heading.title))]

    def merit(headings: list[Heading]) -> tuple[float, float]:
        names = {plain(heading.title) for heading in usual(headings)}
        spread = len({heading.lines[0].page for heading in headings})
        counted = min(len(headings), MAX_MERIT_PER_PAGE * spread)
        return counted + USUAL_NAME_MERIT * len(names), headings[0].lines[-1].size

    options = [chain for group in by_look.values() if len(chain := counting(group)) > 1]
    if options and merit(best := max(options, key=merit))[0] >= MIN_MERIT:
        return best
    options = [[heading for heading in group if not heading.number] for group in by_look.values()]
    if named := [group[group.index(usual(group)[0]) :] for group in options if usual(group)]:
        return max(named, key=lambda group: (len({plain(h.title) for h in usual(group)}) > 1, group[0].lines[0].size))
    bold = [group for group in options if len(group) >= MIN_BOLD_HEADINGS and group[0].lines[0].style.bold]
    return max(bold, key=lambda group: group[0].lines[0].size, default=[])


def counting(headings: list[Heading]) -> list[Heading]:
    """The longest run whose numbers rise by one, or by two where a heading was missed."""
    chains: dict[int, list[Heading]] = {}
    for heading in headings:
        if heading.number.isdecimal() or heading.number in ROMAN:
            value = int(heading.number) if heading.number.isdecimal() else ROMAN.index(heading.number) + 1
            before = chains.get(value - 1) or chains.get(value - MAX_NUMBER_STEP) or []
            if (before or value <= MAX_NUMBER_STEP) and len(before) >= len(chains.get(value, [])):
                chains[value] = [*before, heading]
    return max(chains.values(), key=len, default=[])


MIN_BOOKMARK_LIKENESS_PERCENT = 85
MIN_FOUND_BOOKMARKS = 2
MIN_FOUND_BOOKMARK_SHARE = 0.7


def bookmarked(bookmarks: tuple[Target, ...], pages: list[Page], candidates: list[Heading]) -> list[Heading]:
    """The lines that the bookmarks name, or nothing if too few of them can be found."""
    on_page = defaultdict(list)
    for heading in candidates:
        on_page[heading.lines[0].page].append(heading)
    # Some publishers hang the whole outline under the paper's title.
    shift = int(sum(mark.level == 1 for mark in bookmarks) == 1)
    marks = [
        m for m in bookmarks if m.level > shift and not re.match(r"(Fig|Table)\S* ?\d", m.name) and m.page <= len(pages)
    ]
    found: list[Heading] = []
    for mark in marks:
        name = plain(mark.name)
        scored = [
            (
                max(fuzz.ratio(name, plain(h.title)), fuzz.ratio(name, plain(h.number + h.title))),
                -h.lines[0].page,
                h.lines[0].size,
                h,
            )
            for h in on_page[mark.page] + on_page[mark.page + 1]
        ]
        if scored and (best := max(scored, key=lambda entry: entry[:-1]))[0] >= MIN_BOOKMARK_LIKENESS_PERCENT:
            heading = best[3]
            on_page[heading.lines[0].page].remove(heading)
            heading.level = max(mark.level - shift, heading.number.count(".") + 1)
            spelt = mark.name.strip()[-len(heading.title) :]
            if spelt.upper() == heading.title:  # small capitals hide the spelling that the bookmark keeps
                heading.title = spelt
            found.append(heading)
    wanted = sum(mark.level - shift == 1 for mark in marks)
    if sum(heading.level == 1 for heading in found) >= max(MIN_FOUND_BOOKMARKS, MIN_FOUND_BOOKMARK_SHARE * wanted):
        return found
    for heading in found:
        heading.level = 1
    return []
