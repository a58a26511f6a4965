"""Chips, formulas, keys and writing together, in the browser."""

import re

import pytest
from playwright.sync_api import expect

from notes.writing.free_notes.actions import create_note
from notes.writing.texts.models import NOTE_BODY, Text
from readings.papers.models import Exhibit
from tests.support.browser import (
    editor_of,
    expect_markdown,
    expect_saved,
    input_of,
    markdown_of,
    serious_axe_findings,
    write_in,
)
from tests.support.making import make_reading, write

PLACE = "[p. 3](/places/7ffed755-0a1b-4c2d-8e3f-0123456789ab/)"
INSERT = "markdown => document.dispatchEvent(new CustomEvent('text:insert', {detail: {markdown}}))"


def open_note(page, note):
    page.goto(f"/notes/{note.pk}/")
    return editor_of(page, NOTE_BODY)


def test_a_short_answer_shows_chips_that_act_as_one_character(page, owner):
    reading = make_reading(owner)
    paper = reading.paper
    figure = Exhibit.objects.create(paper=paper, kind="figure", label="2", page=1, box=[0, 0, 1, 1])
    body = f"See [[paper:{paper.pk}]] {PLACE}"
    write(reading.scope, "answer.sentence", body)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(reading.desk_url(1))
    editor, keys = editor_of(page, "answer.sentence"), page.keyboard
    input_of(editor).focus()
    expect(editor.locator(".cm-content")).to_have_text(f"See {paper.title} p. 3")

    keys.press("Backspace")
    expect_markdown(editor, body.removesuffix(PLACE))
    for key in ["Control+z", "Shift+ArrowLeft", "Control+c", "Control+End", "Control+v"]:
        keys.press(key)
    expect_markdown(editor, body + PLACE)
    keys.press("Alt+Enter")
    keys.type("0")
    expect(editor.locator(".cm-content")).to_contain_text("[p. 30](/places/…/)")

    keys.press("Control+End")
    page.evaluate(INSERT, f"![[exhibit:{figure.pk}]]")
    expect(editor.locator(".editor-chip")).to_have_text([paper.title, "p. 3", "p. 30", "Figure 2"])
    expect_saved(editor)
    assert Text.objects.get().body == f"{body}{PLACE.replace('3]', '30]')}\n\n![[exhibit:{figure.pk}]]\n\n"
    assert serious_axe_findings(page) == []


@pytest.mark.parametrize("codemirror", ["there", "late", "missing"])
def test_no_key_is_lost_on_the_way_into_an_editor_and_tab_leaves_it(page, owner, network, codemirror):
    if codemirror != "there":
        release = (network.hold if codemirror == "late" else network.cut)(page, "**/codemirror-*.js")
    page.goto(make_reading(owner, sentence="It").desk_url(1), wait_until="commit")
    editor = editor_of(page, "answer.sentence")
    input_of(editor).focus()
    page.keyboard.type(" gates")
    if codemirror == "late":
        page.keyboard.press("ArrowLeft")
        release()
        expect(editor.locator(".cm-content")).to_be_focused()
        page.keyboard.press("ArrowRight")
    page.keyboard.type(" all.")
    page.keyboard.press("Tab")
    expect(editor.locator(":focus")).to_have_count(0)
    expect_saved(editor)
    assert Text.objects.get().body == "It gates all."
    assert page.locator(".cm-editor").count() <= 2

    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Shift+Tab")
    expect(editor.get_by_role("link", name="History")).to_be_focused()


def test_a_quotation_goes_to_the_caret_that_the_open_panel_remembers(page, owner):
    page.goto(make_reading(owner).desk_url(1))
    answer = editor_of(page, "answer.contributions")
    write_in(answer, "Before after")
    for key in ["Control+ArrowLeft", "Escape", "5"]:
        page.keyboard.press(key)
    notes = page.locator("[data-panel=notes] .editor[data-ready]:visible")
    expect(notes).to_be_visible()
    page.evaluate(INSERT, "noted")
    expect_markdown(notes, "noted")
    for key in ["Escape", "1"]:
        page.keyboard.press(key)
    expect(answer).to_be_visible()
    page.evaluate(INSERT, "quoted ")
    expect_markdown(answer, "Before quoted after")


def test_a_formula_is_typeset_until_the_caret_reaches_it(page, viewer):
    editor = open_note(page, create_note(viewer=viewer, title="Maths"))
    write_in(editor, "So $x^2$ grows")
    source = editor.locator(".cm-content")
    expect(source.locator(".katex")).to_be_visible()
    source.locator(".editor-formula").click()
    page.keyboard.type("+1")
    expect(source).to_have_text("So $x^2+1$ grows")


def test_two_people_type_at_the_end_of_the_minutes_and_see_each_other(page_of, viewer, owner, teammate):
    note = create_note(viewer=viewer, title="Minutes", body="# Minutes\n\n", team=True)
    editors = {name: open_note(page_of(user), note) for name, user in (("a", owner), ("b", teammate))}
    typed = dict.fromkeys(editors, "")
    for editor in editors.values():
        write_in(editor, "")
    number, seen = 0, 0
    while seen < 12:
        for name, editor in editors.items():
            words = f"{name}{number}{name}" + (" " if (number + 1) % 5 else "\n")
            editor.page.keyboard.type(words, delay=10)
            typed[name] += words
        number += 1
        seen += all("a0a" in markdown_of(editor) and "b0b" in markdown_of(editor) for editor in editors.values())
        assert number < 2000

    for editor in editors.values():
        for name in editors:
            expect(editor.locator(".editor-view")).to_contain_text(f"{name}{number - 1}{name}")
        expect_saved(editor)
    stored = Text.objects.get().body
    for name, editor in editors.items():
        expect_markdown(editor, stored)
        own = [line for line in stored.split("\n") if line.startswith(name)]
        assert own == typed[name].removesuffix("\n").split("\n")


