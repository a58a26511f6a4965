import json
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django_tasks_db.models import DBTaskResult

from notes.evidence.audit.model import Finding, Unchecked
from notes.evidence.plans.actions import add_reproduction
from notes.evidence.plans.models import Reproduction
from notes.evidence.plans.plan import Attempt
from notes.evidence.results.actions import edit_table, paste_table, set_trashed, transpose_table
from notes.evidence.results.cells import scored_cells
from notes.library.duplicates.models import Merge
from notes.library.duplicates.undoing import undo_merge
from notes.library.scores import indexing, queries
from notes.library.scores.checking import NO_OTHER_PAPER, check_against_library
from notes.library.scores.models import Pairing, StoredSeries
from readings.papers.merging.merge import merge_papers
from readings.papers.saving import save_paper
from readings.site.signals import rebuild_requested, starting
from readings.site.worker import run_until_idle
from readings.teams.access import Viewer
from readings.teams.models import Membership
from tests.notes.exchange.imports.test_exported import bring_in, export
from tests.support.audits import audit_now
from tests.support.making import make_paper, make_paper_with_pdf, make_reading
from tests.support.pdfs import typeset
from tests.support.tables import confirmed_table

INDEX, ANSWER = reverse("scores:index"), reverse("scores:answer")
NEWS = reverse("scores:board", query={"measure": "f1|news||"})
PAPER = """
#let given = json(bytes(sys.inputs.given))
#align(center, text(17pt, weight: "bold", given.title))
#set heading(numbering: "1")
= Results
#lorem(90)
#show figure.where(kind: table): set figure.caption(position: top)
#figure(
  table(columns: 2, stroke: none, table.hline(), [Method], [F1], table.hline(), ..given.cells, table.hline()),
  caption: [Results on the News corpus.],
)
#lorem(90)
#heading(numbering: none)[References]
#enum(numbering: "[1]", spacing: 0.9em, ..given.references)
"""


def grid(user, author, rows, heading="F1 / News", *, year=2020, shared=False):
    reading = make_reading(user, make_paper(user, f"{author}’s study", [f"A. {author}"], year=year), shared=shared)
    return paste_table(reading=reading, text=f"Method;{heading}\n{rows}")


def shown(client, url=NEWS):
    context = client.get(url).context
    methods = context["board"].methods if "board" in context else []
    return [(method.name, *(str(reports[0].score) for reports in method.numbers)) for method in methods]


def listed(client, **query):
    return [(board.first.title, papers) for board, papers in client.get(INDEX, query).context["rows"]]


def reply(client, question, same):
    one, other = question.one, question.other
    pair = {"kind": question.kind, "one": one.key, "other": other.key, "one_name": one.name, "other_name": other.name}
    return client.post(ANSWER, pair | {"same": same}, headers={"HX-Request": "true"})


@pytest.fixture
def printed(owner):
    def paper(title, author, year, cells):
        references = [
            "B. Old. Bags of words for the news. In Proc. News, 2011.",
            "A. Early. Gates that read the news. In Proc. News, 2018.",
        ]
        pdf = typeset(PAPER, given=json.dumps({"title": title, "cells": cells, "references": references}))
        return audit_now(make_paper_with_pdf(owner, title, pdf=pdf, authors=[author], year=year))

    early = paper("Gates that read the news", "A. Early", 2018, ["Bag [1]", "60.0", "GateNet", "75.4"])
    return early, paper("Wider is better", "C. Later", 2020, ["Bag [1]", "60.0", "GateNet [2]", "73.1", "Ours", "78.0"])


def test_printed_tables_are_joined_and_checked_with_no_click(as_owner, owner, printed):
    early, later = printed
    page = as_owner.get(NEWS)
    assert [(method.name, method.year, method.disputed) for method in page.context["board"].methods] == [
        ("Ours (Later 2020)", 2020, False),
        ("GateNet", 2018, True),
        ("Bag", 2011, False),
    ]
    assert "not checked" in page.text
    assert "probably its own paper" in page.text
    assert ">its own paper" not in page.text
    assert f"{reverse('desk:read', args=[early.pk])}#page=1&amp;box=" in page.text
    section = as_owner.get(reverse("crosschecks:paper_section", args=[later.pk])).text
    assert "its own paper, Early 2018, reports 75.4" in section

    corrected = "Method;F1 / News\nGateNet;75.4\nOurs;78.0"
    confirmed_table(reading=make_reading(owner, later), text=corrected, exhibit=later.exhibits.get())
    assert ("GateNet", "75.4") in shown(as_owner)
    assert check_against_library(Viewer.of(owner), later) == []


