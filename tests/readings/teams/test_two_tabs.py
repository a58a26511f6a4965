"""One tab shows my own library while another switches to the lab, where everything starts shared."""

import pytest
from playwright.sync_api import expect

from readings.papers.models import Paper
from readings.teams.libraries import create_library, switch_to
from readings.teams.models import Membership, Scope
from tests.support.browser import overflows_sideways, serious_axe_findings
from tests.support.making import make_paper, make_reading
from tests.support.pdfs import paper_pdf

DROP = """bytes => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], "dropped.pdf"));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def header(page):
    return page.locator(".library-menu summary")


def switch_in_another_tab(page, name):
    other = page.context.new_page()
    other.goto("/")
    header(other).click()
    other.get_by_role("button", name=name).click()
    expect(header(other)).to_have_text(name)


def make_library_in_another_tab(page, name):
    other = page.context.new_page()
    other.goto("/libraries/")
    other.get_by_label("Name of the new library").fill(name)
    other.get_by_role("button", name="Create").click()
    expect(header(other)).to_have_text(name)


def paste(page, text):
    page.locator("#add-box[data-ready] textarea").fill(text)
    page.keyboard.press("Enter")


@pytest.fixture
def lab(page, owner, library):
    made = create_library(user=owner, name="Lab")
    made.memberships.update(shares_by_default=True)
    make_paper(owner, "Gates of the Lab")
    switch_to(user=owner, library=library)
    return made


@pytest.mark.parametrize("other_tab", ["switches", "makes the second library"])
def test_a_tab_stays_in_its_library(page, owner, library, other_tab, request):
    make_paper(owner, "Gates of My Own")
    if other_tab == "switches":
        request.getfixturevalue("lab")
    page.goto("/")
    (switch_in_another_tab if other_tab == "switches" else make_library_in_another_tab)(page, "Lab")

    paste(page, "1706.03762")
    expect(page.locator("#shelf")).to_contain_text("1706.03762")
    page.wait_for_selector("#add-box[data-ready]:not(.htmx-request)")
    page.evaluate(DROP, list(paper_pdf()))
    expect(page.locator("#shelf .papers li")).to_have_count(2)
    page.locator(".search-box input").fill("gates")
    expect(page.locator("a.hit")).to_have_count(1)
    expect(page.locator("a.hit")).to_contain_text("Gates of My Own")
    assert Paper.objects.filter(library=library).count() == 3

    page.reload()
    expect(header(page)).to_have_text(library.name)
    page.get_by_role("link", name="Notes", exact=True).click()
    page.get_by_role("link", name="New note").first.click()
    page.get_by_label("Title").fill("For my eyes")
    page.get_by_role("button", name="Create the note").click()
    page.wait_for_url("**/notes/*-*/")
    note = Scope.objects.get(kind="note")
    assert (note.library, note.shared) == (library, False)
    for _ in range(3):
        expect(header(page)).to_have_text(library.name)
        page.go_back()
    expect(header(page)).to_have_text(library.name)

    fresh = page.context.new_page()
    fresh.goto("/")
    expect(header(fresh)).to_have_text("Lab")


def test_a_form_and_links_from_before_the_second_library_stay_in_the_first(page, library):
    listing = page.context.new_page()
    listing.goto("/notes/")
    page.goto("/notes/new/")
    make_library_in_another_tab(page, "Lab")
    page.get_by_label("Title").fill("For my eyes")
    page.get_by_role("button", name="Create the note").click()
    page.wait_for_url("**/notes/*-*/")
    assert Scope.objects.get().library == library
    listing.get_by_role("link", name="New note").first.click()
    listing.wait_for_url("**/notes/new/")
    expect(header(listing)).to_have_text(library.name)


def test_a_desk_stands_in_its_papers_library(page, owner, library, lab):
    reading = make_reading(owner, make_paper(owner, "Gates of My Own"))
    switch_to(user=owner, library=lab)
    page.set_viewport_size({"width": 375, "height": 700})
    page.goto(reading.desk_url())
    expect(page.get_by_role("banner")).to_contain_text(library.name)
    assert (serious_axe_findings(page), overflows_sideways(page)) == ([], False)
    page.get_by_role("link", name="Dashboard").click()
    expect(header(page)).to_have_text(library.name)


def test_a_tab_of_a_library_that_i_was_removed_from_adds_nothing_and_keeps_my_words(page_of, teammate, library):
    page = page_of(teammate)
    page.goto("/")
    Membership.objects.filter(user=teammate, library=library).delete()
    paste(page, "1706.03762")
    expect(page.get_by_role("status").last).to_contain_text("a library that you are not in")
    expect(page.locator("#add-items")).to_have_value("1706.03762")
    assert not Paper.objects.exists()
