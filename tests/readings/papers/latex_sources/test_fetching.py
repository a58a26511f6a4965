"""Sources from arXiv, which a server on loopback plays."""

import io
import itertools
import json
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from readings.papers import actions
from readings.papers.intake import source_fetching
from readings.papers.intake.back_off import MOST_ATTEMPTS
from readings.papers.intake.new_papers import add_identifiers, add_pdf
from readings.papers.intake.source_fetching import fetch_source, wanted_sources
from readings.papers.models import LatexSource, Paper
from readings.papers.services import last_pause
from readings.site.worker import run_until_idle
from readings.sources import arxiv
from readings.sources.http import MEGABYTE
from readings.sources.identifiers import ArxivId
from tests.support.making import PASSWORD, let_pauses_pass, make_paper_with_pdf
from tests.support.processes import Server, wait_until
from tests.support.services import running_services
from tests.support.sources import (
    DRAFT,
    EQUATIONS,
    TAR,
    TEX,
    TITLE,
    give_source,
    gzipped,
    line_of,
    pdf_with_equations,
    tex_of,
)

ID, OTHER = "2101.00001", "2101.00002"
SOURCE = f"/src/{ID}v2"
MATCHED = "2 of 2 equations have their TeX, from arXiv’s LaTeX source."

pytestmark = pytest.mark.usefixtures("no_children")


@pytest.fixture
def on_arxiv(services):
    services.add_arxiv(ID, TITLE, version=2, pdf=pdf_with_equations(), source=gzipped(TAR))
    services.add_arxiv(OTHER, "Another Study", pdf=pdf_with_equations("Another Study"), source=TEX)
    services.bodies[f"/src/{ID}v1"] = gzipped(DRAFT)
    services.chunked = True
    return services


@pytest.fixture
def add(viewer, on_arxiv):
    def added(arxiv_id=ID, version=None):
        add_identifiers(viewer=viewer, identifiers=[ArxivId(arxiv_id, version)])
        run_until_idle()
        return Paper.objects.get(arxiv_id=arxiv_id)

    return added


@pytest.fixture
def here_already(owner, on_arxiv):
    return make_paper_with_pdf(owner, pdf=pdf_with_equations(arxiv_id=f"{ID}v2"), arxiv_id=ID)


def visit(client, paper):
    assert client.get(paper.get_absolute_url()).status_code == 200
    run_until_idle()


def next_attempt():
    let_pauses_pass()
    wanted_sources().update(due_at=timezone.now())
    DBTaskResult.objects.filter(status="READY").update(run_after=timezone.now())
    run_until_idle()


def ask_arxiv(client, paper):
    response = client.post(reverse("papers:fetch_source", args=[paper.file_id]), headers={"HX-Request": "true"})
    run_until_idle()
    return response


@pytest.mark.parametrize(
    ("body", "ending"),
    [(gzipped(TAR), ".tar.gz"), (gzipped(TEX), ".tex.gz"), (TAR, ".tar"), (TEX, ".tex")],
    ids=range(4),
)
def test_a_source_follows_its_pdf_and_is_judged_by_its_bytes(add, on_arxiv, as_owner, body, ending):
    on_arxiv.bodies[SOURCE] = body
    paper = add()
    assert on_arxiv.requests[1:] == [f"/pdf/{ID}v2", SOURCE]
    assert (tex_of(paper), line_of(paper)) == (EQUATIONS, MATCHED)
    download = as_owner.get(reverse("papers:download_source", args=[paper.file_id]))
    assert (download.getvalue(), download["Content-Disposition"]) == (body, f'attachment; filename="{ID}v2{ending}"')


def test_each_version_gets_its_own_source(add, on_arxiv):
    paper = add(version=1)
    assert tex_of(paper) == [EQUATIONS[0], None]
    assert line_of(paper) == "1 of 2 equations has its TeX, from arXiv’s LaTeX source."
    on_arxiv.bodies[f"/pdf/{ID}v2"] = pdf_with_equations(arxiv_id=f"{ID}v2")
    actions.check_for_newer_version(paper=paper)
    run_until_idle()
    assert on_arxiv.asked("/src") == [f"/src/{ID}v1", SOURCE]
    assert tex_of(paper) == EQUATIONS


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        ("404", f"arXiv has no LaTeX source of {ID}v2."),
        ("403", "could not be fetched. arXiv refused the request (HTTP 403)."),
        (b"%PDF-1.5 as it was submitted", "which was submitted as a PDF."),
        (gzipped(b"%!PS-Adobe-3.0"), "This file is PostScript, not a LaTeX source."),
        (gzipped(TAR)[:-40], "This source is damaged or incomplete"),
        (b"%" * (MEGABYTE + 1), "larger than the limit of 1 MB."),
    ],
    ids=["404", "403", "pdf", "postscript", "broken", "too large"],
)
def test_a_final_answer_is_told_and_changes_nothing_else(add, on_arxiv, as_owner, monkeypatch, answer, said):
    monkeypatch.setattr(source_fetching, "MAX_BYTES", MEGABYTE)
    if isinstance(answer, str):
        on_arxiv.fail(answer, at="/src")
    else:
        on_arxiv.bodies[SOURCE] = answer
    paper = add()
    visit(as_owner, paper)
    next_attempt()
    assert said in line_of(paper)
    assert (paper.state, paper.problem, tex_of(paper)) == ("ready", "", [None, None])
    assert on_arxiv.asked("/src") == [SOURCE]


