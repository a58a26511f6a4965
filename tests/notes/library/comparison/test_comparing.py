import csv
import io
import re

import pytest
from django.urls import reverse

from notes.evidence.plans.actions import add_component, add_hyperparameter
from notes.passes.checklists.actions import name_exhibit, rate
from tests.support.making import make_paper, make_reading
from tests.support.tables import confirmed_table

COMPARE = reverse("comparison:compare")


def read(user, author, table, **more):
    reading = make_reading(
        user, make_paper(user, f"{author}’s study", [f"A. {author}"]), sentence=f"By {author}.", **more
    )
    confirmed_table(reading=reading, text=table)
    rate(checklist=name_exhibit(reading=reading, kind="table", label="2"), question="variation", rating="weak")
    add_hyperparameter(reading=reading, name="Layers", value="6")
    add_component(reading=reading, name=f"{author}’s gate")
    return reading.paper_id


@pytest.fixture
def papers(owner):
    return [
        read(owner, "Early", "Method,BLEU / EN-DE ↑\nConvS2S [9],25.16\nGNMT,24.6\n=1+1,-0.7\nOurs,28.4"),
        read(owner, "Later", "Model,bleu / en–de ↑\nConvS2S (Gehring et al. 2017),25.2\nGNMT,23.9\nOurs,29.3"),
    ]


def test_numbers_are_joined_and_only_a_real_difference_is_named(as_owner, papers):
    [measure] = as_owner.get(COMPARE, {"paper": papers}).context["comparison"].measures
    assert [(method.name, len(method.reports)) for method in measure.board.methods][:4] == [
        ("Ours (Later 2020)", 1),
        ("Ours (Early 2020)", 1),
        ("ConvS2S", 2),
        ("GNMT", 2),
    ]
    assert measure.disputes == ["The papers differ on GNMT: 24.6 in Early 2020, 23.9 in Later 2020."]


@pytest.mark.parametrize(("unshared", "opened"), [(3, 4), (4, 1)])
def test_many_metrics_of_one_paper_only_are_folded(as_owner, owner, papers, unshared, opened):
    header = ",".join(f"Accuracy / {name}" for name in ("Birds", "Cars", "Pets", "Food")[:unshared])
    papers.append(read(owner, "Wide", f"Method,{header}\nOurs{',70' * unshared}"))
    page = as_owner.get(COMPARE, {"paper": papers}).text
    assert (page.count('compared-measure"'), page.count('compared-measure" open')) == (unshared + 1, opened)


def test_it_leaves_as_csv_markdown_and_booktabs(as_owner, papers):
    files = {
        kind: as_owner.get(COMPARE, {"paper": papers, "format": kind}).text for kind in ("csv", "markdown", "latex")
    }
    rows = {row[0]: row[1:] for row in csv.reader(io.StringIO(files["csv"]))}
    assert rows["The paper in one sentence"] == ["By Early.", "By Later."]
    assert rows["How much variation?"] == ["Weak (Table 2)"] * 2
    assert (rows["Layers"], rows["Essential components"][1]) == (["6", "6"], "Later’s gate")
    assert " By Early. |" in files["markdown"]
    assert r"\toprule" in files["latex"]


def test_a_teammates_reading_counts_only_when_it_is_shared(as_owner, teammate, client_of, stranger):
    papers = [read(teammate, name, "Method,BLEU\nSecret,1", shared=name == "Open") for name in ("Open", "Closed")]
    page = as_owner.get(COMPARE, {"paper": papers}).text
    assert ("By Open." in page, "By Closed." in page) == (True, False)
    assert "study" not in client_of(stranger).get(COMPARE, {"paper": papers}).text


def test_more_papers_cost_no_more_queries(as_owner, owner, papers, count_queries):
    more = [read(owner, name, "Method,BLEU\nGNMT,1") for name in ("Third", "Fourth")]
    few, many = (
        count_queries(as_owner, reverse("comparison:compare", query={"paper": ids})) for ids in (papers, papers + more)
    )
    assert few == many


def test_an_answer_on_two_columns_of_one_name_says_whose_they_are(as_owner, owner):
    papers = [read(owner, name, "Method,Accuracy\nBag,60\nOurs,70") for name in ("Early", "Later")]
    page = as_owner.get(COMPARE, {"paper": papers}).text
    names = re.findall(r'name="(?:one|other)_name" value="Accuracy in .+? of (\w+) 2020"', page)
    assert sorted(names) == ["Early", "Later"]
