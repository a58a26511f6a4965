"""The skim in a narrow pane, and highlights by touch."""

import io
import statistics

import pytest
from PIL import Image
from playwright.sync_api import expect

from notes.passes.highlights.places import letters
from tests.support.browser import editor_of, overflows_sideways, serious_axe_findings
from tests.support.corpus import CORPUS
from tests.support.desk import PHONE, line_with, open_desk, reflowed_words, select
from tests.support.making import make_paper_with_pdf, make_reading
from tests.support.pdfs import paper_pdf, typeset
from tests.support.processes import wait_until

NUMBERED = [f"word{number}" for number in range(900)]
FORMULA = """
#set page(paper: "us-letter")
#set text(10pt)
#set heading(numbering: "1")
#let filler = [Each network is trained on the same data for the same number of steps, and then measured. ] * 4
#align(center, text(17pt)[*A Paper With a Formula*])
= Introduction
#filler
$ mu = (a + b) / (c + d) $
#filler
= Method
#filler
= Conclusion
#filler
"""


@pytest.fixture
def phone(page_of, owner):
    return page_of(owner, **PHONE)


def reading_of(owner, pdf=None):
    return make_reading(owner, make_paper_with_pdf(owner, pdf=pdf))


def middle_of(element):
    box = wait_until(element.bounding_box)
    return round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)


def long_press(page, word):
    """Only the browser's own emulation of a finger makes a long press of a touch."""
    x, y = middle_of(line_with(page, word))
    browser = page.context.new_cdp_session(page)
    finger = {"x": x, "y": y, "button": "left", "clickCount": 1}
    browser.send("Emulation.setEmitTouchEventsForMouse", {"enabled": True, "configuration": "mobile"})
    browser.send("Input.emulateTouchFromMouseEvent", {"type": "mousePressed", **finger})
    expect(page.locator(".selection-menu")).to_be_visible()
    browser.send("Input.emulateTouchFromMouseEvent", {"type": "mouseReleased", **finger})
    browser.send("Emulation.setEmitTouchEventsForMouse", {"enabled": False})


@pytest.mark.parametrize("columns", [1, 2])
def test_every_word_of_the_skim_is_there_once_in_order_and_large_enough(phone, owner, columns):
    open_desk(phone, reading_of(owner, paper_pdf(body=" ".join(NUMBERED), columns=columns)).desk_url(1))
    words = reflowed_words(phone)
    text = " ".join(word["text"] for word in words)
    assert [word["text"] for word in words if word["text"] in NUMBERED] == NUMBERED
    assert text.startswith("Gates Help Small Networks Learn")
    assert "A gate lowers the error" in text
    assert "multiplies" not in text
    assert statistics.median(word["size"] for word in words) >= 15
    assert all(0 < word["left"] < 390 for word in words)
    assert not overflows_sideways(phone)


def test_each_word_that_can_be_selected_has_its_ink_under_it(phone, owner):
    open_desk(phone, reading_of(owner).desk_url(1))
    box = line_with(phone, "efficient").bounding_box()
    picture = Image.open(io.BytesIO(phone.screenshot(scale="css"))).convert("L")
    left, top, bottom = round(box["x"]), box["y"], box["y"] + box["height"]
    assert picture.crop((left, top, left + 4, bottom)).getextrema()[0] < 150
    assert picture.crop((left - 3, top, left - 1, bottom)).getextrema()[0] > 200


def test_a_displayed_formula_keeps_its_shape(phone, owner):
    open_desk(phone, reading_of(owner, typeset(FORMULA)).desk_url(1))
    (a_x, a_y), (c_x, c_y), (mu_x, mu_y) = (middle_of(line_with(phone, sign)) for sign in "𝑎𝑐𝜇")
    assert a_y < mu_y < c_y
    assert mu_x < a_x == pytest.approx(c_x, abs=3)


