"""Tables that TeX sets with too little room: packed, overfull, or under a narrow caption."""

import pytest

from notes.evidence.audit.reading import read
from tests.support.latex import compiled, document

pytestmark = pytest.mark.needs("pdflatex")

PROSE = "The prose around the tables runs on for long enough to show where the margins of each column are. " * 9
ROWS = r"Plain & 1.1 & 2.1 & 3.1 & 4.1 \\ Gated & 1.2 & 2.2 & 3.2 & 4.2 \\ \bottomrule \end{tabular}"
OVERFULL = r"\noindent\begin{tabular}{@{}p{\dimexpr\linewidth-70pt}lllr@{}} \toprule Model & A & B & C & D \\ \midrule"
TEX = document(
    rf"""{PROSE}\par
\begin{{table}}[h]\centering\tabcolsep=1.2pt\caption{{Packed.}}\begin{{tabular}}{{lcrrr}} \toprule
Model & Top Recall & Macro Score & Long Talks & Mail (L) \\ \midrule {ROWS}\end{{table}}
{PROSE}\par
\begin{{table}}[h]\centering\caption{{Overprinted.}}\begin{{tabular}}{{lcc}}
\toprule Model & News & $\Delta$ \\ \midrule
Net$^a$ & 11.11$\pm$0.11 & 1.1 \\
Net$^g$ & \pmb{{22.21$\pm$0.30}} & $\pmb{{2.2}}$ \\ \bottomrule\end{{tabular}}\end{{table}}
{PROSE}\par
\begin{{table}}[h]\centering\parbox{{6cm}}{{Table 3: Scores of the two models on\linebreak
\makebox[\linewidth]{{everything.\hfill Comparisons\hfill generally}}\linebreak come first.}}
\stepcounter{{table}}\par\medskip
\begin{{tabular}}{{lrrrr}} \toprule Model & A & B & C & D \\ \midrule {ROWS}\end{{table}}
\clearpage
\begin{{table}}[t]\caption{{Overfull.}}\medskip {OVERFULL} {ROWS}\end{{table}}
{PROSE}\newpage {PROSE}\clearpage {PROSE} The score rises from\linebreak\newpage
\noindent\parbox{{\linewidth}}{{\centering Table 5: Scores.\par\medskip\begin{{tabular}}{{lrrrr}} {ROWS}}}\par\bigskip
\noindent\makebox[\linewidth][s]{{41.25 to 43.75, 12.5 to 13.2, and 71.2 to 72.4}}
in each case by more than the spread between the runs. {PROSE} {PROSE}""",
    r"\usepackage{lmodern,booktabs}\columnsep=34pt",
    "twocolumn",
)


@pytest.fixture(scope="module")
def paper(tmp_path_factory):
    return read(compiled(TEX, tmp_path_factory.mktemp("crowded"))[1])[0]


@pytest.fixture(scope="module")
def tables(paper):
    return {each.label: each.table for each in paper.tables}


def test_names_that_are_a_space_apart_go_to_their_own_columns(tables):
    assert [column.name for column in tables["1"].columns] == ["Top Recall", "Macro Score", "Long Talks", "Mail (L)"]


def test_what_is_printed_over_itself_is_bold(tables):
    cells = [(cell.text, cell.bold) for row in tables["2"].rows for cell in row.cells]
    assert cells == [("11.11±0.11", False), ("1.1", False), ("22.21±0.30", True), ("2.2", True)]


def test_names_keep_their_greek_and_a_raised_letter_that_is_no_note(tables):
    assert (tables["2"].columns[1].name, [row.method for row in tables["2"].rows]) == ("Δ", ["Net", "Netg"])


def test_the_stretched_spaces_of_a_narrow_caption_part_no_cells(tables):
    assert tables["3"].caption.endswith("come first.")
    assert [row.method for row in tables["3"].rows] == ["Plain", "Gated"]


def test_a_table_that_sticks_out_of_its_column_is_whole(tables):
    assert [cell.text for cell in tables["4"].rows[1].cells] == ["1.2", "2.2", "3.2", "4.2"]


def test_a_line_of_numbers_under_a_table_is_prose(paper):
    assert any("41.25 to 43.75" in sentence.text for sentence in paper.sentences)


def test_a_table_beside_a_run_in_abstract_is_not_cut_at_the_first_heading(tmp_path):
    body = rf"""\twocolumn[\centering\LARGE Gated Nets\par\large Ann Author\vspace{{1cm}}]
\noindent Abstract---We gate the nets, and they do better for it on each of the four tasks that we tried. They also
train sooner than the nets that came before them.
\section{{Introduction}} {PROSE}\newpage
\begin{{table}}[h]\centering\begin{{tabular}}{{lrrrr}} \toprule Model & A & B & C & D \\ \midrule
Old & 1.0 & 2.0 & 3.0 & 4.0 \\ \midrule {ROWS}\caption{{Scores.}}\end{{table}} {PROSE}\section{{Method}} We gate."""
    [printed] = read(compiled(document(body, r"\usepackage{lmodern,booktabs}", "twocolumn"), tmp_path)[1])[0].tables

    assert [column.name for column in printed.table.columns] == ["A", "B", "C", "D"]


def test_captions_that_hang_or_end_alike_at_the_top_of_pages_are_whole(tmp_path):
    table = rf"\par\medskip\begin{{tabular}}{{lrrrr}} Model & A & B & C & D \\ {ROWS}\par\bigskip "
    repeated = [
        rf"{{\centering TABLE {number}\\ Scores on the {task} task, with the\\ spread of five runs.{table}}}"
        for number, task in (("I", "first"), ("II", "second"), ("III", "third"))
    ]
    hanging = rf"""\noindent Table 4: \parbox[t]{{6cm}}{{Scores of the two models on\linebreak
\makebox[\linewidth]{{everything.\hfill Comparisons\hfill mostly}}\linebreak come first.}}{table}"""
    body = rf"{PROSE}\clearpage ".join(["", *repeated, hanging]) + PROSE
    tables = read(compiled(document(body, r"\usepackage{lmodern,booktabs}"), tmp_path)[1])[0].tables

    assert [(each.table.caption.split()[-1], len(each.table.rows)) for each in tables] == [
        *[("runs.", 2)] * 3,
        ("first.", 2),
    ]
