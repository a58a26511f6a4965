"""Putting a paper on a reader's list, with their goal, tags and reason."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction

from notes.passes.method.passes import GOALS
from notes.passes.method.prompts import PROMPTS
from notes.passes.reading.actions import start_reading
from notes.writing.texts.actions import save_text
from notes.writing.texts.folio import Folio
from readings.papers.intake.arrivals import Added
from readings.papers.saving import fresh
from readings.papers.tags import tag_papers
from readings.site.refusals import Refused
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
