import re

import pytest
from playwright.sync_api import expect

from notes.evidence.results.actions import create_table, edit_table, paste_table
from notes.evidence.results.grid import blank
from notes.evidence.results.models import ResultsTable
from notes.passes.reading.models import SCRATCHPAD
from tests.support.browser import editor_of, overflows_sideways, serious_axe_findings
from tests.support.desk import open_desk, select
from tests.support.making import make_paper_with_pdf, make_reading

pytestmark = pytest.mark.browser

PASTE = """text => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  document.activeElement.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true, cancelable: true}));
}"""


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def saved(page):
    expect(page.locator(".grid-editor")).to_have_attribute("data-state", "saved")
    return ResultsTable.objects.get().grid.model_copy(update={"confirmed": True}).as_text()


def cell(page, text):
    return page.get_by_role("grid").locator("th, td").filter(has_text=text)


def test_from_a_printed_table_to_sentences_beside_the_questions(page, owner):
    reading = make_reading(owner, make_paper_with_pdf(owner))
    page.goto(reading.desk_url(2))
    page.get_by_role("button", name="+ Table 1").click()
    page.get_by_role("button", name="Turn it into data", exact=True).click()
    expect(page.locator(".desk-pane [data-exhibit]", has_text="Table 1")).to_be_in_viewport()
    # A choice that changes without the focus, as by voice control, changes its own cell.
    page.get_by_label("Role of Gated (ours)").select_option("ablation")
    page.get_by_label("Role of Gated (ours)").select_option("proposed")
    expect(page.get_by_role("rowheader").first).to_have_text("Baseline")
    expect(page.get_by_role("checkbox", name="Gated (ours)")).to_be_checked()
    assert serious_axe_findings(page) == []
    page.get_by_role("button", name="Confirm and compare").click()
    expect(page.locator("#weighed").get_by_text("Ahead by 3.6").first).to_be_in_viewport()
    cell(page, "74.8 ± 0.3").click()
    page.keyboard.type("71.5 ± 0.3")
    expect(page.locator("#weighed")).to_contain_text("the gain is noise")
    page.get_by_label("Definition").fill("The share of right answers")
    page.get_by_text("Which rows are theirs?").first.click()
    page.set_viewport_size({"width": 375, "height": 700})
    assert not overflows_sideways(page)
    page.get_by_role("link", name="To its checklist").click()
    expect(page.locator(".prompt", has_text="How much variation?")).to_contain_text("The gap of 0.3 is noise")
    expect(page.locator(".prompt", has_text="Measured how?")).to_contain_text("The share of right answers.")


def test_the_grid_is_worked_like_a_spreadsheet(page, owner):
    page.goto(create_table(reading=make_reading(owner), grid=blank()).get_absolute_url())
    expect(page.get_by_label("Name of column 1")).to_be_focused()
    page.evaluate(PASTE, "| Model | Acc (m/mm) |\n|---|---|\n| Old | 80.6/80.1 |\n| Ours | 84.6/83.4 |")
    cell(page, "80.6/80.1").click()
    page.get_by_role("button", name="Split the column").click()
    expect(cell(page, "Acc (mm)")).to_be_visible()
    press(page, "F2", "Backspace", "7", "Tab", "9", "Escape", "ArrowDown", "Control+Enter")
    page.keyboard.type("Wide")
    press(page, "Tab", "a", "Tab")
    page.evaluate(PASTE, "1.5\t2.5\t3.5\n4.5\n")
    whole = [
        ["Old", "baseline", "80.7", "80.1", ""],
        ["Ours", "proposed", "84.6", "83.4", ""],
        ["Wide", "ablation", "1.5", "2.5", "3.5"],
        ["Row 4", "baseline", "4.5", "", ""],
    ]
    assert saved(page)[1:] == whole
    press(page, "ArrowUp", "Control+Shift+Delete")
    assert saved(page)[1] == ["Old", "baseline", "80.1", ""]
    press(page, "Control+z")
    assert saved(page)[1:] == whole
    cell(page, "84.6").click()
    press(page, "Alt+ArrowUp", "Shift+ArrowDown", "Delete")
    assert [row[:3] for row in saved(page)[1:3]] == [["Ours", "proposed", ""], ["Old", "baseline", ""]]
    press(page, *["Control+z"] * 8)
    assert saved(page)[1:] == [["Old", "baseline", "80.6/80.1"], ["Ours", "proposed", "84.6/83.4"]]


