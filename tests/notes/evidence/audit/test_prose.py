"""What the checks on the text find and show, whatever the wording."""

import pytest

from notes.evidence.audit.model import Match, Rule, Unchecked
from notes.evidence.audit.prose import MOST_NUMBERS
from tests.notes.evidence.audit.birds import (
    audit,
    printed,
    said,
)


def test_a_finding_shows_the_sentence_the_cell_and_the_abstract_that_agrees_with_it():
    abstract = said("Our model scores 42.06 BLEU on English-French.", "Abstract", role="abstract")
    slip = said("On English-French, our big model scores 41.06 BLEU.", "Section 6", paragraph=2)

    [finding] = audit(abstract, slip)

    assert finding.message == (
        "Is the 41.06 in Section 6 meant to be the 42.06 that Table 2 gives for Wren (big) under BLEU EN-FR?"
    )
    assert finding.arithmetic == "42.06 − 41.06 = 1.00"
    assert [spot.name for spot in finding.spots] == ["Section 6", "Table 2", "Abstract"]
    assert finding.spots[0].marks == (slip.numerals[0].box,)
    assert finding.spots[1].words == "Wren (big), BLEU / EN-FR: 42.06"


@pytest.mark.parametrize(
    ("text", "arithmetic"),
    [
        ("On FernNet, Wren-L beats Ash by 6.0 points in top-1 accuracy.", "84.2 − 79.2 = 5.0"),
        ("On FernNet, Wren-L beats Ash by 8.0% in top-1 accuracy.", "84.2 − 79.2 = 5.0, which is 6.3% of 79.2"),
        ("On MossQA, Wren beats Lark by 5.1 F1 points.", "0.702 − 0.661 = 0.041, or 4.1 points"),
        ("On FernNet, Wren-L is 5× faster than Ash.", "18.0 ÷ 9.0 = 2.0"),
    ],
)
def test_a_gain_is_worked_out_as_its_words_count_it(text, arithmetic):
    [finding] = audit(text)

    assert finding.arithmetic == arithmetic
    assert finding.message.startswith("How does the ")
    assert [bool(spot.table) for spot in finding.spots] == [False, True, True]


def test_one_disagreement_is_one_finding():
    wrong = "Wren-L has 85.2% top-1 accuracy on FernNet, 3.4 points above Elm-B (81.8%)."

    [finding] = audit(said(wrong, "Abstract", role="abstract"), said(wrong, "Section 7", paragraph=9))

    assert finding.rule is Rule.TEXT_DIFFERS
    assert finding.message.startswith("Is the 85.2% in the abstract meant")
    assert [spot.name for spot in finding.spots] == ["Abstract", "Table 1", "Section 7"]


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ("Wren-L has a top-1 error of 15.8% on FernNet.", "Wren-L (ours), Top-1 Acc.: 84.2"),
        ("Wren has an F1 of 70% on MossQA.", "Ours, MossQA / F1: 0.702"),
        ("With the Conformer, Tern has a WER of 8.1% on Marsh.", "Tern (Conformer), Marsh: 8.1"),
        ("Elm-B has a top-5 accuracy of 95.6%.", "Elm-B, Top-5 Acc.: 95.6"),
    ],
)
def test_a_match_leads_to_the_right_cell(text, cell):
    assert [match.cell.words for match in audit(text, kind=Match)] == [cell]


@pytest.mark.parametrize(
    "text",
    [
        "Section 6.4 and Figure 8.1 explain the WER of Wren on Marsh [12, 21].",
        "We train Wren with a weight decay of 0.455 on ReedQA.",
        "The corpus has 12.4 million words.",
        "About 38.2% of the pictures show birds.",
        "Kite 13B scores 47.5 on HeathCode.",
    ],
)
def test_a_coincidence_is_no_match(text):
    assert audit(text, kind=Match) == []


def test_nothing_is_asked_where_a_table_that_could_not_be_read_may_be_meant():
    text = "Wren-L reaches 85.5% top-1 accuracy on FernNet."
    caption = said("Table 7: Accuracy on FernNet with larger pictures.", "Caption of Table 7", paragraph=2)

    assert len(audit(text)) == 1
    assert audit(text, caption) == []


def test_of_an_endless_paper_only_the_beginning_is_compared():
    sentences = [said("Ash has 79.2% top-1 accuracy.", paragraph=at) for at in range(MOST_NUMBERS + 50)]

    results = audit(*sentences, kind=Match | Unchecked)

    assert len(results) == MOST_NUMBERS + 1
    assert results[-1].sentence == "This paper is so long that only its first tables and results were compared."


def test_a_language_that_looks_like_a_small_word_still_tells_columns_apart():
    table = printed("1", "BLEU scores.", "Model, En-Ja / Dev, En-It Dev; Heron, 27.6, 28.6; Wren, 29.0, 29.6")

    assert audit("Wren beats Heron by 1.4 BLEU on the En-Ja dev set.", tables=(table,)) == []
    assert len(audit("Wren beats Heron by 1.4 BLEU on the En-It dev set.", tables=(table,))) == 1


def test_a_rival_is_not_looked_up_in_a_table_that_lacks_the_result_it_is_compared_with():
    tables = (
        printed("1", "Results on short songs.", "Method, Avg.; Finch, 71.43; Lark, 72.30; Wren, 73.16"),
        printed("2", "Ablation.", "Variant, Long; Wren, 68.29; w/o gating, 67.86"),
    )
    text = "Table 1 shows a gain on Short. | Wren achieves the highest average score of 68.29, surpassing Lark (66.77)."

    assert audit(text, tables=tables) == []
    assert len(audit(text.replace("68.29", "73.16"), tables=tables)) == 1


def test_a_name_with_a_rank_or_a_version_is_the_tables_own():
    table = printed("1", "Retrieval.", "Model, R@5; Heron-v1.5, 61.0; Wren, 64.2")
    text = "Table 1 has the results. | Wren improves R@5 over Heron-v1.5 by {} points."

    assert [len(audit(text.format(gain), tables=(table,))) for gain in (3.2, 4.2)] == [0, 1]


def test_the_best_of_a_kind_is_the_best_under_that_heading():
    table = printed(
        "1", "BLEU.", "Model, BLEU; Shallow: Ash, 20.1; Shallow: Elm, 21.5; Deep: Oak, 25.0; Deep: Wren, 27.3"
    )

    assert audit("Wren beats the best shallow system by 5.8 BLEU (Table 1).", tables=(table,)) == []
    assert len(audit("Wren beats the best shallow system by 6.5 BLEU (Table 1).", tables=(table,))) == 1


@pytest.mark.parametrize(
    "sentence",
    [
        "Wren-L has the best top-1 accuracy on FernNet (84.2 vs. 81.3).",
        "Without distillation, the BLEU of Wren (big) on EN-DE falls from 28.47 to 26.62.",
    ],
)
def test_an_unnamed_counterpart_that_is_merely_near_a_cell_may_be_in_no_table(sentence):
    assert audit(sentence) == []


def test_a_number_in_a_row_that_the_sentence_quotes_is_that_rows():
    rows = "Method, Avg., Goal-only; Lark, 7.18, 16.92; Agent+Lark, 12.83, 19.22; Wren, 13.67, 28.73;"
    table = printed("1", "Success rates.", rows + "Agent+Wren, 16.67, 36.97")
    text = "Replacing Lark with Wren raises strict success from 12.83% to 16.67% "
    text += "and Goal-only success from 19.22% to 36.97%."

    assert audit(text, tables=(table,)) == []
