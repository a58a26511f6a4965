"""No word is lost, as a writer meets it in the browser."""

from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from notes.writing.texts.models import Revision, Text
from tests.support.browser import expect_markdown, input_of, serious_axe_findings, write_in
from tests.support.making import PASSWORD, make_reading
from tests.support.processes import Server


class Answer:
    """The editor of the one sentence, at the desk."""

    def __init__(self, page):
        self.editor = page.locator('.editor[data-slot="answer.sentence"][data-ready]')
        self.input, self.status = input_of(self.editor), self.editor.locator(".editor-status")

    def type(self, words):
        write_in(self.editor, words)


def desk_of(reading):
    return f"{reading.desk_url(1)}#prompt-sentence"


def sign_in(page):
    page.locator("[name=login]").fill("owner")
    page.locator("[name=password]").fill(PASSWORD)
    page.locator("[name=password]").press("Enter")
    expect(page.locator("[name=password]")).to_have_count(0)


def test_two_tabs_on_one_answer(page, owner, network):
    url = desk_of(make_reading(owner, sentence="It gates"))
    other = page.context.new_page()
    first, second = Answer(page), Answer(other)
    for tab in (page, other):
        tab.goto(url)
        expect_markdown(Answer(tab).editor, "It gates")

    network.cut(other, "**/version/")  # Or it would catch up before its writer types.
    first.type(" every $k$-th unit, by $\\frac{1$.")
    expect(first.status).to_have_text("Saved")
    first.input.press("Escape")
    expect(first.editor.locator(".editor-view .katex")).to_be_visible()
    expect(first.editor.locator(".editor-view .math-rejected")).to_contain_text("\\frac{1")

    second.type(" nothing.")
    expect(second.editor.locator("[data-side=mine]")).to_have_text("It gates nothing.")
    expect(second.editor.locator("[data-side=theirs]")).to_contain_text("every $k$-th unit")
    assert serious_axe_findings(other) == []
    other.reload()
    second.editor.get_by_role("button", name="Keep this one").click()
    expect(second.status).to_have_text("Saved")
    assert Text.objects.get().body == "It gates nothing."

    second.editor.get_by_role("link", name="History").click()
    other.locator(".revisions > li", has_text="-th unit").last.get_by_role("button", name="Restore").click()
    expect_markdown(second.editor, "It gates every $k$-th unit, by $\\frac{1$.")
    assert Revision.objects.filter(body="It gates nothing.", conflicting=True).count() == 1


def test_an_expired_login(page, owner):
    page.goto(desk_of(make_reading(owner)))
    answer = Answer(page)
    answer.type("Written before,")
    expect(answer.status).to_have_text("Saved")
    Session.objects.all().delete()

    answer.type(" and after.")
    expect(answer.status).to_contain_text("Your login has expired. Your words are kept in this browser")
    expect(answer.editor.get_by_role("link", name="Sign in again")).to_be_visible()
    page.reload()
    sign_in(page)
    expect_markdown(answer.editor, "Written before, and after.")
    expect(answer.status).to_have_text("Saved")
    assert Text.objects.get().body == "Written before, and after."


SET_UP = f"""
from readings.teams.models import User
from tests.support.making import make_reading
print(make_reading(User.objects.create_user("owner", password="{PASSWORD}")).desk_url(1))
"""


def test_a_server_killed_mid_sentence(new_page, tmp_path):
    with Server(tmp_path) as server:
        url = f"{server.shell(SET_UP)}#prompt-sentence"
        page = new_page(server.url, strict=False)
        page.goto(url)
        sign_in(page)
        answer = Answer(page)
        answer.type("The first half")
        expect(answer.status).to_have_text("Saved")

        server.kill()
        answer.type(" and the second.")
        expect(answer.status).to_contain_text("Offline. Your words are kept in this browser")
        context = page.context
        page.close()
        server.start()

        page = context.new_page()
        page.goto(url)
        expect(Answer(page).status).to_have_text("Saved")
        page.evaluate("() => localStorage.clear()")
        page.reload()
        expect_markdown(Answer(page).editor, "The first half and the second.")
