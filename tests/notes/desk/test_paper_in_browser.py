import pytest
from playwright.sync_api import expect

from notes.exchange.examples.worked.building import add_example
from tests.support.making import make_reading


@pytest.mark.parametrize("width", [1280, 375])
def test_the_contents_stay_at_hand_and_unfold_their_section(page_of, owner, viewer, width):
    page = page_of(owner, viewport={"width": width, "height": 700})
    page.goto(add_example(viewer=viewer).get_absolute_url())
    contents, steps = page.locator(".contents"), page.locator("#plan .step").first
    link = contents.get_by_role("link", name="Implementation plan")
    expect(link).to_be_visible()
    expect(steps).to_be_hidden()
    link.click()
    expect(page.locator("#plan h2")).to_be_in_viewport()
    expect(steps).to_be_visible()
    expect(link).to_be_in_viewport()
    expect(link).to_have_attribute("aria-current", "location")


def test_the_contents_list_only_what_there_is(page, owner):
    page.goto(make_reading(owner, sentence="It gates.").get_absolute_url())
    expect(page.locator("#references")).to_be_attached()
    expect(page.locator(".contents a")).to_have_text(["My reading"])
