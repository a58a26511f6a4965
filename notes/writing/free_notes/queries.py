from typing import Any
from uuid import UUID

from django.db.models import F, Q, QuerySet
from django.shortcuts import get_object_or_404

from notes.writing.texts.models import NOTE_BODY, Text
from notes.writing.texts.targets import folded
from readings.teams.access import Viewer
from readings.teams.models import Scope

SHELVES = {"": "All", "mine": "Mine", "team": "Team notes", "others": "Shared with me"}
ORDERS = {"": "Last edited", "title": "Title"}


def visible_notes(viewer: Viewer) -> QuerySet[Scope]:
    """In all the viewer's libraries."""
    return viewer.scopes().filter(kind=Scope.Kind.NOTE)


def get_note(viewer: Viewer, note_id: UUID, *, to_edit: bool = False) -> Scope:
    note = Scope.objects.filter(pk=note_id, kind=Scope.Kind.NOTE).select_related("author").first()
    return viewer.check(note, to_edit=to_edit)


def trashed_notes(viewer: Viewer) -> QuerySet[Scope]:
    """Those that the viewer could bring back: their own, and the team's."""
    libraries = [pk for pk in viewer.library_ids if viewer.writes_in(pk)]
    notes = Scope.objects.filter(kind=Scope.Kind.NOTE, library_id__in=libraries).exclude(trashed_at=None)
    return notes.filter(Q(author_id=viewer.user.pk) | Q(team_editable=True)).order_by("-trashed_at")


def get_trashed_note(viewer: Viewer, note_id: UUID) -> Scope:
    return get_object_or_404(trashed_notes(viewer), pk=note_id)


def listed_notes(viewer: Viewer, *, shelf: str = "", words: str = "", order: str = "") -> QuerySet[Text, Any]:
    """Rows for the list of the current library's notes."""
    mine, team = Q(scope__author_id=viewer.user.pk), Q(scope__team_editable=True)
    on_the_shelf = {"mine": mine & ~team, "team": team, "others": ~mine & ~team}.get(shelf, Q())
    texts = Text.objects.filter(viewer.sees("scope"), on_the_shelf, scope__library=viewer.library, slot=NOTE_BODY)
    if words or order == "title":
        named = [Q(scope__names__folded__contains=word) for word in folded(words).split()[:8]]
        texts = texts.filter(*named, scope__names__current=True).annotate(name=F("scope__names__folded"))
    return texts.order_by("name" if order == "title" else "-updated_at", "-scope_id").values(
        "scope_id",
        "excerpt",
        "updated_at",
        title=F("scope__title"),
        shared=F("scope__shared"),
        team=F("scope__team_editable"),
        author_id=F("scope__author_id"),
        author_name=F("scope__author__full_name"),
        author_username=F("scope__author__username"),
    )
