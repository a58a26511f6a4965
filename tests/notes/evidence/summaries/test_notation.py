import random

import pytest
from django.urls import reverse

from notes.evidence.critique.summary import parse
from notes.evidence.critique.symbols import notation
from notes.evidence.summaries.models import BODY
from notes.evidence.summaries.notation import with_symbol
from notes.writing.markup import render_within_deadline
from notes.writing.texts.models import Text
from tests.support.making import make_reading

HEAD = "## Notation\n\n| Symbol | Meaning |\n| --- | --- |\n"
ROW = "| $H$ | the width |"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (f"{HEAD}| $x$ | input |\n\nMore.", f"{HEAD}| $x$ | input |\n{ROW}\n\nMore."),
        (f"{HEAD}|  |  |\n", f"{HEAD}{ROW}\n"),
        (
            "## Notation\n\n| Symbol | Shape | Meaning |\n|-|-|-|\n| $x$ | 3 | input |",
            "## Notation\n\n| Symbol | Shape | Meaning |\n|-|-|-|\n| $x$ | 3 | input |\n| $H$ |  | the width |",
        ),
        (f"{HEAD}| ${{H}}$ | my own words |", f"{HEAD}| ${{H}}$ | my own words |"),
    ],
)
def test_the_row_joins_the_readers_table(before, after):
    assert with_symbol(before, "$H$", "the width") == after


@pytest.mark.parametrize(
    "before", ["Only words.", "## Notation\nSee below.\n\n## Results\n\n| a | b |\n|-|-|\n| 1 | 2 |"]
)
def test_a_summary_without_the_table_gets_one_and_keeps_its_lines(before):
    after = with_symbol(before, "$H$", "the width")
    assert list(notation(parse(after))) == ["H"]
    assert set(before.split("\n")) <= set(after.split("\n"))


def test_any_symbol_makes_one_row_once_and_no_markup():
    chance = random.Random(15)
    terms = ["$H$", "$h$", r"$\mathbf{h}$", "$|V|$", r"$\|x\|$", "$p(y|x)$", "$a_i^l$", "$f(\\cdot)$", "RNN", "Q&A"]
    bits = ["the ", "|", "*", "\n", "$x|y$", r"\$", "<b>", "![a](b.png)", "[[Note]]", "`", "%%", "\\", "$a`b$"]
    for _ in range(15):
        body = HEAD.rstrip()
        for term in chance.sample(terms, len(terms)):
            meaning = "a " + "".join(chance.choices(bits, k=4))
            body = with_symbol(body, term, meaning)
            assert with_symbol(body, term, meaning) == body
        html = render_within_deadline(body).html
        assert html.count("<td") == 2 * len(terms), body
        assert not any(tag in html for tag in ("<b>", "<img", "<a ", "<em", "<code")), body


def add(client, reading, **fields):
    url = reverse("summaries:add_symbol", args=[reading.pk])
    return client.post(url, {"term": "$H$", "meaning": "the width"} | fields, headers={"HX-Request": "true"})


def test_the_first_symbol_begins_the_summary_with_its_draft(as_owner, owner):
    reading = make_reading(owner, sentence="It gates every unit.")
    assert "now in your" in add(as_owner, reading).headers["HX-Trigger"]
    body = Text.objects.get(slot=BODY).body
    assert "It gates every unit." in body
    assert ROW in body.partition("Notation")[2].partition("##")[0]
    assert "already in your" in add(as_owner, reading).headers["HX-Trigger"]


@pytest.mark.parametrize("fields", [{"term": " "}, {"meaning": ""}, {"meaning": "long " * 500}])
def test_a_row_needs_a_symbol_and_a_short_meaning(as_owner, owner, fields):
    assert "needs a symbol and a meaning" in add(as_owner, make_reading(owner), **fields).text
    assert not Text.objects.filter(slot=BODY).exists()
