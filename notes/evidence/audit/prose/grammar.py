"""Words that are harmless for where they stand: the verb of a result, and the adjective that praises it."""

import re
from collections.abc import Iterable

from notes.evidence.audit.prose.clauses import VERB, Span
from notes.evidence.audit.prose.quantities import CHANGE, Quantity
from notes.evidence.audit.prose.reporting import is_reporting_verb
from notes.evidence.audit.prose.terms import FILLERS, WITHOUT, Scope, name_terms

# Before a score, only some endings praise: "a respectable 80%" is the table's, and "a certified 80%" is not.
_PRAISE = re.compile(rf"\b[Aa]n? (?:\w+ly )?([a-z-]+(?= {CHANGE}\b)|[a-z]+(?:[ai]ble|ing|ful|ous|some)(?= \+?\)))")
_MAY_BE_A_VERB = re.compile(
    r"(?<![\w-])(?P<before>[\w@’'†*+-]+\)?,?|\))(?: +(?:\w+ly|also|even|thus|only))*"
    r" +(?=(?P<verb>[a-z]{3,}) (?P<next>\w*))"
)
_PREDICATE = re.compile(
    r"\b(?:(?:is|are|was|were)(?: the)?(?: \w+ly| most| very| so)?|(?:able|manages|continues|proves) to)"
    r" (?!able )([a-z]+(?<!ed))(?=[,:]| (?:at|on|with|than|to|and|[A-Z)]))"
)
_OBJECT = re.compile(
    r"\b(?:[a-z]+(?:s|ed)|have) (?:the|an?|its) ([a-z]+(?: [a-z]+)??)(?= (?:over|on|to|against|by|of)\b)"
)
_FINITE = re.compile(rf"\b(?:{VERB})\b(?! of\b)")
_SUBJECTS = frozenset({"it", "we", "which", "this", "model", "method", "approach", "system", "ours", ")"})


def without_harmless_words(text: str, quantity: Quantity, known: Scope) -> str:
    """`text` has closing brackets in place of its results, and the table has the terms that are `known`."""
    spans = [each.span(1) for each in (*_PRAISE.finditer(text), *_PREDICATE.finditer(text))]
    verbs = [each for each in _MAY_BE_A_VERB.finditer(text, 0, quantity.start) if _is_a_verb(each, known)]
    # Before another verb it is a participle or a noun, as in "Net trained on X reaches" and "Net features give".
    if verbs and not _FINITE.search(text, verbs[-1].end("verb"), quantity.start):
        spans.append(verbs[-1].span("verb"))
    return blanked(text, spans)


def without_idioms(text: str, quantity: Quantity, known: Scope) -> str:
    """Between two named methods, "has the upper hand over" only compares. "Has a robust accuracy of" says more."""
    objects = _OBJECT.finditer(text, 0, quantity.start)
    return blanked(text, (each.span(1) for each in objects if known.isdisjoint(name_terms(each[1]))))


def without_kind_of_part(text: str, name: Scope) -> str:
    """The noun after the name of an ablated part only says what it is, as in "the gating unit"."""
    nouns = re.finditer(r"(\S+) (?=([a-z]+(?<!ing)(?<!ed))\b)", text)
    return blanked(text, (each.span(2) for each in nouns if name.intersection(name_terms(each[1])) - {WITHOUT}))


def blanked(text: str, spans: Iterable[Span], blank: str = " ") -> str:
    for start, end in spans:
        text = text[:start] + blank * len(text[start:end]) + text[end:]
    return text


def _is_a_verb(found: re.Match[str], known: Scope) -> bool:
    """It follows a subject, and has the ending that goes with it."""
    before, verb = found["before"], found["verb"]
    if verb in FILLERS or known.issuperset(name_terms(verb)) or before.endswith(("’s", "'s")):
        return False
    if is_reporting_verb(found["next"]) and found["next"] not in known:
        return False
    if before.lower() == "we":
        return True
    if before.endswith(","):
        return verb.endswith(("s", "ed", "ing"))
    is_subject = before.lower() in _SUBJECTS or bool(known.intersection(name_terms(before)))
    return is_subject and verb.endswith(("s", "ed"))
