"""A text with its cells' outputs written into it, for whatever is read outside the product."""

import re
from collections.abc import Callable

from notes.writing.cells.cells import Cell, Run, cells_in
from notes.writing.cells.chart import Picture


def fenced(text: str, language: str = "text") -> str:
    """A code block that nothing inside can close."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text}\n{fence}"


def with_outputs(body: str, runs: list[Run], address: Callable[[Picture], str]) -> str:
    """Markdown with each output under its cell. `address` gives the address to show a chart by."""
    parts, position = [], 0
    for block, cell in cells_in(body, runs) if runs else ():
        # A cell in a list or quotation keeps its output there too.
        margin = re.sub(r"[^>\s]", " ", body[body.rfind("\n", 0, block.start) + 1 : block.start])
        below = "".join(f"\n\n{shown}" for shown in _blocks(cell, address))
        parts += [body[position : block.end], below.replace("\n", f"\n{margin}")]
        position = block.end
    return "".join(parts) + body[position:]


def _blocks(cell: Cell, address: Callable[[Picture], str]) -> list[str]:
    if cell.output is None:
        return []
    blocks = [fenced(cell.output.text)] if cell.output.text else []
    blocks += [f"![{each.name}]({address(each)})" for each in cell.pictures]
    return [*blocks, f"*{cell.stale}*"] if blocks and cell.stale else blocks
