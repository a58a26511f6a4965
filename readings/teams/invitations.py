"""Invitations: the only way into a library, and, single sign-on aside, to an account."""

from datetime import timedelta
from uuid import UUID

from django.conf import settings
from django.core import signing
from django.db import transaction
from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from readings.site.refusals import Refused
from readings.teams.access import Viewer
from readings.teams.libraries import switch_to
from readings.teams.mail import send_later
from readings.teams.models import Invitation, Membership, Role, User


def _signer() -> signing.Signer:
    return signing.Signer(salt="threepass.invitation", sep=".")


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(expires_at__gt=timezone.now()).select_related("library", "invited_by")


def path_of(invitation: Invitation) -> str:
    return reverse("teams:join", args=[_signer().sign(invitation.pk.hex)])


def find(token: str) -> Invitation | None:
    try:
        return open_invitations().filter(pk=_signer().unsign(token)).first()
    except signing.BadSignature:
        return None


@transaction.atomic
def invite(
    *, viewer: Viewer, library_id: UUID, role: str, days: int = 7, email: str = "", reusable: bool = False
) -> Invitation:
    viewer.require_owner(library_id)
    if reusable and (email or role == Role.OWNER):
        raise Refused("A link for many people can neither go to one address nor make owners.")
    invitation = Invitation.objects.create(
        library=viewer.memberships[library_id].library,
        invited_by=viewer.user,
        role=role,
        email=email.lower(),
        reusable=reusable,
        expires_at=timezone.now() + timedelta(days=days),
    )
    context = {"invitation": invitation, "link": settings.PUBLIC_URL + path_of(invitation)}
    subject = f"{viewer.user.name} invites you to {invitation.library.name}"
    send_later(to=invitation.email, subject=subject, body=render_to_string("readings/teams/invitation.txt", context))
    return invitation


def revoke(*, viewer: Viewer, library_id: UUID, invitation_id: UUID) -> None:
    viewer.require_owner(library_id)
    Invitation.objects.filter(library_id=library_id, pk=invitation_id).delete()


@transaction.atomic
def accept(*, invitation: Invitation, user: User) -> None:
    """Someone who is in the library already keeps their role, and leaves the link for whom it was meant."""
    still_open = open_invitations().filter(pk=invitation.pk)
    if not still_open.select_for_update(of=["self"]):
        raise Refused("This invitation has just been used or revoked. Ask for a new one.")
    _, joined = Membership.objects.get_or_create(
        library=invitation.library, user=user, defaults={"role": invitation.role}
    )
    if joined and not invitation.reusable:
        still_open.delete()
    switch_to(user=user, library=invitation.library)
