"""Adding papers in order to read them: each goes on the reader's list, with their goal, tags and reason."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import IO

from django.db import transaction

from notes.method.passes import GOALS
from notes.method.prompts import PROMPTS
from notes.passes.actions import start_reading
from notes.texts.actions import save_text
from notes.texts.folio import Folio
from readings.papers.adding import add_identifiers, add_pdf
from readings.papers.intake import Added
from readings.papers.saving import fresh
from readings.papers.tags import tag_papers
from readings.site.refusals import Refused
from readings.sources.errors import FinalError
from readings.sources.identifiers import Refusal, read_paste
from readings.teams.access import Viewer

LONGEST_REASON = 10_000


@dataclass(frozen=True)
class Intent:
    goal: str = "know"
    tags: Sequence[str] = ()
    why: str = ""

    def __post_init__(self) -> None:
        if self.goal not in GOALS:
            raise Refused(f"The goal must be one of {', '.join(GOALS)}.")
        if len(self.why) > LONGEST_REASON:
            raise Refused(f"Say why you add it in at most {LONGEST_REASON:,} characters.")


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


@transaction.atomic
def put_on_list(*, viewer: Viewer, added: Added, intent: Intent) -> Added:
    """A reading that exists keeps its goal and its words."""
    paper = fresh(added.paper)  # A job may already have found that it is a paper of the library.
    reading = start_reading(viewer=viewer, paper=paper, goal=intent.goal)
    tag_papers(papers=[paper], names=intent.tags)
    slot, why = PROMPTS["why"].slot, intent.why.strip()
    if why and why not in (earlier := Folio(viewer, reading.scope).body(slot)):
        save_text(scope=reading.scope, slot=slot, body=f"{earlier}\n\n{why}".strip(), by=viewer.user)
    return Added(paper, added.new)
