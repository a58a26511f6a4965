import json

import pytest
import schemathesis
from django.core.handlers.wsgi import WSGIHandler
from django.core.management import call_command
from django.test import Client
from django.urls import reverse
from hypothesis import given, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from notes.exchange.api.models import Token
from notes.exchange.api.tokens import issue_token
from notes.writing.free_notes.actions import create_note
from notes.writing.texts.models import Revision
from tests.support.making import make_paper, make_reading


def api_of(user):
    secret = issue_token(user=user, name="test", library_id=user.current_library_id)
    client = Client(headers={"Authorization": f"Bearer {secret}"}, enforce_csrf_checks=True)

    def call(method, path, body=None):
        response = client.generic(method, f"/api/{path}", "" if body is None else json.dumps(body), "application/json")
        return response.status_code, response.json() if response.content else None

    return call


@pytest.fixture
def api(owner):
    return api_of(owner)


def test_a_token_is_stored_hashed_and_can_be_revoked(owner, as_owner, client, capsys):
    call_command("token")
    secret = capsys.readouterr().out.strip()
    bearer = {"Authorization": f"Bearer {secret}"}
    assert secret not in str(Token.objects.values().get())
    assert client.get("/api/papers", headers=bearer).status_code == 200
    assert as_owner.get("/api/papers").status_code == 401
    as_owner.post(reverse("revoke_token", args=[Token.objects.get().pk]))
    assert client.get("/api/papers", headers=bearer).json()["error"]["code"] == "unauthenticated"


def test_papers_are_added_paged_and_searched(api, owner):
    for number in range(3):
        make_paper(owner, f"Study of gate{number}")
    _, added = api("POST", "papers", {"items": ["arXiv:1706.03762", "1713.03762"], "tags": ["thesis"]})
    assert [(paper["arxiv_id"], paper["title"], paper["tags"]) for paper in added["papers"]] == [
        ("1706.03762", None, ["thesis"])
    ]
    assert "month 13" in added["refused"][0]["reason"]
    _, page = api("GET", "papers?limit=2&offset=1")
    assert (page["count"], [paper["title"][-5:] for paper in page["items"]]) == (4, ["gate1", "gate2"])
    assert [paper["title"] for paper in api("GET", "papers?search=gate2")[1]["items"]] == ["Study of gate2"]


def test_a_reading_is_written_with_the_version_check(api, owner):
    _, reading = api("POST", "readings", {"paper_id": str(make_paper(owner).pk), "goal": "use"})
    text = f"texts/{reading['id']}/answer.sentence"
    assert api("GET", text)[1]["version"] == 0
    assert api("PUT", text, {"body": "First.", "version": 0})[1]["version"] == 1
    status, stale = api("PUT", text, {"body": "Stale.", "version": 0})
    assert (status, stale["error"]["details"]) == (409, {"body": "First.", "version": 1})
    assert Revision.objects.get(conflicting=True).body == "Stale."
    change = {"choices": {"clarity": "clear"}, "finish_pass": {"number": 1, "decision": "go_on"}}
    _, changed = api("PATCH", f"readings/{reading['id']}", change)
    assert (changed["stage"], changed["sentence"], changed["choices"]) == ("pass2", "First.", {"clarity": "clear"})


def test_a_sentence_is_given_in_words_and_tex(api, owner):
    make_paper(owner, "Gates")
    reading = make_reading(owner, sentence=r"Like [[Gates]] and [[Doors]], in $n^2$ steps for \$5.")
    assert api("GET", f"readings/{reading.pk}")[1]["sentence"] == "Like Gates and Doors, in $n^2$ steps for $5."


def test_a_mark_and_a_goal_are_changed_as_at_the_desk(api, owner):
    _, reading = api("POST", "readings", {"paper_id": str(make_paper(owner).pk)})
    changes = [{"cite": "must", "finish_pass": {"number": 1, "decision": "enough"}}, {"goal": "use"}, {"cite": ""}]
    answers = [api("PATCH", f"readings/{reading['id']}", change)[1] for change in changes]
    assert [(each["stage"], each["cite"]) for each in answers] == [
        ("done", "must"),
        ("to_read", "must"),
        ("to_read", None),
    ]


