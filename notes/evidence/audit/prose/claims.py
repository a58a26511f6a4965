"""Each result of the text, with the words that say whose it is and what it measures. No table is looked at yet."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import groupby
from operator import attrgetter

from notes.evidence.audit.model import Spot
from notes.evidence.audit.prose.clauses import (
    VERB,
    Span,
    clauses_of,
    comma_parts,
    distance,
    enumerations,
    follows_a_comparison,
    grouped,
    is_of_a_rival,
    is_set_apart,
    rival_spans,
)
from notes.evidence.audit.prose.quantities import Quantity, cited_tables, read_quantities, without_references
from notes.evidence.audit.prose.terms import OURS, Scope, Word, name_terms, read_words, terms_of
from readings.pdf.model import Sentence

MOST_IN_A_SENTENCE = 16  # more is a table that was taken for prose
EARLIER_SENTENCES = 2

_NAME = re.compile(r"(?<![\w-])(?:(?<=[^.:•] )[A-Z]|\w[\w-]*[A-Z])(?:[\w@-]|\.(?=\d))*")
_UNITS = frozenset({"db", "gb", "mb", "gpu", "tpu", "sota"})
_ON_A_NAME = re.compile(r"\b(?:[Oo]n|[Tt]urn\w* to) (?:the )?(?!Tab|Fig|Sec)([A-Z][\w-]+)")
_TABLE_IN_BRACKETS = re.compile(r"[^,;()]{0,45}(?:\((?:see )?Tab|(?:,| in) Tab\w*\.? \w+\))")
_QUALIFIES = re.compile(
    r"(?: (?:than|compared|vs|versus|against|to(?= \d))\b(?:(?! (?:and|while|whereas|but|which)\b)[^,;:])*)?"
    r"(?:, (?:when|if|using|without|after|once|provided|assuming|given|as long as|under)\b[^,;]*)?"
)
_REFERS_BACK = re.compile(
    r"(?:^|, |[Tt]hat )(?:[Ii]ts?|[Tt]his|[Tt]hese|[Tt]he (?:same )?(?:model|method|system))\b"
    r"|^On [^ ,]+ it (?=\w+s\b)"
)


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
        """The lead-in, and what goes on to qualify the number after its rival or a comma."""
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
        return tuple(self._scope(_outside(read_words(text), rival_spans(text, ()))) for text in texts)

    @cached_property
    def actor(self) -> Scope:
        """The words before its first verb."""
        verb = re.search(rf"\b(?:{VERB})\b(?<!we)(?! that| in\b)", self.text)
        return self._scope(_inside(self.words, [(0, verb.start() if verb else len(self.text))]))

    def mentions(self, terms: Scope, end: int) -> list[tuple[Span, Scope]]:
        """The runs of words before `end` that have some of these terms."""
        runs: list[list[Word]] = []
        for word in _inside(self.words, [(0, end)]):
            if word.terms & terms:
                if not runs or re.search(r"\w|,", self.text[runs[-1][-1].end : word.start]):
                    runs.append([])
                runs[-1].append(word)
        return [((run[0].start, run[-1].end), self._scope(run)) for run in runs]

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
        groups = grouped(self.text, quantities)
        clauses = clauses_of(self.text, groups)
        return [claim for at, group in enumerate(groups) for claim in self._claims(quantities, group, clauses, at)]

    def _claims(self, every: list[Quantity], group: list[Quantity], clauses: list[Span], at: int) -> Iterator[Claim]:
        text, clause = self.text, clauses[at]
        words = _outside(
            self.words, [(each.start, each.start + len(each.printed)) for each in every if not each.is_bare]
        )
        spans = rival_spans(text, every)
        theirs, ours = _inside(words, spans), _outside(words, spans)
        after, lists = (group[-1].start + len(group[-1].printed), clause[1]), enumerations(text, group)
        order = [after, *comma_parts(text, clause[0], group[0].start)]
        order += [part for start, end in reversed(clauses[:at]) for part in comma_parts(text, start, end)]
        order += clauses[at + 1 :]
        is_rivals = is_of_a_rival(text, group, every, spans)
        within_reach = (span for span in spans if is_rivals or not is_set_apart(text, span, group))
        nearest_first = sorted(within_reach, key=lambda span: distance(text, span, group))
        rival_words = text[slice(*nearest_first[0])] if nearest_first else ""
        if is_rivals and follows_a_comparison(text, group[0]):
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


def _inside(words: list[Word], spans: Sequence[Span]) -> list[Word]:
    """`words` are in the order of the text."""
    place = partial(bisect_left, words, key=attrgetter("start"))
    return [word for start, end in spans for word in words[place(start) : place(end)]]


def _outside(words: list[Word], spans: Sequence[Span]) -> list[Word]:
    inside = set(_inside(words, spans))
    return [word for word in words if word not in inside]
