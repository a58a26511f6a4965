"""Chromium against the real WSGI application, served from a thread of the test process."""

import os
import re
import shutil
import threading
from pathlib import Path

import pytest
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.test import Client
from playwright.sync_api import Error, expect, sync_playwright
from waitress import create_server

from tests.support.network import keep_intercepting
from tests.support.processes import wait_until

ROOT = Path(__file__).resolve().parents[2]
PATIENCE_MS = 60_000
QUIET_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


class Gate:
    """Lets requests reach the application only during a test, so that none runs while the tables are emptied."""

    def __init__(self):
        self.application = None
        self.running = 0
        self.changed = threading.Condition()

    def __call__(self, environ, start_response):
        with self.changed:
            application = self.application
            self.running += 1
        try:
            if application is None:
                start_response("503 Service Unavailable", [])
                return [b""]
            response = application(environ, start_response)
            try:
                return [b"".join(response)]
            finally:
                response.close()
        finally:
            with self.changed:
                self.running -= 1
                self.changed.notify_all()

    def shut(self):
        with self.changed:
            self.application = None
            self.changed.wait_for(lambda: self.running == 0)


@pytest.fixture(scope="session")
def gated_server():
    gate = Gate()
    server = create_server(gate, host="127.0.0.1", port=0, threads=6)
    threading.Thread(target=server.run, daemon=True).start()
    return gate, f"http://127.0.0.1:{server.effective_port}"


@pytest.fixture
def site(gated_server, transactional_db):
    """The address of the running product."""
    gate, url = gated_server
    gate.application = WSGIHandler()
    yield url
    gate.shut()


@pytest.fixture(scope="session")
def browser():
    expect.set_options(timeout=PATIENCE_MS)
    # The whole browser builds a window for each context, even when headless, which takes a second.
    program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    with sync_playwright() as playwright:
        try:
            chromium = playwright.chromium.launch(executable_path=program, args=QUIET_FLAGS)
        except Error:
            if program or os.environ.get("CI"):
                raise
            pytest.skip("BROWSER TESTS SKIPPED: install Chromium, or run `playwright install chromium`")
        yield chromium
        chromium.close()


@pytest.fixture
def new_page(browser, request):
    """Opens pages, each in a context of its own. A script error or a breach of the CSP fails the test."""
    contexts, errors = [], []

    def on_console(message):
        if "Content Security Policy" in message.text and message.type == "error":
            errors.append(message.text)

    def on_error(error):
        # Leaving a page while it still loads a module aborts that, which is no fault.
        if not error.message.startswith("Failed to fetch dynamically imported module"):
            errors.append(error.stack or error.message)

    def open_one(base_url, *, strict=True, **options):
        context = browser.new_context(base_url=base_url, **{"viewport": {"width": 1400, "height": 900}} | options)
        context.set_default_timeout(PATIENCE_MS)
        if "network" in request.fixturenames:
            keep_intercepting(context)
        contexts.append(context)
        page = context.new_page()
        if strict:
            page.on("pageerror", on_error)
            page.on("console", on_console)
        return page

    failed_before = request.session.testsfailed
    yield open_one
    for number, context in enumerate(contexts):
        if request.session.testsfailed > failed_before and context.pages:
            name = re.sub(r"\W+", "-", request.node.name)
            context.pages[-1].screenshot(path=ROOT / "test-results" / f"{name}-{number}.png")
        context.close()
    assert errors == []


@pytest.fixture
def page_of(site, new_page):
    def signed_in(user, **options):
        client = Client()
        client.force_login(user)
        page = new_page(site, **options)
        session = client.cookies[settings.SESSION_COOKIE_NAME]
        page.context.add_cookies([{"name": session.key, "value": session.value, "url": site}])
        return page

    return signed_in


@pytest.fixture
def page(page_of, owner):
    return page_of(owner)


def is_at_rest(page):
    """No button waits to take a decision, and nothing fades. Endless animations do not count."""
    return page.evaluate("""() => !document.querySelector("[data-deciding][aria-busy], [data-deciding] [aria-disabled]")
        && !document.getAnimations().some(
            each => each.playState === "running" && Number.isFinite(each.effect.getComputedTiming().endTime))""")


def serious_axe_findings(page):
    """What axe holds against the page, as "rule: element" lines. It misjudges colours that change while it looks."""
    wait_until(lambda: is_at_rest(page))
    page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text())
    violations = page.evaluate("() => axe.run({iframes: false, resultTypes: ['violations']})")["violations"]
    return [
        f"{violation['id']}: {node['html'][:160]}"
        for violation in violations
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]


def overflows_sideways(page):
    return page.evaluate("() => document.documentElement.scrollWidth > document.documentElement.clientWidth")


def editor_of(within, slot):
    """The editor of that slot which is in view, in a page or a part of one."""
    return within.locator(f'.editor[data-slot="{slot}"][data-ready]:visible')


def input_of(editor):
    """What takes the keys: a textarea until the editor is first used, and then CodeMirror."""
    return editor.locator(".editor-input :is(textarea, .cm-content)")


def write_in(editor, markdown, *, replace=False):
    """Adds to the end of an editor's text, or replaces the text. The editor keeps the focus."""
    input_of(editor).focus()
    expect(editor.locator(".cm-content")).to_be_focused()
    editor.page.keyboard.press("Control+a" if replace else "Control+End")
    editor.page.keyboard.insert_text(markdown)


def markdown_of(editor):
    """The source as it stands, which chips and typeset formulas hide from the eye."""
    return editor.evaluate("editor => editor.markdown")


def expect_markdown(editor, markdown):
    expect(editor).to_have_js_property("markdown", markdown)


def expect_saved(editor):
    expect(editor.locator(".editor-status")).to_have_text("Saved")
