import random

import pytest

from notes.evidence.results.grid import from_table
from notes.evidence.tables.measures import Measure, in_section, measures, metric_and_dataset
from notes.evidence.tables.read import read_table


@pytest.mark.parametrize(
    ("name", "metric", "dataset"),
    [
        ("F1 / News", "F1", "News"),
        ("News / F1", "F1", "News"),
        ("News (F1)", "F1", "News"),
        ("Dev / MNLI (Acc)", "Acc", "MNLI dev"),
        ("BirdQA Acc. (%)", "Acc.", "BirdQA"),
        ("Accuracy on CIFAR-10", "Accuracy", "CIFAR-10"),
        ("Accuracy (CIFAR-10)", "Accuracy", "CIFAR-10"),
        ("BirdQA (Val. Acc./%)", "Acc.", "BirdQA val"),
        ("ImageNet / Error / top-5", "top-5 Error", "ImageNet"),
        ("top-5 err. (test)", "top-5 err.", "test"),
        ("Offline AUC", "Offline AUC", ""),
        ("Top-1 Acc", "Top-1 Acc", ""),
        ("Gloom", "Gloom", ""),
    ],
)
def test_a_header_alone(name, metric, dataset):
    assert metric_and_dataset(name) == (metric, dataset)


@pytest.mark.parametrize(
    ("name", "caption", "expected"),
    [
        ("Accuracy", "Results on the BirdQA test set.", ("Accuracy", "BirdQA", "test")),
        ("Dev / EM", "BirdQA 2.0 results.", ("EM", "BirdQA 2.0", "dev")),
        ("Test", "BirdQA Dev and Test accuracies.", ("accuracy", "BirdQA", "test")),
        ("Top-5", "Error rates on ImageNet validation.", ("Top-5 Error rate", "ImageNet", "validation")),
        ("BLEU / EN-DE", "Scores on WMT 2014.", ("BLEU", "WMT 2014 EN-DE", "")),
        ("BLEU", "Scores on WMT14 English-to-German.", ("BLEU", "WMT14 English-to-German", "")),
        ("MNLI", "Accuracy on the GLUE benchmark.", ("Accuracy", "MNLI", "")),
        ("Captions / R@1", "Retrieval on the Flickr dataset.", ("R@1", "Flickr Captions", "")),
        ("Score", "Word error rates.", ("Score", "", "")),
        ("BirdTalk", "Word error rates.", ("Word error rate", "BirdTalk", "")),
        ("F1", "RESULTS ON THE BIRDQA TEST SET. BEST IN BOLD.", ("F1", "BIRDQA", "test")),
        ("ImageNet / Top-1", "Results.", ("Top-1", "ImageNet", "")),
        # What is not said, or is said of several, stays empty.
        ("Accuracy", "Results on CIFAR-10 and SVHN.", ("Accuracy", "", "")),
        ("Accuracy", "Results on GPT-3 175B.", ("Accuracy", "", "")),
        ("Accuracy", "Speed on an A100, and on the CPU.", ("Accuracy", "", "")),
        ("Accuracy", "Models that were pre-trained on ImageNet.", ("Accuracy", "", "")),
        ("Accuracy", "GateNet results. Table 3 has those on MNIST.", ("Accuracy", "", "")),
        ("F1", "RESULTS ON NOISY INPUTS.", ("F1", "", "")),
        ("Accuracy", "Results on Image Classification.", ("Accuracy", "", "")),
        ("BirdQA", "Accuracy and F1.", ("", "BirdQA", "")),
        ("F1", "Dev and test scores on BirdQA.", ("F1", "BirdQA", "")),
    ],
)
def test_the_caption_completes_a_header(name, caption, expected):
    assert measures([name], caption, ["GateNet (ours)"]) == [Measure(*expected)]


def test_a_rare_metric_is_known_by_its_neighbours():
    assert measures(["Tales / BLEU", "Tales / GLOOM", "Tales / ROUGE-L"])[1] == Measure("GLOOM", "Tales")


def test_a_heading_names_a_data_set_only_where_the_paper_says_so():
    assert in_section("Set14", "Results on three benchmarks.") == Measure("", "Set14")
    assert in_section("Urban dataset", "") == Measure("", "Urban")
    assert in_section("Set14", "Results.") is None
    assert in_section("Llama3-8B", "Results on three benchmarks.") is None


def test_a_new_grid_is_given_what_the_caption_adds():
    source = r"\caption{Scores on the BirdQA test set.}\begin{tabular}{lr}Model & F1 \\ Gate [3] & 71.5\end{tabular}"
    grid = from_table(read_table(source))
    assert [(column.metric, column.measure) for column in grid.columns] == [("", ("F1", "BirdQA test"))]
    assert grid.rows[0].printed_as == "Gate [3]"


def test_no_words_are_made_up():
    chance = random.Random(6)
    words = ["on", "the", "test", "BirdQA", "F1", "(", ")", "/", "EN-DE", "and", "dataset", "top-1", "%", ".", "2.0"]
    for _ in range(500):
        name, caption = (" ".join(chance.choices(words, k=chance.randint(0, 8))) for _ in range(2))
        [found] = measures([name], caption)
        assert all(
            word.strip("()").lower() in f"{name} {caption}".lower() for word in f"{found.metric} {found.data}".split()
        )
