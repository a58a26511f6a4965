import json

import pytest
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from notes.evidence.results.actions import paste_table, replace_grid, transpose_table
from notes.team.inbox.models import Notice
from notes.team.reviews.commenting import LONGEST_COMMENT, reply, start_thread
from notes.team.reviews.models import Comment, Thread
from notes.writing.free_notes.actions import create_note
from readings.site.signals import rebuild_requested
from readings.teams.access import Viewer
from tests.support.making import make_reading, make_user, write

SENTENCE = "Gates halve the error on every benchmark."


@pytest.fixture
def reading(owner):
    return make_reading(owner, shared=True, sentence=SENTENCE)


@pytest.fixture
def as_teammate(client_of, teammate):
    return client_of(teammate)


def page_of(client, scope):
    return client.get(reverse("reviews:review", args=[scope.pk]))


def post(client, route, subject, **fields):
    return client.post(reverse(f"reviews:{route}", args=[subject.pk]), fields, headers={"X-Requested-With": "fetch"})


def comment_on_the_sentence(client, reading, body="Every one?"):
    passage = {"quote": "error on every benchmark", "prefix": "Gates halve the ", "suffix": "."}
    return post(client, "start", reading, anchor="answer.sentence", body=body, **passage)


def test_a_comment_follows_its_passage_and_outlives_it(as_teammate, reading):
    assertContains(comment_on_the_sentence(as_teammate, reading), 'data-words="error on every benchmark"')

    write(reading.scope, "answer.sentence", "We read that gates **halve** the error on two benchmarks.")
    assertContains(page_of(as_teammate, reading), 'data-words="error on two benchmarks"')

    for gone in ("Nothing of the kind.", ""):
        write(reading.scope, "answer.sentence", gone)
        page = page_of(as_teammate, reading)
        assertNotContains(page, "data-words")
        for words in ("Outdated", "error on every benchmark", "Every one?", "The paper in one sentence"):
            assertContains(page, words)


def test_a_comment_on_a_cell_says_what_the_cell_has_become(as_teammate, reading):
    table = paste_table(reading=reading, text="Method,Accuracy\nPlain,85.0\nOurs,85.3")
    row, column = table.grid.rows[1], table.grid.columns[0]
    anchor = f"cell.{table.pk}.{row.id}.{column.id}"
    assertContains(page_of(as_teammate, reading), f'data-anchor="{anchor}"')
    assertContains(post(as_teammate, "start", reading, anchor=anchor, body="A typo?"), "Ours · Accuracy")

    grid = type(table.grid).model_validate_json(table.grid.model_dump_json().replace('"85.3"', '"85.9"'))
    replace_grid(table=table, grid=grid, reason="mended")
    assertContains(page_of(as_teammate, reading), "Now: 85.9")

    replace_grid(table=table, grid=type(grid)(columns=grid.columns, rows=grid.rows[:1]), reason="shortened")
    page = page_of(as_teammate, reading)
    for words in ("Outdated", "Ours · Accuracy", "85.3", "A typo?"):
        assertContains(page, words)


def test_a_comment_follows_its_cell_when_rows_and_columns_are_swapped(as_teammate, reading):
    table = paste_table(reading=reading, text="Task,Plain,Gated\nNews,85.0,85.3\nTalks,71.0,72.4")
    task, method = table.grid.rows[0].id, table.grid.columns[1].id
    post(as_teammate, "start", reading, anchor=f"cell.{table.pk}.{task}.{method}", body="A typo?")
    transpose_table(table=table)
    page, anchor = page_of(as_teammate, reading), f"cell.{table.pk}.{method}.{task}"
    assertContains(page, f'data-anchor="{anchor}">85.3<')
    assertContains(page, f'data-cell="{anchor}"')
    assertNotContains(page, "Outdated")


def test_a_comment_on_a_place_links_to_it_and_marks_nothing_for_the_reader(as_teammate, reading):
    selection = json.dumps({"quote": "We use one seed.", "page": 3})
    shown = post(as_teammate, "start", reading, selection=selection, body="Only one!")
    assertContains(shown, f'<a href="{Thread.objects.get().place.get_absolute_url()}">Page 3 of the paper</a>')
    assert not reading.highlights.marked().exists()


def test_a_note_takes_comments_too(viewer, as_teammate):
    note = create_note(viewer=viewer, title="Gating", body="Gates are cheap.", team=True)
    shown = post(as_teammate, "start", note, anchor="note.body", quote="cheap", prefix="Gates are ", body="[[Gating]]")
    assertContains(shown, 'data-words="cheap"')
    assertContains(page_of(as_teammate, note), f'href="{reverse("desk:note", args=[note.pk])}"')


