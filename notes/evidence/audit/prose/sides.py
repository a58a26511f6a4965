"""The two methods that a sentence sets against each other, where no word such as "than" says which is the rival."""

import re

from notes.evidence.audit.prose.axes import Named
from notes.evidence.audit.prose.claims import Claim
from notes.evidence.audit.prose.clauses import Span
from notes.evidence.audit.prose.sheets import Sheet
from notes.evidence.audit.prose.terms import OURS, name_terms

_GIVES_WAY = re.compile(r"\b(?:from|replac\w+|swap\w*) (?:the |our )?$", re.IGNORECASE)
_APART = re.compile(r"\b(?:between|separat\w+|differs?|apart)\b")
_JOINS = re.compile(
    r";| \+|\b(?:and|or|with|while|whereas|like|into|plus|together|(?:help|guide|teache|let|enable|allow|give)s)\b"
    r"|\b(?:benefit|learn|profit|borrow|inherit|initiali[sz])\w* from\b"
)


def two_sides(claim: Claim, sheet: Sheet) -> tuple[Named, Named] | None:
    """The subject and its rival. A gain is between the two names, whatever the verb, unless they act as one."""
    if claim.rival_words or len(named := methods_named(claim, sheet)) != 2:
        return None
    ((start, end), one), ((following, _), other) = named
    if one.lines & other.lines or any(map(sheet.is_ablated, one.lines | other.lines)):
        return None
    text = claim.passage.text
    if _GIVES_WAY.search(text, 0, start) and not name_terms(text[end:following]):
        return other, one
    is_opposed = _APART.search(text) or (name_terms(text[end:following]) and not _JOINS.search(text, end, following))
    if not (claim.quantity.is_gain and is_opposed):
        return None
    return (other, one) if other.lines <= sheet.own and not one.lines & sheet.own else (one, other)


def methods_named(claim: Claim, sheet: Sheet) -> list[tuple[Span, Named]]:
    """Up to the end of the number's clause or, for the last number, to the next comma."""
    passage, axis, end = claim.passage, sheet.methods, len(claim.conditions)
    if claim is passage.claims[-1]:
        end = len(re.split("[,;]", passage.text[end:])[0]) + end
    named = ((span, axis.named_by([scope])) for span, scope in passage.mentions(axis.facets[0].terms, end))
    return [(span, each) for span, each in named if each.is_whole or OURS in each.terms]