@pytest.mark.parametrize("fault", ["500", "html", "drop"])
def test_a_passing_failure_is_tried_again_and_holds_up_no_other_paper(add, on_arxiv, fault):
    on_arxiv.fail(fault, at=SOURCE)
    paper = add()
    assert (paper.state, paper.problem, last_pause("arXiv")) == ("ready", "", None)
    assert line_of(paper).startswith("Waiting for the LaTeX source. arXiv ")
    assert add(OTHER).file_id
    next_attempt()
    assert (on_arxiv.asked(SOURCE), line_of(paper)) == ([SOURCE] * 2, MATCHED)


def test_a_request_to_slow_down_holds_for_all_that_is_asked_of_arxiv(add, on_arxiv):
    on_arxiv.fail("503", at="/src")
    paper = add()
    LatexSource.objects.update(due_at=timezone.now())
    fetch_source.call()
    assert not add(OTHER).file_id
    assert on_arxiv.asked("/src") + on_arxiv.asked(f"/pdf/{OTHER}") == [SOURCE]
    Paper.objects.filter(arxiv_id=OTHER).delete()
    next_attempt()
    assert line_of(paper) == MATCHED


def test_after_many_failures_it_rests_until_the_paper_is_opened_later(add, on_arxiv, as_owner):
    on_arxiv.fail(*["500"] * MOST_ATTEMPTS, at="/src")
    paper = add()
    for _ in range(MOST_ATTEMPTS + 1):
        next_attempt()
    visit(as_owner, paper)
    assert line_of(paper) == "The LaTeX source could not be fetched. arXiv is down for the moment (HTTP 500)."
    LatexSource.objects.update(due_at=timezone.now())
    fetch_source.call()
    assert len(on_arxiv.asked("/src")) == MOST_ATTEMPTS
    visit(as_owner, paper)
    assert line_of(paper) == MATCHED


def test_all_pdfs_come_before_any_source_and_all_at_arxivs_pace(viewer, on_arxiv, settings):
    settings.SECONDS_BETWEEN_REQUESTS["arXiv"] = pace = 0.2
    add_identifiers(viewer=viewer, identifiers=[ArxivId(ID), ArxivId(OTHER)])
    wait_until(lambda: run_until_idle() or LatexSource.objects.filter(state="stored").count() == 2)
    assert [path.split("/")[1] for path in on_arxiv.requests] == ["api", "pdf", "pdf", "src", "src"]
    assert min(later - earlier for earlier, later in itertools.pairwise(on_arxiv.arrivals)) >= pace


@pytest.fixture
def meanwhile(monkeypatch):
    """Has something happen once, when the first bytes of a source have come."""

    def arrange(happen):
        stream_source = arxiv.stream_source

        def interrupted(*arguments, **options):
            monkeypatch.setattr(arxiv, "stream_source", stream_source)
            chunks = stream_source(*arguments, **options)
            head = next(chunks)
            happen()
            yield head
            yield from chunks

        monkeypatch.setattr(arxiv, "stream_source", interrupted)

    return arrange


def test_a_long_download_gives_way_to_a_new_paper(add, on_arxiv, viewer, meanwhile, monkeypatch):
    monkeypatch.setattr(source_fetching, "LOOK_FOR_PAPERS_SECONDS", 0)
    meanwhile(lambda: add_identifiers(viewer=viewer, identifiers=[ArxivId(OTHER)]))
    paper = add()
    next_attempt()
    assert [path.split("/")[1] for path in on_arxiv.requests[2:]] == ["src", "api", "pdf", "src", "src"]
    assert line_of(paper) == MATCHED


def test_an_upload_during_the_download_is_kept(add, meanwhile):
    meanwhile(lambda: give_source(Paper.objects.get().file, DRAFT, "mine.tex"))
    assert line_of(add()) == "1 of 2 equations has its TeX, from “mine.tex”."


