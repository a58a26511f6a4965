"""A clip arrives in each format as its picture, at its size, with the way back to its place."""

import io
import json
import re
import zipfile
from base64 import b64decode
from html import unescape

import nbformat
import pytest
from django.urls import reverse
from pypdf import PdfReader

from notes.exchange.exports.clips import origin_of
from notes.passes.method.plan import STEPS
from notes.writing.free_notes.actions import create_note
from notes.writing.texts.models import Attachment, Text
from readings.papers.models import Paper
from readings.teams.access import Viewer
from tests.notes.exchange.exports.test_documents import compiled, run
from tests.notes.exchange.imports.test_exported import bring_in, export
from tests.support.clips import BLUE, GREEN, RED, YELLOW, clipped, corners, quartered_pdf
from tests.support.making import make_paper_with_pdf, make_reading, write

COLOURS = [RED, GREEN, BLUE, YELLOW]


@pytest.fixture
def paper(owner):
    return make_paper_with_pdf(owner, "Quarters", pdf=quartered_pdf(), cite_key="quarters20")


@pytest.fixture
def place(paper):
    return f"http://testserver/papers/{paper.pk}/read/#page=1&box=0.25,0.25,0.75,0.75&file={paper.file.sha256[:8]}"


@pytest.fixture
def note(viewer, as_owner, paper):
    note = create_note(viewer=viewer, title="Figures")
    write(note, "note.body", f"Before.\n\n{clipped(as_owner, note, paper)}\n\nAfter.")
    return note


@pytest.fixture
def unpack(as_owner, tmp_path):
    def get(name, *args):
        zipfile.ZipFile(io.BytesIO(as_owner.get(reverse(f"exports:{name}", args=args)).getvalue())).extractall(tmp_path)
        return tmp_path

    return get


def embedded(html):
    return b64decode(re.search(r'<img src="data:image/png;base64,([^"]+)" alt="Figure 7" width="320">', html)[1])


def test_markdown(note, place, unpack):
    (file,) = unpack("markdown").rglob("Figures.md")
    picture, caption = re.search(r"!\[Figure 7\|320\]\((.*?)\)<br>(.*)", file.read_text()).groups()
    assert corners((file.parent / picture).read_bytes()) == COLOURS
    assert caption == f"[Figure 7]({place}) ([[Quarters]], p. 1)"


def test_the_web_page(note, place, as_owner):
    html = as_owner.get(reverse("exports:page", args=[note.pk])).getvalue().decode()
    assert corners(embedded(html)) == COLOURS
    assert f'href="{place}"' in unescape(html)


@pytest.mark.needs("pdflatex", "bibtex", "pdftotext")
def test_latex_compiles_with_clips_in_any_block(note, place, unpack):
    clip = note.texts.get().body.split("\n\n")[1]
    in_a_cell, too_wide = clip.replace("|", r"\|"), clip.replace("|320", "|9999")
    blocks = [
        clip,
        f"- {clip}",
        f"> {too_wide}",
        f"## {clip}",
        f"| a |\n| - |\n| {in_a_cell} |",
        f"A[^1]\n\n[^1]: {clip}",
    ]
    write(note, "note.body", "\n\n".join(blocks))
    folder = unpack("latex", note.pk)
    assert compiled(folder).count("Figure 7 (") == len(blocks)
    pages = PdfReader(folder / "main.pdf").pages
    assert corners(next(image for page in pages for image in page.images).data) == COLOURS
    assert place in [link.get_object().get("/A", {}).get("/URI") for page in pages for link in page.annotations or ()]
    assert r"\sized{220pt}" in (folder / "main.tex").read_text()


@pytest.mark.needs("pandoc")
def test_pandoc(note, place, unpack):
    html = run(folder := unpack("pandoc", note.pk), "pandoc", "main.md", "--to", "html", "--wrap", "none")
    assert corners((folder / re.search(r'<img src="(.*?)" style="width:3\.05\d*in"', html)[1]).read_bytes()) == COLOURS
    assert f'href="{place}"' in unescape(html)


def test_jupyter(owner, as_owner, paper, place):
    reading = make_reading(owner, paper)
    write(reading.scope, STEPS[0].slot, clipped(as_owner, reading, paper))
    notebook = nbformat.reads(as_owner.get(reverse("exports:jupyter", args=[reading.pk])).getvalue(), 4)
    (cell,) = (cell.source for cell in notebook.cells if "Figure 7" in cell.source)
    assert corners(embedded(cell)) == COLOURS
    assert cell.endswith(f"[Figure 7]({place}) (p. 1)")


def test_after_an_import_it_leads_to_the_importers_own_paper(viewer, note, paper, stranger, client_of, tmp_path):
    path = export(viewer, tmp_path / "sent.json")
    assert bring_in(path, Viewer.of(stranger)).problems == []
    body = Text.objects.get(scope__author=stranger).body
    assert corners(client_of(stranger).get(re.search(r"/attachments/.{36}/", body)[0]).getvalue()) == COLOURS
    theirs = Paper.objects.exclude(pk=paper.pk).get()
    assert f"(/papers/{theirs.pk}/read/#page=1&box=0.25,0.25,0.75,0.75&file={theirs.file.sha256[:8]} " in body
    assert json.loads(path.read_text())["records"][1]["attachments"][0]["extension"] == "png"


def test_a_clip_whose_picture_is_gone_is_named_and_keeps_its_place(note, place, unpack):
    Attachment.objects.all().delete()
    (file,) = unpack("markdown").rglob("Figures.md")
    assert f"*An image, “Figure 7”, that is not available.*<br>[Figure 7]({place})" in file.read_text()


def test_the_link_goes_to_arxiv_only_for_the_version_that_was_clipped(viewer, paper, stranger, settings):
    def address(digest, site=""):
        return origin_of(viewer, paper.pk, f"page=3&file={digest}", site).address

    digest = paper.file.sha256[:8]
    assert address(digest) == ""
    Paper.objects.update(arxiv_id="1607.06450", doi="10.1234/a")
    paper.files.update(arxiv_version=2)
    assert address(digest, "http://localhost") == "https://arxiv.org/pdf/1607.06450v2#page=3"
    assert address("other") == "https://doi.org/10.1234/a"
    settings.PUBLIC_URL = "https://papers.example.org"
    assert address("x)", "http://localhost") == f"{settings.PUBLIC_URL}/papers/{paper.pk}/read/#page=3&file=x%29"
    assert origin_of(Viewer.of(stranger), paper.pk, "page=3", "http://localhost").paper is None