def test_an_edit_and_an_answer_outlast_a_silent_server_and_a_reload(page, owner, network):
    table = paste_table(reading=make_reading(owner), text="Method,News,Talks\nOld,20.1,\nOurs,21.5,")
    page.goto(table.get_absolute_url())
    mend = network.cut(page, "**/edit/")
    cell(page, "20.1").click()
    page.keyboard.type("19.5")
    page.get_by_role("button", name="All higher").press("Enter")
    page.get_by_role("button", name="Confirm and compare").press("Enter")
    expect(page.locator(".grid-status")).to_contain_text("Offline. Your edits are kept in this browser")
    page.reload()
    expect(cell(page, "19.5")).to_be_visible()
    assert ResultsTable.objects.get().version == 1
    mend()
    assert saved(page)[1] == ["Old", "baseline", "19.5", ""]
    expect(page.locator("#weighed")).to_contain_text("Ahead by 2.0")
    assert page.evaluate("() => Object.keys(localStorage).filter(key => key.includes('unsent'))") == []


def test_a_pasted_table_says_what_of_it_was_not_read(page, owner):
    page.goto(create_table(reading=make_reading(owner), grid=blank()).get_absolute_url())
    page.get_by_role("button", name="Paste a table").click()
    page.get_by_label("LaTeX, Markdown, CSV").fill("| Method | BLEU ↑ |\n|---|---|\n| Ours | 27.3±0.2 |\n\n" * 2)
    page.get_by_role("button", name="Read it", exact=True).click()
    expect(page.locator(".grid-warnings")).to_contain_text("only the first was read")
    assert saved(page) == [["Method", "Role", "BLEU ↑"], ["Ours", "proposed", "27.3±0.2"]]


def test_a_quotation_beside_a_grid_goes_into_the_notes_with_the_words_after_it(page, owner):
    reading = make_reading(owner, make_paper_with_pdf(owner))
    open_desk(page, reading.desk_url(2))
    page.get_by_role("button", name="Turn Table 1 into data").click()
    expect(cell(page, "74.8 ± 0.3")).to_be_visible()
    page.get_by_role("button", name="Skim", exact=True).click()
    select(page, "Deep networks are hard")
    page.keyboard.type("q is it?")
    expect(editor_of(page, SCRATCHPAD).locator(".cm-content")).to_have_text(re.compile(r"^“Deep networks.*\) is it\?$"))


def test_a_typed_name_offers_its_direction_and_a_new_row_takes_the_verdict_back(page, owner):
    table = paste_table(reading=make_reading(owner), text="Method,News\nOld,20.1\nOurs,21.5")
    edit_table(table=table, patch={"columns": {table.grid.columns[0].id: {"name": "Score"}}})
    page.goto(table.get_absolute_url())
    page.get_by_role("button", name="Confirm and compare").click()
    expect(page.locator("#weighed")).to_contain_text("Ahead by 1.4")
    cell(page, "21.5").click()
    press(page, "Control+Enter")
    page.keyboard.type("Ours, wide")
    expect(page.locator("#weighed")).not_to_contain_text("Ahead by 1.4")
    expect(page.locator("#which-rows")).to_have_class(re.compile("is-unanswered"))
    expect(page.locator("#which-rows")).not_to_have_attribute("open", "")
    page.get_by_text("Which rows are theirs?").first.click()
    page.locator("#which-rows [data-columns] select").select_option("")
    page.get_by_role("button", name="Confirm and compare").click()
    expect(page.locator("#weighed")).to_contain_text("Is higher or lower better for Score?")
