"""An open dashboard follows the papers that arrive, and disturbs nothing that the reader is doing."""

from playwright.sync_api import expect

from notes.desk.dashboard import PAGE_SIZE
from readings.papers.models import Paper
from tests.support.citing import cite
from tests.support.making import make_paper, make_reading


def arriving(owner):
    return make_reading(owner, make_paper(owner, "", arxiv_id="1706.03762", state=Paper.State.FINDING)).paper


def arrive(paper, title):
    Paper.objects.filter(pk=paper.pk).update(title=title, state=Paper.State.READY)


def test_only_the_row_that_changed_is_touched(page, owner):
    make_reading(owner, make_paper(owner, "Settled"), sentence="It gates $x^2$.")
    paper = arriving(owner)
    page.goto("/")
    page.get_by_label("Tick arXiv:1706.03762").check()
    page.get_by_label("Tags to add or remove").fill("thes")
    page.locator("#bulk summary").click()
    link = page.get_by_role("link", name="Settled")
    link.focus()
    link.evaluate("link => link.addEventListener('blur', () => link.remove())")

    make_reading(owner, make_paper(owner, "Newer"))
    arrive(paper, "Attention")
    expect(page.locator(".papers .title")).to_have_text(["Newer", "Attention", "Settled"])
    expect(link).to_be_focused()
    expect(page.get_by_label("Tick Attention")).to_be_checked()
    expect(page.locator("[data-ticked]")).to_have_text("1 ticked")
    expect(page.get_by_label("Tags to add or remove")).to_have_value("thes")
    expect(page.get_by_role("button", name="To the trash")).to_be_visible()
    expect(page.locator(".sentence .katex")).to_be_visible()
    expect(page.get_by_role("link", name="Mine 3")).to_be_visible()


def test_a_ticked_row_is_not_pushed_off_the_page(page, owner):
    paper = arriving(owner)
    page.goto("/")
    page.get_by_label("Tick arXiv:1706.03762").check()
    for number in range(PAGE_SIZE):
        make_reading(owner, make_paper(owner, f"Paper {number}"))
    arrive(paper, "Attention")
    expect(page.get_by_label("Tick Attention")).to_be_checked()
    expect(page.locator(".papers .title")).to_have_count(PAGE_SIZE + 1)


def test_read_next_follows_but_holds_still_under_the_pointer(page, owner):
    paper = arriving(owner)
    page.goto("/")
    suggestions = page.locator("#read-next")
    suggestions.hover()
    cite(paper, "Long Short-Term Memory")
    arrive(paper, "Attention")
    expect(page.locator(".papers .title")).to_have_text(["Attention"])
    expect(suggestions).not_to_contain_text("Long Short-Term Memory")
    page.locator(".wordmark").hover()
    suggestions.get_by_role("button", name="Add: Long Short-Term Memory").click()
    expect(page.locator(".papers .title")).to_have_text(["Long Short-Term Memory", "Attention"])


def test_it_goes_on_quietly_after_the_network_was_away(page, owner, network):
    paper = arriving(owner)
    network.cut_once(page, "**/shelf/*")
    with page.expect_event("requestfailed"):
        page.goto("/")
    arrive(paper, "Attention")
    expect(page.locator(".papers .title")).to_have_text(["Attention"])
    expect(page.locator(".toast")).to_have_count(0)
