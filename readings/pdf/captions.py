"""Finds the captions of figures, tables and algorithms, and tells them from sentences that start alike."""

import re
from collections import Counter
from dataclasses import dataclass

from readings.pdf.geometry import Rect, union
from readings.pdf.layout import Page, is_just_below, is_wordy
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
    lines: list[Line]
    text_start: int
    manner: tuple[str, str, str]  # the word, the mark after the number, and the font

    @property
    def rect(self) -> Rect:
        return union(line.rect for line in self.lines)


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


def captions_on(page: Page) -> list[Caption]:
    found = []
    for line in page.lines:
        if not (start := CAPTION.match(line.text)):
            continue
        rest, mark = line.text[start.end() :], start[3] or ""
        if not mark and rest and not (rest[0].isupper() or line.opening.bold):
            continue
        if re.search(r"\. ?\. ?\. ?\.", rest):  # a line in a list of figures
            continue
        above = (other for other in page.lines if other.prose and is_just_below(line, other, 1.4 * page.spacing))
        if mark != ":" and any(other.style == line.opening and other.rect.x0 < line.rect.x0 + 25 for other in above):
            continue
        kind = KINDS[start[1][:3].lower()]
        found.append(
            Caption(
                kind,
                start[2],
                caption_lines(line, start.end(), page, kind),
                start.end(),
                (start[1], mark, line.opening.font),
            )
        )
    return found


def starts_body(line: Line, near: list[Line], kind: ExhibitKind) -> bool:
    """Whether a line right under a caption is a table's first row or an algorithm's first step."""
    if kind == "algorithm":
        return bool(re.match(r"\d|Require|Input|Data", line.text))
    beside = (other for other in near if abs(other.baseline - line.baseline) < 1 and other.column == line.column)
    has_neighbour = any(0 < other.rect.x0 - line.rect.x1 < 12 * line.size and not is_wordy(other) for other in beside)
    wide_gaps = sum(gap > 1.1 for gap in line.gaps.values())
    return kind == "table" and not is_wordy(line) and (wide_gaps > 0 or has_neighbour)


def caption_lines(first: Line, text_start: int, page: Page, kind: ExhibitKind) -> list[Line]:
    lines, bare = [first], text_start == len(first.text)
    later = sorted(
        (line for line in page.lines if line.baseline > first.baseline - 1 and line is not first),
        key=lambda line: (round(line.baseline), line.rect.x0),
    )
    extent = first.rect
    for line in later:
        last = lines[-1]
        if line.baseline - last.baseline > 2 * first.size * page.spacing:
            break
        if abs(line.baseline - last.baseline) < 0.4 * first.size:
            within = line.rect.x0 < extent.x1 or (
                bare and len(lines) == 1 and line.rect.x0 < last.rect.x1 + 4 * first.size
            )
            if within and line.rect.x0 > last.rect.x0 and not CAPTION.match(line.text):
                lines.append(line)
                extent = union([extent, line.rect])
            continue
        if line.rect.shared_width(extent) <= 0 or len(line.text) < 3:
            continue
        after_label = bare and len(lines) == 1
        flush = line.rect.x0 < first.rect.x0 + 2 or abs(line.rect.x0 - first.edges[text_start]) < 3
        centred = abs(line.rect.x0 + line.rect.x1 - extent.x0 - extent.x1) < 8
        alike = abs(line.size - last.size) < 0.1 * last.size or after_label or line.text.isupper()
        close = line.baseline - last.baseline < (1.9 if after_label else 1.42) * page.spacing * max(
            first.size, line.size
        )
        ended = last.rect.x1 < extent.x1 - 4 * last.size and last.text.endswith(".") and kind != "figure"
        is_next = CAPTION.match(line.text) and line.opening != last.style
        if not (alike and close and (flush or centred)) or ended or is_next or starts_body(line, later, kind):
            break
        lines.append(line)
        extent = union([extent, line.rect])
    return lines
