import pytest
from django.urls import reverse

from notes.desk.shelves import PAGE_SIZE
from notes.passes.reading import actions
from notes.passes.reading.models import Reading
from readings.papers.models import Tag
from tests.support.making import make_paper, make_reading


def titles(client, query=""):
    return [row.paper.title for row in client.get(f"/?{query}").context["rows"]]


@pytest.fixture
def shelf(owner, library):
    old = make_reading(owner, make_paper(owner, "Old", year=1999), goal="use", sentence="It *began* it all.")
    make_reading(owner, make_paper(owner, "New", year=2024))
    make_paper(owner, "Imported", year=None, imported=True)
    old.paper.tags.add(Tag.objects.create(library=library, name="a&b"))
    actions.choose(reading=old, prompt="category", choice="theory")
    actions.decide(reading=old, number=1, decision="go_on")


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("", ["Old", "New"]),
        ("shelf=to_read", ["New"]),
        ("shelf=pass2", ["Old"]),
        ("shelf=imported", ["Imported"]),
        ("goal=use", ["Old"]),
        ("category=theory&shelf=all", ["Old"]),
        ("tag=a%26b", ["Old"]),
        ("sort=title", ["New", "Old"]),
        ("shelf=all&sort=year", ["New", "Old", "Imported"]),
        ("shelf=all&sort=oldest", ["Old", "New", "Imported"]),
        ("shelf=nonsense&page=-1&sort=%00", ["Old", "New"]),
    ],
)
def test_the_address_chooses_the_rows(as_owner, shelf, query, expected):
    assert titles(as_owner, query) == expected


def test_a_row_has_my_sentence_and_the_top_continues(as_owner, shelf):
    page = as_owner.get("/").text
    assert "It began it all." in page
    assert "pass 2 · 0 of 60 min" in page


def test_a_long_shelf_has_pages(as_owner, owner):
    for number in range(PAGE_SIZE + 2):
        make_paper(owner, f"Paper {number:02}")
    assert titles(as_owner, "shelf=all&sort=title&page=2") == [f"Paper {PAGE_SIZE}", f"Paper {PAGE_SIZE + 1}"]


def test_more_rows_cost_no_more_queries(as_owner, owner, teammate, shelf, count_queries):
    few = count_queries(as_owner, "/")
    for number in range(6):
        make_reading(teammate, make_reading(owner, make_paper(owner, f"More {number}")).paper, shared=True)
    assert count_queries(as_owner, "/") == few


def test_bulk_actions_touch_only_this_library(as_owner, owner, stranger):
    ours, theirs = make_paper(owner), make_paper(stranger)
    as_owner.post(reverse("desk:bulk"), {"paper": [ours.pk, theirs.pk], "action": "goal:build"})
    assert list(Reading.objects.values_list("paper_id", "goal")) == [(ours.pk, "build")]


def test_a_bulk_action_with_nothing_ticked_says_so(as_owner):
    assert "Tick some papers" in as_owner.post(reverse("desk:bulk"), {"action": "queue"}, follow=True).text


def test_a_title_stays_text(as_owner, owner):
    reading = make_reading(owner, make_paper(owner, "<script>alert(1)</script>", authors=["<img onerror=x> Name"]))
    for url in ("/", reading.get_absolute_url(), reading.desk_url()):
        page = as_owner.get(url).text
        assert "&lt;script&gt;alert(1)" in page
        assert "<script>alert" not in page
        assert "<img onerror" not in page
