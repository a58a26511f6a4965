from notes.evidence.summaries.passages import passages_of
from notes.evidence.summaries.typeset import link_equations
from notes.passes.highlights.queries import contributions_on_offer
from notes.passes.reading.worksheet import Worksheet
from notes.writing.markup import render
from tests.support.making import make_reading


def test_an_answer_brings_its_formulas_into_the_summary_but_not_its_macros(viewer, owner):
    answer = "$\\renewcommand{\\beta}{\\mathbf{b}}$\n\n- It learns $\\beta$."
    passages = passages_of(Worksheet(viewer, make_reading(owner, contributions=answer, context=r"So $\beta$.")))
    assert [passage.markdown for passage in passages] == [r"So $\beta$.", r"- It learns $\mathbf{b}$."]
    assert contributions_on_offer(answer, []) == [r"It learns $\mathbf{b}$."]


def test_a_number_in_words_or_in_dollars_leads_to_its_row():
    source = r"$$a \tag{A}$$ \begin{align}b\\c\end{align} By $(1)$, Eq. (2), $(3)$ and Eq. 1 of the paper."
    assert link_equations(render(source).html).endswith(
        'By (<a class="equation-link" href="#eq-1">1</a>), Eq. (<a class="equation-link" href="#eq-1">2</a>), '
        '<span class="math">(3)</span> and Eq. 1 of the paper.</p>'
    )
