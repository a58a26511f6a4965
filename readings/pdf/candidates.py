"""Lines that could be headings, by their looks alone."""

import re
from dataclasses import dataclass

from readings.pdf.layout import ROW_NEIGHBOUR_EMS, SAME_BASELINE_POINTS, WORD, Page, is_just_below
from readings.pdf.lines import Line, Style
from readings.pdf.model import Role
from readings.pdf.text import Joiner, plain

NUMBER = r"\d{1,2}(?:\.\d{1,2}){0,3}|[IVX]{1,5}(?=\.)|[A-Z](?:\.\d{1,2}){0,3}"
NUMBERED = re.compile(rf"({NUMBER})(?:\.? \|? ?|\.(?=[A-Z][a-z]))(?=[^\W_]|[“\"])")
NUMBER_ALONE = re.compile(r"(?:\d{1,2}|[IVX]{1,5}|[A-Z])(?:\.\d{1,2}){0,3}\.?")
# Matched against a title's `plain` form.
REFERENCES = re.compile(r"references(andnotes|cited)?|reference(list)?|bibliography|(literature|works)cited")

MIN_CAPITALS_PER_LOWER_CASE = 3
MAX_FURTHER_HEADING_LINES = 4
MAX_HEADING_CHARACTERS = 160
MAX_HEADING_WIDE_SPACES = 2  # with more, a line that is not large is a table's row
MAX_HEADING_LEADING_EMS = 1.45
MAX_GAP_AFTER_NUMBER_EMS = 4
# To the body's size.
MIN_HEADING_SIZE_RATIO = 0.78
LARGE_HEADING_SIZE_RATIO = 1.08
FULL_LINE_CHARACTERS = 80  # a line this long needs more than another font to stand out


Look = tuple[str, int, bool]  # font, size in half points, and whether in capitals


@dataclass(eq=False)
class Heading:
    lines: list[Line]
    number: str
    title: str
    level: int = 1
    role: Role | None = None
    run_in: bool = False

    @property
    def look(self) -> Look:
        # How a heading opens is steadier than how it goes on, which may be in a formula's or a name's own font.
        line = next(line for line in self.lines if not NUMBER_ALONE.fullmatch(line.text) or line is self.lines[-1])
        return line.opening.font, round(line.opening.size * 2), in_capitals(self.title) and not line.opening.bold


def in_capitals(text: str) -> bool:
    return sum(map(str.isupper, text)) > MIN_CAPITALS_PER_LOWER_CASE * sum(map(str.islower, text))


def candidates_on(page: Page, body: Style, joiner: Joiner) -> list[Heading]:
    """Short lines that stand by themselves in a style that is not the body's."""
    found = []
    used: set[Line] = set()
    for at, line in enumerate(page.lines):
        if line in used:
            continue
        lines, rest = [line], page.lines[at + 1 : at + 1 + MAX_FURTHER_HEADING_LINES]
        if NUMBER_ALONE.fullmatch(line.text) and rest and is_beside(line, rest[0], MAX_GAP_AFTER_NUMBER_EMS):
            lines.append(rest.pop(0))
        last = lines[-1]
        if re.fullmatch(r"(?i)a b s t r a c t", last.text):  # letter-spaced
            found.append(Heading(lines, "", "Abstract"))
            continue
        name = plain(last.text)
        is_known = (
            (REFERENCES.fullmatch(name) or name == "abstract") and last.text[0].isupper() and last.text[-1] != "."
        )
        if (
            not (is_known or stands_out(last, body))
            or not WORD.search(last.text)
            or (len(last.gaps) > MAX_HEADING_WIDE_SPACES and last.size < LARGE_HEADING_SIZE_RATIO * body.size)
        ):
            continue
        if at and is_beside(page.lines[at - 1], line, ROW_NEIGHBOUR_EMS) and not is_known:
            continue
        while rest and not is_known and wraps(lines[-1], rest[0], body, page.spacing):
            lines.append(rest.pop(0))
        used.update(lines)
        text = joiner.text_of(lines)
        if len(text) > MAX_HEADING_CHARACTERS or (
            rest and is_beside(lines[-1], rest[0], ROW_NEIGHBOUR_EMS) and not is_known
        ):
            continue
        numbered = NUMBERED.match(text)
        if numbered and numbered[0] == "A " and 1 not in line.gaps and line.text != "A":
            numbered = None  # the article, unless a wide space follows it
        title = text[numbered.end() :] if numbered else text
        if not title[0].islower() or numbered:
            found.append(Heading(lines, numbered[1] if numbered else "", title.rstrip(".: ") or title))
    return found


def stands_out(line: Line, body: Style) -> bool:
    if line.size < MIN_HEADING_SIZE_RATIO * body.size:
        return False
    if (
        line.size > LARGE_HEADING_SIZE_RATIO * body.size
        or in_capitals(line.text)
        or (line.style.bold and line.opening.bold)
    ):
        return True
    return line.style.font != body.font and len(line.text) < FULL_LINE_CHARACTERS and not line.text.endswith((".", ","))


def is_beside(left: Line, right: Line, ems: float) -> bool:
    near = 0 < right.rect.x0 - left.rect.x1 < ems * right.size
    return near and left.column == right.column and abs(left.baseline - right.baseline) < SAME_BASELINE_POINTS


def wraps(line: Line, following: Line, body: Style, spacing: float) -> bool:
    alike = following.style == line.style and following.text.isupper() == line.text.isupper()
    numbered = NUMBERED.match(following.text) and not following.text.startswith("A ")
    close = is_just_below(following, line, MAX_HEADING_LEADING_EMS * spacing)
    return alike and stands_out(following, body) and close and not numbered
