"""Formulas, symbols, their uses, abbreviations and exhibits' lines, in PDFs that the tests make."""

import json
import random
import re
from collections import Counter

import pytest

from readings.maths.reading import read
from readings.pdf.geometry import Rect
from tests.support.children import maths_of
from tests.support.corpus import CORPUS
from tests.support.latex import compiled, document, katex_failures
from tests.support.pdfs import typeset
from tests.support.words import words_in

pytestmark = pytest.mark.needs("pdflatex")

PROSE = "Each layer of the network is treated in the same way, and the usual rules apply to all of its units. " * 2
PREAMBLE = r"\newcommand\vx{\mathbf{x}} \pagestyle{myheadings} \markright{A running head}"
BODY = rf"""\section{{Method}} {PROSE} A recurrent neural network (RNN) reads the input vector $\vx \in \mathbb{{R}}^d$.
We also try $k$-nearest neighbours (kNN) and gated linear units (GLUs), as others do (SGD). {PROSE} Their mean is
\begin{{equation}} \mu = \frac{{1}}{{H}} \sum_{{i=1}}^H a_i \end{{equation}}
where $H$ denotes the number of hidden units. However, $H$ is small, as \textbf{{H}} and \texttt{{H}} are. {PROSE}
Let $h$ be the state and $t_i$ the target. The $i^{{th}}$ step takes $t$ and $t_j$.\footnote{{The gain $g$ is fixed.}}
{PROSE} \[ \widehat{{m}} = \sqrt{{m + 1}} \] {PROSE} The moment estimate $m$ is not $\widehat{{m}}$.

\paragraph{{A Run-in Heading}} The step size $\eta$ is tuned. {PROSE} Table~1 gives $C \in \mathbb{{R}}^H$ for \$5.
\begin{{table}}[h] \centering \caption{{The notation for $\phi \neq \varphi$.}}
\begin{{tabular}}{{ll}} \hline
$N$ & Number of users \\ $\lambda$ & Arrival rate of jobs \\ $q_u$ & Length of the queue \\ \hline
\end{{tabular}} \end{{table}}

{PROSE} We use a function $\psi$ here. {PROSE} Later on, let $\psi$ be the wave function of the pair. {PROSE}
Here $u$ is the speed of the wind that blows across the whole of the plain; $v$ is the speed of the water that runs
down the whole of the valley; and $w$ is the speed of the cart that rolls along the whole of the road.
We call the other field $\vec{{B}}$. We take the field $\vec{{E}} = \left( \overleftarrow{{z}} \right),$ as before.
\newpage {PROSE * 3} In all that follows, we let $\rho$ be the density of
{{\parfillskip=0pt \par}} \newpage \noindent the gas in the chamber. {PROSE * 3} \newpage {PROSE * 3}
"""


@pytest.fixture(scope="module")
def paper(tmp_path_factory):
    return compiled(document(BODY, PREAMBLE), tmp_path_factory.mktemp("paper"))


@pytest.fixture(scope="module")
def with_source(paper):
    return read(paper[1], paper[0])


@pytest.fixture(scope="module", params=["with the source", "without"])
def maths(request, paper, with_source):
    return with_source if request.param == "with the source" else read(paper[1], None)


def definitions(maths, tex):
    return [symbol for symbol in maths.symbols if symbol.tex == tex]


def test_a_definition_has_its_sentence_and_its_place(maths, paper):
    [symbol] = definitions(maths, "H")
    assert symbol.sentence == "where H denotes the number of hidden units."
    assert symbol.line == "where $H$ denotes the number of hidden units."
    assert " ".join(words_in(paper[1], symbol.page, symbol.boxes[0])) == symbol.sentence


def test_a_symbol_is_given_as_written_and_without_macros(with_source):
    [symbol] = [symbol for symbol in with_source.symbols if symbol.source == r"\vx"]
    assert (symbol.tex, symbol.meaning) == (r"\mathbf{x}", "the input vector")


