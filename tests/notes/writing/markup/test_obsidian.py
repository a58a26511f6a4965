"""Footnotes, callouts, marks and comments."""

import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from notes.evidence.critique.structure import stated_verdict
from notes.evidence.critique.summary import parse
from notes.passes.highlights.places import as_plain_markdown
from notes.writing.markup import render, without_comments


def soup(source):
    return BeautifulSoup(render(source).html, "html.parser")


def footnotes(source):
    """Each mark's number, and the words that it leads to."""
    page = soup(source)
    return [(mark.text, page.select_one(mark["href"]).text) for mark in page.select(".footnote-mark a")]


@pytest.mark.parametrize(
    ("source", "notes"),
    [
        ("It holds.[^1]\n\n[^1]: Barely", [("1", "Barely")]),
        ("a[^z] b[^A] c[^z]\n[^a]: Two words\n[^z]: Last", [("1", "Last"), ("2", "Two words"), ("1", "Last")]),
        ("a^[With [a link](https://a.example) and $x]$] b", [("1", "With a link and x]")]),
        ("a[^1]\n\n[^1]: One\n\n    Two\n\n    ```\n    x\n\n    y\n    ```\n\nProse", [("1", "OneTwox\n\ny")]),
        ("| a[^1] |\n|---|\n| b^[Cell] |\n[^1]: Head", [("1", "Head"), ("2", "Cell")]),
        ("a[^1]\n\n[^1]: Itself[^1]", [("1", "Itself1"), ("1", "Itself1")]),
        ("[a *link^[In it]* too](https://a.example) b", [("1", "In it")]),
        ("[^1]: [b[^2]](https://a.example)\n[^2]: c", [("2", "c")]),
        ("The class [^a-z], `x^[1]` and $x^[1]$", []),
    ],
)
def test_marks_lead_to_their_footnotes(source, notes):
    assert footnotes(source) == notes


def test_no_word_of_a_definition_is_lost_and_a_mark_sticks_to_no_word():
    source = "Claim[^1] [^none]\n\n[3]: unread\n\n[^1]: First\n[^1]: Again\n[^2]: Unmarked"
    assert render(source).plain.split("\n") == ["Claim [^none]", "[3]: unread", "First", "Again", "Unmarked"]


def test_a_link_definition_still_defines():
    assert soup("[a][1]\n\n[1]: https://a.example 'Title'").decode_contents().count("https://a.example") == 1


def test_callouts_have_a_title_and_may_fold():
    warning, folded, note, plain = soup(
        "> [!WARNING] A $x$ leak\n> Body\n> - item\n\n> [!faq]- Why?\n> So\n\n> [!note]\n\n> Only quoted"
    ).find_all("blockquote")
    assert warning["class"] == ["callout", "callout-warn"]
    assert [child.text for child in warning] == ["Warning: A x leak", "Body", "item"]
    assert (folded.summary.text, folded.details.p.text, folded.details.has_attr("open")) == ("FAQ: Why?", "So", False)
    assert (note.text, plain.get("class")) == ("Note", None)


@pytest.mark.parametrize(
    ("source", "marked"),
    [
        ("==a **b** $c=d$== and (==e=f==)", ["a b c=d", "e=f"]),
        ("这是==重点==吗", ["重点"]),
        ("if i==1 or j==2, a == b == c, `==x==`, ====", []),
    ],
)
def test_marks(source, marked):
    assert [mark.text for mark in soup(source).find_all("mark")] == marked


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("a %%b $c$ [[d]]%% e %%f%%.", "a e."),
        ("- a\n%%own line%%\n- b", "- a\n- b"),
        ("a\n\n%%\nb\n\n```python\n%%time\n```\n%%\nc", "a\n\nc"),
        ("`%%a%%` and $b %% c$ and $d %% e$", None),
        ("```\n%%time\n```\n\n```\n%%bash\n```", None),
        ("Left %% open\n\nwords", None),
        ("From 50%% to 60%%", None),
        ("%%time is a magic\n\nWords %%hidden%%", "%%time is a magic\n\nWords "),
    ],
)
def test_comments_are_hidden_and_a_stray_sign_hides_nothing(source, shown):
    assert without_comments(source) == (shown or source)
    rendered = render(source)
    assert (rendered.html, rendered.links) == (render(shown or source).html, [])


def test_a_comment_is_no_part_of_a_summary():
    assert stated_verdict(parse("## Verdict\n\n%%Useful to me: no%%\nUseful to me: yes")) == "yes"


@given(st.lists(st.sampled_from(["==", "%%", "^[", "[^1]", "]", ":", "[!tip]", "a", " "]), max_size=12).map("".join))
def test_quoted_words_show_as_they_are(words):
    assert soup(f"> {as_plain_markdown(words)}").text.split() == words.split()
