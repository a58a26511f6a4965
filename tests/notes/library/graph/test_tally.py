import pytest
from hypothesis import given
from hypothesis import strategies as st

from notes.library.graph import tally
from notes.library.graph.tally import Cited, Recurring


def work(key, cited_by=(1, 2), authors=(), year=None, venue="", is_survey=False):
    return Cited(key, authors, year, venue, is_survey, frozenset(cited_by))


def keys(works):
    return [each.key for each in works]


def test_shared_works_come_most_shared_first_then_oldest():
    works = [work(1, [1]), work(2, year=2015), work(3, [1, 2, 3], year=2020), work(4, year=1997)]
    assert keys(tally.shared(works)) == [3, 4, 2]


def test_an_author_recurs_across_spellings_but_not_within_one_list():
    works = [
        work(1, [1], ["Y. Bengio", "Alex Graves"]),
        work(2, [2], ["Yoshua Bengio", "Samy Bengio"]),
        work(3, [1], ["Bengio Y", "A. Graves"]),
    ]
    assert tally.recurring_authors(works) == [Recurring("Yoshua Bengio", works=3, lists=2)]


@pytest.mark.parametrize(
    ("printed", "name"),
    [
        ("Advances in Neural Information Processing Systems 27", "NeurIPS"),
        ("Proc. NIPS", "NeurIPS"),
        ("Proceedings of the 19th Symposium on Operating Systems (SOSP '03)", "Symposium on Operating Systems"),
        ("arXiv preprint", ""),
    ],
)
def test_venues_lose_their_edition(printed, name):
    assert tally.venue_name(printed) == name


def test_venues_recur_across_editions():
    works = [work(1, [1], venue="ICML 2015"), work(2, [2], venue="Proc. ICML"), work(3, venue="CoRR")]
    assert tally.recurring_venues(works) == [Recurring("ICML", works=2, lists=2)]


def test_reading_order_has_surveys_then_foundations():
    works = [work(1, year=2014), work(2, year=2015), work(3, year=2021, is_survey=True), work(4, year=1997), work(5)]
    assert keys(tally.reading_order(works, cites={1: [2]})) == [3, 4, 2, 1, 5]


@given(st.dictionaries(st.integers(0, 8), st.sets(st.integers(0, 12))))
def test_every_work_is_ordered_once_even_in_a_cycle(cites):
    assert sorted(keys(tally.reading_order([work(key) for key in cites], cites))) == sorted(cites)
