from django.urls import reverse
from playwright.sync_api import expect

from tests.support.browser import serious_axe_findings
from tests.support.making import make_paper, make_reading


def test_merging_two_read_papers_and_undoing_it(page, owner):
    article = make_paper(owner, "Gated Units Revisited", doi="10.1234/a", venue="A Journal")
    preprint = make_paper(owner, "Gated Units, Revisited", arxiv_id="2001.00001")
    make_reading(owner, article, sentence="Of the article.")
    make_reading(owner, preprint, sentence="Of the preprint.", doubts="Some.")
    page.goto(reverse("duplicates:merge", args=[article.pk]))
    page.get_by_role("button", name="Merge, and keep this one").first.click()
    expect(page.locator(".paper-head")).to_contain_text("“Gated Units, Revisited” was merged into this paper.")
    expect(page.locator("#paper-aside")).to_contain_text("Of the article.")
    assert serious_axe_findings(page) == []
    page.get_by_role("button", name="Undo the merge").click()
    expect(page.locator("#toasts")).to_contain_text("is a paper of its own again")
    expect(page.locator(".paper-notices")).to_contain_text("This may be the same paper")
    expect(page.locator("main")).not_to_contain_text("Of the preprint.")
    page.goto(preprint.get_absolute_url())
    expect(page.locator("main")).to_contain_text("Of the preprint.")