def test_the_pages_follow_edits_and_the_trash(as_owner, owner):
    kept, table = grid(owner, "Early", "Gate;70.1", year=2018), grid(owner, "Later", "Gate;68.0")
    assert (shown(as_owner), listed(as_owner)) == ([("Gate", "70.1", "68.0")], [("F1 on News", 2)])
    assert "reported 2018" in as_owner.get(NEWS).text
    edit_table(table=table, patch={"rows": {table.grid.rows[0].id: {"method": "<b>Wide"}}})
    assert shown(as_owner) == [("Gate", "70.1"), ("<b>Wide", "68.0")]
    assert "<b>Wide" not in as_owner.get(NEWS).text
    paper = kept.reading.paper
    paper.year = 2016
    save_paper(paper)
    assert "Early 2016" in as_owner.get(NEWS).text
    set_trashed(table=table, trashed=True)
    assert shown(as_owner) == [("Gate", "70.1")]
    as_owner.post(reverse("papers:trash", args=[paper.pk]))
    assert (shown(as_owner), listed(as_owner)) == ([], [])
    as_owner.post(reverse("papers:restore", args=[paper.pk]))
    assert (listed(as_owner, q="news f1"), listed(as_owner, q="bleu")) == ([("F1 on News", 1)], [])


def test_of_very_many_tables_the_best_and_my_own_are_shown(as_owner, owner, teammate, monkeypatch):
    monkeypatch.setattr(queries, "MOST_TABLES", 1)
    for user, rows in ((teammate, "Gate;70.1"), (teammate, "Tree;65.0"), (owner, "Bag;60.0")):
        grid(user, rows[:3], rows, shared=True)
    assert shown(as_owner) == [("Gate", "70.1"), ("Bag", "60.0")]
    assert "1 more table with weaker scores is left out." in as_owner.get(NEWS).text


def test_a_merge_and_its_undoing_move_the_numbers(as_owner, owner):
    kept, merged = (grid(owner, name, "Gate;70.1").reading.paper for name in ("Early", "Later"))
    merge_papers(kept=kept, merged=merged, by=owner)
    assert (listed(as_owner), "Later 2020" in as_owner.get(NEWS).text) == ([("F1 on News", 1)], False)
    undo_merge(merge=Merge.objects.get())
    assert (listed(as_owner), "Later 2020" in as_owner.get(NEWS).text) == ([("F1 on News", 2)], True)


def test_roles_count_once_they_are_confirmed(as_owner, owner):
    table = grid(owner, "Early", "Bag;60.0\nHuman;90.0\nGate;70.1")
    assert [method.year for method in as_owner.get(NEWS).context["board"].methods] == [None] * 3
    edit_table(table=table, patch={"confirmed": True})
    page = as_owner.get(NEWS)
    assert [(method.name, method.year) for method in page.context["board"].methods] == [("Gate", 2020), ("Bag", None)]
    assert "not checked" not in page.text


def test_rows_of_one_name_and_different_sizes_are_different_methods(as_owner, owner):
    grid(owner, "Early", "Adapter;0.9M;45.7\nBag;1M;46.0\nAdapter;23M;47.1", "Params;F1 / News")

    assert shown(as_owner) == [
        ("Adapter (23M) (Early 2020)", "47.1"),
        ("Bag", "46.0"),
        ("Adapter (0.9M) (Early 2020)", "45.7"),
    ]


def test_nothing_private_shows(as_owner, owner, teammate, stranger, client_of):
    mine = grid(owner, "Later", "Bag [1];60.0\nOurs;78.0")
    grid(teammate, "Open", "Bag;60.0", shared=True)
    grid(teammate, "Closed", "Secret;75.0", year=2015)
    grid(teammate, "Hidden", "Bag;61.0", "F1 / News test")
    assert listed(as_owner) == [("F1 on News", 2)]
    assert as_owner.get(NEWS).context["question"] is None
    assert [name for name, _ in shown(as_owner)] == ["Ours (Later 2020)", "Bag"]
    assert check_against_library(Viewer.of(owner), mine.reading.paper) == []
    assert (listed(client_of(stranger)), shown(client_of(stranger))) == ([], [])


def test_a_veiled_reading_shows_to_a_guest_but_not_to_who_has_yet_to_read(as_owner, owner, teammate, guest, client_of):
    mine = grid(owner, "Later", "Bag [1];60.0\nOurs;78.0").reading.paper
    veiled = grid(teammate, "Early", "Gate;75.0", year=2015, shared=True).reading.paper

    def seen():
        findings = [each for each in check_against_library(Viewer.of(owner), mine) if isinstance(each, Finding)]
        compared = as_owner.get(reverse("comparison:compare"), {"paper": [mine.pk, veiled.pk]}).text
        return listed(as_owner), "75.0" in as_owner.get(NEWS).text, "75.0" in compared, len(findings)

    assert seen() == ([("F1 on News", 2)], True, True, 1)
    Membership.objects.filter(user=owner).update(veiled_papers=[str(veiled.pk)])
    assert seen() == ([("F1 on News", 1)], False, False, 0)
    assert shown(client_of(guest)) == [("Gate", "75.0")]


def test_my_reproductions_are_shown_and_no_others(as_owner, owner, teammate):
    for user, mine in ((owner, "69.5"), (teammate, "12.3")):
        table = grid(user, user.username, "Gate;70.1", shared=True)
        add_reproduction(reading=table.reading, cell=next(scored_cells([table])).key, numbers=mine)
    page = as_owner.get(NEWS).text
    assert ("Reproduced 69.5, 0.6 below the claimed 70.1" in page, "Reproduced 12.3" in page) == (True, False)


