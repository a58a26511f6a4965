"""Words by which a sentence says that its number is not the table's: another run, another thing, or a supposition.

No list has all of those, so any word that neither the paper, `reporting` nor `grammar` accounts for is taken for one.
"""

import re
from collections.abc import Iterator

from notes.evidence.audit.prose.claims import Claim
from notes.evidence.audit.prose.clauses import VERB
from notes.evidence.audit.prose.context import SUMMING_UP, Context
from notes.evidence.audit.prose.grammar import blanked, without_harmless_words, without_idioms, without_kind_of_part
from notes.evidence.audit.prose.quantities import cited_tables, read_quantities
from notes.evidence.audit.prose.reading import Reading
from notes.evidence.audit.prose.reporting import is_reporting
from notes.evidence.audit.prose.terms import METRICS, OURS, TIME, name_terms

_ENDS = rf"(?:on|in|and|to|by|our|of|at|for|over|than|while|which|with|compared|vs|versus|against|{VERB})\b"
_CONDITION = re.compile(
    r"\b(?:when|if|after|before|once|with|using|under|by (?=\w+ing)|(?:on|for(?! example)|in|at|among|across)"
    r"(?= (?:[^ ,]+ ){0,3}?(?:subset|classes|categor|sample|example|sentence|images|quer|setting|regime|condition"
    rf"|resolution|length|case|patient|language|domain)))\b((?:(?! {_ENDS})[^,;()])*)",
    re.IGNORECASE,
)
_COUNT = re.compile(r"(?<![\w@’'.,/±-])(?<!± )(?!(?:19|20)\d\d\b)\d+(?:\.\d+)?")
_NOUN_AFTER = re.compile(rf"(?: (?!{_ENDS}|\w+ing\b)[a-z][\w-]*){{1,2}}| of (?:the )?[\w-]+")
_NOUN_BEFORE = re.compile(r"(?<![\w-])([a-z][\w-]*) (?:of|is|was) (?:only |just |about )?$")
_OTHER_RUN = re.compile(
    r"\b(?:without|w/o|ensembl\w+|zero-shot|few-shot|oracle|prelimin\w+|early|initial(?:ly)?|original(?:ly)?|their"
    r"|leaderboard|(?:best|single|one) run|best of(?= [\w ]+ (?:runs|trials))|worst|another|seeds?|variants?|version"
    r"|checkpoints?|big|(?:small|larg)(?:er?)?(?! than|,)|further|remov\w+|replac\w+|adding|human|alone|then|now|still"
    r"|again|already|this (?:case|setting|way)|(?<!we )report(?:s|ed)(?= (?:an? [\w -]+ of )?\))|is known|was published"
    r"|distill\w+|quanti[sz]\w+|prun\w+|per-\w+|out-of-\w+|wins(?= \))|within(?= an? ))\b",
    re.IGNORECASE,
)
_OTHER_THING = re.compile(
    r"\b(?:var(?:y|ie)|(?:fluctu|devi|oscill|satur|estim)at|rang|differ|agree|disagree|peak|plateau|converg|start|begin"
    r"|stall|transfer|recover|retain|preserv|forget|overfit|abstain|reject|misclassif(?:y|ie)|miss|fail|cover|claim"
    r"|overlap|correlat|target|tolerat|survive|collaps|deteriorat|(?:fine-?|re)?(?:tun|train)(?=ed))(?:e?s|e?d|e|ing)?\b"
)
_NO_CAVEAT = re.compile(
    r"\bwithout (?:\w+ing )?(?:any )?(?:(?:extra|additional|external) \w+(?: data)?|bells and whistles)"
    r"|\bwithout (?:sacrificing|compromising|hurting|losing)"
    r"|\b(?:large|small|big)(?:r|g?er)? (?:margin|gain|improvement|gap)"
    r"|averaged? (?:over|across) \w+ (?:\w+ )?(?:runs|seeds)",
    re.IGNORECASE,
)
_OPENS_ANOTHER_RUN = re.compile(
    r"\b[Ww]e (?:also|further|additionally|then|next) (?:\w+ly )?(?:train|tr[iy]|test|evaluat|experiment|r[au]n|appl"
    r"|us|add|fine|replac|remov|increas|stud|investigat|explor|consider)|\b(?:[Ii]f|[Ww]hen) we\b"
)
_OPENS_WITH_A_CONDITION = re.compile(r"(?:With|Without|When|If|Under|After|Using|Given)\b([^,]*)")
_ELSEWHERE = re.compile(r"\b(?:[Aa]ppendix|[Ss]upplementary|Fig(?:ure|\.))")
_UNSURE = re.compile(
    r"\b(?:could|would|might|may|should(?! be noted)|(?<![Aa]s )expect\w*|hypothe\w+|suppos\w+|aim|not shown)\b"
    r"|\b(?:not|never|cannot)(?: \w+)? (?:reach|achiev|attain|exceed|fall|get)|\bthan (?:on|in|at|when|before)\b"
    r"|\b(?:gap|lead|margin|advantage)\b[^,]{0,60} (?:grow|grew|shr[ia]nk|narrow|widen|increas|decreas)\w* by\b"
    r"|\bof which\b|\bat the time\b|(?:^|, )(?:In|in|According to) {4,},"
    r"|\b(?:takes?|took|needs?|needed|required?|time|steps|epochs)\b[^,]{0,30} to (?:reach|achieve|attain)"
)
_SETS_UP = re.compile(r"\b[Ww]e (?:also |then |now |\w+ly )?(\w+)")
_MARKED_NAME = re.compile(r"[A-Z][\w-]*(?:[†‡*+]+(?!\w)| ?\+ ?[A-Z]\w*)")
_RESTRICTS = re.compile(r" *(?:\w+ly )?(?:[a-z-]+ed|run|on|in|at|for|given)\b")
_IN_PASSING = re.compile(
    r" *(?:despite|although|though|even though|as |thanks|owing|due to|because|since|in (?:particular|contrast|addition"
    r"|summary|short|fact|comparison)|for (?:example|instance|comparison)|moreover|furthermore|by contrast|to our)",
    re.IGNORECASE,
)


