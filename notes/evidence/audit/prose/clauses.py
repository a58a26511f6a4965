"""Cuts a sentence into the stretches that go with each number, and finds those that name a rival."""

import re
from collections.abc import Sequence

from notes.evidence.audit.prose.quantities import Quantity, are_listed

Span = tuple[int, int]

VERB = (
    r"(?:achiev|obtain|reach|attain|yield|scor|improv|reduc|increas|lower|rais|boost|decreas|deliver|outperform|surpass"
    r"|exceed|beat|get|giv|show|demonstrat|establish|requir|need|tak|run|perform|record|post|drop|fall|ris|us|lead"
    r"|cut|push|lift|bring|gain|set|remain|produc|lag|trail)"
    r"(?:e|s|es|ed|ing|ting)|achieve|obtain|reach|attain|yield|get|we|has|have|had|is|are|was|were"
)
_THE_RUNNER_UP = (
    r"(?:[Tt]he|[Ii]ts) (?:runner-up|(?:second|next|previous)[- ]best"
    r"|(?:best|strongest|closest|nearest)(?: [\w-]+)? (?:baseline|competitor|rival|alternative))"
)
_RUNNER_UP_TRAILS = re.compile(rf"{_THE_RUNNER_UP}(?=[^,;]{{0,40}}\b(?:trails|lags|behind|short of)\b)")
_RIVAL = re.compile(
    r"\b(?:from [\d.]+%?(?: [^ ,]+)? (?:for|with|by)(?= [^,]{1,40} to \d)"
    r"|than|(?<!averaged )(?<!average )(?<!by )over|(?<=average )over(?= (?-i:[A-Z]))|vs\.?|versus|against"
    r"|(?:short|shy|clear|instead|in place) of|(?:superior|inferior|respect) to|w\.r\.t\.?"
    rf"|(?!(?:is|was|are|were|as) )\w+(?= {_THE_RUNNER_UP})"
    r"|(?:compared?|comparing|comparison|relative) (?:to|with)|ahead of|behind|above"
    r"|below|(?:outperform|surpass|exceed|beat|trail|underperform)(?:s|es|ed|ing)?"
    r"|improv(?:e[sd]?|ing) (?:up)?on|unlike|as (?:fast|quick(?:ly)?|large|small|many|much)(?: [a-z]+)? as(?! \d)"
    r"|improve[sd]?(?= (?:the baseline|the \w+ of (?-i:[A-Z])\S+) by )"
    r"|(?:while|whereas)(?= the (?:best|strongest|second|next|previous|closest))|(?<=gap )between [^,]{1,40}? and)"
    r"(?!\w)(?! ?[+~∼]?\d+(?:\.\d|%| times|×| points))",
    re.I,
)
_RIVAL_ENDS = re.compile(
    rf"[;:]|,(?! (?:and )?[A-Z][^ ,]*(?: [A-Z0-9][^ ,]*)? *(?:,| and | by ))"
    rf"| (?:by|on|in|at|across|while|when|for|{VERB})\b| to $"
)
_NEXT_RIVAL = re.compile(rf"(?:,| and)(?= (?:(?!(?:{VERB})\b)[^ ,]+ +){{1,5}}by )")
_APPOSITION = re.compile(r", (?:the |an? )?(?:[^ ,]+ ){0,4}[^ ,]+(?=,| \()")
_STILL_RIVAL = re.compile(r"[ (]*|,? ?(?:which|that|whose|at|reaches|achieves|obtains|gets|scores|has) [^,;]{0,40}")
_AGAINST = re.compile(
    r"\b(?:vs\.?|versus|against|than|compared (?:to|with)|from|over|instead of)(?: the| only| just| an?)? $"
)
_ARROW = re.compile(r" ?(?:→|->|⇒) ?")
_CLAUSE_ENDS = re.compile(
    r"[,;:] | (?:and|while|whereas|but|vs\.?|versus|against|compared|than|which|to)\b"
    r"| with (?=comparable|similar|only|fewer|less|no |little)| ?(?:→|\((?=\+?\d+[.%]))"
)
_ITEM_ENDS = re.compile(rf"[,;:()]| (?:on|in|for|of|by|at|over|than|to|the|both|respectively|while|{VERB})\b|\.$")


def grouped(text: str, quantities: list[Quantity]) -> list[list[Quantity]]:
    """The numbers of "1.2, 3.4 and 5.6" are one group."""
    groups = [[quantities[0]]]
    for quantity in quantities[1:]:
        if are_listed(text, groups[-1][-1], quantity):
            groups[-1].append(quantity)
        else:
            groups.append([quantity])
    return groups


