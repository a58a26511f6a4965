"""The words in which results are reported and praised. None of them says how a result was come by."""

from functools import lru_cache

from notes.evidence.audit.prose.terms import name_terms

_VERBS = """
achieve add advance amount appear attain beat become been being boost bring brought can climb close come compare
confirm continue contribute correspond cost cut decline decrease degrade deliver demonstrate did do does drop edge
enable end enhance establish evaluate exceed excel exhibit fall fare fell find finish follow found gain gave get give
given go goes got grew grow had has have hit hold hurt illustrate improve increase indicate jump keep lag lead leave
led lift list lose lost lower made maintain make manage mark match measure narrow need note observe obtain offer
outperform outscore perform place post present produce provide push put raise rank reach realize record reduce
register remain report represent require result retain return reveal rise rose run save score secure see seen set show
shown sit solve speed stand stay suffer summarize surpass take top trail translate turn underperform use verify widen
win worsen yield account arrive attest boast buy cause clock command concern consider consume
deal depict detail discuss display dominate earn eclipse emerge emphasize employ enjoy equal examine extend face
focus harm highlight impair inspect introduce know land look lift mention notice occupy open outdo outpace pick
prove pull read regard say seem separate settle shave shed shrink sink slash slip spend stress struggle suggest support
switch taken tell trim undercut underline underscore validate weigh witness accord apply applied rate shine test
"""
_NOUNS = """
advantage algorithm amount analysis architecture area art baseline boost challenge collection column comparison
competition competitor configuration corpus cost counterpart curve degradation difference effectiveness efficiency
evaluation experiment factor figure finding fraction framework gap image improvement instance layer lead level
literature margin match mean measure metric net network number paper percent percentage place point pp predecessor
quality question record reduction rival row runner s sota split state study suite superiority table technique term
times total value word work x alternative approach benefit choice conclusion contender contrast contribution deficit
design effect entry evidence footprint front headline importance impact insight observation outcome pattern picture
position power pt reference regard respect rest setup shortfall story strength takeaway trend uplift usage winner heuristic rear
"""
_PRAISE = """
able above absolute additional ahead average behind below best better big challenging cheaper clear closest comparable
competing competitive comprehensive considerable consistent current difficult dramatic earlier effective efficient
empirical entire exact excellent existing experimental extensive far fewer final first full further good great greater
hard high higher highest impressive known large largest leading less lighter low lowest main mere modest more most
much nearest new next notable noticeable novel official outstanding particular popular powerful previous prior
promising published quantitative recent relative remarkable respective same second significant similar simple slight
small solid specific standard strong stronger strongest substantial superior unprecedented well whole widely worse adrift apart biggest classic classical comfortable compact conventional crucial decent
encouraging essential evident fair favorable favourable healthy important inferior interesting lightweight marginal
meaningful negligible obvious poor pronounced respectable sharp short shy sizable sizeable steep striking surprising
traditional weak weaker weakest wide worth responsible everywhere right successful superb stellar
"""
_GRAMMAR = """
about across again against almost already also although among another any approx around away between beyond both but
despite down e each even five four here however i instead into just least no not off one only other out over overall
own respectively see so still such than their them there these they those though three thus too two under up upon us
versus vs when where whereas which while who whose within yet hence indeed itself likewise meanwhile namely nevertheless nonetheless quite rather some therefore
thereby back very what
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


def is_reporting_verb(word: str) -> bool:
    return word in _VERBS.split()
