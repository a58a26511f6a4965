import io

import pytest
from django.core.files.storage import default_storage
from django.urls import reverse
from playwright.sync_api import expect

from readings.papers.actions import attach_pdf
from readings.papers.models import Paper
from tests.support.browser import serious_axe_findings
from tests.support.damaged_pdfs import with_garbled_pages
from tests.support.desk import line_with, open_desk
from tests.support.making import make_paper_with_pdf, make_reading, work_off
from tests.support.pdfs import paper_pdf


def added(client, pdf):
    file = io.BytesIO(pdf)
    file.name = "download (3).pdf"
    client.post(reverse("adding:add"), {"files": file})
    work_off()
    return Paper.objects.get()


@pytest.mark.parametrize(
    ("pages", "cause"), [((1, 2), "every page comes out blank"), ((2,), "page 2 cannot be drawn in full")]
)
def test_the_desk_and_the_papers_page_name_the_damage_until_another_file_is_there(as_owner, owner, pages, cause):
    paper = added(as_owner, with_garbled_pages(*pages))
    addresses = paper.get_absolute_url(), make_reading(owner, paper).desk_url(1)
    for address in addresses:
        shown = as_owner.get(address, follow=True).text
        assert f"This PDF is damaged: {cause}." in shown
        assert "Upload another PDF" in shown
        assert "read it" not in shown

    attach_pdf(paper=paper, content=io.BytesIO(paper_pdf()))
    work_off()
    paper.refresh_from_db()
    assert (paper.title, paper.problem, paper.file.problem) == ("Gates Help Small Networks Learn", "", "")
    assert not any("damaged" in as_owner.get(address, follow=True).text for address in addresses)


def test_a_guest_is_told_of_the_damage_and_offered_no_upload(as_owner, client_of, guest):
    shown = client_of(guest).get(added(as_owner, with_garbled_pages(2)).get_absolute_url()).text
    assert "This PDF is damaged" in shown
    assert "Upload another PDF" not in shown


@pytest.mark.parametrize(
    ("make", "cause"),
    [(lambda: with_garbled_pages(1, 2), "page 1 cannot be drawn"), (lambda: paper_pdf()[:400], "cannot be opened")],
)
def test_damage_that_only_the_browser_meets_is_named_and_mended_in_the_pane(page, owner, make, cause):
    reading = make_reading(owner, make_paper_with_pdf(owner))
    default_storage.delete(reading.paper.file.storage_name)
    default_storage.save(reading.paper.file.storage_name, io.BytesIO(make()))
    page.goto(reading.desk_url(3))
    expect(page.locator(".viewer-trouble")).to_contain_text(cause)
    assert serious_axe_findings(page) == []

    another = {"name": "paper.pdf", "mimeType": "application/pdf", "buffer": paper_pdf(body="A better copy.")}
    with page.expect_navigation():
        page.get_by_label("Upload another PDF").set_input_files(another)
    work_off()
    open_desk(page, reading.desk_url(3))
    expect(line_with(page, "better")).to_be_visible()
    expect(page.locator(".viewer-trouble")).to_be_hidden()
