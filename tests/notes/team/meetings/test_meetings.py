from datetime import timedelta

import pytest
from django.db import IntegrityError
from django.urls import reverse
from django.utils import timezone
from django_tasks_db.models import DBTaskResult
from pytest_django.asserts import assertContains, assertNotContains

from notes.passes.highlights.actions import add_highlight, settle
from notes.passes.highlights.places import Place
from notes.passes.reading.actions import choose, decide
from notes.team.inbox.models import Notice
from notes.team.meetings.models import Meeting
from notes.team.meetings.queries import participants
from notes.team.reviews.commenting import set_resolved, start_thread
from readings.papers.merging.merge import merge_papers
from readings.site.worker import run_until_idle
from readings.teams.access import Viewer
from readings.teams.libraries import remove_member
from tests.access.world import MARKER
from tests.notes.team.meetings.making import make_meeting
from tests.support.making import make_paper, make_reading, make_user

OFFER = "Share it with the group"


@pytest.fixture
def paper(owner):
    return make_paper(owner)


@pytest.fixture
def as_teammate(client_of, teammate):
    return client_of(teammate)


def in_days(count):
    return timezone.localdate() + timedelta(days=count)


def told():
    return set(Notice.objects.values_list("user__username", "verb"))


def test_scheduling_tells_everyone_and_the_presenter_of_their_task(as_owner, as_teammate, teammate, guest, paper):
    fields = {"day": in_days(3), "time": "14:30", "presenter": teammate.pk, "pass_number": 2}
    page = as_owner.post(reverse("meetings:schedule", args=[paper.pk]), fields, follow=True)
    assertContains(page, "14:30")
    assert told() == {("teammate", "asked you to present"), ("guest", "scheduled a meeting on")}
    assertContains(as_teammate.get("/"), "you present")
    assertContains(as_teammate.get(reverse("meetings:meetings")), "0 of 2 ready")


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"day": "soon"}, "Day: Enter a valid date"),
        ({"day": "9999-12-31"}, "within five years"),
        ({"pass_number": 4}, "4 is not one of"),
        ({"presenter": "guest"}, "Presenter: Select a valid choice"),
        ({"presenter": "stranger"}, "Presenter: Select a valid choice"),
    ],
)
def test_a_wrong_field_is_named(request, as_owner, paper, wrong, cause):
    if "presenter" in wrong:
        wrong = {"presenter": request.getfixturevalue(wrong["presenter"]).pk}
    fields = {"day": in_days(3), "pass_number": 1, "hides_answers": "on"} | wrong
    assertContains(as_owner.post(reverse("meetings:schedule", args=[paper.pk]), fields), cause)
    assert not Meeting.objects.exists()


def test_moving_and_cancelling_are_announced_and_can_be_undone(as_owner, owner, teammate, paper):
    meeting = make_meeting(owner, paper)
    as_owner.post(reverse("meetings:change", args=[meeting.pk]), {"day": in_days(9), "pass_number": 1})
    cancel = reverse("meetings:cancel", args=[meeting.pk])
    assertContains(as_owner.post(cancel, {"cancelled": 1}, follow=True), "This meeting is cancelled.")
    assert {verb.split()[0] for _, verb in told()} == {"scheduled", "changed", "cancelled"}
    assertNotContains(as_owner.get("/"), "Reading group")
    as_owner.post(cancel, {"cancelled": 0})
    assertContains(as_owner.get("/"), "Reading group")


def test_papers_to_schedule_are_found_by_title(as_owner, owner, paper):
    make_paper(owner, "Équations de Hölder")
    found = as_owner.get(reverse("meetings:meetings"), {"q": "holder\0"}).context["papers"]
    assert [each.title for each in found] == ["Équations de Hölder"]


def test_ready_is_who_has_shared_the_pass(owner, teammate, guest, library, paper):
    meeting = make_meeting(owner, paper, pass_number=2)
    for user, number, shared in ((owner, 2, True), (teammate, 1, True), (make_user("third", library), 2, False)):
        decide(reading=make_reading(user, paper, shared=shared), number=number, decision="enough")
    people = participants(library.pk, [meeting])[meeting]
    assert [(each.user.username, each.passes_done, each.ready) for each in people] == [
        ("owner", 2, True),
        ("teammate", 1, False),
        ("third", None, False),
    ]


def test_finishing_the_pass_offers_to_share_wherever_the_reader_lands(as_owner, owner, paper):
    make_meeting(owner, paper, pass_number=2)
    reading = make_reading(owner, paper)
    landings = [reading.desk_url(2), reading.desk_url(3), reverse("desk:reading_sections", args=[reading.pk])]
    decide(reading=reading, number=1, decision="go_on")
    assertNotContains(as_owner.get(reading.desk_url(2)), OFFER)
    decide(reading=reading, number=2, decision="go_on")
    for url in landings:
        assertContains(as_owner.get(url), OFFER, count=1)
    as_owner.post(reverse("texts:share", args=[reading.pk]), {"shared": 1})
    assertNotContains(as_owner.get(reading.desk_url(3)), OFFER)


