"""Which tables a claim that matches no cell is about. Where the words leave room for doubt, it is about none."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from notes.evidence.audit.prose.claims import Claim, Passage
from notes.evidence.audit.prose.reading import Reading
from notes.evidence.audit.prose.sheets import Entry, Sheet
from notes.evidence.audit.prose.terms import METRICS, OURS, name_terms

# What follows these may be a run that no table has.
_CONDITION = re.compile(
    r"\b(?:when|if|after|before|with|using|under|by (?=\w+ing)|trained (?:on|for)"
    r"|(?:on|for|in|at|among)(?= (?:\S+ ){0,3}?"
    r"(?:subset|split|class|categor|sample|example|sentence|image|quer|setting|regime|condition|resolution|length)))"
    r"\b(?P<what>(?:(?! (?:on|in|and|to|by|we|our)\b)[^,;()])*)",
    re.I,
)
_ELSEWHERE = re.compile(
    r"\b(?:without|w/o|ensembl\w+|zero-shot|few-shot|oracle|prelimin\w+|pilot|earl(?:y|ier)"
    r"|initial(?:ly)?|original(?:ly)?"
    r"|previously(?= \w+ \d)|their (?:own )?paper|leaderboard|single (?:run|seed)|best (?:run|seed)|median|worst|variants?"
    r"|version|smaller|larger|longer|shorter|further|additional|extra|remov\w+|replac\w+|adding|instead|unseen|held-out"
    r"|re-?implement\w*|reproduc\w+|human|chance|random|majority|online|not shown)\b",
    re.I,
)
_UNSURE = re.compile(r"\b(?:can|could|would|might|may|should|expect\w*|hypothe\w+|suppose|e\.g)\b", re.I)
_FIGURE = re.compile(r"\bFig(?:ure|\.)", re.I)
_HARMLESS = frozenset(
    name_terms("only just respectively gain improvement margin point absolute relative best new than")
)


class Context:
    """`matched` are the claims that have their cell. Their sentences show what else the paper calls each table."""

    def __init__(
        self, sheets: Sequence[Sheet], passages: Iterable[Passage], matched: dict[Claim, Entry], title: str
    ) -> None:
        self.sheets, self.matched = sheets, matched
        self._everywhere = frozenset({*name_terms(title), *METRICS, OURS})
        self._in_tables = frozenset().union(*(sheet.terms for sheet in sheets))
        self._about: dict[str, dict[str, set[Passage]]] = defaultdict(lambda: defaultdict(set))
        for passage in passages:
            labels = passage.tables or passage.nearby_tables
            for label in {*labels, *(entry.sheet.label for entry in self.anchors(passage))}:
                for term in passage.names:
                    self._about[label][term].add(passage)

    def anchors(self, passage: Passage) -> list[Entry]:
        """The cells that other numbers of the sentence match."""
        return [self.matched[claim] for claim in passage.claims if claim in self.matched]

    def readings(self, claim: Claim) -> Iterator[Reading]:
        """One for each table that has all that the sentence names."""
        passage = claim.passage
        if _UNSURE.search(claim.lead_in) or (
            _FIGURE.search(f"{passage.sentence.where} {passage.sentence.text}") and not passage.tables
        ):
            return
        anchored = {entry.sheet for entry in self.anchors(passage)}
        for sheet in self.sheets:
            reading = Reading(claim, sheet)
            if (
                reading.citation == 2
                or sheet in anchored
                or (reading.citation >= 0 and self._knows_names(sheet, claim))
            ):
                yield reading

    def is_other_run(self, reading: Reading) -> bool:
        """The sentence sets a condition of which the table says nothing."""
        claim, sheet = reading.claim, reading.sheet
        text = claim.conditions
        known = sheet.terms | self._everywhere | claim.passage.own_names | _HARMLESS
        conditions = [each["what"] for each in _CONDITION.finditer(text)] + _ELSEWHERE.findall(text)
        return any(not term[0].isdigit() and term not in known for each in conditions for term in name_terms(each))

    def support(self, reading: Reading) -> float:
        """How much speaks for this table rather than another."""
        passage, sheet = reading.claim.passage, reading.sheet
        return (
            2 * reading.citation
            + 3 * any(entry.sheet is sheet for entry in self.anchors(passage))
            + len(
                (reading.subject.terms | reading.rival.terms | reading.stated.terms) - {OURS}
                | sheet.caption & passage.names
            )
        )

    def _knows_names(self, sheet: Sheet, claim: Claim) -> bool:
        passage, about = claim.passage, self._about[sheet.label]
        unknown = passage.names - sheet.terms - self._everywhere - passage.own_names
        return all(len(term) < 2 or term.isdigit() or about.get(term, set()) - {passage} for term in unknown)