def has_caveat(reading: Reading, context: Context, *, is_vouched_for: bool = False) -> bool:
    """Words are no caveat if the table has them too, as it has "ensemble" in the row of an ensemble.

    If the rest of the sentence `is_vouched_for`, only the number's own clause is looked at.
    """
    claim = reading.claim
    if _UNSURE.search(claim.conditions) or _is_other_phase(reading):
        return True
    if reading.sheet.may_lack_rows and not (reading.rival if claim.quantity.is_gain else reading.owner).is_whole:
        return True
    if reading.citation < 2 and not is_vouched_for and _follows_another_run(reading):
        return True
    if _is_another_copy(reading) or _has_another_mark(reading):
        return True
    if not context.is_firm(reading) and _follows_a_set_up(claim):
        return True
    known = reading.sheet.terms.union(METRICS, {OURS, "inference"}, *claim.passage.own_names)
    known |= {number for term in known for number in re.findall(r"\d+", term)}
    if reading.is_between_two:
        known |= {"replacing", "switching", "swapping", "moving", "move", "step", "differ"}
    if reading.is_of_a_part:
        known |= {"adding", "further", "another", "then", "variant", "version", "alone", "module", "component", "if"}
    text = blanked(claim.conditions, ((each.quantity.start, each.quantity.end) for each in claim.passage.claims), ")")
    text = blanked(text, (each.span() for each in _NO_CAVEAT.finditer(text)))
    if is_vouched_for:
        start = claim.clause[0] or max(claim.quantity.start - 1, 0)
        text = " " * start + text[start:]

    def unknown(phrases: list[str]) -> Iterator[str]:
        return (term for words in phrases for term in name_terms(words) if term not in known)

    if any(unknown(_OTHER_RUN.findall(text) + _OTHER_THING.findall(text) + _COUNT.findall(text))):
        return True
    if not all(map(is_reporting, unknown(_CONDITION.findall(text) + _nouns(claim, text)))):
        return True
    if claim.quantity.is_gain and reading.has_both_names:
        text = without_idioms(text, claim.quantity, known)
    if reading.owner.by_name:
        text = without_harmless_words(text, claim.quantity, known)
    if reading.is_of_a_part:
        text = without_kind_of_part(text, reading.subject.terms)
    parts = _telling_parts(reading, text, is_anchored=bool(context.anchors(claim.passage, reading.sheet)))
    return not all(
        is_reporting(term) or term.isdigit() or context.is_familiar(term, reading) for term in unknown(parts)
    )


