import re

import pytest
from playwright.sync_api import expect

from tests.support.desk import line_with, open_desk
from tests.support.making import make_paper_with_pdf, make_reading
from tests.support.pdfs import typeset
from tests.support.processes import wait_until


@pytest.fixture
def reading(owner):
    return make_reading(owner, make_paper_with_pdf(owner))


def share_of_the_page(page, mark):
    # The marks are drawn again as the page settles, and have no box for that moment.
    box, sheet = map(wait_until, (mark.bounding_box, page.locator("[data-view=paper] .sheet-face").first.bounding_box))
    return (box["x"] - sheet["x"]) / sheet["width"], (box["y"] - sheet["y"]) / sheet["height"]


def test_the_skim_folds_the_body_and_a_selection_becomes_a_lasting_highlight(page, reading):
    open_desk(page, reading.desk_url(1))
    expect(line_with(page, "Deep networks are hard")).to_be_visible()
    expect(page.locator("[data-view=skim] .sheet-text", has_text="The gate multiplies")).to_have_count(0)
    expect(page.locator(".skim-fold").first).to_contain_text("Method")

    page.keyboard.press("u")
    line_with(page, "The gate multiplies").select_text()
    expect(page.locator(".selection-menu")).to_be_visible()
    page.keyboard.press("x")
    mark = page.locator("[data-view=paper] .mark-highlight[data-kind=doubt]").first
    expect(mark).to_be_attached()
    assert wait_until(reading.highlights.first).quote.startswith("The gate multiplies")

    before = share_of_the_page(page, mark)
    page.get_by_label("Zoom in").click()
    expect(page.locator("[data-part=zoom]")).to_have_text("120%")
    open_desk(page, reading.desk_url(1))
    expect(mark).to_be_visible()
    assert share_of_the_page(page, mark) == pytest.approx(before, abs=0.002)


def test_a_quotation_in_an_answer_leads_back_to_its_place(page, reading):
    open_desk(page, reading.desk_url(1))
    editor = page.locator('.editor[data-slot="answer.sentence"][data-ready]')
    editor.locator(".editor-box").click()
    line_with(page, "Deep networks are hard").select_text()
    page.get_by_role("button", name="Quote").click()
    expect(editor.locator(".cm-content")).to_have_text(re.compile(r"“Deep networks are hard.*p\. 1"))
    expect(editor.locator(".editor-status")).to_have_text("Saved")

    page.goto(reading.get_absolute_url())
    page.locator("#entry").get_by_role("link", name="p. 1").click()
    expect(page.locator("[data-view]:not([hidden]) .mark-flash").first).to_be_in_viewport()


def test_the_gallery_opens_a_checklist_and_stars_the_key_exhibit(page, reading):
    open_desk(page, reading.desk_url(2))
    page.keyboard.press("y")
    checklist = page.locator(".checklist[open]:not(.htmx-added)")
    for question in ("Are the axes", "Is the variation", "Does it support"):
        with page.expect_response("**/rate/"):
            checklist.get_by_role("group", name=question).get_by_label("Good").check()
    expect(page.locator(".gallery-head")).to_contain_text("1 of 1 checked")

    star = page.locator(".gallery-card:not(.htmx-added *)", has_text="Table 1").get_by_label("Key figure or table")
    with page.expect_response("**/star/"):
        star.click()
    expect(star).to_have_attribute("aria-pressed", "true")
    page.goto(reading.get_absolute_url())
    page.wait_for_function("() => document.querySelector('.key-exhibit img').naturalWidth > 500")


def test_a_mention_previews_its_table_and_the_jump_has_a_way_back(page, reading):
    open_desk(page, f"{reading.desk_url(3)}#quote=shows the error as training goes on")
    expect(page.locator("[data-view=paper] .mark-flash").first).to_be_in_viewport()
    expect(page.locator("[data-view=paper] .mark-link").first).to_be_attached()
    box = page.locator("[data-view=paper] [data-page='1'] .mark-link").first.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(page.locator(".pdf-preview")).to_contain_text("[1]")
    page.mouse.down()
    page.mouse.up()
    expect(page.get_by_label("Page", exact=True)).to_have_value("2")
    page.keyboard.press("z")
    expect(page.get_by_label("Page", exact=True)).to_have_value("1")


def test_only_nearby_pages_of_a_long_paper_are_drawn(page, owner):
    pdf = typeset("#for n in range(1, 61) [This is all that there is to read on the page numbered #n. #pagebreak()]")
    open_desk(page, make_reading(owner, make_paper_with_pdf(owner, pdf=pdf)).desk_url(3))
    expect(page.locator("[data-page='1'] canvas")).to_be_visible()
    page.get_by_label("Page", exact=True).fill("50")
    page.keyboard.press("Enter")
    expect(page.locator("[data-page='50'] .sheet-text")).to_contain_text("numbered 50")
    assert page.locator("#viewer canvas").count() <= 5