def test_sentences_leave_out_running_heads_headings_and_footnote_marks(maths):
    assert [definitions(maths, tex)[0].line for tex in (r"\rho", r"\eta", "g")] == [
        r"In all that follows, we let $\rho$ be the density of the gas in the chamber.",
        r"The step size $\eta$ is tuned.",
        "The gain $g$ is fixed.",
    ]


def test_a_long_list_of_definitions_is_parted(maths):
    assert definitions(maths, "v")[0].line == "$v$ is the speed of the water that runs down the whole of the valley"


def test_a_formula_takes_in_its_accents_and_tall_brackets(with_source):
    [symbol] = definitions(with_source, r"\vec{E}")
    assert symbol.line == r"We take the field $\vec{E} = \left( \overleftarrow{z} \right),$ as before."


def test_an_arrow_that_is_drawn_after_its_letter_is_its_accent(maths):
    assert definitions(maths, r"\vec{B}")[0].line == r"We call the other field $\vec{B}$."


def test_the_plainest_definition_comes_first(maths):
    assert [symbol.meaning for symbol in definitions(maths, r"\psi")] == ["the wave function of the pair", "a function"]


def test_a_table_of_notation_defines_its_symbols(maths):
    meanings = [symbol.meaning for tex in ("N", r"\lambda", "q_u") for symbol in definitions(maths, tex)]
    assert meanings == ["number of users", "arrival rate of jobs", "length of the queue"]


def test_a_symbol_is_used_in_equations_and_prose_but_not_in_other_type(maths):
    [equation] = maths.equations
    boxes = [Rect(*use.box) for use in maths.uses if use.tex == "H"]
    assert Counter(Rect(*equation.box).holds_centre_of(box) for box in boxes) == {True: 2, False: 3}
    assert all(box.width < 0.02 and box.height < 0.02 for box in boxes)


def test_another_index_is_a_use_but_an_ordinal_a_bare_letter_or_an_accent_is_not(maths):
    counts = Counter(use.tex for use in maths.uses)
    assert (counts["t_i"], counts["h"], counts["m"]) == (2, 1, 2)


def test_formulas_are_the_sources_unnumbered_ones(with_source, paper):
    assert [formula.tex for formula in with_source.formulas if formula.displayed] == [r"\widehat{m} = \sqrt{m + 1}"]
    first = with_source.formulas[0]
    assert first.tex == r"\mathbf{x} \in \mathbb{R}^d"
    assert "".join(words_in(paper[1], first.page, first.boxes[0])).startswith("x∈R")


@pytest.mark.parametrize("other", [r"\vx \in \mathbb{R}_d", r"\vx \le \mathbb{R}^d", r"\vx \inside \mathbb{R}^d"])
def test_a_formula_that_the_page_or_katex_does_not_confirm_is_read_off_the_page(paper, tmp_path, other):
    (source := tmp_path / "other.tex").write_text(document(BODY.replace(r"\vx \in \mathbb{R}^d", other), PREAMBLE))
    maths = read(paper[1], source)
    assert not [formula for formula in maths.formulas if "mathbf" in formula.tex]
    assert definitions(maths, r"\mathbf{x}")[0].line.endswith(r"$\mathbf{x}\in\mathbb{R}^d$.")


def test_captions_and_mentions_get_their_maths(maths):
    assert {line.replace(" ", "") for _, line in maths.lines} == {
        r"Table1gives$C\in\mathbb{R}^H$for\$5.",
        r"Thenotationfor$\phi\neq\varphi$.",
    }


def test_an_abbreviation_needs_the_words_that_spell_it(maths):
    assert {each.short: each.meaning for each in maths.abbreviations} == {
        "RNN": "recurrent neural network",
        "kNN": "k-nearest neighbours",
        "GLU": "gated linear unit",
    }


def test_maths_in_a_unicode_font_is_read(tmp_path):
    text = f"{PROSE * 2} Let $alpha_t$ be the step size. We add $alpha_(t+1)$ to it, where $H$ is the number of units."
    (pdf := tmp_path / "paper.pdf").write_bytes(typeset(text))
    maths = read(pdf, None)
    assert {each.tex: each.meaning for each in maths.symbols} == {
        r"\alpha_t": "the step size",
        "H": "the number of units",
    }
    assert Counter(use.tex for use in maths.uses) == {r"\alpha_t": 2, "H": 1}


