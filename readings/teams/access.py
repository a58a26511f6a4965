"""The one place that decides who may see and change what."""

from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet, Subquery
from django.http import Http404, HttpRequest
from django_htmx.middleware import HtmxDetails

from readings.teams.models import Library, Membership, Role, Scope, User


@dataclass(frozen=True)
class Viewer:
    """A user with their memberships, loaded once. Every query starts from here."""

    user: User
    memberships: dict[UUID, Membership]
    membership: Membership

    @classmethod
    def of(cls, user: User, library_id: UUID | None = None) -> "Viewer":
        """In `library_id`, which must be one of theirs; else where a fresh visit opens, which any tab may change."""
        viewer = cls.among(user, memberships_of(user))
        if library_id and library_id not in viewer.memberships:
            raise PermissionDenied("You are not a member of this library.")
        return viewer.within(library_id) if library_id else viewer

    @classmethod
    def among(cls, user: User, memberships: dict[UUID, Membership]) -> "Viewer":
        last_chosen = memberships.get(user.current_library_id) if user.current_library_id else None
        return cls(user, memberships, last_chosen or next(iter(memberships.values())))

    @property
    def library(self) -> Library:
        return self.membership.library

    @property
    def library_ids(self) -> list[UUID]:
        return list(self.memberships)

    @property
    def has_several_libraries(self) -> bool:
        return len(self.memberships) > 1

    @cached_property
    def teammates(self) -> dict[int, str]:
        """The names of this library's other members and guests, by their IDs."""
        members = Membership.objects.filter(library_id=self.membership.library_id)
        people = members.values_list("user_id", "user__full_name", "user__username")
        return {pk: full_name or username for pk, full_name, username in people if pk != self.user.pk}

    @property
    def writes_here(self) -> bool:
        return self.writes_in(self.membership.library_id)

    def within(self, library_id: UUID) -> "Viewer":
        """The same viewer, standing in another of their libraries."""
        if library_id not in self.memberships:
            raise Http404
        return Viewer(self.user, self.memberships, self.memberships[library_id])

    def writes_in(self, library_id: UUID) -> bool:
        return library_id in self.memberships and self.memberships[library_id].role != Role.GUEST

    def require_writer(self, library_id: UUID) -> None:
        if not self.writes_in(library_id):
            raise PermissionDenied("A guest can read and comment, but not change this library.")

    def require_owner(self, library_id: UUID) -> None:
        if self.within(library_id).membership.role != Role.OWNER:
            raise PermissionDenied("Only an owner of the library can do this.")

    def sees(self, path: str = "") -> Q:
        """A filter for rows whose Scope, reached through `path`, this viewer may see in any of their libraries."""
        at = f"{path}__" if path else ""
        shared = Q(**{f"{at}shared": True})
        if veiled := self._veiled_papers():
            shared &= ~Q(**{f"{at}paper_id__in": veiled})
        in_reach = Q(**{f"{at}library_id__in": self.library_ids, f"{at}trashed_at": None})
        return in_reach & (Q(**{f"{at}author_id": self.user.pk}) | shared)

    def may_see(self, scope: Scope) -> bool:
        """`sees`, for a scope that is already loaded."""
        if scope.library_id not in self.memberships or scope.trashed_at:
            return False
        return scope.author_id == self.user.pk or (scope.shared and str(scope.paper_id) not in self._veiled_papers())

    def may_edit(self, scope: Scope) -> bool:
        mine = scope.author_id == self.user.pk or scope.team_editable
        return mine and self.may_see(scope) and self.writes_in(scope.library_id)

    def check(self, scope: Scope | None, *, to_edit: bool = False) -> Scope:
        """What may not be seen does not exist (404); what may be seen but not changed is forbidden (403)."""
        if scope is None or not self.may_see(scope):
            raise Http404
        if to_edit and not self.may_edit(scope):
            raise PermissionDenied("Only its author can change this.")
        return scope

    def scopes(self) -> QuerySet[Scope]:
        return Scope.objects.filter(self.sees())

    def get_scope(self, scope_id: UUID, *, to_edit: bool = False) -> Scope:
        return self.check(Scope.objects.filter(pk=scope_id).first(), to_edit=to_edit)

    def _veiled_papers(self) -> list[str]:
        return [paper for membership in self.memberships.values() for paper in membership.veiled_papers]


class ReaderRequest(HttpRequest):
    """A request that has passed the login."""

    user: User
    viewer: Viewer
    htmx: HtmxDetails
    library_key: str  # from the address's prefix, if it has one


def memberships_of(user: User, home: Subquery | None = None) -> dict[UUID, Membership]:
    """The oldest first, and never none. The same query answers `home`, which each of them gets as `home_id`."""
    rows = Membership.objects.filter(user=user).select_related("library").order_by("pk")
    found = list(rows if home is None else rows.annotate(home_id=home)) or [give_library(user)]
    return {row.library_id: row for row in found}


def give_library(user: User, name: str = "") -> Membership:
    name = name or f"Library of {user.name[:80]}"  # Those who join it have a library of their own beside it.
    return Membership.objects.create(library=Library.objects.create(name=name), user=user, role=Role.OWNER)
