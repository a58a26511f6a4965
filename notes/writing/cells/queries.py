from collections.abc import Callable

from notes.writing.cells.cells import Base, Run
from notes.writing.cells.models import Transcript
from notes.writing.texts.folio import Folio


def runs_of(folio: Folio) -> dict[str, list[Run]]:
    """By slot."""
    return {each.slot: runs_in(each, folio.body) for each in Transcript.objects.filter(scope=folio.scope)}


def runs_in(transcript: Transcript, body_of: Callable[[str], str]) -> list[Run]:
    """A run whose base has changed no longer matches what stands above it, and so counts as stale."""
    runs = [Run(**run) for run in transcript.runs]
    bases = {slot: Base.of(slot, body_of(slot)) for slot in {run.base.slot for run in runs if run.base}}
    for run in runs:
        if run.base and run.base != bases[run.base.slot]:
            run.above = ""
    return runs
