from itertools import count

import pytest
import typst
from hypothesis import given
from hypothesis import strategies as st

from notes.evidence.tables.model import TableError
from notes.evidence.tables.numbers import read_number
from notes.evidence.tables.positioned.reading import propose_table
from notes.evidence.tables.printed import read_box
from readings.pdf.drawing import Drawing
from readings.pdf.geometry import Frame, Rect
from readings.pdf.typeset import Piece, Typeset

LETTER = Frame(0, 0, 612, 792, 0)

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
    table = read_box(path, 1, (0, 0, 1, 1))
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


def placed(*lines, across=(), down=()):
    """Lines of (text, left edge in points), in letters 5 points wide."""
    pieces = [
        Piece(text, left, left + 5 * len(text), 108 + 12 * n, 10, spaced=True)
        for n, line in enumerate(lines)
        for text, left in line
    ]
    return Typeset(pieces, Drawing(list(across), list(down)), LETTER, LETTER)


def texts(table):
    return [[row.method, *(cell.text for cell in row.cells)] for row in table.rows]


def test_headings_set_flush_left_cover_their_round_of_names():
    table = propose_table(
        placed(
            [("T1", 150), ("T2", 350)],
            [("ROC", 150), ("PRC", 250), ("ROC", 350), ("PRC", 450)],
            [("Net", 50), ("0.91", 150), ("0.82", 250), ("0.73", 350), ("0.14", 450)],
        )
    )
    assert [column.name for column in table.columns] == ["T1 / ROC", "T1 / PRC", "T2 / ROC", "T2 / PRC"]


def test_a_heading_two_lines_above_the_names_is_kept_and_dots_are_no_row():
    table = propose_table(
        placed(
            [("localization-error", 150)],
            [("Method", 50)],
            [("val", 155), ("test", 210)],
            [("Net", 50), ("30.0", 150), ("29.9", 210)],
            [("...", 50)],
            [("Ours", 50), ("8.9", 155), ("9.0", 215)],
        )
    )
    assert [column.name for column in table.columns] == ["localization-error / val", "localization-error / test"]
    assert [(row.method, row.section) for row in table.rows] == [("Net", ""), ("Ours", "")]


def test_a_unit_stays_with_its_number_and_two_bounds_stay_apart():
    table = propose_table(
        placed(
            [("Store", 50), ("Size", 140), ("X", 255), ("Y", 278)],
            [("Old", 50), ("72", 150), ("TB", 168), ("13.8", 245), ("3.9", 273)],
            [("New", 50), ("48", 150), ("MiB", 163), ("<", 247), (".1", 255), ("<", 270), (".2", 278)],
        )
    )
    assert texts(table) == [["Old", "72 TB", "13.8", "3.9"], ["New", "48 MiB", "< .1", "< .2"]]


def test_columns_that_begin_halfway_down_are_named_there():
    table = propose_table(
        placed(
            [("Method", 50), ("error", 300)],
            [("Old", 50), ("9.38", 300)],
            [("layers", 150), ("params", 220)],
            [("New", 50), ("20", 160), ("0.27M", 220), ("8.75", 300)],
        )
    )
    assert [column.name for column in table.columns] == ["layers", "params", "error"]
    assert texts(table) == [["Old", "", "", "9.38"], ["New", "20", "0.27M", "8.75"]]


def test_a_table_that_is_a_picture_is_said_to_be_one():
    with pytest.raises(TableError, match="may be a picture"):
        propose_table(placed())


NUMBER = "0.#"
word = st.tuples(st.sampled_from([NUMBER, NUMBER, NUMBER, "Net", "of", "±", "-", "✓", "Method"]), st.integers(0, 3))
rule = st.tuples(st.integers(0, 9), st.integers(0, 6), st.integers(1, 7))


@given(st.lists(st.lists(word, max_size=6), max_size=9), st.lists(rule, max_size=6), st.lists(rule, max_size=3))
def test_every_number_is_in_the_grid_or_said_to_be_left_out(lines, across, down):
    numbers = (f"0.{n}7" for n in count(100))
    lines = [
        [
            (next(numbers) if text == NUMBER else text, 50 + 45 * at + 11 * shift)
            for at, (text, shift) in enumerate(line)
        ]
        for line in lines
    ]
    typeset = placed(
        *lines,
        across=[Rect(45 * x, 99 + 12 * y, 45 * (x + length), 99 + 12 * y) for y, x, length in across],
        down=[Rect(45 * x, 99 + 12 * y, 45 * x, 99 + 12 * (y + length)) for y, x, length in down],
    )
    try:
        table = propose_table(typeset)
    except TableError:
        return
    assert {len(row.cells) for row in table.rows} == {len(table.columns)}
    shown = [table.method_heading, *(column.name for column in table.columns), *table.warnings]
    shown += [text for row in table.rows for text in (row.method, row.section, *(cell.text for cell in row.cells))]
    assert [piece.text for piece in typeset.pieces if "." in piece.text and piece.text not in " ".join(shown)] == []
