import re
from uuid import uuid4

import pytest
from django.db import IntegrityError
from django.urls import reverse

from notes.writing import markup
from notes.writing.free_notes.actions import create_note, rename_note
from notes.writing.texts import excerpts, filling, queries
from notes.writing.texts.folio import Folio
from notes.writing.texts.links import MOST_LINKS
from notes.writing.texts.models import NOTE_BODY, Link, Text
from readings.papers.merging.merge import merge_papers
from readings.papers.models import Paper
from readings.papers.signals import papers_saved
from readings.site.signals import rebuild_requested
from readings.sources.names import title_key
from readings.teams.access import Viewer
from readings.teams.sharing import set_shared, set_trashed
from tests.support.making import make_paper, write


@pytest.fixture
def source(viewer):
    note = create_note(viewer=viewer, title="Source")
    set_shared(scope=note, shared=True, viewer=viewer)
    return note


def shown(user, scope):
    return Folio(Viewer.of(user), scope).html(NOTE_BODY)


def links(user, scope):
    """The address and the words of each link that leads somewhere."""
    return re.findall(r'<a class="wikilink" href="([^"]*)"[^>]*>([^<]*)</a>', shown(user, scope))


def page(note):
    return reverse("desk:note", args=[note.pk])


def offered(client, scope, typed):
    return client.get(reverse("texts:complete", args=[scope.pk]), {"q": typed}).json()["matches"]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("gated units, revisited", "gated units, revisited"),
        ("Gated Units Revisited|that paper", "that paper"),
        ("arXiv:2001.00001v2", "Gated Units Revisited"),
        ("10.1000/ABC", "Gated Units Revisited"),
        ("@author2020", "Gated Units Revisited"),
    ],
)
@pytest.mark.parametrize("paper_first", [True, False])
def test_a_paper_is_found_by_any_of_its_names_whichever_came_first(owner, source, name, words, paper_first):
    if not paper_first:
        write(source, NOTE_BODY, f"See [[{name}]].")
    paper = make_paper(owner, arxiv_id="2001.00001", doi="10.1000/abc", cite_key="author2020")
    write(source, NOTE_BODY, f"See [[{name}]].")
    assert links(owner, source) == [(paper.get_absolute_url(), words)]


def test_a_rename_breaks_no_link_even_when_the_old_title_is_taken(owner, viewer, source):
    note = create_note(viewer=viewer, title="Gated units")
    write(source, NOTE_BODY, "First. It uses [[Gated units]] here. Last.")
    rename_note(note=note, title="GLU & <co>")
    create_note(viewer=viewer, title="Gated units")
    write(source, NOTE_BODY, "It still uses [[Gated units]].")
    rebuild_requested.send(None)
    assert links(owner, source) == [(page(note), "GLU &amp; &lt;co&gt;")]
    [backlink] = queries.backlinks(viewer, note)
    assert excerpts.in_words(viewer, [backlink.sentence]) == ["It still uses GLU & <co>."]


def test_a_restored_text_finds_what_was_renamed_meanwhile(owner, viewer, source):
    note, paper = create_note(viewer=viewer, title="Old note"), make_paper(owner, "Old paper")
    write(source, NOTE_BODY, "[[Old note]] [[Old paper]]")
    write(source, NOTE_BODY, "")
    assert not Link.objects.exists()
    rename_note(note=note, title="New note")
    Paper.objects.update(title="New paper", title_key=title_key("New paper"))
    write(source, NOTE_BODY, "[[Old note]] [[Old paper]]")
    assert links(owner, source) == [(page(note), "New note"), (paper.get_absolute_url(), "New paper")]


def test_notes_that_differ_in_punctuation_stay_apart(owner, viewer, source):
    notes = [create_note(viewer=viewer, title=title) for title in ("C", "C++", "Łukasz")]
    write(source, NOTE_BODY, "[[c]] [[c++]] [[lukasz]] `[[C]]`")
    assert [url for url, _ in links(owner, source)] == [page(note) for note in notes]


def test_a_link_to_nothing_offers_to_create_the_note(owner, as_owner, teammate, source):
    write(source, NOTE_BODY, "[[Q&A: why?]]")
    assert "<a" not in shown(teammate, source)
    url = re.search(r'href="([^"]*)"', shown(owner, source))[1].replace("&amp;", "&")
    assert 'value="Q&amp;A: why?"' in as_owner.get(url).text
    created = as_owner.post(url, {"title": "Q&A: why?"})
    assert links(owner, source) == [(created.url, "Q&amp;A: why?")]


def test_a_private_note_looks_to_others_like_none(owner, viewer, teammate, source):
    write(source, NOTE_BODY, "[[Plans]]")
    before = shown(teammate, source)
    note = create_note(viewer=viewer, title="Plans")
    rename_note(note=note, title="Secret plans")
    assert shown(teammate, source) == before
    assert not queries.visible_links(Viewer.of(teammate)).exists()
    set_shared(scope=note, shared=True, viewer=viewer)
    assert links(teammate, source) == [(page(note), "Secret plans")]


def test_nothing_of_others_is_reached_by_name_identity_or_completion(owner, as_owner, teammate, stranger, source):
    private, foreign = create_note(viewer=Viewer.of(teammate), title="Secret"), make_paper(stranger, "Secret")
    write(source, NOTE_BODY, f"[[Secret]] [[note:{private.pk}]] [[paper:{foreign.pk}]]")
    papers_saved.send(Paper, papers=[foreign])
    assert not Link.objects.exclude(paper=None, note=None).exists()
    assert offered(as_owner, source, "secret") == offered(as_owner, source, "") == []


