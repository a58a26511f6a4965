import json
from xml.etree import ElementTree

import pytest
from django.urls import reverse

from notes.evidence.results.actions import paste_table
from notes.evidence.results.cells import find_cell, scored_cells
from notes.evidence.results.export import in_full
from notes.evidence.results.models import ResultsTable
from notes.passes.checklists.actions import name_exhibit
from notes.passes.reading.actions import set_key_exhibit
from notes.writing.texts.folio import Folio
from readings.site.signals import rebuild_requested
from readings.teams.access import Viewer
from tests.support.making import make_paper_with_pdf, make_reading, write
from tests.support.tables import confirmed_table

SCORES = "Method,BLEU / News,FLOPs\nConv,26.36,7.7e19\nOurs,28.4,2.3e19"
MARKED = r"Method & BLEU \\ \hline Conv & \textbf{26.36} \\ Ours & \underline{28.4} \\"
SCRIPTED = {"X-Requested-With": "fetch"}


@pytest.fixture
def reading(owner):
    return make_reading(owner, shared=True)


@pytest.fixture
def table(reading):
    return confirmed_table(reading=reading, text=SCORES, title="Scores")


def url(name, table):
    return reverse(f"results:{name}", args=[table.pk])


def stored(table):
    return ResultsTable.objects.get(pk=table.pk)


def edit(client, table, patch, version=None):
    fields = {"patch": json.dumps(patch), "version": version or stored(table).version}
    return client.post(url("edit", table), fields, headers=SCRIPTED)


def typed(table, text, row=0):
    return {"rows": {table.grid.rows[row].id: {"cells": {table.grid.columns[0].id: {"text": text}}}}}


def test_a_table_of_the_pdf_is_made_data_once_and_weighed_in_its_checklist(as_owner, owner):
    reading = make_reading(owner, make_paper_with_pdf(owner))
    fields = {"exhibit": reading.paper.exhibits.get(kind="table").pk}
    addresses = {as_owner.post(reverse("results:create", args=[reading.pk]), fields).url for _ in range(2)}
    assert addresses == {ResultsTable.objects.get().get_absolute_url()}
    edit(as_owner, ResultsTable.objects.get(), {"confirmed": True})
    page = as_owner.get(reverse("checklists:checklist", args=[reading.checklists.get().pk])).text
    sentences = ["Ahead by 3.6", "Compared with what?", "<b>+3.6</b>", "0.14×", "How much variation?", "σ = "]
    assert sorted(sentences, key=page.index) == sentences
    assert reading.checklists.get().ratings == {}


def test_a_table_with_no_text_gives_an_empty_grid_and_the_reason(as_owner, owner):
    reading = make_reading(owner, make_paper_with_pdf(owner))
    exhibit = reading.paper.exhibits.get(kind="figure")
    exhibit.box = [0, 0, 0.05, 0.05]
    exhibit.save()
    page = as_owner.post(reverse("results:create", args=[reading.pk]), {"exhibit": exhibit.pk}, follow=True)
    assert "the table may be a picture. Type or paste its numbers." in page.text
    assert ResultsTable.objects.get().outcome.metrics == []


def test_the_gallery_offers_to_open_a_table_that_is_data_already(as_owner, owner):
    reading = make_reading(owner, make_paper_with_pdf(owner))
    table = paste_table(reading=reading, text=SCORES, exhibit=reading.paper.exhibits.get(kind="table"))
    gallery = reverse("pane:gallery", args=[reading.pk])
    assert "Open the data of Table 1" in as_owner.get(gallery).text
    assert "into data" not in as_owner.get(gallery).text
    as_owner.post(url("trash", table))
    assert "Turn Table 1 into data" in as_owner.get(gallery).text


def test_edits_from_two_windows_add_up_and_what_is_overwritten_can_come_back(as_owner, reading):
    table = paste_table(reading=reading, text=SCORES)
    edit(as_owner, table, typed(table, "1"), version=1)
    edit(as_owner, table, typed(table, "2", row=1), version=1)
    edit(as_owner, table, typed(table, "3"), version=1)
    assert [row[2] for row in stored(table).grid.as_text()[1:]] == ["3", "2"]
    as_owner.post(url("reshape", table), {"action": "restore", "snapshot": table.snapshots.first().pk})
    assert [row[2] for row in stored(table).grid.as_text()[1:]] == ["1", "2"]
    assert as_owner.get(url("history", table)).text.count("Bring back") == 4


