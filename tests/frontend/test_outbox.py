"""A value that is set reaches the server, whatever happens in between, or the reader is told why not."""

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from notes.evidence.plans.actions import add_hyperparameter
from notes.exchange.examples.worked.building import add_example
from notes.passes.reading.actions import choose
from tests.support.browser import serious_axe_findings
from tests.support.making import make_reading

CHOICE = "**/choice/"


@pytest.fixture
def reading(owner):
    return make_reading(owner)


def option(page, prompt, value):
    return page.locator(f"#prompt-{prompt} input[type=radio][value={value}]")


def pick(page, prompt, value):
    option(page, prompt, value).dispatch_event("click")


def choices_of(reading):
    return dict(reading.answers.values_list("prompt", "choice"))


def wait_until_sent(page):
    page.wait_for_function("() => !Object.keys(localStorage).some((key) => key.startsWith('threepass:outbox:'))")
    expect(page.locator("#outbox span")).to_be_empty()


def sign_in(page, client):
    session = client.cookies["sessionid"]
    page.context.add_cookies([{"name": session.key, "value": session.value, "url": page.url.split("/readings")[0]}])


def test_choices_made_offline_wait_and_the_latest_is_sent(page, reading):
    page.goto(reading.desk_url(1), wait_until="networkidle")
    page.context.set_offline(True)
    pick(page, "category", "theory")
    expect(page.locator("#outbox")).to_contain_text("Offline. 1 change waits in this browser.")
    pick(page, "clarity", "uneven")
    pick(page, "category", "survey")
    expect(page.locator("#outbox")).to_contain_text("Offline. 2 changes wait in this browser.")
    expect(page.locator("#outbox")).to_be_in_viewport()
    assert (choices_of(reading), serious_axe_findings(page)) == ({}, [])
    page.context.set_offline(False)
    wait_until_sent(page)
    assert choices_of(reading) == {"category": "survey", "clarity": "uneven"}


def test_a_waiting_choice_shows_after_a_reload_and_any_page_sends_it(page, reading):
    page.route(CHOICE, lambda route: route.fulfill(status=502))
    page.goto(reading.desk_url(1))
    pick(page, "category", "theory")
    expect(page.locator("#outbox")).to_contain_text("1 change waits")
    page.reload()
    expect(option(page, "category", "theory")).to_be_checked()
    expect(page.locator("#outbox")).to_contain_text("1 change waits")
    other = page.context.new_page()
    page.close()
    other.goto("/")
    wait_until_sent(other)
    assert choices_of(reading) == {"category": "theory"}


def test_a_change_waits_for_its_own_account_to_sign_in_again(page, reading, owner, teammate, client_of):
    page.goto(reading.desk_url(1))
    Session.objects.all().delete()
    pick(page, "category", "theory")
    expect(page.locator("#outbox")).to_contain_text("Your login has expired. 1 change waits in this browser.")
    expect(page.locator("#outbox").get_by_role("link", name="Sign in again")).to_be_visible()
    sign_in(page, client_of(teammate))
    with page.expect_response(CHOICE) as answer:
        pick(page, "clarity", "uneven")
    assert answer.value.status == 401
    sign_in(page, client_of(owner))
    wait_until_sent(page)
    assert choices_of(reading) == {"category": "theory", "clarity": "uneven"}


def test_a_refusal_puts_back_the_last_saved_choice_in_every_tab(page, reading):
    choose(reading=reading, prompt="category", choice="theory")
    other = page.context.new_page()
    for each in other, page:
        each.goto(reading.desk_url(1))
    pick(page, "category", "survey")
    expect(option(other, "category", "survey")).to_be_checked()
    wait_until_sent(page)
    reading.scope.delete()
    pick(page, "category", "system")
    expect(page.locator("#toasts")).to_contain_text("Not saved. That is no longer there")
    for each in other, page:
        expect(option(each, "category", "survey")).to_be_checked()
    wait_until_sent(page)


def test_a_change_that_the_server_keeps_failing_on_can_be_discarded(page, reading):
    page.route(
        CHOICE, lambda route: route.fulfill(status=500) if "theory" in route.request.post_data else route.fallback()
    )
    page.goto(reading.desk_url(1))
    pick(page, "category", "theory")
    pick(page, "clarity", "uneven")
    expect(page.locator("#outbox")).to_contain_text("The server could not save a change. 2 changes wait")
    page.get_by_role("button", name="Discard it").click()
    wait_until_sent(page)
    expect(option(page, "category", "theory")).not_to_be_checked()
    assert choices_of(reading) == {"clarity": "uneven"}


def test_a_row_being_typed_in_outlives_a_swap_and_a_reload(page, reading):
    row = add_hyperparameter(reading=reading, name="layers", value="6")
    page.goto(f"{reading.desk_url(3)}#hyperparameters")
    value = page.get_by_role("group", name="layers").get_by_label("Value")
    value.fill("24")
    page.keyboard.press("Home")
    add_hyperparameter(reading=reading, name="heads")
    page.evaluate("() => htmx.trigger(document.body, 'hyperparameters:changed')")
    expect(page.get_by_role("group", name="heads")).to_be_visible()
    page.keyboard.type("10")
    expect(value).to_have_value("1024")
    page.reload()
    wait_until_sent(page)
    expect(value).to_have_value("1024")
    row.refresh_from_db()
    assert row.value == "1024"


def test_what_i_ran_elsewhere_waits_and_a_refused_link_stays_to_be_mended(page, viewer):
    reading = add_example(viewer=viewer)
    page.goto(reading.desk_url(3), wait_until="networkidle")
    page.get_by_text("I ran it elsewhere").click()
    page.context.set_offline(True)
    page.get_by_label("Link to my repository").fill("my laptop")
    page.get_by_label("Its output").fill("variance 4.0\nvariance 65.3")
    expect(page.locator("#outbox")).to_contain_text("2 changes wait")
    page.context.set_offline(False)
    wait_until_sent(page)
    expect(page.locator("#toasts")).to_contain_text("Not saved.")
    expect(page.get_by_label("Link to my repository")).to_have_value("my laptop")
    expect(page.get_by_label("Link to my repository")).to_have_attribute("aria-invalid", "true")
    assert reading.experiments.get().pasted_output == "variance 4.0\nvariance 65.3"


def test_a_button_that_is_pressed_offline_shows_it(page, viewer):
    reading = add_example(viewer=viewer)
    claim = reading.highlights.get(to_check=True)
    page.goto(f"{reading.desk_url(2)}#ledger", wait_until="networkidle")
    button = page.locator(f"#ledger [name=to_check][hx-post*='{claim.pk}']")
    page.context.set_offline(True)
    for pressed in "false", "true", "false":
        button.dispatch_event("click")
        expect(button).to_have_attribute("aria-pressed", pressed)
    expect(page.locator("#outbox")).to_contain_text("1 change waits")
    page.context.set_offline(False)
    wait_until_sent(page)
    claim.refresh_from_db()
    assert not claim.to_check
