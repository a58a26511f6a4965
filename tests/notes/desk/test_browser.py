from io import BytesIO

from playwright.sync_api import expect

from readings.papers.intake.new_papers import add_pdf
from readings.teams.access import Viewer
from tests.support.making import make_reading, work_off
from tests.support.pdfs import paper_pdf


def test_the_timer_nudges_once_and_pauses_when_the_reader_is_away(page, owner):
    reading = make_reading(owner)
    reading.passes.create(number=1, seconds=598)
    page.clock.install(time=0)
    page.clock.pause_at(1)
    page.goto(reading.desk_url())
    clock = page.locator("[data-clock]:visible")
    expect(clock).to_have_text("9:58")
    page.clock.run_for(3_000)
    expect(page.locator(".toast", has_text="Is it time to decide?")).to_have_count(1)
    page.clock.run_for("10:00")
    expect(clock).to_have_text("13:57")
    expect(page.locator(".toast", has_text="Is it time to decide?")).to_have_count(0)


def test_an_open_desk_takes_the_title_that_the_file_gives(page, owner):
    added = add_pdf(viewer=Viewer.of(owner), content=BytesIO(paper_pdf("Gates Help Small Networks")), name="scan7.pdf")
    page.goto(make_reading(owner, added.paper).desk_url())
    heading = page.locator(".desk-bar h1")
    expect(heading).to_contain_text("scan7")
    work_off()
    expect(heading).to_have_text("Gates Help Small Networks")
    expect(page).to_have_title("Pass 1: Gates Help Small Networks · threepass")
    expect(page.locator(".desk-pane canvas").first).to_be_visible()
