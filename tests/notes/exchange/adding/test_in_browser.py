import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import serious_axe_findings
from tests.support.making import work_off
from tests.support.pdfs import paper_pdf

DROP = """(bytes) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], "dropped.pdf"));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def test_pasted_and_dropped_papers_appear_at_once_and_fill_in_live(page, services):
    services.add_arxiv("1706.03762", "Attention Is All You Need", pdf=paper_pdf(body="Attention."))
    page.goto("/")
    expect(page.locator("#add-box[data-ready]")).to_be_visible()
    page.keyboard.press("a")
    page.keyboard.type("arxiv.org/abs/1706.03762 0112019\n")
    titles = page.locator(".papers .title")
    expect(titles).to_have_text(["arXiv:1706.03762"])
    expect(page.locator("#add-items")).to_have_value("0112019")
    expect(page.get_by_role("alert")).to_contain_text("needs its archive")

    page.evaluate(DROP, list(paper_pdf()))
    expect(titles).to_have_text(["dropped", "arXiv:1706.03762"])
    work_off()
    expect(titles).to_have_text(["Gates Help Small Networks Learn", "Attention Is All You Need"])


@pytest.fixture
def box(page):
    page.goto("/")
    expect(page.locator("#add-box[data-ready]")).to_be_visible()
    return page.locator("#add-items")


def test_what_is_typed_during_an_upload_stays_with_its_cursor(page, box, network):
    release = network.hold(page, "**/add/")
    page.evaluate(DROP, list(paper_pdf()))
    box.press_sequentially("1706.03")
    page.get_by_text("use it", exact=True).first.click()
    box.focus()
    release()
    expect(page.locator(".papers .title")).to_have_text(["dropped"])
    page.keyboard.type("762")
    expect(box).to_have_value("1706.03762")
    expect(page.locator("[name=goal][value=use]")).to_be_checked()


def test_what_is_sent_during_an_upload_follows_it(page, box, network):
    release = network.hold(page, "**/add/")
    page.evaluate(DROP, list(paper_pdf()))
    page.evaluate(DROP, list(paper_pdf("Another Paper")))
    box.press_sequentially("1706.03762\n")
    release()
    expect(page.locator(".papers .title")).to_have_count(3)
    expect(box).to_have_value("")


def test_a_dropped_file_does_not_take_a_half_typed_doi_along(page, box):
    box.fill("10.1000/ga")
    page.evaluate(DROP, list(paper_pdf()))
    expect(page.locator(".papers .title")).to_have_text(["dropped"])
    box.press_sequentially("tes")
    page.get_by_role("button", name="Add", exact=True).click()
    expect(page.locator(".papers .title")).to_have_text(["10.1000/gates", "dropped"])


def test_a_known_file_leads_to_its_paper_unless_something_was_typed(page, box, network):
    page.evaluate(DROP, list(pdf := paper_pdf()))
    expect(page.locator(".papers .title")).to_have_count(1)
    release = network.hold(page, "**/add/")
    page.evaluate(DROP, list(pdf))
    box.press_sequentially("1706")
    release()
    expect(page.get_by_role("link", name="Open “dropped”")).to_be_visible()
    expect(box).to_have_value("1706")

    box.fill("")
    page.evaluate(DROP, list(pdf))
    expect(page.get_by_role("heading", name="dropped")).to_be_visible()


def test_words_that_find_nothing_become_a_paper_by_hand(page, box, services):
    page.get_by_label("Tags, why").check()
    page.get_by_placeholder("Tags, with commas").fill("lore")
    box.press_sequentially("An Unpublished Memo\n")
    expect(page.get_by_text("Searching arXiv")).to_be_visible()
    work_off()
    page.get_by_role("button", name="add the paper by hand").click()
    expect(page.get_by_label("Title", exact=True)).to_have_value("An Unpublished Memo")
    assert serious_axe_findings(page) == []
    page.get_by_label("Year").fill("last year")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Give the year in digits")
    page.get_by_label("Year").fill("1987")
    page.keyboard.press("Enter")
    expect(page.locator(".papers li")).to_contain_text(re.compile(r"An Unpublished Memo\s+1987\s+lore"))
    expect(page.locator("#by-hand")).to_be_hidden()
    expect(box).to_have_value("")
