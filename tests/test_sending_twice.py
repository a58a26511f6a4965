"""A reader whose answer was lost, or who clicks twice, sends the same thing again."""

import json

import pytest
from django.urls import reverse
from django.utils import timezone

from notes.evidence.audit.model import Audit, Finding, Rule, Spot
from notes.evidence.crosschecks import auditing
from notes.evidence.results.actions import paste_table
from notes.evidence.results.cells import scored_cells
from notes.team.inbox.models import Event
from notes.team.meetings.models import Meeting
from notes.team.reviews.commenting import reply, set_resolved, set_withdrawn, start_thread
from notes.team.reviews.models import Comment, Thread
from notes.writing.free_notes.actions import create_note
from readings.teams.models import Scope
from tests.support.audits import audit_now
from tests.support.clips import clip_fields
from tests.support.making import make_paper_with_pdf, make_reading

SELECTION = json.dumps({"quote": "8 heads", "page": 1})


@pytest.fixture
def reading(owner):
    return make_reading(owner, make_paper_with_pdf(owner), shared=True)


@pytest.fixture
def twice(as_owner):
    def send(route, subject=None, /, **fields):
        url = reverse(route, args=[subject.pk] if subject else [])
        answers = [as_owner.post(url, fields, headers={"HX-Request": "true"}) for _ in range(2)]
        assert answers[0].status_code == answers[1].status_code < 400

    return send


def test_a_plan_gets_each_row_once(twice, reading):
    (cell,) = scored_cells([paste_table(reading=reading, text="Method,BLEU\nOurs,21.5")])
    for number in ["1", "2"]:
        twice("plans:add_hyperparameter", reading, name="seed", value=number, source="code")
        twice("plans:add_component", reading, name=f"Layer {number}")
        twice("plans:add_reproduction", reading, cell=cell.key, numbers=number)
    twice("plans:take_hyperparameter", reading, selection=SELECTION)
    assert [row.value for row in reading.hyperparameters.all()] == ["1", "2", "8"]
    assert [row.name for row in reading.components.all()] == ["Layer 1", "Layer 2"]
    assert [row.numbers for row in reading.reproductions.all()] == ["1", "2"]


def test_a_row_that_was_removed_can_be_typed_again(twice, reading):
    twice("plans:add_component", reading, name="Gate")
    reading.components.update(removed=True)
    twice("plans:add_component", reading, name="Gate")
    assert [row.removed for row in reading.components.all()] == [True, False]


@pytest.mark.parametrize("about", [{}, {"anchor": "answer.sentence", "quote": "gates"}, {"selection": SELECTION}])
def test_a_comment_is_posted_and_announced_once(twice, reading, about):
    twice("reviews:start", reading, body="Why?", **about)
    twice("reviews:reply", Thread.objects.get(), body="See the appendix.")
    assert sorted(Comment.objects.values_list("body", flat=True)) == ["See the appendix.", "Why?"]
    assert Event.objects.filter(verb__in=["commented on", "replied on"]).count() == 2


def test_the_same_words_count_again_elsewhere_or_later(viewer, owner, teammate, reading):
    def ask(quote):
        return start_thread(viewer=viewer, scope=reading.scope, body="Why?", anchor="answer.sentence", quote=quote)

    first, second = ask("gates"), ask("depth")
    set_resolved(viewer=viewer, thread=second, resolved=True)
    assert len({first, second, ask("depth")}) == 3
    for by in [owner, teammate, owner]:
        last = reply(thread=first, body="Yes.", by=by)
    set_withdrawn(comment=last, withdrawn=True, by=owner)
    reply(thread=first, body="Yes.", by=owner)
    assert first.comments.filter(body="Yes.").count() == 4


def test_a_clip_is_stored_once(twice, reading):
    twice("pane:clip", reading, **clip_fields(reading.paper.file))
    assert reading.scope.attachments.count() == 1


def test_a_reference_is_added_once(twice, reading):
    twice("references:add_reference", reading.paper, title="Notes on Unheard-of Gates", authors="Jo Ba", year=2016)
    assert reading.paper.references.filter(edited=True).count() == 1


def test_a_meeting_is_scheduled_once(twice, reading):
    for time in ["", "14:30"]:
        twice("meetings:schedule", reading.paper, day=timezone.localdate(), time=time, pass_number=1)
    assert Meeting.objects.count() == 2


def test_a_note_is_created_once_unless_its_namesake_has_words(twice, viewer):
    create_note(viewer=viewer, title="Ideas", body="Older ones.")
    twice("free_notes:new", title=" Ideas")
    assert Scope.objects.filter(title="Ideas").count() == 2


def test_a_symbol_is_added_to_the_notation_once(twice, reading):
    twice("summaries:add_symbol", reading, term="$H$", meaning="the width")
    assert reading.scope.texts.get(slot="summary.body").body.count("$H$") == 1


def test_a_question_of_the_audit_becomes_one_doubt(twice, reading, monkeypatch):
    finding = Finding(Rule.TEXT_DIFFERS, "70.2", "1", 1, "70.2 or 71.2?", "", (Spot("Abstract", "It is 70.2.", 1),))
    monkeypatch.setattr(auditing, "audit_paper", lambda pdf, source: Audit(findings=(finding,)))
    audit_now(reading.paper)
    twice("crosschecks:decide", reading, key="70.2", doubted="on")
    assert [(doubt.kind, doubt.quote) for doubt in reading.highlights.all()] == [("doubt", "It is 70.2.")]
