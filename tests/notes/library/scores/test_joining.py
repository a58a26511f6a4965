import random

import pytest

from notes.library.scores.joining import Answers, Sameness, join
from notes.library.scores.keys import LONGEST_KEY, MeasureKey
from notes.library.scores.questions import questions_on
from tests.support.scores import printed

ASKED, JOINED, APART = "asked", "joined", "apart"


def outcome(one, other):
    series = [*printed(one, "Early 2018", as_grid=True), *printed(other, "Later 2020", as_grid=True)]
    boards = join(series, Answers())
    if any(len(method.by_paper) == 2 for board in boards for method in board.methods):
        return JOINED
    return ASKED if any(questions_on(boards[0], series)) else APART


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("ResNet50 [3]", "ResNet-50 (He et al., 2016)", JOINED),
        ("Gate (ours)", "gate†", JOINED),
        ("ResNet50 v1", "ResNet-50", ASKED),
        ("Gate (base model)", "Gate", ASKED),
        ("WideNet (d=1024)", "WideNet (d=4096)", APART),
        ("WideNet (d=2000)", "WideNet (d=2010)", APART),
        ("WideNet (1024)", "WideNet", APART),
        ("Gate2.5-7B", "Gate2-57B", APART),
        ("Gate+", "Gate", APART),
        ("Gate (ensemble)", "Gate", APART),
        *((name, name, APART) for name in ("Ours", "Ours (large)", "Our model", "Baseline", "+ dropout", "Base model")),
    ],
)
def test_methods(one, other, expected):
    assert outcome(f"Method\tF1 / News\n{one}\t70.1", f"Method\tF1 / News\n{other}\t71.5") == expected


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("CIFAR10 / Acc. (%)", "Accuracy on CIFAR-10", JOINED),
        ("ImageNet / Top-1 ↓", "ImageNet / Top-1 Acc", APART),
        ("BLEU / EN→DE", "English-German / BLEU score", JOINED),
        ("BirdQA / Dev F1", "BirdQA validation / F1", JOINED),
        ("BLEU / EN-DE", "BLEU / WMT14 English-German", ASKED),
        ("BLEU / WMT 2014 En-De", "BLEU / newstest2014 En-De", ASKED),
        ("Accuracy", "Accuracy", ASKED),
        ("Accuracy", "Accuracy / MNIST", ASKED),
        ("F1 / BirdQA", "F1 / BirdQA test", ASKED),
        ("ImageNet / Top-1 Acc", "ImageNet-1k / Accuracy", ASKED),
        ("ImageNet / Top-1", "ImageNet / Top-1 Acc", JOINED),
        ("BLEU / All", "BLEU / All", ASKED),
        ("BirdQA / Dev F1", "BirdQA / Test F1", APART),
        ("Dev F1", "Test F1", APART),
        ("BLEU / EN-DE", "BLEU / DE-EN", APART),
        ("BLEU / WMT14 EN-DE", "BLEU / IWSLT14 EN-DE", APART),
        ("Accuracy / CIFAR-10", "Accuracy / CIFAR-100", APART),
        ("F1 / BirdQA 1.1", "F1 / BirdQA 2.0", APART),
        ("ImageNet / Top-1 Acc", "ImageNet / Top-5 Acc", APART),
    ],
)
def test_columns(one, other, expected):
    assert outcome(f"Method\t{one}\nGate\t70.1", f"Method\t{other}\nGate\t70.1") == expected


@pytest.mark.parametrize(
    ("one", "other", "differ"),
    [("25.16", "25.2", False), ("25.16", "25.1", False), ("0.853", "85.3", False), ("25.1", "25.2", True)],
)
def test_papers_differ_only_beyond_rounding(one, other, differ):
    tables = {"A 2018": f"Method,F1 / News\nGate,{one}", "B 2019": f"Method,F1 / News\nGate,{other}"}
    [board] = join([each for name, text in tables.items() for each in printed(text, name)], Answers())
    assert [method.disputed for method in board.methods] == [differ]


def test_runs_in_other_settings_are_other_methods():
    captions = ("Single models on BirdQA.", "Ensembles on BirdQA.", "5-shot results on BirdQA.")
    series = [
        each for at, said in enumerate(captions) for each in printed(f"Method,F1\nGate,7{at}", f"P{at} 2020", said)
    ]
    [board] = join(series, Answers())
    assert [method.name for method in board.methods] == ["Gate (5-shot)", "Gate (ensemble)", "Gate"]


def test_a_setting_that_one_row_names_is_not_the_whole_tables():
    [series] = printed("Method,F1\nGate few-shot,60\nGate tuned,70", "A 2020", "Tuning beats few-shot runs on BirdQA.")
    assert [entry.label for entry in series.entries] == ["Gate few-shot", "Gate tuned"]


def test_an_answer_holds_for_all_that_is_joined():
    sameness = Sameness([("a", "b", True), ("b", "c", True), ("c", "d", False)])
    assert [sameness.is_open("a", other) for other in "cde"] == [False, False, True]


def test_methods_across_the_top_are_read_too():
    table = "Benchmark,# Shots,Gate-7B,Wide-7B\nBirdQA (EM),5-shot,61.0,63.5\nTaleSum (F1),0-shot,40.2,39.9"
    first, _ = printed(table, "A 2024")
    assert (first.title, [entry.name for entry in first.entries]) == ("EM on BirdQA 5-shot", ["Gate-7B", "Wide-7B"])


def test_a_printed_column_counts_only_if_it_names_its_metric_and_data():
    assert [each.title for each in printed("Method,F1,BirdQA,TaleSum / F1\nGate,1,2,3", "A 2020")] == ["F1 on TaleSum"]


def test_any_words_give_a_key_that_can_be_stored_and_read():
    chance = random.Random(16)
    pieces = ["|", "#", "ß", "EN-DE", " test", "2.5", "Acc", "(", "\0", "ﬃ" * 60, " ", "-", "WMT 2014"]
    for _ in range(300):
        key = MeasureKey.of(*("".join(chance.choices(pieces, k=6)) for _ in range(2)), "column")
        assert MeasureKey.read(str(key)) == key
        assert len(str(key)) <= LONGEST_KEY
        assert key.may_be(key)