def clauses_of(text: str, groups: list[list[Quantity]]) -> list[Span]:
    """One for each group, and one for what is left of the sentence."""
    ends = []
    for group, limit in zip(groups, [*(group[0].start for group in groups[1:]), len(text)], strict=True):
        cut = _CLAUSE_ENDS.search(text, group[-1].end, limit)
        ends.append(cut.start() if cut else limit)
    return list(zip([0, *ends], [*ends, len(text)], strict=True))


def comma_parts(text: str, start: int, end: int) -> list[Span]:
    """A stretch cut at its commas, the last part first."""
    cuts = [start, *(start + each.start() for each in re.finditer(r"[,;:] | while | whereas ", text[start:end])), end]
    return list(zip(cuts[-2::-1], cuts[:0:-1], strict=True))


def enumerations(text: str, group: list[Quantity]) -> list[list[Span]]:
    """The enumerations that have an item for each of the group's numbers."""
    if len(group) == 1:
        return []
    found = []
    more = len(group) - 2
    for run in re.finditer(rf"(?:, [^,]{{1,40}}?){{{more}}},? and |(?:/[^ /]+){{{more}}}/", text):
        if run.end() <= group[0].start or run.start() >= group[-1].end:
            joints = [each.span() for each in re.compile(r",? and |, |/").finditer(text, *run.span())]
            opening = max((each.end() for each in _ITEM_ENDS.finditer(text, 0, run.start())), default=0)
            closing = _ITEM_ENDS.search(text, run.end())
            starts = [opening, *(end for _, end in joints)]
            ends = [*(start for start, _ in joints), closing.start() if closing else len(text)]
            if len(starts) == len(group):
                found.append(list(zip(starts, ends, strict=True)))
    return found


def rival_spans(text: str, quantities: Sequence[Quantity]) -> list[Span]:
    """What follows "than", "outperforms" and their like, and the second object of "beats A by 1.2 and B by 3.4"."""
    if trailing := _RUNNER_UP_TRAILS.search(text):
        return [trailing.span()]
    starts = [cue.end() for cue in _RIVAL.finditer(text)]
    if starts and quantities:
        starts += [each.end() for each in _NEXT_RIVAL.finditer(text, max(starts[0], quantities[0].end))]
    spans = []
    for start in starts:
        limit = min((each.start for each in quantities if each.start >= start and not each.is_bare), default=len(text))
        cut = _RIVAL_ENDS.search(text, start, limit)
        end = cut.start() if cut else limit
        if (named := _APPOSITION.match(text, end, limit)) and not re.search(rf"\b(?:{VERB}|which)\b", named[0]):
            end = named.end()
        first = re.search(r"\w+", text[start:end])
        if first and not re.fullmatch(VERB, first[0]) and text[start:end].strip() != "with":
            spans.append((start, end))
    return spans


def is_of_a_rival(text: str, group: list[Quantity], every: list[Quantity], spans: list[Span]) -> bool:
    first, last = group[0], group[-1]
    if first.is_gain:
        return False
    if follows_a_comparison(text, first) or _ARROW.match(text, last.end):
        return True
    if re.match(r" (?:vs|versus)\b", text[last.end :]) or re.search(r"(?:→|->|⇒) ?$", text[: first.start]):
        return False
    before = [(start, end) for start, end in spans if end <= first.start]
    # As in "the previous best (Net, 80.1)".
    if any(text[end : first.start] == ", " and re.search(r"\([^)]*$", text[start:end]) for start, end in before):
        return True
    return any(_STILL_RIVAL.fullmatch(text, end, first.start) for _, end in before)


def distance(text: str, span: Span, group: list[Quantity]) -> int:
    """A rival in the number's own clause is nearer than any beyond a comma or an "and"."""
    between = _between(text, span, group)
    return len(between) + len(text) * len(re.findall(r",| and\b", between))


def is_set_apart(text: str, span: Span, group: list[Quantity]) -> bool:
    """The rival is that of another subject, as in "A beats B, but C gains 2.1"."""
    return bool(re.search(r"\b(?:but|whereas|while) [A-Z]", _between(text, span, group)))


def _between(text: str, span: Span, group: list[Quantity]) -> str:
    return text[span[1] : group[0].start] or text[group[-1].end : span[0]]


def follows_a_comparison(text: str, quantity: Quantity) -> bool:
    return bool(_AGAINST.search(text, max(quantity.start - 30, 0), quantity.start))
