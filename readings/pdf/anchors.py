"""Finds the headings that the file itself points to, by its bookmarks and by the targets of its links."""

import re
from collections import defaultdict

from rapidfuzz import fuzz

from readings.pdf.candidates import ROMAN, USUAL, Heading, heading_at
from readings.pdf.layout import Page
from readings.pdf.lines import Style
from readings.pdf.offered import Target
from readings.pdf.text import Joiner, plain

MIN_BOOKMARK_LIKENESS_PERCENT = 85
MIN_FOUND = 2
MIN_FOUND_SHARE = 0.7
SUBSECTION_LEVEL = 2


def bookmarked(bookmarks: tuple[Target, ...], pages: list[Page], candidates: list[Heading]) -> list[Heading]:
    """The lines that the bookmarks name, or nothing if too few of them can be found."""
    on_page = defaultdict(list)
    for heading in candidates:
        on_page[heading.lines[0].page].append(heading)
    shift = _levels_above_sections(bookmarks)
    marks = [
        m for m in bookmarks if m.level > shift and not re.match(r"(Fig|Table)\S* ?\d", m.name) and m.page <= len(pages)
    ]
    found: dict[Heading, Target] = {}
    for mark in marks:
        name = plain(mark.name)
        scored = [
            (
                max(fuzz.ratio(name, plain(h.title)), fuzz.ratio(name, plain(h.number + h.title))),
                -h.lines[0].page,
                _is_at(mark, h, pages),
                h.lines[0].size,
                h,
            )
            for h in on_page[mark.page] + on_page[mark.page + 1]
        ]
        if scored and (best := max(scored, key=lambda entry: entry[:-1]))[0] >= MIN_BOOKMARK_LIKENESS_PERCENT:
            heading = best[-1]
            on_page[heading.lines[0].page].remove(heading)
            found[heading] = mark
    if not _are_enough(
        sum(mark.level - shift == 1 for mark in found.values()), sum(m.level - shift == 1 for m in marks)
    ):
        return []
    for heading, mark in found.items():
        heading.level = max(mark.level - shift, heading.number.count(".") + 1)
        spelt = mark.name.strip()[-len(heading.title) :]
        if spelt.upper() == heading.title and not spelt.islower():  # capitals hide the spelling that the bookmark keeps
            heading.title = spelt
    _lower_flat_levels(list(found))
    return list(found)


def _are_enough(found: int, wanted: float) -> bool:
    return found >= max(MIN_FOUND, MIN_FOUND_SHARE * wanted)


def _levels_above_sections(bookmarks: tuple[Target, ...]) -> int:
    """Some files hang the whole outline under the paper's title, or under its parts."""
    if sum(mark.level == 1 for mark in bookmarks) == 1:
        return 1
    names = [(mark.level, plain(re.sub(r"^[\dIVX]+\.? ", "", mark.name))) for mark in bookmarks]
    if any(level == 1 and USUAL.fullmatch(name) for level, name in names):
        return 0
    return int(
        (SUBSECTION_LEVEL, "introduction") in names
        and not any(m.name.startswith("2") for m in bookmarks if m.level == 1)
    )


def _lower_flat_levels(headings: list[Heading]) -> None:
    """Some outlines have one level only. The print still shows which of its entries are subsections."""
    if any(heading.level > 1 for heading in headings):
        return
    usual = [heading for heading in headings if USUAL.fullmatch(plain(heading.title))]
    if usual:
        size = max(heading.look.size for heading in usual)
        for heading in headings:
            is_lettered = usual[0].number in ROMAN and heading.number.isalpha() and heading.look != usual[0].look
            if is_lettered or (heading.look.size < size and not heading.number):
                heading.level = SUBSECTION_LEVEL


TARGET_REACH_POINTS = 60  # a target lies a little above its heading
TARGET_SLACK_POINTS = 15


def _is_at(target: Target, heading: Heading, pages: list[Page]) -> bool:
    line = heading.lines[0]
    if target.y is None or target.page != line.page:
        return False
    _, top = pages[line.page - 1].frame.shown(target.x or 0, target.y)
    return -TARGET_SLACK_POINTS < line.baseline - top < TARGET_REACH_POINTS


def anchored(
    targets: tuple[Target, ...], pages: list[Page], candidates: list[Heading], body: Style, joiner: Joiner
) -> list[Heading]:
    """The numbered sections that LaTeX left a target for, as it does even where a style turns bookmarks off."""
    found: dict[Target, Heading] = {}
    numbered = {target: (target.name, *ROMAN[int(target.name) - 1 : int(target.name)]) for target in targets}
    for target, numbers in numbered.items():
        here = [h for h in candidates if h.number in numbers and _is_at(target, h, pages)]
        if here:
            found[target] = max(here, key=lambda heading: heading.lines[0].size)
    if not _are_enough(len(found), len(targets) / 2):
        return []
    looks = [heading.look for heading in found.values()]
    look = max(looks, key=looks.count)
    for target, numbers in numbered.items():
        # A target may be left at the foot of the column before, and a heading with a formula may be no candidate.
        near = pages[target.page - 1 : target.page + 1]
        if target not in found or found[target].look.size != look.size:
            found.pop(target, None)
            known = {heading.lines[0]: heading for heading in candidates}
            opening = (
                known.get(line) or heading_at(page, at, body, joiner)
                for page in near
                for at, line in enumerate(page.lines)
                if line.text.split()[0].rstrip(".") in numbers
            )
            if heading := next((h for h in opening if h.number in numbers and h.look[:2] == look[:2]), None):
                found[target] = heading
    return [found[target] for target in numbered if target in found]
