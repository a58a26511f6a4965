"""Finds the captions of figures, tables and algorithms, and tells them from sentences that start alike."""

import re
from collections import Counter
from dataclasses import dataclass

from readings.pdf.geometry import Rect, union
from readings.pdf.layout import ROW_NEIGHBOUR_EMS, SAME_BASELINE_POINTS, SAME_ROW_EMS, Page, is_just_below, is_wordy
from readings.pdf.lines import Line
from readings.pdf.model import ExhibitKind

KINDS: dict[str, ExhibitKind] = {"fig": "figure", "tab": "table", "alg": "algorithm"}
LABEL = r"(?:[A-Z]\.?)?\d{1,3}(?:\.\d{1,2})?|[IVXL]{1,6}\b"
CAPTION = re.compile(
    rf"(Fig(?:ure|\.)?|FIG(?:URE|\.)?|Table|TABLE|Tab\.|Algorithm|ALGORITHM) ?({LABEL})(?: ?([:.|—–]|- )|(?= |$)) ?"
)


@dataclass(eq=False)
class Caption:
    kind: ExhibitKind
    label: str
    page: Page
    lines: list[Line]
    text_start: int
    manner: tuple[str, str, str]  # the word, the mark after the number, and the font

    @property
    def rect(self) -> Rect:
        return union(line.rect for line in self.lines)


def kind_named(word: str) -> ExhibitKind:
    return next(kind for stem, kind in KINDS.items() if word.lower().startswith(stem))


def find_captions(pages: list[Page]) -> list[Caption]:
    found = [caption for page in pages for caption in captions_on(page)]
    # A paper sets all captions of a kind in one manner, which settles any label that is found twice.
    manners = Counter(caption.manner for caption in found)
    marked = {caption.kind for caption in found if caption.manner[1] and manners[caption.manner] > 1}
    best: dict[tuple[str, str], Caption] = {}
    for caption in found:
        if not caption.manner[1] and caption.kind in marked and caption.lines[0].prose:
            continue
        rival = best.get((caption.kind, caption.label))
        if rival is None or manners[caption.manner] > manners[rival.manner]:
            best[caption.kind, caption.label] = caption
    return [caption for caption in found if best.get((caption.kind, caption.label)) is caption]


# A line carries on the paragraph above if it lies this near below it, and starts no further left of it than an indent.
CARRY_ON_LEADING_EMS = 1.4
CARRY_ON_INDENT_POINTS = 25


def captions_on(page: Page) -> list[Caption]:
    found = []
    leading = CARRY_ON_LEADING_EMS * page.spacing
    for line in page.lines:
        if not (start := CAPTION.match(line.text)):
            continue
        rest, mark = line.text[start.end() :], start[3] or ""
        if not mark and rest and not (rest[0].isupper() or line.opening.bold):
            continue
        if re.search(r"\. ?\. ?\. ?\.", rest):  # a line in a list of figures
            continue
        above = (other for other in page.lines if other.prose and is_just_below(line, other, leading))
        if mark != ":" and any(
            other.style == line.opening and other.rect.x0 < line.rect.x0 + CARRY_ON_INDENT_POINTS for other in above
        ):
            continue
        kind = kind_named(start[1])
        found.append(
            Caption(
                kind,
                start[2],
                page,
                caption_lines(line, start.end(), page, kind),
                start.end(),
                (start[1], mark, line.opening.font),
            )
        )
    return found


CELL_GAP_EMS = 1.1


def starts_body(line: Line, near: list[Line], kind: ExhibitKind) -> bool:
    """Whether a line right under a caption is a table's first row or an algorithm's first step."""
    if kind == "algorithm":
        return bool(re.match(r"\d|Require|Input|Data", line.text))
    beside = (
        other
        for other in near
        if abs(other.baseline - line.baseline) < SAME_BASELINE_POINTS and other.column == line.column
    )
    has_neighbour = any(
        0 < other.rect.x0 - line.rect.x1 < ROW_NEIGHBOUR_EMS * line.size and not is_wordy(other) for other in beside
    )
    wide_gaps = sum(gap > CELL_GAP_EMS for gap in line.gaps.values())
    return kind == "table" and not is_wordy(line) and (wide_gaps > 0 or has_neighbour)


