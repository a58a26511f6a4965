"""What a viewer is shown of one paper's audit."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.urls import reverse

from notes.evidence.audit.model import Finding, Unchecked
from notes.evidence.crosschecks import stored
from notes.evidence.crosschecks.addresses import address_of
from notes.evidence.crosschecks.models import FileAudit, Ruling
from notes.evidence.crosschecks.places import Place, gathered
from notes.evidence.crosschecks.signals import findings_wanted
from notes.passes.reading.models import Reading
from readings.papers.models import Paper
from readings.teams.access import Viewer

# The rest of pass 2 stands below the questions, and must not be pushed out of reach.
SHOWN_UNFOLDED = 2


@dataclass(frozen=True)
class Question:
    """A finding, and what the reader has made of it."""

    finding: Finding
    places: list[Place]
    ruling: Ruling

    @property
    def anchor(self) -> str:
        return hashlib.sha256(self.finding.key.encode()).hexdigest()[:12]

    @property
    def values(self) -> str:
        """What its buttons post."""
        return json.dumps({"key": self.finding.key})

    @property
    def distinct_places(self) -> list[Place]:
        """The first in each section or table."""
        return list({place.spot.name: place for place in reversed(self.places)}.values())[::-1]

    def is_about(self, label: str) -> bool:
        return label in (self.finding.table, *(spot.table for spot in self.finding.spots if not spot.url))


class Sheet:
    """With no `reading`, nothing has been decided. With a `table`'s label, it has only the questions about that."""

    def __init__(self, viewer: Viewer, paper: Paper, reading: Reading | None = None, *, table: str = "") -> None:
        self.viewer, self.paper, self.reading, self.table = viewer, paper, reading, table

    @cached_property
    def row(self) -> FileAudit | None:
        rows = FileAudit.objects.filter(pk=self.paper.file_id).select_related("file")
        return rows.defer("matches", "quotes", "file__extraction", "file__corrections").first()

    @property
    def is_read(self) -> bool:
        return bool(self.row and self.row.edition == stored.edition())

    @property
    def is_pending(self) -> bool:
        return self.row.pending if self.row else bool(self.paper.file_id) or self.paper.busy

    @property
    def editable(self) -> bool:
        return bool(self.reading and self.viewer.may_edit(self.reading.scope))

    @property
    def desk_url(self) -> str:
        return self.reading.desk_url(2) if self.reading else reverse("desk:read", args=[self.paper.pk])

    @cached_property
    def _results(self) -> list[Finding | Unchecked]:
        if not (self.row and self.is_read):
            return []
        own = stored.load({"findings": self.row.findings, "unchecked": self.row.unchecked})
        answers: Sequence[tuple[object, Any]] = findings_wanted.send(Paper, viewer=self.viewer, paper=self.paper)
        return [*own.findings, *own.unchecked, *(result for _, results in answers for result in results or ())]

    @cached_property
    def findings(self) -> dict[str, Finding]:
        """By their keys."""
        return {result.key: result for result in self._results if isinstance(result, Finding)}

    @property
    def unchecked(self) -> list[str]:
        return list(dict.fromkeys(result.sentence for result in self._results if isinstance(result, Unchecked)))

    @cached_property
    def questions(self) -> list[Question]:
        if not (self.row and self.findings):
            return []
        decided = self.reading.rulings.select_related("doubt") if self.reading else ()
        rulings = {ruling.key: ruling for ruling in decided}
        sha256, questions = self.row.file.sha256, []
        for key, finding in self.findings.items():
            spots = gathered(finding.spots)
            places = [Place(spot, spot.url or address_of(self.desk_url, sha256, spot)) for spot in spots]
            questions.append(Question(finding, places, rulings.get(key, Ruling())))
        return [question for question in questions if not self.table or question.is_about(self.table)]

    @property
    def folded(self) -> list[Question]:
        """A single question is not worth a fold."""
        rest = self.questions[SHOWN_UNFOLDED:]
        return rest if len(rest) > 1 else []

    @property
    def shown(self) -> list[Question]:
        return self.questions[:SHOWN_UNFOLDED] if self.folded else self.questions

    @property
    def standing(self) -> list[Question]:
        return [question for question in self.questions if not question.ruling.dismissed]

    @property
    def dismissed(self) -> int:
        return len(self.questions) - len(self.standing)
