from dataclasses import dataclass

from django.db import transaction
from django.utils import timezone

from notes.writing.cells.cells import Base, Cell, Run, as_cells, python_blocks
from notes.writing.cells.models import Transcript
from notes.writing.cells.outputs import Output
from notes.writing.cells.queries import runs_in
from notes.writing.markup.rendering import storable
from notes.writing.texts.models import Text
from readings.site.refusals import Refused

MOST_CELLS = 100


@dataclass(frozen=True)
class Saving:
    cells: list[Cell]
    replaced: bool


@transaction.atomic
def save_output(*, text: Text, index: int, code: str, output: Output, base: str = "") -> Saving:
    """Keep what `code` put out as the text's cell `index`. If the cell was edited while it ran, that is stale.

    `base` is the slot of another text whose cells it used.
    A run that failed or was stopped does not replace what the same code put out when it worked.
    """

    def body_of(slot: str) -> str:
        return Text.objects.filter(scope_id=text.scope_id, slot=slot).values_list("body", flat=True).first() or ""

    transcript, _ = Transcript.objects.select_for_update().get_or_create(scope_id=text.scope_id, slot=text.slot)
    codes = [block.code for block in python_blocks(text.body)]
    cells = as_cells(codes, runs_in(transcript, body_of))
    if index >= len(cells) or cells[index].code != code:
        index = next((place for place, cell in enumerate(cells) if cell.code == code), index)
    if index >= len(cells):
        raise Refused("That cell is no longer in the text, so its output was not saved.")
    if index >= MOST_CELLS:
        raise Refused(f"Outputs are saved for the first {MOST_CELLS} cells of a text.")
    earlier = cells[index].run
    if output.failed and earlier and earlier.code == code and earlier.output and not earlier.output.failed:
        return Saving(cells, replaced=False)
    runs = [cell.run if cell.run and cell.output else Run(code=cell.code, above=cell.above) for cell in cells]
    borrowed = Base.of(base, body_of(base)) if base else None
    runs[index] = Run(code=storable(code), above=cells[index].above, output=output, base=borrowed)
    transcript.runs = [run.model_dump(mode="json") for run in runs[:MOST_CELLS]]
    transcript.updated_at = timezone.now()
    transcript.save()
    return Saving(as_cells(codes, runs[:MOST_CELLS]), replaced=True)
