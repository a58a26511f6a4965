"""Files that cannot be read, the limits, and what is cut from or added to a file."""

import io
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image
from pypdf import PdfWriter

from readings.pdf import Annotation, UnreadablePdf, annotated_copy, child, crop, crops, extract
from tests.support.pdfs import SUSPICION, paper_pdf, typeset


def saved(writer):
    writer.write(content := io.BytesIO())
    return content.getvalue()


def encrypted(password):
    writer = PdfWriter(clone_from=io.BytesIO(paper_pdf()))
    writer.encrypt(password, "owner", algorithm="AES-128")
    return saved(writer)


def blank_pages(count):
    writer = PdfWriter()
    for _ in range(count):
        writer.add_blank_page(100, 100)
    return saved(writer)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: b"", "empty"),
        (lambda: b"title,year\n", "not a PDF"),
        (lambda: b"<!DOCTYPE html><p>Sign in", "web page"),
        (lambda: paper_pdf()[:9000], "truncated"),
        (lambda: b"%PDF-1.7\nnothing\n%%EOF", "damaged"),
        (lambda: encrypted("secret"), "encrypted"),
        (lambda: blank_pages(2001), "2,001 pages, more than the limit of 2,000"),
    ],
)
def test_an_unreadable_file_says_why(save, make, message):
    with pytest.raises(UnreadablePdf, match=message):
        extract(save(make()))


def test_a_file_past_the_size_limit_is_refused(save):
    path = save(b"%PDF-1.7")
    os.truncate(path, child.MAX_BYTES + 1)
    with pytest.raises(UnreadablePdf, match="limit of 200 MB"):
        extract(path)


def test_a_child_past_its_time_is_stopped(save, monkeypatch):
    monkeypatch.setattr(child, "MAX_SECONDS", 0)
    with pytest.raises(UnreadablePdf, match="longer than the limit"):
        extract(save(paper_pdf()))


def test_a_child_past_its_memory_is_stopped(save, monkeypatch):
    monkeypatch.setattr(child, "MAX_MEMORY", 2**20)
    with pytest.raises(UnreadablePdf, match="memory"):
        extract(save(paper_pdf()))


def test_a_file_that_only_restricts_editing_is_read(read):
    found = read(encrypted(""))
    assert (found.title, found.problem) == ("Gates Help Small Networks Learn", None)


def test_a_scan_keeps_its_pages_and_says_that_it_is_one(read):
    Image.new("L", (200, 300), 200).save(scan := io.BytesIO(), "PDF")
    found = read(scan.getvalue())
    assert (found.page_sizes, found.title) == (((200, 300),), None)
    assert "scanned" in found.problem


@pytest.mark.parametrize("source", ["Hello", "= References", "Figure 1: nothing", "#rotate(90deg)[Sideways]"])
def test_a_page_with_next_to_nothing_is_no_error(read, source):
    found = read(typeset(source))
    assert (found.pages, found.references) == (1, ())


def test_importing_the_package_loads_no_pdf_library():
    check = "import sys, readings.pdf.report; print({'pypdf', 'pypdfium2', 'PIL'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", check], cwd=Path(__file__).parents[3], text=True) == "set()\n"


def test_crops_show_their_part_of_the_page(save):
    page = "#set page(width: 200pt, height: 100pt, margin: 0pt)\n"
    path = save(typeset(page + '#place(right + top, rect(width: 50%, height: 50%, fill: rgb("#f00")))'))
    places = [(1, (0.55, 0.1, 0.95, 0.4), 0), (1, (-1, 0.6, 2, 1), 0)]
    red, white = (Image.open(io.BytesIO(png)).convert("RGB") for png in crops(path, places, 800))
    assert red.getcolors() == [(800 * 300, (255, 0, 0))]
    assert white.getcolors() == [(800 * 160, (255, 255, 255))]


@pytest.mark.parametrize(("page", "box", "message"), [(3, (0, 0, 1, 1), "no page 3"), (1, (1, 1, 0, 0), "nothing")])
def test_a_crop_of_nothing_says_so(save, page, box, message):
    with pytest.raises(UnreadablePdf, match=message):
        crop(save(paper_pdf()), page, box)


def test_highlights_written_into_a_copy_are_read_back(save, read):
    hedge = read(paper_pdf(columns=2)).hedges[0]
    mark = Annotation(SUSPICION, "Über (this) \\ 注", hedge.page, hedge.boxes)
    assert len(mark.boxes) > 1
    assert read(annotated_copy(save(paper_pdf(columns=2), "original.pdf"), [mark])).annotations == (mark,)
