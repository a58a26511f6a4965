import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from notes.evidence.critique.blocks import BOLD, Kind
from notes.evidence.critique.memory import attention_bytes, describe_attention, describe_fit
from notes.evidence.critique.parts import Part
from notes.evidence.critique.paste import to_markdown
from notes.evidence.critique.report import inspect
from notes.evidence.critique.structure import stated_verdict
from notes.evidence.critique.summary import parse
from notes.evidence.critique.symbols import notation
from notes.writing.markup import render
from tests.notes.evidence.critique.samples import EXAMPLE, FOLDER, GOOD, findings, rules, written

GIB = 2**30


def as_plain_text(markdown):
    """As a rendered page is copied: no marks on headings, no blank lines, and tabs between cells."""
    lines = [line for line in markdown.split("\n") if line and not re.fullmatch(r"[-|: ]+", line)]
    lines = [line.strip("| ").replace(" | ", "\t") if line.startswith("|") else line for line in lines]
    return "\n".join(line.removeprefix("## ").replace("**", "") for line in lines)


def headings(change):
    return lambda text: re.sub(r"(?m)^## (.*)", lambda found: change(found[1]), text)


FORMS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "plain": as_plain_text,
    "capitals": headings(str.upper),
    "lower case": headings(str.lower),
    "dotted": headings(lambda title: re.sub(r"^(\d)", r"\1.", title)),
    "tab after the number": headings(lambda title: re.sub(r"^(\d) ", "\\1\t", title)),
    "hard spaces": headings(lambda title: "## " + title.replace(" ", "\u00a0")),
    "no space after the marks": headings("##{}".format),
    "indented marks": headings(" ## {}".format),
    "underlined": headings("{}\n--".format),
    "bold": headings("**{}**".format),
    "colons": headings("{}:".format),
    "unnumbered": headings(lambda title: "# " + title.lstrip("123456 ")),
    "title above": lambda text: "# Results of my reading\n\nSome authors, 2017\n\n" + text,
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_summary_gives_the_same_findings(form):
    good = EXAMPLE.read_text(encoding="utf-8")
    faulty = good.replace("EN–FR ↑", "EN–FR").replace("Eq. (2) knows", "Eq. (8) knows")
    assert findings(FORMS[form](good)) == []
    assert [each.message for each in findings(FORMS[form](faulty))] == [each.message for each in findings(faulty)]
    assert findings(to_markdown(FORMS[form](good))) == []


def test_a_subheading_or_list_item_does_not_take_a_parts_place():
    source = written(problem="Why?\n\n### Limitations\n\nOld ones.\n\n1. Results\n2. Notation", limitations="Few.")
    assert [each.rule for each in findings(source)] == ["thin-limitations"]
    assert parse(source).text_of(Part.LIMITATIONS) == "Few."


def test_a_heading_in_code_is_no_heading():
    assert rules(use="```\n## Verdict\nyes\n```", verdict=None) == ["empty-section"]


@pytest.mark.parametrize(
    ("source", "levels", "items"),
    [
        ("## Gates in C#", [2], 0),
        ("###\tGates", [3], 0),
        ("#1 on the leaderboard", [], 0),
        ("#Params are few", [], 0),
        ("[[#Gates]]", [], 0),
        (" ## Gates", [], 0),
        ("Gates\n=", [1], 0),
        ("The gates\n---", [2], 0),
        ("Gates\n ---", [], 0),
        ("It gates\nevery unit\n---", [], 0),
        ("1. gates\n---", [], 1),
        ("<!--\n## Gates\n-->", [2], 0),
        ("%%\n## Gates\n%%", [], 0),
        ("The layers number\n12. That is few.", [], 0),
        ("Two steps:\n1. gate\n2. add", [], 2),
        ("2017. a good year", [], 1),
    ],
)
def test_the_checks_and_the_page_see_the_same_blocks(source, levels, items):
    html, blocks = render(source).html, parse(source).all_blocks
    assert [int(level) for level in re.findall(r"<h(\d)>", html)] == levels
    assert [block.level for block in blocks if block.kind is Kind.HEADING and block.level < BOLD] == levels
    assert html.count("<li>") == sum(block.kind is Kind.ITEM for block in blocks) == items


@pytest.mark.parametrize(
    ("body", "is_prose"),
    [
        ("    It is faster.", False),
        ("\tIt is faster.", False),
        ("\xa0\xa0\xa0\xa0it is faster.", True),
        ("\u200b```\nIt is faster.", True),
        ("Fine. <!-- It is faster. -->", True),
    ],
)
def test_what_the_page_shows_as_prose_is_checked(body, is_prose):
    assert ("<code>" not in render(written(abstract=body)).html) is is_prose
    assert ("no-magnitude" in rules(abstract=body)) is is_prose


def test_a_verdict_right_above_a_rule_is_still_the_verdict():
    assert parse("## Verdict\n\nYes, it is of use.\n---\n").text_of(Part.VERDICT) == "Yes, it is of use."


def test_an_indented_sentence_of_plain_text_is_no_code():
    assert parse("Abstract\n\n\tIt gates.").text_of(Part.ABSTRACT) == "It gates."


def test_pasted_markdown_keeps_its_indents():
    source = written(use="- Code\n\n    It is short.\n\n```\n    Return the sum.\n```")
    assert to_markdown(source) == source