def test_a_note_joins_the_graph_until_it_is_trashed(api, owner):
    paper = make_paper(owner, "Gates")
    status, note = api("POST", "notes", {"title": "Topic", "body": "[[Gates]]"})
    assert (status, api("PATCH", f"notes/{note['id']}", {"title": "Field"})[1]["title"]) == (201, "Field")
    assert [(edge["source"], edge["target"]) for edge in api("GET", f"graph?paper={paper.pk}")[1]["edges"]] == [
        (note["id"], str(paper.pk))
    ]
    assert api("DELETE", f"notes/{note['id']}") == (204, None)
    assert api("GET", "graph")[1]["edges"] == []


@pytest.mark.parametrize(("shared", "status"), [(False, 404), (True, 403)])
def test_a_teammate_cannot_write_my_work(owner, viewer, teammate, shared, status):
    reading, note = make_reading(owner, shared=shared), create_note(viewer=viewer, title="Mine")
    note.shared = shared
    note.save()
    theirs = api_of(teammate)
    writes = [
        ("PUT", f"texts/{reading.pk}/answer.sentence", {"body": "x", "version": 0}),
        ("PATCH", f"readings/{reading.pk}", {"goal": "use"}),
        ("PATCH", f"notes/{note.pk}", {"title": "x"}),
        ("DELETE", f"notes/{note.pk}"),
    ]
    assert [theirs(*write)[0] for write in writes] == [status] * 4
    assert [theirs("GET", path)[1]["count"] for path in ("readings", "notes")] == [shared, shared]


@pytest.mark.parametrize(
    ("call", "status", "code"),
    [
        (("GET", "nothing"), 404, "not_found"),
        (("GET", "papers/1"), 404, "not_found"),
        (("POST", "notes", {"title": "x" * 9_000_000}), 413, "too_large"),
        (("DELETE", "papers"), 405, "wrong_method"),
        (("GET", "papers?limit=999"), 422, "invalid"),
        (("POST", "notes", {"title": " "}), 422, "refused"),
    ],
)
def test_errors_have_one_form(api, call, status, code):
    got, body = api(*call)
    assert (got, body["error"]["code"], set(body["error"])) == (status, code, {"code", "message", "details"})


def test_longer_lists_cost_no_more_queries(owner, viewer, count_queries):
    client = Client(headers={"Authorization": f"Bearer {issue_token(user=owner, name='test')}"})
    client.get("/api/libraries")
    counts = []
    for _ in range(3):
        make_reading(owner)
        create_note(viewer=viewer, title="Topic")
        counts.append([count_queries(client, f"/api/{path}") for path in ("papers", "readings", "notes")])
    assert counts[0] == counts[2]


def test_schemathesis_finds_no_answer_that_the_document_does_not_promise(transactional_db, owner, viewer):
    reading = make_reading(owner, sentence="It gates.")
    real = {"paper_id": reading.paper_id, "reading_id": reading.pk, "scope_id": reading.pk, "slot": "answer.doubts"}
    headers = {"Authorization": f"Bearer {issue_token(user=owner, name='test')}"}
    promised = [
        not_a_server_error,
        checks.status_code_conformance,
        checks.content_type_conformance,
        checks.response_schema_conformance,
    ]
    operations = [
        each.ok() for each in schemathesis.openapi.from_wsgi("/api/openapi.json", WSGIHandler()).get_all_operations()
    ]
    assert len(operations) == 16
    for operation in operations:
        real["note_id"] = create_note(viewer=viewer, title="Topic").pk

        @settings(max_examples=12)
        @given(case=operation.as_strategy())
        def holds(case):
            case.path_parameters = {name: str(real[name]) for name in case.path_parameters or {}}
            case.call_and_validate(headers=headers, checks=promised)

        holds()
