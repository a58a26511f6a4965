"""A JSON import that is interrupted, doubled or large, and what it says of all that it leaves out."""

import json
import tracemalloc
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from random import Random
from uuid import uuid4

import pytest
from django.db import connections
from django.db.models import F

from notes.evidence.results.actions import paste_table
from notes.evidence.results.models import ResultsTable
from notes.exchange.exports.records import library_json
from notes.exchange.exports.selection import Selection
from notes.exchange.imports.json_export import streaming
from notes.exchange.imports.json_export.importer import Export
from notes.library.duplicates.finding import duplicates_in, keep_apart
from notes.library.references.actions import set_known
from notes.passes.highlights.actions import add_highlight
from notes.passes.highlights.places import Place
from notes.passes.reading.models import Reading
from notes.writing.free_notes.actions import create_note, rename_note
from notes.writing.texts.models import Link, Text
from readings.papers.models import Paper
from readings.papers.tags import tag_papers
from readings.teams.access import Viewer
from readings.teams.models import Scope
from tests.support.making import give_pdf, make_paper, make_reading, write


class Killed(BaseException):
    pass


@pytest.fixture
def sent(viewer, tmp_path):
    def export(change=lambda content: None, **options):
        content = json.loads(b"".join(library_json(Selection(viewer), **options)))
        change(content)
        (path := tmp_path / "sent.json").write_text(json.dumps(content))
        return Export.at(path)

    return export


@pytest.fixture
def theirs(stranger):
    return Viewer.of(stranger)


def bring_in(export, viewer):
    """The preview must have said the same."""
    foreseen, tally = export.preview(viewer), export.bring_in(viewer, lambda tally: None)
    assert foreseen == tally
    return tally


@pytest.mark.parametrize("steps", range(5, 9))
def test_an_import_that_is_killed_and_repeated_keeps_every_target(owner, viewer, theirs, sent, steps):
    reading = make_reading(owner)
    table = paste_table(reading=reading, text="Method,BLEU\nOurs,21.5")
    first, second = (create_note(viewer=viewer, title=title) for title in ("First", "Second"))
    write(first, "note.body", "[[Second]]")
    write(second, "note.body", f"[[First]] [[{reading.paper.title}]]\n\n{table.embed}")
    rename_note(note=second, title="Renamed")
    Paper.objects.update(title="Retitled", title_key="retitled")
    decoy = create_note(viewer=theirs, title="Second")
    countdown = iter(range(steps - 1, -1, -1))

    def progress(tally):
        if not next(countdown):
            raise Killed

    with pytest.raises(Killed):
        sent().bring_in(theirs, progress)
    assert bring_in(sent(), theirs).problems == []
    links = Link.objects.filter(text__scope__author=theirs.user).exclude(note=decoy)
    assert {(link.paper or link.note).title for link in links} == {"Renamed", "First", "Retitled"}
    copy = ResultsTable.objects.get(reading__reader=theirs.user)
    assert copy.embed in Text.objects.get(scope__author=theirs.user, scope__title="Renamed", rendered=True).body


@pytest.mark.parametrize("into_one_library", [True, False])
def test_two_imports_at_once_bring_everything_once(transactional_db, viewer, theirs, sent, into_one_library):
    for number in range(8):
        make_reading(viewer.user, make_paper(viewer.user, f"Paper {number}"), sentence=f"[[Paper {number // 2}]]")
    export = sent()
    Scope.objects.all().delete()
    Paper.objects.all().delete()

    def run(importer):
        with closing(connections["default"]):
            return export.bring_in(importer, lambda tally: None)

    with ThreadPoolExecutor() as pool:
        tallies = list(pool.map(run, [theirs, theirs if into_one_library else viewer]))
    copies = 1 if into_one_library else 2
    assert [tally.problems for tally in tallies] == [[], []]
    assert sum(tally.new for tally in tallies) == 16 * copies
    assert Link.objects.filter(paper__library=F("text__scope__library")).count() == 8 * copies


def test_a_large_file_is_never_held_whole(tmp_path):
    content = b64encode(bytes(30 * 2**20))
    (path := tmp_path / "large.json").write_bytes(b'{"records": [{"files": [{"content": "%s"}]}]}' % content)
    tracemalloc.start()
    try:
        [record] = streaming.JsonFile(path).items("records.item")
        with streaming.decoded(record["files"][0]["content"], most_bytes=2**30) as file:
            assert file.seek(0, 2) == 30 * 2**20
        assert tracemalloc.get_traced_memory()[1] < 12 * 2**20
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("seed", range(20))
def test_content_is_the_same_however_the_json_is_spelt(tmp_path, monkeypatch, seed):
    random = Random(seed)
    monkeypatch.setattr(streaming, "CHUNK_BYTES", random.randint(3, 5) * streaming.LONG + random.randrange(7))
    contents = [random.randbytes(random.choice([0, 5, 3071, 3072, 3073, 50_000])) for _ in range(6)]
    decoy = '"content": "' + "A" * 5000
    records = [
        {"body": decoy * random.randrange(4), "files": [{"content": b64encode(each).decode()}]} for each in contents
    ]
    spelt = json.dumps({"records": records}, indent=random.choice([None, 2]))
    spelt = spelt.replace(*random.choice([("/", "\\/"), ("+", "\\u002B"), ("/", "/\\n"), ("", "")]))
    (path := tmp_path / "spelt.json").write_text(spelt)
    for record, sent, content in zip(streaming.JsonFile(path).items("records.item"), records, contents, strict=True):
        with streaming.decoded(record["files"][0]["content"], most_bytes=2**20) as file:
            assert (record["body"], file.read()) == (sent["body"], content)


