"""Which words spell out an abbreviation."""

import random
import string

import pytest

from readings.maths.abbreviations import spelt_out


@pytest.mark.parametrize(
    ("short", "phrase", "meaning"),
    [
        ("SGD", "we train it by stochastic gradient descent", "stochastic gradient descent"),
        ("MoE", "a strong Mixture-of-Experts", "Mixture-of-Experts"),
        ("CoT", "from the long-Chain-of-Thought", "Chain-of-Thought"),
        ("ReLU", "followed by a rectified linear unit", "rectified linear unit"),
        ("AUC", "the area under the ROC curve", "area under the ROC curve"),
        ("EM", "English MMLU", ""),
        ("SVM", "as in earlier work", ""),
        ("BERT", "a large BERT model", ""),
    ],
)
def test_the_words_must_give_the_letters(short, phrase, meaning):
    assert spelt_out(short, phrase) == meaning


def test_initials_are_spelt_out_by_just_their_words():
    chance = random.Random(0)
    for _ in range(300):
        words = [first + "ooo" for first in chance.sample(string.ascii_lowercase.replace("o", ""), 8)]
        own = words[-chance.randint(2, 6) :]
        assert spelt_out("".join(word[0] for word in own).upper(), " ".join(words)) == " ".join(own)
