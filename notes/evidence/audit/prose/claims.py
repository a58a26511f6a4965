"""Each result of the text, with the words that say whose it is and what it measures. No table is looked at yet."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import groupby
from operator import attrgetter

from notes.evidence.audit.model import Spot
from notes.evidence.audit.prose.quantities import (
    Quantity,
    are_listed,
    cited_tables,
    read_quantities,
    without_references,
)
from notes.evidence.audit.prose.terms import OURS, Word, name_terms, read_words, terms_of
from readings.pdf.model import Sentence

Scope = frozenset[str]
Span = tuple[int, int]

MOST_IN_A_SENTENCE = 16  # more is a table that was taken for prose
EARLIER_SENTENCES = 2

VERB = (
    r"(?:achiev|obtain|reach|attain|yield|scor|improv|reduc|increas|lower|rais|boost|decreas|deliver|outperform|surpass"
    r"|exceed|beat|get|giv|show|demonstrat|establish|requir|need|tak|run|perform|record|post|drop|fall|ris|us|lead"
    r"|cut|push|lift|bring|gain|set|remain|produc|lag|trail)"
    r"(?:e|s|es|ed|ing|ting)|achieve|obtain|reach|attain|yield|get|we|has|have|had|is|are|was|were"
)
_RIVAL = re.compile(
    r"\b(?:than|over|vs\.?|versus|against"
    r"|(?:compared?|comparing|comparison|relative) (?:to|with)|ahead of|behind|above"
    r"|below|(?:outperform|surpass|exceed|beat|trail|underperform)(?:s|es|ed|ing)?"
    r"|improv(?:e[sd]?|ing) (?:up)?on|unlike|as (?:fast|large|small|many|much) as(?! \d)"
    r"|improve[sd]?(?= (?:the baseline|the \w+ of (?-i:[A-Z])\S+) by )"
    r"|(?:while|whereas)(?= the (?:best|strongest|second|next|previous|closest))|(?<=gap )between [^,]{1,40}? and)"
    r"(?!\w)(?! ?[+~∼]?\d+(?:\.\d|%| times|×| points))",
    re.I,
)
_RIVAL_ENDS = re.compile(
    rf"[;:]|,(?! (?:and )?[A-Z][^ ,]*(?: [A-Z0-9][^ ,]*)? *(?:,| and | by ))"
    rf"| (?:by|on|in|at|across|while|when|for|{VERB})\b"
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
_NAME = re.compile(r"(?<![\w-])(?:(?<=[^.:•] )[A-Z]|\w[\w-]*[A-Z])[\w-]*")
_UNITS = frozenset({"db", "gb", "mb", "gpu", "tpu", "sota"})
_ON_A_NAME = re.compile(r"\b(?:[Oo]n|[Tt]urn\w* to) (?:the )?(?!Tab|Fig|Sec)([A-Z][\w-]+)")
_TABLE_IN_BRACKETS = re.compile(r"[^,;()]{0,45}(?:\((?:see )?Tab|(?:,| in) Tab\w*\.? \w+\))")
_QUALIFIES = re.compile(r", (?:when|if|using|without|after|once)\b[^,;]*")
_REFERS_BACK = re.compile(r"(?:^|, |[Tt]hat )(?:[Ii]ts?|[Tt]his|[Tt]hese|[Tt]he (?:same )?(?:model|method|system))\b")


@dataclass(frozen=True, eq=False)
class Claim:
    """`scopes` speak of the number, the nearest words first, and `earlier` are those of the sentences before.

    `rivals` name what it is compared with. If it `is_rivals`, as the last number of "84.2, against 80.1 for X" is, they
    name its owner. `clause` is the words that stand with it.
    """

    passage: "Passage"
    quantity: Quantity
    clause: Span
    scopes: tuple[Scope, ...]
    rivals: tuple[Scope, ...]
    is_rivals: bool
    rival_words: str

    @property
    def shown(self) -> str:
        return self.passage.text[self.quantity.start : self.quantity.end]

    @property
    def own_words(self) -> str:
        return self.passage.text[max(self.clause[0], self.quantity.start - 40) : self.clause[1]]

    @property
    def lead_in(self) -> str:
        """The sentence, as far as it bears on this number."""
        return self.passage.text[: self.clause[1]]

    @cached_property
    def has_table_in_brackets(self) -> bool:
        """As in "84.2% accuracy (Table 2)", which says where this very number stands."""
        return bool(_TABLE_IN_BRACKETS.match(self.passage.sentence.text, self.quantity.end))

    @property
    def conditions(self) -> str:
        """The lead-in, and what goes on to qualify the number after a comma."""
        return self.lead_in + (more[0] if (more := _QUALIFIES.match(self.passage.text, self.clause[1])) else "")

    def spot(self) -> Spot:
        sentence = self.passage.sentence
        numeral = next((each for each in sentence.numerals if each.start == self.quantity.start), None)
        page = numeral.page if numeral else sentence.page
        span = self.quantity.start, self.quantity.start + len(self.quantity.printed)
        marks = (numeral.box,) if numeral else ()
        boxes = sentence.boxes if page == sentence.page else marks
        return Spot(sentence.where or f"Page {page}", sentence.text, page, boxes, marks, spans=(span,))


@dataclass(frozen=True, eq=False)
class Passage:
    """A sentence, with those before it in its paragraph and the tables that the paragraph and the section name.

    `own_names` are what the paper calls its method.
    """

    sentence: Sentence
    before: Sequence[Sentence]
    paragraph_tables: frozenset[str]
    section_tables: frozenset[str]
    own_names: Sequence[Scope]

    @cached_property
    def text(self) -> str:
        return without_references(self.sentence.text)

    @cached_property
    def tables(self) -> set[str]:
        """Those that the sentence itself names, or whose caption it is in."""
        return cited_tables(f"{self.sentence.where}: {self.sentence.text}")

    @cached_property
    def words(self) -> list[Word]:
        return read_words(self.text)

    @cached_property
    def terms(self) -> Scope:
        return self._scope(self.words)

    @cached_property
    def names(self) -> Scope:
        """The terms of its proper names. If it names no data set, it is still on that of the sentence before."""
        carried = _ON_A_NAME.findall(self.before[-1].text) if self.before and not _ON_A_NAME.search(self.text) else []
        return proper_names(self.text).union(*map(name_terms, carried))

    @cached_property
    def earlier(self) -> tuple[Scope, ...]:
        """What the sentences before it, and the heading, speak of. Whom they compare with is left out."""
        texts = [*(without_references(each.text) for each in reversed(self.before)), self.sentence.heading]
        return tuple(self._scope(_outside(read_words(text), _rival_spans(text, ()))) for text in texts)

    @cached_property
    def actor(self) -> Scope:
        """The words before its first verb."""
        verb = re.search(rf"\b(?:{VERB})\b(?<!we)(?! that| in\b)", self.text)
        return self._scope(_inside(self.words, [(0, verb.start() if verb else len(self.text))]))

    @property
    def names_a_figure(self) -> bool:
        return bool(re.search(r"\bFig(?:ure|\.)", f"{self.sentence.where} {self.sentence.text}"))

    @property
    def refers_back(self) -> bool:
        return bool(self.before and _REFERS_BACK.search(self.text))

    @cached_property
    def claims(self) -> list[Claim]:
        quantities = read_quantities(self.text)
        if not quantities or len(quantities) > MOST_IN_A_SENTENCE:
            return []
        groups = _groups(self.text, quantities)
        clauses = _clauses(self.text, groups)
        return [claim for at, group in enumerate(groups) for claim in self._claims(quantities, group, clauses, at)]

    def _claims(self, every: list[Quantity], group: list[Quantity], clauses: list[Span], at: int) -> Iterator[Claim]:
        text, clause = self.text, clauses[at]
        words = _outside(
            self.words, [(each.start, each.start + len(each.printed)) for each in every if not each.is_bare]
        )
        spans = _rival_spans(text, every)
        theirs, ours = _inside(words, spans), _outside(words, spans)
        after, lists = (group[-1].start + len(group[-1].printed), clause[1]), _lists(text, group)
        order = [after, *_parts(text, clause[0], group[0].start)]
        order += [part for start, end in reversed(clauses[:at]) for part in _parts(text, start, end)]
        order += clauses[at + 1 :]
        is_rivals = _is_rivals(text, group, every, spans)
        nearest_first = sorted(spans, key=lambda span: _distance(text, span, group))
        rival_words = text[slice(*nearest_first[0])] if spans else ""
        if is_rivals and _AGAINST.search(text, max(group[0].start - 30, 0), group[0].start):
            rival_words = rival_words or text[group[-1].end : clause[1]]
        for place, quantity in enumerate(group):
            items = [items[place] for items in lists]
            scopes = [_inside(ours, items), *(_inside(ours, [span]) for span in order)]
            rivals = [_inside(theirs, items), *(_inside(theirs, [span]) for span in nearest_first)]
            if is_rivals:
                rivals.insert(1, _inside(words, [after]))
                del scopes[1]
            yield Claim(self, quantity, clause, self._scopes(scopes), self._scopes(rivals), is_rivals, rival_words)

    def _scopes(self, stretches: list[list[Word]]) -> tuple[Scope, ...]:
        return tuple(self._scope(words) for words in stretches if words)

    def _scope(self, words: list[Word]) -> Scope:
        terms = terms_of(words)
        return terms | {OURS} if any(name <= terms for name in self.own_names) else terms


def passages(sentences: Sequence[Sentence], own_names: Sequence[Scope]) -> Iterator[Passage]:
    """Those that have a digit."""
    for _, in_section in groupby(sentences, key=lambda sentence: sentence.where):
        paragraphs = [list(run) for _, run in groupby(in_section, key=lambda sentence: sentence.paragraph)]
        cited = [
            frozenset(label for each in paragraph for label in cited_tables(each.text)) for paragraph in paragraphs
        ]
        by_section = frozenset().union(*cited)
        for paragraph, tables in zip(paragraphs, cited, strict=True):
            for at, sentence in enumerate(paragraph):
                if sentence.numerals:
                    before = paragraph[max(at - EARLIER_SENTENCES, 0) : at]
                    yield Passage(sentence, before, tables, by_section, own_names)


def proper_names(text: str) -> Scope:
    return frozenset(term for name in _NAME.findall(text) for term in name_terms(name)) - _UNITS


def _groups(text: str, quantities: list[Quantity]) -> list[list[Quantity]]:
    """The numbers of "1.2, 3.4 and 5.6" are one group."""
    groups = [[quantities[0]]]
    for quantity in quantities[1:]:
        if are_listed(text, groups[-1][-1], quantity):
            groups[-1].append(quantity)
        else:
            groups.append([quantity])
    return groups


def _clauses(text: str, groups: list[list[Quantity]]) -> list[Span]:
    """One for each group, and one for what is left of the sentence."""
    ends = []
    for group, limit in zip(groups, [*(group[0].start for group in groups[1:]), len(text)], strict=True):
        cut = _CLAUSE_ENDS.search(text, group[-1].end, limit)
        ends.append(cut.start() if cut else limit)
    return list(zip([0, *ends], [*ends, len(text)], strict=True))


def _parts(text: str, start: int, end: int) -> list[Span]:
    """A stretch cut at its commas, the last part first."""
    cuts = [start, *(start + each.start() for each in re.finditer(r"[,;:] | while | whereas ", text[start:end])), end]
    return list(zip(cuts[-2::-1], cuts[:0:-1], strict=True))


def _lists(text: str, group: list[Quantity]) -> list[list[Span]]:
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


def _rival_spans(text: str, quantities: Sequence[Quantity]) -> list[Span]:
    """What follows "than", "outperforms" and their like, and the second object of "beats A by 1.2 and B by 3.4"."""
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
        if first and not re.fullmatch(VERB, first[0]):
            spans.append((start, end))
    return spans


def _is_rivals(text: str, group: list[Quantity], every: list[Quantity], spans: list[Span]) -> bool:
    first, last = group[0], group[-1]
    if first.is_gain:
        return False
    if _AGAINST.search(text, max(first.start - 30, 0), first.start) or _ARROW.match(text, last.end):
        return True
    if re.match(r" (?:vs|versus)\b", text[last.end :]) or re.search(r"(?:→|->|⇒) ?$", text[: first.start]):
        return False
    before = [(start, end) for start, end in spans if end <= first.start]
    # As in "the previous best (Net, 80.1)".
    if any(text[end : first.start] == ", " and re.search(r"\([^)]*$", text[start:end]) for start, end in before):
        return True
    return any(_STILL_RIVAL.fullmatch(text, end, first.start) for _, end in before)


def _distance(text: str, span: Span, group: list[Quantity]) -> int:
    """A rival in the number's own clause is nearer than any beyond a comma or an "and"."""
    between = text[span[1] : group[0].start] or text[group[-1].end : span[0]]
    return len(between) + len(text) * len(re.findall(r",| and\b", between))


def _inside(words: list[Word], spans: Sequence[Span]) -> list[Word]:
    """`words` are in the order of the text."""
    place = partial(bisect_left, words, key=attrgetter("start"))
    return [word for start, end in spans for word in words[place(start) : place(end)]]


def _outside(words: list[Word], spans: Sequence[Span]) -> list[Word]:
    inside = set(_inside(words, spans))
    return [word for word in words if word not in inside]
