import re

import pytest
from django.core.files.storage import default_storage
from django.urls import reverse
from playwright.sync_api import expect

from notes.writing.free_notes.actions import create_note
from notes.writing.texts.models import Attachment
from readings.papers.merging.merge import merge_papers
from tests.support.browser import (
    editor_of,
    expect_saved,
    markdown_of,
    overflows_sideways,
    serious_axe_findings,
    write_in,
)
from tests.support.clips import GREEN, YELLOW, clipped, corners, quartered_pdf
from tests.support.desk import PHONE, open_desk
from tests.support.making import make_paper, make_paper_with_pdf, make_reading
from tests.support.pdfs import typeset
from tests.support.processes import wait_until


@pytest.fixture
def reading(owner):
    return make_reading(owner, make_paper_with_pdf(owner))


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def expect_loaded(picture):
    wait_until(lambda: picture.evaluate("picture => picture.naturalWidth"))


def test_a_box_on_a_turned_and_cropped_page_is_clipped_offline_and_leads_back(page, owner, as_owner, network):
    reading = make_reading(owner, make_paper_with_pdf(owner, pdf=quartered_pdf(90, (200, 0, 400, 600))))
    open_desk(page, reading.desk_url(3))
    press(page, "5", "u")
    editor = page.locator(".panel[data-panel=notes] .editor[data-ready]")
    expect(editor).to_be_visible()
    reconnect = network.cut(page, "**/clip*/")
    press(page, "a")
    face = wait_until(page.locator("[data-view=paper] .sheet-face").bounding_box)
    page.mouse.move(face["x"] + 0.3 * face["width"], face["y"] + 0.1 * face["height"])
    page.mouse.down()
    page.mouse.move(face["x"] + 0.95 * face["width"], face["y"] + 0.9 * face["height"])
    page.mouse.up()
    page.get_by_role("button", name="Clip into notes").click()
    expect_loaded(editor.locator(".is-clip img"))
    expect_saved(editor)
    assert not Attachment.objects.exists()

    reconnect()
    page.goto(reading.get_absolute_url())
    # The page shows yellow to the left of green. Its words run downwards, so the clip is turned upright.
    picture = as_owner.get(wait_until(Attachment.objects.first).get_absolute_url()).getvalue()
    assert corners(picture) == [GREEN, GREEN, YELLOW, YELLOW]
    expect_loaded(shown := page.get_by_role("img", name="Excerpt"))
    shown.click()
    flash = wait_until(page.locator("[data-view=paper] .mark-flash").bounding_box)
    assert flash["width"] / flash["height"] == pytest.approx(3 * 0.65 / 0.8, rel=0.03)

    merge_papers(kept=make_paper(owner, "The same again"), merged=reading.paper, by=owner)
    open_desk(page, reverse("desk:notes", args=[reading.pk]))
    editor.locator(".is-clip").click()
    expect(page.locator("[data-view=paper] .mark-flash")).to_be_visible()
    expect(editor).to_be_visible()


def test_the_keyboard_alone_clips_and_pins(page, reading):
    open_desk(page, reading.desk_url(2))
    pins, menu = page.locator(".pin-name"), page.locator(".selection-menu")
    press(page, "j", "P")
    expect(pins).to_have_text(["Table 1"])
    assert page.locator(".pin img").bounding_box()["width"] < page.locator(".pin").bounding_box()["width"] / 2
    press(page, "L")
    expect(page.locator(".is-clip")).to_have_text("Table 1, p. 2")
    wait_until(Attachment.objects.exists)

    press(page, "Escape", "u")
    expect(page.locator("[data-view=paper] [data-page='1'] .mark-link").first).to_be_attached()
    press(page, ">", ">")
    expect(page.locator("[data-part=preview]")).to_contain_text("Layer normalization")
    press(page, "P", "a", "ArrowDown", "ArrowLeft", "Shift+ArrowRight", "Enter")
    expect(menu).to_be_visible()
    press(page, "P")
    expect(pins).to_have_text(["Table 1", "Reference 2", "From page 1"])
    assert serious_axe_findings(page) == []

    page.reload()
    drawn = page.locator(".pin canvas[style]").get_attribute("data-drawn")
    assert re.search(r'"box":\[0\.24,[\d.]+,0\.75,', drawn)
    page.get_by_label("Unpin Reference 2").press("Enter")
    expect(pins).to_have_text(["Table 1", "From page 1"])

    default_storage.delete(reading.paper.file.storage_name)
    press(page, "e", "L")
    expect(page.get_by_text("The PDF is missing from the server’s storage.")).to_be_visible()
    expect(page.locator(".editor-chip:not(.is-clip)")).to_have_text("Table 1, p. 2")


def test_on_a_phone_a_pin_leaves_most_of_the_room_to_the_paper(page_of, owner, reading):
    page = page_of(owner, **PHONE | {"viewport": {"width": 375, "height": 700}})
    open_desk(page, reading.desk_url(2))
    page.locator(".gallery-card").first.get_by_role("button", name="Pin").tap()
    expect_loaded(page.locator(".pin img"))
    page.locator("[data-action=view][value=paper]").first.tap()
    paper, pinned = (page.locator(part).bounding_box() for part in ("[data-view=paper]", ".pins"))
    assert paper["y"] + paper["height"] <= pinned["y"] + 1
    assert paper["height"] > pinned["height"] > 100
    assert not overflows_sideways(page)


def test_the_first_click_on_another_card_reaches_its_button(page, reading):
    open_desk(page, reading.desk_url(2))
    expect(page.locator(".gallery-card[data-current]")).to_contain_text("Figure 1")
    page.locator(".gallery-card", has_text="Table 1").get_by_role("button", name="Clip").click()
    expect(page.locator(".is-clip")).to_have_text("Table 1, p. 2")


def test_a_clip_that_is_pasted_into_another_note_gets_its_own_picture(page, viewer, as_owner, reading):
    markdown, note = clipped(as_owner, reading, reading.paper), create_note(viewer=viewer, title="Figures")
    page.context.grant_permissions(["clipboard-write"])
    page.goto(note.get_absolute_url())
    write_in(editor := editor_of(page, "note.body"), "See ")
    page.evaluate("markdown => navigator.clipboard.writeText(markdown)", markdown)
    press(page, "Control+v")
    copy = wait_until(note.attachments.first).get_absolute_url()
    wait_until(lambda: note.texts.filter(body__contains=copy).exists())
    assert markdown_of(editor) == "See " + re.sub("/attachments/.{36}/", copy, markdown)


def test_find_tells_a_symbol_from_the_letters_of_words(page, owner):
    pdf = typeset("Here $H$ is the width, $h$ the state, and $H^l$ that of a HIGHER layer.")
    open_desk(page, make_reading(owner, make_paper_with_pdf(owner, pdf=pdf)).desk_url(3))
    count = page.locator("[data-part=find-count]")
    press(page, "f", "H")
    expect(count).to_have_text("1 of 10")
    press(page, "Alt+w")
    expect(count).to_have_text("1 of 3")
    page.get_by_label("Match case").click()
    expect(count).to_have_text("1 of 2")
