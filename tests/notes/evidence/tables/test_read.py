import pytest
from hypothesis import given
from hypothesis import strategies as st

from notes.evidence.tables.model import Cell, TableError
from notes.evidence.tables.read import read_table, read_table_file
from notes.evidence.tables.report import cell_json, inspect

CSV = "Method,Accuracy ↑,Steps\nLinear,71.2 ± 0.4,1200\nGated,73.5,900\n"
EXPECTED = [["Method", "Accuracy", "Steps"], ["Linear", "71.2 ± 0.4", "1200"], ["Gated", "73.5", "900"]]


def cells(table):
    return [
        [table.method_heading, *(column.name for column in table.columns)],
        *([row.method, *(cell.text for cell in row.cells)] for row in table.rows),
    ]


@pytest.mark.parametrize(
    "text",
    [
        CSV,
        CSV.replace(",", "\t"),
        CSV.replace(",", " , "),
        CSV.replace(",", "|"),
        CSV.replace(",", "    "),
        CSV.replace(",", " "),
        CSV.replace(",", ";").replace(".", ","),
        CSV.replace(",", "\t").replace(".", ","),
        CSV.replace("Linear", ",-,-\nLinear"),
        "sep=;\n" + CSV.replace(",", ";"),
        "\ufeff" + CSV.replace("\n", "\r\n\r\n"),
        "Results of the second run,,\n,,\n" + CSV + ",,\nSource: our runs,,\n",
        CSV.replace("\n", ",,\n"),
        CSV.replace("Gated", "Method,Accuracy ↑,Steps\nGated"),
        ',Method,Accuracy ↑,Steps\n0,Linear,"71,2 ± 0,4",1.200\n1,Gated,"73,5",900',
        "Accuracy ↑,Method,Steps\n71.2 ± 0.4,Linear,1200\n73.5,Gated,900",
        "Text.\n\n| Method | Accuracy (↑) | Steps |\n|:--|--:|---|\n"
        "| [Linear](http://x.test) [3] | 71.2 ± 0.4 | 1200 |\n"
        "| **Gated**† | **73.5** | 900 |\n\nMore text.",
        "Method | Accuracy (higher is better) | Steps\n-|-|-\n"
        "Linear (Vaswani et al., 2017) | 71.2 ± 0.4 | 1200\nGated | 73.5 | 900",
        r"Method & Accuracy $\uparrow$ & Steps \\ \hline Linear & 71.2 $\pm$ 0.4 & 1200 \\ Gated & 73.5 & 900",
        r"""\newcommand{\ours}{Gated\xspace} \newcommand{\res}[2]{#1 $\pm$ #2}
        \begin{tabularx}{\linewidth}{@{}l*{2}{c}@{}} \toprule[1pt]
        \bf Method & \begin{tabular}[c]{@{}c@{}}Accuracy\\ $\uparrow$\end{tabular} & Steps \\[2pt] \midrule
        % Old & 1 & 2 \\
        \multicolumn{3}{l}{\emph{Earlier work}} \\ \cmidrule(lr){1-3}
        Linear~\cite{a} & \res{71.2}{0.4} & 1200 \\ \rowcolor{gray!10}
        \ours & \textbf{73.5} & 900 \tabularnewline \bottomrule \end{tabularx}""",
    ],
)
def test_every_way_of_writing_a_table_gives_the_same_one(text):
    table = read_table(text)
    assert cells(table) == EXPECTED
    assert [column.direction for column in table.columns] == ["up", None]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_files_in_the_usual_encodings(encoding):
    assert cells(read_table_file(CSV.replace(" ↑", "").encode(encoding))) == EXPECTED


@pytest.mark.parametrize(
    "text",
    [
        "\tNews\t\tTalks\t\nModel\tF1\tLoss ↓\tF1\tLoss ↓\nA\t1.5\t2\t3\t4",
        "|Model|News||Talks||\n|-|-|-|-|-|\n||F1|Loss ↓|F1|Loss ↓|\n|A|1.5|2|3|4|",
        r"""\begin{tabular}{lccccc} \multirow{2}{*}{Model} & \multicolumn{2}{c}{News} && \multicolumn{2}{c}{Talks} \\
        & F1 & Loss $\downarrow$ && F1 & Loss $\downarrow$ \\ \hline A & 1.5 & 2 && 3 & 4 \end{tabular}""",
    ],
)
def test_header_levels_are_joined(text):
    table = read_table(text)
    assert cells(table) == [
        ["Model", "News / F1", "News / Loss", "Talks / F1", "Talks / Loss"],
        ["A", "1.5", "2", "3", "4"],
    ]
    assert [column.direction for column in table.columns] == [None, "down", None, "down"]


