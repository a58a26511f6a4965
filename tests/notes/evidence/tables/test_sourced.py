"""Tables read with their LaTeX source, which the page has to confirm."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from notes.evidence.audit import audit_paper
from notes.evidence.audit.reading import read
from notes.evidence.audit.report import inspect
from notes.evidence.tables.numbers import read_cell
from readings.pdf import child
from tests.support.children import run_once
from tests.support.corpus import CORPUS
from tests.support.latex import compiled, document

pytestmark = pytest.mark.needs("pdflatex")

PREAMBLE = r"""\usepackage{lmodern,booktabs,graphicx,color}
\makeatletter
\newcommand\best[1]{\@firstofone{\textbf{#1}}} \def\sys{\@firstofone{Moss}}
\makeatother
\newcommand\ours{Fern} \newcommand\std[1]{_{\pm #1}} \newcommand\tnote[1]{\textsuperscript{#1}}
\newcommand\two[2]{\begin{tabular}{@{}c@{}}#1\\#2\end{tabular}}
\newcommand\shown[2]{\begin{table}[h]\centering\caption{#1}#2\end{table}
  The prose between the tables runs on for long enough to show where the margins of the page are, and then ends.}"""
SPREADS = r"""\shown{Scores on two tasks.}{\resizebox{8cm}{!}{\begin{tabular}{lr@{$\pm$}lc} \toprule
  & \multicolumn{3}{c}{\two{Held-out}{recall}} \\ \cmidrule{2-4} Method & \multicolumn{2}{c}{News} & Talks \\ \midrule
  Net-18~\cite{net} & 81.2 & 0.4 & $70.1\std{1.2}$ \\
  \sys & 9.5 & 0.1 & \underline{68.4} \\ \midrule
  \ours\tnote{1} & \best{84.0} & 0.2 & \textcolor{red}{69.9} \\ \bottomrule \end{tabular}}}"""
TWO_LINES = r"""\shown{Errors on two sets.}{\begin{tabular}{p{3cm}cc} \toprule
  Method & \rotatebox{60}{Digits} & \rotatebox{60}{Signs} \\ \midrule
  A long name of a method that wraps \cite{net} & \two{91.2}{(0.3)} & \two{95.0}{(0.1)} \\
  \sys & \two{\best{92.2}}{(0.4)} & \two{96.0}{(0.2)} \\ \bottomrule \end{tabular}}"""
BY_HAND = r"""\shown{Two sizes.}{\begin{tabular}{llcc} \toprule Size & Model & Loss & Rank \\ \midrule
  & Plain\textsuperscript{12} & 1.51 & 2.51 \\ Base & Gated\textsuperscript{13} & 1.61 & \\ & \ours & 1.71 & 2.71 \\
  \midrule & Plain & 3.51 & 4.51 \\ Large & Gated & 3.61 & 4.61 \\ & \ours & 3.71 & 4.71 \\
  \bottomrule \end{tabular}}"""
REFERENCES = r"\begin{thebibliography}{9} \bibitem{other} Ash. \bibitem{net} Birch. \end{thebibliography}"
TEX = document("\n\n".join([r"\section{Results}", SPREADS, TWO_LINES, BY_HAND, REFERENCES]), PREAMBLE)


@pytest.fixture(scope="module")
def pdf(tmp_path_factory):
    return compiled(TEX, tmp_path_factory.mktemp("sourced"), runs=2)[1]


@pytest.fixture(scope="module")
def alone(pdf):
    return read(pdf)[0].tables


def tables_with(pdf, tex):
    (source := pdf.with_name("other.tex")).write_text(tex, encoding="utf-8")
    return read(pdf, source)[0].tables


def numbers(table):
    return [
        [
            float(part)
            for cell in row.cells
            for each in read_cell(cell.text).numbers
            for part in (each.value, each.spread or 0)
        ]
        for row in table.rows
    ]


def test_the_source_names_columns_and_rows_and_the_page_gives_type_and_citations(pdf):
    printed = tables_with(pdf, TEX)[0]
    table = printed.table
    assert (printed.from_source, table.caption) == (True, "Scores on two tasks.")
    assert [column.name for column in table.columns] == ["Held-out recall / News", "Held-out recall / Talks"]
    assert [(row.method, row.block) for row in table.rows] == [("Net-18", 0), ("Moss", 0), ("Fern", 1)]
    assert numbers(table) == [[81.2, 0.4, 70.1, 1.2], [9.5, 0.1, 68.4, 0], [84, 0.2, 69.9, 0]]
    assert table.rows[0].label.text == "Net-18 [2]"
    assert (table.rows[2].cells[0].bold, table.rows[1].cells[1].underlined) == (True, True)


def test_cells_of_several_lines_are_whole_and_have_their_places(pdf):
    printed = tables_with(pdf, TEX)[1]
    first, second = printed.table.rows
    assert [column.name for column in printed.table.columns] == ["Digits", "Signs"]
    assert (first.label.text, second.method) == ("A long name of a method that wraps [2]", "Moss")
    assert numbers(printed.table) == [[91.2, 0.3, 95, 0.1], [92.2, 0.4, 96, 0.2]]
    assert [cell.bold for cell in second.cells] == [True, False]
    assert printed.box[1] < first.cells[0].box[1] < second.cells[0].box[1] < printed.box[3]


def test_what_was_arranged_by_hand_stays_as_the_page_shows_it(pdf, alone):
    printed = tables_with(pdf, TEX)[2]
    assert (printed.from_source, printed.table) == (True, alone[2].table)
    assert [row.section for row in printed.table.rows] == ["Base"] * 3 + ["Large"] * 3


def test_tables_are_found_by_what_they_hold_and_not_by_counting(pdf):
    draft = BY_HAND.replace("3.61", "3.16")
    shuffled = document("\n".join([draft, BY_HAND, TWO_LINES, SPREADS]), PREAMBLE)
    assert tables_with(pdf, shuffled) == tables_with(pdf, TEX)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("3.61", "3.62"),
        ("3.61", "$-3.61$"),
        ("1.61 &", "& 1.61"),
        ("1.61 &", "1.61 & 2.61"),
        ("3.51 & 4.51", "4.51 & 3.51"),
        (r"& \ours & 3.71 & 4.71 \\", ""),
        (r"Large & Gated & 3.61 & 4.61 \\", ""),
        ("& Plain & 3.51", r"& New & 0.5 & 0.6 \\ & Plain & 3.51"),
        ("Large", "{Large"),
        ("Large", r"\def\x{\x\x}$\x$"),
    ],
)
def test_where_the_source_disagrees_the_page_wins(pdf, alone, old, new):
    printed = tables_with(pdf, TEX.replace(old, new))[2]
    assert printed.table == alone[2].table
    assert not printed.from_source


def test_a_name_of_another_version_gives_way_to_the_printed_one(pdf):
    assert tables_with(pdf, TEX.replace("{Fern}", "{Bracken}")) == tables_with(pdf, TEX)


@settings(max_examples=10)
@given(
    st.integers(0, len(BY_HAND)),
    st.sampled_from(["&", "\\\\", "}", "7", r"\multirow{-9}{*}{x}", r"\multicolumn{3}{c}"]),
)
def test_no_change_to_the_source_changes_a_number(pdf, alone, place, addition):
    changed = TEX.replace(BY_HAND, BY_HAND[:place] + addition + BY_HAND[place:])
    assert numbers(tables_with(pdf, changed)[2].table) == numbers(alone[2].table)


@pytest.mark.parametrize(("content", "cause"), [(None, "No such file"), (b"\x1f\x8b\x08broken", "damaged")])
def test_a_source_that_cannot_be_read_is_named_and_the_tables_stay(pdf, tmp_path, content, cause):
    if content:
        (tmp_path / "source.gz").write_bytes(content)
    report = inspect(pdf, tmp_path / "source.gz")
    assert [table["from_source"] for table in report["tables"]] == [False] * 3
    assert any("from the PDF alone" in sentence and cause in sentence for sentence in report["unchecked"])


def test_a_source_that_stops_the_reader_leaves_the_tables(pdf, alone, monkeypatch):
    def stopped_by_a_source(job, path, source, refusal):
        if source:
            raise child.Stopped("took too long")
        return run_once(job, path, source)

    monkeypatch.setattr(child, "run_job", stopped_by_a_source)
    audit = audit_paper(pdf, pdf.with_suffix(".tex"))
    assert audit.tables == alone
    assert "from the PDF alone" in audit.unchecked[0].sentence


@pytest.mark.corpus
@pytest.mark.parametrize(("name", "count"), [("he2015-resnet", 14), ("vaswani2017-attention", 4)])
def test_every_table_of_a_real_paper_is_confirmed(name, count):
    labels = json.loads((CORPUS / "sources" / f"{name}.json").read_bytes())
    paper, _ = read(CORPUS / "sources" / labels["pdf"], CORPUS / "sources" / f"{name}.tar.gz")
    assert [each.from_source for each in paper.tables] == [True] * count
