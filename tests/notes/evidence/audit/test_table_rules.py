import random
from dataclasses import replace

import pytest

from notes.evidence.audit.averages import check_averages
from notes.evidence.audit.bolding import check_bolding
from notes.evidence.audit.checks import CHECKS, check
from notes.evidence.audit.model import Finding, Paper, PrintedTable, Unchecked
from notes.evidence.tables.guesses import guess
from notes.evidence.tables.read import read_table

BEST = "The best results are in bold."


def printed(rows, caption="", label="1"):
    """Rows are parted by semicolons and cells by commas. A star makes a cell bold, and `--` is a rule."""
    head, *body = (row.strip() for row in rows.split(";"))
    lines = [r"\midrule" if row == "--" else " & ".join(map(cell, row.split(","))) + r"\\" for row in body]
    tabular = "\n".join([r"\begin{tabular}{lcccccc}", head.replace(",", " & ") + r"\\ \midrule", *lines])
    table = replace(read_table(tabular + r"\end{tabular}"), caption=caption)
    return PrintedTable(label, 3, (0, 0, 1, 1), table, guess(table))


def cell(text):
    return rf"\textbf{{{text.strip()[1:]}}}" if text.strip().startswith("*") else text


def results(rule, *tables, kind=Finding):
    return [each for each in rule(Paper("", "", tables, ())) if isinstance(each, kind)]


def test_a_beaten_bold_number_is_asked_about_with_both_cells():
    table = printed("Method, Accuracy, Error; Oak, 71.2, 9.1; Elm, 74.9, 8.0; Ours, *74.6, *7.7", BEST)

    [finding] = results(check_bolding, table)

    assert finding.message == "For Accuracy in Table 1, why is the 74.6 of Ours bold, when the 74.9 of Elm is higher?"
    assert finding.arithmetic == "74.9 is 0.3 higher than 74.6, and higher is better."
    assert [spot.words for spot in finding.spots] == ["Ours, Accuracy: 74.6", "Elm, Accuracy: 74.9"]


@pytest.mark.parametrize(
    ("rows", "caption", "rival"),
    [
        pytest.param("M, Error, F1; Oak, *9.1, 50.0; Elm, 8.0, 51.0; Ash, 8.5, *52.0", "", "8.0", id="lower is better"),
        pytest.param(
            "M, Hills, Lakes; Oak, 5.0, 1.0; Elm, *6.0, 2.0; Ash, 6.5, *3.0; Fir, 4.0, 2.5",
            "",
            "6.5",
            id="no direction",
        ),
        pytest.param(
            "M, F1, EM; Oak, 50.0, *40.0; Elm, *51.0, 41.0; --; Ash, 70.0, 60.0; Fir, *71.0, *61.0",
            BEST,
            "41.0",
            id="in the weaker block",
        ),
        pytest.param("M, Error; Oak [3], *7.0; Ours, 6.0; Elm [4], 9.0", "", "6.0", id="a cited row"),
        pytest.param("M, F1; Oak, 60.1; Elm, *60.0; --; Ash, 70.2; Fir, *71.0", BEST, "60.1", id="within a block"),
        pytest.param(
            "M, F1, EM; Oak, 60.1, 50.0; Elm, 64.0, 51.0; --; Ours, 62.0, 52.0; Ours XL, *63.0, *53.0",
            BEST,
            "64.0",
            id="over a rule",
        ),
        pytest.param(
            "Task, Oak, Elm, Ours; A, 1.0, 2.0, *3.0; B, 4.0, 6.5, *6.0; C, 7.0, 8.0, *9.0",
            BEST,
            "6.5",
            id="methods on top",
        ),
    ],
)
def test_bold_numbers_that_no_reading_explains(rows, caption, rival):
    [finding] = results(check_bolding, printed(rows, caption))
    assert finding.spots[1].words.endswith(rival)


