import re

from playwright.sync_api import expect

from notes.evidence.summaries.models import BODY, Summary
from notes.passes.highlights.actions import add_highlight
from notes.passes.highlights.places import Place
from notes.writing.texts.models import Text
from tests.support.browser import (
    editor_of,
    expect_markdown,
    expect_saved,
    markdown_of,
    overflows_sideways,
    serious_axe_findings,
    write_in,
)
from tests.support.making import make_reading
from tests.support.processes import wait_until

ENDING = """the gains are partly due to tuning, see Eq. (1).

$$s = q k \\tag{1}$$
"""


def open_tab(page, name):
    page.locator(f'[data-tab="{name}"]').click()
    expect(page.locator(f'[data-panel="{name}"]')).to_be_visible()


def open_summary(page):
    open_tab(page, "summary")
    expect(page.locator(".summary-desk[data-ready]")).to_be_visible()
    return editor_of(page, BODY)


def answer(page, key, words):
    open_tab(page, "pass1")
    write_in(editor_of(page, f"answer.{key}"), words)


def test_from_the_draft_to_a_finished_page(page, owner):
    reading = make_reading(owner, sentence="It gates every unit.")
    page.goto(reading.get_absolute_url())
    page.get_by_role("link", name="Write a summary").click()
    expect(page.locator(".summary-desk[data-ready] .cm-content")).to_contain_text("It gates every unit.")
    desk, editor = page.url, editor_of(page, BODY)

    editor.get_by_text("Describe the setting").click()
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Add the table")).to_be_focused()
    page.keyboard.press("Enter")
    page.keyboard.insert_text("$q$")
    page.keyboard.press("End")
    page.keyboard.press("ArrowLeft")
    page.keyboard.insert_text("the query")
    page.get_by_label("No", exact=True).check()
    page.get_by_role("button", name="Finish", exact=True).click()
    expect(page.locator(".summary-decision")).to_contain_text("To finish, give your reason")
    editor.get_by_text("Is it useful to you").click()
    page.keyboard.insert_text(ENDING)
    expect(page.locator(".summary-prompt")).to_have_count(5)
    expect(page.locator(".summary-decision")).not_to_contain_text("To finish")

    page.get_by_role("button", name="Checks").click()
    expect(page.locator("[data-rule=undefined-symbol]").first).to_be_visible()
    assert serious_axe_findings(page) == []
    page.get_by_role("button", name=re.compile("^“3 The core idea” is empty")).click()
    page.keyboard.insert_text("A gate.")
    expect(page.locator(".findings")).not_to_contain_text("The core idea")
    assert "## 3 The core idea\nA gate." in markdown_of(editor)
    assert "Describe the setting" not in Text.objects.get(slot=BODY).body

    page.locator("#use > summary").click()
    page.get_by_text("Estimate the memory").click()
    page.get_by_label("Tokens").fill("8192")
    expect(page.locator("#summary-fit")).to_contain_text("2 GiB")
    expect(page.get_by_role("button", name="Finish", exact=True)).to_be_in_viewport()
    page.get_by_role("button", name="Finish", exact=True).click()
    expect(page.get_by_role("button", name="Reopen")).to_be_focused()
    expect(page.get_by_label("No", exact=True)).to_be_checked()
    page.get_by_role("button", name="Preview").click()
    expect(page.locator("#summary-preview")).to_contain_text("Useful to me: no.")
    assert page.url == desk
    expect(page.locator("[data-time-of]:visible")).not_to_have_attribute("data-stopped", "")

    page.get_by_role("link", name="Finished").click()
    expect(page.locator(".summary-sheet[data-ready] .equation-link")).to_have_attribute("href", "#eq-1")
    expect(page.locator(".summary-use")).to_contain_text("2 GiB")
    page.locator("#eq-1 .katex-html").hover()
    expect(page.get_by_role("tooltip")).to_contain_text("the query")
    assert serious_axe_findings(page) == []
    page.set_viewport_size({"width": 375, "height": 700})
    page.keyboard.press("Escape")
    assert not overflows_sideways(page)


