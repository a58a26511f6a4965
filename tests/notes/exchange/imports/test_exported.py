"""Export, then import: on an empty server, on the same one, and into another library."""

import json

import pytest
from django.apps import apps
from django.core.files.storage import default_storage
from django.core.management import CommandError, call_command
from django.urls import reverse

from notes.evidence.results.models import ResultsTable
from notes.exchange.exports import schema
from notes.exchange.exports.records import library_json
from notes.exchange.exports.selection import Selection
from notes.exchange.imports.files import open_importable
from notes.library.references.actions import set_known
from notes.passes.reading.actions import spend_time
from notes.passes.reading.models import Reading
from notes.writing.free_notes.actions import create_note, rename_note
from notes.writing.texts.models import Link, Text
from readings.citations.actions import remove_reference, write_reference
from readings.citations.models import DETAILS, Reference
from readings.papers.models import Paper
from readings.papers.saving import save_paper
from readings.site.refusals import Refused
from readings.site.worker import run_until_idle
from readings.teams.access import Viewer, give_library
from readings.teams.models import Scope
from tests.access.world import MARKER, build_world
from tests.notes.exchange.backups.everything import everything
from tests.support.making import make_paper, make_paper_with_pdf, make_reading, make_user, write

# What the format leaves out: accounts and what a team has in common, and what is derived or belongs to one server.
MODELS_LEFT_OUT = {
    *("Library", "User", "Membership", "Invitation", "Token", "Meeting", "Review", "Notice", "Event"),
    *("Entry", "Work", "Score", "Lookup", "PaperName", "Upload", "ImportedEntry", "Merge", "Move", "Pile"),
    *("FileMaths", "StoredSeries", "FileAudit", "AuditedTable"),
    *("Tag", "SummaryTemplate", "Distinction"),  # These stand in other records.
}
FIELDS_LEFT_OUT = {
    "Paper": {"title_key", "state", "problem", "attempts", "due_at", "wants_latest", "added_by", "merged_into"},
    "PaperFile": {"extraction", "problem"},
    "LatexSource": {"state", "problem", "attempts", "due_at"},
    "Scope": {"kind", "author", "paper_id"},
    "Reading": {"scope", "reader", "listed"},
    "Text": {"attempt", "html", "excerpt", "rendered"},
    "Revision": {"author", "typed"},
    "Tick": {"id"},
    "Link": {"key", "sentence"},
    "Thread": {"resolved_by"},
    "Comment": {"author", "html"},
}
ALL_ROWS = (
    schema.PAPER,
    *schema.OF_A_PAPER,
    schema.SCOPE,
    schema.READING,
    *schema.OF_A_SCOPE,
    schema.TICKS,
    schema.WEEKS,
    schema.PAIRINGS,
)


@pytest.fixture
def world(owner, teammate):
    world = build_world(owner, teammate, shared=False)
    for paper in Paper.objects.all():
        save_paper(paper)  # which gives it its cite key
    target = create_note(viewer=world.viewer, title="Old name")
    table = world.reading.results_tables.first()
    write(world.reading.scope, "answer.argument", f"See [[Old name]] and\n\n{table.embed}")
    set_known(reader=owner, work=world.paper.references.exclude(work=None).last().work, known=True)
    rename_note(note=target, title="New name")
    spend_time(reading=world.reading, number=1, seconds=60)
    run_until_idle()
    return world


def export(viewer, path):
    path.write_bytes(b"".join(library_json(Selection(viewer))))
    return path


def bring_in(path, viewer):
    tally = open_importable(path, path.name).bring_in(viewer, lambda tally: None)
    run_until_idle()
    return tally


def test_the_format_holds_every_model_and_field():
    ours = [model for model in apps.get_models() if model.__module__.startswith(("notes.", "readings."))]
    assert {model.__name__ for model in ours} - {rows.model.__name__ for rows in ALL_ROWS} <= MODELS_LEFT_OUT
    for rows in ALL_ROWS:
        stored = {field.name for field in rows.model._meta.concrete_fields if not field.auto_created}
        implied = {rows.owner, "library", *FIELDS_LEFT_OUT.get(rows.model.__name__, ())}
        assert stored - implied - set(rows.fields) == set(), rows.name


def test_an_empty_server_reads_it_back_whole(world, tmp_path, settings):
    sent = json.loads(export(world.viewer, tmp_path / "sent.json").read_text())
    Scope.objects.all().delete()
    world.viewer.library.delete()
    settings.MEDIA_ROOT = tmp_path / "other files"
    newcomer = Viewer.of(make_user("newcomer"))

    assert bring_in(tmp_path / "sent.json", newcomer).problems == []
    for comment in (each for record in sent["records"] for each in record.get("comments", ()) if each["by"]):
        comment |= {"body": f"**{comment['by']} wrote:**\n\n{comment['body']}", "by": None}
    back = json.loads(export(newcomer, tmp_path / "back.json").read_text())
    for theirs, ours in zip(back["records"], sent["records"], strict=True):
        assert theirs == ours
    assert Link.objects.get(name="Old name").note.title == "New name"
    assert not Text.objects.filter(rendered=False).exists()
    assert Paper.objects.get(pk=world.paper.pk).file.extraction["title"]


