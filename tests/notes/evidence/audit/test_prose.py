import re

import pytest

from notes.evidence.audit.model import Finding, Match, Paper, PrintedTable, Rule
from notes.evidence.audit.prose import check_text
from notes.evidence.tables.guesses import guess
from notes.evidence.tables.model import Cell, Column, Row, Table
from readings.pdf.model import Numeral, Sentence
from readings.pdf.sentences import NUMERAL

TITLE, ABSTRACT = "Wren: Small Birds Sing", "We propose Wren, a model that sings."


def printed(label, caption, rows):
    """Rows are parted by semicolons and cells by commas. `Group: Name` puts a row under a heading."""
    (heading, *names), *body = ([cell.strip() for cell in row.split(",")] for row in rows.split(";"))
    lines = [Row(name.rpartition(": ")[2], tuple(map(Cell, cells)), name.rpartition(": ")[0]) for name, *cells in body]
    table = Table(heading, tuple(map(Column, names)), tuple(lines), caption)
    return PrintedTable(label, 5, (0, 0, 1, 1), table, guess(table, f"{TITLE} {ABSTRACT}"))


TABLES = (
    printed(
        "1",
        "Results on the FernNet test set.",
        """Method, Params (M), Latency (ms), Top-1 Acc., Top-5 Acc.; OakNet-50, 25.6, 12.0, 76.1, 92.9;
        OakNet-101, 44.5, 21.0, 77.4, 93.5; Elm-B, 86.4, 36.0, 81.8, 95.6; Ash, 28.3, 18.0, 79.2, 94.4;
        Wren-S (ours), 22.1, 6.0, 80.3, 95.1; Wren-L (ours), 61.7, 9.0, 84.2, 96.8""",
    ),
    printed(
        "2",
        "Translation quality on Tide14.",
        """Model, BLEU / EN-DE, BLEU / EN-FR; Heron, 24.61, 38.95; Crane + RL, 26.12, 40.51;
        Wren (base), 27.35, 39.24; Wren (big), 28.47, 42.06""",
    ),
    printed(
        "3",
        "Comparison with earlier work.",
        """Method, MossQA / EM, MossQA / F1, ReedQA / EM, ReedQA / F1; Finch, 0.512, 0.634, 0.401, 0.487;
        Lark, 0.547, 0.661, 0.455, 0.529; Ours, 0.583, 0.702, 0.468, 0.556""",
    ),
    printed(
        "4",
        "Ablation on the PeatSeg validation set.",
        "Variant, mIoU; Full model, 57.9; w/o gating, 55.3; w/o skip connections, 51.4; w/o warm-up, 56.8",
    ),
    printed(
        "5",
        "Word error rate (%) by encoder.",
        """Method, Marsh, Dune; LSTM: Swift, 12.4, 20.6; LSTM: Tern, 11.2, 19.3; LSTM: Wren, 9.8, 17.1;
        Conformer: Swift, 8.9, 15.7; Conformer: Tern, 8.1, 14.2; Conformer: Wren, 6.4, 13.5""",
    ),
    printed(
        "6",
        "Zero-shot accuracy of language models.",
        "Benchmark, Gull 7B, Kite 13B, Wren; BogMath, 31.6, 38.2, 47.5; HeathCode, 22.7, 29.9, 35.4",
    ),
)


def said(text, where="Section 4", paragraph=1, **more):
    numerals = (Numeral(*each.span(), 4, (each.start() / 1000, 0, 1, 1)) for each in NUMERAL.finditer(text))
    return Sentence(text, 4, ((0, 0, 1, 1),), where, paragraph=paragraph, numerals=tuple(numerals), **more)


def audit(*sentences, kind=Finding, tables=TABLES):
    """A `|` parts the sentences of one paragraph."""
    read = [each for one in sentences for each in (map(said, one.split(" | ")) if isinstance(one, str) else [one])]
    return [each for each in check_text(Paper(TITLE, ABSTRACT, tables, tuple(read))) if isinstance(each, kind)]


def versions(wording):
    """`{right/wrong}` as the one sentence and as the other, and the two numbers."""
    before, right, wrong, after = re.split(r"\{(.+)/(.+)\}", wording)
    return before + right + after, before + wrong + after, right, wrong


def marked(spot):
    [(start, end)] = spot.spans
    return spot.words[start:end]


