from playwright.sync_api import expect

from tests.notes.evidence.crosschecks.conftest import ASKS
from tests.support.audits import audit_now
from tests.support.browser import serious_axe_findings
from tests.support.desk import open_desk
from tests.support.processes import wait_until


def test_questions_arrive_lead_into_the_paper_and_are_decided(page, reading):
    open_desk(page, reading.desk_url(2))
    expect(page.locator("#audit")).to_contain_text("still being read")
    audit_now(reading.paper)
    question = page.locator(".crosscheck", has_text=ASKS)
    question.get_by_role("link", name="Section 1").click()

    number = page.locator("[data-view=paper] .mark-matched").first
    expect(number).to_be_in_viewport()
    number.hover(force=True)
    expect(page.locator("[data-part=preview]")).to_contain_text("Table 1. Gated (ours), Accuracy: 74.8")
    previewed = page.locator("[data-part=preview] canvas").evaluate("canvas => canvas.toDataURL()")
    page.keyboard.press("P")
    wait_until(lambda: page.evaluate("document.querySelector('.pin canvas')?.toDataURL()") == previewed)
    page.get_by_label("Unpin Table 1").click()
    number.click(force=True)
    expect(page.locator("[data-part=page]")).to_have_value("2")
    page.get_by_role("button", name="Back to page 1").click()

    questioned = page.locator("[data-view=paper] .mark-questioned")
    expect(questioned.first).to_be_in_viewport()
    question.get_by_role("button", name="Dismiss").click()
    expect(questioned).to_have_count(0)
    expect(question.locator("blockquote")).to_be_hidden()
    question.get_by_role("button", name="Dismissed").click()
    question.get_by_role("button", name="Make it a doubt").dblclick()
    expect(page.locator("#ledger-doubt")).to_contain_text(ASKS)
    assert serious_axe_findings(page) == []
