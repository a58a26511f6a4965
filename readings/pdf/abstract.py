"""Finds the abstract, and tells it from what publishers print beside it and after it."""

import re

from readings.pdf.byline import ORGANISATION
from readings.pdf.candidates import Heading
from readings.pdf.headings import RUN_IN_ABSTRACT
from readings.pdf.layout import is_just_below
from readings.pdf.lines import Line
from readings.pdf.text import Joiner

AFTER_ABSTRACT = re.compile(
    r"(?i:(?:additional )?key ?words|index terms|ccs concepts|categories and subject|acm reference format"
    r"|(?:\d{4} )?mathematics subject class|jel (?:class|code)|(?:table of )?contents$)"
    r"|(?:Date|Correspondence|Contact|DOI):|PACS\b|MSC\b|(?:©|Copyright|c ?[⃝○]) ?(?:©|\d{4}|The Author)"
)
HISTORY = re.compile(r"(?i:article (?:history|info))|(?:Received|Revised|Accepted|Available online|Published)\b.*\d{4}")


def find_abstract(under: dict[Heading | None, list[Line]], title: list[Line]) -> list[Line]:
    """The lines from the abstract's first up to the next heading."""
    for heading, lines in under.items():
        if heading and heading.role == "abstract":
            return lines if heading.run_in else _beneath(heading, lines[len(heading.lines) :])
    return _unheaded([line for line in under[None] if line.page == 1 and line not in title])


def _beneath(heading: Heading, lines: list[Line]) -> list[Line]:
    """Journals set the article's history and keywords in a column to the left, which may start higher."""
    head = heading.lines[0]
    starts = (at for at, line in enumerate(lines) if line.rect.x1 > head.rect.x0 and not HISTORY.match(line.text))
    return lines[next(starts, 0) :]


MIN_ABSTRACT_LINES = 3
MIN_LOWER_CASE_WORDS = 4  # in each of them but the last
ADDRESS_OPENING_CHARACTERS = 25
DATED = re.compile(r"\(Dated: ")  # REVTeX closes the addresses with it


def _unheaded(lines: list[Line]) -> list[Line]:
    """Where nothing is headed "Abstract": the first paragraph of three long lines or more."""
    dates = [at for at, line in enumerate(lines) if DATED.match(line.text)]
    lines = lines[dates[0] + 1 :] if dates else lines
    for at, line in enumerate(lines):
        opening = [one for one in lines[at:] if one.rect.shared_width(line.rect) > 0][:MIN_ABSTRACT_LINES]
        is_text = len(opening) == MIN_ABSTRACT_LINES and all(map(_is_running_text, opening[:-1]))
        alike = all(one.size == line.size for one in opening)
        is_address = 0 in line.raised or ORGANISATION.search(line.text[:ADDRESS_OPENING_CHARACTERS])
        if is_text and alike and not (is_address and _is_mostly_capitalised(line)):
            return lines[at:]
    return []


def _is_running_text(line: Line) -> bool:
    is_wordy = len(re.findall(r"\b[a-z]{2,}", line.text)) >= MIN_LOWER_CASE_WORDS
    is_list_of_names = _is_mostly_capitalised(line) and line.text.count(",") >= MIN_LOWER_CASE_WORDS
    return is_wordy and not is_list_of_names and "@" not in line.text and not HISTORY.match(line.text)


def _is_mostly_capitalised(line: Line) -> bool:
    words = re.findall(r"[^\W\d_]{2,}", line.text)
    return sum(not word.islower() for word in words) > len(words) / 2


SIZE_TOLERANCE_SHARE = 0.05
MAX_STEP_EMS = 4
MAX_LEADING_EMS = 1.6


def abstract_text(lines: list[Line], joiner: Joiner) -> str | None:
    kept = lines[:1]
    for line in lines[1:]:
        first, last = kept[0], kept[-1]
        is_finished = last.text.endswith(".")
        if line.rect.shared_width(first.rect) > 0:
            is_apart = (
                line.baseline - last.baseline > MAX_STEP_EMS * line.size if line.page == last.page else is_finished
            )
            if is_apart or AFTER_ABSTRACT.match(line.text) or HISTORY.match(line.text):
                break
            if _is_as_large(line, first) or (_has_link(line) and is_just_below(line, last, MAX_LEADING_EMS)):
                kept.append(line)
        elif line.rect.x0 > first.rect.x0 and line.style == first.style:  # it may run on in the next column
            if AFTER_ABSTRACT.match(line.text):
                break
            if (last.column != line.column and not is_finished) or _carries_on(line, last, first):
                kept.append(line)
    texts = [line.text for line in kept]
    if kept:  # footnote marks often close an abstract
        texts[-1] = texts[-1][: max((at + 1 for at in range(len(texts[-1])) if at not in kept[-1].raised), default=0)]
    text = re.split(r"(?<=\.) © ?\d{4}", joiner.join(texts))[0]
    opening = RUN_IN_ABSTRACT.match(text)
    return text[opening.end() if opening else 0 :] or None


def _is_as_large(line: Line, first: Line) -> bool:
    return abs(line.size - first.size) < SIZE_TOLERANCE_SHARE * line.size


def _has_link(line: Line) -> bool:
    """A web address may fill most of a line, in a font of another size. A footnote's has a mark before it."""
    return bool(re.search(r"://|github\.", line.text)) and 0 not in line.raised


def _carries_on(line: Line, last: Line, first: Line) -> bool:
    return last.column == line.column != first.column and 0 < line.baseline - last.baseline < MAX_STEP_EMS * line.size
