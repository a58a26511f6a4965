"""Which part of its page an exhibit gets, and which way up it is shown."""

import io

import pytest
from PIL import Image

from readings.pdf.paper import read_paper
from readings.pdf.regions import render_crops
from tests.readings.pdf.test_layouts import paper, sizes_of
from tests.support.words import words_in

HEADS = '#set page(header: [Journal of Gates #h(1fr) Owner #v(-8pt) #line(length: 100%)], numbering: "1")\n'
CAPTIONS_ABOVE = "#show figure.where(kind: table): set figure.caption(position: top)\n"
CELLS = ["Method", "Accuracy", "Recall", "Precision", *["Baseline", "71.25", "64.50", "80.75"] * 3]
TABLE = (
    "table(columns: (150pt,) * 4, rows: 20pt, fill: (x, y) => if x + y == 0 { rgb(255, 0, 0) }, "
    f"{', '.join(f'[{cell}]' for cell in CELLS)})"
)


def on_third_page(content, setup=HEADS):
    pages = ["= Introduction\nTEXT Table 1 has it all.", "TEXT", content, "TEXT"]
    return paper("\n#pagebreak()\n".join(pages), setup + CAPTIONS_ABOVE)


@pytest.mark.parametrize(
    ("content", "turn"),
    [
        (f"#rotate(-90deg, reflow: true, figure({TABLE}, caption: [All scores.]))", 90),
        (f"#rotate(90deg, reflow: true, figure({TABLE}, caption: [All scores.]))", 270),
        (f"#figure(rotate(-90deg, reflow: true, {TABLE}), kind: table, caption: [All scores.])", 90),
    ],
    ids=["to the left", "to the right", "under an upright caption"],
)
def test_a_sideways_table_is_found_and_set_upright(save, content, turn):
    path = save(on_third_page(content))
    found = read_paper(path)
    (table,) = found.exhibits
    assert (table.label, table.page, table.turn, len(table.mentions)) == ("1", 3, turn, 1)
    assert sizes_of(found) == {"All scores.": pytest.approx((80, 600), abs=4)}
    assert words_in(path, 3, table.box, turn) == CELLS
    picture = Image.open(io.BytesIO(render_crops(path, [(3, table.box, turn)], 600)[0])).convert("RGB")
    assert picture.size == pytest.approx((600, 84), abs=4)
    assert picture.getpixel((120, 12)) == (255, 0, 0)


def test_a_sideways_figure_leaves_out_the_upright_text_beside_it(read):
    figure = "#rotate(-90deg, reflow: true, figure(rect(width: 400pt, height: 150pt), caption: [Wide.]))"
    found = read(on_third_page(f"TEXT\n{figure}\n#text(8pt)[TEXT]"))
    assert sizes_of(found) == {"Wide.": pytest.approx((150, 400), abs=4)}


def test_the_label_of_an_axis_turns_nothing(read):
    plot = "rect(width: 200pt, height: 150pt, rotate(-90deg, reflow: true)[Error, as in Table 2])"
    assert [e.turn for e in read(on_third_page(f"#figure({plot}, caption: [Errors.])")).exhibits] == [0]


def test_a_page_number_in_the_corner_stays_out(read):
    setup = "#set page(header: context align(right, text(7pt, counter(page).display())))\n"
    found = read(on_third_page("#figure(rect(width: 200pt, height: 70pt), caption: [At the top.])\nTEXT", setup))
    assert sizes_of(found) == {"At the top.": pytest.approx((200, 70), abs=4)}


def test_a_table_across_both_columns_is_whole_under_a_short_caption(read):
    table = TABLE.replace("150pt", "110pt")
    floating = f'#place(top, float: true, scope: "parent", clearance: 3em)[*Table 1:* Short.\n#{table}]'
    found = read(
        paper(f"= Introduction\n{'TEXT ' * 24}\n#pagebreak()\n{floating}\n{'TEXT ' * 20}", "#set page(columns: 2)")
    )
    assert sizes_of(found) == {"Short.": pytest.approx((440, 80), abs=4)}


def test_stacked_tables_keep_their_own_bodies_though_the_next_is_nearer(read):
    def table(rows):
        return f"#table(columns: (200pt, 200pt), rows: 20pt, ..([a], [1]) * {rows})"

    found = read(on_third_page(f"{table(4)}\n#v(12pt)\nTable 1: First.\n{table(2)}\n#v(12pt)\nTable 2: Second."))
    assert sizes_of(found) == {"First.": pytest.approx((400, 80), abs=4), "Second.": pytest.approx((400, 40), abs=4)}


def test_a_header_close_under_the_caption_belongs_to_the_table(read):
    header = (
        "#block(width: 200pt, above: 4pt, below: 0pt, inset: (y: 2.5pt), stroke: (top: 0.6pt))[Accuracy on each task]"
    )
    rows = "#block(above: 0pt, table(columns: (100pt, 100pt), rows: 20pt, [a], [1], [b], [2]))"
    found = read(on_third_page(f"#align(center)[Table 1: Scores of the models.\n{header}\n{rows}]"))
    assert sizes_of(found) == {"Scores of the models.": pytest.approx((200, 51), abs=4)}


def test_an_at_sign_in_a_plot_on_the_first_page_is_no_address(read):
    plot = r"rect(width: 300pt, height: 120pt, align(center + bottom)[Pass\@1 on maths])"
    found = read(paper(f"= Abstract\nTEXT\n#figure({plot}, caption: [Teaser.])"))
    assert sizes_of(found) == {"Teaser.": pytest.approx((300, 120), abs=4)}


def test_a_table_beside_a_figure_is_the_one_under_its_caption(read):
    scores = "figure(table(columns: (80pt, 80pt), rows: 20pt, [a], [1], [b], [2]), caption: [LONG])"
    caption = "Scores of all the models on both test sets, each trained for the same time as the others."
    picture = "figure(rect(width: 200pt, height: 160pt, fill: gray), caption: [A gate.])"
    found = read(on_third_page(f"#grid(columns: (170pt, 1fr), {scores.replace('LONG', caption)}, {picture})"))
    assert sizes_of(found)[caption] == pytest.approx((160, 40), abs=4)


def test_a_header_that_tables_repeat_at_the_top_of_pages_is_no_running_head(read):
    cells = ", ".join(f"[{cell}]" for cell in CELLS)
    scores = f"#figure(table(columns: (80pt,) * 4, rows: 18pt, {cells}), caption: [Scores NUMBER.])\nTEXT"
    pages = ["= Introduction\nTEXT", *(scores.replace("NUMBER", name) for name in ("one", "two"))]
    found = read(paper("\n#pagebreak()\n".join(pages)))
    assert sizes_of(found)["Scores two."] == pytest.approx((320, 72), abs=4)


def test_a_row_that_is_set_like_a_heading_does_not_end_its_table(read):
    cells = "[Plain], [1], table.cell(colspan: 2, heading[Larger Models]), [Wide], [2]"
    scores = f"table(columns: (100pt, 100pt), rows: 24pt, stroke: none, table.hline(), {cells}, table.hline())"
    found = read(on_third_page(f"#figure({scores}, caption: [Scores.])\nTEXT"))
    assert sizes_of(found) == {"Scores.": pytest.approx((200, 72), abs=4)}