def test_importing_ones_own_export_changes_nothing(world, tmp_path):
    path, before = export(world.viewer, tmp_path / "sent.json"), everything()
    tally = bring_in(path, world.viewer)
    assert (tally.new, tally.problems) == (0, [])
    assert everything() == before


def test_another_account_on_this_server_gets_rows_of_its_own(world, stranger, client_of, tmp_path):
    path, theirs = export(world.viewer, tmp_path / "sent.json"), Viewer.of(stranger)
    assert bring_in(path, theirs).problems == []
    assert bring_in(path, theirs).new == 0
    assert export(world.viewer, tmp_path / "again.json").read_bytes() == path.read_bytes()
    argument = Text.objects.get(scope__author=stranger, slot="answer.argument")
    assert any(table.embed in argument.body for table in ResultsTable.objects.filter(reading__reader=stranger))
    assert "not shared with you" not in client_of(stranger).get(reverse("desk:reading", args=[argument.scope_id])).text


@pytest.mark.parametrize(
    "spoilt", [{"authors": 5}, {"year": "soon"}, {"code_url": "javascript:alert(1)"}, {"id": "x"}, {"exhibits": 3}]
)
def test_a_bad_record_is_named_and_the_rest_comes_in(viewer, stranger, tmp_path, spoilt):
    for title in ("First", "Second"):
        make_paper(viewer.user, title)
    content = json.loads(export(viewer, path := tmp_path / "sent.json").read_text())
    content["records"][0] |= spoilt
    path.write_text("\ufeff" + json.dumps(content, indent=2))
    tally = bring_in(path, Viewer.of(stranger))
    assert [problem.split(")")[0] for problem in tally.problems] == ["Record 1 (Paper: First"]
    assert Paper.objects.get(library=Viewer.of(stranger).library).title == "Second"


def test_an_edited_reading_arrives_with_its_mark_and_a_stage_that_agrees_with_its_passes(viewer, stranger, tmp_path):
    make_reading(viewer.user)
    content = json.loads(export(viewer, path := tmp_path / "sent.json").read_text())
    content["records"][1] |= {"cite": "must", "stage": "pass3", "passes_done": 2}
    path.write_text(json.dumps(content))
    bring_in(path, Viewer.of(stranger))
    reading = stranger.readings.get()
    assert (reading.cite, reading.current_pass, reading.passes.get().number) == ("must", 3, 2)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [(lambda data: data[:-40], "cut short"), (lambda data: data.replace(b'n": 2', b'n": 9', 1), "newer")],
)
def test_a_file_that_is_cut_or_too_new_brings_nothing(viewer, stranger, tmp_path, spoil, message):
    make_reading(viewer.user)
    path = export(viewer, tmp_path / "sent.json")
    path.write_bytes(spoil(path.read_bytes()))
    with pytest.raises(Refused, match=message):
        bring_in(path, Viewer.of(stranger))
    assert Paper.objects.count() == 1


def test_a_paper_is_copied_with_my_reading_into_another_library(world, owner, as_owner):
    Scope.objects.filter(pk=world.reading.pk).update(shared=True)
    other = give_library(owner, "Thesis").library
    for _ in range(2):
        page = as_owner.post(reverse("imports:copy", args=[world.paper.pk]), {"library": other.pk}, follow=True)
    copy = Reading.objects.get(library=other)
    assert MARKER in page.text
    assert (copy.scope.shared, copy.scope.threads.count(), copy.paper.file.sha256) == (
        False,
        0,
        world.paper.file.sha256,
    )
    assert copy.highlights.count() == world.reading.highlights.count()


def test_corrected_references_survive_an_extraction_that_is_quicker_than_the_import(viewer, owner, stranger, tmp_path):
    first, second, *_ = make_paper_with_pdf(owner).references.order_by("position")
    remove_reference(reference=first)
    write_reference(reference=second, details={name: getattr(second, name) for name in DETAILS} | {"title": "Mine"})
    source = open_importable(export(viewer, tmp_path / "data.json"), "data.json")
    source.bring_in(theirs := Viewer.of(stranger), lambda tally: run_until_idle())
    ours, imported = (
        list(
            Reference.objects.filter(paper__library=each.library)
            .order_by("position")
            .values_list("edited", "work__title")
        )
        for each in (viewer, theirs)
    )
    assert imported == ours
    assert imported[:2] == [(True, None), (True, "Mine")]


def test_an_export_is_not_replaced_by_one_that_lacks_its_files(owner, tmp_path):
    paper = make_paper_with_pdf(owner)
    call_command("export", "--format", "json", path := tmp_path / "data.json")
    whole = path.read_bytes()
    default_storage.delete(paper.file.storage_name)
    with pytest.raises(CommandError, match="is left as it is"):
        call_command("export", "--format", "json", path)
    assert path.read_bytes() == whole
