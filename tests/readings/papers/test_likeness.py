import json
from dataclasses import replace
from itertools import product

import pytest

from readings.papers.intake.identity import printed_record
from readings.sources.likeness import is_same_work, looks_like_another
from readings.sources.record import Record
from tests.support.children import extraction_of
from tests.support.corpus import CORPUS

ABSTRACT = "We study how gates change the training of small networks, and find that a gate lowers the error."
KNOWN = Record(title="Gates: Normalising Small Networks", authors=("Jane Doe", "Rita Roe"), abstract=ABSTRACT)
PROSE = " Each network is trained on the same data." * 10


def doubted(known, page=None, **printed):
    record = replace(KNOWN, **{"abstract": "Quite different matters are dealt with."} | printed)
    return looks_like_another([replace(KNOWN, **known)], record, [page or record.title + PROSE])


@pytest.mark.parametrize(
    ("known", "printed"),
    [
        ({}, {"title": "GATES — NORMALISING SMALL NETWORKS"}),
        ({}, {"title": "Gates: Normalizing Small Networks", "authors": ("Doe J", "Pat Poe")}),
        ({"title": "Gates"}, {"authors": ()}),
        ({"title": r"$\beta$-Gates for $O(n^2)$ Networks"}, {"title": "β-Gates for O(n2) Networks"}),
        ({}, {"title": "Why Networks Need a Valve", "abstract": f"{ABSTRACT} It is cheap."}),
        ({"arxiv_id": "2101.00001"}, {"arxiv_id": "2101.00001", "title": "Valves", "authors": ("Pat Poe",)}),
        ({"doi": "10.1101/2020.12.01.406215"}, {"doi": "10.1000/journal"}),
        ({"doi": "10.1007/978-3-1_4"}, {"doi": "10.1007/978-3-1"}),
        ({"doi": "10.1000/journal"}, {"arxiv_id": "2101.00001"}),
        ({}, {"title": "", "authors": (), "page": " "}),
        ({}, {"title": "Scanned by the Library", "authors": (), "page": "Scanned by the Library"}),
        ({}, {"title": "Annals of Valves", "authors": (), "page": f"Annals of Valves {KNOWN.title} Doe1, Roe2{PROSE}"}),
    ],
)
def test_a_version_or_a_scan_is_not_doubted(known, printed):
    assert not doubted(known, **printed)


@pytest.mark.parametrize(
    ("known", "printed"),
    [
        ({}, {"title": "Gates: Normalising Large Networks"}),
        ({}, {"title": f"Supplement to {KNOWN.title}", "page": f"Supplement to {KNOWN.title} Doe, Roe{PROSE}"}),
        ({}, {"title": "A Reply", "authors": ("Pat Poe",), "page": f"A Reply Pat Poe In {KNOWN.title}, Doe et al."}),
        ({"title": "Programming in C#"}, {"title": "Programming in C++", "abstract": ABSTRACT}),
        ({"title": "Gated Networks, Part I"}, {"title": "Gated Networks, Part II", "abstract": ABSTRACT}),
        ({"title": "On Microeconomics"}, {"title": "On Macroeconomics"}),
        ({"title": "Editorial"}, {"title": "Editorial", "authors": ("Pat Poe",)}),
        ({"doi": "10.1000/book"}, {"doi": "10.1000/book", "title": "Valves"}),
        ({"doi": "10.1000/1"}, {"doi": "10.1000/12"}),
        ({"arxiv_id": "2101.00001", "title": ""}, {"arxiv_id": "2101.00002"}),
    ],
)
def test_another_work_is_doubted(known, printed):
    assert doubted(known, **printed)


@pytest.mark.corpus
def test_every_real_pdf_fits_its_own_paper_and_no_other():
    papers = {}
    for path in [*CORPUS.glob("papers/*.pdf"), *CORPUS.glob("papers-recent/*.pdf")]:
        labels, extraction = json.loads(path.with_suffix(".json").read_bytes()), extraction_of(path)
        printed = printed_record(extraction.to_json())
        known = replace(printed, title=labels["title"], authors=tuple(labels["authors"]))
        papers[path.stem] = known, printed, extraction.page_texts
    assert len(papers) > 20
    for (name, (known, _, _)), (other, (_, printed, pages)) in product(papers.items(), repeat=2):
        bare = Record(title=known.title, authors=known.authors[:1])
        for record in known, replace(known, arxiv_id="", doi=""), bare:
            assert looks_like_another([record], printed, pages) == (name != other), (name, other)
        sharing = replace(known, arxiv_id="", doi="10.1000/one", kind="article")
        assert is_same_work(sharing, replace(printed, doi=sharing.doi), pages) == (name == other), (name, other)
