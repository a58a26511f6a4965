"""What is shown of a paper itself, on each page that shows it."""

import pytest
from bs4 import BeautifulSoup
from django.urls import reverse
from pytest_django.asserts import assertContains

from notes.passes.checklists.actions import name_exhibit
from notes.passes.reading.actions import set_key_exhibit
from notes.passes.reading.models import SCRATCHPAD
from readings.papers.models import Paper
from tests.support.citing import cite
from tests.support.making import make_paper, make_paper_with_pdf, make_reading, write
from tests.support.tables import confirmed_table

SCORES = "Method,BLEU\nConv,26.36\nOurs,28.4"


def test_an_abstract_is_typeset_and_otherwise_stays_text(owner, as_owner):
    paper = make_paper(owner, abstract="It takes $O(n^2)$ for each <b> and costs $900.")
    card = reverse("desk:graph_card", query={"node": paper.pk})
    for url in (make_reading(owner, paper).desk_url(), paper.get_absolute_url(), card):
        shown = 'It takes <span class="math" data-source="O(n^2)">O(n²)</span> for each &lt;b&gt; and costs $900.'
        assertContains(as_owner.get(url), shown)


def test_the_cite_key_can_be_copied(owner, as_owner):
    paper = make_paper(owner, cite_key="author2020gated")
    card = reverse("desk:graph_card", query={"node": paper.pk})
    for url in (make_reading(owner, paper).desk_url(), paper.get_absolute_url(), card, "/"):
        assertContains(as_owner.get(url), 'data-copy="author2020gated"')


def test_a_pdf_that_waits_to_be_taken_apart_can_be_opened(owner, as_owner):
    paper = make_paper_with_pdf(owner)
    Paper.objects.update(state=Paper.State.EXTRACTING)
    pdf = reverse("papers:pdf", args=[paper.file_id])
    assertContains(as_owner.get(make_reading(owner, paper).desk_url()), f'<a href="{pdf}"')
    assert as_owner.get(pdf).status_code == 200


def whole_page(client, reading):
    urls = reading.get_absolute_url(), reverse("desk:reading_sections", args=[reading.pk])
    return BeautifulSoup("".join(client.get(url).text for url in urls), "html.parser")


@pytest.mark.parametrize("as_data", [True, False])
@pytest.mark.parametrize("starred", [True, False])
def test_a_table_is_shown_once_and_linked_wherever_else_it_is_used(owner, as_owner, as_data, starred):
    reading = make_reading(owner, make_paper_with_pdf(owner))
    exhibit = reading.paper.exhibits.get(kind="table")
    checklist = name_exhibit(reading=reading, kind="table", label=exhibit.label)
    embeds = f"![[exhibit:{exhibit.pk}]]"
    if as_data:
        embeds += f" {confirmed_table(reading=reading, text=SCORES, exhibit=exhibit).embed}"
    set_key_exhibit(reading=reading, exhibit=exhibit if starred else None)
    slots = ["answer.doubts", "answer.argument", SCRATCHPAD, checklist.slot("cost"), "summary.body"]
    for slot in slots:
        write(reading.scope, slot, f"## Abstract\n\nSee {embeds}.")
    page = whole_page(as_owner, reading)
    shown = (len(page.select("table.results")), len(page.select(f'img[src*="{exhibit.pk}"]')))
    assert shown == ((1, 0) if as_data else (0, 1))
    links = page.select(".prose a[href^='#']")
    assert len(links) >= len(slots) - 1
    assert all(page.find(id=link["href"][1:]).select("table, img") for link in links)


def test_a_table_of_another_reading_stays_among_its_words(owner, as_owner):
    other = confirmed_table(reading=make_reading(owner), text=SCORES)
    reading = make_reading(owner, make_paper(owner, "Another"), doubts=f"Compare:\n\n{other.embed}")
    assert whole_page(as_owner, reading).select("#entry table")


def test_more_tables_cost_no_more_queries(owner, as_owner, count_queries):
    reading = make_reading(owner)
    url, counts = reverse("desk:reading_sections", args=[reading.pk]), []
    for label in "123":
        exhibit = name_exhibit(reading=reading, kind="table", label=label).exhibit
        confirmed_table(reading=reading, text=SCORES, exhibit=exhibit)
        counts.append(count_queries(as_owner, url))
    assert len(set(counts)) == 1


def test_the_scratchpad_shows_once_it_has_words(owner, as_owner):
    reading = make_reading(owner)
    assert not whole_page(as_owner, reading).select("#notes")
    write(reading.scope, SCRATCHPAD, "Ask about the *seeds*.")
    notes = whole_page(as_owner, reading).select_one("#notes")
    assert (notes.em.text, notes.a["href"]) == ("seeds", reverse("desk:notes", args=[reading.pk]))


def test_the_last_pass_is_unfolded_until_there_is_a_summary(owner, as_owner):
    reading = make_reading(owner, clarity="Fine.", argument="It gates.")
    assert [fold["id"] for fold in whole_page(as_owner, reading).select("#entry [open]")] == ["answers-2"]
    write(reading.scope, "summary.body", "Of use.")
    assert not whole_page(as_owner, reading).select("#entry [open]")


def test_a_cited_paper_that_was_dropped_says_so(as_owner, owner):
    citing, dropped = make_paper(owner, "Citing"), make_reading(owner, make_paper(owner, "An Abstract Was Enough"))
    cite(citing, dropped.paper)
    as_owner.post(reverse("reading:drop", args=[dropped.pk]))
    assert "Dropped on its abstract" in as_owner.get(reverse("desk:paper_sections", args=[citing.pk])).text
