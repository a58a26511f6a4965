from playwright.sync_api import expect

from tests.support.browser import serious_axe_findings
from tests.support.making import make_paper_with_pdf, make_reading


def test_searching_from_the_dashboard_and_from_the_desk(page, owner):
    reading = make_reading(owner, make_paper_with_pdf(owner), doubts="The gradients may be vanishing anyway.")
    page.goto("/")
    page.keyboard.press("/")
    page.keyboard.insert_text("vanish")
    expect(page.locator(".hit-pages mark")).to_have_text("vanishing")
    assert serious_axe_findings(page) == []
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page).to_have_url(f"{reading.desk_url(1)}#prompt-doubts")
    expect(page.locator("#prompt-doubts")).to_be_visible()

    page.wait_for_load_state()
    page.keyboard.press("/")
    page.keyboard.insert_text("gates year:2020")
    expect(page.locator("dialog .hit").first).to_contain_text("Gates")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("Search")
    expect(page.locator(".hit-pages")).to_be_visible()
