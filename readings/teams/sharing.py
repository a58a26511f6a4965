"""Making, sharing and trashing the Scope of a reading or note."""

from uuid import UUID, uuid4

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone

from readings.site.refusals import Refused
from readings.teams.access import Viewer
from readings.teams.models import Scope
from readings.teams.signals import scope_changed


def open_scope(
    *, viewer: Viewer, library_id: UUID, kind: str, title: str, paper_id: UUID | None = None, pk: UUID | None = None
) -> Scope:
    viewer.require_writer(library_id)
    shared = viewer.memberships[library_id].shares_by_default
    return Scope.objects.create(
        pk=pk or uuid4(),
        kind=kind,
        library_id=library_id,
        author=viewer.user,
        title=title,
        paper_id=paper_id,
        shared=shared,
    )


@transaction.atomic
def set_shared(*, scope: Scope, shared: bool, viewer: Viewer) -> None:
    if scope.author_id != viewer.user.pk:
        raise PermissionDenied("Only its author decides who sees this.")
    if scope.team_editable and not shared:
        raise Refused("A team note holds other people's words too, so it stays shared.")
    scope.shared = shared
    scope.save(update_fields=["shared"])
    scope_changed.send(Scope, scope=scope)


@transaction.atomic
def set_trashed(*, scope: Scope, trashed: bool) -> None:
    scope.trashed_at = timezone.now() if trashed else None
    scope.save(update_fields=["trashed_at"])
    scope_changed.send(Scope, scope=scope)
