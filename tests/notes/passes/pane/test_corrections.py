import pytest

from notes.passes.highlights.places import PageBox, Place
from notes.passes.pane import actions
from notes.passes.pane.outline import outline_rows, sections_of
from readings.site.refusals import Refused
from readings.site.signals import rebuild_requested
from tests.support.making import make_paper_with_pdf


@pytest.fixture
def paper(owner):
    return make_paper_with_pdf(owner)


def area(paper, box, page=1):
    return Place(area=True, file=paper.file_id, page=page, boxes=[PageBox(page=page, box=box)])


def test_corrections_survive_a_new_extraction(paper):
    method = next(row.key for row in outline_rows(paper.file) if row.title == "Method")
    actions.correct_sections(file=paper.file, titles={method: "The gate"}, roles={method: "introduction"})
    figure, table = paper.exhibits.all()
    actions.crop_exhibit(exhibit=figure, place=area(paper, (0.1, 0.1, 0.5, 0.5)))
    actions.correct_caption(exhibit=table, caption="My own caption.")
    actions.add_exhibit(paper=paper, kind="table", label="A.1", place=area(paper, (0.2, 0.2, 0.4, 0.4), 2))

    rebuild_requested.send(None)

    paper.file.refresh_from_db()
    introduction = [section.title for section in sections_of(paper.file) if section.role == "introduction"]
    assert introduction == ["Introduction", "The gate", "Training"]
    exhibits = {exhibit.name: exhibit for exhibit in paper.exhibits.filter(hidden=False)}
    assert exhibits["Figure 1"].box == [0.1, 0.1, 0.5, 0.5]
    assert exhibits["Table 1"].caption == "My own caption."
    assert exhibits["Table A.1"].page == 2


@pytest.mark.parametrize(
    ("box", "page", "cause"), [((0.1, 0.1, 0.1, 0.5), 1, "too small"), ((0, 0, 1, 1), 9, "no page")]
)
def test_a_box_that_shows_nothing_is_refused(paper, box, page, cause):
    with pytest.raises(Refused, match=cause):
        actions.crop_exhibit(exhibit=paper.exhibits.first(), place=area(paper, box, page))
