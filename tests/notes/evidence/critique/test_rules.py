import pytest

from notes.evidence.critique.checks import check
from notes.evidence.critique.parts import Part
from notes.evidence.critique.summary import parse
from notes.evidence.critique.template import DEFAULT_TEMPLATE
from tests.notes.evidence.critique.samples import (
    EXAMPLE,
    GOOD,
    METRIC,
    NO_SEEDS,
    findings,
    line_of,
    rules,
    table,
    written,
)

SOUND = METRIC + table()
PLACE = "[p. 2](/places/7ffed755-0a1b-4c2d-8e3f-0123456789ab/)"
BARE = METRIC + table("85.0", "87.0")
CLOSE = METRIC + table("85.0 ± 0.2", "85.3 ± 0.4")


@pytest.mark.parametrize("path", GOOD, ids=lambda path: path.name)
def test_nothing_fires_on_a_good_summary(path):
    assert findings(path.read_text(encoding="utf-8")) == []


@pytest.mark.parametrize(
    ("old", "new", "rule", "at"),
    [
        ("Can attention alone, with", None, "no-question", "## 1 The problem"),
        (r"{\sqrt{d_k}}", r"{\tau \sqrt{d_k}}", "undefined-symbol", r"\tau"),
        ("The ablations (Table 3", "It also trains much faster. The ablations (Table 3", "no-magnitude", "It also"),
        ("## 5 Limit", "On parsing it reaches 92.7 F1.\n\n## 5 Limit", "no-baseline", "On parsing"),
        ("BLEU EN–FR ↑", "BLEU EN–FR", "undefined-metric", "| Model |"),
        ("Eq. (3) followed", "Eq. (4) followed", "bad-equation-tag", "Eq. (4)"),
        ("## Verdict", "## Afterthoughts", "empty-section", "its core."),
    ],
)
def test_one_fault_in_the_example_gives_one_finding_on_its_line(old, new, rule, at):
    source = EXAMPLE.read_text(encoding="utf-8")
    if new is None:
        old, new = source[source.index("**Research question") : source.index("## 2")], ""
    source = source.replace(old, new)
    assert [(each.rule, each.line) for each in findings(source)] == [(rule, line_of(source, at))]


def test_the_untouched_template_only_asks_for_its_parts():
    found = findings(DEFAULT_TEMPLATE)
    assert [(each.rule, each.line) for each in found] == [
        ("empty-section", line_of(DEFAULT_TEMPLATE, f"## {part.heading}")) for part in Part
    ]
    assert [each.dismissable for each in found] == [True] * 7 + [False]


def test_a_librarys_own_prompts_do_not_count_as_writing():
    source = written(use="Which of our clusters could run it?")
    assert check(parse(source)) == []
    (finding,) = check(parse(source, template="## 6 What you can use today\nWhich of our clusters could run it?"))
    assert "template's text" in finding.message


@pytest.mark.parametrize(
    "body", [None, "", "...", "TBD", "_To be written._", "[your text here]", "<!-- later -->", "- "]
)
def test_a_part_without_words_is_empty_and_nothing_else(body):
    assert rules(limitations=body) == ["empty-section"]
    assert rules(problem=body) == ["empty-section"]


def test_writing_right_under_a_prompt_counts():
    assert rules(use="*Is there code? Does it fit your hardware? What would you have to change?*\nNo code.") == []


@pytest.mark.parametrize(
    ("problem", "fires"),
    [
        ("Dense layers waste work.", True),
        ("Dense layers waste work; see https://example.org/?q=1 for more.", True),
        ("Dense layers waste work.\n\n**Research question:**", True),
        ("The paper asks whether a gate can skip work.", False),
        ("The question, then, is how much can be skipped.", False),
        ("Work is wasted.\n\n### Research question\n\nHow much of it a gate can skip.", False),
    ],
)
def test_no_question(problem, fires):
    assert rules(problem=problem) == ["no-question"] * fires


