import random
import re

import pytest

from notes.writing.markup import lines, render
from notes.writing.markup.spoken import spoken

ID = "7ffed755-0000-4000-8000-000000000001"


@pytest.mark.parametrize(
    ("tex", "words"),
    [
        (r"\mathrm{softmax}\left(\frac{QK^T}{\sqrt{d_k}}\right)V", "softmax(QKᵀ/√dₖ)V"),
        (r"\frac{a+b}{2c}", "(a+b)/(2c)"),
        (r"\frac{1}{n}\sum_{i=1}^n x_i^2", "1/n ∑ᵢ₌₁ⁿ xᵢ²"),
        (r"O(n \log n)", "O(n log n)"),
        (r"x \in \mathbb{R}^{d \times h}", "x ∈ ℝ^(d × h)"),
        (r"d_\text{model} \le 10^{-3}", "d_model ≤ 10⁻³"),
        (r"\hat{y} = \alpha \cdot \sqrt[3]{x + 1} \tag{2}", "y\u0302 = α · ³√(x + 1)"),
        (r"\begin{aligned} a &= 1 \\ b &= 2\% \end{aligned}", "a = 1 ; b = 2%"),
        (r"\{\myown{x}\}", "{myownx}"),
    ],
)
def test_a_formula_in_ordinary_characters(tex, words):
    assert spoken(tex) == words


@pytest.mark.parametrize(
    ("markdown", "words"),
    [
        ("## A **bold** ==claim==\n\n- see [p. 4](/places/1/)", "A bold claim see p. 4"),
        (f"Like [[paper:{ID}|ResNet]], [[Gates]] and [[note:{ID}]].", "Like ResNet, Gates and a missing link."),
        (f"![[results:{ID}]]\n\n![[exhibit:{ID}|The plot]]", "The plot"),
        (r"From \$5 to \$x\$, `$HOME$` and `a[[1]]`", "From $5 to $x$, $HOME$ and a[[1]]"),
        ("$$\nx^2 % squared\n+ 1 \\tag{1}\n$$", "x² + 1"),
        (r"\(x_1\)2 and \(/y\)", "x₁ 2 and /y"),
    ],
)
def test_a_line_has_the_words_and_none_of_the_marks(markdown, words):
    assert lines.in_words(render(markdown).line) == words


def test_a_displayed_formula_becomes_one_that_fits_in_a_line():
    line = render(r"\begin{align} a &= 1 \nonumber \\ b &= 2 \label{b} \end{align}").line
    assert line == r"$\begin{aligned} a &= 1  \\ b &= 2  \end{aligned}$".replace("  ", " ")


def test_a_title_keeps_its_double_brackets():
    title = "The [[7,1,3]] code and other [[n, k, d]] codes"
    assert lines.in_words(title) == lines.as_html(title, str) == title


def test_an_abstract_tells_maths_from_money():
    html = lines.as_html("Costs $5 or $10 for $ n^2 $ <steps> of $k$.", str)
    assert re.findall('data-source="(.*?)"', html) == ["n^2", "k"]
    assert html.startswith("Costs $5 or $10 for ")
    assert "&lt;steps&gt;" in html


@pytest.mark.parametrize(
    ("line", "limit", "left"),
    [
        ("Short.", 6, "Short."),
        ("One two, three", 12, "One two…"),
        (r"Scaled by $\sqrt{d_k} + 1$ here", 18, "Scaled by…"),
        ("Like [[|Layer Normalization]] is", 18, "Like…"),
        (f"Like [[paper:{ID}|Adam]] is", 14, f"Like [[paper:{ID}|Adam]] is"),
        ("注意力就是你所需要的一切", 6, "注意力就是…"),
        (r"$\alpha + \beta + \gamma + \delta + \pi + \rho$", 12, "α + β + γ +…"),
    ],
)
def test_a_line_is_cut_between_words_formulas_and_links(line, limit, left):
    assert lines.cut(line, limit) == left


def test_no_cut_leaves_a_piece_of_a_formula_or_a_link():
    dice = random.Random(1)
    pieces = [
        "word",
        "**strong**",
        r"$\frac{a}{b} + c$",
        "[[A note]]",
        f"[[paper:{ID}]]",
        "\n\n",
        r"$$x_i \to y$$",
        ".",
    ]
    for _ in range(300):
        line = render(" ".join(dice.choices(pieces, k=dice.randint(1, 25)))).line
        limit = dice.randint(5, 200)
        left = lines.cut(line, limit)
        assert len(left) <= limit
        assert left.endswith("…") == (len(line) > limit)
        assert not re.search(r"[$\\*\[\]{}]|paper:", lines.in_words(left)), left


def test_any_tex_can_be_spoken():
    dice = random.Random(2)
    pieces = ["{", "}", "^", "_", "[", "]", "\\", "x", " ", r"\frac", r"\sqrt", r"\hat", r"\text", r"\begin{", r"\href"]
    for tex in ["{" * 5000, r"\sqrt" * 5000, *("".join(dice.choices(pieces, k=20)) for _ in range(500))]:
        assert not re.search(r"\\[a-z]", spoken(tex))


def test_a_selection_gets_its_formulas_back():
    selected = r"It divides d_k by \sqrt{d + 1} for $5"
    assert lines.from_selection(selected, ["d_k", "d"]) == r"It divides $d_k$ by $\sqrt{d + 1}$ for \$5"