@pytest.mark.parametrize(
    ("rows", "caption"),
    [
        pytest.param("M, F1; Oak, 60.1; Elm, *61.0; --; Ash, 70.2; Fir, *71.0", BEST, id="best of each block"),
        pytest.param("M, F1; Oak, 60.1; Oak+, *61.0; Ash, 70.2; Ash+, *71.0", BEST, id="best of each pair"),
        pytest.param("M, F1; Oak, 60.1; Elm, *61.0; Ash, *61.2", BEST, id="the best two"),
        pytest.param(
            "M, F1; Oak, 60.1; Elm, *61.0; Oak x5, 62.0; Elm x5, *63.2; Ash, 50.0", BEST, id="best single model"
        ),
        pytest.param("M, F1; Oak, 61.0; Elm, *61.0", BEST, id="a tie"),
        pytest.param("M, F1; Oak, 61.04; Elm, *61.0", BEST, id="fewer digits"),
        pytest.param("M, F1; Human, 91.0; Oak, 60.0; Elm, *61.0", BEST, id="a ceiling"),
        pytest.param("M, F1; Oak†, 65.0; Ash, 60.0; Elm, *61.0", BEST, id="other conditions"),
        pytest.param("M, F1, EM; Big, 70.0, 60.0; Oak, *61.0, 50.0; Elm, 60.0, *51.0", BEST, id="a reference row"),
        pytest.param("M, F1, EM; Oak, 62.0, 50.0; Ours, *61.0, *51.0", "", id="their own row"),
        pytest.param(
            "M, F1, EM; Oak, 62.0, 50.0; Elm, *61.0, 49.0; Ash, 60.0, *51.0",
            "Our defaults are in bold.",
            id="another meaning",
        ),
        pytest.param("M, Drift, F1; Oak, 3.0, 50.0; Elm, *1.0, *51.0; Ash, 2.0, 49.0", BEST, id="either direction"),
        pytest.param("Task, Oak, Elm; A, 11.0, *12.0; B, *41.0, 40.0; C, 70.0, *80.0", BEST, id="best of each row"),
    ],
)
def test_bold_numbers_that_a_sensible_reading_explains(rows, caption):
    assert results(check_bolding, printed(rows, caption)) == []


def test_a_wholly_bold_row_is_asked_about_only_if_its_caption_says_that_bold_is_best():
    rows = "M, F1, EM, BLEU; Oak, 62.0, 50.0, 9.0; Ours, *61.0, *51.0, *9.5"
    tables = printed(rows, BEST), printed(rows, label="2")

    assert [each.table for each in results(check_bolding, *tables)] == ["1"]
    assert [each.table for each in results(check_bolding, *tables, kind=Unchecked)] == ["2"]


ADDING_UP = "Oak, 60.0, 70.0, 80.0, 70.0; Elm, 61.2, 73.4, 82.1, 72.2"


def test_an_average_that_is_not_the_mean_is_asked_about_with_the_sum():
    [finding] = results(check_averages, printed(f"M, A, B, C, Avg.; {ADDING_UP}; Ours, 62.0, 74.0, 83.0, 73.9"))

    assert "gives Ours an average of 73.9, while the mean of its row is 73.00" in finding.message
    assert finding.arithmetic == "(62.0 + 74.0 + 83.0) / 3 = 73.00, which is 0.90 from 73.9."


def test_a_row_of_averages_is_checked_too():
    table = printed("Task, Oak, Elm, Ours; A, 60.0, 61.0, 62.0; B, 70.0, 73.0, 74.0; Average, 65.0, 67.0, 69.0")
    [finding] = results(check_averages, table)
    assert finding.spots[1].words == "Ours, A: 62.0, B: 74.0"


def test_an_average_leaves_out_the_columns_that_the_other_rows_leave_out():
    rows = "M, Params, A, B, Mean; Oak, 12, 60.0, 70.0, 65.0; Elm, 30, 62.0, 74.0, 68.0; Ours, 31, 64.0, 76.0, 71.0"
    [finding] = results(check_averages, printed(rows))
    assert finding.arithmetic.startswith("(64.0 + 76.0) / 2")


