import re

import pytest
from playwright.sync_api import expect

from notes.passes.highlights.actions import add_highlight
from notes.passes.highlights.places import Place
from tests.support.browser import overflows_sideways, serious_axe_findings, write_in
from tests.support.making import PASSWORD, make_paper, make_paper_with_pdf, make_reading
from tests.support.tables import confirmed_table

SELECT = """(element, words) => {
  const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  let last;
  while (texts.nextNode()) if (texts.currentNode.data.includes(words)) last = texts.currentNode;
  const at = last.data.lastIndexOf(words);
  getSelection().setBaseAndExtent(last, at, last, at + words.length);
}"""
MARKED = "() => [...CSS.highlights.get('thread')].map((range) => [range.toString(), range.startOffset])"


def ready(page):
    expect(page.locator(".review[data-ready]")).to_be_visible()


def begin_comment_on_the_last(page, words):
    page.locator('[data-part="answer.sentence"] .part-body').evaluate(SELECT, words)
    expect(page.locator(".selection-comment")).to_be_visible()
    page.keyboard.press("c")
    expect(page.get_by_label("Your comment")).to_be_focused()


def join(page, link, username):
    page.goto(link)
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)
    page.get_by_role("button", name="Create account").click()
    expect(page.locator(".account-menu summary")).to_contain_text(username)


def write_the_sentence(page, sentence):
    editor = page.locator('.editor[data-slot="answer.sentence"][data-ready]')
    write_in(editor, sentence, replace=True)
    expect(editor.locator(".editor-status")).to_have_text("Saved")


def skim(page, paper, category, sentence):
    page.goto(f"/papers/{paper.pk}/read/")
    write_the_sentence(page, sentence)
    with page.expect_response("**/choice/"):
        page.get_by_label(category, exact=True).check()
    page.get_by_role("button", name="I have what I came for").click()


def open_the_newest_notice(page, words):
    page.goto("/")
    page.get_by_role("link", name=re.compile(r"^Team \d")).click()
    page.get_by_role("link", name=words).first.click()
    ready(page)


def test_three_people_go_from_an_invitation_through_a_review_to_the_agenda(page, owner, library, site, new_page):
    paper = make_paper(owner)
    author, reviewer = new_page(site), new_page(site)
    page.goto(f"/libraries/{library.pk}/")
    page.get_by_label("One link for many people").check()
    page.get_by_role("button", name="Create invitation").click()
    link = page.get_by_label("Invitation link").input_value()
    join(author, link, "author")
    join(reviewer, link, "reviewer")

    page.goto("/meetings/")
    page.get_by_role("link", name=f"Schedule {paper.title}").click()
    page.get_by_label("Presenter").select_option(label="author")
    page.get_by_role("button", name="Schedule and tell everyone").click()
    expect(page.get_by_text("author presents.")).to_be_visible()

    skim(reviewer, paper, "Theory", "It proves a bound.")
    skim(author, paper, "Architecture", "Gates halve the error on every benchmark.")
    for reader in (reviewer, author):
        reader.get_by_role("button", name="Share it with the group").click()
        expect(reader.get_by_role("button", name="Make private")).to_be_visible()
    author.get_by_role("link", name="Review", exact=True).click()
    author.get_by_role("checkbox", name="reviewer").check()
    author.get_by_role("button", name="Send the request").click()
    expect(author.locator(".standings")).to_contain_text("asked to review")

    open_the_newest_notice(reviewer, "asked you to review")
    begin_comment_on_the_last(reviewer, "the error on every benchmark")
    reviewer.get_by_label("Your comment").fill("Only on $k=2$ of them.")
    reviewer.get_by_role("button", name="Post").click()
    expect(reviewer.locator(".thread .katex")).to_be_visible()
    reviewer.get_by_role("button", name="Ask for changes").click()
    expect(reviewer.locator(".standings")).to_contain_text("asked for changes")

    open_the_newest_notice(author, "asked for changes")
    review_url = author.url
    author.get_by_role("link", name="Edit at the desk").click()
    desk_url = author.url
    write_the_sentence(author, "In short, gates halve the error on two benchmarks.")
    author.goto(review_url)
    ready(author)
    assert author.evaluate(MARKED) == [["the error on two benchmarks", 22]]
    author.get_by_role("button", name="Resolve").click()
    expect(author.locator(".thread")).to_contain_text("Resolved by author")
    author.get_by_role("button", name="Ask again").click()
    expect(author.locator(".standings")).to_contain_text("asked again")

    reviewer.goto("/")
    reviewer.get_by_role("region", name="Waiting for me").get_by_role("link").click()
    reviewer.get_by_role("button", name="Approve").click()
    expect(reviewer.locator(".standings .chip")).to_have_text(["approved"])

    author.goto(desk_url)
    write_the_sentence(author, "In short, gates halve the error on three benchmarks.")
    reviewer.reload()
    expect(reviewer.locator(".standings .chip")).to_have_text(["approved", "changed since"])
    expect(reviewer.locator(".changes").locator("del, ins")).to_have_text(["two", "three"])
    assert serious_axe_findings(reviewer) == []

    page.reload()
    expect(page.locator(".meeting[data-ready] .people .chip")).to_have_count(2)
    sides = page.locator("#disagreements .sides > div")
    expect(sides).to_have_text([re.compile(r"Architecture\s+author"), re.compile(r"Theory\s+reviewer")])
    assert serious_axe_findings(page) == []
    page.keyboard.press("f")
    expect(sides.first).to_be_hidden()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("PageDown")
    expect(sides.first).to_be_in_viewport()
    page.get_by_role("button", name="Leave").click()
    page.get_by_role("button", name="Take the minutes").click()
    expect(page.locator("#minutes .editor")).to_contain_text("What we concluded")


