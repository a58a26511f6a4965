"""The main tables of well-known papers give the right verdict once the guess is confirmed as it stands."""

import functools

import pytest

from notes.evidence.audit.reading import read
from notes.evidence.results.actions import create_table
from notes.evidence.results.proposal import upright_grid
from tests.support.corpus import CORPUS
from tests.support.making import make_paper, make_reading
from tests.support.tables import confirm

pytestmark = pytest.mark.corpus


@functools.cache
def printed_paper(name):
    return read(next(CORPUS.glob(f"papers*/{name}.pdf")))[0]


@pytest.mark.parametrize(
    ("name", "label", "verdict"),
    [
        ("devlin2018-bert", "1", "Ahead on 10 of 10 metrics, by 1.7 to 15.1"),
        ("he2015-resnet", "2", "Ahead on 2 of 2 metrics, by 0.06 to 3.51"),
        ("he2015-resnet", "3", "Ahead on 2 of 2 metrics, by 1.67 to 2.84"),
        ("he2015-resnet", "4", "Ahead on 2 of 2 metrics, by 1.22 to 2.21"),
        ("he2015-resnet", "5", "Ahead by 1.25"),
        ("ba2016-layernorm", "2", "Ahead on 8 of 8 metrics"),
        ("sutskever2014-seq2seq", "1", "Ahead by 1.51"),
        ("bahdanau2014-align", "1", "by 0.52, and behind on 1, by 4.85"),
        ("hu2021-lora", "2", "Ahead on 22 of 36 comparisons in 4 groups"),
    ],
)
def test_the_guess_needs_no_correction(owner, name, label, verdict):
    printed = printed_paper(name)
    paper = make_paper(owner, printed.title, abstract=printed.abstract)
    table = next(each for each in printed.tables if each.label == label)
    # With the audit's guess, and with the one that is made before the paper's text has been read.
    for guesses in (table.guesses, None):
        grid = upright_grid(table.table, paper, guesses=guesses)
        assert verdict in confirm(create_table(reading=make_reading(owner), grid=grid)).outcome.sentence
