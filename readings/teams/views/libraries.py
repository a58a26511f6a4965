from typing import Any
from uuid import UUID

from django import forms
from django.conf import settings
from django.contrib import messages
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from readings.site.refusals import Refused
from readings.teams import invitations, libraries
from readings.teams.access import ReaderRequest, Viewer
from readings.teams.forms import InvitationForm, LibraryForm
from readings.teams.models import Library, Role
from readings.teams.standing import needs_no_library


@needs_no_library
@require_safe
def index(request: ReaderRequest) -> HttpResponse:
    sizes = dict(
        Library.objects.filter(pk__in=request.viewer.library_ids).values_list("pk").annotate(Count("memberships"))
    )
    rows = [(membership, sizes[library_id]) for library_id, membership in request.viewer.memberships.items()]
    return render(request, "readings/teams/libraries.html", {"rows": rows, "form": LibraryForm()})


@needs_no_library
@require_POST
def create(request: ReaderRequest) -> HttpResponse:
    library = libraries.create_library(user=request.user, **_valid(LibraryForm(request.POST)))
    return redirect("teams:library", library.pk)


@needs_no_library
@require_POST
def switch(request: ReaderRequest, library_id: UUID) -> HttpResponse:
    libraries.switch_to(user=request.user, library=request.viewer.within(library_id).library)
    return redirect("/")


@require_safe
def detail(request: ReaderRequest, library_id: UUID) -> HttpResponse:
    mine = request.viewer.within(library_id).membership
    members = list(mine.library.memberships.select_related("user").order_by("joined_at", "pk"))
    is_owner = mine.role == Role.OWNER
    invited = invitations.open_invitations().filter(library=mine.library).order_by("-expires_at") if is_owner else []
    address = settings.PUBLIC_URL or request.build_absolute_uri("/").rstrip("/")
    context = {
        "library": mine.library,
        "mine": mine,
        "members": members,
        "roles": Role.choices,
        "is_owner": is_owner,
        "is_last_owner": [member for member in members if member.role == Role.OWNER] == [mine],
        "may_delete": len(members) == 1 and request.viewer.has_several_libraries and libraries.is_empty(mine.library),
        "invitations": [(invitation, address + invitations.path_of(invitation)) for invitation in invited],
        "invitation_form": InvitationForm(),
        "sends_email": settings.SENDS_EMAIL,
        "sso_name": settings.OIDC_NAME,
        "only_local": not settings.PUBLIC_URL and request.get_host().startswith(("127.", "localhost", "[::1]")),
    }
    return render(request, "readings/teams/library.html", context)


@require_POST
def rename(request: ReaderRequest, library_id: UUID) -> HttpResponse:
    request.viewer.require_owner(library_id)
    libraries.rename_library(viewer=request.viewer, library_id=library_id, **_valid(LibraryForm(request.POST)))
    return _done(request, library_id, "Renamed.")


@require_POST
def delete(request: ReaderRequest, library_id: UUID) -> HttpResponse:
    libraries.delete_library(viewer=request.viewer, library_id=library_id)
    return _gone(request, "The library is deleted.")


@require_POST
def default_sharing(request: ReaderRequest, library_id: UUID) -> HttpResponse:
    shares = "shares" in request.POST
    libraries.set_shares_by_default(viewer=request.viewer, library_id=library_id, shares=shares)
    return _done(request, library_id, f"Your new readings and notes here start {'shared' if shares else 'private'}.")


@require_POST
def change_role(request: ReaderRequest, library_id: UUID, member_id: int) -> HttpResponse:
    role = request.POST.get("role", "")
    member = libraries.change_role(viewer=request.viewer, library_id=library_id, user_id=member_id, role=role)
    return _done(request, library_id, f"{member.user.name} is now {'an' if role == Role.OWNER else 'a'} {role}.")


@require_POST
def remove(request: ReaderRequest, library_id: UUID, member_id: int) -> HttpResponse:
    member = libraries.remove_member(viewer=request.viewer, library_id=library_id, user_id=member_id)
    return _done(request, library_id, f"{member.user.name} is removed, and any links for many people are revoked.")


@require_POST
def leave(request: ReaderRequest, library_id: UUID) -> HttpResponse:
    library = request.viewer.within(library_id).library
    libraries.leave(viewer=request.viewer, library_id=library_id)
    return _gone(request, f"You have left {library.name}.")


@require_POST
def invite(request: ReaderRequest, library_id: UUID) -> HttpResponse:
    request.viewer.require_owner(library_id)
    invitation = invitations.invite(
        viewer=request.viewer, library_id=library_id, **_valid(InvitationForm(request.POST))
    )
    mailed = invitation.email and settings.SENDS_EMAIL
    said = (
        f"The invitation is on its way to {invitation.email}." if mailed else "The link is ready: copy it and send it."
    )
    return _done(request, library_id, said, "#invitations")


@require_POST
def revoke(request: ReaderRequest, library_id: UUID, invitation_id: UUID) -> HttpResponse:
    invitations.revoke(viewer=request.viewer, library_id=library_id, invitation_id=invitation_id)
    return _done(request, library_id, "The link no longer works.", "#invitations")


def _valid(form: forms.Form) -> dict[str, Any]:
    if not form.is_valid():
        raise Refused(" ".join(f"{field.label}: {field.errors[0]}" for field in form if field.errors))
    return form.cleaned_data


def _gone(request: ReaderRequest, message: str) -> HttpResponse:
    request.viewer = Viewer.of(request.user)  # The redirect must not name the library that is gone.
    messages.success(request, message)
    return redirect("teams:libraries")


def _done(request: ReaderRequest, library_id: UUID, message: str, fragment: str = "") -> HttpResponse:
    messages.success(request, message)
    return redirect(reverse("teams:library", args=[library_id]) + fragment)