@pytest.mark.parametrize(
    "rows",
    [
        pytest.param(f"M, A, B, C, All; {ADDING_UP}; Ours, 62.0, 74.0, 83.0, 75.9", id="All is no average"),
        pytest.param(f"M, A, B, C, Avg; {ADDING_UP}; Ours, 62.0, -, 83.0, 75.9", id="a gap"),
        pytest.param(f"M, A, B, C, Avg; {ADDING_UP}; Ours, 62, 74, 83, 73.4", id="rounded cells"),
        pytest.param(
            "M, A, B, Avg; Oak, 60.0/66.0, 90.0, 72.0; Elm, 63.0/66.0, 90.0, 73.0; Ash, 66.0/69.0, 90.0, 75.0",
            id="both halves",
        ),
    ],
)
def test_averages_that_a_sensible_reading_explains(rows):
    assert list(check_averages(Paper("", "", (printed(rows),), ()))) == []


def test_a_metric_with_mean_in_its_name_makes_no_column_an_average():
    rows = "M, A mIoU, B mIoU, C mIoU; Oak, 60.0, 80.0, 70.0; Elm, 62.0, 82.0, 72.0; Ash, 64.0, 84.0, 75.0"
    assert list(check_averages(Paper("", "", (printed(rows),), ()))) == []


def test_a_weighted_average_is_named_as_not_checked():
    table = printed("M, A, B, Avg; Oak, 60.0, 80.0, 65.0; Elm, 64.0, 84.0, 69.0; Ash, 70.0, 70.0, 70.0")
    assert [type(each) for each in check_averages(Paper("", "", (table,), ()))] == [Unchecked]


@pytest.mark.parametrize("seed", range(25))
def test_a_table_that_was_worked_out_rightly_raises_nothing(seed):
    chance = random.Random(seed)
    width, digits = chance.randint(2, 5), chance.randint(0, 2)
    scores = [[chance.uniform(40, 90) for _ in range(width)] for _ in range(chance.randint(3, 8))]
    scores = [[*row, sum(row) / width] for row in scores]
    best = [max(column) for column in zip(*scores, strict=True)]
    rows = [
        ", ".join([f"Tree {at}", *(f"{'*' * (a == b)}{a:.{digits}f}" for a, b in zip(row, best, strict=True))])
        for at, row in enumerate(scores)
    ]
    table = printed(";".join([", ".join(["Method", *"ABCDE"[:width], "Average"]), *rows]), BEST)

    assert results(check_bolding, table) + results(check_averages, table) == []


def test_a_check_that_fails_is_named_and_the_others_still_run(monkeypatch):
    monkeypatch.setitem(CHECKS, "The averages", lambda paper: paper.tables[9])

    audit = check(Paper("", "", (printed("M, F1; Oak, 62.0; Elm, *61.0", BEST),), ()))

    assert [each.rule for each in audit.findings] == ["bold-not-best"]
    assert [each.sentence for each in audit.unchecked] == [
        "The averages could not be checked, because of a fault in threepass (IndexError)."
    ]


def test_a_mean_beside_a_median_is_no_average_of_its_row():
    table = printed("M, A / Mean, A / Med., B / Mean, B / Med.; Oak, 4.8, 2.1, 7.5, 1.9; Elm, 4.4, 1.7, 6.2, 1.1")

    assert results(check_averages, table, kind=Finding | Unchecked) == []


@pytest.mark.parametrize(("elm", "asked"), [("70.1", 0), ("72.4", 1)])
def test_a_row_for_reference_does_not_hide_a_beaten_bold_number(elm, asked):
    rows = "M, F1, EM, Recall; Oak, 90.0, 91.0, 92.0; Ash, 73.0, 1.0, 1.0;"
    rows += f"Elm, {elm}, *62.0, 50.0; Ours, *71.2, 61.0, *51.0"

    assert len(results(check_bolding, printed(rows, BEST))) == asked
