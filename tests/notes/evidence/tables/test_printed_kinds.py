"""Each way of setting a table: the layouts drawn in letters, and the type in a typeset PDF."""

import re
from textwrap import dedent

import pytest
import typst

from notes.evidence.tables.model import TableError
from notes.evidence.tables.positioned.reading import propose_table
from notes.evidence.tables.printed import read_box
from readings.pdf import UnreadablePdf
from readings.pdf.drawing import Drawing
from readings.pdf.geometry import Frame, Rect
from readings.pdf.typeset import Piece, Typeset
from tests.support.words import words_in

PAGE = Frame(0, 0, 612, 792, 0)


def drawn(picture):
    """Two spaces part cells, `===` is a rule and `|` a vertical one. A line that ends in `~` is half a line high."""
    pieces, drawing, y = [], Drawing(), 100
    for line in dedent(picture).strip("\n").split("\n"):
        if "==" in line:
            rules = [Rect(5 * rule.start(), y + 4, 5 * rule.end(), y + 4) for rule in re.finditer("=+", line)]
            drawing.across += rules
            y += 3
            continue
        is_between = line.endswith("~")
        baseline = y + (6 if is_between else 12)
        drawing.down += [Rect(5 * wall.start(), y, 5 * wall.start(), y + 14) for wall in re.finditer(r"\|", line)]
        for cell in re.finditer(r"[^ |~]+(?: [^ |~]+)*", line):
            left = 5 * cell.start() + 1.25 * cell[0].count(" ")
            for word in cell[0].split():
                pieces.append(Piece(word, left, left + 5 * len(word), baseline, 10, spaced=True))
                left += 5 * len(word) + 2.5
        y += 0 if is_between else 12
    return propose_table(Typeset(pieces, drawing, PAGE, PAGE))


def names(table):
    return [column.name for column in table.columns]


def rows(table):
    return [" | ".join([*filter(None, [row.section]), row.method, *(c.text for c in row.cells)]) for row in table.rows]


def test_a_long_name_in_the_last_row_is_no_prose():
    table = drawn("""
        Method                                                 Score
        Plain net                                              30.1
        Committee of five nets that read each line backwards   34.8
    """)
    assert rows(table)[-1] == "Committee of five nets that read each line backwards | 34.8"


def test_centred_headings_group_the_rows_and_rules_make_blocks():
    table = drawn("""
        ==========================
        Method    Size   P     R
        ==========================
                Small nets
        Plain     1M    1.1   2.1
        Gated     2M    1.2   2.2
        ==========================
                  7B
        Plain     8M    1.3   2.3
        ==========================
    """)
    assert [(row.section, row.method, row.block) for row in table.rows] == [
        ("Small nets", "Plain", 0),
        ("Small nets", "Gated", 0),
        ("7B", "Plain", 1),
    ]


def test_a_heading_is_known_by_the_rows_that_are_indented_under_it():
    table = drawn("""
        Reader       AUC
        Doctors
          Junior     0.71
          Senior     0.82
        Machines
          Gated      0.85
    """)
    assert rows(table)[1:] == ["Doctors | Senior | 0.82", "Machines | Gated | 0.85"]


def test_a_spanning_label_is_a_group_and_a_row_outside_the_groups_keeps_its_name():
    table = drawn("""
        ================================
        Data      Method     P     R
        ================================
        Chance level        0.5   0.6
        ================================
                  Plain     1.1   2.1
        News ~
                  Gated     1.2   2.2
        ================================
        Long      Plain     1.3   2.3
        talks     Gated     1.4   2.4
        ================================
                  Plain     1.5   2.5
        Mail      Wide      1.6   2.6
                  Gated     1.7   2.7
        ================================
    """)
    assert names(table) == ["P", "R"]
    assert [(row.section, row.method) for row in table.rows] == [
        ("", "Chance level"),
        *((group, name) for group in ("News", "Long talks") for name in ("Plain", "Gated")),
        *(("Mail", name) for name in ("Plain", "Wide", "Gated")),
    ]


def test_a_method_that_spans_its_settings_stays_the_method():
    table = drawn("""
        Method   Setting   Score
        Plain    narrow    1.1
                 wide      1.2
        Gated    narrow    1.3
                 wide      1.4
    """)
    assert rows(table)[1:3] == ["Plain | wide | 1.2", "Gated | narrow | 1.3"]


@pytest.mark.parametrize(
    "header",
    [
        ["                  News            Talks", "            ===============  ============"],
        ["            News             Talks", "            ===============  ============"],
        ["          |       News      |     Talks"],
        ["                  News            Talks"],
    ],
    ids=["short rules", "flush left", "vertical rules", "centred"],
)
def test_a_heading_names_the_columns_that_it_spans(header):
    lower = ["Net    Size  P     R     F1   BLEU   chrF", "=" * 42, "Plain  1M   1.1   2.1   3.1    4.1    5.1"]
    table = drawn("\n".join([*header, *lower]))
    assert names(table) == ["Size", "News / P", "News / R", "News / F1", "Talks / BLEU", "Talks / chrF"]