LEVELS = [
    "Wren-L achieves {84.2/84.6}% top-1 accuracy on FernNet.",
    "On FernNet, the top-1 accuracy of Elm-B is {81.8/81.3}%.",
    "A top-5 accuracy of {96.8/96.3}% is reached by Wren-L on FernNet.",
    "With only 22.1M parameters, Wren-S obtains {80.3/80.8}% top-1 accuracy on FernNet.",
    "Wren-S has {22.1/23.1}M parameters (Table 1).",
    "Wren-L runs in {9.0/8.0} ms per image (Table 1).",
    "The 101-layer OakNet gets a top-1 accuracy of {77.4/78.4}% on FernNet.",
    "Wren-L reaches 84.2%/{96.8/97.3}% top-1/top-5 accuracy on FernNet.",
    "Wren-S and Wren-L reach 80.3% and {84.2/83.7}% top-1 accuracy on FernNet, respectively.",
    "Wren-L outperforms Elm-B in top-1 accuracy (84.2% vs. {81.8/80.9}%).",
    "Wren-L outperforms Elm-B in top-1 accuracy ({84.2/84.9}% vs. 81.8%).",
    "In top-1 accuracy, Wren-L (84.2%) is ahead of both Ash ({79.2/78.6}%) and Elm-B (81.8%).",
    "Wren-L attains 84.2% top-1 accuracy, compared to {81.8/82.4}% for Elm-B.",
    "Wren-L surpasses Elm-B, reaching a top-1 accuracy of {84.2/85.2}% on FernNet.",
    "Wren-L attains 84.2% top-1 accuracy, while the best previous method reaches {81.8/82.6}%.",
    "Our model sets a new state of the art of {84.2/84.7}% top-1 accuracy on FernNet without extra data.",
    "Table 1 has the results. | Ash is a strong baseline. | It scores {79.2/79.7}% top-1 accuracy.",
    "On the Tide14 English-to-French task, our big model scores {42.06/41.26} BLEU, beating all single models.",
    "Our model achieves {28.5/28.9} BLEU on Tide14 English-German translation.",
    "On Tide14 En→De, we obtain {28.47/28.74} BLEU.",
    "Wren (big) yields BLEU scores of 28.47 and {42.06/42.60} on EN-DE and EN-FR, respectively.",
    "The BLEU score on EN-DE rises from {24.61/24.16} (Heron) to 28.47 (Wren).",
    "Crane + RL [12] is the strongest baseline on EN-FR, at {40.51/40.15} BLEU.",
    "Wren reaches an F1 of {70.2/72.0}% on MossQA.",
    "On ReedQA, our approach obtains an exact match of {0.468/0.486} and an F1 score of 0.556.",
    "Lark obtains 0.661 F1 on MossQA and {0.529/0.592} on ReedQA.",
    "Finch performs poorly on ReedQA (EM = {0.401/0.410}).",
    "The proposed method achieved the highest F1-score ({0.702/0.712}) on MossQA, followed by Lark (0.661).",
    "Wren improves the F1 on MossQA from 0.661 to {0.702/0.720}.",
    "Without gating, mIoU drops to {55.3/54.3} (Table 4).",
    "Table 4 is an ablation. | Removing the skip connections lowers the mIoU from 57.9 to {51.4/52.4}.",
    "The full model reaches {57.9/58.9} mIoU on PeatSeg.",
    "With the Conformer encoder, Wren has a WER of {6.4/6.9}% on Marsh.",
    "On Dune, Tern with an LSTM gives a word error rate of {19.3/18.3}%.",
    "Wren scores {47.5/49.5} on BogMath and 35.4 on HeathCode.",
    "Kite 13B solves {29.9/27.9}% of HeathCode.",
    "As shown in Table 6, Gull 7B only manages {31.6/33.6}% accuracy on BogMath.",
]
GAINS = [
    "Wren-L outperforms Elm-B by {2.4/3.4}% in top-1 accuracy on FernNet.",
    "On FernNet, Wren-L is {2.4/1.9} points better than Elm-B in top-1 accuracy.",
    "Wren-L improves top-1 accuracy by {2.4/3.1} percentage points over the previous state of the art on FernNet.",
    "Compared with OakNet-50, Wren-S brings a {4.2/4.8}% absolute improvement in top-1 accuracy on FernNet.",
    "Wren-L achieves 84.2% top-1 accuracy, {2.4/2.9} points higher than Elm-B.",
    "Wren-L reaches 84.2% top-1 accuracy (+{6.8/7.5} over OakNet-101).",
    "Wren-L beats Ash and Elm-B by 5.0 and {2.4/3.3} points of top-1 accuracy, respectively.",
    "Wren-L exceeds Ash by 5.0% and Elm-B by {2.4/3.5}% in top-1 accuracy.",
    "Wren-L is {4/7}× faster than Elm-B (Table 1).",
    "On FernNet, Wren-S runs {3.5/4.5} times faster than OakNet-101.",
    "Table 1 shows that Wren-S gives a {2.0/2.6}x speedup over OakNet-50.",
    "Wren-S has {3.9/4.9}× fewer parameters than Elm-B (Table 1).",
    "Wren-L uses {29/39}% fewer parameters than Elm-B on FernNet.",
    "Table 1 shows that Wren-L cuts the latency of Elm-B by {75/60}%.",
    "Ash trails Wren-L by {5.0/5.8} points in top-1 accuracy on FernNet.",
    "The gap between Wren-L and Elm-B is {2.4/3.2} points in top-1 accuracy on FernNet.",
    "On EN-DE, Wren (big) outperforms the best earlier model by more than {2.0/3.0} BLEU.",
    "Our big model is ahead of Heron by about {4/6} BLEU on English-German.",
    "We obtain a gain of {1.55/1.95} BLEU over Crane + RL on EN-FR.",
    "Wren outperforms Crane + RL by up to {2.35/3.35} BLEU on Tide14.",
    "On MossQA, our method surpasses Lark by {4.1/5.1} F1 points.",
    "Wren yields a relative F1 improvement of {6.2/8.2}% over Lark on MossQA.",
    "Wren improves over Finch by 0.068 F1 on MossQA and {0.069/0.089} on ReedQA.",
    "The F1 on MossQA rises by {6.2/7.3}% (0.661 → 0.702).",
    "Wren raises EM on ReedQA from 0.455 to 0.468, a gain of {1.3/2.3} points.",
    "Wren outperforms Lark by {3.4/5.4} F1 points on average (Table 3).",
    "Removing the gating costs {2.6/3.6} mIoU on PeatSeg.",
    "Without skip connections, mIoU drops by {6.5/7.5} points (Table 4).",
    "With the Conformer, Wren reduces the WER on Marsh by {21/31}% relative to Tern.",
    "On BogMath, Wren outperforms Kite 13B by {9.3/11.3} points.",
    "Wren leads the second-best model on HeathCode by a margin of {5.5/7.5}%.",
]


