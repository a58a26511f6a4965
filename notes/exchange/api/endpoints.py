"""Each endpoint loads through the same queries, and writes through the same actions, as the pages do."""

from typing import Annotated, Any
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet, prefetch_related_objects
from django.http import Http404, HttpResponse
from ninja import Field, Router, Schema, Status
from ninja.pagination import LimitOffsetPagination, paginate

from notes.evidence.summaries.actions import set_verdict
from notes.exchange.adding.actions import add_pasted
from notes.exchange.api import schemas
from notes.exchange.api.errors import FAILURES
from notes.exchange.api.tokens import ApiRequest, viewer_in
from notes.library.graph.queries import Graph, library_map, neighbourhood
from notes.library.search.queries import matching_papers
from notes.passes.reading import actions as passes
from notes.passes.reading.models import Reading
from notes.passes.reading.queries import get_reading, visible_readings
from notes.passes.reading.reading_list import Intent
from notes.writing.free_notes import actions as free_notes
from notes.writing.free_notes.queries import get_note, visible_notes
from notes.writing.texts.actions import Conflict, save_text
from notes.writing.texts.models import LONGEST_SLOT, Text
from notes.writing.texts.slots import describe
from readings.papers.models import Paper
from readings.papers.queries import get_paper, kept_ids, shelved_papers
from readings.papers.tags import parse_tags
from readings.site.failures import api_failure
from readings.sources.identifiers import Refusal
from readings.teams import sharing
from readings.teams.models import Membership, Scope

router = Router()


class Pages(LimitOffsetPagination):
    class Input(Schema):
        limit: Annotated[int, Field(ge=1, le=200)] = 50
        offset: Annotated[int, Field(ge=0, le=10**9)] = 0


def answers(schema: Any, status: int = 200) -> dict[int, Any]:
    return {status: schema, **FAILURES}


@router.get("/libraries", response=answers(list[schemas.LibraryOut]), tags=["libraries"])
def libraries(request: ApiRequest) -> list[Membership]:
    """Other endpoints take one of these as `library`. Without it they use the token's own, which is the `default`."""
    return list(request.auth.memberships.values())


@router.get("/papers", response=answers(list[schemas.PaperOut]), tags=["papers"])
@paginate(Pages)
def papers(request: ApiRequest, library: UUID | None = None, search: str = "") -> QuerySet[Paper] | list[Paper]:
    """The oldest first; with `search`, which is read as in the search box, the best match first."""
    viewer = viewer_in(request, library)
    if not search:
        return shelved_papers(viewer).prefetch_related("tags").order_by("added_at", "pk")
    prefetch_related_objects(found := matching_papers(viewer, search), "tags")
    return found


@router.post("/papers", response=answers(schemas.AddedOut), tags=["papers"], url_name="papers")
def add_papers(request: ApiRequest, given: schemas.PapersIn, library: UUID | None = None) -> dict[str, Any]:
    """It answers at once. A paper's `state` says when its details and its PDF have arrived."""
    viewer = viewer_in(request, library)
    viewer.require_writer(viewer.library.pk)
    intent = Intent(given.goal, parse_tags(",".join(given.tags)), given.why)
    added, refused = add_pasted(viewer=viewer, text="\n".join(given.items), intent=intent)
    if not (added or refused):
        refused = [Refusal(item, "This is neither an arXiv ID nor a DOI.") for item in given.items]
    return {"papers": [one.paper for one in added], "refused": refused}


@router.get("/papers/{uuid:paper_id}", response=answers(schemas.PaperOut), tags=["papers"])
def paper(request: ApiRequest, paper_id: UUID) -> Paper:
    return get_paper(request.auth, paper_id)


@router.get("/readings", response=answers(list[schemas.ReadingOut]), tags=["readings"])
@paginate(Pages)
def readings(request: ApiRequest, library: UUID | None = None, paper: UUID | None = None) -> QuerySet[Reading]:
    """Your own, and those that teammates share."""
    where = Q(paper_id__in=kept_ids([paper])) if paper else Q(library=viewer_in(request, library).library, listed=True)
    return visible_readings(request.auth).filter(where).select_related("scope", "reader").order_by("scope__created_at")


@router.post("/readings", response=answers(schemas.WholeReadingOut), tags=["readings"], url_name="readings")
def start_reading(request: ApiRequest, given: schemas.ReadingIn) -> Reading:
    """Gives your reading of the paper, and begins it if there is none."""
    return passes.start_reading(viewer=request.auth, paper=get_paper(request.auth, given.paper_id), goal=given.goal)


@router.get("/readings/{uuid:reading_id}", response=answers(schemas.WholeReadingOut), tags=["readings"])
def reading(request: ApiRequest, reading_id: UUID) -> Reading:
    return get_reading(request.auth, reading_id)


