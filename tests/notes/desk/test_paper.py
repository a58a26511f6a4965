"""What is shown of a paper itself, on each page that shows it."""

from django.urls import reverse
from pytest_django.asserts import assertContains

from readings.papers.models import Paper
from tests.support.making import make_paper, make_paper_with_pdf, make_reading


def test_an_abstract_is_typeset_and_otherwise_stays_text(owner, as_owner):
    paper = make_paper(owner, abstract="It takes $O(n^2)$ for each <b> and costs $900.")
    card = reverse("desk:graph_card", query={"node": paper.pk})
    for url in (make_reading(owner, paper).desk_url(), paper.get_absolute_url(), card):
        assertContains(
            as_owner.get(url), 'It takes <span class="math">O(n^2)</span> for each &lt;b&gt; and costs $900.'
        )


def test_the_cite_key_can_be_copied(owner, as_owner):
    paper = make_paper(owner, cite_key="author2020gated")
    card = reverse("desk:graph_card", query={"node": paper.pk})
    for url in (make_reading(owner, paper).desk_url(), paper.get_absolute_url(), card, "/"):
        assertContains(as_owner.get(url), 'data-copy="author2020gated"')


def test_a_pdf_that_waits_to_be_taken_apart_can_be_opened(owner, as_owner):
    paper = make_paper_with_pdf(owner)
    Paper.objects.update(state=Paper.State.EXTRACTING)
    pdf = reverse("papers:pdf", args=[paper.file_id])
    assertContains(as_owner.get(make_reading(owner, paper).desk_url()), f'<a href="{pdf}"')
    assert as_owner.get(pdf).status_code == 200
