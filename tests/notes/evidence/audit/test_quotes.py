import pytest

from notes.evidence.audit.model import Paper, PrintedTable
from notes.evidence.audit.quotes import quotes
from notes.evidence.tables.guesses import guess
from notes.evidence.tables.model import Cell, Column, Row, Table
from readings.pdf.model import Sentence

SEEDS = "Each score is the mean of three seeds."


def printed(label, caption, page):
    table = Table("Method", (Column("F1"),), (Row("Gated", (Cell("71.2"),)),), caption)
    return PrintedTable(label, page, (0.1, 0.1, 0.9, 0.3), table, guess(table, ""))


def quoted(*sentences):
    tables = (printed("1", "Results of GateNet on BirdQA.", 3), printed("2", "Results of GateNet on FernSet.", 4))
    return list(quotes(Paper("GateNet: Gates Help", "", tables, sentences)))


def said(text, paragraph=1, heading="Results", **more):
    return Sentence(text, **{"where": "Section 4", "heading": heading, "paragraph": paragraph} | more)


@pytest.mark.parametrize(
    ("topic", "text"),
    [
        ("best run", "We give the best of five independent runs."),
        ("best run", "We launched ten seeds and kept the best one."),
        ("best run", "We train three models and report the highest score."),
        ("runs", "Every experiment was repeated five times."),
        ("runs", "All numbers come from a single run."),
        ("runs", "Scores are averaged across 3 different random seeds."),
        ("spread", "Brackets give 95% confidence intervals of the scores."),
        ("significance", "Differences were assessed with a paired t-test."),
        ("folds", "We ran ten-fold cross-validation on the cohort."),
        ("best checkpoint", "We test the checkpoint with the lowest validation loss."),
        ("borrowed numbers", "The scores of the baselines are copied from their papers."),
        ("rerun baselines", "All competitors were retrained on our data."),
        ("equal terms", "The baselines get the same tuning budget."),
        ("tuning", "The learning rate was tuned for each task."),
        ("tuning", "We run a small grid search for the gate."),
        ("leakage", "We removed duplicates of questions in the test set."),
        ("split", "Patients were randomly divided into training (70%) and test (30%) sets."),
        ("split", "We use 80% of the birds for training and 20% for testing."),
        ("metric", "We adopt macro F1 as our main metric."),
        ("training time", "Pre-training takes about 36 hours."),
        ("hardware", "Models are trained on a single RTX 3090."),
        ("hardware", "Experiments ran on 8×A100 GPUs with mixed precision."),
        ("no ablation", "We leave an ablation of the gate to later work."),
        ("ablation", "We ablate the gate and the memory."),
        ("parts", "Removing the gate hurts recall badly."),
    ],
)
def test_a_sentence_is_quoted_for_its_topic(topic, text):
    assert [quote.topic for quote in quoted(said(text))] == [topic]


@pytest.mark.parametrize(
    "sentence",
    [
        said("We draw the weights from a Gaussian with a standard deviation of 0.02, as shown before."),
        said("We train the gate 3 times faster than before.", heading="Related Work"),
        said("The model is fine-tuned with a learning rate of 0.001."),
        said("The server runs all day and restarts at night."),
        said("We pooled the results of 12 randomised clinical trials."),
        said("Patients were followed for 6 months after their training."),
        said("We show that catheter ablation lowers the risk."),
        said("Did you report error bars over multiple runs?"),
        said("The authors should state whether error bars are reported."),
        said("Figure 2 shows the loss of five runs."),
        said(SEEDS, where="Caption of Figure 1"),
    ],
    ids=lambda sentence: sentence.text,
)
def test_the_same_words_in_another_sense_are_not_quoted(sentence):
    assert quoted(sentence) == []


BOTH = said("Tables 1 and 2 give the scores.", 7)


@pytest.mark.parametrize(
    ("tables", "sentences"),
    [
        (("2",), [said(f"Table 2: {SEEDS}", where="Caption of Table 2", heading="")]),
        (("2",), [said(SEEDS), said("Table 2 gives the scores."), BOTH]),
        (("1", "2"), [said(SEEDS), BOTH]),
        (("1",), [said(SEEDS, page=3, boxes=((0.1, 0.35, 0.5, 0.37),)), BOTH]),
        (("2",), [said("On FernSet we average three seeds."), BOTH]),
        (("1",), [said(SEEDS, heading="BirdQA")]),
        ((), [said("For GateNet we average three seeds.")]),
        ((), [said(SEEDS, heading="Experimental setup"), said("Table 1 lists the settings.")]),
        ((), [said(f"⁴{SEEDS}"), BOTH]),
    ],
)
def test_a_quote_knows_its_tables(tables, sentences):
    [quote] = quoted(*sentences)
    assert quote.tables == tables
    assert not quote.spot.words.startswith(("Table", "⁴"))


def test_what_is_said_of_a_plot_s_experiment_is_not_for_the_tables():
    [quote] = quoted(said(SEEDS, heading="A toy problem"), said("Figure 3 has the curves.", 2))
    assert (quote.tables, quote.confined) == ((), True)
