from weakref import WeakKeyDictionary

from django.template.loader import get_template

from notes.writing.cells.cells import LANGUAGES, Run, as_cells
from notes.writing.cells.queries import runs_of
from notes.writing.texts.folio import CodeBlock, Folio, code_blocks

# A page's texts share one folio, and so one query.
_runs: WeakKeyDictionary[Folio, dict[str, list[Run]]] = WeakKeyDictionary()


@code_blocks(*LANGUAGES)
def as_runnable_cells(folio: Folio, slot: str, blocks: list[CodeBlock]) -> list[str]:
    codes = [block.code for block in blocks]
    if any(codes) and folio not in _runs:
        _runs[folio] = runs_of(folio)
    cells = as_cells(codes, _runs[folio].get(slot, []) if any(codes) else [])
    template = get_template("notes/writing/cells/_cell.html")
    text = {"scope": folio.scope.pk, "slot": slot, "editable": folio.editable}
    return [
        template.render({"cell": cell, "code": block.html, **text}) for block, cell in zip(blocks, cells, strict=True)
    ]
