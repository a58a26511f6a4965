import socket

import pytest
from django.urls import reverse
from django_tasks_db.models import DBTaskResult
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from notes.passes.reading.actions import decide
from notes.team.inbox.models import Notice
from notes.team.inbox.queries import unread_count
from notes.team.reviews.actions import request_review
from notes.team.reviews.commenting import set_withdrawn, start_thread
from notes.writing.free_notes.actions import create_note, rename_note
from readings.site.worker import run_until_idle
from readings.teams.access import Viewer
from readings.teams.libraries import remove_member
from readings.teams.sharing import set_shared
from tests.access.world import MARKER
from tests.support.making import make_reading

PAGES = ["desk:dashboard", "inbox:inbox", "inbox:activity", "reviews:overview"]


@pytest.fixture(autouse=True)
def mail_is_set_up(settings, teammate):
    settings.SENDS_EMAIL, settings.PUBLIC_URL = True, "https://lab.example"
    teammate.email = "teammate@lab.example"
    teammate.save()


@pytest.fixture
def reading(owner):
    return make_reading(owner, shared=True, sentence="It gates.")


@pytest.fixture
def as_teammate(client_of, teammate):
    return client_of(teammate)


def mention(viewer, scope, words="Look at this."):
    return start_thread(viewer=viewer, scope=scope, body=f"@teammate {words}")


def test_a_notice_is_counted_until_it_is_opened(as_teammate, viewer, reading):
    comment = mention(viewer, reading.scope).comments.get()
    assertContains(as_teammate.get("/"), 'Team <span class="count">1<')
    opened = as_teammate.get(reverse("inbox:open", args=[Notice.objects.get().pk]))
    assertRedirects(opened, comment.get_absolute_url(), fetch_redirect_response=False)
    assertContains(as_teammate.get("/"), ">Team</a>")


def test_reading_the_threads_reads_their_notices_and_no_others(as_teammate, teammate, viewer, reading):
    for scope in (reading.scope, reading.scope, make_reading(viewer.user, shared=True).scope):
        mention(viewer, scope)
    as_teammate.get(reverse("reviews:review", args=[reading.pk]))
    assert unread_count(Viewer.of(teammate)) == 1
    as_teammate.post(reverse("inbox:read_all"))
    assert unread_count(Viewer.of(teammate)) == 0


def test_a_notice_is_mailed_with_a_link(viewer, mailoutbox):
    note = create_note(viewer=viewer, title="Gates <b>&", team=True)
    mention(viewer, note)
    run_until_idle()
    (mail,) = mailoutbox
    assert (mail.to, mail.subject) == (["teammate@lab.example"], "owner mentioned you on “Gates <b>&”")
    assert f"Look at this.\n\nhttps://lab.example/inbox/{Notice.objects.get().pk}/" in mail.body


@pytest.mark.parametrize("why", ["not wanted", "not set up"])
def test_mail_goes_only_where_it_is_set_up_and_wanted(settings, viewer, teammate, reading, mailoutbox, why):
    settings.SENDS_EMAIL, teammate.wants_email = why != "not set up", why != "not wanted"
    teammate.save()
    mention(viewer, reading.scope)
    run_until_idle()
    assert (mailoutbox, Notice.objects.count()) == ([], 1)


def test_mail_is_tried_again_when_its_server_is_away(settings, viewer, reading):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = not_listening.getsockname()
        mention(viewer, reading.scope)
        run_until_idle()
    assert DBTaskResult.objects.filter(status="READY", task_path__endswith="mail_notice").count() == 1


@pytest.mark.parametrize("how", ["never shared", "made private again", "member removed"])
def test_private_words_reach_nobody_else(as_teammate, viewer, teammate, mailoutbox, how):
    note = create_note(viewer=viewer, title=f"On {MARKER}", body=MARKER)
    if how != "never shared":
        request_review(viewer=viewer, scope=note, reviewer_ids=[teammate.pk])
    mention(viewer, note, MARKER)
    if how == "member removed":
        remove_member(viewer=viewer, library_id=note.library_id, user_id=teammate.pk)
    else:
        set_shared(scope=note, shared=False, viewer=viewer)
        rename_note(note=note, title=f"More on {MARKER}")
    run_until_idle()
    assert mailoutbox == []
    assert unread_count(Viewer.of(teammate)) == 0
    for route in PAGES:
        assertNotContains(as_teammate.get(reverse(route)), MARKER)
    for notice in Notice.objects.all():
        assert as_teammate.get(reverse("inbox:open", args=[notice.pk])).status_code == 404


def test_the_activity_tells_of_shared_work_only(as_teammate, owner, reading):
    decide(reading=reading, number=1, decision="go_on")
    decide(reading=make_reading(owner), number=2, decision="enough")
    page = as_teammate.get(reverse("inbox:activity"))
    for words in ("</b> added", "shared a reading of", "finished pass 1 of"):
        assertContains(page, words)
    assertNotContains(page, "finished pass 2 of")


@pytest.mark.parametrize("route", ["inbox:inbox", "inbox:activity"])
def test_more_notices_cost_no_more_queries(as_teammate, viewer, reading, count_queries, route):
    mention(viewer, reading.scope)
    baseline = count_queries(as_teammate, reverse(route))
    for _ in range(4):
        mention(viewer, make_reading(viewer.user, shared=True).scope)
    assert count_queries(as_teammate, reverse(route)) == baseline


@pytest.mark.parametrize("route", ["inbox:inbox", "inbox:activity"])
def test_an_excerpt_keeps_its_maths_also_when_its_comment_is_brought_back(as_teammate, viewer, reading, route):
    comment = mention(viewer, reading.scope, "Is $a<b$ for <eos>?").comments.get()
    shown = 'Is <span class="math" data-source="a&lt;b">a&lt;b</span> for &lt;eos&gt;?'
    assertContains(as_teammate.get(reverse(route)), shown)
    for withdrawn in (True, False):
        set_withdrawn(comment=comment, withdrawn=withdrawn, by=viewer.user)
    assertContains(as_teammate.get(reverse(route)), shown)
