from playwright.sync_api import expect

from tests.support.browser import overflows_sideways, serious_axe_findings
from tests.support.making import make_reading

ENDING = """Yes, as my baseline, for Eq. (1).

$$s = q k \\tag{1}$$
"""


def test_from_the_template_to_a_finished_page(page, owner):
    reading = make_reading(owner, sentence="It gates every unit.")
    page.goto(reading.get_absolute_url())
    page.get_by_role("link", name="Write a summary").click()
    page.get_by_role("button", name="Begin from the template").click()
    expect(page.locator("#summary-text .editor[data-ready] .editor-view")).to_contain_text("It gates every unit.")

    notation = page.locator(".findings li", has_text="2 Notation")
    notation.get_by_role("button", name="Line").click()
    page.keyboard.press("End")
    page.keyboard.insert_text("\n\n| Symbol | Meaning |\n| --- | --- |\n| $q$ | the query |")
    page.keyboard.press("Control+End")
    page.keyboard.insert_text(ENDING)
    expect(notation).to_have_count(0)
    expect(page.locator("#verdict-yes")).to_be_checked()
    expect(page.locator("[data-rule=undefined-symbol]").first).to_be_visible()

    page.get_by_text("Estimate attention").click()
    page.get_by_label("Tokens, n").fill("8192")
    expect(page.locator("#summary-fit")).to_contain_text("2 GiB")
    assert serious_axe_findings(page) == []

    page.get_by_role("button", name="Mark as finished").click()
    expect(page.locator(".summary-sheet[data-ready] .equation-link")).to_have_attribute("href", "#eq-1")
    expect(page.locator(".summary-use")).to_contain_text("2 GiB")
    page.locator("#eq-1 .katex-html").hover()
    expect(page.get_by_role("tooltip")).to_contain_text("the query")
    assert serious_axe_findings(page) == []
    page.set_viewport_size({"width": 375, "height": 700})
    page.keyboard.press("Escape")
    assert not overflows_sideways(page)