def test_numbers_can_be_a_header_level():
    table = read_table(r"Model & \multicolumn{2}{c}{Noise} \\ & 0.1 & 0.5 \\ \midrule A & 3.5 & 4.5 \\")
    assert cells(table) == [["Model", "Noise / 0.1", "Noise / 0.5"], ["A", "3.5", "4.5"]]


def test_rows_without_a_header_are_all_kept():
    assert cells(read_table("A\t1.5\nB\t2.5")) == [["Method", "Column 1"], ["A", "1.5"], ["B", "2.5"]]


def test_tall_and_wide_cells():
    table = read_table(
        r"""Model & Size & a & b \\ \hline \multicolumn{4}{c}{Small} \\
        \multirow{2}{*}{One} & \multirow{2}{*}{7B} & 1 & 2 \\ & & 3 & 4 \\
        & 1B & \multicolumn{2}{c}{5} \\ \multirow{-2}{*}{Two} & 2B & 6 & 7 \\"""
    )
    assert cells(table)[1:] == [
        ["One", "7B", "1", "2"],
        ["One", "7B", "3", "4"],
        ["Two", "1B", "5", ""],
        ["Two", "2B", "6", "7"],
    ]
    assert table.rows[2].cells[2].joined
    assert {row.section for row in table.rows} == {"Small"}


@pytest.mark.parametrize(
    "text",
    [
        r"""M & a & b \\ \midrule A & \underline{1.5} & 2 \textbf{(+1)} \\
        \cmidrule{2-3} B & $\mathbf{3.5}_{\pm 1}$ & {\bf} 4 \\
        \hline\hline \bf C & {\small\bfseries 5} $\pm$ 1 & \uline{\textbf{6}} \\ \bottomrule""",
        "|M|a|b|\n|-|-|-|\n|A|<u>1.5</u>|2 **(+1)**|\n|B|**3.5** ± 1|4*|\n"
        "|---|---|---|\n|**C**|<b>5</b> ± 1|<ins>__6__</ins>|",
    ],
)
def test_bold_underline_and_the_blocks_between_rules_are_kept(text):
    rows = read_table(text).rows
    assert [[cell.bold for cell in (row.label, *row.cells)] for row in rows] == [[0, 0, 0], [0, 1, 0], [1, 1, 1]]
    assert [[cell.underlined for cell in row.cells] for row in rows] == [[1, 0], [0, 0], [0, 1]]
    assert [row.block for row in rows] == [0, 0, 1]


@pytest.mark.parametrize(
    ("heading", "is_pair"),
    [
        ("top-1 (top-5)", True),
        ("Top-1 (Top-5) error (%)", True),
        ("R@1 (R@10)", True),
        ("Dev (test) loss", True),
        ("F1 (EM)", True),
        ("Mean (std)", False),
        ("Accuracy (top-1)", False),
        ("Test error (%)", False),
    ],
)
def test_the_heading_tells_a_second_number_from_a_spread(tmp_path, heading, is_pair):
    path = tmp_path / "table.csv"
    path.write_text(f"Model,{heading}\nA,21.43 (5.71)\n")
    cell = inspect(path)["rows"][0]["cells"][0]
    numbers = [(each["value"], each["spread"]) for each in cell.get("candidates", [cell])]
    assert numbers == ([(21.43, None), (5.71, None)] if is_pair else [(21.43, 5.71)])


@pytest.mark.parametrize(
    ("types", "row"),
    [
        (r"l*{2}{r@{$\,\pm\,$}l}", r"A & 1.5 & 0.1 & 2.5 & 0.2"),
        (r">{\bfseries}p{2cm}r@{\,}lr@{}l", r"A & 1.5 & $\pm$ 0.1 & 2.5 $\pm$ & 0.2"),
        ("lr@{.}lSS", r"A & 1 & 5 $\pm$ .1 & \multicolumn{2}{c}{\num[x]{2.5(2)}}"),
    ],
)
def test_the_halves_of_a_number_in_two_columns_are_one_cell(types, row):
    head = r"M & \multicolumn{2}{c}{a} & \multicolumn{2}{c}{b}"
    table = read_table(rf"\begin{{tabular}}{{{types}}} {head} \\ {row} \end{{tabular}}")
    assert [column.name for column in table.columns] == ["a", "b"]
    assert [cell_json(cell) for cell in table.rows[0].cells] == [
        {"value": 1.5, "spread": 0.1},
        {"value": 2.5, "spread": 0.2},
    ]


@pytest.mark.parametrize(
    "start",
    [
        r"\begin{tblr}{colspec={lcc}} \SetCell[r=2]{l} Model & \SetCell[c=2]{c} Cost & \\",
        r"\begin{NiceTabular}{lcc} \Block{2-1}{Model} & \Block[c]{1-2}{\rotatebox[origin=c]{90}{Cost}} & \\",
    ],
)
def test_the_spans_units_and_ticks_of_other_packages(start):
    table = read_table(start + r"& a & b \\ A & \SI{3.5}{\milli\second} & \ding{51} \end{x}")
    assert cells(table) == [["Model", "Cost / a", "Cost / b"], ["A", "3.5 ms", "✓"]]


