"""What is typed and marked in the pane and in pass 2 survives slow answers, a lost network and swaps."""

import pytest
from playwright.sync_api import expect

from notes.passes.highlights.places import as_plain_markdown
from notes.writing.texts.models import Text
from tests.support.browser import editor_of, expect_markdown, input_of, markdown_of, serious_axe_findings, write_in
from tests.support.desk import open_desk, select
from tests.support.making import make_paper_with_pdf, make_reading, write
from tests.support.many_highlights import mark_many
from tests.support.pdfs import typeset
from tests.support.processes import wait_until

# Nearly each of its letters is a shortcut of the desk.
OBJECTION = "not shown by data"


@pytest.fixture
def reading(owner):
    return make_reading(owner, make_paper_with_pdf(owner))


def wait_for_comment(page, highlight, body):
    def stored():
        page.evaluate("1")  # Held requests move on only while Playwright is being called.
        return Text.objects.filter(slot=f"highlight.{highlight()}", body=body).exists()

    wait_until(stored)


def only_highlight(reading):
    return lambda: reading.highlights.values_list("pk", flat=True).first()


def test_the_menu_leads_with_four_choices_and_the_folded_keys_work(page, reading):
    open_desk(page, reading.desk_url(1))
    select(page, "Deep networks are hard")
    shown = [" ".join(words.split()) for words in page.locator(".selection-menu button:visible").all_inner_texts()]
    assert shown == ["Highlight h", "Quote in pass 1 q", "Doubt x", "Claim c", "More"]
    assert serious_axe_findings(page) == []
    page.keyboard.press("i")
    assert wait_until(reading.highlights.first).kind == "limitation"

    page.keyboard.press("Escape")
    select(page, "Deep networks are hard")
    page.get_by_role("button", name="Claim").click()
    page.get_by_role("button", name="Believed").click()
    wait_until(reading.highlights.filter(kind="believed").exists)
    assert reading.highlights.count() == 1


def test_keys_typed_before_the_server_answers_land_in_the_comment(page, reading, network):
    open_desk(page, reading.desk_url(1))
    select(page, "Deep networks are hard")
    release = network.hold(page, "**/*")
    page.keyboard.type(f"x{OBJECTION}")
    release()
    expect(page.get_by_role("button", name="Mark as resolved")).to_be_visible()
    page.keyboard.type(" at all")
    wait_for_comment(page, only_highlight(reading), f"{OBJECTION} at all")
    assert page.url.endswith(reading.desk_url(1))
    assert not reading.passes.exclude(finished_at=None).exists()


def test_a_comment_that_is_there_goes_on_before_its_card_has_loaded(page, reading, network):
    open_desk(page, reading.desk_url(1))
    select(page, "Deep networks are hard")
    page.keyboard.press("h")
    write(reading.scope, wait_until(reading.highlights.first).slot, "True, but ")
    open_desk(page, reading.desk_url(1))
    box = wait_until(page.locator(".mark-highlight").first.bounding_box)
    release = network.hold(page, "**/card/")
    page.mouse.click(box["x"] + 10, box["y"] + 5)
    page.keyboard.type(f"c{OBJECTION}")
    release()
    wait_for_comment(page, only_highlight(reading), f"True, but {OBJECTION}")


def test_a_highlight_made_offline_is_drawn_and_outlasts_its_page(page, reading):
    page.goto(reading.desk_url(1), wait_until="networkidle")
    select(page, "Deep networks are hard")
    page.context.set_offline(True)
    page.keyboard.type(f"x{OBJECTION}")
    expect(page.locator(".mark-highlight[data-kind=doubt]").first).to_be_visible()
    expect(page.locator("#outbox")).to_contain_text("1 change waits")
    again = page.context.new_page()
    page.close()
    again.context.set_offline(False)
    open_desk(again, reading.desk_url(1))
    box = wait_until(again.locator(".mark-highlight[data-kind=doubt]").first.bounding_box)
    stored = wait_until(reading.highlights.first)
    again.mouse.click(box["x"] + 10, box["y"] + 5)
    expect_markdown(editor_of(again, stored.slot), OBJECTION)


def test_a_highlight_that_is_delivered_while_the_file_loads_is_drawn(page, reading, network):
    open_desk(page, reading.desk_url(1))
    select(page, "Deep networks are hard")
    network.cut(page, "**/highlights/")
    page.keyboard.press("h")
    expect(page.locator("#outbox")).to_contain_text("1 change waits")
    again = page.context.new_page()
    page.close()
    deliver, send_file = network.hold(again, "**/highlights/"), network.hold(again, "**/*.pdf")
    with again.expect_response("**/marks/"):
        again.goto(reading.desk_url(1))
    deliver()
    again.wait_for_function("() => !Object.keys(localStorage).some(key => key.includes(':outbox:'))")
    send_file()
    expect(again.locator(".mark-highlight").first).to_be_visible()


def test_a_highlight_that_another_tab_delivers_reaches_its_card_and_the_list(page, reading, network):
    open_desk(page, reading.desk_url(2))
    page.keyboard.press("u")
    select(page, "Deep networks are hard")
    network.cut(page, "**/highlights/")
    page.keyboard.press("x")
    expect(page.locator("#outbox")).to_contain_text("1 change waits")
    page.context.new_page().goto("/")
    expect(page.get_by_role("button", name="Mark as resolved").first).to_be_visible()
    expect(page.locator(".ledger")).to_contain_text("Deep networks are hard")


