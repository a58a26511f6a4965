"""What a meeting has to talk about. It is shown to a room, so it draws on shared readings alone."""

from dataclasses import dataclass
from functools import cached_property

from django.utils.safestring import SafeString

from notes.passes.highlights.models import Highlight, Kind, Stance
from notes.passes.method.prompts import PROMPTS
from notes.passes.reading.models import Reading
from notes.team.meetings.comparing import Comparison
from notes.team.meetings.models import Meeting
from notes.team.meetings.queries import readings_of
from notes.team.reviews.models import Thread
from notes.team.reviews.threads import ShownThread, load_threads
from readings.teams.access import Viewer


@dataclass(frozen=True)
class Remark:
    reading: Reading
    html: SafeString
    about: Highlight | None = None


class Agenda(Comparison):
    def __init__(self, viewer: Viewer, meeting: Meeting) -> None:
        super().__init__(viewer, readings_of(viewer, meeting.paper).filter(scope__shared=True))
        self._by_id = {reading.pk: reading for reading in self.readings}

    @cached_property
    def sentences(self) -> list[Remark]:
        return self._answers_to("sentence")

    @cached_property
    def doubts(self) -> list[Remark]:
        """Those written down, the passages marked as doubtful, and the claims that someone does not believe."""
        marked = [
            Remark(self._by_id[each.reading_id], self.html(each.reading_id, each.slot), each)
            for each in self.highlights
            if (each.kind == Kind.DOUBT and not each.settled) or (each.is_claim and each.stance == Stance.UNCONVINCED)
        ]
        return self._answers_to("doubts") + marked

    @cached_property
    def threads(self) -> list[tuple[Reading, ShownThread]]:
        if not self.readings:
            return []
        unresolved = Thread.objects.filter(scope_id__in=self._by_id, resolved_by=None)
        threads = load_threads(self.viewer, self.readings[0].scope, unresolved)
        return [(self._by_id[thread.scope_id], thread) for thread in threads]

    def _answers_to(self, prompt: str) -> list[Remark]:
        remarks = (Remark(reading, self.html(reading.pk, PROMPTS[prompt].slot)) for reading in self.readings)
        return [remark for remark in remarks if remark.html]
