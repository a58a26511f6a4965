"""The cells that a measured claim's numbers come from."""

from dataclasses import dataclass
from functools import cached_property

from notes.evidence.audit.model import Match, Spot
from notes.evidence.crosschecks.addresses import address_of
from notes.evidence.crosschecks.places import Place
from notes.evidence.crosschecks.queries import audit_of
from notes.passes.highlights.ledger import Ledger
from notes.passes.highlights.models import Highlight
from notes.passes.highlights.places import letters
from readings.papers.models import Exhibit
from readings.pdf.geometry import Rect


@dataclass(frozen=True)
class Support:
    exhibit: Exhibit
    cells: list[Place]


class Supports:
    """For all claims of one ledger."""

    def __init__(self, ledger: Ledger) -> None:
        self.ledger, self.reading = ledger, ledger.reading

    @cached_property
    def _matches(self) -> tuple[Match, ...]:
        audit = audit_of(self.reading.paper.file_id, "matches")
        return audit.matches if audit else ()

    def of(self, claim: Highlight) -> list[Support]:
        """The tables that hold its numbers. Once it has its support, only that one counts."""
        cells = list(dict.fromkeys(match.cell for match in self._matches if self._holds(claim, match.text)))
        if not (cells and (file := self.reading.paper.file)):
            return []
        supports = []
        for exhibit in self.ledger.exhibits:
            is_its_table = exhibit.kind == Exhibit.Kind.TABLE and claim.support_id in (None, exhibit.pk)
            if is_its_table and (its := [cell for cell in cells if cell.table == exhibit.label]):
                desk_url = self.reading.desk_url(2)
                supports.append(Support(exhibit, [Place(one, address_of(desk_url, file.sha256, one)) for one in its]))
        return supports

    def _holds(self, claim: Highlight, number: Spot) -> bool:
        if claim.boxes and claim.file_id == self.reading.paper.file_id:
            lines = [Rect(*line["box"]) for line in claim.boxes if line["page"] == number.page]
            return any(line.holds_centre_of(Rect(*mark)) for line in lines for mark in number.marks)
        # It was marked in another version, or has only its words.
        quote, sentence = letters(claim.quote), letters(number.words)
        is_quoted = not claim.own_words and (quote in sentence or sentence in quote)
        return is_quoted and any(number.words[start:end] in claim.quote for start, end in number.spans)