@pytest.mark.parametrize(
    "idea",
    [
        "Let $N$ be the depth. Then $N x$ follows.",
        "$$x / d$$\n\nwhere $d$ is the width.",
        "$$x + \\lambda x^2$$\n\nThe square is weighted by $\\lambda$.",
        "It costs $O(N)$.\n\nHere $N$ counts the rows.",
        "With $a$, $b$ and $c$ the three sides, $a + b > c$.",
        "It stacks $N = 6$ layers at learning rate $\\eta$.",
        "$$\\sum_{k=1}^{10} x_k + x_{i,j} + \\log\\det x^T + e^{x} \\in \\mathbb{R}^{d_\\text{model}}$$",
        "$x \\sim \\mathcal{N}(0, I)$ and $\\mathrm{ReLU}(x)$, $softmax(x)$, $\\hat{\\mathbf{x}}^{(l)}$, $\\Pr[x]$.",
        "The output is\n\n$$y = 2x$$",
        "$$z := 2x$$",
        "The gain is $g$, and precision is $TP/(TP+FP)$.",
        "`$q$` is code, and it cost $900 and then $45.",
        "It has $65M$ weights, or $6.5e7$.",
        r"$z \in \mathbb{R}^h$ is the input, and so $z + h$.",
        r"Take $A, B \in \R^{p \times q}$, so that $AB$.",
        r"Take $f: U \to V$, so that $f(x)$.",
        "$$\\mathrm{Attention}(Q, K, V) = Q K^T V$$",
        r"The gate is $g(u; \theta) = \theta u$.",
        r"$\newcommand{\s}[1]{#1 + q}\newcommand{\y}{x}$ So $\y^{UK} + \mathbbm{1}_x + \ce{CO2}$.",
    ],
)
def test_symbols_that_are_introduced_or_exempt(idea):
    assert rules(idea=idea) == []


@pytest.mark.parametrize(
    ("idea", "names"),
    [
        ("It adds a term.\n\n$$x + \\lambda x^2$$", ["λ"]),
        ("Everything depends on $\\gamma$.", ["γ"]),
        ("It fails when $\\tau$ is large, and as $\\tau$ grows.", ["τ"]),
        ("The memory cost $O(B x)$ is the catch.", ["B"]),
        ("It uses $x d_{\\text{ff}}$ steps.", ["d_ff"]),
        ("So $x X + Wx$.", ["X", "W"]),
        ("$$\\mathrm{gate}(u) = a u$$", ["a"]),
        (r"So $x + \mathrm{gate}(u) + \log(v) = 1$.", ["u", "v"]),
        (r"So $x + q \in S$.", ["q", "S"]),
        (r"$\def\y{\gamma}$ So $x + \y$.", ["γ"]),
        ("So $x + N$.\n\nOne.\n\nTwo.\n\nLet $N$ be the depth.", ["N"]),
    ],
)
def test_undefined_symbols_are_named_once(idea, names):
    assert [(each.rule, each.subject) for each in findings(written(idea=idea))] == [
        ("undefined-symbol", name) for name in names
    ]


@pytest.mark.parametrize(
    ("sentence", "fires"),
    [
        ("The gated model is better than the dense one.", True),
        ("It trains much faster.", True),
        ("It can be trained significantly faster than Dense.", True),
        ("My data set is much smaller than theirs.", False),
        ("It is smaller and cheaper to run.", True),
        ("It outperforms ResNet-50 on CIFAR-10 (Table 2) and WMT 2014 [3].", True),
        ("It achieves higher accuracy than Dense.", True),
        ("The gate significantly improves accuracy over Dense.", True),
        ("It is 3× faster than Dense.", False),
        ("It is twice as fast and so is cheaper than Dense.", False),
        ("It is faster than Dense: $O(x)$ against $O(x^2)$.", False),
        ("It is not better than Dense.", False),
        ("It beats Dense. The gap is 2.0 points.", False),
        ("Is it better than Dense?", False),
        ("It might be faster on a GPU.", False),
        ("They also train a smaller model, with a smaller batch.", False),
        ("Higher is better.", False),
        ("It is better to read the appendix first.", False),
        ("The authors say “it is much better”.", False),
    ],
)
def test_no_magnitude(sentence, fires):
    assert rules(results=SOUND + sentence) == ["no-magnitude"] * fires


