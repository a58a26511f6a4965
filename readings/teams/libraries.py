"""Making libraries, and changing who is in them."""

from uuid import UUID

from django.db import transaction
from django.shortcuts import get_object_or_404

from readings.site.refusals import Refused
from readings.teams.access import Viewer, give_library
from readings.teams.models import Invitation, Library, Membership, Role, User
from readings.teams.signals import member_left


def switch_to(*, user: User, library: Library) -> None:
    """This decides only where a fresh visit opens: a page that is open stays in its own library."""
    user.current_library = library
    user.save(update_fields=["current_library"])


@transaction.atomic
def create_library(*, user: User, name: str) -> Library:
    library = give_library(user, name).library
    switch_to(user=user, library=library)
    return library


def rename_library(*, viewer: Viewer, library_id: UUID, name: str) -> None:
    viewer.require_owner(library_id)
    Library.objects.filter(pk=library_id).update(name=name)


def set_shares_by_default(*, viewer: Viewer, library_id: UUID, shares: bool) -> None:
    """It holds for what is started from now on; nothing that exists changes."""
    Membership.objects.filter(pk=viewer.within(library_id).membership.pk).update(shares_by_default=shares)


@transaction.atomic
def change_role(*, viewer: Viewer, library_id: UUID, user_id: int, role: str) -> Membership:
    viewer.require_owner(library_id)
    if role not in Role.values:
        raise Refused("Choose owner, member or guest.")
    membership = _locked_membership(library_id, user_id)
    if role != Role.OWNER:
        _give_up_ownership(membership)
    membership.role = role
    membership.save(update_fields=["role"])
    return membership


@transaction.atomic
def remove_member(*, viewer: Viewer, library_id: UUID, user_id: int) -> Membership:
    """What they wrote stays: the shared part under their name, the private part unseen until they come back."""
    viewer.require_owner(library_id)
    membership = _locked_membership(library_id, user_id)
    _give_up_ownership(membership)
    Invitation.objects.filter(library_id=library_id, reusable=True).delete()  # It would let them straight back in.
    _end(membership)
    return membership


@transaction.atomic
def leave(*, viewer: Viewer, library_id: UUID) -> None:
    membership = _locked_membership(library_id, viewer.user.pk)
    _give_up_ownership(membership)
    _end(membership)


def is_empty(library: Library) -> bool:
    return Library.objects.filter(pk=library.pk, papers=None, scopes=None).exists()


@transaction.atomic
def delete_library(*, viewer: Viewer, library_id: UUID) -> None:
    viewer.require_owner(library_id)
    library = get_object_or_404(Library.objects.select_for_update(), pk=library_id)
    if library.memberships.count() > 1 or not is_empty(library):
        raise Refused("Only a library with no papers, no notes and nobody else in it can be deleted.")
    library.delete()


def _locked_membership(library_id: UUID, user_id: int) -> Membership:
    # One change to a library at a time, so that two owners who leave together cannot each count on the other.
    library = get_object_or_404(Library.objects.select_for_update(no_key=True), pk=library_id)
    return get_object_or_404(library.memberships.select_related("user"), user_id=user_id)


def _end(membership: Membership) -> None:
    membership.delete()
    member_left.send(Membership, library=membership.library, user=membership.user)


def _give_up_ownership(membership: Membership) -> None:
    if membership.role != Role.OWNER:
        return
    if not membership.library.memberships.filter(role=Role.OWNER).exclude(pk=membership.pk).exists():
        raise Refused("A library needs an owner. Make someone else an owner first.")
    Invitation.objects.filter(library=membership.library, invited_by=membership.user).delete()
