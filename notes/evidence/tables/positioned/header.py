"""Each column's name, gathered from the bottom line of the header upwards."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from notes.evidence.tables.model import LEVELS
from notes.evidence.tables.positioned.columns import homes_of, nearest, parted, touched
from notes.evidence.tables.positioned.lines import Line, Phrase, Ruling
from notes.evidence.tables.positioned.packed import aligned_parts
from readings.pdf.geometry import Rect, union

# These stand beside a group of results more often than in it.
APART = re.compile(
    r"#|param|flops|\bsize|backbone|venue|year|^av(?:g|erage)|^mean$|^overall|^method|^model", re.IGNORECASE
)
SURE = 10.0


@dataclass
class Heading:
    """What stands over one column, from the top. `rect` is as wide as the column, with its own name."""

    rect: Rect
    is_label: bool
    phrases: list[Phrase] = field(default_factory=list)
    name: str = ""
    is_spanned: bool = False

    def add(self, phrase: Phrase, *, spans: bool) -> None:
        if not self.name.strip("-–—"):  # A dash stands for no lower level.
            self.name = ""
        is_beside = bool(self.phrases) and abs(self.phrases[0].baseline - phrase.baseline) < 1
        if is_beside:
            self.name = f"{self.name} {phrase.text}"
        elif not self.name or (spans and not (self.is_spanned and re.match(r"[(a-z]", self.name))):
            self.name = LEVELS.join(filter(None, [phrase.text, self.name]))
        else:
            self.name = phrase.text + ("" if re.search(r"\w-$", phrase.text) else " ") + self.name
        self.phrases.insert(0, phrase)
        self.is_spanned = spans
        if not spans:
            self.rect = union([self.rect, phrase.rect])

    def is_below(self, phrase: Phrase) -> bool:
        return bool(self.phrases) and self.phrases[0].baseline - phrase.baseline > 0.8 * phrase.size


def read_header(lines: list[Line], bands: list[Rect], labels: int, ruling: Ruling) -> list[Heading]:
    """The first columns, `labels` of them, hold the rows' names."""
    headings = [Heading(band, at < labels) for at, band in enumerate(bands)]
    if len(lines) > 1 and _gives_sizes(lines[-1], lines[-2], bands):
        lines = lines[:-1]
    for line in reversed(lines):
        phrases = [part for phrase in line.phrases for part in _parts(phrase, headings)]
        cores = _cores(phrases, headings, ruling.walls(line.baseline))
        options = [_spans(at, phrases, cores, headings, ruling) for at in range(len(phrases))]
        for phrase, span in zip(phrases, _best(options), strict=True):
            for at in span:
                headings[at].add(phrase, spans=len(span) > 1)
    return headings


def _gives_sizes(line: Line, above: Line, bands: list[Rect]) -> bool:
    """How many examples each data set has is no part of its name."""
    names = [part for phrase in above.phrases for part in parted(phrase, bands)]
    over = [[name.text for name in names if name.rect.shared_width(each.rect) > 0] for each in line.phrases]
    is_named = all(len(names) == 1 for names in over) and len({name for names in over for name in names}) == len(over)
    return is_named and line.is_of_sizes and line.rect.x0 > bands[0].x1


def _parts(phrase: Phrase, headings: list[Heading]) -> list[Phrase]:
    bands = [heading.rect for heading in headings]
    parts = aligned_parts(phrase, homes_of(phrase, bands)) or parted(phrase, bands)
    is_lowest = not any(headings[at].phrases for at in touched(phrase.rect, bands))
    is_centred = all(any(abs(band.centre - part.rect.centre) < 0.1 * part.size for band in bands) for part in parts)
    return parts if is_lowest or is_centred or (len(parts) > 2 and _is_spaced_out(parts)) else [phrase]


def _is_spaced_out(parts: list[Phrase]) -> bool:
    return all(after.rect.x0 - before.rect.x1 > 0.39 * after.size for before, after in pairwise(parts))


def _cores(phrases: list[Phrase], headings: list[Heading], walls: list[float]) -> list[range]:
    """The columns that each phrase surely stands over."""
    cores = []
    for rect in (phrase.rect for phrase in phrases):
        places = [at for at, heading in enumerate(headings) if rect.x0 < heading.rect.centre < rect.x1]
        places = places or [nearest(rect, [heading.rect for heading in headings], walls)]
        cores.append(range(places[0], places[-1] + 1))
    return cores


def _spans(
    at: int, phrases: list[Phrase], cores: list[range], headings: list[Heading], ruling: Ruling
) -> dict[range, float]:
    """The runs of columns that a phrase may name, and how likely each is."""
    phrase, core = phrases[at], cores[at]
    options = {core: -2.0}
    if not any(
        headings[place].is_below(phrase)
        for place in touched(phrase.rect.grown(phrase.size), [h.rect for h in headings])
    ):
        return options
    others = [other.rect for other in phrases if other is not phrase]
    if ruled := _over_rule(phrase, others, headings, ruling) or _between_walls(phrase, others, headings, ruling):
        return options | {ruled: SURE}
    free = range(cores[at - 1].stop if at else 0, cores[at + 1].start if at + 1 < len(cores) else len(headings))
    for first in range(core.start, free.start - 1, -1):
        for last in range(core.stop, free.stop + 1):
            run = headings[first:last]
            if not all(heading.is_below(phrase) for heading in run) or (
                len(run) > 1 and run[0].is_label and not run[-1].is_label
            ):
                continue
            options[range(first, last)] = _likelihood(phrase, range(first, last), free, headings, ruling)
    return options


