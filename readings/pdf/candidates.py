"""Lines that could be headings, by their looks alone."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from readings.pdf.layout import ROW_NEIGHBOUR_EMS, SAME_BASELINE_POINTS, WORD, Page, is_just_below
from readings.pdf.lines import Line, Style
from readings.pdf.model import Role
from readings.pdf.text import Joiner, plain

NUMBER = r"\d{1,2}(?:\.\d{1,2}){0,3}|[IVX]{1,5}(?=\.)|[IVX]{2,5}(?= [A-Z])|[A-Z](?:\.\d{1,2}){0,3}"
NUMBERED = re.compile(
    rf"(?:§ ?|(?i:section) )?({NUMBER})(?:\.? \|? ?|(?<=(?i:section) \d): |\.(?=[A-Z][a-z]))(?=[^\W_]|[“\"‘(])"
)
NUMBER_ALONE = re.compile(r"(?:\d{1,2}|[IVX]{1,5}|[A-Z])(?:\.\d{1,2}){0,3}\.?")
ROMAN = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII", "XIII", "XIV", "XV"]
# Patterns for a title's `plain` form.
APPENDIX = re.compile(r"(technical|online)?appendi(x|ces).*|supplement(ary|al)(material|information)s?.*")
METHODS = re.compile(r"(online|materials?and)?methods?")
USUAL = re.compile(
    rf"introduction|background|relatedworks?|{METHODS.pattern}|methodology|experiments|results(anddiscussion)?"
    r"|discussion|conclusions?|limitations"
)
REFERENCES = re.compile(r"references(andnotes|cited)?|reference(list)?|bibliography|(literature|works)cited")
NOT_A_HEADING = re.compile(r"(?i:fig(?:ure|\.)|table|algorithm) ?(?:\d+|[IVX]+)(?:[.:|]| [A-Z|]|$)|[(•]")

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


class Look(NamedTuple):
    font: str
    size: int  # in half points
    in_capitals: bool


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
        capitals = in_capitals(" ".join(one.text for one in self.lines)[len(self.number) :])
        return Look(line.opening.font, round(line.opening.size * 2), capitals and not line.opening.bold)


def in_capitals(text: str) -> bool:
    return sum(map(str.isupper, text)) > MIN_CAPITALS_PER_LOWER_CASE * sum(map(str.islower, text))


def candidates_on(page: Page, body: Style, joiner: Joiner) -> list[Heading]:
    """Short lines that stand by themselves in a style that is not the body's."""
    found = []
    used: set[Line] = set()
    for at, line in enumerate(page.lines):
        if line in used:
            continue
        lines, rest = opening_at(page, at)
        last = lines[-1]
        name = plain(last.text)
        if name == "abstract" and " " in last.text:  # letter-spaced
            found.append(Heading(lines, "", "Abstract"))
            continue
        is_known = (
            (REFERENCES.fullmatch(name) or name == "abstract") and last.text[0].isupper() and last.text[-1] != "."
        )
        if (
            not (is_known or stands_out(last, body))
            or not (WORD.search(last.text) or is_large_and_numbered(lines, body))
            or (len(last.gaps) > MAX_HEADING_WIDE_SPACES and last.size < LARGE_HEADING_SIZE_RATIO * body.size)
        ):
            continue
        if at and is_beside(page.lines[at - 1], line, ROW_NEIGHBOUR_EMS) and not is_known:
            continue
        while rest and not is_known and wraps(lines[-1], rest[0], body, page.spacing):
            lines.append(rest.pop(0))
        used.update(lines)
        if sum(len(one.text) for one in lines) > MAX_HEADING_CHARACTERS or (
            rest and is_beside(lines[-1], rest[0], ROW_NEIGHBOUR_EMS) and not is_known
        ):
            continue
        heading = make_heading(lines, joiner)
        if (heading.number or not heading.title[0].islower()) and not NOT_A_HEADING.match(heading.title):
            found.append(heading)
    return found


def is_large_and_numbered(lines: list[Line], body: Style) -> bool:
    """Such a heading needs no word, only a letter, as in "3 Q&A"."""
    numbered = re.match(r"\d\.? [^\W\d_]", " ".join(line.text for line in lines))
    return bool(numbered) and lines[0].opening.size > LARGE_HEADING_SIZE_RATIO * body.size


def opening_at(page: Page, at: int) -> tuple[list[Line], list[Line]]:
    """A line, with the words beside it if it is only a number; and the lines that could carry it on."""
    lines, rest = [page.lines[at]], page.lines[at + 1 : at + 1 + MAX_FURTHER_HEADING_LINES]
    if NUMBER_ALONE.fullmatch(lines[0].text) and rest and is_beside(lines[0], rest[0], MAX_GAP_AFTER_NUMBER_EMS):
        lines.append(rest.pop(0))
    return lines, rest


def heading_at(page: Page, at: int, body: Style, joiner: Joiner) -> Heading:
    """The heading that starts with a line, whatever it looks like."""
    lines, rest = opening_at(page, at)
    while rest and wraps(lines[-1], rest[0], body, page.spacing):
        lines.append(rest.pop(0))
    return make_heading(lines, joiner)


def make_heading(lines: list[Line], joiner: Joiner) -> Heading:
    text = joiner.join([without_false_spaces(line) for line in lines])
    numbered = NUMBERED.match(text)
    if numbered and numbered[0] == "A " and 1 not in lines[0].gaps and lines[0].text != "A":
        numbered = None  # the article, unless a wide space follows it
    title = text[numbered.end() :] if numbered else text
    return Heading(lines, numbered[1] if numbered else "", title.rstrip(".: ") or title)


MAX_FALSE_SPACE_EMS = 0.2
MAX_FALSE_SPACE_SHARE = 0.55  # of the line's widest


def without_false_spaces(line: Line, end: int | None = None) -> str:
    """The line's text, up to `end`. Small capitals are often spaced out, which reads as a space after a large one."""
    text = line.text[:end]
    widths = {at: line.edges[at + 1] - line.edges[at] for at, char in enumerate(text) if char == " "}
    limit = min(MAX_FALSE_SPACE_EMS * line.size, MAX_FALSE_SPACE_SHARE * max(widths.values(), default=0))
    false = {
        at for at, width in widths.items() if width < limit and re.fullmatch(r"[A-Z-] [A-Z:,-]", text[at - 1 : at + 2])
    }
    return "".join(char for at, char in enumerate(text) if at not in false)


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
    # A line in small capitals has two sizes, of which either may prevail.
    alike = alike or (in_capitals(line.text) and following.text.isupper() and _sizes_cross(line, following))
    numbered = NUMBERED.match(following.text) and not following.text.startswith("A ")
    close = is_just_below(following, line, MAX_HEADING_LEADING_EMS * spacing)
    return alike and stands_out(following, body) and close and not numbered


def _sizes_cross(line: Line, following: Line) -> bool:
    return line.opening != line.style and {following.opening, following.style} <= {line.opening, line.style}
