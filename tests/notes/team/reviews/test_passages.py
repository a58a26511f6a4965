import pytest
from hypothesis import given
from hypothesis import strategies as st

from notes.team.reviews.passages import locate, words_of

TEXT = "The gate helps small networks. It halves the error on every benchmark. The gate costs little."


def anchor(quote, text=TEXT, after=0):
    start = text.index(quote, after)
    return {"quote": quote, "prefix": text[:start][-40:], "suffix": text[start + len(quote) :][:40]}


@pytest.mark.parametrize(
    ("edited", "words"),
    [
        (TEXT, "halves the error on every benchmark"),
        (f"A new first paragraph. {TEXT}", "halves the error on every benchmark"),
        ("It halves the error on every benchmark, they say.", "halves the error on every benchmark"),
        (TEXT.replace("every benchmark", "two benchmarks"), "halves the error on two benchmarks"),
        ("Elsewhere it halves the errors on every benchmark we know.", "halves the errors on every benchmark"),
    ],
)
def test_a_passage_is_followed_through_edits(edited, words):
    assert locate(edited, **anchor("halves the error on every benchmark")).words == words


@pytest.mark.parametrize("edited", ["", "The gate helps small networks. The gate costs little.", "Something else."])
def test_a_passage_that_was_deleted_is_gone(edited):
    assert locate(edited, **anchor("halves the error on every benchmark")) is None


def test_of_equal_words_the_one_among_its_neighbours_is_meant():
    second = anchor("The gate", after=1)
    assert locate(TEXT, **second).occurrence == 1
    assert locate(f"The gate is new. {TEXT}", **second).occurrence == 2


def test_a_short_phrase_does_not_jump_to_another_sentence():
    assert locate("Nobody needs a gate.", **anchor("gate", after=10)) is None


def test_words_are_those_that_the_browser_shows():
    html = '<p>If <span class="math">a&lt;b</span>,\n <a title="x > y">then</a> R&amp;D.</p>'
    assert words_of(html) == "If a<b, then R&D."


@given(st.text("ab .", max_size=60), st.text("ab .", min_size=1, max_size=20), st.text("ab ."), st.text("ab ."))
def test_whatever_is_found_stands_in_the_text(text, quote, prefix, suffix):
    if passage := locate(text, quote=quote, prefix=prefix, suffix=suffix):
        assert text.startswith(passage.words, passage.start)