def test_all_that_is_left_out_is_named(owner, theirs, sent):
    reading = make_reading(owner, paper := make_paper(owner, cite_key="taken"), sentence="Words.")
    give_pdf(paper)
    add_highlight(reading=reading, kind="doubt", place=Place(quote="Gates"))
    make_paper(theirs.user, "Another", cite_key="Taken")

    def spoil(content):
        content["comment"] = "mine"
        paper, reading = content["records"][:2]
        paper["stars"], reading["highlights"][0]["colour"] = 5, "red"
        reading["relations"] = [{"id": str(uuid4()), "kind": "builds_on", "target": str(uuid4())}]
        content["records"] += [{"type": "flashcard"}, {"type": "flashcard"}, 7]

    tally = bring_in(sent(spoil, with_pdfs=False), theirs)
    assert (tally.new, tally.problems) == (2, [])
    assert tally.left_out == [
        "Paper: Gated Units Revisited: the file lacks the content of one of its PDFs.",
        "Paper: Gated Units Revisited: its cite key taken belongs to “Another” here.",
        "Reading: Gated Units Revisited: one of its relations is dropped, since its target is not in the file.",
        "The field “stars” in a paper is not part of the format.",
        "The field “colour” in “highlights” is not part of the format.",
        "Records of the type “flashcard” (2) are not part of the format.",
        "Records with no type (1) are not part of the format.",
        "The file’s field “comment” is not part of the format.",
    ]


def test_a_paper_that_is_here_gains_what_it_lacks(owner, theirs, sent):
    fields = {"doi": "10.1234/a", "pages": "1-9", "venue": "A Journal", "code_url": "https://example.org/code"}
    tag_papers(papers=[make_paper(owner, cite_key="first", other_keys="second", **fields)], names=["gates"])
    here = make_paper(theirs.user, doi="10.1234/a", cite_key="mine", venue="A Workshop")
    tally = bring_in(sent(), theirs)
    here.refresh_from_db()
    assert (here.cite_keys, here.tags.get().name) == (["mine", "first", "second"], "gates")
    assert {name: getattr(here, name) for name in fields} == fields | {"venue": "A Workshop"}
    assert [line.partition("details. ")[2] for line in tally.left_out] == ["The file has venue “A Journal”."]


def test_a_reading_that_is_here_is_named_if_the_file_says_more(owner, viewer, sent):
    reading = make_reading(owner, sentence="Then.")
    set_known(reader=owner, work=reading.paper.work, known=True)
    earlier = sent()
    assert bring_in(earlier, viewer).left_out == []
    write(reading.scope, "answer.sentence", "Now.")
    set_known(reader=owner, work=reading.paper.work, known=False)
    texts, tick = bring_in(earlier, viewer).left_out
    assert "stays as it is, without the file’s other texts" in texts
    assert "your tick on “Gated Units Revisited” stays" in tick


def test_a_written_reading_takes_the_place_of_a_blank_one(owner, theirs, sent):
    make_reading(owner, sentence="Words.")
    make_reading(theirs.user)
    bring_in(sent(), theirs)
    assert Reading.objects.get(reader=theirs.user, listed=True).sentence == "Words."


@pytest.mark.parametrize("one_is_here", [False, True])
@pytest.mark.parametrize("shared", [{}, {"doi": "10.1234/book"}])
def test_papers_that_the_file_keeps_apart_stay_apart(owner, theirs, sent, shared, one_is_here):
    one, other = (make_paper(owner, **shared) for _ in range(2))
    keep_apart(one=one, other=other)
    if one_is_here:
        make_paper(theirs.user, **shared)
    for new in (2 - one_is_here, 0):
        assert bring_in(sent(), theirs).new == new
    assert (theirs.library.papers.count(), duplicates_in(theirs.library.pk)) == (2, [])


def test_a_damaged_pdf_does_not_cost_the_reading(owner, theirs, sent):
    give_pdf(make_reading(owner, sentence="Words.").paper)
    export = sent(lambda content: content["records"][0]["files"][0].update(content="not Base64!"))
    [problem] = export.bring_in(theirs, lambda tally: None).problems
    assert "One of its PDFs is left out" in problem
    assert Reading.objects.get(reader=theirs.user).sentence == "Words."
