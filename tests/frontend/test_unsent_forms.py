"""What is typed in a form comes back until the server has it, and a page that is returned to shows what is saved."""

import pytest
from django.contrib.sessions.models import Session
from django.urls import reverse
from playwright.sync_api import Error, expect

from notes.evidence.plans.actions import add_hyperparameter
from notes.passes.reading.actions import choose
from tests.support.making import PASSWORD, make_paper, make_reading, write


def test_back_shows_what_is_saved_and_typing_goes_on_without_a_conflict(page, owner):
    reading = make_reading(owner)
    page.goto(reading.desk_url(1))
    editor = page.locator(".editor[data-slot='answer.sentence'][data-ready]")
    with page.expect_response("**/choice/"):
        page.locator("#prompt-category [value=theory]").locator("..").click()
    editor.get_by_role("textbox").fill("It gates.")
    expect(editor).to_have_attribute("data-version", "1")
    page.goto("/")
    write(reading.scope, "answer.sentence", "It gates well.")
    choose(reading=reading, prompt="category", choice="survey")

    page.go_back()
    expect(editor).to_contain_text("It gates well.")
    expect(page.locator("#prompt-category [value=survey]")).to_be_checked()
    editor.get_by_role("textbox").focus()
    page.keyboard.press("Control+End")
    page.keyboard.type(" Truly.")
    expect(editor).to_have_attribute("data-version", "3")
    assert reading.scope.texts.get(slot="answer.sentence").body == "It gates well. Truly."


def test_a_new_row_outlives_a_swap_a_reload_and_a_lost_network_and_is_added_once(page, owner):
    reading = make_reading(owner)
    page.goto(f"{reading.desk_url(3)}#hyperparameters")
    name, value = page.get_by_label("Name of a new hyperparameter"), page.get_by_label("Its value")
    name.fill("heads")
    value.fill("6")
    page.keyboard.press("Home")
    add_hyperparameter(reading=reading, name="layers")
    page.evaluate("() => htmx.trigger(document.body, 'hyperparameters:changed')")
    expect(page.get_by_role("group", name="layers")).to_be_visible()
    page.keyboard.type("1")
    page.reload(wait_until="networkidle")
    expect(page.locator("#toasts")).to_have_text("What you typed is back. It is not saved yet.")
    page.context.set_offline(True)
    value.press("Enter")
    expect(page.locator("#toasts")).to_have_text("The server does not answer, so that was not done.")
    page.context.set_offline(False)
    value.press("Enter")
    expect(page.get_by_role("group", name="heads")).to_be_visible()
    expect(name).to_have_value("")
    page.reload()
    expect(name).to_have_value("")
    assert list(reading.hyperparameters.values_list("name", "value")) == [("layers", ""), ("heads", "16")]


@pytest.fixture
def details(page, owner):
    """The page that edits a paper's details, with another title typed."""
    paper = make_paper(owner, "Gates")
    page.goto(reverse("papers:edit", args=[paper.pk]))
    page.locator("[name=title]").fill("Gates, corrected")
    return paper


def save(page):
    page.locator(".details-form button.primary").click()


def test_a_page_of_fields_that_met_no_server_comes_back_and_once_saved_is_forgotten(page, details):
    page.context.set_offline(True)
    with pytest.raises(Error), page.expect_navigation():
        save(page)
    page.context.set_offline(False)
    page.goto(reverse("papers:edit", args=[details.pk]))
    expect(page.locator("[name=title]")).to_have_value("Gates, corrected")
    with page.expect_navigation():
        save(page)
    details.refresh_from_db()
    assert details.title == "Gates, corrected"
    type(details).objects.update(title="Gates, by a teammate")
    page.go_back()
    expect(page.locator("[name=title]")).to_have_value("Gates, by a teammate")


def test_a_page_of_fields_comes_back_after_an_expired_login(page, details, owner):
    Session.objects.all().delete()
    save(page)
    page.locator("[name=login]").fill(owner.username)
    page.locator("[name=password]").fill(PASSWORD)
    assert PASSWORD not in page.evaluate("() => JSON.stringify([sessionStorage, localStorage])")
    page.keyboard.press("Enter")
    expect(page.locator("[name=title]")).to_have_value("Gates, corrected")


def test_a_page_that_is_opened_anew_shows_what_is_saved(page, details):
    page.goto("/")
    page.goto(reverse("papers:edit", args=[details.pk]))
    expect(page.locator("[name=title]")).to_have_value("Gates")