def assert_sound(maths):
    lines = [line for each in maths.symbols for line in (each.line, each.meaning)] + [line for _, line in maths.lines]
    within = [tex for line in lines for tex in re.findall(r"\\\$|\$((?:\\.|[^$\\])+)\$", line) if tex]
    assert not katex_failures(sorted({*within, *(each.tex for each in (*maths.symbols, *maths.formulas))}))
    assert {use.tex for use in maths.uses} <= {symbol.tex for symbol in maths.symbols}
    assert not re.search("[\ue000-\ue002]", json.dumps(maths.to_json(), ensure_ascii=False))
    for each in (*maths.symbols, *maths.formulas, *maths.abbreviations):
        assert each.boxes
        assert all(0 <= x0 <= x1 <= 1 and 0 <= y0 <= y1 <= 1 for x0, y0, x1, y1 in each.boxes)


WORDS = """where let be is are the a of and , . ( ) : denote denotes with by we number rate layers size respectively
    which given as Neural Network (NN) 5 \\$ \\par""".split()  # noqa: SIM905
ATOMS = r"""x y H \alpha \phi \mathbf{w} \mathcal{L} \hat{y} \widetilde{A} \vec{v} \mathrm{Var} f(x) |s\rangle 2
    \frac{a}{b} \sqrt{n} \sum \left(z\right) \ell""".split()  # noqa: SIM905


def random_formula(chance):
    atoms = (chance.choice(ATOMS) + chance.choice(["", "", "_i", "^2", "'", "_{t-1}^{(l)}"]) for _ in range(3))
    joints = ["", *chance.choices(["=", ",", r"\in ", "+", " ", r"\not\in ", ":"], k=chance.randrange(3))]
    return "".join(joint + atom for joint, atom in zip(joints, atoms, strict=False))


@pytest.mark.parametrize("seed", range(3))
def test_any_text_gives_sound_results(tmp_path, seed):
    chance = random.Random(seed)
    kinds = chance.choices(["${}$", r"\[{}\]", ""], [30, 1, 70], k=2500)
    formulas = [random_formula(chance) for _ in kinds]
    body = " ".join(kind.format(tex) or chance.choice(WORDS) for kind, tex in zip(kinds, formulas, strict=True))
    source, pdf = compiled(document(f"{PROSE * 3} \\sloppy {body}", options="twocolumn" * (seed % 2)), tmp_path)
    found, alone = read(pdf, source), read(pdf, None)
    assert {formula.tex for formula in found.formulas} <= {" ".join(tex.split()) for tex in formulas}
    for maths in found, alone:
        assert maths.symbols
        assert_sound(maths)


def letters(text):
    return re.sub(r"[^a-z0-9]", "", text.lower())


@pytest.mark.corpus
def test_most_labelled_symbols_of_real_papers_get_their_sentences():
    found = Counter()
    for archive in (CORPUS / "sources").glob("*.gz"):
        labels = json.loads(archive.with_name(archive.name.split(".")[0] + ".json").read_text(encoding="utf-8"))
        maths = maths_of(archive.parent / labels["pdf"], archive)
        assert_sound(maths)
        for label in labels["symbols"]:
            own = [each for each in maths.symbols if letters(label["tex"]) in (letters(each.source), letters(each.tex))]
            found[any(letters(label["words"]) in letters(each.sentence) for each in own)] += 1
    assert found[True] >= 0.9 * found.total() > 0


@pytest.mark.corpus
def test_a_real_paper_without_a_source_gets_typeset_lines():
    maths = read(CORPUS / "papers" / "devlin2018-bert.pdf", None)
    assert_sound(maths)
    assert any(r"token as $C\in\mathbb{R}^H$, and" in line for _, line in maths.lines)