def test_a_quotation_needs_no_answer_and_is_escaped_as_the_server_would(page, owner, network):
    printed = r"a*b costs $5 [[y]] <b> `z` &amp; [a](b) snake_case \(x\) ==m== ^[n]"
    pdf = typeset("#text(sys.inputs.words)", words=printed)
    reading = make_reading(owner, make_paper_with_pdf(owner, pdf=pdf))
    page.goto(reading.desk_url(1), wait_until="networkidle")
    select(page, "costs")
    release = network.hold(page, "**/highlights/")
    page.keyboard.type(f"q {OBJECTION}")
    written = markdown_of(editor_of(page, "answer.sentence"))
    with page.expect_response("**/highlights/"):
        release()
    assert (
        written == f"“{as_plain_markdown(printed)}” ([p. 1]({reading.highlights.get().get_absolute_url()})) {OBJECTION}"
    )


def test_the_find_bar_takes_its_words_while_the_file_loads(page, reading, network):
    release = network.hold(page, "**/*.pdf")
    with page.expect_request("**/*.pdf"):
        page.goto(reading.desk_url(1))
    page.keyboard.type("fgate multiplies")
    release()
    expect(page.locator("[data-part=find-count]")).to_have_text("1 of 1")


def test_a_caption_being_corrected_stays_through_the_gallerys_refresh(page, reading, network):
    open_desk(page, reading.desk_url(2))
    card = page.locator(".gallery-card", has_text="Table 1")
    release = network.hold(page, "**/gallery/")
    with page.expect_request("**/gallery/"):
        page.keyboard.press("y")
    card.get_by_text("Correct it").click()
    page.keyboard.type("Mean of ")
    release()
    expect(page.locator(".gallery-head")).to_contain_text("0 of 1 checked")
    page.keyboard.type("the ")
    card.get_by_role("button", name="Save the caption").click()
    expect(card.locator(".gallery-caption")).to_have_text("Mean of the Accuracy over five seeds.")


def test_picking_a_second_table_leaves_the_first_checklist_alone(page, reading, network):
    open_desk(page, reading.desk_url(2))
    page.keyboard.press("y")
    first = page.locator(".checklist", has_text="Figure 1")
    expect(first.locator(".editor[data-ready]")).to_have_count(3)
    release = network.hold(page, "**/pick/")
    page.get_by_role("button", name="Check this table").click()
    write_in(editor := first.locator(".editor").first, "The axis ")
    release()
    expect(page.locator(".checklist[open]")).to_have_count(2)
    page.keyboard.type("is cut")
    expect(input_of(editor)).to_be_in_viewport()
    expect_markdown(editor, "The axis is cut")

    page.keyboard.press("Escape")
    page.get_by_role("link", name="Notes").click()
    expect(first).to_be_hidden()
    release = network.hold(page, "**/checklists/*/")
    page.get_by_role("link", name="Evidence").click()
    write_in(editor, " at ")
    with page.expect_response("**/checklists/*/"):
        release()
    page.keyboard.type("70")
    expect_markdown(editor, "The axis is cut at 70")

    first.get_by_role("button", name="Treat it as a results table").click()
    expect(first.locator(".editor")).to_have_count(5)
    expect(page.locator(".checklist[open]")).to_have_count(2)


def test_a_comment_in_the_list_opens_at_once_and_stays_through_a_change(page, reading, network):
    (claim,) = mark_many(reading, 1)
    reading.highlights.update(kind="believed")
    page.goto(f"{reading.desk_url(2)}#ledger", wait_until="networkidle")
    page.locator("#ledger").get_by_text("Edit").click()
    release = network.hold(page, "**/change/")
    page.get_by_label("Whether I believe it").select_option("unsure")
    page.locator("#ledger").get_by_role("button", name="Comment").click()
    page.keyboard.type(", and ")
    release()
    expect(page.locator(".claim-more > summary")).to_contain_text("I am not sure")
    page.keyboard.type(OBJECTION)
    assert markdown_of(editor_of(page, claim.slot)).endswith(f"steps, and {OBJECTION}")


def test_the_last_of_many_highlights_is_reached_from_the_list(page, reading):
    mark_many(reading, 400)
    page.goto(f"{reading.desk_url(2)}#ledger-doubt")
    doubts = page.locator("#ledger-doubt")
    expect(doubts.locator(".ledger-entry")).to_have_count(20)
    pages = doubts.get_by_label("Showing")
    pages.select_option(index=pages.locator("option").count() - 1)
    expect(doubts.locator(".ledger-entry")).to_have_count(
        (reading.highlights.filter(kind="doubt").count() - 1) % 20 + 1
    )
    assert serious_axe_findings(page) == []
    doubts.get_by_role("link", name="p. 2").last.click()
    expect(page.locator("[data-view]:not([hidden]) .mark-flash").first).to_be_in_viewport()


def test_a_passage_left_for_pass_3_joins_its_open_panel(page, reading):
    open_desk(page, reading.desk_url(3))
    expect(page.locator("#kept-for-pass-3")).to_be_hidden()
    select(page, "The gate multiplies")
    page.keyboard.press("p")
    expect(page.locator("#kept-for-pass-3")).to_contain_text("The gate multiplies")
    expect(page.locator("#kept-for-pass-3 .ledger-entry")).to_be_visible()
