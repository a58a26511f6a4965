"""Corrections to what was extracted. They are the library's, not one reader's, and outlast a new extraction."""

from collections.abc import Mapping

from django.db import transaction

from notes.passes.checklists.actions import exhibit_named
from notes.passes.highlights.places import Place
from notes.passes.pane.outline import ROLE_CHOICES, outline_rows
from readings.papers.models import Exhibit, Paper, PaperFile
from readings.site.refusals import Refused

LONGEST_HEADING = 200
LONGEST_CAPTION = 5_000


@transaction.atomic
def correct_sections(*, file: PaperFile, titles: Mapping[str, str], roles: Mapping[str, str]) -> None:
    """Store titles and roles, each by its section's key, where they differ from what is shown now."""
    file.refresh_from_db(fields=["corrections"], from_queryset=PaperFile.objects.select_for_update())
    for row in outline_rows(file):
        role = roles.get(row.key, row.role)
        if role not in ROLE_CHOICES:
            raise Refused(f"“{role}” is not a part of a paper.")
        title = " ".join(titles.get(row.key, row.title).split()) or row.found.title
        changes = {"role": role} if role != row.role else {}
        if title != row.title:
            changes["title"] = _heading(title)
        if changes:
            file.corrections.setdefault("sections", {}).setdefault(row.key, {}).update(changes)
    file.save(update_fields=["corrections"])


@transaction.atomic
def add_heading(*, paper: Paper, place: Place) -> None:
    file = _file_of(paper, place)
    file.refresh_from_db(fields=["corrections"], from_queryset=PaperFile.objects.select_for_update())
    heading = {"title": _heading(place.quote), "page": place.page, "box": place.boxes[0].box}
    file.corrections.setdefault("headings", []).append(heading)
    file.save(update_fields=["corrections"])


def crop_exhibit(*, exhibit: Exhibit, place: Place) -> None:
    _correct(exhibit, file=_file_of(exhibit.paper, place), page=place.page, box=list(place.boxes[0].box))


@transaction.atomic
def add_exhibit(*, paper: Paper, kind: str, label: str, place: Place) -> Exhibit:
    """A missed figure or table. Under a name that the paper already has, it takes that one's picture's place."""
    exhibit = exhibit_named(paper=paper, kind=kind, label=label)
    crop_exhibit(exhibit=exhibit, place=place)
    _correct(exhibit, hidden=False)
    return exhibit


def correct_caption(*, exhibit: Exhibit, caption: str) -> None:
    if len(caption) > LONGEST_CAPTION:
        raise Refused(f"A caption holds up to {LONGEST_CAPTION:,} characters.")
    _correct(exhibit, caption=" ".join(caption.split()))


def hide_exhibit(*, exhibit: Exhibit, hidden: bool) -> None:
    _correct(exhibit, hidden=hidden)


def _correct(exhibit: Exhibit, **values: object) -> None:
    changed = [name for name, value in values.items() if getattr(exhibit, name) != value]
    # A box means nothing without its page and its file, so the three are corrected together.
    for name in values if changed else ():
        setattr(exhibit, name, values[name])
        exhibit.corrected = sorted({*exhibit.corrected, name})
    exhibit.save(update_fields=[*changed, "corrected"])


def _file_of(paper: Paper, place: Place) -> PaperFile:
    file = paper.file
    if not file or file.pk != place.file:
        raise Refused("The paper has a new PDF since this page was opened. Reload the page.")
    if not place.boxes or place.boxes[0].page > (file.pages or place.boxes[0].page):
        raise Refused("That place is on no page of this PDF.")
    left, top, right, bottom = place.boxes[0].box
    if min(right - left, bottom - top) < 0.005:
        raise Refused("That box is too small. Drag a larger one.")
    return file


def _heading(title: str) -> str:
    if not 0 < len(title) <= LONGEST_HEADING:
        raise Refused(f"A heading has between 1 and {LONGEST_HEADING} characters.")
    return title
