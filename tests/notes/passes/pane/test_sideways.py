import pytest
from playwright.sync_api import expect

from tests.readings.pdf.test_crops import TABLE, on_third_page
from tests.support.desk import open_desk
from tests.support.making import make_paper_with_pdf, make_reading
from tests.support.processes import wait_until

SHAPE = pytest.approx(605 / 85, rel=0.05)


def shape_of(picture):
    return wait_until(lambda: picture.evaluate("img => img.naturalWidth && img.naturalWidth / img.naturalHeight"))


def test_a_sideways_table_is_upright_in_the_gallery_in_a_clip_and_as_data(page, owner):
    pdf = on_third_page(f"TEXT\n#rotate(-90deg, reflow: true, figure({TABLE}, caption: [All scores.]))")
    reading = make_reading(owner, make_paper_with_pdf(owner, pdf=pdf))
    open_desk(page, reading.desk_url(2))
    card = page.get_by_role("article", name="Table 1")
    picture = card.get_by_role("img", name="Table 1, on page 3")
    assert shape_of(picture) == SHAPE
    assert int(picture.get_attribute("width")) / int(picture.get_attribute("height")) == SHAPE

    card.get_by_role("button", name="Clip").click()
    assert shape_of(page.locator(".is-clip img")) == SHAPE

    card.get_by_role("button", name="Turn Table 1 into data").click()
    expect(page.get_by_role("grid").locator("td").filter(has_text="80.75")).to_have_count(3)
