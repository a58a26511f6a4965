import pytest
from hypothesis import given
from hypothesis import strategies as st

from readings.index.query import MOST_PHRASES, Phrase, parse
from readings.index.ranking import score
from readings.index.snippets import snippet
from readings.index.words import GAP, VOCABULARY_BYTES, terms, words


def shown(text, typed, **options):
    return "".join(f"[{p.text}]" if p.marked else p.text for p in snippet(text, parse(typed), **options))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Équations de Hölder", "equations de holder"),
        ("H¨older, Ho\u0308lder", "holder holder"),
        ("Łukasz Straße İstanbul", "lukasz strasse istanbul"),
        ("eﬃcient soft\xadmax", "efficient softmax"),
        ("C++ and C#, a+b", "c ++ and c # a b"),
        ("GPT-3.5 in arXiv:1706.03762v5.", "gpt 3.5 in arxiv 1706.03762 v5"),
        ("d_model 𝑥²", "d model x2"),
        ("BERT模型", "bert 模 型"),
        ("हिन्दी भाषा", "हिन्दी भाषा"),
    ],
)
def test_words(text, expected):
    assert words(text) == expected.split()


@given(st.text())
def test_a_word_holds_nothing_that_a_query_language_reads(text):
    for word in words(text):
        assert word != GAP
        assert not set(word) & set("\"'\\ \x00*:&|!()")


def test_an_endless_vocabulary_is_cut_and_known_words_stay():
    stored = terms(" ".join(f"{'я' * 50}{number}" for number in range(9000)) + f" {'я' * 50}0 last").split()
    assert sum(len(word.encode()) for word in set(stored) - {GAP}) <= VOCABULARY_BYTES
    assert stored[-2:] == [stored[0], GAP]


def test_phrases_prefixes_exclusions_and_filters():
    query = parse('Atten “layer norm” "dot prod*" a -rnn -0.7 Author:"van der Maaten" x:y tag:', ["author", "tag"])
    assert query.wanted == (
        Phrase(("atten",), prefix=True),
        Phrase(("layer", "norm")),
        Phrase(("dot", "prod"), prefix=True),
        Phrase(("a",)),
        Phrase(("0.7",), prefix=True),
        Phrase(("x", "y")),
    )
    assert query.unwanted == (Phrase(("rnn",)),)
    assert query.filters == (("author", "van der Maaten"),)


def test_a_pasted_page_is_cut_to_a_query():
    assert len(parse(" ".join(f"w{number}" for number in range(5000))).wanted) == MOST_PHRASES


@pytest.mark.parametrize(
    ("text", "typed", "expected"),
    [
        ("Équations de Hölder", "equations hold", "[Équations] de [Hölder]"),
        ("an eﬃcient, ﬁne way", "efficient way", "an [eﬃcient], ﬁne [way]"),
        ("pay atten-\ntion now", "attention", "pay [attention] now"),
        ("a zero-\nshot test", "zero-shot", "a [zero-shot] test"),
        ("C kernels, C++ kernels", "C++", "C kernels, [C++] kernels"),
        ("稀疏注意力降低内存", "稀疏 内存", "[稀疏]注意力降低[内存]"),
        ("normal abnormal norm", '"norm"', "normal abnormal [norm]"),
    ],
)
def test_snippets_mark_the_text_as_written(text, typed, expected):
    assert shown(text, typed) == expected


def test_a_snippet_shows_where_most_of_the_words_meet():
    text = "warmup " + "filler " * 100 + "the warmup of the schedule " + "filler " * 100
    assert shown(text, "warmup schedule", width=50) == "… filler the [warmup] of the [schedule] filler filler …"


@given(st.text(), st.text(), st.sampled_from(["Hölder", "eﬃcient", "Теория", "注意力"]))
def test_a_word_is_marked_whatever_surrounds_it(before, after, word):
    assert f"[{word}]" in shown(f"{before}. {word}. {after}", f'"{word}"')


def test_ranking_prefers_titles_then_adjacent_words_then_whole_words():
    query = parse("layer norm")
    ordered = [("Layer norm", ""), ("", "a layer norm"), ("", "norm a layer"), ("", "normal layers")]
    scores = [score(query, terms(title), terms(body)) for title, body in ordered]
    assert scores == sorted(set(scores), reverse=True)
