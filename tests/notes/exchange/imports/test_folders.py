import unicodedata

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from playwright.sync_api import expect

from notes.exchange.exports.folders import write_vault
from notes.exchange.exports.selection import Selection
from notes.writing.free_notes.actions import create_note
from notes.writing.texts import attachments
from notes.writing.texts.models import Attachment, Link, Text
from readings.papers.models import Paper
from readings.site.worker import run_until_idle
from tests.notes.exchange.imports.folders import archive, edges, folder, imported
from tests.notes.writing.texts.samples import png
from tests.support.making import make_reading
from tests.support.pdfs import paper_pdf

ZOTERO = """@article{doe20, title = {Gated units}, author = {Doe, Jane}, year = 2020,
  file = {Full Text:files/12/Müller.pdf:application/pdf;Appendix:files/13/more.pdf:application/pdf}}"""


def places(lines):
    return [line.partition(": ")[0] for line in lines]


@pytest.mark.parametrize("pack", [folder, archive])
def test_notes_bibliographies_and_pdfs_come_in_together(viewer, tmp_path, pack):
    files = {
        "Note.md": "![[slides.pdf]] on [[@doe20]]",
        "slides.pdf": paper_pdf("Slides"),
        "papers/loose.pdf": (loose := paper_pdf("A Loose Paper")),
        "papers/twin.pdf": loose,
        "papers/wrong.pdf": "<html>",
        "Zotero/Zotero.bib": ZOTERO,
        unicodedata.normalize("NFD", "Zotero/files/12/Müller.pdf"): paper_pdf("Gated units"),
        "Zotero/files/13/more.pdf": paper_pdf("Appendix"),
    }
    tally = imported(viewer, path := pack(tmp_path / "all", files))
    assert (tally.things, tally.new, tally.known) == ("notes and papers", 3, 1)
    assert (places(tally.problems), places(tally.left_out)) == (["papers/wrong.pdf"], ["Zotero/files/13/more.pdf"])
    assert {paper.title for paper in Paper.objects.all() if paper.file_id} == {"Gated units", "loose"}
    assert (Attachment.objects.get().extension, Link.objects.get().paper.cite_key) == ("pdf", "doe20")
    assert imported(viewer, path).new == 0


def test_a_linked_pdf_that_is_too_large_to_attach_is_a_paper(viewer, tmp_path, monkeypatch):
    monkeypatch.setattr(attachments, "MOST_BYTES", 100)
    tally = imported(viewer, folder(tmp_path / "v", {"Note.md": "[[book.pdf]]", "book.pdf": paper_pdf()}))
    assert (Paper.objects.get().title, places(tally.remarks)) == ("book", ["book.pdf"])


def test_a_stray_text_or_json_file_is_named_whatever_becomes_of_it(viewer, tmp_path):
    files = {
        "a.bib": "@book{a, title={A Book}, author={Doe, Jane}, year=1999}",
        "b.json": '[{"id": "a", "type": "book", "title": "A Book", "author": [{"family": "Doe", "given": "Jane"}],'
        ' "issued": {"date-parts": [[1999]]}}]',
        "broken.ris": "nothing",
        "export.json": '{"format": "threepass", "version": 1, "records": []}',
        "package.json": '{"name": "site", "version": "1.0"}',
        "paper.json": '{"title": "A Paper", "author": "Jane Doe"}',
        "readme.txt": "Our data\nis described at https://doi.org/10.1000/a in full.",
        "todo.txt": "milk\neggs",
    }
    tally = imported(viewer, folder(tmp_path / "v", files))
    assert (tally.new, tally.known, places(tally.problems)) == (1, 1, ["broken.ris"])
    assert "b.json: This file was taken for a bibliography." in tally.remarks
    assert places(tally.left_out) == ["export.json", "package.json", "paper.json", "readme.txt", "todo.txt"]


def test_a_link_out_of_the_folder_is_not_followed(viewer, tmp_path):
    path = folder(tmp_path, {"v/Note.md": "Text", "outside/Secret.md": "Secret"}) / "v"
    (path / "File.md").symlink_to(tmp_path / "outside" / "Secret.md")
    (path / "linked").symlink_to(tmp_path / "outside")
    tally = imported(viewer, path)
    assert (tally.new_titles, places(tally.left_out)) == (["Note"], ["File.md", "linked"])


def test_thousands_of_files_left_out_are_a_few_rows_and_a_text_with_all(as_owner, tmp_path):
    files = {"Note.md": "[[<b>Gone]]"} | {f"{n}.{kind}": "" for n in range(1500) for kind in ("png", "csv")}
    upload = SimpleUploadedFile("v.zip", archive(tmp_path / "v", files).read_bytes())
    url = as_owner.post("/import/", {"file": upload}).url
    for step in ("is new", "was new"):
        run_until_idle()
        page = as_owner.get(url).text
        assert all(words in page for words in (step, "Left out: 3,001", "“&lt;b&gt;Gone” in Note.md", "See all 3,001"))
        assert (page.count("1,500"), page.count("<li") < 250) == (2, True)
        assert as_owner.get(f"{url}report/").text.count(": ") == 3001
        as_owner.post(f"{url}confirm/")


def test_a_folder_that_is_chosen_in_the_browser_is_previewed_and_imported(page, tmp_path):
    files = {"Home.md": "[[Übersicht]] ![[plot.png]]", "sub/Übersicht.md": "Text", "plot.png": png(), ".git/HEAD": "x"}
    page.goto("/import/")
    expect(chooser := page.get_by_label("Choose a folder")).to_be_visible()
    chooser.set_input_files(folder(tmp_path / "Vault", files))
    expect(page.get_by_role("heading", name="Vault")).to_be_visible()
    run_until_idle()
    expect(page.get_by_text("Hidden files and folders: .git")).to_be_visible()
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_text("Importing…")).to_be_visible()
    run_until_idle()
    expect(page.get_by_text("2 were new")).to_be_visible()
    assert (edges(), Attachment.objects.count()) == ({("Home", "Übersicht")}, 1)


def test_the_librarys_own_export_is_here_already_unless_it_was_edited(viewer, owner, tmp_path):
    imported(viewer, folder(tmp_path / "v", {"Plan.md": '---\naliases: ["Über, alles"]\n---\nWords.'}))
    make_reading(owner, sentence="It gates.")
    create_note(viewer=viewer, title="C#", body="See [[Plan]] and [[Gated Units Revisited]].")
    write_vault(Selection(viewer), out := tmp_path / "out")
    assert "- Über, alles" in (out / "Notes/Plan.md").read_text()
    assert ((tally := imported(viewer, out)).new, tally.known) == (0, 3)
    with (out / "Notes/C.md").open("a") as file:
        file.write("Edited there.")
    assert imported(viewer, out).new == 1
    edited = Text.objects.get(body__contains="Edited there.")
    assert edited.scope.title == "C#"
    assert {str(link.note.title if link.note else link.paper.title) for link in edited.links.all()} == {
        "Plan",
        "Gated Units Revisited",
    }
