import pytest
from playwright.sync_api import expect

from notes.passes.reading.models import SCRATCHPAD
from notes.writing.free_notes.actions import create_note
from notes.writing.texts.models import NOTE_BODY, Text
from readings.teams.models import Scope
from tests.support.browser import editor_of, expect_markdown, overflows_sideways, serious_axe_findings, write_in
from tests.support.making import make_paper_with_pdf, make_reading, write
from tests.support.processes import wait_until


@pytest.fixture
def reading(owner):
    return make_reading(owner, make_paper_with_pdf(owner))


@pytest.fixture
def desk(page_of, owner, reading):
    page = page_of(owner, viewport={"width": 1280, "height": 800})
    page.goto(reading.desk_url(1))
    expect(page.locator("#viewer")).to_have_attribute("data-state", "ready")
    return page


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def turn_to(page, key, name):
    press(page, key)
    expect(page.locator(f"[data-panel={name}]:visible")).to_have_count(1)


def scrolled(page, view):
    return page.locator(f"[data-view={view}]").evaluate("view => view.scrollTop")


def test_a_whole_first_pass_takes_twelve_keys(desk, reading):
    expect(desk.locator(".decision")).to_be_in_viewport(ratio=1)
    steps = [
        (["i"], "It gates."),
        (["Tab", "2", "Tab"], "Highway networks"),
        (["Tab", "Tab", "2", "Tab"], "Gates help"),
        (["Tab", "1", "Escape", "d"], ""),
    ]
    for keys, words in steps:
        press(desk, *keys)
        desk.keyboard.type(words)
    assert sum(len(keys) for keys, _ in steps) == 12
    wait_until(lambda: reading.passes.filter(decision="enough").exists() and reading.answers.count() == 3)
    choices = dict(reading.answers.values_list("prompt", "choice"))
    assert choices == {"category": "training", "correctness": "doubtful", "clarity": "clear"}
    assert dict(reading.scope.texts.values_list("slot", "body")) == {
        "answer.sentence": "It gates.",
        "answer.context": "Highway networks",
        "answer.contributions": "Gates help",
    }


@pytest.mark.parametrize(("typed", "choices"), [("dubious", []), ("2dubious", ["doubtful"])])
def test_words_typed_at_the_fold_between_two_questions_answer_the_second(desk, reading, typed, choices):
    write_in(editor_of(desk, "answer.context"), "Highway networks")
    press(desk, "Tab")
    desk.keyboard.type(typed)
    expect_markdown(editor_of(desk, "answer.correctness"), "dubious")
    wait_until(lambda: list(reading.answers.values_list("choice", flat=True)) == choices)
    assert not reading.passes.exclude(decision="").exists()


def test_words_after_a_choice_are_its_answer_and_a_second_click_takes_it_back(desk, reading):
    theory = desk.get_by_role("radio", name="Theory")
    theory.click()
    desk.keyboard.type("good and deep")
    expect_markdown(editor_of(desk, "answer.category"), "good and deep")
    wait_until(reading.answers.exists)
    theory.click()
    expect(theory).not_to_be_checked()
    wait_until(lambda: not reading.answers.exists())
    assert not reading.passes.exclude(decision="").exists()


def test_switching_keeps_the_papers_place_the_cursor_and_unsent_words(desk, reading):
    press(desk, "u", "PageDown")
    wait_until(lambda: scrolled(desk, "paper") > 600)
    turn_to(desk, "5", "notes")
    desk.context.set_offline(True)
    write_in(editor_of(desk, SCRATCHPAD), "one three")
    press(desk, *["ArrowLeft"] * 5, "Escape")
    place = scrolled(desk, "paper")
    turn_to(desk, "1", "pass1")
    desk.get_by_role("link", name="Notes").click()
    expect(editor_of(desk, SCRATCHPAD).locator(".cm-content")).to_be_focused()
    desk.keyboard.type("two ")
    desk.context.set_offline(False)
    wait_until(Text.objects.filter(slot=SCRATCHPAD, body="one two three").exists)
    press(desk, "Escape")
    for key, name in [("2", "pass2"), ("4", "summary"), ("3", "pass3")]:
        turn_to(desk, key, name)
    desk.go_back()
    expect(desk.locator("[data-panel=summary]")).to_be_visible()
    expect(desk).to_have_title(f"Summary: {reading.paper.title} · threepass")
    assert scrolled(desk, "paper") == place


@pytest.mark.parametrize("leaving", [[], ["Escape"]])
def test_words_typed_before_a_tab_has_arrived_go_into_it(desk, leaving, network):
    release = network.hold(desk, "**/notes/")
    press(desk, "5", "i")
    desk.keyboard.type("did 3 runs")
    press(desk, *leaving)
    release()
    expect_markdown(editor_of(desk, SCRATCHPAD), "did 3 runs")
    expect(editor_of(desk, SCRATCHPAD).locator(":focus")).to_have_count(0 if leaving else 1)


@pytest.mark.parametrize(
    ("key", "slot", "start"),
    [
        ("3", "plan.code", "```python\nx = 1\n```"),
        ("4", "summary.body", "## Abstract\nx = 1\n"),
        ("5", SCRATCHPAD, "So x = 1"),
    ],
)
def test_words_typed_at_once_go_where_the_caret_belongs(desk, reading, key, slot, start):
    write(reading.scope, SCRATCHPAD, "So ")
    press(desk, key, "i")
    desk.keyboard.type("x = 1")
    wait_until(Text.objects.filter(slot=slot, body__startswith=start).exists)


