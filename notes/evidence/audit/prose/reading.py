"""What one claim would mean if it were about one table."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from notes.evidence.audit.prose.axes import Named
from notes.evidence.audit.prose.claims import Claim
from notes.evidence.audit.prose.sheets import Entry, Sheet
from notes.evidence.audit.prose.sides import two_sides
from notes.evidence.audit.prose.terms import (
    COSTS,
    METRICS,
    QUALITIES,
    SPLITS,
    TIME,
    WITHOUT,
    Scope,
    cost_in,
    name_terms,
)

_SOMETHING_ELSE = "something else"
_PHASES = frozenset({"train", "inference"})
_MORE_OF = re.compile(
    r" (?:less|fewer|more|lower|higher|greater|(?P<size>smaller|larger|lighter))"
    r"(?P<what>(?: (?!(?:than|on|in|at|and|for|with|while|when|compared|over)\b)[\w@-]+){1,3})?"
)
_ON_TRAINING_DATA = re.compile(r"\btrain(?:ing)? (?:set|split|data|loss|error|accuracy|perplexity)")


@dataclass(frozen=True, eq=False)
class Reading:
    claim: Claim
    sheet: Sheet

    @cached_property
    def subject(self) -> Named:
        """Whom the sentence is about. "It" is whoever the sentence before was about."""
        axis, passage = self.sheet.methods, self.claim.passage
        if self._two_sides:
            names = axis.facets[0].terms
            return axis.named_by((scope - names for scope in self.claim.scopes), self._two_sides[0])
        named = axis.named_by(self.claim.scopes)
        if self.claim.quantity.is_gain and not self.claim.rival_words:  # "X is worth 1.2" is the row without X
            part = axis.named_by(scope | {WITHOUT} for scope in self.claim.scopes)
            if not named.by_name and part.is_whole and len(part.terms) > 1 and "baseline" not in passage.terms:
                return part
        return axis.named_by(passage.earlier[:-1]) if not named.by_name and passage.refers_back else named

    @cached_property
    def rival(self) -> Named:
        return self._two_sides[1] if self._two_sides else self.sheet.methods.named_by(self.claim.rivals)

    @cached_property
    def _two_sides(self) -> tuple[Named, Named] | None:
        return two_sides(self.claim, self.sheet)

    @property
    def is_between_two(self) -> bool:
        return self._two_sides is not None

    @property
    def has_both_names(self) -> bool:
        return self.subject.is_whole and self.rival.is_whole

    @property
    def is_of_a_part(self) -> bool:
        """Its subject is a step of an ablation, which needs no rival to be named."""
        sheet, subject = self.sheet, self.subject
        return subject.is_whole and all(sheet.is_ablated(each) or sheet.is_added(each) for each in subject.lines)

    @property
    def owner(self) -> Named:
        return self.rival if self.claim.is_rivals else self.subject

    @cached_property
    def stated(self) -> Named:
        """The measures that the sentence itself leaves possible."""
        claim = self.claim
        scopes = (*claim.rivals[:1], *claim.scopes) if claim.is_rivals else claim.scopes
        axis = self.sheet.measures
        of_its_metric = frozenset(each for each in axis.lines if not self.names_other_metric(each))
        return axis.named_by((*scopes, *claim.rivals), Named(of_its_metric or axis.lines))

    @cached_property
    def measures(self) -> Named:
        """Those of them that the sentences before it make likely, unless it names a data set of its own."""
        if (
            self.claim.passage.names
            & self.sheet.caption - self.sheet.methods.terms - self.sheet.measures.terms - METRICS
        ):
            return self.stated
        return self.sheet.measures.named_by(self.claim.passage.earlier, self.stated)

    def meant_measures(self, anchors: Sequence[Entry]) -> list[int]:
        """None, unless something picks them: their names, their metric, or the cells that the sentence also gives."""
        likely, is_ratio = self.measures, self.claim.quantity.unit == "×"
        if self.stated.is_torn:
            return []
        lines = self.stated.lines.intersection(map(self.sheet.measure, anchors))
        if lines and not is_ratio:
            return [each for each in lines if not self.names_other_metric(each)]
        is_picked = not is_ratio and (
            self._names_a_measure or (len(likely.lines) == 1 and (likely.terms or self.citation > 0))
        )
        return [
            each
            for each in likely.lines
            if self.names_metric(each) or (is_picked and not self.names_other_metric(each))
        ]

    @property
    def _names_a_measure(self) -> bool:
        """A common word that is only part of a column's name, as "stage" is of "Stage 1", does not name it."""
        return self.stated.is_whole or bool(self.stated.terms & (self.claim.passage.names | METRICS))

    @property
    def citation(self) -> int:
        """2 if the sentence names the table, 1 if its paragraph does, and -1 if the sentence names another."""
        passage = self.claim.passage
        if passage.tables:
            return 2 if self.sheet.label in passage.tables else -1
        return int(self.sheet.label in passage.paragraph_tables)

    @cached_property
    def metrics(self) -> Scope:
        """The nearest that is named. A plain number is a score, even where its clause goes on to speak of costs."""
        quantity = self.claim.quantity
        if cost := cost_in(quantity.unit):
            return frozenset({cost})
        if quantity.is_gain and (more := _MORE_OF.match(self.claim.passage.text, quantity.end)):
            what = frozenset(name_terms(more["what"] or ""))
            if what & METRICS:
                return what & METRICS
            if not what <= self.sheet.terms or (more["size"] and quantity.unit == "×"):
                return frozenset({_SOMETHING_ELSE if what else "parameter"})
        is_plain = quantity.unit in ("", "%") and quantity.value == quantity.digits and not quantity.is_gain
        if quantity.unit == "dB" and "psnr" in self.sheet.terms:
            return frozenset({"psnr"})
        return (is_plain and self._nearest(QUALITIES)) or self._nearest(METRICS)

    def names_metric(self, measure: int) -> bool:
        axis = self.sheet.measures
        if self.metrics == {TIME} and "train" in axis.terms and (phase := self._nearest(_PHASES)):
            return TIME in self.sheet.metrics(measure) and ("train" in phase) == ("train" in axis.terms_at(measure))
        return bool(self.metrics & self.sheet.metrics(measure))

    def names_other_metric(self, measure: int) -> bool:
        """A table that names no metric may have any but a cost."""
        if not self.metrics or self.names_metric(measure):
            return False
        return bool(self.sheet.metrics(measure)) or self.metrics <= COSTS | {_SOMETHING_ELSE}

    def names_other_split(self, entry: Entry) -> bool:
        """A table that names no split is taken to give test results."""
        if not self._splits:
            return False
        sheet = self.sheet
        named = sheet.measures.terms_at(sheet.measure(entry)) | sheet.methods.terms_at(sheet.method(entry))
        splits = named & SPLITS or sheet.caption & SPLITS or {"test"}
        return not self._splits & splits

    @cached_property
    def _splits(self) -> Scope:
        return self._nearest(SPLITS if _ON_TRAINING_DATA.search(self.claim.passage.text) else SPLITS - {"train"})

    def _nearest(self, terms: frozenset[str]) -> Scope:
        scopes = (*self.claim.scopes, *self.claim.rivals)
        return next((said for scope in scopes if (said := scope & terms)), frozenset())
