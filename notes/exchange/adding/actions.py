"""Adding papers in order to read them."""

from typing import IO

from notes.passes.reading.reading_list import Intent, put_on_list
from readings.papers.intake.arrivals import Added
from readings.papers.intake.new_papers import add_identifiers, add_pdf, add_records
from readings.site.refusals import Refused
from readings.sources.errors import FinalError
from readings.sources.identifiers import Refusal, read_paste
from readings.sources.record import Record
from readings.teams.access import Viewer


def add_pasted(*, viewer: Viewer, text: str, intent: Intent) -> tuple[list[Added], list[Refusal]]:
    """With neither papers nor refusals, the text is mere words."""
    try:
        paste = read_paste(text)
    except FinalError as error:
        raise Refused(str(error)) from error
    added = add_identifiers(viewer=viewer, identifiers=paste.identifiers) if paste.identifiers else []
    return [put_on_list(viewer=viewer, added=one, intent=intent) for one in added], paste.refused


def add_upload(*, viewer: Viewer, content: IO[bytes], name: str, intent: Intent) -> Added:
    return put_on_list(viewer=viewer, added=add_pdf(viewer=viewer, content=content, name=name), intent=intent)


def add_typed(*, viewer: Viewer, record: Record, intent: Intent) -> Added:
    [added] = add_records(viewer=viewer, records=[record])
    return put_on_list(viewer=viewer, added=added, intent=intent)