def test_words_that_arrive_on_the_carets_empty_line_are_not_typed_into_nor_undone(page, viewer):
    note = create_note(viewer=viewer, title="Minutes", body="Agreed:\n- ", team=True)
    editor = open_note(page, note)
    write_in(editor, "")
    write(note, NOTE_BODY, "Agreed:\n- theirs")
    expect_markdown(editor, "Agreed:\n- theirs")
    page.keyboard.type("mine")
    expect_markdown(editor, "Agreed:\n- mine\n- theirs")
    for _ in range(5):
        page.keyboard.press("Control+z")
    expect_markdown(editor, "Agreed:\n- theirs")


def test_a_conflict_in_a_long_text_stays_in_sight_and_asks_only_about_its_passage(page, viewer):
    paragraphs = [f"Paragraph {number} is here." for number in range(120)]
    note = create_note(viewer=viewer, title="Long", body="\n\n".join(paragraphs))
    editor = open_note(page, note)
    expect(editor).to_be_visible()
    page.context.set_offline(True)
    editor.evaluate(
        "editor => editor.dispatchEvent(new CustomEvent('text:goto', {bubbles: true, detail: {line: 121}}))"
    )
    page.keyboard.type("My ")
    status = editor.locator(".editor-status")
    expect(status).to_have_text(re.compile("Offline"))
    expect(status).to_be_in_viewport()

    paragraphs[0], paragraphs[60] = "Changed.", "Paragraph 60 is gone."
    write(note, NOTE_BODY, "\n\n".join(paragraphs))
    page.context.set_offline(False)
    expect(editor.locator("[data-side]")).to_have_text(["My Paragraph 60 is here.", "Paragraph 60 is gone."])
    both = editor.get_by_role("button", name="Keep both")
    expect(both).to_be_in_viewport()
    both.click()
    expect_saved(editor)
    paragraphs.insert(61, "My Paragraph 60 is here.")
    expect_markdown(editor, "\n\n".join(paragraphs))
    assert Text.objects.get().body == "\n\n".join(paragraphs)
    expect(input_of(editor)).to_be_focused()


def test_a_conflict_in_a_panel_that_was_left_is_announced(page, owner, network):
    reading = make_reading(owner, sentence="It gates")
    page.goto(reading.desk_url(1))
    editor = editor_of(page, "answer.sentence")
    release = network.hold(page, "**/texts/answer.sentence/")
    write_in(editor, " all.")
    for key in ["Escape", "5"]:
        page.keyboard.press(key)
    expect(editor).to_be_hidden()
    write(reading.scope, "answer.sentence", "It gates none.")
    release()
    expect(page.locator("#toasts")).to_contain_text("“The paper in one sentence” is not saved.")


def test_markdowns_signs_show_only_at_the_caret(page, viewer):
    editor = open_note(page, create_note(viewer=viewer, title="Signs"))
    write_in(editor, "## Head\n\n> **Doubt:** *one* `a*b` \\* 2\n\n[[a*b]] and [[c*d]]\n\n**last**")
    lines = editor.locator(".cm-line:not(:has(> br))")
    expect(lines).to_have_text(["Head", "Doubt: one a*b * 2", "a*b and c*d", "**last**"])
    expect(editor.locator(".source-emphasis")).to_have_text(["one"])
    page.keyboard.press("Control+Home")
    expect(lines).to_have_text(["## Head", "Doubt: one a*b * 2", "a*b and c*d", "last"])


@pytest.mark.parametrize("block", ["- one", "1. one", "> one", "- [ ] one"])
def test_enter_twice_ends_a_list_or_a_quotation(page, viewer, block):
    editor = open_note(page, create_note(viewer=viewer, title="Blocks"))
    write_in(editor, block)
    page.keyboard.type("\n\nNext")
    expect_markdown(editor, f"{block}\n\nNext")


def test_macros_and_labels_hold_while_typing_and_on_the_page_but_not_in_the_next_text(page, owner):
    reading = make_reading(owner)
    write(reading.scope, "answer.contributions", r"Not $\own$")
    page.goto(reading.desk_url(1))
    editor = editor_of(page, "answer.context")
    rows = r"\begin{align}a&=\own\\b&=\ce{H2O}\label{b}\end{align}"
    write_in(
        editor, rf"$\gdef\own{{\mathbbm{{1}}}}$ {rows} By \eqref{{b}}, CA$8 each, or 90$ in all. $\def\a{{\a}}\a$ "
    )
    live = editor.locator(".cm-content")
    expect(live.locator(".katex-html")).to_have_text([re.compile(r"1l.*H.*O.*\(1\).*\(2\)"), "(2)"])
    expect(live).to_contain_text("CA$8 each, or 90$ in all")
    expect(live.locator(".math-rejected")).to_contain_text("limit of 10,000 times")
    expect_saved(editor)

    page.reload()
    expect(editor.locator(".katex-html")).to_have_text([re.compile(r"1l.*H.*O.*\(1\).*\(2\)")])
    expect(editor.get_by_role("link", name="(2)")).to_be_visible()
    expect(editor_of(page, "answer.contributions").locator(".math-rejected")).to_contain_text(r"Undefined control")
    assert not serious_axe_findings(page)
