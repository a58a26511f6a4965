import pytest
from django.urls import reverse

from notes.writing.free_notes.actions import create_note
from notes.writing.texts.models import NOTE_BODY, Text
from readings.index.models import Entry
from readings.teams.access import Viewer
from readings.teams.models import Scope
from readings.teams.sharing import set_shared
from tests.support.making import make_paper, make_reading

LIST = "/notes/"


def at(name, note):
    return reverse(f"desk:{name}" if name in ("note", "paper_preview") else f"free_notes:{name}", args=[note.pk])


def listed(client, **query):
    return [row["title"] for row in client.get(LIST, query).context["page"]]


def save(client, note, body, version):
    return client.post(reverse("texts:save", args=[note.pk, NOTE_BODY]), {"body": body, "version": version})


def test_a_note_is_created_private_renamed_trashed_and_restored(as_owner, client_of, teammate):
    as_owner.post(reverse("free_notes:new"), {"title": "  Gated\n units "})
    note = Scope.objects.get()
    assert (listed(as_owner), listed(client_of(teammate))) == (["Gated units"], [])
    assert client_of(teammate).get(at("preview", note)).status_code == 404
    assert as_owner.get(note.get_absolute_url()).url == at("note", note)
    as_owner.post(at("rename", note), {"title": "GLU"})
    assert Entry.objects.get(kind="note").title == "GLU"
    assert (listed(as_owner, words="glu"), listed(as_owner, words="gated")) == (["GLU"], [])
    as_owner.post(at("trash", note))
    assert listed(as_owner) == []
    assert at("restore", note) in as_owner.get(reverse("desk:trash")).text
    assert client_of(teammate).post(at("restore", note)).status_code == 404
    as_owner.post(at("restore", note))
    assert listed(as_owner) == ["GLU"]


@pytest.mark.parametrize(("title", "said"), [(" ", "needs a title"), ("x" * 301, "limit is 300")], ids=["none", "long"])
def test_a_bad_title_is_explained_and_stays_in_the_form(as_owner, title, said):
    response = as_owner.post(reverse("free_notes:new"), {"title": title})
    assert said in response.text
    assert f'value="{title}"' in response.text
    assert not Scope.objects.exists()


def test_every_member_edits_a_team_note_and_a_guest_reads_it(as_owner, viewer, client_of, teammate, guest):
    note = create_note(viewer=viewer, title="Minutes", body="Agenda")
    set_shared(scope=note, shared=True, viewer=viewer)
    member = client_of(teammate)
    assert save(member, note, "Mine", 1).status_code == 403
    as_owner.post(at("give_to_team", note))
    assert save(member, note, "Agenda, and more", 1).status_code == 200
    assert "by teammate" in save(as_owner, note, "Agenda!", 1).json()["panel"]
    assert save(client_of(guest), note, "No", 2).status_code == 403
    assert "Agenda, and more" in client_of(guest).get(at("note", note)).text
    assert client_of(guest).post(reverse("free_notes:new"), {"title": "No"}).status_code == 403
    member.post(at("trash", note))
    member.post(at("restore", note))
    as_owner.post(reverse("texts:share", args=[note.pk]), {"shared": "0"})
    assert listed(member) == ["Minutes"]
    assert Text.objects.get().body == "Agenda, and more"


def test_the_list_filters_and_orders(as_owner, viewer, teammate):
    create_note(viewer=viewer, title="beta")
    create_note(viewer=viewer, title="Gamma", team=True)
    theirs = create_note(viewer=Viewer.of(teammate), title="Älpha")
    set_shared(scope=theirs, shared=True, viewer=Viewer.of(teammate))
    assert listed(as_owner) == ["Älpha", "Gamma", "beta"]
    assert listed(as_owner, order="title") == ["Älpha", "beta", "Gamma"]
    assert [listed(as_owner, shelf=shelf) for shelf in ("mine", "team", "others")] == [["beta"], ["Gamma"], ["Älpha"]]
    assert listed(as_owner, words="\0%", page="x") == []


def test_backlinks_show_their_sentence_on_notes_and_papers(as_owner, owner, viewer):
    note, paper = create_note(viewer=viewer, title="Gating"), make_paper(owner, "Target")
    make_reading(owner, context="Before. It joins [[Gating]] and [[Target]] for $k<3$. After.")
    for url in (at("note", note), reverse("desk:paper_sections", args=[paper.pk])):
        page = as_owner.get(url).text
        assert 'It joins Gating and Target for <span class="math" data-source="k&lt;3">k&lt;3</span>.' in page
        assert "#prompt-context" in page
        assert "Before." not in page


def test_a_papers_preview_has_my_sentence_and_nobody_elses(as_owner, owner, client_of, teammate):
    paper = make_paper(owner, abstract="We <b>gate</b>.")
    make_reading(owner, paper, sentence="My own view.")
    assert "My own view." in as_owner.get(at("paper_preview", paper)).text
    assert "We &lt;b&gt;gate" in client_of(teammate).get(at("paper_preview", paper)).text


def test_more_notes_cost_no_more_queries(as_owner, viewer, teammate, count_queries):
    hub = create_note(viewer=viewer, title="Hub", body="[[Spoke 0]]")
    create_note(viewer=viewer, title="Spoke", body="[[Hub]]")
    few = [count_queries(as_owner, url) for url in (LIST, at("note", hub))]
    for number in range(6):
        create_note(viewer=Viewer.of(teammate), title=f"Spoke {number}", body="[[Hub]]", team=True)
        create_note(viewer=viewer, title=f"Mine {number}", body="[[Hub]]")
    assert [count_queries(as_owner, url) for url in (LIST, at("note", hub))] == few
