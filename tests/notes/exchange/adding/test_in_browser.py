from playwright.sync_api import expect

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
