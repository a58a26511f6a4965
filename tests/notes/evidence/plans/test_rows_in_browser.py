from playwright.sync_api import expect

from notes.evidence.plans.actions import add_hyperparameter
from tests.support.making import make_reading
from tests.support.tables import confirmed_table


def test_a_row_is_saved_as_it_changes_and_can_be_removed(page, owner):
    reading = make_reading(owner)
    add_hyperparameter(reading=reading, name="layers", value="6")
    page.goto(f"{reading.desk_url(3)}#hyperparameters")
    row = page.get_by_role("group", name="layers")
    row.get_by_label("Source").select_option("guess")
    expect(page.locator("#risks")).to_contain_text("layers")
    row.get_by_role("button", name="Remove layers").click()
    expect(
        page.locator("#hyperparameters:not(.htmx-added)").get_by_role("button", name="Put “layers” back")
    ).to_be_visible()
    page.get_by_label("Name of a new hyperparameter").fill("heads")
    page.keyboard.press("Enter")
    expect(page.get_by_role("group", name="heads")).to_be_visible()
    assert list(reading.hyperparameters.values_list("source", "removed")) == [("guess", True), ("main_text", False)]


def test_a_table_made_after_the_panel_opened_can_be_compared_with(page, owner):
    reading = make_reading(owner)
    page.goto(reading.desk_url(3))
    confirmed_table(reading=reading, text="Method,BLEU\nOurs,27.3 ± 0.3")
    page.get_by_text("Your numbers", exact=True).click()
    page.get_by_label("My number, or my runs").fill("27.2")
    page.get_by_role("button", name="Compare").click()
    expect(page.locator("#reproduced")).to_contain_text("within the spread")
    expect(page.get_by_label("My number, or my runs")).to_have_count(1)