@pytest.mark.parametrize("wording", LEVELS)
def test_a_result_is_linked_to_its_cell_and_asked_about_if_it_differs(wording):
    true, false, right, wrong = versions(wording)

    assert audit(true) == []
    assert right in [marked(match.text) for match in audit(true, kind=Match)]
    assert [(each.rule, marked(each.spots[0])) for each in audit(false)] == [(Rule.TEXT_DIFFERS, wrong)]


@pytest.mark.parametrize("wording", GAINS)
def test_a_gain_is_asked_about_if_the_table_does_not_give_it(wording):
    true, false, _, wrong = versions(wording)

    assert audit(true) == []
    assert [(each.rule, marked(each.spots[0])) for each in audit(false)] == [(Rule.GAIN_DIFFERS, wrong)]


HARMLESS = [
    "Wren-L achieves 84% top-1 accuracy on FernNet.",
    "Wren (big) scores 28.4 BLEU on EN-DE.",
    "Wren-L reaches about 85.0% top-1 accuracy on FernNet.",
    "Wren-L reaches over 83.5% top-1 accuracy on FernNet.",
    "Wren-L has a top-1 error of 15.8% on FernNet.",
    "Wren-L achieves 84.9% top-1 accuracy on the FernNet validation set.",
    "Wren-L reaches a training accuracy of 91.3% on FernNet.",
    "Wren-L achieves 88.3% top-1 accuracy on MireSet.",
    "Wren-XL achieves 85.1% top-1 accuracy on FernNet.",
    "OakNet-152 achieves 78.3% top-1 accuracy on FernNet.",
    "The 200-layer OakNet achieves 78.6% top-1 accuracy on FernNet.",
    "With test-time augmentation, Wren-L achieves 84.9% top-1 accuracy on FernNet.",
    "Wren-L achieves 85.3% top-1 accuracy on FernNet when it is pre-trained on more pictures.",
    "Wren-L achieves 85.3% top-1 accuracy on FernNet, if the pictures are larger.",
    "At a resolution of 384, Wren-L achieves 85.5% top-1 accuracy on FernNet.",
    "After 30 epochs, Wren-L already has 78.8% top-1 accuracy on FernNet.",
    "An ensemble of three Wren-L models achieves 85.7% top-1 accuracy on FernNet.",
    "Trained from scratch, Wren-L achieves 82.7% top-1 accuracy on FernNet.",
    "Longer training pushes Wren-L to 84.8% top-1 accuracy on FernNet.",
    "Label smoothing lifts the top-1 accuracy of Wren-L from 84.2% to 84.6%.",
    "Mixup improves the top-1 accuracy of Wren-L on FernNet by 0.4 points.",
    "Dropout improves Wren-L by 0.3% top-1 accuracy (Table 1).",
    "We also trained for twice as long. | Wren-L reaches 84.8% top-1 accuracy on FernNet.",
    "Table 1 uses one crop. | With ten crops the numbers rise. | Wren-L gets 85.0% top-1 accuracy in this case.",
    "On the rarest classes of FernNet, Wren-L achieves 71.4% top-1 accuracy.",
    "For blurred pictures, the top-1 accuracy of Wren-L on FernNet is 74.4%.",
    "Under attack, Wren-L keeps 62.5% top-1 accuracy on FernNet.",
    "Wren-L has a robust accuracy of 71.3% on FernNet.",
    "The authors of Elm-B report 82.3% top-1 accuracy on FernNet.",
    "Our reimplementation of Elm-B gets 81.5% top-1 accuracy on FernNet.",
    "Figure 3 shows that Wren-L passes 80.9% top-1 accuracy on FernNet early on.",
    "Wren-L reaches 90.5% sparsity on FernNet.",
    "Wren-L drops 82.5% of the tokens on FernNet.",
    "Wren-L has a recall of 83.1% on FernNet.",
    "Humans reach 86.5% top-1 accuracy on FernNet, well above Wren-L.",
    "A linear probe on Wren-L gives 79.9% top-1 accuracy on FernNet.",
    "Wren-L could reach 85.5% top-1 accuracy on FernNet.",
    "On FernNet, Wren-L and Elm-B get 83.1% and 80.6% top-1 accuracy, respectively.",
    "We train Wren-L on FernNet with a momentum of 0.9 and keep 87.5% of each picture.",
    "Wren has an average F1 of 0.629 on MossQA and ReedQA.",
    "Wren obtains an F1 of 0.651 on the long questions of MossQA.",
    "Wren (big) gets 27.9 sacreBLEU on EN-DE.",
    "Wren (big) gets a detokenized BLEU of 27.9 on EN-DE.",
    "Wren (big) scores 33.12 BLEU on English-Romanian.",
    "Greedy decoding gives Wren (big) 27.81 BLEU on EN-DE.",
    "Wren reaches 52.3% on BogMath with majority voting.",
    "In the 5-shot setting, Wren scores 53.1 on BogMath.",
    "Wren-L outperforms Elm-B by 2.9% in top-1 accuracy on FernNet.",
    "Wren-L outperforms Elm-B by 2.5 points in top-1 accuracy on FernNet.",
    "Wren-L reduces the top-1 error of Elm-B by 13% on FernNet.",
    "Wren-L outperforms Elm-B by 2–3 points on FernNet.",
    "Wren-L outperforms Pine by 3.7 points in top-1 accuracy on FernNet.",
    "Wren-L outperforms a plain convolutional network by 9.7 points in top-1 accuracy on FernNet.",
    "Wren-L outperforms Elm-B by 6.1 points in top-1 accuracy on corrupted FernNet images.",
    "Wren-L trains 2.5× faster than Elm-B on FernNet.",
    "Wren-L converges 7× faster than Elm-B (Table 1).",
    "On a phone, Wren-L is 6× faster than Elm-B (Table 1).",
    "Wren-L needs 10× less data than Elm-B on FernNet.",
    "Wren-L uses 45% less memory than Elm-B on FernNet.",
    "Wren-L is within 0.5 points of Elm-B in top-1 accuracy on FernNet after pruning.",
    "Wren outperforms Heron by at least 3 BLEU on EN-DE.",
    "Wren outperforms Heron by up to 3.0 BLEU on Tide14.",
    "Wren closes 60% of the gap between Lark and humans in F1 on MossQA.",
    "Wren beats Lark on 71.5% of the questions in MossQA.",
    "Elm-B improved on OakNet-50 by 5.7 points of top-1 accuracy on FernNet.",
]


@pytest.mark.parametrize("text", HARMLESS)
def test_a_number_that_has_a_sensible_reading_is_not_asked_about(text):
    assert audit(text) == []
