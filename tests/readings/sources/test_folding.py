"""Folded values are stored, so these hold until a migration makes them again."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from readings.sources.folding import fold, fold_for_search, fold_to_letters


@pytest.mark.parametrize(
    ("text", "folded"),
    [
        ("Plain, C++", "plain, c++"),
        ("Schölkopf & Erdős", "scholkopf & erdos"),
        ("Łukasz Søgaard, Yıldız", "lukasz sogaard, yildiz"),
        ("Eﬃcient Œuvre, Straße", "efficient oeuvre, strasse"),
        ("ＧＰＴ－４ in 𝐑²", "gpt-4 in r2"),
        ("ΛΌΓΟΣ λόγος", "λογοσ λογοσ"),
    ],
)
def test_every_folding_drops_case_accents_ligatures_and_width(text, folded):
    assert fold(text) == fold_for_search(text) == folded
    assert fold_to_letters(text) == "".join(filter(str.isalnum, folded))


@pytest.mark.parametrize(
    ("text", "as_name", "as_letters", "for_search"),
    [
        ("H¨older", "h older", "holder", "holder"),
        ("atten\xadtion", "atten\xadtion", "attention", "attention"),
        ("한", "\u1112\u1161\u11ab", "\u1112\u1161\u11ab", "한"),
        ("ไม่", "ไม", "ไม", "ไม่"),
        ("शब्द", "शबद", "शबद", "शब्द"),
    ],
)
def test_where_the_foldings_differ(text, as_name, as_letters, for_search):
    assert (fold(text), fold_to_letters(text), fold_for_search(text)) == (as_name, as_letters, for_search)


@given(st.text())
def test_an_accent_folds_alike_whether_or_not_it_is_joined_to_its_letter(text):
    joined, apart = unicodedata.normalize("NFC", text), unicodedata.normalize("NFD", text)
    for folding in (fold, fold_to_letters, fold_for_search):
        assert folding(joined) == folding(apart)
