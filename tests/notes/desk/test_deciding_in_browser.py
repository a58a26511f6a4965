import pytest
from playwright.sync_api import expect

from notes.passes.reading import actions
from notes.passes.reading.models import Reading
from readings.papers.tags import tag_papers
from tests.support.browser import editor_of, overflows_sideways, serious_axe_findings, write_in
from tests.support.making import make_paper, make_reading


@pytest.fixture
def readings(owner):
    made = [make_reading(owner, make_paper(owner, title, abstract="An abstract.")) for title in ("A", "B", "C")]
    tag_papers(papers=[reading.paper for reading in made], names=["gates"])
    return made


def bar(page):
    return page.locator(".panel:not([hidden]) .decision")


def press_when_ready(page, key):
    expect(page.locator(f'[data-key="{key}"]:not(.panel[hidden] *, [aria-busy] *)')).to_be_enabled()
    page.keyboard.press(key)


def begin(page):
    page.goto("/?tag=gates&sort=title")
    page.keyboard.press("T")
    expect(bar(page)).to_contain_text("1 of 3")
    page.wait_for_load_state()


def reach(page, words):
    expect(page.locator("main")).to_contain_text(words)
    page.wait_for_load_state()


def marks():
    return list(Reading.objects.order_by("paper__title").values_list("cite", flat=True))


def test_triage_by_keys_keeps_what_was_just_typed_and_undoes(page, readings):
    begin(page)
    write_in(editor_of(page, "answer.sentence"), "It gates.")
    page.keyboard.press("Escape")
    for key, then in (("Y", "2 of 3"), ("N", "3 of 3"), ("U", "2 of 3"), ("M", "3 of 3"), ("N", "All 3 are decided")):
        press_when_ready(page, key)
        reach(page, then)
    assert marks() == ["must", "maybe", "no"]
    assert Reading.objects.get(pk=readings[0].pk).sentence == "It gates."
    assert serious_axe_findings(page) == []


def test_taps_that_come_before_the_next_paper_was_seen_decide_nothing(page, readings):
    # The clock stands still, so that a slow machine cannot let the taps through.
    page.add_init_script(
        """if (sessionStorage.frozen) {
          performance.now = () => 0;
          Object.defineProperty(Event.prototype, "timeStamp", { get: () => 1 });
        }"""
    )
    begin(page)
    posts = []
    page.on(
        "request", lambda request: request.method == "POST" and "/time/" not in request.url and posts.append(request)
    )
    page.evaluate("sessionStorage.frozen = 1")
    press_when_ready(page, "N")
    page.keyboard.press("N")
    reach(page, "2 of 3")
    for key in "NYdlD":
        page.keyboard.press(key)
    bar(page).get_by_role("button", name="Maybe").click(force=True)
    page.keyboard.press("J")
    reach(page, "3 of 3")
    assert (marks(), len(posts)) == (["no", "", ""], 1)


def test_outside_triage_the_reader_stays_at_the_desk(page, readings):
    page.goto(readings[0].desk_url())
    expect(page.locator(".desk[data-showing]")).to_be_visible()
    page.evaluate("window.stayed = true")
    bar(page).get_by_role("button", name="I have what I came for").dblclick()
    expect(bar(page)).to_contain_text("Done after pass 1")
    expect(page.locator('[data-tab="pass1"]')).to_contain_class("finished")
    bar(page).get_by_text("Goal: know what it is").click()
    bar(page).get_by_role("button", name="To use it").click()
    expect(bar(page)).to_contain_text("Your goal also needs pass 2.")
    press_when_ready(page, "g")
    expect(page.locator('[data-panel="pass2"] .decision')).to_contain_text("Stopping here is a success.")
    page.keyboard.press("U")
    expect(page.locator('[data-panel="pass1"]')).to_be_visible()
    expect(bar(page)).to_contain_text("Your goal also needs pass 2.")
    assert page.evaluate("window.stayed")
    assert serious_axe_findings(page) == []


def test_a_decision_that_did_not_arrive_can_be_made_again(page, readings, network):
    page.goto(readings[0].desk_url())
    network.cut_once(page, "**/drop/")
    press_when_ready(page, "D")
    expect(page.locator(".toast")).to_contain_text("that was not done")
    press_when_ready(page, "D")
    expect(bar(page)).to_contain_text("Dropped on its abstract")


def test_a_pile_goes_on_when_another_tab_changes_or_trashes_the_open_reading(page, readings):
    begin(page)
    actions.decide(reading=readings[0], number=1, decision="no_background")
    press_when_ready(page, "Y")
    expect(page.locator(".toast")).to_contain_text("changed elsewhere")
    expect(bar(page)).to_contain_text("Stopped: I lack the background")
    actions.set_reading_trashed(reading=readings[0], trashed=True)
    press_when_ready(page, "Y")
    reach(page, "2 of 3")
    assert marks() == ["", "", ""]


def test_on_a_phone_a_pile_is_decided_over_the_paper(page_of, owner, readings):
    page = page_of(owner, viewport={"width": 375, "height": 700})
    begin(page)
    expect(page.locator(".no-pdf")).to_be_visible()
    bar(page).get_by_role("button", name="Must cite").click()
    reach(page, "2 of 3")
    assert bar(page).bounding_box()["height"] < 100
    assert not overflows_sideways(page)


def test_the_key_for_triage_takes_the_ticked_papers(page, readings):
    page.goto("/?sort=title")
    for title in "BC":
        page.get_by_label(f"Tick {title}", exact=True).check()
    page.keyboard.press("T")
    expect(bar(page)).to_contain_text("1 of 2")
    assert str(readings[1].pk) in page.url


def lies_above(upper, lower):
    box = upper.bounding_box()
    return box["y"] + box["height"] <= lower.bounding_box()["y"]


@pytest.mark.parametrize("width", [1280, 375])
def test_a_message_covers_no_button_and_goes_with_the_next_attempt(page_of, owner, readings, width, network):
    page = page_of(owner, viewport={"width": width, "height": 600})
    page.goto("/")
    page.get_by_label("Tick all papers").check()
    page.get_by_placeholder("Paste arXiv").fill("1706.03762")
    page.keyboard.press("Enter")
    assert lies_above(page.locator(".toast"), page.locator("#bulk"))

    begin(page)
    network.cut_once(page, "**/decide/")
    press_when_ready(page, "g")
    assert lies_above(page.locator(".toast"), bar(page))
    press_when_ready(page, "g")
    expect(page.locator(".toast")).to_have_count(0)
