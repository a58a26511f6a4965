import io
import re
import socket

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse
from django_tasks_db.models import DBTaskResult

from readings.site.worker import run_until_idle
from readings.teams import first_account
from readings.teams.access import Viewer
from readings.teams.commands import chosen_user, chosen_viewer
from readings.teams.libraries import create_library
from readings.teams.mail import send_later
from readings.teams.models import User
from tests.support.making import PASSWORD, make_user

NEW = "a second good password"
NEW_TWICE = {"password1": NEW, "password2": NEW}


def signs_in(login, password=PASSWORD, address="127.0.0.1"):
    client = Client(REMOTE_ADDR=address)
    client.post(reverse("account_login"), {"login": login, "password": password})
    return "_auth_user_id" in client.session


def choose_password(link):
    client = Client()
    opened = client.get(link, follow=True)
    if b"no longer works" in opened.content:
        return False
    client.post(opened.redirect_chain[-1][0], NEW_TWICE)
    return "_auth_user_id" in client.session


def test_the_first_account_needs_the_link_which_then_dies(db, client):
    form = {"username": "owner", **NEW_TWICE}
    assert "printed in its terminal" in client.get("/", follow=True).text
    assert client.post(reverse("teams:first_account", args=["0" * 32]), form).status_code == 404
    link = first_account.claim_path()
    assert client.post(link, form).url == "/"
    Client().post(link, form | {"username": "stranger"})
    assert [user.username for user in User.objects.all()] == ["owner"]
    assert User.objects.get().memberships.get().role == "owner"
    assert first_account.claim_path() is None


@pytest.mark.parametrize(
    ("form", "said"),
    [
        ({"password1": "short", "password2": "short"}, "too short"),
        ({"password1": "password123", "password2": "password123"}, "too common"),
        ({"password2": "another"}, "didn’t match"),
        ({"username": "two words"}, "valid username"),
        ({"full_name": "nul\0"}, "Null characters"),
    ],
)
def test_a_refused_account_says_why(db, client, form, said):
    assert said in client.post(first_account.claim_path(), {"username": "owner", **NEW_TWICE} | form).text
    assert not User.objects.exists()


def test_signing_in_takes_the_name_in_any_case_or_the_address(owner):
    User.objects.update(email="owner@example.org")
    assert [signs_in(login) for login in ("owner", "Owner", "OWNER@example.org", "other")] == [True] * 3 + [False]
    assert not signs_in("owner", "wrong")


def test_the_login_returns_only_to_pages_of_this_server(owner):
    def lands_on(destination):
        return (
            Client().post(reverse("account_login"), {"login": "owner", "password": PASSWORD, "next": destination}).url
        )

    assert (lands_on("/account/"), lands_on("https://example.org/")) == ("/account/", "/")


def test_five_wrong_passwords_pause_a_name_from_every_address(owner, stranger):
    for attempt in range(5):
        assert not signs_in("owner", "wrong", f"192.0.2.{attempt}")
    assert not signs_in("owner", address="192.0.2.99")
    assert signs_in("stranger")


def test_wrong_passwords_for_many_names_pause_an_address(owner, settings):
    settings.ACCOUNT_RATE_LIMITS = {"login_failed": settings.ACCOUNT_RATE_LIMITS["login_failed"].replace("/m/", "/h/")}
    for attempt in range(10):
        signs_in(f"name{attempt}", "wrong")
    assert (signs_in("owner"), signs_in("owner", address="192.0.2.1")) == (False, True)


def test_changing_the_password_signs_out_other_browsers(owner, client_of):
    here, elsewhere = client_of(owner), client_of(owner)
    change = reverse("account_change_password")
    assert here.post(change, {"oldpassword": "wrong", **NEW_TWICE}).status_code == 200
    here.post(change, {"oldpassword": PASSWORD, **NEW_TWICE})
    assert [client.get(reverse("teams:account")).status_code for client in (here, elsewhere)] == [200, 302]
    assert signs_in("owner", NEW)


def test_changing_the_address_takes_the_password_and_a_free_address(owner, stranger, as_owner):
    User.objects.filter(pk=stranger.pk).update(email="taken@example.org")

    def change(email, password):
        return as_owner.post(reverse("teams:account"), {"email": email, "current_password": password})

    assert "Type your current password" in change("new@example.org", "wrong").text
    assert "Another account" in change("Taken@example.org", PASSWORD).text
    assert change("New@example.org", PASSWORD).status_code == 302
    assert User.objects.get(pk=owner.pk).email == "new@example.org"


def test_a_printed_reset_link_works_once(owner):
    printed = io.StringIO()
    call_command("resetlink", stdout=printed)
    link = printed.getvalue().strip()
    assert [choose_password(link), choose_password(link)] == [True, False]
    assert signs_in("owner", NEW)


def test_a_reset_by_mail_names_the_public_address_and_tells_strangers_nothing(owner, client, with_mail):
    User.objects.update(email="owner@example.org")
    asked = [client.post(reverse("account_reset_password"), {"email": f"{who}@example.org"}) for who in ("owner", "no")]
    assert asked[0].url == asked[1].url
    run_until_idle()
    (mail,) = with_mail
    assert choose_password(re.search(r"https://papers\.example\.org(\S+)", mail.body)[1])


def test_mail_is_tried_again_later_while_its_server_is_away(db, with_mail, settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        settings.EMAIL_HOST, settings.EMAIL_PORT = deaf.getsockname()
        send_later(to="owner@example.org", subject="Two\nlines", body="Hello.")
        run_until_idle()
    assert DBTaskResult.objects.get(status="READY").args_kwargs["args"][1:] == ["Two lines", "Hello.", 1]


def test_commands_find_their_account_and_library_or_say_how_to_name_them(db):
    with pytest.raises(CommandError, match="createsuperuser"):
        chosen_user({})
    owner = make_user("owner")
    own = Viewer.of(owner).library
    assert chosen_viewer({}).library == own
    create_library(user=owner, name="Lab")
    assert chosen_viewer({"library": "library of owner"}).library == own
    with pytest.raises(CommandError, match=r"several libraries \(Library of owner, Lab\)"):
        chosen_viewer({})
    with pytest.raises(CommandError, match="exactly one"):
        chosen_viewer({"library": "Other"})
    make_user("teammate")
    with pytest.raises(CommandError, match="owner, teammate"):
        chosen_user({})
    with pytest.raises(CommandError, match="no account named"):
        chosen_user({"user": "nobody"})
    assert chosen_user({"user": "Owner"}) == owner
