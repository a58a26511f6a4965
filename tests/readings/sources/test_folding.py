"""Folded values are stored, so these hold until a migration makes them again."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from readings.sources.folding import decomposed, fold, fold_case, fold_for_search, letters_and_digits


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
def test_both_foldings_drop_case_accents_ligatures_and_width(text, folded):
    assert fold(text) == fold_for_search(text) == folded


@pytest.mark.parametrize(
    ("text", "as_name", "for_search"),
    [
        ("H¨older", "h older", "holder"),
        ("atten\xadtion", "atten\xadtion", "attention"),
        ("한", "\u1112\u1161\u11ab", "한"),
        ("ไม่", "ไม", "ไม่"),
        ("शब्द", "शबद", "शब्द"),
    ],
)
def test_where_the_foldings_differ(text, as_name, for_search):
    assert (fold(text), fold_for_search(text)) == (as_name, for_search)


def test_folding_case_keeps_accents():
    assert fold_case("RE\u0301SUME\u0301") == "résumé"


def test_decomposed_accents_are_no_letters():
    assert letters_and_digits(decomposed("2.1 Łukasz’s ﬁrst café_")) == "21łukaszsfirstcafe"


@given(st.text())
def test_an_accent_folds_alike_whether_or_not_it_is_joined_to_its_letter(text):
    joined, apart = unicodedata.normalize("NFC", text), unicodedata.normalize("NFD", text)
    for folding in (fold, fold_case, fold_for_search):
        assert folding(joined) == folding(apart)
