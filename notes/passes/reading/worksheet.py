from functools import cached_property

from notes.passes.method.passes import PASSES
from notes.passes.method.stages import Progress
from notes.passes.reading.models import Pass, Reading
from notes.passes.reading.moves import progress_of
from notes.writing.texts.folio import Folio
from readings.teams.access import Viewer


class Worksheet(Folio):
    """A reading as one viewer sees it. A page's sections share one, so that each part is loaded once."""

    def __init__(self, viewer: Viewer, reading: Reading) -> None:
        super().__init__(viewer, reading.scope)
        self.reading = reading
        self.paper = reading.paper
        self.mine = reading.reader_id == viewer.user.pk

    @cached_property
    def choices(self) -> dict[str, str]:
        return dict(self.reading.answers.values_list("prompt", "choice"))

    @cached_property
    def passes(self) -> dict[int, Pass]:
        stored = {row.number: row for row in self.reading.passes.all()}
        return {number: stored.get(number) or Pass(reading=self.reading, number=number) for number in PASSES}

    @cached_property
    def progress(self) -> Progress:
        return progress_of(self.reading, self.passes.values())

    @property
    def passes_to_decide(self) -> list[int]:
        return [number for number in PASSES if self.progress.asks_for_decision(number)]
