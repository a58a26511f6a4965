"""A paper that LaTeX has typeset, read with and without its source."""

import re
from dataclasses import replace

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from readings.maths import read_maths
from readings.papers.models import FileMaths
from tests.support import latex
from tests.support.browser import (
    editor_of,
    expect_saved,
    markdown_of,
    overflows_sideways,
    serious_axe_findings,
    write_in,
)
from tests.support.desk import PHONE, line_with, open_desk
from tests.support.making import make_paper_with_pdf, make_reading, work_off
from tests.support.processes import wait_until

pytestmark = pytest.mark.needs("pdflatex")

SOURCE = r"""\documentclass{article}
\usepackage{amsmath,lmodern}
\newcommand{\mean}{\mu}
\begin{document}
\section{Method}
Each layer is centred before the next one reads it, and we take the mean over all of the units in that layer:
\begin{equation} \mean = \frac{1}{H} \sum_{i=1}^{H} a_i \end{equation}
where $H$ denotes the number of hidden units. The mean is then taken away from each of the summed inputs:
\begin{equation} b_i = a_i - \mean \end{equation}

We keep $b_i \leq 2^k$ throughout.

Training is as quick as before, because the sum of the $a_i$ in Eq. (1) costs little beside the products.
Values of $(2 - c)$ stay small.
\end{document}
"""
MEAN = re.compile(r"\\mu\s*= \\frac\{1\}\{H\} \\sum_\{i=1\}\^\{H\} a_i")


@pytest.fixture(scope="module")
def compiled(tmp_path_factory):
    source, pdf = latex.compiled(SOURCE, tmp_path_factory.mktemp("paper"))
    return pdf.read_bytes(), read_maths(pdf, source), read_maths(pdf)


@pytest.fixture
def maths(compiled):
    return compiled[1]


@pytest.fixture
def reading(owner, compiled, maths):
    paper = make_paper_with_pdf(owner, pdf=compiled[0])
    FileMaths.objects.update_or_create(file=paper.file, defaults={"found": maths.to_json(), "pending": False})
    return make_reading(owner, paper, shared=True)


def open_paper(page, url):
    open_desk(page, url)
    page.keyboard.press("u")
    expect(page.locator("[data-view=paper] .mark-link").first).to_be_attached()


def middle_of(page, box):
    sheet = wait_until(page.locator("[data-view=paper] .sheet-face").first.bounding_box)
    left, top, right, bottom = box
    return sheet["x"] + sheet["width"] * (left + right) / 2, sheet["y"] + sheet["height"] * (top + bottom) / 2


def click_width(page, maths):
    page.mouse.click(*middle_of(page, next(use.box for use in maths.uses if use.tex == "H")))
    card = page.get_by_role("dialog", name="What this symbol may mean")
    expect(card).to_contain_text("denotes the number of hidden units")
    return card


def test_an_equation_and_its_symbol_go_into_the_summary_while_it_is_typed(page, reading, maths, network):
    open_paper(page, reverse("desk:summary", args=[reading.pk]))
    editor = editor_of(page, "summary.body")
    page.mouse.move(*middle_of(page, maths.equations[0].box))
    page.get_by_role("button", name="Put in my note").click()
    expect(editor.locator(".katex").first).to_be_visible()
    place = wait_until(reading.highlights.first)
    assert MEAN.search(markdown_of(editor))
    assert f"their Eq. 1, [p. 1]({place.get_absolute_url()})" in markdown_of(editor)
    assert "## 3 The core idea\n\n$$" in markdown_of(editor)

    write_in(editor, f"$$\n{'x + ' * 60}y\n$$\n\n")
    expect(editor.locator(".katex").last).to_contain_text("y")
    assert editor.locator(".cm-scroller").evaluate("scroller => scroller.scrollWidth <= scroller.clientWidth")

    release = network.hold(page, "**/notation/")
    click_width(page, maths)
    assert serious_axe_findings(page) == []
    page.keyboard.press("A")
    write_in(editor, "Typed before,")
    with page.expect_response("**/notation/"):
        release()
        page.keyboard.type(" and during.")
    expect(editor).to_contain_text("the number of hidden units")
    click_width(page, maths).get_by_role("button", name="Add to Notation").click()
    expect(page.get_by_text("H is already in your summary’s Notation.")).to_be_visible()
    expect_saved(editor)
    saved = reading.scope.texts.get(slot="summary.body").body
    assert (saved.count("| $H$ | the number of hidden units |"), saved.count("Typed before, and during.")) == (1, 1)

    page.keyboard.press("Escape")
    page.keyboard.type(".")
    page.get_by_role("button", name="Put in my note").click()
    wait_until(lambda: "and during.\n\n$$" in markdown_of(editor))


