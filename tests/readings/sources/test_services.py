import io
from dataclasses import replace
from email.utils import formatdate
from time import time

import pytest

from readings.sources import arxiv, doi
from readings.sources.errors import FinalError, NotFoundError, TryLaterError
from readings.sources.http import Service
from readings.sources.identifiers import ArxivId
from readings.sources.record import Record, is_close_match
from tests.support.corpus import CORPUS
from tests.support.services import running_services


@pytest.fixture
def outside():
    with running_services() as services:
        yield services


@pytest.fixture
def service(outside):
    return Service(name="arXiv", url=outside.url)


def test_a_batch_is_matched_by_id_and_waits_its_turn(outside):
    outside.add_arxiv("hep-th/9901001", "Strings\n  and duals", version=3, doi="10.1143/PTP.1", journal_ref="PTP 101")
    outside.add_arxiv("2001.00001", "Gated units")
    turns = []
    service = Service(name="arXiv", url=outside.url, wait_turn=lambda: turns.append(len(outside.requests)))
    found = arxiv.look_up(service, ["hep-th/9901001", "2001.00002", "2001.00001"])
    assert set(found) == {"hep-th/9901001", "2001.00001"}
    old = found["hep-th/9901001"]
    assert (old.title, old.year, old.arxiv_version, old.doi) == ("Strings and duals", 1999, 3, "10.1143/ptp.1")
    assert old.categories == ("cs.LG", "stat.ML")
    assert turns == [0]


def test_many_ids_go_in_batches_of_a_hundred(outside, service):
    ids = [f"2001.{number:05}" for number in range(1, 131)]
    for one in ids:
        outside.add_arxiv(one, f"Paper {one}")
    assert set(arxiv.look_up(service, ids)) == set(ids)
    assert len(outside.requests) == 2


@pytest.mark.parametrize("fault", ["429", "503", "html", "cut", "drop"])
def test_trouble_is_never_read_as_an_unknown_paper(outside, service, fault):
    outside.add_arxiv("2001.00001", "Gated units")
    outside.fail(fault)
    with pytest.raises(TryLaterError, match="arXiv") as raised:
        arxiv.look_up(service, ["2001.00001"])
    assert raised.value.retry_after == (120 if fault == "503" else 0)
    assert len(outside.requests) == 1


def test_a_stalled_service_times_out(outside):
    outside.fail("stall")
    with pytest.raises(TryLaterError, match="in time"):
        arxiv.look_up(Service(name="arXiv", url=outside.url, timeout=0.05), ["2001.00001"])


@pytest.mark.parametrize(
    ("comment", "withdrawn"),
    [
        ("This paper has been withdrawn by the author due to an error", True),
        ("Withdrawn: see the newer version", True),
        ("12 pages; supersedes a withdrawn note", False),
        ("This paper was withdrawn from the workshop and extended", False),
    ],
)
def test_withdrawn_papers_are_marked(outside, service, comment, withdrawn):
    outside.add_arxiv("2001.00001", "Gated units", comment=comment)
    assert arxiv.look_up(service, ["2001.00001"])["2001.00001"].withdrawn is withdrawn


def test_search_words_are_not_query_syntax(outside, service):
    outside.add_arxiv("2001.00001", "Gated units")
    outside.add_arxiv("2001.00002", "Sparse attention")
    assert [hit.title for hit in arxiv.search(service, '"Gated (units')] == ["Gated units"]
    assert arxiv.search(service, '"(*') == []


def test_pdf_downloads(outside, service):
    pdf = b"%PDF-1.4" + bytes(1024 * 1024)
    outside.add_arxiv("hep-th/9901001", "Strings", version=2, pdf=pdf)
    wanted, into = ArxivId("hep-th/9901001", 2), io.BytesIO()
    arxiv.download_pdf(service, wanted, into, max_megabytes=2)
    assert into.read() == pdf
    with pytest.raises(FinalError, match="limit of 1 MB"):
        arxiv.download_pdf(service, wanted, io.BytesIO(), max_megabytes=1)
    with pytest.raises(NotFoundError, match="no PDF"):
        arxiv.download_pdf(service, ArxivId("2001.00001"), io.BytesIO(), max_megabytes=1)
    outside.fail("html", at="/pdf")
    with pytest.raises(TryLaterError, match="web page"):
        arxiv.download_pdf(service, wanted, io.BytesIO(), max_megabytes=2)


