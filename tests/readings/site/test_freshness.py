from django.urls import reverse

from tests.support.making import make_paper_with_pdf, make_reading


def test_pages_and_fragments_are_never_stored_and_files_are(as_owner, owner):
    paper = make_paper_with_pdf(owner)
    reading = make_reading(owner, paper)
    for url in "/", reading.desk_url(1), reading.get_absolute_url(), reverse("pane:gallery", args=[reading.pk]), "/no/":
        for headers in {}, {"HX-Request": "true"}:
            assert as_owner.get(url, headers=headers)["Cache-Control"] == "no-store"
    for url in reverse("papers:pdf", args=[paper.file_id]), paper.exhibits.first().image_url:
        assert "immutable" in as_owner.get(url)["Cache-Control"]
