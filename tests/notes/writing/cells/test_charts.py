"""From a call in a cell to the picture that the server draws."""

import json
import re
from base64 import b64decode
from io import BytesIO
from xml.etree import ElementTree

import numpy as np
import pytest
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from notes.exchange.exports.jupyter import _Jupyter
from notes.exchange.exports.portable import Porter
from notes.writing.cells.chart import describe, draw
from notes.writing.cells.models import Transcript
from notes.writing.texts.folio import Folio
from tests.support.making import make_reading, write


@pytest.fixture
def output(run):
    return lambda code: run(f"import numpy as np, matplotlib.pyplot as plt\nfrom math import nan, inf\n{code}")[0]


def words_in(chart):
    return [each.text for each in ElementTree.fromstring(draw(chart).svg).findall(".//{*}text")]


@pytest.mark.parametrize(
    ("code", "names"),
    [
        ("hist([1, 2]); scatter([1], [2]); imshow([[1]])", ["A histogram", "A scatter plot", "A heat map"]),
        ("scatter([1], [2]); plot([1, 2])", ["A scatter plot"]),
        ("hist([1]); hist([2]); plot([1, 2])", ["A histogram"]),
        (
            "plot([1]); figure(); plot([2]); plt.show(); plt.plot([1], [2], 'ro')",
            ["A line chart"] * 2 + ["A scatter plot"],
        ),
        (
            "_, (a, b) = plt.subplots(1, 2, figsize=(8, 3)); b.hist([1]); a.imshow(np.ones((2, 2, 3)))",
            ["An image", "A histogram"],
        ),
        ("_, ax = plt.subplots(); ax.plot(range(3)); ax.set_title('T'); ax.legend(); plt.colorbar()", ["A line chart"]),
        ("plt.hist(x for x in range(9))", ["A histogram"]),
    ],
)
def test_calls_share_a_chart_where_they_fit_together(output, code, names):
    drawn = output(code)
    assert ([chart.name for chart in drawn.charts], drawn.text) == (names, "")


def test_plot_takes_its_labels_by_position_and_a_line_for_each_column(output):
    (chart,) = output("plot([1, 2], [3, 4], 'k', 'step', 'loss'); plot(np.ones((5, 2)), label=['a', 'b'])").charts
    assert ([line.label for line in chart.lines], chart.xlabel, chart.ylabel) == (["k", "a", "b"], "step", "loss")


@pytest.mark.parametrize(
    "options", [{}, {"bins": 7, "range": (0, 1)}, {"bins": [0, 1, 5], "density": True}, {"bins": "auto"}]
)
def test_a_histogram_counts_as_numpy_does(output, options):
    heights, edges = np.histogram(np.random.default_rng(0).normal(size=500), **options)
    drawn = output(f"n, _, _ = hist(np.random.default_rng(0).normal(size=500), **{options})\nlen(n)")
    (bars,) = drawn.charts[0].bars
    assert (bars.heights, bars.edges, drawn.text) == (pytest.approx(heights), pytest.approx(edges), str(len(heights)))


@pytest.mark.parametrize(
    "code", ["hist([1, nan, inf, 2])", "scatter([1, nan, 3, 4], [1, 2, -inf, 4])", "imshow([[1, nan], [inf, 2]])"]
)
def test_values_that_cannot_be_drawn_are_counted_under_the_chart(output, code):
    assert "Left out as NaN or infinite: 2 of 4 values." in words_in(output(code).charts[0])


def test_large_inputs_are_cut_down_and_keep_their_extremes(output):
    line, dots, image = output(
        "y = np.zeros(10**5); y[777] = 9\nplot(y); figure(); scatter(np.arange(10**5), y); imshow(np.eye(1000))"
    ).charts
    assert (777, 9) in line.lines[0].points
    assert (777, 9) in dots.dots[0].points
    assert "A sample of the 100,000 points, with the outermost." in words_in(dots)
    assert {"800", "Each patch is the mean of 7 × 7 values."} <= set(words_in(image))


def test_an_image_has_its_scales_colours_and_leaves_nan_blank(output):
    (chart,) = output("imshow([[-9, 1], [2, nan]], cmap='gray_r', vmin=0, vmax=2)").charts
    pixels = Image.open(BytesIO(b64decode(re.search('base64,([^"]+)', draw(chart).svg)[1]))).convert("LA")
    assert np.asarray(pixels).tolist() == [[[255, 255], [128, 255]], [[0, 255], [0, 0]]]
    assert "2 by 2 values; coloured from 0 to 2" in describe(chart)


@pytest.mark.parametrize(("origin", "zero_is_above"), [("upper", True), ("lower", False)])
def test_an_images_first_row_stands_at_its_origin(output, origin, zero_is_above):
    drawing = ElementTree.fromstring(draw(output(f"imshow([[10.5], [10.7]], origin='{origin}')").charts[0]).svg)
    rows = {each.text: float(each.get("y")) for each in drawing.findall("{*}text[@text-anchor='end']")}
    downwards = float(drawing.find("{*}image").get("transform").split()[3]) > 0
    assert (rows["0"] < rows["1"], downwards) == (zero_is_above, zero_is_above)


