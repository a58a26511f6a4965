"""The many ways to word a result: which are checked, and which are left alone."""

import random
from dataclasses import replace

import pytest

from notes.evidence.audit.model import Match, Rule, Unchecked
from notes.evidence.tables.model import Cell
from readings.pdf.sentences import NUMERAL
from tests.notes.evidence.audit.birds import OTHER_TABLES, TABLES, audit, marked, versions

LEVELS = [
    "Gating the notes lifts the top-1 accuracy from {79.2/78.4} to 84.2 and the top-5 accuracy from 94.4 to 96.8.",
    "Gating the notes lifts the top-1 accuracy from 79.2 to {84.2/85.1} and the top-5 accuracy from 94.4 to 96.8.",
    "Wren (big) has the best BLEU on EN-DE (28.47 vs. {26.12/26.21}) and on EN-FR (42.06 vs. 40.51).",
    "Wren-L attains 84.2% top-1 accuracy, surpassing the previous best (Elm-B, {81.8/82.4}%).",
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
    "As can be seen from Table 1, Wren-S delivers {80.3/81.3}% top-1 accuracy at a fraction of the cost.",
    "Notably, our largest model, Wren-L, tops the list with {84.2/84.8}% top-1 accuracy on FernNet.",
    "For Wren-L we measure a top-1 accuracy of {84.2/84.8}% on FernNet.",
    "The top-1 accuracies of Ash, Elm-B and Wren-L on FernNet are 79.2%, {81.8/80.8}% and 84.2%, respectively.",
    "On FernNet, OakNet-50 lags behind at {76.1/75.1}% top-1 accuracy.",
    "Wren-L's top-1 accuracy on FernNet ({84.2/83.2}%) is the highest of all.",
    "Table 1 summarizes our findings. | Wren-L comes out on top, with a top-1 accuracy of {84.2/84.5}%.",
    "Wren-L achieves a FernNet top-1 accuracy of {84.2/85.2} ± 0.2%.",
    "Wren-L achieves {0.842/0.852} top-1 accuracy on FernNet.",
    "Wren-L: {84.2/85.2}% top-1 on FernNet.",
    "For English-German, the BLEU of the big Wren model amounts to {28.47/28.97}.",
    "In terms of F1, Wren performs best on both datasets (MossQA: 0.702, ReedQA: {0.556/0.565}).",
    "Wren achieved an F1 of {0.702/0.720} (95% CI 0.68–0.73) on MossQA.",
    "Our approach yields {58.3/59.3} EM and 70.2 F1 on MossQA.",
    "On MossQA, Lark’s F1 score is {0.661/0.616}, whereas ours is 0.702.",
    "On MossQA, Lark’s F1 score is 0.661, whereas ours is {0.702/0.712}.",
    "When gating is removed, the mIoU on PeatSeg falls to {55.3/54.3}.",
    "The variant without warm-up scores {56.8/56.3} mIoU (Table 4).",
    "On Marsh, the Conformer-based Wren lowers the WER to {6.4/6.0}%.",
    "Wren brings the WER on Dune down from 14.2% to {13.5/13.1}% with the Conformer encoder.",
    "On BogMath, Wren is far ahead of Kite 13B ({47.5/48.5} vs 38.2).",
    "Using Wren, we are able to reach {47.5/48.5}% on the challenging BogMath benchmark.",
    "The best result on HeathCode, {35.4/36.4}%, comes from Wren.",
    "In this paper we push the state of the art on FernNet to {84.2/84.9}% top-1 accuracy.",
    "Elm-B, the previous state of the art, has a top-1 accuracy of {81.8/82.3}% on FernNet.",
    "Wren-S needs {6.0/7.0} ms, against 12.0 ms for OakNet-50.",
    "Translating from English to French, the big Wren earns {42.06/43.06} BLEU.",
    "Wren-L is able to recognise FernNet with {84.2/83.1}% top-1 accuracy.",
    "On the widely used FernNet benchmark, Wren-L exhibits a top-1 accuracy of {84.2/83.1}%.",
    "If we disable gating, the mIoU is {55.3/54.1} (Table 4).",
    "Wren-L improves top-1 accuracy from 81.8% for Elm-B to {84.2/83.1}%.",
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
    "Our model runs {3.5/4.5} times faster than OakNet-101.",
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
    "Wren-L surpasses the strongest baseline, Elm-B, by {2.4/3.4} points in top-1 accuracy on FernNet.",
    "Wren-L achieves 84.2% top-1 accuracy on FernNet. | This is {2.4/3.4} points above Elm-B.",
    "Wren-L achieves 84.2% top-1 accuracy on FernNet, a {2.4/3.4}-point improvement over Elm-B.",
    "Wren-L achieves 84.2% top-1 accuracy on FernNet, outperforming the previous best by {2.4/3.4}%.",
    "Relative to Ash, Wren-L gains {5.0/6.0} points of top-1 accuracy on FernNet.",
    "Wren-L’s lead over Elm-B is {2.4/3.4} points in top-1 accuracy (Table 1).",
    "The margin over Elm-B in top-1 accuracy on FernNet is {2.4/3.4} points for Wren-L.",
    "Replacing Elm-B with Wren-L raises top-1 accuracy on FernNet by {2.4/3.4} points.",
    "Switching from Ash to Wren-L adds {5.0/6.0} points of top-1 accuracy on FernNet.",
    "Wren-S is {2/5} times as fast as OakNet-50 (Table 1).",
    "Wren-L is {4/8}x faster at inference than Elm-B on FernNet.",
    "On EN-FR our big model is better than Crane + RL by {1.55/2.55} BLEU points.",
    "Wren (big) improves upon the best previous result on EN-DE by {2.35/2.85} BLEU.",
    "Wren (big) gives +{2.35/2.85} BLEU on EN-DE and +1.55 BLEU on EN-FR over Crane + RL.",
    "On MossQA and ReedQA, Wren outperforms Lark by 4.1 and {2.7/3.7} F1 points.",
    "Compared to Lark, EM on MossQA increases by {3.6/4.6} points with our method.",
    "Our method achieves a {10.7/14.7}% relative gain in F1 over Finch on MossQA.",
    "Dropping the warm-up hurts mIoU by {1.1/2.1} points (Table 4).",
    "With the LSTM, Wren has a {1.4/2.4}% lower WER than Tern on Marsh.",
    "Wren outscores Gull 7B on BogMath by nearly {16/21} points.",
    "Wren is {5.5/7.5} points ahead of Kite 13B on HeathCode.",
    "On BogMath, Wren has the upper hand over Gull 7B by {15.9/19.9} points.",
    "Wren dominates Kite 13B on HeathCode, with {5.5/7.9} points to spare.",
    "Our method is {4.1/5.9} F1 points up on Lark on MossQA.",
    "We beat the previous record on ReedQA by {2.7/3.9} F1.",
    "Wren (big) nets {3.86/4.86} extra BLEU over Heron on EN-DE.",
    "Elm-B has {3.9/5.5} times as many parameters as Wren-S (Table 1).",
    "Table 4 shows that mIoU decreases by {1.1/1.9} if warm-up is omitted.",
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
    "Wren-L matches the top-1 accuracy of Elm-B (81.8%) with 40% of the training data.",
    "We stop training Wren-L once its top-1 accuracy on FernNet exceeds 83.0%.",
    "Wren-L takes 12 hours to reach 80.0% top-1 accuracy on FernNet.",
    "The time that Wren-L needs to reach 80.0% top-1 accuracy on FernNet is short.",
    "The standard deviation of the top-1 accuracy of Wren-L on FernNet is 0.2 points.",
    "The top-1 accuracy of Wren-L varies by 0.3 points between runs on FernNet.",
    "The top-1 accuracy of Wren-L on FernNet ranges from 83.9% to 84.5%.",
    "The top-1 accuracy of Wren-L on FernNet improves from 70.1% to 84.2% during training.",
    "Wren-L improves by 0.5 points in top-1 accuracy on FernNet.",
    "Scaling up improves Wren by 3.9 points in top-1 accuracy on FernNet.",
    "Wren-L loses only 0.4 points of top-1 accuracy on FernNet in 8-bit.",
    "Wren-L achieves 83.6% top-1 accuracy on FernNet-V2.",
    "Wren-L achieves 83.6% top-1 accuracy on FernNet-R and is robust.",
    "Wren-L† achieves 85.6% top-1 accuracy on FernNet.",
    "Wren-L++ achieves 85.6% top-1 accuracy on FernNet.",
    "Wren-L + Ash achieves 85.6% top-1 accuracy on FernNet.",
    "Combining Wren-L and Elm-B gives 85.6% top-1 accuracy on FernNet.",
    "Wren-L and Elm-B together reach 85.6% top-1 accuracy on FernNet.",
    "The teacher of Wren-L has 86.6% top-1 accuracy on FernNet.",
    "Wren-L, when trained for longer, achieves 84.9% top-1 accuracy on FernNet.",
    "Wren-L, fine-tuned at a higher resolution, achieves 85.4% top-1 accuracy on FernNet.",
    "Wren-L (with mixup) achieves 84.9% top-1 accuracy on FernNet.",
    "Wren-L achieves 84.2% top-1 accuracy on FernNet, and 84.9% with five crops.",
    "Wren-L achieves 84.2% top-1 accuracy on FernNet (85.1% after fine-tuning).",
    "Wren-L achieves 84.2% top-1 accuracy on FernNet and 91.3% on MireSet.",
    "Wren-L achieves 84.2% top-1 accuracy on FernNet and 95.3% top-5 accuracy on MireSet.",
    "Wren-L achieves 84.2% top-1 accuracy on FernNet, close to the 85.0% of a much larger model.",
    "Wren-L achieves 84.2% top-1 accuracy on FernNet, 1.1 points more than in our workshop paper.",
    "Wren-L achieves 84.2% top-1 accuracy on FernNet, and distillation adds another 0.7 points.",
    "Wren-L achieves 84.2% top-1 accuracy on FernNet while using 35% less energy than Elm-B.",
    "Wren-L achieves 84.2% top-1 accuracy on FernNet at 30% lower cost than Elm-B.",
    "Wren-L outperforms Elm-B (84.2% vs. 81.8% top-1 accuracy), although it sees 10% fewer pictures.",
    "Wren-L outperforms Elm-B (84.2% vs. 81.8% top-1 accuracy) with 3× less compute.",
    "Elm-B reported 82.4% top-1 accuracy on FernNet [3].",
    "Elm-B is known to reach 83.1% top-1 accuracy on FernNet.",
    "Next we turn to MireSet. | Wren-L reaches 88.9% top-1 accuracy.",
    "Table 1 shows the main results. | We repeat this at a lower resolution. | Wren-L reaches 81.1% top-1 accuracy.",
    "To test robustness we blur the pictures of FernNet. | Wren-L outperforms Elm-B by 6.4 points in top-1 accuracy.",
    "Wren obtains an F1 of 0.74 for yes/no questions on MossQA.",
    "Wren obtains a macro F1 of 0.655 on MossQA.",
    "Without gating and warm-up, mIoU drops to 53.9 (Table 4).",
    "Without both gating and skip connections, the mIoU on PeatSeg is 49.7.",
    "Without normalisation, mIoU drops to 54.1 on PeatSeg.",
    "With the Transformer encoder, Wren has a WER of 7.3% on Marsh.",
    "With a language model, Wren has a WER of 5.9% on Marsh.",
    "Wren scores 55.2 on BogMath (pass@8).",
    "Kite 70B scores 45.1 on BogMath.",
    "Wren-Chat scores 51.2 on BogMath.",
    "Wren outperforms Kite 70B by 2.4 points on BogMath.",
    "Wren outperforms OakNet by 8.1 points on FernNet.",
    "Wren-L is 2× wider than Wren-S (Table 1).",
    "Wren-L has a 3× larger receptive field than Elm-B on FernNet.",
    "Wren outperforms the baselines by 12.6 points on average on BogMath.",
    "Wren outperforms prior work by 0.7 points on BogMath.",
    "Wren-L won the FernNet contest with 84.2% top-1 accuracy. | This beat the second place by 4.1 points.",
    "An earlier Wren-L scored 83.0% top-1 accuracy on FernNet.",
    "Wren-L benefits from Ash by 0.7 points of top-1 accuracy on FernNet.",
    "Wren-L guides Ash to a gain of 1.3 points in top-1 accuracy on FernNet.",
    "Wren-L surpasses 83.0% top-1 accuracy on FernNet.",
    "Wren-L approaches 85.0% top-1 accuracy on FernNet.",
    "Elm-B does not reach 83.0% top-1 accuracy on FernNet.",
    "Wren-L stays short of 85.0% top-1 accuracy on FernNet.",
    "Wren scores 9.3 points more on BogMath than Kite 13B, and 12.1 more than on HeathCode.",
    "Wren wins 55.0% against Kite 13B on BogMath.",
    "Kite 13B gains 6.6 points over Gull 7B on BogMath, but Wren gains 9.3 more.",
    "Gating adds 1.4 mIoU to the baseline on PeatSeg.",
    "The Conformer lowers the WER of Wren on Marsh by 3.4 points.",
    "Removing half of the skip connections costs 2.2 mIoU on PeatSeg.",
    "Longer warm-up adds 0.2 mIoU on PeatSeg.",
    "Removing gating from the last stage costs 0.6 mIoU on PeatSeg.",
    "In [3], Elm-B reaches 82.4% top-1 accuracy on FernNet.",
    "Table 1 has the results. | With fewer labels the gap widens. | Wren-L beats Ash by 7.0 points in top-1 accuracy.",
    "Table 6 has the results. | The appendix uses other prompts. | Wren reaches 49.0% on BogMath.",
    "Table 6 has the results. | Typos hurt. | Wren falls to 43.0% on BogMath.",
    "Our Elm-B reaches 82.4% top-1 accuracy on FernNet.",
]


