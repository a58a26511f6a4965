import re
from uuid import uuid4

from django.urls import reverse

from notes.writing.free_notes.actions import create_note, rename_note
from notes.writing.texts.models import NOTE_BODY
from readings.papers.models import Exhibit
from readings.teams.access import Viewer
from tests.support.making import make_paper, write

UUID = re.compile(r"[0-9a-f]{8}-[0-9a-f]{4}")


def exhibit_of(paper):
    return Exhibit.objects.create(paper=paper, kind="figure", label="2", page=1, box=[0, 0, 1, 1])


def test_chips_are_named_only_after_what_the_writer_may_see(as_owner, owner, viewer, teammate, stranger):
    source, old = create_note(viewer=viewer, title="Source"), create_note(viewer=viewer, title="Old")
    write(source, NOTE_BODY, "[[Old]]")
    rename_note(note=old, title="New")
    create_note(viewer=viewer, title="Old")
    paper, foreign = make_paper(owner, "Gates"), make_paper(stranger, "Secret")
    private = create_note(viewer=Viewer.of(teammate), title="Secret")
    seen = {"Old": "New", f"paper:{paper.pk}": "Gates", f"exhibit:{exhibit_of(paper).pk}": "Figure 2"}
    unseen = [f"paper:{foreign.pk}", f"exhibit:{exhibit_of(foreign).pk}", f"note:{private.pk}", "Secret"]
    odd = [f"results:{uuid4()}", f"other:{uuid4()}", "x" * 999, "\0", ""]
    url = reverse("texts:names", args=[source.pk, NOTE_BODY])
    assert as_owner.post(url, {"targets": "\n".join([*seen, *unseen, *odd])}).json() == {"names": seen}


def test_the_history_and_a_conflict_show_names_and_no_id(as_owner, owner, viewer):
    paper, note = make_paper(owner, "Gates"), create_note(viewer=viewer, title="Source", body="Old")
    body = (
        f"[[paper:{paper.pk}]] [[note:{uuid4()}|gone]] ![[exhibit:{exhibit_of(paper).pk}]] [p. 3](/places/{uuid4()}/) "
        f'![Image](/attachments/{uuid4()}/ "300") https://example.org/papers/{uuid4()}/'
    )
    write(note, NOTE_BODY, body)
    readable = "[[Gates]] [[gone]] ![[Figure 2]] [p. 3] ![Image] https://example.org/papers/…/"
    stale = as_owner.post(
        reverse("texts:save", args=[note.pk, NOTE_BODY]), {"body": "New", "base": "Old", "version": 1}
    )
    for html in (stale.json()["panel"], as_owner.get(reverse("texts:history", args=[note.pk, NOTE_BODY])).text):
        words = re.sub(r"<[^>]*>", "", html)
        assert readable in words
        assert not UUID.search(words)