def test_numbers_may_be_the_second_level_of_a_header():
    table = drawn("""
        ==============================
        Data  |    News   |   Talks
        ==============================
        Noise | 0.2   0.4 | 0.2   0.4
        ==============================
        Plain | 1.1   2.1 | 3.1   4.1
        Gated | 1.2   2.2 | 3.2   4.2
    """)
    assert names(table) == ["News / 0.2", "News / 0.4", "Talks / 0.2", "Talks / 0.4"]


def test_a_row_of_words_under_the_header_is_a_row():
    table = drawn("""
        =================================
                Test     Plain    Gated
        =================================
                Kind     dense    sparse
                Size     1B       2B
        =================================
        Text    News     1.1      2.1
                Talks    1.2      2.2
    """)
    assert (names(table), rows(table)[0]) == (["Plain", "Gated"], "Kind | dense | sparse")


def test_wrapped_names_and_headings_are_whole():
    table = drawn("""
        ======================================
                                Image
        Method          Size    width   Score
        ======================================
        Net with resid-   1M     224     1.1
        ual gates
        Wide and Deep     2M     224     1.2
        Committee
        ======================================
    """)
    assert names(table) == ["Size", "Image width", "Score"]
    assert [row.method for row in table.rows] == ["Net with residual gates", "Wide and Deep Committee"]


@pytest.mark.parametrize(
    ("body", "cell"),
    [
        (["Plain   71.2  ±  0.4", "Gated    9.5  ±  0.1"], "71.2 ± 0.4"),
        (["Plain   71.2   (+0.4)", "Gated   72.5   (+1.7)"], "71.2 (+0.4)"),
        (["Plain      71.2", "           (0.4)", "Gated      72.5", "           (0.1)"], "71.2 (0.4)"),
    ],
    ids=["in a column of its own", "a change", "on the next line"],
)
def test_what_trails_a_number_stays_in_its_cell(body, cell):
    table = drawn("\n".join(["Method     Score", "=" * 22, *body]))
    assert (names(table), len(table.rows), table.rows[0].cells[0].text) == (["Score"], 2, cell)


def test_sizes_under_the_header_and_notes_under_the_table_are_named_as_left_out():
    table = drawn("""
        ======================
        System   News   Talks
                 120k   8.5k
        ======================
        Plain    71.2   60.5
        Gated    72.0   61.5
        ======================
        All are means of 5 runs.
    """)
    assert (names(table), len(table.rows)) == (["News", "Talks"], 2)
    assert table.warnings == ("This is not in the grid: “120k 8.5k”, “All are means of 5 runs.”.",)


def test_rows_with_only_ticks_are_named_by_what_they_have():
    table = drawn("""
        Gate   Skip   Score
         ✗      ✗     1.1
         ✓      ✗     1.2
         ✓      ✓     1.3
    """)
    assert [row.method for row in table.rows] == ["without Gate, Skip", "Gate", "Gate + Skip"]


def test_a_second_header_adds_its_columns_to_the_same_rows():
    table = drawn("""
        ======================
        Method   News   Talks
        ======================
        Plain    1.1    2.1
        Gated    1.2    2.2
        ======================
        Method   Mail   Law
        ======================
        Plain    3.1    4.1
        Gated    3.2    4.2
    """)
    assert (names(table), rows(table)[1]) == (["News", "Talks", "Mail", "Law"], "Gated | 1.2 | 2.2 | 3.2 | 4.2")


def test_a_table_folded_in_two_is_unfolded():
    table = drawn("""
        Method   Score | Method   Score
        Plain    1.1   | Deep     1.3
        Wide     1.2   | Gated    1.4
    """)
    assert rows(table) == ["Plain | 1.1", "Wide | 1.2", "Deep | 1.3", "Gated | 1.4"]


def test_subtables_side_by_side_are_headed_by_their_captions():
    table = drawn("""
        ==============     ==============
        Method   Score     Method   Score
        ==============     ==============
        Plain    1.1       Plain    2.1
        Gated    1.2       Gated    2.2
        ==============     ==============
           (a) News           (b) Talks
    """)
    assert rows(table)[1:3] == ["(a) News | Gated | 1.2", "(b) Talks | Plain | 2.1"]


def test_running_text_is_no_table():
    with pytest.raises(TableError, match="No columns"):
        drawn("""
            Question:   which gate is open in the picture
            The first gate is shut and so the second must be open
            because only one of the two gates can be shut at a time
            and the picture shows that the first of them is shut
            Answer:     2
        """)


