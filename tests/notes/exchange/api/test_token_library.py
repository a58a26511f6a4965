"""A token has a library of its own, for the calls that name none."""

import sqlite3
from contextlib import closing
from uuid import uuid4

import pytest
from django.core.management import call_command
from django.test import Client

from notes.exchange.api.models import Token
from notes.exchange.api.tokens import issue_token
from readings.teams.libraries import create_library, switch_to
from readings.teams.models import Membership, Scope
from tests.support.processes import threepass


def api_with(secret):
    return Client(headers={"Authorization": f"Bearer {secret}"})


def post_note(api, query=""):
    return api.post(f"/api/notes{query}", {"title": str(uuid4())}, "application/json")


def test_the_browser_does_not_move_a_token(owner, library):
    api = api_with(issue_token(user=owner, name="script"))
    lab = create_library(user=owner, name="Lab")
    post_note(api)
    assert Scope.objects.get().library == library
    post_note(api, f"?library={lab.pk}")
    assert (lab.scopes.count(), api.get("/api/notes").json()["count"]) == (1, 1)
    assert [(each["name"], each["default"]) for each in api.get("/api/libraries").json()] == [
        (library.name, True),
        ("Lab", False),
    ]


def test_it_is_chosen_in_the_browser_and_shown_in_the_list(client_of, teammate, library, stranger):
    client, own = client_of(teammate), teammate.memberships.earliest("pk").library
    assert f"go to “{own.name}”" in client.post("/tokens/new/", {"name": "script", "library": own.pk}).text
    assert f'<span class="chip">{own.name}</span>' in client.get("/account/").text
    assert client.post("/tokens/new/", {"library": stranger.memberships.get().library_id}).status_code == 404
    assert Token.objects.get().library == own


def test_it_is_chosen_in_the_terminal_and_is_otherwise_the_first(owner, library, capsys):
    lab = create_library(user=owner, name="Lab")
    call_command("token", "--library", "lab")
    call_command("token")
    assert [token.library for token in Token.objects.all()] == [lab, library]
    printed = capsys.readouterr()
    assert (len(printed.out.split()), printed.err.count(library.name)) == (2, 1)


@pytest.mark.parametrize("gone", ["left", "deleted"])
def test_without_its_library_a_token_serves_only_calls_that_name_another(client, owner, library, gone):
    lab = create_library(user=owner, name="Lab")
    api = api_with(issue_token(user=owner, name="script", library_id=lab.pk))
    switch_to(user=owner, library=library)
    (lab.memberships.all() if gone == "left" else lab).delete()
    refused = [post_note(api), *(api.get(f"/api/{path}") for path in ("papers", "readings", "notes", "graph"))]
    assert {(answer.status_code, answer.json()["error"]["code"]) for answer in refused} == {(403, "forbidden")}
    assert not Scope.objects.exists()
    assert post_note(api, f"?library={library.pk}").status_code == 201
    client.force_login(owner)
    assert "You are not in its library" in client.get("/account/").text
    if gone == "left":
        Membership.objects.create(user=owner, library=lab)
        assert post_note(api).json()["id"] == str(lab.scopes.get().pk)


def test_released_tokens_keep_the_library_that_they_used(data_folder):
    threepass("shell", "-c", RELEASED_TOKENS, data=data_folder)
    with closing(sqlite3.connect(data_folder / "threepass.sqlite3")) as database:
        found = database.execute(
            "SELECT t.name, l.name FROM api_token t JOIN teams_library l ON l.id = t.library_id"
            " JOIN teams_membership m ON m.library_id = l.id AND m.user_id = t.user_id"
        )
        assert dict(found) == {
            "switched": "Lab",
            "removed": "Library of removed",
            "plain": "Library of plain",
            "without": "Library of without",
        }


RELEASED_TOKENS = """
from django.core.management import call_command
from notes.exchange.api.tokens import issue_token
from readings.teams.libraries import create_library, switch_to
from readings.teams.models import User
users = {name: User.objects.create(username=name) for name in ("switched", "removed", "plain", "without")}
for name, user in users.items():
    issue_token(user=user, name=name)
switch_to(user=users["removed"], library=create_library(user=users["switched"], name="Lab"))
users["without"].memberships.all().delete()
call_command("migrate", "api", "0001")
call_command("migrate")
"""
