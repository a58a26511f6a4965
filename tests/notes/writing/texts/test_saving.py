import re
from datetime import timedelta

import pytest
from django.db import IntegrityError, connection
from django.test import Client
from django.urls import reverse

from notes.writing.markup import MAX_CHARACTERS
from notes.writing.texts.differences import changes, difference
from notes.writing.texts.folio import Folio
from notes.writing.texts.models import Revision, Text
from readings.index import queries as index
from readings.index.models import Entry
from readings.site.signals import rebuild_requested
from readings.teams.sharing import set_trashed
from tests.support.making import make_reading, write

SLOT = "answer.doubts"


@pytest.fixture
def scope(owner):
    return make_reading(owner, shared=True).scope


@pytest.fixture
def save(as_owner, scope):
    def post(body, version, client=as_owner, slot=SLOT, **fields):
        fields = {"body": body, "version": version, "attempt": f"page.{version}"} | fields
        return client.post(reverse("texts:save", args=[scope.pk, slot]), fields, headers={"X-Requested-With": "fetch"})

    return post


def history():
    return list(Revision.objects.order_by("saved_at").values_list("body", flat=True))


def test_a_save_answers_with_its_version_and_html(save):
    answer = save("One run\r\nof $k$ *seeds*\0", 0).json()
    assert answer["version"] == 1
    assert '<span class="math">k</span> <em>seeds</em>' in answer["html"]
    assert Text.objects.get().body == "One run\nof $k$ *seeds*\ufffd"


def test_a_save_costs_a_fixed_number_of_queries(save, django_assert_max_num_queries):
    save("See [[A]], [[B]] and [[C]].", 0)
    with django_assert_max_num_queries(16):
        save("See [[A]], [[B]] and [[C]]. And more.", 1)


def overlaps(response):
    assert response.status_code == 409
    return re.findall(r'data-overlap="([^"]+)"', response.json()["panel"])


def test_a_stale_save_is_kept_aside_and_shows_both_texts(save):
    save("the <b>first</b> tab", 0)
    for _ in range(2):
        response = save("the second tab", 0, attempt="other.1", base="")
    assert response.status_code == 409
    assert "<mark>second</mark>" in response.json()["panel"]
    assert "<b>first" not in response.json()["panel"]
    assert Text.objects.get().body == "the <b>first</b> tab"
    assert history() == ["the <b>first</b> tab", "the second tab"]


def test_edits_to_different_paragraphs_merge_and_the_answer_brings_the_others(save):
    save("🙂 One.\n\nTwo.", 0)
    save("🙂 One, too.\n\nTwo.", 1)
    answer = save("🙂 One.\r\n\r\nTwo more.", 1, attempt="other.1", base="🙂 One.\r\n\r\nTwo.").json()
    assert Text.objects.get().body == "🙂 One, too.\n\nTwo more."
    assert answer["changes"] == [{"from": 6, "to": 6, "insert": ", too"}]


@pytest.mark.parametrize(
    ("choice", "kept"),
    [("mine", "It is poor."), ("theirs", "It is fine."), ("both", "It is fine. It is poor.")],
)
def test_a_choice_settles_only_its_passage_and_the_history_has_both_sides(save, choice, kept):
    base, theirs = "Top.\n\nFirst. It is new. Last.\n\nEnd.", "Top!\n\nFirst. It is fine. Last.\n\nEnd."
    mine = "Top.\n\nFirst. It is poor. Last.\n\nThe end."
    save(base, 0)
    save(theirs, 1)
    [key] = overlaps(save(mine, 1, attempt="other.1", base=base))
    save(mine, 1, attempt="other.2", base=base, keep=f"{key}:{choice}")
    assert Text.objects.get().body == f"Top!\n\nFirst. {kept} Last.\n\nThe end."
    assert {mine, theirs} <= {*history()}


def test_a_choice_discards_no_wording_that_was_not_shown(save):
    save("It is new.", 0)
    save("It is fine.", 1)
    stale = {"attempt": "other.1", "base": "It is new."}
    [key] = overlaps(save("It is poor.", 1, **stale))
    save("It is very fine.", 2)
    assert "very" in save("It is poor.", 1, **stale, keep=f"{key}:mine").json()["panel"]
    save("It is poor.", 1, **stale, keep=f"{key}:both")
    assert Text.objects.get().body == "It is very fine.\n\nIt is poor."


def test_a_save_that_is_sent_again_is_applied_once_whatever_came_between(save):
    save("One.", 0)
    lost = {"attempt": "lost.1", "base": "One."}
    save("One.\nTwo.", 1, **lost)
    save("One.", 2)
    assert save("One.\nTwo.", 1, **lost).json()["changes"] == [{"from": 4, "to": 9, "insert": ""}]
    assert Text.objects.get().body == "One."


