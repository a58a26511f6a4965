import pytest
import typst
from hypothesis import given
from hypothesis import strategies as st

from notes.tables.meaning import column_kind, cost_for, metric_and_dataset, roles, usual_direction
from notes.tables.model import TableError
from notes.tables.numbers import read_number
from notes.tables.positioned import propose_table
from readings.pdf.regions import read_words

PRINTED = """
#set page(paper: "us-letter")
Table 3: Scores and costs of all the models that were tried on the two test sets, the best in bold type.
#table(columns: 6, stroke: none, align: (left + horizon, center, center, center, center, center),
  inset: (x: 7pt, y: 3pt),
  table.cell(rowspan: 2)[Model], table.cell(rowspan: 2, align: horizon)[Size],
  table.cell(colspan: 2)[Accuracy ↑], table.cell(colspan: 2)[Cost (FLOPs)],
  [News], [Talks], [News], [Talks],
  [Plain net \\[4\\]], [S], [71.2 ± 0.4], [], [$1.0 dot 10^20$], [],
  [Deep and wide net#super[†]], [S], [72.0 ± 0.1], [60.5], [$2.3 dot 10^19$], [$1.4 dot 10^20$],
  table.cell(rowspan: 2)[Gated], [S], [73.5], [61.0], table.cell(colspan: 2)[$3.3 dot 10^18$],
  [L], [*74.1*], [62.25], [$5.0 dot 10^18$], [--],
)
"""


def test_a_printed_table_comes_back_as_it_was_set(tmp_path):
    path = tmp_path / "table.pdf"
    path.write_bytes(typst.compile(PRINTED.encode(), ignore_system_fonts=True))
    table = propose_table((word.text, word.box) for word in read_words(path, 1, (0, 0, 1, 1)))
    assert [(column.name, column.direction) for column in table.columns] == [
        ("Size", None),
        ("Accuracy / News", "up"),
        ("Accuracy / Talks", "up"),
        ("Cost (FLOPs) / News", None),
        ("Cost (FLOPs) / Talks", None),
    ]
    assert [row.method for row in table.rows] == ["Plain net", "Deep and wide net", "Gated", "Gated"]
    values = [[(n := read_number(cell.text)) and float(n.value) for cell in row.cells[1:]] for row in table.rows]
    assert values == [
        [71.2, None, 1e20, None],
        [72, 60.5, 2.3e19, 1.4e20],
        [73.5, 61, 3.3e18, None],
        [74.1, 62.25, 5e18, None],
    ]
    assert table.rows[0].cells[1].text == "71.2 ± 0.4"
    assert table.rows[2].cells[4].joined


def test_a_table_that_is_a_picture_is_said_to_be_one():
    with pytest.raises(TableError, match="may be a picture"):
        propose_table([])


word = st.tuples(st.sampled_from(["1.5", "Net", "±", "-", "(2)", "Table 1"]), st.integers(0, 20), st.integers(0, 12))


@given(st.lists(word, max_size=40))
def test_any_words_give_a_rectangle_or_a_refusal(words):
    try:
        table = propose_table((text, (x / 40, y / 120, x / 40 + 0.03, y / 120 + 0.012)) for text, x, y in words)
    except TableError:
        return
    assert {len(row.cells) for row in table.rows} == {len(table.columns)}


@pytest.mark.parametrize(
    ("methods", "expected"),
    [
        (["Conv", "Gated (base)", "Gated (big)"], "bpp"),
        (["Gated (ours)", "w/o gate", "Conv (our implementation)"], "pab"),
        (["Net-A", "Net-B", "Net-C"], "bbp"),
    ],
)
def test_first_guess_at_roles(methods, expected):
    assert "".join(role[0] for role in roles(methods)) == expected


def test_first_guess_at_columns():
    assert [usual_direction(name) for name in ("top-1 err.", "BLEU / EN-DE", "PACS")] == ["down", "up", None]
    assert {metric_and_dataset(name) for name in ("F1 / News", "News / F1", "News (F1)")} == {("F1", "News")}
    assert [column_kind(*column) for column in [("#Params", ["7B"]), ("Type", ["GAN"]), ("F1", ["1"])]] == [
        "cost",
        "detail",
        "metric",
    ]
    assert cost_for("F1 / Talks", ["Cost / News", "Cost / Talks"]) == 1
