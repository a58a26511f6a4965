"""Wide tables and long formulas, printed on A4 and shown at 375 px."""

import re
import subprocess
from html import unescape
from itertools import combinations

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from notes.writing.free_notes.actions import create_note
from tests.support.browser import overflows_sideways
from tests.support.making import make_paper, make_reading, write
from tests.support.tables import confirmed_table

TASKS = ["Entailment-(m/mm)", "Paraphrase", "Inference", "Sentiment-B", "Acceptability", "Similarity", "Coreference"]
TASKS += ["Comprehension", "Retrieval", "Average"]
METHODS = ["Pre-Transformer", "BiRecurrent+Attention", "Bidirectional-Large"]
SCORES = [[f"{50 + 10 * row + at}.{at}/{at}{row}.5" for at in range(len(TASKS))] for row in range(len(METHODS))]
ROWS = [["System", *TASKS], ["---"] * 11, *([name, *scores] for name, scores in zip(METHODS, SCORES, strict=True))]
TABLE = "\n".join(f"| {' | '.join(row)} |" for row in ROWS)
CELLS = {*TASKS, *METHODS, *(score for row in SCORES for score in row)}
SUM = " + ".join(rf"\mathrm{{term{letter}}}" for letter in "abcdefghijklmnop")
FORMULAS = rf"""$$\mathrm{{first}} + \mathrm{{second}} + \mathrm{{third}} + \mathrm{{fourth}} + x \tag{{7}}$$

$${SUM} \tag{{8}}$$

\begin{{align}} y &= {SUM} \\ z &= 0 \end{{align}}
"""


def slot_for(route):
    return "answer.contributions" if route == "desk:reading" else "summary.body"


def with_markdown(owner, route):
    reading = make_reading(owner, shared=True)
    write(reading.scope, slot_for(route), f"## 4 Results\n\n{TABLE}\n\n{FORMULAS}")
    return reverse(route, args=[reading.pk])


def with_results(owner, route):
    reading = make_reading(owner, shared=True)
    table = confirmed_table(reading=reading, text=TABLE, title="Scores")
    write(reading.scope, slot_for(route), f"## 4 Results\n\n![[results:{table.pk}]]\n\n{FORMULAS}")
    return reverse(route, args=[reading.pk])


def in_a_note(viewer, route):
    note = create_note(viewer=viewer, title="Scores")
    quoted = "\n".join(f"> {line}" for line in TABLE.splitlines())
    write(note, "note.body", f"{quoted}\n\n{FORMULAS}")
    return reverse(route, args=[note.pk])


PAGES = [
    *((make, route) for make in (with_markdown, with_results) for route in ("desk:reading", "summaries:read")),
    (with_results, "reviews:review"),
    (with_results, "exports:page"),
    (in_a_note, "desk:note"),
]


@pytest.fixture(params=PAGES, ids=lambda each: f"{each[0].__name__}-{each[1]}")
def shown(request, page, owner, viewer, tmp_path):
    make, route = request.param
    url = make(viewer if make is in_a_note else owner, route)
    if route == "exports:page":
        (tmp_path / "page.html").write_bytes(page.request.get(url).body())
        url = (tmp_path / "page.html").as_uri()
    page.goto(url, wait_until="networkidle")
    expect(page.locator(".katex-tag")).to_have_count(3)
    page.evaluate("() => document.fonts.ready")
    return page


def printed_words(page, path):
    """Each word that lies on the paper, with its page and its box."""
    page.pdf(path=path, format="A4", margin=dict.fromkeys(("left", "right", "top", "bottom"), "1cm"))
    listing = subprocess.run(["pdftotext", "-bbox", path, "-"], capture_output=True, text=True, check=True).stdout
    word = re.compile(r'<word xMin="(.+?)" yMin="(.+?)" xMax="(.+?)" yMax="(.+?)">(.*?)</word>')
    return [
        (unescape(found[5]), number, *map(float, found.groups()[:4]))
        for number, sheet in enumerate(listing.split("<page"))
        for found in word.finditer(sheet)
    ]