def test_pasted_macros_may_use_each_other_but_must_end():
    table = read_table(r"\def\b#1{\textbf{#1}} \newcommand{\best}[1]{\b{#1}} M & a \\ A & \best{1.5}")
    assert (table.rows[0].cells[0].text, table.rows[0].cells[0].bold) == ("1.5", True)
    with pytest.raises(TableError, match="macros expand more than"):
        read_table(r"\def\x{\x\x} M & a \\ A & \x")


def test_bars_inside_maths_do_not_split_a_cell():
    assert cells(read_table("| Model | $P(y|x)$ | a\\|b |\n|-|-|-|\n| A | $5 | $6 |"))[0] == ["Model", "P(y|x)", "a|b"]


def test_one_odd_comma_among_points_is_not_taken_for_a_decimal_mark():
    assert cells(read_table("M\tScore\tDays\nA\t1.25\t41,66\nB\t2.5\t6,250"))[1:] == [
        ["A", "1.25", "41,66"],
        ["B", "2.5", "6,250"],
    ]


def test_in_a_file_with_semicolons_each_column_keeps_its_own_decimal_mark():
    assert cells(read_table("M;a;b;c\nA;1.5;0,25;1.200\nB;1.250;1,250;30"))[1:] == [
        ["A", "1.5", "0.25", "1200"],
        ["B", "1.250", "1.250", "30"],
    ]


def test_a_doubtful_comma_is_said_to_be_so():
    table = read_table("Model;Score\nA;1,234")
    assert table.rows[0].cells[0].text == "1.234"
    assert "“1,234” was read as 1.234" in table.warnings[0]


@pytest.mark.parametrize("one", ["|M|a|\n|-|-|\n|x|1|\n\n", r"\begin{tabular}{ll} M & a \\ x & 1 \end{tabular}"])
def test_a_second_table_is_not_dropped_in_silence(one):
    table = read_table(one + one.replace("x", "y"))
    assert [row.method for row in table.rows] == ["x"]
    assert "only the first" in table.warnings[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "empty"),
        ("Just a sentence.", "No table found"),
        ("Method,Score\n", "no rows"),
        ("Method,Score\nA,85,3\n", "has 3 cells, but the header has 2"),
        ("Model a b\nOne 1.5 2.5\nTwo 3.5", "which columns are empty"),
        ("M & a \\\\ \\textbf{x & 1 \\\\", "braces don't match in row 2"),
        ("M,a\n" + "x,1\n" * 501, "at most 500 rows"),
        ("M" + ",a" * 101 + "\nx" + ",1" * 101, "at most 100 columns"),
        (r"M & \multicolumn{999999}{c}{a} \\ x & 1", "at most 100 columns"),
        ("M,a\nx," + "y" * 1001, "1,000 characters"),
        ("x" * 2_000_001, "2,000,000 characters"),
    ],
    ids=range(11),
)
def test_bad_input_is_refused_with_its_cause(text, cause):
    with pytest.raises(TableError, match=cause):
        read_table(text)


def test_the_largest_table_is_read():
    table = read_table("M" + ",a" * 100 + "\n" + ("x" + ",1.5" * 100 + "\n") * 500)
    assert (len(table.rows), len(table.columns)) == (500, 100)


def test_inspect_gives_numbers_and_marks_the_rest(tmp_path):
    path = tmp_path / "table.csv"
    path.write_text("Model,FID ↓,b,c,d\nA,7.5 ± .1,-,1.5/2,soon\n", encoding="utf-8")
    report = inspect(path)
    assert report["columns"][0] == {"name": "FID", "direction": "down"}
    first, empty, several, text = report["rows"][0]["cells"]
    assert (first, empty) == ({"value": 7.5, "spread": 0.1}, {"value": None, "spread": None})
    assert (several["value"], [each["value"] for each in several["candidates"]]) == (None, [1.5, 2])
    assert (text["value"], text["text"]) == (None, "soon")


def test_inspect_gives_an_interval_with_its_half_width():
    assert cell_json(Cell("85.0 [84.0, 86.0]")) == {"value": 85, "spread": None, "interval": [84, 86], "half_width": 1}


PIECES = [
    *'&|,;\t\n\n{}"$ -',
    "\\\\",
    "1.5",
    "a",
    "---",
    r"\multicolumn{2}{c}",
    r"\multirow{-3}{*}",
    r"\hline",
    r"\end",
]


@given(st.lists(st.sampled_from([*PIECES, r"\begin{tabular}"]), max_size=60))
def test_any_text_gives_a_rectangle_or_a_refusal(pieces):
    try:
        table = read_table("".join(pieces))
    except TableError:
        return
    assert {len(row.cells) for row in table.rows} == {len(table.columns)}
