import pytest
from playwright.sync_api import expect

from readings.site.worker import run_until_idle
from tests.support.browser import overflows_sideways, serious_axe_findings
from tests.support.citing import cite
from tests.support.making import make_paper, make_paper_with_pdf, make_reading
from tests.support.pdfs import paper_pdf


def test_following_to_a_second_paper_and_a_third_without_typing(page, owner, services):
    onward = ["Dzmitry Bahdanau and Yoshua Bengio. Learning to align and translate. In Proceedings of ICLR, 2015."]
    second = paper_pdf("Attention Is All You Need", ["Ashish Vaswani"], "1706.03762", onward)
    services.add_arxiv("1706.03762", "Attention Is All You Need", authors=["Ashish Vaswani"], pdf=second)
    services.add_arxiv("1409.0473", "Learning to Align and Translate", authors=["Dzmitry Bahdanau"], pdf=paper_pdf())
    first = make_paper_with_pdf(owner)
    page.goto(make_reading(owner, first).desk_url(1))
    for title in ("Attention is all you need", "Learning to align and translate"):
        page.get_by_role("button", name=f"Follow: {title}").click()
        added = page.locator(".references").get_by_role("link", name="To read")
        expect(added).to_be_visible()
        run_until_idle()
        added.click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Learning to Align and Translate")
    expect(page.locator(".trail")).to_contain_text(f"{first.title} → Attention Is All You Need, because")
    expect(page.locator(".trail .quotation")).to_contain_text("step 1")
    expect(page.locator("#cited-by")).to_contain_text("Attention Is All You Need")
    page.get_by_role("heading", name="Nearby papers").click()
    expect(page.locator("#nearby [data-drawn]")).to_be_visible()
    assert serious_axe_findings(page) == []


@pytest.fixture
def cited(owner, paper):
    cited = make_paper(owner, "Norms for Layers")
    cite(paper, cited, "Gates of Old")
    return cited


def test_picking_ticking_mending_and_relating(page, reading, cited):
    page.goto(reading.desk_url(1))
    context = page.locator("#prompt-context")
    context.get_by_text("Pick from its references").click()
    context.get_by_label("Narrow the list").fill("gates")
    expect(context.get_by_role("checkbox")).to_have_count(1)
    context.get_by_role("checkbox").check()
    expect(context.locator(".picked")).to_contain_text("Gates of Old")
    assert serious_axe_findings(page) == []

    page.set_viewport_size({"width": 375, "height": 800})
    page.goto(reading.get_absolute_url())
    expect(page.locator("#entry")).to_contain_text("Gates of Old")
    page.get_by_role("heading", name="Relations").click()
    page.get_by_text("Say how it stands to another paper").click()
    expect(page.get_by_role("radio", name="Norms for Layers")).to_be_checked()
    page.get_by_role("button", name="State it").click()
    expect(page.locator("#relations")).to_contain_text("This paper builds on Norms for Layers")

    page.get_by_text("The whole reference list").click()
    with page.expect_response("**/works/tick/"):
        page.get_by_label("Already read: Gates of Old").check()
    row = page.locator(".references li").first
    row.locator("summary").click()
    row.get_by_role("button", name="Correct this reference").click()
    expect(row.get_by_label("Title")).to_have_value("Norms for Layers")
    assert serious_axe_findings(page) == []
    assert not overflows_sideways(page)
    row.get_by_role("button", name="That is another work").click()
    expect(row.get_by_role("link", name="Norms for Layers")).to_have_count(0)
    expect(page.get_by_label("Already read: Gates of Old")).to_be_checked()
