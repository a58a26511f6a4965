"""A typeset paper, damaged in the ways that downloads and disks damage files."""

import io
import re
from random import Random

from PIL import Image
from pypdf import PdfReader

from tests.support.pdfs import paper_pdf


def overwritten(pdf, part, keep=0):
    """The file with these of its bytes replaced by noise, so that all its offsets still hold."""
    return pdf.replace(part, part[:keep] + Random(0).randbytes(len(part) - keep))


def with_garbled_pages(*numbers, keep=0):
    """`keep` bytes of each page's instructions stay, so that its first lines are drawn."""
    pdf = paper_pdf()
    pages = PdfReader(io.BytesIO(pdf)).pages
    for number in numbers:
        pdf = overwritten(pdf, pages[number - 1]["/Contents"].get_object()._data, keep)
    return pdf


def with_a_lost_page(number):
    pdf = paper_pdf()
    contents = PdfReader(io.BytesIO(pdf)).pages[number - 1].raw_get("/Contents").idnum
    start = re.search(rb"\n%d 0 obj" % contents, pdf).start()
    end = pdf.index(b"endobj", start) + len(b"endobj")
    return pdf[:start] + b" " * (end - start) + pdf[end:]


def with_a_broken_index():
    """Readers rebuild the cross-reference table, so nothing is lost."""
    return re.sub(rb"startxref\s+\d+", b"startxref\n17", paper_pdf())


def scan(*, garbled=False):
    file = io.BytesIO()
    Image.linear_gradient("L").save(file, "PDF")
    pdf = file.getvalue()
    return overwritten(pdf, pdf[pdf.index(b"\xff\xd8") : pdf.rindex(b"\xff\xd9")]) if garbled else pdf
