import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from readings.citations import actions
from readings.citations.models import Reference, Work
from readings.citations.queries import cited_titles, references_of
from readings.papers.merging.merge import merge_papers
from readings.papers.models import Paper
from readings.papers.signals import papers_saved
from readings.site.refusals import Refused
from tests.support.citing import cite, cited_papers, entry
from tests.support.making import make_paper, make_paper_with_pdf

NORM = "Batch Normalization for Deep Networks"


def change(paper, **fields):
    for name, value in fields.items():
        setattr(paper, name, value)
    paper.save()
    papers_saved.send(Paper, papers=[paper])


def details(title, **more):
    return {"title": title, "authors": ["First Author"], "year": 2020, "venue": "", "arxiv_id": "", "doi": ""} | more


@pytest.fixture
def citing(owner):
    return make_paper(owner, "The Citing Paper")


@pytest.mark.parametrize("paper_first", [True, False])
@pytest.mark.parametrize(
    ("printed", "fields"),
    [
        (entry("garbled", arxiv_id="1502.03167"), {"arxiv_id": "1502.03167"}),
        (entry("garbled", doi="10.1000/ABC"), {"doi": "10.1000/abc"}),
        (entry("Batch normalisation for deep networks", ["F. Author"], 2022), {}),
    ],
)
def test_a_reference_meets_its_paper_whichever_came_first(owner, citing, printed, fields, paper_first):
    if not paper_first:
        cite(citing, printed)
    cited = make_paper(owner, NORM, **fields)
    if paper_first:
        cite(citing, printed)
    assert cited_titles(citing.library_id) == {citing.pk: [NORM]}
    assert Work.objects.get(paper=cited).cited == 1
    assert Work.objects.count() == 2


def test_an_extracted_pdf_gives_references_with_their_sentences(owner):
    reference = references_of(make_paper_with_pdf(owner).pk).first()
    assert (reference.work.title, reference.work.arxiv_id) == ("Attention is all you need", "1706.03762")
    assert "step 1" in reference.mentions[0]["sentence"]


def test_spellings_share_a_work_and_parts_do_not(owner, citing):
    first = cite(citing, NORM, "A Theory of Gates, Part I")
    second = cite(make_paper(owner), "Batch normalisation for deep network", "A Theory of Gates, Part II")
    assert first[0].work == second[0].work
    assert second[0].work.cited == 2
    assert first[1].work != second[1].work


def test_libraries_share_no_work(citing, stranger):
    make_paper(stranger, NORM)
    cite(citing, NORM)
    assert cited_papers(citing) == set()


def test_a_paper_joins_the_works_that_only_it_shows_to_be_one(owner, citing):
    cite(citing, entry("garbled", arxiv_id="1502.03167"))
    cite(make_paper(owner), NORM)
    paper = make_paper(owner, "", authors=(), arxiv_id="1502.03167", year=None)
    change(paper, title=NORM, authors=["First Author"])
    assert Work.objects.get(paper=paper).cited == 2
    assert not Work.objects.filter(paper=None).exists()


def test_a_corrected_paper_lets_go_of_references_that_no_longer_fit(owner, citing):
    paper = make_paper(owner, NORM)
    cite(citing, NORM)
    change(paper, title="Something Else Entirely")
    assert cited_papers(citing) == set()
    assert sorted(Work.objects.filter(cited=1).values_list("title", flat=True)) == [NORM]


def test_the_published_form_takes_the_references_that_print_its_doi(owner, citing):
    preprint = make_paper(owner, NORM, arxiv_id="1502.03167")
    other = make_paper(owner)
    cite(citing, entry(NORM, doi="10.1000/abc"))
    cite(other, NORM)
    published = make_paper(owner, NORM, doi="10.1000/abc")
    assert (cited_papers(citing), cited_papers(other)) == ({published}, {preprint})


def test_the_trash_is_left_out_of_counts_and_edges(owner, citing):
    cited = make_paper(owner, NORM)
    cite(citing, cited, cited)
    change(citing, trashed_at=timezone.now())
    assert Work.objects.get(paper=cited).cited == 0
    change(citing, trashed_at=None)
    assert Work.objects.get(paper=cited).cited == 1
    change(cited, trashed_at=timezone.now())
    assert cited_titles(citing.library_id) == {}


def test_an_undone_match_stays_undone(owner, citing):
    cited = make_paper(owner, NORM)
    [reference] = cite(citing, cited)
    actions.undo_match(reference=reference)
    cite(citing, cited)
    change(cited, venue="ICML")
    assert cited_papers(citing) == set()
    assert Work.objects.get(paper=cited).cited == 0
    later = make_paper(owner)
    cite(later, cited)
    assert cited_papers(later) == {cited}


def test_what_readers_did_survives_a_new_extraction(owner, citing):
    cited = make_paper(owner, NORM)
    garbled, junk, _ = cite(citing, "B4tch N0rm for Deep Networks", "Page 12 of 14", "Left Alone")
    actions.write_reference(reference=garbled, details=details(NORM))
    actions.remove_reference(reference=junk)
    actions.write_reference(reference=Reference(paper=citing), details=details("Missed at First"))
    actions.write_reference(reference=Reference(paper=citing), details=details("Never Printed"))
    again = cite(citing, "Missed at first", "Page 12 of 14", "B4tch N0rm for Deep Networks,", "Left Alone")
    assert [(each.title, each.position) for each in again] == [
        ("Missed at First", 1),
        (NORM, 3),
        ("Left Alone", 4),
        ("Never Printed", None),
    ]
    assert cited_papers(citing) == {cited}


def test_a_paper_is_not_its_own_reference(citing):
    with pytest.raises(Refused, match="this paper itself"):
        actions.write_reference(reference=Reference(paper=citing), details=details(citing.title))


def test_a_merge_moves_references_both_ways(owner, citing):
    kept, merged = make_paper(owner, "Gates, the Journal Version"), make_paper(owner, "Gates, the Preprint")
    cite(citing, merged)
    cite(merged, NORM)
    merge_papers(kept=kept, merged=merged)
    cite(citing, merged)
    assert cited_papers(citing) == {kept}
    assert [(each.title, each.work.cited) for each in references_of(kept.pk)] == [(NORM, 1)]


def queries_of(action):
    with CaptureQueriesContext(connection) as queries:
        action()
    return len(queries)


def test_a_longer_list_costs_no_more_queries(owner, citing):
    other = make_paper(owner)
    few = queries_of(lambda: cite(citing, "Study 0"))
    assert queries_of(lambda: cite(other, *(f"Study {number}" for number in range(1, 50)))) == few


def test_an_import_is_placed_in_batches(library, citing):
    cite(citing, *(f"Study {number}" for number in range(100)))
    papers = Paper.objects.bulk_create(
        Paper(library=library, title=f"Study {number}", authors=["First Author"]) for number in range(300)
    )
    assert queries_of(lambda: actions.register_papers(papers=papers)) < 20
    assert len(cited_papers(citing)) == 100
