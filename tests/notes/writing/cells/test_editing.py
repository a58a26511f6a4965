"""Writing cells. None is run here, so no test waits for Python."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.support.browser import editor_of, expect_markdown, expect_saved, input_of
from tests.support.making import make_paper, make_reading, write


def cell(code):
    return f"```python\n{code}\n```"


@pytest.fixture
def writing(page, owner):
    def open_notes(body):
        reading = make_reading(owner)
        write(reading.scope, "scratch.body", body)
        page.goto(reverse("desk:notes", args=[reading.pk]))
        editor = editor_of(page, "scratch.body")
        expect(editor.get_by_role("button", name="Add a cell")).to_be_visible()
        input_of(editor).focus()
        page.keyboard.press("Control+End")
        return editor

    return open_notes


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def test_a_cell_is_added_and_indents_as_python(page, writing):
    editor = writing("Try it:")
    editor.get_by_role("button", name="Add a cell").click()
    page.keyboard.type("def f(x):\nif x:\n- x\nelse:\nreturn 1\n")
    press(page, "Backspace")
    page.keyboard.type("y")
    code = "def f(x):\n    if x:\n        - x\n    else:\n        return 1\ny"
    expect_markdown(editor, f"Try it:\n\n{cell(code)}")
    press(page, "Home", "Tab", "Tab", "Shift+Tab")
    expect_markdown(editor, f"Try it:\n\n{cell(code[:-1] + '    y')}")
    expect(input_of(editor)).not_to_contain_text("```")
    expect(input_of(editor)).to_have_attribute("spellcheck", "false")
    expect(editor.locator(".cm-content .code-keyword").first).to_have_text("def")
    press(page, "ArrowDown")
    page.keyboard.type("So.")
    expect_markdown(editor, f"Try it:\n\n{cell(code[:-1] + '    y')}\n\nSo.")
    expect(input_of(editor)).to_have_attribute("spellcheck", "true")


def test_escape_leaves_a_cell_and_tabbing_through_one_changes_nothing(page, writing):
    editor = writing(cell("x"))
    press(page, "Escape")
    expect(input_of(editor)).not_to_be_focused()
    run = editor.locator(".cm-content").get_by_role("button", name="Run cell 1")
    run.focus()
    press(page, "Shift+Tab")
    expect(input_of(editor)).to_be_focused()
    press(page, "Tab")
    expect(run).to_be_focused()
    expect_markdown(editor, cell("x"))


def test_brackets_in_a_cell_are_no_link(page, writing, owner):
    make_paper(owner, "1 weird trick")
    asked = []
    page.on("request", lambda request: "complete" in request.url and asked.append(request.url))
    editor = writing(cell("m = "))
    page.keyboard.type("[[1]]\n'$a$'")
    expect_saved(editor)
    expect(editor.locator(".cell-line")).to_have_text(["m = [[1]]", "'$a$'"])
    assert asked == []


def test_no_key_takes_half_of_a_cells_fences(page, writing):
    editor = writing(f"Above\n{cell('ab')}\nBelow")
    press(page, "Home", "Backspace", "Delete", "Home", "Backspace", "ArrowLeft", "Delete")
    page.keyboard.type("!")
    expect_markdown(editor, f"Above!\n{cell('ab')}\nBelow")
    press(page, "ArrowRight", "ArrowRight", "Shift+Control+End", "Backspace")
    expect_markdown(editor, f"Above!\n{cell('a')}\n")
    press(page, "Control+End", "Backspace", "Control+a", "Backspace")
    expect_markdown(editor, f"Above!\n{cell('')}")
    press(page, "Backspace")
    expect_markdown(editor, "Above!\n")
    press(page, "Control+z")
    expect(editor.locator(".cell-foot:visible").first).to_be_visible()


def test_fences_that_are_typed_or_pasted_make_one_cell(page, writing):
    editor = writing("A\n\n")
    page.keyboard.type("```python\nx = 1\n```\nB")
    expect_markdown(editor, f"A\n\n{cell('x = 1')}\n\nB")
    editor.get_by_role("button", name="Add a cell").click()
    page.keyboard.insert_text(cell("y = 2"))
    expect_markdown(editor, f"A\n\n{cell('x = 1')}\n\nB\n\n{cell('y = 2')}")


def test_a_quotation_goes_under_the_cell_that_has_the_caret(page, writing):
    editor = writing(cell("x = 1"))
    editor.evaluate(
        "e => e.dispatchEvent(new CustomEvent('text:insert', {bubbles: true, detail: {markdown: '> Said'}}))"
    )
    expect_markdown(editor, f"{cell('x = 1')}\n\n> Said\n\n")


def test_a_cell_in_a_list_keeps_its_margin(page, writing):
    editor = writing("- One\n\n  ```python\n  if x:\n  ```")
    press(page, "ArrowUp", "End", "Enter", "y")
    expect_markdown(editor, "- One\n\n  ```python\n  if x:\n      y\n  ```")


def test_the_plans_first_cell_stores_nothing_until_it_is_typed_in(page, owner):
    reading = make_reading(owner)
    page.goto(reading.desk_url(3))
    page.locator(".cell[data-ready] pre").click()
    editor = editor_of(page, "plan.code")
    expect(editor.locator(".cell-line")).to_be_visible()
    press(page, "Escape")
    page.reload()
    page.locator(".cell[data-ready] pre").click()
    assert not reading.scope.texts.filter(slot="plan.code").exists()
    page.keyboard.type("x")
    expect_saved(editor)
    assert reading.scope.texts.get(slot="plan.code").body == cell("x")


def test_the_first_cell_takes_on_what_another_tab_has_written(page, owner):
    reading = make_reading(owner)
    page.goto(reading.desk_url(3))
    write(reading.scope, "plan.code", cell("x = 1"))
    page.locator(".cell[data-ready] pre").click()
    editor = editor_of(page, "plan.code")
    expect_markdown(editor, cell("x = 1"))
    press(page, "End", "0")
    expect_markdown(editor, cell("x = 10"))
