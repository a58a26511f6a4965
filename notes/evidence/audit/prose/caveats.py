"""Words by which a sentence says that its number is not the table's: another run, another thing, or a supposition."""

import re

from notes.evidence.audit.prose.claims import Claim
from notes.evidence.audit.prose.reading import Reading
from notes.evidence.audit.prose.terms import METRICS, OURS, TIME, name_terms

_ENDS = r"(?:on|in|and|to|by|we|our|of|at|for|over|than|while|which|with|is|was|compared|vs|versus|against)\b"
_CONDITION = re.compile(
    r"\b(?:when|if|after|before|once|with|using|under|by (?=\w+ing)|trained (?:on|for)|(?:on|for|in|at|among|across)"
    r"(?= (?:\S+ ){0,3}?(?:subset|split|class|categor|sample|example|sentence|image|quer|setting|regime|condition"
    rf"|resolution|length|case|patient|language|domain|portion|part\b)))\b((?:(?! {_ENDS})[^,;()])*)",
    re.IGNORECASE,
)
_OTHER_RUN = re.compile(
    r"\b(?:without|w/o|ensembl\w+|zero-shot|few-shot|oracle|prelimin\w+|pilot|early|initial(?:ly)?|original(?:ly)?"
    r"|their|leaderboard|runs?(?! \w*er\b| at| in| \d)|seeds?|median|worst|variants?|version|checkpoints?|smaller|larger|large"
    r"|small|big|tiny|deeper|wider|longer|shorter|further|additional|extra|remov\w+|replac\w+|adding|unseen|held-out"
    r"|re-?implement\w*|reproduc\w+|human|chance|random|majority|online|shown here|alone|naive|then|now|still|again"
    r"|distill\w+|quanti[sz]\w+|prun\w+|fine-?tun\w+|per-\w+|cross-\w+|out-of-\w+)\b",
    re.IGNORECASE,
)
_NO_CAVEAT = re.compile(
    r"\bwithout (?:\w+ing )?(?:any )?(?:(?:extra|additional|external) [\w -]+|bells and whistles)"
    r"|\b(?:large|small|big) (?:margin|gain|improvement|gap)|averaged? (?:over|across) \w+ (?:\w+ )?(?:runs|seeds)",
    re.IGNORECASE,
)
_OPENS_ANOTHER_RUN = re.compile(
    r"\b[Ww]e (?:also|further|additionally|then|next) (?:\w+ly )?(?:train|tr[iy]|test|evaluat|experiment|r[au]n|appl|us|add"
    r"|fine|replac|remov|increas|stud|investigat|explor|consider)|\b[Ii]f we\b|\b[Ww]hen we\b"
)
_UNSURE = re.compile(r"\b(?:could|would|might|may|should|can be|expect\w*|hypothe\w+|suppos\w+|aim|target|not shown)\b")
_COUNT = re.compile(r"(?<![\w@’'.,/±-])(?<!± )(?!(?:19|20)\d\d\b)\d+(?:\.\d+)?")
_NOUN_AFTER = re.compile(rf"(?: (?!{_ENDS}|\w+(?:ing|ly)\b)[a-z][\w-]*){{1,2}}| of (?:[\w-]+)")
_NOUN_BEFORE = re.compile(r"([a-z][\w-]*) (?:of|is|was) (?:only |just |about )?$")
_HARMLESS = frozenset(
    name_terms(
        """only just respectively gain improvement increase reduction drop decrease margin gap boost lead advantage
        difference point percentage pp absolute relative best new fewer less more higher lower better worse ahead behind
        above below average art state-of-the-art record previous prior baseline strongest same comparable similar
        significant substantial large clear impressive remarkable competitive high low final top-1 test factor which
        exact match mean word area curve measure value"""
    )
)


def has_caveat(reading: Reading) -> bool:
    """Words are no caveat if the table has them too, as it has "ensemble" in the row of an ensemble."""
    claim = reading.claim
    known = reading.sheet.terms.union(METRICS, _HARMLESS, {OURS}, *claim.passage.own_names)
    if _UNSURE.search(claim.conditions) or _is_other_phase(reading):
        return True
    if reading.citation < 2 and any(_OPENS_ANOTHER_RUN.search(each.text) for each in claim.passage.before):
        return True
    return any(term not in known for words in _qualifiers(claim) for term in name_terms(words))


def _qualifiers(claim: Claim) -> list[str]:
    """Its conditions, the counts that stand with it, and the noun that says what it is a number of."""
    text, quantity = claim.conditions, claim.quantity
    for each in reversed(claim.passage.claims):
        start, end = each.quantity.start, each.quantity.end
        text = text[:start] + ";" * len(text[start:end]) + text[end:]
    after = _NOUN_AFTER.match(text, quantity.end)
    nouns = [after[0] if after else "", *_NOUN_BEFORE.findall(text[: quantity.start])]
    text = _NO_CAVEAT.sub("", text)
    return [*_CONDITION.findall(text), *_OTHER_RUN.findall(text), *_COUNT.findall(text), *nouns]


def _is_other_phase(reading: Reading) -> bool:
    """A table's time may be that of training or of inference."""
    if TIME not in reading.metrics:
        return False
    said, terms = reading.claim.passage.terms, reading.sheet.terms
    is_of_training = "train" in said or any(term.startswith("converg") for term in said)
    return (
        "train" not in terms
        if is_of_training
        else "inference" in said and "inference" not in terms and "train" in terms
    )
