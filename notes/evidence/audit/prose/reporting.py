"""The words in which results are reported and praised. None of them says how a result was come by."""

from functools import lru_cache

from notes.evidence.audit.prose.terms import name_terms

_VERBS = """
achieve add advance amount appear attain beat become boost bring brought can climb close come compare confirm continue
contribute correspond cost cut decline decrease degrade deliver demonstrate do does did drop edge enable end enhance
establish evaluate exceed excel exhibit fall fell fare find found finish follow gain gave get give given go goes got grow
grew had has have hit hold hurt illustrate improve increase indicate jump keep lag lead led leave lift list lose lost
lower made maintain make manage mark match measure narrow need note observe obtain offer outperform outscore perform place
post present produce provide push put raise rank reach realize record reduce register remain report represent require
result retain return reveal rise rose run save score secure see seen set show shown sit solve speed stand stay suffer
summarize surpass take top trail translate turn underperform use verify widen win worsen yield been being
"""
_NOUNS = """
advantage algorithm amount architecture area art baseline boost challenge collection comparison competition competitor
configuration corpus counterpart curve difference evaluation experiment factor figure framework gap image improvement
instance lead level literature margin match mean measure metric network number percent percentage place point pp
predecessor quality question record reduction rival row column runner sota split state suite table technique term
times total value word work layer net degradation efficiency effectiveness superiority cost x
"""
_PRAISE = """
above absolute additional ahead average behind below best better big challenging clear closest comparable competing
competitive considerable consistent current difficult dramatic earlier exact excellent existing far fewer final first
full further good great greater hard high higher highest impressive known large largest leading less low lowest main
mere modest more most much nearest new next notable noticeable official outstanding popular previous prior promising
published recent relative remarkable respective same second significant similar simple slight small solid standard
strong stronger strongest substantial superior well widely whole entire worse lighter cheaper unprecedented
"""
_GRAMMAR = """
about across again against almost already also although among another any approx around away both but despite down each
even here however i e instead into just least no not off one only other out over own respectively so still such than
their them there these they those though thus too two three four five under up upon us versus vs when where whereas which
while who whose within yet between beyond overall see
"""
_WORDS = frozenset(name_terms(_VERBS + _NOUNS + _PRAISE + _GRAMMAR)) - {"without"}


@lru_cache(maxsize=4096)
def is_reporting(term: str) -> bool:
    """In any of its forms. So is any adverb."""
    for ending in ("", "e", "d", "ed", "ing"):
        stem = term.removesuffix(ending)
        if not _WORDS.isdisjoint((stem, stem + "e", stem[:-1] if stem[-2:-1] == stem[-1:] else stem)):
            return True
    return term.endswith("ly")