def test_a_heading_that_the_page_would_not_show_is_mended():
    assert to_markdown("##Abstract\nGood.\n\n ## Verdict\nYes.") == "## Abstract\n\nGood.\n\n## Verdict\n\nYes."


def test_plain_text_becomes_markdown():
    pasted = "ABSTRACT\r\nGood.\r\nShort.\r\n4. Results\r\n\tP(a|b) ↑\r\nOld\t$|x|$ 1\r\n• one\r\nVerdict: yes, it is."
    assert to_markdown(pasted) == (
        "## Abstract\n\nGood.\n\nShort.\n\n## 4. Results\n\n"
        "| Method | P(a\\|b) ↑ |\n| --- | --- |\n| Old | $|x|$ 1 |\n\n- one\n\n## Verdict\n\nyes, it is."
    )


def test_markdown_is_left_as_it_is():
    source = EXAMPLE.read_text(encoding="utf-8")
    assert to_markdown(source) == source


@pytest.mark.parametrize("path", GOOD, ids=lambda path: path.name)
def test_converting_keeps_every_word_and_part(path):
    source = path.read_text(encoding="utf-8")
    converted = to_markdown(source)
    assert re.findall(r"[^\W_]+", converted.lower()) == re.findall(r"[^\W_]+", source.lower())
    assert findings(converted) == []
    assert to_markdown(converted) == converted


@pytest.mark.parametrize(
    ("name", "symbol", "meaning"),
    [
        ("bert.md", "H", "layers, hidden size, heads"),
        ("resnet.md", "\\mathbf{y}", "its output"),
        ("mapreduce.txt", "R", "number of reduce tasks"),
        ("projections.md", "ε", "distortion allowed"),
        ("batchnorm.md", "\\sigma^2_{\\mathcal B}", "its mean and variance over the batch"),
    ],
)
def test_notation_gives_each_symbol_its_meaning(name, symbol, meaning):
    assert notation(parse((FOLDER / name).read_text(encoding="utf-8")))[symbol] == meaning


@pytest.mark.parametrize(
    ("words", "verdict"),
    [
        ("**Useful to me: yes.** No doubt.", "yes"),
        ("In part: the trick carries over.", "in_part"),
        ("No, my inputs are text.", "no"),
        ("There is no code to judge it by.", None),
        ("Useful to me? Partly: for small models.", "in_part"),
        ("Yes, in part.", "in_part"),
        ("Not useful to me, as my inputs are text.", "no"),
        ("No\nThe gains are partly due to tuning.", "no"),
        ("Yes because it is cheap.", "yes"),
        ("the gains are partly due to tuning", None),
        ("Partly due to tuning, the gains look large.", None),
        ("Somewhat surprisingly, it works.", None),
        ("No code is given.", None),
        ("No-one has rebuilt it.", None),
        ("Is there code? Yes.", None),
        ("Yes and no.", None),
        ("The authors say yes.", None),
        ("> No, said the reviewer.", None),
    ],
)
def test_stated_verdict(words, verdict):
    assert stated_verdict(parse(written(verdict=words))) == verdict


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_inspect_reads_a_file(tmp_path, encoding):
    path = tmp_path / "summary.txt"
    path.write_text(written(problem="Work is wasted."), encoding=encoding)
    report = inspect(path)
    assert [(each["rule"], each["line"]) for each in report["findings"]] == [("no-question", 5)]
    assert report["notation"] == {"x": "input", "d_{\\text{model}}": "width"}


def test_a_text_past_the_limit_is_refused(tmp_path):
    path = tmp_path / "long.md"
    path.write_text("word " * 100_001)
    with pytest.raises(ValueError, match="500,000"):
        inspect(path)


PIECES = [
    *(f"\n{mark}{part.heading}\n" for part in Part for mark in ("## ", "")),
    *["\n", "\n\n", "\t", "|", " ", "$", "$$", "`", "{", "}", "_", "^", "\\", "- ", "> ", "\n---\n", "\r", "**", ":"],
    *[
        "x",
        "\\tag{1}",
        "Eq. (2)",
        "85.3 ± 0.4",
        "85.0",
        " is better than ",
        "Accuracy ↑",
        "σ = 1",
        "\U000f0001",
        "Metric",
    ],
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=60).map("".join))
def test_any_text_gets_findings_on_lines_that_exist(source):
    count = len(re.split(r"\r\n|\r|\n", source))
    assert all(1 <= each.line <= count for each in findings(source))
    assert all(notation(parse(to_markdown(source))).values())


def test_attention_memory():
    assert attention_bytes(8192, 16) == 2 * GIB
    assert describe_attention(8192, 16).endswith("n = 8,192, 16 heads, batch 1, 1 layer and 2 bytes each take 2 GiB.")
    assert describe_attention(512, 12, batch=32, layers=12, bytes_each=4).endswith("4.5 GiB.")


def test_fit():
    assert describe_fit(2 * GIB, 24 * GIB) == "Fits: it needs 2 GiB of 24 GiB, with 22 GiB to spare."
    assert describe_fit(100 * GIB, 80 * GIB) == "Does not fit: it needs 100 GiB of 80 GiB, 20 GiB too much."
