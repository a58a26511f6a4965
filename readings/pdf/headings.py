"""Finds the headings: where the file points to them, and by type style."""

import re
from collections import Counter

from readings.pdf.anchors import SUBSECTION_LEVEL, anchored, bookmarked
from readings.pdf.candidates import APPENDIX, REFERENCES, ROMAN, USUAL, Heading, Look, candidates_on
from readings.pdf.contents import find_contents
from readings.pdf.layout import Page
from readings.pdf.lines import Line, Style
from readings.pdf.offered import Offered
from readings.pdf.text import Joiner, plain
from readings.pdf.top_level import Manner, top_level

RUN_IN_ABSTRACT = re.compile(r"(?:Abstract|ABSTRACT)(?: ?[—–:.-]+ ?| (?=[A-Z]))(?=\S)")
RUN_IN_LIMITATIONS = re.compile(r"(Limitations?(?: and [\w ]{3,24}(?=[.:]))?)(?:[.:]| (?=[A-Z]))")
# Patterns for a title's `plain` form.
NAMED = re.compile(rf"(?!reference$)(?:{REFERENCES.pattern})|acknowledge?ments?")
CLOSING_STATEMENT = re.compile(r"(broader|societal)?impacts?(statement)?|(ethics|ethical|reproducibility)\w*")

RUN_IN_LEVEL = 3
# To the body's size.
DISTINCT_SIZE_RATIO = 1.05
DISTINCT_BOLD_SIZE_RATIO = 0.98


def find_headings(pages: list[Page], body: Style, offered: Offered, joiner: Joiner) -> list[Heading]:
    order = {line: at for at, line in enumerate(line for page in pages for line in page.lines)}
    contents = find_contents(pages)
    unread = {*contents, *(line for entries in contents.values() for line in entries)}
    candidates = [h for page in pages for h in candidates_on(page, body, joiner) if h.lines[0] not in unread]
    chosen = {heading.lines[0]: heading for heading in bookmarked(offered.bookmarks, pages, candidates)}
    for heading in anchored(offered.section_targets, pages, candidates, body, joiner):
        heading.level = 1
        chosen[heading.lines[0]] = heading
    chosen = chosen or {heading.lines[0]: heading for heading in top_level(candidates, pages)}
    candidates = sorted({*candidates, *chosen.values()}, key=lambda heading: order[heading.lines[0]])
    chosen = with_the_rest(chosen, candidates, pages, body)
    chosen |= {line: Heading([line], "", line.text) for line in contents}
    chosen |= {heading.lines[0]: heading for heading in run_in_headings(pages, list(chosen.values()))}
    return sorted(chosen.values(), key=lambda heading: order[heading.lines[0]])


def with_the_rest(
    sure: dict[Line, Heading], candidates: list[Heading], pages: list[Page], body: Style
) -> dict[Line, Heading]:
    """The sure headings, and the candidates that their names, numbers or looks put among them."""
    chosen = dict(sure)
    top = [heading for heading in candidates if heading.lines[0] in sure and heading.level == 1]
    manner = Manner.of(top, pages)
    start = candidates.index(top[0]) if top else 0
    is_numbered = sum(bool(heading.number) for heading in top) > len(top) / 2
    minor = None if is_numbered else minor_look([h for h in candidates[start:] if not manner.fits(h)], body)
    counted = [heading for heading in top if heading.number.isdecimal() or heading.number in ROMAN]
    listed, parent = False, ""
    for at, heading in enumerate(candidates):
        first, name = heading.lines[0], plain(heading.title)
        if heading in counted:
            counted = counted[counted.index(heading) + 1 :]
        if first not in chosen:
            is_usual = bool(USUAL.fullmatch(name) or CLOSING_STATEMENT.fullmatch(name))
            opens_appendix = APPENDIX.fullmatch(name) and (
                first.style.bold or first.size > body.size or heading.title.isupper()
            )
            # Where sections are numbered, an unnumbered line in their style may well be a paragraph's heading.
            is_distinct = first.size > DISTINCT_SIZE_RATIO * body.size and (heading.number or not counted)
            is_peer = (
                manner.fits(heading)
                and (at > start or name == "introduction")
                and (is_distinct or not is_numbered or listed or is_usual or heading.number.isdecimal())
                and "." not in heading.number
                and (follows(heading.number, parent, top) or (heading.number == "0" and not parent))
            )
            level = sublevel(heading, parent)
            if level and not (is_peer and not counted):
                heading.level = level
                chosen[first] = heading
            elif name == "abstract" or ((NAMED.fullmatch(name) or opens_appendix) and at >= start) or is_peer:
                chosen[first] = heading
            elif at > start and not listed and (level := unnumbered_level(heading, minor)):
                heading.level = level
                chosen[first] = heading
        if first in chosen and chosen[first].level == 1:
            parent = chosen[first].number
            listed = listed or bool(REFERENCES.fullmatch(name))
    return chosen


def follows(number: str, parent: str, top: list[Heading]) -> bool:
    """Whether a number could come next. Letters and no number always can."""
    if not number.isdecimal():
        return True
    return parent.isdecimal() and int(number) == int(parent) + 1 and all(other.number != number for other in top)


def sublevel(heading: Heading, parent: str) -> int | None:
    if parent and heading.number.startswith(parent + "."):
        return heading.number.count(".") + 1
    if parent in ROMAN and heading.number.isdecimal() and NAMED.fullmatch(plain(heading.title)):
        return RUN_IN_LEVEL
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