@pytest.mark.parametrize(
    ("results", "fires"),
    [
        ("It reaches 87.0 ± 0.4% accuracy.", True),
        ("Accuracy improves by 2.0 ± 0.4 points over 5 seeds.", True),
        (METRIC + "| Method | Accuracy ↑ |\n|---|---|\n| Gated | 87.0 ± 0.4 |", True),
        (SOUND + "On speech it scores 61.2.", True),
        (SOUND + "Gated beats Dense by 2.0. On speech it scores 61.2.", True),
        (METRIC + table().replace("Dense", "Gated (base)"), True),
        ("It reaches 87.0 ± 0.4% accuracy, against 85.0 ± 0.2 for Dense.", False),
        ("It reaches 87.0% accuracy. The best earlier model had 85.0.", False),
        ("Gated gets 87.0 and Dense 85.0.", False),
        (SOUND + "Gated reaches 87.0.", False),
        ("![[results:0b0e7c0e-5a57-4a3e-9c59-2f8f4d1c7a10]]\n\nIt reaches 87.0, a gain of 2.0.", False),
        ("On parsing: 92.7 F1.", True),
        ("It is 3 times faster.", True),
        ("The base model reaches this after 12 hours, or 3.5 days.", False),
        ("They train for 90 epochs on 8 GPUs.", False),
    ],
)
def test_no_baseline(results, fires):
    assert rules(results=results) == ["no-baseline"] * fires


@pytest.mark.parametrize(
    ("results", "problem"),
    [
        (METRIC + table(header="Accuracy"), "“Accuracy” has no direction."),
        (table(), "“Accuracy” is never defined."),
        (table(header="BLEU ↑") + "BLEU is 87.0 against 85.0.", "“BLEU” is never defined."),
        (METRIC + table(header="FID"), "“FID” has no direction and is never defined."),
        (METRIC + table(header="Acc. (%) $\\uparrow$"), None),
        (METRIC + table(header="Accuracy (higher is better)"), None),
        (METRIC + table(header="ImageNet ↑"), None),
        (table(header="PPL") + "Perplexity (the exponential of the loss; lower is better).", None),
        (table(header="WER ↓") + "They count the share of wrong words (WER).", None),
        (table(header="Latency (ms) ↓"), None),
        (table(header="mAP ↑") + "- **mAP** (↑): area under the precision curve", None),
    ],
)
def test_undefined_metric(results, problem):
    assert [each.problem for each in findings(written(results=results))] == ([problem] if problem else [])


@pytest.mark.parametrize(
    ("results", "fires"),
    [
        (BARE, True),
        (BARE + "Gated beats Dense by 2.0 points. It is 1.5 ahead of Sparse.", True),
        ("It improves on Dense from 85.0 to 87.0.", True),
        (SOUND + "On speech it beats Dense by 1.7 points.", True),
        (SOUND + "Gated beats Dense by 2.0 points.", False),
        (SOUND + "It is 1.7 times faster than Dense.", False),
        (BARE + NO_SEEDS + "Gated beats Dense by 2.0 points.", False),
        (BARE + "Error bars aren't given.", False),
        (BARE + "Each number comes from a single run.", False),
        ("It beats Dense by $2.0 \\pm 0.4$ over 5 seeds.", False),
    ],
)
def test_no_spread(results, fires):
    assert rules(results=results) == ["no-spread"] * fires


