"""Times the PDF's pane and the first code cell in Chromium: python -m benchmarks.browser [PDF]"""

import argparse
import shutil
import statistics
import tempfile
import time
from pathlib import Path
from random import Random

from playwright.sync_api import Page, expect, sync_playwright

from benchmarks import words
from tests.support.pdfs import paper_pdf
from tests.support.processes import Server

PASSWORD = "three passes a paper"
DRAWN = "() => document.querySelector('.desk-pane canvas') && performance.now()"
ALL_THERE = "(selectors) => selectors.every((one) => document.querySelector(one)) && performance.now()"
HIGHLIGHTS = 5000
SCROLL = """async () => {
  const canvas = document.querySelector('.desk-pane canvas');
  let pane = canvas;
  while (!/auto|scroll/.test(getComputedStyle(pane).overflowY)) pane = pane.parentElement;
  const gaps = [];
  let most = 0, last = performance.now();
  for (let frame = 0; frame < 600; frame++) {
    pane.scrollTop += frame % 100 ? 40 : pane.scrollHeight / 7;
    const now = await new Promise(requestAnimationFrame);
    gaps.push(now - last);
    last = now;
    most = Math.max(most, pane.querySelectorAll('canvas').length);
  }
  return [gaps, most];
}"""

# From the key until the frame that shows the panel has been painted.
SWITCH = """(key) => new Promise((done) => {
  const started = performance.now();
  const painted = () => requestAnimationFrame(() => setTimeout(() => done(performance.now() - started)));
  document.addEventListener('panel:shown', painted, { once: true });
  document.body.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
})"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pdf", type=Path, nargs="?", help="a paper to open in place of a typeset one of 15 pages")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, sync_playwright() as playwright:
        server.create_account("reader", PASSWORD)
        short, long = options.pdf or Path(folder, "short.pdf"), Path(folder, "long.pdf")
        if not options.pdf:
            short.write_bytes(paper_pdf(body=words.paragraph(Random(0), 600)))
        long.write_bytes(paper_pdf("A Very Long Book", body=words.paragraph(Random(1), 22_000)))
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page(base_url=server.url)
        page.goto("/")
        page.fill("[name=login]", "reader")
        page.fill("[name=password]", PASSWORD)
        page.keyboard.press("Enter")
        server.run("add", short)
        first, *later = (open_newest(page) for _ in range(6))
        print(f"From the click to the first page: {first:.2f} s at first, then {statistics.median(later):.2f} s")
        open_with_many_highlights(server, page)
        server.run("add", long)
        open_newest(page)
        page.get_by_role("button", name="Whole paper").click()
        page.wait_for_timeout(1000)
        gaps, canvases = page.evaluate(SCROLL)
        slow = statistics.quantiles(gaps, n=20)[-1]
        print(f"Scrolling 500 pages: {statistics.median(gaps):.0f} ms a frame, 95% {slow:.0f} ms; {canvases} canvases")
        page.goto("/examples/")
        page.get_by_role("button", name="See a worked example").click()
        example = page.url
        time_the_tabs(page, f"{example}pass/1/")
        page.goto(f"{example}pass/3/")
        page.wait_for_timeout(2000)
        print("The example's first cell: {:.1f} s, and again {:.1f} s".format(*(run_cell(page) for _ in range(2))))


def open_newest(page: Page) -> float:
    page.goto("/")
    page.wait_for_timeout(1000)
    page.locator(".row-tools a").first.click()
    return page.wait_for_function(DRAWN).json_value() / 1000


def time_the_tabs(page: Page, desk: str) -> None:
    names = {"2": "Evidence", "3": "Rebuild", "4": "Summary", "5": "Notes", "1": "Skim"}
    visits = []
    for _ in range(5):
        page.goto(desk)
        # Offline, the example has a PDF only if its own paper was the one given.
        page.wait_for_selector(".desk-pane :is(canvas, .no-pdf)")
        visits.append([switch(page, key) for key in [*names, *names]])
    times = [statistics.median(each) for each in zip(*visits, strict=True)]
    for name, first, again in zip(names.values(), times, times[len(names) :], strict=False):
        print(f"To the {name} tab: {first:.0f} ms at first, then {again:.0f} ms")


def switch(page: Page, key: str) -> float:
    page.wait_for_timeout(700)
    return float(page.evaluate(SWITCH, key))


def open_with_many_highlights(server: Server, page: Page) -> None:
    """Marks the paper that is open, and times each of its pages until it is drawn and lists what was marked."""
    address = page.url.partition("pass/")[0]
    server.shell(
        "from notes.passes.reading.models import Reading; from tests.support.many_highlights import mark_many;"
        f"mark_many(Reading.objects.get(pk='{address.split('/')[-2]}'), {HIGHLIGHTS})"
    )
    # Pass 2 opens on the gallery, which has no marks to wait for.
    for name, path, awaited in [
        ("pass 1", "pass/1/", [".mark-highlight"]),
        ("pass 2", "pass/2/", ["#viewer[data-state=ready]", ".ledger-group"]),
        ("pass 3", "pass/3/", [".mark-highlight", ".ledger-entry"]),
        ("the paper's page", "", [".ledger-group"]),
    ]:
        seconds, sizes = [], []
        for _ in range(5):
            page.goto("about:blank")
            page.wait_for_timeout(500)
            response = page.goto(address + path, wait_until="commit")
            seconds.append(page.wait_for_function(ALL_THERE, arg=awaited).json_value() / 1000)
            sizes.append(len(response.body()) if response else 0)
        print(f"With {HIGHLIGHTS:,} highlights, {name}: {statistics.median(seconds):.2f} s, {max(sizes) // 1000} kB")


def run_cell(page: Page) -> float:
    started = time.perf_counter()
    with page.expect_response("**/cells/experiment*/"):
        page.locator("#experiments").get_by_role("button", name="Run cell 1").click()
    seconds = time.perf_counter() - started
    expect(page.locator("#experiments .cell-status").first).to_have_text("")
    return seconds


if __name__ == "__main__":
    main()