def test_words_that_a_restored_backup_lacks_are_not_taken_for_deleted(save):
    save("In the backup.", 0)
    save("In the backup. Written since. And now.", 7, base="In the backup. Written since.")
    assert Text.objects.get().body == "In the backup. Written since. And now."


@pytest.mark.parametrize(
    ("body", "said"),
    [("x" * (MAX_CHARACTERS + 1), "500,000"), (">" * 101 + " deep", "100 levels")],
    ids=["long", "deep"],
)
def test_a_text_past_a_limit_is_refused_by_name(save, body, said):
    save("kept", 0)
    response = save(body, 1)
    assert (response.status_code, Text.objects.get().body) == (422, "kept")
    assert said in response.json()["error"]


def test_refusals_say_why_and_store_nothing(save, scope, client_of, teammate):
    assert save("x", "first").status_code == 422
    assert save("x", 0, slot="answer.unknown").status_code == 404
    assert save("x", 0, account=teammate.pk).status_code == 401
    assert "may no longer" in save("x", 0, client=client_of(teammate)).json()["error"]
    set_trashed(scope=scope, trashed=True)
    assert "trash" in save("x", 0).json()["error"]
    assert not Text.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_a_database_that_takes_no_writes_is_named_and_the_old_text_stays(save, owner):
    client = Client(raise_request_exception=False)
    client.force_login(owner)
    save("kept", 0)
    if connection.vendor == "sqlite":
        connection.cursor().execute("VACUUM")
        connection.cursor().execute("PRAGMA max_page_count=1")  # The file cannot grow, as on a full disk.
        status, said = 507, "disk is full"
    else:
        connection.connection.close()
        status, said = 503, "database"
    response = save(" ".join(map(str, range(70_000))), 1, client=client)
    connection.close()
    assert response.status_code == status
    assert said in response.text
    assert Text.objects.get().body == "kept"


def test_a_crash_before_rendering_shows_the_new_words_and_the_retry_mends_it(save, scope, viewer):
    save("old", 0)
    Text.objects.update(body="*new*", version=2, rendered=False)
    assert "<em>new</em>" in Folio(viewer, scope).html(SLOT)
    assert save("*new*", 1, base="old").json()["version"] == 2
    assert Entry.objects.get(kind="text").body == "new"


def test_texts_are_found_until_emptied_and_after_a_rebuild(scope, viewer):
    write(scope, SLOT, "The **baselines** are feeble.")
    Entry.objects.all().delete()
    Text.objects.update(html="")
    rebuild_requested.send(None)
    found = index.visible_entries(viewer).get(kind="text")
    assert (found.label, found.body, found.paper_id) == ("Doubts", "The baselines are feeble.", scope.paper_id)
    assert found.url.endswith("#prompt-doubts")
    assert "<strong>" in Text.objects.get().html
    write(scope, SLOT, "")
    assert not Entry.objects.filter(kind="text").exists()


def test_history_shows_differences_and_restores(as_owner, scope, client_of, teammate):
    write(scope, SLOT, "It uses three seeds.")
    write(scope, SLOT, "It uses <five> seeds.")
    url = reverse("texts:history", args=[scope.pk, SLOT])
    assert "It uses <del>three</del><ins>&lt;five&gt;</ins> seeds." in as_owner.get(url).text
    assert client_of(teammate).get(url).status_code == 403
    first = Revision.objects.earliest("saved_at")
    assert (
        as_owner.post(reverse("texts:restore", args=[scope.pk, "answer.why"]), {"revision": first.pk}).status_code
        == 404
    )
    as_owner.post(reverse("texts:restore", args=[scope.pk, SLOT]), {"revision": first.pk})
    assert history() == ["It uses three seeds.", "It uses <five> seeds.", "It uses three seeds."]


def test_a_page_of_history_compares_with_the_page_before(as_owner, scope, count_queries, owner):
    text = write(scope, SLOT, "run 0")
    url = reverse("texts:history", args=[scope.pk, SLOT])
    few = count_queries(as_owner, url)
    for run in range(1, 20):
        Revision.objects.create(text=text, body=f"run {run}", author=owner, saved_at=text.updated_at + timedelta(run))
    assert count_queries(as_owner, url) == few
    assert "run <del>4</del><ins>5</ins>" in as_owner.get(url).text


@pytest.mark.parametrize(("old", "new"), [("", "a"), ("稀疏注意力", "稀疏的注意力"), ("a\n\nb 🙂", "b\n🙂 a")])
def test_changes_hold_both_texts_exactly(old, new):
    found = changes(old, new)
    assert ["".join(run for kind, run in found if kind != other) for other in (1, -1)] == [old, new]


def test_long_unchanged_stretches_are_left_out():
    shown = difference("word " * 1000 + "old", "word " * 1000 + "new")
    assert "characters unchanged" in shown
    assert len(shown) < 400


def test_one_text_per_slot(scope):
    write(scope, SLOT, "one")
    with pytest.raises(IntegrityError):
        Text.objects.create(scope=scope, slot=SLOT)