def test_the_agenda_gathers_what_is_shared_and_still_open(as_owner, owner, viewer, teammate, library, paper):
    choose(reading=make_reading(owner, paper, doubts=MARKER), prompt="clarity", choice="hard")
    for user, category in ((teammate, "theory"), (make_user("third", library), "system")):
        reading = make_reading(user, paper, shared=True, doubts="One seed only.")
        choose(reading=reading, prompt="category", choice=category)
        choose(reading=reading, prompt="clarity", choice="clear")
    add_highlight(reading=reading, kind="doubt", place=Place(quote="It is obvious."))
    settle(highlight=add_highlight(reading=reading, kind="doubt", place=Place(quote="Laid to rest.")))
    start_thread(viewer=viewer, scope=reading.scope, body="Still open?")
    set_resolved(viewer=viewer, thread=start_thread(viewer=viewer, scope=reading.scope, body="Done."), resolved=True)
    page = as_owner.get(make_meeting(owner, paper).get_absolute_url())
    for words in ("<h4>Theory</h4>", "<h4>System</h4>", "One seed only.", "It is obvious.", "Still open?"):
        assertContains(page, words)
    for words in (MARKER, "Clarity", "Laid to rest.", "Done."):
        assertNotContains(page, words)


def test_the_minutes_are_one_team_note(as_owner, as_teammate, client_of, owner, teammate, guest, paper):
    for user, category in ((owner, "theory"), (teammate, "system")):
        choose(reading=make_reading(user, paper, shared=True, category=MARKER), prompt="category", choice=category)
    meeting = make_meeting(owner, paper)
    url = reverse("meetings:minutes", args=[meeting.pk])
    assert client_of(guest).post(url).status_code == 403
    for client in (as_teammate, as_owner):
        client.post(url)
    note = paper.library.scopes.get(kind="note")
    body = note.texts.get().body
    assert Viewer.of(owner).may_edit(note)
    assert "## Category" in body
    assert MARKER not in body
    assertContains(as_owner.get(reverse("desk:note", args=[note.pk])), f'href="{paper.get_absolute_url()}"')


def test_a_meeting_follows_a_merge_and_loses_a_presenter_who_left(owner, viewer, teammate, paper):
    meeting, kept = make_meeting(owner, paper, presenter=teammate, hides_answers=True), make_paper(owner, "Kept")
    merge_papers(kept=kept, merged=paper, by=owner)
    remove_member(viewer=viewer, library_id=paper.library_id, user_id=teammate.pk)
    meeting.refresh_from_db()
    assert (meeting.paper, meeting.presenter) == (kept, None)
    assert Viewer.of(owner).membership.veiled_papers == [str(kept.pk)]


def test_the_database_knows_three_passes(owner, paper):
    with pytest.raises(IntegrityError):
        make_meeting(owner, paper, pass_number=4)


class TestHiddenAnswers:
    @pytest.fixture
    def theirs(self, owner, paper):
        reading = make_reading(owner, paper, shared=True, sentence=MARKER)
        decide(reading=reading, number=2, decision="enough")
        return reading

    @pytest.fixture
    def meeting(self, owner, teammate, paper, theirs):
        return make_meeting(owner, paper, pass_number=2, hides_answers=True)

    def test_they_show_once_i_have_finished_the_pass(self, as_teammate, viewer, teammate, paper, theirs, meeting):
        start_thread(viewer=viewer, scope=theirs.scope, body=f"@teammate {MARKER}")
        mine = make_reading(teammate, paper)
        side_by_side = reverse("meetings:side_by_side", args=[paper.pk])
        pages = [meeting.get_absolute_url(), side_by_side, reverse("inbox:inbox"), reverse("inbox:activity")]
        pages.append(reverse("desk:reading_sections", args=[mine.pk]))
        decide(reading=mine, number=1, decision="go_on")
        assert as_teammate.get(theirs.get_absolute_url()).status_code == 404
        assertContains(as_teammate.get(side_by_side), "until you have finished pass 2")
        assertContains(as_teammate.get(meeting.get_absolute_url()), ">ready<")
        for url in pages:
            assertNotContains(as_teammate.get(url), MARKER)
        decide(reading=mine, number=2, decision="enough")
        for url in pages:
            assertContains(as_teammate.get(url), MARKER)

    def test_they_are_hidden_from_a_new_member_but_not_from_a_guest(self, library, theirs, meeting):
        assert not Viewer.of(make_user("newcomer", library)).may_see(theirs.scope)
        assert Viewer.of(make_user("visitor", library, "guest")).may_see(theirs.scope)

    def test_they_show_when_the_meeting_is_cancelled(self, as_owner, teammate, theirs, meeting):
        as_owner.post(reverse("meetings:cancel", args=[meeting.pk]), {"cancelled": 1})
        assert Viewer.of(teammate).may_see(theirs.scope)

    def test_they_show_after_the_meetings_day(self, teammate, theirs, meeting):
        job = DBTaskResult.objects.get(task_path__endswith="lift_expired_veils")
        assert timezone.localdate(job.run_after) == meeting.day + timedelta(days=1)
        Meeting.objects.update(day=in_days(-1))
        DBTaskResult.objects.update(run_after=timezone.now() - timedelta(minutes=1))
        run_until_idle()
        assert Viewer.of(teammate).may_see(theirs.scope)
