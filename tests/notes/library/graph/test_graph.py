import pytest
from django.urls import reverse

from notes.library.graph import drawing, queries
from notes.library.references.actions import relate, set_known
from notes.passes.reading.actions import decide
from notes.writing.free_notes.actions import create_note
from notes.writing.texts.models import NOTE_BODY
from readings.papers.actions import set_trashed
from readings.papers.models import Tag
from readings.teams.access import Viewer
from readings.teams.models import Scope
from tests.support.citing import cite, entry
from tests.support.making import make_paper, make_reading


@pytest.fixture
def papers(owner, viewer):
    old, middle, new, apart = (make_paper(owner, title) for title in ("Old", "Middle", "New", "Apart"))
    cite(middle, old, "Shared Ghost", "Lone Ghost")
    cite(new, middle, old, "Shared Ghost")
    reading = make_reading(owner, middle, doubts="Unlike [[Apart]].")
    decide(reading=reading, number=2, decision="enough")
    relate(reading=reading, kind="contradicts", target=old)
    create_note(viewer=viewer, title="Topic", body="See [[Middle]].")
    return {paper.title: paper for paper in (old, middle, new, apart)}


def sentences(graph):
    titles = {node.id: node.title for node in graph.nodes}
    return {f"{titles[edge.source]} {edge.label} {titles[edge.target]}" for edge in graph.edges}


CITATIONS = {"Middle cites Old", "New cites Middle", "New cites Old"}
CITATIONS |= {"Middle cites Shared Ghost", "New cites Shared Ghost"}
STATED = {"Middle contradicts Old", "Middle links to Apart", "Topic links to Middle"}


def test_the_neighbourhood_and_the_map_hold_every_kind_of_edge(viewer, papers):
    for graph in (queries.neighbourhood(viewer, papers["Middle"]), queries.library_map(viewer)):
        assert sentences(graph) == CITATIONS | STATED
        nodes = {node.title: node for node in graph.nodes}
        assert (nodes["Middle"].passes, nodes["Old"].cited, nodes["Shared Ghost"].kind) == (2, 2, "ghost")
        assert "Lone Ghost" not in nodes


def test_a_title_with_maths_is_named_in_ordinary_characters(owner, viewer, as_owner):
    paper = make_paper(owner, r"The $\alpha$-Gate: A Study")
    cite(paper, make_paper(owner, r"On $\beta$ Decay"))
    assert {drawing.label(node) for node in queries.library_map(viewer).nodes} == {"The α-Gate", "On β Decay"}
    listed = as_owner.get(reverse("references:references", args=[paper.pk])).text
    assert 'aria-label="Follow: On β Decay"' in listed


def test_a_note_has_a_neighbourhood(viewer, papers):
    assert sentences(queries.neighbourhood(viewer, Scope.objects.get(title="Topic"))) == {"Topic links to Middle"}


def test_a_teammate_sees_no_trace_of_private_work(teammate, papers):
    theirs = Viewer.of(teammate)
    around = queries.neighbourhood(theirs, papers["Middle"])
    assert around.total == 2
    for graph in (around, queries.library_map(theirs)):
        assert sentences(graph) == CITATIONS
        assert {(node.kind, node.passes) for node in graph.nodes} == {("paper", 0), ("ghost", 0)}


def test_cards_are_shown_only_to_those_who_may_see_the_node(viewer, papers, as_owner, client_of, stranger):
    for node in queries.library_map(viewer).nodes:
        assert node.title in as_owner.get(reverse("desk:graph_card"), {"node": node.id}).text
        assert client_of(stranger).get(reverse("desk:graph_card"), {"node": node.id}).status_code == 404


def test_the_trash_and_known_ghosts_are_left_out(owner, viewer, papers):
    set_trashed(paper=papers["Old"], trashed=True)
    set_known(reader=owner, work=papers["New"].references.get(title="Shared Ghost").work, known=True)
    assert {node.title for node in queries.library_map(viewer).nodes} == {"Middle", "New", "Apart", "Topic"}


def test_a_cap_is_stated(as_owner, papers, monkeypatch):
    monkeypatch.setattr(queries, "MOST_ON_THE_MAP", 2)
    response = as_owner.get(reverse("graph:map"))
    assert "Showing 2 of 4 papers" in response.text
    assert [node.title for node in response.context["graph"].nodes if node.kind == "paper"] == ["Old", "Middle"]


def test_more_neighbours_cost_no_more_queries(owner, as_owner, count_queries, papers):
    url = reverse("graph:paper", args=[papers["Middle"].pk])
    few = count_queries(as_owner, url)
    for number in range(5):
        cite(make_reading(owner, make_paper(owner, f"Citing {number}"), doubts="[[Middle]]").paper, papers["Middle"])
    assert count_queries(as_owner, url) == few


def test_a_tag_is_surveyed_and_saved_as_a_note(owner, library, as_owner):
    tag = Tag.objects.create(library=library, name="gates")
    base = make_paper(owner, "The Base", ["Ann Lee"], year=2001)
    odd = entry("Costs of $5 | <b>$6</b> [[x]]", ["A. Lee"], 1999, venue="Proc. of ICML 1999")
    for title, more in (("One", entry("A Survey of Gates", venue="ICML")), ("Two", "Only Here")):
        paper = make_paper(owner, title)
        paper.tags.add(tag)
        cite(paper, base, odd, more)
    found = as_owner.get(reverse("graph:survey"), {"tag": "gates"}).context["survey"]
    assert [row.name for row in found.order] == ["A Survey of Gates", odd["title"], "The Base"]
    assert [marks for _, marks in found.matrix] == [[True, True]] * 2
    assert "Ann Lee" in [each.name for each in found.authors]
    assert [each.name for each in found.venues] == ["ICML"]

    as_owner.post(reverse("graph:save_survey"), {"tag": "gates", "title": "Gates so far"})
    text = Scope.objects.get(title="Gates so far").texts.get(slot=NOTE_BODY)
    assert {link.paper.title for link in text.links.all()} == {"One", "Two", "The Base"}
    assert "<td>Costs of $5 | &lt;b&gt;$6&lt;/b&gt; [[x]]</td>" in text.html
