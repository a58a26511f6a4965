import pytest
from hypothesis import given
from hypothesis import strategies as st

from readings.pdf import UnreadablePdf, extract
from readings.pdf.damage import damage_to
from tests.support.damaged_pdfs import scan, with_a_broken_index, with_a_lost_page, with_garbled_pages


@pytest.mark.parametrize(
    "make", [lambda: with_garbled_pages(2), lambda: with_garbled_pages(2, keep=600), lambda: with_a_lost_page(2)]
)
def test_a_damaged_page_is_named_and_the_rest_is_read(read, make):
    found = read(make())
    assert found.problem == "This PDF is damaged: page 2 cannot be drawn in full."
    assert found.title == "Gates Help Small Networks Learn"


@pytest.mark.parametrize("make", [lambda: with_garbled_pages(1, 2), lambda: scan(garbled=True)])
def test_a_file_of_which_nothing_can_be_drawn_is_not_taken_for_a_scan(save, make):
    with pytest.raises(UnreadablePdf, match="damaged: every page comes out blank"):
        extract(save(make()))


def test_a_scan_and_a_file_that_can_be_mended_are_not_called_damaged(read):
    assert "scanned" in read(scan()).problem
    mended = read(with_a_broken_index())
    assert (mended.problem, mended.title) == (None, "Gates Help Small Networks Learn")


def test_damaged_pages_are_named_in_stretches():
    assert "pages 2–4, 7 and 9–10 cannot" in damage_to({2, 3, 4, 7, 9, 10})


@given(st.sets(st.integers(1, 2000), min_size=1))
def test_the_sentence_stays_short_however_many_pages_are_damaged(pages):
    assert len(damage_to(pages)) < 130
