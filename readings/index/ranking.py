"""The order of matches. It is worked out here and not by the engines, so that it is the same on each of them, and so
that no one's private texts sway anyone else's results through word frequencies."""

from readings.index.query import Phrase, Query

# BM25's constants: how soon repeats stop counting, and how much a long text is discounted.
SATURATION = 1.2
LENGTH_DISCOUNT = 0.75
TYPICAL_BODY = 1500
TYPICAL_TITLE = 60
TITLE_WEIGHT = 4.0


def score(query: Query, title_terms: str, body_terms: str) -> float:
    phrases = list(query.wanted)
    if len(phrases) > 1:
        # Words that stand together in the order typed count once more.
        phrases.append(Phrase(tuple(word for phrase in phrases for word in phrase.words), phrases[-1].prefix))
    return sum(
        TITLE_WEIGHT * _strength(phrase, title_terms, TYPICAL_TITLE) + _strength(phrase, body_terms, TYPICAL_BODY)
        for phrase in phrases
    )


def _strength(phrase: Phrase, terms: str, typical_length: int) -> float:
    # A whole word is counted by both, a word that only starts alike by one.
    count = (terms.count(phrase.needle) + terms.count(phrase.whole)) / 2
    return count / (count + SATURATION * (1 - LENGTH_DISCOUNT + LENGTH_DISCOUNT * len(terms) / typical_length))
