import pytest

from tests.support.making import make_paper, make_reading


@pytest.fixture
def paper(owner):
    return make_paper(owner, "The Paper at Hand")


@pytest.fixture
def reading(owner, paper):
    return make_reading(owner, paper)