@pytest.mark.parametrize("route", ["desk:paper", "desk:read"])
def test_a_paper_that_is_here_gets_its_source_when_a_member_opens_it(here_already, on_arxiv, as_owner, route):
    run_until_idle()
    for _ in range(2):
        assert as_owner.get(reverse(route, args=[here_already.pk]), follow=True).status_code == 200
    assert (on_arxiv.requests, line_of(here_already)) == ([], "Fetching the LaTeX source from arXiv…")
    run_until_idle()
    assert (on_arxiv.requests, tex_of(here_already)) == ([SOURCE], EQUATIONS)


def test_a_guest_has_the_maths_read_but_nothing_fetched(here_already, on_arxiv, client_of, guest):
    visit(client_of(guest), here_already)
    assert (on_arxiv.requests, tex_of(here_already)) == ([], [None, None])


def test_an_uploaded_pdf_gets_the_source_of_the_version_in_its_stamp(viewer, on_arxiv, as_owner):
    added = add_pdf(viewer=viewer, content=io.BytesIO(pdf_with_equations(arxiv_id=f"{ID}v1")), name="paper.pdf")
    run_until_idle()
    visit(as_owner, added.paper)
    assert on_arxiv.asked("/src") == [f"/src/{ID}v1"]


def test_for_a_pdf_of_no_known_version_a_member_has_to_ask(owner, on_arxiv, as_owner):
    paper = make_paper_with_pdf(owner, pdf=pdf_with_equations(), arxiv_id=ID)
    visit(as_owner, paper)
    assert on_arxiv.requests == []
    for _ in range(2):
        assert ask_arxiv(as_owner, paper).status_code == 200
    assert (on_arxiv.requests, line_of(paper)) == ([f"/src/{ID}"], MATCHED)


def test_a_removed_source_comes_again_only_on_request(add, on_arxiv, as_owner):
    paper = add()
    as_owner.post(reverse("papers:remove_source", args=[paper.file_id]), {"sha256": paper.file.source.sha256})
    visit(as_owner, paper)
    assert (on_arxiv.asked("/src"), tex_of(paper)) == ([SOURCE], [None, None])
    ask_arxiv(as_owner, paper)
    assert tex_of(paper) == EQUATIONS


@pytest.mark.parametrize(
    ("setting", "value", "said"), [("OFFLINE", True, "works offline"), ("FETCH_PDFS", False, "fetch no LaTeX sources")]
)
@pytest.mark.parametrize("was_queued", [False, True])
def test_the_settings_for_pdfs_hold(here_already, on_arxiv, as_owner, settings, setting, value, said, was_queued):
    if was_queued:
        as_owner.get(here_already.get_absolute_url())
    setattr(settings, setting, value)
    visit(as_owner, here_already)
    assert ask_arxiv(as_owner, here_already).status_code == 422
    assert (on_arxiv.requests, tex_of(here_already)) == ([], [None, None])
    assert said in line_of(here_already)
    setattr(settings, setting, not value)
    visit(as_owner, here_already)
    assert line_of(here_already) == MATCHED


def test_nothing_is_fetched_for_a_paper_in_the_trash(here_already, on_arxiv, as_owner):
    as_owner.get(here_already.get_absolute_url())
    actions.set_trashed(paper=here_already, trashed=True)
    run_until_idle()
    assert on_arxiv.requests == []
    actions.set_trashed(paper=here_already, trashed=False)
    visit(as_owner, here_already)
    assert line_of(here_already) == MATCHED


def test_a_paper_that_is_open_goes_before_those_of_an_import(here_already, on_arxiv, as_owner, owner):
    other = make_paper_with_pdf(owner, pdf=pdf_with_equations(arxiv_id=f"{OTHER}v1"), arxiv_id=OTHER)
    LatexSource.objects.create(file=other.file, state="wanted", due_at=timezone.now() - timedelta(hours=1))
    visit(as_owner, here_already)
    assert on_arxiv.requests == [SOURCE, f"/src/{OTHER}v1"]


def test_the_add_command_waits_for_the_source_and_its_reading(tmp_path):
    server = Server(tmp_path)
    server.create_account("owner", PASSWORD)
    with running_services() as services:
        services.add_arxiv(ID, TITLE, pdf=pdf_with_equations(), source=gzipped(TAR))
        server.run("add", ID, THREEPASS_OFFLINE=None, THREEPASS_ARXIV_URL=services.url)
    found = json.loads(server.shell("import json; print(json.dumps(FileMaths.objects.get().found))"))
    assert [equation["tex"] for equation in found["equations"]] == EQUATIONS