def test_a_quotation_goes_under_a_cell_that_is_at_rest(page, reading):
    cell = "```python\nx = 1\n```"
    write(reading.scope, "plan.code", cell)
    page.goto(reading.desk_url(3))
    editor = editor_of(page, "plan.code")
    expect(editor).to_be_visible()
    page.evaluate("document.dispatchEvent(new CustomEvent('text:insert', {detail: {markdown: '“Gates”'}}))")
    expect_markdown(editor, f"{cell}\n\n“Gates”")


def test_offline_only_what_the_reader_asked_for_is_said_to_have_failed(desk):
    turn_to(desk, "4", "summary")
    expect(desk.locator(".summary-desk[data-ready]")).to_be_visible()
    turn_to(desk, "1", "pass1")
    desk.context.set_offline(True)
    desk.evaluate("() => { window.failure = new Promise(done => addEventListener('htmx:sendError', () => done())) }")
    turn_to(desk, "4", "summary")
    desk.evaluate("window.failure")
    assert desk.locator(".toast").count() == 0
    desk.get_by_role("button", name="Preview").click()
    expect(desk.locator(".toast")).to_contain_text("could not be loaded")


def test_a_tab_that_was_never_open_opens_offline(page, reading):
    with page.expect_response("**/notes/") as spare:
        page.goto(reading.desk_url(1))
    spare.value.finished()
    page.context.set_offline(True)
    turn_to(page, "5", "notes")
    write_in(editor_of(page, SCRATCHPAD), "On a train.")
    page.context.set_offline(False)
    wait_until(Text.objects.filter(slot=SCRATCHPAD, body="On a train.").exists)


def test_a_quotation_goes_into_the_note_that_is_open(desk, viewer):
    note = create_note(viewer=viewer, title="Gating compared")
    create_note(viewer=viewer, title="Something else")
    turn_to(desk, "5", "notes")
    desk.get_by_role("heading", name="Notes on this paper").click()
    desk.keyboard.type("gating\n")
    expect(editor_of(desk, NOTE_BODY).locator(".cm-content")).to_be_focused()
    press(desk, "Escape")
    desk.locator("[data-view=skim] .sheet-text span", has_text="Deep networks are hard").first.select_text()
    expect(desk.locator(".selection-menu")).to_be_visible()
    press(desk, "q")
    wait_until(note.texts.filter(body__contains="Deep networks are hard").exists)
    expect(editor_of(desk, NOTE_BODY).locator(".cm-content")).not_to_contain_text("places/")
    assert not Text.objects.filter(slot=SCRATCHPAD).exists()


def test_a_chip_leads_to_its_note_and_a_double_click_edits_it(desk, viewer, reading):
    first, second = (create_note(viewer=viewer, title=title, body=title) for title in ["First", "Second"])
    write(reading.scope, SCRATCHPAD, "[[First|here]] and [[Second|here]]")
    turn_to(desk, "5", "notes")
    editor = editor_of(desk, SCRATCHPAD)
    editor.locator(".editor-chip").last.click()
    expect(desk).to_have_url(f"/readings/{reading.pk}/notes/{second.pk}/")
    desk.go_back()
    editor.locator(".editor-chip").first.dblclick()
    expect(editor.locator(".cm-content")).to_contain_text("[[First|here]]")
    press(desk, "Control+Enter")
    expect(desk).to_have_url(f"/readings/{reading.pk}/notes/{first.pk}/")


@pytest.mark.parametrize("team", [False, True])
def test_a_link_to_nothing_creates_its_note_at_the_desk_once(desk, viewer, reading, team):
    origin = create_note(viewer=viewer, title="Minutes", body="See [[Next steps]].", team=team)
    desk.goto(f"/readings/{reading.pk}/notes/{origin.pk}/")
    for _ in range(2):
        editor_of(desk, NOTE_BODY).locator(".editor-chip").click()
        expect(desk.get_by_role("heading", name="Next steps")).to_be_visible()
        created = Scope.objects.get(title="Next steps")
        expect(desk).to_have_url(f"/readings/{reading.pk}/notes/{created.pk}/")
        assert created.team_editable == team
        desk.go_back()
        expect(editor_of(desk, NOTE_BODY).locator(".editor-chip")).to_have_attribute("data-kind", "link")


def test_every_tab_is_accessible_and_fits_a_phone(desk):
    for key, name in enumerate(["pass1", "pass2", "pass3", "summary", "notes"], 1):
        turn_to(desk, str(key), name)
        assert serious_axe_findings(desk) == []
    desk.set_viewport_size({"width": 375, "height": 700})
    assert not overflows_sideways(desk)
    assert desk.locator("#desk-title").bounding_box()["width"] > 120
    for tab in desk.locator("[data-tab]:visible").all():
        expect(tab).to_be_in_viewport(ratio=1)


def test_a_note_is_created_at_the_desk_before_further_scripts_arrive(desk, reading, network):
    release = network.hold(desk, "**/chunks/*")
    turn_to(desk, "5", "notes")
    desk.get_by_role("heading", name="Notes on this paper").click()
    desk.keyboard.type("Open questions\nDoes depth matter?")
    release()
    wait_until(Text.objects.filter(scope__title="Open questions", body="Does depth matter?").exists)
    expect(desk).to_have_url(f"/readings/{reading.pk}/notes/{Text.objects.get(slot=NOTE_BODY).scope_id}/")