def test_backlinks_come_only_from_what_the_viewer_sees(owner, viewer, teammate, source):
    paper = make_paper(owner)
    write(source, NOTE_BODY, f"[[{paper.title}]]")
    create_note(viewer=viewer, title="Private", body=f"[[{paper.title}]]")
    assert [link.source for link in queries.backlinks(Viewer.of(teammate), paper)] == [source]
    assert len(queries.backlinks(viewer, paper)) == 2


def test_a_team_note_reaches_only_shared_notes(owner, as_owner, viewer):
    private = create_note(viewer=viewer, title="Ideas")
    minutes = create_note(viewer=viewer, title="Minutes", body="[[Ideas]]", team=True)
    assert links(owner, minutes) == offered(as_owner, minutes, "ideas") == []
    set_shared(scope=private, shared=True, viewer=viewer)
    assert links(owner, minutes) == [(page(private), "Ideas")]


def test_a_link_to_a_trashed_note_waits_for_it_or_for_its_successor(owner, viewer, source):
    note = create_note(viewer=viewer, title="Topic")
    write(source, NOTE_BODY, "[[Topic]]")
    set_trashed(scope=note, trashed=True)
    assert links(owner, source) == []
    set_trashed(scope=note, trashed=False)
    assert links(owner, source) == [(page(note), "Topic")]
    set_trashed(scope=note, trashed=True)
    successor = create_note(viewer=viewer, title="Topic")
    assert links(owner, source) == [(page(successor), "Topic")]


def test_links_follow_a_merge(owner, source):
    kept, merged = make_paper(owner, "Published"), make_paper(owner, "Preprint")
    write(source, NOTE_BODY, "[[Preprint]]")
    merge_papers(kept=kept, merged=merged, by=owner)
    assert links(owner, source) == [(kept.get_absolute_url(), "Published")]


@pytest.mark.parametrize("title", ["Twins", "Twins [CLS] | $x$ `y` \\", "Twins " + "long " * 55])
def test_each_completion_leads_to_what_was_picked(owner, as_owner, viewer, source, title):
    note, paper = create_note(viewer=viewer, title=title), make_paper(owner, title)
    write(source, NOTE_BODY, " ".join(match["markdown"] for match in offered(as_owner, source, "twi")))
    assert [url for url, _ in links(owner, source)] == [page(note), paper.get_absolute_url()]


def test_completion_takes_words_in_any_order_and_any_characters(owner, as_owner, source):
    make_paper(owner, "Équations de Hölder")
    make_paper(owner, "Another")
    assert [match["markdown"] for match in offered(as_owner, source, "holder equa")] == ["[[Équations de Hölder]]"]
    assert offered(as_owner, source, "%_\0 \\ zz") == []


def test_more_links_and_texts_cost_no_more_queries(owner, viewer, django_assert_num_queries):
    for number in range(6):
        make_paper(owner, f"Paper {number}")
        create_note(viewer=viewer, title=f"Note {number}", body=f"[[Paper {number}]] [[Note 0]] ![[exhibit:{uuid4()}]]")
    texts = list(Text.objects.all())
    with django_assert_num_queries(2):
        htmls = filling.show_texts(viewer, texts)
    assert [(html.count("data-preview"), "removed, or is not shared" in html) for html in htmls] == [(2, True)] * 6


def test_html_that_is_no_text_is_filled_by_name(owner, viewer, teammate, source):
    create_note(viewer=viewer, title="Private")
    html = markup.render("[[Source]] [[Private]]").html
    assert filling.show_html(Viewer.of(teammate), source, [html])[0].count("<a ") == 1


def test_a_link_has_at_most_one_target(owner, source):
    with pytest.raises(IntegrityError):
        Link.objects.create(text=Text.objects.get(), name="both", paper=make_paper(owner), note=source)


@pytest.mark.parametrize("old_is_paper", [False, True])
def test_a_completion_leads_to_what_was_picked_where_its_title_once_meant_another(
    owner, as_owner, viewer, source, old_is_paper
):
    old = make_paper(owner, "Gates") if old_is_paper else create_note(viewer=viewer, title="Gates")
    write(source, NOTE_BODY, "[[Gates]]")
    if old_is_paper:
        Paper.objects.update(title="Valves", title_key=title_key("Valves"))
    else:
        rename_note(note=old, title="Valves")
    picked = create_note(viewer=viewer, title="Gates")
    [match] = offered(as_owner, source, "gates")
    write(source, NOTE_BODY, f"[[Gates]] {match['markdown']}")
    assert [words for _, words in links(owner, source)] == ["Valves", "Gates"]
    assert links(owner, source)[1][0] == page(picked)


def test_links_past_the_most_that_are_stored_still_lead_to_their_notes(owner, viewer, teammate, source):
    note = create_note(viewer=viewer, title="Exists")
    many = "\n\n".join(f"[[n{number}]]" for number in range(MOST_LINKS))
    text = write(source, NOTE_BODY, f"{many} [[Exists]] [[Absent]]")
    assert links(owner, source) == [(page(note), "Exists")]
    assert "title=Absent" in shown(owner, source)
    assert page(note) in filling.show_texts(viewer, [text])[0]
    assert Folio(viewer, source).meanings(NOTE_BODY) == {"Exists": note}
    assert links(teammate, source) == []
