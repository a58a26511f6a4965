import pytest
from django.urls import reverse

from notes.passes.checklists import actions
from readings.site.refusals import Refused
from tests.support.making import make_paper, make_reading, write


@pytest.fixture
def reading(owner):
    return make_reading(owner)


def test_a_table_gets_five_questions_and_a_figure_three(reading):
    table = actions.name_exhibit(reading=reading, kind="table", label=" Table 2 ")
    figure = actions.name_exhibit(reading=reading, kind="figure", label="2")
    assert [(one.exhibit.name, len(one.questions)) for one in (table, figure)] == [("Table 2", 5), ("Figure 2", 3)]
    assert actions.name_exhibit(reading=reading, kind="table", label="2") == table


def test_progress_counts_fully_rated_checklists(as_owner, reading):
    figure = actions.name_exhibit(reading=reading, kind="figure", label="1")
    actions.name_exhibit(reading=reading, kind="table", label="1")
    url = reverse("checklists:rate", args=[figure.pk])
    answers = [as_owner.post(url, {"question": one.key, "rating": "weak"}).text for one in figure.questions]
    assert "0 of 2 checked" in answers[-2]
    assert "1 of 2 checked" in answers[-1]


def test_taking_one_off_the_list_keeps_its_ratings_and_words(as_owner, reading):
    table = actions.name_exhibit(reading=reading, kind="table", label="1")
    actions.rate(checklist=table, question="cost", rating="missing")
    write(reading.scope, table.slot("cost"), "No bill is shown.")
    sections = reverse("desk:reading_sections", args=[reading.pk])
    as_owner.post(reverse("checklists:remove", args=[table.pk]))
    assert "No bill is shown." not in as_owner.get(sections).text
    as_owner.post(reverse("checklists:pick", args=[reading.pk]), {"exhibit": table.exhibit_id})
    page = as_owner.get(sections).text
    assert "No bill is shown." in page
    assert "rating-missing" in page


def test_what_makes_no_sense_is_refused(owner, reading):
    table = actions.name_exhibit(reading=reading, kind="table", label="1")
    with pytest.raises(Refused, match="not a rating"):
        actions.rate(checklist=table, question="axes", rating="good")
    with pytest.raises(Refused, match="Give its number"):
        actions.name_exhibit(reading=reading, kind="table", label=" ")
    with pytest.raises(Refused, match="another paper"):
        actions.pick_exhibit(reading=make_reading(owner, make_paper(owner, "Other")), exhibit=table.exhibit)