def _likelihood(phrase: Phrase, span: range, free: range, headings: list[Heading], ruling: Ruling) -> float:
    run, names = headings[span.start : span.stop], [heading.name for heading in headings]
    own, whole = names[span.start : span.stop], union(heading.rect for heading in run)
    off = abs(whole.centre - phrase.rect.centre) / phrase.size
    is_flush = abs(whole.x0 - phrase.rect.x0) < 0.2 * phrase.size
    if len(run) == 1:
        is_lower = [name[:1].islower() for name in names[max(span.start - 1, 0) : span.stop + 1]]
        runs_on = own[0].startswith(("(", "[")) or (own[0][:1].islower() and sum(is_lower) == 1)
        is_wrapped = runs_on or phrase.text.endswith("-") or APART.search(phrase.text)
        is_flush = is_flush or abs(whole.x1 - phrase.rect.x1) < 0.2 * phrase.size
        return (3 if is_wrapped else 0) if is_flush or off < 0.3 else -min(off, 2)
    if phrase.rect.width > 0.9 * whole.width:  # TeX gives the room that a wide heading needs to its last column.
        off = min(off, 0.3)
    if len(free) == len(headings) and span.stop == free.stop and headings[span.start - 1].is_label:
        off = min(off, abs(ruling.extent.centre - phrase.rect.centre) / phrase.size + 0.1)
    count = len(run)
    repeats = own in (names[span.stop : span.stop + count], names[max(span.start - count, 0) : span.start])
    if len(set(own)) < count and not all(LEVELS in name for name in own):
        return -1.5 - off
    if repeats:
        return 3 + 0.1 * count - min(off, 1)
    is_underlined = ruling.parts(phrase.baseline, run[0].phrases[0].baseline, phrase.rect)
    if is_flush and span.stop == free.stop and (is_underlined or len(free) < len(headings)):
        off = min(off, 0.5)
    strangers = sum(bool(APART.search(name)) for name in (own[0], own[-1]))
    return 1 + 0.15 * min(count, 8) - 1.2 * off - 0.4 * strangers


def _inside(left: float, right: float, headings: list[Heading]) -> range:
    places = [at for at, heading in enumerate(headings) if left < heading.rect.centre < right]
    return range(places[0], places[-1] + 1) if places else range(0)


def _over_rule(phrase: Phrase, others: list[Rect], headings: list[Heading], ruling: Ruling) -> range:
    """The columns of the short rule that this phrase alone stands on."""
    lower = [heading.phrases[0].baseline for heading in headings if heading.is_below(phrase)]
    # Short rules that touch look like one, but were drawn one for each heading.
    strokes = [each for each in ruling.strokes if phrase.baseline < each.y0 < max(lower)]
    strokes = [each for each in strokes if len(_inside(each.x0, each.x1, headings)) > 1]
    for rule in [*strokes, *ruling.between(phrase.baseline, max(lower))]:
        span = _inside(rule.x0, rule.x1, headings)
        is_own = rule.x0 < phrase.rect.centre < rule.x1 and not any(
            rule.x0 < other.centre < rule.x1 for other in others
        )
        is_next = all(headings[at].is_below(phrase) and headings[at].phrases[0].baseline > rule.y0 for at in span)
        if is_own and is_next and rule.width < 0.95 * ruling.extent.width:
            return span
    return range(0)


def _between_walls(phrase: Phrase, others: list[Rect], headings: list[Heading], ruling: Ruling) -> range:
    """The columns between the vertical rules on either side, if the phrase is in their middle or fills a box."""
    walls, centre = ruling.walls(phrase.baseline), phrase.rect.centre
    left = max((wall for wall in walls if wall < centre), default=ruling.extent.x0)
    right = min((wall for wall in walls if wall > centre), default=ruling.extent.x1)
    span = _inside(left, right, headings)
    if not walls or any(left < other.centre < right for other in others):
        return range(0)
    if not span or not all(headings[at].is_below(phrase) for at in span):
        return range(0)
    is_boxed = any(left + 3 < wall < right - 3 for wall in ruling.walls(headings[span[0]].phrases[0].baseline))
    return span if is_boxed or abs((left + right) / 2 - centre) < phrase.size else range(0)


def _best(options: list[dict[range, float]]) -> list[range]:
    """One span for each phrase, the likeliest together. Spans overlap only where nothing else is possible."""
    paths: list[tuple[float, list[range]]] = [(0, [])]
    for choices in options:
        paths = [
            max(
                (
                    (total + score - 2 * SURE * bool(path and path[-1].stop > span.start), [*path, span])
                    for total, path in paths
                ),
                key=lambda each: each[0],
            )
            for span, score in choices.items()
        ]
    return max(paths, key=lambda each: each[0])[1]
