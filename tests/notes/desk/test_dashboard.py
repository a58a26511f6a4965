import pytest
from bs4 import BeautifulSoup
from django.urls import reverse

from notes.desk.dashboard import PAGE_SIZE
from notes.passes.reading import actions
from notes.passes.reading.models import Reading
from readings.papers.models import Paper, Tag
from tests.support.making import make_paper, make_reading, make_user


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
        ("shelf=pass1", []),
        ("shelf=reading", ["Old"]),
        ("shelf=done", []),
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


def tabs(client, query=""):
    return {label: count for label, _, count, _ in client.get(f"/?{query}").context["tabs"]}


def test_the_counts_follow_the_filters(as_owner, shelf):
    assert tabs(as_owner) == {"Mine": 2, "To read": 1, "Reading": 1, "Done": 0, "All papers": 3}
    assert tabs(as_owner, "tag=a%26b") == {"Mine": 1, "To read": 0, "Reading": 1, "Done": 0, "All papers": 1}
    assert tabs(as_owner, "shelf=pass1") == {"Mine": 2, "To read": 1, "Reading": 0, "Done": 0, "All papers": 3}
    assert tabs(as_owner, "shelf=imported")["All papers"] == 1


def test_a_guest_is_offered_nothing_about_readings_that_they_cannot_have(client_of, library, shelf):
    client = client_of(make_user("visitor", library, "guest"))
    assert tabs(client) == {"All papers": 3}
    page = client.get("/")
    assert [name for name, *_ in page.context["filters"]] == ["tag", "reader", "sort"]
    assert "My last eight weeks" not in page.text


@pytest.mark.parametrize(
    "query",
    [
        "",
        "goal=use",
        "tag=a%26b&sort=title",
        "reader=others",
        "reader=others&goal=use",
        "tag=a%26b&goal=use",
        "shelf=pass2",
        "shelf=pass1",
        "shelf=imported",
        "verdict=no",
    ],
)
def test_each_count_is_what_its_shelf_lists(as_owner, teammate, shelf, query):
    theirs = make_reading(teammate, Paper.objects.get(title="Imported"), shared=True)
    actions.decide(reading=theirs, number=1, decision="enough")
    for _, address, count, _ in as_owner.get(f"/?{query}").context["tabs"]:
        assert len(titles(as_owner, address[1:])) == count


@pytest.mark.parametrize(("part", "label"), [("pass2", "Reading"), ("waiting", "Reading"), ("imported", "All papers")])
def test_a_part_of_a_shelf_shows_as_a_filter_on_it(as_owner, shelf, part, label):
    page = BeautifulSoup(as_owner.get("/", {"shelf": part}).text, "html.parser")
    assert page.select_one(".tabs [aria-current]").text.startswith(label)
    assert page.select_one("[name=shelf] [selected]")["value"] == part


def test_a_teammates_papers_are_listed_whether_or_not_i_read_them(as_owner, teammate, shelf):
    theirs = make_reading(teammate, Paper.objects.get(title="Imported"), shared=True)
    actions.decide(reading=theirs, number=1, decision="enough")
    assert titles(as_owner, f"shelf=&reader={teammate.pk}") == ["Imported"]


def test_a_row_has_my_sentence_and_the_top_continues(as_owner, shelf):
    page = as_owner.get("/").text
    assert "It began it all." in page
    assert "pass 2 · 0 of 60 min" in page


def test_a_long_shelf_has_pages(as_owner, owner):
    for number in range(PAGE_SIZE + 2):
        make_paper(owner, f"Paper {number:02}")
    assert titles(as_owner, "shelf=all&sort=title&page=2") == [f"Paper {PAGE_SIZE}", f"Paper {PAGE_SIZE + 1}"]
    assert titles(as_owner, "shelf=all&page=3") == titles(as_owner, "shelf=all&page=2")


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


def test_a_row_says_where_its_reading_stands(as_owner, shelf):
    new = Reading.objects.get(paper__title="New")
    actions.decide(reading=new, number=1, decision="no_interest")
    Reading.objects.filter(pk=new.pk).update(cite="maybe", verdict="yes")
    page = BeautifulSoup(as_owner.get("/").text, "html.parser")
    said = [" ".join(line.text.split()) for line in page.select(".row-standing")]
    assert said == ["Stopped: of no interest Maybe cite Useful: yes", "In pass 2"]
    assert titles(as_owner, "decision=maybe") == titles(as_owner, "decision=no_interest") == ["New"]


def test_a_refresh_keeps_only_ticked_papers_of_this_library(as_owner, owner, stranger):
    ticked = [make_paper(owner, "Ours").pk, make_paper(stranger, "Theirs").pk]
    rows = as_owner.get(reverse("desk:shelf"), {"shelf": "done", "ticked": ticked}).context["rows"]
    assert [row.paper.title for row in rows] == ["Ours"]


def test_a_refresh_leaves_the_ticks_out_of_its_addresses(as_owner, owner, monkeypatch):
    monkeypatch.setattr("notes.desk.dashboard.PAGE_SIZE", 1)
    make_paper(owner, "Another")
    asked = {"shelf": "all", "page": 2, "ticked": make_paper(owner).pk}
    page = BeautifulSoup(as_owner.get(reverse("desk:shelf"), asked).text, "html.parser")
    assert page.select_one("#shelf")["data-url"] == "/shelf/?shelf=all&page=2"
    assert page.select_one("[aria-label=Pages] a")["href"] == "?shelf=all&page=1"


def test_a_refresh_goes_on_while_a_paper_of_another_shelf_arrives(as_owner, owner):
    make_reading(owner, make_paper(owner, state=Paper.State.EXTRACTING))
    assert "data-busy" in as_owner.get(reverse("desk:shelf"), {"shelf": "done"}).text
    Paper.objects.update(state=Paper.State.READY)
    assert "data-busy" not in as_owner.get(reverse("desk:shelf"), {"shelf": "done"}).text


def test_a_row_that_was_shown_before_shows_what_has_changed_since(as_owner, shelf):
    assert "Useful: no" not in as_owner.get("/").text.partition('class="list papers"')[2]
    Reading.objects.update(verdict="no")
    Tag.objects.update(name="renamed")
    Paper.objects.update(authors=["Ada King"])
    rows = as_owner.get("/").text.partition('class="list papers"')[2]
    assert all(words in rows for words in ("Useful: no", ">renamed<", "Ada King"))
