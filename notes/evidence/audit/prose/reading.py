"""What one claim would mean if it were about one table."""

from dataclasses import dataclass
from functools import cached_property

from notes.evidence.audit.prose.claims import Claim, Scope
from notes.evidence.audit.prose.sheets import Entry, Named, Sheet
from notes.evidence.audit.prose.terms import METRICS, SPLITS


@dataclass(frozen=True, eq=False)
class Reading:
    claim: Claim
    sheet: Sheet

    @cached_property
    def subject(self) -> Named:
        """Whom the sentence is about. "It" is whoever the sentence before was about."""
        axis, passage = self.sheet.methods, self.claim.passage
        named = axis.named_by(self.claim.scopes)
        return axis.named_by(passage.earlier[:-1]) if not named.terms and passage.refers_back else named

    @cached_property
    def rival(self) -> Named:
        return self.sheet.methods.named_by(self.claim.rivals)

    @property
    def owner(self) -> Named:
        return self.rival if self.claim.is_rivals else self.subject

    @cached_property
    def stated(self) -> Named:
        """The measures that the sentence itself leaves possible."""
        claim = self.claim
        scopes = (*claim.rivals[:1], *claim.scopes) if claim.is_rivals else claim.scopes
        return self.sheet.measures.named_by((*scopes, *claim.rivals))

    @cached_property
    def measures(self) -> Named:
        """Those of them that the sentences before it make likely."""
        return self.sheet.measures.named_by(self.claim.passage.earlier, self.stated)

    @property
    def citation(self) -> int:
        """2 if the sentence names the table, 1 if its paragraph does, and -1 if the sentence names another."""
        passage = self.claim.passage
        if passage.tables:
            return 2 if self.sheet.label in passage.tables else -1
        return int(self.sheet.label in passage.nearby_tables)

    @cached_property
    def metrics(self) -> Scope:
        return self._nearest(METRICS)

    def names_metric(self, measure: int) -> bool:
        return bool(self.metrics & self.sheet.metrics(measure))

    def names_other_metric(self, measure: int) -> bool:
        return bool(self.metrics and self.sheet.metrics(measure)) and not self.names_metric(measure)

    def names_other_split(self, entry: Entry) -> bool:
        """A table that names no split is taken to give test results."""
        sheet = self.sheet
        splits = sheet.measure_terms(sheet.measure(entry)) & SPLITS or sheet.caption & SPLITS or {"test"}
        said = self._nearest(SPLITS)
        return bool(said) and not said & splits

    def _nearest(self, terms: frozenset[str]) -> Scope:
        return next(
            (said for scope in (*self.claim.scopes, *self.claim.rivals) if (said := scope & terms)), frozenset()
        )
