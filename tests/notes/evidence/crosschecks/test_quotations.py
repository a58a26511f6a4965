import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from notes.evidence.audit import audit_paper
from notes.evidence.audit.model import Quote, Spot
from notes.evidence.crosschecks.quotations import choose
from notes.passes.checklists.actions import name_exhibit
from tests.support.audits import audit_now
from tests.support.corpus import CORPUS
from tests.support.making import make_paper_with_pdf, make_reading
from tests.support.pdfs import paper_pdf


def quote(words, *tables, question="variation", confined=False):
    return Quote(question, "runs", Spot("Section 4", words, 1), tables, confined)


def chosen(quotes, table, question="variation"):
    return [[each.spot.words for each in part] for part in choose(quotes, question, table)]


def test_a_table_s_own_quotes_come_first_and_those_of_other_tables_are_folded():
    quotes = [quote("other", "2"), quote("general"), quote("own", "1"), quote("caption", "3", confined=True)]
    assert chosen(quotes, "1") == [["own", "general"], ["other"]]
    assert chosen(quotes, "4") == [["general"], ["other", "own"]]
    assert chosen(quotes, "1", "cost") == [[], []]


def test_an_ablation_in_another_table_is_shown():
    assert chosen([quote("ablated", "2", question="ablation")], "1", "ablation") == [["ablated"], []]


def test_a_sentence_that_the_paper_repeats_is_quoted_once():
    five, three = "We give the mean of 5 seeds.", "We give the mean of 3 seeds."
    assert chosen([quote(five), quote(five), quote(three)], "1") == [[five, three], []]


def test_the_checklist_quotes_the_paper_with_one_query_and_no_grid(owner, as_owner):
    paper = make_paper_with_pdf(owner, pdf=paper_pdf(body="We report the best of five runs <b>& no more."))
    reading = make_reading(owner, paper)
    table, plot = (
        reverse("checklists:checklist", args=[name_exhibit(reading=reading, kind=kind, label="1").pk])
        for kind in ("table", "figure")
    )
    assert "paper-says" not in as_owner.get(table).text
    audit_now(paper)
    with CaptureQueriesContext(connection) as queries:
        page = as_owner.get(table).text
    assert sum('"quotes"' in query["sql"] for query in queries) == 1
    variation = page.partition("How much variation?")[2].partition("At what cost?")[0]
    assert "best of five runs &lt;b&gt;&amp; no more.</q>" in variation
    assert "#page=1&amp;quote=We%20report%20the%20best" in variation
    assert "paper-says" not in as_owner.get(plot).text


@pytest.mark.corpus
def test_bert_s_restarts_come_first_for_its_first_table_only():
    quotes = audit_paper(CORPUS / "papers" / "devlin2018-bert.pdf").quotes
    [first], _ = choose(quotes, "variation", "1")
    assert (first.topic, first.spot.name, first.spot.page) == ("best run", "Section 4.1, GLUE", 6)
    assert first not in choose(quotes, "variation", "2")[0]
