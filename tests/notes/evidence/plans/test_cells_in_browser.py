"""Python in the reader's browser. Starting it takes seconds, so each test goes a long way with one."""

from http.server import BaseHTTPRequestHandler, HTTPServer

from playwright.sync_api import expect

from notes.exchange.examples.worked.building import add_example
from notes.writing.cells.models import Transcript
from tests.support.browser import editor_of, expect_saved, markdown_of, serious_axe_findings, write_in
from tests.support.making import make_reading, write
from tests.support.processes import serving_in_thread


def run(page, number):
    cell = page.locator(".cell[data-ready]:visible").nth(number)
    cell.get_by_role("button", name=f"Run cell {number + 1}").click()
    return cell


def test_the_examples_cells_give_the_known_answer_with_the_network_off(page, viewer, site):
    reading = add_example(viewer=viewer)
    Transcript.objects.all().delete()
    asked = []
    page.context.on("request", lambda request: asked.append(request.url))
    page.context.route(lambda url: url.startswith("http") and not url.startswith(site), lambda route: route.abort())
    page.goto(reading.desk_url(3))
    expect(page.locator("#experiments .cell[data-ready]")).to_have_count(2)
    assert not any("pyodide" in url for url in asked)

    page.get_by_role("button", name="Run all").click()
    first, second = page.locator("#experiments .cell-saved").all()
    expect(first).to_have_text("d = 4: variance 4.0 d = 64: variance 65.3 d = 512: variance 509.7")
    expect(second).to_contain_text("d = 512: unscaled 1.000, scaled 0.299")
    assert [url for url in asked if url.startswith("http") and not url.startswith(site)] == []

    text = reading.scope.texts.get(slot__startswith="experiment.")
    write(reading.scope, text.slot, text.body.replace("(4, 64, 512)", "(4,)", 1))
    page.reload()
    expect(first).to_contain_text("The code has changed since this ran.")
    expect(first).to_contain_text("509.7")


def test_a_teammates_cell_has_no_cookies_no_page_and_no_network(page, teammate, site):
    reached = []

    class Listener(BaseHTTPRequestHandler):
        def do_GET(self):
            reached.append(self.path)
            self.send_response(204)
            self.send_header("Access-Control-Allow-Origin", "*")
            self.end_headers()

    with serving_in_thread(HTTPServer(("127.0.0.1", 0), Listener)) as listener:
        code = f"""import js
print("origin", js.origin)
print("page", [name for name in ("document", "parent", "localStorage") if hasattr(js, name)])
for address in ("{site}/health", "http://127.0.0.1:{listener.server_port}/"):
    try:
        request = js.XMLHttpRequest.new()
        request.open("GET", address, False)
        request.send()
        print("reached", address)
    except Exception:
        print("no network")
"""
        reading = make_reading(teammate, shared=True)
        write(reading.scope, "plan.code", f"```python\n{code}```")
        page.goto(reading.desk_url(3))
        cell = run(page, 0)
        expect(cell.locator(".cell-status")).to_contain_text("Ran in your browser")
        expect(cell.locator(".cell-live")).to_have_text("origin null page [] no network no network")
    assert (reached, Transcript.objects.count()) == ([], 0)


def test_cells_share_variables_plot_fail_plainly_and_can_be_stopped(page, owner):
    reading = make_reading(owner)
    cells = [
        "x = 21",
        "plot([1, 2, 3], [1, 4, 9])\nx * 2",
        "1 / 0",
        "print('y' * 10**6)",
        "print('on')\nwhile True: pass",
    ]
    write(reading.scope, "plan.code", "\n\n".join(f"```python\n{code}\n```" for code in cells))
    page.goto(reading.desk_url(3))
    expect(run(page, 0).locator(".cell-saved")).to_contain_text("no output")
    expect(run(page, 1).locator(".cell-saved pre")).to_have_text("42")
    expect(page.locator(".cell-saved svg")).to_be_visible()
    expect(run(page, 2).locator(".cell-saved")).to_contain_text("ZeroDivisionError")
    expect(flood := run(page, 3).locator(".cell-saved")).to_contain_text("yyyy")
    assert len(flood.inner_text()) < 25_000

    endless = run(page, 4)
    expect(endless.locator(".cell-live")).to_contain_text("on")
    page.locator("summary", has_text="Mathematics").click()
    write_in(editor_of(page, "plan.mathematics"), "Still typing")
    expect_saved(editor_of(page, "plan.mathematics"))
    endless.get_by_role("button", name="Stop").click()
    expect(endless.locator(".cell-saved")).to_contain_text("Stopped")

    expect(run(page, 1).locator(".cell-status")).to_have_text("")
    expect(page.locator(".cell-saved pre").first).to_have_text("42")