def test_the_editor_is_told_how_each_cell_was_read(as_owner, table):
    key = f"{table.grid.rows[0].id}.{table.grid.columns[0].id}"
    notes = [edit(as_owner, table, typed(table, text)).json()["cells"].get(key) for text in ("65M", "8/9", "fast", "7")]
    assert [note and (note["read"], note["unread"]) for note in notes] == [
        ("65,000,000", False),
        ("", True),
        ("", True),
        None,
    ]


def test_a_column_follows_its_name_until_the_reader_says_what_it_is(as_owner, table):
    first = table.grid.columns[0].id

    def kind_after(**change):
        edit(as_owner, table, {"columns": {first: change}})
        return stored(table).grid.columns[0].kind

    assert [kind_after(name="Params"), kind_after(name="BLEU")] == ["cost", "metric"]
    assert [kind_after(direction="down"), kind_after(name="Time")] == ["metric", "metric"]


@pytest.mark.parametrize(
    ("route", "fields", "reason"),
    [
        ("edit", {"patch": "[" * 5000}, "not one that the editor makes"),
        ("edit", {"patch": json.dumps({"title": "x" * 201})}, "at most 200 characters"),
        ("reshape", {"action": "paste", "text": "just words"}, "No table found"),
        ("reshape", {"action": "paste", "text": "Method,F1\n" + "a,1.5\n" * 501}, "at most 500 rows"),
        ("reshape", {"action": "split", "column": "x"}, "more than one number"),
        ("reshape", {"action": "propose"}, "not one that the editor makes"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(as_owner, table, route, fields, reason):
    response = as_owner.post(url(route, table), fields, headers=SCRIPTED)
    assert (response.status_code, reason in response.text) == (422, True)
    assert (stored(table).content, stored(table).title) == (table.content, "Scores")


def test_typed_markup_stays_text_on_every_page(as_owner, client_of, teammate, reading):
    table = confirmed_table(reading=reading, text=SCORES, title="<xmp>")
    column, row = table.grid.columns[0].id, table.grid.rows[0].id
    words = dict.fromkeys(["name", "definition"], '"><xmp> F1')
    edit(as_owner, table, {"columns": {column: words}, "rows": {row: dict.fromkeys(["method", "section"], "<xmp>")}})
    for client in (as_owner, client_of(teammate)):
        for address in (
            table.get_absolute_url(),
            url("plot", table),
            f"{url('plot', table)}?metric={column}",
            reverse("desk:reading_sections", args=[reading.pk]),
        ):
            page = client.get(address).text
            assert "<xmp>" not in page
            assert "&lt;xmp&gt;" in page


@pytest.mark.parametrize(("ours", "verdicts"), [("52", 0), ("52 ± 3", 1), ("49", 0)])
def test_the_rows_of_gaps_say_once_what_they_share(as_owner, reading, ours, verdicts):
    text = f"Method,Birds / Seen / Accuracy,Birds / Unseen / Accuracy\nOld,70,50\nOurs,74,{ours}"
    page = as_owner.get(url("weighed", confirmed_table(reading=reading, text=text))).text
    rows = page[page.index('<table class="gaps">') : page.index("</table>")]
    assert rows.count("Birds") == 1
    assert ">Unseen / Accuracy ↑<" in rows
    assert rows.count("no spread reported") == verdicts


def test_a_row_is_named_without_the_group_that_it_stands_under(as_owner, reading):
    block = r"\multicolumn{2}{c}{%s} \\ Old & 70 \\ Ours & 74 \\"
    table = confirmed_table(reading=reading, text=r"Method & F1 \\ \hline " + block % "Small" + block % "Large")
    assert "Ours, Small" in table.grid.labels.values()
    page = as_owner.get(url("weighed", table)).text
    assert page.count("<small>Ours</small>") == 2


def test_the_plot_and_the_cells_can_be_saved(as_owner, table):
    gaps = ElementTree.fromstring(as_owner.get(url("plot", table)).content)
    assert "+2.04" in gaps.itertext()
    plot = as_owner.get(url("plot", table), {"metric": table.grid.columns[0].id})
    assert plot["Content-Disposition"] == 'attachment; filename="scores-bleu-news.svg"'
    assert "Ours" in ElementTree.fromstring(plot.content).itertext()
    assert "Ours,proposed,28.4,2.3e19" in as_owner.get(url("download", table)).content.decode("utf-8-sig")


def test_an_embed_shows_the_table_as_it_is_now_and_only_to_those_who_may_see_it(as_owner, owner, teammate, table):
    private = paste_table(reading=make_reading(owner), text=SCORES.replace("Conv", "Secret"))
    write(table.reading.scope, "answer.argument", f"{table.embed}\n\n{private.embed}")
    edit(as_owner, table, typed(table, "27.77"))
    mine, theirs = (Folio(Viewer.of(user), table.reading.scope).html("answer.argument") for user in (owner, teammate))
    assert "27.77" in theirs
    assert f'data-anchor="cell.{next(scored_cells([table])).key}"' in theirs
    assert ("Secret" in mine, "Secret" in theirs) == (True, False)


def test_every_place_asks_until_the_roles_are_confirmed_and_then_gives_one_sentence(
    as_owner, owner, client_of, teammate, reading
):
    checklist = name_exhibit(reading=reading, kind="table", label="2")
    table = paste_table(reading=reading, text=MARKED, exhibit=checklist.exhibit)
    set_key_exhibit(reading=reading, exhibit=checklist.exhibit)
    write(reading.scope, "answer.argument", table.embed)
    addresses = [
        url("weighed", table),
        reverse("checklists:checklist", args=[checklist.pk]),
        reverse("desk:reading_sections", args=[reading.pk]),
        reading.get_absolute_url(),
        f"{reverse('comparison:compare')}?paper={reading.paper_id}",
    ]

    def places(user, client):
        embed = Folio(Viewer.of(user), reading.scope).html("answer.argument")
        return [embed, *(client.get(address, follow=True).text for address in addresses)]

    mine, theirs = places(owner, as_owner), places(teammate, client_of(teammate))
    assert [f"{table.get_absolute_url()}#which-rows" in page for page in mine] == [True] * 6
    assert [("the reader has not yet said" in page, "#which-rows" in page) for page in theirs] == [(True, False)] * 6
    assert not any("Ahead" in page or "results-role" in page for page in mine + theirs)
    assert ("<b>26.36</b>" in mine[0], "<u>28.4</u>" in mine[0]) == (True, True)
    assert "has not yet said" in in_full(stored(table))
    edit(as_owner, table, {"confirmed": True})
    said = [*places(owner, as_owner), in_full(stored(table), with_gaps=False)]
    assert [page.count("Ahead by 2.04 on BLEU; no spread is reported.") for page in said] == [1] * 7


def test_a_cell_is_found_again_after_its_row_moved(as_owner, table):
    key = next(scored_cells([table])).key
    edit(as_owner, table, {"rows": {table.grid.rows[0].id: {"position": 5, "method": "Renamed"}}})
    assert find_cell([stored(table)], key).label == "Renamed, BLEU / News"


def test_a_table_waits_in_the_trash_for_its_author(as_owner, client_of, teammate, table):
    as_owner.post(url("trash", table))
    assert client_of(teammate).get(url("table", table)).status_code == 404
    assert url("restore", table) in as_owner.get(reverse("desk:trash")).text
    as_owner.post(url("restore", table))
    assert "28.4" in client_of(teammate).get(url("table", table), follow=True).text


def test_names_are_suggested_from_what_the_viewer_may_see_also_after_a_rebuild(as_owner, teammate, table):
    for dataset, shared in (("Talks", True), ("Secret", False)):
        paste_table(reading=make_reading(teammate, shared=shared), text=SCORES.replace("News", dataset))
    ResultsTable.objects.update(measures=[])
    rebuild_requested.send(None)
    assert as_owner.get(table.get_absolute_url()).context["datasets"] in (["News", "Talks"], ["Talks", "News"])


def test_more_tables_cost_no_more_queries(as_owner, count_queries, reading):
    checklist = name_exhibit(reading=reading, kind="table", label="2")
    pages = [reverse("checklists:checklist", args=[checklist.pk]), reverse("desk:reading_sections", args=[reading.pk])]
    paste_table(reading=reading, text=SCORES, exhibit=checklist.exhibit)
    before = [count_queries(as_owner, page) for page in pages]
    for _ in range(3):
        paste_table(reading=reading, text=SCORES)
    assert [count_queries(as_owner, page) for page in pages] == before