JUSTIFIED_POINTS = 1


def is_justified(line: Line, last: Line, near: list[Line], caption: Rect, indent: float) -> bool:
    """A narrow caption's spaces may be stretched as wide as those between cells. Its lines then end together."""
    level = (other.rect for other in near if abs(other.baseline - line.baseline) < SAME_BASELINE_POINTS)
    whole = union(rect for rect in level if rect.shared_width(caption) > 0)
    ends = min(whole.x0 - caption.x0, whole.x0 - indent, key=abs), whole.x1 - caption.x1, last.rect.x1 - caption.x1
    return line.size == last.size and max(map(abs, ends)) < JUSTIFIED_POINTS


CAPTION_REACH_EMS = 2  # below its last line
MAX_CAPTION_LEADING_EMS = 1.42
MAX_LEADING_AFTER_LABEL_EMS = 1.9  # where "Table 2" has a line of its own
MAX_GAP_AFTER_LABEL_EMS = 4
MIN_CAPTION_LINE_CHARACTERS = 3
FLUSH_WITH_LABEL_POINTS = 2
FLUSH_WITH_TEXT_POINTS = 3
CENTRED_POINTS = 8  # between the room on the left and that on the right
CAPTION_SIZE_TOLERANCE_SHARE = 0.1
LAST_LINE_SHORTFALL_EMS = 4


def caption_lines(first: Line, text_start: int, page: Page, kind: ExhibitKind) -> list[Line]:
    lines, bare = [first], text_start == len(first.text)
    later = sorted(
        (line for line in page.lines if line.baseline > first.baseline - SAME_BASELINE_POINTS and line is not first),
        key=lambda line: (round(line.baseline), line.rect.x0),
    )
    extent = first.rect
    for line in later:
        last = lines[-1]
        if line.baseline - last.baseline > CAPTION_REACH_EMS * first.size * page.spacing:
            break
        if abs(line.baseline - last.baseline) < SAME_ROW_EMS * first.size:
            within = line.rect.x0 < extent.x1 or (
                bare and len(lines) == 1 and line.rect.x0 < last.rect.x1 + MAX_GAP_AFTER_LABEL_EMS * first.size
            )
            if within and line.rect.x0 > last.rect.x0 and not CAPTION.match(line.text):
                lines.append(line)
                extent = union([extent, line.rect])
            continue
        if line.rect.shared_width(extent) <= 0 or len(line.text) < MIN_CAPTION_LINE_CHARACTERS:
            continue
        after_label = bare and len(lines) == 1
        flush = (
            line.rect.x0 < first.rect.x0 + FLUSH_WITH_LABEL_POINTS
            or abs(line.rect.x0 - first.edges[text_start]) < FLUSH_WITH_TEXT_POINTS
        )
        centred = abs(line.rect.x0 + line.rect.x1 - extent.x0 - extent.x1) < CENTRED_POINTS
        alike = (
            abs(line.size - last.size) < CAPTION_SIZE_TOLERANCE_SHARE * last.size or after_label or line.text.isupper()
        )
        leading = MAX_LEADING_AFTER_LABEL_EMS if after_label else MAX_CAPTION_LEADING_EMS
        close = line.baseline - last.baseline < leading * page.spacing * max(first.size, line.size)
        falls_short = last.rect.x1 < extent.x1 - LAST_LINE_SHORTFALL_EMS * last.size
        ended = falls_short and last.text.endswith(".") and kind != "figure"
        is_next = CAPTION.match(line.text) and line.opening != last.style
        is_row = starts_body(line, later, kind) and not is_justified(line, last, later, extent, first.edges[text_start])
        if not (alike and close and (flush or centred)) or ended or is_next or is_row:
            break
        lines.append(line)
        extent = union([extent, line.rect])
    return lines