def test_a_formula_is_typed_run_and_drawn_and_after_a_reload_its_second_cell_runs_alone(page, owner):
    reading = make_reading(owner)
    page.goto(reading.desk_url(3))
    page.locator(".cell[data-ready] pre").click()
    page.keyboard.type("import numpy as np\ndef norm(a):\nreturn (a - a.mean()) / a.std()\nnorm(np.array([1, 3]))")
    page.keyboard.press("Control+Enter")
    editor = editor_of(page, "plan.code")
    expect(editor.locator(".cm-content .cell-saved")).to_have_text("array([-1.,  1.])")
    editor.get_by_role("button", name="Add a cell").click()
    page.keyboard.type(
        "import matplotlib.pyplot as plt\nh = norm(np.eye(9))\nhist(h.ravel())\nscatter(h, h)\nplt.imshow(h)"
    )
    page.keyboard.press("Control+Enter")
    expect(editor.locator(".cm-content .cell-saved svg")).to_have_count(3)
    expect(editor.locator(".cm-content")).to_be_focused()
    assert serious_axe_findings(page) == []

    page.reload()
    expect(editor.locator(".cell .code-keyword").first).to_have_text("import")
    with page.expect_response(lambda response: "index=1" in (response.request.post_data or "")) as saving:
        run(page, 1)
    assert saving.value.json()["cells"][1]["html"].count("<svg") == 3

    page.locator("summary", has_text="Mathematics").click()
    step = editor_of(page, "plan.mathematics")
    write_in(step, "Does it centre?")
    step.get_by_role("button", name="Add a cell").click()
    page.keyboard.type("norm(np.array([5, 9]))")
    page.keyboard.press("Control+Enter")
    expect(step.locator(".cm-content .cell-saved")).to_have_text("array([-1.,  1.])")

    editor.get_by_text("def", exact=True).click()
    page.keyboard.press("End")
    page.keyboard.type(" oops")
    editor.locator(".cm-content").get_by_role("button", name="Run cell 2").click()
    first, second = editor.locator(".cm-content .cell-foot").all()
    expect(second).to_contain_text("Not run, because it needs cell 1, which failed.")
    expect(first).to_contain_text("Error")
    expect(second.locator("svg")).to_have_count(3)


def test_an_output_made_offline_is_saved_once_the_network_is_back(page, owner):
    reading = make_reading(owner)
    write(reading.scope, "plan.code", "```python\nx = 6\n```\n\n```python\nx * 7\n```")
    page.goto(reading.desk_url(3))
    expect(run(page, 0).locator(".cell-saved")).to_contain_text("no output")
    page.context.set_offline(True)
    cell = run(page, 1)
    expect(cell.locator(".cell-status")).to_contain_text("when you are online")
    expect(cell.locator(".cell-live")).to_have_text("42")
    page.context.set_offline(False)
    expect(cell.locator(".cell-saved")).to_have_text("42")


def test_pass_1_reaches_the_plan_without_a_reload_and_ticks_its_step(page, owner):
    reading = make_reading(owner)
    page.goto(reading.desk_url(3))
    write_in(editor_of(page, "plan.code"), "x = 1")
    step = page.locator(".plan-step", has_text="Contribution")
    expect(step.get_by_role("img", name="Written")).to_be_hidden()
    page.get_by_role("link", name="1 Skim").click()
    write_in(editor_of(page, "answer.sentence"), "Gates help.")
    page.get_by_role("link", name="3 Rebuild").click()
    expect(step.get_by_role("img", name="Written")).to_be_visible()
    step.locator("summary").click()
    expect(step.get_by_text("Gates help.")).to_be_visible()
    assert "x = 1" in markdown_of(editor_of(page, "plan.code"))
