from notes.writing.cells.actions import save_output
from notes.writing.cells.outputs import Output, Piece
from tests.access.world import MARKER
from tests.support.making import write


def furnish(world):
    text = write(world.reading.scope, "answer.future_work", "```python\nprint(secret)\n```")
    save_output(text=text, index=0, code="print(secret)", output=Output(pieces=[Piece(kind="stdout", text=MARKER)]))
