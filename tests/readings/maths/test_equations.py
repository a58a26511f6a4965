"""Numbered equations, in PDFs that TeX makes."""

import json

import pytest

from readings.maths.reading import read
from tests.support.children import maths_of
from tests.support.corpus import CORPUS
from tests.support.latex import compiled, document, katex_failures
from tests.support.processes import threepass

pytestmark = pytest.mark.needs("pdflatex")

PROSE = "Each layer of the network is treated in the same way, and the usual rules apply to all of its units. " * 2
MACROS = r"\newcommand\vh{\mathbf{h}} \newcommand\cut[1]{}"
BODY = rf"""\section{{Method}} {PROSE} The mean (1) is given here,\\ where
\begin{{equation}} \mu^l = \frac{{1}}{{H}} \sum_{{i=1}}^H a_i^l \label{{mean}} \end{{equation}} {PROSE}
\cut{{\begin{{equation}} z = 0 \end{{equation}}}}
\begin{{align}} \vh_t &= W x_t + b \\ y &= \tanh(\vh_t) \notag \\ &\quad + c_t
\\ u_i^j &= p - q \\ u_j^i &= q - p \end{{align}}
{PROSE} \[ e = m c^2 \] {PROSE}
\begin{{subequations}} \begin{{gather}} \alpha + \beta = 1 \\ \gamma \le \delta \quad \text{{by \eqref{{mean}}}}
\end{{gather}} \end{{subequations}} As Eq.~(2) shows, the state is linear. We then use Eqs.~(4) and (5). {PROSE}
"""
EQUATIONS = {
    "1": r"\mu^l = \frac{1}{H} \sum_{i=1}^H a_i^l",
    "2": r"\mathbf{h}_t = W x_t + b",
    "3": r"\begin{aligned} y & = \tanh(\mathbf{h}_t) \\ & \quad + c_t \end{aligned}",
    "4": "u_i^j = p - q",
    "5": "u_j^i = q - p",
    "6a": r"\alpha + \beta = 1",
    "6b": r"\gamma \le \delta \quad \text{by {(1)}}",
}


@pytest.fixture(scope="module")
def paper(tmp_path_factory):
    return compiled(document(BODY, MACROS), tmp_path_factory.mktemp("paper"), runs=2)


def tex_by_number(pdf, source):
    return {equation.number: equation.tex for equation in read(pdf, source).equations}


def with_source(paper, folder, body):
    (changed := folder / "changed.tex").write_text(document(body, MACROS))
    return tex_by_number(paper[1], changed)


@pytest.mark.parametrize(
    ("options", "preamble"),
    [
        ("twocolumn", ""),
        ("leqno", ""),
        ("fleqn,12pt", r"\usepackage{lmodern}"),
        ("", r"\pdfgentounicode=0"),
        # Some styles set the number a little below its row, and so nearer to the next one.
        ("", r"\makeatletter \def\tagform@#1{\maketag@@@{\raisebox{-4.5pt}{(#1)}}} \makeatother"),
    ],
)
def test_each_number_gets_its_own_tex_in_any_layout(tmp_path, options, preamble):
    source, pdf = compiled(document(BODY, MACROS + preamble, options), tmp_path, runs=2)
    assert tex_by_number(pdf, source) == EQUATIONS


@pytest.mark.parametrize(
    ("old", "new", "number"),
    [("W x_t + b", "W x_t - b", "2"), ("W x_t + b", "b + W x_t", "2"), ("= 1", "= 2", "6a"), ("+ c_t", "", "3")],
)
def test_an_equation_that_another_version_changed_gets_no_tex(paper, tmp_path, old, new, number):
    assert with_source(paper, tmp_path, BODY.replace(old, new)) == EQUATIONS | {number: None}


def test_an_equation_too_many_in_the_source_shifts_no_number(paper, tmp_path):
    assert with_source(paper, tmp_path, BODY.replace(r"\cut", "")) == EQUATIONS