def test_the_draft_follows_the_answers_until_it_is_written_in_and_then_offers_them(page, owner):
    reading = make_reading(owner)
    page.goto(reading.desk_url(1))
    editor = open_summary(page)
    expect(page.locator(".summary-prompt")).to_have_count(8)
    answer(page, "sentence", "It gates.")
    open_summary(page)
    expect(editor).to_contain_text("It gates.")
    expect(editor.get_by_text("Saved")).to_be_hidden()
    assert not Summary.objects.exists()

    # The very first edit removes the sentence, which no saved version has ever held.
    write_in(editor, "## Abstract\nMine.\n\n## Verdict\n", replace=True)
    wait_until(reading.taken_passages.exists)
    add_highlight(reading=reading, kind="measured", place=Place(quote="Errors fall.", page=2))
    answer(page, "contributions", "A gate.")
    open_summary(page)
    offer = page.locator("#summary-offer")
    expect(offer).to_contain_text("1 claim and the contributions are not in the summary yet.")
    offer.get_by_role("button", name="Add them").click()
    expect(editor).to_contain_text("Errors fall.")
    expect(offer).to_have_text("")
    write_in(editor, "No.")
    expect_saved(editor)
    assert Text.objects.get(slot=BODY).body.startswith("## Abstract\nMine.\n\n## The core idea\nA gate.\n\n## Results")

    answer(page, "context", "After LSTMs.")
    open_summary(page)
    offer.get_by_role("button", name="No, thanks").click()
    expect(offer).to_have_text("")
    page.reload()
    expect(editor).to_contain_text("Mine.")
    expect(offer).to_have_text("")


def test_a_summary_is_pasted_on_a_phone(page_of, owner):
    page = page_of(owner, viewport={"width": 375, "height": 700})
    page.goto(make_reading(owner).desk_url(1))
    editor = open_summary(page)
    page.locator(".summary-tools summary").click()
    page.get_by_role("button", name="Paste a summary").click()
    page.keyboard.insert_text("Abstract\nFine work.\n\nVerdict\nIn part, since it is slow.")
    page.get_by_role("button", name="Use this text").click()
    expect_markdown(editor, "## Abstract\n\nFine work.\n\n## Verdict\n\nIn part, since it is slow.")
    expect(page.get_by_label("In part")).to_be_checked()
    expect(page.locator("#summary-paste")).to_be_hidden()
    expect(editor.get_by_role("link", name="History")).to_be_visible()
    assert page.locator("[data-panel=summary]").evaluate("panel => panel.scrollWidth <= panel.clientWidth")
    assert serious_axe_findings(page) == []


def test_a_draft_that_is_begun_offline_arrives_with_its_verdict(page, owner):
    reading = make_reading(owner, sentence="It gates.")
    page.goto(reading.desk_url(1))
    editor = open_summary(page)
    expect(page.locator(".summary-prompt")).to_have_count(7)
    page.context.set_offline(True)
    write_in(editor, "## Verdict\nToo slow.", replace=True)
    page.locator("#verdict-no").check()
    page.context.set_offline(False)
    expect_saved(editor)
    wait_until(lambda: Summary.objects.filter(reading__verdict="no").exists())
    page.reload()
    expect_markdown(editor, "## Verdict\nToo slow.")
    expect(page.locator("#summary-offer")).to_have_text("")


def test_an_untouched_draft_gives_way_to_what_another_tab_wrote(page, page_of, owner):
    reading, other = make_reading(owner, sentence="It gates."), page_of(owner)
    for each in (page, other):
        each.goto(reading.desk_url(1))
        open_summary(each)
    open_tab(page, "pass1")
    write_in(editor_of(other, BODY), "Too slow.")
    expect_saved(editor_of(other, BODY))
    editor = open_summary(page)
    expect(editor).to_contain_text("Too slow.")
    write_in(editor, " And dear.")
    wait_until(lambda: Text.objects.get(slot=BODY).body.endswith("## Verdict\nToo slow. And dear."))
    assert markdown_of(editor).count("It gates.") == 1
    other.evaluate("dispatchEvent(new Event('focus'))")
    expect(editor_of(other, BODY)).to_contain_text("And dear.")


def test_the_notice_that_saving_has_stopped_is_not_hidden_by_the_tools(page, owner):
    reading = make_reading(owner, argument="\n\n".join(f"Step {number}." for number in range(60)))
    page.goto(reading.desk_url(1))
    editor = open_summary(page)
    expect(page.locator(".summary-prompt").first).to_be_visible()
    page.context.set_offline(True)
    write_in(editor, "Too slow.")
    expect(editor).to_have_attribute("data-state", "offline")
    tools, notice = (page.locator(each).bounding_box() for each in (".summary-top", "#summary-text .editor-notes"))
    assert notice["y"] >= tools["y"] + tools["height"] - 1
