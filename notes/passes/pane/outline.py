"""A file's sections, with the readers' corrections laid over what was extracted."""

from dataclasses import dataclass, replace
from typing import Any, get_args

from notes.passes.highlights.places import letters
from readings.papers.models import PaperFile
from readings.pdf.model import Box, Role, Section, Span

NO_HEADING = "no-heading"
ROLE_CHOICES = {"": "Body", **{role: role.capitalize() for role in get_args(Role)}, NO_HEADING: "Not a heading"}


@dataclass(frozen=True)
class Row:
    """A heading as it was found, with the title and role that it has now."""

    key: str
    found: Section
    title: str
    role: str


def key_of(section: Section) -> str:
    """What a correction is filed under. A new extraction may shift a heading's place in the list, but not this."""
    return f"{section.page}-{letters(section.number + section.title)[:60]}"


def spans_of(found: list[dict[str, Any]]) -> tuple[Span, ...]:
    return tuple(Span(span["page"], tuple(span["box"])) for span in found)


def uncorrected_sections(file: PaperFile) -> list[Section]:
    """The extracted headings, and those that a reader pointed out."""
    sections = [
        Section(**{**found, "spans": spans_of(found["spans"])}) for found in file.extraction.get("sections", ())
    ]
    for added in file.corrections.get("headings", ()):
        if not any(s.page == added["page"] and letters(s.title) == letters(added["title"]) for s in sections):
            _insert(sections, added["title"], added["page"], tuple(added["box"]))
    return sections


def sections_of(file: PaperFile) -> list[Section]:
    corrections = file.corrections.get("sections", {})
    sections: list[Section] = []
    inherited: tuple[int, Role | None] | None = None
    for section in uncorrected_sections(file):
        correction = corrections.get(key_of(section), {})
        if correction.get("role") == NO_HEADING:
            if sections:
                sections[-1] = replace(sections[-1], spans=sections[-1].spans + section.spans)
            continue
        if inherited and section.level <= inherited[0]:
            inherited = None
        if "role" in correction:
            inherited = (section.level, correction["role"] or None)
        role = inherited[1] if inherited else section.role
        sections.append(replace(section, title=correction.get("title", section.title), role=role))
    return sections


def outline_rows(file: PaperFile) -> list[Row]:
    """Every heading, those that a reader struck out included."""
    shown = {(section.page, section.y, section.number): section for section in sections_of(file)}
    rows = []
    for found in uncorrected_sections(file):
        now = shown.get((found.page, found.y, found.number))
        rows.append(Row(key_of(found), found, (now or found).title, (now.role or "") if now else NO_HEADING))
    return rows


def _insert(sections: list[Section], title: str, page: int, box: Box) -> None:
    """Add a heading. It takes the rest of the text of the section that it stands in."""
    left, top, _, bottom = box
    heading = Section(title, "", 1, page, top, spans=(Span(page, (0, top, 1, 1)),), heading_box=box)
    for index, section in enumerate(sections):
        for at, span in enumerate(section.spans):
            x0, y0, x1, y1 = span.box
            if span.page == page and x0 <= left + 0.01 <= x1 and y0 <= (top + bottom) / 2 <= y1:
                before = (*section.spans[:at], Span(page, (x0, y0, x1, max(top, y0))))
                after = (Span(page, (x0, top, x1, y1)), *section.spans[at + 1 :])
                sections[index : index + 1] = [replace(section, spans=before), replace(heading, spans=after)]
                return
    sections.insert(sum((section.page, section.y) <= (page, top) for section in sections), heading)
