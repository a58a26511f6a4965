import csv
import io
from decimal import Decimal
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from notes.evidence.tables.meaning import Role
from notes.evidence.tables.plot import Point, plot
from notes.evidence.tables.read import read_table
from notes.evidence.tables.write import latex_safe, to_booktabs, to_csv, to_markdown
from notes.passes.method.spread import Score

SVG = "{http://www.w3.org/2000/svg}"


def test_a_formula_stays_text_and_a_negative_number_stays_a_number():
    written = to_csv([["=1+1", "@x", "+a", "-1+2", " =1", "−0.7", "-2e5", "a,b"]])
    assert next(csv.reader(io.StringIO(written))) == ["'=1+1", "'@x", "'+a", "'-1+2", "' =1", "-0.7", "-2e5", "a,b"]


def test_latex_is_printed_as_typed():
    assert latex_safe(r"\input{x} 5% & _") == r"{\textbackslash}input{\{}x{\}} 5{\%} {\&} {\_}"
    assert latex_safe("[1] 10¹⁹") == r"{}[1] 10\textsuperscript{19}"


@pytest.mark.parametrize("write", [to_csv, to_markdown, to_booktabs])
def test_what_is_written_reads_back(write):
    rows = [["Method", "F1", "Cost"], ["=Wide & deep_net", "85.3 ± 0.4", "2.3·10¹⁹"], ["a|b <i", "-0.7", "50%"]]
    table = read_table(write(rows))
    assert [[row.method, *(cell.text for cell in row.cells)] for row in table.rows] == rows[1:]


def marks(svg):
    """Where each score's mark stands, by its label."""
    found = {}
    for path in ElementTree.fromstring(svg).iter(f"{SVG}path"):
        if ":" in (tip := path.findtext(f"{SVG}title", "")):
            found[tip.split(":")[0]] = tuple(map(float, path.get("d")[1:].split("m")[0].split()))
    return found


def test_marks_stand_in_proportion_and_only_spreads_get_whiskers():
    points = [
        Point("a", Score(Decimal(1))),
        Point("b", Score(Decimal(2), Decimal("0.5"))),
        Point("<c>", Score(Decimal(4))),
    ]
    svg = plot(points, "F1 & more")
    x = {label: place[0] for label, place in marks(svg).items()}
    assert x["<c>"] - x["b"] == pytest.approx(2 * (x["b"] - x["a"]), abs=0.3)
    assert svg.count("plot-whisker") == 1


def test_costs_of_many_sizes_get_a_log_axis_and_a_missing_one_its_own_strip():
    points = [Point(f"e{power}", Score(Decimal(power)), Role.PROPOSED, Decimal(10) ** power) for power in (18, 19, 20)]
    svg = plot([*points, Point("free", Score(Decimal(19)))], "BLEU", "FLOPs")
    at = marks(svg)
    assert at["e20"][0] - at["e19"][0] == pytest.approx(at["e19"][0] - at["e18"][0], abs=0.3)
    assert at["e20"][1] < at["e19"][1] == at["free"][1]
    assert "FLOPs, log scale" in svg
    assert "not given" in svg


amounts = st.decimals(min_value=-(10**9), max_value=10**9, places=4)
sizes = st.none() | amounts.map(abs)


@given(st.lists(st.tuples(amounts, sizes, sizes), min_size=1, max_size=6))
def test_every_mark_lies_inside_the_picture(rows):
    svg = plot([Point(str(n), Score(value, spread), cost=cost) for n, (value, spread, cost) in enumerate(rows)], "m")
    root, at = ElementTree.fromstring(svg), marks(svg)
    assert len(at) == len(rows)
    assert all(0 < x < float(root.get("width")) and 0 < y < float(root.get("height")) for x, y in at.values())
