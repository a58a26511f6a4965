"""Finds sentences whose wording offers a belief or a speculation instead of a measurement."""

import re
from itertools import pairwise

from readings.pdf.model import Hedge, HedgeKind
from readings.pdf.text import MAX_SENTENCE_CHARACTERS, Flow

MIN_HEDGE_WORDS = 5

BELIEVED = re.compile(
    r"\b(?:(?:we|I) (?:\w+ ){0,2}?(?:suspect|hypothesi[sz]e|believe|conjecture"
    r"|posit|argue|think|attribute|surmise|postulate)d?"
    r"|our (?:hypothesis|conjecture|intuition|belief|interpretation|explanation) is"
    r"|(?:this|these|which|results?|findings?|evidence|experiments?) (?:\w+ ){0,2}?suggests?|suggest(?:s|ing) that"
    r"|(?:likely|probably|possibly|perhaps) (?:because|due to|caused|reflects?)|presumably"
    r"|(?:possible|plausible|likely) (?:explanation|reason|cause)|(?:seems?|appears?) to)\b",
    re.IGNORECASE,
)
# Lower case only, which leaves out the month. "Could not" reports a failure, and "we may write" a step in a proof.
SPECULATED = re.compile(
    r"\b(?:(?<![Ww]e )(?<![Oo]ne )may|might|could(?! not)|potentially|[Pp]erhaps"
    r"|[Ii]n (?:the )?future|[Ff]uture (?:work|research)"
    r"|[Ww]e (?:\w+ )?(?:speculate|plan to|hope|envision|anticipate)|it is (?:possible|conceivable) that)\b"
)


def hedge_kind(sentence: str) -> HedgeKind | None:
    return "believed" if BELIEVED.search(sentence) else "speculated" if SPECULATED.search(sentence) else None


def find_hedges(flow: Flow) -> tuple[Hedge, ...]:
    hedges = []
    for start, end in pairwise(flow.sentence_starts):
        sentence = flow.text[start:end].rstrip()
        words = sentence.count(" ") + 1
        if words >= MIN_HEDGE_WORDS and len(sentence) < MAX_SENTENCE_CHARACTERS and (kind := hedge_kind(sentence)):
            hedges.append(Hedge(sentence, kind, *flow.place(start, start + len(sentence))))
    return tuple(hedges)
