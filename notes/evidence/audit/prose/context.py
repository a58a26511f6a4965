"""Which tables a claim that matches no cell is about. Where the words leave room for doubt, it is about none."""

import re
from collections import defaultdict
from collections.abc import Sequence

from notes.evidence.audit.model import Paper
from notes.evidence.audit.prose.agreement import rounds_to
from notes.evidence.audit.prose.claims import Claim, Passage, proper_names
from notes.evidence.audit.prose.quantities import cited_tables
from notes.evidence.audit.prose.reading import Reading
from notes.evidence.audit.prose.sheets import Entry, Sheet
from notes.evidence.audit.prose.terms import METRICS, OURS, QUALITIES, name_terms

MOST_TABLES = 8  # that one claim is laid over
SUMMING_UP = ("abstract", "introduction", "conclusion")


class Context:
    """`matched` are the claims that have their cell. Their sentences show what else the paper calls each table."""

    def __init__(
        self, sheets: Sequence[Sheet], passages: Sequence[Passage], matched: dict[Claim, Entry], paper: Paper
    ) -> None:
        self.sheets, self.matched = sheets, matched
        self._unmatched = [claim for passage in passages for claim in passage.claims if claim not in matched]
        self._everywhere = frozenset({*name_terms(paper.title), *METRICS, OURS})
        self._by_sentence = {id(passage.sentence): passage for passage in passages}
        read = {table.label for table in paper.tables}
        self._unread: dict[str, frozenset[str]] = defaultdict(frozenset)
        for sentence in paper.sentences:
            for label in cited_tables(sentence.where) - read:
                self._unread[label] |= frozenset(name_terms(sentence.text))
        self._abstract = frozenset(name_terms(paper.abstract))
        self._near: dict[tuple[str, str], set[Passage]] = defaultdict(set)
        self._matched_in: set[tuple[int, str]] = set()
        for passage in passages:
            labels = {entry.sheet.label for entry in self.anchors(passage)}
            self._matched_in |= {(passage.sentence.paragraph, label) for label in labels}
            for label in labels | passage.tables:
                for term in passage.terms if label in labels else passage.names:
                    self._near[label, term].add(passage)

    def anchors(self, passage: Passage, sheet: Sheet | None = None) -> list[Entry]:
        """The cells that other numbers of the sentence match."""
        entries = [self.matched[claim] for claim in passage.claims if claim in self.matched]
        return [entry for entry in entries if sheet in (None, entry.sheet)]

    def carried_anchors(self, passage: Passage, sheet: Sheet) -> list[Entry]:
        """Or those of the sentence before, for "This is 2.1 points above X"."""
        before = self._by_sentence.get(id(passage.before[-1])) if passage.refers_back else None
        return self.anchors(passage, sheet) or (self.anchors(before, sheet) if before else [])

    def places_of(self, entry: Entry) -> list[Claim]:
        """Where the text gives this cell's number."""
        return [claim for claim, each in self.matched.items() if each is entry]

    def is_given_beside(self, entry: Entry, claim: Claim) -> bool:
        """The claim's own paragraph gives this cell's number."""
        paragraph = claim.passage.sentence.paragraph
        return any(each.passage.sentence.paragraph == paragraph for each in self.places_of(entry))

    def is_repeated(self, claim: Claim) -> bool:
        value = claim.quantity.value
        return any(
            other.passage is not claim.passage
            and rounds_to(other.quantity.value, value)
            and other.quantity.significant > 2
            for other in self._unmatched
        )

    def readings(self, claim: Claim) -> list[Reading]:
        """Over the tables that share most words with the sentence."""
        terms = claim.passage.terms.union(*claim.passage.earlier)
        readings = [Reading(claim, sheet) for sheet in self.sheets]
        readings.sort(key=lambda each: (-each.citation, -len(terms & each.sheet.terms)))
        return readings[:MOST_TABLES]

    def likeliest(self, readings: Sequence[Reading]) -> list[Reading]:
        """Those that most speaks for, if the sentence is tied to their table and names nothing that it lacks."""
        most = max(map(self._support, readings), default=0)
        return [
            each for each in readings if self._support(each) == most and self._is_tied(each) and self._is_known(each)
        ]

    def could_be_meant(self, reading: Reading, likeliest: Sequence[Reading]) -> bool:
        """Another table is a sensible reading too, unless it lacks a data set that ties the sentence to the first."""
        return any(self._data_sets(each) <= reading.sheet.terms for each in likeliest)

    def is_firm(self, reading: Reading) -> bool:
        """The sentence itself points to the table."""
        passage = reading.claim.passage
        return reading.citation == 2 or bool(self.anchors(passage, reading.sheet) or self._data_sets(reading))

    def is_familiar(self, term: str, reading: Reading) -> bool:
        """The paper uses the word of its main results, or of this table's."""
        return term in self._abstract or term in self._everywhere or self._is_said_near(term, reading)

    def _is_said_near(self, term: str, reading: Reading) -> bool:
        return bool(self._near.get((reading.sheet.label, term), set()) - {reading.claim.passage})

    def _data_sets(self, reading: Reading) -> frozenset[str]:
        """The names that it shares with the table, other than those of methods and metrics."""
        sheet = reading.sheet
        named = reading.stated.terms | reading.claim.passage.names & sheet.caption - sheet.methods.terms
        return frozenset(term for term in named - self._everywhere if not re.fullmatch(r"top\d*|test|dev|.", term))

    def _support(self, reading: Reading) -> int:
        return (
            reading.citation * abs(reading.citation)
            + 3 * bool(self.anchors(reading.claim.passage, reading.sheet))
            + 2 * len(self._data_sets(reading))
            + len((reading.subject.terms | reading.rival.terms | reading.stated.terms) - {OURS})
        )

    def _is_tied(self, reading: Reading) -> bool:
        passage, label = reading.claim.passage, reading.sheet.label
        sentence = passage.sentence
        if self._may_mean_an_unread_table(reading) or self._is_anchored_elsewhere(reading):
            return False
        if reading.citation < 0 or (passage.names_a_figure and reading.citation < 2):
            return False
        is_ours_against_one = OURS in reading.subject.terms and reading.rival.is_whole and bool(reading.metrics)
        is_named = reading.is_of_a_part or reading.has_both_names or is_ours_against_one
        return (
            self.is_firm(reading)
            or label in (passage.paragraph_tables or passage.section_tables)
            or (sentence.paragraph, label) in self._matched_in
            or (is_named and not passage.section_tables)
            or sentence.role in SUMMING_UP
        )

    def _is_anchored_elsewhere(self, reading: Reading) -> bool:
        """A rival's number or a gain belongs with the sentence's other results, and this table has none of them."""
        claim = reading.claim
        values = {entry.value for entry in self.anchors(claim.passage)}
        is_named = reading.citation == 2 or self._data_sets(reading) & claim.passage.terms - {"average"}
        if not values or is_named or not (claim.is_rivals or claim.quantity.is_gain):
            return False
        return values.isdisjoint(entry.value for cell in reading.sheet.at.values() for entry in cell)

    def _may_mean_an_unread_table(self, reading: Reading) -> bool:
        """Of which only the caption is known."""
        passage, sheet = reading.claim.passage, reading.sheet
        if (passage.tables or passage.paragraph_tables or passage.section_tables).intersection(self._unread):
            return True
        is_tied = reading.citation > 0 or self.anchors(passage, sheet)
        return not is_tied and any(terms & (QUALITIES | passage.names) for terms in self._unread.values())

    def _is_known(self, reading: Reading) -> bool:
        passage, sheet = reading.claim.passage, reading.sheet
        if reading.citation == 2 or self.anchors(passage, sheet):
            return True
        afterwards = proper_names(passage.text) - proper_names(reading.claim.conditions)
        unknown = passage.names.difference(afterwards, sheet.terms, self._everywhere, *passage.own_names)
        return all(term.isdigit() or self._is_said_near(term, reading) for term in unknown)
