import pytest
from bs4 import BeautifulSoup
from django.db import IntegrityError
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from notes.evidence.plans.models import Hyperparameter
from notes.evidence.results.actions import edit_table, paste_table, replace_grid
from notes.evidence.summaries.actions import set_verdict
from notes.passes.checklists.actions import name_exhibit, rate
from notes.passes.highlights.actions import add_highlight, set_kind
from notes.passes.highlights.places import Piece, Place
from notes.passes.reading.actions import choose, spend_time
from notes.team.reviews.actions import give_review, request_review
from notes.team.reviews.models import Review
from notes.team.reviews.queries import waiting
from notes.writing.free_notes.actions import create_note
from notes.writing.texts.actions import save_text
from readings.teams import libraries
from readings.teams.access import Viewer
from readings.teams.sharing import set_shared
from tests.support.making import make_reading, make_user, write


@pytest.fixture
def reading(owner):
    return make_reading(owner, sentence="Gates halve the error.")


@pytest.fixture
def url(reading):
    return reverse("reviews:review", args=[reading.pk])


@pytest.fixture
def as_teammate(client_of, teammate):
    return client_of(teammate)


@pytest.fixture
def asked(viewer, teammate, reading):
    request_review(viewer=viewer, scope=reading.scope, reviewer_ids=[teammate.pk])
    return Review.objects.get()


def decide(client, url, verdict):
    return client.post(url, {"verdict": verdict, "seen": client.get(url).context["digest"]}, follow=True)


def counts(user):
    return tuple(map(len, waiting(Viewer.of(user))))


def test_asking_shares_the_reading_and_waits_on_both_dashboards(as_owner, as_teammate, teammate, reading, url):
    assert as_teammate.get(url).status_code == 404
    as_owner.post(reverse("reviews:ask", args=[reading.pk]), {"reviewer": teammate.pk})
    assertContains(as_teammate.get("/"), "Waiting for me")
    assertContains(as_owner.get("/"), "Waiting for others")
    assertContains(as_teammate.get(reverse("inbox:inbox")), "asked you to review")


def test_the_turn_goes_back_and_forth_until_the_approval(as_teammate, owner, viewer, teammate, reading, asked, url):
    assertContains(decide(as_teammate, url, "changes"), "asked for changes")
    assert (counts(owner), counts(teammate)) == ((1, 0), (0, 1))
    request_review(viewer=viewer, scope=reading.scope, reviewer_ids=[teammate.pk])
    assert (counts(owner), counts(teammate)) == ((0, 1), (1, 0))
    decide(as_teammate, url, "approved")
    assert (counts(owner), counts(teammate)) == ((0, 0), (0, 0))
    assertContains(as_teammate.get(reverse("reviews:overview")), "teammate approved")


def test_changes_that_were_asked_for_unbidden_wait_for_the_author(as_teammate, owner, viewer, reading, url):
    set_shared(scope=reading.scope, shared=True, viewer=viewer)
    decide(as_teammate, url, "changes")
    assert counts(owner) == (1, 0)


@pytest.mark.parametrize("who", ["owner", "guest", "stranger", None])
def test_only_another_member_can_be_asked(request, as_owner, reading, who):
    fields = {"reviewer": request.getfixturevalue(who).pk if who else "x"}
    assertContains(as_owner.post(reverse("reviews:ask", args=[reading.pk]), fields, follow=True), "Choose one or more")
    reading.scope.refresh_from_db()
    assert not Review.objects.exists()
    assert not reading.scope.shared


@pytest.mark.parametrize("who", ["owner", "guest"])
def test_neither_the_author_nor_a_guest_approves(request, client_of, asked, url, who):
    assert decide(client_of(request.getfixturevalue(who)), url, "approved").status_code == 403


def test_whoever_wrote_in_a_team_note_cannot_approve_it(viewer, teammate, as_teammate):
    note = create_note(viewer=viewer, title="Gating", body="Cheap.", team=True)
    url = reverse("reviews:review", args=[note.pk])
    assertContains(decide(as_teammate, url, "approved"), "You approved it.")
    save_text(scope=note, slot="note.body", body="Dear.", by=teammate)
    assertContains(as_teammate.get(reverse("desk:note", args=[note.pk])), "changed since")
    assert decide(as_teammate, url, "approved").status_code == 403


def test_nobody_approves_what_changed_under_their_eyes(as_teammate, reading, asked, url):
    seen = as_teammate.get(url).context["digest"]
    write(reading.scope, "answer.sentence", "Gates solve everything.")
    refused = as_teammate.post(url, {"verdict": "approved", "seen": seen}, headers={"Referer": url}, follow=True)
    assertContains(refused, "It was edited while you were reading.")
    assert Review.objects.get().verdict == ""


def test_an_approval_holds_words_choices_ratings_and_numbers(as_owner, teammate, reading, asked, url):
    choose(reading=reading, prompt="category", choice="theory")
    checklist = name_exhibit(reading=reading, kind="table", label="2")
    rate(checklist=checklist, question="variation", rating="good")
    table = paste_table(reading=reading, text="Method,Accuracy\nPlain,85.0\nOurs,85.3")
    claim = add_highlight(reading=reading, kind="measured", place=Place(quote="Gates help.", page=1))
    setting = Hyperparameter.objects.create(reading=reading, name="Batch size", value="64")
    set_verdict(reading=reading, verdict="yes")
    give_review(viewer=Viewer.of(teammate), scope=reading.scope, verdict="approved")
    spend_time(reading=reading, number=1, seconds=30)
    assertNotContains(as_owner.get(url), "changed since")

    write(reading.scope, "answer.sentence", "Gates double the error.")
    choose(reading=reading, prompt="category", choice="system")
    rate(checklist=checklist, question="variation", rating="weak")
    grid = type(table.grid).model_validate_json(table.grid.model_dump_json().replace('"85.3"', '"85.9"'))
    replace_grid(table=table, grid=grid, reason="mended")
    set_kind(highlight=claim, kind="believed")
    Hyperparameter.objects.filter(pk=setting.pk).update(value="512")
    set_verdict(reading=reading, verdict="no")
    page = as_owner.get(url)
    pairs = ["halve double", "Theory System", "Good Weak", "3 9", "Measured Believed", "64 512", "Yes No"]
    for before, after in map(str.split, pairs):
        assertContains(page, f"<del>{before}</del><ins>{after}</ins>")
    assertContains(as_owner.get(reverse("desk:reading_sections", args=[reading.pk])), "changed since")