@pytest.mark.parametrize(
    ("results", "fires"),
    [
        ("It improves on Dense: 85.3 ± 0.4 against 85.0 ± 0.2.", True),
        ("It improves on Dense: $85.3_{\\pm 0.4}$ against 85.0.", True),
        ("A gain of 0.3 +/- 0.4 over Dense.", True),
        ("It beats Dense by 0.3 points (σ = 0.4 over 5 seeds).", True),
        ("Gated gets 85.3 ± 0.4 and Dense 85.0 ± 0.2. That is an improvement of 0.3 over the baseline.", True),
        ("It beats Dense, 85.3 ± 0.2 (standard error of 4 runs) against 85.0.", True),
        (CLOSE + "Gated improves on Dense by 0.3 points.", True),
        (CLOSE + "Gated beats Dense, 85.3 to 85.0.", True),
        (CLOSE + "This is a clear improvement.", True),
        ("It improves on Dense: 85.3 ± 0.3 against 85.0 ± 0.2.", False),
        ("Its error is better than Dense's: 18.1 ± 0.1 against 18.9 ± 0.3.", False),
        (CLOSE + "Gated is 0.3 ahead of Dense, which is within the noise.", False),
        (CLOSE + "Gated is 0.3 ahead of Dense. That is smaller than the spread of 0.4.", False),
        (CLOSE + "I would not call 0.3 over Dense an improvement.", False),
        (CLOSE + "Gated is 2 times faster than Dense.", False),
    ],
)
def test_noise_as_gain(results, fires):
    assert rules(results=results) == ["noise-as-gain"] * fires


@pytest.mark.parametrize(
    ("words", "count"),
    [
        ("See Eq. (2).", 1),
        ("By equation 7, and again by equation 7.", 1),
        ("Eqs. (1), (2) and (3) agree.", 2),
        ("Put it into (4).", 1),
        ("See $\\eqref{9}$.", 1),
        ("$$x \\tag{1}$$", 1),
        ("See Eq. (1), 3 lines up, and (1) again.", 0),
        ("That is the paper's Eq. 5, or Eq. 6 in the original paper.", 0),
        ("It works by (1) gating and (2) summing, as in Lee (2019).", 0),
        ("`Eq. (2)`", 0),
        ("As $(1)$ shows, and so does Eq. $(1)$.", 0),
        ("As $(2)$ shows.", 1),
        ("That is $(2)$ in the paper, and $x^{(3)}$.", 0),
        ("\\begin{align}x \\tag{2}\\label{a}\\\\x\\tag{3}\\end{align} By \\eqref{a} and Eq. (3).", 0),
        ("By \\eqref{b}.", 1),
        ("$$x \\tag{2}\\label{a}$$ $$x \\tag{3}\\label{a}$$", 1),
    ],
)
def test_bad_equation_tag(words, count):
    assert rules(use=words) == ["bad-equation-tag"] * count


@pytest.mark.parametrize(
    "name",
    ["", "Ba et al., their Eq. 3, ", *(f"Eq. {number} of the paper, " for number in ("3", "A.1", "3.2.1", "5′"))],
)
def test_an_equation_from_the_paper_is_no_result_and_cites_none_of_mine(name):
    assert rules(results=f"{SOUND}$$\nx = 0.5 x + 10\n$$\n\n({name}{PLACE})") == []


@pytest.mark.parametrize(("count", "fires"), [(59, True), (60, False)])
def test_limitations_need_sixty_words(count, fires):
    assert rules(limitations="- word\n" * count) == ["thin-limitations"] * fires


@pytest.mark.parametrize(("own_words", "fires"), [("I doubt that", True), ("I doubt all that", False)])
def test_an_abstract_is_copied_from_half_its_runs_on(own_words, fires):
    source = written(abstract=f"We propose a NEW gating-unit, {own_words}.")
    found = findings(source, paper_abstract="Here we propose a new gating unit for images.")
    assert [each.rule for each in found] == ["copied-abstract"] * fires


def test_a_finding_keeps_its_key_when_its_line_moves():
    source = written(idea="So $x + q$.")
    (before,), (after,) = findings(source), findings("\n\n" + source)
    assert (after.key, after.line) == (before.key, before.line + 2)
