import pytest
from hypothesis import given
from hypothesis import strategies as st

from readings.citations.matching import Catalogue, Identity, Likeness, is_survey, likeness

TITLE = "Batch Normalization: Accelerating Deep Network Training"


def described(title=TITLE, author="Sergey Ioffe", year=2015, arxiv_id=None, doi=None):
    return Identity.of(title, [author] if author else [], year, arxiv_id, doi)


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        (described("batch normalization – accelerating deep net-work training.", "Ioffe, S."), Likeness.TITLE),
        (described(year=2017), Likeness.TITLE),
        (described(year=None), Likeness.TITLE),
        (described(author=None), Likeness.TITLE),
        (described("Batch normalisation: accelerating deep network training"), Likeness.RESPELT),
        (described("Batch Normalization: Accelerating the Deep Networks Training"), Likeness.RESPELT),
        (described("Garbled", "Nobody", 1999, arxiv_id="1502.03167"), Likeness.IDENTIFIER),
        (described("", None, None, doi="10.1000/BN"), Likeness.IDENTIFIER),
        (described(year=2018), Likeness.NONE),
        (described(author="Christian Szegedy"), Likeness.NONE),
        (described("Batch normalisation: accelerating deep network training", arxiv_id="1502.00001"), Likeness.NONE),
    ],
)
def test_likeness_holds_both_ways_and_the_catalogue_finds_it(other, expected):
    paper = described(arxiv_id="1502.03167", doi="10.1000/bn")
    assert likeness(paper, other) == likeness(other, paper) == expected
    catalogue = Catalogue()
    catalogue.add(paper, "paper")
    assert list(catalogue.matches(other)) == ([(expected, "paper")] if expected else [])


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("A theory of learning machines, Part I", "A theory of learning machines, Part II"),
        ("A theory of learning machines", "A theory of learning machines 2"),
        ("Fast region proposals for detection", "Faster region proposals for detection"),
        ("Supervised learning of depth", "Unsupervised learning of depth"),
        ("Microscopic models of traffic", "Macroscopic models of traffic"),
        ("Measuring interclass variance", "Measuring intraclass variance"),
        ("The YOLOv3 object detector", "The YOLOv4 object detector"),
        ("", ""),
    ],
)
def test_near_titles_stay_apart(one, other):
    assert not likeness(described(one), described(other))


def test_a_short_title_needs_its_author():
    assert not likeness(described("Deep learning", None), described("Deep learning", "Yann LeCun"))
    assert likeness(described("Deep learning", "K. Mueller"), described("Deep learning", "Klaus Müller"))


@given(st.text(max_size=30), st.text(max_size=30), st.text(max_size=8), st.text(max_size=8))
def test_likeness_is_symmetric(title, other_title, author, other_author):
    one, other = described(title, author), described(other_title, other_author)
    assert likeness(one, other) == likeness(other, one)


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Efficient Transformers: A Survey", True),
        ("A comprehensive survey on graph networks", True),
        ("Representation learning: a review and new perspectives", True),
        ("Tutorial on variational autoencoders", True),
        ("The Sloan Digital Sky Survey", False),
        ("Bias in peer review", False),
        ("Review networks for caption generation", False),
    ],
)
def test_surveys_are_known_by_their_titles(title, expected):
    assert is_survey(title) is expected
