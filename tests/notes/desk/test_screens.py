"""The main screens, filled by the worked example, on a phone in the dark: nothing serious for axe, nothing cut off."""

from django.urls import reverse
from playwright.sync_api import expect

from notes.exchange.examples.worked.building import add_example
from tests.support.browser import overflows_sideways, serious_axe_findings
from tests.support.making import give_pdf, make_reading


def test_screens_are_accessible_narrow_and_dark(page_of, owner, viewer):
    example, other = add_example(viewer=viewer), make_reading(owner, sentence="It gates.")
    give_pdf(example.paper)
    both = {"paper": [example.paper_id, other.paper_id]}
    screens = {
        "/": "#add-box[data-ready]",
        example.get_absolute_url(): "#plan",
        example.desk_url(3): ".desk-pane canvas",
        reverse("comparison:compare", query=both): ".results-plot",
        reverse("exports:choose", query={"paper": example.paper_id}): ".offers",
        reverse("imports:start"): ".file-button",
        reverse("papers:edit", args=[example.paper_id]): ".details-form",
    }
    page = page_of(owner, viewport={"width": 375, "height": 760}, color_scheme="dark")
    for url, last_to_arrive in screens.items():
        page.goto(url)
        expect(page.locator(last_to_arrive).first).to_be_attached()
        expect(page.locator(".htmx-request, .htmx-added, .math:not([data-tex])")).to_have_count(0)
        assert (url, serious_axe_findings(page), overflows_sideways(page)) == (url, [], False)