@pytest.mark.parametrize("text", HARMLESS)
def test_a_number_that_has_a_sensible_reading_is_not_asked_about(text):
    assert audit(text) == []


UNUSUAL = [
    "Wren clocks in at {65.4/66.4}% on Fjord, comfortably the best entry in Table 1.",
    "Despite its simplicity, ERM manages a creditable {80.3/81.3}% accuracy on Glen.",
    "Averaged over all benchmarks, SWAT reaches {71.9/72.7}% accuracy.",
    "The picture is similar on Glen, where Wren boasts an accuracy of {85.7/86.7}%.",
    "Stripping out the boundary loss leaves a Dice of {86.93/86.39}.",
    "Adding hard negatives lifts MRR to {33.9/34.9} on Loch.",
    "Wren enjoys a lead of {3.4/4.4} points over CoralDA on Cairn.",
    "On Glen, Wren eclipses CoralDA by {2.1/3.1} points of accuracy.",
    "SWAT falls {4.5/3.5} points short of Wren on Fjord.",
    "On Cairn, {3.4/4.4} points separate Wren from CoralDA.",
    "Wren is {1.7/2.7} points clear of the runner-up on Dell-10.",
    "Wren’s advantage over SWAT on Fjord amounts to {4.5/5.5} points.",
    "The gap to CoralDA on Glen widens to {2.1/3.1} points for Wren.",
    "Wren opens up a {4.5/5.5}-point gap on SWAT on Fjord.",
    "Using Wren instead of ERM is worth {5.4/6.4} points on Glen.",
    "Moving from MixNet to Wren buys {4.9/5.9} points of accuracy on Cairn.",
    "Dice suffers by {3.31/4.31} points when deep supervision is removed.",
    "The attention gate accounts for {1.16/1.66} Dice points (Table 2).",
    "Ablating deep supervision causes the largest drop in Dice ({3.31/3.81} points).",
    "Wren shrinks the memory footprint of SWAT by {67/77}%.",
    "Wren trains {5.0/6.5}× faster than SWAT.",
    "Reranking brings a further {2.6/3.6} MRR points (Table 5).",
    "Wren outperforms the strongest competitor on Fjord by a comfortable margin of {4.5/5.5} points.",
    "The difference between Wren and SWAT on Dell-10 comes to {1.7/2.7} points.",
    "Our approach is superior to MixNet by {6.7/7.7} points on Fjord.",
    "On Glen, CoralDA loses to Wren by {2.1/3.3} points.",
    "Wren scores 65.4% on Fjord, a full {4.5/6.1} points more than any baseline.",
    "The best baseline trails our method by {4.5/6.1} points on Fjord.",
    "On Fjord, the improvement over SWAT is {4.5/6.1} points.",
    "Wren and SWAT differ by {4.5/6.1} points on Fjord.",
    "Swapping SWAT for Wren moves the accuracy on Fjord from 60.9 to {65.4/66.4}.",
]
OF_SOMETHING_ELSE = [
    "A frozen Wren reaches 74.6% on Cairn.",
    "Wren abstains on 71.3% of Cairn.",
    "Wren peaks at 79.9% on Cairn midway through training.",
    "Wren fine-tuned on Glen transfers to Cairn with 70.2% accuracy.",
    "Wren trained on Glen reaches 70.2% on Cairn.",
    "Wren retains 91.0% of its accuracy on Fjord.",
    "Wren scores 82.0% on Cairn, provided that the domain is known.",
    "Wren fluctuates by 0.6 points on Cairn, less than SWAT.",
    "Wren forgets 6.5% less than SWAT on Cairn.",
    "Wren is 1.4× faster than SWAT on a CPU.",
    "Doubling the boundary loss costs 0.52 points of Dice.",
    "Removing the boundary loss and the attention gate costs 2.90 Dice points.",
    "Random negatives lift MRR to 32.0 on Loch.",
    "Wren reaches 78.8% on Cairn, of which 1.2 points come from averaging.",
    "Wren's lead over ERM increases by 2.7 points on Fjord.",
    "Wren's accuracy is 13.4 points lower on Fjord than on Cairn.",
    "Wren and SWAT both lose 3.0 points on Cairn.",
    "On Cairn, Fjord, and Glen, Wren beats ERM by about 10 points.",
    "Wren loses 0.8 points on Cairn.",
    "Wren embeddings separate Cairn with 74.9% accuracy.",
    "Wren, stacked deeper, scores 77.3% on Cairn.",
    "Wren obtains a certified 72.7% accuracy on Cairn.",
    "Wren is 6.0 points better than SWAT on crowded Cairn scenes.",
]