def test_examples_in_whole_sentences_are_no_table():
    with pytest.raises(TableError, match="sentences"):
        drawn("""
            Model   Answer
            Plain   The first gate is shut and so the second must be open, I think
            Gated   Only one of the two gates can be shut at a time, so it is open
        """)


@pytest.mark.parametrize(
    ("talks", "news"), [("       40.0", ["30.0", True, True]), ("40.0   40.4   40.8", [False, "30.0", False])]
)
def test_a_value_under_the_middle_of_each_heading_spans_it_but_one_alone_may_not(talks, news):
    table = drawn(f"""
                      News                 Talks
               ==================   ==================
        Model  @1.0   @5.0   @9.0   @1.0   @5.0   @9.0
        ==============================================
        Fixed         30.0          {talks}
        Gated  31.1   31.5   31.9   41.1   41.5   41.9
    """)
    assert [cell.text or cell.joined for cell in table.rows[0].cells[:3]] == news


def test_a_heading_and_a_wrapped_name_under_an_unruled_header_are_no_part_of_it():
    table = drawn("""
          Model           News   Talks
        Small nets
          Plain net
                          1.1    2.1 ~
          with gates
          Wide            1.2    2.2
    """)
    assert (table.method_heading, rows(table)[0]) == ("Model", "Small nets | Plain net with gates | 1.1 | 2.1")


def test_a_dash_is_no_level_of_a_name():
    table = drawn("""
                  News      Talks
               ==========
        Model  Dev   Test     –
        =========================
        Plain  1.1   2.1     3.1
        Gated  1.2   2.2     3.2
    """)
    assert names(table) == ["News / Dev", "News / Test", "Talks"]


def test_letters_name_the_rows_where_the_next_column_repeats_itself():
    table = drawn("""
              Input   Score
        (a)   Boxes   1.1
        (b)   Masks   1.2
        (c)   Masks   1.3
        (d)   Masks   1.4
    """)
    assert [row.method for row in table.rows] == ["(a)", "(b)", "(c)", "(d)"]


def test_settings_above_the_first_rule_are_no_rows():
    table = drawn("""
        Data    News
        η       0.2
        =============
        Plain   30.1
        Gated   31.2
    """)
    assert rows(table) == ["Plain | 30.1", "Gated | 31.2"]


TYPESET = """
#set page(paper: "us-letter")
#let turned(body) = rotate(-90deg, reflow: true, body)
#let up(body) = super(typographic: false, body)
#let down(body) = sub(typographic: false, body)
#table(columns: 5, stroke: none, align: horizon + left,
  table.hline(), [], [Method], turned[Long talks], [R#up[2]], [Cost], table.hline(),
  table.cell(rowspan: 3, turned[Small nets]),
  [Net-18#up[10]], [71.2#down[±0.4]], [#underline[0.81]], [$2.3 times 10^(-19)$],
  [Net-v2#up[4,5]], [72.0#down[0.3]], [0.80#up[†]], [1.5],
  [Gate#down[big] (Owner and Guest 2021)], [#text(stroke: 0.3pt)[73.5]#down[↑1.5]], [*0.85*], [2.5], table.hline(),
)
"""


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    path = tmp_path_factory.mktemp("kinds") / "table.pdf"
    path.write_bytes(typst.compile(TYPESET.encode(), ignore_system_fonts=True))
    return path


def test_what_is_raised_lowered_or_turned_reads_right(path):
    table = read_box(path, 1, (0, 0, 1, 1))
    assert names(table) == ["Long talks", "R²", "Cost"]
    assert rows(table) == [
        "Small nets | Net-18 | 71.2 ±0.4 | 0.81 | 2.3×10⁻¹⁹",
        "Small nets | Net-v2 | 72.0 ± 0.3 | 0.80† | 1.5",
        "Small nets | Gatebig | 73.5 (↑1.5) | 0.85 | 2.5",
    ]
    assert [row.label.text for row in table.rows[:2]] == ["Net-18 [10]", "Net-v2 [4,5]"]


def test_cells_keep_their_type_and_their_place(path):
    table = read_box(path, 1, (0, 0, 1, 1))
    cells = [cell for row in table.rows for cell in row.cells]
    assert [cell.text for cell in cells if cell.bold] == ["73.5 (↑1.5)", "0.85"]
    assert [cell.text for cell in cells if cell.underlined] == ["0.81"]
    assert words_in(path, 1, table.rows[2].cells[1].box) == ["0.85"]


def test_a_box_with_no_text_is_refused_in_words(path):
    with pytest.raises(UnreadablePdf, match="may be a picture"):
        read_box(path, 1, (0, 0.8, 1, 1))