@router.patch(
    "/readings/{uuid:reading_id}", response=answers(schemas.WholeReadingOut), tags=["readings"], url_name="reading"
)
@transaction.atomic
def change_reading(request: ApiRequest, reading_id: UUID, given: schemas.ReadingChange) -> Reading:
    mine = get_reading(request.auth, reading_id, to_edit=True)
    if given.goal:
        passes.set_goal(reading=mine, goal=given.goal)
    if given.shared is not None:
        sharing.set_shared(scope=mine.scope, shared=given.shared, viewer=request.auth)
    if given.cite is not None:
        passes.set_cite(reading=mine, cite=given.cite)
    if given.verdict is not None:
        set_verdict(reading=mine, verdict=given.verdict)
    for prompt, choice in given.choices.items():
        passes.choose(reading=mine, prompt=prompt, choice=choice)
    if given.finish_pass:
        passes.decide(reading=mine, number=given.finish_pass.number, decision=given.finish_pass.decision)
    return mine


@router.get("/notes", response=answers(list[schemas.NoteOut]), tags=["notes"])
@paginate(Pages)
def notes(request: ApiRequest, library: UUID | None = None) -> QuerySet[Scope]:
    here = visible_notes(request.auth).filter(library=viewer_in(request, library).library)
    return here.select_related("author").order_by("created_at", "pk")


@router.post("/notes", response=answers(schemas.WholeNoteOut, 201), tags=["notes"], url_name="notes")
def create_note(request: ApiRequest, given: schemas.NoteIn, library: UUID | None = None) -> Status[Scope]:
    return Status(201, free_notes.create_note(viewer=viewer_in(request, library), title=given.title, body=given.body))


@router.get("/notes/{uuid:note_id}", response=answers(schemas.WholeNoteOut), tags=["notes"])
def note(request: ApiRequest, note_id: UUID) -> Scope:
    return get_note(request.auth, note_id)


@router.patch("/notes/{uuid:note_id}", response=answers(schemas.WholeNoteOut), tags=["notes"], url_name="note")
@transaction.atomic
def change_note(request: ApiRequest, note_id: UUID, given: schemas.NoteChange) -> Scope:
    mine = get_note(request.auth, note_id, to_edit=True)
    if given.title is not None:
        free_notes.rename_note(note=mine, title=given.title)
    if given.shared is not None:
        sharing.set_shared(scope=mine, shared=given.shared, viewer=request.auth)
    return mine


@router.delete("/notes/{uuid:note_id}", response=answers(None, 204), tags=["notes"], url_name="note")
def trash_note(request: ApiRequest, note_id: UUID) -> Status[None]:
    """It goes into the trash, from where it can be restored in the browser."""
    sharing.set_trashed(scope=get_note(request.auth, note_id, to_edit=True), trashed=True)
    return Status(204, None)


@router.get("/texts/{uuid:scope_id}/{slot}", response=answers(schemas.TextOut), tags=["texts"])
def text(request: ApiRequest, scope_id: UUID, slot: str) -> Text:
    """`scope_id` is a reading's or a note's ID. Slots are named as in answer.sentence, summary.body or note.body."""
    scope = _with_slot(request.auth.get_scope(scope_id), slot)
    return scope.texts.filter(slot=slot).first() or Text(slot=slot)


@router.put(
    "/texts/{uuid:scope_id}/{slot}",
    response=answers(schemas.TextOut) | {409: schemas.Failure},
    tags=["texts"],
    url_name="text",
)
def write_text(request: ApiRequest, scope_id: UUID, slot: str, given: schemas.TextIn) -> Text | HttpResponse:
    """A change that started from an older version is kept in the history, and answered with 409 and the text."""
    scope = _with_slot(request.auth.get_scope(scope_id, to_edit=True), slot)
    saved = save_text(scope=scope, slot=slot, body=given.body, by=request.auth.user, seen_version=given.version)
    if isinstance(saved, Conflict):
        message = "The text has changed since that version. Yours is kept in its history."
        return api_failure(409, "conflict", message, {"body": saved.text.body, "version": saved.text.version})
    return saved.text


@router.get("/graph", response=answers(schemas.GraphOut), tags=["graph"])
def graph(
    request: ApiRequest, library: UUID | None = None, tag: str = "", paper: UUID | None = None, note: UUID | None = None
) -> Graph:
    """The neighbourhood of a paper or a note; else the map of a tag, or of the library."""
    centre = get_paper(request.auth, paper) if paper else get_note(request.auth, note) if note else None
    if centre is None:
        return library_map(viewer_in(request, library), tag.replace("\0", ""))
    return neighbourhood(request.auth.within(centre.library_id), centre)


def _with_slot(scope: Scope, slot: str) -> Scope:
    if len(slot) > LONGEST_SLOT or describe(scope, slot) is None:
        raise Http404
    return scope
