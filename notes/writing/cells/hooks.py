from weakref import WeakKeyDictionary

from django.template.loader import get_template
from django.urls import reverse

from notes.writing.cells.cells import LANGUAGES, Run, as_cells
from notes.writing.cells.queries import runs_of
from notes.writing.texts.folio import CodeBlock, Folio, code_blocks

# A page's texts share one folio, and so one query.
_runs: WeakKeyDictionary[Folio, dict[str, list[Run]]] = WeakKeyDictionary()


@code_blocks(*LANGUAGES)
def as_runnable_cells(folio: Folio, slot: str, blocks: list[CodeBlock]) -> list[str]:
    if folio not in _runs:
        _runs[folio] = runs_of(folio.scope)
    cells = as_cells([block.code for block in blocks], _runs[folio].get(slot, []))
    save_url = reverse("cells:save", args=[folio.scope.pk, slot]) if folio.editable else ""
    template = get_template("notes/writing/cells/_cell.html")
    return [
        template.render({"cell": cell, "code": block.html, "number": number, "count": len(cells), "save_url": save_url})
        for number, (block, cell) in enumerate(zip(blocks, cells, strict=True), 1)
    ]
