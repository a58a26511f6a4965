from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import transaction

from notes.writing.markup.rendering import Rendered, storable
from notes.writing.texts.actions import save_text
from notes.writing.texts.derived import derive_again
from notes.writing.texts.models import NOTE_BODY
from readings.site.refusals import Refused
from readings.teams.access import Viewer
from readings.teams.models import Scope
from readings.teams.sharing import open_scope
from readings.teams.signals import scope_changed

LONGEST_TITLE = 300


@transaction.atomic
def create_note(
    *,
    viewer: Viewer,
    title: str,
    body: str = "",
    library_id: UUID | None = None,
    team: bool = False,
    note_id: UUID | None = None,
    rendered: Rendered | None = None,
) -> Scope:
    """In the viewer's current library unless another is named. Every member can edit a team note."""
    library_id = library_id or viewer.library.pk
    note = open_scope(viewer=viewer, library_id=library_id, kind=Scope.Kind.NOTE, title=_acceptable(title), pk=note_id)
    if team:
        note.shared = note.team_editable = True
        note.save(update_fields=["shared", "team_editable"])
    scope_changed.send(Scope, scope=note)
    save_text(scope=note, slot=NOTE_BODY, body=body, by=viewer.user, rendered=rendered)
    return note


@transaction.atomic
def begin_note(*, viewer: Viewer, title: str, library_id: UUID, team: bool) -> Scope:
    """An empty note. Asking twice gives the same one, until it is written in."""
    mine = viewer.scopes().filter(kind=Scope.Kind.NOTE, library_id=library_id, author_id=viewer.user.pk)
    alike = mine.filter(title=_acceptable(title), shared=team, team_editable=team)
    empty = alike.exclude(texts__body__gt="").first()
    return empty or create_note(viewer=viewer, library_id=library_id, title=title, team=team)


def rename_note(*, note: Scope, title: str) -> None:
    with transaction.atomic():
        note.title = _acceptable(title)
        note.save(update_fields=["title"])
        scope_changed.send(Scope, scope=note)
    # The search index has the title beside the text.
    for text in note.texts.filter(slot=NOTE_BODY):
        derive_again(text)


@transaction.atomic
def give_to_team(*, note: Scope, viewer: Viewer) -> None:
    if note.author_id != viewer.user.pk:
        raise PermissionDenied("Only its author can make this a team note.")
    note.shared = note.team_editable = True
    note.save(update_fields=["shared", "team_editable"])
    scope_changed.send(Scope, scope=note)


def _acceptable(title: str) -> str:
    title = " ".join(storable(title).split())
    if not title:
        raise Refused("A note needs a title.")
    if len(title) > LONGEST_TITLE:
        raise Refused(f"This title has {len(title):,} characters, and the limit is {LONGEST_TITLE}.")
    return title