def test_a_comment_has_maths_and_runs_nothing(as_teammate, reading):
    hostile = '"><script>alert(1)</script>'
    post(as_teammate, "start", reading, anchor="answer.sentence", quote=hostile, body=f"$x^2$ {hostile}\0")
    page = page_of(as_teammate, reading)
    assertContains(page, '<span class="math">x^2</span>')
    assertNotContains(page, "<script>alert")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"body": " \n"}, "Write something"),
        ({"body": "x" * (LONGEST_COMMENT + 1)}, "20,000"),
        ({"body": "x", "quote": "y" * 2001}, "Select less"),
        ({"body": "x", "anchor": "a b"}, "which part"),
        ({"body": "x", "selection": "{"}, "Select the passage again"),
    ],
)
def test_bad_input_is_refused_with_its_cause(as_teammate, reading, fields, cause):
    assertContains(post(as_teammate, "start", reading, **fields), cause, status_code=422)
    assert not Thread.objects.exists()


@pytest.mark.parametrize("anchor", ["cell.", "cell.a.b.c", "table.x", "answer.doubts"])
def test_a_comment_on_what_has_just_gone_is_kept(as_teammate, reading, anchor):
    assertContains(post(as_teammate, "start", reading, anchor=anchor, body="Too late."), "Outdated")


def test_a_reply_reopens_a_resolved_thread(as_owner, as_teammate, reading):
    comment_on_the_sentence(as_teammate, reading)
    thread = Thread.objects.get()
    assertContains(post(as_owner, "resolve", thread, resolved=1), "Resolved by owner")
    assertNotContains(post(as_teammate, "reply", thread, body="Not yet."), "Resolved by")


def test_a_guest_comments_and_resolves_only_where_they_took_part(client_of, guest, as_teammate, reading):
    comment_on_the_sentence(as_teammate, reading)
    as_guest, thread = client_of(guest), Thread.objects.get()
    assert post(as_guest, "resolve", thread, resolved=1).status_code == 403
    assertContains(post(as_guest, "reply", thread, body="I wondered too."), "I wondered too.")
    assertContains(post(as_guest, "resolve", thread, resolved=1), "Resolved by guest")


def test_only_its_writer_edits_or_withdraws_a_comment(as_owner, as_teammate, reading):
    comment_on_the_sentence(as_teammate, reading, "Rash words")
    comment = Comment.objects.get()
    assert post(as_owner, "edit", comment, body="Praise").status_code == 403
    assert post(as_owner, "withdraw", comment, withdrawn=1).status_code == 403

    assertContains(post(as_teammate, "edit", comment, body="Calm words"), "edited")
    assertNotContains(as_owner.get(reverse("inbox:inbox")), "Rash words")

    assertContains(post(as_teammate, "withdraw", comment, withdrawn=1), "Bring back")
    for page in (page_of(as_owner, reading), as_owner.get(reverse("inbox:inbox"))):
        assertNotContains(page, "Calm words")

    assertNotContains(post(as_teammate, "withdraw", comment, withdrawn=0), "Resolved by")
    assertContains(page_of(as_owner, reading), "Calm words")


def test_the_author_the_thread_and_the_mentioned_are_told(as_teammate, teammate, guest, stranger, library, reading):
    make_user("bystander", library)
    comment_on_the_sentence(as_teammate, reading, "Ask @Guest, @stranger or write to x@bystander.")
    assert set(Notice.objects.values_list("user__username", "verb")) == {
        ("owner", "commented on"),
        ("guest", "mentioned you on"),
    }
    Notice.objects.all().delete()
    reply(thread=Thread.objects.get(), body="Yes.", by=guest)
    assert set(Notice.objects.values_list("user__username", flat=True)) == {"owner", "teammate"}
    Notice.objects.all().delete()
    post(as_teammate, "edit", Comment.objects.get(author=teammate), body="Ask @guest or @bystander.")
    assert list(Notice.objects.values_list("user__username", flat=True)) == ["bystander"]


def test_more_comments_and_members_cost_no_more_queries(as_owner, library, reading, count_queries):
    def add(number):
        member = Viewer.of(make_user(f"member{number}", library))
        body = f"See [[{reading.paper.title}]] and [[Note {number}]]."
        thread = start_thread(viewer=member, scope=reading.scope, body=body, anchor="answer.sentence", quote="Gates")
        reply(thread=thread, body="Yes.", by=reading.reader)

    url = reverse("reviews:review", args=[reading.pk])
    add(0)
    baseline = count_queries(as_owner, url)
    for number in range(1, 6):
        add(number)
    assert count_queries(as_owner, url) == baseline
    assertContains(as_owner.get(url), 'class="comment"', count=12)


def test_a_rebuild_renders_comments_again(as_teammate, reading):
    comment_on_the_sentence(as_teammate, reading, "*Really?*")
    Comment.objects.update(html="")
    rebuild_requested.send(None)
    assertContains(page_of(as_teammate, reading), "<em>Really?</em>")
