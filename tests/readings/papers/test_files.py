import io

import pytest
from django.core.files.storage import default_storage
from django.urls import reverse
from PIL import Image

from readings.index.models import Entry
from readings.papers.intake.extraction import read_file
from readings.papers.intake.storage import store_pdf
from readings.site.refusals import Refused
from tests.support.making import give_pdf, make_paper_with_pdf
from tests.support.pdfs import paper_pdf


@pytest.fixture
def paper(owner):
    return make_paper_with_pdf(owner)


def test_a_pdf_is_served_whole_and_in_ranges(as_owner, paper):
    url = reverse("papers:pdf", args=[paper.file_id])
    whole = as_owner.get(url)
    assert (whole.getvalue(), whole["Accept-Ranges"], whole["Content-Type"]) == (
        paper_pdf(),
        "bytes",
        "application/pdf",
    )
    assert whole["Cache-Control"].startswith("private")
    part = as_owner.get(url, headers={"Range": "bytes=5-14"})
    assert (part.status_code, part.getvalue()) == (206, paper_pdf()[5:15])


def test_a_file_that_is_gone_is_not_found(as_owner, paper):
    default_storage.delete(paper.file.storage_name)
    assert as_owner.get(reverse("papers:pdf", args=[paper.file_id])).status_code == 404
    assert as_owner.get(paper.exhibits.first().image_url).status_code == 404


def test_equal_bytes_are_stored_once(db):
    first, second = store_pdf(io.BytesIO(paper_pdf())), store_pdf(io.BytesIO(paper_pdf()))
    assert first == second
    assert default_storage.listdir(f"pdf/{first.sha256[:2]}")[1] == [f"{first.sha256}.pdf"]


@pytest.mark.parametrize(("content", "cause"), [(b"", "empty"), (b"<html>Log in", "web page"), (b"PK", "not a PDF")])
def test_what_is_no_pdf_is_refused(db, content, cause):
    with pytest.raises(Refused, match=cause):
        store_pdf(io.BytesIO(content))


def test_one_request_draws_the_pictures_of_a_whole_gallery(as_owner, paper):
    picture = Image.open(io.BytesIO(as_owner.get(paper.exhibits.first().image_url).getvalue()))
    assert picture.width >= 1390
    sha256 = paper.file.sha256
    assert len(default_storage.listdir(f"crops/{sha256[:2]}/{sha256}")[1]) == 2


def test_corrections_outlast_a_new_extraction(paper):
    paper.exhibits.filter(kind="table").update(caption="Mine", corrected=["caption"], page=9)
    read_file(paper.file)
    assert list(paper.exhibits.values_list("kind", "caption", "page")) == [
        ("figure", "Error against training steps.", 1),
        ("table", "Mine", 2),
    ]


def test_only_the_current_file_is_searched(paper):
    give_pdf(paper, paper_pdf(body="A second printing."))
    pages = Entry.objects.filter(paper_id=paper.pk, kind="page").order_by("label")
    assert [("second printing" in page.body, page.label) for page in pages] == [(True, "Page 1"), (False, "Page 2")]
    assert "page_texts" not in paper.file.extraction