def test_a_reproduction_follows_its_cell_when_rows_and_columns_are_swapped(as_owner, owner):
    table = grid(owner, "Turned", "Gate;70.1")
    transpose_table(table=table)
    row = add_reproduction(reading=table.reading, cell=next(scored_cells([table])).key, numbers="69.5")
    transpose_table(table=table)
    said = "Reproduced 69.5, 0.6 below the claimed 70.1"
    assert said in Attempt.of(Reproduction.objects.get(pk=row.pk)).sentence
    assert said in as_owner.get(NEWS).text


def test_an_answer_joins_can_be_sent_twice_and_is_taken_back(as_owner, owner, teammate, client_of):
    grid(owner, "Early", "Gate v1;70.1", shared=True)
    grid(owner, "Later", "Gate;68.0", shared=True)
    question = as_owner.get(NEWS).context["question"]
    for _ in range(2):
        reply(as_owner, question, "true")
    assert (shown(as_owner), Pairing.objects.count()) == ([("Gate v1", "70.1", "68.0")], 1)
    assert len(shown(client_of(teammate))) == 2
    reply(as_owner, question, "false")
    assert (len(shown(as_owner)), as_owner.get(NEWS).context["question"]) == (2, None)
    reply(as_owner, question, "")
    assert as_owner.get(NEWS).context["question"] == question
    assert as_owner.post(ANSWER, {"kind": "x"}, headers={"HX-Request": "true"}).status_code == 422


def test_dev_and_test_do_not_meet_by_way_of_a_third(as_owner, owner):
    for name, heading in (("Plain", "F1 / News"), ("Dev", "F1 / News dev"), ("Test", "F1 / News test")):
        grid(owner, name, "Gate;70.1", heading)
    tabs = [as_owner.get(reverse("scores:board", query={"measure": f"f1|news||{split}"})) for split in ("dev", "test")]
    assert [reply(as_owner, tab.context["question"], "true").status_code for tab in tabs] == [302, 422]
    assert listed(as_owner) == [("F1 on News dev", 2), ("F1 on News test", 1)]


def test_an_answer_on_a_column_with_no_data_set_goes_through_the_export(as_owner, owner, stranger, client_of, tmp_path):
    grid(owner, "Early", "Gate;70.1")
    grid(owner, "Later", "Gate;68.0", "F1")
    reply(as_owner, as_owner.get(NEWS).context["question"], "true")
    assert bring_in(export(Viewer.of(owner), tmp_path / "sent.json"), Viewer.of(stranger)).problems == []
    assert listed(client_of(stranger)) == [("F1 on News", 2)]


@pytest.mark.parametrize("signal", [rebuild_requested, starting])
def test_the_index_is_made_again(as_owner, owner, signal):
    grid(owner, "Early", "Gate;70.1")
    StoredSeries.objects.all().delete()
    signal.send(None)
    run_until_idle()
    assert shown(as_owner) == [("Gate", "70.1")]


def test_a_large_grid_is_indexed_by_one_job_however_often_it_is_saved(as_owner, owner, monkeypatch):
    table = grid(owner, "Early", "Gate;70.1")
    monkeypatch.setattr(indexing, "MOST_CELLS_AT_ONCE", 0)
    monkeypatch.setattr(indexing, "TYPING_PAUSE", timedelta())
    for name in ("Wide", "Wider"):
        edit_table(table=table, patch={"rows": {table.grid.rows[0].id: {"method": name}}})
    jobs = DBTaskResult.objects.filter(task_path=indexing.index_waiting_tables.module_path)
    assert (shown(as_owner), jobs.count()) == ([], 1)
    run_until_idle()
    assert shown(as_owner) == [("Wider", "70.1")]


def test_a_withdrawn_paper_is_no_stronger_baseline(owner):
    paper = grid(owner, "Later", "Bag [1];60.0\nOurs;78.0", year=2024).reading.paper
    early = grid(owner, "Early", "EarlyNet;70.1").reading.paper
    assert [each.rule for each in check_against_library(Viewer.of(owner), paper)] == ["stronger-baseline"]

    early.withdrawn = True
    save_paper(early)

    assert check_against_library(Viewer.of(owner), paper) == [Unchecked("", NO_OTHER_PAPER)]


def test_more_papers_cost_no_more_queries(as_owner, owner, count_queries):
    paper = grid(owner, "Later", "Bag [1];60.0\nOurs;78.0", year=2024).reading.paper

    def counts(*names):
        for name in names:
            grid(owner, name, f"{name}Net;70.1")
            grid(owner, f"{name}son", "Bag;70.1", f"F1 / News {len(name)}")
        viewer = Viewer.of(owner)
        with CaptureQueriesContext(connection) as made:
            [finding] = check_against_library(viewer, paper)
        assert finding.rule == "stronger-baseline"
        return len(made), count_queries(as_owner, INDEX), count_queries(as_owner, NEWS)

    few = counts("Early")
    assert few == counts("Second", "Seventh")
    assert few[0] == 4