def test_a_highlight_by_touch_is_stored_where_its_word_was_printed(phone, page, owner):
    reading = reading_of(owner)
    open_desk(phone, reading.desk_url(1))
    long_press(phone, "efficient")
    word, menu = line_with(phone, "efficient").bounding_box(), phone.locator(".selection-menu").bounding_box()
    assert max(menu["y"] - word["y"], word["y"] - menu["y"] - menu["height"]) > 90, "clear of the system's own menu"
    buttons = phone.locator(".selection-lead button:visible").all()
    assert min(min(button.bounding_box()[side] for side in ("width", "height")) for button in buttons) >= 44
    assert serious_axe_findings(phone) == []
    phone.get_by_role("button", name="Highlight", exact=True).tap()
    stored = wait_until(reading.highlights.first)
    assert (stored.quote, stored.kind) == ("efficient", "highlight")

    phone.get_by_role("button", name="Done").tap()
    x, y = middle_of(phone.locator(".reflowed-sheet .mark-highlight"))
    assert y == pytest.approx(word["y"] + word["height"] / 2, abs=3)
    phone.touchscreen.tap(x, y + 14)
    expect(editor_of(phone.locator("#highlight-card"), stored.slot)).to_be_visible()

    open_desk(page, f"{reading.desk_url(3)}#quote=efficient")
    printed, marked = (middle_of(page.locator(mark).first) for mark in (".mark-flash", ".mark-highlight"))
    assert marked == pytest.approx(printed, abs=12)


def test_a_highlight_from_a_wide_screen_covers_the_same_words_and_a_link_finds_it(phone, page, owner):
    reading = reading_of(owner)
    open_desk(page, reading.desk_url(1))
    select(page, "A gate lowers the error")
    page.keyboard.press("h")
    open_desk(phone, f"{reading.desk_url(1)}#place={wait_until(reading.highlights.first).pk}")
    marks = phone.locator(".reflowed-sheet .mark-highlight")
    expect(marks.first).to_be_in_viewport()
    covered = marks.evaluate_all(
        """marks => marks.flatMap((mark) => {
          const { left, right, top, bottom } = mark.getBoundingClientRect();
          return [...mark.closest(".pdf-sheet").querySelectorAll("span")].filter((span) => {
            const word = span.getBoundingClientRect();
            return word.left > left - 2 && word.left < right && word.top + 8 > top && word.top + 8 < bottom;
          }).map((span) => span.textContent);
        }).join("")"""
    )
    assert covered.strip() == reading.highlights.get().quote


def test_the_bar_takes_one_line_of_a_small_phone(phone, owner):
    phone.set_viewport_size({"width": 375, "height": 667})
    open_desk(phone, reading_of(owner).desk_url(1))
    assert phone.locator(".viewer-bar").bounding_box()["height"] < 60


def test_turning_the_phone_brings_back_the_typeset_page(phone, owner):
    open_desk(phone, reading_of(owner).desk_url(1))
    expect(phone.locator(".reflowed-sheet canvas").first).to_be_visible()
    phone.set_viewport_size({"width": 700, "height": 390})
    expect(phone.locator("[data-band] canvas").first).to_be_visible()
    expect(phone.locator(".reflowed-sheet canvas")).to_have_count(0)


@pytest.mark.corpus
@pytest.mark.parametrize(
    "name", ["ba2016-layernorm", "he2015-resnet", "ioffe2015-batchnorm", "saito2015-prc", "yang2023-medmnist"]
)
def test_a_real_skim_loses_and_doubles_no_line_and_can_be_read(phone, owner, name):
    reading = reading_of(owner, next(CORPUS.glob(f"papers*/{name}.pdf")).read_bytes())
    open_desk(phone, reading.desk_url(1))
    words = reflowed_words(phone)
    assert sum(word["size"] >= 12 for word in words) > 0.95 * len(words)

    phone.set_viewport_size({"width": 700, "height": 800})
    lines = []
    for band in phone.locator("[data-band]").all():
        band.scroll_into_view_if_needed()
        expect(band).to_have_attribute("data-drawn", "")
        lines += map(letters, band.locator(".sheet-text span").all_text_contents())
    reflowed, typeset_text = letters("".join(word["text"] for word in words)), "".join(lines)
    differing = [line for line in lines if len(line) > 30 and reflowed.count(line) != typeset_text.count(line)]
    # arXiv's stamp is left out, and so is the caption of a figure that has a thumbnail instead.
    captions = "".join(letters(one.name + one.caption) for one in reading.paper.exhibits.all())
    assert [line for line in differing if not line.startswith("arxiv") and line not in captions] == []
