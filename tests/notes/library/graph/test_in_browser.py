from django.urls import reverse
from playwright.sync_api import expect

from tests.support.browser import overflows_sideways, serious_axe_findings
from tests.support.citing import cite
from tests.support.making import make_paper, make_reading


def test_the_map_by_mouse_and_keyboard_and_a_survey(page, owner):
    old, new = make_paper(owner, "The Old Paper"), make_paper(owner, "The New Paper")
    cite(old, "A Shared Ghost")
    cite(new, old, "A Shared Ghost")
    make_reading(owner, old, sentence="It came first.")
    make_reading(owner, new)
    page.goto(reverse("graph:start"))
    expect(page.locator("[data-drawn]")).to_be_visible()
    canvas, panel = page.locator(".graph-canvas"), page.locator(".graph-panel")
    canvas.click(
        position=canvas.evaluate("(el, id) => el._cyreg.cy.getElementById(id).renderedPosition()", str(old.pk))
    )
    expect(panel).to_contain_text("It came first.")

    page.get_by_text("The same links as a list").press("Enter")
    page.locator(".graph-list").get_by_role("button", name="A Shared Ghost").first.press("Enter")
    expect(panel).to_be_focused()
    assert serious_axe_findings(page) == []
    panel.get_by_role("button", name="Add it to my list").click()
    expect(page.locator(".graph-tools")).to_contain_text("3 papers")

    page.set_viewport_size({"width": 375, "height": 800})
    page.locator(".tabs").get_by_role("link", name="Survey a field").click()
    page.get_by_role("button", name="Include: The Old Paper").click()
    expect(page.locator(".surveyed label")).to_have_count(1)
    page.get_by_role("button", name="Include: The New Paper").click()
    expect(page.locator(".matrix")).to_contain_text("A Shared Ghost")
    assert serious_axe_findings(page) == []
    assert not overflows_sideways(page)
    page.get_by_role("button", name="Save as a note").click()
    expect(page.get_by_role("heading", name="Reading order")).to_be_visible()
