import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from readings.latex.archive import Archive
from readings.latex.document import Document
from readings.latex.glyphs import glyphs_of
from readings.latex.rows import statements_of
from readings.latex.standalone import standalone
from tests.support.latex import document, katex_failures


def read(body, preamble="", **files):
    files = {name.replace("_", "."): text for name, text in files.items()} | {"main.tex": document(body, preamble)}
    return Document(Archive({name: text.encode() for name, text in files.items()}), "main.tex")


def formulas(body, preamble="", **files):
    found = read(body, preamble, **files)
    return [standalone(each.expanded or "", frozenset(found.packages), each.environment) for each in found.formulas]


EXPANSIONS = [
    (r"\newcommand{\R}{\mathbb{R}}", r"x\in\R^d", r"x\in\mathbb{R}^d"),
    (r"\newcommand\norm[2][2]{\|#2\|_#1}", r"\norm{x}+\norm[p]y", r"\|x\|_2+\|y\|_p"),
    (r"\def\pair(#1,#2){#1\otimes #2}", r"\pair(a,b)", r"a\otimes b"),
    (r"\DeclareMathOperator*{\argmax}{arg\,max}", r"\argmax_x f", r"\operatorname*{arg\,max}_x f"),
    (r"\let\oldphi\phi \renewcommand\phi{\varphi}", r"\phi\oldphi", r"\varphi\phi"),
    (r"\newcommand\a{x} \providecommand\a{y}", r"\a", "x"),
    (r"\newcommand\model{\text{m}}", r"d_\model", r"d_{\text{m}}"),
    (r"\DeclarePairedDelimiter\abs{|}{|}", r"\abs*{x}", r"\left|x\right|"),
    (r"\NewDocumentCommand\E{om}{E\IfValueT{#1}{_{#1}}[#2]}", r"\E{x}\E[p]{y}", "E[x]E_{p}[y]"),
    (r"\newcommand\vx{\ensuremath{\bm x}\xspace}", r"\vx", r"{\boldsymbol x}"),
    (r"\usepackage{physics}", r"\dv{f}{x}", r"\frac{\mathrm{d}f}{\mathrm{d}x}"),
    ("", r"\mathds{1}\label{one}\textcolor{mine}{x}", r"\mathbb{1}{x}"),
    ("", r"\Tilde{\upmu}\Updelta\mleft(x\/\mright)", r"\tilde{\mu}\Delta\left(x\right)"),
    ("", r"\begin{bmatrix}[1.5]a\\[2pt]b\end{bmatrix}", r"\begin{bmatrix}a\\ b\end{bmatrix}"),
    ("", r"\resizebox{\linewidth}{!}{$\displaystyle a+b$}", "a+b"),
]


@pytest.mark.parametrize(("preamble", "written", "tex"), EXPANSIONS)
def test_a_formula_needs_none_of_its_authors_macros(preamble, written, tex):
    assert formulas(f"${written}$", preamble) == [tex]


@pytest.mark.needs("node")
def test_katex_typesets_what_the_macros_become():
    assert katex_failures([tex for _, _, tex in EXPANSIONS]) == []
    assert len(katex_failures([r"\mathds{1}"])) == 1


def test_a_macro_means_what_it_meant_at_that_place():
    assert formulas(r"$\n$ \renewcommand\n{m} $\n$", r"\newcommand\n{n}") == ["n", "m"]


def test_macros_come_from_the_papers_own_packages():
    assert formulas(r"$\loss$", r"\usepackage{mine}", mine_sty=r"\newcommand\loss{L}") == ["L"]


@pytest.mark.parametrize(
    ("preamble", "body"),
    [
        (r"\newcommand\be{\begin{equation}} \newcommand\ee{\end{equation}}", r"\be a=b \ee"),
        (r"\def\bea#1\eea{\begin{eqnarray}#1\end{eqnarray}}", r"\bea a=b \eea"),
        (r"\newcommand\eq[1]{\begin{align}#1\end{align}}", r"\eq{a=b}"),
        (r"\newenvironment{eq}{\begin{equation}}{\end{equation}}", r"\begin{eq}a=b\end{eq}"),
        ("", r"$$a=b \eqno(1)$$"),
    ],
)
def test_a_numbered_display_is_found_behind_any_macro(preamble, body):
    [display] = read(body + " and on", preamble).formulas
    assert [(standalone(each.rows), each.is_numbered) for each in statements_of(display)] == [("a=b", True)]


@pytest.mark.parametrize(
    "hidden",
    [
        "% $x$\n",
        r"\iffalse $x$ \ifx ab $y$ \fi \fi",
        r"\ifdraft $x$ \else \fi",
        r"\cut{$x$}",
        r"\begin{comment} $x$ \end{comment}",
        r"\verb|$x$|",
        r"\begin{axis}[xlabel=$x$] \addplot coordinates {(1, 2)}; \end{axis}",
        r"\$5 or \$6",
    ],
)
def test_what_tex_does_not_print_as_maths_is_no_formula(hidden):
    assert formulas(hidden + " $a$", r"\newif\ifdraft \newcommand\cut[1]{}") == ["a"]


def test_each_number_gets_its_row_and_the_unnumbered_rows_that_belong_to_it():
    rows = r"a &= b \notag \\ &= c \label{one} \\[2pt] d &= \begin{cases} e \\ f \end{cases} \\ &+ g \nonumber"
    first, second = statements_of(read(rf"\begin{{align}}{rows}\end{{align}}").formulas[0])
    assert (first.source, first.labels) == ("&= c", ("one",))
    assert standalone(first.rows) == r"\begin{aligned} a & = b \\ & = c \end{aligned}"
    assert glyphs_of(standalone(second.rows)) == "d=ef+g"


@pytest.mark.parametrize("definition", [r"\def\a{\a}", r"\def\a{x\a}", r"\def\a{\a\a}", r"\def\a#1{\a{#1#1}}"])
def test_a_macro_without_end_costs_only_its_own_formula(definition):
    found = read(r"$\a x$ and \a x and $b$", definition)
    assert [formula.expanded for formula in found.formulas] == [None, "b"]


def test_a_macro_that_copies_the_rest_of_the_text_without_end_is_stopped():
    found = read(r"$b$ \a" + " words" * 1000, r"\def\a#1\stop{\a#1}")
    assert ([formula.source for formula in found.formulas], r"\a" in found.macros.known) == (["b"], False)


def test_glyphs_come_in_the_order_in_which_tex_draws_them():
    assert glyphs_of(r"\hat\mu_i^l \le \sum_{k=1}^H \log(x_\text{max}^2)") == "μli≤Hk=1logx2max"


PIECES = r"""$ $$ \[ \] \( \) { } [ ] & \\ _ ^ % #1 x 1 \a \def \let \newcommand \newenvironment \NewDocumentCommand
\begin{align} \end{align} \begin{array} \end{array} \begin \end \text \iffalse \else \fi \ifx \input \tag \nonumber"""


@example(r"$\begin{}$")
@given(st.lists(st.sampled_from([*PIECES.split(), " ", "\n\n"]), max_size=30).map("".join))
def test_any_tex_is_read_and_each_formula_stands_where_it_says(tex):
    found = read(tex)
    for formula in found.formulas:
        assert formula.source in found.body[formula.start : formula.end]
        for statement in statements_of(formula):
            assert "\\tag" not in standalone(statement.rows, frozenset(), statement.environment)
            glyphs_of(statement.rows)
