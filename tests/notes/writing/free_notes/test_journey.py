from playwright.sync_api import expect

from tests.notes.writing.texts.samples import png
from tests.support.browser import overflows_sideways, serious_axe_findings
from tests.support.making import make_paper

PASTE_IMAGE = """(element, bytes) => {
  const clipboardData = new DataTransfer();
  clipboardData.items.add(new File([new Uint8Array(bytes)], "image.png", { type: "image/png" }));
  element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""


def test_a_note_links_to_a_paper_and_to_a_note_that_it_brings_about(page, owner):
    make_paper(owner, "Gated Units Revisited", abstract="We gate every unit.")
    page.goto("/notes/")
    page.get_by_role("link", name="New note").click()
    page.get_by_label("Title").fill("Gating")
    page.get_by_role("button", name="Create the note").click()
    text, view = page.locator(".editor[data-ready] .cm-content"), page.locator(".editor-view")
    expect(text).to_be_focused()

    page.keyboard.insert_text("It began with [[revis")
    expect(page.get_by_role("option")).to_contain_text("Gated Units Revisited")
    page.keyboard.press("Enter")
    page.keyboard.insert_text(" and needs a [[Sigmoid]] of $x$. ")
    text.evaluate(PASTE_IMAGE, list(png()))
    expect(view.locator("img")).to_have_js_property("naturalWidth", 40)
    expect(view.locator(".katex")).to_be_visible()
    expect(page.locator(".editor-status")).to_have_text("Saved")
    assert serious_axe_findings(page) == []

    view.get_by_role("link", name="Gated Units Revisited").focus()
    expect(page.get_by_role("tooltip")).to_contain_text("We gate every unit.")
    view.get_by_role("link", name="Sigmoid").click()
    page.get_by_role("button", name="Create the note").click()
    expect(page.locator("#backlinks")).to_contain_text("and needs a Sigmoid of")

    page.get_by_role("button", name="Rename").click()
    page.get_by_role("dialog").get_by_role("textbox").fill("Logistic function")
    page.get_by_role("button", name="Save the title").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Logistic function")
    page.set_viewport_size({"width": 375, "height": 700})
    page.locator("#backlinks").get_by_role("link", name="Gating").click()
    expect(view.get_by_role("link", name="Logistic function")).to_be_visible()
    assert not overflows_sideways(page)
