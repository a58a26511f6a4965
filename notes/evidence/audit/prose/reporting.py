"""The words in which results are reported and praised. None of them says how a result was come by."""

from functools import lru_cache

from notes.evidence.audit.prose.terms import name_terms

_VERBS = """
accord account achieve add advance amount appear applied apply arrive attain attest beat become been being boast boost
bring brought buy can cause climb clock close come command compare concern confirm consider consume continue
contribute correspond cost credit cut deal decline decrease degrade deliver demonstrate depict detail did discuss
display do does dominate drop earn eclipse edge emerge emphasize employ enable end enhance enjoy equal establish
evaluate examine exceed excel exhibit expect extend face fall fare fell find finish focus follow found gain gave get
give given go goes got grew grow had harm has have highlight hit hold hurt illustrate impair improve increase indicate
inspect introduce jump keep know lag land lead leave led left lift list look lose lost lower made maintain make manage
mark match matter measure mention narrow need note notice observe obtain occupy offer open outdo outpace outperform
outscore perform pick place post present produce prove provide pull push put raise rank rate reach read realize record
reduce regard register remain report represent require result retain return reveal rise rose run save say score secure
see seem seen separate set settle shave shed shine show shown shrink sink sit slash slip solve speed spend stand stay
stress struggle stuck suffer suggest summarize support surpass switch take taken tell test top trail translate trim
turn undercut underline underperform underscore use validate verify weigh widen win witness worsen yield
"""
_NOUNS = """
advantage agent algorithm alternative amount analysis approach architecture area art bar baseline benefit boost
challenge choice collection column comparison competition competitor conclusion configuration contender contrast
contribution corpus cost counterpart curve deficit degradation design detector difference effect effectiveness
efficiency entry evaluation evidence experiment factor figure finding footprint fraction framework front gap headline
heuristic image impact importance improvement insight instance layer lead leader level literature little many margin
match mean measure metric net network number observation outcome paper parser pattern percent percentage picture
pipeline place point position power pp predecessor protocol pt quality question rear record reduction reference regard
respect rest rival row runner s scheme setup shortfall solution sota split spot state story strength study suite
summarizer superiority surplus table takeaway technique term times total tracker trend uplift usage value way winner
word work x
"""
_PRAISE = """
able above absolute additional adrift ahead apart average behind below best better big biggest challenging cheaper
classic classical clear closest comfortable compact comparable competing competitive comprehensive considerable
consistent conventional crucial current decent difficult dramatic earlier effective efficient empirical encouraging
entire essential everywhere evident exact excellent existing experimental extensive extra fair far favorable
favourable fewer final first former full further good great greater hard healthy high higher highest important
impressive inferior interesting known large largest leading less lighter lightweight low lowest main marginal
meaningful mere modest more most much nearest negligible new next notable noticeable novel obvious official
outstanding particular poor popular powerful previous prior promising pronounced published quantitative recent
relative remarkable respectable respective responsible right same second sharp short shy significant similar simple
sizable sizeable slight small solid spare specific standard steep stellar striking strong stronger strongest
substantial successful superb superior surprising traditional unprecedented weak weaker weakest well whole wide widely
worse worth
"""
_GRAMMAR = """
about across again against almost already also although among another any approx around away back between beyond both
but despite down e each even five four hence here however i indeed instead into itself just least likewise meanwhile
namely nevertheless no nonetheless not off one only other out over overall own past quite rather respectively see so
some still such than their them there thereby therefore these they those though three thus too two under up upon us
versus very vs what when where whereas which while who whose within yet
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
