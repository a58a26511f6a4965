"""Adding papers, from the box to the library, against services on loopback."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from notes.passes.reading.models import Reading
from readings.papers import actions
from readings.papers.corrections import correct_details
from readings.papers.models import Paper
from readings.site.worker import run_until_idle
from tests.support.making import make_paper, make_reading, work_off
from tests.support.pdfs import paper_pdf

TITLE = "Gates Help Small Networks Learn"
ID = "1706.03762"


@pytest.fixture
def add(as_owner):
    return lambda items="", **fields: as_owner.post("/add/", {"items": items, **fields}, headers={"HX-Request": "true"})


def upload(content, name="paper.pdf"):
    return SimpleUploadedFile(name, content)


def test_an_id_is_saved_at_once_and_then_filled_in(add, services):
    services.add_arxiv(ID, TITLE, version=5, pdf=paper_pdf(arxiv_id=f"{ID}v5"))
    add(f"https://arxiv.org/abs/{ID}", goal="use", tags="gates, #thesis", why="For chapter 2.")
    reading = Reading.objects.get()
    assert (reading.paper.state, reading.goal, services.requests) == ("finding", "use", [])
    assert reading.scope.texts.get(slot="answer.why").body == "For chapter 2."

    work_off()
    paper = Paper.objects.get()
    assert (paper.title, paper.state, paper.arxiv_version, paper.cite_key) == (TITLE, "ready", 5, "author2017gates")
    assert (paper.file.pages, paper.exhibits.count()) == (2, 2)
    assert sorted(paper.tags.values_list("name", flat=True)) == ["gates", "thesis"]


def test_many_ids_take_one_query_and_a_bad_one_stays_in_the_box(add, services, settings):
    settings.FETCH_PDFS = False
    for number in range(1, 4):
        services.add_arxiv(f"2101.0000{number}", f"Study {number}")
    box = add("2101.00001, 2101.00002\n1713.03762 2101.00003").text
    work_off()
    assert "no month 13" in box
    assert 'data-left="1713.03762"' in box
    assert sorted(Paper.objects.values_list("title", flat=True)) == ["Study 1", "Study 2", "Study 3"]
    assert len(services.requests) == 1


@pytest.mark.parametrize("faults", [("empty", "429"), ("503",), ("html", "cut"), ("drop",)])
def test_a_service_that_stumbles_gives_one_whole_paper_in_the_end(add, services, settings, faults):
    settings.FETCH_PDFS = False
    services.add_arxiv(ID, TITLE)
    services.fail(*faults)
    add(ID)
    run_until_idle()
    assert Paper.objects.values_list("state", "attempts").get() == ("finding", 1)
    work_off()
    assert Paper.objects.values_list("title", "state", "problem").get() == (TITLE, "ready", "")


@pytest.mark.parametrize(("faults", "state"), [(["cut", "html"], "ready"), (["cut"] * 3, "failed")])
def test_a_pdf_that_arrives_broken_is_fetched_again_a_few_times(add, services, faults, state):
    services.add_arxiv(ID, TITLE, pdf=paper_pdf())
    services.fail(*faults, at="/pdf")
    add(ID)
    work_off()
    assert (Paper.objects.get().state, len(services.asked("/pdf"))) == (state, 3)


def test_datacite_stands_in_while_arxiv_is_down(add, services, settings):
    settings.FETCH_PDFS = False
    services.add_datacite(f"10.48550/arxiv.{ID}", TITLE)
    services.fail(*["500"] * 20)
    add(ID)
    work_off()
    assert Paper.objects.values_list("title", "arxiv_id").get() == (TITLE, ID)


@pytest.mark.parametrize("known_to", ["add_crossref", "add_datacite"])
def test_a_doi_is_looked_up_at_crossref_and_then_datacite(add, services, known_to):
    getattr(services, known_to)("10.1234/abc", TITLE)
    add("https://doi.org/10.1234/ABC")
    work_off()
    assert Paper.objects.values_list("title", "doi", "state").get() == (TITLE, "10.1234/abc", "ready")


def test_an_unknown_id_says_so_in_its_row(add, services, as_owner):
    add(ID)
    work_off()
    assert f"arXiv does not know {ID}" in as_owner.get("/").text


def test_a_version_that_does_not_exist_offers_the_latest(add, services, as_owner):
    services.add_arxiv(ID, TITLE, version=2, pdf=paper_pdf())
    add(f"{ID}v999")
    work_off()
    assert "no such version" in as_owner.get("/").text
    as_owner.post(reverse("papers:retry", args=[Paper.objects.get().pk]))
    work_off()
    assert Paper.objects.get().file.arxiv_version == 2


def test_a_withdrawn_paper_is_added_and_marked(add, services, as_owner):
    services.add_arxiv(ID, TITLE, version=2, comment="This paper has been withdrawn by the authors")
    add(ID)
    work_off()
    assert "Withdrawn" in as_owner.get("/").text
    assert services.asked("/pdf") == []


def test_adding_again_opens_the_paper_and_keeps_corrections(add, services, owner, settings):
    settings.FETCH_PDFS = False
    services.add_arxiv(ID, TITLE)
    add(ID)
    work_off()
    paper = correct_details(paper=Paper.objects.get(), changes={"title": "My title"})
    make_reading(owner, paper, sentence="It gates.")
    assert f'href="{paper.get_absolute_url()}" data-onward' in add(f"arXiv:{ID}v1", goal="build").text
    actions.try_again(paper=paper)
    work_off()
    assert Reading.objects.values_list("paper__title", "sentence", "goal").get() == ("My title", "It gates.", "know")


def test_a_newer_version_is_kept_beside_the_old_one(add, services, as_owner):
    services.add_arxiv(ID, TITLE, pdf=paper_pdf())
    add(ID)
    work_off()
    services.add_arxiv(ID, TITLE, version=2, pdf=paper_pdf(body="Revised."))
    as_owner.post(reverse("papers:check_version", args=[Paper.objects.get().pk]))
    work_off()
    paper = Paper.objects.get()
    assert (paper.file.arxiv_version, sorted(paper.files.values_list("arxiv_version", flat=True))) == (2, [1, 2])


def test_an_upload_names_itself_and_finds_the_paper_that_waits_for_it(add):
    add(ID, goal="use")
    assert "offline" in Paper.objects.get().problem
    add(files=upload(paper_pdf(arxiv_id=ID), "download (3).pdf"))
    work_off()
    paper = Paper.objects.get(trashed_at=None)
    assert (paper.title, paper.arxiv_id, paper.state, bool(paper.file)) == (TITLE, ID, "ready", True)
    assert Reading.objects.values_list("paper_id", "goal").get() == (paper.pk, "use")


def test_a_file_that_is_no_pdf_is_named_and_the_others_are_added(add):
    box = add(files=[upload(b"<html>Sign in</html>", "login.pdf"), upload(paper_pdf())]).text
    assert "login.pdf" in box
    assert "not a PDF" in box
    assert Paper.objects.count() == 1


def test_words_search_arxiv_and_a_hit_is_added_with_a_click(add, services, as_owner, owner):
    services.add_arxiv(ID, TITLE)
    services.add_arxiv("2101.00001", "Gates everywhere")
    make_paper(owner, "Gates everywhere", arxiv_id="2101.00001")
    assert "Searching arXiv" in add("gates").text
    assert as_owner.get(reverse("adding:hits"), {"words": "gates"}).status_code == 204
    run_until_idle()
    hits = as_owner.get(reverse("adding:hits"), {"words": "gates"}).text
    assert (hits.count('name="hit"'), hits.count("In the library")) == (1, 1)
    add("gates", hit=ID)
    assert Reading.objects.get().paper.arxiv_id == ID


def test_too_many_ids_are_refused_whole(add):
    refusal = add(" ".join(f"2101.{number:05}" for number in range(1, 502)))
    assert (refusal.status_code, "500" in refusal.text, Paper.objects.count()) == (422, True, 0)


def test_the_bookmarklets_page_adds_nothing_by_itself(as_owner):
    assert f">{ID}</textarea>" in as_owner.get("/add/", {"items": ID}).text
    assert not Paper.objects.exists()


def test_a_guest_cannot_add(client_of, guest):
    assert client_of(guest).post("/add/", {"items": ID}).status_code == 403