def _nouns(claim: Claim, text: str) -> list[str]:
    """What it is a number of, as in "90% sparsity" or "a coverage of 90%"."""
    after = _NOUN_AFTER.match(text, claim.quantity.end)
    return [after[0] if after else "", *_NOUN_BEFORE.findall(text[: claim.quantity.start])]


def _telling_parts(reading: Reading, text: str, *, is_anchored: bool) -> list[str]:
    """The stretches between commas that can qualify the number: its own, its method's, and those before that.

    What stands between commas after the method describes it, unless it begins with a participle or a preposition.
    What comes before "show that" only introduces it.
    """
    claim = reading.claim
    start = claim.clause[0] if is_anchored else text.rfind(" that ", 0, claim.quantity.start) + 1
    cut = max(text.rfind(", ", start, claim.quantity.start) + 1, start)
    parts = [text[cut:]]
    is_past_the_method = False
    for part in text[start:cut].split(", "):
        if _RESTRICTS.match(part) if is_past_the_method else not _IN_PASSING.match(part):
            parts.append(part)
        is_past_the_method |= not reading.subject.terms.isdisjoint(name_terms(part))
    return parts


def _is_another_copy(reading: Reading) -> bool:
    """ "Our X" is a baseline run again, their method had "an earlier X", and "X falls to" has changed."""
    named, own = reading.rival if reading.claim.quantity.is_gain else reading.owner, reading.sheet.own
    whose = "earlier|older|previous|first" if named.lines & own else "[Oo]ur(?: own)?"
    names = re.findall(rf"\b(?:{whose}) ([A-Z]\S*)", text := reading.claim.conditions)
    if not reading.is_of_a_part:
        names += re.findall(r"(?:^|, )([A-Z]\S*) (?:falls|fell|drops|dropped|degrades) to\b", text)
    return bool(own) and any(named.terms.intersection(name_terms(name)) for name in names)


def _has_another_mark(reading: Reading) -> bool:
    """`Net†` and `Net + X` are not the table's `Net`."""
    table = reading.sheet.printed.table
    names = [*(row.method + row.label.text for row in table.rows), *(column.name for column in table.columns)]
    marked = [name.replace(" ", "") for name in _MARKED_NAME.findall(reading.claim.conditions)]
    return any(all(name not in each.replace(" ", "") for each in names) for name in marked)


def _follows_another_run(reading: Reading) -> bool:
    """Or the sentence before points elsewhere, or sets a condition that the table lacks and gives no result for it."""
    before = [each.text for each in reading.claim.passage.before]
    if any(map(_OPENS_ANOTHER_RUN.search, before)):
        return True
    if not before or cited_tables(before[-1]):
        return False
    condition = _OPENS_WITH_A_CONDITION.match(before[-1])
    terms = name_terms(condition[1]) if condition and not read_quantities(before[-1]) else ()
    is_unknown = any(term not in reading.sheet.terms and not is_reporting(term) for term in terms)
    return is_unknown or bool(_ELSEWHERE.search(before[-1]))


def _follows_a_set_up(claim: Claim) -> bool:
    """The sentence before tells what the authors did, as in "We blur the pictures", and names no table."""
    passage = claim.passage
    if not passage.before or passage.sentence.role in SUMMING_UP or cited_tables(passage.before[-1].text):
        return False
    return not all(
        is_reporting(term) for verb in _SETS_UP.findall(passage.before[-1].text) for term in name_terms(verb)
    )


def _is_other_phase(reading: Reading) -> bool:
    """A table's time may be that of training or of inference."""
    if TIME not in reading.metrics:
        return False
    said, terms = reading.claim.passage.terms, reading.sheet.terms
    if "train" in said or any(term.startswith("converg") for term in said):
        return "train" not in terms
    return "inference" in said and "inference" not in terms and "train" in terms