def test_an_approval_outlasts_new_words_for_a_tables_verdict_but_no_edit(as_owner, teammate, reading, url, asked):
    table = paste_table(reading=reading, text="Method,F1\nOld,80\nOurs,85")
    give_review(viewer=Viewer.of(teammate), scope=reading.scope, verdict="approved")
    worded = [
        [key, label, text.replace("Nothing is weighed", "Ours is 5 ahead")]
        for key, label, text in Review.objects.get().snapshot
    ]
    assert worded != Review.objects.get().snapshot
    Review.objects.update(snapshot=worded)
    assertNotContains(as_owner.get(url), "changed since")
    edit_table(table=table, patch={"confirmed": True})
    assertContains(as_owner.get(url), "changed since")


def test_a_review_has_the_formulas_of_a_claim_and_the_key_equations(as_owner, reading, url):
    pieces = [Piece(words="Errors fall as "), Piece(tex="n^{-2}")]
    claim = add_highlight(reading=reading, kind="believed", place=Place(quote="Errors fall as n-2", pieces=pieces))
    equation = Place(quote="y = x2", page=1, equation="3", pieces=[Piece(tex="y = x^2", displayed=True)])
    reading.highlights.filter(pk=add_highlight(reading=reading, kind="quote", place=equation).pk).update(starred=True)
    page = BeautifulSoup(as_owner.get(url).content, "html.parser")
    assert page.select_one(f'[data-part="{claim.slot}"] .math').text == "n^{-2}"
    key = page.select_one('[data-part^="equation."]')
    assert (key.h3.text, key.select_one(".math").text.strip()) == ("Equation 3", "y = x^2")


def test_an_edit_that_is_undone_leaves_the_approval_whole(as_owner, teammate, reading, asked, url):
    give_review(viewer=Viewer.of(teammate), scope=reading.scope, verdict="approved")
    write(reading.scope, "answer.doubts", "One seed.")
    assertContains(as_owner.get(url), "<ins>One seed.</ins>")
    write(reading.scope, "answer.doubts", "")
    assertNotContains(as_owner.get(url), "changed since")


def test_the_reviewer_sees_the_summarys_checks(as_teammate, reading, asked, url):
    write(reading.scope, "summary.body", "## 4 Results\n\nIt is much faster than the baseline.")
    checks = reverse("reviews:checks", args=[reading.pk])
    assertContains(as_teammate.get(url), checks)
    assertContains(as_teammate.get(checks), "Line 3")


def test_declining_tells_the_asker_and_keeps_an_earlier_verdict(as_owner, as_teammate, viewer, reading, asked, url):
    decide(as_teammate, url, "changes")
    request_review(viewer=viewer, scope=reading.scope, reviewer_ids=[asked.reviewer_id])
    as_teammate.post(reverse("reviews:drop", args=[asked.pk]))
    assert list(Review.objects.values_list("verdict", "turn")) == [("changes", "")]
    assertContains(as_owner.get(reverse("inbox:inbox")), "declined to review")


@pytest.mark.parametrize("how", ["removed", "made a guest"])
def test_nobody_waits_for_someone_who_can_no_longer_review(as_owner, viewer, teammate, asked, how):
    approved = make_reading(viewer.user, shared=True)
    give_review(viewer=Viewer.of(teammate), scope=approved.scope, verdict="approved")
    who = {"viewer": viewer, "library_id": viewer.library.pk, "user_id": teammate.pk}
    libraries.remove_member(**who) if how == "removed" else libraries.change_role(**who, role="guest")
    assert list(Review.objects.values_list("verdict", flat=True)) == ["approved"]
    assert counts(viewer.user) == (0, 0)


def test_a_reading_made_private_again_waits_for_nobody(viewer, teammate, reading, asked):
    set_shared(scope=reading.scope, shared=False, viewer=viewer)
    assert counts(teammate) == counts(viewer.user) == (0, 0)


@pytest.mark.parametrize("route", ["desk:dashboard", "reviews:overview", "reviews:review"])
def test_more_reviewers_cost_no_more_queries(as_owner, viewer, library, reading, count_queries, route):
    def add(number):
        member = make_user(f"member{number}", library)
        request_review(viewer=viewer, scope=reading.scope, reviewer_ids=[member.pk])
        give_review(viewer=Viewer.of(member), scope=reading.scope, verdict="changes")

    url = reverse(route, args=[reading.pk] if route == "reviews:review" else [])
    add(0)
    baseline = count_queries(as_owner, url)
    for number in range(1, 5):
        add(number)
    assert count_queries(as_owner, url) == baseline


@pytest.mark.parametrize("fields", [{}, {"verdict": "approved", "decided_at": None}])
def test_the_database_holds_one_dated_verdict_for_a_reviewer(owner, guest, asked, fields):
    reviewer = guest if fields else asked.reviewer
    with pytest.raises(IntegrityError):
        Review.objects.create(scope=asked.scope, reviewer=reviewer, asker=owner, **fields)