def overlap(one, other):
    (_, page, left, top, right, bottom), (_, page2, left2, top2, right2, bottom2) = one, other
    across, down = min(right, right2) - max(left, left2), min(bottom, bottom2) - max(top, top2)
    return page == page2 and across > 1 and down > min(bottom - top, bottom2 - top2) / 2


@pytest.mark.needs("pdftotext")
def test_on_a4_every_cell_and_term_is_printed_whole_and_nothing_over_another(shown, tmp_path):
    words = printed_words(shown, tmp_path / "printed.pdf")
    assert CELLS | {"termp", "(7)", "(8)", "(1)", "(2)"} <= {word for word, *_ in words}
    assert [(one[0], other[0]) for one, other in combinations(words, 2) if overlap(one, other)] == []


# What is on more than one line, cannot be scrolled to, or lies under a formula's number.
FAULTS = """() => {
  const faults = [];
  for (const cell of document.querySelectorAll("th, td")) {
    const first = document.createTreeWalker(cell, NodeFilter.SHOW_TEXT).nextNode();
    if (!first || !cell.checkVisibility()) continue;
    const word = new Range();
    word.setStart(first, 0);
    word.setEnd(first, first.data.search(/\\s|$/));
    if (new Set([...word.getClientRects()].map((box) => box.top)).size > 1) faults.push(`broken: ${word}`);
    cell.scrollIntoView({ inline: "end", block: "center" });
    const { right, top, height } = cell.getBoundingClientRect();
    if (!cell.contains(document.elementFromPoint(right - 3, top + height / 2))) faults.push(`hidden: ${word}`);
  }
  for (const tag of document.querySelectorAll(".katex-tag")) {
    const number = tag.getBoundingClientRect();
    for (const part of tag.parentElement.children) {
      const { left, right, top, bottom } = part.getBoundingClientRect();
      const meets = left < number.right && right > number.left && top < number.bottom - 3 && bottom > number.top + 3;
      if (part !== tag && meets) faults.push(`overprinted: ${part.textContent}`);
    }
  }
  return faults;
}"""


def test_on_a_phone_every_cell_can_be_reached_and_is_whole(shown):
    shown.set_viewport_size({"width": 375, "height": 700})
    shown.evaluate("() => document.querySelectorAll('details:not(.menu)').forEach((fold) => { fold.open = true; })")
    expect(shown.locator("th:visible", has_text="Comprehension").first).to_be_visible()
    assert not overflows_sideways(shown)
    assert shown.evaluate(FAULTS) == []


@pytest.mark.parametrize("make", [with_markdown, with_results])
def test_so_it_is_beside_the_paper(page, owner, make):
    page.set_viewport_size({"width": 1280, "height": 800})
    page.goto(make(owner, "desk:summary"), wait_until="networkidle")
    page.get_by_role("button", name="Preview").click()
    expect(page.locator("th:visible", has_text="Comprehension").first).to_be_visible()
    assert page.locator(".panel:visible").evaluate("(panel) => panel.scrollWidth <= panel.clientWidth")
    assert page.evaluate(FAULTS) == []


@pytest.mark.needs("pdftotext")
def test_a_comparison_of_many_papers_keeps_them_all(page, owner, tmp_path):
    titles = [f"{task.partition('-')[0]} Revisited" for task in TASKS[:8]]
    papers = [make_paper(owner, title, code_url=f"https://example.org/{'code' * 10}") for title in titles]
    for paper in papers:
        make_reading(owner, paper, sentence="Normalisation notwithstanding, it generalises.")
    page.goto(reverse("comparison:compare", query={"paper": [paper.pk for paper in papers]}))
    words = [word for word, *_ in printed_words(page, tmp_path / "printed.pdf")]
    assert (words.count("Revisited"), words.count("notwithstanding,")) == (8, 8)
    page.set_viewport_size({"width": 375, "height": 700})
    assert not overflows_sideways(page)
    assert [fault for fault in page.evaluate(FAULTS) if "https" not in fault] == []
