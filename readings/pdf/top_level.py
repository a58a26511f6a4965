"""Tells a paper's sections from its subsections and lists, by type style alone."""

from collections import defaultdict
from dataclasses import dataclass

from readings.pdf.candidates import REFERENCES, ROMAN, USUAL, Heading, Look, in_capitals
from readings.pdf.layout import Page
from readings.pdf.text import plain

CENTRED_POINTS = 4
FLUSH_POINTS = 6
MIN_CENTRED_INDENT_POINTS = 20


@dataclass(frozen=True)
class Manner:
    """How a paper sets its sections' headings. Subsections may differ only in their case, or in not being centred."""

    look: Look | None
    in_capitals: bool
    centred: bool
    flush_left: bool
    pages: list[Page]

    @classmethod
    def of(cls, headings: list[Heading], pages: list[Page]) -> "Manner":
        looks = [heading.look for heading in headings]
        # A subsection may well be called "Results", but hardly "Introduction".
        models = [h for h in headings if plain(h.title) == "introduction"][:1] or usual(headings) or headings
        return cls(
            look=max(looks, key=looks.count, default=None),
            in_capitals=all(printed_in_capitals(heading) for heading in models),
            centred=all(is_centred(heading, pages, MIN_CENTRED_INDENT_POINTS) for heading in models),
            flush_left=all(is_flush_left(heading, pages) for heading in headings),
            pages=pages,
        )

    def fits(self, heading: Heading) -> bool:
        return (
            self.look is not None
            and heading.look[:2] == self.look[:2]
            and (
                heading.look.in_capitals == self.look.in_capitals
                or (bool(heading.number) and not self.look.in_capitals)
            )
            and (not self.in_capitals or printed_in_capitals(heading))
            and (not self.centred or is_centred(heading, self.pages, -CENTRED_POINTS))
            and (not self.flush_left or bool(heading.number or usual([heading])) or is_flush_left(heading, self.pages))
        )


def printed_in_capitals(heading: Heading) -> bool:
    return in_capitals(" ".join(line.text for line in heading.lines))


def is_centred(heading: Heading, pages: list[Page], min_indent: float) -> bool:
    first = heading.lines[0]
    left, right = pages[first.page - 1].column(first.column)
    before, after = first.rect.x0 - left, right - max(line.rect.x1 for line in heading.lines)
    return abs(before - after) < 2 * CENTRED_POINTS and before > min_indent


def is_flush_left(heading: Heading, pages: list[Page]) -> bool:
    """The title of a framed box may be set like a section's, but it is indented."""
    first = heading.lines[0]
    page = pages[first.page - 1]
    left = min((line.rect.x0 for line in page.lines if line.prose and line.column == first.column), default=None)
    return left is None or first.rect.x0 - max(left, page.column(first.column)[0]) < FLUSH_POINTS


def usual(headings: list[Heading]) -> list[Heading]:
    return [heading for heading in headings if USUAL.fullmatch(plain(heading.title))]


def usual_names(headings: list[Heading]) -> int:
    return len({plain(heading.title) for heading in usual(headings)})


# A style's merit is the count of its headings, with more for each of the usual names.
MAX_MERIT_PER_PAGE = 2  # a numbered list crowds on one page
USUAL_NAME_MERIT = 2
MIN_MERIT = 3
MIN_BOLD_HEADINGS = 3
MAX_NUMBER_STEP = 2


def top_level(candidates: list[Heading], pages: list[Page]) -> list[Heading]:
    """The headings of the one style that best counts 1, 2, 3 and uses the usual names."""
    by_look = defaultdict(list)
    for heading in candidates:
        by_look[heading.look].append(heading)
    body = set(before_references(candidates))

    def merit(chain: list[Heading]) -> tuple[int, float, bool]:
        headings = [heading for heading in chain if heading in body]  # a checklist at the end counts further
        counted = min(len(headings), MAX_MERIT_PER_PAGE * len({heading.lines[0].page for heading in headings}))
        return counted + USUAL_NAME_MERIT * usual_names(headings), chain[0].lines[-1].size, chain[0].number in ROMAN

    chains = [chain for group in by_look.values() if len(chain := counting(group)) > 1]
    numbered = max((chain for chain in chains if merit(chain)[0] >= MIN_MERIT), key=merit, default=[])
    groups = [[heading for heading in group if not heading.number] for group in by_look.values()]
    named = by_names(groups, pages)
    # Unnumbered sections may hold numbered steps or experiments.
    holds_numbered = (
        usual_names(named) > 1
        and numbered
        and not usual(numbered)
        and named[0].look.size >= numbered[0].look.size
        and named[0].look != numbered[0].look
    )
    if numbered and not holds_numbered:
        return numbered
    bold = [group for group in groups if len(group) >= MIN_BOLD_HEADINGS and group[0].lines[0].style.bold]
    return named or max(bold, key=lambda group: group[0].lines[0].size, default=[])


def before_references(candidates: list[Heading]) -> list[Heading]:
    lists = [heading for heading in candidates if REFERENCES.fullmatch(plain(heading.title)) and not heading.number]
    return candidates[: candidates.index(max(lists, key=lambda heading: heading.look.size))] if lists else candidates


def by_names(groups: list[list[Heading]], pages: list[Page]) -> list[Heading]:
    """The unnumbered headings that are set like "Introduction" or "Methods", from where the text begins."""
    named = [group for group in groups if usual(group)]
    if not named:
        return []
    # A structured abstract uses the same names, but all on one page.
    group = max(
        named,
        key=lambda one: (
            usual_names(one) > 1 and len({h.lines[0].page for h in one}) > 1,
            usual_names(one) > 1,
            one[0].lines[0].size,
        ),
    )
    manner = Manner.of(group, pages)
    first = usual(group)[0]
    text_top = min((line.baseline for line in pages[0].lines if line.prose), default=0)
    is_opening = plain(first.title) == "introduction"
    earlier = [
        h
        for h in group[: group.index(first)]
        if not is_opening and (h.lines[0].page > 1 or h.lines[0].baseline > text_top)
    ]
    return [heading for heading in earlier + group[group.index(first) :] if manner.fits(heading)]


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
