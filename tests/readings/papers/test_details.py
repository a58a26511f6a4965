import pytest
from django.urls import reverse

from notes.passes.reading.models import Reading
from readings.papers.models import Paper
from tests.support.bibliographies import exported_bibtex, import_bibliography
from tests.support.making import make_paper, make_reading


@pytest.fixture
def paper(owner):
    return make_paper(owner)


def edit(client, paper, **typed):
    url = reverse("papers:edit", args=[paper.pk])
    shown = {field.name: field.value() or "" for field in client.get(url).context["form"]}
    return client.post(url, shown | {f"initial-{name}": value for name, value in shown.items()} | typed)


def test_only_what_was_typed_counts_as_corrected(as_owner, paper):
    edit(as_owner, paper, authors="Hölder, Otto\nŁukasz Writer", tags="gates, Gates", doi="https://doi.org/10.1234/AB")
    paper.refresh_from_db()
    assert (paper.authors, paper.doi) == (["Otto Hölder", "Łukasz Writer"], "10.1234/ab")
    assert (paper.corrected, paper.tags.count()) == (["authors", "doi", "names"], 1)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"arxiv_id": "2001.00001"}, "has that arXiv ID"),
        ({"arxiv_id": "1713.03762"}, "no month 13"),
        ({"code_url": "javascript:alert(1)"}, "starting with https"),
        ({"cite_key": "a{b"}, "BibTeX allows no"),
    ],
)
def test_a_bad_detail_is_explained_and_what_was_typed_stays(as_owner, owner, paper, typed, message):
    make_paper(owner, "Another", arxiv_id="2001.00001")
    page = edit(as_owner, paper, venue="Typed venue", **typed).text
    assert message in page
    assert "Typed venue" in page
    assert Paper.objects.get(pk=paper.pk).venue == ""


def test_the_trash_keeps_a_teammates_reading(as_owner, teammate, paper):
    make_reading(teammate, paper, sentence="Mine.")
    as_owner.post(reverse("papers:trash", args=[paper.pk]))
    assert paper.title in as_owner.get(reverse("desk:trash")).text
    assert Reading.objects.values_list("listed", "sentence").get() == (False, "Mine.")
    as_owner.post(reverse("papers:restore", args=[paper.pk]))
    assert Reading.objects.get().listed


def test_names_and_further_fields_are_shown_and_edited(as_owner, viewer):
    import_bibliography(viewer, "@book{k, title={T}, editor={van der Berg, Anna and others}, edition=2, isbn={1}}")
    paper = Paper.objects.get()
    assert all(
        "Edited by Anna van der Berg and others" in as_owner.get(url).text
        for url in ("/?shelf=all", paper.get_absolute_url())
    )
    edit(as_owner, paper, authors="{The Lab}\nVan Gool, Luc", further="Edition = 3")
    written = exported_bibtex(viewer)
    assert "author = {{The Lab} and Van Gool, Luc},\n  editor = {van der Berg, Anna and others}" in written
    assert ("edition = {3}" in written, "isbn" in written) == (True, False)
    assert "does not begin with a further field" in edit(as_owner, paper, further="rating = 5").text