def test_keys_reach_an_equation_and_the_list_shows_what_they_did(page_of, owner, reading):
    page = page_of(owner, permissions=["clipboard-read", "clipboard-write"])
    open_paper(page, reading.desk_url(3))
    page.keyboard.press(".")
    expect(page.get_by_role("group", name="Equation 1")).to_be_focused()
    page.keyboard.type("Xp*")
    expect(page.locator("#groundwork-mathematics .kept-equation .katex")).to_be_attached()
    assert MEAN.fullmatch(page.evaluate("navigator.clipboard.readText()"))
    assert [(each.kind, each.starred) for each in reading.highlights.all()] == [("later", True)]

    page.keyboard.press("Q")
    listed = page.get_by_role("article", name="Equation 1")
    expect(listed.locator(".gallery-mentions .katex")).to_have_count(1)
    expect(page.get_by_role("article", name="Equation 2").locator(".gallery-mentions")).to_have_count(0)
    expect(listed.locator("[aria-pressed=true]")).to_have_count(2)
    listed.locator("[data-shown] [data-symbol]", has_text=re.compile("^H$")).first.click()
    assert serious_axe_findings(page) == []
    page.keyboard.press("G")
    expect(page.locator("[data-view=paper] .mark-flash").first).to_be_in_viewport()
    page.keyboard.press("?")
    assert set(".,QSXGA") <= set(page.locator("#keys dt").all_inner_texts())


def test_a_quotation_has_its_formulas_and_a_range_of_equations_can_be_pinned(page, reading, maths):
    in_a_range = tuple(replace(each, mentions=maths.equations[0].mentions) for each in maths.equations)
    FileMaths.objects.update(found=replace(maths, equations=in_a_range).to_json())
    open_paper(page, reading.desk_url(1))
    page.mouse.move(*middle_of(page, maths.equations[0].mentions[0].boxes[0]))
    page.locator(".pdf-preview").get_by_role("button", name="Pin").click()
    expect(page.locator(".pin-name")).to_have_text("Equations 1–2")
    expect(page.locator(".pin-body .katex")).to_have_count(2)

    ends = [line_with(page, words).element_handle() for words in ("We keep", "throughout.")]
    page.evaluate("([first, last]) => getSelection().setBaseAndExtent(first, 0, last, 1)", ends)
    page.get_by_role("button", name="Quote").click()
    editor = editor_of(page, "answer.sentence")
    expect(editor).to_have_js_property("markdown", wait_until(lambda: quotation_of(reading)))


def quotation_of(reading):
    place = reading.highlights.first()
    return place and rf"“We keep $b_i \leq 2^k$ throughout.” ([p. 1]({place.get_absolute_url()}))"


def test_without_a_source_a_tap_offers_the_picture(page_of, owner, reading, compiled):
    FileMaths.objects.update(found=compiled[2].to_json())
    page = page_of(owner, **PHONE)
    open_paper(page, reading.desk_url(1) + "#page=1")
    page.touchscreen.tap(*middle_of(page, compiled[2].equations[1].box))
    bar = page.get_by_role("group", name="Equation 2")
    expect(bar).to_contain_text("No TeX: the paper’s source is not here.")
    expect(bar.get_by_role("button", name="Copy as TeX")).to_have_count(0)
    assert not overflows_sideways(page)
    bar.get_by_role("button", name="Put its picture in my note").tap()
    wait_until(lambda: reading.scope.texts.filter(slot="scratch.body", body__contains="![Equation 2").exists())


def test_a_guest_can_copy_and_look_up_but_not_write(page_of, guest, reading, maths):
    page = page_of(guest)
    open_paper(page, reading.desk_url(3))
    expect(click_width(page, maths).get_by_role("button")).to_have_text([re.compile("Go to p. 1")])
    expect(page.get_by_role("group", name="Equation 1").get_by_role("button")).to_have_text([re.compile("Copy as TeX")])


def test_a_source_that_is_uploaded_at_the_desk_gives_the_list_its_tex(page, reading, compiled):
    FileMaths.objects.update(found={}, pending=True)
    open_desk(page, reading.desk_url(3))
    page.keyboard.press(".")
    expect(page.get_by_text("The paper’s maths is still being read.")).to_be_visible()
    FileMaths.objects.update(found=compiled[2].to_json(), pending=False)
    open_paper(page, reading.desk_url(3))
    page.keyboard.press("Q")
    expect(page.get_by_role("img", name="Equation 1, as the page prints it")).to_be_visible()
    upload = {"name": "paper.tex", "mimeType": "text/x-tex", "buffer": SOURCE.encode()}
    page.get_by_label("Upload a source").set_input_files(upload)
    expect(page.locator(".source-line")).to_contain_text("Reading")
    work_off()
    expect(page.locator("[data-shown] .katex")).to_have_count(2)