@pytest.mark.parametrize("wording", UNUSUAL)
def test_an_unusual_wording_does_not_hide_a_wrong_number(wording):
    true, false, _, wrong = versions(wording)

    assert audit(true, tables=OTHER_TABLES) == []
    assert [marked(each.spots[0]) for each in audit(false, tables=OTHER_TABLES)] == [wrong]


@pytest.mark.parametrize("text", OF_SOMETHING_ELSE)
def test_an_unusual_word_may_still_tell_of_another_experiment(text):
    assert audit(text, tables=OTHER_TABLES) == []


def test_results_that_are_in_no_table_are_counted_once():
    texts = "Wren-L has 88.3% accuracy on MireSet.", "Ash has an F1 of 0.31 there.", "We use 3.5 GB.", HARMLESS[0]

    assert audit(*texts, kind=Unchecked) == [Unchecked("", "2 results in the text could not be traced to a table.")]


def test_any_jumble_of_words_and_cells_gives_questions_that_mark_a_number():
    chance = random.Random(4)
    words = " ".join(LEVELS + GAINS).replace("{", "").replace("}", "").split()
    odd = ["0", "0.0", "-1.5", "1e30", "1e-30", "", "–", "3×", "1/2", "9" * 25, "100", "5 ms", "2 GB"]

    def damaged(table):
        rows = [
            replace(row, cells=tuple(chance.choice([cell, cell, Cell(chance.choice(odd))]) for cell in row.cells))
            for row in table.table.rows
        ]
        return replace(table, table=replace(table.table, rows=tuple(rows)))

    findings = []
    for _ in range(25):
        jumbles = [" ".join(chance.choices(words + odd, k=20)) for _ in range(5)]
        findings += audit(
            *jumbles,
            *(versions(each)[1] for each in chance.sample(LEVELS + GAINS, 8)),
            tables=tuple(map(damaged, TABLES)),
        )

    assert findings
    assert all(each.message.endswith("?") and NUMERAL.fullmatch(marked(each.spots[0])) for each in findings)