@pytest.fixture
def reading(owner):
    sentence = "A gate is $g(x)$, so a gate is cheap, and a gate is small."
    return make_reading(owner, make_paper_with_pdf(owner), shared=True, sentence=sentence)


def test_an_unsent_comment_survives_a_failure_and_a_reload(page_of, guest, reading):
    confirmed_table(reading=reading, text="Method,Accuracy\nPlain,85.0\nOurs,85.3")
    page = page_of(guest, viewport={"width": 375, "height": 700}, color_scheme="dark")
    page.goto(f"/reviews/{reading.pk}/")
    ready(page)
    field = page.get_by_label("Your comment")
    begin_comment_on_the_last(page, "a gate")
    field.fill("How small, @ow")
    expect(page.get_by_role("button", name="@owner")).to_be_visible()
    field.press("Tab")
    page.context.set_offline(True)
    field.press("Control+Enter")
    expect(page.locator(".composer [role=alert]")).to_contain_text("The server does not answer.")
    page.context.set_offline(False)
    page.reload()
    expect(field).to_have_value("How small, @owner ")
    field.press("Control+Enter")
    expect(page.locator(".thread")).to_contain_text("How small")

    page.reload()
    ready(page)
    assert page.evaluate(MARKED) == [["a gate", len(", so a gate is cheap, and ")]]
    page.get_by_role("cell", name="85.0").press("ArrowDown")
    page.keyboard.press("Enter")
    field.fill("One seed?")
    field.press("Control+Enter")
    thread = page.locator(".thread", has_text="Ours · Accuracy")
    thread.get_by_role("button", name="Edit").click()
    field.fill("How many seeds?")
    field.press("Control+Enter")
    expect(thread.locator(".comment")).to_contain_text("How many seeds?")
    expect(page.locator("td.commented")).to_have_text("85.3")
    assert (serious_axe_findings(page), overflows_sideways(page)) == ([], False)


def test_a_teammate_sees_highlights_over_the_pdf_and_comments_on_a_place(page_of, teammate, reading):
    theirs = make_reading(teammate, reading.paper)
    add_highlight(reading=reading, kind="doubt", place=Place(quote="Deep networks are hard to train", page=1))
    page = page_of(teammate)
    page.goto(theirs.desk_url(3))
    expect(page.locator("#viewer")).to_have_attribute("data-state", "ready")
    page.get_by_label("Display options").click()
    page.get_by_label("Show teammates").check()
    expect(page.locator("[data-view=paper] .mark-teammate").first).to_be_attached()

    page.goto(reading.desk_url(3))
    expect(page.locator(".place-comment[data-ready]")).to_be_attached()
    line = page.locator("[data-view=paper] .sheet-text span", has_text="The gate multiplies").first
    line.scroll_into_view_if_needed()
    line.select_text()
    page.get_by_role("button", name="Start a thread").click()
    page.get_by_label("Your comment").fill("Each layer?")
    page.get_by_role("button", name="Post").click()
    expect(page.locator(".toast")).to_contain_text("Posted")
    page.get_by_role("link", name="Review", exact=True).click()
    expect(page.locator(".thread")).to_contain_text("The gate multiplies")
    page.get_by_role("link", name="Page 1 of the paper").click()
    expect(page.locator("[data-view]:not([hidden]) .mark-flash").first).to_be_in_viewport()