def test_a_logarithmic_axis_marks_powers_and_counts_what_it_cannot_show(output):
    words = words_in(output("plt.semilogy([0, 1e-3, 1, 100])").charts[0])
    assert {"0.001", "0.1", "100", "Left out as not above zero, on a logarithmic axis: 1."} <= set(words)


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("plt.bar([1], [2])", "plt.bar is not available here. Cells draw with plot, scatter, hist and imshow."),
        ("plt.gca().twinx()", "twinx is not available here."),
        ("import matplotlib.colors", "Cells draw with plot"),
        ("hist([1], orientation='horizontal')", "hist does not take orientation here."),
        ("hist(np.ones((9, 9)))", "Pool them with x.ravel()"),
        ("hist([])", "hist got no finite value"),
        ("hist(['a'])", "hist takes real numbers"),
        ("plot([1j])", "plot takes real numbers"),
        ("scatter([1, 2], [1])", "needs as many x as y, and got 2 and 1"),
        ("imshow([1, 2])", "imshow takes a matrix"),
        ("imshow([[1]], vmin=5)", "check vmin and vmax"),
        ("for _ in range(7): imshow([[1]])", "up to 6 charts"),
        ("scatter([1], [2], c='red', s=9, alpha=0.5)", "scatter ignores c, s here"),
        ("imshow([[1]], cmap='jet')", "The colour map jet is drawn as viridis."),
    ],
)
def test_what_is_not_supported_is_said_plainly(output, code, message):
    said = output(code).text
    assert message in said
    assert "frontend" not in said


@given(
    st.lists(st.floats(), min_size=1, max_size=6),
    st.sampled_from(
        ["plot(v)", "plt.loglog(v, v)", "hist(v)", "hist(v, log=True)", "scatter(v, v, c=v)", "imshow([v])"]
    ),
)
def test_any_numbers_give_a_drawing_or_are_said_to_be_none(output, values, call):
    drawn = output(f"v = {values}\n{call}")
    assert drawn.charts or "no finite value" in drawn.text
    for chart in drawn.charts:
        svg = ElementTree.fromstring(draw(chart).svg)
        assert not re.search("nan|inf", " ".join(each.get("d", "") for each in svg.iter()))


IMAGE = {"rows": 1, "columns": 1, "width": 1, "height": 1, "pixels": "AAAA"}


@pytest.mark.parametrize(
    "chart",
    [
        {},
        {"bars": [{"edges": [0], "heights": [1]}]},
        {"bars": [{"edges": [1, 0], "heights": [1]}]},
        {"dots": [{"points": [[0, 1]], "values": [1, 2]}]},
        {"image": IMAGE | {"width": 2}},
        {"image": IMAGE | {"pixels": '"/>'}},
        {"image": IMAGE, "ylog": True},
        {"image": IMAGE | {"pixels": "AA=="}, "scale": {"low": 0, "high": 1, "colours": "jet"}},
    ],
)
def test_a_malformed_chart_is_refused(as_owner, chart):
    response = as_owner.post(
        reverse("cells:chart"), {"output": json.dumps({"charts": [chart]})}, headers={"HX-Request": "true"}
    )
    assert (response.status_code, "cannot be kept" in response.text) == (422, True)


def test_saved_charts_reach_teammates_and_exports(output, owner, viewer, as_owner, client_of, teammate):
    reading = make_reading(owner, shared=True)
    code = "hist([1], title='<b>'); imshow([[1, 2]])"
    write(reading.scope, "plan.code", f"```python\n{code}\n```")
    fields = {"index": 0, "code": code, "output": output(code).model_dump_json()}
    assert as_owner.post(reverse("cells:save", args=[reading.pk, "plan.code"]), fields).json()["replaced"]
    page = client_of(teammate).get(reading.desk_url(3)).text
    assert all(words in page for words in ("&lt;b&gt;. A histogram", "A heat map: 1 by 2 values"))
    exported = Porter(Folio(viewer, reading.scope), _Jupyter(site="")).text("plan.code")
    assert re.findall(r"!\[(.+?)\]\(data:image/svg", exported) == ["A histogram", "A heat map"]


def test_a_chart_that_the_first_release_stored_still_shows(owner, as_owner):
    reading = make_reading(owner)
    write(reading.scope, "plan.mathematics", "```python\nplot([1, 4])\n```")
    chart = {"lines": [{"label": "loss", "points": [[0, 1], [1, 4]]}], "xlabel": "step", "ylabel": ""}
    runs = [{"code": "plot([1, 4])", "above": "e3b0c44298fc1c14", "output": {"pieces": [], "chart": chart}}]
    Transcript.objects.create(scope=reading.scope, slot="plan.mathematics", runs=runs)
    page = as_owner.get(reading.desk_url(3)).text
    assert "A line chart of y against step: loss from 1 to 4." in page
    assert "cell-stale" not in page
