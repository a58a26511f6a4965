import pytest
from django.db import IntegrityError
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from readings.site.refusals import Refused
from readings.site.worker import run_until_idle
from readings.teams import invitations, libraries
from readings.teams.access import Viewer
from readings.teams.models import Invitation, Library, Membership, Scope, User
from readings.teams.signals import member_left
from tests.support.making import PASSWORD, make_paper, make_reading, make_user


def invite(viewer, role="member", **more):
    return invitations.path_of(invitations.invite(viewer=viewer, library_id=viewer.library.pk, role=role, **more))


def join(link, username):
    return Client().post(link, {"username": username, "password1": PASSWORD, "password2": PASSWORD})


def roles(library):
    return dict(library.memberships.values_list("user__username", "role"))


@pytest.mark.parametrize("role", ["owner", "member", "guest"])
def test_a_link_makes_one_account_in_its_role(viewer, library, role):
    link = invite(viewer, role)
    assert (join(link, "teammate").status_code, join(link, "stranger").status_code) == (302, 404)
    assert roles(library) == {"owner": "owner", "teammate": role}
    joined = Viewer.of(User.objects.get(username="teammate"))
    assert (joined.library, len(joined.memberships)) == (library, 2)


def test_a_link_for_many_admits_new_and_existing_accounts_but_makes_no_owners(viewer, library, stranger, client_of):
    link = invite(viewer, reusable=True)
    join(link, "teammate")
    client_of(stranger).post(link)
    assert roles(library) == {"owner": "owner", "teammate": "member", "stranger": "member"}
    with pytest.raises(Refused):
        invite(viewer, "owner", reusable=True)


def test_expired_revoked_and_altered_links_admit_nobody(viewer, library, as_owner):
    expired = invite(viewer)
    Invitation.objects.update(expires_at=timezone.now())
    revoked = invite(viewer)
    as_owner.post(reverse("teams:revoke", args=[library.pk, invitations.open_invitations().get().pk]))
    altered = invite(viewer)[:-4] + "/"
    assert [join(link, "teammate").status_code for link in (expired, revoked, altered)] == [404] * 3
    assert User.objects.count() == 1


def test_a_refused_form_or_a_members_visit_does_not_use_the_link_up(viewer, library, guest, client_of):
    link = invite(viewer)
    assert "already exists" in join(link, "Owner").text
    client_of(guest).post(link)
    join(link, "teammate")
    assert roles(library) == {"owner": "owner", "guest": "guest", "teammate": "member"}


def test_an_invitation_goes_by_mail(library, as_owner, with_mail):
    as_owner.post(reverse("teams:invite", args=[library.pk]), {"role": "guest", "days": 7, "email": "New@example.org"})
    run_until_idle()
    (mail,) = with_mail
    assert mail.to == ["new@example.org"]
    assert f"https://papers.example.org{invitations.path_of(Invitation.objects.get())}\n" in mail.body


def test_only_owners_see_the_open_links(viewer, library, as_owner, teammate, client_of):
    link, page = invite(viewer, "owner"), reverse("teams:library", args=[library.pk])
    assert (link in as_owner.get(page).text, link in client_of(teammate).get(page).text) == (True, False)


def test_the_last_owner_can_neither_leave_nor_step_down(viewer, library, owner, teammate):
    here = {"viewer": viewer, "library_id": library.pk}
    with pytest.raises(Refused, match="needs an owner"):
        libraries.leave(**here)
    with pytest.raises(Refused, match="needs an owner"):
        libraries.change_role(**here, user_id=owner.pk, role="member")
    link = invite(viewer)
    libraries.change_role(**here, user_id=teammate.pk, role="owner")
    libraries.leave(**here)
    assert join(link, "stranger").status_code == 404
    assert roles(library) == {"teammate": "owner"}
    assert Viewer.of(owner).library != library


def test_removal_ends_access_at_once_and_keeps_what_was_shared(viewer, library, teammate, as_owner, client_of):
    shared = make_reading(teammate, shared=True)
    make_reading(teammate)
    link, theirs = invite(viewer, reusable=True), client_of(teammate)
    told = []

    def listen(library, user, **kwargs):
        told.append((library, user))

    member_left.connect(listen)
    as_owner.post(reverse("teams:remove", args=[library.pk, teammate.pk]))
    member_left.disconnect(listen)
    assert told == [(library, teammate)]
    assert [theirs.get(url).status_code for url in (shared.get_absolute_url(), link)] == [404, 404]
    assert [(scope.pk, scope.author) for scope in viewer.scopes()] == [(shared.pk, teammate)]
    Membership.objects.create(user=teammate, library=library)
    assert Viewer.of(teammate).scopes().count() == 2


def test_sharing_by_default_holds_for_new_work_of_that_member_only(owner, library, teammate, as_owner):
    before = make_reading(owner)
    as_owner.post(reverse("teams:default_sharing", args=[library.pk]), {"shares": "on"})
    after, theirs = make_reading(owner), make_reading(teammate)
    assert [Scope.objects.get(pk=reading.pk).shared for reading in (before, after, theirs)] == [False, True, False]


def test_libraries_are_made_switched_and_deleted_only_while_empty(owner, library, as_owner):
    make_paper(owner)
    as_owner.post(reverse("teams:create"), {"name": "Lab"})
    lab = Viewer.of(User.objects.get()).library
    assert lab.name == "Lab"
    as_owner.post(reverse("teams:switch", args=[library.pk]))
    assert Viewer.of(User.objects.get()).library == library
    for each in (library, lab):
        as_owner.post(reverse("teams:delete", args=[each.pk]))
    assert list(Library.objects.all()) == [library]


@pytest.mark.parametrize("name", ["", "  ", "x" * 101, "nul\0"])
def test_a_bad_name_is_refused(library, as_owner, name):
    refused = as_owner.post(reverse("teams:rename", args=[library.pk]), {"name": name}, headers={"HX-Request": "true"})
    assert (refused.status_code, refused.text[:5], Library.objects.get().name) == (422, "Name:", "Library of owner")


def test_more_people_and_links_cost_no_more_queries(viewer, library, as_owner, count_queries):
    page = reverse("teams:library", args=[library.pk])
    invite(viewer)
    few = count_queries(as_owner, page)
    for number in range(5):
        make_user(f"teammate{number}", library)
        invite(viewer)
    assert count_queries(as_owner, page) == few


def test_nobody_is_in_a_library_twice(owner, library):
    with pytest.raises(IntegrityError):
        Membership.objects.create(user=owner, library=library)


def test_a_team_note_cannot_be_private(owner, library):
    with pytest.raises(IntegrityError):
        Scope.objects.create(kind="note", library=library, author=owner, team_editable=True)