def test_crossref_markup_and_gaps(outside, service):
    abstract = "<jats:title>Abstract</jats:title><jats:p>One.</jats:p><jats:p>If a &lt; b.</jats:p>"
    people = [{"name": "The Consortium"}, {}, {"family": "Solo"}]
    outside.add_crossref(
        "10.1000/a#b?c", "On\n <i>E. coli</i>", subtitle=["A view"], year=None, abstract=abstract, author=people
    )
    record = doi.from_crossref(service, "10.1000/a#b?c")
    assert (record.title, record.year, record.abstract) == ("On E. coli: A view", None, "One. If a < b.")
    assert record.authors == ("The Consortium", "Solo")


def test_datacite_gives_names_in_parts(outside, service):
    creators = [
        {"name": "Van Gool, Luc", "givenName": "Luc", "familyName": "Van Gool"},
        {"name": "de la Roe, Rita", "nameType": "Personal"},
        {"name": "Doe Institute, Geneva", "nameType": "Organizational"},
        {"name": "Jane Doe", "familyName": "Jane Doe", "nameType": "Personal"},
        {},
    ]
    others = [{"givenName": "R.", "familyName": "Poe", "contributorType": role} for role in ("Editor", "Sponsor")]
    outside.add_datacite("10.5281/zenodo.1", "A data set", creators=creators, contributors=others)
    assert doi.from_datacite(service, "10.5281/zenodo.1").names == {
        "author": [
            {"family": "Van Gool", "given": "Luc"},
            {"family": "de la Roe", "given": "Rita"},
            {"literal": "Doe Institute, Geneva"},
            {"unsplit": "Jane Doe"},
        ],
        "editor": [{"family": "Poe", "given": "R."}],
    }


@pytest.mark.parametrize(
    ("header", "seconds"),
    [
        (lambda: "90", 90),
        (lambda: formatdate(time() + 900, usegmt=True), 900),
        (lambda: formatdate(time() - 900, usegmt=True), 0),
        (lambda: "Fri, 31 Dec 9999 23:59:59 GMT", 24 * 3600),
        (lambda: "Fri, 31 Dec 99999 23:59:59 GMT", 0),
        (lambda: "soon", 0),
    ],
)
def test_retry_after_is_seconds_or_a_date(outside, service, header, seconds):
    outside.headers["Retry-After"] = header()
    outside.fail("429")
    with pytest.raises(TryLaterError) as raised:
        arxiv.look_up(service, ["2001.00001"])
    assert raised.value.retry_after == pytest.approx(seconds, abs=30)


def close_matches(service, wanted):
    hits = doi.search(service, wanted)
    assert hits
    return [hit.doi for hit in hits if is_close_match(wanted, hit)]


def test_a_title_search_passes_over_other_papers(outside, service):
    outside.add_crossref("10.1000/other", "Gated units are not all you need")
    outside.add_crossref("10.1000/namesake", "Gated units are all you need", authors=["Someone Else"])
    wanted = Record(title="Gated Units Are All You Need", authors=("F. Author",), year=2019)
    assert close_matches(service, wanted) == []
    outside.add_crossref("10.1000/right", "Gated units are all you need.")
    assert close_matches(service, wanted) == ["10.1000/right"]


@pytest.mark.corpus
def test_recorded_responses(outside, service):
    recorded = CORPUS / "services"
    outside.bodies["/dois/10.48550/arxiv.1706.03762"] = (recorded / "datacite/arxiv.1706.03762.json").read_bytes()
    standing_in = doi.arxiv_paper_from_datacite(service, "1706.03762")
    outside.reply = lambda path, params: (200, (recorded / "arxiv/id_1706.03762.xml").read_bytes())
    original = arxiv.look_up(service, ["1706.03762"])["1706.03762"]
    assert replace(standing_in, names={}) == original
    outside.reply = lambda path, params: (200, (recorded / "crossref/search_wrong_top_hit.json").read_bytes())
    assert close_matches(service, original) == []