def test_a_missing_equation_is_not_given_its_neighbours_tex(paper, tmp_path):
    assert with_source(paper, tmp_path, BODY.replace(r"u_i^j &= p - q \\", "")) == EQUATIONS | {"4": None}


def test_an_equation_that_needs_an_unknown_package_gets_no_tex(paper, tmp_path):
    assert with_source(paper, tmp_path, BODY.replace(r"\alpha +", r"\exotic{\alpha} +")) == EQUATIONS | {"6a": None}


def test_another_papers_source_gives_no_tex(paper, tmp_path):
    other = r"\begin{equation} f(x) = a x^2 + b x + c \end{equation}" * 7
    assert with_source(paper, tmp_path, other) == dict.fromkeys(EQUATIONS)


def test_without_a_source_the_equations_have_their_places_and_mentions(paper):
    found = {equation.number: equation for equation in read(paper[1], None).equations}
    assert list(found) == list(EQUATIONS)
    assert (found["2"].tex, found["2"].printed) == (None, "ht = Wxt + b")
    assert "where" not in found["1"].printed
    assert found["1"].box[3] < found["2"].box[1] < found["4"].box[1]
    assert [mention.sentence for mention in found["2"].mentions] == ["As Eq. (2) shows, the state is linear."]
    assert [len(found[number].mentions) for number in ("3", "4", "5")] == [0, 1, 1]


def test_a_range_mentions_each_of_its_equations(tmp_path):
    body = BODY.replace("Eqs.~(4) and (5)", "Eqs.~(3)--(5)")
    found = {each.number: each.mentions for each in read(compiled(document(body, MACROS), tmp_path)[1], None).equations}
    assert found["3"] == found["4"] == found["5"] != ()


def test_a_broken_source_leaves_what_the_pdf_gives(paper, tmp_path):
    (broken := tmp_path / "source.gz").write_bytes(b"\x1f\x8b\x08")
    found = read(paper[1], broken)
    assert (len(found.equations), "damaged" in found.problem) == (len(EQUATIONS), True)


def test_a_macro_without_end_is_named_and_costs_only_its_display(paper, tmp_path):
    (source := tmp_path / "endless.tex").write_text(document(BODY, MACROS + r"\def\vh{\vh\vh}"))
    done = threepass("inspect", "source", source, "--pdf", paper[1], data=tmp_path)
    assert "In one formula, macros expand more than the limit of 10,000 times." in done.stderr
    assert json.loads(done.stdout)["equations"][0]["tex"] == EQUATIONS["1"]


def test_inspect_prints_the_equations_as_written_and_without_macros(paper, tmp_path):
    printed = json.loads(threepass("inspect", "source", paper[0], "--pdf", paper[1], data=tmp_path).stdout)
    wanted = {"number": "2", "page": 1, "source": r"\vh_t &= W x_t + b", "tex": EQUATIONS["2"]}
    assert printed["equations"][1].items() >= wanted.items()


def test_inspect_names_the_file_that_is_at_fault(paper, tmp_path):
    refused = threepass("inspect", "source", paper[1], "--pdf", paper[1], data=tmp_path, check=False)
    assert refused.stderr == f"{paper[1]}: This file is a PDF, not a LaTeX source.\n"
    refused = threepass("inspect", "source", paper[0], data=tmp_path, check=False)
    assert "a source needs its PDF" in refused.stderr


@pytest.mark.corpus
@pytest.mark.needs("node")
@pytest.mark.parametrize("source", sorted(CORPUS.glob("sources/*.gz")) or [None], ids=lambda path: path and path.name)
def test_a_real_source_matches_its_labels(source):
    labels = json.loads(source.with_name(source.name.split(".")[0] + ".json").read_text(encoding="utf-8"))
    found = {equation.number: equation for equation in maths_of(source.parent / labels["pdf"], source).equations}
    assert len(found) == labels["equation_count"]
    for label in labels["equations"]:
        equation = found[label["number"]]
        assert (equation.page, "".join(equation.source.split())) == (label["page"], "".join(label["tex"].split()))
    assert katex_failures([equation.tex for equation in found.values() if equation.tex]) == []
