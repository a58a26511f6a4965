"""Steps in the PDF's pane that several files of browser tests take."""

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 390, "height": 800}, "device_scale_factor": 2, "has_touch": True, "is_mobile": True}


def open_desk(page, url):
    page.goto(url)
    expect(page.locator("#viewer")).to_have_attribute("data-state", "ready")


def line_with(page, words):
    line = page.locator("[data-view]:not([hidden]) .sheet-text span", has_text=words).first
    line.scroll_into_view_if_needed()
    return line


def select(page, words):
    line_with(page, words).select_text()
    expect(page.locator(".selection-menu")).to_be_visible()


def reflowed_words(page):
    """Each word of the narrow skim, with its type's size in CSS pixels and its left edge."""
    words = []
    for sheet in page.locator(".reflowed-sheet").all():
        sheet.evaluate("sheet => sheet.scrollIntoView()")
        expect(sheet.locator("canvas")).to_be_visible()
        # A span is as high as its line, which is 1.15 times its type.
        words += sheet.locator("span").evaluate_all(
            """spans => spans.map((span) => ({
              text: span.textContent.trim(),
              size: parseFloat(getComputedStyle(span).fontSize) / 1.15,
              left: span.getBoundingClientRect().left,
            }))"""
        )
    return words
